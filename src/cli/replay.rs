//! `innsight replay`.

use std::path::PathBuf;

use serde_json::json;

use super::advise::AdviserFlags;
use super::examples;
use super::flags::{FormatFlag, MONITOR, ThreadsFlag, interrupt, whole};
use super::output;
use crate::advice::Effort;
use crate::catalog::Catalog;
use crate::experiment::Workers;
use crate::grid::{Grid, number, row};
use crate::jobs::replay::{Record, Replay, Step};
use crate::jobs::review::{Reviewer, USUAL_EFFORT};
use crate::report::scene;
use crate::report::terminal::wrapped;
use crate::store::{SavedGame, check_page, write_page};
use crate::text::{and_list, inert};
use crate::web::replay_page;
use crate::{Error, Result, limits};

const MOST_MISTAKES: usize = 5;

/// Show one recorded game move by move
#[derive(clap::Args)]
#[command(after_help = examples::REPLAY)]
pub(super) struct Args {
    /// A results folder, or a game saved by `innsight play`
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

fn text(replay: &Replay) -> String {
    let mut out = wrapped(&replay.title, "") + "\n" + &scene::draw(&replay.opening) + "\n";
    let worst: Vec<_> = replay.mistakes().into_iter().take(MOST_MISTAKES).collect();
    for step in &replay.steps {
        out += &wrapped(
            &format!("{}: {}", replay.names[step.seat], step.text),
            &format!("{:>3}. ", step.number),
        );
        if let Some((_, mistake)) = worst.iter().find(|(marked, _)| marked.number == step.number) {
            out += &wrapped(&mistake.describe(replay.unit), "  ?? ");
        }
        step.events.iter().for_each(|event| out += &wrapped(event, "       "));
    }
    replay.steps.last().iter().for_each(|last| out += &format!("\n{}\n", scene::draw(&last.scene)));
    if replay.reviewed {
        out += if worst.is_empty() {
            "The review found no clear mistake.\n"
        } else {
            "The costliest decisions:\n"
        };
        for (step, mistake) in &worst {
            out += &wrapped(
                &format!(
                    "{}: {}; {}",
                    replay.names[step.seat],
                    step.text,
                    mistake.describe(replay.unit)
                ),
                &format!("{:>3}. ", step.number),
            );
        }
        for account in &replay.accounts {
            let summary = format!(
                "{} could expect {:.0} {} at the start. Clear mistakes made {:+.0}; luck, rivals and smaller slips made {:+.0}.",
                replay.names[account.seat],
                account.start.score,
                replay.unit,
                0.0 - account.mistakes.score,
                account.luck.score
            );
            out += &wrapped(&summary, "");
        }
        out.push('\n');
    }
    let scores = and_list(
        replay.names.iter().zip(&replay.scores).map(|(name, score)| format!("{name} {score}")),
    );
    let scores = (!scores.is_empty()).then(|| format!("Final {}: {scores}.", replay.unit));
    out + &scores.iter().chain(&replay.remarks).map(|line| wrapped(line, "")).collect::<String>()
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let stop = interrupt();
        let (record, beside) = match (self.source.is_dir(), self.game_id) {
            (true, Some(id)) => (
                Record::of_run(catalog, &self.source, id, &stop)?,
                self.source.join(format!("game-{id}.html")),
            ),
            (true, None) => {
                return Err(Error::input(
                    "say which game with --game-id N; games.csv has the numbers",
                ));
            }
            (false, None) => (
                Record::of_saved(&SavedGame::read(&catalog.registry, &self.source)?),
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
                adviser: self.adviser.adviser(&*record.game, record.session.state())?,
                effort: self.iterations.map_or(USUAL_EFFORT, Effort::Playouts),
                metric: self.adviser.metric(),
            });
        }
        let replay =
            record.replay(reviewer.as_ref(), &Workers::new(self.threads.get(), &stop)?, MONITOR)?;
        if let Some(page) = page {
            write_page(&page, &replay_page(&replay)?, self.force)?;
            MONITOR.say(format!("The page: {}", inert(&page.to_string_lossy())));
        }
        let line = |step: &Step| {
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
        };
        let grid = Grid::new(
            [
                "number", "round", "seat", "bot", "notation", "move", "forced", "cost", "better",
                "win_cost", "grade", "why", "win",
            ],
            replay.steps.iter().map(line),
        );
        output::choose(
            self.format.format,
            || text(&replay),
            &grid,
            || json!({"title": replay.title, "bots": replay.names, "scores": replay.scores, "remarks": replay.remarks, "moves": grid.to_json(), "accounts": replay.accounts}),
        )
    }
}
