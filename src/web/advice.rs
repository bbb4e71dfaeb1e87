//! Advice that sharpens while the person looks.

use std::time::{Duration, Instant};

use super::feed::Feed;
use crate::Result;
use crate::advice::{Advice, Effort, Question};
use crate::game::Metric;
use crate::registry::{GameKind, GameState};
use crate::report::advice::method;

/// After this, more playouts change little, and the computer may rest.
const LONGEST: Duration = Duration::from_secs(20);
/// The least time between two answers. It grows, so that the list soon holds still.
const FIRST_PAUSE: Duration = Duration::from_millis(150);

pub(super) fn sharpen(
    game: &(dyn GameKind + 'static),
    table: &dyn GameState,
    feed: &Feed,
) -> Result<()> {
    let started = Instant::now();
    let adviser = game.adviser(table, None)?;
    let send = |advice: &Advice| {
        feed.send("advice", advice);
        feed.send("method", method(advice, &adviser.name));
    };
    let mut next = Duration::ZERO;
    let mut now_and_then = |advice: &Advice| {
        let elapsed = started.elapsed();
        if elapsed >= next {
            send(advice);
            next = elapsed + FIRST_PAUSE.max(elapsed / 3);
        }
    };
    // The seed owes nothing to the game's own luck.
    let question =
        Question { effort: Effort::Time(LONGEST), metric: Metric::Win, seed: 0, stop: &feed.stop };
    send(&table.advise(&adviser.bot, &question, &mut now_and_then)?);
    Ok(())
}
