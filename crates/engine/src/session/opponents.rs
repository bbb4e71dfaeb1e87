//! The bots that a person plays against.

use std::sync::atomic::AtomicBool;

use innsight_core::game::{Move, Rng, derive_seed};

use super::{Session, bot_seed};
use crate::bots::Forfeit;
use crate::erased::{BotFactory, Player};

/// One bot for each seat but the person's, kept for the whole game.
pub struct Opponents {
    players: Vec<Player>,
    person: usize,
    seed: u64,
}

impl Opponents {
    /// `bots` fill the seats in order, passing over `person`.
    pub fn new(bots: &[BotFactory], person: usize, seed: u64) -> Self {
        Self { players: bots.iter().map(|bot| bot.player(seed)).collect(), person, seed }
    }

    /// The move of the bot in `seat`. Its luck comes from the number of the decision, so that a
    /// game that is resumed or taken back goes on alike.
    pub fn choose(
        &mut self,
        session: &Session,
        seat: usize,
        stop: &AtomicBool,
    ) -> Result<Move, Forfeit> {
        let player = &mut self.players[seat - usize::from(seat > self.person)];
        player.rng = Rng::new(derive_seed(bot_seed(self.seed, seat), session.decisions as u64));
        player.choose(session.state(), stop)
    }

    /// Tells the bots how the game ended.
    pub fn finish(&mut self, session: &Session) {
        let result = session.result(None);
        for player in &mut self.players {
            player.finish(&result);
        }
    }
}
