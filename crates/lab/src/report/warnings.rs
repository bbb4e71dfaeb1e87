//! What must be known about a run's games before its answer is trusted.

use innsight_core::text::{counted, thousands};
use innsight_engine::bots::Untrained;

use super::{Evidence, assumptions};
use crate::experiment::Experiment;
use crate::experiment::findings::Incidents;
use crate::store::Manifest;

/// Warnings of one kind beyond this many are only counted.
const MAX_OF_A_KIND: usize = 6;

/// Every warning of a report. A first screen has named the guesses and the table in its own words.
pub(super) fn all(evidence: &Evidence, is_first_screen: bool) -> Vec<String> {
    let arms = &evidence.findings.arms;
    let mut warnings = evidence.warnings.clone();
    warnings.extend(evidence.manifest.iter().flat_map(of_run));
    let mut of_all = Incidents::default();
    arms.iter().for_each(|arm| of_all.absorb(&arm.incidents));
    let mut kinds = Incidents::gathered(
        arms.iter().map(|arm| (&arm.incidents, format!("in {}", arm.layout.name))),
    );
    if is_first_screen {
        // It has no room for a warning from each arm. Repetition can be told only within one.
        let [forfeits, cut_off, limits, _] =
            Incidents::gathered([(&of_all, "of this run".into())].into_iter());
        kinds = [forfeits, cut_off, limits, std::mem::take(&mut kinds[3])];
    }
    for (kind, column) in kinds.into_iter().zip([Some("forfeit"), None, Some("limit"), None]) {
        let mut kind = first_few(kind);
        if let Some((last, column)) = kind.last_mut().zip(column.filter(|_| !is_first_screen)) {
            *last += &format!(" The {column} column of games.csv has the details.");
        }
        warnings.extend(kind);
    }

    let Some(experiment) = evidence.experiment() else { return warnings };
    let meet_across_roles = arms.iter().enumerate().any(|(index, arm)| {
        let has_field = arm.layout.contenders < arm.bots.len();
        !has_field && !arm.roles.is_empty() && !evidence.is_self_play(index)
    });
    if meet_across_roles {
        warnings.push("The bots meet each other in different roles, so a margin in one role may come from their play in another. A --field gives them all the same rivals.".into());
    }
    warnings.extend(bot_caveats([experiment]));
    if is_first_screen {
        warnings.extend(assumptions::changes(experiment));
        return warnings;
    }
    let is_tested = evidence.robustness.is_some() || evidence.unknowns.count() > 0;
    let advice = if is_tested {
        ""
    } else {
        " Add --sensitivity to see whether the verdicts depend on them."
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
    if !manifest.has_limit_column && manifest.experiment.game.has_limits() {
        warnings.push("This run is from a release that did not count the games which met a limit of the model.".into());
    }
    if !manifest.experiment.is_repeatable() {
        warnings.push("Not repeatable: a bot is timed or runs outside code, so the same seed may give other games.".into());
    }
    warnings
}

pub(crate) fn first_few(mut warnings: Vec<String>) -> Vec<String> {
    if warnings.len() > MAX_OF_A_KIND + 1 {
        let more = warnings.drain(MAX_OF_A_KIND..).count();
        warnings.push(format!("There are {} of this kind.", counted(more, "more warning")));
    }
    warnings
}

/// What the bots say of themselves under the rules of their arms.
pub(crate) fn bot_caveats<'a>(
    experiments: impl IntoIterator<Item = &'a Experiment>,
) -> Vec<String> {
    let bots = experiments.into_iter().flat_map(Experiment::makeable_bots);
    let untrained = bots.filter_map(|bot| bot.untrained().cloned());
    first_few(Untrained::merged(untrained).iter().map(ToString::to_string).collect())
}
