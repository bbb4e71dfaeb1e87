//! `moves.txt`: a line for each game, in the order of the schedule, and about a character for each
//! decision.
//!
//! A decision is stored as its place among the legal moves. The characters `0` to `~` are the
//! places 0 to 78. Characters from `!` to `/` before one count the multiples of 79, in base 15.

use std::ops::RangeInclusive;
use std::path::Path;

use innsight_core::Result;

use super::data_file::DataFile;
use super::{MOVES, Manifest};

const LAST: RangeInclusive<u8> = b'0'..=b'~';
const LEADING: RangeInclusive<u8> = b'!'..=b'/';
const LAST_BASE: u16 = (*LAST.end() - *LAST.start() + 1) as u16;
const LEADING_BASE: u16 = (*LEADING.end() - *LEADING.start() + 1) as u16;

/// One game's line.
pub(super) fn encode(choices: &[u16]) -> String {
    fn push_leading(multiples: u16, line: &mut String) {
        if multiples > 0 {
            push_leading(multiples / LEADING_BASE, line);
            line.push(char::from(LEADING.start() + (multiples % LEADING_BASE) as u8));
        }
    }
    let mut line = String::with_capacity(choices.len() + 1);
    for place in choices {
        push_leading(place / LAST_BASE, &mut line);
        line.push(char::from(LAST.start() + (place % LAST_BASE) as u8));
    }
    line + "\n"
}

/// The choices in a line, if it is one.
pub(super) fn decode(line: &[u8]) -> Option<Vec<u16>> {
    let mut choices = Vec::with_capacity(line.len());
    let mut multiples: u16 = 0;
    for byte in line.strip_suffix(b"\n")? {
        if LEADING.contains(byte) {
            let digit = byte - LEADING.start();
            multiples = multiples.checked_mul(LEADING_BASE)?.checked_add(digit.into())?;
        } else if LAST.contains(byte) {
            let digit = byte - LAST.start();
            choices.push(multiples.checked_mul(LAST_BASE)?.checked_add(digit.into())?);
            multiples = 0;
        } else {
            return None;
        }
    }
    (multiples == 0).then_some(choices)
}

/// The choices of each committed game, in the order of the run's schedule. One is in memory at a time.
pub(crate) struct StoredMoves(DataFile);

impl StoredMoves {
    /// `None` if the run keeps no moves, or their file is gone. A changed file is refused.
    pub(crate) fn open(folder: &Path, manifest: &Manifest) -> Result<Option<Self>> {
        let file = manifest.has_moves_in(folder).then(|| DataFile::open(folder, MOVES, manifest));
        Ok(file.transpose()?.map(Self))
    }
}

impl Iterator for StoredMoves {
    type Item = Result<Vec<u16>>;

    fn next(&mut self) -> Option<Self::Item> {
        let choices = decode(self.0.peek().as_bytes())?;
        Some(self.0.take_line().map(|_| choices))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_comes_back_and_the_usual_ones_take_a_byte() {
        let all: Vec<u16> = (0..=u16::MAX).collect();
        assert_eq!(decode(encode(&all).as_bytes()), Some(all));
        assert_eq!(encode(&[0, 9, 78, 79, 1184, 1185]), "09~\"0/~\"!0\n");
        for line in ["0", "0\"\n", "0 1\n", "////0\n"] {
            assert_eq!(decode(line.as_bytes()), None, "{line}");
        }
    }
}
