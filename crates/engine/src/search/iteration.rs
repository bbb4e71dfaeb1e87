//! One iteration: select down the tree, expand, play out, and back up.

use std::hash::{Hash, Hasher};

use arrayvec::ArrayVec;
use innsight_core::game::{
    Avx2, Dice, Game, MAX_MOVES, MAX_PLAYOUT, MAX_SEATS, Moves, Rng, View, derive_seed,
};
use rustc_hash::FxHasher;

use super::playout::{playout, rewards};
use super::proof::Proofs;
use super::rave::Amaf;
use super::select::{select, select_each};
use super::settings::{Selection, Settings};
use super::tree::{EdgeId, Gap, NodeId, Tree};
use crate::eval::Evaluator;

pub(super) const MAX_DEPTH: usize = 256;

/// One step down the tree.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) node: NodeId,
    pub(super) edge: EdgeId,
    /// The seat that chose the edge.
    pub(super) seat: u8,
}

/// One thread's tree, with all that an iteration needs.
pub(super) struct Walker<'a, G: Game, E> {
    pub(super) view: &'a View<'a, G>,
    pub(super) settings: &'a Settings,
    pub(super) tree: &'a mut Tree,
    pub(super) evaluator: &'a mut E,
    /// `None` where nothing is to be proved.
    pub(super) proofs: Option<Proofs>,
    pub(super) seed: u64,
    /// For chance in the game.
    pub(super) dice: Dice,
    /// For hidden cards and the playout's choices.
    pub(super) rng: Rng,
    pub(super) moves: Moves,
    /// With a warm start, the rewards after the best move of a node that has just been made.
    pub(super) new_leaf: Option<[f32; MAX_SEATS]>,
    pub(super) amaf: Amaf,
}

impl<'a, G: Game, E: Evaluator<G>> Walker<'a, G, E> {
    pub(super) fn new(
        view: &'a View<'a, G>,
        settings: &'a Settings,
        tree: &'a mut Tree,
        evaluator: &'a mut E,
        seed: u64,
    ) -> Self {
        // A lone seat always wins, and a reused tree has moved away from its proofs.
        let can_prove = !G::HIDDEN && view.game().seats() > 1 && !settings.reuse && !settings.flat;
        let can_prove = can_prove && settings.selection != Selection::Gumbel;
        let is_plain = settings.has_plain_tree();
        let mut walker = Self {
            view,
            settings,
            tree,
            evaluator,
            proofs: (settings.proofs && can_prove && is_plain).then(Proofs::default),
            seed,
            dice: Dice::new(seed),
            rng: Rng::new(seed),
            moves: view.moves(),
            new_leaf: None,
            amaf: Amaf::default(),
        };
        let key = walker.key(view.visible());
        if !(settings.reuse && is_plain && walker.tree.reroot(key)) {
            walker.tree.clear();
            let state = view.sample(&mut walker.rng);
            walker.expand(Gap::Root, key, &state, view.seat(), None);
            walker.tree.shuffle_root(&mut walker.rng);
            walker.prepare(NodeId::ROOT, &state, view.seat(), None);
        }
        walker
    }

    /// Runs one iteration that starts with `edge`, one of the root's, and returns its last state.
    #[inline(always)]
    pub(super) fn iterate(&mut self, mut edge: EdgeId, avx2: Option<Avx2>) -> G::State {
        if self.settings.is_warm() {
            return self.iterate_warm(edge);
        }
        let game = self.view.game();
        let mut node = NodeId::ROOT;
        let mut seat = self.view.seat();
        if self.settings.paired {
            let seed = derive_seed(!self.seed, self.tree.edge(edge).visits.into());
            self.dice = Dice::new(seed);
            self.rng = Rng::new(seed);
        }
        let mut state = self.view.sample(&mut self.rng);

        let mut path = ArrayVec::<Visit, MAX_DEPTH>::new();
        loop {
            path.push(Visit { node, edge, seat: seat as u8 });
            game.step(&mut state, self.tree.edge(edge).mv(), &mut self.dice);
            // An edge gets a node on its second visit.
            if self.tree.edge(edge).visits == 0 || self.settings.flat || path.is_full() {
                break;
            }
            let Some(below) = self.descend(edge, &mut state, avx2) else { break };
            (node, seat) = below;
            edge = self.tree.next(node);
        }

        if self.settings.rave > 0.0 && !self.settings.flat {
            return self.finish_rave(&path, state);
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
        for visit in &path {
            self.tree.back_up(visit.node, visit.edge, rewards[usize::from(visit.seat)]);
        }
        self.select_along(&path, avx2);
        state
    }

    /// Chooses the next edge at each node of `path`, which has just been rewarded.
    #[inline(always)]
    pub(super) fn select_along(&mut self, path: &[Visit], avx2: Option<Avx2>) {
        if self.proofs.is_some() {
            self.back_up_proofs(path);
        } else {
            select_each(self.tree, path.iter().map(|visit| visit.node), self.settings, avx2);
        }
    }

    /// Proves what now can be along `path`, from the leaf up, and chooses the next edges there.
    fn back_up_proofs(&mut self, path: &[Visit]) {
        let Some(proofs) = &mut self.proofs else { return };
        for pair in path.windows(2).rev() {
            let proof = proofs.of_node(self.tree, pair[1].node, pair[1].seat.into());
            if !proof.is_some_and(|proof| proofs.pass_up(pair[0].edge, proof)) {
                break;
            }
        }
        for visit in path {
            select_by_proofs(self.tree, proofs, visit.node, visit.seat.into(), self.settings);
        }
    }

    /// The node below `edge` for `state`, made if need be, and the seat that moves in it. `None`
    /// if the game is over, the horizon is reached or the tree is full.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        edge: EdgeId,
        state: &mut G::State,
        avx2: Option<Avx2>,
    ) -> Option<(NodeId, usize)> {
        let game = self.view.game();
        let mut seat = game.to_move(state)?;
        let is_keyed_by_moves = G::HIDDEN || self.settings.open_loop;
        if is_keyed_by_moves {
            // A rival's moves depend on the cards dealt for this iteration, so they are part of
            // the key. With the list at hand, forced moves can be played without a node.
            let mut forced = 0..MAX_PLAYOUT;
            while self.list_moves(state) == 1 {
                forced.next()?;
                game.step(state, self.moves[0], &mut self.dice);
                seat = game.to_move(state)?;
            }
        }
        let is_past = |rounds| game.round(state) >= game.round(self.view.visible()) + rounds;
        if self.settings.horizon.0.is_some_and(is_past) {
            return None;
        }
        let key = self.key(state);
        let gap = match self.tree.find(edge, key) {
            Ok(node) => return Some((node, seat)),
            Err(gap) => gap,
        };
        let moves = if is_keyed_by_moves { self.moves.len() } else { self.list_moves(state) };
        self.tree.has_room(moves).then(|| (self.expand(gap, key, state, seat, avx2), seat))
    }

    #[inline]
    pub(super) fn list_moves(&mut self, state: &G::State) -> usize {
        self.moves.clear();
        self.view.game().moves(state, &mut self.moves);
        self.view.keep_allowed(state, &mut self.moves);
        self.moves.len()
    }

    /// A hash of the searching seat's information set at `state` or, in an open loop, of the choice
    /// that is due there.
    #[inline]
    fn key(&self, state: &G::State) -> u64 {
        let mut hasher = FxHasher::default();
        if self.settings.open_loop {
            (self.view.game().to_move(state), &self.moves).hash(&mut hasher);
        } else if G::HIDDEN {
            View::new(self.view.game(), state, self.view.seat()).visible().hash(&mut hasher);
            self.moves.hash(&mut hasher);
        } else {
            state.hash(&mut hasher);
        }
        hasher.finish()
    }

    #[inline]
    fn expand(
        &mut self,
        gap: Gap,
        key: u64,
        state: &G::State,
        seat: usize,
        avx2: Option<Avx2>,
    ) -> NodeId {
        if self.settings.is_warm() {
            return self.expand_warm(gap, key, state, seat);
        }
        let mut priors = ArrayVec::<f32, MAX_MOVES>::new();
        if self.settings.priors > 0.0 {
            let game = self.view.game();
            priors.extend(self.moves.iter().map(|_| 0.0));
            self.evaluator.rate(game, state, &self.moves, &mut priors);
            softmax(&mut priors, self.settings.priors * self.evaluator.spread(game));
        }
        let node = self.tree.expand(gap, key, &self.moves, &priors, &mut self.rng);
        self.prepare(node, state, seat, avx2);
        node
    }

    /// Proves the moves of a new node that end the game, and chooses the first to visit.
    #[inline]
    pub(super) fn prepare(
        &mut self,
        node: NodeId,
        state: &G::State,
        seat: usize,
        avx2: Option<Avx2>,
    ) {
        match &mut self.proofs {
            Some(proofs) => {
                proofs.examine(self.view.game(), state, self.tree, node);
                select_by_proofs(self.tree, proofs, node, seat, self.settings);
            }
            None => select_each(self.tree, [node], self.settings, avx2),
        }
    }
}

/// Chooses the next edge of `node`: a proved win for `seat`, or else the best that is not lost.
fn select_by_proofs(
    tree: &mut Tree,
    proofs: &Proofs,
    node: NodeId,
    seat: usize,
    settings: &Settings,
) {
    let winning = (0..tree.edges(node).len())
        .find(|&n| proofs.of_edge(node.edge(n)).is_some_and(|proof| proof.is_win_for(seat)));
    match winning {
        Some(winning) => tree.set_next(node, winning),
        None => select(tree, node, settings, Some(&|n| proofs.is_lost(node.edge(n), seat))),
    }
}

/// Turns ratings into probabilities, with a little left for every move so that the search can
/// still overrule the evaluator.
pub(super) fn softmax(ratings: &mut [f32], temperature: f32) {
    const FLOOR: f32 = 0.05;
    let best = ratings.iter().copied().fold(f32::MIN, f32::max);
    for rating in ratings.iter_mut() {
        *rating = libm::expf((*rating - best) / temperature);
    }
    let total: f32 = ratings.iter().sum();
    let even = FLOOR / ratings.len() as f32;
    for rating in ratings {
        *rating = (1.0 - FLOOR) * *rating / total + even;
    }
}
