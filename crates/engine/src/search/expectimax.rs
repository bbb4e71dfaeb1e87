//! Depth-limited expectimax with iterative deepening, and sparse sampling at chance nodes
//! (Kearns, Mansour and Ng, 2002). Each seat takes the move that is best for itself (max^n).

use innsight_core::game::{Draw, Game, Luck, MAX_PLAYOUT, MAX_SEATS, Move, Rng, derive_seed};

use super::RootMove;
use super::iteration::Walker;
use super::playout::rewards;
use super::root::Budget;
use crate::eval::Evaluator;

/// The outcomes that stand for a move that draws something. Six make a die exact.
const SAMPLES: u32 = 6;

type Rewards = [f32; MAX_SEATS];

/// Luck whose first draw falls in one of [`SAMPLES`] equal strata of its outcomes.
struct Stratified {
    rng: Rng,
    stratum: u32,
    has_drawn: bool,
}

impl Luck for Stratified {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        if std::mem::replace(&mut self.has_drawn, true) {
            return self.rng.draw(from, total, kind_of);
        }
        let point = u64::from(self.stratum) * u64::from(total) + u64::from(self.rng.below(total));
        kind_of((point / u64::from(SAMPLES)) as u32)
    }
}

/// One thread's passes, each a decision deeper than the last.
struct Deepening<'a, 'w, G: Game, E> {
    walker: Walker<'w, G, E>,
    budget: &'a Budget<'a>,
    leaves: u64,
    /// The first pass ends whatever the budget, so that every move has a value.
    is_first: bool,
    /// Whether this pass has stopped short of the game's end anywhere.
    was_cut: bool,
}

impl<G: Game, E: Evaluator<G>> Walker<'_, G, E> {
    /// Returns the leaves valued, and the root's moves as the deepest whole pass found them.
    #[inline(never)]
    pub(super) fn expectimax(self, budget: &Budget<'_>, depth: u32) -> (u64, Vec<RootMove>) {
        let moves = self.view.moves();
        let seat = self.view.seat();
        let mut search =
            Deepening { walker: self, budget, leaves: 0, is_first: true, was_cut: true };
        let mut found: Vec<_> =
            moves.iter().map(|&mv| RootMove { mv, ..RootMove::default() }).collect();
        for depth in 1..=depth {
            if !std::mem::take(&mut search.was_cut) {
                break;
            }
            let valued = moves.iter().map(|&mv| {
                let total = search.after(None, mv, depth)?[seat].into();
                Some(RootMove { mv, visits: 1, total, ..RootMove::default() })
            });
            let Some(valued) = valued.collect() else { break };
            found = valued;
            search.is_first = false;
        }
        (search.leaves, found)
    }
}

impl<G: Game, E: Evaluator<G>> Deepening<'_, '_, G, E> {
    /// The mean rewards of `mv` in `state`, or at the root, where the hidden cards are sampled too.
    /// `None` once the budget is spent.
    fn after(&mut self, state: Option<&G::State>, mv: Move, depth: u32) -> Option<Rewards> {
        let view = self.walker.view;
        let mut mean = Rewards::default();
        for stratum in 0..SAMPLES {
            // The moves of one position meet the same luck.
            let seed = derive_seed(self.walker.seed, (depth * SAMPLES + stratum).into());
            let mut luck = Stratified { rng: Rng::new(seed), stratum, has_drawn: false };
            let mut next = state.copied().unwrap_or_else(|| view.sample(&mut Rng::new(!seed)));
            view.game().step(&mut next, mv, &mut luck);
            for _ in 0..MAX_PLAYOUT {
                if view.game().to_move(&next).is_none() || self.walker.list_moves(&next) > 1 {
                    break;
                }
                view.game().step(&mut next, self.walker.moves[0], &mut luck);
            }
            let rewards = self.value(&next, depth - 1)?;
            let is_certain = !luck.has_drawn && (state.is_some() || !G::HIDDEN);
            if is_certain && stratum == 0 {
                return Some(rewards);
            }
            for (mean, reward) in mean.iter_mut().zip(rewards) {
                *mean += reward / SAMPLES as f32;
            }
        }
        Some(mean)
    }

    fn value(&mut self, state: &G::State, depth: u32) -> Option<Rewards> {
        let game = self.walker.view.game();
        let mover = game.to_move(state);
        let Some(seat) = mover.filter(|_| depth > 0) else {
            if self.budget.is_stopped() || (!self.is_first && self.budget.is_spent(self.leaves)) {
                return None;
            }
            self.leaves += 1;
            self.was_cut |= mover.is_some();
            return Some(rewards(game, self.walker.evaluator, state, self.walker.settings));
        };
        self.walker.list_moves(state);
        let mut best = [f32::MIN; MAX_SEATS];
        for mv in self.walker.moves.clone() {
            let rewards = self.after(Some(state), mv, depth)?;
            if rewards[seat] > best[seat] {
                best = rewards;
            }
        }
        Some(best)
    }
}
