//! Strategies of one line that any bot can be held to: `never smuggle`, or
//! `always bed blue left if round = 1`.

mod condition;
mod pattern;
#[cfg(test)]
mod tests;

use std::fmt;

use self::condition::Condition;
use self::pattern::Pattern;
use super::{Game, Move, Moves, Tabletop};
use crate::input::Entry;
use crate::{Error, Result, limits, text};

/// What a constraint says of the moves of its pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// None of them is made.
    Never,
    /// If one of them is legal, one of them is made.
    Always,
}

impl Mode {
    /// Both modes, in the order in which they apply.
    pub const ALL: [Self; 2] = [Self::Never, Self::Always];

    /// The name of its bot parameter.
    pub fn name(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::Always => "always",
        }
    }
}

#[derive(Clone)]
struct Constraint<G: Game> {
    mode: Mode,
    pattern: Pattern,
    condition: Option<Condition<G>>,
}

impl<G: Game> Constraint<G> {
    fn holds(&self, game: &G, state: &G::State, seat: usize) -> bool {
        self.condition.as_ref().is_none_or(|condition| condition.holds(game, state, seat))
    }
}

/// The constraints of one bot, compiled for one table.
///
/// ```
/// # use innsight_core::game::example::{Nim, Pile};
/// use innsight_core::game::{Constraints, Game, Mode, Move};
/// use innsight_core::input::Entry;
///
/// let game = Nim { stones: 10 };
/// let never = Entry::typed("bot", "never", "take 1|take 3");
/// let constraints = Constraints::read(&game, &[(Mode::Never, &never)])?;
///
/// let state = Pile { stones: 7, turn: 0 };
/// let mut moves = game.legal(&state);
/// constraints.narrow(&game, &state, 0, &mut moves);
/// assert_eq!(moves[..], [Move(2)]);
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Constraints<G: Game> {
    lines: Vec<Constraint<G>>,
    unmatched: Option<Error>,
}

impl<G: Game> fmt::Debug for Constraints<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraints").finish_non_exhaustive()
    }
}

impl<G: Tabletop> Constraints<G> {
    /// Reads the values of `never` and `always`: lines joined by `;`, or a list of lines.
    pub fn read(game: &G, given: &[(Mode, &Entry)]) -> Result<Self> {
        let notations: Vec<String> =
            (0..G::MOVES).map(|mv| game.notation(Move(mv as u16))).collect();
        let mut all = Self { lines: Vec::new(), unmatched: None };
        for &(mode, entry) in given {
            let items: Vec<String> =
                entry.items().iter().map(Entry::text).collect::<Result<_>>()?;
            let joined = items.join(";");
            if joined.chars().count() > limits::CONSTRAINT_CHARS {
                let most = text::thousands(limits::CONSTRAINT_CHARS as u64);
                return Err(
                    entry.error(format!("it is longer than the limit of {most} characters"))
                );
            }
            let lines: Vec<&str> =
                joined.split(';').filter(|line| !line.trim().is_empty()).collect();
            if lines.is_empty() {
                return Err(
                    entry.expected("a pattern of moves, with or without `if` and a condition")
                );
            }
            for line in lines {
                all.add(game, mode, line, &notations, entry)?;
            }
        }
        Ok(all)
    }

    fn add(
        &mut self,
        game: &G,
        mode: Mode,
        line: &str,
        notations: &[String],
        entry: &Entry,
    ) -> Result<()> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (moves, condition) = match words.iter().position(|word| word.eq_ignore_ascii_case("if"))
        {
            Some(at) => (&words[..at], Some(words[at + 1..].join(" "))),
            None => (&words[..], None),
        };
        let (pattern, unmatched) = Pattern::read(&moves.join(" "), notations);
        self.unmatched = self.unmatched.take().or(unmatched.map(|error| entry.locate(error)));
        let condition = condition.map(|text| Condition::read(&text, &game.quantities()));
        let condition = condition.transpose().map_err(|error| entry.locate(error))?;
        self.lines.push(Constraint { mode, pattern, condition });
        Ok(())
    }

    /// The variant of `game` whose network is told that `seat` keeps to these constraints, if the
    /// network has an input for that.
    pub fn told(&self, game: &G, seat: usize) -> Option<G> {
        let is_a_ban = |line: &Constraint<G>| line.mode == Mode::Never && line.condition.is_none();
        if !self.lines.iter().all(is_a_ban) {
            return None;
        }
        let banned = (0..G::MOVES as u16).map(Move);
        let banned = banned.filter(|&mv| self.lines.iter().any(|line| line.pattern.matches(mv)));
        game.forgoing(seat, &banned.collect::<Vec<_>>())
    }
}

impl<G: Game> Constraints<G> {
    /// The error for a pattern that matches no move under these rules, if there is one.
    pub fn unmatched(&self) -> Option<&Error> {
        self.unmatched.as_ref()
    }

    /// Whether some line speaks of `mv` here: its pattern matches, and its condition holds.
    pub fn covers(&self, game: &G, state: &G::State, seat: usize, mv: Move) -> bool {
        self.lines.iter().any(|line| line.pattern.matches(mv) && line.holds(game, state, seat))
    }

    /// Keeps those of `moves` that `seat` may make. A line that would leave none is set aside, and
    /// the result says whether one was.
    pub fn narrow(&self, game: &G, state: &G::State, seat: usize, moves: &mut Moves) -> bool {
        let mut has_set_aside = false;
        let legal = moves.clone();
        for line @ Constraint { mode, pattern, .. } in &self.lines {
            let applies =
                legal.iter().any(|&mv| pattern.matches(mv)) && line.holds(game, state, seat);
            if !applies {
                continue;
            }
            let is_kept = |mv: Move| pattern.matches(mv) == (*mode == Mode::Always);
            if moves.iter().any(|&mv| is_kept(mv)) {
                moves.retain(|mv| is_kept(*mv));
            } else {
                has_set_aside = true;
            }
        }
        has_set_aside
    }
}
