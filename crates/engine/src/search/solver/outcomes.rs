//! Every way in which the draws of one move can fall.

use innsight_core::game::{Draw, Game, Luck, MAX_SEATS, Move};

/// One state that a move can lead to.
pub(super) struct Successor<S> {
    pub(super) state: S,
    pub(super) chance: f64,
    /// One bit for each seat that did not see some draw.
    pub(super) blind: u8,
}

/// The results of playing `mv`. Some have probability 0, and they count as work all the same.
pub(super) fn outcomes<G: Game>(
    game: &G,
    state: G::State,
    mv: Move,
) -> impl Iterator<Item = Successor<G::State>> {
    let mut odometer = Odometer::default();
    let mut more = true;
    let at_table = (1 << game.seats()) - 1;
    std::iter::from_fn(move || {
        if !more {
            return None;
        }
        let mut next = state;
        odometer.rewind();
        game.step(&mut next, mv, &mut odometer);
        let outcome =
            Successor { state: next, chance: odometer.chance, blind: odometer.blind & at_table };
        more = odometer.advance();
        Some(outcome)
    })
}

/// Draws from one pile whose order does not matter. They are tried in rising order of kinds only.
#[derive(Default, Clone, Copy)]
struct UnorderedDraws {
    left: u32,
    made: u32,
    last_kind: usize,
    /// How often in a row the last kind has come.
    repeats: u32,
}

/// A [`Luck`] that gives another outcome each time that the move is played.
#[derive(Default)]
struct Odometer {
    /// For each draw so far, the (kind, ways) still to try, with the present one last.
    wheels: Vec<Vec<(usize, u32)>>,
    next: usize,
    chance: f64,
    blind: u8,
    unordered: UnorderedDraws,
}

impl Odometer {
    fn rewind(&mut self) {
        self.next = 0;
        self.chance = 1.0;
        self.blind = 0;
        self.unordered = UnorderedDraws::default();
    }

    fn advance(&mut self) -> bool {
        while let Some(wheel) = self.wheels.last_mut() {
            wheel.pop();
            if !wheel.is_empty() {
                return true;
            }
            self.wheels.pop();
        }
        false
    }
}

impl Luck for Odometer {
    fn draw(&mut self, from: Draw, total: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let unordered = self.unordered;
        if self.next == self.wheels.len() {
            let in_order = |&kind: &usize| unordered.left == 0 || kind >= unordered.last_kind;
            let mut kinds: Vec<usize> = (0..total).map(&kind_of).filter(in_order).collect();
            kinds.sort_unstable();
            let wheel: Vec<_> =
                kinds.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as u32)).collect();
            self.wheels.push(if wheel.is_empty() { vec![(kind_of(0), 0)] } else { wheel });
        }
        let (kind, ways) = self.wheels[self.next].last().copied().unwrap_or_default();
        self.next += 1;
        self.chance *= f64::from(ways) / f64::from(total);
        if unordered.left > 0 {
            // It stands for all its orders, whose number is a multinomial coefficient.
            let repeats = if kind == unordered.last_kind { unordered.repeats + 1 } else { 1 };
            self.chance *= f64::from(unordered.made + 1) / f64::from(repeats);
            self.unordered = UnorderedDraws {
                left: unordered.left - 1,
                made: unordered.made + 1,
                last_kind: kind,
                repeats,
            };
        }
        for seat in (0..MAX_SEATS).filter(|&seat| !from.is_seen_by(seat)) {
            self.blind |= 1 << seat;
        }
        kind
    }

    fn unordered(&mut self, draws: u32) {
        self.unordered = UnorderedDraws { left: draws, ..UnorderedDraws::default() };
    }
}
