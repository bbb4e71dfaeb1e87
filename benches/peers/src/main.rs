//! Answers `compare.py`. Each line of input asks one searcher for one move:
//!
//! ```text
//! SEARCHER GAME BUDGET SEED [COLUMN...]
//! ```
//!
//! The budget is a number of iterations or, for innsight, a time such as `5ms`. The columns, from
//! 0, are the Connect Four moves so far. The reply is the move and the processor time that it took.

mod board;
mod crates;

use std::error::Error;

use innsight::engine::cost::clocked;
use innsight::{Catalog, Match, Move};

use crate::board::Board;

fn answer(catalog: &Catalog, request: &str) -> Result<(u16, f64), Box<dyn Error>> {
    let words: Vec<&str> = request.split_whitespace().collect();
    let [searcher, game, budget, seed, columns @ ..] = &words[..] else {
        return Err(format!("cannot read `{request}`").into());
    };
    let columns: Vec<u16> = columns.iter().map(|word| word.parse()).collect::<Result<_, _>>()?;
    let seed = seed.parse()?;
    if *searcher == "innsight" {
        let mut table = Match::new(catalog, game, None, None, &[], seed)?;
        columns.iter().try_for_each(|&column| table.play(Move(column)))?;
        let key = if budget.ends_with('s') { "time" } else { "iterations" };
        let (chosen, time) = clocked(|| table.ask(&format!("uct:{key}={budget}"), seed));
        return Ok((chosen?.0, time.as_secs_f64()));
    }
    let search = match *searcher {
        "treant" => crates::treant::search,
        "mcts" => crates::mcts::search,
        "mocats" => crates::mocats::search,
        other => return Err(format!("there is no searcher `{other}`").into()),
    };
    let (board, iterations) = (Board::after(&columns, seed), budget.parse()?);
    let (chosen, time) = clocked(|| search(board, iterations));
    Ok((chosen.ok_or("the search found no move")?, time.as_secs_f64()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let catalog = Catalog::default();
    for request in std::io::stdin().lines() {
        let (chosen, seconds) = answer(&catalog, &request?)?;
        println!("{chosen} {seconds}");
    }
    Ok(())
}
