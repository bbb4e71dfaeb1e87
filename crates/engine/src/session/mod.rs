//! One game in progress, with its record. Tournaments, `play`, `replay`, advice, the board in the
//! browser and Python all drive a [`Session`].

mod cursor;
mod history;
mod opponents;
mod record;
#[cfg(test)]
mod tests;

use innsight_core::game::{Move, Moves, derive_seed};
use innsight_core::{Error, ErrorKind, Result, text};

use self::cursor::Cursor;
pub use self::history::PlayedMove;
pub use self::opponents::Opponents;
pub use self::record::{Chance, Placement, Record, Step};
use crate::bots::GameOver;
use crate::erased::{Action, GameState, OpenDraw};
use crate::game_loop::{self, Halt, MAX_DECISIONS, Playable, Ply};

/// Room for this many steps saves most games from growing their record.
const USUAL_STEPS: usize = 256;

/// A game with this many steps is going round in forced moves, which count as no decisions.
pub(crate) const MAX_STEPS: usize = 10 * MAX_DECISIONS;

/// The seed of the bot in `seat`. It goes with the seat, so rotated bots meet the same luck here
/// too.
pub fn bot_seed(deal_seed: u64, seat: usize) -> u64 {
    derive_seed(deal_seed, 1_000 + seat as u64)
}

/// A game in progress. A clone meets the same luck as the original.
///
/// ```
/// # use innsight_engine::game::example::Nim;
/// use innsight_engine::erased::GameDefinition;
/// use innsight_engine::session::Session;
///
/// let nim = GameDefinition::of::<Nim>();
/// let mut session = Session::new(nim.table_for(&nim.ruleset()?, "duel", 2)?);
/// for notation in ["take 2", "take 1", "take 3", "take 2", "take 2"] {
///     session.play(session.find_move(notation)?)?;
/// }
/// assert_eq!(session.result(None).wins, [1.0, 0.0]);
///
/// session.rewind(session.last_decision(1).unwrap());
/// assert_eq!(session.record().plies().count(), 3);
/// # Ok::<(), innsight_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct Session {
    /// The table before the first step.
    opening: Box<dyn GameState>,
    record: Record,
    cursor: Cursor,
    /// The moves of the record that were not forced.
    decisions: usize,
}

impl Playable for Session {
    #[inline]
    fn next_turn(&mut self, legal: &mut Moves) -> Result<usize, Halt> {
        if self.cursor.awaits_entry() {
            return Err(Halt::AwaitsEntry);
        }
        let seat = self.state().to_move().ok_or(Halt::Over)?;
        if self.decisions >= MAX_DECISIONS || self.record.steps.len() >= MAX_STEPS {
            return Err(Halt::CutOff);
        }
        match self.cursor.chance {
            Chance::Followed { .. } => *legal = self.legal(),
            Chance::Dice | Chance::Entered => self.state().moves(legal),
        }
        Ok(seat)
    }

    #[inline]
    fn advance(&mut self, ply: Ply) {
        self.append(Step::Move(ply)).expect("a legal move can be played");
    }
}

impl Session {
    /// A game that goes on from `opening`, with the dice that come with it.
    pub fn new(opening: Box<dyn GameState>) -> Self {
        let cursor = Cursor::new(opening.copy());
        Self { opening, record: Record::default(), cursor, decisions: 0 }
    }

    /// The game that `steps` lead to from `opening`. Each is checked.
    pub fn from_steps(
        opening: Box<dyn GameState>,
        steps: impl IntoIterator<Item = Step>,
    ) -> Result<Self> {
        let mut session = Self::new(opening);
        steps.into_iter().try_for_each(|step| session.take(step))?;
        Ok(session)
    }

    /// The game that [`Record::choices`] describes, up to the first decision after the last.
    pub fn from_choices(opening: Box<dyn GameState>, choices: &[u16]) -> Result<Self> {
        let mut session = Self::new(opening);
        // A choice that is missing or too large pauses the game, and so is left over.
        let _ = session.run(|session, _, legal| {
            let choice = choices.get(session.decisions).ok_or(())?;
            legal.get(usize::from(*choice)).copied().ok_or(())
        });
        if session.decisions < choices.len() {
            let number = session.record.plies().count() + 1;
            return Err(Error::failed(format!(
                "move {number} of the record is not legal under its rules; was the record edited?"
            )));
        }
        Ok(session)
    }

    /// The table before the first step.
    pub fn opening(&self) -> &dyn GameState {
        &*self.opening
    }

    /// The table after the last whole move.
    #[inline]
    pub fn state(&self) -> &dyn GameState {
        &*self.cursor.state
    }

    /// All that has been done so far.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Where the draws come from.
    pub fn chance(&self) -> Chance {
        self.cursor.chance
    }

    /// Why the position that was last entered in a followed game is impossible, if it is.
    pub fn problem(&self) -> Option<&Error> {
        self.cursor.problem.as_ref()
    }

    /// The legal moves: none when the game is over, or while it awaits an entry. A rival in a
    /// followed game has every move that some hidden cards would allow.
    pub fn legal(&self) -> Moves {
        self.cursor.possible_moves(|_| false, |_, _| {})
    }

    /// The legal moves, each in the game's own words.
    pub fn explained_moves(&self) -> Vec<(Move, String)> {
        let mut moves = Vec::new();
        self.cursor.possible_moves(|_| false, |mv, state| moves.push((mv, state.explain(mv))));
        if let Chance::Followed { .. } = self.chance() {
            // The order in which a rival's moves were found depends on the guessed cards.
            moves.sort();
        }
        moves
    }

    /// The legal move that `notation` names.
    pub fn find_move(&self, notation: &str) -> Result<Move> {
        self.check_no_entry_due()?;
        let state = self.state();
        if state.to_move().is_none() {
            return Err(Error::new(ErrorKind::IllegalMove, "the game is over"));
        }
        state.find_move(notation).or_else(|error| {
            let is_named = |&mv: &Move| text::fold(&state.notation(mv)) == text::fold(notation);
            let possible =
                self.cursor.possible_moves(|found| found.iter().any(is_named), |_, _| {});
            possible.into_iter().find(is_named).ok_or(error)
        })
    }

    /// Refuses a game that awaits a draw or a correction.
    pub fn check_no_entry_due(&self) -> Result<()> {
        let problem = match (self.open_draw(), self.problem()) {
            (Some(draw), _) => format!("a draw from {} waits; give its result first", draw.source),
            (None, Some(_)) => "correct the position first".into(),
            (None, None) => return Ok(()),
        };
        Err(Error::new(ErrorKind::IllegalMove, problem))
    }

    /// Runs the game loop. `choose` is given the seat and its legal moves at each decision. An
    /// error from it pauses the game, and is passed on.
    pub fn run<Pause>(
        &mut self,
        mut choose: impl FnMut(&Self, usize, &[Move]) -> Result<Move, Pause>,
    ) -> Result<Halt, Pause> {
        self.record.steps.reserve(USUAL_STEPS.saturating_sub(self.record.steps.len()));
        game_loop::run(self, |session, seat, legal| choose(session, seat, legal))
    }

    /// Plays on to the next decision, entry or the end.
    pub fn play_forced(&mut self) {
        while self.record.steps.len() < MAX_STEPS
            && let [mv] = self.cursor.possible_moves(|found| found.len() > 1, |_, _| {})[..]
            && let Some(seat) = self.state().to_move()
        {
            self.advance(Ply { seat, mv, choice: None });
        }
    }

    /// `mv` as a ply of the seat to move, or a refusal if it is not legal.
    pub fn legal_ply(&self, mv: Move) -> Result<Ply> {
        self.check_no_entry_due()?;
        let is_enough = |found: &[Move]| found.len() > 1 && found.contains(&mv);
        let legal = self.cursor.possible_moves(is_enough, |_, _| {});
        self.state().to_move().and_then(|seat| Ply::among(&legal, seat, mv)).ok_or_else(|| {
            Error::new(ErrorKind::IllegalMove, format!("move number {} is not legal here", mv.0))
        })
    }

    /// Plays one move, or refuses it if it is not legal.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.append(Step::Move(self.legal_ply(mv)?))
    }

    /// Takes any step, or refuses it and changes nothing.
    pub fn take(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Move(ply) => return self.play(ply.mv),
            Step::Deal { lead: seat, .. }
            | Step::SetUp { lead: seat }
            | Step::Imagine { seat, .. }
            | Step::Chance(Chance::Followed { seat }) => self.state().check_seat(seat)?,
            Step::Position(_) | Step::Draw(_) | Step::Chance(_) => {}
        }
        if matches!(step, Step::Imagine { .. } | Step::Chance(_)) {
            self.check_no_entry_due()?;
        }
        self.append(step)
    }

    #[inline]
    fn append(&mut self, step: Step) -> Result<()> {
        self.cursor.apply(&step)?;
        self.decisions += usize::from(matches!(step, Step::Move(Ply { choice: Some(_), .. })));
        self.record.steps.push(step);
        Ok(())
    }

    /// The draw that waits for its result.
    pub fn open_draw(&self) -> Option<&OpenDraw> {
        self.cursor.pending.as_ref().map(|pending| &pending.open)
    }

    /// The same, with every outcome that some hidden cards of a followed game would allow.
    pub fn pooled_draw(&self) -> Option<OpenDraw> {
        self.cursor.pooled_draw()
    }

    /// The move that waits for a draw, in the game's own words. `None` in the set-up.
    pub fn drawing_move(&self) -> Option<String> {
        let pending = self.cursor.pending.as_ref()?;
        let Action::Move(mv) = pending.action else { return None };
        Some(pending.before.explain(mv))
    }

    /// What that move has done so far, in sentences. `names` has one name for each seat.
    pub fn drawing_events(&self, names: &[String]) -> Vec<String> {
        self.cursor.narrate_pending(names)
    }

    /// Goes back to where the record had `steps` steps. The same moves then meet the same luck.
    pub fn rewind(&mut self, steps: usize) {
        self.record.steps.truncate(steps);
        self.decisions = self.record.decisions().count();
        self.cursor = self.cursor_after(steps);
    }

    /// The index of the step at which `seat` last had a choice. Rewind to it to take that back.
    pub fn last_decision(&self, seat: usize) -> Option<usize> {
        self.record.steps.iter().rposition(
            |step| matches!(step, Step::Move(ply) if ply.seat == seat && ply.choice.is_some()),
        )
    }

    /// The index of the last step that a person entered, unless the game began with it.
    pub fn last_entry(&self) -> Option<usize> {
        let steps = &self.record.steps;
        let last = steps.iter().rposition(Step::is_entry)?;
        steps[..last].iter().any(Step::is_entry).then_some(last)
    }

    /// The result if the game ended now. A seat that has forfeited comes last.
    pub fn result(&self, forfeiter: Option<usize>) -> GameOver {
        let state = self.state();
        let standings: Vec<Option<i64>> = (0..state.seats())
            .map(|seat| (Some(seat) != forfeiter).then(|| state.standing(seat)))
            .collect();
        let mut result = GameOver { scores: Vec::new(), ranks: Vec::new(), wins: Vec::new() };
        for (seat, own) in standings.iter().enumerate() {
            let ahead = standings.iter().filter(|&other| other > own).count();
            let tied = standings.iter().filter(|&other| other == own).count();
            result.scores.push(state.score(seat));
            result.ranks.push(1 + ahead as u32);
            result.wins.push(if own.is_some() && ahead == 0 { 1.0 / tied as f64 } else { 0.0 });
        }
        result
    }
}
