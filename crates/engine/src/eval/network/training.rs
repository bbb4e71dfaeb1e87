//! What a game brings to training, and the same with its type erased.

use std::borrow::Cow;
use std::sync::Arc;

use innsight_core::game::{Rng, Tabletop};
use innsight_core::rules::{Rule, Ruleset};
use innsight_core::{Error, Result};

use super::coverage::{Coverage, is_varied};
use super::evaluator::NetworkEvaluator;
use super::features::Features;
use super::file::{Header, Network};
use super::inputs::Encoder;
use super::samples::Samples;
use super::self_play;

/// The share of the scenarios with changed rules in which every uncertain rule is drawn anew.
const ALL_CHANGED: f64 = 0.6;
/// In the others, about this many are.
const FEW_RULES: u32 = 3;

/// The rules and the table for a few games of self-play.
pub struct Scenario<G> {
    /// The rules, compiled for the table.
    pub game: G,
    /// For each seat, the variant in which it keeps to a strategy. Empty if none does.
    pub variants: Vec<G>,
}

impl<G> Scenario<G> {
    pub(super) fn variant(&self, seat: usize) -> &G {
        self.variants.get(seat).unwrap_or(&self.game)
    }
}

/// A switch for experiments, and the values of it that scenarios try.
#[derive(Clone, Copy)]
pub struct RuleSwitch {
    /// The rule's key.
    pub key: &'static str,
    /// Its values, as they are typed.
    pub values: &'static [&'static str],
}

/// How one game is learned.
pub struct TrainingSetup<G> {
    /// Makes the encoder for one table.
    pub encoder: fn(&G) -> Result<Box<dyn Encoder<G>>>,
    /// Draws a scenario. It may fail, for rules that do not fit together, and is then drawn again.
    pub scenario: fn(&Ruleset, &mut Rng) -> Result<Scenario<G>>,
    /// The games of self-play under each scenario: a power of two, up to 128.
    pub games_per_scenario: u64,
    /// The switches that scenarios vary.
    pub switches: &'static [RuleSwitch],
    /// The rules that may have any value without the network being trained for it.
    pub harmless: &'static [&'static str],
    /// The uncertain rules that change the play but are not among the inputs. A network can learn
    /// only one value of such a rule, so training does not vary it.
    pub unseen: &'static [&'static str],
    /// The file of the network that `expert` plays with by default.
    pub shipped: Option<&'static [u8]>,
}

impl<G: Tabletop> TrainingSetup<G> {
    /// For any game with features. Every table is equally likely. The features need not encode the
    /// rules, so those are not varied.
    pub fn generic() -> Self {
        Self {
            encoder: Features::boxed,
            scenario: Self::any_table,
            games_per_scenario: 4,
            switches: &[],
            harmless: &[],
            unseen: &[],
            shipped: None,
        }
    }

    fn any_table(rules: &Ruleset, rng: &mut Rng) -> Result<Scenario<G>> {
        let table = &G::TABLES[rng.below(G::TABLES.len() as u32) as usize];
        let seats = table.seats.start() + rng.below(table.seats.clone().count() as u32) as usize;
        Ok(Scenario { game: G::build(rules, table.name, seats)?, variants: Vec::new() })
    }

    /// `rules`, with the unseen ones set to the values that they have, so that they are certain.
    fn with_unseen_fixed<'a>(&self, rules: &'a Ruleset) -> Result<Cow<'a, Ruleset>> {
        let mut fixed = Cow::Borrowed(rules);
        for key in self.unseen {
            fixed.to_mut().set(key, &rules.get(key)?.to_string())?;
        }
        Ok(fixed)
    }

    fn first_game(rules: &Ruleset) -> Result<G> {
        G::build(rules, G::TABLES[0].name, *G::TABLES[0].seats.start())
    }

    /// An evaluator of `game` that uses the shipped network.
    pub fn shipped_evaluator(&self, game: &G) -> Result<NetworkEvaluator<G>> {
        let network = Network::shared(G::NAME, self.shipped.unwrap_or_default());
        self.evaluator(&network.map_err(Error::input)?, game)
    }

    fn evaluator(&self, network: &Arc<Network>, game: &G) -> Result<NetworkEvaluator<G>> {
        NetworkEvaluator::new(network.clone(), (self.encoder)(game)?, game).map_err(Error::input)
    }
}

/// One of `items`, at random.
pub fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

/// Domain randomisation for a [`TrainingSetup::scenario`]: `rules` as they are with the probability
/// `unchanged`, and otherwise a plausible variation of them.
pub fn some_rules(rules: &Ruleset, unchanged: f64, rng: &mut Rng) -> Result<Ruleset> {
    let mut varied = rules.clone();
    if rng.unit() < unchanged {
        return Ok(varied);
    }
    let uncertain: Vec<&Rule> = rules.iter().filter(|rule| is_varied(rule)).collect();
    let changes_all = rng.unit() < ALL_CHANGED;
    for rule in &uncertain {
        if changes_all || rng.below(uncertain.len() as u32) < FEW_RULES {
            varied.change(&rule.key, &rule.draw(rng))?;
        }
    }
    Ok(varied)
}

/// A [`TrainingSetup`] of any game.
pub trait SelfPlay: Send + Sync {
    /// The header of a network that is yet to be trained around `rules`.
    fn header(&self, rules: &Ruleset) -> Result<Header>;

    /// See [`TrainingSetup::shipped`].
    fn shipped(&self) -> Option<&'static [u8]>;

    /// See [`TrainingSetup::games_per_scenario`].
    fn games_per_scenario(&self) -> u64;

    /// Refuses a network that was made for something else.
    fn check(&self, network: &Arc<Network>, rules: &Ruleset) -> Result<()>;

    /// Whether a network with this `header` was trained for `rules`.
    fn covers(&self, header: &Header, rules: &Ruleset) -> bool;

    /// Plays `games` games of one scenario.
    fn play(
        &self,
        network: &Arc<Network>,
        rules: &Ruleset,
        games: u64,
        seed: u64,
    ) -> Result<Samples>;
}

impl<G: Tabletop> SelfPlay for TrainingSetup<G> {
    fn header(&self, rules: &Ruleset) -> Result<Header> {
        let rules = &*self.with_unseen_fixed(rules)?;
        let encoder = (self.encoder)(&Self::first_game(rules)?)?;
        let usual_rules = encoder.rules();
        Ok(Header {
            game: G::NAME.into(),
            layout: encoder.layout(),
            trained_on: Coverage::around(rules, self, !usual_rules.is_empty()),
            usual_rules,
            games: 0,
        })
    }

    fn shipped(&self) -> Option<&'static [u8]> {
        self.shipped
    }

    fn games_per_scenario(&self) -> u64 {
        self.games_per_scenario
    }

    fn check(&self, network: &Arc<Network>, rules: &Ruleset) -> Result<()> {
        self.evaluator(network, &Self::first_game(rules)?).map(drop)
    }

    fn covers(&self, Header { trained_on, .. }: &Header, rules: &Ruleset) -> bool {
        trained_on.unmet_rules(rules, self.harmless).is_empty()
            && trained_on.unmet_cards(rules).is_empty()
    }

    fn play(
        &self,
        network: &Arc<Network>,
        rules: &Ruleset,
        games: u64,
        seed: u64,
    ) -> Result<Samples> {
        const TRIES: usize = 100;
        let rules = &*self.with_unseen_fixed(rules)?;
        let mut rng = Rng::new(seed);
        let mut scenario = (self.scenario)(rules, &mut rng);
        for _ in 1..TRIES {
            scenario = scenario.or_else(|_| (self.scenario)(rules, &mut rng));
        }
        let scenario = scenario?;
        let mut evaluator = self.evaluator(network, &scenario.game)?;
        let mut samples = Samples::default();
        for _ in 0..games {
            self_play::play(&mut evaluator, &scenario, &mut rng, &mut samples);
        }
        Ok(samples)
    }
}
