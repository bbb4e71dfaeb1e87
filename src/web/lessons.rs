//! The kinds of decision that have cost a person most, over all their games in the folder.

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_engine::advice::Estimate;
use innsight_lab::jobs::replay::PlayedGame;
use itertools::Itertools;
use serde::Serialize;

use super::board::Board;
use super::feed::{Feed, Message};
use super::{App, review};

const TOPICS: usize = 3;
/// The positions in one drill: the worst of its topic.
const POSITIONS: usize = 10;

/// One confirmed mistake.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Exercise {
    /// The game's file, and the index of the move in it.
    game: String,
    step: usize,
    played: String,
    better: String,
    loss: Estimate,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Lesson {
    topic: String,
    mistakes: usize,
    /// What they cost together, for each game that was reviewed.
    cost: Estimate,
    /// The worst first.
    exercises: Vec<Exercise>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Lessons {
    title: &'static str,
    /// What the score counts, if it says more than who has won.
    unit: Option<&'static str>,
    games: usize,
    decisions: usize,
    /// The costliest first.
    lessons: Vec<Lesson>,
    /// The games that could not be reviewed, each with the reason.
    left_out: Vec<String>,
}

fn lesson(
    topic: String,
    mut exercises: Vec<Exercise>,
    games: usize,
    size: impl Fn(Estimate) -> f64,
) -> Lesson {
    let mut cost = Estimate::default();
    for Exercise { loss, .. } in &exercises {
        cost.score += loss.score / games as f64;
        cost.win += loss.win / games as f64;
    }
    let mistakes = exercises.len();
    exercises.sort_by(|a, b| size(b.loss).total_cmp(&size(a.loss)));
    exercises.truncate(POSITIONS);
    Lesson { topic, mistakes, cost, exercises }
}

pub(super) fn send(app: &App, game: &str, feed: &Feed) -> Result<()> {
    let game = app.catalog.game(Some(&Entry::typed("the address", "game", game)))?;
    let mut files = app.files.list(app);
    files.retain(|file| {
        file.game == game.name()
            && file.progress.as_ref().is_some_and(|so_far| so_far.decisions > 0)
    });
    let (mut mistakes, mut left_out, mut decisions) = (Vec::new(), Vec::new(), 0);
    for (place, file) in files.iter().enumerate() {
        let played =
            Board::read(app, &file.name).and_then(|board| PlayedGame::of_saved(&board.saved));
        let played = match played {
            Ok(played) => played,
            Err(error) => {
                left_out.push(format!("{}: {}", file.name, error.message()));
                continue;
            }
        };
        let what = format!("Game {} of {}, decisions", place + 1, files.len());
        for (step, mv) in
            review::reviewed(app, &played, &file.name, &what, feed)?.steps.into_iter().enumerate()
        {
            decisions += usize::from(mv.advice.is_some());
            let Some(mistake) = mv.mistake else { continue };
            let (game, loss) = (file.name.clone(), mistake.loss.estimate());
            mistakes.push((
                mistake.topic,
                Exercise { game, step, played: mv.text, better: mistake.better, loss },
            ));
        }
    }
    let games = files.len() - left_out.len();
    let size = |loss: Estimate| if game.has_score() { loss.score } else { loss.win };
    let by_topic = mistakes.into_iter().into_group_map().into_iter();
    let lessons = by_topic.map(|(topic, exercises)| lesson(topic, exercises, games, size));
    let lessons =
        lessons.sorted_by(|a, b| size(b.cost).total_cmp(&size(a.cost)).then(a.topic.cmp(&b.topic)));
    feed.send(Message::Lessons(Lessons {
        title: game.about(),
        unit: game.has_score().then(|| game.unit()),
        games,
        decisions,
        lessons: lessons.take(TOPICS).collect(),
        left_out,
    }));
    Ok(())
}
