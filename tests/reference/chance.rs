//! Chance for reference models: fresh from a generator, or repeated from an engine's draws.

use innsight::game::{Dice, Draw, Luck, Rng};

/// Something that can be drawn.
pub trait Kind {
    /// The number that the game's documentation gives to this outcome.
    fn kind(&self) -> usize;
}

impl Kind for usize {
    fn kind(&self) -> usize {
        *self
    }
}

/// Where a model's random choices come from.
pub trait Chance {
    /// The index of one of `items`, which are equally likely. There must be at least one.
    fn choose<T: Kind>(&mut self, from: Draw, items: &[T]) -> usize;

    /// Takes a random item out of an unordered pile, unless it is empty.
    fn take<T: Kind>(&mut self, from: Draw, pile: &mut Vec<T>) -> Option<T> {
        if pile.is_empty() {
            return None;
        }
        let index = self.choose(from, pile);
        Some(pile.swap_remove(index))
    }
}

impl Chance for Rng {
    fn choose<T: Kind>(&mut self, _: Draw, items: &[T]) -> usize {
        self.below(items.len() as u32) as usize
    }
}

/// One draw that an engine made.
#[derive(Debug)]
struct Record {
    from: Draw,
    /// The kind of every item that could have come, sorted.
    kinds: Vec<usize>,
    outcome: usize,
}

/// As a [`Luck`], rolls dice for an engine and notes each draw. As a [`Chance`], gives a model the
/// same outcomes, and panics unless the model draws from the same items with the same secrecy.
///
/// Streams are independent, so only the order within each one has to match.
#[derive(Debug)]
pub struct Recording {
    dice: Dice,
    waiting: Vec<Record>,
    repeated: usize,
}

impl Recording {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), waiting: Vec::new(), repeated: 0 }
    }

    /// How many draws the model has repeated.
    pub fn repeated(&self) -> usize {
        self.repeated
    }

    /// Panics if the engine made a draw that the model has not.
    pub fn assert_used_up(&self) {
        assert!(self.waiting.is_empty(), "only the engine drew {:?}", self.waiting);
    }
}

impl Luck for Recording {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        assert!(total > 0, "the engine drew from nothing: {from:?}");
        let kinds = sorted((0..total).map(&kind_of));
        let outcome = self.dice.draw(from, total, kind_of);
        self.waiting.push(Record { from, kinds, outcome });
        outcome
    }
}

impl Chance for Recording {
    fn choose<T: Kind>(&mut self, from: Draw, items: &[T]) -> usize {
        let kinds = sorted(items.iter().map(Kind::kind));
        let next = self.waiting.iter().position(|record| record.from.stream() == from.stream());
        let next = next.unwrap_or_else(|| panic!("only the model drew {from:?} from {kinds:?}"));
        let record = self.waiting.remove(next);
        assert_eq!(record.from, from, "who sees the draw (engine left, model right)");
        assert_eq!(record.kinds, kinds, "the items of {from:?} (engine left, model right)");
        self.repeated += 1;
        items.iter().position(|item| item.kind() == record.outcome).expect("the kinds are equal")
    }
}

fn sorted(kinds: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut kinds: Vec<usize> = kinds.collect();
    kinds.sort_unstable();
    kinds
}
