//! Positions to learn from.

use super::inputs::{Inputs, MAX_PARTS, Objective};

/// What the outputs should have been, in the network's units.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Target {
    pub(super) own: f32,
    pub(super) rivals: f32,
    pub(super) win: f32,
    /// The banked margin over the best rival.
    pub(super) margin: f32,
    /// `None` for a seat that plays alone.
    pub(super) objective: Option<Objective>,
}

#[derive(Debug, Clone, Copy)]
struct Stored {
    start: usize,
    /// Where the common rows end, and then those of each part, counted from `start`.
    ends: [u16; 1 + MAX_PARTS],
    parts: u8,
    target: Target,
}

/// The positions of some games, with the rows of their slots end to end.
#[derive(Debug, Clone, Default)]
pub struct Samples {
    rows: Vec<u16>,
    stored: Vec<Stored>,
    /// How many of the games were cut off unfinished.
    pub cut_off: u64,
    /// The name of a limit of the model, once for each game that met it.
    pub limits: Vec<&'static str>,
}

impl Samples {
    /// Adds a position, whose target is set later, and returns its index.
    pub(super) fn push(&mut self, constant: &[u16], inputs: &Inputs, parts: usize) -> usize {
        let start = self.rows.len();
        self.rows.extend(constant);
        let mut end = self.rows.len();
        self.rows.resize(end + inputs.blocks.as_flattened().len(), 0);
        let mut ends = [0; 1 + MAX_PARTS];
        // Without a branch, which the empty slots would make unpredictable.
        let mut keep = |row: u16| {
            self.rows[end] = row;
            end += usize::from(row != 0);
            (end - start) as u16
        };
        ends[0] = inputs.common_slots().iter().fold(0, |_, &row| keep(row));
        for part in 0..parts {
            ends[part + 1] =
                inputs.part_slots().iter().fold(ends[part], |_, rows| keep(rows[part]));
        }
        self.rows.truncate(end);
        self.stored.push(Stored { start, ends, parts: parts as u8, target: Target::default() });
        self.stored.len() - 1
    }

    pub(super) fn set_target(&mut self, index: usize, target: Target) {
        self.stored[index].target = target;
    }

    /// The positions, in the order in which they were played.
    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        self.stored.iter().map(|stored| Sample {
            rows: &self.rows[stored.start..],
            ends: &stored.ends[..=usize::from(stored.parts)],
            target: &stored.target,
        })
    }
}

/// One position of [`Samples`].
#[derive(Debug, Clone, Copy)]
pub struct Sample<'a> {
    rows: &'a [u16],
    ends: &'a [u16],
    pub(super) target: &'a Target,
}

impl Sample<'_> {
    #[inline(always)]
    pub(super) fn common(&self) -> &[u16] {
        &self.rows[..self.ends[0].into()]
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> impl Iterator<Item = &[u16]> {
        self.ends.windows(2).map(|ends| &self.rows[ends[0].into()..ends[1].into()])
    }
}
