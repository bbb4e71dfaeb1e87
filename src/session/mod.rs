//! One game in progress: the one game loop, its record, and undo. Tournaments, `play`, `replay`,
//! the board in the browser and [`Match`](crate::Match) are all fronts over a [`Session`].

mod history;
mod opponents;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub(crate) use self::history::Told;
pub(crate) use self::opponents::Opponents;
use crate::bots::GameOver;
use crate::game::{Move, Moves, derive_seed};
use crate::registry::{GameState, OpenDraw, Step};
use crate::{Error, Result};

/// A game that takes more decisions than this is going round in circles, as Pig does between two
/// bots that always hold.
pub(crate) const MAX_DECISIONS: usize = 10_000;

/// Room for this many moves saves most games from growing their record.
const USUAL_PLIES: usize = 256;

/// The seed of the bot in `seat`. It goes with the seat, so rotated bots meet the same luck here too.
pub(crate) fn bot_seed(deal_seed: u64, seat: usize) -> u64 {
    derive_seed(deal_seed, 1_000 + seat as u64)
}

/// One move of the record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Ply {
    pub(crate) seat: usize,
    pub(crate) mv: Move,
    /// Its place among the legal moves, or `None` if it was the only one.
    pub(crate) choice: Option<u16>,
    /// The results that a person entered for its draws.
    pub(crate) draws: Vec<usize>,
}

/// Where the results of draws come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Chance {
    Dice,
    /// A person enters those that `viewer` sees, or all of them without a viewer.
    Entered {
        viewer: Option<usize>,
    },
}

/// Why [`Session::run`] came to rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rest {
    Over,
    /// The game has had [`MAX_DECISIONS`] decisions.
    CutOff,
    /// A seat chose a move that is not legal. Nothing was played.
    Illegal {
        seat: usize,
        mv: Move,
    },
    /// [`Session::open_draw`] waits for its result.
    Draw,
}

/// A step that has begun, and waits for a draw.
#[derive(Clone)]
struct Pending {
    /// `None` for the set-up.
    ply: Option<Ply>,
    step: Step,
    draws: Vec<usize>,
    open: OpenDraw,
}

pub(crate) struct Session {
    opening: Box<dyn GameState>,
    state: Box<dyn GameState>,
    record: Vec<Ply>,
    /// The plies of the record that were real choices.
    decisions: usize,
    chance: Chance,
    pending: Option<Pending>,
}

impl Clone for Session {
    /// The copy meets the same luck as the original.
    fn clone(&self) -> Self {
        Self {
            opening: self.opening.copy(),
            state: self.state.copy(),
            record: self.record.clone(),
            pending: self.pending.clone(),
            ..*self
        }
    }
}

impl Session {
    /// A game from a deal or from any position, with the dice that come with it.
    pub(crate) fn new(opening: Box<dyn GameState>) -> Self {
        Self::with_chance(opening, Chance::Dice)
    }

    pub(crate) fn with_chance(opening: Box<dyn GameState>, chance: Chance) -> Self {
        Self {
            state: opening.copy(),
            opening,
            record: Vec::new(),
            decisions: 0,
            chance,
            pending: None,
        }
    }

    /// A new game at `table` in which a person enters the draws, from the set-up on.
    pub(crate) fn set_up(table: &dyn GameState, lead: usize, viewer: Option<usize>) -> Self {
        let mut session = Self::with_chance(table.copy(), Chance::Entered { viewer });
        session.carry_out(None, Step::SetUp { lead }, Vec::new());
        session
    }

    pub(crate) fn opening(&self) -> &dyn GameState {
        &*self.opening
    }

    /// The table after the last whole move.
    pub(crate) fn state(&self) -> &dyn GameState {
        &*self.state
    }

    /// Every move so far, the forced ones included.
    pub(crate) fn record(&self) -> &[Ply] {
        &self.record
    }

    /// The moves that were real choices.
    pub(crate) fn decisions(&self) -> impl DoubleEndedIterator<Item = &Ply> {
        self.record.iter().filter(|ply| ply.choice.is_some())
    }

    /// The legal moves: none when the game is over, or while a draw is open.
    pub(crate) fn legal(&self) -> Moves {
        let mut legal = Moves::new();
        if self.pending.is_none() {
            self.state.moves(&mut legal);
        }
        legal
    }

    /// The game loop. It plays forced moves itself, and asks `choose` for the others, giving it the
    /// seat and its legal moves. An error from `choose` pauses the game, and is passed on.
    pub(crate) fn run<Pause>(
        &mut self,
        mut choose: impl FnMut(&Self, usize, &[Move]) -> Result<Move, Pause>,
    ) -> Result<Rest, Pause> {
        let mut legal = Moves::new();
        self.record.reserve(USUAL_PLIES.saturating_sub(self.record.len()));
        while self.pending.is_none() {
            let Some(seat) = self.state.to_move() else { return Ok(Rest::Over) };
            if self.decisions >= MAX_DECISIONS {
                return Ok(Rest::CutOff);
            }
            self.state.moves(&mut legal);
            let mv = match legal[..] {
                [only] => only,
                _ => choose(self, seat, &legal)?,
            };
            if !self.play_among(seat, mv, &legal) {
                return Ok(Rest::Illegal { seat, mv });
            }
        }
        Ok(Rest::Draw)
    }

    /// Plays on to the next real choice, open draw or the end.
    pub(crate) fn play_forced(&mut self) {
        // Pausing at the first choice is all that the error stands for.
        let _ = self.run(|_, _, _| Err(()));
    }

    /// Plays one move, or refuses it if it is not legal.
    pub(crate) fn play(&mut self, mv: Move) -> Result<()> {
        let legal = self.legal();
        match self.state.to_move() {
            Some(seat) if self.play_among(seat, mv, &legal) => Ok(()),
            _ => Err(Error::input(format!("move number {} is not legal here", mv.0))),
        }
    }

    /// Plays `mv` if it is one of `legal`, and says whether it was.
    fn play_among(&mut self, seat: usize, mv: Move, legal: &[Move]) -> bool {
        let Some(place) = legal.iter().position(|&other| other == mv) else { return false };
        let choice = (legal.len() > 1).then_some(place as u16);
        let ply = Ply { seat, mv, choice, draws: Vec::new() };
        if self.chance == Chance::Dice {
            self.state.play(mv);
            self.write_down(ply);
        } else {
            self.carry_out(Some(ply), Step::Move(mv), Vec::new());
        }
        true
    }

    #[inline]
    fn write_down(&mut self, ply: Ply) {
        self.decisions += usize::from(ply.choice.is_some());
        self.record.push(ply);
    }

    fn carry_out(&mut self, ply: Option<Ply>, step: Step, draws: Vec<usize>) {
        if let Some(open) = self.chance.apply(&mut *self.state, step, &draws) {
            self.pending = Some(Pending { ply, step, draws, open });
        } else if let Some(ply) = ply {
            self.write_down(Ply { draws, ..ply });
        } else {
            self.opening = self.state.copy();
        }
    }

    /// The draw that waits for a person to enter its result.
    pub(crate) fn open_draw(&self) -> Option<&OpenDraw> {
        self.pending.as_ref().map(|pending| &pending.open)
    }

    /// Gives the open draw its result: the `kind` of one of its outcomes.
    pub(crate) fn enter(&mut self, kind: usize) -> Result<()> {
        let can_give = |pending: &mut Pending| {
            pending.open.outcomes.iter().any(|outcome| outcome.kind == kind)
        };
        let Pending { ply, step, mut draws, .. } = self
            .pending
            .take_if(can_give)
            .ok_or_else(|| Error::input(format!("outcome {kind} cannot be drawn here")))?;
        draws.push(kind);
        self.carry_out(ply, step, draws);
        Ok(())
    }

    /// Goes back to where the record had `plies` moves. The same moves then meet the same luck.
    pub(crate) fn rewind(&mut self, plies: usize) {
        self.pending.take_if(|pending| pending.ply.is_some());
        self.record.truncate(plies);
        self.decisions = self.decisions().count();
        self.state = self.after(plies);
    }

    /// The table after the first `plies` moves of the record.
    pub(crate) fn after(&self, plies: usize) -> Box<dyn GameState> {
        let mut state = self.opening.copy();
        for ply in self.record.iter().take(plies) {
            self.chance.apply(&mut *state, Step::Move(ply.mv), &ply.draws);
        }
        state
    }

    /// Takes back the last choice of `seat` and all that followed. False if it has made none.
    pub(crate) fn undo(&mut self, seat: usize) -> bool {
        let is_own = |ply: &Ply| ply.seat == seat && ply.choice.is_some();
        let begun = self.pending.as_ref().and_then(|pending| pending.ply.as_ref());
        let last = match begun {
            Some(ply) if is_own(ply) => Some(self.record.len()),
            _ => self.record.iter().rposition(is_own),
        };
        last.inspect(|&plies| self.rewind(plies)).is_some()
    }

    /// The result if the game ended now. A seat that has forfeited comes last.
    pub(crate) fn result(&self, forfeiter: Option<usize>) -> GameOver {
        let seats = 0..self.state.seats();
        let standing = |seat| (Some(seat) != forfeiter).then(|| self.state.standing(seat));
        let standings: Vec<Option<i64>> = seats.clone().map(standing).collect();
        let count = |own: &Option<i64>, order| {
            standings.iter().filter(|other| (*other).cmp(own) == order).count()
        };
        let win = |own: &Option<i64>| {
            let is_first = own.is_some() && count(own, Ordering::Greater) == 0;
            if is_first { 1.0 / count(own, Ordering::Equal) as f64 } else { 0.0 }
        };
        GameOver {
            scores: seats.map(|seat| self.state.score(seat)).collect(),
            ranks: standings.iter().map(|own| 1 + count(own, Ordering::Greater) as u32).collect(),
            wins: standings.iter().map(win).collect(),
        }
    }
}

impl Chance {
    /// Carries out `step`, unless it needs more `draws`; then it returns the next.
    fn apply(self, state: &mut dyn GameState, step: Step, draws: &[usize]) -> Option<OpenDraw> {
        match (self, step) {
            (Self::Dice, Step::Move(mv)) => {
                state.play(mv);
                None
            }
            (Self::Dice, Step::SetUp { .. }) => None,
            (Self::Entered { viewer }, _) => state.play_entered(step, draws, viewer),
        }
    }
}
