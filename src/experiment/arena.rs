//! Plays one game between bots.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Fixture;
use crate::bots::Forfeit;
use crate::experiment::Experiment;
use crate::game::{Measure, Move};
use crate::registry::{BotFactory, GameState, Player};
use crate::session::{Rest, Session, bot_seed};
use crate::{Result, text};

/// How one seat fared.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SeatResult {
    /// An index into the arm's bots.
    pub(crate) bot: usize,
    pub(crate) score: f64,
    pub(crate) rank: u32,
    pub(crate) win: f64,
    pub(crate) measures: Vec<Measure>,
    /// Why the seat gave up, or [`CUT_OFF`], or empty.
    pub(crate) forfeit: String,
    /// Its decisions, in a run that the seed cannot repeat.
    pub(crate) moves: Vec<Move>,
}

/// Stands for a forfeit in every seat of a game that was stopped at the limit of decisions.
const CUT_OFF: &str = "cut off: too many decisions";

impl SeatResult {
    pub(crate) fn is_cut_off(&self) -> bool {
        self.forfeit == CUT_OFF
    }

    pub(crate) fn has_forfeited(&self) -> bool {
        !self.forfeit.is_empty() && !self.is_cut_off()
    }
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
    /// The record: each choice's place among its legal moves.
    pub(crate) choices: Vec<u16>,
}

/// The characters of a forfeit's reason that are kept.
const REASON_CHARS: usize = 300;

/// Why a game stopped before its end.
enum Stop {
    Interrupted,
    Forfeit { seat: usize, reason: String },
}

fn tidy(reason: &str) -> String {
    let reason: String = reason.trim().chars().take(REASON_CHARS).collect();
    if reason.is_empty() || reason == CUT_OFF { "gave up".into() } else { text::inert(&reason) }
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

    /// The game as it is dealt.
    pub(crate) fn opening(&self, fixture: &Fixture) -> Box<dyn GameState> {
        let (_, lead) = fixture.seating(self.experiment);
        self.board(fixture.arm).dealt(lead, fixture.seed(self.experiment))
    }

    /// Plays one game. `None` if it was interrupted.
    pub(crate) fn play(&self, fixture: &Fixture, stop: &AtomicBool) -> Option<Played> {
        let (bots, lead) = fixture.seating(self.experiment);
        let seed = fixture.seed(self.experiment);
        let (table, factories) = &self.arms[fixture.arm];
        let seated =
            |(seat, &bot): (usize, &usize)| table.player(&factories[bot], bot_seed(seed, seat));
        let mut players: Vec<Player> = bots.iter().enumerate().map(seated).collect();
        let mut decisions = Vec::new();
        let mut session = Session::new(table.dealt(lead, seed));
        let rest = session.run(|session, seat, legal| {
            let state = session.state();
            let answer = state.ask(&mut players[seat], stop);
            if stop.load(Ordering::Relaxed) {
                return Err(Stop::Interrupted);
            }
            let chosen = answer.map_err(|Forfeit(reason)| Stop::Forfeit { seat, reason })?;
            if self.experiment.record_decisions && legal.contains(&chosen) {
                let mut features = Vec::new();
                state.features(seat, &mut |_, value| features.push(value));
                let visits = state.visits(&players[seat]);
                decisions.push(Decision { seat, chosen, legal: legal.to_vec(), visits, features });
            }
            Ok(chosen)
        });
        let cut_off = matches!(rest, Ok(Rest::CutOff));
        let forfeit = match rest {
            Err(Stop::Interrupted) => return None,
            Err(Stop::Forfeit { seat, reason }) => Some((seat, tidy(&reason))),
            Ok(Rest::Illegal { seat, mv }) => {
                Some((seat, format!("illegal move: number {}", mv.0)))
            }
            Ok(Rest::Over | Rest::CutOff | Rest::Draw) => None,
        };
        let result = session.result(forfeit.as_ref().map(|(seat, _)| *seat));
        for player in &mut players {
            table.finish(player, &result);
        }
        let seat_result = |(seat, &bot): (usize, &usize)| {
            let own = session.decisions().filter(|ply| ply.seat == seat);
            SeatResult {
                bot,
                score: result.scores[seat].into(),
                rank: result.ranks[seat],
                win: result.wins[seat],
                measures: session.state().measures(seat),
                forfeit: if cut_off { CUT_OFF.into() } else { String::new() },
                moves: if self.keeps_moves { own.map(|ply| ply.mv).collect() } else { Vec::new() },
            }
        };
        let mut seats: Vec<SeatResult> = bots.iter().enumerate().map(seat_result).collect();
        if let Some((seat, reason)) = forfeit {
            seats[seat].forfeit = reason;
        }
        Some(Played { seats, decisions, choices: session.choices() })
    }
}
