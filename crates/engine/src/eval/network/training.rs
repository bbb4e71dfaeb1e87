//! What a game brings to training, and the same with its type erased.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::game::{Moves, Rng, Tabletop, derive_seed};
use innsight_core::input::Entry;
use innsight_core::rules::{Rule, Ruleset};
use innsight_core::{Error, Result};
use rayon::prelude::*;

use super::calibration::{self, Forecast};
use super::coverage::{Coverage, is_varied};
use super::encoder::Encoder;
use super::evaluator::NetworkEvaluator;
use super::features::Features;
use super::file::{Header, Network};
use super::self_play::{self, Episode};
use crate::erased::{AnyConstraints, GameState, StateOf};

/// The share of the scenarios with changed rules in which every uncertain rule is drawn anew.
const ALL_CHANGED: f64 = 0.6;
/// In the others, about this many are.
const FEW_RULES: u32 = 3;
/// How often a scenario is drawn before its rules are taken to be unplayable.
const TRIES: usize = 100;

/// A table with its rules, to train for.
#[derive(Clone)]
pub struct Setting {
    /// Any game at that table.
    pub table: Box<dyn GameState>,
    /// The strategy that one seat keeps to, as the parameter `prefer` names it.
    pub strategy: Option<Entry>,
    /// The same seat's `never` and `always`.
    pub constraints: Option<Arc<dyn AnyConstraints>>,
}

/// What self-play draws its scenarios from.
#[derive(Clone, Copy)]
pub enum Curriculum<'a> {
    /// Every table, under these rules and plausible variations of them.
    Around(&'a Ruleset),
    /// These settings and no others, each as often as the next.
    Exactly(&'a [Setting]),
}

/// The rules and the table for a few games of self-play.
pub(super) struct Scenario<G> {
    pub(super) game: G,
    /// A seat that keeps to a strategy, and the variant of the game in which it does.
    restricted: Option<(usize, G)>,
    /// That seat's `never` and `always`.
    constraints: Option<Arc<dyn AnyConstraints>>,
}

impl<G: Tabletop> Scenario<G> {
    /// Appends the moves that `seat` may make.
    pub(super) fn moves(&self, state: &G::State, seat: usize, moves: &mut Moves) {
        self.variant(seat).moves(state, moves);
        if let Some(constraints) = self.constraints.as_deref().filter(|_| self.learns(seat)) {
            constraints.typed::<G>().narrow(&self.game, state, seat, moves);
        }
    }

    pub(super) fn variant(&self, seat: usize) -> &G {
        match &self.restricted {
            Some((restricted, variant)) if *restricted == seat => variant,
            _ => &self.game,
        }
    }

    /// The rivals of a seat that keeps to a strategy are not told of it. If they learned from such
    /// games, they would expect a weaker rival in every game.
    pub(super) fn learns(&self, seat: usize) -> bool {
        self.restricted.as_ref().is_none_or(|(restricted, _)| *restricted == seat)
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
    /// Draws a table, and rules near the given ones. It may fail, for rules that do not fit
    /// together, and is then drawn again.
    pub scenario: fn(&Ruleset, &mut Rng) -> Result<G>,
    /// Sometimes draws a variant of the game in which the given seat keeps to a strategy.
    pub strategy: fn(&G, usize, &mut Rng) -> Option<G>,
    /// The games of self-play under each scenario: a power of two, up to 128.
    pub games_per_scenario: u64,
    /// The switches that scenarios vary.
    pub switches: &'static [RuleSwitch],
    /// The rules that may have any value without the network being trained for it.
    pub harmless: &'static [&'static str],
    /// The default of `expert`'s parameter `fit`: at most half a minute of work for two cores.
    pub fit_games: u64,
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
            strategy: |_, _, _| None,
            games_per_scenario: 4,
            switches: &[],
            harmless: &[],
            fit_games: 0,
            shipped: None,
        }
    }

    fn any_table(rules: &Ruleset, rng: &mut Rng) -> Result<G> {
        let table = &G::TABLES[rng.below(G::TABLES.len() as u32) as usize];
        let seats = table.seats.start() + rng.below(table.seats.clone().count() as u32) as usize;
        G::build(rules, table.name, seats)
    }

    fn draw(&self, curriculum: Curriculum<'_>, rng: &mut Rng) -> Result<Scenario<G>> {
        match curriculum {
            Curriculum::Around(rules) => {
                let mut game = (self.scenario)(rules, rng);
                for _ in 1..TRIES {
                    game = game.or_else(|_| (self.scenario)(rules, rng));
                }
                let game = game?;
                let seat = rng.below(game.seats() as u32) as usize;
                Ok(Scenario {
                    restricted: (self.strategy)(&game, seat, rng).map(|variant| (seat, variant)),
                    constraints: None,
                    game,
                })
            }
            Curriculum::Exactly(settings) => {
                let Setting { table, strategy, constraints } =
                    &settings[rng.below(settings.len() as u32) as usize];
                let game = StateOf::<G>::of(&**table).game().clone();
                let seat = rng.below(game.seats() as u32) as usize;
                let variant = match strategy {
                    Some(strategy) => Some(game.restricted(seat, strategy)?),
                    None => constraints.is_some().then(|| game.clone()),
                };
                let restricted = variant.map(|variant| (seat, variant));
                Ok(Scenario { game, restricted, constraints: constraints.clone() })
            }
        }
    }

    /// An evaluator of `game` that uses the shipped network.
    pub fn shipped_evaluator(&self, game: &G) -> Result<NetworkEvaluator<G>> {
        let encoder = (self.encoder)(game)?;
        let network =
            Network::shared(G::NAME, self.shipped.unwrap_or_default(), &Header::of(&*encoder));
        Ok(NetworkEvaluator::new(network.map_err(Error::input)?, encoder, game))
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

    /// Whether a network with this `header` was trained for `rules`.
    fn covers(&self, header: &Header, rules: &Ruleset) -> bool;

    /// Plays `games` games of one scenario, or fewer once `stop` is set.
    fn play(
        &self,
        network: &Arc<Network>,
        curriculum: Curriculum<'_>,
        games: u64,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Episode>>;

    /// Forecasts from `games` games at `table`, or from fewer once `stop` is set. There are none if
    /// the network plays for the win, since it then learns its chances directly.
    fn forecasts(
        &self,
        network: &Arc<Network>,
        table: &dyn GameState,
        games: u64,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Forecast>>;
}

impl<G: Tabletop> SelfPlay for TrainingSetup<G> {
    fn header(&self, rules: &Ruleset) -> Result<Header> {
        let game = G::build(rules, G::TABLES[0].name, *G::TABLES[0].seats.start())?;
        let header = Header::of(&*(self.encoder)(&game)?);
        let trained_on = Coverage::around(rules, self, !header.usual_rules.is_empty());
        Ok(Header { trained_on, ..header })
    }

    fn shipped(&self) -> Option<&'static [u8]> {
        self.shipped
    }

    fn games_per_scenario(&self) -> u64 {
        self.games_per_scenario
    }

    fn covers(&self, Header { trained_on, .. }: &Header, rules: &Ruleset) -> bool {
        trained_on.gaps(rules, self.harmless).is_empty()
    }

    fn play(
        &self,
        network: &Arc<Network>,
        curriculum: Curriculum<'_>,
        games: u64,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Episode>> {
        let scenario = self.draw(curriculum, &mut Rng::new(seed))?;
        let encoder = (self.encoder)(&scenario.game)?;
        let evaluator = NetworkEvaluator::new(network.clone(), encoder, &scenario.game);
        let games = (0..games).into_par_iter().filter(|_| !stop.load(Ordering::Relaxed));
        let episodes = games
            .map(|game| self_play::play(evaluator.clone(), &scenario, derive_seed(seed, game)));
        Ok(episodes.collect())
    }

    fn forecasts(
        &self,
        network: &Arc<Network>,
        table: &dyn GameState,
        games: u64,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Vec<Forecast>> {
        let game = StateOf::<G>::of(table).game().clone();
        let scenario = Scenario { game, restricted: None, constraints: None };
        let encoder = (self.encoder)(&scenario.game)?;
        let evaluator = NetworkEvaluator::new(network.clone(), encoder, &scenario.game);
        if evaluator.is_for_win() {
            return Ok(Vec::new());
        }
        let games = (0..games).into_par_iter().filter(|_| !stop.load(Ordering::Relaxed));
        let noted = games.flat_map_iter(|game| {
            calibration::forecasts(evaluator.clone(), &scenario, derive_seed(seed, game))
        });
        Ok(noted.collect())
    }
}
