//! A game to step through: first as it was played, and then with its review.

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::replay::{PlayedGame, Replay};
use innsight_lab::jobs::review::{Reviewer, USUAL_EFFORT};
use innsight_lab::store;
use serde::{Deserialize, Serialize};

use super::App;
use super::board::Board;
use super::feed::{Feed, Message};
use super::view::Setting;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// A game's file, or with `game_id` a results folder.
    name: String,
    game_id: Option<u64>,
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
}

impl Review {
    pub(super) fn of(mut replay: Replay) -> Result<Self> {
        let setting = Setting::new(&replay.game, &replay.rules)?;
        // The scenes would be most of the page, and a game's own drawing does without them.
        if setting.drawn {
            replay.steps.iter_mut().for_each(|step| step.scene.clear());
        }
        let worst_first = replay.mistakes().iter().map(|(step, _)| step.number - 1).collect();
        Ok(Self { replay, setting, worst_first })
    }
}

pub(super) fn send(app: &App, asked: &Asked, feed: &Feed) -> Result<()> {
    let game = match asked.game_id {
        Some(id) => {
            for file in [store::MANIFEST, store::GAMES] {
                app.folder.path(&format!("{}/{file}", asked.name))?;
            }
            let folder = app.folder.path(&asked.name)?;
            PlayedGame::of_run(&app.catalog, &folder, id, &feed.stop)?
        }
        None => PlayedGame::of_saved(&Board::read(app, &asked.name)?.saved)?,
    };
    let workers = Workers::new(None, &feed.stop)?;
    let played = game.replay(None, &workers, &ProgressBar::hidden())?;
    feed.send(Message::Review(Review::of(played)?.into()));
    let table = game.session.state();
    let mut adviser = game.game.adviser(table, None)?;
    if let Some(fit) = app.fitter.wanted(&game.game, std::slice::from_ref(&adviser.spec), table)? {
        adviser = adviser.given(&game.game, table, &app.fitter.wait(&fit, feed)?)?;
    }
    let reviewer = Reviewer::new(&game.game, table, adviser, USUAL_EFFORT, Metric::Win)?;
    let reviewed = feed.with_progress("Weighing the decisions", |bar| {
        game.replay(Some(&reviewer), &workers, bar)
    })?;
    feed.send(Message::Review(Review::of(reviewed)?.into()));
    Ok(())
}
