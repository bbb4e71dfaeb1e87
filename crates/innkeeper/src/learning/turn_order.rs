//! The slot for who takes their guests first tonight, which `clock.late_order` decides.

use innsight_engine::eval::network::Slots;

use super::observation::Observation;
use super::pieces::{Clock, Factor};
use crate::rules::LateOrder;

/// Where a timepiece stands: past the day's end, on it, one or two hours before it, or earlier.
#[inline(always)]
fn lateness(seen: &Observation<'_>, clock: Clock) -> Factor {
    (clock.hours_left + u32::from(clock.hour <= seen.state.day_end), 5)
}

#[inline(always)]
pub(super) fn fill(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let matters = seen.has_rival && seen.state.is_daytime();
    let late_first = (u32::from(seen.game.late_order == LateOrder::First), 2);
    let own = lateness(seen, seen.clock);
    let rivals = lateness(seen, Clock::new(seen.game, seen.state, seen.rival));
    slots.put_if(matters, [late_first, own, rivals, (seen.picks_first.into(), 2)]);
}
