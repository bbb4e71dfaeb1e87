//! Everything that can be named: each game with its bots, studies and payout.

mod registration;
mod study;

use self::registration::Extras;
pub use self::registration::Registration;
pub(crate) use self::registration::{Payout, Printout};
pub use self::study::Study;
pub(crate) use self::study::{Lab, Method};
use crate::Result;
use crate::bots::BotKind;
use crate::experiment::Experiment;
use crate::game::Tabletop;
use crate::registry::Registry;
use crate::report::{Evidence, Section};

/// The games, each with its kinds of bot and its studies. Add your own, then pass the catalog to a
/// [`Run`](crate::Run), a [`Match`](crate::Match) or [`command_line`](crate::command_line).
#[derive(Clone)]
pub struct Catalog {
    pub(crate) registry: Registry,
    studies: Vec<Study>,
    extras: Vec<(&'static str, Extras)>,
}

impl Catalog {
    /// No game yet, and the `studies` that fit any.
    pub(crate) fn new(studies: Vec<Study>) -> Self {
        Self { registry: Registry::default(), studies, extras: Vec::new() }
    }

    /// Adds a game with all that it brings. A game that is already there keeps what it has, apart
    /// from bots and studies of the same names.
    pub fn register<G: Tabletop>(mut self, game: Registration<G>) -> Self {
        self.registry.add(game.bots);
        for study in game.studies {
            self.studies.retain(|old| old.name != study.name);
            self.studies.push(study);
        }
        if self.extras_of(G::NAME).is_none() {
            self.extras.push((G::NAME, game.extras));
        }
        self
    }

    /// Adds a game, which `random`, `greedy`, `mcts` and `external` can play at once.
    pub fn with_game<G: Tabletop>(self) -> Self {
        self.register(Registration::<G>::new())
    }

    /// Adds a kind of bot, and its game if that is new. It replaces a kind of the same name.
    pub fn with_bot<G: Tabletop>(self, kind: BotKind<G>) -> Self {
        self.register(Registration::new().bot(kind))
    }

    pub(crate) fn extras_of(&self, game: &str) -> Option<&Extras> {
        self.extras.iter().find(|(name, _)| *name == game).map(|(_, extras)| extras)
    }

    /// The experiments that studies brought with them, as (name, TOML text).
    pub(crate) fn own_experiments(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.studies.iter().filter_map(|study| Some((study.name, study.experiment?)))
    }

    /// The study that `experiment` names, if it names one.
    pub(crate) fn study_of(&self, experiment: &Experiment) -> Result<Option<&dyn Method>> {
        let Some(name) = &experiment.study else { return Ok(None) };
        let names: Vec<&str> = self.studies.iter().map(|study| study.name).collect();
        Ok(Some(&*self.studies[name.choice(&names)?].method))
    }

    /// The name of every file that some study adds to a results folder.
    pub(crate) fn study_files(&self) -> Vec<&'static str> {
        self.studies.iter().flat_map(|study| study.method.files()).copied().collect()
    }

    /// What the game adds to any report on it. A `games.csv` that came alone is known by its columns.
    pub(crate) fn game_sections(&self, evidence: &Evidence) -> Vec<Section> {
        let has_column = |name: &&str| evidence.findings.measures.iter().any(|own| own == name);
        let by_columns = || {
            self.registry
                .games()
                .iter()
                .find(|game| game.measures().first().is_some_and(has_column))
        };
        let game = evidence.experiment().map(|experiment| &experiment.game).or_else(by_columns);
        let sections = game.and_then(|game| self.extras_of(game.name())?.sections);
        sections.map(|write| write(evidence)).unwrap_or_default()
    }
}
