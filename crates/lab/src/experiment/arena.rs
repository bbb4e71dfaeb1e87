//! Plays the games of an experiment: every job that has bots play does it here.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use innsight_core::game::{Measure, Move, Rng, derive_seed};
use innsight_core::{Error, Result, text};
use innsight_engine::bots::{Analysis, Forfeit};
use innsight_engine::cost::clocked;
use innsight_engine::erased::{BotFactory, GameState, Player};
use innsight_engine::game_loop::Halt;
use innsight_engine::session::{Session, bot_seed};
use itertools::Itertools;

use super::costs::{SeatCost, is_clocked};
use super::findings::{Findings, Layout, Tally};
use super::runner::run_in_order;
use super::start::{StartCheck, Starts};
use super::tables::Tables;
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
    /// The names of the model's limits that it met, between spaces. After them may stand
    /// `set_aside:N`, for the decisions in which its `never` or `always` left no move.
    pub limits: String,
    /// Its decisions, in a run that the seed cannot repeat.
    pub moves: Vec<Move>,
}

/// Stands for a forfeit in every seat of a game that was stopped at the limit of decisions.
const CUT_OFF: &str = "cut off: too many decisions";

const SET_ASIDE: &str = "set_aside:";

impl SeatResult {
    /// The names of the model's limits that it met.
    pub fn limits_met(&self) -> impl Iterator<Item = &str> {
        self.limits.split_whitespace().filter(|word| !word.starts_with(SET_ASIDE))
    }

    /// The decisions in which a line of its `never` or `always` was set aside.
    pub fn set_aside(&self) -> u32 {
        let count = self.limits.split_whitespace().find_map(|word| word.strip_prefix(SET_ASIDE));
        count.and_then(|count| count.parse().ok()).unwrap_or(0)
    }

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
    /// By seat, or empty if the game was not clocked.
    pub costs: Vec<SeatCost>,
    /// The record: each choice's place among its legal moves.
    pub choices: Vec<u16>,
    /// The table, if there are `decisions` whose moves it must name.
    pub table: Option<Box<dyn GameState>>,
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

/// The `limits` of the seat of `player`, at the end of a game.
fn limits_of(state: &dyn GameState, seat: usize, player: &Player) -> String {
    let met = state.limits_met(seat).into_iter().map(|limit| limit.name.to_string());
    let set_aside = (player.set_aside() > 0).then(|| format!("{SET_ASIDE}{}", player.set_aside()));
    met.chain(set_aside).join(" ")
}

/// An experiment with its rules compiled and its bots checked.
#[derive(Clone)]
pub struct Arena<'a> {
    pub experiment: &'a Experiment,
    tables: Arc<Tables>,
    /// A bot that plays in the place of each arm's first.
    pub(super) contender: Option<BotFactory>,
    /// Whether each seat's moves are kept for the `moves` column.
    keeps_moves: bool,
    /// The first decisions of each game that its deal makes at random, in place of the bots.
    pub(crate) random_opening: usize,
    /// Whether it clocks every game, and not a sample.
    pub(crate) clocks_all: bool,
}

impl<'a> Arena<'a> {
    pub fn new(experiment: &'a Experiment) -> Result<Self> {
        Ok(Self {
            experiment,
            tables: Tables::new(experiment)?.into(),
            contender: None,
            keeps_moves: !experiment.is_repeatable(),
            random_opening: 0,
            clocks_all: false,
        })
    }

    /// A game at the table of `arm`, under the given rules.
    pub fn board(&self, arm: usize) -> &dyn GameState {
        &*self.tables.given(arm).table
    }

    /// The bots of `arm` under the given rules: its contenders, and then its field.
    pub fn bots(&self, arm: usize) -> &[BotFactory] {
        &self.tables.given(arm).bots
    }

    /// The game as it is dealt.
    pub fn opening(&self, fixture: &Fixture) -> Result<Box<dyn GameState>> {
        fixture.opening(self.experiment, &*self.tables.of(self.experiment, fixture)?.table)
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
        let play = |fixture: Fixture| match self.play(&fixture, workers.stop) {
            Ok(played) => {
                Some(Ok((fixture.arm, Starts::of(&played.seats), digest(fixture, played))))
            }
            Err(_) if workers.is_stopped() => None,
            Err(error) => Some(Err(error)),
        };
        run_in_order(workers, fixtures, play, |games| {
            let mut ready = Vec::new();
            for game in games {
                let (arm, starts, result) = game?;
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

    /// Plays one game. It fails if it is interrupted, or if its drawn ruleset cannot be played.
    pub fn play(&self, fixture: &Fixture, stop: &AtomicBool) -> Result<Played> {
        let (bots, _) = fixture.seating(self.experiment);
        let seed = fixture.seed(self.experiment);
        let arm = self.tables.of(self.experiment, fixture)?;
        let factory =
            |bot: usize| self.contender.as_ref().filter(|_| bot == 0).unwrap_or(&arm.bots[bot]);
        let mut players: Vec<Player> = (bots.iter().enumerate())
            .map(|(seat, &bot)| factory(bot).player(bot_seed(seed, seat)))
            .collect();
        let mut decisions = Vec::new();
        let mut session = Session::new(fixture.opening(self.experiment, &*arm.table)?);
        let is_clocked = self.clocks_all || is_clocked(fixture.deal);
        let mut costs = vec![SeatCost::default(); if is_clocked { bots.len() } else { 0 }];
        let mut opening = 0..self.random_opening;
        let mut rng = Rng::new(derive_seed(seed, OPENING_STREAM));
        let halt = session.run(|session, seat, legal| {
            if opening.next().is_some() {
                return Ok(legal[rng.below(legal.len() as u32) as usize]);
            }
            let state = session.state();
            let player = &mut players[seat];
            let mut decide = || match self.experiment.record_decisions {
                true => player.analyse(state, stop),
                false => player.choose(state, stop).map(Analysis::of),
            };
            let answer = match costs.get_mut(seat) {
                Some(cost) => {
                    let (answer, time) = clocked(decide);
                    cost.decisions += 1;
                    cost.spent.time += time;
                    answer
                }
                None => decide(),
            };
            if stop.load(Ordering::Relaxed) {
                return Err(Stop::Interrupted);
            }
            let Analysis { chosen, visits, .. } =
                answer.map_err(|Forfeit(reason)| Stop::Forfeit { seat, reason })?;
            if self.experiment.record_decisions && legal.contains(&chosen) {
                let (legal, features) = (legal.to_vec(), state.feature_values(seat));
                decisions.push(Decision { seat, chosen, legal, visits, features });
            }
            Ok(chosen)
        });
        let cut_off = matches!(halt, Ok(Halt::CutOff));
        let forfeit = match halt {
            Err(Stop::Interrupted) => return Err(Error::interrupted()),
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
        costs.iter_mut().zip(&players).for_each(|(cost, player)| cost.spent += player.spent());
        let seat_result = |(seat, &bot): (usize, &usize)| {
            let own = session.record().decisions().filter(|ply| ply.seat == seat);
            SeatResult {
                bot,
                score: result.scores[seat].into(),
                rank: result.ranks[seat],
                win: result.wins[seat],
                measures: session.state().measures(seat),
                forfeit: if cut_off { CUT_OFF.into() } else { String::new() },
                limits: limits_of(session.state(), seat, &players[seat]),
                moves: if self.keeps_moves { own.map(|ply| ply.mv).collect() } else { Vec::new() },
            }
        };
        let mut seats: Vec<SeatResult> = bots.iter().enumerate().map(seat_result).collect();
        if let Some((seat, reason)) = forfeit {
            seats[seat].forfeit = reason;
        }
        let table = (!decisions.is_empty()).then(|| arm.table.copy());
        Ok(Played { seats, decisions, costs, choices: session.record().choices(), table })
    }
}
