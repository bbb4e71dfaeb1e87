//! Imperial Settlers with the Marketplace, as `docs/settlers.md` and `docs/settlers-cards.md`
//! describe it.

mod abilities;
mod actions;
mod banks;
mod basics;
mod cards;
mod deck;
mod deeds;
mod empire;
mod events;
mod gains;
mod goods;
mod knowledge;
mod language;
mod legal;
mod market;
mod moves;
mod play;
mod player;
mod position;
mod rounds;
mod rules;
mod state;
mod swaps;
mod targets;

use innsight::game::Rng;

pub use rules::Rules;
pub use state::Game;

/// Plays a whole game of uniformly random moves, and returns the score of seat 0.
pub fn random_playout(rules: &Rules, rng: &mut Rng) -> i32 {
    let mut game = Game::start(rules, 0, rng);
    while game.to_move().is_some() {
        let moves = game.moves();
        let mv = moves[rng.below(moves.len() as u32) as usize];
        game.play(mv, rng);
    }
    game.score(0)
}
