//! Connect Four against known truth.

use innsight::game::Rng;
use innsight::games::ConnectFour;
use innsight::{Game, Move};

use crate::{built, new_match};

fn lines_of_play(game: &ConnectFour, state: &<ConnectFour as Game>::State, depth: u32) -> usize {
    let after = |&mv: &Move| {
        let mut next = *state;
        game.step(&mut next, mv, &mut Rng::new(0));
        lines_of_play(game, &next, depth - 1)
    };
    let moves = game.legal(state);
    if depth == 1 { moves.len() } else { moves.iter().map(after).sum() }
}

#[test]
fn move_counts_by_depth() {
    let game = &built::<ConnectFour>(&[("standard", 2)])[0];
    let counts = (1..=8).map(|depth| lines_of_play(game, &game.start(0, &mut Rng::new(0)), depth));
    let known = [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234];
    assert_eq!(counts.collect::<Vec<_>>(), known);
}

#[test]
fn search_wins_blocks_and_sees_a_double_threat_coming() {
    for (played, answers) in [
        (&[0, 6, 0, 6, 0, 6][..], &[0][..]),
        (&[3, 0, 3, 0, 3], &[3]),
        (&[0, 1, 1, 2, 2, 3, 2, 3, 3, 6], &[3]),
        (&[2, 2, 3, 3], &[1, 4]),
        (&[2, 2, 3], &[1, 4]),
    ] {
        let mut game = new_match("connect-four", &[], 0);
        played.iter().for_each(|&column| game.play(Move(column)).unwrap());
        for bot in ["uct:iterations=20k", "mcts:iterations=5k", "uct:iterations=40k,threads=2"] {
            assert!(answers.contains(&game.ask(bot, 1).unwrap().0), "{bot} after {played:?}");
        }
    }
}
