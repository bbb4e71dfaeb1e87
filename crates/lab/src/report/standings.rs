//! The tables and charts that every run gets: rankings, head to head, causes and distributions.

use innsight_core::text::{capital, thousands};
use itertools::Itertools;

use super::chart::{Chart, HeatCell, Plot};
use super::phrases::{axis, estimate, fixed, percent, plus_minus, shown, undecided};
use super::{Block, Evidence, Section, cause};
use crate::experiment::Metric;
use crate::experiment::findings::ArmFindings;
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// With more arms than this, only the tables are given.
const MAX_CHARTED: usize = 6;
/// A longer list of comparisons is left to `comparisons.csv`.
const MAX_COMPARISONS: usize = 1_000;

/// The arms that have games, with each role as an arm of its own.
fn played(evidence: &Evidence) -> Vec<&ArmFindings> {
    let arms = evidence.findings.arms.iter().flat_map(ArmFindings::by_role);
    arms.filter(|arm| arm.deals() > 0).collect()
}

/// The arms that get charts of their own.
fn charted(evidence: &Evidence) -> Vec<&ArmFindings> {
    let mut arms = played(evidence);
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
pub(super) fn chart(evidence: &Evidence) -> Option<Chart> {
    let mut arms = charted(evidence);
    if let [arm] = arms[..]
        && comparable(arm).len() == 1
    {
        return Some(distribution(arm, evidence.unit()));
    }
    let metric = arms.first()?.layout.metric;
    arms.retain(|arm| arm.layout.metric == metric);
    let what = axis(metric, evidence.unit());
    if let [arm] = arms[..] {
        let plot = Plot::Intervals { rows: ranked_estimates(arm), zero: false };
        return Some(Chart::new(format!("{}: {what}", heading(arm)), plot));
    }
    let panels = arms.iter().map(|arm| (heading(arm), ranked_estimates(arm))).collect();
    Some(Chart::new(format!("Standings: {what}"), Plot::Panels { panels, zero: false }))
}

fn ranked_estimates(arm: &ArmFindings) -> Vec<(String, Interval)> {
    let metric = arm.layout.metric;
    let bots = comparable(arm).into_iter().map(|bot| &arm.bots[bot]);
    bots.map(|bot| (bot.name.clone(), shown(metric, bot.of(metric)))).collect()
}

/// Every arm's contenders, best first, and then its field. `None` if nothing was played.
pub(super) fn table(evidence: &Evidence) -> Option<Grid> {
    let has_arms = evidence.findings.arms.len() > 1;
    let header = ["arm", "role", "bot", "games", "win rate", evidence.unit(), "rating (Elo)"];
    let mut grid = Grid::new(header, []);
    for arm in played(evidence) {
        let contenders = arm.layout.contenders;
        let field = (contenders..arm.bots.len()).filter(|&bot| arm.bots[bot].games > 0);
        for place in arm.ranking().into_iter().filter(|&bot| bot < contenders).chain(field) {
            let bot = &arm.bots[place];
            let mark = if place < contenders { "" } else { " (field)" };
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
    (!grid.rows.is_empty()).then(|| grid.without_empty_columns())
}

pub(super) fn sections(evidence: &Evidence) -> [Section; 3] {
    let unit = evidence.unit();
    let arms = charted(evidence);
    let contests = arms.iter().filter(|arm| comparable(arm).len() > 2);
    let matrices = contests.map(|arm| Block::Chart(head_to_head(arm, unit)));
    let causes = arms.iter().filter_map(|arm| causes(evidence, arm));
    let distributions = arms.iter().map(|arm| distribution(arm, unit));
    [
        Section::new("Who beats whom?", matrices.chain(comparisons(evidence))),
        Section::new("Where do the gaps come from?", causes.map(Block::Chart)),
        Section::new("How much do single games vary?", distributions.map(Block::Chart)),
    ]
}

/// How often each bot finished above each other one or, if some never met, their differences.
fn head_to_head(arm: &ArmFindings, unit: &str) -> Chart {
    let bots = comparable(arm);
    let metric = arm.layout.metric;
    if bots.iter().tuple_combinations().all(|(&a, &b)| arm.bots[a].head_to_head[b].is_some()) {
        let plot = Plot::bot_by_bot(arm, &bots, |a, b| {
            Some(HeatCell::of_share(arm.bots[a].head_to_head[b]?.win_share))
        });
        return Chart::new(format!("{}: % of meetings won by the row", heading(arm)), plot);
    }
    let differences = arm.comparisons.iter().filter(|c| c.metric == metric);
    let widest = differences.map(|c| c.difference.value.abs()).fold(1e-9, f64::max);
    let plot = Plot::bot_by_bot(arm, &bots, |a, b| {
        let c = arm.compare(a, b, metric)?;
        let text = fixed(c.shown().value, 0) + if c.is_significant() { "" } else { "?" };
        Some(HeatCell { shade: c.difference.value / widest, text })
    });
    Chart::new(format!("{}: row minus column, {}", heading(arm), axis(metric, unit)), plot)
        .noting("A question mark is an undecided comparison.")
}

/// Each bot's score minus the best one's, by source.
fn causes(evidence: &Evidence, arm: &ArmFindings) -> Option<Chart> {
    let bots = comparable(arm);
    let (&best, rest) = bots.split_first()?;
    let comparisons = rest.iter().filter_map(|&bot| arm.compare(bot, best, Metric::Score));
    let (rows, gaps): (Vec<_>, Vec<_>) =
        comparisons.map(|c| (arm.name(c.a).to_string(), evidence.sources(&c))).unzip();
    let sources = gaps.first().filter(|sources| !sources.is_empty())?;
    let widest = gaps.iter().flatten().map(|(_, gap)| gap.value.abs()).fold(1e-9, f64::max);
    let cells =
        gaps.iter().map(|row| row.iter().map(|&(_, gap)| Some(gap_cell(gap, widest))).collect());
    let columns = sources.iter().map(|(name, _)| name.to_string()).collect();
    let title = format!(
        "{}: {} compared with {}, by source",
        heading(arm),
        evidence.unit(),
        arm.name(best)
    );
    let chart = Chart::new(title, Plot::Heat { rows, columns, cells: cells.collect() });
    Some(
        chart.noting(
            "On the same deals. A question mark means that the difference is not significant.",
        ),
    )
}

fn gap_cell(gap: Interval, widest: f64) -> HeatCell {
    let mark = if gap.excludes_zero() || gap.half_width() == 0.0 { "" } else { "?" };
    HeatCell { shade: gap.value / widest, text: fixed(gap.value, 1) + mark }
}

fn comparisons(evidence: &Evidence) -> Option<Block> {
    let header = ["arm", "role", "ahead", "behind", "in", "by", "verdict", "mostly from"];
    let mut grid = Grid::new(header, []);
    for arm in played(evidence) {
        for c in arm.comparisons.iter().filter(|c| arm.role_of(c.a) == arm.role_of(c.b)) {
            let c = c.ahead_first();
            grid.rows.push(row![
                arm.layout.name,
                arm.role,
                arm.name(c.a),
                arm.name(c.b),
                axis(c.metric, evidence.unit()),
                estimate(c.shown()),
                if c.is_significant() { "decided".into() } else { undecided(&c) },
                cause(evidence, &c).filter(|_| c.is_significant() && c.metric == Metric::Score)
            ]);
            if grid.rows.len() > MAX_COMPARISONS {
                return None;
            }
        }
    }
    (!grid.rows.is_empty())
        .then(|| Block::Details("Every comparison".into(), grid.without_empty_columns()))
}

fn distribution(arm: &ArmFindings, unit: &str) -> Chart {
    let bots = comparable(arm).into_iter().map(|bot| &arm.bots[bot]);
    let rows = bots.map(|bot| (bot.name.clone(), bot.scores.clone())).collect();
    Chart::new(format!("{}: {unit} in single games", heading(arm)), Plot::Histograms { rows })
}
