//! Rules of thumb: what a position and each move in it are worth, in gold.

mod appraisal;
pub(super) mod bot;
mod estimate;
mod expected;
pub(super) mod forecast;
mod harbour;
mod lanes;
mod prospects;
mod rating;
mod reason;
mod turn;

pub(super) use rating::Heuristic;
pub(super) use reason::reason;

/// The heuristic's weights. `innsight list` describes them as parameters of `beds`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Weights {
    pub(crate) hour: f32,
    pub(crate) loyalty: f32,
    pub(crate) plan: f32,
    pub(crate) spite: f32,
    pub(crate) flex: f32,
    pub(crate) drinks: f32,
    pub(crate) staff: f32,
    pub(crate) keep: f32,
    pub(crate) corruption: f32,
    pub(crate) patience: f32,
    /// Gold by which a bed outside the strategy is marked down.
    pub(crate) bias: f32,
}

impl Weights {
    /// From `innsight tune` at the two-seat mirror table.
    pub(crate) const TUNED: Self = Self {
        hour: 6.1,
        loyalty: 0.06,
        plan: 1.18,
        spite: 1.39,
        flex: 0.59,
        drinks: 0.3,
        staff: 0.41,
        keep: 1.14,
        corruption: 0.49,
        patience: 1.27,
        bias: 1000.0,
    };

    /// Things at face value, for the evaluation and for figures that people read.
    const PLAIN: Self =
        Self { hour: 4.0, loyalty: 0.6, staff: 0.4, keep: 0.6, corruption: 1.0, ..Self::TUNED };
}
