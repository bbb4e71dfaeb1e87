//! A session's record, played through again.

use innsight_core::Result;

use super::cursor::Cursor;
use super::{Placement, Session, Step};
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

    /// Puts `placement` on the table. A move that waits for a draw is begun again from there, with
    /// as many of its draws as it still makes. In the set-up, only the rules change.
    pub fn correct(&mut self, placement: Placement) -> Result<()> {
        let steps = &self.record.steps;
        let begun = steps.iter().rposition(|step| !matches!(step, Step::Draw(_)));
        let Some(begun) = begun.filter(|_| self.open_draw().is_some()) else {
            return self.take(Step::Position(placement.into()));
        };
        let before = steps[..begun].iter().cloned();
        let mut again = match steps[begun] {
            Step::Move(ply) => {
                let corrected = before.chain([Step::Position(placement.into())]);
                let mut again = Self::from_steps(self.opening.copy(), corrected)?;
                again.play(ply.mv)?;
                again
            }
            _ => {
                let (old, rules) = (self.opening(), placement.rules_from(self.opening.rules())?);
                let opening = old.kind().table_for(&rules, old.table(), old.seats())?;
                Self::from_steps(opening, steps[..=begun].iter().cloned())?
            }
        };
        for draw in &steps[begun + 1..] {
            if again.open_draw().is_some() {
                again.take(draw.clone())?;
            }
        }
        *self = again;
        Ok(())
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
