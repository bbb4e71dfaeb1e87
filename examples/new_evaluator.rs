//! Your own value and policy inside innsight's search, with typed access to the position.
//!
//!     cargo run --release --example new_evaluator [DIR]

use innsight::games::innkeeper::{Action, Colour, Innkeeper};
use innsight::{BotKind, Catalog, Evaluator, Game, Move, Run, View};

type State = <Innkeeper as Game>::State;

/// The game's own judgement, with a fondness for loyal customers.
#[derive(Clone)]
struct Loyalist {
    /// Extra gold for each loyal customer and each night to come.
    fondness: f32,
}

impl Evaluator<Innkeeper> for Loyalist {
    fn value(&mut self, game: &Innkeeper, state: &State, seat: usize) -> f32 {
        let view = View::new(game, state, seat);
        let loyal: u32 =
            Colour::ALL.into_iter().map(|colour| view.player(seat).loyal(colour)).sum();
        game.evaluate(state, seat) + self.fondness * (loyal * view.rounds_left()) as f32
    }

    fn rate(&mut self, game: &Innkeeper, state: &State, moves: &[Move], ratings: &mut [f32]) {
        game.rate(state, moves, ratings);
        for (&mv, rating) in moves.iter().zip(ratings) {
            if matches!(Action::of(mv), Action::Seat(_)) {
                *rating += self.fondness;
            }
        }
    }
}

fn main() -> innsight::Result<()> {
    let loyalist = BotKind::mcts(
        "loyalist",
        "A search that likes loyal customers.",
        Loyalist { fondness: 2.0 },
    );
    let folder = std::env::args().nth(1).unwrap_or("runs/new-evaluator".into());
    let results = Run::tournament(["loyalist:iterations=30", "greedy"])
        .games(20)
        .seed(1)
        .out(folder)
        .play(&Catalog::default().with_bot(loyalist))?;
    println!("{}\nThe page is in {}.", results.answer().join("\n"), results.folder().display());
    Ok(())
}
