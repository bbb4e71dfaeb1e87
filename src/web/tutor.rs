//! The tutor, which weighs a move before it is played.

use innsight_core::Result;
use innsight_engine::advice::Grade;
use innsight_lab::jobs::review::{Decision, Mistake};
use innsight_lab::store::SavedGame;
use serde::Serialize;

use super::feed::{Feed, Message};
use super::{App, review};

/// It lets anything milder pass.
const STOPS_AT: Grade = Grade::Mistake;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Verdict {
    /// `None` if the move may be played.
    mistake: Option<Mistake>,
}

pub(super) fn weigh(app: &App, saved: &SavedGame, notation: &str, feed: &Feed) -> Result<()> {
    let table = saved.own_decision()?;
    let played = table.find_move(notation)?;
    let reviewer = review::reviewer(app, &saved.game, table, feed)?.only_from(STOPS_AT);
    // With the number that the review will give this move, the two agree.
    let number = saved.session.record().plies().count();
    let decision = Decision { table, played, names: &saved.names(), number };
    let (_, mistake) = reviewer.judge(decision, &feed.stop)?;
    let mistake = mistake.filter(|mistake| mistake.grade >= STOPS_AT);
    feed.send(Message::Verdict(Verdict { mistake }.into()));
    Ok(())
}
