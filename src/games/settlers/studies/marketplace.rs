//! What the Marketplace is worth, under each candidate for the illegible Wrestling cost.

use crate::experiment::{Experiment, Metric};
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, HeatCell, Plot};
use crate::report::phrases::{amount, brief, estimate, shown};
use crate::report::{Block, Section};
use crate::report::{Setting, Written, distinct};
use crate::stats::Interval;
use crate::text::{and_list, capital};

const COST: &str = "market.wrestling_cost";
const STANDS: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];

/// One question: an answer for each row under each Wrestling cost.
struct Question {
    /// (row, cost, answer)
    cells: Vec<(String, String, Interval)>,
}

impl Question {
    fn get(&self, row: &str, cost: &str) -> Option<Interval> {
        self.cells.iter().find(|(r, c, _)| r == row && c == cost).map(|&(.., value)| value)
    }

    fn rows(&self) -> Vec<&String> {
        distinct(self.cells.iter().map(|(row, ..)| row))
    }

    fn costs(&self) -> Vec<&String> {
        distinct(self.cells.iter().map(|(_, cost, _)| cost))
    }

    /// The rows under `cost`, largest first.
    fn ranked(&self, cost: &str) -> Vec<(&String, Interval)> {
        let mut rows: Vec<_> =
            self.rows().into_iter().filter_map(|row| Some((row, self.get(row, cost)?))).collect();
        rows.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        rows
    }

    /// The answers under `cost`, and how the top one changes under the other costs.
    fn sentence(&self, opening: &str, cost: &str) -> Option<String> {
        let ranked = self.ranked(cost);
        let (top, _) = *ranked.first()?;
        let leader = |cost: &str| self.ranked(cost).first().map(|&(row, _)| row);
        let others: Vec<String> = self
            .costs()
            .into_iter()
            .filter_map(|c| Some(format!("{} (1 {c})", leader(c).filter(|&row| row != top)?)))
            .collect();
        let change = match (self.costs().len(), others.is_empty()) {
            (1, _) => String::new(),
            (_, true) => format!(" The highest estimate is {top} under every candidate cost."),
            (_, false) => {
                format!(" Under other costs the highest estimate is {}.", and_list(others))
            }
        };
        Some(format!(
            "{opening}: {}.{change}",
            and_list(ranked.iter().map(|(row, value)| format!("{} for {row}", estimate(*value))))
        ))
    }

    fn blocks(&self, title: &str, cost: &str) -> Vec<Block> {
        if self.cells.is_empty() {
            return Vec::new();
        }
        let (rows, costs) = (self.rows(), self.costs());
        let most =
            self.cells.iter().fold(1e-9, |most: f64, (.., value)| most.max(value.value.abs()));
        let cell = |row: &str, cost: &str| {
            self.get(row, cost)
                .map(|i| HeatCell { shade: i.value / most, text: format!("{:.1}", i.value) })
        };
        let heat = Plot::Heat {
            rows: rows.iter().map(ToString::to_string).collect(),
            columns: costs.iter().map(ToString::to_string).collect(),
            cells: rows
                .iter()
                .map(|row| costs.iter().map(|cost| cell(row, cost)).collect())
                .collect(),
        };
        let assumed =
            rows.iter().filter_map(|row| Some((row.to_string(), self.get(row, cost)?))).collect();
        let line = |row: &&String| {
            row![row]
                .into_iter()
                .chain(costs.iter().map(|cost| self.get(row, cost).map(brief).into()))
                .collect()
        };
        vec![
            Block::Chart(
                Chart::new(title, Plot::Intervals { rows: assumed, zero: true })
                    .noting(format!("If Wrestling costs 1 {cost}.")),
            ),
            Block::Chart(Chart::new("By the cost of Wrestling", heat)),
            Block::Table(Grid::new(
                ["Wrestling costs"].into_iter().chain(costs.iter().map(|cost| cost.as_str())),
                rows.iter().map(line),
            )),
        ]
    }
}

/// How the gap between the strongest and the weakest faction changes when all may visit.
fn gaps(
    arms: &[Setting<'_>],
    cost_of: &dyn Fn(&Setting<'_>) -> String,
) -> (Question, Vec<(String, String)>) {
    let (mut cells, mut notes) = (Vec::new(), Vec::new());
    let with = |access: &'static str| {
        arms.iter().filter(move |arm| {
            arm.sweeps(&["market.access"]) && arm.value("market.access") == access
        })
    };
    for cost in distinct(with("all").map(cost_of)) {
        let mut closed: Vec<&Setting<'_>> =
            with("none").filter(|arm| cost_of(arm) == cost).collect();
        closed.sort_by(|a, b| a.found.bots[0].score.value.total_cmp(&b.found.bots[0].score.value));
        let [weakest, .., strongest] = closed[..] else { continue };
        let gain = |arm: &Setting<'_>| {
            Some(
                with("all")
                    .find(|open| open.arm.group == arm.arm.group)?
                    .change(Metric::Score)?
                    .difference,
            )
        };
        let Some((top, bottom)) = gain(strongest).zip(gain(weakest)) else { continue };
        let change =
            Interval::around(top.value - bottom.value, top.half_width().hypot(bottom.half_width()));
        let gap = strongest.found.bots[0].score.value - weakest.found.bots[0].score.value;
        let verdict = match (change.low > 0.0, change.high < 0.0) {
            (true, _) => "widens",
            (_, true) => "narrows",
            _ => "does not clearly change",
        };
        let pair = format!(
            "{} and the {}",
            strongest.value("factions.lead"),
            weakest.value("factions.lead")
        );
        notes.push((cost.clone(), format!("A market open to all {verdict} the gap of {gap:.1} points between the {pair}: it moves by {}.", amount(change, "points"))));
        cells.push(("first less last".into(), cost, change));
    }
    (Question { cells }, notes)
}

pub(super) fn write(arms: &[Setting<'_>], experiment: &Experiment) -> Written {
    let Ok(assumed) =
        experiment.rules.get(COST).map(|cost| crate::text::inert(&cost.to_string().to_lowercase()))
    else {
        return Written::default();
    };
    let cost_of = |arm: &Setting<'_>| {
        Some(arm.value(COST)).filter(|cost| !cost.is_empty()).unwrap_or_else(|| assumed.clone())
    };
    let ask = |key: &str,
               metric: Metric,
               sign: f64,
               row: &dyn Fn(&Setting<'_>) -> Option<String>| {
        let cell = |arm: &Setting<'_>| {
            Some((
                row(arm)?,
                cost_of(arm),
                shown(metric, arm.change(metric)?.difference).scaled(sign),
            ))
        };
        Question { cells: arms.iter().filter(|arm| arm.sweeps(&[key])).filter_map(cell).collect() }
    };
    let faction = |arm: &Setting<'_>| {
        (arm.value("market.access") == "lead").then(|| arm.value("factions.lead"))
    };
    let stands = |arm: &Setting<'_>, open: bool| -> Vec<&str> {
        STANDS
            .into_iter()
            .filter(|stand| arm.value("market.stands").contains(stand) == open)
            .collect()
    };
    let only = |stands: Vec<&str>| (stands.len() == 1).then(|| stands[0].to_string());
    let questions = [
        (
            "Points from access",
            "Being the only one who may visit is worth, in points",
            ask("market.access", Metric::Score, 1.0, &faction),
        ),
        (
            "Win rate from access, points",
            "In points of win rate it is worth",
            ask("market.access", Metric::Win, 1.0, &faction),
        ),
        (
            "Points from one stand alone",
            "One stand alone is worth, in points",
            ask("market.stands", Metric::Score, 1.0, &|arm| only(stands(arm, true))),
        ),
        (
            "Points lost without a stand",
            "Of all four stands, losing one costs, in points",
            ask("market.stands", Metric::Score, -1.0, &|arm| only(stands(arm, false))),
        ),
        (
            "Points from one round's visit",
            "A market that opens in one round only is worth, in points",
            ask("market.round", Metric::Score, 1.0, &|arm| {
                Some(format!("round {}", arm.value("market.round")))
            }),
        ),
    ];
    let mut written = Written { has_own_tables: true, files: Vec::new(), ..Written::default() };
    for (title, opening, question) in &questions {
        written.answer.extend(question.sentence(opening, &assumed));
        written.sections.push(Section::new(capital(title), question.blocks(title, &assumed)));
    }
    let (gap, notes) = gaps(arms, &cost_of);
    if let Some((_, note)) = notes.iter().find(|(cost, _)| *cost == assumed) {
        let moved = |wider: bool| {
            and_list(
                gap.cells
                    .iter()
                    .filter(|(.., i)| if wider { i.low > 0.0 } else { i.high < 0.0 })
                    .map(|(_, cost, _)| cost),
            )
        };
        let under = |wider, verb| {
            Some(moved(wider))
                .filter(|costs| !costs.is_empty())
                .map(|costs| format!(" It {verb} with a cost of {costs}."))
        };
        written.answer.push(
            [Some(note.clone()), under(true, "widens"), under(false, "narrows")]
                .into_iter()
                .flatten()
                .collect(),
        );
    }
    written.sections.push(Section::new(
        "Change in the gap between factions, in points",
        gap.blocks("Change in the gap, points", &assumed).into_iter().skip(1),
    ));
    if !written.answer.is_empty() {
        written.answer.insert(0, format!("The figures in these sentences take the Wrestling stand to cost 1 {assumed}. The tables give every candidate."));
    }
    written
}
