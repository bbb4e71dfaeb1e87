//! Claims as a chart, a table and a CSV file.

use serde_json::Value as Json;

use super::{Claim, Standing};
use crate::grid::{Grid, interval_cells, number, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{estimate, shown};
use crate::report::{Block, Evidence, Section};

/// The rows of `claims.csv`.
pub fn grid(claims: &[Claim]) -> Grid {
    let rows = claims.iter().map(|claim| {
        let mean = claim.spread.mean;
        let mut row = row![claim.name];
        row.extend(interval_cells(claim.range()));
        row.extend(row![number(claim.spread.holds), claim.standing.name()]);
        row.extend(row![number(mean.low), number(mean.high), claim.metric.name(), claim.says]);
        row.extend(claim.turn.as_ref().map_or(vec![Json::Null; 4], |turn| {
            let [if_true, otherwise] =
                [turn.if_true, turn.otherwise].map(|side| number(side.mean.value));
            row![turn.key, turn.condition, if_true, otherwise]
        }));
        row
    });
    let claim = [
        "claim",
        "value",
        "low",
        "high",
        "holds",
        "verdict",
        "mean_low",
        "mean_high",
        "metric",
        "says",
    ];
    let turn = ["turns_on", "condition", "value_if", "value_otherwise"];
    Grid::new([&claim[..], &turn].concat(), rows)
}

/// The ranges of `claims`, sorted into panels by how they stand.
pub fn chart(title: &str, claims: &[&Claim], evidence: &Evidence) -> Block {
    let is_drawn = evidence.unknowns.count() > 0;
    let headings = [
        (Standing::Holds, if is_drawn { "Holds in nine of ten rulesets" } else { "Clear" }),
        (Standing::Depends, "Depends on your copy"),
        (Standing::Undecided, "Too close to call"),
    ];
    let panels = headings.map(|(standing, heading)| {
        let own = claims.iter().filter(|claim| claim.standing == standing);
        (heading.into(), own.map(|claim| (claim.says.clone(), claim.range())).collect())
    });
    let note = match is_drawn {
        true => {
            "A dot is the mean over the plausible rulesets. Its bar holds nine in ten of them, with the luck of the games taken out."
        }
        false => "A bar is the 95% interval, under the rules as given.",
    };
    Block::Chart(Chart::new(title, Plot::Captioned(panels.into())).noting(note))
}

/// Every claim of a run over plausible rulesets.
pub(in crate::report) fn section(claims: &[Claim], evidence: &Evidence) -> Option<Section> {
    if evidence.unknowns.count() == 0 {
        return None;
    }
    let rows = claims.iter().map(|claim| {
        let turn = claim.turn.as_ref().map(|turn| {
            let [if_true, otherwise] =
                [turn.if_true, turn.otherwise].map(|side| shown(claim.metric, side.mean).value);
            format!("{if_true:+.1} if {}, and otherwise {otherwise:+.1}", turn.condition)
        });
        let holds = format!("{:.0}%", 100.0 * claim.spread.holds);
        row![
            claim.says,
            estimate(shown(claim.metric, claim.range())),
            holds,
            claim.standing.name(),
            turn
        ]
    });
    let grid =
        Grid::new(["claim", "mean and range", "same sign in", "verdict", "varies most with"], rows);
    let caption = "Each range holds nine in ten of the plausible rulesets";
    let blocks = (!claims.is_empty()).then(|| Block::Details(caption.into(), grid));
    Some(Section::new("What does each claim turn on?", blocks).page_only())
}
