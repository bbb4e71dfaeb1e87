//! Draws whose results come from a person at a real table, in place of the dice.

use std::collections::BTreeMap;

use crate::game::{Dice, Draw, Luck, Move, Tabletop};

/// A part of a game that may draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    SetUp { lead: usize },
    Move(Move),
}

/// A draw that waits for its result.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub(crate) struct OpenDraw {
    /// What it is taken from: "the bag".
    pub(crate) source: String,
    pub(crate) outcomes: Vec<DrawOutcome>,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub(crate) struct DrawOutcome {
    /// The game's number for it, which is what is entered.
    pub(crate) kind: usize,
    pub(crate) name: String,
    pub(crate) chance: f64,
}

/// A [`Luck`] that gives the entered results, and notes the first draw that has none.
pub(super) struct Entered<'a> {
    results: std::slice::Iter<'a, usize>,
    viewer: Option<usize>,
    /// For the draws that the viewer does not see.
    pub(super) dice: Dice,
    /// The first draw without a result, and how many items of each kind it could give.
    open: Option<(Draw, BTreeMap<usize, u32>)>,
}

impl<'a> Entered<'a> {
    pub(super) fn new(results: &'a [usize], viewer: Option<usize>, dice: Dice) -> Self {
        Self { results: results.iter(), viewer, dice, open: None }
    }

    pub(super) fn open_draw(&self, game: &impl Tabletop) -> Option<OpenDraw> {
        let (from, counts) = self.open.as_ref()?;
        let total: u32 = counts.values().sum();
        let outcome = |(&kind, &count): (&usize, &u32)| DrawOutcome {
            kind,
            name: game.name_outcome(*from, kind),
            chance: f64::from(count) / f64::from(total),
        };
        Some(OpenDraw {
            source: game.name_source(*from),
            outcomes: counts.iter().map(outcome).collect(),
        })
    }
}

impl Luck for Entered<'_> {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let is_unseen = self.viewer.is_some_and(|seat| !from.is_seen_by(seat));
        if is_unseen || self.open.is_some() {
            return self.dice.draw(from, total, kind_of);
        }
        if let Some(&kind) = self.results.next() {
            return kind;
        }
        let mut counts = BTreeMap::new();
        for item in 0..total {
            *counts.entry(kind_of(item)).or_default() += 1;
        }
        self.open = Some((from, counts));
        // The step runs on to its end, and is then thrown away.
        kind_of(0)
    }
}
