//! How often the moves of a pattern are made in a stored run. One game is in memory at a time.

mod words;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::game::Mode;
use innsight_core::input::Entry;
use innsight_core::{Error, Result, limits, text};
use innsight_engine::erased::{AnyConstraints, GameState};
use innsight_engine::session::Session;

use super::Monitor;
use super::stored_game::{RunGame, RunGames};
use crate::catalog::{Catalog, Printout};
use crate::experiment::{Experiment, SeatResult};
use crate::migrate;
use crate::stats::Clustered;

/// A mean whose values come deal by deal, since the games of one deal share their luck.
#[derive(Clone, Copy, Default)]
struct Mean {
    closed: Clustered,
    /// The deal that is being read, the number of its values, and their sum.
    open: (u64, u32, f64),
}

impl Mean {
    fn add(&mut self, deal: u64, value: f64) {
        if deal != self.open.0 {
            *self = Self { closed: self.sums(), open: (deal, 0, 0.0) };
        }
        self.open.1 += 1;
        self.open.2 += value;
    }

    fn sums(&self) -> Clustered {
        let (mut all, (_, size, total)) = (self.closed, self.open);
        if size > 0 {
            all.add(size, total);
        }
        all
    }
}

/// How some games ended.
#[derive(Clone, Copy, Default)]
struct Endings {
    score: Mean,
    win: Mean,
}

/// One pattern in the games of one bot in one arm.
#[derive(Clone, Default)]
struct Tally {
    per_game: Mean,
    by_round: BTreeMap<u32, u64>,
    with: Endings,
    without: Endings,
}

impl Tally {
    /// Counts one seat's game, in which it made a move of the pattern in each of `rounds`.
    fn add(&mut self, deal: u64, seat: &SeatResult, rounds: &[u32]) {
        self.per_game.add(deal, rounds.len() as f64);
        rounds.iter().for_each(|&round| *self.by_round.entry(round).or_default() += 1);
        let endings = if rounds.is_empty() { &mut self.without } else { &mut self.with };
        endings.score.add(deal, seat.score);
        endings.win.add(deal, seat.win);
    }
}

struct Counter<'a> {
    experiment: &'a Experiment,
    patterns: Vec<Entry>,
    /// By pattern, arm and bot.
    tallies: BTreeMap<(usize, usize, usize), Tally>,
    /// For each arm, the patterns as they were last compiled, and the table that they are for.
    compiled: Vec<Option<Compiled>>,
    /// Games that were forfeited or cut off.
    unfinished: u64,
}

type Compiled = (Box<dyn GameState>, Vec<Arc<dyn AnyConstraints>>);

fn compile(pattern: &Entry, table: &dyn GameState) -> Result<Arc<dyn AnyConstraints>> {
    table.tools().constraints(&[(Mode::Never, pattern)])
}

/// Refuses a pattern that matches no move in any arm.
fn check(pattern: &Entry, experiment: &Experiment) -> Result<()> {
    let mut refusal = Ok(());
    for arm in 0..experiment.arms.len() {
        match compile(pattern, &*experiment.table(arm, None)?)?.unmatched() {
            Some(error) => refusal = Err(error.clone()),
            None => return Ok(()),
        }
    }
    refusal
}

impl Counter<'_> {
    /// The patterns for the rules of `table`. A move's number depends on the rules.
    fn patterns_at(
        &mut self,
        arm: usize,
        table: &dyn GameState,
    ) -> Result<Vec<Arc<dyn AnyConstraints>>> {
        let (_, patterns) = match &mut self.compiled[arm] {
            Some(last) if Arc::ptr_eq(last.0.rules(), table.rules()) => last,
            other => {
                let patterns = self.patterns.iter().map(|pattern| compile(pattern, table));
                other.insert((table.copy(), patterns.collect::<Result<_>>()?))
            }
        };
        Ok(patterns.clone())
    }

    fn add(&mut self, game: RunGame) -> Result<()> {
        let RunGame { id, arm, deal, seats, opening, choices, .. } = game;
        if seats.iter().any(|seat| !seat.forfeit.is_empty()) {
            self.unfinished += 1;
            return Ok(());
        }
        let choices = choices.ok_or_else(|| {
            Error::input(format!("game {id} cannot be replayed: {}", migrate::STORE_MOVES))
        })?;
        let arm = self.experiment.arms.iter().position(|own| own.name == arm).unwrap_or(0);
        let patterns = self.patterns_at(arm, &*opening)?;
        let mut rounds = vec![vec![Vec::new(); seats.len()]; patterns.len()];
        Session::from_choices(opening, &choices)?.each_move(|state, ply| {
            for (pattern, rounds) in patterns.iter().zip(&mut rounds) {
                if pattern.covers(state, ply.mv) {
                    rounds[ply.seat].push(state.round());
                }
            }
        });
        for (pattern, rounds) in rounds.iter().enumerate() {
            for (seat, rounds) in seats.iter().zip(rounds) {
                self.tallies.entry((pattern, arm, seat.bot)).or_default().add(deal, seat, rounds);
            }
        }
        Ok(())
    }
}

/// Counts the moves of each of `patterns` in the run in `folder`. A pattern may have a condition, as
/// in `smuggle if round = 1`. Setting `stop` interrupts it.
pub fn count(
    catalog: &Catalog,
    folder: &Path,
    patterns: &[impl AsRef<str>],
    monitor: Monitor,
    stop: &AtomicBool,
) -> Result<Printout> {
    if !(1..=limits::QUESTIONS).contains(&patterns.len()) {
        return Err(Error::input(format!("give 1 to {} patterns", limits::QUESTIONS)));
    }
    let games = RunGames::open(catalog, folder)?;
    let run = games.run.clone();
    let typed = patterns.iter().map(|pattern| pattern.as_ref().trim());
    let patterns = typed.map(|text| Entry::typed(&format!("`{}`", text::excerpt(text)), "", text));
    let mut counter = Counter {
        experiment: &run.experiment,
        patterns: patterns.collect(),
        tallies: BTreeMap::new(),
        compiled: run.experiment.arms.iter().map(|_| None).collect(),
        unfinished: 0,
    };
    counter.patterns.iter().try_for_each(|pattern| check(pattern, &run.experiment))?;
    for game in monitor.bar(run.games_played, "games").wrap_iter(games) {
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        counter.add(game?)?;
    }
    if counter.tallies.is_empty() {
        return Err(Error::input(format!("{} has no finished game yet", folder.display())));
    }
    words::printout(&counter, run.games_played)
}
