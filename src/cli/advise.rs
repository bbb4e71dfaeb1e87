//! `innsight advise`.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;

use super::flags::{FormatFlag, RuleFlags, SeedFlag, ThreadsFlag, whole};
use super::output;
use crate::catalog::Catalog;
use crate::experiment::Workers;
use crate::game::Move;
use crate::grid::{Grid, number, row};
use crate::input::Entry;
use crate::registry::Situation;
use crate::report::terminal::wrapped;
use crate::report::{estimate, percent};
use crate::search::advice::{Advice, Effort, Ranked};
use crate::text::{and_list, counted};
use crate::{Result, limits};

/// The work that a seeded answer does by default: about two seconds of two cores.
const SEEDED_MOVES: u64 = 12_000_000;

/// Rank the moves in a position
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  innsight list innkeeper-middle > position.toml\n  innsight advise position.toml"
)]
pub(super) struct Args {
    /// A position file
    file: PathBuf,
    /// How long to think, such as 500ms [default: 2s; with --seed, a fixed amount of work instead]
    #[arg(long, conflicts_with = "iterations", allow_hyphen_values = true)]
    time: Option<String>,
    /// Playouts to share between the moves
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

fn verdict(advice: &Advice, unit: &str) -> String {
    let (best, close) = (&advice.moves[0], advice.moves.iter().filter(|mv| mv.close).count());
    match advice.moves.get(1) {
        _ if close > 1 && advice.exact => {
            format!("The first {close} moves are exactly as good as each other.")
        }
        _ if close > 1 => {
            format!("Too close to call between {}, marked with =.", counted(close, "move"))
        }
        Some(next) if advice.exact => {
            format!("Best: {}. It is exactly {:.2} {unit} ahead.", best.text, next.behind.value)
        }
        Some(next) => {
            format!("Best: {}. It is ahead by {} {unit}.", best.text, estimate(next.behind))
        }
        None => format!("Best: {}.", best.text),
    }
}

/// The verdict and the first `most` moves, within 80 columns. `number` labels a move, given its place.
pub(super) fn describe(
    advice: &Advice,
    unit: &str,
    most: usize,
    number: impl Fn(usize, Move) -> usize,
) -> String {
    let mut out = wrapped(&verdict(advice, unit), "") + "\n";
    let tied = advice.moves.iter().filter(|mv| mv.close).count() > 1;
    for (place, mv) in advice.moves.iter().enumerate().take(most) {
        out += &wrapped(
            &mv.text,
            &format!("{:>2}{} ", number(place, mv.mv), if tied && mv.close { "=" } else { "." }),
        );
        let (score, win) = match advice.exact {
            true => (format!("{:.2}", mv.score.value), format!("{:.1}%", 100.0 * mv.win.value)),
            false => (estimate(mv.score), percent(mv.win)),
        };
        let win = if advice.seats > 1 { format!(", wins {win}") } else { String::new() };
        out += &wrapped(&format!("final {unit} {score}{win}"), "    ");
        mv.reason.iter().for_each(|reason| out += &wrapped(reason, "    "));
    }
    out
}

fn notes(situation: &Situation) -> Vec<String> {
    let mut notes = vec![match situation.advice.exact {
        true => "The answer is exact: every later choice and draw was worked through.".to_string(),
        false => format!(
            "From {}, in which every seat then follows the game's heuristic. The 95% intervals cover chance and hidden cards, not better or worse play.",
            counted(situation.advice.moves.iter().map(|mv| mv.playouts).sum::<u64>(), "playout")
        ),
    }];
    if !situation.sampled.is_empty() && !situation.advice.exact {
        notes.push(format!("Left out, and so sampled: {}.", and_list(&situation.sampled)));
    }
    notes.push("Some rules are assumed; `innsight rules` shows which.".into());
    notes.extend(situation.caveats.iter().cloned());
    notes
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (file, game, rules) = self.rules.position(catalog, &self.file)?;
        let effort = match (&self.time, self.iterations, self.seed.seed) {
            (Some(time), ..) => Effort::Time(Entry::of_flag("time", time).duration()?),
            (None, Some(playouts), _) => Effort::Playouts(playouts),
            (None, None, Some(_)) => Effort::Moves(SEEDED_MOVES),
            (None, None, None) => Effort::Time(Duration::from_secs(2)),
        };
        let seed = if matches!(effort, Effort::Time(_)) {
            self.seed.seed.unwrap_or(0)
        } else {
            self.seed.or_fresh()
        };
        let never = AtomicBool::new(false);
        let situation = Workers::new(self.threads.get(), &never)?
            .pool
            .install(|| game.advise(&rules, &file, effort, seed))?;
        let (advice, notes) = (&situation.advice, notes(&situation));

        let columns = [
            "move", "value", "low", "high", "visits", "win", "win_low", "win_high", "close",
            "reason", "notation",
        ];
        let line = |mv: &Ranked| {
            let [value, low, high, win, win_low, win_high] = [
                mv.score.value,
                mv.score.low,
                mv.score.high,
                mv.win.value,
                mv.win.low,
                mv.win.high,
            ]
            .map(number);
            row![
                mv.text,
                value,
                low,
                high,
                mv.playouts,
                win,
                win_low,
                win_high,
                mv.close,
                mv.reason,
                mv.notation
            ]
        };
        let grid = Grid::new(columns, advice.moves.iter().map(line));
        let text = || {
            let forced = Some(situation.forced.join("; ")).filter(|moves| !moves.is_empty());
            let forced = forced
                .map(|moves| wrapped(&format!("First, with no choice: {moves}."), "") + "\n")
                .unwrap_or_default();
            forced
                + &describe(advice, game.unit(), usize::MAX, |place, _| place + 1)
                + "\n"
                + &notes.iter().map(|note| wrapped(note, "! ")).collect::<String>()
        };
        output::choose(
            self.format.format,
            text,
            &grid,
            || json!({"moves": grid.to_json(), "exact": advice.exact, "verdict": verdict(advice, game.unit()), "forced": situation.forced, "notes": notes}),
        )
    }
}
