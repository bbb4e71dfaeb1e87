//! The statistics as CSV files.

use super::Evidence;
use crate::experiment::findings::{ArmFindings, Comparison};
use crate::grid::{Grid, number, row};
use crate::stats::Interval;
use crate::store;

fn three(interval: Interval) -> [serde_json::Value; 3] {
    [interval.value, interval.low, interval.high].map(number)
}

pub fn summary(evidence: &Evidence) -> Grid {
    let fixed = [
        "arm",
        "bot",
        "games",
        "win_rate",
        "win_low",
        "win_high",
        "mean_score",
        "score_low",
        "score_high",
        "score_sd",
        "deals",
        "rating",
        "rating_low",
        "rating_high",
        "forfeits",
        "status",
    ];
    let measures = &evidence.findings.measures;
    let mut grid = Grid::new(
        fixed
            .map(String::from)
            .into_iter()
            .chain(measures.iter().map(|name| format!("mean_{name}"))),
        [],
    );
    for arm in &evidence.findings.arms {
        for bot in arm.bots.iter().filter(|bot| bot.games > 0) {
            let mut line = row![arm.layout.name, bot.name, bot.games];
            line.extend([three(bot.win), three(bot.score)].concat());
            line.extend(row![number(bot.score_sd), bot.deals]);
            line.extend(bot.rating.map(three).unwrap_or_default());
            line.extend(row![
                bot.forfeits.values().sum::<u64>(),
                if evidence.is_partial() { "partial" } else { "complete" }
            ]);
            line.extend(measures.iter().map(|name| number(bot.mean(name))));
            grid.rows.push(line);
        }
    }
    grid
}

fn compared(
    names: [&str; 3],
    rows: impl Iterator<Item = (Vec<serde_json::Value>, Comparison)>,
) -> Grid {
    let columns = [
        "metric",
        "difference",
        "low",
        "high",
        "p_adjusted",
        "verdict",
        "more_games",
        "pairing_gain",
    ];
    let line = |(mut line, c): (Vec<_>, Comparison)| {
        line.push(c.metric.name().into());
        line.extend(three(c.difference));
        line.extend(row![
            number(c.p_adjusted),
            c.verdict.name(),
            c.more_games,
            c.pairing_gain.map(number)
        ]);
        line
    };
    Grid::new(names.into_iter().chain(columns), rows.map(line))
}

pub fn comparisons(evidence: &Evidence) -> Grid {
    let rows = |arm: &ArmFindings| -> Vec<_> {
        arm.comparisons
            .iter()
            .map(|c| (row![arm.layout.name, arm.bots[c.a].name, arm.bots[c.b].name], c.clone()))
            .collect()
    };
    compared(["arm", "bot_a", "bot_b"], evidence.findings.arms.iter().flat_map(rows))
}

pub fn contrasts(evidence: &Evidence) -> Grid {
    let arms = &evidence.findings.arms;
    let rows = |arm: &ArmFindings| -> Vec<_> {
        arm.contrasts
            .iter()
            .map(|c| {
                (
                    row![arm.layout.name, arms[arm.layout.control].layout.name, arm.bots[c.a].name],
                    c.clone(),
                )
            })
            .collect()
    };
    compared(["arm_a", "arm_b", "bot"], arms.iter().flat_map(rows))
}

/// Each bot's games by seat, role and faction.
pub fn breakdown(evidence: &Evidence) -> Grid {
    let header = [
        "arm",
        "bot",
        "by",
        "value",
        "games",
        "win_rate",
        "win_low",
        "win_high",
        "mean_score",
        "score_low",
        "score_high",
    ];
    let mut grid = Grid::new(header, []);
    for arm in &evidence.findings.arms {
        for part in &arm.breakdown {
            let Some(bot) = part.bot else { continue };
            let mut line =
                row![arm.layout.name, arm.bots[bot].name, part.by.name(), part.value, part.games];
            line.extend([three(part.win), three(part.score)].concat());
            grid.rows.push(line);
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
    files
}
