//! The exact solver of visits, checked against known answers and brute force.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::rules::Stand;
use crate::{Visits, visits};

fn solve(rules: &Ruleset, toml: &str) -> Visits {
    visits(rules, &Entry::from_toml(toml, "test.toml").unwrap()).unwrap()
}

fn holding(changes: Changes, goods: &str) -> Visits {
    solve(&ruleset(changes), &format!("game = 'settlers'\nstands = 'all'\ngoods = '{goods}'"))
}

#[test]
fn known_visits() {
    let best = |solved: &Visits| (solved.best_points, solved.visits[0].left_text.clone());
    let two_wood = holding(&[], "worker + 2 wood");
    assert_eq!(two_wood.best_points, 1);
    let gold_left =
        two_wood.visits.iter().find(|v| v.points == 1 && v.left_text == "1 gold").unwrap();
    assert_eq!(gold_left.steps, ["Merchant: pay 2 wood for 2 gold", "Inn: pay 1 gold for 1 point"]);
    let with_raze = holding(&[], "worker + 2 wood + raze");
    assert_eq!(with_raze.best_points, 3);
    assert!(
        with_raze.visits.iter().any(|v| v.points == 3 && v.left_text == "1 gold" && v.unbeaten)
    );
    assert!(with_raze.caveats[0].contains("illegible"));
    let for_gold = holding(&[("market.wrestling_cost", "gold")], "worker + 2 wood");
    assert_eq!(best(&for_gold), (3, "nothing".into()));
}

#[test]
fn no_visit_without_a_worker_or_after_one() {
    let visited = solve(&ruleset(&[]), "visited = true\ngoods = 'worker + 2 wood'");
    for (solved, why) in [(holding(&[], "2 wood"), "entry costs"), (visited, "already visited")] {
        assert!(solved.visits.is_empty() && solved.reason.unwrap().contains(why));
    }
}

/// Wood, stone, food, gold, workers, raze, cards and points.
type Purse = [i32; 8];
const NAMES: [&str; 7] = ["wood", "stone", "food", "gold", "workers", "raze", "cards"];

/// Tries every order of the `open` stands, and every way to pay at each.
fn brute(purse: Purse, open: &[usize], rules: (usize, bool, bool), found: &mut BTreeSet<Purse>) {
    let (stake, wild, mixed) = rules;
    let coins = if wild { 0..4 } else { 0..3 };
    let pairs = || coins.clone().flat_map(|a| coins.clone().map(move |b| (a, b)));
    for &stand in open {
        let ways: Vec<(Vec<usize>, usize, i32)> = match stand {
            0 => pairs().filter(|&(a, b)| a != b && b < 3).map(|(a, b)| (vec![a], b, 1)).collect(),
            1 => (0..4).map(|a| (vec![a], 7, 1)).collect(),
            2 if wild && stake < 3 => vec![(vec![stake], 7, 2), (vec![3], 7, 2)],
            2 => vec![(vec![stake], 7, 2)],
            _ => (pairs().filter(|&(a, b)| a < 3 && (mixed || a == b || b == 3)))
                .map(|(a, b)| (vec![a, b], 3, 2))
                .collect(),
        };
        for (pay, get, count) in ways {
            let mut next = purse;
            pay.iter().for_each(|&good| next[good] -= 1);
            if next.iter().all(|&held| held >= 0) {
                next[get] += count;
                found.insert(next);
                let rest: Vec<usize> = open.iter().copied().filter(|&s| s != stand).collect();
                brute(next, &rest, rules, found);
            }
        }
    }
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let (mut rng, mut rules) = (Rng::new(7), ruleset(&[]));
    for _ in 0..150 {
        let switches = (rng.below(7) as usize, rng.below(2) == 0, rng.below(2) == 0);
        rules.set("market.wrestling_cost", NAMES[switches.0]).unwrap();
        rules.set("market.gold_is_wild", &switches.1.to_string()).unwrap();
        rules.set("market.merchant_mixed", &switches.2.to_string()).unwrap();
        let open: Vec<usize> = (0..4).filter(|_| rng.below(5) > 0).collect();
        let mut purse: Purse = std::array::from_fn(|_| rng.below(3) as i32);
        let [wood, stone, food, gold, workers, raze, cards, _] = purse;
        let position = json!({
            "stands": open.iter().map(|&s| Stand::ALL[s].to_string()).collect::<Vec<_>>(),
            "hand": { "common": cards },
            "goods": { "wood": wood, "stone": stone, "food": food, "gold": gold,
                       "workers": workers + 1, "raze": raze },
        });
        (purse[6], purse[7]) = (if switches.0 == 6 { cards } else { 0 }, 0);
        let mut expected = BTreeSet::new();
        brute(purse, &open, switches, &mut expected);

        let solved = visits(&rules, &Entry::from_json(&position, "test", "")).unwrap();
        assert_eq!(solved.visits.len(), expected.len(), "{position}");
        assert_eq!(solved.best_points as i32, expected.iter().map(|end| end[7]).max().unwrap_or(0));
        for visit in solved.visits {
            let left = |name| visit.left.get(name).map_or(0, |n| n.as_i64().unwrap() as i32);
            let end: Purse =
                std::array::from_fn(|i| NAMES.get(i).map_or(visit.points as i32, |&n| left(n)));
            let beats =
                |other: &Purse| *other != end && other.iter().zip(end).all(|(&a, b)| a >= b);
            assert_eq!(visit.unbeaten, !expected.iter().any(beats));
            assert!(expected.contains(&end));
        }
    }
}
