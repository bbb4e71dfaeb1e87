//! The solver, batches and benchmarks, for a state of any game.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_core::game::{
    CardInfo, Constraints, Dice, Metric, Mode, Move, Rng, Tabletop, Workbench,
};
use innsight_core::input::Entry;

use super::batch::{BatchOf, StateBatch};
use super::{AnyConstraints, GameState, StateOf};
use crate::search::solver::{Solver, Unsolved, Value, Work};
use crate::search::{Search, SearchResult};

/// A [`Quantity`](innsight_core::game::Quantity) with its value in one position.
#[derive(Debug, Clone)]
pub struct Reading {
    /// Its name in a condition.
    pub name: String,
    /// The words that its values stand for. Empty for a number.
    pub words: Vec<&'static str>,
    /// Its value.
    pub value: i32,
}

/// Work that needs a game's own type to be fast. [`GameState::tools`] gives it.
pub trait Tools {
    /// An exact solver under this game's rules.
    fn solver(&self, metric: Metric, work: Work) -> Box<dyn AnySolver + '_>;
    /// An empty batch under this game's rules.
    fn batch(&self) -> Box<dyn StateBatch>;
    /// See [`Constraints::read`].
    fn constraints(&self, given: &[(Mode, &Entry)]) -> Result<Arc<dyn AnyConstraints>>;
    /// All that a condition can name, as it stands for `seat`.
    fn readings(&self, seat: usize) -> Vec<Reading>;
    /// See [`Tabletop::cards`].
    fn cards(&self) -> Vec<CardInfo>;
    /// See [`Tabletop::giving`].
    fn giving(&self, owner: Option<&str>, cards: &[&str]) -> Vec<(&'static str, String)>;
    /// See [`Tabletop::workbench`].
    fn workbench(&self, bench: &Workbench) -> Option<Box<dyn GameState>>;
    /// The size of a state.
    fn state_bytes(&self) -> usize;
    /// Plays `count` random games from here, and returns a checksum so that none is optimised away.
    fn play_out(&self, count: u64, seed: u64) -> i64;
    /// Searches from what the seat to move sees.
    fn search(&self, search: &mut Search, seed: u64, stop: &AtomicBool) -> SearchResult;
}

/// A [`Solver`] of any game.
pub trait AnySolver {
    /// The work that it may still do.
    fn work(&mut self) -> &mut Work;
    /// See [`Solver::solve`].
    fn solve(&mut self, state: &dyn GameState, mv: Move) -> Result<Value, Unsolved>;
    /// See [`Solver::solve_cyclic`].
    fn solve_cyclic(&mut self, state: &dyn GameState) -> Result<Vec<(Move, Value)>, Unsolved>;
    /// See [`Solver::best_move`].
    fn best_move(&self, state: &dyn GameState) -> Option<Move>;
}

impl<G: Tabletop> Tools for StateOf<G> {
    fn solver(&self, metric: Metric, work: Work) -> Box<dyn AnySolver + '_> {
        Box::new(Solver::new(self.game(), metric, work))
    }

    fn batch(&self) -> Box<dyn StateBatch> {
        Box::new(BatchOf { game: self.game().clone(), states: Vec::new(), dice: Vec::new() })
    }

    fn constraints(&self, given: &[(Mode, &Entry)]) -> Result<Arc<dyn AnyConstraints>> {
        Ok(Arc::new(Constraints::read(self.game(), given)?))
    }

    fn readings(&self, seat: usize) -> Vec<Reading> {
        let readings = self.game().quantities().into_iter().map(|quantity| Reading {
            value: quantity.of(self.game(), &self.state, seat),
            name: quantity.name,
            words: quantity.words,
        });
        readings.collect()
    }

    fn cards(&self) -> Vec<CardInfo> {
        self.game().cards()
    }

    fn giving(&self, owner: Option<&str>, cards: &[&str]) -> Vec<(&'static str, String)> {
        self.game().giving(owner, cards)
    }

    fn workbench(&self, bench: &Workbench) -> Option<Box<dyn GameState>> {
        Some(self.with(self.game().workbench(bench)?, Dice::new(0)))
    }

    fn state_bytes(&self) -> usize {
        size_of::<G::State>()
    }

    fn play_out(&self, count: u64, seed: u64) -> i64 {
        let mut rng = Rng::new(seed);
        let mut sum: i64 = 0;
        for _ in 0..count {
            let mut state = self.state;
            self.game().play_out(&mut state, &mut rng);
            sum = sum.wrapping_add(self.game().standing(&state, 0));
        }
        sum
    }

    fn search(&self, search: &mut Search, seed: u64, stop: &AtomicBool) -> SearchResult {
        search.run(&self.movers_view(), &mut Rng::new(seed), stop)
    }
}

impl<G: Tabletop> AnySolver for Solver<'_, G> {
    fn work(&mut self) -> &mut Work {
        &mut self.work
    }

    fn solve(&mut self, state: &dyn GameState, mv: Move) -> Result<Value, Unsolved> {
        Solver::solve(self, &StateOf::<G>::of(state).state, mv)
    }

    fn solve_cyclic(&mut self, state: &dyn GameState) -> Result<Vec<(Move, Value)>, Unsolved> {
        Solver::solve_cyclic(self, &StateOf::<G>::of(state).state)
    }

    fn best_move(&self, state: &dyn GameState) -> Option<Move> {
        Solver::best_move(self, &StateOf::<G>::of(state).state)
    }
}
