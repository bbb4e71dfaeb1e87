//! Cards and moves that strong play has no use for.

use innsight_core::Result;
use innsight_core::text::{and_list, counted, thousands};

use super::{Survey, Usage};
use crate::grid::{Grid, row};
use crate::jobs::audit::finding::{Finding, Kind};
use crate::jobs::audit::{Auditor, Found};
use crate::report::phrases::percent;
use crate::report::{Block, Section};
use crate::stats::{Interval, wilson};

/// A thing is idle if it is surely used in less than this share of the games that offer it.
const IDLE_BELOW: f64 = 0.05;
/// Nothing that is idle changes a result, so it ranks below all that does.
const STAKE: f64 = 1e-6;

impl Usage {
    /// The share of the games that offered it in which it was used.
    fn rate(&self) -> Interval {
        wilson(self.taken_in as f64 / self.offered_in.max(1) as f64, self.offered_in as f64)
    }

    /// Whether it was offered too seldom to be found idle, even if it was never used.
    fn is_too_rare(&self) -> bool {
        wilson(0.0, self.offered_in as f64).high >= IDLE_BELOW
    }
}

impl Survey<'_> {
    pub(in crate::jobs::audit) fn idle(&self, auditor: &Auditor<'_>) -> Result<Found> {
        let mut findings = Vec::new();
        let mut judged = Vec::new();
        let mut too_rare = Vec::new();
        for (place, (subject, usage)) in auditor.subjects.iter().zip(&self.usage).enumerate() {
            let is_card = place < auditor.cards.len();
            if usage.is_too_rare() {
                // Most numbers that were never legal stand for no move at this table.
                too_rare.extend((is_card || usage.offered_in > 0).then_some(&subject.title));
                continue;
            }
            let rate = usage.rate();
            judged.push((rate, subject, usage));
            if rate.high < IDLE_BELOW {
                findings.push(Finding {
                    kind: Kind::Idle,
                    about: vec![subject.key.clone()],
                    stake: STAKE * (1.0 - rate.high),
                    says: format!(
                        "{} was played in {} of the {} in which a player could have.",
                        subject.title,
                        thousands(usage.taken_in),
                        counted(usage.offered_in, "game")
                    ),
                    detail: format!(
                        "In the saved game a player passes it over {}.",
                        counted(usage.most_spurned.0, "time")
                    ),
                    example: auditor.example(self.experiment, usage.most_spurned.1)?,
                });
            }
        }
        judged.sort_by(|a, b| a.0.value.total_cmp(&b.0.value));
        let rows = judged
            .iter()
            .map(|(rate, subject, usage)| row![subject.title, usage.offered_in, percent(*rate)]);
        let mut blocks = vec![
            Block::Text(format!(
                "A card or move is idle if it is surely played in less than {}% of the games in which it could be. That is this player's habit, and a better one might find a use.",
                100.0 * IDLE_BELOW
            )),
            Block::Details(
                "How often each is played, least first".into(),
                Grid::new(["card or move", "games that offered it", "played in"], rows),
            ),
        ];
        if !too_rare.is_empty() {
            blocks
                .push(Block::Text(format!("Offered too seldom to judge: {}.", and_list(too_rare))));
        }
        Ok(Found { findings, searched: vec![Section::new("Idle cards and moves", blocks)] })
    }
}
