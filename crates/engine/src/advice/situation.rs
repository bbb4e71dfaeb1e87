//! The decision that advice is asked about.

use std::sync::Arc;

use innsight_core::game::{Moves, Rng, derive_seed};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};

use crate::erased::{GameKind, GameState};
use crate::session::MAX_STEPS;

/// The number of worlds: ways to fill in what a position file leaves out.
const WORLDS: usize = 256;

/// One decision, as far as it is known.
///
/// ```
/// # use std::sync::atomic::AtomicBool;
/// # use innsight_engine::game::{Metric, example::Nim};
/// use innsight_engine::advice::{Effort, Question, Situation};
/// use innsight_engine::erased::GameDefinition;
///
/// let nim = GameDefinition::of::<Nim>();
/// let table = nim.table_for(&nim.ruleset()?, "duel", 2)?;
/// let bot = nim.bot_for("random", &*table)?;
/// let stop = &AtomicBool::new(false);
/// let question = Question { effort: Effort::Playouts(100), metric: Metric::Win, seed: 1, stop };
///
/// let advice = Situation::at(&*table).advise(&bot, &question, &mut |_| {})?;
/// assert!(advice.is_exact());
/// assert_eq!(advice.moves[0].notation, "take 2");
/// # Ok::<(), innsight_engine::Error>(())
/// ```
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
        let mut rng = Rng::new(derive_seed(seed, u64::MAX));
        let mut position = game.read_position(&rules, file, &mut rng)?;
        position.state.reseed(seed);
        let seat = position.seat;
        let rng_before = rng.clone();
        let first = World::at_next_decision(position.state.copy(), seat, &mut rng)
            .map_err(|problem| file.error(problem))?;
        let is_fully_known = position.sampled.is_empty() && rng == rng_before;
        let mut worlds = vec![first.state];
        for _ in 1..if is_fully_known { 1 } else { WORLDS } {
            let start = match position.sampled[..] {
                [] => position.state.copy(),
                _ => game.read_position(&rules, file, &mut rng)?.state,
            };
            let next = World::at_next_decision(start, seat, &mut rng);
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
    pub(super) fn common_moves(&self) -> Moves {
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
        rng: &mut Rng,
    ) -> Result<Self, String> {
        state.determinise(seat, rng);
        let round = state.round();
        let mut forced = Vec::new();
        while let [only] = state.legal()[..] {
            if forced.len() == MAX_STEPS {
                return Err("the forced moves from this position never end".into());
            }
            forced.push(state.explain(only));
            state.step(only, rng);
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
            Some(_) => Ok(Self { state, forced }),
        }
    }
}
