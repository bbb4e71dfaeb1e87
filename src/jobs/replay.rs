//! Brings a game back move by move, and reviews its decisions.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::Monitor;
use crate::catalog::Catalog;
use crate::experiment::{Arena, Schedule, Workers};
use crate::game::{Move, Moves, Scene, derive_seed};
use crate::registry::GameState;
use crate::search::advice::Effort;
use crate::stats::Interval;
use crate::store::{self, Manifest, SavedGame};
use crate::{Error, Result};

/// A game as its opening position and its decisions.
pub(crate) struct Record {
    pub(crate) title: String,
    pub(crate) unit: &'static str,
    pub(crate) opening: Box<dyn GameState>,
    pub(crate) names: Vec<String>,
    /// Each seat's real choices, in order.
    pub(crate) decisions: Vec<VecDeque<Move>>,
    /// The scores that it must reach.
    pub(crate) scores: Option<Vec<f64>>,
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
    /// Game `id` of the run in `folder`. A run that stored its moves starts no bot.
    pub(crate) fn of_run(
        catalog: &Catalog,
        folder: &Path,
        id: u64,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let manifest = Manifest::read(&catalog.registry, &folder.join(store::MANIFEST))?;
        let (mut experiment, games) = (manifest.experiment.clone(), folder.join(store::GAMES));
        let stored = store::find_game(&games, id)?;
        let fixture = (!stored.is_empty())
            .then(|| Schedule::new(&experiment, manifest.shard).find(|fixture| fixture.id >= id));
        let fixture = fixture
            .flatten()
            .filter(|f| f.id == id && stored.len() == experiment.group_of(f.arm).seats);
        let fixture = fixture.ok_or_else(|| {
            Error::input(format!(
                "{} has no whole game {id}; see its game_id column",
                games.display()
            ))
        })?;
        let (bots, lead) = fixture.seating(&experiment);
        let arm = experiment.arms[fixture.arm].clone();
        let seats = if experiment.is_repeatable() {
            experiment.record_decisions = false;
            let mut arena = Arena::new(&experiment)?;
            arena.keeps_moves = true;
            arena
                .play(&fixture, stop)
                .ok_or_else(|| Error::Interrupted("interrupted".into()))?
                .seats
        } else {
            stored.clone()
        };
        let names: Vec<String> = bots.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
        let twice = |name: &String| names.iter().filter(|other| *other == name).count() > 1;
        let label = |(seat, name): (usize, &String)| {
            if twice(name) { format!("{name} (seat {seat})") } else { name.clone() }
        };
        let forfeits = names.iter().zip(&stored).filter(|(_, seat)| !seat.forfeit.is_empty());
        Ok(Self {
            title: format!(
                "{}, game {id} ({}, deal {})",
                experiment.game.about(),
                arm.name,
                fixture.deal
            ),
            unit: experiment.game.unit(),
            opening: Arena::table(&experiment, fixture.arm)?.dealt(lead, fixture.seed(&experiment)),
            remarks: forfeits
                .map(|(name, seat)| format!("{name} forfeited: {}", seat.forfeit))
                .collect(),
            names: names.iter().enumerate().map(label).collect(),
            decisions: seats.into_iter().map(|seat| seat.moves.into()).collect(),
            scores: Some(stored.iter().map(|seat| seat.score).collect()),
            viewer: None,
            reviewed: None,
        })
    }

    /// A person's game. Only their decisions are reviewed, and while it goes on they see only their own cards.
    pub(crate) fn of_saved(saved: &SavedGame) -> Result<Self> {
        let (names, over) = (saved.names(), saved.present()?.to_move().is_none());
        let of_seat = |seat| {
            saved.moves.iter().filter(|&&(mover, _)| mover == seat).map(|&(_, mv)| mv).collect()
        };
        Ok(Self {
            title: format!("{}, your game", saved.game.about()),
            unit: saved.game.unit(),
            opening: saved.opening()?,
            decisions: (0..names.len()).map(of_seat).collect(),
            names,
            scores: None,
            viewer: (!over).then_some(saved.seat),
            reviewed: Some(saved.seat),
            remarks: (!over)
                .then(|| "The game is not over, so hidden cards and the scores stay hidden.".into())
                .into_iter()
                .collect(),
        })
    }

    /// Plays the game through. With `review`, each decision is weighed against its alternatives.
    pub(crate) fn replay(
        mut self,
        review: Option<Effort>,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Replay> {
        let (mut board, mut legal, mut steps) = (self.opening.copy(), Moves::new(), Vec::new());
        let scores = |board: &dyn GameState| {
            (0..board.seats()).map(|seat| board.score(seat)).collect::<Vec<_>>()
        };
        let shown =
            |board: &dyn GameState| if self.viewer.is_none() { scores(board) } else { Vec::new() };
        let bar = Monitor { verbose: monitor.verbose && review.is_some() }
            .bar(self.decisions.iter().map(|d| d.len() as u64).sum(), "decisions");
        while let Some(seat) = board.to_move() {
            board.moves(&mut legal);
            let forced = legal.len() == 1;
            let Some(mv) = (if forced { Some(legal[0]) } else { self.decisions[seat].pop_front() })
            else {
                break;
            };
            if !legal.contains(&mv) {
                return Err(Error::Failed(format!(
                    "move {} of the record is not legal under its rules; was the record edited?",
                    steps.len() + 1
                )));
            }
            if workers.is_stopped() {
                return Err(Error::Interrupted("interrupted".into()));
            }
            let effort =
                review.filter(|_| !forced && self.reviewed.is_none_or(|only| only == seat));
            let mistake = effort.and_then(|effort| {
                workers
                    .pool
                    .install(|| weigh(&*board, mv, effort, derive_seed(0, steps.len() as u64)))
            });
            bar.inc((!forced).into());
            let (round, notation, text) = (board.round(), board.notation(mv), board.explain(mv));
            let events = board.play_aloud(mv, &self.names);
            let (number, scores, scene) =
                (steps.len() + 1, shown(&*board), board.scene(self.viewer, &self.names));
            steps.push(Step {
                number,
                round,
                seat,
                notation,
                text,
                forced,
                events,
                scores,
                scene,
                mistake,
            });
        }
        let reached = scores(&*board);
        if let Some(recorded) = &self.scores {
            if !reached.iter().map(|&score| f64::from(score)).eq(recorded.iter().copied()) {
                return Err(Error::Failed(format!(
                    "the replay reaches the scores {reached:?}, but the record says {recorded:?}; was it edited, or written by another version of innsight?"
                )));
            }
            self.remarks.push("The replay reaches the recorded scores.".into());
        }
        Ok(Replay {
            opening: self.opening.scene(self.viewer, &self.names),
            scores: shown(&*board),
            title: self.title,
            unit: self.unit,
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
