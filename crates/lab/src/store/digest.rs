//! A digest of what the rows of `games.csv` say, whatever their order and spelling. A checksum
//! changes when a spreadsheet saves the file again; this changes only when a value does.

use innsight_core::game::{Measure, derive_seed};

use crate::experiment::SeatResult;

/// Shares of a win count to the hundredth, which is how a spreadsheet may round them.
const WIN_STEPS: f64 = 100.0;

/// The sum of a hash of each row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RowsDigest(pub(super) u64);

impl RowsDigest {
    pub(super) fn add(&mut self, game_id: u64, arm: usize, deal: u64, seats: &[SeatResult]) {
        for (seat, result) in seats.iter().enumerate() {
            let values = [
                arm as u64,
                deal,
                seat as u64,
                result.bot as u64,
                // Adding zero makes -0 the same as 0.
                (result.score + 0.0).to_bits(),
                result.rank.into(),
                (result.win * WIN_STEPS).round() as u64,
                result.forfeit.is_empty().into(),
            ];
            let measures = result.measures.iter().map(|measure| match measure {
                Measure::Count(count) => *count as u64,
                Measure::Words(words) => hash_words(words),
            });
            let limits = (!result.limits.is_empty()).then(|| hash_words(&result.limits));
            let row = values.into_iter().chain(measures).chain(limits).fold(game_id, derive_seed);
            self.0 = self.0.wrapping_add(row);
        }
    }
}

/// A polynomial hash of the letters and digits, in lower case.
fn hash_words(words: &str) -> u64 {
    const BASE: u64 = 131;
    let letters = words.bytes().filter(u8::is_ascii_alphanumeric);
    letters.fold(0, |hash: u64, letter| {
        hash.wrapping_mul(BASE).wrapping_add(letter.to_ascii_lowercase().into())
    })
}
