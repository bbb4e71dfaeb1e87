//! What giving cards or forbidding moves does to the lead seat, on paired deals.

use std::collections::HashMap;
use std::ops::Range;

use innsight_core::Result;
use innsight_core::game::Mode;
use innsight_core::input::Entry;
use itertools::Itertools;

use super::Auditor;
use crate::experiment::{Arena, Experiment, Outcome};
use crate::report::phrases::rounded;
use crate::stats::{Interval, Moments, bonferroni_widening};

/// What dominates adds this many standard deviations to a player's lead. Between two equal players,
/// that is about 15 more wins in 100.
const DOMINANT: f64 = 0.4;
const MIN_DEALS: u64 = 24;
/// Enough to confirm a gain of twice the threshold.
const MIN_CONFIRMING_DEALS: u64 = 256;

/// Each stage has fresh deals, so that the luck which got a suspect through one does not count in the
/// next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Screening = 1,
    Rescreening,
    Confirming,
}

impl Stage {
    /// The survey has lower ones than any stage.
    pub(super) fn first_deal(self) -> u64 {
        (self as u64) << 40
    }

    /// The deals that each of so many `variants` gets of `games`.
    pub(super) fn deals(self, games: u64, variants: usize) -> Range<u64> {
        let least = if self == Self::Confirming { MIN_CONFIRMING_DEALS } else { MIN_DEALS };
        self.first_deal()..self.first_deal() + (games / variants.max(1) as u64).max(least)
    }
}

/// A change to the lead seat. The default is none.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub(super) owner: Option<&'static str>,
    /// The places of the cards that it is given.
    pub(super) gifts: Vec<usize>,
    /// The pattern of the moves that it may not make.
    pub(super) never: Option<String>,
}

/// A difference between variants, deal by deal.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// In the lead over the best rival.
    pub(super) lead: Moments,
    pub(super) win: Moments,
}

impl Effect {
    pub(super) fn wins(&self) -> Interval {
        self.win.interval().scaled(100.0)
    }
}

pub(super) struct Trials<'a> {
    pub(super) auditor: &'a Auditor<'a>,
    /// The standard deviation of the lead in ordinary games.
    spread: f64,
    played: HashMap<(Variant, Range<u64>), Vec<Option<Outcome>>>,
}

impl Auditor<'_> {
    pub(super) fn experiment_of(&self, variant: &Variant) -> Result<Experiment> {
        let mut experiment = self.experiment.clone();
        let keys = variant.gifts.iter().map(|&card| &*self.cards[card].key).collect_vec();
        for (key, value) in self.table.tools().giving(variant.owner, &keys) {
            experiment.rules.set(key, &value)?;
        }
        if let Some(pattern) = &variant.never {
            let never = Mode::Never.name();
            let bot = &mut experiment.arms[0].bots[0];
            bot.change(vec![(never.into(), Entry::typed("the audit", never, pattern))])?;
        }
        Ok(experiment)
    }
}

impl<'a> Trials<'a> {
    pub(super) fn new(auditor: &'a Auditor<'a>, spread: f64) -> Self {
        Self { auditor, spread, played: HashMap::new() }
    }

    /// The sum of the `terms`, each a variant with its sign.
    pub(super) fn effect(
        &mut self,
        terms: &[(f64, &Variant)],
        deals: &Range<u64>,
    ) -> Result<Effect> {
        for &(_, variant) in terms {
            let key = (variant.clone(), deals.clone());
            if !self.played.contains_key(&key) {
                let outcomes = self.play(variant, deals.clone())?;
                self.played.insert(key, outcomes);
            }
        }
        let played = terms
            .iter()
            .map(|&(sign, variant)| (sign, &self.played[&(variant.clone(), deals.clone())]));
        let played = played.collect_vec();
        let mut effect = Effect::default();
        for deal in 0..deals.clone().count() {
            let outcomes = played.iter().map(|(sign, outcomes)| Some((sign, outcomes[deal]?)));
            let Some(outcomes) = outcomes.collect::<Option<Vec<_>>>() else { continue };
            effect.lead.add(outcomes.iter().map(|(sign, outcome)| *sign * outcome.lead).sum());
            effect.win.add(outcomes.iter().map(|(sign, outcome)| *sign * outcome.win).sum());
        }
        Ok(effect)
    }

    fn play(&self, variant: &Variant, deals: Range<u64>) -> Result<Vec<Option<Outcome>>> {
        let experiment = self.auditor.experiment_of(variant)?;
        Arena::new(&experiment)?.each_deal(deals, self.auditor.workers, |game| {
            self.auditor.bar.inc(1);
            game.outcome()
        })
    }

    /// The gain in lead from which something dominates.
    pub(super) fn threshold(&self) -> f64 {
        DOMINANT * self.spread
    }

    /// Whether a screening's `gain` in lead leaves any hope of that.
    pub(super) fn is_worth_confirming(&self, gain: f64) -> bool {
        gain > self.threshold() / 2.0
    }

    /// Whether `effect`, as one of so many `tests`, reaches the threshold and is surely above half
    /// of it.
    pub(super) fn dominates(&self, effect: &Effect, tests: usize) -> bool {
        let lead = effect.lead.interval();
        let surely = lead.value - lead.half_width() * bonferroni_widening(tests);
        lead.value >= self.threshold() && surely > self.threshold() / 2.0
    }

    /// "31 points (27 to 35)".
    pub(super) fn lead_in_words(&self, effect: &Effect) -> String {
        rounded(effect.lead.interval(), self.auditor.experiment.game.unit())
    }

    /// "31 points (27 to 35) of lead, and 24 wins in 100 (19 to 29)".
    pub(super) fn in_words(&self, effect: &Effect) -> String {
        let lead = self.lead_in_words(effect);
        match self.auditor.table.seats() {
            1 => lead,
            _ => format!("{lead} of lead, and {}", rounded(effect.wins(), "wins in 100")),
        }
    }

    /// About the share of the wins that `effect` moves between two equal players. It comes from the
    /// lead, which is measured far better than the wins.
    pub(super) fn stake(&self, effect: &Effect) -> f64 {
        // This is close to the normal distribution function.
        (0.8 * effect.lead.mean() / self.spread).tanh() / 2.0
    }
}
