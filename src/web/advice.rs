//! Advice that sharpens while the person looks.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_engine::advice::{Advice, Effort, Question, Situation};
use innsight_engine::bots::Judgement;
use innsight_engine::erased::GameState;
use innsight_lab::catalog::{Adviser, ListedGame};
use innsight_lab::report::advice::method;

use super::App;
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

/// While `expert` is being fitted, the shipped network advises for this long.
const UNFITTED: Duration = Duration::from_secs(1);
const BEING_FITTED: &str = "These rules are new to expert. It is being fitted to them, and this advice will change when that is done.";

pub(super) fn sharpen(
    app: &App,
    game: &Arc<ListedGame>,
    table: &dyn GameState,
    feed: &Feed,
) -> Result<()> {
    let mut adviser = game.adviser(table, None)?;
    if let Some(fit) = app.fitter.wanted(game, std::slice::from_ref(&adviser.spec), table)? {
        if app.fitter.ready(&fit)?.is_none()
            && advise(&[(adviser.clone(), UNFITTED)], table, true, feed)?
        {
            return Ok(());
        }
        adviser = adviser.given(game, table, &app.fitter.wait(&fit, feed)?)?;
    }
    let mut stages = Vec::new();
    if adviser.bot.judgement() == Judgement::Search {
        for (spec, until) in WARM_UPS {
            stages.push((game.adviser(table, Some(&Entry::of_flag("bot", spec)))?, until));
        }
    }
    stages.push((adviser, LONGEST));
    advise(&stages, table, false, feed).map(drop)
}

/// Has each adviser of `stages` think until its time after the start. Says whether there is no more
/// to do, because the answer is exact or nobody listens.
fn advise(
    stages: &[(Adviser, Duration)],
    table: &dyn GameState,
    is_being_fitted: bool,
    feed: &Feed,
) -> Result<bool> {
    let started = Instant::now();
    let mut next = Duration::ZERO;
    for (adviser, until) in stages {
        let effort = Effort::Time(until.saturating_sub(started.elapsed()));
        // The seed owes nothing to the game's own luck.
        let question = Question { effort, metric: Metric::Win, seed: 0, stop: &feed.stop };
        let advice = Situation::at(table).advise(&adviser.bot, &question, &mut |advice| {
            let elapsed = started.elapsed();
            if elapsed >= next {
                send(feed, advice, &adviser.name, is_being_fitted);
                next = elapsed + FIRST_PAUSE.max(elapsed / 3);
            }
        })?;
        send(feed, &advice, &adviser.name, is_being_fitted);
        if advice.is_exact() || feed.stop.load(Ordering::Relaxed) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn send(feed: &Feed, advice: &Advice, adviser: &str, is_being_fitted: bool) {
    let mut advice = advice.clone();
    if is_being_fitted {
        advice.caveats = Vec::from_iter((!advice.is_exact()).then(|| BEING_FITTED.into()));
    }
    let method = method(&advice, adviser);
    feed.send(Message::Advice(advice));
    feed.send(Message::Method(method));
}
