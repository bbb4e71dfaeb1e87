//! The one record of a game, in every shipped game.

use innsight::engine::erased::GameState;
use innsight::engine::game_loop::Halt;
use innsight::engine::session::{Chance, Session, Step};
use innsight::game::Rng;
use innsight::{Catalog, Entry, ErrorKind};

/// Every shipped game at its smallest table.
fn tables() -> Vec<Box<dyn GameState>> {
    let mut tables = Vec::new();
    for game in Catalog::default().games() {
        let table = game.table(None).unwrap();
        let rules = game.ruleset().unwrap();
        tables.push(game.table_for(&rules, table.name, *table.seats.start()).unwrap());
    }
    tables
}

fn at_random(session: &mut Session, rng: &mut Rng) -> Halt {
    session.run(|_, _, legal| Ok::<_, ()>(legal[rng.below(legal.len() as u32) as usize])).unwrap()
}

#[test]
fn a_real_rival_may_build_another_card_than_the_one_that_it_was_seen_to_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("real.toml");
    let game = "format_version = 3\ngame = 'settlers'\nfollowed = true\nseed = 0\nseat = 0
        moves = ['build gravel_pit']
        [position]
        to_move = 1\nfaction = 'romans'\nhand = []\ngoods = '2 workers'\nstands = []
        rivals = [{ faction = 'egyptians', hand = { common = 1 }, shown = ['coppice'], goods = '9 gold' }]";
    std::fs::write(&path, game).unwrap();
    let game = innsight::Match::load(&innsight::Catalog::default(), &path).unwrap();
    assert_eq!(game.observe(0).unwrap()["rivals"][0]["empire"][0], "gravel_pit");
}

#[test]
fn the_choices_bring_a_game_back() {
    for table in tables() {
        let mut session = Session::new(table.dealt(1, 5));
        assert_eq!(at_random(&mut session, &mut Rng::new(1)), Halt::Over);
        let mut choices = session.record().choices();
        let again = Session::from_choices(table.dealt(1, 5), &choices).unwrap();
        assert!(again.record().plies().eq(session.record().plies()));
        assert_eq!(again.result(None), session.result(None));
        choices.push(0);
        assert!(Session::from_choices(table.dealt(1, 5), &choices).is_err());
        assert!(Session::from_choices(table.dealt(1, 5), &[999]).is_err());
    }
}

#[test]
fn a_rewind_returns_to_the_table_before_that_step() {
    for table in tables() {
        let mut session = Session::new(table.dealt(0, 2));
        at_random(&mut session, &mut Rng::new(3));
        let last = session.history(0).filter(|played| played.ply.choice.is_some()).last().unwrap();
        session.rewind(last.step);
        assert_eq!(session.state().open_position(), last.before.open_position());
        session.play(last.ply.mv).unwrap();
        assert_eq!(session.state().open_position(), last.after.open_position());
    }
}

#[test]
fn entered_draws_play_a_whole_game_whose_steps_bring_it_back() {
    for table in tables() {
        let start = [Step::Chance(Chance::Entered), Step::SetUp { lead: 0 }];
        let mut session = Session::from_steps(table.copy(), start).unwrap();
        let mut rng = Rng::new(4);
        while at_random(&mut session, &mut rng) == Halt::AwaitsEntry {
            let outcomes = session.open_draw().unwrap().outcomes.clone();
            let total: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
            assert!((total - 1.0).abs() < 1e-9);
            assert!(session.legal().is_empty());
            let refusal = session.take(Step::Draw(10_000)).unwrap_err();
            assert_eq!(refusal.kind(), ErrorKind::IllegalMove);
            let drawn = &outcomes[rng.below(outcomes.len() as u32) as usize];
            session.take(Step::Draw(drawn.kind)).unwrap();
        }
        let again = Session::from_steps(table, session.record().steps().to_vec()).unwrap();
        assert_eq!(again.state().open_position(), session.state().open_position());
    }
}

#[test]
fn an_entered_roll_is_the_one_that_counts() {
    let pig = tables().into_iter().find(|table| table.kind().name() == "pig").unwrap();
    let mut session = Session::from_steps(pig, [Step::Chance(Chance::Entered)]).unwrap();
    session.play(session.find_move("roll").unwrap()).unwrap();
    let outcomes = &session.open_draw().unwrap().outcomes;
    let five = outcomes.iter().find(|outcome| outcome.name == "5").unwrap().kind;
    session.take(Step::Draw(five)).unwrap();
    assert_eq!(session.state().open_position()["turn"], 5);
}

#[test]
fn a_correction_changes_the_followed_seat_only_if_it_names_one() {
    for table in tables() {
        let followed = Chance::Followed { seat: 1 };
        let mut session = Session::from_steps(table.copy(), [Step::Chance(followed)]).unwrap();
        let position = table.position(0);
        session.take(Step::position(Entry::from_json(&position, "test", ""), 0, "")).unwrap();
        let seat = if position.get("seat").is_some() { 0 } else { 1 };
        assert_eq!(session.chance(), Chance::Followed { seat });
    }
}
