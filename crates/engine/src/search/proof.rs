//! Proofs of won, drawn and lost lines (Winands, Björnsson and Saito's MCTS-Solver, 2008).
//!
//! Only a move that draws nothing can be proved, and only in a game that hides nothing.

use std::cmp::Ordering;

use innsight_core::game::{Draw, Game, Luck, MAX_SEATS, Move, win_shares};

use super::tree::{EdgeId, NodeId, Tree};

/// How a line ends when every seat plays to win.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Proof {
    /// One bit for each seat that shares the win.
    winners: u8,
    /// The moves to the end.
    plies: u8,
}

impl Proof {
    pub(super) fn wins(self) -> [f32; MAX_SEATS] {
        std::array::from_fn(|seat| self.share(seat))
    }

    fn share(self, seat: usize) -> f32 {
        f32::from(self.winners >> seat & 1) / self.winners.count_ones() as f32
    }

    pub(super) fn is_win_for(self, seat: usize) -> bool {
        self.winners == 1 << seat
    }

    pub(super) fn is_loss_for(self, seat: usize) -> bool {
        self.winners >> seat & 1 == 0
    }

    /// How it compares with `other` for `seat`: a larger share, then a quick win or a slow loss.
    pub(super) fn compare(self, other: Self, seat: usize) -> Ordering {
        let by_length = self.plies.cmp(&other.plies);
        let by_length = if self.is_win_for(seat) { by_length.reverse() } else { by_length };
        self.share(seat).total_cmp(&other.share(seat)).then(by_length)
    }
}

/// A [`Luck`] that only notes that it was asked.
struct DrawDetector(bool);

impl Luck for DrawDetector {
    #[inline]
    fn draw(&mut self, _: Draw, _: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        self.0 = true;
        kind_of(0)
    }
}

/// The position after `mv`, unless that depends on a draw.
#[inline]
fn certain_result<G: Game>(game: &G, state: &G::State, mv: Move) -> Option<G::State> {
    let mut next = *state;
    let mut luck = DrawDetector(false);
    game.step(&mut next, mv, &mut luck);
    (!luck.0).then_some(next)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Status {
    /// The move draws, or nothing is known of it.
    #[default]
    Stochastic,
    /// The move draws nothing, and is not proved yet.
    Open,
    Proved(Proof),
}

/// What is proved of each edge of a tree.
#[derive(Debug, Default)]
pub(super) struct Proofs(Vec<Status>);

impl Proofs {
    #[inline]
    fn status(&self, edge: EdgeId) -> Status {
        self.0.get(edge.slot()).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn of_edge(&self, edge: EdgeId) -> Option<Proof> {
        match self.status(edge) {
            Status::Proved(proof) => Some(proof),
            Status::Stochastic | Status::Open => None,
        }
    }

    #[inline]
    pub(super) fn is_lost(&self, edge: EdgeId, seat: usize) -> bool {
        self.of_edge(edge).is_some_and(|proof| proof.is_loss_for(seat))
    }

    /// Tries each move of a new node, and proves those that end the game.
    #[inline]
    pub(super) fn examine<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        tree: &Tree,
        node: NodeId,
    ) {
        self.0.resize(tree.len(), Status::Stochastic);
        for (n, edge) in tree.edges(node).iter().enumerate() {
            self.0[node.edge(n).slot()] = match certain_result(game, state, edge.mv()) {
                None => Status::Stochastic,
                Some(next) if game.to_move(&next).is_some() => Status::Open,
                Some(end) => {
                    let shares = win_shares(game, &end);
                    let winners = (0..MAX_SEATS).filter(|&seat| shares[seat] > 0.0);
                    Status::Proved(Proof { winners: winners.map(|seat| 1 << seat).sum(), plies: 1 })
                }
            };
        }
    }

    /// A node is proved by one winning edge of `seat`, its mover, or by all its edges.
    #[inline]
    pub(super) fn of_node(&self, tree: &Tree, node: NodeId, seat: usize) -> Option<Proof> {
        let edges = tree.edges(node).len();
        let proofs = || (0..edges).filter_map(|n| self.of_edge(node.edge(n)));
        let best = proofs().max_by(|a, b| a.compare(*b, seat))?;
        (best.is_win_for(seat) || proofs().count() == edges).then_some(best)
    }

    /// Passes a node's `proof` to the `edge` that led there. False if that edge could lead
    /// elsewhere.
    #[inline]
    pub(super) fn pass_up(&mut self, edge: EdgeId, proof: Proof) -> bool {
        let is_certain = self.status(edge) != Status::Stochastic;
        if is_certain {
            self.0[edge.slot()] =
                Status::Proved(Proof { plies: proof.plies.saturating_add(1), ..proof });
        }
        is_certain
    }

    /// The first win that a tree proves need not be the quickest. This looks for a quicker one at
    /// the root, full width, for at most `work` moves.
    pub(super) fn quicken<G: Game>(
        &mut self,
        game: &G,
        state: &G::State,
        tree: &Tree,
        seat: usize,
        mut work: u64,
    ) {
        let proof = self.of_node(tree, NodeId::ROOT, seat);
        let Some(known) = proof.filter(|proof| proof.is_win_for(seat)) else { return };
        for plies in 2..known.plies {
            for (n, edge) in tree.edges(NodeId::ROOT).iter().enumerate() {
                if wins_within(game, state, edge.mv(), seat, plies, &mut work) {
                    self.0[NodeId::ROOT.edge(n).slot()] = Status::Proved(Proof { plies, ..known });
                    return;
                }
            }
        }
    }
}

/// Whether `seat` can force a win within `plies` moves, of which `mv` is the first.
fn wins_within<G: Game>(
    game: &G,
    state: &G::State,
    mv: Move,
    seat: usize,
    plies: u8,
    work: &mut u64,
) -> bool {
    if plies == 0 || *work == 0 {
        return false;
    }
    *work -= 1;
    let Some(next) = certain_result(game, state, mv) else { return false };
    let Some(mover) = game.to_move(&next) else { return win_shares(game, &next)[seat] == 1.0 };
    let mut moves = game.legal(&next).into_iter();
    let wins = |mv| wins_within(game, &next, mv, seat, plies - 1, work);
    if mover == seat { moves.any(wins) } else { moves.all(wins) }
}
