//! Positions from the page, read so that an error says which part of the table is wrong.

use innsight_core::game::MAX_SEATS;
use innsight_core::input::{Entry, Value};
use innsight_core::text::excerpt;
use innsight_engine::erased::GameState;
use serde::Serialize;
use serde_json::Value as Json;

use super::words::plain;

/// Why a position is impossible.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Problem {
    /// The part that is wrong, as a JSON pointer: `/rivals/0/hour`.
    at: String,
    message: String,
}

impl Problem {
    /// Whether it is `other` still, though perhaps by another number.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let words = |problem: &Self| problem.message.replace(|c: char| c.is_ascii_digit(), "");
        words(self) == words(other)
    }
}

pub(super) fn entry(position: &Json) -> Entry {
    Entry::from_json(position, "the position", "")
}

/// The seat whose view `position` gives, though it may be an impossible one.
pub(super) fn viewer(position: &Entry) -> usize {
    position.peek("seat").and_then(|seat| seat.whole(0..=MAX_SEATS - 1).ok()).unwrap_or(0)
}

/// What is odd about `position` under the rules of `table`, or why it is impossible.
pub(super) fn check(table: &dyn GameState, position: &Entry) -> Result<Vec<String>, Problem> {
    let read = |position| table.kind().position(table.rules(), position, 0);
    let error = match read(position) {
        Ok(read) => return Ok(read.doubts.iter().map(|doubt| plain(doubt, table)).collect()),
        Err(error) => error,
    };
    // Only an impossible position is read again, to learn which part is wrong.
    let mut pointed = position.clone();
    set_pointers(&mut pointed, "");
    let error = read(&pointed).err().unwrap_or(error);
    let at = error.place().map(|place| place.key.to_string()).unwrap_or_default();
    Err(Problem { at, message: plain(error.message(), table) })
}

/// Makes each part's key its JSON pointer.
fn set_pointers(entry: &mut Entry, pointer: &str) {
    entry.key = pointer.into();
    match &mut entry.value {
        Value::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                set_pointers(item, &format!("{pointer}/{index}"));
            }
        }
        Value::Table(pairs) => {
            for (key, value) in pairs {
                set_pointers(value, &format!("{pointer}/{}", excerpt(key)));
            }
        }
        _ => {}
    }
}
