//! Everything that can be named: games, bots, experiments and studies.

mod game;
mod registration;
mod study;

use std::sync::Arc;

use innsight_core::game::Tabletop;
use innsight_core::input::{Entry, Shipped, check_version};
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};
use innsight_engine::bots::AnyBotKind;

pub use self::game::{Adviser, Asking, Handicap, Level, ListedGame, Payout, Printout};
pub use self::registration::Registration;
pub use self::study::{Lab, Method, Study};
use crate::experiment::Experiment;
use crate::report::{Evidence, Section};

/// The format version of positions.
pub(crate) const POSITION_VERSION: u32 = 1;

/// The games, each with its kinds of bot, and the studies and files that can be named.
#[derive(Clone)]
pub struct Catalog {
    /// The first is the default.
    games: Vec<Arc<ListedGame>>,
    studies: Vec<Study>,
    /// Bot files.
    pub presets: &'static Shipped,
    /// Experiment files.
    pub experiments: &'static Shipped,
}

impl Catalog {
    /// No game yet: only bot files, experiment files, and the `studies` that fit any game.
    pub fn new(
        presets: &'static Shipped,
        experiments: &'static Shipped,
        studies: Vec<Study>,
    ) -> Self {
        Self { games: Vec::new(), studies, presets, experiments }
    }

    /// Adds a game with all that it brings. A game that is already there keeps what it has, apart
    /// from bots and studies of the same names.
    pub fn register<G: Tabletop>(&mut self, registration: Registration<G>) {
        let Registration { game, bots, studies, .. } = registration;
        let index = self.games.iter().position(|known| known.name() == G::NAME);
        let index = index.unwrap_or_else(|| {
            self.games.push(Arc::new(ListedGame { presets: self.presets, ..game }));
            self.games.len() - 1
        });
        for kind in bots {
            add_bot(&mut self.games[index], kind);
        }
        for study in studies {
            self.studies.retain(|old| old.name != study.name);
            self.studies.push(study);
        }
    }

    /// Gives every game the kind of bot that `kind` makes for it.
    pub fn add_to_every_game(&mut self, kind: impl Fn(&Arc<ListedGame>) -> AnyBotKind) {
        for game in &mut self.games {
            add_bot(game, kind(game));
        }
    }

    /// Every game, in the order of registration.
    pub fn games(&self) -> &[Arc<ListedGame>] {
        &self.games
    }

    /// The game that `name` names, or the first.
    pub fn game(&self, name: Option<&Entry>) -> Result<Arc<ListedGame>> {
        let names: Vec<&str> = self.games.iter().map(|game| game.name()).collect();
        Ok(self.games[name.map_or(Ok(0), |name| name.choice(&names))?].clone())
    }

    /// The game of a position, and its rules with the file's `[rules]` over them.
    pub fn game_of_position(&self, file: &Entry) -> Result<(Arc<ListedGame>, Ruleset)> {
        check_version(file, POSITION_VERSION)?;
        let game = self.game(file.peek("game"))?;
        let mut rules = game.ruleset()?;
        if let Some(changes) = file.peek("rules") {
            rules.apply(changes)?;
        }
        Ok((game, rules))
    }

    /// Every experiment that can be named, as (name, TOML text). Those that studies brought with
    /// them come last.
    pub fn experiment_files(&self) -> Vec<(&'static str, &'static str)> {
        let own = self.studies.iter().filter_map(|study| Some((study.name, study.experiment?)));
        self.experiments.files().into_iter().chain(own).collect()
    }

    /// The experiment called `name`, as (name, TOML text).
    pub fn experiment_file(&self, name: &str) -> Option<(&'static str, &'static str)> {
        self.experiment_files().into_iter().rfind(|(own, _)| text::fold(own) == text::fold(name))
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
        let columns = &evidence.findings.measures;
        let game = evidence.experiment().map(|experiment| &experiment.game).or_else(|| {
            self.games.iter().find(|game| {
                game.measures().first().is_some_and(|first| columns.iter().any(|own| own == first))
            })
        });
        game.and_then(|game| game.sections).map(|write| write(evidence)).unwrap_or_default()
    }
}

fn add_bot(game: &mut Arc<ListedGame>, kind: AnyBotKind) {
    let game = Arc::make_mut(game);
    game.definition = game.definition.clone().with_bot(kind);
}
