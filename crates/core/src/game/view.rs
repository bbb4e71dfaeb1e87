//! What one seat may see.

use std::ops::Deref;

use super::{Constraints, Game, Moves, Rng};

/// A position as one seat sees it: an information set. The hidden parts are erased, not merely out
/// of reach, so a bot cannot use them.
///
/// ```
/// # use innsight_core::game::example::Nim;
/// use innsight_core::game::{Game, Rng, View};
///
/// let game = Nim { stones: 10 };
/// let mut rng = Rng::new(1);
/// let state = game.start(0, &mut rng);
/// let view = View::new(&game, &state, 0);
/// assert_eq!(view.moves().len(), 3);
/// // Nim hides nothing, so every determinisation is the true state.
/// assert_eq!(view.sample(&mut rng), state);
/// ```
#[derive(Debug)]
pub struct View<'a, G: Game> {
    game: &'a G,
    visible: G::State,
    seat: usize,
    constraints: Option<&'a Constraints<G>>,
}

impl<'a, G: Game> View<'a, G> {
    /// What `seat` sees of the full `state`.
    pub fn new(game: &'a G, state: &G::State, seat: usize) -> Self {
        let mut visible = *state;
        game.conceal(&mut visible, seat);
        Self { game, visible, seat, constraints: None }
    }

    /// The same, for a seat that is held to `constraints`.
    pub fn held_to(self, constraints: Option<&'a Constraints<G>>) -> Self {
        Self { constraints, ..self }
    }

    /// The rules.
    pub fn game(&self) -> &'a G {
        self.game
    }

    /// The seat that is looking.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The state with its hidden parts erased. Read it; to play ahead, use [`View::sample`].
    pub fn visible(&self) -> &G::State {
        &self.visible
    }

    /// The moves that this seat may make, if it is its turn: the legal ones, less those that its
    /// `never` and `always` rule out.
    pub fn moves(&self) -> Moves {
        if self.game.to_move(&self.visible) != Some(self.seat) {
            return Moves::new();
        }
        let mut moves = self.game.legal(&self.visible);
        self.keep_allowed(&self.visible, &mut moves);
        moves
    }

    /// Takes from `moves` those that this seat may not make in `state`, if it is its turn there. A
    /// bot that looks ahead calls this, to plan for its `never` and `always`.
    #[inline]
    pub fn keep_allowed(&self, state: &G::State, moves: &mut Moves) {
        if let Some(constraints) = self.constraints
            && self.game.to_move(state) == Some(self.seat)
        {
            constraints.narrow(self.game, state, self.seat, moves);
        }
    }

    /// A determinisation: a full state that looks like this one, with the hidden parts dealt at
    /// random.
    #[inline]
    pub fn sample(&self, rng: &mut Rng) -> G::State {
        let mut state = self.visible;
        self.game.imagine(&mut state, self.seat, rng);
        state
    }

    /// Whether the seat sees everything: filling in its view takes no luck.
    pub fn is_complete(&self) -> bool {
        let mut used = Rng::new(0);
        self.sample(&mut used);
        used == Rng::new(0)
    }

    /// The same position under a variant of the rules.
    pub fn under<'b>(&self, game: &'b G) -> View<'b, G>
    where
        'a: 'b,
    {
        View { game, visible: self.visible, seat: self.seat, constraints: self.constraints }
    }
}

/// A game whose [`View`] has accessors of its own, such as `view.player(seat)`.
///
/// Rust lets only this crate add methods to `View`. So a game puts them on a wrapper of the view,
/// and the view dereferences to that wrapper.
pub trait ViewAccessors: Game {
    /// The wrapper that holds the accessors.
    type Accessors<'a>;

    /// Borrows `view` as its wrapper. `bytemuck::TransparentWrapper` does this safely.
    fn accessors<'v, 'a>(view: &'v View<'a, Self>) -> &'v Self::Accessors<'a>;
}

impl<'a, G: ViewAccessors> Deref for View<'a, G> {
    type Target = G::Accessors<'a>;

    fn deref(&self) -> &Self::Target {
        G::accessors(self)
    }
}
