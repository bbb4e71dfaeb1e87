//! A new game with a study of its own. It gets the general bots and the whole command line.
//!
//!     cargo run --release --example new_game -- run nim-lookahead
//!     cargo run --release --example new_game -- tournament --game nim --bot mcts --bot random

use std::process::ExitCode;

use innsight::game::{Draw, Luck, Moves, Table};
use innsight::{Catalog, Game, Move, Registration, Ruleset, Study, SummaryRow, Tabletop};

const RULES: &str = r#"
stones = { value = 12, provenance = "assumed", range = [8, 20], note = "stones before a die adds more" }
most = { value = 3, provenance = "assumed", range = [2, 4], note = "stones that one move may take" }
"#;

/// Players take stones in turn from a heap of random size. Whoever takes the last one wins.
#[derive(Clone)]
struct Nim {
    stones: u16,
    most: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Heap {
    stones: u16,
    seat: usize,
}

impl Game for Nim {
    type State = Heap;
    type Event = ();

    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _lead: usize, luck: &mut impl Luck) -> Heap {
        Heap { stones: self.stones + luck.roll(Draw::open(0), 6) as u16, seat: 0 }
    }

    fn to_move(&self, heap: &Heap) -> Option<usize> {
        (heap.stones > 0).then_some(heap.seat)
    }

    fn moves(&self, heap: &Heap, moves: &mut Moves) {
        moves.extend((1..=self.most.min(heap.stones)).map(Move));
    }

    fn play(&self, heap: &mut Heap, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        *heap = Heap { stones: heap.stones - mv.0, seat: 1 - heap.seat };
    }

    fn score(&self, heap: &Heap, seat: usize) -> i32 {
        (heap.stones == 0 && seat != heap.seat).into()
    }
}

impl Tabletop for Nim {
    const NAME: &'static str = "nim";
    const ABOUT: &'static str = "Nim with one heap";
    const TABLES: &'static [Table] = &[Table::new("standard", 2..=2, "two players")];
    const RULES: &'static [(&'static str, &'static str)] = &[("nim.toml", RULES)];
    const MOVES: usize = 10;

    fn build(rules: &Ruleset, _table: &str, _seats: usize) -> innsight::Result<Self> {
        let stones = rules.get("stones")?.whole(1..=1000)?;
        Ok(Self { stones, most: rules.get("most")?.whole(1..=9)? })
    }

    fn notation(&self, mv: Move) -> String {
        format!("take {}", mv.0)
    }
}

const LOOKAHEAD: &str = r#"
question = "How much search does Nim take?"
study = "nim-lookahead"
game = "nim"
seed = 1
games = 200
bots = ["mcts"]
field = "greedy"
sweep = { bot.iterations = [1, 10, 100, 1000] }
"#;

/// The answer of the study, from one row for each arm and bot.
fn lookahead(rows: &[SummaryRow]) -> Vec<String> {
    let enough = rows.iter().find(|row| row.bot == "mcts" && row.win_low > 0.5);
    vec![match enough {
        Some(row) => format!(
            "The search first beats greedy with {}, winning {:.0}%.",
            row.arm,
            100.0 * row.win_rate
        ),
        None => "No budget here is enough to beat greedy.".into(),
    }]
}

fn main() -> ExitCode {
    let nim = Registration::<Nim>::new().study(Study::new("nim-lookahead", LOOKAHEAD, lookahead));
    innsight::command_line(&Catalog::default().register(nim))
}
