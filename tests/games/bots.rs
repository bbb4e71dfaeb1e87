//! What must hold for every bot.

use innsight::{Catalog, Match, Run};

use crate::new_match;

#[test]
fn a_move_does_not_depend_on_what_the_seat_cannot_see() {
    for (name, own) in [("innkeeper", "beds"), ("settlers", "economy")] {
        let (mut game, mut changed) = (new_match(name, &[], 1), 0);
        for turn in 0.. {
            let Some(seat) = game.to_move() else { break };
            let other = game.imagined(seat, turn).unwrap();
            changed += usize::from(other.observe(1 - seat) != game.observe(1 - seat));
            assert_eq!(other.position(seat), game.position(seat));
            assert_eq!(other.features(seat), game.features(seat));
            assert_eq!(other.draw(seat), game.draw(seat));
            for bot in ["random", "greedy", own, "mcts:iterations=12", "uct:iterations=12"] {
                assert_eq!(other.ask(bot, turn), game.ask(bot, turn), "{bot} in {name}");
            }
            game.play(game.ask(["greedy", "random"][turn as usize % 2], turn).unwrap()).unwrap();
        }
        assert!(changed > 20, "only {changed} positions of {name} had something hidden");
    }
}

/// The rows of a few games between `bot` and `beds`.
fn rows(bot: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = Run::tournament([&format!("{bot},name=tested"), "beds"]).games(4).seed(1).threads(1);
    run.out(folder.path()).play(&Catalog::default()).unwrap();
    std::fs::read_to_string(folder.path().join("games.csv")).unwrap()
}

#[test]
fn every_parameter_changes_play() {
    let search = "iterations=9 threads=2 selection=ucb exploration=3 priors=1 playout=random \
        horizon=2 cutoff=2 reward=win reward=margin blend=0.1 paired=false reuse=true flat=true \
        prefer=red";
    let heuristic = "prefer=red hour=1 loyalty=2 plan=0 spite=0 flex=1.5 drinks=1.5 staff=0 keep=0 \
        corruption=3 patience=0";
    for (base, changes) in [
        ("mcts:iterations=20", search),
        ("uct:iterations=200,horizon=1", "memory=0.01"),
        ("beds:", heuristic),
        ("beds:prefer=blue", "bias=1"),
        ("greedy:", "samples=1"),
    ] {
        let usual = rows(base);
        for change in changes.split_whitespace() {
            let base = if change.starts_with("iterations") { "mcts:" } else { base };
            assert!(rows(&format!("{base},{change}")) != usual, "{change} changes nothing");
        }
    }
}

#[test]
fn a_reused_tree_plays_only_legal_moves() {
    for game in ["innkeeper", "settlers", "pig", "connect-four"] {
        let folder = tempfile::tempdir().unwrap();
        let bots = ["uct:reuse=true,iterations=40", "mcts:reuse=true,iterations=20,memory=0.01"];
        let run = Run::tournament(bots).game(game).games(4).seed(1).out(folder.path());
        let answer = run.play(&Catalog::default()).unwrap().answer().concat();
        assert!(!answer.contains("forfeit"), "{answer}");
    }
}

#[test]
fn a_strategy_makes_only_its_own_beds() {
    for (strategy, colours) in [("green", &["green"][..]), ("dear", &["yellow", "blue"])] {
        for bot in ["beds:", "mcts:iterations=10,"] {
            let mut game = Match::new(&Catalog::default(), "innkeeper", Some("solo"), None, &[], 1);
            let (game, mut beds) = (game.as_mut().unwrap(), 0);
            while game.to_move().is_some() {
                game.play(game.ask(&format!("{bot}prefer={strategy}"), 1).unwrap()).unwrap();
                for bed in game.observe(0).unwrap()["inn"]["beds"].as_array().unwrap() {
                    assert!(bed == "none" || colours.iter().any(|colour| bed == colour), "{bed}");
                    beds += usize::from(bed != "none");
                }
            }
            assert!(beds > 0);
        }
    }
}

#[test]
fn each_bot_beats_the_one_below_it() {
    for (stronger, weaker, games) in
        [("greedy", "random", 40), ("beds", "greedy", 100), ("mcts:iterations=60", "beds", 60)]
    {
        let folder = tempfile::tempdir().unwrap();
        let run = Run::tournament([stronger, weaker]).games(games).seed(1);
        let results = run.out(folder.path()).play(&Catalog::default()).unwrap();
        assert!(results.summary()[0].win_low > 0.5, "{:?}", results.answer());
    }
}
