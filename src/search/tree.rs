//! The search tree, in one arena.
//!
//! A *branch* is a position: a header slot followed by one node for each legal move. The branches
//! that one move can lead to, by chance or by hidden cards, hang from its node as a binary trie on
//! the bits of their keys.

use crate::game::{Move, Rng};

/// One move in one position, or the header of a branch.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node {
    /// The sum of the mover's rewards. Before the first visit, a large number that fixes the
    /// order in which untried moves are tried. In a header, the bits of the key.
    pub(super) total: f64,
    /// One over the square root of `visits`, kept so that selection needs no division. In a
    /// header, the bits of the second trie link.
    pub(super) shrink: f32,
    pub(super) visits: u32,
    /// The first branch below, or 0. In a header, the first trie link.
    link: u32,
    /// In a header, the number of moves.
    pub(super) mv: Move,
    /// A probability, in 65535ths. In a header, the move to visit next.
    pub(super) prior: u16,
}

pub(crate) const NODE_BYTES: usize = size_of::<Node>();
const _: () = assert!(NODE_BYTES <= 32);

/// Above any mean reward with its exploration bonus.
const UNTRIED: f64 = 1e6;

impl Node {
    /// For an untried move: a random amount too small to matter except among equals.
    #[inline]
    pub(super) fn tie_break(&self) -> f64 {
        f64::from(self.total as u32 % (1 << 15)) * 1e-9
    }

    #[inline]
    fn key(&self) -> u64 {
        self.total.to_bits()
    }

    #[inline]
    fn trie_link(&self, side: u64) -> u32 {
        if side == 0 { self.link } else { self.shrink.to_bits() }
    }

    fn set_trie_link(&mut self, side: u64, branch: u32) {
        if side == 0 {
            self.link = branch;
        } else {
            self.shrink = f32::from_bits(branch);
        }
    }
}

/// Where a new branch would be attached.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gap {
    node: usize,
    side: u64,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The most nodes that the memory limit allows.
    limit: usize,
}

impl Tree {
    pub(super) const ROOT: usize = 0;

    pub(super) fn new(bytes: usize) -> Self {
        Self { nodes: Vec::new(), limit: (bytes / NODE_BYTES).min(u32::MAX as usize) }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * NODE_BYTES
    }

    #[inline]
    pub(super) fn node(&self, index: usize) -> &Node {
        &self.nodes[index]
    }

    #[inline]
    pub(super) fn children(&self, branch: usize) -> &[Node] {
        &self.nodes[branch + 1..][..usize::from(self.nodes[branch].mv.0)]
    }

    /// The node of `branch` to visit next.
    #[inline]
    pub(super) fn next(&self, branch: usize) -> usize {
        branch + 1 + usize::from(self.nodes[branch].prior)
    }

    #[inline]
    pub(super) fn set_next(&mut self, branch: usize, child: usize) {
        self.nodes[branch].prior = child as u16;
    }

    /// The branch with `key` below `node`, or the place for it.
    #[inline]
    pub(super) fn find(&self, node: usize, key: u64) -> Result<usize, Gap> {
        let (mut gap, mut next, mut bits) = (Gap { node, side: 0 }, self.nodes[node].link, key);
        while next != 0 {
            let header = &self.nodes[next as usize];
            if header.key() == key {
                return Ok(next as usize);
            }
            gap = Gap { node: next as usize, side: bits & 1 };
            (next, bits) = (header.trie_link(gap.side), bits >> 1);
        }
        Err(gap)
    }

    /// Whether a branch of `moves` moves fits in the memory limit.
    #[inline]
    pub(super) fn has_room(&self, moves: usize) -> bool {
        self.nodes.len() + moves < self.limit
    }

    /// Adds a branch at `gap`, or the root. `priors` has a probability for each move, or is empty.
    #[inline]
    pub(super) fn grow(
        &mut self,
        gap: Option<Gap>,
        key: u64,
        moves: &[Move],
        priors: &[f32],
        rng: &mut Rng,
    ) -> usize {
        let branch = self.nodes.len();
        if branch + moves.len() >= self.nodes.capacity() {
            self.enlarge(moves.len() + 1);
        }
        let count = Move(moves.len() as u16);
        let header = Node {
            total: f64::from_bits(key),
            shrink: 0.0,
            visits: 0,
            link: 0,
            mv: count,
            prior: 0,
        };
        self.nodes.push(header);
        let (even, mut shuffle) = (1.0 / moves.len() as f32, rng.bits() | 1);
        self.nodes.extend(moves.iter().enumerate().map(|(i, &mv)| {
            let prior = (priors.get(i).unwrap_or(&even) * 65535.0) as u16;
            shuffle = shuffle.wrapping_mul(0xd134_2543_de82_ef95);
            let order = f64::from(u32::from(prior) << 15 | (shuffle >> 49) as u32);
            Node { total: UNTRIED + order, shrink: 1.0, visits: 0, link: 0, mv, prior }
        }));
        if let Some(gap) = gap {
            self.nodes[gap.node].set_trie_link(gap.side, branch as u32);
        }
        branch
    }

    /// Puts the moves of a new root in random order, since equal scores go to the last one.
    pub(super) fn shuffle_root(&mut self, rng: &mut Rng) {
        for i in 1..self.children(Self::ROOT).len() {
            self.nodes.swap(1 + i, 1 + rng.below(i as u32 + 1) as usize);
        }
    }

    /// Doubles the arena, but never past the limit.
    #[cold]
    fn enlarge(&mut self, needed: usize) {
        let spare = self.nodes.len().max(1024).min(self.limit.saturating_sub(self.nodes.len()));
        self.nodes.reserve_exact(spare.max(needed));
    }

    /// Counts a visit to `node`, a move of `branch`.
    #[inline]
    pub(super) fn reward(&mut self, branch: usize, node: usize, reward: f32) {
        self.nodes[branch].visits += 1;
        let node = &mut self.nodes[node];
        node.total = f64::from(reward) + if node.visits == 0 { 0.0 } else { node.total };
        node.visits += 1;
        node.shrink = 1.0 / (node.visits as f32).sqrt();
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
    }

    /// Keeps only the best-known branch with `key`, as the root, and all below it. Returns false,
    /// with the tree empty, if there is none.
    pub(super) fn reroot(&mut self, key: u64) -> bool {
        let after = |&branch: &usize| {
            Some(branch + 1 + self.children(branch).len()).filter(|&next| next < self.len())
        };
        let branches = std::iter::successors((self.len() > 0).then_some(Self::ROOT), after);
        let found =
            branches.filter(|&b| self.nodes[b].key() == key).max_by_key(|&b| self.nodes[b].visits);
        // Visit counts must not overflow however often a tree is reused.
        let Some(root) = found.filter(|&root| self.nodes[root].visits < u32::MAX / 2) else {
            self.clear();
            return false;
        };
        (0..2).for_each(|side| self.nodes[root].set_trie_link(side, 0));
        let mut kept = vec![root as u32];
        let mut next = 0;
        while let Some(&branch) = kept.get(next) {
            let header = &self.nodes[branch as usize];
            let below = self.children(branch as usize).iter().map(|node| node.link);
            kept.extend(
                below.chain([0, 1].map(|side| header.trie_link(side))).filter(|&link| link != 0),
            );
            next += 1;
        }
        // A branch always lies after the one that it hangs from, so all can slide down in place.
        kept.sort_unstable();
        let mut end = 0;
        let mut place = |&branch: &u32| {
            let size = 1 + self.children(branch as usize).len() as u32;
            end += size;
            (end - size, size)
        };
        let places: Vec<(u32, u32)> = kept.iter().map(&mut place).collect();
        let moved = |link: u32| kept.binary_search(&link).map_or(0, |i| places[i].0);
        for (&from, &(to, size)) in kept.iter().zip(&places) {
            let (from, to, size) = (from as usize, to as usize, size as usize);
            self.nodes.copy_within(from..from + size, to);
            let second = moved(self.nodes[to].trie_link(1));
            self.nodes[to].set_trie_link(1, second);
            self.nodes[to..to + size].iter_mut().for_each(|node| node.link = moved(node.link));
        }
        self.nodes.truncate(end as usize);
        true
    }
}
