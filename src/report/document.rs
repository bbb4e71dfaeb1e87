//! A report, before it is given the form of a page or of terminal text.

use super::chart::Chart;
use crate::grid::Grid;

#[derive(Debug, Clone, Default)]
pub(crate) struct Document {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    /// The answer, one finding to a paragraph.
    pub(crate) answer: Vec<String>,
    /// What must be known before trusting the answer.
    pub(crate) warnings: Vec<String>,
    pub(crate) sections: Vec<Section>,
}

#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) blocks: Vec<Block>,
}

impl Section {
    pub(crate) fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        Self { title: title.into(), blocks: blocks.into_iter().collect() }
    }
}

#[derive(Debug, Clone)]
pub(crate) enum Block {
    Text(String),
    /// A table that the terminal shows too.
    Table(Grid),
    /// A table with a caption, for the page alone, where it starts folded.
    Details(String, Grid),
    Chart(Chart),
    Command(String),
}
