//! The decision that advice is asked about.

use std::sync::Arc;

use innsight_core::game::derive_seed;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};

use crate::erased::{Action, Attempt, GameKind, GameState};

/// Ways to fill in what a position file leaves out.
const WORLDS: u64 = 256;

/// One decision, as far as it is known.
pub struct Situation {
    /// States that differ in what the position's description left to chance, with one seat to move.
    /// There is one if it left nothing.
    pub(super) worlds: Vec<Box<dyn GameState>>,
    /// The forced moves that were played first, in words.
    pub forced: Vec<String>,
    /// What the file left out and was sampled.
    pub sampled: Vec<&'static str>,
    /// What is odd about the position.
    pub doubts: Vec<String>,
}

/// One way to get from a position to its next decision.
struct World {
    state: Box<dyn GameState>,
    forced: Vec<String>,
    /// Whether one of the forced moves drew something.
    took_luck: bool,
}

impl Situation {
    /// The decision that is due at `table`.
    pub fn at(table: &dyn GameState) -> Self {
        Self {
            worlds: vec![table.without_events()],
            forced: Vec::new(),
            sampled: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// The next decision of the position in `file`, in many ways to fill in its gaps.
    pub fn read(game: &dyn GameKind, rules: Ruleset, file: &Entry, seed: u64) -> Result<Self> {
        let rules = Arc::new(rules);
        let seed_of = |world| derive_seed(derive_seed(seed, u64::MAX), world);
        let position = game.position(&rules, file, seed_of(0))?;
        let seat = position.seat;
        let first = World::at_next_decision(position.state.copy(), seat, !seed_of(0))
            .map_err(|problem| file.error(problem))?;
        let is_whole = position.sampled.is_empty() && !first.took_luck;
        let mut worlds = vec![first.state];
        for world in 1..if is_whole { 1 } else { WORLDS } {
            let start = match position.sampled[..] {
                [] => position.state.copy(),
                _ => game.position(&rules, file, seed_of(world))?.state,
            };
            let next = World::at_next_decision(start, seat, !seed_of(world));
            worlds.extend(next.map(|world| world.state));
        }
        let situation = Self {
            worlds,
            forced: first.forced,
            sampled: position.sampled,
            doubts: position.doubts,
        };
        if situation.common_moves().is_empty() {
            let gaps = match situation.sampled[..] {
                [] => "chance".into(),
                _ => text::and_list(&situation.sampled),
            };
            return Err(file.error(format!(
                "your next choice depends on {gaps}; fill in more of the position"
            )));
        }
        Ok(situation)
    }

    /// One way in which the table may look at the decision.
    pub fn table(&self) -> &dyn GameState {
        &*self.worlds[0]
    }

    /// The moves that are legal in every world.
    pub(super) fn common_moves(&self) -> innsight_core::game::Moves {
        let mut moves = self.table().legal();
        for world in &self.worlds[1..] {
            let legal = world.legal();
            moves.retain(|mv| legal.contains(mv));
        }
        moves
    }
}

impl World {
    /// Plays on to the next decision of `seat` in this round. The error says why there is none.
    fn at_next_decision(
        mut state: Box<dyn GameState>,
        seat: usize,
        seed: u64,
    ) -> Result<Self, String> {
        state.resample(seat, seed);
        let round = state.round();
        let mut forced = Vec::new();
        let mut took_luck = false;
        while let [only] = state.legal()[..] {
            forced.push(state.explain(only));
            if state.attempt(Action::Move(only), &[], None) != Attempt::Done {
                took_luck = true;
                state.play(only);
            }
        }
        let after = match forced[..] {
            [] => String::new(),
            _ => format!(" after: {}", forced.join("; ")),
        };
        match state.to_move() {
            None => Err(format!("there is nothing to decide: the game is over{after}")),
            Some(_) if state.round() != round => {
                Err(format!("there is nothing left to decide in this round{after}"))
            }
            Some(mover) if mover != seat => {
                Err(format!("the next decision is seat {mover}'s, not yours{after}"))
            }
            Some(_) => Ok(Self { state: state.without_events(), forced, took_luck }),
        }
    }
}
