//! What is odd about a position file, and so is more likely a typing slip than the truth.

use innsight_core::input::Entry;
use innsight_core::text::and_list;

use super::read::Draft;
use crate::rules::{Adventurer, Colour, Innkeeper, Phase};

/// The doubts about `file`, which has been read under `game` before, in sentences.
pub(crate) fn doubts(game: &Innkeeper, file: &Entry) -> Vec<String> {
    Draft::read_with(file, |_, _| Ok(game.clone())).map(|draft| draft.doubts()).unwrap_or_default()
}

impl Draft {
    pub(super) fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::from_iter(self.empty_piers());
        doubts.extend(self.small_halls());
        for seat in 0..self.game.seats {
            if self.state.round == 1 && !self.has_hosted(seat) {
                doubts.extend(self.early_guests(seat));
            }
        }
        doubts
    }

    fn empty_piers(&self) -> Option<String> {
        let is_evening = matches!(self.phase, Phase::Market | Phase::Accommodation);
        let is_deserted = self.state.piers.iter().all(|pier| pier.is_empty());
        let advice = "Nobody stands on any pier, so nothing sells and no guest comes tonight. \
            List the adventurers under [piers].";
        (is_evening && is_deserted).then(|| advice.into())
    }

    fn small_halls(&self) -> Option<String> {
        let halls = and_list(self.emptied_halls.iter().map(|kind| match kind {
            Adventurer::Rogue => format!("{} in the Lair (hall.rogues)", self.game.hall_rogues),
            _ => format!("{} in the {kind} Hall (hall.customers)", self.game.hall_customers),
        }));
        (!halls.is_empty()).then(|| {
            format!(
                "[halls] gives 0 where set-up puts {halls}. Nobody leaves a Hall, so the set-up's \
                 number is used; if your set-up differs, change that rule."
            )
        })
    }

    /// Loyal customers and a Brawl before the first night of `seat`.
    fn early_guests(&self, seat: usize) -> Option<String> {
        let Self { game, state, .. } = self;
        let inn = state.inns[seat];
        let gift = game.gift.filter(|gift| gift.round == 1 && seat == usize::from(state.lead));
        let given = |colour| gift.filter(|gift| gift.colour == colour).map_or(0, |gift| gift.count);
        let has_loyal = Colour::ALL.into_iter().any(|colour| inn.loyal(colour) > given(colour));
        let has_brawl = game.is_innkeeper(state, seat) && inn.brawl_size() > 0;
        let what = match (has_loyal, has_brawl) {
            (true, true) => "loyal customers and a Brawl",
            (true, false) => "loyal customers",
            (false, true) => "a Brawl",
            (false, false) => return None,
        };
        let who = if seat == self.seat { "You have".into() } else { format!("Seat {seat} has") };
        Some(format!("{who} {what} in round 1, before any guest has come. Is the round right?"))
    }
}
