//! Pig to 100 with a common die, by value iteration.

use innsight::game::Rng;
use innsight::{Catalog, Match};

const TARGET: usize = 100;

/// The mover's chance to win, by its points, its rival's and those at stake.
pub(crate) struct Solution(Vec<f64>);

fn place(own: usize, rival: usize, turn: usize) -> usize {
    (own * TARGET + rival) * TARGET + turn
}

fn mean_and_margin(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

impl Solution {
    /// Banked points never fall, so pairs of scores are settled from the highest sum down.
    pub(crate) fn new() -> Self {
        let mut solution = Self(vec![0.0; TARGET.pow(3)]);
        for sum in (0..2 * TARGET - 1).rev() {
            for own in sum.saturating_sub(TARGET - 1)..=sum / 2 {
                while solution.sweep(own, sum - own).max(solution.sweep(sum - own, own)) > 1e-12 {}
            }
        }
        solution
    }

    fn sweep(&mut self, own: usize, rival: usize) -> f64 {
        let before = self.chance(own, rival, 0);
        for turn in (0..TARGET - own).rev() {
            let hold = if turn == 0 { 0.0 } else { self.hold(own, rival, turn) };
            self.0[place(own, rival, turn)] = self.roll(own, rival, turn).max(hold);
        }
        (self.chance(own, rival, 0) - before).abs()
    }

    fn chance(&self, own: usize, rival: usize, turn: usize) -> f64 {
        if own + turn >= TARGET { 1.0 } else { self.0[place(own, rival, turn)] }
    }

    fn hold(&self, own: usize, rival: usize, turn: usize) -> f64 {
        1.0 - self.chance(rival, own + turn, 0)
    }

    fn roll(&self, own: usize, rival: usize, turn: usize) -> f64 {
        let kept: f64 = (2..=6).map(|face| self.chance(own, rival, turn + face)).sum();
        (kept + self.hold(own, rival, 0)) / 6.0
    }

    /// The chance to win that `notation` gives away.
    fn regret(&self, [own, rival, turn]: [usize; 3], notation: &str) -> f64 {
        let taken = if notation == "roll" {
            self.roll(own, rival, turn)
        } else {
            self.hold(own, rival, turn)
        };
        self.chance(own, rival, turn) - taken
    }

    /// Positions are drawn evenly from all those with at most 40 points at stake.
    pub(crate) fn judge_advice(&self, positions: usize) {
        let mut rng = Rng::new(1);
        let mut regrets = Vec::new();
        while regrets.len() < positions {
            let [own, rival, turn] = [100, 100, 41].map(|bound| rng.below(bound) as usize);
            if own + turn < TARGET {
                let advice = super::advise(&format!(
                    "game = 'pig'\nbanked = [{own}, {rival}]\nturn = {turn}"
                ));
                let notation = advice["moves"][0]["notation"].as_str().expect("a move");
                regrets.push(100.0 * self.regret([own, rival, turn], notation));
            }
        }
        let (mean, margin) = mean_and_margin(&regrets);
        println!(
            "Pig, {positions} positions: advice gives away {mean:.3} ±{margin:.3} points of win chance a decision"
        );
    }

    /// Against perfect play, from both seats, a bot wins half its games less the sum of its
    /// regrets. That sum varies far less than the results do.
    pub(crate) fn judge_bot(&self, bot: &str, games: u64) {
        let table = Match::new(&Catalog::default(), "pig", None, None, &[], 0).expect("Pig");
        let started = std::time::Instant::now();
        let win_rate = |number: u64| {
            let mut game = table.dealt(number);
            let mut rng = Rng::new(!number);
            let mut rate = 0.5;
            while let Some(seat) = game.to_move() {
                let features = game.features(seat).expect("a seat");
                let position = [0, 1, 2].map(|i| features[i] as usize);
                let mv = match game.legal_moves()[..] {
                    [only] => only,
                    _ if seat as u64 == number % 2 => {
                        let mv = game.ask(bot, rng.bits()).expect("a bot");
                        rate -= self.regret(position, &game.notation(mv).expect("a legal move"));
                        mv
                    }
                    _ => game
                        .find_move(if self.regret(position, "roll") < 1e-9 {
                            "roll"
                        } else {
                            "hold"
                        })
                        .expect("both"),
                };
                game.play(mv).expect("a legal move");
            }
            100.0 * rate
        };
        let (mean, margin) = mean_and_margin(&(0..games).map(win_rate).collect::<Vec<_>>());
        let time = started.elapsed() / games as u32;
        println!(
            "Pig, {games} games: {bot} wins {mean:.1}% ±{margin:.1} against perfect play, in {time:.0?} a game"
        );
    }
}
