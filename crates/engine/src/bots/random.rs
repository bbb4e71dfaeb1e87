//! Plays any legal move.

use innsight_core::game::{Game, Move, Tabletop, View};

use super::{Bot, BotKind, Forfeit, Turn};

#[derive(Clone)]
struct Random;

impl<G: Game> Bot<G> for Random {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let moves = view.moves();
        Ok(moves[turn.rng.below(moves.len() as u32) as usize])
    }
}

pub(super) fn kind<G: Tabletop>() -> BotKind<G> {
    BotKind::new("random", "Plays any legal move.", Vec::new(), |_, _| Ok(Random))
}
