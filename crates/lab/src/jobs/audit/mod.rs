//! An audit: the search for what is broken in a game under one ruleset.
//!
//! A `survey` of self-play shows limits, idle cards and moves, and uneven sides. What may dominate
//! is screened on some deals and confirmed on others, in `trials`. `loops` need no player.

mod cards;
mod finding;
mod loops;
mod moves;
mod page;
mod subjects;
mod survey;
mod trials;

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use innsight_core::game::{CardInfo, derive_seed};
use innsight_core::{Result, limits};
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::GameState;

use self::finding::Finding;
pub use self::page::Audit;
use self::subjects::{Subject, subjects};
use self::survey::Survey;
use self::trials::Trials;
use super::Monitor;
use crate::experiment::{Arena, Experiment, Workers};
use crate::report::Section;
use crate::report::command::rule_flags;

pub(super) const DEFAULT_TIME: Duration = Duration::from_secs(120);
/// With fewer games, not even a card that decides every game could be confirmed.
const MIN_GAMES: u64 = 1_000;
const PILOT_TIME: Duration = Duration::from_millis(500);
/// The share of the time that goes to games. Setting their tables and the loops take the rest.
const PLAYING_SHARE: f64 = 0.75;

/// The independent streams of an audit's seed.
#[derive(Clone, Copy)]
enum Stream {
    Bundles = 1,
    Loops,
}

/// What all the parts of an audit share.
pub(super) struct Auditor<'a> {
    /// The fitted player against itself, at the audited table.
    experiment: &'a Experiment,
    table: Box<dyn GameState>,
    cards: Vec<CardInfo>,
    /// Each card, in the same order, and then each kind of move that names none.
    subjects: Vec<Subject>,
    workers: &'a Workers<'a>,
    bar: ProgressBar,
}

/// What an audit has found, and what it searched.
#[derive(Default)]
pub(super) struct Found {
    findings: Vec<Finding>,
    searched: Vec<Section>,
}

impl Found {
    fn absorb(&mut self, other: Self) {
        self.findings.extend(other.findings);
        self.searched.extend(other.searched);
    }
}

impl<'a> Auditor<'a> {
    pub(super) fn new(
        experiment: &'a Experiment,
        workers: &'a Workers<'a>,
        monitor: Monitor,
    ) -> Result<Self> {
        let table = experiment.table(0, None)?;
        let cards = table.tools().cards();
        let subjects = subjects(&*table, &cards);
        Ok(Self { experiment, table, cards, subjects, workers, bar: monitor.bar(0, "games") })
    }

    fn player(&self) -> &BotSpec {
        &self.experiment.arms[0].bots[0]
    }

    fn seed(&self, stream: Stream) -> u64 {
        // The deals have the streams from 0 up.
        derive_seed(self.experiment.seed.unwrap_or(0), u64::MAX - 100 - stream as u64)
    }

    /// The sides that have cards of their own, or one nameless side if none has.
    fn owners(&self) -> Vec<Option<&'static str>> {
        let mut owners: Vec<_> = self.cards.iter().map(|card| card.owner).collect();
        owners.retain(Option::is_some);
        owners.dedup();
        if owners.is_empty() { vec![None] } else { owners }
    }

    /// The places of the cards that `owner` can hold.
    fn cards_of(&self, owner: Option<&str>) -> Vec<usize> {
        let places = 0..self.cards.len();
        places.filter(|&card| self.cards[card].owner.is_none_or(|own| Some(own) == owner)).collect()
    }

    /// How many games there is `time` for, to two significant digits.
    pub(super) fn games_in(&self, time: Duration) -> Result<u64> {
        let arena = Arena::new(self.experiment)?;
        let batch = 4 * self.workers.pool.current_num_threads() as u64;
        let (started, mut played) = (Instant::now(), 0);
        while started.elapsed() < PILOT_TIME {
            arena.each_deal(played..played + batch, self.workers, |_| ())?;
            played += batch;
        }
        let games = played as f64 * PLAYING_SHARE * time.div_duration_f64(started.elapsed());
        let games = (games as u64).clamp(MIN_GAMES, limits::GAMES);
        Ok(games - games % 10u64.pow(games.ilog10() - 1))
    }

    /// The command that repeats an audit of so many `games`.
    pub(super) fn command(&self, games: u64) -> Result<String> {
        let experiment = self.experiment;
        Ok(format!(
            "innsight audit --game {} --games {games} --seed {}{}",
            experiment.game.name(),
            experiment.seed.unwrap_or(0),
            rule_flags(&experiment.game, &experiment.rules)?
        ))
    }

    /// Plays about so many `games`. With `other_tables`, their sides are compared too.
    pub(super) fn search(&self, games: u64, other_tables: bool) -> Result<Found> {
        let games = games.max(MIN_GAMES);
        self.bar.set_length(games);
        // In twentieths of the games.
        let [surveyed, forbidden, given] =
            if self.cards.is_empty() { [5, 13, 0] } else { [3, 3, 14] }
                .map(|part| part * games / 20);
        let survey = Survey::play(self, self.experiment, surveyed)?;
        let mut trials = Trials::new(self, survey.lead_spread());

        let mut found = loops::search(self, &survey, games)?;
        found.absorb(survey.limits(self)?);
        if !self.cards.is_empty() {
            found.absorb(cards::dominant(&mut trials, given)?);
        }
        found.absorb(moves::dominant(&mut trials, &survey, forbidden)?);
        found.absorb(survey.idle(self)?);
        found.absorb(survey.imbalances(self)?);
        if other_tables {
            for experiment in self.at_other_tables()? {
                found.absorb(Survey::play(self, &experiment, games / 10)?.imbalances(self)?);
            }
        }
        self.bar.finish_and_clear();
        found.findings.sort_by(Finding::worst_first);
        Ok(found)
    }

    /// The same player and rules at each other table that seats rivals, with its fewest seats.
    fn at_other_tables(&self) -> Result<Vec<Experiment>> {
        let tables = self.experiment.game.tables().iter();
        let tables =
            tables.filter(|table| table.name != self.table.table() && *table.seats.end() > 1);
        tables.map(|table| self.experiment.at_table(table, *table.seats.start().max(&2))).collect()
    }
}
