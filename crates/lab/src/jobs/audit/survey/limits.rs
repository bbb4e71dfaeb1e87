//! Games that meet a limit of the model.

use innsight_core::Result;
use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::game_loop::MAX_DECISIONS;
use innsight_engine::session::Session;
use itertools::Itertools;

use super::{CUT_OFF, Met, Survey};
use crate::jobs::audit::finding::{Finding, Kind};
use crate::jobs::audit::{Auditor, Found};
use crate::report::{Block, Section};

const MOVES_NAMED: usize = 3;

/// What `limit` did in the game of `session`, and the moves that were made most by who met it.
fn account(session: &Session, limit: &str) -> String {
    let state = session.state();
    let mut met = (0..state.seats()).filter_map(|seat| {
        let found = state.limits_met(seat).into_iter().find(|met| met.name == limit)?;
        Some((seat, format!("the limit {}", found.effect)))
    });
    let (seat, effect) = met.next().unwrap_or_else(|| {
        (0, format!("play was stopped after {} decisions", thousands(MAX_DECISIONS as u64)))
    });
    let made = session.record().plies().filter(|ply| ply.seat == seat).map(|ply| ply.mv).counts();
    let commonest = made.into_iter().sorted_by_key(|&(mv, times)| (std::cmp::Reverse(times), mv));
    let commonest = commonest
        .take(MOVES_NAMED)
        .map(|(mv, times)| format!("“{}” ({})", state.notation(mv), counted(times, "time")));
    format!(
        "In the saved game {effect}. The moves that seat {seat} made most were {}.",
        and_list(commonest)
    )
}

impl Survey<'_> {
    pub(in crate::jobs::audit) fn limits(&self, auditor: &Auditor<'_>) -> Result<Found> {
        let mut findings = Vec::new();
        for (limit, &Met { games, first_deal }) in &self.limits {
            let example = auditor.example(self.experiment, first_deal)?;
            let what = match limit.as_str() {
                CUT_OFF => "did not end".into(),
                _ => format!("met the model's limit `{limit}`, which the printed game lacks"),
            };
            findings.push(Finding {
                kind: Kind::Cap,
                about: vec![limit.clone()],
                stake: games as f64 / self.games as f64,
                says: format!("{} of {} {what}.", thousands(games), counted(self.games, "game")),
                detail: account(&example.session, limit),
                example,
            });
        }
        let searched = format!(
            "{} of the player against itself were watched for the bounds that the model puts on play, and for games that do not end. A limit that is met less than once in {} games may have been missed.",
            counted(self.games, "game"),
            thousands(self.games / 3)
        );
        Ok(Found { findings, searched: vec![Section::new("Limits", [Block::Text(searched)])] })
    }
}
