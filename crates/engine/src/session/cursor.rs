//! Where the steps of a record have led.
//!
//! In a followed game the rivals' hidden cards are a guess, and a guess must never rule out what
//! really happens: a rival may build a card that it was not dealt here. So each step is tried in
//! many determinisations, which deal the hidden cards anew, and is carried out in the first that
//! allows it. The last of them forget what has been seen of those cards, since the person may have
//! entered a wrong one.

use std::collections::BTreeMap;

use innsight_core::game::{Move, Moves, derive_seed};
use innsight_core::{Error, ErrorKind, Result};

use super::{Chance, Placement, Step};
use crate::erased::{Action, Attempt, DrawOutcome, GameState, OpenDraw};

/// Enough to put any one of a hundred cards into a hand of one, but for a chance in 10⁸.
const DETERMINISATIONS: u64 = 2_000;
/// The determinisations whose decks are pooled to list what a draw can give.
const POOLED: usize = 32;

/// An action that has begun, and waits for a draw.
#[derive(Clone)]
pub(super) struct Pending {
    pub(super) action: Action,
    draws: Vec<usize>,
    pub(super) open: OpenDraw,
    /// The table before it, in a determinisation that allows it.
    pub(super) before: Box<dyn GameState>,
}

/// The state that some steps have led to, with whatever still waits for a person's entry.
#[derive(Clone)]
pub(super) struct Cursor {
    /// The table after the last whole move.
    pub(super) state: Box<dyn GameState>,
    pub(super) chance: Chance,
    pub(super) pending: Option<Pending>,
    /// Why the position that was last entered in a followed game is impossible.
    pub(super) problem: Option<Error>,
    /// The moves since the last position, which seed the determinisations.
    moves: u64,
}

/// Whether a determinisation agrees with what the seats have seen of the hidden cards.
#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Kept,
    Lost,
}

/// One way in which an action may go.
struct Branch {
    before: Box<dyn GameState>,
    after: Box<dyn GameState>,
    open: Option<OpenDraw>,
}

impl Cursor {
    pub(super) fn new(state: Box<dyn GameState>) -> Self {
        Self { state, chance: Chance::Dice, pending: None, problem: None, moves: 0 }
    }

    pub(super) fn awaits_entry(&self) -> bool {
        self.pending.is_some() || self.problem.is_some()
    }

    /// Takes one step, or refuses it and changes nothing. If that completes an action whose draws
    /// are entered, it returns the table before that action.
    pub(super) fn apply(&mut self, step: &Step) -> Result<Option<Box<dyn GameState>>> {
        match *step {
            Step::Move(ply) if self.chance == Chance::Dice => self.state.play(ply.mv),
            Step::Move(ply) => return self.carry_out(Action::Move(ply.mv), Vec::new()),
            Step::SetUp { lead } => return self.carry_out(Action::SetUp { lead }, Vec::new()),
            Step::Draw(kind) => {
                let Some(Pending { action, draws, .. }) = &self.pending else {
                    return Err(Error::new(ErrorKind::IllegalMove, "nothing is being drawn"));
                };
                return self.carry_out(*action, [draws, &[kind][..]].concat());
            }
            Step::Deal { lead, seed } => *self = Self::new(self.state.dealt(lead, seed)),
            Step::Position(ref placement) => self.place(placement)?,
            Step::Imagine { seat, seed } => self.state.resample(seat, seed),
            Step::Chance(chance) => self.chance = chance,
        }
        Ok(None)
    }

    /// A followed game keeps an impossible position, for the person to correct.
    fn place(&mut self, placement: &Placement) -> Result<()> {
        let Placement { position, seed, .. } = placement;
        let rules = placement.rules_from(self.state.rules())?;
        let read = self.state.kind().position(&rules, position, *seed);
        match (read, &mut self.chance) {
            (Ok(position), chance) => {
                // A game that hides nothing may have positions that belong to no seat.
                if let Chance::Followed { seat } = chance
                    && position.state.position(position.seat).get("seat").is_some()
                {
                    *seat = position.seat;
                }
                self.state = position.state;
                self.problem = None;
            }
            (Err(problem), Chance::Followed { .. }) if placement.rules.is_empty() => {
                self.problem = Some(problem)
            }
            (Err(problem), _) => return Err(problem),
        }
        self.pending = None;
        self.moves = 0;
        Ok(())
    }

    fn carry_out(
        &mut self,
        action: Action,
        draws: Vec<usize>,
    ) -> Result<Option<Box<dyn GameState>>> {
        let Some(Branch { before, after, open }) = self.branches(action, &draws).next() else {
            let problem = match draws.last() {
                Some(kind) => format!("outcome {kind} cannot be drawn here"),
                None => "that cannot happen here".into(),
            };
            return Err(Error::new(ErrorKind::IllegalMove, problem));
        };
        if let Some(open) = open {
            self.pending = Some(Pending { action, draws, open, before });
            return Ok(None);
        }
        self.state = after;
        self.pending = None;
        self.problem = None;
        self.moves += u64::from(matches!(action, Action::Move(_)));
        Ok(Some(before))
    }

    fn viewer(&self) -> Option<usize> {
        match self.chance {
            Chance::Followed { seat } => Some(seat),
            Chance::Dice | Chance::Entered => None,
        }
    }

    /// In a followed game, the table with the hidden cards dealt anew, many times over.
    fn redeals(&self, memory: Memory) -> impl Iterator<Item = Box<dyn GameState>> {
        // Even where nothing is hidden yet, an action may deal a rival the card that the person
        // draws.
        self.viewer().into_iter().flat_map(move |seat| {
            (1..DETERMINISATIONS).map(move |number| {
                let mut state = self.state.copy();
                if memory == Memory::Lost {
                    state.forget();
                }
                state.resample(seat, derive_seed(self.moves, number));
                state
            })
        })
    }

    /// Whether `seat` sees everything, even without its memory.
    fn hides_nothing_from(&self, seat: usize) -> bool {
        let mut state = self.state.without_events();
        state.forget();
        state.is_visible_to(seat)
    }

    fn as_it_is(&self) -> impl Iterator<Item = Box<dyn GameState>> {
        std::iter::once_with(|| self.state.copy())
    }

    /// `action` with `draws` entered, in each determinisation that allows it.
    fn branches(&self, action: Action, draws: &[usize]) -> impl Iterator<Item = Branch> {
        let redeals = self.redeals(Memory::Kept).chain(self.redeals(Memory::Lost));
        self.as_it_is().chain(redeals).filter_map(move |before| {
            if matches!(action, Action::Move(mv) if !before.legal().contains(&mv)) {
                return None;
            }
            let mut after = before.copy();
            match after.attempt(action, draws, self.viewer()) {
                Attempt::Done => Some(Branch { before, after, open: None }),
                Attempt::Waits(open) => Some(Branch { before, after, open: Some(open) }),
                Attempt::Impossible => None,
            }
        })
    }

    /// The moves that the seat to move may have, each with a table at which it is legal. For a
    /// rival in a followed game, it looks no further once there are `enough`.
    pub(super) fn possible_moves(
        &self,
        enough: impl Fn(&[Move]) -> bool,
        mut found_at: impl FnMut(Move, &dyn GameState),
    ) -> Moves {
        let mut possible = Moves::new();
        let Some(mover) = self.state.to_move().filter(|_| !self.awaits_entry()) else {
            return possible;
        };
        if self.viewer().is_none_or(|seat| seat == mover || self.hides_nothing_from(seat)) {
            self.state.moves(&mut possible);
            possible.iter().for_each(|&mv| found_at(mv, &*self.state));
            return possible;
        }
        for state in self.as_it_is().chain(self.redeals(Memory::Lost)) {
            for mv in state.legal() {
                if !possible.contains(&mv) && possible.try_push(mv).is_ok() {
                    found_at(mv, &*state);
                }
            }
            if enough(&possible) {
                break;
            }
        }
        possible
    }

    /// What the action that waits for a draw has done so far, in sentences.
    pub(super) fn narrate_pending(&self, names: &[String]) -> Vec<String> {
        let Some(Pending { action, draws, before, .. }) = &self.pending else { return Vec::new() };
        before.narrate_attempt(*action, draws, self.viewer(), names)
    }

    /// The open draw, with all that it could give if the hidden cards lay otherwise.
    pub(super) fn pooled_draw(&self) -> Option<OpenDraw> {
        let pending = self.pending.as_ref()?;
        let branches = self.branches(pending.action, &pending.draws).take(POOLED);
        let alike = branches.filter_map(|branch| branch.open);
        let mut pooled = BTreeMap::new();
        for open in alike.filter(|open| open.source == pending.open.source) {
            for outcome in open.outcomes {
                let chance = outcome.chance;
                pooled
                    .entry(outcome.kind)
                    .or_insert(DrawOutcome { chance: 0.0, ..outcome })
                    .chance += chance;
            }
        }
        let total: f64 = pooled.values().map(|outcome| outcome.chance).sum();
        let outcomes = pooled
            .into_values()
            .map(|outcome| DrawOutcome { chance: outcome.chance / total, ..outcome });
        Some(OpenDraw { outcomes: outcomes.collect(), ..pending.open.clone() })
    }
}
