//! Puts a report together.

use innsight_core::Result;
use innsight_core::text::{and_list, capital, counted, thousands};

use super::{
    Block, Document, Evidence, Section, Written, answer, assumptions, breakdown, headline,
    sensitivity, standings, sweeps, warnings,
};
use crate::experiment::Experiment;
use crate::stats::Sprt;

/// A longer table would push the answer off the first screen.
const MAX_LEAD_ROWS: usize = 20;

/// `study` is what the experiment's study wrote, and `of_game` what its game adds to any report.
pub fn compose(evidence: &Evidence, study: Written, of_game: Vec<Section>) -> Result<Document> {
    let games: u64 = evidence.findings.arms.iter().map(|arm| arm.games).sum();
    let mut document = Document {
        title: "Results".into(),
        subtitle: format!("{}; brackets are 95% intervals.", counted(games, "game")),
        warnings: warnings::all(evidence),
        lead: study.lead,
        sections: study.sections,
        ..Document::default()
    };
    if let Some(experiment) = evidence.experiment() {
        document.title = match &*experiment.question {
            "" => capital(&experiment.name),
            question => question.into(),
        };
        let seed = experiment.seed.unwrap_or(0);
        document.subtitle =
            format!("{}, seed {seed}, {}", experiment.game.about(), document.subtitle);
    }
    let has_own_tables = study.has_own_tables && !study.answer.is_empty();
    document.answer =
        if study.answer.is_empty() { headline::answer(evidence) } else { study.answer };
    let (robustness, sensitivity) = sensitivity::describe(evidence);
    document.answer.extend(robustness);

    add_standings(&mut document, evidence, has_own_tables);
    let pictured = document.picture().map(|chart| chart.title.clone());
    document.sections.push(sweeps::section(evidence, has_own_tables));
    document.sections.push(breakdown::section(evidence, pictured.as_deref()));
    document.sections.extend(standings::sections(evidence, pictured.as_deref()));
    document.sections.extend(of_game);
    document.sections.extend(sensitivity);
    if let Some(experiment) = evidence.experiment() {
        let advice = match evidence.robustness {
            Some(_) => "",
            None => " Add --sensitivity to see whether the verdicts depend on them.",
        };
        document.warnings.extend(assumptions::caveats(experiment, advice));
        document.sections.push(assumptions::section(&experiment.rules));
    }
    document.sections.push(method(evidence));
    Ok(document)
}

/// Gives a report without a lead one, and folds away the standings that do not belong there.
fn add_standings(document: &mut Document, evidence: &Evidence, has_own_tables: bool) {
    let mut picture = headline::picture(evidence).map(Block::Chart);
    let mut table = Some(standings::table(evidence)).filter(|table| !table.rows.is_empty());
    if document.lead.is_empty() && has_own_tables {
        document.lead.extend(take_first_chart(&mut document.sections));
    } else if document.lead.is_empty() {
        document.lead.extend(picture.take());
        // A bot's figures against itself are even by construction.
        let is_telling = !(evidence.findings.arms.len() == 1 && evidence.plays_itself(0));
        let short = || table.take_if(|table| is_telling && table.rows.len() <= MAX_LEAD_ROWS);
        document.lead.extend(sweeps::table(evidence).or_else(short).map(Block::Table));
    }
    let table = table.map(|table| match has_own_tables {
        true => Block::Details("Every arm and bot".into(), table),
        false => Block::Table(table),
    });
    let blocks = picture.into_iter().chain(table);
    document.sections.push(Section::new("How did each bot do?", blocks).page_only());
}

fn take_first_chart(sections: &mut [Section]) -> Option<Block> {
    sections.iter_mut().find_map(|section| {
        let place = section.blocks.iter().position(|block| matches!(block, Block::Chart(_)))?;
        Some(section.blocks.remove(place))
    })
}

fn method(evidence: &Evidence) -> Section {
    let unit = "Each deal is played in every seating, and the deal is the unit of inference.";
    let mut blocks = match evidence.findings.sprt {
        None => vec![Block::Aside(format!(
            "{unit} Verdicts use paired differences, with Holm's correction within each arm."
        ))],
        Some(_) => vec![
            Block::Aside(unit.into()),
            Block::Text(format!(
                "The verdict is the sequential test's. The intervals are {:.2} times as wide as a fixed run's, to allow for stopping on the data.",
                Sprt::widening()
            )),
        ],
    };
    blocks.extend(answer::pairing(evidence).map(Block::Text));
    if let Some(manifest) = &evidence.manifest {
        blocks.extend(own_limits(&manifest.experiment).map(Block::Text));
        let repeats = match manifest.experiment.is_repeatable() {
            true => "This repeats the run, and so does its run.json in the place of an experiment:",
            false => "This plays the same deals again, though the games may differ:",
        };
        blocks.push(Block::Text(repeats.into()));
        blocks.push(Block::Command(manifest.command.clone()));
    }
    Section::new("How was this worked out?", blocks)
}

/// Names the arms that play fewer games than were asked for, because of their `max_games`.
fn own_limits(experiment: &Experiment) -> Option<String> {
    const MAX_NAMED: usize = 6;
    let limit = |group: &crate::experiment::Group| {
        let most = group.max_games.filter(|&most| most < experiment.games)?;
        Some(format!("{} ({})", group.name, thousands(most)))
    };
    let limits = and_list(experiment.groups.iter().filter_map(limit).take(MAX_NAMED));
    (!limits.is_empty()).then(|| format!("The experiment's max_games limits {limits}."))
}
