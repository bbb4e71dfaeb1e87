//! The tables and charts that every run gets: rankings, head to head, causes and distributions.

use innsight_core::text::{capital, thousands};

use super::chart::{Chart, HeatCell, Plot};
use super::phrases::{axis, estimate, fixed, percent, plus_minus, shown, undecided};
use super::{Block, Evidence, Section, cause};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, Verdict};
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// With more arms than this, only the tables are given.
const MAX_CHARTED: usize = 6;
/// A longer list of comparisons is left to `comparisons.csv`.
const MAX_COMPARISONS: usize = 1_000;

/// The arms that have games, each role apart.
fn unmixed(evidence: &Evidence) -> Vec<&ArmFindings> {
    let arms = evidence.findings.arms.iter().flat_map(ArmFindings::unmixed);
    arms.filter(|arm| arm.deals() > 0).collect()
}

/// The arms that get charts of their own.
fn charted(evidence: &Evidence) -> Vec<&ArmFindings> {
    let mut arms = unmixed(evidence);
    if arms.len() > MAX_CHARTED {
        arms.retain(|arm| arm.layout.contenders > 1);
    }
    if arms.len() > MAX_CHARTED { Vec::new() } else { arms }
}

/// "Mirror", or "Traders, as the trader".
fn heading(arm: &ArmFindings) -> String {
    let name = capital(&arm.layout.name);
    arm.role_of(0).map_or(name.clone(), |role| format!("{name}, as the {role}"))
}

/// The bots that can be set side by side, best first. A field in another role cannot.
fn comparable(arm: &ArmFindings) -> Vec<usize> {
    let mut bots = arm.ranking();
    bots.retain(|&bot| arm.role_of(bot) == arm.role_of(0));
    bots
}

/// Every charted arm's ranking, or how a lone bot's scores are spread.
pub(super) fn picture(evidence: &Evidence) -> Option<Chart> {
    let mut arms = charted(evidence);
    if let [arm] = arms[..]
        && comparable(arm).len() == 1
    {
        return Some(distribution(arm, evidence.unit()));
    }
    let metric = arms.first()?.layout.metric;
    arms.retain(|arm| arm.layout.metric == metric);
    let rows = |arm: &ArmFindings| -> Vec<(String, Interval)> {
        let row =
            |bot: usize| (arm.bots[bot].name.clone(), shown(metric, arm.bots[bot].of(metric)));
        comparable(arm).into_iter().map(row).collect()
    };
    let what = axis(metric, evidence.unit());
    Some(match arms[..] {
        [arm] => Chart::new(
            format!("{}: {what}", heading(arm)),
            Plot::Intervals { rows: rows(arm), zero: false },
        ),
        _ => {
            let panels = arms.iter().map(|arm| (heading(arm), rows(arm))).collect();
            Chart::new(format!("Standings: {what}"), Plot::Panels { panels, zero: false })
        }
    })
}

/// Every arm's contenders, best first, and then its field.
pub(super) fn table(evidence: &Evidence) -> Grid {
    let has_arms = evidence.findings.arms.len() > 1;
    let mut grid =
        Grid::new(["arm", "role", "bot", "games", "win rate", evidence.unit(), "rating (Elo)"], []);
    for arm in unmixed(evidence) {
        let mut order = arm.ranking();
        order.retain(|&bot| bot < arm.layout.contenders);
        order
            .extend((arm.layout.contenders..arm.bots.len()).filter(|&bot| arm.bots[bot].games > 0));
        for place in order {
            let bot = &arm.bots[place];
            let mark = if place < arm.layout.contenders { "" } else { " (field)" };
            let rating = bot.rating.filter(|_| arm.role_of(place) == arm.role_of(0));
            grid.rows.push(row![
                has_arms.then_some(&arm.layout.name),
                arm.role_of(place),
                format!("{}{mark}", bot.name),
                thousands(bot.games),
                (arm.layout.seats > 1).then(|| percent(bot.win)),
                estimate(bot.score),
                rating.map(|rating| plus_minus(rating, 0))
            ]);
        }
    }
    grid.without_empty_columns()
}

/// `pictured` is the title of the picture that the page opens with.
pub(super) fn sections(evidence: &Evidence, pictured: Option<&str>) -> [Section; 3] {
    let unit = evidence.unit();
    let arms = charted(evidence);
    let contests = arms.iter().filter(|arm| comparable(arm).len() > 2);
    let mut duels: Vec<Block> = contests.map(|arm| Block::Chart(head_to_head(arm, unit))).collect();
    let table = comparisons(evidence);
    if (1..=MAX_COMPARISONS).contains(&table.rows.len()) {
        duels.push(Block::Details("Every comparison".into(), table));
    }
    let causes = arms.iter().filter_map(|arm| causes(evidence, arm));
    let spreads = arms.iter().map(|arm| distribution(arm, unit));
    let spreads = spreads.filter(|chart| Some(&*chart.title) != pictured);
    [
        Section::new("Who beats whom?", duels),
        Section::new("Where do the gaps come from?", causes.map(Block::Chart)),
        Section::new("How much do single games vary?", spreads.map(Block::Chart)),
    ]
    .map(Section::page_only)
}

fn head_to_head(arm: &ArmFindings, unit: &str) -> Chart {
    let order = comparable(arm);
    let metric = arm.layout.metric;
    let met =
        order.iter().all(|&a| order.iter().all(|&b| a == b || arm.bots[a].against[b].is_some()));
    let gaps = arm.comparisons.iter().filter(|c| c.metric == metric);
    let widest = gaps.map(|c| c.difference.value.abs()).fold(1e-9, f64::max);
    let cell = |a: usize, b: usize| match arm.bots[a].against[b] {
        Some((share, _)) if met => {
            Some(HeatCell { shade: 2.0 * share - 1.0, text: fixed(100.0 * share, 0) })
        }
        _ => arm.compare(a, b, metric).map(|c| {
            let mark = if c.verdict == Verdict::Undecided { "?" } else { "" };
            HeatCell {
                shade: c.difference.value / widest,
                text: fixed(shown(metric, c.difference).value, 0) + mark,
            }
        }),
    };
    let names: Vec<String> = order.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
    let cells = order.iter().map(|&a| order.iter().map(|&b| cell(a, b)).collect()).collect();
    let what = match met {
        true => "% of meetings won by the row".into(),
        false => format!("row less column, {}", axis(metric, unit)),
    };
    let chart = Chart::new(
        format!("{}: {what}", heading(arm)),
        Plot::Heat { rows: names.clone(), columns: names, cells },
    );
    if met { chart } else { chart.noting("A question mark is an undecided comparison.") }
}

/// Each bot's score less the leader's, by source.
fn causes(evidence: &Evidence, arm: &ArmFindings) -> Option<Chart> {
    let order = comparable(arm);
    let (&best, rest) = order.split_first()?;
    let behind = |&bot: &usize| {
        let sources = evidence.sources(&arm.compare(bot, best, Metric::Score)?);
        Some((arm.bots[bot].name.clone(), sources))
    };
    let (rows, gaps): (Vec<String>, Vec<_>) = rest.iter().filter_map(behind).unzip();
    let columns = gaps.first().filter(|sources| !sources.is_empty())?;
    let widest = gaps.iter().flatten().map(|(_, gap)| gap.value.abs()).fold(1e-9, f64::max);
    let cell = |(_, gap): &(&str, Interval)| {
        let is_sure = gap.excludes_zero() || gap.half_width() == 0.0;
        let text = fixed(gap.value, 1) + if is_sure { "" } else { "?" };
        Some(HeatCell { shade: gap.value / widest, text })
    };
    let plot = Plot::Heat {
        rows,
        columns: columns.iter().map(|(name, _)| name.to_string()).collect(),
        cells: gaps.iter().map(|sources| sources.iter().map(cell).collect()).collect(),
    };
    let title =
        format!("{}: {} against {}, by source", heading(arm), evidence.unit(), arm.bots[best].name);
    Some(
        Chart::new(title, plot)
            .noting("On the same deals. A question mark is within chance of zero."),
    )
}

fn comparisons(evidence: &Evidence) -> Grid {
    let mut grid =
        Grid::new(["arm", "role", "ahead", "behind", "in", "by", "verdict", "mostly from"], []);
    for arm in unmixed(evidence) {
        for c in arm.comparisons.iter().filter(|c| arm.role_of(c.a) == arm.role_of(c.b)) {
            let c = if c.difference.value < 0.0 { c.reversed() } else { c.clone() };
            let is_decided = c.verdict != Verdict::Undecided;
            grid.rows.push(row![
                arm.layout.name,
                arm.role,
                arm.bots[c.a].name,
                arm.bots[c.b].name,
                axis(c.metric, evidence.unit()),
                estimate(shown(c.metric, c.difference)),
                if is_decided { "decided".into() } else { undecided(&c) },
                cause(evidence, &c).filter(|_| is_decided && c.metric == Metric::Score)
            ]);
            if grid.rows.len() > MAX_COMPARISONS {
                return grid;
            }
        }
    }
    grid.without_empty_columns()
}

fn distribution(arm: &ArmFindings, unit: &str) -> Chart {
    let row = |bot: usize| (arm.bots[bot].name.clone(), arm.bots[bot].scores.clone());
    let rows = comparable(arm).into_iter().map(row).collect();
    Chart::new(format!("{}: {unit} in single games", heading(arm)), Plot::Histograms { rows })
}
