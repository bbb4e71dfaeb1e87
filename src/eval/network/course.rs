//! What a game brings to training, and the same with its type erased.

use std::ops::Range;
use std::sync::Arc;

use super::coverage::{Coverage, is_varied};
use super::features::Features;
use super::file::{Header, Network};
use super::inputs::{Encoder, Held};
use super::judge::Judge;
use super::samples::Samples;
use super::self_play::{self, MAX_GAME_LENGTH};
use crate::game::{Dice, Rng, Tabletop, View, derive_seed, win_shares};
use crate::rules::{Rule, Ruleset};
use crate::{Error, Result};

/// The share of the lessons with changed rules in which every uncertain rule is drawn anew, and not only a few.
const ALL_CHANGED: f64 = 0.6;
const FEW_RULES: u32 = 3;

/// The rules and the table for a few games of self-play.
pub(crate) struct Lesson<G> {
    pub(crate) game: G,
    /// For each seat, the variant in which it keeps to a strategy. Empty if none does.
    pub(crate) variants: Vec<G>,
}

impl<G> Lesson<G> {
    pub(super) fn variant(&self, seat: usize) -> &G {
        self.variants.get(seat).unwrap_or(&self.game)
    }
}

/// A switch for experiments, and the values of it that lessons try.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub(crate) key: &'static str,
    pub(crate) values: &'static [&'static str],
}

/// How one game is learned.
pub(crate) struct Design<G> {
    pub(crate) encoder: fn(&G) -> Result<Box<dyn Encoder<G>>>,
    /// Draws a lesson. It may fail, for rules that do not fit together, and is then drawn again.
    pub(crate) lesson: fn(&Ruleset, &mut Rng) -> Result<Lesson<G>>,
    /// A power of two, up to 128.
    pub(crate) games_per_lesson: u64,
    pub(crate) settings: &'static [Setting],
    /// The rules of which no value needs training.
    pub(crate) harmless: &'static [&'static str],
    /// The file of the network that `expert` plays with by default.
    pub(crate) shipped: Option<&'static [u8]>,
}

impl<G: Tabletop> Design<G> {
    /// For any game with features: every table alike. They need not tell of the rules, so those
    /// stay as they are given.
    pub(crate) fn generic() -> Self {
        let lesson = |rules: &Ruleset, rng: &mut Rng| {
            let table = &G::TABLES[rng.below(G::TABLES.len() as u32) as usize];
            let seats =
                table.seats.start() + rng.below(table.seats.clone().count() as u32) as usize;
            Ok(Lesson { game: G::build(rules, table.name, seats)?, variants: Vec::new() })
        };
        Self {
            encoder: Features::boxed,
            lesson,
            games_per_lesson: 4,
            settings: &[],
            harmless: &[],
            shipped: None,
        }
    }

    fn first_game(rules: &Ruleset) -> Result<G> {
        G::build(rules, G::TABLES[0].name, *G::TABLES[0].seats.start())
    }

    #[cfg(test)]
    pub(crate) fn shipped_judge(&self, game: &G) -> Judge<G> {
        let network = Network::shared(G::NAME, self.shipped.unwrap()).unwrap();
        self.judge(&network, game).unwrap()
    }

    fn judge(&self, network: &Arc<Network>, game: &G) -> Result<Judge<G>> {
        Judge::new(network.clone(), (self.encoder)(game)?, game).map_err(Error::Input)
    }
}

pub(crate) fn generic_course<G: Tabletop>() -> Box<dyn Course> {
    Box::new(Design::<G>::generic())
}

/// One of `items`, at random.
pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

/// For a [`Design::lesson`]: `rules` with the chance `unchanged`, or a plausible variation of them.
pub(crate) fn some_rules(rules: &Ruleset, unchanged: f64, rng: &mut Rng) -> Result<Ruleset> {
    let mut varied = rules.clone();
    if rng.unit() < unchanged {
        return Ok(varied);
    }
    let uncertain: Vec<&Rule> = rules.iter().filter(|rule| is_varied(rule)).collect();
    let changes_all = rng.unit() < ALL_CHANGED;
    for rule in &uncertain {
        if changes_all || rng.below(uncertain.len() as u32) < FEW_RULES {
            let values = rule.candidates();
            varied.change(&rule.key, &values[rng.below(values.len() as u32) as usize])?;
        }
    }
    Ok(varied)
}

/// How a network did against another in one deal, over all its seats.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Duel {
    /// Its score less the other's.
    pub(crate) lead: f64,
    pub(crate) win: f64,
}

/// A [`Design`] of any game.
pub(crate) trait Course: Send + Sync {
    /// The header of a network that is yet to be trained around `rules`.
    fn header(&self, rules: &Ruleset) -> Result<Header>;

    fn shipped(&self) -> Option<&'static [u8]>;

    fn games_per_lesson(&self) -> u64;

    /// Refuses a network that was made for something else.
    fn check(&self, network: &Arc<Network>, rules: &Ruleset) -> Result<()>;

    /// Plays `games` games of one lesson.
    fn self_play(
        &self,
        network: &Arc<Network>,
        rules: &Ruleset,
        games: u64,
        seed: u64,
    ) -> Result<Samples>;

    /// Plays `deals` with the first network in each seat in turn, and the second in the others. At
    /// a table for one, each plays the deal.
    fn duel(
        &self,
        networks: [&Arc<Network>; 2],
        rules: &Ruleset,
        table: (&str, usize),
        seed: u64,
        deals: Range<u64>,
    ) -> Result<Vec<Duel>>;
}

impl<G: Tabletop> Course for Design<G> {
    fn header(&self, rules: &Ruleset) -> Result<Header> {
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

    fn games_per_lesson(&self) -> u64 {
        self.games_per_lesson
    }

    fn check(&self, network: &Arc<Network>, rules: &Ruleset) -> Result<()> {
        self.judge(network, &Self::first_game(rules)?).map(drop)
    }

    fn self_play(
        &self,
        network: &Arc<Network>,
        rules: &Ruleset,
        games: u64,
        seed: u64,
    ) -> Result<Samples> {
        const TRIES: usize = 100;
        let mut rng = Rng::new(seed);
        let mut lesson = (self.lesson)(rules, &mut rng);
        for _ in 1..TRIES {
            lesson = lesson.or_else(|_| (self.lesson)(rules, &mut rng));
        }
        let lesson = lesson?;
        let mut judge = self.judge(network, &lesson.game)?;
        let mut samples = Samples::default();
        for _ in 0..games {
            self_play::play(&mut judge, &lesson, &mut rng, &mut samples);
        }
        Ok(samples)
    }

    fn duel(
        &self,
        networks: [&Arc<Network>; 2],
        rules: &Ruleset,
        (table, seats): (&str, usize),
        seed: u64,
        deals: Range<u64>,
    ) -> Result<Vec<Duel>> {
        let game = G::build(rules, table, seats)?;
        let mut judges = [self.judge(networks[0], &game)?, self.judge(networks[1], &game)?];
        let duel = |deal| {
            let seed = derive_seed(seed, deal);
            let mut duel = Duel::default();
            for seat in 0..seats {
                let end = play_deal(&game, &mut judges, Some(seat), seed);
                let mut scores = Held::of(seat, seats, |seat| game.score(&end, seat) as f32);
                if seats == 1 {
                    scores.rivals =
                        game.score(&play_deal(&game, &mut judges, None, seed), 0) as f32;
                }
                duel.lead += f64::from(scores.own - scores.rivals) / seats as f64;
                duel.win += f64::from(win_shares(&game, &end)[seat]) / seats as f64;
            }
            duel
        };
        Ok(deals.map(duel).collect())
    }
}

/// The last state of a game in which the first judge has `seat`, and the second all others.
fn play_deal<G: Tabletop>(
    game: &G,
    judges: &mut [Judge<G>; 2],
    seat: Option<usize>,
    seed: u64,
) -> G::State {
    let mut dice = Dice::new(seed);
    let mut rng = Rng::new(!seed);
    let mut state = game.start(0, &mut dice);
    for _ in 0..MAX_GAME_LENGTH {
        let Some(mover) = game.to_move(&state) else { break };
        let judge = &mut judges[usize::from(seat != Some(mover))];
        let imagined = View::new(game, &state, mover).sample(&mut rng);
        let mv =
            self_play::choose(judge, game, &imagined, &game.legal(&state), rng.bits(), &mut rng);
        game.step(&mut state, mv, &mut dice);
    }
    state
}
