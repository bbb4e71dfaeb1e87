//! Advice that sharpens while the person looks.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_engine::advice::{Advice, Effort, Question, Situation};
use innsight_engine::erased::GameState;
use innsight_lab::catalog::ListedGame;
use innsight_lab::report::advice::method;

use super::feed::{Feed, Message};

/// After this, more playouts change little, and the computer may rest.
const LONGEST: Duration = Duration::from_secs(20);
/// The least time between two answers. It grows, so that the list soon holds still.
const FIRST_PAUSE: Duration = Duration::from_millis(150);

/// A game with no network is advised by a search, whose first answer is slow. Smaller searches go
/// before it, each until this long after the start.
const WARM_UPS: [(&str, Duration); 2] = [
    ("mcts:iterations=8,reward=win,name=a very short search", Duration::from_millis(150)),
    ("mcts:iterations=200,reward=win,name=a short search", Duration::from_secs(2)),
];

pub(super) fn sharpen(game: &ListedGame, table: &dyn GameState, feed: &Feed) -> Result<()> {
    let started = Instant::now();
    let mut stages = Vec::new();
    if game.adviser(table, Some(&Entry::of_flag("bot", "expert"))).is_err() {
        for (spec, until) in WARM_UPS {
            stages.push((game.adviser(table, Some(&Entry::of_flag("bot", spec)))?, until));
        }
    }
    stages.push((game.adviser(table, None)?, LONGEST));

    let mut next = Duration::ZERO;
    for (adviser, until) in stages {
        let effort = Effort::Time(until.saturating_sub(started.elapsed()));
        // The seed owes nothing to the game's own luck.
        let question = Question { effort, metric: Metric::Win, seed: 0, stop: &feed.stop };
        let advice = Situation::at(table).advise(&adviser.bot, &question, &mut |advice| {
            let elapsed = started.elapsed();
            if elapsed >= next {
                send(feed, advice, &adviser.name);
                next = elapsed + FIRST_PAUSE.max(elapsed / 3);
            }
        })?;
        send(feed, &advice, &adviser.name);
        if advice.is_exact() || feed.stop.load(Ordering::Relaxed) {
            break;
        }
    }
    Ok(())
}

fn send(feed: &Feed, advice: &Advice, adviser: &str) {
    feed.send(Message::Advice(advice.clone()));
    feed.send(Message::Method(method(advice, adviser)));
}
