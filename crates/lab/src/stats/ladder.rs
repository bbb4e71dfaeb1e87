//! Ratings from pairings that are chosen as the games go, where they narrow the intervals most.

use std::collections::BTreeMap;

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use super::ratings::{ELO_PER_LOGIT, sandwich, strengths};
use super::{Interval, Moments, t95};

/// Two players meet if they are next to each other in strength, or within so many Elo. Further
/// apart, the result says little, and leans on the model's tails.
const NEIGHBOURHOOD: f64 = 200.0;

/// Two players, the lower index first.
pub(crate) type Pair = (usize, usize);

/// The results so far between some players. A deal is two games, with the seats swapped.
pub(crate) struct Ladder {
    players: usize,
    /// The first player's share of the wins in each deal.
    pub(crate) shares: BTreeMap<Pair, Moments>,
}

/// A Bradley–Terry fit, in logits.
pub(crate) struct Ratings {
    strength: DVector<f64>,
    /// By the model, which plans the pairings.
    expected: DMatrix<f64>,
    /// By the results, with the deal as the unit.
    covariance: DMatrix<f64>,
    deals: u64,
}

fn chance(strength: &DVector<f64>, (a, b): Pair) -> f64 {
    1.0 / (1.0 + (strength[b] - strength[a]).exp())
}

impl Ladder {
    pub(crate) fn new(players: usize) -> Self {
        Self { players, shares: BTreeMap::new() }
    }

    pub(crate) fn add(&mut self, pair: Pair, share: f64) {
        self.shares.entry(pair).or_default().add(share);
    }

    pub(crate) fn deals(&self, pair: Pair) -> u64 {
        self.shares.get(&pair).map_or(0, Moments::count)
    }

    /// `None` until the pairings connect all the players.
    pub(crate) fn ratings(&self) -> Option<Ratings> {
        let mut wins = vec![vec![0.0; self.players]; self.players];
        for (&(a, b), share) in &self.shares {
            let games = 2.0 * share.count() as f64;
            (wins[a][b], wins[b][a]) = (games * share.mean(), games * (1.0 - share.mean()));
        }
        let (strength, expected) = strengths(&wins)?;
        let mut meat = DMatrix::zeros(self.players, self.players);
        for (&(a, b), share) in &self.shares {
            let deals = share.count() as f64;
            let scatter = if deals > 1.0 { share.variance() * (deals - 1.0) } else { 0.0 };
            let misfit = deals * (share.mean() - chance(&strength, (a, b))).powi(2);
            // The variance of one more game keeps a short run of equal results from looking sure.
            let squares = 4.0 * (scatter + misfit) + 0.25;
            for (cell, sign) in [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)] {
                meat[cell] += sign * squares;
            }
        }
        let deals = self.shares.values().map(Moments::count).sum();
        Some(Ratings { covariance: sandwich(&expected, meat), strength, expected, deals })
    }
}

impl Ratings {
    fn interval(&self, logit: f64, variance: f64) -> Interval {
        let degrees = (self.deals + 1).saturating_sub(self.strength.len() as u64);
        Interval::around(logit, t95(degrees as f64) * variance.sqrt()).scaled(ELO_PER_LOGIT)
    }

    /// A player's Elo, where the mean of all is 0.
    pub(crate) fn elo(&self, player: usize) -> Interval {
        self.interval(self.strength[player], self.covariance[(player, player)])
    }

    /// The Elo of `a` less that of `b`.
    pub(crate) fn gap(&self, a: usize, b: usize) -> Interval {
        let c = &self.covariance;
        self.interval(self.strength[a] - self.strength[b], c[(a, a)] + c[(b, b)] - 2.0 * c[(a, b)])
    }

    /// The share of the wins that the ratings give the first of `pair`.
    pub(crate) fn chance(&self, pair: Pair) -> f64 {
        chance(&self.strength, pair)
    }

    fn neighbours(&self) -> Vec<Pair> {
        let strength = &self.strength;
        let order = (0..strength.len()).sorted_by(|&a, &b| strength[a].total_cmp(&strength[b]));
        let pairs = order.enumerate().tuple_combinations().filter(|&((i, a), (j, b))| {
            j == i + 1 || (strength[b] - strength[a]) * ELO_PER_LOGIT <= NEIGHBOURHOOD
        });
        pairs.map(|((_, a), (_, b))| (a.min(b), a.max(b))).collect()
    }

    /// The neighbours whose next game narrows the intervals most for its `cost`. The widest count
    /// most, and those within ±`enough` not at all. `None` once all are.
    pub(crate) fn next_pair(&self, enough: f64, cost: impl Fn(Pair) -> f64) -> Option<Pair> {
        let players = 0..self.strength.len();
        let wide = players.filter(|&player| self.elo(player).half_width() > enough).collect_vec();
        let gain = |(a, b): Pair| {
            let p = self.chance((a, b));
            let narrowing = wide.iter().map(|&player| {
                let link = self.expected[(player, a)] - self.expected[(player, b)];
                self.covariance[(player, player)] * link * link
            });
            p * (1.0 - p) * narrowing.sum::<f64>() / cost((a, b))
        };
        let best = self.neighbours().into_iter().max_by(|&x, &y| gain(x).total_cmp(&gain(y)));
        best.filter(|_| !wide.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use innsight_core::game::Rng;

    use super::*;

    const TRUTH: [f64; 6] = [500.0, -700.0, 100.0, -350.0, 450.0, 0.0];

    /// Plays until every rating is within ±`enough`.
    fn climb(seed: u64, enough: f64) -> Ladder {
        let mut rng = Rng::new(seed);
        let mut ladder = Ladder::new(TRUTH.len());
        let mut play = |ladder: &mut Ladder, (a, b): Pair, deals| {
            let p = 1.0 / (1.0 + 10f64.powf((TRUTH[b] - TRUTH[a]) / 400.0));
            for _ in 0..deals {
                // Half the time the deal's luck settles both of its games alike.
                let first = rng.unit() < p;
                let second = if rng.unit() < 0.5 { first } else { rng.unit() < p };
                ladder.add((a, b), (f64::from(first) + f64::from(second)) / 2.0);
            }
        };
        (1..TRUTH.len()).for_each(|b| play(&mut ladder, (b - 1, b), 4));
        while let Some(pair) = ladder.ratings().unwrap().next_pair(enough, |_| 1.0) {
            let deals = (ladder.deals(pair) / 4).max(8);
            play(&mut ladder, pair, deals);
        }
        ladder
    }

    #[test]
    fn the_intervals_cover_the_truth_though_the_pairings_adapt() {
        let mut covered = Moments::default();
        for seed in 0..300 {
            let ratings = climb(seed, 50.0).ratings().unwrap();
            for (player, truth) in TRUTH.into_iter().enumerate() {
                let elo = ratings.elo(player);
                covered.add((elo.low..=elo.high).contains(&truth).into());
            }
        }
        println!("covers {:.3}", covered.mean());
        assert!((0.925..0.975).contains(&covered.mean()));
    }

    #[test]
    fn the_games_go_to_neighbours_in_strength() {
        let ladder = climb(1, 25.0);
        let deals = |is_near: bool| {
            let pairs = ladder.shares.keys().copied();
            let own = pairs.filter(|&(a, b)| ((TRUTH[a] - TRUTH[b]).abs() <= 400.0) == is_near);
            own.map(|pair| ladder.deals(pair)).sum::<u64>()
        };
        assert!(deals(true) > 20 * deals(false));
    }
}
