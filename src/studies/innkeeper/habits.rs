//! The beds that the best player of a contest makes, seen by watching it play.

use innsight_core::Result;
use innsight_core::game::derive_seed;
use innsight_innkeeper::{Action, ByColour, ByRoom};
use innsight_lab::catalog::Lab;
use innsight_lab::experiment::{Duel, Experiment};
use serde::{Deserialize, Serialize};

use super::contest::Contest;

/// Enough to know each share to within a few points.
const MAX_GAMES: u64 = 600;
const STREAM: u64 = u64::MAX - 21;

#[derive(Serialize, Deserialize)]
pub(super) struct Habits {
    pub(super) bot: String,
    /// Beds made with the action Make a Bed, in all the games that were watched.
    pub(super) made: ByRoom<ByColour<u32>>,
}

impl Habits {
    pub(super) fn watch(
        lab: &Lab<'_>,
        experiment: &Experiment,
        contest: &Contest<'_>,
    ) -> Result<Self> {
        let bot = contest.bot(contest.ranking().first().copied().unwrap_or(0));
        let seed = derive_seed(experiment.seed.unwrap_or(0), STREAM);
        let duel = Duel::at_arm(experiment, contest.setting.index, vec![bot.clone()], seed)?;
        let games = MAX_GAMES.min(contest.setting.found.bots[0].games);
        let watched = duel.arena()?.each_deal(0..games, lab.workers, |game| {
            let session = game.session()?;
            let own = session.record().plies().filter(|ply| ply.seat == game.seat());
            Result::<Vec<Action>>::Ok(own.map(|ply| Action::of(ply.mv)).collect())
        })?;
        let mut made = ByRoom::<ByColour<u32>>::default();
        for actions in watched {
            for action in actions? {
                if let Action::Bed(colour, room) = action {
                    made[room][colour] += 1;
                }
            }
        }
        Ok(Self { bot: bot.name.clone(), made })
    }
}
