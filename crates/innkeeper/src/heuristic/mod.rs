//! The hand-written evaluation: what a position and each move in it are worth, in gold.

mod actions;
mod appraisal;
pub(super) mod bot;
mod estimate;
mod expected;
mod forecast;
mod harbour;
mod prospects;
mod rating;
mod reason;
mod simd;

pub(super) use rating::Heuristic;
pub(super) use reason::reason;

innsight_engine::parameters! {
    /// The heuristic's weights. The defaults were tuned at the two-seat mirror table.
    pub(crate) struct Weights {
        /// the gold that an hour is worth
        hour: f32 = 6.1, in WEIGHT, tune 0.0..=10.0;
        /// the beds that a loyal customer is expected to boost each night
        loyalty: f32 = 0.06, in WEIGHT, tune 0.0..=2.0;
        /// how much an empty bedroom counts when loading boats
        plan: f32 = 1.18, in WEIGHT, tune 0.0..=1.5;
        /// how much rivals' gains count against a load
        spite: f32 = 1.39, in WEIGHT, tune 0.0..=2.0;
        /// trust in the Housekeeper to put a bed right later
        flex: f32 = 0.59, in WEIGHT, tune 0.0..=1.5;
        /// how much a bed counts as a source of drinks
        drinks: f32 = 0.3, in WEIGHT, tune 0.0..=1.5;
        /// how often a post is expected to be used each round
        staff: f32 = 0.41, in WEIGHT, tune 0.0..=1.5;
        /// the worth of a bed or a good that is left for the next round
        keep: f32 = 1.14, in WEIGHT, tune 0.0..=1.5;
        /// the fear of a corruption card, as a multiple of its expected cost
        corruption: f32 = 0.49, in WEIGHT, tune 0.0..=3.0;
        /// how much it prefers to see more boats before it chooses beds
        patience: f32 = 1.27, in WEIGHT, tune 0.0..=2.0;
    }
}

/// The values that a weight may have.
const WEIGHT: std::ops::RangeInclusive<f64> = 0.0..=100.0;

/// Things at face value, for the evaluation of a position and for figures that people read.
const FACE_VALUE: Weights =
    Weights { hour: 4.0, loyalty: 0.6, staff: 0.4, keep: 0.6, corruption: 1.0, ..Weights::DEFAULT };
