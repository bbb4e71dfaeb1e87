//! A game, a search of it, and a game between two bots, with nothing but the engine.
//!
//! Run it with `cargo run -p innsight-engine --example search`.

use std::sync::atomic::AtomicBool;

use innsight_engine::Result;
use innsight_engine::erased::GameDefinition;
use innsight_engine::game::{Draw, Game, Luck, Move, Moves, Rng, Table, Tabletop, View};
use innsight_engine::rules::Ruleset;
use innsight_engine::search::{Search, Settings};
use innsight_engine::session::Session;

const ROLL: Move = Move(0);
const STAND: Move = Move(1);
const LIMIT: i32 = 21;

/// Each seat in turn rolls a die until it stands. A total over 21 scores nothing.
#[derive(Clone)]
struct TwentyOne;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    totals: [i32; 2],
    seat: usize,
}

// This is all that the search needs.
impl Game for TwentyOne {
    type State = State;
    type Event = ();

    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _lead: usize, _: &mut impl Luck) -> State {
        State { totals: [0; 2], seat: 0 }
    }

    fn to_move(&self, state: &State) -> Option<usize> {
        (state.seat < self.seats()).then_some(state.seat)
    }

    fn moves(&self, _: &State, moves: &mut Moves) {
        moves.extend([ROLL, STAND]);
    }

    fn play(&self, state: &mut State, mv: Move, luck: &mut impl Luck, _: &mut impl FnMut(())) {
        if mv == ROLL {
            state.totals[state.seat] += 1 + luck.roll(Draw::open(state.seat), 6) as i32;
        }
        if mv == STAND || state.totals[state.seat] > LIMIT {
            state.seat += 1;
        }
    }

    fn score(&self, state: &State, seat: usize) -> i32 {
        if state.totals[seat] > LIMIT { 0 } else { state.totals[seat] }
    }
}

// Bots that are chosen by name need this too.
impl Tabletop for TwentyOne {
    const NAME: &str = "twenty-one";
    const ABOUT: &str = "Roll as near to 21 as you dare.";
    const TABLES: &[Table] = &[Table::new("duel", 2..=2, "two players")];
    const MOVES: usize = 2;

    fn build(_: &Ruleset, _table: &str, _seats: usize) -> Result<Self> {
        Ok(Self)
    }

    fn notation(&self, mv: Move) -> String {
        if mv == ROLL { "roll" } else { "stand" }.into()
    }
}

/// Nothing here interrupts a search.
static STOP: AtomicBool = AtomicBool::new(false);

fn search_a_position() {
    println!("Seat 0 stood at 17. Seat 1 has 17 too:");
    let view = View::new(&TwentyOne, &State { totals: [17, 17], seat: 1 }, 1);
    let result = Search::new(Settings::uct(10_000)).run(&view, &mut Rng::new(1), &STOP);
    for root in result.moves {
        let notation = TwentyOne.notation(root.mv);
        println!("  {notation}: {} visits, wins {:.0}%", root.visits, 100.0 * root.value());
    }
}

fn play_a_game() -> Result<()> {
    let game = GameDefinition::of::<TwentyOne>();
    let table = game.table_for(&game.ruleset()?, "duel", 2)?;
    let specs = ["mcts:iterations=2000,playout=random", "greedy"];
    let mut players = Vec::new();
    for (seed, spec) in (1..).zip(specs) {
        players.push(game.bot_for(spec, &*table)?.player(seed));
    }

    let mut session = Session::new(table.dealt(0, 7));
    session
        .run(|session, seat, _legal| players[seat].choose(session.state(), &STOP))
        .map_err(|forfeit| forfeit.by("a bot"))?;
    for (spec, score) in specs.iter().zip(session.result(None).scores) {
        println!("{spec} scores {score}");
    }
    Ok(())
}

fn main() -> Result<()> {
    search_a_position();
    play_a_game()
}
