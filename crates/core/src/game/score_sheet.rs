//! A score, line by line.

use serde::Serialize;

/// One part of a score.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ScoreLine {
    /// What it is, with its arithmetic: "3 common locations × 1".
    pub label: String,
    /// What it adds.
    pub amount: i32,
}

/// What a seat would score if the game ended now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ScoreSheet {
    /// They add up to the score.
    pub lines: Vec<ScoreLine>,
    /// `false` if hidden cards count too, and are left out.
    pub is_whole: bool,
}

impl ScoreSheet {
    /// A whole sheet. A line that adds nothing is left out, unless it is the first.
    pub fn new(lines: impl IntoIterator<Item = (String, i32)>) -> Self {
        let kept = lines.into_iter().enumerate().filter(|(place, line)| *place == 0 || line.1 != 0);
        let lines = kept.map(|(_, (label, amount))| ScoreLine { label, amount });
        Self { lines: lines.collect(), is_whole: true }
    }

    /// The sum of its lines.
    pub fn total(&self) -> i32 {
        self.lines.iter().map(|line| line.amount).sum()
    }
}
