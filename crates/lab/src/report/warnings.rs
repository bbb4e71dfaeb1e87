//! What must be known about a run's games before its answer is trusted.

use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::bots::Untrained;
use innsight_engine::game_loop::MAX_DECISIONS;

use super::Evidence;
use crate::experiment::findings::ArmFindings;
use crate::experiment::{Arena, Experiment};

/// Warnings of one kind beyond this many are only counted.
const MAX_OF_A_KIND: usize = 6;
/// Fewer deals than this may well end alike by chance.
const MIN_DEALS_ALIKE: u64 = 10;

pub(super) fn all(evidence: &Evidence) -> Vec<String> {
    let mut warnings = evidence.warnings.clone();
    if let Some(manifest) = &evidence.manifest {
        if !manifest.complete {
            warnings.push(format!(
                "Partial: {} of {} are here.",
                thousands(manifest.games_played),
                counted(manifest.games_planned(), "game")
            ));
        }
        if manifest.shard.count > 1 {
            warnings.push(format!(
                "Partial: this is shard {}; `innsight merge` joins the shards.",
                manifest.shard
            ));
        }
        if !manifest.experiment.is_repeatable() {
            warnings.push("Not repeatable: a bot is timed or runs outside code, so the same seed may give other games.".into());
        }
    }
    let arms = || evidence.findings.arms.iter();
    let mut forfeited = first_few(arms().flat_map(forfeits).collect());
    if let Some(last) = forfeited.last_mut() {
        *last += " The forfeit column of games.csv has the details.";
    }
    warnings.extend(forfeited);
    warnings.extend(first_few(arms().filter_map(cut_off).collect()));
    warnings.extend(first_few(arms().filter_map(repeats).collect()));
    let meet_across_roles =
        |arm: &ArmFindings| arm.layout.contenders == arm.bots.len() && !arm.roles.is_empty();
    let mut contests = arms().enumerate().filter(|(_, arm)| meet_across_roles(arm));
    if evidence.manifest.is_some() && contests.any(|(index, _)| !evidence.plays_itself(index)) {
        warnings.push("The bots meet each other in different roles, so a lead in one role may come from their play in another. A --field gives them all the same rivals.".into());
    }
    warnings.extend(evidence.experiment().map(bot_caveats).unwrap_or_default());
    warnings
}

/// What went wrong in the games of one arm.
pub fn of_games(arm: &ArmFindings) -> Vec<String> {
    forfeits(arm).chain(cut_off(arm)).chain(repeats(arm)).collect()
}

pub fn first_few(mut warnings: Vec<String>) -> Vec<String> {
    if warnings.len() > MAX_OF_A_KIND + 1 {
        let more = warnings.drain(MAX_OF_A_KIND..).count();
        warnings.push(format!("There are {} of this kind.", counted(more, "more warning")));
    }
    warnings
}

fn forfeits(arm: &ArmFindings) -> impl Iterator<Item = String> {
    arm.bots.iter().filter(|bot| !bot.forfeits.is_empty()).map(|bot| {
        format!(
            "{} forfeited {} in {}: {}. They count as its losses, and in no other bot's figures.",
            bot.name,
            counted(bot.forfeits.values().sum::<u64>(), "game"),
            arm.layout.name,
            and_list(bot.forfeits.iter().map(|(reason, count)| format!("{reason} ({count})")))
        )
    })
}

fn cut_off(arm: &ArmFindings) -> Option<String> {
    (arm.cut_off > 0).then(|| {
        format!(
            "Cut off unfinished at {} decisions, and in nobody's figures: {} of the {} in {}.",
            thousands(MAX_DECISIONS as u64),
            thousands(arm.cut_off),
            counted(arm.games, "game"),
            arm.layout.name
        )
    })
}

fn repeats(arm: &ArmFindings) -> Option<String> {
    let name = &arm.layout.name;
    let deals = arm.deals();
    let Some(different) = arm.different_games else {
        let never_vary = arm.bots.iter().all(|bot| bot.score.half_width() == 0.0);
        return (never_vary && deals >= MIN_DEALS_ALIKE).then(|| format!(
            "Every deal in {name} ended alike. If the bots repeat the same games, the intervals are far too narrow."
        ));
    };
    // Chance can make different games of the same choices.
    if arm.bots.iter().any(|bot| bot.scores.len() as u64 > different * arm.layout.seats as u64) {
        return None;
    }
    let is_one_deal = deals >= 3 && different * deals <= arm.games;
    (is_one_deal || 2 * different <= deals).then(|| {
        format!(
            "The bots repeat identical games: the {} in {name} are only {}. The intervals say how these bots fare in those, not how well they play.",
            counted(arm.games, "game"),
            counted(different, "different game")
        )
    })
}

/// What the bots say of themselves under the rules of their arms. A bot that this machine cannot
/// make says nothing, so that its games can still be reported on.
pub fn bot_caveats(experiment: &Experiment) -> Vec<String> {
    let mut untrained = Vec::new();
    for (index, arm) in experiment.arms.iter().enumerate() {
        let Ok(table) = Arena::table(experiment, index) else { continue };
        for factory in arm.bots.iter().filter_map(|bot| experiment.game.factory(bot, &*table).ok())
        {
            untrained.extend(factory.untrained().cloned());
        }
    }
    first_few(Untrained::merged(untrained).iter().map(ToString::to_string).collect())
}
