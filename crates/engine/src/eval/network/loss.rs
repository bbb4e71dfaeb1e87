//! What training minimises.

use super::encoder::Objective;
use super::prediction::{
    CERTAINTY, LOGIT_OFFSET, MAX_CERTAINTY, OWN, RIVALS, margin_logit, win_share,
};
use super::samples::Target;
use super::weights::OUTPUTS;

/// The weight in the loss of each auxiliary output: one that moves are not chosen by.
pub(super) const AUXILIARY_WEIGHT: f32 = 0.2;
/// The same for the win where the margin is the objective: its gradients are far larger.
pub(super) const AUXILIARY_WIN_WEIGHT: f32 = 0.05;
/// The weight of the difference between siblings. With far more, the values themselves drift.
pub(super) const DIFFERENCE_WEIGHT: f32 = 4.0;

/// The gradient of the loss for each output: squared error for the scores, cross-entropy for the
/// win.
#[inline(always)]
pub(super) fn gradient(outputs: &[f32; OUTPUTS], target: &Target) -> [f32; OUTPUTS] {
    let mut grads = [0.0; OUTPUTS];
    let own_error = outputs[OWN] - target.own;
    let (margin_weight, win_weight) = match target.objective {
        None => {
            grads[OWN] = own_error;
            return grads;
        }
        Some(Objective::Margin { .. }) => (1.0, AUXILIARY_WIN_WEIGHT),
        Some(Objective::Win) => (AUXILIARY_WEIGHT, 1.0),
    };
    let margin_error = own_error - (outputs[RIVALS] - target.rivals);
    grads[OWN] = margin_weight * (margin_error + AUXILIARY_WEIGHT * own_error);
    grads[RIVALS] = -margin_weight * margin_error;
    // The win does not pull on the scores, which stay unbiased.
    grads[LOGIT_OFFSET] = win_weight * (win_share(outputs, target.margin) - target.win);
    grads[CERTAINTY] = grads[LOGIT_OFFSET] * margin_logit(outputs, target.margin).clamp(-8.0, 8.0);
    let is_stuck = outputs[CERTAINTY].abs() > MAX_CERTAINTY;
    if is_stuck && grads[CERTAINTY] * outputs[CERTAINTY] < 0.0 {
        grads[CERTAINTY] = 0.0;
    }
    grads
}

/// The gradient, for the first of two sibling afterstates, of the squared error in the difference
/// of their values. The second's is its negative.
#[inline(always)]
pub(super) fn difference_gradient(
    [first, second]: [&[f32; OUTPUTS]; 2],
    [first_target, second_target]: [&Target; 2],
) -> [f32; OUTPUTS] {
    let rival_weight = match first_target.objective {
        Some(Objective::Margin { rival_weight }) => rival_weight,
        _ => 0.0,
    };
    let own_error = (first[OWN] - second[OWN]) - (first_target.own - second_target.own);
    let rivals_error =
        (first[RIVALS] - second[RIVALS]) - (first_target.rivals - second_target.rivals);
    let mut grads = [0.0; OUTPUTS];
    grads[OWN] = DIFFERENCE_WEIGHT * (own_error - rival_weight * rivals_error);
    grads[RIVALS] = -rival_weight * grads[OWN];
    grads
}
