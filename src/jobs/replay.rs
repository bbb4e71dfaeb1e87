//! Goes through a game move by move, and reviews its decisions.

use std::sync::Arc;

use serde::Serialize;

use serde_json::Value as Json;

use super::Monitor;
use super::review::{Account, Mistake, Reviewer};
use crate::advice::Estimate;
use crate::experiment::Workers;
use crate::game::{Metric, Scene, derive_seed};
use crate::registry::{GameKind, GameState};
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
    pub(crate) mistake: Option<Mistake>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Replay {
    pub(crate) title: String,
    pub(crate) game: &'static str,
    pub(crate) unit: &'static str,
    pub(crate) names: Vec<String>,
    pub(crate) components: Json,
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
        self,
        reviewer: Option<&Reviewer>,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Replay> {
        let decisions = self.session.decisions().count() as u64;
        let bar =
            Monitor { verbose: monitor.verbose && reviewer.is_some() }.bar(decisions, "decisions");
        let prospects = |state: &dyn GameState| {
            reviewer.map(|reviewer| reviewer.prospects(state, self.viewer)).unwrap_or_default()
        };
        let position = |state: &dyn GameState| {
            self.viewer.map_or_else(|| state.open_position(), |seat| state.position(seat))
        };
        let mut steps = Vec::new();
        for told in self.session.history(0) {
            let Ply { seat, mv, choice, .. } = *told.ply;
            let mut mistake = None;
            if let Some(reviewer) = reviewer
                && choice.is_some()
                && self.reviewed.is_none_or(|only| only == seat)
            {
                let seed = derive_seed(0, steps.len() as u64);
                mistake = workers
                    .pool
                    .install(|| reviewer.weigh(&*told.before, mv, seed, workers.stop))?;
            }
            if workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
            bar.inc(choice.is_some().into());
            steps.push(Step {
                number: steps.len() + 1,
                round: told.before.round(),
                seat,
                notation: told.before.notation(mv),
                text: told.text(),
                forced: choice.is_none(),
                events: told.events(&self.names),
                scores: self.shown_scores(&*told.after),
                scene: told.after.scene(self.viewer, &self.names),
                position: position(&*told.after),
                prospects: prospects(&*told.after),
                mistake,
            });
        }
        let opening = self.session.opening();
        let mut replay = Replay {
            title: self.title.clone(),
            game: self.game.name(),
            unit: self.game.unit(),
            names: self.names.clone(),
            components: opening.components(),
            opening: opening.scene(self.viewer, &self.names),
            opening_position: position(opening),
            opening_prospects: prospects(opening),
            steps,
            scores: self.shown_scores(self.session.state()),
            remarks: self.remarks.clone(),
            reviewed: reviewer.is_some(),
            accounts: Vec::new(),
        };
        let seats =
            (0..self.names.len()).filter(|&seat| self.reviewed.is_none_or(|only| only == seat));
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
