//! Plays one game between bots.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Fixture;
use crate::bots::Forfeit;
use crate::experiment::Experiment;
use crate::game::{Measure, Move, Moves, derive_seed};
use crate::registry::{BotFactory, GameState, Player};
use crate::{Result, text};

/// A game that takes more decisions than this is going round in circles, as Pig does between two
/// bots that always hold. It is scored as it stands.
const MAX_DECISIONS: usize = 10_000;

/// How one seat fared.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SeatResult {
    /// An index into the arm's bots.
    pub(crate) bot: usize,
    pub(crate) score: f64,
    pub(crate) rank: u32,
    pub(crate) win: f64,
    pub(crate) measures: Vec<Measure>,
    /// Why the seat gave up, or empty.
    pub(crate) forfeit: String,
    /// Its decisions, in a run that the seed cannot repeat.
    pub(crate) moves: Vec<Move>,
}

/// One real choice, for `--record decisions`.
#[derive(Debug, Clone)]
pub(crate) struct Decision {
    pub(crate) seat: usize,
    pub(crate) chosen: Move,
    pub(crate) legal: Vec<Move>,
    pub(crate) visits: Vec<(Move, u32)>,
    pub(crate) features: Vec<i32>,
}

pub(crate) struct Played {
    pub(crate) seats: Vec<SeatResult>,
    pub(crate) decisions: Vec<Decision>,
}

/// The seed of the bot in `seat`. It goes with the seat, so rotated bots meet the same luck here too.
pub(crate) fn bot_seed(deal_seed: u64, seat: usize) -> u64 {
    derive_seed(deal_seed, 1_000 + seat as u64)
}

/// Fills in scores, ranks, wins and measures. A seat that has forfeited comes last.
pub(crate) fn settle(board: &dyn GameState, seats: &mut [SeatResult]) {
    let standing = |(seat, result): (usize, &SeatResult)| {
        result.forfeit.is_empty().then(|| board.standing(seat))
    };
    let standings: Vec<Option<i64>> = seats.iter().enumerate().map(standing).collect();
    for (seat, result) in seats.iter_mut().enumerate() {
        let count = |order| {
            standings.iter().filter(|other| (*other).cmp(&standings[seat]) == order).count()
        };
        result.rank = 1 + count(std::cmp::Ordering::Greater) as u32;
        let won = result.rank == 1 && result.forfeit.is_empty();
        result.win = if won { 1.0 / count(std::cmp::Ordering::Equal) as f64 } else { 0.0 };
        (result.score, result.measures) = (board.score(seat).into(), board.measures(seat));
    }
}

/// An experiment with its rules compiled and its bots checked.
pub(crate) struct Arena<'a> {
    pub(crate) experiment: &'a Experiment,
    arms: Vec<(Box<dyn GameState>, Vec<BotFactory>)>,
    /// Whether each seat's moves are kept.
    pub(crate) keeps_moves: bool,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(experiment: &'a Experiment) -> Result<Self> {
        let set_up = |arm: usize| {
            let board = Self::table(experiment, arm)?;
            let bots = experiment.arms[arm]
                .bots
                .iter()
                .map(|bot| board.factory(bot))
                .collect::<Result<_>>()?;
            Ok((board, bots))
        };
        let arms = (0..experiment.arms.len()).map(set_up).collect::<Result<_>>()?;
        Ok(Self { experiment, arms, keeps_moves: !experiment.is_repeatable() })
    }

    /// A game under the rules of `arm`, without any bot.
    pub(crate) fn table(experiment: &Experiment, arm: usize) -> Result<Box<dyn GameState>> {
        let group = experiment.group_of(arm);
        experiment.game.table_for(
            &experiment.arms[arm].rules(group, &experiment.rules)?,
            group.table,
            group.seats,
        )
    }

    pub(crate) fn board(&self, arm: usize) -> &dyn GameState {
        &*self.arms[arm].0
    }

    /// Plays one game. `None` if it was interrupted.
    pub(crate) fn play(&self, fixture: &Fixture, stop: &AtomicBool) -> Option<Played> {
        let ((bots, lead), seed) =
            (fixture.seating(self.experiment), fixture.seed(self.experiment));
        let (table, hired) = &self.arms[fixture.arm];
        let mut board = table.dealt(lead, seed);
        let seat = |(seat, &bot): (usize, &usize)| board.player(&hired[bot], bot_seed(seed, seat));
        let mut players: Vec<Player> = bots.iter().enumerate().map(seat).collect();
        let mut seats: Vec<_> =
            bots.iter().map(|&bot| SeatResult { bot, ..SeatResult::default() }).collect();
        let (mut decisions, mut decided, mut legal) = (Vec::new(), 0, Moves::new());
        while let Some(seat) = board.to_move().filter(|_| decided < MAX_DECISIONS) {
            board.moves(&mut legal);
            if let [only] = legal[..] {
                board.play(only);
                continue;
            }
            let answer = board.ask(&mut players[seat], stop);
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let chosen = match answer {
                Ok(mv) if legal.contains(&mv) => mv,
                other => {
                    let Forfeit(reason) = other
                        .map_or_else(|e| e, |mv| Forfeit(format!("illegal move: number {}", mv.0)));
                    let reason: String = reason.trim().chars().take(300).collect();
                    seats[seat].forfeit =
                        if reason.is_empty() { "gave up".into() } else { text::inert(&reason) };
                    break;
                }
            };
            if self.keeps_moves {
                seats[seat].moves.push(chosen);
            }
            if self.experiment.record_decisions {
                let mut features = Vec::new();
                board.features(seat, &mut |_, value| features.push(value));
                decisions.push(Decision {
                    seat,
                    chosen,
                    legal: legal.to_vec(),
                    visits: board.visits(&players[seat]),
                    features,
                });
            }
            board.play(chosen);
            decided += 1;
        }
        settle(&*board, &mut seats);
        Some(Played { seats, decisions })
    }
}
