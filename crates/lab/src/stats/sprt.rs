//! A sequential probability ratio test (SPRT) of whether A or B is the stronger.

use innsight_engine::stats::Z95;

use super::Moments;

/// The false positive rate of each side: the chance that it is called the stronger of two equals.
const ALPHA: f64 = 0.025;
/// The false negative rate: the chance of missing that a side is ahead by the margin.
const BETA: f64 = 0.05;
/// A share is at most a half below even, so no deal can cost more than nine tenths of a wealth.
const MAX_STAKE: f64 = 1.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SprtVerdict {
    /// A is the stronger.
    A,
    /// B is the stronger.
    B,
    /// Neither is ahead by the margin.
    Level,
}

/// The test of whether one side is ahead.
#[derive(Debug, Clone, Copy, Default)]
struct Side {
    /// The logarithm of the wealth of a gambler who has bet on this side in every deal.
    log_wealth: f64,
    /// Whether the hypothesis that it is ahead has been rejected.
    rejected: bool,
}

/// Two one-sided generalised sequential probability ratio tests on A's share of each deal: a
/// half, compared with a half plus or minus `margin`.
///
/// Their ratio rests on an estimated variance, which a short lucky streak shrinks. So a side wins
/// only when a bet on it has also multiplied its stake by 1 / ALPHA. Between equals that wealth is
/// a martingale, and Ville's inequality bounds the error for any shares and any margin.
#[derive(Debug, Clone)]
pub(crate) struct Sprt {
    margin: f64,
    shares: Moments,
    sides: [Side; 2],
    verdict: Option<SprtVerdict>,
}

impl Sprt {
    pub(crate) fn new(margin: f64) -> Self {
        // One imagined win and loss keep the variance above zero, so that a run of equal results
        // neither stops the test at once nor stalls it.
        let shares = [0.0, 1.0].into_iter().collect();
        Self { margin, shares, sides: Default::default(), verdict: None }
    }

    /// How much wider than a fixed run's an interval must be at the test's stop: it then holds every
    /// value that the test's own likelihood ratio would not reject.
    pub(crate) fn widening() -> f64 {
        (-2.0 * ALPHA.ln()).sqrt() / Z95
    }

    pub(crate) fn verdict(&self) -> Option<SprtVerdict> {
        self.verdict
    }

    pub(crate) fn add(&mut self, share: f64) {
        if self.verdict.is_some() {
            return;
        }
        // Kelly's stake for an edge of the margin, fixed before the deal is seen.
        let stake = (self.margin / self.shares.variance()).min(MAX_STAKE);
        self.shares.add(share);
        let deals = self.shares.count() as f64;
        let edge = self.shares.mean() - 0.5;
        let winners = [(1.0, SprtVerdict::A), (-1.0, SprtVerdict::B)];
        for (side, (sign, winner)) in self.sides.iter_mut().zip(winners) {
            side.log_wealth += libm::log1p(stake * sign * (share - 0.5));
            let log_ratio =
                deals * self.margin * (sign * edge - self.margin / 2.0) / self.shares.variance();
            if !side.rejected && log_ratio.min(side.log_wealth) >= -ALPHA.ln() {
                self.verdict = Some(winner);
            }
            side.rejected |= log_ratio <= BETA.ln();
        }
        if self.sides.iter().all(|side| side.rejected) {
            self.verdict = Some(SprtVerdict::Level);
        }
    }
}
