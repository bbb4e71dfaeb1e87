//! A session's record, played through again.

use super::cursor::Cursor;
use super::{Session, Step};
use crate::erased::GameState;
use crate::game_loop::Ply;

/// One move of a record, with the table on either side of it.
pub struct PlayedMove {
    /// The index of the step that began it.
    pub step: usize,
    /// The move.
    pub ply: Ply,
    /// The table before it.
    pub before: Box<dyn GameState>,
    /// The table after it.
    pub after: Box<dyn GameState>,
}

impl PlayedMove {
    /// The move in the game's own words.
    pub fn text(&self) -> String {
        self.before.explain(self.ply.mv)
    }

    /// What followed from it. `names` has one name for each seat.
    pub fn events(&self, names: &[String]) -> Vec<String> {
        self.after.narrate(self.before.event_count(), names)
    }
}

impl Session {
    /// Shows `visit` each move with the table before it. It copies no table, and so is much quicker
    /// than [`Session::history`], but knows only games whose draws come from the seed.
    pub fn each_move(&self, mut visit: impl FnMut(&dyn GameState, Ply)) {
        let mut cursor = Cursor::new(self.opening.copy());
        for step in &self.record.steps {
            if let Step::Move(ply) = step {
                visit(&*cursor.state, *ply);
            }
            cursor.apply(step).expect("a step of the record was taken before");
        }
    }

    /// Every whole move that began at step number `first` or later.
    pub fn history(&self, first: usize) -> impl Iterator<Item = PlayedMove> {
        let mut cursor = self.cursor_after(first);
        let mut begun = None;
        self.record.steps.iter().enumerate().skip(first).filter_map(move |(index, step)| {
            match step {
                Step::Move(ply) => begun = Some((index, *ply)),
                Step::Draw(_) => {}
                _ => begun = None,
            }
            let before = cursor.state.copy();
            let determinised = cursor.apply(step).ok()?;
            let (step, ply) = begun.take_if(|_| cursor.pending.is_none())?;
            let before = determinised.unwrap_or(before);
            Some(PlayedMove { step, ply, before, after: cursor.state.copy() })
        })
    }

    /// Where the first `steps` steps of the record lead.
    pub(super) fn cursor_after(&self, steps: usize) -> Cursor {
        let mut cursor = Cursor::new(self.opening.copy());
        for step in self.record.steps.iter().take(steps) {
            cursor.apply(step).expect("a step of the record was taken before");
        }
        cursor
    }
}
