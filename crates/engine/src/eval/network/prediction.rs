//! What the network's outputs mean.

use super::encoder::Banked;
use super::weights::OUTPUTS;

// The outputs: the score still to come for the seat and for its mean rival, and two that turn the
// predicted margin into the log-odds of a win.
pub(super) const OWN: usize = 0;
pub(super) const RIVALS: usize = 1;
pub(super) const CERTAINTY: usize = 2;
pub(super) const LOGIT_OFFSET: usize = 3;

/// The most that the logarithm of the certainty can be, either way.
pub(super) const MAX_CERTAINTY: f32 = 4.0;

/// How a game is expected to end for one seat.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Prediction {
    /// Its final score.
    pub score: f32,
    /// The mean of the rivals' scores, and 0 without any.
    pub rivals: f32,
    /// The share of the win.
    pub win: f32,
}

impl Prediction {
    /// All but the win, which takes longer and is often not needed.
    #[inline]
    pub(super) fn of_scores(
        outputs: &[f32; OUTPUTS],
        banked: &Banked,
        unit: f32,
        solo: bool,
    ) -> Self {
        let rivals = if solo { 0.0 } else { banked.rivals + unit * outputs[RIVALS] };
        Self { score: banked.own + unit * outputs[OWN], rivals, win: 1.0 }
    }

    /// This, with its scores changed by as much as they change `from` one prediction `to` another.
    pub(super) fn shifted(self, from: Self, to: Self) -> Self {
        Self {
            score: self.score + to.score - from.score,
            rivals: self.rivals + to.rivals - from.rivals,
            win: self.win,
        }
    }

    /// Linear interpolation: `weight` of `other`, and the rest of this.
    #[inline]
    pub(super) fn towards(self, other: Self, weight: f32) -> Self {
        Self {
            score: self.score + weight * (other.score - self.score),
            rivals: self.rivals + weight * (other.rivals - self.rivals),
            win: self.win + weight * (other.win - self.win),
        }
    }
}

/// The part of the log-odds of a win that comes from the predicted margin over the best rival.
/// `margin` is the banked margin, in the network's units. The same margin counts for more as the
/// game nears its end, which the network expresses by its certainty.
#[inline]
pub(super) fn margin_logit(outputs: &[f32; OUTPUTS], margin: f32) -> f32 {
    let certainty = libm::expf(outputs[CERTAINTY].clamp(-MAX_CERTAINTY, MAX_CERTAINTY));
    certainty * (margin + outputs[OWN] - outputs[RIVALS])
}

#[inline]
pub(super) fn win_share(outputs: &[f32; OUTPUTS], margin: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-margin_logit(outputs, margin) - outputs[LOGIT_OFFSET]))
}
