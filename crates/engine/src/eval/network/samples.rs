//! Positions to learn from.

use super::encoder::Objective;
use super::inputs::{Inputs, MAX_PARTS};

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
    bucket: usize,
}

/// A position by its index, and what to learn of it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Labelled {
    pub(super) index: usize,
    pub(super) target: Target,
}

/// The positions of a game, with the rows of their slots end to end.
#[derive(Debug, Clone, Default)]
pub(super) struct Samples {
    rows: Vec<u16>,
    stored: Vec<Stored>,
    /// Each position that has a target, and perhaps its sibling.
    labelled: Vec<(Labelled, Option<Labelled>)>,
}

impl Samples {
    /// Adds a position, which is labelled later, and returns its index.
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
        self.stored.push(Stored { start, ends, parts: parts as u8, bucket: inputs.bucket });
        self.stored.len() - 1
    }

    pub(super) fn label(&mut self, position: Labelled, sibling: Option<Labelled>) {
        self.labelled.push((position, sibling));
    }

    fn sample<'a>(&'a self, labelled: &'a Labelled) -> Sample<'a> {
        let stored = &self.stored[labelled.index];
        Sample {
            rows: &self.rows[stored.start..],
            ends: &stored.ends[..=usize::from(stored.parts)],
            target: &labelled.target,
        }
    }

    /// What there is to learn for the weights of `bucket`.
    pub(super) fn examples(&self, bucket: usize) -> impl Iterator<Item = Example<'_>> {
        let labelled = self.labelled.iter();
        let labelled = labelled.filter(move |(first, _)| self.stored[first.index].bucket == bucket);
        labelled.map(|(position, sibling)| Example {
            position: self.sample(position),
            sibling: sibling.as_ref().map(|sibling| self.sample(sibling)),
        })
    }
}

/// A position to learn from. A sibling is the afterstate of another move of the same decision, of
/// which only the difference is learned.
#[derive(Debug, Clone, Copy)]
pub(super) struct Example<'a> {
    pub(super) position: Sample<'a>,
    pub(super) sibling: Option<Sample<'a>>,
}

impl<'a> Example<'a> {
    /// The position, and then its sibling.
    #[inline(always)]
    pub(super) fn samples(&self) -> impl Iterator<Item = &Sample<'a>> {
        std::iter::once(&self.position).chain(&self.sibling)
    }
}

/// One position of [`Samples`].
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample<'a> {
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
