//! `innsight replay`.

use std::path::PathBuf;

use indicatif::ProgressBar;
use innsight_core::game::Metric;
use innsight_core::text::{and_list, inert};
use innsight_core::{Error, Result, limits};
use innsight_engine::advice::{Effort, Estimate};
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::jobs::replay::{PlayedGame, Replay, ReplayedMove};
use innsight_lab::jobs::review::{Account, Mistake, Reviewer, USUAL_EFFORT};
use innsight_lab::report::phrases::fixed;
use innsight_lab::report::scene;
use innsight_lab::report::terminal::wrapped;
use innsight_lab::store::{SavedGame, page_file, sealed};
use serde_json::{Value as Json, json};

use super::advise::AdviserFlags;
use super::flags::{FormatFlag, MONITOR, ThreadsFlag, save_result, whole};
use super::signals::interrupt;
use super::{examples, output};
use crate::web::replay_page;

const MAX_MISTAKES: usize = 5;

/// Show one recorded game move by move
#[derive(clap::Args)]
#[command(after_help = examples::REPLAY, group = clap::ArgGroup::new("reviewing").multiple(true))]
pub(super) struct Args {
    /// A results folder, a saved game, or a real game that the board follows
    #[arg(value_name = "DIR|FILE")]
    source: PathBuf,
    /// The game_id in that folder's games.csv
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX), allow_hyphen_values = true)]
    game_id: Option<u64>,
    /// Mark the costliest decisions, with the better move
    #[arg(long, group = "reviewing")]
    review: bool,
    /// Playouts for each reviewed decision; half as many pairs of games may confirm a mistake
    #[arg(long, value_name = "N", requires = "reviewing", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    /// Write a page that steps through the game and its review [default: game-N.html in the folder, or beside the saved game]
    #[arg(long, value_name = "FILE", num_args = 0..=1, group = "reviewing")]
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

const COLUMNS: [&str; 17] = [
    "number",
    "round",
    "seat",
    "bot",
    "notation",
    "move",
    "forced",
    "cost",
    "better",
    "win_cost",
    "grade",
    "why",
    "win",
    "cost_low",
    "cost_high",
    "win_cost_low",
    "win_cost_high",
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
        mistake.map(|mistake| number(mistake.loss.score.value)),
        mistake.map(|mistake| &mistake.better),
        mistake.map(|mistake| number(mistake.loss.win.value)),
        mistake.map(|mistake| mistake.grade),
        mistake.map(|mistake| &mistake.why),
        step.prospects.get(step.seat).map(|prospect| number(prospect.win)),
        mistake.map(|mistake| number(mistake.loss.score.low)),
        mistake.map(|mistake| number(mistake.loss.score.high)),
        mistake.map(|mistake| number(mistake.loss.win.low)),
        mistake.map(|mistake| number(mistake.loss.win.high)),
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
            out += &wrapped(&mistake.describe(), "  ?? ");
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
        out += &numbered(replay, step, &format!("; {}", mistake.describe()));
    }
    for account in &replay.accounts {
        out += &wrapped(&account_in_words(replay, account), "");
    }
    out + "\n"
}

fn account_in_words(replay: &Replay, account: &Account) -> String {
    let figure = |estimate: Estimate| match account.metric {
        Metric::Win => 100.0 * estimate.win,
        Metric::Score => estimate.score,
    };
    let unit = if account.metric == Metric::Win { "wins in 100" } else { replay.unit };
    let luck = figure(account.luck);
    format!(
        "{} could expect {} {unit} at the start. Clear mistakes cost {}. Luck, rivals and smaller slips {} {}.",
        replay.names[account.seat],
        fixed(figure(account.start), 0),
        fixed(figure(account.mistakes), 0),
        if luck < 0.0 { "cost" } else { "brought" },
        fixed(luck.abs(), 0)
    )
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
        let page =
            self.html.map(|path| page_file(&path.unwrap_or(beside), self.force)).transpose()?;
        let workers = Workers::new(self.threads.get(), &stop)?;
        let mut reviewer = None;
        if self.review || page.is_some() {
            let (game, table) = (&played.game, played.session.state());
            let adviser = self.adviser.adviser(game, table, &workers)?;
            let effort = self.iterations.map_or(USUAL_EFFORT, Effort::Playouts);
            reviewer = Some(Reviewer::new(game, table, adviser, effort, self.adviser.metric)?);
        }
        let bar =
            if reviewer.is_some() { MONITOR.bar(0, "decisions") } else { ProgressBar::hidden() };
        let replay = played.replay(reviewer.as_ref(), &workers, &bar)?;
        drop(bar);
        if let Some(mut page) = page {
            save_result(&mut page, sealed(&replay_page(&replay)?))?;
            MONITOR.say(format!("The page: {}", inert(&page.path().to_string_lossy())));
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
