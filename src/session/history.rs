//! A session's record, gone through again.

use super::{Ply, Rest, Session};
use crate::registry::{GameState, Step};
use crate::{Error, Result};

/// One move of a record, with the table on either side of it.
pub(crate) struct Told<'a> {
    pub(crate) ply: &'a Ply,
    pub(crate) before: Box<dyn GameState>,
    pub(crate) after: Box<dyn GameState>,
}

impl Told<'_> {
    /// The move in the game's own words.
    pub(crate) fn text(&self) -> String {
        self.before.explain(self.ply.mv)
    }

    /// What followed from it.
    pub(crate) fn events(&self, names: &[String]) -> Vec<String> {
        self.after.narrate(self.before.events(), names)
    }
}

impl Session {
    /// The game that starts at `opening` and takes these places among the legal moves, as a run
    /// stores them. It goes on to the first choice after the last.
    pub(crate) fn from_choices(opening: Box<dyn GameState>, choices: &[u16]) -> Result<Self> {
        let mut session = Self::new(opening);
        let mut choices = choices.iter();
        let ran_out = session.run(|_, _, legal| match choices.next() {
            Some(&place) => legal.get(usize::from(place)).copied().ok_or(false),
            None => Err(true),
        });
        match ran_out {
            Err(true) => Ok(session),
            Ok(Rest::Over | Rest::CutOff) if choices.len() == 0 => Ok(session),
            _ => Err(Error::Failed(format!(
                "move {} of the record is not legal under its rules; was the record edited?",
                session.record.len() + 1
            ))),
        }
    }

    /// Each choice's place among its legal moves, which is all that a run stores of a game.
    pub(crate) fn choices(&self) -> Vec<u16> {
        self.record.iter().filter_map(|ply| ply.choice).collect()
    }

    /// Every move from number `first` on.
    pub(crate) fn history(&self, first: usize) -> impl Iterator<Item = Told<'_>> {
        let mut state = self.after(first);
        self.record.iter().skip(first).map(move |ply| {
            let before = state.copy();
            self.chance.apply(&mut *state, Step::Move(ply.mv), &ply.draws);
            Told { ply, before, after: state.copy() }
        })
    }
}
