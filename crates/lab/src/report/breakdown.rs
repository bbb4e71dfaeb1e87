//! What the seat, the role and the faction do to a result.

use innsight_core::text::{and_list, capital, thousands};

use super::chart::{Chart, Plot};
use super::phrases::{axis, estimate, level, percent, shown};
use super::{Block, Evidence, Section};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, By, Part};
use crate::grid::{Grid, row};
use crate::stats::normal_quantile;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
/// With more arms than this, only the table is given.
const MAX_CHARTED: usize = 4;
/// A longer table is left to `breakdown.csv`.
const MAX_ROWS: usize = 600;

/// "first seat", "trader", "romans".
fn label(part: &Part) -> String {
    let seat = part.value.parse::<usize>().ok().filter(|_| part.by == By::Seat);
    match seat.and_then(|seat| ORDINALS.get(seat)) {
        Some(ordinal) => format!("{ordinal} seat"),
        None => part.value.clone(),
    }
}

/// The ways in which the contenders' games differ, each with its parts. Where they play several
/// roles, any other part would mix those.
fn splits(arm: &ArmFindings) -> Vec<(By, Vec<&Part>)> {
    let ways = if arm.roles.is_empty() { &[By::Faction, By::Seat][..] } else { &[By::Role] };
    let split = |&by: &By| {
        let mut parts: Vec<&Part> = arm.parts(None, by).collect();
        if by != By::Seat {
            parts.sort_by(|a, b| {
                b.of(arm.layout.metric).value.total_cmp(&a.of(arm.layout.metric).value)
            });
        }
        (parts.len() > 1).then_some((by, parts))
    };
    ways.iter().filter_map(split).collect()
}

/// Whether some part's win rate is surely not that of all of them, allowing for their number.
fn is_uneven(parts: &[&Part]) -> bool {
    let games: f64 = parts.iter().map(|part| part.games as f64).sum();
    let mean = parts.iter().map(|part| part.win.value * part.games as f64).sum::<f64>() / games;
    // Of two parts, one is the mirror image of the other.
    let tests = if parts.len() == 2 { 1.0 } else { parts.len() as f64 };
    let stretch = normal_quantile(1.0 - 0.025 / tests) / normal_quantile(0.975);
    parts.iter().any(|part| {
        let nearer_end = if part.win.value > mean { part.win.low } else { part.win.high };
        (part.win.value - mean).abs() > stretch * (part.win.value - nearer_end).abs() + 1e-9
    })
}

/// "the first seat wins 54.0% (…) and the second seat 46.0% (…)".
fn win_rates(parts: &[&Part]) -> String {
    and_list(parts.iter().enumerate().map(|(place, part)| {
        let verb = match part.by {
            _ if place > 0 => "",
            By::Faction => " win",
            By::Seat | By::Role => " wins",
        };
        format!("the {}{verb} {}", label(part), percent(part.win))
    }))
}

/// The answer where every seat holds the same bot.
pub(super) fn against_itself(arm: &ArmFindings, unit: &str) -> Vec<String> {
    let bot = &arm.bots[0];
    let mut sentences = Vec::new();
    for (by, parts) in splits(arm) {
        let mut sentence = format!("{}.", capital(&win_rates(&parts)));
        if by == By::Role {
            let scores = parts.iter().map(|part| {
                format!("the {} {}", label(part), level(Metric::Score, part.score, unit))
            });
            sentence += &format!(" {}.", capital(&and_list(scores)));
        }
        if !is_uneven(&parts) {
            sentence += &format!(" No {} is surely better than another.", by.name());
        }
        sentences.push(sentence);
    }
    let mut closing = match arm.bots.len() {
        1 => format!("Every seat is played by {}", bot.name),
        _ => "The bots differ only in name".into(),
    };
    closing += ", so any difference is the game's own.";
    if arm.roles.is_empty() {
        closing += &format!(" {} {}.", bot.name, level(Metric::Score, bot.score, unit));
    }
    sentences.push(closing);
    sentences
}

/// A sentence for the seats and one for the factions, if they surely matter.
pub(super) fn what_matters(arm: &ArmFindings) -> Vec<String> {
    let uneven = splits(arm).into_iter().filter(|(_, parts)| is_uneven(parts));
    let sentence = |(by, parts): (By, Vec<&Part>)| {
        format!("The {} matters too: {}.", by.name(), win_rates(&parts))
    };
    uneven.map(sentence).collect()
}

pub(super) fn chart(arm: &ArmFindings, unit: &str) -> Option<Chart> {
    let metric = arm.layout.metric;
    let splits = splits(arm);
    let ways = and_list(splits.iter().map(|(by, _)| by.name()));
    let panel = |(by, parts): &(By, Vec<&Part>)| {
        let rows = parts.iter().map(|part| (label(part), shown(metric, part.of(metric))));
        (format!("By {}", by.name()), rows.collect())
    };
    let plot = Plot::Panels { panels: splits.iter().map(panel).collect(), zero: false };
    let title = format!("{} by {ways}: {}", capital(&arm.layout.name), axis(metric, unit));
    (!splits.is_empty()).then(|| Chart::new(title, plot))
}

/// `charted` is the title of the picture that the page opens with.
pub(super) fn section(evidence: &Evidence, charted: Option<&str>) -> Section {
    let unit = evidence.unit();
    let arms = &evidence.findings.arms;
    let mut grid = Grid::new(["arm", "bot", "as", "games", "win rate", unit], []);
    for arm in arms {
        let varies = |part: &&Part| arm.parts(part.bot, part.by).count() > 1;
        for part in arm.breakdown.iter().filter(varies) {
            let Some(bot) = part.bot else { continue };
            grid.rows.push(row![
                (arms.len() > 1).then_some(&arm.layout.name),
                arm.bots[bot].name,
                label(part),
                thousands(part.games),
                (arm.layout.seats > 1).then(|| percent(part.win)),
                estimate(part.score)
            ]);
        }
    }
    let charts =
        arms.iter().filter(|_| arms.len() <= MAX_CHARTED).filter_map(|arm| chart(arm, unit));
    let mut blocks: Vec<Block> =
        charts.filter(|chart| Some(&*chart.title) != charted).map(Block::Chart).collect();
    match grid.rows.len() {
        0 => {}
        1..=MAX_ROWS if arms.len() == 1 => blocks.push(Block::Table(grid.without_empty_columns())),
        1..=MAX_ROWS => {
            blocks.push(Block::Details("Each bot apart".into(), grid.without_empty_columns()))
        }
        _ => blocks.push(Block::Text("breakdown.csv has each bot's figures in each arm.".into())),
    }
    Section::new("Does the seat, the role or the faction matter?", blocks).page_only()
}
