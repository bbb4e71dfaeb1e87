//! A new bot for the Innkeeper, in a tournament with its reports.
//!
//!     cargo run --release --example new_bot [DIR]

use innsight::games::Innkeeper;
use innsight::{Bot, BotKind, Catalog, Forfeit, Game, Move, Param, Run, Turn, View};

/// Tries each move against a few imagined futures of random play.
#[derive(Clone)]
struct Dreamer {
    dreams: u32,
}

impl<G: Game> Bot<G> for Dreamer {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let game = view.game();
        let mut dream = |mv: Move| {
            // The view has no hidden cards. A sample is a full state that looks like it.
            let mut state = view.sample(turn.rng);
            game.step(&mut state, mv, turn.rng);
            game.play_out(&mut state, turn.rng);
            game.score(&state, view.seat())
        };
        let total = |&mv: &Move| (0..self.dreams).map(|_| dream(mv)).sum::<i32>();
        view.moves().into_iter().max_by_key(total).ok_or(Forfeit("no move".into()))
    }
}

fn main() -> innsight::Result<()> {
    let kind = BotKind::<Innkeeper>::new(
        "dreamer",
        "Tries each move against a few random futures.",
        vec![Param::new("dreams", 2, "futures for each move")],
        |params, _| Ok(Dreamer { dreams: params.get("dreams")?.whole(1..=1000)? }),
    );
    let folder = std::env::args().nth(1).unwrap_or("runs/new-bot".into());
    let results = Run::tournament(["dreamer:dreams=8", "random"])
        .games(40)
        .seed(1)
        .out(folder)
        .play(&Catalog::default().with_bot(kind))?;
    println!("{}\nThe page is in {}.", results.answer().join("\n"), results.folder().display());
    Ok(())
}
