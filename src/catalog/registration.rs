//! All that one game brings to a catalog.

use serde_json::Value as Json;

use super::{Lab, Study};
use crate::Result;
use crate::bots::BotKind;
use crate::eval::network::{Course, generic_course};
use crate::game::Tabletop;
use crate::grid::Grid;
use crate::input::Entry;
use crate::report::{Document, Evidence, Section};
use crate::rules::Ruleset;
use crate::store::Measurement;

/// One result in the three forms that `--format` chooses from.
pub(crate) struct Printout {
    pub(crate) document: Document,
    pub(crate) grid: Grid,
    pub(crate) json: Json,
}

/// What `innsight payout` works out for a game.
#[derive(Clone, Copy)]
pub(crate) struct Payout {
    /// What the rules pay in general.
    pub(crate) of_rules: Option<fn(&Ruleset) -> Result<Printout>>,
    /// What one position file pays.
    pub(crate) of_position: fn(&Ruleset, &Entry) -> Result<Printout>,
}

/// Measures the search's regret in this many solved endgames.
type Regret = fn(&Lab<'_>, &Ruleset, u64, u64) -> Result<Vec<Measurement>>;

/// The parts of a registration that only the shipped games set.
#[derive(Clone, Copy)]
pub(crate) struct Extras {
    /// How `innsight train` learns the game.
    pub(crate) course: fn() -> Box<dyn Course>,
    pub(crate) payout: Option<Payout>,
    /// What any report on the game adds, whatever its study.
    pub(crate) sections: Option<fn(&Evidence) -> Vec<Section>>,
    pub(crate) regret: Option<Regret>,
}

/// A game with its own bots and studies, for [`Catalog::register`](super::Catalog::register).
/// Every game also gets `random`, `greedy`, `mcts`, `expert` and `external`.
#[must_use]
pub struct Registration<G: Tabletop> {
    pub(super) bots: Vec<BotKind<G>>,
    pub(super) studies: Vec<Study>,
    pub(crate) extras: Extras,
}

impl<G: Tabletop> Default for Registration<G> {
    fn default() -> Self {
        let extras =
            Extras { course: generic_course::<G>, payout: None, sections: None, regret: None };
        Self { bots: Vec::new(), studies: Vec::new(), extras }
    }
}

impl<G: Tabletop> Registration<G> {
    /// The game alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind of bot.
    pub fn bot(mut self, kind: BotKind<G>) -> Self {
        self.bots.push(kind);
        self
    }

    /// Adds a study.
    pub fn study(mut self, study: Study) -> Self {
        self.studies.push(study);
        self
    }

    pub(crate) fn course(mut self, course: fn() -> Box<dyn Course>) -> Self {
        self.extras.course = course;
        self
    }

    pub(crate) fn payout(mut self, payout: Payout) -> Self {
        self.extras.payout = Some(payout);
        self
    }

    pub(crate) fn sections(mut self, write: fn(&Evidence) -> Vec<Section>) -> Self {
        self.extras.sections = Some(write);
        self
    }

    pub(crate) fn regret(mut self, measure: Regret) -> Self {
        self.extras.regret = Some(measure);
        self
    }
}
