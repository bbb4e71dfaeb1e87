//! The statistics as CSV files.

use serde_json::Value as Json;

use super::Evidence;
use crate::experiment::findings::Comparison;
use crate::grid::{Grid, interval_cells, number, row};
use crate::store;

const RESULT_COLUMNS: &[&str] =
    &["games", "win_rate", "win_low", "win_high", "mean_score", "score_low", "score_high"];
const COMPARISON_COLUMNS: &[&str] =
    &["metric", "difference", "low", "high", "p_adjusted", "verdict", "more_games", "pairing_gain"];

/// Each bot's results in each arm.
pub fn summary(evidence: &Evidence) -> Grid {
    let own_columns =
        &["score_sd", "deals", "rating", "rating_low", "rating_high", "forfeits", "status"];
    let measures = &evidence.findings.measures;
    let mut grid = Grid::new([&["arm", "bot"], RESULT_COLUMNS, own_columns].concat(), []);
    grid.header.extend(measures.iter().map(|name| format!("mean_{name}")));
    let is_partial =
        evidence.manifest.as_ref().is_some_and(|run| !run.complete || run.shard.count > 1);
    let status = if is_partial { "partial" } else { "complete" };
    for arm in &evidence.findings.arms {
        for bot in arm.bots.iter().filter(|bot| bot.games > 0) {
            let mut row = row![arm.layout.name, bot.name, bot.games];
            row.extend([bot.win, bot.score].into_iter().flat_map(interval_cells));
            row.extend(row![number(bot.score_sd), bot.deals]);
            row.extend(bot.rating.map(interval_cells).unwrap_or_default());
            row.extend(row![arm.incidents.forfeits_of(&bot.name), status]);
            row.extend(measures.iter().map(|name| number(bot.mean(name))));
            grid.rows.push(row);
        }
    }
    grid
}

/// `names`, followed by the [`COMPARISON_COLUMNS`].
fn comparison_row(names: [&str; 3], c: &Comparison) -> Vec<Json> {
    let mut row = row![names[0], names[1], names[2], c.metric.name()];
    row.extend(interval_cells(c.difference));
    row.extend(row![number(c.p_adjusted), c.verdict.name(), c.more_games]);
    row.push(c.pairing_gain.map(number).into());
    row
}

/// Each bot compared with each other one in its arm.
pub fn comparisons(evidence: &Evidence) -> Grid {
    let rows = evidence.findings.arms.iter().flat_map(|arm| {
        (arm.comparisons.iter())
            .map(|c| comparison_row([&arm.layout.name, arm.name(c.a), arm.name(c.b)], c))
    });
    Grid::new([&["arm", "bot_a", "bot_b"], COMPARISON_COLUMNS].concat(), rows)
}

/// Each bot compared with itself in the control arm.
pub fn contrasts(evidence: &Evidence) -> Grid {
    let arms = &evidence.findings.arms;
    let rows = arms.iter().flat_map(|arm| {
        let control = &arms[arm.layout.control].layout.name;
        arm.contrasts.iter().map(|c| comparison_row([&arm.layout.name, control, arm.name(c.a)], c))
    });
    Grid::new([&["arm_a", "arm_b", "bot"], COMPARISON_COLUMNS].concat(), rows)
}

/// Each bot's games by seat, role and faction.
pub fn breakdown(evidence: &Evidence) -> Grid {
    let mut grid = Grid::new([&["arm", "bot", "by", "value"], RESULT_COLUMNS].concat(), []);
    for arm in &evidence.findings.arms {
        for part in &arm.breakdown {
            let Some(bot) = part.bot else { continue };
            let mut row =
                row![arm.layout.name, arm.name(bot), part.by.name(), part.value, part.games];
            row.extend([part.win, part.score].into_iter().flat_map(interval_cells));
            grid.rows.push(row);
        }
    }
    grid
}

/// The CSV files that follow from a run's games, by name.
pub fn files(evidence: &Evidence) -> Vec<(&'static str, Grid)> {
    let mut files = vec![
        (store::SUMMARY, summary(evidence)),
        (store::COMPARISONS, comparisons(evidence)),
        (store::BREAKDOWN, breakdown(evidence)),
    ];
    if evidence.manifest.as_ref().is_some_and(|manifest| manifest.has_file(store::CONTRASTS)) {
        files.push((store::CONTRASTS, contrasts(evidence)));
    }
    if evidence.unknowns.count() > 0 {
        files.push((store::RULESETS, evidence.unknowns.grid()));
    }
    files
}
