//! Puts a report together: the answer, an opening chart or table, the warnings, and then the
//! folded sections. What a study has written comes first, and the general parts fill in the rest.

use innsight_core::text::{capital, counted};

use super::chart::Chart;
use super::{
    Block, Document, Evidence, Section, Written, assumptions, breakdown, claims, headline, method,
    sensitivity, standings, sweeps, warnings,
};
use crate::grid::Grid;

/// A longer table would push the answer off the first screen.
const MAX_OPENING_ROWS: usize = 20;

/// `game_sections` are what the game adds to any report, whatever its study.
pub(crate) fn compose(
    evidence: &Evidence,
    study: Written,
    game_sections: Vec<Section>,
) -> Document {
    let Written { mut answer, mut opening, mut sections, has_own_tables, claims, .. } = study;
    // A study without an answer did not recognise the arms, so its tables cannot cover them.
    let has_own_tables = has_own_tables && !answer.is_empty();
    let players = study.players.filter(|_| !answer.is_empty());
    if answer.is_empty() {
        answer = headline::answer(evidence);
    }
    let points = players.is_some().then_some(answer.len());
    answer.extend(sensitivity::answer(evidence));
    if points.is_none() {
        answer.extend(claims::tally(&claims, evidence));
    }
    answer.extend(claims::look_ups(&claims, evidence).filter(|_| !claims.is_empty()));
    answer.extend(players.map(|players| format!("{players} {}", claims::scope(evidence))));

    let mut overview = Overview::new(evidence);
    if opening.is_empty() && has_own_tables {
        opening.extend(take_first_chart(&mut sections));
    } else if opening.is_empty() {
        opening = overview.take_opening(evidence);
    }
    sections.extend(claims::section(&claims, evidence));
    sections.push(overview.into_section(has_own_tables));
    sections.extend(detail_sections(evidence, &opening, has_own_tables));
    sections.extend(game_sections);
    sections.extend(sensitivity::section(evidence));
    sections.extend(evidence.experiment().map(assumptions::section));
    sections.push(method::section(evidence));

    Document {
        title: title(evidence),
        subtitle: subtitle(evidence, points.is_some()),
        answer,
        points,
        opening,
        warnings: [warnings::all(evidence, points.is_some()), study.warnings].concat(),
        sections,
    }
}

fn title(evidence: &Evidence) -> String {
    match evidence.experiment() {
        Some(experiment) if experiment.question.is_empty() => capital(&experiment.name),
        Some(experiment) => experiment.question.clone(),
        None => "Results".into(),
    }
}

/// A first screen says for itself what its brackets hold.
fn subtitle(evidence: &Evidence, is_first_screen: bool) -> String {
    let games: u64 = evidence.findings.arms.iter().map(|arm| arm.games).sum();
    let brackets = if is_first_screen { "" } else { "; brackets are 95% intervals" };
    let starts = evidence.experiment().map(|run| run.positions.in_words()).unwrap_or_default();
    let size = format!("{}{starts}{brackets}.", counted(games, "game"));
    let Some(experiment) = evidence.experiment() else { return size };
    format!("{}, seed {}, {size}", experiment.game.about(), experiment.seed.unwrap_or(0))
}

/// The run's main chart and its standings. Each is shown once: under the answer if the study put
/// nothing there, and otherwise in a section.
struct Overview {
    chart: Option<Chart>,
    table: Option<Grid>,
}

impl Overview {
    fn new(evidence: &Evidence) -> Self {
        Self { chart: headline::chart(evidence), table: standings::table(evidence) }
    }

    /// Takes the chart, and adds the ranking of the swept rules or else short standings.
    fn take_opening(&mut self, evidence: &Evidence) -> Vec<Block> {
        // Standings say nothing when one bot plays itself.
        let is_self_play = evidence.findings.arms.len() == 1 && evidence.is_self_play(0);
        let mut table = sweeps::table(evidence);
        if table.is_none() && !is_self_play {
            table = self.table.take_if(|table| table.rows.len() <= MAX_OPENING_ROWS);
        }
        self.chart.take().map(Block::Chart).into_iter().chain(table.map(Block::Table)).collect()
    }

    fn into_section(self, has_own_tables: bool) -> Section {
        let table = self.table.map(|table| match has_own_tables {
            true => Block::Details("Every arm and bot".into(), table),
            false => Block::Table(table),
        });
        let chart = self.chart.filter(|_| !has_own_tables);
        let blocks = chart.map(Block::Chart).into_iter().chain(table);
        Section::new("How did each bot do?", blocks).page_only()
    }
}

fn take_first_chart(sections: &mut [Section]) -> Option<Block> {
    sections.iter_mut().find_map(|section| {
        let place = section.blocks.iter().position(|block| block.chart_title().is_some())?;
        Some(section.blocks.remove(place))
    })
}

/// The sections on sweeps, seats and comparisons, without the chart that `opening` already shows.
fn detail_sections(evidence: &Evidence, opening: &[Block], has_own_tables: bool) -> Vec<Section> {
    let mut sections = vec![sweeps::section(evidence, has_own_tables)];
    if !has_own_tables {
        sections.push(breakdown::section(evidence));
        sections.extend(standings::sections(evidence));
    }
    if let Some(shown) = opening.iter().find_map(Block::chart_title) {
        for section in &mut sections {
            section.blocks.retain(|block| block.chart_title() != Some(shown));
        }
    }
    sections.into_iter().map(Section::page_only).collect()
}
