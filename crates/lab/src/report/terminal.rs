//! Reports as text for a terminal or a pipe.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};
use itertools::Itertools;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

use super::{Block, Document};
use crate::grid::{Grid, plain};

pub(super) const WIDTH: usize = 80;
const SCREEN_LINES: usize = 20;
const MIN_POINTS: usize = 2;
/// Tables may be wider than text before their cells wrap.
const TABLE_WIDTH: u16 = 120;
/// A longer word may be broken to fit a table.
const MAX_WHOLE_WORD: usize = 60;

/// Wraps `text`, with `first` before its first line and as many spaces before the others.
pub fn wrapped(text: &str, first: &str) -> String {
    let rest = " ".repeat(first.chars().count());
    let options = Options::new(WIDTH)
        .initial_indent(first)
        .subsequent_indent(&rest)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}

pub fn table(grid: &Grid) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(TABLE_WIDTH);
    table.set_header(&grid.header).add_rows(grid.rows.iter().map(|row| row.iter().map(plain)));
    let numeric = grid.numeric_columns();
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        // A key or a name must stay whole, to be copied.
        let cells = grid.rows.iter().map(|row| plain(&row[index])).join(" ");
        let longest = cells.split(' ').map(|word| word.width()).max().unwrap_or(0);
        let min_width = longest.min(MAX_WHOLE_WORD) as u16 + 2;
        column.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(min_width)));
        if numeric[index] {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

fn block(block: &Block) -> Option<String> {
    match block {
        Block::Text(text) => Some(wrapped(text, "")),
        Block::List(items) => {
            Some((1..).zip(items).map(|(n, item)| wrapped(item, &format!("{n:2}. "))).collect())
        }
        Block::Table(grid) => Some(table(grid)),
        Block::Command(command) => Some(format!("  {command}\n")),
        Block::Aside(_) | Block::Details(..) | Block::Chart(_) => None,
    }
}

/// The title, so many `points` of advice, and what they rest on. The last points give way if the
/// screen is full; the page has them all.
fn first_screen(document: &Document, points: usize) -> String {
    let (points, basis) = document.answer.split_at(points);
    let mut points = points.iter().map(|point| wrapped(point, "- ")).collect_vec();
    let mut end: String = basis.iter().map(|sentence| wrapped(sentence, "")).collect();
    end.extend(document.warnings.iter().map(|warning| wrapped(warning, "! ")));
    loop {
        let screen = format!("{}\n{}\n{end}", wrapped(&document.title, ""), points.concat());
        if screen.lines().count() <= SCREEN_LINES || points.len() <= MIN_POINTS {
            return screen;
        }
        points.pop();
    }
}

pub fn text(document: &Document) -> String {
    if let Some(points) = document.points {
        return first_screen(document, points);
    }
    let mut parts = vec![wrapped(&document.title, "") + &wrapped(&document.subtitle, "")];
    parts.extend(document.answer.iter().map(|sentence| wrapped(sentence, "")));
    parts.extend(document.opening.iter().filter_map(block));
    for section in document.sections.iter().filter(|section| section.in_terminal) {
        // Text that only goes with charts would make no sense here.
        if section
            .blocks
            .iter()
            .any(|b| matches!(b, Block::Table(_) | Block::List(_) | Block::Command(_)))
        {
            let blocks: String = section.blocks.iter().filter_map(block).collect();
            parts.push(format!("{}\n{blocks}", section.title));
        }
    }
    parts.push(document.warnings.iter().map(|warning| wrapped(warning, "! ")).collect());
    parts.retain(|part| !part.trim().is_empty());
    parts.iter().map(|part| part.trim_end_matches('\n')).join("\n\n") + "\n"
}
