//! Rules of thumb: what a position and each move in it are worth, in gold.

mod appraisal;
mod estimate;
mod forecast;
mod rating;
mod reason;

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
    pub(crate) const TUNED: Self = Self {
        hour: 4.0,
        loyalty: 0.5,
        plan: 0.5,
        spite: 0.4,
        flex: 0.5,
        drinks: 0.3,
        staff: 0.5,
        keep: 0.4,
        corruption: 1.0,
        patience: 0.5,
        bias: 1000.0,
    };
}
