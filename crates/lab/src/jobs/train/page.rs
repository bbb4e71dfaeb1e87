//! What a training achieved, in words, a table and a learning curve.

use innsight_core::text::{counted, thousands};

use super::{Trained, Trial};
use crate::grid::{Grid, interval_cells, row};
use crate::report::chart::{Chart, Plot};
use crate::report::{Block, Document, Section, estimate, percent};
use crate::stats::Interval;

/// The final trials, in full precision.
pub fn results(trained: &Trained) -> Grid {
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
    let rows = trained.trials.iter().map(|trial| {
        let mut row = row![trial.table, trial.seats, trial.deals];
        row.extend(interval_cells(trial.margin()));
        row.extend(trial.win().map(interval_cells).unwrap_or_default());
        row
    });
    Grid::new(header, rows)
}

fn verdict(trial: &Trial, unit: &str) -> String {
    let (measure, even) = match trial.win() {
        Some(win) => (win, 1.0 / trial.seats as f64),
        None => (trial.margin(), 0.0),
    };
    let verdict = if measure.low > even {
        "better than"
    } else if measure.high < even {
        "worse than"
    } else {
        "not shown to be better than"
    };
    let wins = trial.win().map(|win| format!("wins {} and ", percent(win))).unwrap_or_default();
    format!(
        "At the {} table it is {verdict} its starting point: on {} it {wins}has a margin of {} {unit}.",
        trial.table,
        counted(trial.deals, "fresh deal"),
        estimate(trial.margin())
    )
}

fn curve_chart(
    title: &str,
    curve: &[(u64, Trial)],
    measure: fn(&Trial) -> Option<Interval>,
) -> Block {
    let ticks = curve.iter().map(|(games, _)| thousands(*games)).collect();
    let series = vec![("network".into(), curve.iter().map(|(_, trial)| measure(trial)).collect())];
    Block::Chart(Chart::new(
        title,
        Plot::Lines { axis: "games of self-play".into(), ticks, series },
    ))
}

fn learning_curves(curve: &[(u64, Trial)], unit: &str) -> Vec<Block> {
    let Some((_, first)) = curve.first() else { return Vec::new() };
    let note = format!(
        "Each point is the same {} at the {} table against the starting point, with a 95% interval.",
        counted(first.deals, "deal"),
        first.table
    );
    let title = format!("Learning curve: margin over the start, in {unit}");
    let mut blocks = vec![Block::Text(note), curve_chart(&title, curve, |t| Some(t.margin()))];
    if first.win().is_some() {
        let title = "Wins against the starting point, in %";
        blocks.push(curve_chart(title, curve, |t| Some(t.win()?.scaled(100.0))));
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
        opening: learning_curves(&trained.progress.curve, unit),
        sections: vec![Section::new("How is it repeated?", [Block::Command(command)])],
        ..Document::default()
    }
}
