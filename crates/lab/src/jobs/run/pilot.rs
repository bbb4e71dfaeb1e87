//! Chooses the number of games for a wanted precision.

use innsight_core::game::derive_seed;
use innsight_core::text::counted;
use innsight_core::{Error, Result, limits};

use crate::experiment::{Arena, Experiment, Group, Workers};

/// The games in each arm that bring every comparison to within `precision`, judged from a pilot
/// run on deals of its own, so that the choice does not bias the main run.
pub(super) fn games_for(
    experiment: &Experiment,
    precision: f64,
    workers: &Workers<'_>,
) -> Result<u64> {
    const PILOT_DEALS: u64 = 200;
    const MIN_DEALS: f64 = 30.0;
    let mut pilot = Experiment {
        sprt: None,
        record_decisions: false,
        games: limits::GAMES,
        ..experiment.clone()
    };
    pilot.seed = experiment.seed.map(|seed| derive_seed(seed, u64::MAX - 1));
    let any_free = experiment.groups.iter().any(|group| group.max_games.is_none());
    // Capped arms cannot be given more games, so they count only if there are no others.
    let counts = |group: &Group| group.max_games.is_none() || !any_free;
    for group in &mut pilot.groups {
        let deals = if counts(group) { PILOT_DEALS } else { 1 };
        group.max_games = Some(deals * group.games_per_deal());
    }
    let findings = Arena::new(&pilot)?.findings(workers, &indicatif::ProgressBar::hidden())?;
    let mut games: f64 = 0.0;
    for (index, arm) in
        findings.arms.iter().enumerate().filter(|(index, _)| counts(experiment.group_of(*index)))
    {
        let deals = arm.differences().map(|c| c.deals_for(precision)).reduce(f64::max);
        // A lone bot has no comparison, so its own interval counts.
        let half_width = arm.bots[0].of(arm.layout.metric).half_width();
        let deals = deals.unwrap_or(PILOT_DEALS as f64 * (half_width / precision).powi(2));
        // The pilot's variance is itself uncertain by about a tenth, so allow for three times that.
        let deals = (1.3 * deals).clamp(MIN_DEALS, 2.0 * limits::GAMES as f64).ceil();
        games = games.max(experiment.group_of(index).games_before(deals as u64) as f64);
    }
    if games > limits::GAMES as f64 {
        return Err(Error::input(format!(
            "a precision of {precision} would take more than the limit of {} in an arm; ask for less",
            counted(limits::GAMES, "game")
        )));
    }
    Ok(games.ceil() as u64)
}
