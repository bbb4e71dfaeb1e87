//! What the search, the runner and the reports rely on in every game.

use std::collections::HashSet;

use innsight::game::{Dice, Rng};
use innsight::games::{ConnectFour, Innkeeper, Pig, Settlers};
use innsight::{Move, Tabletop, View};

use crate::{INNKEEPER_TABLES, SETTLERS_TABLES, built};

/// Plays uniformly random moves, and shows `watch` each state that has a move.
fn play<G: Tabletop>(game: &G, seed: u64, mut watch: impl FnMut(&G::State)) -> G::State {
    let (mut dice, mut rng) = (Dice::new(seed), Rng::new(seed));
    let mut state = game.start(0, &mut dice);
    for _ in 0..10_000 {
        if game.to_move(&state).is_none() {
            return state;
        }
        watch(&state);
        let moves = game.legal(&state);
        game.step(&mut state, moves[rng.below(moves.len() as u32) as usize], &mut dice);
    }
    panic!("the game does not end");
}

fn feature_names<G: Tabletop>(game: &G, state: &G::State, seat: usize) -> Vec<String> {
    let mut names = Vec::new();
    game.features(View::new(game, state, seat).visible(), seat, &mut |name, _| {
        names.push(name.to_string());
    });
    names
}

fn check_state<G: Tabletop>(game: &G, state: &G::State, rng: &mut Rng) {
    let (mover, moves) = (game.to_move(state).unwrap(), game.legal(state));
    assert_eq!(moves.iter().collect::<HashSet<_>>().len(), moves.len());
    for &mv in &moves {
        assert!(usize::from(mv.0) < G::MOVES && !game.explain(state, mv).is_empty());
    }
    let last = moves[moves.len() - 1];
    assert_eq!(game.find_move(state, &game.notation(last).to_uppercase()), Ok(last));
    let mut ratings = vec![0.0; moves.len()];
    game.rate(state, &moves, &mut ratings);
    assert!(ratings.iter().all(|rating| rating.is_finite()));
    for seat in 0..game.seats() {
        let view = View::new(game, state, seat);
        let sample = view.sample(rng);
        assert_eq!(View::new(game, &sample, seat).visible(), view.visible());
        assert!(G::HIDDEN || sample == *state);
        assert!(game.evaluate(&sample, seat).is_finite());
        if seat == mover {
            assert_eq!([&view.moves(), &game.legal(&sample)], [&moves; 2]);
        }
    }
}

/// A game's own `play_out` must end like move-by-move random play.
fn check_playouts<G: Tabletop>(game: &G, games: u64) {
    let (mut rng, mut sum, mut squares) = (Rng::new(0), 0.0, 0.0);
    for seed in 0..games {
        let mut quick = game.start(0, &mut Dice::new(seed));
        game.play_out(&mut quick, &mut rng);
        assert_eq!(game.to_move(&quick), None);
        let gap = f64::from(game.score(&quick, 0) - game.score(&play(game, seed, |_| ()), 0));
        (sum, squares) = (sum + gap, squares + gap * gap);
    }
    assert!(sum.abs() < 4.0 * squares.sqrt(), "{sum} against {}", squares.sqrt());
}

fn conforms<G: Tabletop>(tables: &[(&str, usize)], playouts: u64) {
    let (games, mut rng) = (built::<G>(tables), Rng::new(1));
    let names = feature_names(&games[0], &games[0].start(0, &mut rng), 0);
    assert!(!names.is_empty() && names.iter().collect::<HashSet<_>>().len() == names.len());
    let notations = (0..G::MOVES).map(|mv| games[0].notation(Move(mv as u16)));
    assert_eq!(notations.collect::<HashSet<_>>().len(), G::MOVES);
    for game in &games {
        for seed in 0..3 {
            let end = play(game, seed, |state| check_state(game, state, &mut rng));
            assert_eq!(end, play(game, seed, |_| ()));
            assert!(game.legal(&end).is_empty());
            for seat in 0..game.seats() {
                assert_eq!(feature_names(game, &end, seat), names);
                assert_eq!(game.measure(&end, &[], seat).len(), G::MEASURES.len());
                let (score, standing) = (game.score(&end, seat), game.standing(&end, seat));
                assert_eq!(game.score_sheet(&end, seat).total(), score);
                assert!(score <= game.score(&end, 0) || standing > game.standing(&end, 0));
            }
        }
        check_playouts(game, playouts);
    }
}

#[test]
fn every_game_conforms() {
    conforms::<Innkeeper>(&INNKEEPER_TABLES, 1000);
    conforms::<Settlers>(&SETTLERS_TABLES, 200);
    conforms::<ConnectFour>(&[("standard", 2)], 20_000);
    conforms::<Pig>(&[("standard", 2)], 20_000);
}
