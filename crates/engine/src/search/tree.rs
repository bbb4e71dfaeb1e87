//! The search tree, in one arena.
//!
//! A node is a position, and its edges, one for each legal move, lie right behind it. The nodes
//! that one edge can lead to, by chance or by hidden cards, hang from it as a binary trie on the
//! bits of their keys.

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref, cast_slice};
use innsight_core::game::{Move, Rng};

/// Room for one node or one edge.
type Slot = [u64; 3];

/// The memory that one node or one edge of the tree takes.
pub const NODE_BYTES: usize = size_of::<Slot>();
/// A prior of 1.
const PRIOR_SCALE: f32 = u16::MAX as f32;
/// Above any mean reward with its exploration bonus.
const UNTRIED: f64 = 1e6;
/// The random bits that put untried edges of equal priors in order.
const SHUFFLE_BITS: u32 = 15;
const FIRST_CAPACITY: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct NodeId(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct EdgeId(u32);

impl NodeId {
    pub(super) const ROOT: Self = Self(0);
    /// Nothing leads to the root, so as a link it stands for no node.
    const NONE: Self = Self::ROOT;

    /// Its edge number `n`.
    #[inline]
    pub(super) fn edge(self, n: usize) -> EdgeId {
        EdgeId(self.0 + 1 + n as u32)
    }
}

impl EdgeId {
    /// Its place in the arena, for tables that lie beside it.
    #[inline]
    pub(super) fn slot(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// A hash of what the searching seat sees here.
    key: u64,
    /// Other nodes of the same edge, by the next bit of their keys.
    trie: [NodeId; 2],
    pub(super) visits: u32,
    edges: u16,
    /// The number of the edge to take next.
    next: u16,
}

#[derive(Debug, Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edge {
    /// The sum of the mover's rewards. Before the first visit, a large number that fixes the
    /// order in which untried edges are tried.
    pub(super) total: f64,
    /// One over the square root of `visits`, kept so that selection needs no division.
    pub(super) inv_sqrt_visits: f32,
    pub(super) visits: u32,
    /// The top of the trie of the nodes that it leads to.
    child: NodeId,
    mv: u16,
    /// A probability, out of [`PRIOR_SCALE`].
    pub(super) prior: u16,
}

impl Edge {
    #[inline]
    pub(super) fn mv(&self) -> Move {
        Move(self.mv)
    }

    /// The mean reward of an edge that has been visited.
    #[inline]
    pub(super) fn mean(&self) -> f64 {
        self.total / f64::from(self.visits)
    }

    #[inline]
    pub(super) fn probability(&self) -> f64 {
        f64::from(self.prior) / f64::from(PRIOR_SCALE)
    }

    /// For an untried edge: a random amount too small to matter except among equals.
    #[inline]
    pub(super) fn tie_break(&self) -> f64 {
        f64::from(self.total as u32 % (1 << SHUFFLE_BITS)) * 1e-9
    }
}

/// Where a new node would be attached.
#[derive(Debug, Clone, Copy)]
pub(super) enum Gap {
    Root,
    Below(EdgeId),
    Beside(NodeId, usize),
}

#[derive(Debug, Clone, Default)]
pub(super) struct Tree {
    slots: Vec<Slot>,
    /// The most slots that the memory limit allows.
    limit: usize,
}

impl Tree {
    pub(super) fn new(bytes: usize) -> Self {
        Self { slots: Vec::new(), limit: (bytes / NODE_BYTES).min(u32::MAX as usize) }
    }

    /// Nodes and edges together.
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.capacity() * NODE_BYTES
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        cast_ref(&self.slots[id.0 as usize])
    }

    #[inline]
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        cast_mut(&mut self.slots[id.0 as usize])
    }

    #[inline]
    pub(super) fn edge(&self, id: EdgeId) -> &Edge {
        cast_ref(&self.slots[id.slot()])
    }

    #[inline]
    fn edge_mut(&mut self, id: EdgeId) -> &mut Edge {
        cast_mut(&mut self.slots[id.slot()])
    }

    #[inline]
    pub(super) fn edges(&self, node: NodeId) -> &[Edge] {
        cast_slice(&self.slots[node.edge(0).slot()..][..usize::from(self.node(node).edges)])
    }

    pub(super) fn root_edges(&self) -> Vec<EdgeId> {
        (0..self.edges(NodeId::ROOT).len()).map(|n| NodeId::ROOT.edge(n)).collect()
    }

    /// The edge of `node` to take next.
    #[inline]
    pub(super) fn next(&self, node: NodeId) -> EdgeId {
        node.edge(self.node(node).next.into())
    }

    #[inline]
    pub(super) fn set_next(&mut self, node: NodeId, edge: usize) {
        self.node_mut(node).next = edge as u16;
        self.prefetch(self.edge(node.edge(edge)).child);
    }

    /// Starts to load `node` and its first edges. A large tree does not fit in the cache.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    fn prefetch(&self, node: NodeId) {
        #[cfg(target_arch = "x86_64")]
        for offset in [0, 64, 128] {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            let start = self.slots.as_ptr().wrapping_add(node.0 as usize).cast::<i8>();
            // SAFETY: a prefetch is only a hint, and is harmless at any address.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(offset)) };
        }
    }

    /// The node with `key` below `edge`, or the place for it.
    #[inline]
    pub(super) fn find(&self, edge: EdgeId, key: u64) -> Result<NodeId, Gap> {
        let mut gap = Gap::Below(edge);
        let mut next = self.edge(edge).child;
        let mut bits = key;
        while next != NodeId::NONE {
            let node = self.node(next);
            if node.key == key {
                return Ok(next);
            }
            let side = (bits & 1) as usize;
            gap = Gap::Beside(next, side);
            next = node.trie[side];
            bits >>= 1;
        }
        Err(gap)
    }

    /// Whether a node of `moves` moves fits in the memory limit.
    #[inline]
    pub(super) fn has_room(&self, moves: usize) -> bool {
        self.slots.len() + moves < self.limit
    }

    /// Adds a node at `gap`. `priors` has a probability for each move, or is empty.
    #[inline]
    pub(super) fn expand(
        &mut self,
        gap: Gap,
        key: u64,
        moves: &[Move],
        priors: &[f32],
        rng: &mut Rng,
    ) -> NodeId {
        const SCRAMBLE: u64 = 0xd134_2543_de82_ef95;
        let id = NodeId(self.slots.len() as u32);
        if self.slots.len() + moves.len() >= self.slots.capacity() {
            self.enlarge(moves.len() + 1);
        }
        let node =
            Node { key, trie: [NodeId::NONE; 2], visits: 0, edges: moves.len() as u16, next: 0 };
        self.slots.push(cast(node));
        let even = 1.0 / moves.len() as f32;
        let mut shuffle = rng.bits() | 1;
        self.slots.extend(moves.iter().enumerate().map(|(i, &Move(mv))| {
            let prior = (priors.get(i).unwrap_or(&even) * PRIOR_SCALE) as u16;
            shuffle = shuffle.wrapping_mul(SCRAMBLE);
            let order = u32::from(prior) << SHUFFLE_BITS | (shuffle >> (64 - SHUFFLE_BITS)) as u32;
            let total = UNTRIED + f64::from(order);
            cast::<_, Slot>(Edge {
                total,
                inv_sqrt_visits: 1.0,
                visits: 0,
                child: NodeId::NONE,
                mv,
                prior,
            })
        }));
        match gap {
            Gap::Root => {}
            Gap::Below(edge) => self.edge_mut(edge).child = id,
            Gap::Beside(node, side) => self.node_mut(node).trie[side] = id,
        }
        id
    }

    /// Puts the edges of a new root in random order, since equal scores go to the last one.
    pub(super) fn shuffle_root(&mut self, rng: &mut Rng) {
        for i in 1..self.edges(NodeId::ROOT).len() {
            let other = rng.below(i as u32 + 1) as usize;
            self.slots.swap(NodeId::ROOT.edge(i).slot(), NodeId::ROOT.edge(other).slot());
        }
    }

    /// Doubles the arena, but never past the limit.
    #[cold]
    fn enlarge(&mut self, needed: usize) {
        let spare = self.len().max(FIRST_CAPACITY).min(self.limit.saturating_sub(self.len()));
        self.slots.reserve_exact(spare.max(needed));
    }

    /// Counts a visit to `edge`, which is one of `node`'s.
    #[inline]
    pub(super) fn back_up(&mut self, node: NodeId, edge: EdgeId, reward: f32) {
        self.node_mut(node).visits += 1;
        let edge = self.edge_mut(edge);
        edge.total = f64::from(reward) + if edge.visits == 0 { 0.0 } else { edge.total };
        edge.visits += 1;
        edge.inv_sqrt_visits = 1.0 / (edge.visits as f32).sqrt();
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
    }

    /// The slots that `node` takes with its edges.
    fn size(&self, node: NodeId) -> u32 {
        1 + u32::from(self.node(node).edges)
    }

    /// Keeps only the most visited node with `key`, as the root, and all below it. Returns false,
    /// with the tree empty, if there is none.
    pub(super) fn reroot(&mut self, key: u64) -> bool {
        let in_arena = |node: &NodeId| (node.0 as usize) < self.len();
        let after = |&node: &NodeId| Some(NodeId(node.0 + self.size(node))).filter(in_arena);
        let found = std::iter::successors(Some(NodeId::ROOT).filter(in_arena), after)
            .filter(|&node| self.node(node).key == key)
            .max_by_key(|&node| self.node(node).visits);
        // Visit counts must not overflow however often a tree is reused.
        let Some(root) = found.filter(|&root| self.node(root).visits < u32::MAX / 2) else {
            self.clear();
            return false;
        };
        self.node_mut(root).trie = [NodeId::NONE; 2];
        self.keep_only(self.subtree(root));
        true
    }

    /// `root` and every node below it, in the order of the arena.
    fn subtree(&self, root: NodeId) -> Vec<NodeId> {
        let mut nodes = vec![root];
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            let links = self.edges(node).iter().map(|edge| edge.child).chain(self.node(node).trie);
            nodes.extend(links.filter(|&link| link != NodeId::NONE));
            next += 1;
        }
        nodes.sort_unstable();
        nodes
    }

    /// A node always lies after the one that it hangs from, so all can slide down in place.
    fn keep_only(&mut self, kept: Vec<NodeId>) {
        let mut end = 0;
        let mut places = Vec::with_capacity(kept.len());
        for &node in &kept {
            places.push(NodeId(end));
            end += self.size(node);
        }
        let moved = |link: NodeId| kept.binary_search(&link).map_or(NodeId::NONE, |i| places[i]);
        for (&from, &to) in kept.iter().zip(&places) {
            let slots = from.0 as usize..(from.0 + self.size(from)) as usize;
            self.slots.copy_within(slots, to.0 as usize);
            self.node_mut(to).trie = self.node(to).trie.map(moved);
            for n in 0..self.edges(to).len() {
                let edge = self.edge_mut(to.edge(n));
                edge.child = moved(edge.child);
            }
        }
        self.slots.truncate(end as usize);
    }
}
