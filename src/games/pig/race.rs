//! The search's judgement of Pig: what rollouts would give on average, worked out.
//!
//! A rollout's result is a coin toss, while rolling and holding differ by a point or two in a
//! hundred. A thousand rollouts cannot tell them apart, so a search that trusts them overrules its
//! own rollout policy at random, and plays worse than that policy does.

use std::sync::Arc;

use innsight_core::game::{Game, MAX_SEATS, Move};
use innsight_engine::bots::{BotKind, Word, mcts};
use innsight_engine::eval::{Evaluator, Outlook};
use innsight_engine::parameters;
use innsight_engine::search::{Playout, Root, Settings};
use innsight_lab::migrate::OldRevision;
use serde::{Deserialize, Serialize};

use super::{Pig, ROLL, State};

/// The spreads of score that a whole win is worth in a rating.
const SPREADS_PER_WIN: f32 = 20.0;

/// A turn aims at about this many times the stake that gains the most points.
const BOLDNESS: f32 = 1.4;

/// The chance of a player who is about to start a turn, when both then hold at [`enough`].
struct Chances {
    target: usize,
    /// By the points that the player needs, and then those that the rival needs.
    table: Vec<f32>,
}

/// For each stake, the chance that a turn ends by banking it, if it stops at `enough`.
fn turn_results(sides: usize, enough: usize) -> Vec<f32> {
    let mut reached = vec![0.0; enough + sides];
    reached[0] = 1.0;
    for stake in 0..enough {
        let chance = std::mem::take(&mut reached[stake]);
        for face in 2..=sides {
            reached[stake + face] += chance / sides as f32;
        }
    }
    reached
}

/// The stake at which a player holds who splits what it needs into equal turns. That wastes fewer
/// points at the finish than one fixed stake does.
fn enough(sides: usize, need: usize) -> usize {
    // Rolling gains points on average until as much is at stake as the other faces add up to.
    let break_even = (sides * (sides + 1) / 2 - 1) as f32;
    let turns = (need as f32 / (BOLDNESS * break_even)).round().max(1.0);
    need.div_ceil(turns as usize)
}

impl Chances {
    fn new(game: &Pig) -> Self {
        let target = game.target as usize;
        let sides = game.sides as usize;
        let turns: Vec<Vec<f32>> =
            (0..=target).map(|need| turn_results(sides, enough(sides, need))).collect();
        let mut chances = Self { target, table: vec![0.0; (target + 1) * (target + 1)] };
        // A turn's chance to bank anything, and to do so and go on to win.
        let banking = |chances: &Self, need: usize, rivals_need: usize| {
            let stakes = || turns[need].iter().enumerate().skip(enough(sides, need));
            let wins = stakes()
                .map(|(stake, chance)| chance * chances.after_banking(need, rivals_need, stake));
            (stakes().map(|(_, chance)| chance).sum::<f32>(), wins.sum::<f32>())
        };
        for need in 1..=target {
            for rivals_need in 1..=need {
                let (own_banks, own_wins) = banking(&chances, need, rivals_need);
                let (rival_banks, rival_wins) = banking(&chances, rivals_need, need);
                // They fail in turn until one of them banks, which makes a geometric series.
                let someone_banks = 1.0 - (1.0 - own_banks) * (1.0 - rival_banks);
                let own =
                    (own_wins + (1.0 - own_banks) * (rival_banks - rival_wins)) / someone_banks;
                chances.table[need * (target + 1) + rivals_need] = own;
                chances.table[rivals_need * (target + 1) + need] =
                    rival_wins + (1.0 - rival_banks) * (1.0 - own);
            }
        }
        chances
    }

    fn after_banking(&self, need: usize, rivals_need: usize, stake: usize) -> f32 {
        match need.saturating_sub(stake) {
            0 => 1.0,
            left => 1.0 - self.table[rivals_need * (self.target + 1) + left],
        }
    }
}

#[derive(Clone)]
struct RaceEvaluator {
    /// `None` leaves the judgement to the game's own, which goes by points.
    chances: Option<Arc<Chances>>,
    /// Scratch space: the mover's chance at each stake above the present one.
    ahead: Vec<f32>,
}

impl RaceEvaluator {
    /// The mover's chance after rolling and after holding, if it ends this turn at the best moment.
    fn roll_and_hold(&mut self, game: &Pig, state: &State) -> Option<[f32; 2]> {
        let chances = self.chances.as_ref()?;
        let sides = game.sides as usize;
        let need = (game.target - state.own) as usize;
        let rivals_need = (game.target - state.rival) as usize;
        let hold = |stake| chances.after_banking(need, rivals_need, stake);
        let now = state.turn as usize;
        let stakes = need.saturating_sub(now);
        self.ahead.clear();
        self.ahead.resize(stakes + sides + 1, 1.0);
        let mut roll = 0.0;
        for more in (0..stakes).rev() {
            let kept: f32 = self.ahead[more + 2..=more + sides].iter().sum();
            roll = (hold(0) + kept) / sides as f32;
            self.ahead[more] = roll.max(hold(now + more));
        }
        Some([roll, hold(now)])
    }
}

/// A rough forecast for `seat`, which has the chance `win`. A winner ends just past the target. A
/// loser banks a share of what the leader still needs.
fn final_points(game: &Pig, state: &State, seat: usize, win: f32) -> f32 {
    const LOSERS_PACE: f32 = 0.55;
    let banked = |seat| game.score(state, seat) as f32;
    let target = game.target as f32;
    let needed = (target - game.evaluate(state, 0).max(game.evaluate(state, 1))).max(0.0);
    let as_winner = game.evaluate(state, seat).max(target + game.sides as f32 / 3.0);
    win * as_winner + (1.0 - win) * (banked(seat) + LOSERS_PACE * needed)
}

impl Evaluator<Pig> for RaceEvaluator {
    fn evaluate(&mut self, game: &Pig, state: &State) -> Outlook {
        let mut outlook = Outlook::default();
        outlook.wins = self.roll_and_hold(game, state).map(|[roll, hold]| {
            let mut wins = [0.0; MAX_SEATS];
            wins[state.seat as usize] = roll.max(hold);
            wins[1 - state.seat as usize] = 1.0 - roll.max(hold);
            wins
        });
        for seat in 0..game.seats() {
            outlook.scores[seat] = match outlook.wins {
                Some(wins) => final_points(game, state, seat, wins[seat]),
                None => game.evaluate(state, seat),
            };
        }
        outlook
    }

    fn rate(&mut self, game: &Pig, state: &State, moves: &[Move], ratings: &mut [f32]) {
        match self.roll_and_hold(game, state) {
            Some([roll, hold]) if moves[0] == ROLL => {
                ratings[0] = (roll - hold) * SPREADS_PER_WIN * game.spread()
            }
            Some(_) => {}
            None => game.rate(state, moves, ratings),
        }
    }
}

/// What the search judges leaves and moves by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Evaluation {
    Race,
    Points,
}

impl Word for Evaluation {}

parameters! {
    struct PigSearch {
        /// how leaves and moves are judged: by the chance to win the race, or by points
        evaluation: Evaluation = Evaluation::Race;
    }
}

/// Revision 1 had the defaults of every other game.
pub(super) const REVISIONS: &[OldRevision] = &[OldRevision {
    kind: "mcts",
    revision: 1,
    defaults: &[
        ("playout", "heuristic"),
        ("blend", "0.7"),
        ("exploration", "0.49"),
        ("trust", "0.1"),
        ("evaluation", "points"),
    ],
}];

pub(super) fn mcts() -> BotKind<Pig> {
    let defaults = Settings {
        playout: Playout::None,
        blend: 0.0,
        exploration: 0.15,
        root: Root::Halving,
        trust: 0.03,
        ..Settings::DEFAULT
    };
    mcts::tuned_kind(&defaults, PigSearch::DEFAULT.params(), |params, game: &Pig| {
        let is_race = PigSearch::read(params)?.evaluation == Evaluation::Race;
        let chances = is_race.then(|| Arc::new(Chances::new(game)));
        Ok(RaceEvaluator { chances, ahead: Vec::new() })
    })
}
