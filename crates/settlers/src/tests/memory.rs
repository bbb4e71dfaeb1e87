//! Imagined states agree with what a seat has seen.

use innsight_core::game::View;

use super::*;
use crate::rules::{Faction, Pile};

#[test]
fn a_drafted_card_is_in_that_hand_in_every_imagined_game() {
    let game = Settlers::build(&ruleset(&[]), "standard", 2).unwrap();
    let mut rng = Rng::new(1);
    let mut state = game.start(0, &mut rng);
    let pick = game.legal(&state)[0];
    let card = game.card_of(pick.into()).unwrap();
    game.step(&mut state, pick, &mut rng);

    let view = View::new(&game, &state, 1);
    assert_eq!(view.player(0).shown().map(|card| card.name()).collect_vec(), [&card.name]);
    let file = Entry::from_json(&game.write_position(view.visible(), Some(1)), "test", "");
    let hands: Vec<Pile> = (0..200).map(|_| view.sample(&mut rng).players[0].hand).collect();
    assert!(hands.iter().all(|hand| hand.has(card.lane)) && !hands.iter().all_equal());
    for _ in 0..5 {
        let read = Settlers::read_position(&ruleset(&[]), &file, &mut rng).unwrap();
        assert!(read.state.players[0].hand.has(card.lane));
    }
}

#[test]
fn a_seat_knows_only_what_is_true_and_imagines_all_that_it_knows() {
    let mut tracked = 0;
    for (seats, reshuffle) in [(2, "true"), (4, "false")] {
        let changes = [ODD, &[("deck.faction_reshuffle", reshuffle)]].concat();
        let game = Settlers::build(&ruleset(&changes), "standard", seats).unwrap();
        let mut rng = Rng::new(1);
        play(&game, 1, |state| {
            let viewer = rng.below(seats as u32) as usize;
            let imagined = View::new(&game, state, viewer).sample(&mut rng);
            tracked += state.players[viewer].tracked.len();
            for world in [state, &imagined] {
                assert!(world.players.iter().all(|player| (player.shown - player.hand).is_empty()));
                let known = state.players[viewer].tracked;
                assert!((known - game.unshown_by_rivals(world, viewer)).is_empty());
            }
        });
    }
    assert!(tracked > 0);
}

#[test]
fn the_cards_that_were_missing_when_the_deck_ran_out_are_not_imagined_in_it() {
    let game = Settlers::build(&ruleset(&[]), "standard", 2).unwrap();
    let mut common =
        game.cards.copies(Faction::ANY, game.cards.masks(Faction::ANY).all & Pile::COMMON);
    let held = common.next().unwrap();
    let discards = common.map(|card| &card.name).collect_vec();
    let me = format!("goods = '2 workers'; common_discards = {discards:?}");
    let drawn = Example::new(&me, "hand = { common = 1 }").play("hire common card");
    let view = View::new(&drawn.game, &drawn.state, 0);
    assert!((0..50).all(|seed| view.sample(&mut Rng::new(seed)).players[1].hand.has(held.lane)));
}
