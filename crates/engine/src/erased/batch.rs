//! Many bare games at one table, for stepping in bulk: no record, no events, and features that are
//! written without a dynamic call for each.

use innsight_core::game::{Dice, MAX_SEATS, Move, Moves, Tabletop, View, fastest, win_shares};

/// Many states of one game, each with its dice.
pub trait StateBatch: Send + Sync {
    /// Puts a new game at `index`, which may be one past the last.
    fn deal(&mut self, index: usize, seed: u64);
    /// Plays a legal move.
    fn play(&mut self, index: usize, mv: Move);
    /// Replaces `moves` with the legal moves, of which a finished game has none.
    fn moves(&self, index: usize, moves: &mut Moves);
    /// Writes what the seat to move sees, and returns that seat.
    fn observe(&self, index: usize, features: &mut [i32]) -> usize;
    /// Writes what `seat` sees.
    fn features(&self, index: usize, seat: usize, features: &mut [i32]);
    /// The scores, by seat.
    fn scores(&self, index: usize) -> Vec<i32>;
    /// The shares of the win, by seat.
    fn wins(&self, index: usize) -> [f32; MAX_SEATS];
}

pub(super) struct BatchOf<G: Tabletop> {
    pub(super) game: G,
    pub(super) states: Vec<G::State>,
    pub(super) dice: Vec<Dice>,
}

impl<G: Tabletop> StateBatch for BatchOf<G> {
    fn deal(&mut self, index: usize, seed: u64) {
        let mut dice = Dice::new(seed);
        let state = self.game.start(0, &mut dice);
        if index == self.states.len() {
            self.states.push(state);
            self.dice.push(dice);
        } else {
            self.states[index] = state;
            self.dice[index] = dice;
        }
    }

    fn play(&mut self, index: usize, mv: Move) {
        self.game.step(&mut self.states[index], mv, &mut self.dice[index]);
    }

    fn moves(&self, index: usize, moves: &mut Moves) {
        moves.clear();
        if self.game.to_move(&self.states[index]).is_some() {
            self.game.moves(&self.states[index], moves);
        }
    }

    fn observe(&self, index: usize, features: &mut [i32]) -> usize {
        let seat = self.game.to_move(&self.states[index]).unwrap_or(0);
        self.features(index, seat, features);
        seat
    }

    fn features(&self, index: usize, seat: usize, features: &mut [i32]) {
        let view = View::new(&self.game, &self.states[index], seat);
        fastest(
            #[inline(always)]
            |_| {
                let mut cells = features.iter_mut();
                self.game.features(view.visible(), seat, &mut |_, value| {
                    if let Some(cell) = cells.next() {
                        *cell = value;
                    }
                });
            },
        );
    }

    fn scores(&self, index: usize) -> Vec<i32> {
        (0..self.game.seats()).map(|seat| self.game.score(&self.states[index], seat)).collect()
    }

    fn wins(&self, index: usize) -> [f32; MAX_SEATS] {
        win_shares(&self.game, &self.states[index])
    }
}
