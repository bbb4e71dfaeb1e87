//! `innsight replay`.

use std::path::PathBuf;

use indicatif::ProgressBar;
use innsight_core::text::{and_list, inert};
use innsight_core::{Error, Result, limits};
use innsight_engine::advice::Effort;
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::jobs::replay::{PlayedGame, Replay, ReplayedMove};
use innsight_lab::jobs::review::{Mistake, Reviewer, USUAL_EFFORT};
use innsight_lab::report::scene;
use innsight_lab::report::terminal::wrapped;
use innsight_lab::store::{SavedGame, check_page, write_page};
use serde_json::{Value as Json, json};

use super::advise::AdviserFlags;
use super::flags::{FormatFlag, MONITOR, ThreadsFlag, whole};
use super::signals::interrupt;
use super::{examples, output};
use crate::web::replay_page;

const MAX_MISTAKES: usize = 5;

/// Show one recorded game move by move
#[derive(clap::Args)]
#[command(after_help = examples::REPLAY)]
pub(super) struct Args {
    /// A results folder, a saved game, or a real game that the board follows
    #[arg(value_name = "DIR|FILE")]
    source: PathBuf,
    /// The game_id in that folder's games.csv
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX), allow_hyphen_values = true)]
    game_id: Option<u64>,
    /// Mark the costliest decisions, with the better move
    #[arg(long)]
    review: bool,
    /// Playouts for each reviewed decision
    #[arg(long, value_name = "N", requires = "review", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    /// Write a page that steps through the game [default: game-N.html in the folder, or beside the saved game]
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    html: Option<Option<PathBuf>>,
    /// Let the page replace a file that innsight did not write
    #[arg(long, requires = "html")]
    force: bool,
    #[command(flatten)]
    adviser: AdviserFlags,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    format: FormatFlag,
}

const COLUMNS: [&str; 13] = [
    "number", "round", "seat", "bot", "notation", "move", "forced", "cost", "better", "win_cost",
    "grade", "why", "win",
];

fn cells(replay: &Replay, step: &ReplayedMove) -> Vec<Json> {
    let mistake = step.mistake.as_ref();
    row![
        step.number,
        step.round,
        step.seat,
        replay.names[step.seat],
        step.notation,
        step.text,
        step.forced,
        mistake.map(|mistake| number(mistake.cost.value)),
        mistake.map(|mistake| &mistake.better),
        mistake.map(|mistake| number(mistake.win_cost.value)),
        mistake.map(|mistake| mistake.grade),
        mistake.and_then(|mistake| mistake.why.as_ref()),
        step.prospects.get(step.seat).map(|prospect| number(prospect.win)),
    ]
}

/// A move under its number, with `more` after it.
fn numbered(replay: &Replay, step: &ReplayedMove, more: &str) -> String {
    let line = format!("{}: {}{more}", replay.names[step.seat], step.text);
    wrapped(&line, &format!("{:>3}. ", step.number))
}

fn text(replay: &Replay) -> String {
    let mut out = wrapped(&replay.title, "") + "\n" + &scene::draw(&replay.opening) + "\n";
    let worst: Vec<_> = replay.mistakes().into_iter().take(MAX_MISTAKES).collect();
    for step in &replay.steps {
        out += &numbered(replay, step, "");
        if let Some((_, mistake)) = worst.iter().find(|(marked, _)| marked.number == step.number) {
            out += &wrapped(&mistake.describe(replay.unit), "  ?? ");
        }
        out.extend(step.events.iter().map(|event| wrapped(event, "       ")));
    }
    if let Some(last) = replay.steps.last() {
        out += &format!("\n{}\n", scene::draw(&last.scene));
    }
    if replay.reviewed {
        out += &review(replay, &worst);
    }
    if !replay.scores.is_empty() {
        let seats = replay.names.iter().zip(&replay.scores);
        let scores = and_list(seats.map(|(name, score)| format!("{name} {score}")));
        out += &wrapped(&format!("Final {}: {scores}.", replay.unit), "");
    }
    out.extend(replay.remarks.iter().map(|remark| wrapped(remark, "")));
    out
}

fn review(replay: &Replay, worst: &[(&ReplayedMove, &Mistake)]) -> String {
    let mut out = String::from(match worst {
        [] => "The review found no clear mistake.\n",
        _ => "The costliest decisions:\n",
    });
    for (step, mistake) in worst {
        out += &numbered(replay, step, &format!("; {}", mistake.describe(replay.unit)));
    }
    for account in &replay.accounts {
        let summary = format!(
            "{} could expect {:.0} {} at the start. Clear mistakes changed that by {:+.0}, and luck, rivals and smaller slips by {:+.0}.",
            replay.names[account.seat],
            account.start.score,
            replay.unit,
            0.0 - account.mistakes.score,
            account.luck.score
        );
        out += &wrapped(&summary, "");
    }
    out + "\n"
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let stop = interrupt();
        let (played, beside) = match (self.source.is_dir(), self.game_id) {
            (true, Some(id)) => (
                PlayedGame::of_run(catalog, &self.source, id, &stop)?,
                self.source.join(format!("game-{id}.html")),
            ),
            (true, None) => {
                return Err(Error::input(
                    "say which game with --game-id N; games.csv has the numbers",
                ));
            }
            (false, None) => (
                PlayedGame::of_saved(&SavedGame::read(catalog, &self.source)?)?,
                self.source.with_extension("html"),
            ),
            (false, Some(_)) => {
                return Err(Error::reading(&self.source, "--game-id needs the folder of a run"));
            }
        };
        let page = self.html.map(|path| path.unwrap_or(beside));
        if let Some(page) = &page {
            check_page(page, self.force)?;
        }
        let mut reviewer = None;
        if self.review {
            reviewer = Some(Reviewer {
                adviser: self.adviser.adviser(&played.game, played.session.state())?,
                effort: self.iterations.map_or(USUAL_EFFORT, Effort::Playouts),
                metric: self.adviser.metric,
            });
        }
        let workers = Workers::new(self.threads.get(), &stop)?;
        let bar = if self.review { MONITOR.bar(0, "decisions") } else { ProgressBar::hidden() };
        let replay = played.replay(reviewer.as_ref(), &workers, &bar)?;
        drop(bar);
        if let Some(page) = page {
            write_page(&page, &replay_page(&replay)?, self.force)?;
            MONITOR.say(format!("The page: {}", inert(&page.to_string_lossy())));
        }
        let grid = Grid::new(COLUMNS, replay.steps.iter().map(|step| cells(&replay, step)));
        let json = json!({
            "title": replay.title,
            "bots": replay.names,
            "scores": replay.scores,
            "remarks": replay.remarks,
            "moves": grid.to_json(),
            "accounts": replay.accounts,
        });
        output::choose(self.format.format, || text(&replay), &grid, || json)
    }
}
