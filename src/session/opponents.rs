//! The bots that a person, or a bot on trial, plays against.

use std::sync::atomic::AtomicBool;

use super::{Session, bot_seed};
use crate::Result;
use crate::bots::{BotSpec, Forfeit};
use crate::game::{Move, derive_seed};
use crate::registry::{BotFactory, GameState, Player};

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

impl Session {
    /// Plays deal number `deal` of `seed` with `bot` in the lead seat, which goes round the table,
    /// and `field` in the others. Returns the game, as far as the bots took it, and that seat.
    pub(crate) fn against_field(
        table: &dyn GameState,
        bot: &BotFactory,
        field: &BotFactory,
        seed: u64,
        deal: u64,
        stop: &AtomicBool,
    ) -> (Self, usize) {
        let seed = derive_seed(seed, deal);
        let lead = deal as usize % table.seats();
        let seated =
            |seat| table.player(if seat == lead { bot } else { field }, bot_seed(seed, seat));
        let mut players: Vec<Player> = (0..table.seats()).map(seated).collect();
        let mut session = Self::new(table.dealt(lead, seed));
        // A forfeit shows as a game that is not over.
        let _ = session.run(|session, seat, _| session.state().ask(&mut players[seat], stop));
        (session, lead)
    }
}
