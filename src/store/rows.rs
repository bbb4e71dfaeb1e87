//! The rows of `games.csv` and `decisions.csv`, as text.

use std::fmt::Write;

use serde_json::{Value as Json, json};

use crate::experiment::Experiment;
use crate::experiment::{Fixture, Played, SeatResult};
use crate::game::Measure;
use crate::grid::{Grid, number, row};
use crate::registry::GameState;

pub(super) const COLUMNS: [&str; 8] =
    ["arm", "game_id", "deal", "seat", "bot", "score", "rank", "win"];
pub(super) const FORFEIT: &str = "forfeit";
pub(super) const MOVES: &str = "moves";

/// One line of CSV.
fn line(cells: Vec<Json>) -> String {
    Grid::new([""; 0], [cells])
        .to_csv()
        .split_once('\n')
        .map(|(_, line)| line.into())
        .unwrap_or_default()
}

/// Text as a CSV cell. Plain words, the usual case, need no quoting.
fn cell(text: &str, out: &mut String) {
    if text.bytes().all(|b| b.is_ascii_alphanumeric() || b" :_".contains(&b)) {
        out.push_str(text);
    } else {
        out.push_str(line(row![text]).trim_end_matches('\n'));
    }
}

/// Writes an experiment's rows. A game's lines never hold a line break of their own, so a torn
/// file can be cut back to its last whole line.
pub(crate) struct Rows {
    /// Each arm's name and its bots' names, as cells.
    names: Vec<(String, Vec<String>)>,
    keeps_moves: bool,
    pub(super) games_header: String,
}

impl Rows {
    pub(crate) fn new(experiment: &Experiment) -> Self {
        let name = |name: &str| {
            let mut out = String::new();
            cell(name, &mut out);
            out
        };
        let arm = |arm: &crate::experiment::Arm| {
            (name(&arm.name), arm.bots.iter().map(|bot| name(&bot.name)).collect())
        };
        let keeps_moves = !experiment.is_repeatable();
        let own = experiment.game.measures().iter();
        let header =
            COLUMNS.iter().chain(own).chain([&FORFEIT]).chain(keeps_moves.then_some(&MOVES));
        Self {
            names: experiment.arms.iter().map(arm).collect(),
            keeps_moves,
            games_header: line(header.map(|name| json!(name)).collect()),
        }
    }

    pub(crate) fn game(&self, fixture: &Fixture, seats: &[SeatResult]) -> String {
        let (arm, bots) = &self.names[fixture.arm];
        let mut out = String::with_capacity(160 * seats.len());
        // Writing to a String cannot fail.
        for (seat, result) in seats.iter().enumerate() {
            let SeatResult { score, rank, win, .. } = result;
            let _ = write!(
                out,
                "{arm},{},{},{seat},{},{},{rank},{win},",
                fixture.id, fixture.deal, bots[result.bot], *score as i64
            );
            for measure in &result.measures {
                match measure {
                    Measure::Count(n) => out.push_str(itoa::Buffer::new().format(*n)),
                    Measure::Words(words) => cell(words, &mut out),
                }
                out.push(',');
            }
            cell(&result.forfeit, &mut out);
            if self.keeps_moves {
                let moves: Vec<String> = result.moves.iter().map(|mv| mv.0.to_string()).collect();
                let _ = write!(out, ",{}", moves.join(" "));
            }
            out.push('\n');
        }
        out
    }

    pub(super) fn decisions_header(board: &dyn GameState) -> String {
        let mut header = row![
            "game_id",
            "arm",
            "deal",
            "decision",
            "seat",
            "bot",
            "move",
            "action",
            "legal_moves",
            "legal_actions",
            "visit_shares",
            "final_score",
            "final_rank",
            "final_win",
        ];
        board.features(0, &mut |name, _| header.push(format!("f_{name}").into()));
        line(header)
    }

    pub(crate) fn decisions(
        &self,
        board: &dyn GameState,
        fixture: &Fixture,
        played: &Played,
    ) -> String {
        let (arm, bots) = &self.names[fixture.arm];
        let mut out = String::new();
        for (index, decision) in played.decisions.iter().enumerate() {
            let (seat, result) = (decision.seat, &played.seats[decision.seat]);
            let total: f64 = decision.visits.iter().map(|&(_, visits)| f64::from(visits)).sum();
            let share = |mv| {
                number(
                    decision
                        .visits
                        .iter()
                        .find(|(visited, _)| visited == mv)
                        .map_or(0.0, |&(_, n)| f64::from(n) / total),
                )
            };
            let list = |item: &dyn Fn(_) -> Json| {
                decision.legal.iter().map(item).collect::<Json>().to_string()
            };
            let mut cells = row![
                board.notation(decision.chosen),
                decision.chosen.0,
                list(&|&mv| board.notation(mv).into()),
                list(&|mv| mv.0.into()),
                (total > 0.0).then(|| list(&share)),
                result.score as i64,
                result.rank,
                result.win,
            ];
            cells.extend(decision.features.iter().map(|&value| Json::from(value)));
            let _ = write!(
                out,
                "{},{arm},{},{index},{seat},{},{}",
                fixture.id,
                fixture.deal,
                bots[result.bot],
                line(cells)
            );
        }
        out
    }
}
