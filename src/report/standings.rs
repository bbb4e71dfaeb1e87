//! The tables and charts that every run gets: rankings, head to head, distributions and contrasts.

use super::chart::{Chart, HeatCell, Plot};
use super::phrases::{axis, estimate, percent, shown, undecided};
use super::{Block, Evidence, Section};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, BotSummary, Verdict};
use crate::grid::{Grid, row};
use crate::text::{capital, thousands};

/// With more arms than this, only the tables are given.
const MOST_CHARTED: usize = 12;

/// With `folded`, a study has given tables of its own, and these are for the page alone.
pub(super) fn sections(evidence: &Evidence, folded: bool) -> Vec<Section> {
    let unit = evidence.unit();
    let arms: Vec<&ArmFindings> =
        evidence.findings.arms.iter().filter(|arm| arm.games > 0).collect();
    let contests: Vec<&ArmFindings> =
        arms.iter().copied().filter(|arm| arm.layout.contenders > 1).collect();
    let charted = if arms.len() == 1 {
        &arms[..]
    } else {
        &contests[..if contests.len() <= MOST_CHARTED { contests.len() } else { 0 }]
    };
    let table = |caption: &str, grid: Grid| {
        if folded { Block::Details(caption.into(), grid) } else { Block::Table(grid) }
    };

    let mut ranked: Vec<Block> =
        charted.iter().map(|arm| Block::Chart(ranking(arm, unit))).collect();
    ranked.push(table("Every arm and bot", summary(&arms, unit)));
    let mut sections = vec![Section::new("Standings", ranked)];

    let mut duels: Vec<Block> = charted
        .iter()
        .filter(|arm| arm.rivals() > 2)
        .map(|arm| Block::Chart(head_to_head(arm, unit)))
        .collect();
    if arms.iter().any(|arm| !arm.comparisons.is_empty()) && arms.len() <= MOST_CHARTED * 4 {
        duels.push(Block::Details("Every comparison".into(), comparisons(&arms, unit)));
    }
    sections.push(Section::new("Head to head", duels));
    sections.push(Section::new(
        "Score distributions",
        charted.iter().map(|arm| Block::Chart(distribution(arm, unit))),
    ));

    let groups =
        arms.chunk_by(|a, b| a.layout.control == b.layout.control).filter(|group| group.len() > 1);
    let mut changes: Vec<Block> = groups
        .take(if folded { 0 } else { MOST_CHARTED })
        .map(|group| Block::Chart(contrast_chart(group, unit)))
        .collect();
    if arms.iter().any(|arm| !arm.contrasts.is_empty()) {
        changes.push(Block::Details(
            "Every arm against the first of its sweep".into(),
            contrasts(&arms, unit),
        ));
    }
    sections.push(Section::new("What the sweeps change", changes));
    sections
}

/// The contenders, best first, and then the field.
fn in_order(arm: &ArmFindings) -> impl Iterator<Item = &BotSummary> {
    arm.ranking().into_iter().chain(arm.rivals()..arm.bots.len()).map(|bot| &arm.bots[bot])
}

fn summary(arms: &[&ArmFindings], unit: &str) -> Grid {
    let mut grid = Grid::new(["arm", "bot", "games", "win rate", unit, "rating (Elo)"], []);
    for arm in arms {
        grid.rows.extend(in_order(arm).map(|bot| {
            let win = (arm.layout.seats > 1).then(|| percent(bot.win));
            let rating = bot
                .rating
                .map(|rating| format!("{:+.0} ±{:.0}", rating.value, rating.half_width()));
            row![
                (arms.len() > 1).then_some(&arm.layout.name),
                bot.name,
                thousands(bot.games),
                win,
                estimate(bot.score),
                rating
            ]
        }));
    }
    grid.without_empty_columns()
}

fn ranking(arm: &ArmFindings, unit: &str) -> Chart {
    let metric = arm.layout.metric;
    let rows = arm
        .ranking()
        .into_iter()
        .map(|bot| (arm.bots[bot].name.clone(), shown(metric, arm.bots[bot].of(metric))));
    Chart::new(
        format!("{}: {}", capital(&arm.layout.name), axis(metric, unit)),
        Plot::Intervals { rows: rows.collect(), zero: false },
    )
}

fn head_to_head(arm: &ArmFindings, unit: &str) -> Chart {
    let (order, metric) = (arm.ranking(), arm.layout.metric);
    let met =
        order.iter().all(|&a| order.iter().all(|&b| a == b || arm.bots[a].against[b].is_some()));
    let widest = arm
        .comparisons
        .iter()
        .filter(|c| c.metric == metric)
        .fold(1e-9, |most: f64, c| most.max(c.difference.value.abs()));
    let cell = |a: usize, b: usize| match arm.bots[a].against[b] {
        Some((share, _)) if met => {
            Some(HeatCell { shade: 2.0 * share - 1.0, text: format!("{:.0}", 100.0 * share) })
        }
        _ => arm.compare(a, b, metric).map(|c| {
            let mark = if c.verdict == Verdict::Undecided { "?" } else { "" };
            HeatCell {
                shade: c.difference.value / widest,
                text: format!("{:.0}{mark}", shown(metric, c.difference).value.round() + 0.0),
            }
        }),
    };
    let names: Vec<String> = order.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
    let cells = order.iter().map(|&a| order.iter().map(|&b| cell(a, b)).collect()).collect();
    let what = if met {
        "% of meetings won by the row".into()
    } else {
        format!("row less column, {}", axis(metric, unit))
    };
    let chart = Chart::new(
        format!("{}: {what}", capital(&arm.layout.name)),
        Plot::Heat { rows: names.clone(), columns: names, cells },
    );
    if met { chart } else { chart.noting("A question mark is an undecided comparison.") }
}

fn comparisons(arms: &[&ArmFindings], unit: &str) -> Grid {
    let mut grid = Grid::new(["arm", "ahead", "behind", "in", "by", "verdict"], []);
    for arm in arms {
        grid.rows.extend(arm.comparisons.iter().map(|c| {
            let c = if c.difference.value < 0.0 { c.reversed() } else { c.clone() };
            let verdict =
                if c.verdict == Verdict::Undecided { undecided(&c) } else { "decided".into() };
            row![
                arm.layout.name,
                arm.bots[c.a].name,
                arm.bots[c.b].name,
                axis(c.metric, unit),
                estimate(shown(c.metric, c.difference)),
                verdict
            ]
        }));
    }
    grid
}

fn distribution(arm: &ArmFindings, unit: &str) -> Chart {
    let rows = in_order(arm).map(|bot| (bot.name.clone(), bot.scores.clone())).collect();
    Chart::new(
        format!("{}: {unit} in single games", capital(&arm.layout.name)),
        Plot::Histograms { rows },
    )
}

fn contrast_chart(group: &[&ArmFindings], unit: &str) -> Chart {
    let (control, metric) = (&group[0].layout, group[0].layout.metric);
    let shared = control
        .name
        .split(' ')
        .enumerate()
        .take_while(|&(i, word)| {
            group.iter().all(|arm| arm.layout.name.split(' ').nth(i) == Some(word))
        })
        .count();
    let rows = group.iter().flat_map(|arm| {
        let name = arm.layout.name.split(' ').skip(shared).collect::<Vec<_>>().join(" ");
        arm.contrasts.iter().filter(|c| c.metric == metric).map(move |c| {
            let label = if control.contenders > 1 {
                format!("{}, {name}", arm.bots[c.a].name)
            } else {
                name.clone()
            };
            (label, shown(metric, c.difference))
        })
    });
    Chart::new(
        format!("Change in {}", axis(metric, unit)),
        Plot::Intervals { rows: rows.take(60).collect(), zero: true },
    )
    .noting(format!("Against {}, on the same deals.", control.name))
}

fn contrasts(arms: &[&ArmFindings], unit: &str) -> Grid {
    let mut grid =
        Grid::new(["arm", "bot", &format!("change in {unit}"), "change in win rate, points"], []);
    for arm in arms {
        let change =
            |bot, metric| arm.contrast(bot, metric).map(|c| estimate(shown(metric, c.difference)));
        let bots = (0..arm.layout.contenders).filter(|&bot| change(bot, Metric::Score).is_some());
        grid.rows.extend(bots.map(|bot| {
            row![
                arm.layout.name,
                arm.bots[bot].name,
                change(bot, Metric::Score),
                change(bot, Metric::Win)
            ]
        }));
    }
    grid.without_empty_columns()
}
