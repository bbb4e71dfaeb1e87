//! The bots that a person plays against.

use std::sync::atomic::AtomicBool;

use super::{Session, bot_seed};
use crate::Result;
use crate::bots::{BotSpec, Forfeit};
use crate::game::{Move, derive_seed};
use crate::registry::{GameState, Player};

/// One bot for each seat but the person's, kept for the whole game.
pub(crate) struct Opponents {
    players: Vec<Player>,
    person: usize,
    seed: u64,
}

impl Opponents {
    /// `bots` fill the seats in order, passing over `person`.
    pub(crate) fn new(
        table: &dyn GameState,
        bots: &[BotSpec],
        person: usize,
        seed: u64,
    ) -> Result<Self> {
        let player = |bot| Ok(table.player(&table.factory(bot)?, seed));
        Ok(Self { players: bots.iter().map(player).collect::<Result<_>>()?, person, seed })
    }

    /// The move of the bot in `seat`. Its luck comes from the number of the decision, so that a
    /// game that is resumed or taken back goes on alike.
    pub(crate) fn ask(
        &mut self,
        session: &Session,
        seat: usize,
        stop: &AtomicBool,
    ) -> Result<Move, Forfeit> {
        let player = &mut self.players[seat - usize::from(seat > self.person)];
        player.reseed(derive_seed(bot_seed(self.seed, seat), session.decisions as u64));
        session.state().ask(player, stop)
    }

    /// Tells the bots how the game ended.
    pub(crate) fn finish(&mut self, session: &Session) {
        let result = session.result(None);
        for player in &mut self.players {
            session.state().finish(player, &result);
        }
    }
}
