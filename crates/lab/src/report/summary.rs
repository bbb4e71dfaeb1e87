//! The rows of `summary.csv`, for programs.

use super::Evidence;

/// One row of `summary.csv`. The intervals are 95%.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct SummaryRow {
    pub arm: String,
    pub bot: String,
    pub games: u64,
    pub win_rate: f64,
    pub win_low: f64,
    pub win_high: f64,
    pub mean_score: f64,
    pub score_low: f64,
    pub score_high: f64,
}

impl SummaryRow {
    /// One row for each arm and bot.
    pub fn all(evidence: &Evidence) -> Vec<Self> {
        let rows = evidence.findings.arms.iter().flat_map(|arm| {
            arm.bots.iter().filter(|bot| bot.games > 0).map(|bot| Self {
                arm: arm.layout.name.clone(),
                bot: bot.name.clone(),
                games: bot.games,
                win_rate: bot.win.value,
                win_low: bot.win.low,
                win_high: bot.win.high,
                mean_score: bot.score.value,
                score_low: bot.score.low,
                score_high: bot.score.high,
            })
        });
        rows.collect()
    }
}
