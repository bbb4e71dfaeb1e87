//! Reads a position from the page, so that an error says which part of the table is wrong.

use serde_json::Value as Json;

use crate::input::{Entry, Value};
use crate::registry::{GameKind, GameState};
use crate::rules::Ruleset;
use crate::web::view::Problem;

/// What errors call the position. Each part's JSON pointer follows it.
const SOURCE: &str = "position";

fn point(entry: &mut Entry, pointer: &str) {
    entry.origin.source = format!("{SOURCE}{pointer}").into();
    entry.key = "".into();
    match &mut entry.value {
        Value::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                point(item, &format!("{pointer}/{index}"));
            }
        }
        Value::Table(pairs) => {
            for (key, value) in pairs {
                point(value, &format!("{pointer}/{}", crate::text::excerpt(key)));
            }
        }
        _ => {}
    }
}

/// The seat whose view `position` gives.
pub(in crate::web) fn viewer(position: &Json) -> Option<usize> {
    let position = Entry::from_json(position, SOURCE, "");
    position.peek("seat")?.whole(0..=crate::game::MAX_SEATS - 1).ok()
}

/// What is odd about a `position` that can be read.
pub(super) fn doubts(
    game: &dyn GameKind,
    rules: &Ruleset,
    position: &Json,
) -> crate::Result<Vec<String>> {
    game.doubts(rules, &Entry::from_json(position, SOURCE, ""))
}

pub(super) fn read(
    game: &dyn GameKind,
    rules: &Ruleset,
    position: &Json,
) -> Result<Box<dyn GameState>, Problem> {
    let mut entry = Entry::from_json(position, SOURCE, "");
    point(&mut entry, "");
    game.position(rules, &entry, 0).map_err(|error| {
        let whole = error.to_string();
        let parts = whole.strip_prefix(SOURCE).and_then(|rest| rest.split_once(": "));
        let (at, message) = parts.unwrap_or(("", &whole));
        Problem { at: at.into(), message: message.into() }
    })
}
