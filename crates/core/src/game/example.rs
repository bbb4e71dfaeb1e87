//! The game that the examples in the documentation play.

use super::{Game, Luck, Move, Moves, Table, Tabletop};
use crate::Result;
use crate::rules::Ruleset;

/// Two seats take 1 to 3 stones in turn, and whoever takes the last one wins. The winning move
/// leaves a multiple of 4.
#[derive(Debug, Clone)]
pub struct Nim {
    pub stones: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pile {
    pub stones: u16,
    /// The seat to move, which at the end is the loser.
    pub turn: usize,
}

impl Game for Nim {
    type State = Pile;
    type Event = ();

    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _lead: usize, _: &mut impl Luck) -> Pile {
        Pile { stones: self.stones, turn: 0 }
    }

    fn to_move(&self, pile: &Pile) -> Option<usize> {
        (pile.stones > 0).then_some(pile.turn)
    }

    fn moves(&self, pile: &Pile, moves: &mut Moves) {
        moves.extend((1..=pile.stones.min(3)).map(Move));
    }

    fn play(&self, pile: &mut Pile, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        *pile = Pile { stones: pile.stones - mv.0, turn: 1 - pile.turn };
    }

    fn score(&self, pile: &Pile, seat: usize) -> i32 {
        (pile.stones == 0 && seat != pile.turn).into()
    }
}

impl Tabletop for Nim {
    const NAME: &str = "nim";
    const ABOUT: &str = "Take the last stone.";
    const TABLES: &[Table] = &[Table::new("duel", 2..=2, "two players")];
    const RULES: &[(&str, &str)] = &[("nim.toml", "stones = 10")];
    const MOVES: usize = 4;

    fn build(rules: &Ruleset, _table: &str, _seats: usize) -> Result<Self> {
        Ok(Self { stones: rules.get("stones")?.whole(1..=1000)? })
    }

    fn notation(&self, mv: Move) -> String {
        format!("take {}", mv.0)
    }
}
