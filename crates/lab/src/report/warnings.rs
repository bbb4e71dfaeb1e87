//! What must be known about a run's games before its answer is trusted.

use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::bots::Untrained;
use innsight_engine::game_loop::MAX_DECISIONS;

use super::{Evidence, assumptions};
use crate::experiment::findings::ArmFindings;
use crate::experiment::{Arena, Experiment};
use crate::store::Manifest;

/// Warnings of one kind beyond this many are only counted.
const MAX_OF_A_KIND: usize = 6;
/// Fewer deals than this may well end alike by chance.
const MIN_DEALS_ALIKE: u64 = 10;

/// Every warning of a report.
pub(super) fn all(evidence: &Evidence) -> Vec<String> {
    let arms = &evidence.findings.arms;
    let mut warnings = evidence.warnings.clone();
    warnings.extend(evidence.manifest.iter().flat_map(of_run));
    let mut forfeited = first_few(arms.iter().flat_map(forfeits).collect());
    if let Some(last) = forfeited.last_mut() {
        *last += " The forfeit column of games.csv has the details.";
    }
    warnings.extend(forfeited);
    warnings.extend(first_few(arms.iter().filter_map(cut_off).collect()));
    warnings.extend(first_few(arms.iter().filter_map(repeats).collect()));

    let Some(experiment) = evidence.experiment() else { return warnings };
    let meet_across_roles = arms.iter().enumerate().any(|(index, arm)| {
        let has_field = arm.layout.contenders < arm.bots.len();
        !has_field && !arm.roles.is_empty() && !evidence.is_self_play(index)
    });
    if meet_across_roles {
        warnings.push("The bots meet each other in different roles, so a margin in one role may come from their play in another. A --field gives them all the same rivals.".into());
    }
    warnings.extend(bot_caveats(experiment));
    let advice = match evidence.robustness {
        Some(_) => "",
        None => " Add --sensitivity to see whether the verdicts depend on them.",
    };
    warnings.extend(assumptions::caveats(experiment, advice));
    warnings
}

fn of_run(manifest: &Manifest) -> Vec<String> {
    let mut warnings = Vec::new();
    if !manifest.complete {
        let planned = counted(manifest.games_planned(), "game");
        warnings
            .push(format!("Partial: {} of {planned} are here.", thousands(manifest.games_played)));
    }
    let shard = manifest.shard;
    if shard.count > 1 {
        warnings
            .push(format!("Partial: this is shard {shard}; `innsight merge` joins the shards."));
    }
    if !manifest.experiment.is_repeatable() {
        warnings.push("Not repeatable: a bot is timed or runs outside code, so the same seed may give other games.".into());
    }
    warnings
}

/// What went wrong in the games of one arm.
pub(crate) fn of_games(arm: &ArmFindings) -> impl Iterator<Item = String> {
    forfeits(arm).chain(cut_off(arm)).chain(repeats(arm))
}

pub(crate) fn first_few(mut warnings: Vec<String>) -> Vec<String> {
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
            "Cut off unfinished at {} decisions, and left out of all figures: {} of the {} in {}.",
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
            "The bots repeat identical games: the {} in {name} are only {}. The intervals say how these bots fare in those games, not how well they play.",
            counted(arm.games, "game"),
            counted(different, "different game")
        )
    })
}

/// What the bots say of themselves under the rules of their arms. A bot that this machine cannot
/// make says nothing, so that its games can still be reported on.
pub(crate) fn bot_caveats(experiment: &Experiment) -> Vec<String> {
    let mut untrained = Vec::new();
    for (index, arm) in experiment.arms.iter().enumerate() {
        let Ok(table) = Arena::table(experiment, index) else { continue };
        let factories =
            arm.bots.iter().filter_map(|bot| experiment.game.factory(bot, &*table).ok());
        untrained.extend(factories.filter_map(|factory| factory.untrained().cloned()));
    }
    first_few(Untrained::merged(untrained).iter().map(ToString::to_string).collect())
}
