//! Goes through a game move by move, and reviews its decisions.

use std::sync::Arc;

use serde::Serialize;

use super::Monitor;
use crate::experiment::Workers;
use crate::game::{Move, Scene, derive_seed};
use crate::registry::{GameKind, GameState};
use crate::search::advice::Effort;
use crate::session::Session;
use crate::stats::Interval;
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
pub(crate) struct Mistake {
    pub(crate) better: String,
    pub(crate) cost: Interval,
    pub(crate) exact: bool,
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
    pub(crate) mistake: Option<Mistake>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Replay {
    pub(crate) title: String,
    pub(crate) unit: &'static str,
    pub(crate) names: Vec<String>,
    pub(crate) opening: Scene,
    pub(crate) steps: Vec<Step>,
    /// The final scores. They are left out while hidden cards count towards them.
    pub(crate) scores: Vec<i32>,
    pub(crate) remarks: Vec<String>,
    pub(crate) reviewed: bool,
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

    /// Plays the game through. With `review`, each decision is weighed against its alternatives.
    pub(crate) fn replay(
        self,
        review: Option<Effort>,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Replay> {
        let decisions = self.session.decisions().count() as u64;
        let bar =
            Monitor { verbose: monitor.verbose && review.is_some() }.bar(decisions, "decisions");
        let mut steps = Vec::new();
        for told in self.session.history(0) {
            if workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
            let (seat, mv) = (told.ply.seat, told.ply.mv);
            let forced = told.ply.choice.is_none();
            let effort =
                review.filter(|_| !forced && self.reviewed.is_none_or(|only| only == seat));
            let seed = derive_seed(0, steps.len() as u64);
            let mistake = effort
                .and_then(|effort| workers.pool.install(|| weigh(&*told.before, mv, effort, seed)));
            bar.inc((!forced).into());
            steps.push(Step {
                number: steps.len() + 1,
                round: told.before.round(),
                seat,
                notation: told.before.notation(mv),
                text: told.text(),
                forced,
                events: told.events(&self.names),
                scores: self.shown_scores(&*told.after),
                scene: told.after.scene(self.viewer, &self.names),
                mistake,
            });
        }
        Ok(Replay {
            opening: self.session.opening().scene(self.viewer, &self.names),
            scores: self.shown_scores(self.session.state()),
            title: self.title,
            unit: self.game.unit(),
            names: self.names,
            steps,
            remarks: self.remarks,
            reviewed: review.is_some(),
        })
    }
}

/// What `played` cost against the best move, if it is clearly worse. The search sees only what the
/// player saw, so luck and hindsight do not count.
fn weigh(board: &dyn GameState, played: Move, effort: Effort, seed: u64) -> Option<Mistake> {
    let advice = board.advise(effort, seed)?;
    let own = advice.moves.iter().find(|ranked| ranked.mv == played).filter(|own| !own.close)?;
    Some(Mistake { better: advice.moves[0].text.clone(), cost: own.behind, exact: advice.exact })
}

impl Replay {
    /// The costliest decisions, worst first.
    pub(crate) fn mistakes(&self) -> Vec<(&Step, &Mistake)> {
        let mut all: Vec<_> =
            self.steps.iter().filter_map(|step| Some((step, step.mistake.as_ref()?))).collect();
        all.sort_by(|a, b| b.1.cost.value.total_cmp(&a.1.cost.value));
        all
    }
}
