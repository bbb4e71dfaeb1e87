//! Plays any legal move.

use super::{Bot, BotKind, Forfeit, Turn};
use crate::game::{Game, Move, View};

#[derive(Clone)]
struct Random;

impl<G: Game> Bot<G> for Random {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let moves = view.moves();
        Ok(moves[turn.rng.below(moves.len() as u32) as usize])
    }
}

pub(crate) fn kind<G: Game>() -> BotKind<G> {
    BotKind::new("random", "Plays any legal move.", Vec::new(), |_, _| Ok(Random))
}
