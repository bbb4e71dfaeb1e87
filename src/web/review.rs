//! A game to step through: first as it was played, and then with its review.

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::replay::{PlayedGame, Replay};
use innsight_lab::jobs::review::{Reviewer, USUAL_EFFORT};
use innsight_lab::store;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::App;
use super::board::Board;
use super::feed::Feed;
use super::view::Setting;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    /// A game's file, or with `game_id` a results folder.
    name: String,
    game_id: Option<u64>,
}

/// The replay as the page reads it.
pub(super) fn for_page(replay: &Replay) -> Result<Json> {
    let setting = Setting::new(&replay.game, &replay.rules)?;
    let mut json = json!(replay);
    // The scenes would be most of the page, and a game's own drawing does without them.
    if setting.drawn {
        for step in json["steps"].as_array_mut().into_iter().flatten() {
            step["scene"] = json!([]);
        }
    }
    json["setting"] = json!(setting);
    json["worst_first"] = replay.mistakes().iter().map(|(step, _)| step.number - 1).collect();
    Ok(json)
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
    feed.send("review", for_page(&played)?);
    let reviewer = Reviewer {
        adviser: game.game.adviser(game.session.state(), None)?,
        effort: USUAL_EFFORT,
        metric: Metric::Win,
    };
    let reviewed = feed.with_progress("Weighing the decisions", |bar| {
        game.replay(Some(&reviewer), &workers, bar)
    })?;
    feed.send("review", for_page(&reviewed)?);
    Ok(())
}
