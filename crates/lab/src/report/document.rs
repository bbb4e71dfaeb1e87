//! A report, before it is given the form of a page or of terminal text.

use super::chart::Chart;
use crate::grid::Grid;

#[derive(Debug, Clone, Default)]
pub struct Document {
    pub title: String,
    pub subtitle: String,
    /// The answer, one finding to a paragraph.
    pub answer: Vec<String>,
    /// If the answer is a first screen: how many of its paragraphs are points of advice. The rest
    /// say what those rest on.
    pub points: Option<usize>,
    /// What is shown unfolded under the answer: its chart, and perhaps a short table.
    pub opening: Vec<Block>,
    /// What must be known before trusting the answer.
    pub warnings: Vec<String>,
    /// They start folded on the page, so a question makes the best title.
    pub sections: Vec<Section>,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub title: String,
    /// Its answer in a line, which can be read while it is folded.
    pub note: String,
    pub blocks: Vec<Block>,
    pub(super) in_terminal: bool,
}

impl Section {
    pub fn new(title: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Self {
        let blocks = blocks.into_iter().collect();
        Self { title: title.into(), note: String::new(), blocks, in_terminal: true }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Keeps it out of the terminal, whose first screen is for the answer.
    pub fn page_only(self) -> Self {
        Self { in_terminal: false, ..self }
    }
}

#[derive(Debug, Clone)]
pub enum Block {
    Text(String),
    /// A paragraph that the terminal leaves out.
    Aside(String),
    /// Numbered items.
    List(Vec<String>),
    /// A table that the terminal shows too.
    Table(Grid),
    /// A table with a caption, for the page alone, where it starts folded.
    Details(String, Grid),
    Chart(Chart),
    Command(String),
}

impl Block {
    pub(super) fn chart_title(&self) -> Option<&str> {
        if let Self::Chart(chart) = self { Some(&chart.title) } else { None }
    }
}
