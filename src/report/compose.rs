//! Puts a report together.

use super::{
    Block, Document, Evidence, Section, Written, answer, assumptions, sensitivity, standings,
};
use crate::Result;
use crate::text::{and_list, capital, counted, thousands};

/// `study` is what the experiment's study wrote, and `of_game` what its game adds to any report.
pub(crate) fn compose(
    evidence: &Evidence,
    study: Written,
    of_game: Vec<Section>,
) -> Result<Document> {
    let games: u64 = evidence.findings.arms.iter().map(|arm| arm.games).sum();
    let mut document = Document {
        title: "Results".into(),
        subtitle: format!("{}; brackets are 95% intervals.", counted(games, "game")),
        warnings: warnings(evidence),
        ..Document::default()
    };
    if let Some(experiment) = evidence.experiment() {
        document.title = if experiment.question.is_empty() {
            capital(&experiment.name)
        } else {
            experiment.question.clone()
        };
        document.subtitle = format!(
            "{}, seed {}, {}",
            experiment.game.about(),
            experiment.seed.unwrap_or(0),
            document.subtitle
        );
    }
    let has_own_tables = study.has_own_tables && !study.answer.is_empty();
    document.answer =
        if study.answer.is_empty() { answer::general(evidence) } else { study.answer };
    let (robustness, sensitivity) = sensitivity::describe(evidence);
    document.answer.extend(robustness);
    document.sections.extend(study.sections);
    document.sections.extend(standings::sections(evidence, has_own_tables));
    document.sections.extend(of_game);
    document.sections.extend(sensitivity);
    if let Some(experiment) = evidence.experiment() {
        let (warnings, section) = assumptions::describe(experiment, evidence.robustness.is_some());
        document.warnings.extend(warnings);
        document.sections.push(section);
    }
    document.sections.push(method(evidence));
    Ok(document)
}

fn warnings(evidence: &Evidence) -> Vec<String> {
    let mut warnings = evidence.warnings.clone();
    if let Some(manifest) = &evidence.manifest {
        if !manifest.complete {
            let (played, planned) =
                (thousands(manifest.games_played), counted(manifest.games_planned(), "game"));
            warnings.push(format!("Partial: {played} of {planned} are here."));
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
        if manifest.experiment.sprt.is_some() {
            warnings.push("The verdict is the sequential test's. Stopping on the data makes the intervals a little too hopeful.".into());
        }
    }
    for arm in &evidence.findings.arms {
        for bot in arm.bots.iter().filter(|bot| !bot.forfeits.is_empty()) {
            let reasons =
                and_list(bot.forfeits.iter().map(|(reason, count)| format!("{reason} ({count})")));
            let games = counted(bot.forfeits.values().sum::<u64>(), "game");
            warnings.push(format!("{} forfeited {games} in {}: {reasons}. The forfeit column of games.csv has the details.", bot.name, arm.layout.name));
        }
    }
    warnings
}

fn method(evidence: &Evidence) -> Section {
    let mut blocks = vec![Block::Text(
        "Each deal is played in every seating, and the deal is the unit of inference. Verdicts use paired \
         differences, with Holm's correction within each arm."
            .into(),
    )];
    blocks.extend(answer::pairing(evidence).map(Block::Text));
    if let Some(manifest) = &evidence.manifest {
        let capped =
            manifest.experiment.groups.iter().filter(|group| {
                group.max_games.is_some_and(|most| most < manifest.experiment.games)
            });
        let capped: Vec<_> = capped
            .map(|group| format!("{} ({})", group.name, thousands(group.max_games.unwrap_or(0))))
            .take(6)
            .collect();
        if !capped.is_empty() {
            blocks.push(Block::Text(format!(
                "The experiment's max_games limits {}.",
                and_list(capped)
            )));
        }
        blocks.push(Block::Text(
            "This repeats the run, and so does its run.json in the place of an experiment:".into(),
        ));
        blocks.push(Block::Command(manifest.command.clone()));
    }
    Section::new("Method", blocks)
}
