use super::*;
use innsight_core::game::Rng;
use innsight_core::input::Entry;
use innsight_lab::catalog::Catalog;

/// Every shipped game at its smallest table.
fn tables() -> Vec<Box<dyn GameState>> {
    let table = |game: &std::sync::Arc<dyn crate::erased::GameKind>| {
        let table = game.table(None).unwrap();
        game.table_for(&game.ruleset().unwrap(), table.name, *table.seats.start()).unwrap()
    };
    Catalog::default().registry.games().iter().map(table).collect()
}

fn at_random(session: &mut Session, rng: &mut Rng) -> Rest {
    let any =
        |_: &Session, _, legal: &[Move]| Ok::<_, ()>(legal[rng.below(legal.len() as u32) as usize]);
    session.run(any).unwrap()
}

#[test]
fn the_choices_bring_a_game_back() {
    for table in tables() {
        let mut session = Session::new(table.dealt(1, 5));
        assert_eq!(at_random(&mut session, &mut Rng::new(1)), Rest::Over);
        let mut choices = session.choices();
        let again = Session::from_choices(table.dealt(1, 5), &choices).unwrap();
        assert_eq!(again.record(), session.record());
        assert_eq!(again.result(None), session.result(None));
        choices.push(0);
        assert!(Session::from_choices(table.dealt(1, 5), &choices).is_err());
        assert!(Session::from_choices(table.dealt(1, 5), &[999]).is_err());
    }
}

#[test]
fn undo_returns_to_the_seats_last_choice() {
    for table in tables() {
        let mut session = Session::new(table.dealt(0, 2));
        assert!(!session.undo(0));
        at_random(&mut session, &mut Rng::new(3));
        let own = session.history(0).filter(|told| told.ply.seat == 0 && told.ply.choice.is_some());
        let before = own.last().unwrap().before.open_position();
        assert!(session.undo(0));
        assert_eq!(session.state().open_position(), before);
        assert_eq!(session.state().to_move(), Some(0));
    }
}

#[test]
fn entered_draws_play_a_whole_game_that_rewinds_to_itself() {
    for table in tables() {
        let mut session = Session::set_up(&*table, 0, Some(0));
        let mut rng = Rng::new(4);
        while at_random(&mut session, &mut rng) == Rest::Draw {
            let outcomes = session.open_draw().unwrap().outcomes.clone();
            assert!(
                (outcomes.iter().map(|outcome| outcome.chance).sum::<f64>() - 1.0).abs() < 1e-9
            );
            assert!(session.legal().is_empty() && session.enter(10_000).is_err());
            session.enter(outcomes[rng.below(outcomes.len() as u32) as usize].kind).unwrap();
        }
        let end = session.state().open_position();
        session.rewind(usize::MAX);
        assert_eq!(session.state().open_position(), end);
    }
}

#[test]
fn an_entered_roll_is_the_one_that_counts() {
    let pig = Catalog::default().registry.game(Some(&Entry::of_flag("game", "pig"))).unwrap();
    let table = pig.table_for(&pig.ruleset().unwrap(), "standard", 2).unwrap();
    let mut session = Session::set_up(&*table, 0, None);
    session.play(session.state().find_move("roll").unwrap()).unwrap();
    let outcomes = &session.open_draw().unwrap().outcomes;
    let five = outcomes.iter().find(|outcome| outcome.name == "5").unwrap().kind;
    session.enter(five).unwrap();
    assert_eq!(session.state().open_position()["turn"], 5);
}
