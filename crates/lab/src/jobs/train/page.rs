//! What a training achieved, in words, a table and a learning curve.

use innsight_core::text::{counted, thousands};
use serde_json::Value as Json;

use super::{Trained, Trial};
use crate::grid::{Grid, number, row};
use crate::report::chart::{Chart, Plot};
use crate::report::{Block, Document, Section, estimate, percent};
use crate::stats::Interval;

/// The final trials, in full precision.
pub fn results(trained: &Trained) -> Grid {
    let ends = |interval: Interval| [interval.value, interval.low, interval.high].map(number);
    let rows = trained.trials.iter().map(|trial| {
        let [lead, lead_low, lead_high] = ends(trial.lead());
        let [win, win_low, win_high] = trial.win().map_or([const { Json::Null }; 3], ends);
        row![
            trial.table,
            trial.seats,
            trial.deals,
            lead,
            lead_low,
            lead_high,
            win,
            win_low,
            win_high
        ]
    });
    let header = [
        "table",
        "seats",
        "deals",
        "lead",
        "lead_low",
        "lead_high",
        "win_rate",
        "win_low",
        "win_high",
    ];
    Grid::new(header, rows)
}

fn verdict(trial: &Trial, unit: &str) -> String {
    let (measure, level) = match trial.win() {
        Some(win) => (win, 1.0 / trial.seats as f64),
        None => (trial.lead(), 0.0),
    };
    let verdict = if measure.low > level {
        "better than"
    } else if measure.high < level {
        "worse than"
    } else {
        "not shown to be better than"
    };
    let wins = trial.win().map(|win| format!("wins {} and ", percent(win))).unwrap_or_default();
    format!(
        "At the {} table it is {verdict} its starting point: on {} it {wins}leads by {} {unit}.",
        trial.table,
        counted(trial.deals, "fresh deal"),
        estimate(trial.lead())
    )
}

fn curve(trained: &Trained, unit: &str) -> Vec<Block> {
    let points = &trained.progress.curve;
    let chart = |title: String, measure: fn(&Trial) -> Option<Interval>| {
        let plot = Plot::Lines {
            axis: "games of self-play".into(),
            ticks: points.iter().map(|(games, _)| thousands(*games)).collect(),
            series: vec![(
                "network".into(),
                points.iter().map(|(_, trial)| measure(trial)).collect(),
            )],
        };
        Block::Chart(Chart::new(title, plot))
    };
    let Some((_, first)) = points.first() else { return Vec::new() };
    let mut blocks = vec![
        Block::Text(format!(
            "Each point is the same {} at the {} table against the starting point, with a 95% interval.",
            counted(first.deals, "deal"),
            first.table
        )),
        chart(format!("Learning curve: lead over the start, in {unit}"), |trial| {
            Some(trial.lead())
        }),
    ];
    if first.win().is_some() {
        let title = "Wins against the starting point, in %".into();
        blocks.push(chart(title, |trial| trial.win().map(|win| win.scaled(100.0))));
    }
    blocks
}

/// `start` says what the training started from, and `command` is the one that repeats it.
pub fn document(trained: &Trained, unit: &str, start: &str, command: String) -> Document {
    let games = counted(trained.progress.games, "game");
    Document {
        title: format!("A network for {}", trained.network.header.game),
        subtitle: format!("{games} of self-play, starting from {start}"),
        answer: trained.trials.iter().map(|trial| verdict(trial, unit)).collect(),
        lead: curve(trained, unit),
        sections: vec![Section::new("How is it repeated?", [Block::Command(command)])],
        ..Document::default()
    }
}
