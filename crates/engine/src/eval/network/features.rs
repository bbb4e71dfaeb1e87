//! Inputs for any game, from [`Tabletop::features`].

use innsight_core::game::{MAX_SEATS, Move, Rng, Tabletop};
use innsight_core::{Error, Result};

use super::encoder::{Banked, Encoder, Objective, StratifiedLuck};
use super::inputs::{BLOCK, Inputs, Layout};

/// With more, a row's number would not fit its 16 bits.
const MAX_FEATURES: usize = 600;
/// A feature takes two slots: its remainder by this, and its quotient.
const FINE: u32 = 8;
/// Quotients up to this have a row each, and larger ones share one by their logarithm.
const EXACT: u32 = 16;
/// The rows for a quotient.
const COARSE: u32 = 44;

/// The default encoder: a one-hot code of each feature.
#[derive(Clone)]
pub(super) struct Features {
    layout: Layout,
    unit: f32,
}

/// The bucket of `quotient`, in the order 0, -1, 1, -2 and so on, ever more coarsely.
fn coarse(quotient: i32) -> u32 {
    let is_negative = quotient < 0;
    let size = if is_negative { !quotient } else { quotient } as u32;
    let size = if size < EXACT { size } else { EXACT + (size / EXACT).ilog2() };
    2 * size.min(COARSE / 2 - 1) + u32::from(is_negative)
}

impl Features {
    pub(super) fn boxed<G: Tabletop>(game: &G) -> Result<Box<dyn Encoder<G>>> {
        let mut state = game.start(0, &mut Rng::new(0));
        game.conceal(&mut state, 0);
        let mut names = Vec::new();
        game.features(&state, 0, &mut |name, _| names.push(name.to_string()));
        if !(1..=MAX_FEATURES).contains(&names.len()) {
            return Err(Error::input(format!(
                "a network needs 1 to {MAX_FEATURES} features, and `Tabletop::features` gives {} for {}",
                names.len(),
                G::NAME
            )));
        }
        let layout = Layout {
            name: format!("features {}", innsight_core::hash::short(names.join("\n"), 6)),
            buckets: 1,
            parts: 1,
            blocks_per_part: 0,
            common_blocks: (2 * names.len() + 1).div_ceil(BLOCK),
            rows: 0,
        };
        let rows = fill(game, &state, 0, &mut Inputs::new(&layout)) as usize;
        let unit = game.spread().max(f32::EPSILON);
        Ok(Box::new(Self { layout: Layout { rows, ..layout }, unit }))
    }
}

/// Fills the slots, and returns the number of rows that they can name.
fn fill<G: Tabletop>(game: &G, visible: &G::State, seat: usize, inputs: &mut Inputs) -> u32 {
    let mut slots = inputs.slots(0);
    let seats = game.seats();
    let turns_to_wait = (game.to_move(visible).unwrap_or(seat) + seats - seat) % seats;
    slots.put([(turns_to_wait as u32, MAX_SEATS as u32), (seats as u32 - 1, MAX_SEATS as u32)]);
    game.features(visible, seat, &mut |_, value| {
        let remainder = value.rem_euclid(FINE as i32) as u32;
        let quotient = value.div_euclid(FINE as i32);
        slots.put_if(remainder != 0, [(remainder, FINE)]);
        slots.put_if(quotient != 0, [(coarse(quotient), COARSE)]);
    });
    slots.end()
}

impl<G: Tabletop> Encoder<G> for Features {
    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    /// Nothing is known of how this game's score bears on the win.
    fn objective(&self) -> Objective {
        Objective::Win
    }

    fn unit(&self) -> f32 {
        self.unit
    }

    fn position(&mut self, game: &G, state: &G::State, seat: usize, inputs: &mut Inputs) -> Banked {
        let mut visible = *state;
        if game.to_move(state).is_some() {
            game.conceal(&mut visible, seat);
            fill(game, &visible, seat, inputs);
        }
        Banked::of(seat, game.seats(), |seat| game.score(&visible, seat) as f32)
            .settle(game, state, seat)
    }

    fn after(
        &mut self,
        game: &G,
        state: &G::State,
        seat: usize,
        mv: Move,
        luck: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked {
        let mut next = *state;
        game.step(&mut next, mv, luck);
        self.position(game, &next, seat, inputs)
    }
}
