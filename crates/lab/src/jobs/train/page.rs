//! What a training achieved, in words, a table and a learning curve.

use innsight_core::text::{counted, thousands};

use super::trial::RANDOM_OPENING;
use super::{GAMES_TO_FIT, Trained, Trial};
use crate::experiment::findings::{Incidents, Verdict};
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
    let verdict = match trial.verdict() {
        Verdict::A => "better than",
        Verdict::B => "worse than",
        Verdict::Undecided => "not shown to be better than",
    };
    let mut deals = counted(trial.deals, "fresh deal");
    if trial.has_random_openings {
        deals += &format!(", each opened with {RANDOM_OPENING} random moves,");
    }
    let wins = trial.win().map(|win| format!("wins {} and ", percent(win))).unwrap_or_default();
    format!(
        "At the {} table it is {verdict} its starting point: on {deals} it {wins}has a margin of {} {unit}.",
        trial.table,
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

fn warnings(trained: &Trained) -> Vec<String> {
    let self_play = &trained.progress.incidents;
    // Self-play learns from a game that it cuts off, so that has a sentence of its own.
    let mut warnings = Incidents { cut_off: 0, ..self_play.clone() }.warnings("of self-play");
    if self_play.cut_off > 0 {
        warnings.push(format!(
            "Cut off unfinished, and scored as they stood: {} of the {} of self-play.",
            thousands(self_play.cut_off),
            counted(self_play.games, "game")
        ));
    }
    for trial in &trained.trials {
        warnings.extend(
            trial.incidents.warnings(&format!("of the trial at the {} table", trial.table)),
        );
    }
    if trained.is_unfitted {
        let [plain, if_better] = GAMES_TO_FIT.map(thousands);
        warnings.push(format!(
            "It does not count as trained for these rules. That takes {plain} games after which it is no worse, or {if_better} after which it is better."
        ));
    }
    warnings
}

/// `start` says what the training started from, and `command` is the one that repeats it.
pub fn document(trained: &Trained, unit: &str, start: &str, command: String) -> Document {
    let games = counted(trained.progress.games, "game");
    Document {
        points: None,
        title: format!("A network for {}", trained.network.header.game),
        subtitle: format!("{games} of self-play, starting from {start}"),
        answer: trained.trials.iter().map(|trial| verdict(trial, unit)).collect(),
        warnings: warnings(trained),
        opening: learning_curves(&trained.progress.curve, unit),
        sections: vec![Section::new("How is it repeated?", [Block::Command(command)])],
    }
}
