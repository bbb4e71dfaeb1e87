//! Pig as a race between two players who each need a random number of turns.
//!
//! A rollout's result is a coin toss, while the two moves differ by a point or two in a hundred, so
//! a thousand rollouts cannot tell them apart. This estimate of a leaf has no such noise.

use super::{Pig, State};
use crate::bots::{BotKind, Param, mcts};
use crate::eval::{Evaluator, Outlook};
use crate::game::{Game, MAX_SEATS};

/// Makes the logistic curve agree with the normal one.
const LOGISTIC_SCALE: f32 = 1.702;

/// `None` leaves the win to the lead in points.
#[derive(Clone)]
struct Race(Option<Pace>);

/// What a turn brings when it is played for the most points.
#[derive(Clone, Copy)]
struct Pace {
    mean: f32,
    variance: f32,
}

impl Pace {
    fn of(game: &Pig) -> Self {
        let sides = game.sides as usize;
        // Rolling pays until as much is at stake as all the other faces add up to.
        let enough = (sides * (sides + 1) / 2 - 1).min(game.target as usize);
        let mut reached = vec![0.0f32; enough + sides];
        reached[0] = 1.0;
        for stake in 0..enough {
            for face in 2..=sides {
                reached[stake + face] += reached[stake] / sides as f32;
            }
        }
        let moment = |power| {
            (enough..enough + sides)
                .map(|stake| reached[stake] * (stake as f32).powi(power))
                .sum::<f32>()
        };
        Self { mean: moment(1), variance: moment(2) - moment(1).powi(2) }
    }

    /// The chance that a player who is about to roll finishes first, by the normal approximation
    /// to the turns that each needs.
    fn first_home(self, own_need: f32, rivals_need: f32) -> f32 {
        // The last turn always gains something, however little is needed.
        let slack = self.variance / (2.0 * self.mean);
        let lead_in_turns = (rivals_need - own_need) / self.mean + 0.5;
        let deviation =
            ((own_need + rivals_need + slack) * self.variance / self.mean.powi(3)).sqrt();
        1.0 / (1.0 + libm::expf(-LOGISTIC_SCALE * lead_in_turns / deviation))
    }
}

impl Evaluator<Pig> for Race {
    fn evaluate(&mut self, game: &Pig, state: &State) -> Outlook {
        let mut outlook = Outlook::default();
        for seat in 0..game.seats() {
            outlook.scores[seat] = game.evaluate(state, seat);
        }
        let Some(pace) = self.0 else { return outlook };
        let need = |points: u32| game.target.saturating_sub(points) as f32;
        let after_holding = |stake| match need(state.own + stake) {
            0.0 => 1.0,
            own_need => 1.0 - pace.first_home(need(state.rival), own_need),
        };
        // What is at stake is worth what it would bank, and the turn is worth more than that only
        // as long as rolling still pays.
        let fresh = pace.first_home(need(state.own), need(state.rival));
        let rolled_on = (2..=game.sides).map(|face| after_holding(state.turn + face)).sum::<f32>()
            + after_holding(0);
        let win = fresh.max(after_holding(state.turn)).max(rolled_on / game.sides as f32);
        let mut wins = [0.0; MAX_SEATS];
        wins[state.seat as usize] = win;
        wins[1 - state.seat as usize] = 1.0 - win;
        Outlook { wins: Some(wins), ..outlook }
    }
}

pub(super) fn mcts() -> BotKind<Pig> {
    let about = "how a leaf's chance to win is judged: as a race, or by the lead in points";
    let evaluation = Param::new("evaluation", "race", about).formerly(1, "points");
    mcts::kind_by(vec![evaluation], |params, game: &Pig| {
        let is_race = params.get("evaluation")?.one_of(&[("race", true), ("points", false)])?;
        Ok(Race(is_race.then(|| Pace::of(game))))
    })
}
