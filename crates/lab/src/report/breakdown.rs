//! What the seat, the role and the faction do to a result.

use innsight_core::text::{and_list, capital, thousands};
use itertools::Itertools;

use super::chart::{Chart, Plot};
use super::phrases::{axis, estimate, level, percent, shown};
use super::{Block, Evidence, Section};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, By, Part};
use crate::grid::{Grid, row};
use crate::stats::bonferroni_widening;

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

/// The contenders' games, split by seat, by role or by faction.
struct Split<'a> {
    by: By,
    parts: Vec<&'a Part>,
}

/// The splits with more than one part. Where the contenders play several roles, a split by
/// anything else would mix them.
fn splits(arm: &ArmFindings) -> Vec<Split<'_>> {
    let ways = if arm.roles.is_empty() { &[By::Faction, By::Seat][..] } else { &[By::Role] };
    let metric = arm.layout.metric;
    let splits = ways.iter().map(|&by| {
        let mut parts = arm.parts(None, by).collect_vec();
        if by != By::Seat {
            parts.sort_by(|a, b| b.of(metric).value.total_cmp(&a.of(metric).value));
        }
        Split { by, parts }
    });
    splits.filter(|split| split.parts.len() > 1).collect()
}

/// Whether some part's win rate differs significantly from the mean, with Bonferroni's correction.
fn is_uneven(parts: &[&Part]) -> bool {
    let games: f64 = parts.iter().map(|part| part.games as f64).sum();
    let mean = parts.iter().map(|part| part.win.value * part.games as f64).sum::<f64>() / games;
    // Of two parts, one is the mirror image of the other, so they make a single test.
    let widening = bonferroni_widening(if parts.len() == 2 { 1 } else { parts.len() });
    parts.iter().any(|part| {
        let nearer_end = if part.win.value > mean { part.win.low } else { part.win.high };
        (part.win.value - mean).abs() > widening * (part.win.value - nearer_end).abs() + 1e-9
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
pub(super) fn self_play_answer(arm: &ArmFindings, unit: &str) -> Vec<String> {
    let bot = &arm.bots[0];
    let mut sentences = Vec::new();
    for Split { by, parts } in splits(arm) {
        let mut sentence = format!("{}.", capital(&win_rates(&parts)));
        if by == By::Role {
            let scores = parts.iter().map(|part| {
                format!("the {} {}", label(part), level(Metric::Score, part.score, unit))
            });
            sentence += &format!(" {}.", capital(&and_list(scores)));
        }
        if !is_uneven(&parts) {
            sentence += &format!(" No {} is significantly better than another.", by.name());
        }
        sentences.push(sentence);
    }
    let mut closing = match arm.bots.len() {
        1 => format!("Every seat is played by {}", bot.name),
        _ => "The bots differ only in name".into(),
    };
    closing += ", so a difference may come from the game or from how this bot plays it.";
    if arm.roles.is_empty() {
        closing += &format!(" {} {}.", bot.name, level(Metric::Score, bot.score, unit));
    }
    sentences.push(closing);
    sentences
}

/// A sentence for the seats and one for the factions, if they matter significantly.
pub(super) fn what_matters(arm: &ArmFindings) -> impl Iterator<Item = String> {
    let uneven = splits(arm).into_iter().filter(|split| is_uneven(&split.parts));
    uneven.map(|split| format!("The {} matters too: {}.", split.by.name(), win_rates(&split.parts)))
}

pub(super) fn chart(arm: &ArmFindings, unit: &str) -> Option<Chart> {
    let metric = arm.layout.metric;
    let splits = splits(arm);
    let panels = splits.iter().map(|Split { by, parts }| {
        let rows = parts.iter().map(|part| (label(part), shown(metric, part.of(metric))));
        (format!("By {}", by.name()), rows.collect())
    });
    let ways = and_list(splits.iter().map(|split| split.by.name()));
    let title = format!("{} by {ways}: {}", capital(&arm.layout.name), axis(metric, unit));
    let plot = Plot::Panels { panels: panels.collect(), zero: false };
    (!splits.is_empty()).then(|| Chart::new(title, plot))
}

fn table(arms: &[ArmFindings], unit: &str) -> Grid {
    let mut grid = Grid::new(["arm", "bot", "as", "games", "win rate", unit], []);
    for arm in arms {
        for part in arm.breakdown.iter().filter(|part| arm.parts(part.bot, part.by).count() > 1) {
            let Some(bot) = part.bot else { continue };
            grid.rows.push(row![
                (arms.len() > 1).then_some(&arm.layout.name),
                arm.name(bot),
                label(part),
                thousands(part.games),
                (arm.layout.seats > 1).then(|| percent(part.win)),
                estimate(part.score)
            ]);
        }
    }
    grid.without_empty_columns()
}

pub(super) fn section(evidence: &Evidence) -> Section {
    let arms = &evidence.findings.arms;
    let mut blocks = Vec::new();
    if arms.len() <= MAX_CHARTED {
        blocks.extend(arms.iter().filter_map(|arm| chart(arm, evidence.unit())).map(Block::Chart));
    }
    let table = table(arms, evidence.unit());
    match table.rows.len() {
        0 => {}
        1..=MAX_ROWS if arms.len() == 1 => blocks.push(Block::Table(table)),
        1..=MAX_ROWS => blocks.push(Block::Details("Each bot separately".into(), table)),
        _ => blocks.push(Block::Text("breakdown.csv has each bot's figures in each arm.".into())),
    }
    Section::new("Does the seat, the role or the faction matter?", blocks)
}
