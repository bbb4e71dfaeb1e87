//! Pig against its optimal policy.

use crate::new_match;

/// The chance of winning for the seat to move, by [banked][rival's banked][at stake].
struct Optimal {
    target: usize,
    chances: Vec<Vec<Vec<f64>>>,
}

impl Optimal {
    /// Value iteration, from the highest pair of scores down.
    fn new(target: usize) -> Self {
        let mut optimal = Self { target, chances: vec![vec![vec![0.5; target]; target]; target] };
        for (a, b) in (0..target).rev().flat_map(|a| (a..target).rev().map(move |b| (a, b))) {
            for (own, rival) in [(a, b), (b, a)].repeat(30) {
                for turn in (0..target - own).rev() {
                    let [roll, hold] = optimal.moves(own, rival, turn);
                    optimal.chances[own][rival][turn] = roll.max(hold);
                }
            }
        }
        optimal
    }

    /// The chances after rolling, and after holding.
    fn moves(&self, own: usize, rival: usize, turn: usize) -> [f64; 2] {
        let on =
            |turn| if own + turn >= self.target { 1.0 } else { self.chances[own][rival][turn] };
        let handing_over = |banked: usize| 1.0 - self.chances[rival][banked][0];
        let roll = (handing_over(own) + (2..=6).map(|face| on(turn + face)).sum::<f64>()) / 6.0;
        [roll, handing_over(own + turn)]
    }

    /// The mean chance of winning that `bot` gives away, over the decisions of a few games.
    fn regret(&self, bot: &str, games: u64) -> f64 {
        let mut losses = Vec::new();
        for seed in 0..games {
            let mut game = new_match("pig", &[("target", &self.target.to_string())], seed);
            while let Some(seat) = game.to_move() {
                let [own, rival, turn] = game.features(seat).unwrap()[..] else { panic!() };
                let moves = game.legal_moves();
                let mut best = 0;
                if moves.len() == 2 {
                    let values = self.moves(own as usize, rival as usize, turn as usize);
                    best = usize::from(values[1] > values[0]);
                    let chosen = game.ask(bot, losses.len() as u64).unwrap();
                    losses.push(values[best] - values[usize::from(chosen.0)]);
                }
                game.play(moves[best]).unwrap();
            }
        }
        losses.iter().sum::<f64>() / losses.len() as f64
    }
}

#[test]
fn search_approaches_the_optimal_policy() {
    let optimal = Optimal::new(100);
    // The published chance of the first player (Neller and Presser, 2004).
    assert!((optimal.chances[0][0][0] - 0.5306).abs() < 1e-4, "{}", optimal.chances[0][0][0]);
    for bot in ["uct", "mcts"] {
        let regrets = [10, 300, 5000].map(|n| optimal.regret(&format!("{bot}:iterations={n}"), 4));
        assert!(regrets[0] > regrets[1] && regrets[1] > regrets[2], "{bot}: {regrets:?}");
        assert!(regrets[2] < regrets[0] / 3.0, "{bot}: {regrets:?}");
    }
    let regret = Optimal::new(15).regret("uct:iterations=20k", 10);
    assert!(regret < 0.002, "{regret}");
}
