//! The plausible rulesets that an experiment's deals are spread over.

use std::sync::Arc;

use innsight_core::game::derive_seed;
use innsight_core::input::Entry;
use innsight_core::rules::{Changes, Ruleset};
use innsight_core::{Result, limits};
use serde_json::Value as Json;

/// A ruleset has this many deals in a row, so that even a short run can tell the luck of the deals
/// from the differences between rulesets.
const DEALS_IN_A_ROW: u64 = 4;
/// The stream of a run's seed that draws them.
const STREAM: u64 = u64::MAX - 3;
const GIVEN: &str = "given";

/// By default there are none, and the rules are played as given.
#[derive(Clone, Default)]
pub struct Rulesets {
    wanted: usize,
    /// Empty until they are drawn, and if no rule is unknown.
    drawn: Arc<[Changes]>,
}

/// The ruleset of `deal`, among `count` that take turns.
pub(crate) fn ruleset_of(deal: u64, count: usize) -> Option<usize> {
    (deal / DEALS_IN_A_ROW).checked_rem(count as u64).map(|place| place as usize)
}

impl Rulesets {
    /// Reads their number, or `given`.
    pub fn read(entry: &Entry) -> Result<Self> {
        if entry.choice(&[GIVEN]).is_ok() {
            return Ok(Self::default());
        }
        let wanted = entry.whole(1..=limits::RULESETS).map_err(|_| {
            entry.expected(format!("`{GIVEN}`, or a whole number from 1 to {}", limits::RULESETS))
        })?;
        Ok(Self { wanted, ..Self::default() })
    }

    /// How many are asked for, unless the rules are to be played as given.
    pub fn wanted(&self) -> Option<usize> {
        (self.wanted > 0).then_some(self.wanted)
    }

    /// Each as its changes to the given rules.
    pub fn all(&self) -> &[Changes] {
        &self.drawn
    }

    /// As many, drawn from the prior of `rules`.
    pub(crate) fn drawn(&self, rules: &Ruleset, seed: u64) -> Self {
        self.at_most(self.wanted, rules, seed)
    }

    /// The same, but no more than `count` of them.
    pub(crate) fn at_most(&self, count: usize, rules: &Ruleset, seed: u64) -> Self {
        let prior = rules.prior();
        let count = if prior.is_certain() { 0 } else { count.min(self.wanted) as u64 };
        let seed = derive_seed(seed, STREAM);
        let drawn = (0..count).map(|place| prior.draw(derive_seed(seed, place))).collect();
        Self { wanted: self.wanted, drawn }
    }

    /// As many, still to be drawn.
    pub(crate) fn undrawn(&self) -> Self {
        Self { wanted: self.wanted, ..Self::default() }
    }

    /// The place of the ruleset that `deal` is played under.
    pub fn of_deal(&self, deal: u64) -> Option<usize> {
        ruleset_of(deal, self.drawn.len())
    }

    /// `given`, with the changes of the ruleset in that `place`.
    pub fn applied(&self, place: Option<usize>, given: &Ruleset) -> Result<Ruleset> {
        let mut rules = given.clone();
        for (key, value) in place.map_or(&[][..], |place| &self.drawn[place]) {
            rules.change(key, value)?;
        }
        Ok(rules)
    }

    /// A run stores them whole, so that it outlives any change to the prior.
    pub(crate) fn to_json(&self) -> Vec<Json> {
        let table =
            |changes: &Changes| changes.iter().map(|(key, to)| (key, to.to_json())).collect();
        self.drawn.iter().map(table).collect()
    }

    /// Takes the `stored` list that [`Rulesets::to_json`] gave.
    pub(crate) fn restore(&mut self, stored: &Entry) -> Result<()> {
        let tables = stored.items();
        if !tables.is_empty() && tables.len() != self.wanted {
            return Err(stored.error("their number is not the experiment's"));
        }
        self.drawn =
            tables.iter().map(|table| Ok(table.pairs()?.to_vec())).collect::<Result<_>>()?;
        Ok(())
    }
}
