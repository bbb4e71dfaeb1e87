//! The trait by which a game shows its positions to a network.

use dyn_clone::DynClone;
use innsight_core::game::{Draw, Game, Luck, Move, Rng, win_shares};

use super::inputs::{Inputs, Layout};

/// The score that is already won, or nearly. The network predicts only what is still to come.
#[derive(Debug, Clone, Copy, Default)]
pub struct Banked {
    /// The seat's own.
    pub own: f32,
    /// The mean of the rivals, and 0 without any.
    pub rivals: f32,
    /// The highest of the rivals', and 0 without any.
    pub best_rival: f32,
    /// The seat's share of the win, if the game is over and these scores are final.
    pub settled: Option<f32>,
}

impl Banked {
    /// What `seat` and its rivals hold, among `seats` seats.
    #[inline(always)]
    pub fn of(seat: usize, seats: usize, score: impl Fn(usize) -> f32) -> Self {
        let mut banked = Self { own: score(seat), ..Self::default() };
        if seats > 1 {
            banked.best_rival = f32::MIN;
            for rival in (1..seats).map(|ahead| seat + ahead) {
                let score = score(if rival < seats { rival } else { rival - seats });
                banked.rivals += score;
                banked.best_rival = banked.best_rival.max(score);
            }
            banked.rivals /= (seats - 1) as f32;
        }
        banked
    }

    /// The same, with the result if the game is over.
    pub fn settle<G: Game>(self, game: &G, state: &G::State, seat: usize) -> Self {
        let is_over = game.to_move(state).is_none();
        Self { settled: is_over.then(|| win_shares(game, state)[seat]), ..self }
    }
}

/// What a player with rivals maximises. In solo play it is always the score.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Objective {
    /// The final score, minus `rival_weight` times the rivals' mean. It is learned sooner than the win.
    Margin {
        /// The weight of the rivals' mean score: 0 ignores them, and 1 maximises the margin.
        rival_weight: f32,
    },
    /// The share of the win.
    Win,
}

/// Turns the positions of one game, at one table, into inputs. It is given full states, and must
/// read only what the seat can see. `game` may be a variant that holds a seat to a strategy.
///
/// Each evaluator has its own clone, which may keep a [`Memo`] of what seldom changes.
pub trait Encoder<G: Game>: DynClone + Send + Sync {
    /// The shape of the inputs.
    fn layout(&self) -> Layout;

    /// What moves are chosen by.
    fn objective(&self) -> Objective;

    /// The score that the network counts as 1.
    fn unit(&self) -> f32;

    /// The gap between two moves' values within which a look-ahead may well reverse their order.
    fn close_call(&self) -> f32 {
        self.unit() / 20.0
    }

    /// The rules that no slot encodes, as small numbers. The list has one length under any rules.
    fn rules(&self) -> Vec<i32> {
        Vec::new()
    }

    /// Fills every slot with what `seat` sees.
    fn position(&mut self, game: &G, state: &G::State, seat: usize, inputs: &mut Inputs) -> Banked;

    /// Encodes the afterstate of `mv` for the mover, `seat`. If this draws from `luck`, it is
    /// called for several outcomes, and their mean is taken. Encoding the position before the draws
    /// is faster.
    fn after(
        &mut self,
        game: &G,
        state: &G::State,
        seat: usize,
        mv: Move,
        luck: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked;
}

dyn_clone::clone_trait_object!(<G: Game> Encoder<G>);

/// A value that is worked out again only when what it depends on, its key, has changed. The
/// afterstates of one decision differ in little, so an encoder can skip most of its work.
#[derive(Debug, Clone)]
pub struct Memo<K, V> {
    key: Option<K>,
    value: V,
}

impl<K, V: Default> Default for Memo<K, V> {
    fn default() -> Self {
        Self { key: None, value: V::default() }
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    /// The value for `key`, which must hold all that `compute` reads.
    #[inline(always)]
    pub fn get(&mut self, key: K, compute: impl FnOnce() -> V) -> &V {
        if self.key.as_ref() != Some(&key) {
            self.value = compute();
            self.key = Some(key);
        }
        &self.value
    }
}

/// Stratified sampling of a move's first draw: six samples of a die meet each face once. Later
/// draws are independent.
pub struct StratifiedLuck {
    rng: Rng,
    sample: u32,
    max_samples: u32,
    /// How many samples the move needs, which is known once it has drawn.
    samples: Option<u32>,
}

impl StratifiedLuck {
    #[inline]
    pub(super) fn new(seed: u64, sample: u32, max_samples: u32) -> Self {
        let rng = Rng::new(seed.wrapping_add(sample.into()));
        Self { rng, sample, max_samples, samples: None }
    }

    pub(super) fn samples(&self) -> Option<u32> {
        self.samples
    }
}

impl Luck for StratifiedLuck {
    fn draw(&mut self, _: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let within = self.rng.below(total);
        if self.samples.is_some() {
            return kind_of(within);
        }
        let samples = total.min(self.max_samples);
        self.samples = Some(samples);
        let item = u64::from(self.sample) * u64::from(total) + u64::from(within);
        kind_of((item / u64::from(samples)) as u32)
    }
}
