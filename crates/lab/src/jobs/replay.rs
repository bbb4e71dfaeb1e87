//! Goes through a game move by move, and reviews its decisions.

use std::cmp::Reverse;
use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::game::{MoveParts, Scene, ScoreSheet};
use innsight_engine::advice::{Advice, Estimate};
use innsight_engine::erased::GameState;
use innsight_engine::game_loop::Ply;
use innsight_engine::session::Session;
use serde::Serialize;
use serde_json::Value as Json;

use super::review::{Account, Decision, Mistake, Reviewer};
use crate::catalog::ListedGame;
use crate::experiment::Workers;
use crate::store::SavedGame;

/// A game that has been played, with how to show it.
pub struct PlayedGame {
    pub title: String,
    pub game: Arc<ListedGame>,
    pub session: Session,
    pub names: Vec<String>,
    /// The seat whose view is shown, if the others' cards must stay hidden.
    pub viewer: Option<usize>,
    /// The seat to review, or all.
    pub reviewed: Option<usize>,
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReplayedMove {
    pub number: usize,
    pub round: u32,
    pub seat: usize,
    pub notation: String,
    pub parts: MoveParts,
    pub text: String,
    pub forced: bool,
    pub events: Vec<String>,
    /// The scores and the table after the move.
    pub scores: Vec<i32>,
    /// Each seat's score, as far as it can be seen.
    pub seen_scores: Vec<i32>,
    pub scene: Scene,
    /// The same table, with the keys of a position file.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, unknown>"))]
    pub position: Json,
    /// In a review, what each seat can then expect.
    pub prospects: Vec<Estimate>,
    /// In a review, all the moves that there were, ranked.
    pub advice: Option<Advice>,
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Replay {
    pub title: String,
    #[serde(skip)]
    pub game: Arc<ListedGame>,
    /// The table at the end.
    #[serde(skip)]
    pub table: Box<dyn GameState>,
    pub unit: &'static str,
    pub names: Vec<String>,
    /// The seat that is reviewed, unless all are.
    pub seat: Option<usize>,
    pub opening: Scene,
    #[cfg_attr(feature = "ts", ts(type = "Record<string, unknown>"))]
    pub opening_position: Json,
    pub opening_prospects: Vec<Estimate>,
    pub steps: Vec<ReplayedMove>,
    /// The final scores. They are left out while hidden cards count towards them.
    pub scores: Vec<i32>,
    /// The same in their parts, as far as they can be seen.
    pub sheets: Vec<ScoreSheet>,
    pub remarks: Vec<String>,
    pub reviewed: bool,
    /// Luck against skill, for each seat that was reviewed.
    pub accounts: Vec<Account>,
}

impl PlayedGame {
    /// A person's game. Only their decisions are reviewed, and while it goes on they see only their own cards.
    pub fn of_saved(saved: &SavedGame) -> Result<Self> {
        let goes_on = saved.session.state().to_move().is_some();
        let (whose, remark) = match saved.is_followed() {
            true => {
                ("real game", "The chances rest on as much of the rivals' play as was entered.")
            }
            false => ("game", "The game is not over, so hidden cards and the scores stay hidden."),
        };
        let is_partly_hidden = goes_on || saved.is_followed();
        if saved.session.problem().is_some() {
            saved.session.check_no_entry_due()?;
        }
        Ok(Self {
            title: format!("{}, your {whose}", saved.game.about()),
            game: saved.game.clone(),
            session: saved.session.clone(),
            names: saved.names(),
            viewer: is_partly_hidden.then_some(saved.seat()),
            reviewed: Some(saved.seat()),
            remarks: Vec::from_iter(is_partly_hidden.then(|| remark.into())),
        })
    }

    fn is_reviewed(&self, seat: usize) -> bool {
        self.reviewed.is_none_or(|only| only == seat)
    }

    fn position(&self, state: &dyn GameState) -> Json {
        self.viewer.map_or_else(|| state.open_position(), |seat| state.position(seat))
    }

    fn prospects(&self, reviewer: Option<&Reviewer>, state: &dyn GameState) -> Vec<Estimate> {
        reviewer.map(|reviewer| reviewer.prospects(state, self.viewer)).unwrap_or_default()
    }

    /// The scores, unless hidden cards count towards them.
    fn shown_scores(&self, state: &dyn GameState) -> Vec<i32> {
        let seats = if self.viewer.is_none() { state.seats() } else { 0 };
        (0..seats).map(|seat| state.score(seat)).collect()
    }

    fn sheets(&self, state: &dyn GameState) -> Vec<ScoreSheet> {
        (0..state.seats()).map(|seat| state.score_sheet(seat, self.viewer)).collect()
    }

    /// Goes through the game. With a `reviewer`, each decision is compared with its alternatives.
    /// `bar` counts those decisions.
    pub fn replay(
        &self,
        reviewer: Option<&Reviewer>,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<Replay> {
        let decisions = self.session.record().decisions();
        bar.set_length(decisions.filter(|ply| self.is_reviewed(ply.seat)).count() as u64);
        let mut steps = Vec::new();
        let last = self.session.state();
        // A correction may have changed the number of seats, and then what came before is left out.
        let history = self.session.history(0);
        let mut history = history.filter(|played| played.before.seats() == last.seats()).peekable();
        let opening = history.peek().map_or(last, |first| &*first.before).copy();
        while let Some(played) = history.next() {
            let Ply { seat, mv, choice } = played.ply;
            let mut judged = None;
            if let Some(reviewer) = reviewer
                && choice.is_some()
                && self.is_reviewed(seat)
            {
                let number = steps.len();
                let decision =
                    Decision { table: &*played.before, played: mv, names: &self.names, number };
                judged = Some(workers.pool.install(|| reviewer.judge(decision, workers.stop))?);
                bar.inc(1);
            }
            workers.check_stop()?;
            let (advice, mistake) = judged.unzip();
            // A correction may lie between this move and the next.
            let after = history.peek().map_or(last, |next| &*next.before);
            steps.push(ReplayedMove {
                number: steps.len() + 1,
                round: played.before.round(),
                seat,
                notation: played.before.notation(mv),
                parts: played.before.move_parts(mv),
                text: played.text(),
                forced: choice.is_none(),
                events: played.events(&self.names),
                scores: self.shown_scores(after),
                seen_scores: self.sheets(after).iter().map(ScoreSheet::total).collect(),
                scene: after.scene(self.viewer, &self.names),
                position: self.position(after),
                prospects: self.prospects(reviewer, after),
                mistake: mistake.flatten(),
                advice,
            });
        }
        let mut replay = Replay {
            title: self.title.clone(),
            game: self.game.clone(),
            table: last.without_events(),
            unit: self.game.unit(),
            names: self.names.clone(),
            seat: self.reviewed,
            opening: opening.scene(self.viewer, &self.names),
            opening_position: self.position(&*opening),
            opening_prospects: self.prospects(reviewer, &*opening),
            steps,
            scores: self.shown_scores(last),
            sheets: self.sheets(last),
            remarks: [self.remarks.clone(), reviewer.map(Reviewer::method).unwrap_or_default()]
                .concat(),
            reviewed: reviewer.is_some(),
            accounts: Vec::new(),
        };
        let seats = (0..self.names.len()).filter(|&seat| self.is_reviewed(seat));
        replay.accounts = seats.filter_map(|seat| Account::of(&replay, seat)).collect();
        Ok(replay)
    }
}

impl Replay {
    /// The costliest decisions, worst first.
    pub fn mistakes(&self) -> Vec<(&ReplayedMove, &Mistake)> {
        let mut all: Vec<_> =
            self.steps.iter().filter_map(|step| Some((step, step.mistake.as_ref()?))).collect();
        all.sort_by_key(|(_, mistake)| Reverse(mistake.key));
        all
    }
}
