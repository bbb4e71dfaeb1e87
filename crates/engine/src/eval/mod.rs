//! What a position is worth and which moves look good, apart from the rules.

pub mod network;

use innsight_core::game::{Game, MAX_SEATS, Move, Rng, win_shares};

/// What each seat can expect at the end of the game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Outlook {
    /// The final scores, by seat.
    pub scores: [f32; MAX_SEATS],
    /// The shares of the win, by seat. Without them, the search estimates the win from the scores.
    pub wins: Option<[f32; MAX_SEATS]>,
}

impl Outlook {
    /// The result of a game that is over.
    #[inline]
    pub fn at_end<G: Game>(game: &G, state: &G::State) -> Self {
        let mut scores = [0.0; MAX_SEATS];
        for (seat, score) in scores.iter_mut().enumerate().take(game.seats()) {
            *score = game.score(state, seat) as f32;
        }
        Self { scores, wins: Some(win_shares(game, state)) }
    }
}

/// What guides a search: a value function for positions and a policy for moves.
///
/// Each method defaults to the game's own, so implement only what you want to replace. Every
/// thread of every bot has its own clone, whose fields are its scratch space. For a repeatable
/// run, the answers must depend on the arguments alone.
///
/// [`BotKind::mcts`](crate::bots::BotKind::mcts) and
/// [`BotKind::greedy`](crate::bots::BotKind::greedy) make bots of one.
///
/// ```
/// # use std::sync::atomic::AtomicBool;
/// # use innsight_engine::game::example::{Nim, Pile};
/// # use innsight_engine::game::{Move, Rng, View};
/// use innsight_engine::eval::Evaluator;
/// use innsight_engine::search::{Playout, Search, Settings};
///
/// /// Knows that the seat to move at a multiple of 4 loses.
/// #[derive(Clone)]
/// struct Theory;
///
/// impl Evaluator<Nim> for Theory {
///     fn value(&mut self, _: &Nim, pile: &Pile, seat: usize) -> f32 {
///         f32::from((pile.stones % 4 == 0) != (seat == pile.turn))
///     }
/// }
///
/// let settings = Settings { playout: Playout::None, ..Settings::uct(50) };
/// let view = View::new(&Nim { stones: 99 }, &Pile { stones: 99, turn: 0 }, 0);
/// let result = Search::with(settings, Theory).run(&view, &mut Rng::new(1), &AtomicBool::new(false));
/// assert_eq!(result.moves[0].mv, Move(3));
/// ```
pub trait Evaluator<G: Game>: Clone + Send + Sync + 'static {
    /// The expected final score of `seat`. `state` is a determinisation, not the true state.
    #[inline]
    fn value(&mut self, game: &G, state: &G::State, seat: usize) -> f32 {
        game.evaluate(state, seat)
    }

    /// Every seat's prospects at once. Implement it to share work, or to predict the win.
    #[inline]
    fn evaluate(&mut self, game: &G, state: &G::State) -> Outlook {
        let mut outlook = Outlook::default();
        for seat in 0..game.seats() {
            outlook.scores[seat] = self.value(game, state, seat);
        }
        outlook
    }

    /// Every seat's prospects after `mv`, for a search with
    /// [`warm_start`](crate::search::Settings::warm_start). All the moves of a position get the same
    /// `seed`, for their draws.
    #[inline]
    fn evaluate_move(&mut self, game: &G, state: &G::State, mv: Move, seed: u64) -> Outlook {
        let mut next = *state;
        game.step(&mut next, mv, &mut Rng::new(seed));
        match game.to_move(&next) {
            Some(_) => self.evaluate(game, &next),
            None => Outlook::at_end(game, &next),
        }
    }

    /// Writes how good each of `moves` looks to the seat to move, in units of score, into
    /// `ratings`, which holds zeros. Playouts take the best, and the priors favour it.
    #[inline]
    fn rate(&mut self, game: &G, state: &G::State, moves: &[Move], ratings: &mut [f32]) {
        game.rate(state, moves, ratings);
    }

    /// About one standard deviation of the final scores, to scale rewards and priors.
    #[inline]
    fn spread(&self, game: &G) -> f32 {
        game.spread()
    }
}

/// The evaluator that comes with a game: [`Game::evaluate`], [`Game::rate`] and [`Game::spread`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Builtin;

impl<G: Game> Evaluator<G> for Builtin {}
