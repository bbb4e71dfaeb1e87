//! A real table, of which only one seat's view is known.
//!
//! The engine needs a whole state, so the rivals' hidden cards are a guess. A guess must never rule
//! out what really happens: a rival may build a card that it was not dealt here, and the person may
//! draw one that it was. So each step is tried in many *worlds*, which deal the hidden cards anew,
//! and is carried out in the first that allows it.

use std::collections::BTreeMap;

use crate::game::{MAX_SEATS, Move, Moves, derive_seed};
use crate::registry::{GameState, OpenDraw, Step};
use crate::session::{Chance, Session};
use crate::web::view::{Drawing, Drawn, Line, Offer};
use crate::{Error, Result, text};

/// Enough to put any one of a hundred cards into a hand of one, but for a chance in 10⁸.
const WORLDS: u64 = 2_000;
/// The worlds whose decks are pooled to list what a draw can give.
const POOLED: usize = 32;

/// A step that waits for a draw.
struct Begun {
    step: Step,
    draws: Vec<usize>,
    entered: Vec<Drawn>,
    /// The step so far, in a world that allows it.
    session: Session,
}

pub(super) struct RealTable {
    pub(super) seat: usize,
    /// The table after the last whole step.
    pub(super) state: Box<dyn GameState>,
    begun: Option<Begun>,
    /// One for each whole step, in the world that allowed it.
    pub(super) played: Vec<Session>,
    pub(super) lines: Vec<Line>,
}

/// A name for every seat that a table can have.
pub(super) fn names(own: usize) -> Vec<String> {
    let mut names: Vec<String> = (1..MAX_SEATS).map(|rival| format!("Rival {rival}")).collect();
    names.insert(own.min(names.len()), "You".into());
    names
}

impl RealTable {
    pub(super) fn at(state: Box<dyn GameState>, seat: usize) -> Result<Self> {
        let mut table = Self { seat, state, begun: None, played: Vec::new(), lines: Vec::new() };
        table.play_forced()?;
        Ok(table)
    }

    /// A game whose set-up is still to be entered.
    pub(super) fn set_up(state: Box<dyn GameState>, seat: usize) -> Result<Self> {
        let mut table = Self { seat, state, begun: None, played: Vec::new(), lines: Vec::new() };
        table.carry_out(Step::SetUp { lead: seat }, Vec::new(), Vec::new())?;
        table.play_forced()?;
        Ok(table)
    }

    pub(super) fn is_drawing(&self) -> bool {
        self.begun.is_some()
    }

    fn redeal(&self, state: &mut dyn GameState, world: u64) {
        if world > 0 {
            state.resample(self.seat, derive_seed(self.lines.len() as u64, world));
        }
    }

    /// `step` with `draws` entered, in each world that allows it.
    fn attempts<'a>(&'a self, step: Step, draws: &'a [usize]) -> impl Iterator<Item = Session> {
        let viewer = Some(self.seat);
        (0..WORLDS).filter_map(move |world| {
            let mut state = self.state.copy();
            self.redeal(&mut *state, world);
            let mut session = match step {
                Step::SetUp { lead } => Session::set_up(&*state, lead, viewer),
                Step::Move(mv) => {
                    let mut session = Session::with_chance(state, Chance::Entered { viewer });
                    session.play(mv).ok()?;
                    session
                }
            };
            draws.iter().try_for_each(|&kind| session.enter(kind)).ok()?;
            Some(session)
        })
    }

    fn carry_out(&mut self, step: Step, draws: Vec<usize>, entered: Vec<Drawn>) -> Result<()> {
        let session = self.attempts(step, &draws).next();
        let session = session.ok_or_else(|| Error::input("that cannot happen here"))?;
        if session.open_draw().is_some() {
            self.begun = Some(Begun { step, draws, entered, session });
            return Ok(());
        }
        for told in session.history(0) {
            let events = told.events(&names(self.seat));
            self.lines.push(Line { seat: Some(told.ply.seat), text: told.text(), events });
        }
        self.state = session.state().copy();
        self.begun = None;
        self.played.push(session);
        Ok(())
    }

    /// The moves that the seat to move may have, looking no further once there are `enough`.
    fn possible(&self, enough: impl Fn(&BTreeMap<Move, Offer>) -> bool) -> BTreeMap<Move, Offer> {
        let mut found = BTreeMap::new();
        let Some(mover) = self.state.to_move().filter(|_| self.begun.is_none()) else {
            return found;
        };
        let mut state = self.state.copy();
        let mut moves = Moves::new();
        for world in 0..WORLDS {
            self.redeal(&mut *state, world);
            state.moves(&mut moves);
            for &mv in &moves {
                found.entry(mv).or_insert_with(|| Offer::new(&*state, mv));
            }
            if mover == self.seat || enough(&found) {
                break;
            }
        }
        found
    }

    pub(super) fn offers(&self) -> Vec<Offer> {
        self.possible(|_| false).into_values().collect()
    }

    fn play_forced(&mut self) -> Result<()> {
        loop {
            let moves: Vec<Move> = self.possible(|found| found.len() > 1).into_keys().collect();
            let [only] = moves[..] else { return Ok(()) };
            self.carry_out(Step::Move(only), Vec::new(), Vec::new())?;
        }
    }

    pub(super) fn find_move(&self, notation: &str) -> Result<Move> {
        let named = |found: &BTreeMap<Move, Offer>| {
            found.iter().find(|(_, offer)| offer.notation == notation).map(|(&mv, _)| mv)
        };
        named(&self.possible(|found| named(found).is_some())).ok_or_else(|| {
            Error::input(format!("`{}` is not a legal move here", text::excerpt(notation)))
        })
    }

    pub(super) fn play(&mut self, notation: &str) -> Result<()> {
        self.carry_out(Step::Move(self.find_move(notation)?), Vec::new(), Vec::new())?;
        self.play_forced()
    }

    pub(super) fn enter(&mut self, kind: usize) -> Result<()> {
        let begun = self.begun.as_ref().ok_or_else(|| Error::input("nothing is being drawn"))?;
        let drawn_in = |session: &Session| {
            let open = session.open_draw()?;
            let outcome = open.outcomes.iter().find(|outcome| outcome.kind == kind)?;
            Some(Drawn { source: open.source.clone(), kind, name: outcome.name.clone() })
        };
        let in_another_world =
            || self.attempts(begun.step, &begun.draws).find_map(|session| drawn_in(&session));
        let drawn = drawn_in(&begun.session).or_else(in_another_world);
        let drawn = drawn.ok_or_else(|| Error::input("that cannot be drawn here"))?;
        let draws = [&begun.draws[..], &[kind]].concat();
        let entered = [&begun.entered[..], &[drawn]].concat();
        self.carry_out(begun.step, draws, entered)?;
        self.play_forced()
    }

    pub(super) fn drawing(&self) -> Option<Drawing> {
        let begun = self.begun.as_ref()?;
        let source = &begun.session.open_draw()?.source;
        let mut pooled = BTreeMap::new();
        for session in self.attempts(begun.step, &begun.draws).take(POOLED) {
            let open = session.open_draw().filter(|open| open.source == *source);
            for outcome in open.iter().flat_map(|open| &open.outcomes) {
                let known = pooled.entry(outcome.kind).or_insert((outcome.clone(), 0.0));
                known.1 += outcome.chance;
            }
        }
        let total: f64 = pooled.values().map(|(_, weight)| weight).sum();
        let outcomes = pooled.into_values().map(|(mut outcome, weight)| {
            outcome.chance = weight / total;
            outcome
        });
        let during = match begun.step {
            Step::SetUp { .. } => None,
            Step::Move(mv) => Some(begun.session.opening().explain(mv)),
        };
        Some(Drawing {
            open: OpenDraw { source: source.clone(), outcomes: outcomes.collect() },
            during,
            entered: begun.entered.clone(),
        })
    }
}
