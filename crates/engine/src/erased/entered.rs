//! Draws whose results a person enters, in place of the dice.

use std::cell::Cell;
use std::collections::BTreeMap;

use innsight_core::game::{Dice, Draw, Luck, Move, Tabletop};
use serde::Serialize;

/// A part of a game that may draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// The set-up.
    SetUp {
        /// The lead seat.
        lead: usize,
    },
    /// A legal move.
    Move(Move),
}

/// What came of an [`Action`] with the draws that were entered for it.
#[derive(Debug, Clone, PartialEq)]
pub enum Attempt {
    /// It was carried out.
    Done,
    /// It needs one more draw. Nothing has changed.
    Waits(OpenDraw),
    /// One of the draws cannot happen. Nothing has changed.
    Impossible,
}

/// A draw that waits for its result.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct OpenDraw {
    /// What it is taken from: "the bag".
    pub source: String,
    /// What it can give.
    pub outcomes: Vec<DrawOutcome>,
    /// What the same move, or the set-up, has drawn so far.
    pub entered: Vec<EnteredDraw>,
}

/// One result that a draw can give.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DrawOutcome {
    /// The game's number for it, which is what is entered.
    pub kind: usize,
    /// Its name: "green Bard".
    pub name: String,
    /// Its probability.
    pub chance: f64,
}

/// A draw whose result has been entered.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EnteredDraw {
    /// What it was taken from.
    pub source: String,
    /// The game's number for the result.
    pub kind: usize,
    /// The result's name.
    pub name: String,
}

/// A [`Luck`] that gives the entered results, and notes the first draw that has none.
pub(super) struct EnteredLuck<'a> {
    results: &'a [usize],
    /// Where each result that has been given was drawn from.
    sources: Vec<Draw>,
    viewer: Option<usize>,
    /// For the draws that the viewer does not see.
    pub(super) dice: Dice,
    stopped: Option<Stop>,
    /// Tells the game's log that what follows rests on a draw that has not been entered.
    has_stopped: &'a Cell<bool>,
}

enum Stop {
    /// The draw has no result yet. The map counts the items of each kind that it could give.
    Open(Draw, BTreeMap<usize, u32>),
    Impossible,
}

impl<'a> EnteredLuck<'a> {
    pub(super) fn new(
        results: &'a [usize],
        viewer: Option<usize>,
        dice: Dice,
        has_stopped: &'a Cell<bool>,
    ) -> Self {
        Self { results, sources: Vec::new(), viewer, dice, stopped: None, has_stopped }
    }

    pub(super) fn attempt(&self, game: &impl Tabletop) -> Attempt {
        let (from, counts) = match &self.stopped {
            None if self.sources.len() == self.results.len() => return Attempt::Done,
            None | Some(Stop::Impossible) => return Attempt::Impossible,
            Some(Stop::Open(from, counts)) => (*from, counts),
        };
        let total: u32 = counts.values().sum();
        let outcomes = counts.iter().map(|(&kind, &count)| DrawOutcome {
            kind,
            name: game.name_outcome(from, kind),
            chance: f64::from(count) / f64::from(total),
        });
        let entered = self.sources.iter().zip(self.results).map(|(&from, &kind)| EnteredDraw {
            source: game.name_source(from),
            kind,
            name: game.name_outcome(from, kind),
        });
        Attempt::Waits(OpenDraw {
            source: game.name_source(from),
            outcomes: outcomes.collect(),
            entered: entered.collect(),
        })
    }
}

impl Luck for EnteredLuck<'_> {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let is_unseen = self.viewer.is_some_and(|seat| !from.is_seen_by(seat));
        if is_unseen || self.stopped.is_some() {
            return self.dice.draw(from, total, kind_of);
        }
        self.stopped = Some(match self.results.get(self.sources.len()) {
            Some(&kind) if (0..total).any(|item| kind_of(item) == kind) => {
                self.sources.push(from);
                return kind;
            }
            Some(_) => Stop::Impossible,
            None => {
                let mut counts = BTreeMap::new();
                for item in 0..total {
                    *counts.entry(kind_of(item)).or_default() += 1;
                }
                Stop::Open(from, counts)
            }
        });
        self.has_stopped.set(true);
        // The action runs on to its end, and is then thrown away.
        kind_of(0)
    }
}
