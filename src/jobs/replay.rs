//! Goes through a game move by move, and reviews its decisions.

use std::sync::Arc;

use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value as Json;

use super::Monitor;
use super::review::{Account, Mistake, Reviewer};
use crate::advice::{Advice, Estimate};
use crate::experiment::Workers;
use crate::game::{Metric, Scene, derive_seed};
use crate::registry::{GameKind, GameState};
use crate::rules::Ruleset;
use crate::session::{Ply, Session};
use crate::store::SavedGame;
use crate::{Error, Result};

/// A game that has been played, with how to show it.
pub(crate) struct Record {
    pub(crate) title: String,
    pub(crate) game: Arc<dyn GameKind>,
    pub(crate) session: Session,
    pub(crate) names: Vec<String>,
    /// The seat whose view is shown, if the others' cards must stay hidden.
    pub(crate) viewer: Option<usize>,
    /// The seat to review, or all.
    pub(crate) reviewed: Option<usize>,
    pub(crate) remarks: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Step {
    pub(crate) number: usize,
    pub(crate) round: u32,
    pub(crate) seat: usize,
    pub(crate) notation: String,
    pub(crate) text: String,
    pub(crate) forced: bool,
    pub(crate) events: Vec<String>,
    /// The scores and the table after the move.
    pub(crate) scores: Vec<i32>,
    pub(crate) scene: Scene,
    /// The same table, with the keys of a position file.
    pub(crate) position: Json,
    /// In a review, what each seat can then expect.
    pub(crate) prospects: Vec<Estimate>,
    /// In a review, all the moves that there were, ranked.
    pub(crate) advice: Option<Advice>,
    pub(crate) mistake: Option<Mistake>,
}

#[derive(Serialize)]
pub(crate) struct Replay {
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) game: Arc<dyn GameKind>,
    #[serde(skip)]
    pub(crate) rules: Arc<Ruleset>,
    pub(crate) unit: &'static str,
    pub(crate) names: Vec<String>,
    /// The person's seat, if it is a person's game.
    pub(crate) seat: Option<usize>,
    pub(crate) opening: Scene,
    pub(crate) opening_position: Json,
    pub(crate) opening_prospects: Vec<Estimate>,
    pub(crate) steps: Vec<Step>,
    /// The final scores. They are left out while hidden cards count towards them.
    pub(crate) scores: Vec<i32>,
    pub(crate) remarks: Vec<String>,
    pub(crate) reviewed: bool,
    /// Luck against skill, for each seat that was reviewed.
    pub(crate) accounts: Vec<Account>,
}

impl Record {
    /// A person's game. Only their decisions are reviewed, and while it goes on they see only their own cards.
    pub(crate) fn of_saved(saved: &SavedGame) -> Self {
        let goes_on = saved.session.state().to_move().is_some();
        let mut remarks = Vec::new();
        if goes_on {
            remarks
                .push("The game is not over, so hidden cards and the scores stay hidden.".into());
        }
        Self {
            title: format!("{}, your game", saved.game.about()),
            game: saved.game.clone(),
            session: saved.session.clone(),
            names: saved.names(),
            viewer: goes_on.then_some(saved.seat),
            reviewed: Some(saved.seat),
            remarks,
        }
    }

    /// The scores, unless hidden cards count towards them.
    fn shown_scores(&self, state: &dyn GameState) -> Vec<i32> {
        let seats = if self.viewer.is_none() { state.seats() } else { 0 };
        (0..seats).map(|seat| state.score(seat)).collect()
    }

    /// Goes through the game. With a `reviewer`, each decision is weighed against its alternatives.
    pub(crate) fn replay(
        &self,
        reviewer: Option<&Reviewer>,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Replay> {
        let monitor = Monitor { verbose: monitor.verbose && reviewer.is_some() };
        self.replay_with(&[], reviewer, workers, &monitor.bar(0, "decisions"))
    }

    /// The same for a game that goes on in `sequels`, as a real one does after each correction.
    /// `bar` counts the decisions to weigh.
    pub(crate) fn replay_with(
        &self,
        sequels: &[Session],
        reviewer: Option<&Reviewer>,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<Replay> {
        let sessions = || std::iter::once(&self.session).chain(sequels);
        let is_reviewed = |seat| self.reviewed.is_none_or(|only| only == seat);
        let decisions = sessions().flat_map(Session::decisions);
        bar.set_length(decisions.filter(|ply| is_reviewed(ply.seat)).count() as u64);
        let prospects = |state: &dyn GameState| {
            reviewer.map(|reviewer| reviewer.prospects(state, self.viewer)).unwrap_or_default()
        };
        let position = |state: &dyn GameState| {
            self.viewer.map_or_else(|| state.open_position(), |seat| state.position(seat))
        };
        let mut steps = Vec::new();
        let mut history = sessions().flat_map(|session| session.history(0)).peekable();
        let last = sequels.last().unwrap_or(&self.session).state();
        let opening = history.peek().map_or(last, |first| &*first.before).copy();
        while let Some(told) = history.next() {
            let Ply { seat, mv, choice, .. } = *told.ply;
            let mut advice = None;
            if let Some(reviewer) = reviewer
                && choice.is_some()
                && is_reviewed(seat)
            {
                let seed = derive_seed(0, steps.len() as u64);
                let rank = || reviewer.rank(&*told.before, seed, workers.stop);
                advice = Some(workers.pool.install(rank)?);
                bar.inc(1);
            }
            if workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
            // A correction may lie between this move and the next.
            let after = history.peek().map_or(last, |next| &*next.before);
            steps.push(Step {
                number: steps.len() + 1,
                round: told.before.round(),
                seat,
                notation: told.before.notation(mv),
                text: told.text(),
                forced: choice.is_none(),
                events: told.events(&self.names),
                scores: self.shown_scores(after),
                scene: after.scene(self.viewer, &self.names),
                position: position(after),
                prospects: prospects(after),
                mistake: advice.as_ref().and_then(|advice| Mistake::find(advice, mv)),
                advice,
            });
        }
        let mut replay = Replay {
            title: self.title.clone(),
            game: self.game.clone(),
            rules: opening.rules().clone(),
            unit: self.game.unit(),
            names: self.names.clone(),
            seat: self.reviewed,
            opening: opening.scene(self.viewer, &self.names),
            opening_position: position(&*opening),
            opening_prospects: prospects(&*opening),
            steps,
            scores: self.shown_scores(last),
            remarks: self.remarks.clone(),
            reviewed: reviewer.is_some(),
            accounts: Vec::new(),
        };
        let seats = (0..self.names.len()).filter(|&seat| is_reviewed(seat));
        replay.accounts = seats.filter_map(|seat| Account::of(&replay, seat)).collect();
        Ok(replay)
    }
}

impl Replay {
    /// The costliest decisions, worst first. One that costs wins is worse than one that costs score.
    pub(crate) fn mistakes(&self) -> Vec<(&Step, &Mistake)> {
        let mut all: Vec<_> =
            self.steps.iter().filter_map(|step| Some((step, step.mistake.as_ref()?))).collect();
        all.sort_by(|(_, a), (_, b)| {
            let costs_wins = |mistake: &Mistake| mistake.metric == Metric::Win;
            costs_wins(b).cmp(&costs_wins(a)).then(b.size().value.total_cmp(&a.size().value))
        });
        all
    }
}
