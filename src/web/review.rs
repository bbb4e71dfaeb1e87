//! A game to step through: first as it was played, and then with its review.

use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_engine::erased::GameState;
use innsight_lab::catalog::ListedGame;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::replay::{PlayedGame, Replay};
use innsight_lab::jobs::review::{Notebook, Reviewer, USUAL_EFFORT};
use innsight_lab::jobs::stored_game::neighbours;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::feed::{Feed, Message};
use super::view::Setting;
use super::{App, results};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// A game's file, or with `game_id` a results folder.
    name: String,
    game_id: Option<u64>,
    /// The seat to review in a game of a run. A person's game is reviewed for the person.
    #[serde(default)]
    seat: usize,
}

/// A replay as the page reads it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Review {
    #[serde(flatten)]
    replay: Replay,
    setting: Setting,
    /// The steps with a mistake, by their index.
    worst_first: Vec<usize>,
    /// The games before and after it in its run.
    neighbours: [Option<u64>; 2],
}

impl Review {
    pub(super) fn of(mut replay: Replay) -> Result<Self> {
        let setting = Setting::new(&replay.game, &*replay.table)?;
        // The scenes would be most of the page, and a game's own drawing does without them.
        for step in replay.steps.iter_mut().filter(|_| setting.drawn) {
            step.scene.clear();
            step.mistake
                .iter_mut()
                .flat_map(|mistake| &mut mistake.line)
                .for_each(|mv| mv.scene.clear());
        }
        let worst_first = replay.mistakes().iter().map(|(step, _)| step.number - 1).collect();
        Ok(Self { replay, setting, worst_first, neighbours: [None; 2] })
    }
}

/// The reviewer for games like the one at `table`. It waits for a fit, if the rules need one.
pub(super) fn reviewer(
    app: &App,
    game: &Arc<ListedGame>,
    table: &dyn GameState,
    feed: &Feed,
) -> Result<Reviewer> {
    let mut adviser = game.adviser(table, None)?;
    if let Some(fit) = app.fitter.wanted(game, std::slice::from_ref(&adviser.spec), table)? {
        adviser = adviser.given(game, table, &app.fitter.wait(&fit, feed)?)?;
    }
    Reviewer::new(game, table, adviser, USUAL_EFFORT, Metric::Win)
}

/// `game` with its review. Whatever was weighed before under the same `name` is not weighed again.
pub(super) fn reviewed(
    app: &App,
    game: &PlayedGame,
    name: &str,
    what: &str,
    feed: &Feed,
) -> Result<Replay> {
    let notebook = Notebook::of(&app.folder.root().join(name).to_string_lossy());
    let reviewer = reviewer(app, &game.game, game.session.state(), feed)?.with_notebook(notebook);
    let workers = Workers::new(None, &feed.stop)?;
    feed.with_progress(what, |bar| game.replay(Some(&reviewer), &workers, bar))
}

pub(super) fn send(app: &App, asked: &Asked, feed: &Feed) -> Result<()> {
    let Asked { name, seat, .. } = asked;
    let (game, name, neighbours) = match asked.game_id {
        Some(id) => {
            let (folder, run) = results::open(app, name)?;
            let game = PlayedGame::of_run(&app.catalog, &folder, id, &feed.stop)?;
            game.session.state().check_seat(*seat)?;
            (
                PlayedGame { reviewed: Some(*seat), ..game },
                format!("{name}/{id}"),
                neighbours(&run, id),
            )
        }
        None => (PlayedGame::of_saved(&Board::read(app, name)?.saved)?, name.clone(), [None; 2]),
    };
    let send = |replay| {
        Review::of(replay)
            .map(|review| feed.send(Message::Review(Review { neighbours, ..review }.into())))
    };
    send(game.replay(None, &Workers::new(None, &feed.stop)?, &ProgressBar::hidden())?)?;
    send(reviewed(app, &game, &name, "Weighing the decisions", feed)?)
}
