//! Further games for the verdicts that the experiment's own games have left open.

use innsight_core::Result;
use innsight_core::game::{Metric, derive_seed};
use innsight_lab::catalog::Lab;
use innsight_lab::experiment::{Duel, Experiment};
use innsight_lab::report::phrases::estimate;
use innsight_lab::stats::Interval;
use serde::{Deserialize, Serialize};

use super::contest::{Class, Contest};

/// The games for all the close calls together, as a share of the headline arms' own.
const SHARE: f64 = 0.06;
/// With more than this many open, the run as a whole needs more games.
const MAX_CALLS: usize = 4;
const STREAM: u64 = u64::MAX - 20;

/// Two strategies, compared again on new deals alone. Counting the games that made them look close
/// would bias the result.
#[derive(Serialize, Deserialize)]
pub(super) struct CloseCall {
    arm: String,
    bots: [String; 2],
    games: u64,
    /// The first one's gold minus the second's.
    #[serde(rename = "lead")]
    difference: f64,
    #[serde(rename = "margin")]
    half_width: f64,
    pub(super) is_settled: bool,
}

impl CloseCall {
    pub(super) fn sentence(&self) -> String {
        let gap = Interval::around(self.difference.abs(), self.half_width);
        let [ahead, behind] =
            if self.difference >= 0.0 { [0, 1] } else { [1, 0] }.map(|place| &self.bots[place]);
        match self.is_settled {
            true => format!("{ahead} beats {behind} by {} ({})", estimate(gap), self.arm),
            false => format!(
                "{ahead} and {behind} differ by at most {:.1} gold ({})",
                gap.high, self.arm
            ),
        }
    }
}

/// Plays off the two best of each class of strategy, wherever neither has beaten the other.
pub(super) fn play(
    lab: &Lab<'_>,
    experiment: &Experiment,
    headline: &[Contest<'_>],
) -> Result<Vec<CloseCall>> {
    let mut open: Vec<(&Contest<'_>, [usize; 2])> = Vec::new();
    for class in [Class::Any, Class::Plan, Class::SingleColour] {
        for contest in headline {
            if let [first, second, ..] = contest.unbeaten(class)[..]
                && !open
                    .iter()
                    .any(|(other, pair)| other.name() == contest.name() && *pair == [first, second])
            {
                open.push((contest, [first, second]));
            }
        }
    }
    open.truncate(MAX_CALLS);
    let played: u64 = headline.iter().map(|contest| contest.setting.found.games).sum();
    let games = (SHARE * played as f64) as u64 / open.len().max(1) as u64;
    if games == 0 {
        return Ok(Vec::new());
    }
    let mut calls = Vec::new();
    for (number, (contest, pair)) in (0..).zip(open) {
        let bots = pair.map(|place| contest.bot(place).clone());
        let names = bots.each_ref().map(|bot| bot.name.clone());
        let seed = derive_seed(derive_seed(experiment.seed.unwrap_or(0), STREAM), number);
        let duel = Duel::at_arm(experiment, contest.setting.index, bots.into(), seed)?;
        let found =
            duel.play(games, lab.workers, &lab.monitor.bar(games, "games of a close call"))?;
        let gap = found.compare(0, 1, Metric::Score);
        calls.extend(gap.filter(|gap| gap.difference.half_width().is_finite()).map(|gap| {
            CloseCall {
                arm: contest.name().into(),
                bots: names,
                games: found.games,
                difference: gap.difference.value,
                half_width: gap.difference.half_width(),
                is_settled: gap.is_significant(),
            }
        }));
    }
    Ok(calls)
}
