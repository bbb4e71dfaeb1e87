//! The loop of training: a generation of self-play, and then one epoch over its positions.
//!
//! Both use every thread of the current pool, and neither depends on the threads or their timing.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::Result;
use innsight_core::game::{Rng, derive_seed};
use rayon::prelude::*;

use super::file::{Header, Network};
use super::learner::Learner;
use super::self_play::Episode;
use super::training::{Curriculum, SelfPlay};

// The random streams that are derived from the seed.
const FIRST_WEIGHTS: u64 = 0;
const SELF_PLAY: u64 = 1;
const SHUFFLE: u64 = 2;

/// Some games of self-play, all with the same weights.
pub struct Generation<'a> {
    /// Where its scenarios come from.
    pub curriculum: Curriculum<'a>,
    /// The numbers of its games in the whole training.
    pub games: Range<u64>,
    /// The seed of the whole training.
    pub seed: u64,
    /// The step size for learning from them.
    pub learning_rate: f32,
}

/// A network that is being trained.
pub struct Trainer {
    /// What it is for.
    pub header: Header,
    buckets: Vec<Learner>,
}

impl Trainer {
    /// Starts from random weights.
    pub fn random(header: Header, seed: u64) -> Self {
        let mut rng = Rng::new(derive_seed(seed, FIRST_WEIGHTS));
        let buckets = (0..header.layout.buckets).map(|_| Learner::random(header.rows(), &mut rng));
        Self { buckets: buckets.collect(), header }
    }

    /// Starts from a trained network, to fine-tune it.
    pub fn starting_from(network: &Network) -> Self {
        let buckets = network.buckets.iter().map(Learner::starting_from).collect();
        Self { header: network.header.clone(), buckets }
    }

    /// The network as it is now, quantised.
    pub fn network(&self) -> Arc<Network> {
        let buckets = self.buckets.iter().map(Learner::weights).collect();
        Arc::new(Network { header: self.header.clone(), buckets })
    }

    /// All that [`Trainer::restore`] needs to go on exactly.
    pub fn save(&self) -> Vec<u8> {
        self.buckets.iter().flat_map(Learner::save).collect()
    }

    /// Goes on from what a trainer with so many `buckets` has `saved`, and says whether that fits
    /// this one. If not, nothing changes.
    pub fn restore(&mut self, saved: &[u8], buckets: usize) -> bool {
        if ![1, self.buckets.len()].contains(&buckets) || saved.is_empty() {
            return false;
        }
        let each = saved.chunks(saved.len().div_ceil(buckets)).cycle().take(self.buckets.len());
        let restored: Option<_> =
            each.map(|saved| Learner::restored(saved, &self.header)).collect();
        restored.map(|buckets| self.buckets = buckets).is_some()
    }

    /// Plays a generation, learns from it, and returns its games. Once `stop` is set it returns
    /// `None`, and has learned nothing.
    pub fn train(
        &mut self,
        self_play: &dyn SelfPlay,
        generation: &Generation<'_>,
        stop: &AtomicBool,
    ) -> Result<Option<Vec<Episode>>> {
        let Generation { curriculum, ref games, seed, learning_rate } = *generation;
        let network = self.network();
        let per_scenario = self_play.games_per_scenario();
        let firsts: Vec<u64> = games.clone().step_by(per_scenario as usize).collect();
        let scenarios = firsts.into_par_iter().map(|first| {
            let seed = derive_seed(derive_seed(seed, SELF_PLAY), first);
            self_play.play(&network, curriculum, per_scenario.min(games.end - first), seed, stop)
        });
        let episodes: Vec<Episode> =
            scenarios.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        if stop.load(Ordering::Relaxed) {
            return Ok(None);
        }

        let seed = derive_seed(derive_seed(seed, SHUFFLE), games.start);
        self.buckets.par_iter_mut().enumerate().for_each(|(bucket, learner)| {
            let mut examples: Vec<_> =
                episodes.iter().flat_map(|episode| episode.samples.examples(bucket)).collect();
            let mut rng = Rng::new(derive_seed(seed, bucket as u64));
            shuffle(&mut examples, &mut rng);
            learner.learn(&examples, learning_rate);
        });
        Ok(Some(episodes))
    }
}

/// A Fisher–Yates shuffle by our own generator, whose sequence no release of a library changes.
fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last as u32 + 1) as usize);
    }
}
