//! Whatever is typed as an experiment, a bot or a rule is refused in words, or can be played.

use std::sync::atomic::AtomicBool;

use innsight::game::Rng;
use innsight::lab::experiment::{Arena, Experiment, Schedule, Shard};
use innsight::{Catalog, Entry, Match, Ruleset};
use innsight_core::fuzz::{VALUES, cases, count_accepted, damaged_text};

fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

/// Whether it was accepted.
fn accepted<T>(result: innsight_core::Result<T>) -> bool {
    match result {
        Ok(_) => true,
        Err(error) => {
            let message = error.to_string();
            assert!(
                error.is_input() && message.len() < 2000 && !message.contains('\u{1b}'),
                "{error:?}"
            );
            false
        }
    }
}

#[test]
fn damaged_experiments() {
    let catalog = Catalog::default();
    let source = |name| catalog.experiment_file(name).unwrap().1;
    let files = ["bed-colours", "loyal-stacking", "search-budget"].map(source);
    let play = |toml: &str| {
        let file = Entry::from_toml(toml, "test.toml")?;
        let experiment = Experiment::read(&catalog, &file, "test")?;
        let first = Schedule::new(&experiment, Shard::WHOLE).next().unwrap();
        Ok(Arena::new(&experiment)?.play(&first, &AtomicBool::new(true)).is_ok())
    };
    let count = count_accepted(300, damaged_text(&files), |toml| accepted(play(&toml)));
    assert!(count > 30, "{count}");
}

#[test]
fn scrambled_bot_specs() {
    let pieces: Vec<&str> =
        ": , = \" ' + \u{1b} é name= prefer= red time= 1us iterations= 3 uct beds"
            .split(' ')
            .collect();
    let (catalog, mut rng) = (Catalog::default(), Rng::new(2));
    let (game, table) =
        (&catalog.games()[0], Match::new(&Catalog::default(), "innkeeper", None, None, &[], 1));
    let table = table.unwrap();
    let mut ask = || {
        let kind = game.bot_kind(pick(&["mcts", "beds", "greedy"], &mut rng)).unwrap();
        let start = if kind.name == "mcts" { "iterations=5," } else { "" };
        let param = kind.params[rng.below(kind.params.len() as u32) as usize].name;
        let mut spec = format!("{}:{start}{param}={}", kind.name, pick(&VALUES, &mut rng));
        for _ in 0..rng.below(3) {
            let at = rng.below(spec.len() as u32 + 1) as usize;
            if spec.is_char_boundary(at) && !spec[..at].ends_with(|c: char| c.is_ascii_digit()) {
                spec.insert_str(at, pick(&pieces, &mut rng));
            }
        }
        table.ask(&spec, 0).inspect(|mv| assert!(table.legal_moves().contains(mv), "{spec}"))
    };
    let count = (0..cases(3000)).filter(|_| accepted(ask())).count();
    assert!(count > 100, "{count}");
}

#[test]
fn any_value_for_any_rule() {
    let (catalog, mut rng) = (Catalog::default(), Rng::new(3));
    for game in catalog.games() {
        let shipped = game.ruleset().unwrap();
        let numbers = shipped.iter().filter(|rule| !Ruleset::is_card(rule));
        let keys: Vec<&str> = numbers.map(|rule| &*rule.key).collect();
        let tables: Vec<_> = game.tables().iter().collect();
        let mut play = || {
            let (mut rules, table) = (shipped.clone(), pick(&tables, &mut rng));
            for values in [&VALUES[..], &VALUES[..7]].into_iter().take(1 + rng.below(2) as usize) {
                let pair = format!("{}={}", pick(&keys, &mut rng), pick(values, &mut rng));
                let (key, value) = Entry::assignment("--set", &pair)?;
                rules.change(&key, &value)?;
            }
            let board = game.table_for(&rules, table.name, *table.seats.end())?;
            let bot = game.bot_for("mcts:iterations=3", &*board)?;
            if board.to_move().is_some() {
                bot.player(0).choose(&*board, &AtomicBool::new(false)).unwrap();
            }
            Ok(board.tools().play_out(1, rng.bits()))
        };
        let count = (0..cases(400)).filter(|_| accepted(play())).count();
        assert!(count > 20, "{}: {count}", game.name());
    }
}
