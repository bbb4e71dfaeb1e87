//! Plays the games of an experiment: every job that has bots play does it here.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use innsight_core::game::{Measure, Move, Rng, derive_seed};
use innsight_core::{Result, text};
use innsight_engine::bots::{Analysis, Forfeit};
use innsight_engine::erased::{BotFactory, GameState, Player};
use innsight_engine::game_loop::Halt;
use innsight_engine::session::{Session, bot_seed};
use itertools::Itertools;

use super::findings::{Findings, Layout, Tally};
use super::runner::run_in_order;
use super::start::{StartCheck, Starts};
use super::{Fixture, Schedule, Shard, Workers};
use crate::experiment::Experiment;

/// How one seat fared.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SeatResult {
    /// An index into the arm's bots.
    pub bot: usize,
    pub score: f64,
    pub rank: u32,
    pub win: f64,
    pub measures: Vec<Measure>,
    /// Why the seat gave up, or that the game was cut off, or empty.
    pub forfeit: String,
    /// The names of the model's limits that it met, between spaces.
    pub limits: String,
    /// Its decisions, in a run that the seed cannot repeat.
    pub moves: Vec<Move>,
}

/// Stands for a forfeit in every seat of a game that was stopped at the limit of decisions.
const CUT_OFF: &str = "cut off: too many decisions";

impl SeatResult {
    pub fn is_cut_off(&self) -> bool {
        self.forfeit == CUT_OFF
    }

    pub fn has_forfeited(&self) -> bool {
        !self.forfeit.is_empty() && !self.is_cut_off()
    }
}

/// One real choice, for `--record decisions`.
#[derive(Debug, Clone)]
pub struct Decision {
    pub seat: usize,
    pub chosen: Move,
    pub legal: Vec<Move>,
    pub visits: Vec<(Move, u32)>,
    pub features: Vec<i32>,
}

pub struct Played {
    pub seats: Vec<SeatResult>,
    pub decisions: Vec<Decision>,
    /// The record: each choice's place among its legal moves.
    pub choices: Vec<u16>,
}

/// The characters of a forfeit's reason that are kept.
const REASON_CHARS: usize = 300;

/// The stream of a deal's seed for a random opening. The dice and the bots have lower ones.
const OPENING_STREAM: u64 = 2_000;

/// Why a game stopped before its end.
enum Stop {
    Interrupted,
    Forfeit { seat: usize, reason: String },
}

fn tidy(reason: &str) -> String {
    let reason: String = reason.trim().chars().take(REASON_CHARS).collect();
    if reason.is_empty() || reason == CUT_OFF { "gave up".into() } else { text::inert(&reason) }
}

/// An arm's table, with its bots checked.
#[derive(Clone)]
pub(super) struct ArmTable {
    table: Box<dyn GameState>,
    pub(super) bots: Vec<BotFactory>,
}

/// An experiment with its rules compiled and its bots checked.
#[derive(Clone)]
pub struct Arena<'a> {
    pub experiment: &'a Experiment,
    pub(super) arms: Vec<ArmTable>,
    /// Whether each seat's moves are kept for the `moves` column.
    keeps_moves: bool,
    /// The first decisions of each game that its deal makes at random, in place of the bots.
    pub(super) random_opening: usize,
}

impl<'a> Arena<'a> {
    pub fn new(experiment: &'a Experiment) -> Result<Self> {
        let mut arms = Vec::new();
        for (index, arm) in experiment.arms.iter().enumerate() {
            let table = Self::table(experiment, index)?;
            let bots = arm.bots.iter().map(|bot| experiment.game.factory(bot, &*table));
            arms.push(ArmTable { bots: bots.collect::<Result<_>>()?, table });
        }
        Ok(Self { experiment, arms, keeps_moves: !experiment.is_repeatable(), random_opening: 0 })
    }

    /// A game under the rules of `arm`, without any bot.
    pub fn table(experiment: &Experiment, arm: usize) -> Result<Box<dyn GameState>> {
        let group = experiment.group_of(arm);
        experiment.game.table_for(
            &experiment.arms[arm].rules(group, &experiment.rules)?,
            group.table,
            group.seats,
        )
    }

    pub fn board(&self, arm: usize) -> &dyn GameState {
        &*self.arms[arm].table
    }

    /// The bots of `arm`: its contenders, and then its field.
    pub fn bots(&self, arm: usize) -> &[BotFactory] {
        &self.arms[arm].bots
    }

    /// The game as it is dealt.
    pub fn opening(&self, fixture: &Fixture) -> Box<dyn GameState> {
        let (_, lead) = fixture.seating(self.experiment);
        self.board(fixture.arm).dealt(lead, fixture.seed(self.experiment))
    }

    /// Plays `fixtures` on all the workers. `digest` works on each game in its own thread, and
    /// `sink` gets the results in order, a few at a time.
    ///
    /// While a bot may be unable to start, results are held back, so that once it is mended a run
    /// goes on without its forfeits.
    pub fn play_all<R: Send>(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        workers: &Workers<'_>,
        digest: impl Fn(Fixture, Played) -> R + Sync,
        mut sink: impl FnMut(Vec<R>) -> Result<ControlFlow<()>> + Send,
    ) -> Result<()> {
        let mut check = StartCheck::new(self.experiment);
        let mut held = Vec::new();
        let play = |fixture: Fixture| {
            let played = self.play(&fixture, workers.stop)?;
            Some((fixture.arm, Starts::of(&played.seats), digest(fixture, played)))
        };
        run_in_order(workers, fixtures, play, |games| {
            let mut ready = Vec::new();
            for (arm, starts, result) in games {
                check.watch(arm, starts)?;
                held.push(result);
                if !check.is_in_doubt() {
                    ready.append(&mut held);
                }
            }
            sink(ready)
        })?;
        workers.check_stop()?;
        check.check(1)
    }

    /// Plays `fixtures` into `tally`, until they end or its sequential test does. `relabel` may
    /// first change who each seat counts for.
    pub fn tally(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        tally: &mut Tally,
        relabel: impl Fn(&mut [SeatResult]) + Sync,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<()> {
        let digest = |fixture, mut played: Played| {
            relabel(&mut played.seats);
            (fixture, played)
        };
        self.play_all(fixtures, workers, digest, |games| {
            bar.inc(games.len() as u64);
            for (fixture, played) in games {
                tally.add_game(&fixture, &played.seats, Some(&played.choices));
                if tally.is_decided() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Plays all the experiment's games, and keeps only their findings.
    pub fn findings(&self, workers: &Workers<'_>, bar: &ProgressBar) -> Result<Findings> {
        let mut tally = Tally::new(Layout::of(self.experiment)?);
        let fixtures = Schedule::new(self.experiment, Shard::WHOLE);
        self.tally(fixtures, &mut tally, |_| {}, workers, bar)?;
        Ok(tally.findings())
    }

    /// Plays one game. `None` if it was interrupted.
    pub fn play(&self, fixture: &Fixture, stop: &AtomicBool) -> Option<Played> {
        let (bots, lead) = fixture.seating(self.experiment);
        let seed = fixture.seed(self.experiment);
        let arm = &self.arms[fixture.arm];
        let mut players: Vec<Player> = (bots.iter().enumerate())
            .map(|(seat, &bot)| arm.bots[bot].player(bot_seed(seed, seat)))
            .collect();
        let mut decisions = Vec::new();
        let mut session = Session::new(arm.table.dealt(lead, seed));
        let mut opening = 0..self.random_opening;
        let mut rng = Rng::new(derive_seed(seed, OPENING_STREAM));
        let halt = session.run(|session, seat, legal| {
            if opening.next().is_some() {
                return Ok(legal[rng.below(legal.len() as u32) as usize]);
            }
            let state = session.state();
            let answer = if self.experiment.record_decisions {
                players[seat].analyse(state, stop).map(|Analysis { chosen, visits, .. }| {
                    if legal.contains(&chosen) {
                        let (legal, features) = (legal.to_vec(), state.feature_values(seat));
                        decisions.push(Decision { seat, chosen, legal, visits, features });
                    }
                    chosen
                })
            } else {
                players[seat].choose(state, stop)
            };
            if stop.load(Ordering::Relaxed) {
                return Err(Stop::Interrupted);
            }
            answer.map_err(|Forfeit(reason)| Stop::Forfeit { seat, reason })
        });
        let cut_off = matches!(halt, Ok(Halt::CutOff));
        let forfeit = match halt {
            Err(Stop::Interrupted) => return None,
            Err(Stop::Forfeit { seat, reason }) => Some((seat, tidy(&reason))),
            Ok(Halt::Illegal { seat, mv }) => {
                Some((seat, format!("illegal move: number {}", mv.0)))
            }
            Ok(Halt::Over | Halt::CutOff | Halt::AwaitsEntry) => None,
        };
        let result = session.result(forfeit.as_ref().map(|(seat, _)| *seat));
        for player in &mut players {
            player.finish(&result);
        }
        let seat_result = |(seat, &bot): (usize, &usize)| {
            let own = session.record().decisions().filter(|ply| ply.seat == seat);
            SeatResult {
                bot,
                score: result.scores[seat].into(),
                rank: result.ranks[seat],
                win: result.wins[seat],
                measures: session.state().measures(seat),
                forfeit: if cut_off { CUT_OFF.into() } else { String::new() },
                limits: session.state().limits_met(seat).iter().map(|limit| limit.name).join(" "),
                moves: if self.keeps_moves { own.map(|ply| ply.mv).collect() } else { Vec::new() },
            }
        };
        let mut seats: Vec<SeatResult> = bots.iter().enumerate().map(seat_result).collect();
        if let Some((seat, reason)) = forfeit {
            seats[seat].forfeit = reason;
        }
        Some(Played { seats, decisions, choices: session.record().choices() })
    }
}
