//! How a training is paced: the size of its generations, and its learning rate.

/// The highest learning rate.
const PEAK_RATE: f64 = 0.0012;
/// A network that has been trained goes on at this share of it, and at less the more of its games
/// lie behind it: a short training could not relearn what a high learning rate makes it forget.
const FINE_TUNING_SHARE: f64 = 0.6;
const FIT_RATE: f64 = 0.0003;
/// The learning rate decays linearly to this share of itself. Much of the strength comes as it does.
const FINAL_SHARE: f64 = 0.02;
/// The learning rate warms up over the first games, while the optimiser's moment estimates are poor.
const WARM_UP_GAMES: f64 = 512.0;

/// A generation has a multiple of this many games.
const SMALLEST_GENERATION: u64 = 128;
const LARGEST_GENERATION: u64 = 512;
/// Larger generations mix more scenarios into a batch, but a training needs about this many.
const GENERATIONS: u64 = 200;

/// The pace of one training.
#[derive(Debug, Clone, Copy)]
pub struct Schedule {
    /// The games that are played with the same weights.
    pub generation: u64,
    /// The highest learning rate.
    pub peak_rate: f64,
}

impl Schedule {
    /// For about so many `games`, from random weights or from a network with `earlier` games.
    pub fn new(games: u64, earlier: Option<u64>) -> Self {
        let share = earlier.map_or(1.0, |earlier| {
            FINE_TUNING_SHARE * (games as f64 / (games as f64 + earlier as f64)).sqrt()
        });
        let generation = (games / GENERATIONS).clamp(SMALLEST_GENERATION, LARGEST_GENERATION);
        Self {
            generation: generation - generation % SMALLEST_GENERATION,
            peak_rate: PEAK_RATE * share,
        }
    }

    /// For a fit of so many `games` to a few settings. It may forget all others, so it learns fast.
    pub fn of_fit(games: u64) -> Self {
        Self { peak_rate: FIT_RATE, ..Self::new(games, None) }
    }

    /// The learning rate after `games`, which are `share_done` of the training.
    pub fn learning_rate(&self, games: u64, share_done: f64) -> f32 {
        let warm_up = ((games + self.generation) as f64 / WARM_UP_GAMES).min(1.0);
        (self.peak_rate * warm_up * (1.0 - share_done).max(FINAL_SHARE)) as f32
    }
}
