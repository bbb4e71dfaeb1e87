//! A sequential test of A against B.

use super::Moments;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SprtVerdict {
    /// A is the stronger.
    A,
    /// B is the stronger.
    B,
    /// Neither is ahead by the margin.
    Level,
}

/// Two one-sided generalised sequential probability ratio tests on A's share of each deal: a
/// half, against a half plus or minus `margin`. Together they call equals different at most 5% of
/// the time, and each misses an edge of `margin` at most 5% of the time.
#[derive(Debug, Clone)]
pub(crate) struct Sprt {
    margin: f64,
    shares: Moments,
    /// Whether each side has been cleared of being ahead.
    cleared: [bool; 2],
    verdict: Option<SprtVerdict>,
}

impl Sprt {
    pub(crate) fn new(margin: f64) -> Self {
        // One imagined win and loss keep the variance above zero, so that a run of equal results
        // neither stops the test at once nor stalls it.
        Self {
            margin,
            shares: [0.0, 1.0].into_iter().collect(),
            cleared: [false; 2],
            verdict: None,
        }
    }

    pub(crate) fn verdict(&self) -> Option<SprtVerdict> {
        self.verdict
    }

    pub(crate) fn add(&mut self, share: f64) {
        const ALPHA: f64 = 0.025;
        const BETA: f64 = 0.05;
        if self.verdict.is_some() {
            return;
        }
        self.shares.add(share);
        let (n, edge) = (self.shares.count() as f64, self.shares.mean() - 0.5);
        for (side, sign, winner) in [(0, 1.0, SprtVerdict::A), (1, -1.0, SprtVerdict::B)] {
            let ratio =
                n * self.margin * (sign * edge - self.margin / 2.0) / self.shares.variance();
            if !self.cleared[side] && ratio >= (1.0 / ALPHA).ln() {
                self.verdict = Some(winner);
            }
            self.cleared[side] |= ratio <= BETA.ln();
        }
        if self.cleared == [true; 2] {
            self.verdict = Some(SprtVerdict::Level);
        }
    }
}
