//! One iteration: down the tree, one playout, and back up.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use rustc_hash::FxHasher;

use super::playout::{playout, rewards};
use super::select::select;
use super::settings::Settings;
use super::tree::{Gap, Tree};
use crate::eval::Evaluator;
use crate::game::{Avx2, Dice, Game, MAX_MOVES, Moves, Rng, View, derive_seed};

const MAX_DEPTH: usize = 256;

pub(super) struct Walker<'a, G: Game, E> {
    evaluator: &'a mut E,
    view: &'a View<'a, G>,
    settings: &'a Settings,
    tree: &'a mut Tree,
    seed: u64,
    /// For chance in the game.
    dice: Dice,
    /// For hidden cards and the playout's choices.
    rng: Rng,
    moves: Moves,
}

impl<'a, G: Game, E: Evaluator<G>> Walker<'a, G, E> {
    pub(super) fn new(
        view: &'a View<'a, G>,
        settings: &'a Settings,
        tree: &'a mut Tree,
        evaluator: &'a mut E,
        seed: u64,
    ) -> Self {
        let (dice, rng, moves) = (Dice::new(seed), Rng::new(seed), view.moves());
        let mut walker = Self { evaluator, view, settings, tree, seed, dice, rng, moves };
        let key = walker.key(view.visible());
        if !(settings.reuse && walker.tree.reroot(key)) {
            walker.tree.clear();
            let state = view.sample(&mut walker.rng);
            walker.grow(None, key, &state);
            walker.tree.shuffle_root(&mut walker.rng);
            select(walker.tree, Tree::ROOT, settings, None);
        }
        walker
    }

    #[inline(always)]
    pub(super) fn iterate(&mut self, avx2: Option<Avx2>) {
        let game = self.view.game();
        let (mut branch, mut seat) = (Tree::ROOT, self.view.seat());
        let mut node = self.tree.next(branch);
        if self.settings.paired {
            let seed = derive_seed(!self.seed, self.tree.node(node).visits.into());
            (self.dice, self.rng) = (Dice::new(seed), Rng::new(seed));
        }
        let mut state = self.view.sample(&mut self.rng);

        let mut path = ArrayVec::<(u32, u32, u8), MAX_DEPTH>::new();
        loop {
            path.push((branch as u32, node as u32, seat as u8));
            game.step(&mut state, self.tree.node(node).mv, &mut self.dice);
            // A move gets a branch on its second visit.
            if self.tree.node(node).visits == 0 || self.settings.flat || path.is_full() {
                break;
            }
            let Some(next) = self.descend(node, &mut state) else { break };
            (branch, seat) = next;
            node = self.tree.next(branch);
        }

        let round = game.round(self.view.visible());
        playout(
            game,
            self.evaluator,
            &mut state,
            round,
            self.settings,
            &mut self.dice,
            &mut self.rng,
        );
        let rewards = rewards(game, self.evaluator, &state, self.settings);
        for &(branch, node, seat) in &path {
            self.tree.reward(branch as usize, node as usize, rewards[usize::from(seat)]);
        }
        for &(branch, ..) in &path {
            select(self.tree, branch as usize, self.settings, avx2);
        }
    }

    /// The branch below `node` for `state`, made if need be, and the seat that moves in it. `None`
    /// if the game is over, the horizon is reached or the tree is full.
    #[inline(always)]
    fn descend(&mut self, node: usize, state: &mut G::State) -> Option<(usize, usize)> {
        let game = self.view.game();
        let mut seat = game.to_move(state)?;
        if G::HIDDEN {
            // A rival's moves depend on the cards dealt for this iteration, so they are part of
            // the key. With the list at hand, forced moves can be played without a node.
            while self.list_moves(state) == 1 {
                game.step(state, self.moves[0], &mut self.dice);
                seat = game.to_move(state)?;
            }
        }
        if self
            .settings
            .horizon
            .is_some_and(|rounds| game.round(state) >= game.round(self.view.visible()) + rounds)
        {
            return None;
        }
        let key = self.key(state);
        match self.tree.find(node, key) {
            Ok(branch) => Some((branch, seat)),
            Err(gap) => {
                let moves = if G::HIDDEN { self.moves.len() } else { self.list_moves(state) };
                self.tree.has_room(moves).then(|| (self.grow(Some(gap), key, state), seat))
            }
        }
    }

    #[inline]
    fn list_moves(&mut self, state: &G::State) -> usize {
        self.moves.clear();
        self.view.game().moves(state, &mut self.moves);
        self.moves.len()
    }

    /// A hash of what the searching seat sees of `state`.
    #[inline]
    fn key(&self, state: &G::State) -> u64 {
        let mut hasher = FxHasher::default();
        if G::HIDDEN {
            View::new(self.view.game(), state, self.view.seat()).visible().hash(&mut hasher);
            self.moves.hash(&mut hasher);
        } else {
            state.hash(&mut hasher);
        }
        hasher.finish()
    }

    #[inline]
    fn grow(&mut self, gap: Option<Gap>, key: u64, state: &G::State) -> usize {
        let mut priors = ArrayVec::<f32, MAX_MOVES>::new();
        if self.settings.priors > 0.0 {
            let game = self.view.game();
            priors.extend(self.moves.iter().map(|_| 0.0));
            self.evaluator.rate(game, state, &self.moves, &mut priors);
            softmax(&mut priors, self.settings.priors * self.evaluator.spread(game));
        }
        let branch = self.tree.grow(gap, key, &self.moves, &priors, &mut self.rng);
        select(self.tree, branch, self.settings, None);
        branch
    }
}

/// Turns ratings into probabilities: a softmax, with a little left for every move so that the
/// search can still overrule the heuristic.
fn softmax(ratings: &mut [f32], temperature: f32) {
    const FLOOR: f32 = 0.05;
    let best = ratings.iter().copied().fold(f32::MIN, f32::max);
    ratings.iter_mut().for_each(|rating| *rating = libm::expf((*rating - best) / temperature));
    let (total, even) = (ratings.iter().sum::<f32>(), FLOOR / ratings.len() as f32);
    ratings.iter_mut().for_each(|rating| *rating = (1.0 - FLOOR) * *rating / total + even);
}
