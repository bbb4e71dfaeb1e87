//! innsight's own Connect Four, in the form that the other crates want.

use std::cell::RefCell;
use std::sync::OnceLock;

use arrayvec::ArrayVec;
use innsight::game::{Moves, Rng};
use innsight::games::ConnectFour;
use innsight::{Game, Move, Tabletop};

thread_local! {
    static RNG: RefCell<Rng> = RefCell::new(Rng::new(0));
}

#[derive(Clone, Copy)]
pub struct Board {
    game: &'static ConnectFour,
    state: <ConnectFour as Game>::State,
}

impl Board {
    /// The position after `columns`. Playouts from it start from `seed`.
    pub fn after(columns: &[u16], seed: u64) -> Self {
        static GAME: OnceLock<ConnectFour> = OnceLock::new();
        let build = || ConnectFour::build(&ConnectFour::ruleset()?, "standard", 2);
        let game = GAME.get_or_init(|| build().expect("the shipped rules are valid"));
        RNG.set(Rng::new(seed));
        let mut board = Self { game, state: game.start(0, &mut Rng::new(seed)) };
        columns.iter().for_each(|&column| board.play(column));
        board
    }

    #[inline]
    pub fn seat(&self) -> usize {
        self.game.to_move(&self.state).unwrap_or(0)
    }

    #[inline]
    pub fn moves(&self) -> ArrayVec<u16, 7> {
        let mut moves = Moves::new();
        self.game.moves(&self.state, &mut moves);
        moves.iter().map(|mv| mv.0).collect()
    }

    #[inline]
    pub fn play(&mut self, column: u16) {
        // The game has no chance, so this generator is compiled away.
        self.game.step(&mut self.state, Move(column), &mut Rng::new(0));
    }

    /// 2 if seat 0 has won, 0 if it has lost, and otherwise 1.
    #[inline]
    pub fn result(&self) -> i64 {
        (1 + self.game.score(&self.state, 0) - self.game.score(&self.state, 1)).into()
    }

    /// The result of one random playout, by the loop that innsight's search uses.
    #[inline]
    pub fn played_out(mut self) -> i64 {
        RNG.with_borrow_mut(|rng| self.game.play_out(&mut self.state, rng));
        self.result()
    }
}
