//! A report as Markdown, with its charts as files beside it.

use innsight_core::Result;
use itertools::Itertools;

use super::{Block, Document, chart};
use crate::grid::{Grid, plain};

fn escaped(text: &str) -> String {
    let chars =
        text.chars().map(|c| if "\\*_[]<>|&#!".contains(c) { format!("\\{c}") } else { c.into() });
    chars.collect::<String>().replace('`', "'")
}

fn table(grid: &Grid) -> String {
    let alignments =
        grid.numeric_columns().into_iter().map(|right| if right { "--:" } else { "---" });
    let mut rows = vec![grid.header.iter().map(|name| escaped(name)).join(" | ")];
    rows.push(alignments.format(" | ").to_string());
    for row in &grid.rows {
        rows.push(row.iter().map(|cell| escaped(&plain(cell))).join(" | "));
    }
    rows.iter().map(|row| format!("| {row} |")).join("\n")
}

/// A file's name from a chart's title: `mirror-win-rate.svg`, and then `mirror-win-rate-2.svg`.
fn chart_name(title: &str, taken: &[(String, String)]) -> String {
    const MAX_WORDS: usize = 10;
    const MAX_LETTERS: usize = 16;
    let title = title.to_ascii_lowercase().replace("% of", "share of").replace('\'', "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.take(MAX_WORDS).map(|word| &word[..word.len().min(MAX_LETTERS)]).join("-");
    let stem = if stem.is_empty() { "chart" } else { &stem };
    (1..)
        .map(|copy| if copy == 1 { format!("{stem}.svg") } else { format!("{stem}-{copy}.svg") })
        .find(|name| taken.iter().all(|(other, _)| other != name))
        .expect("only so many names are taken")
}

/// One block's text. A chart is added to `files`.
fn block(block: &Block, files: &mut Vec<(String, String)>) -> Result<String> {
    Ok(match block {
        Block::Text(text) | Block::Aside(text) => escaped(text),
        Block::List(items) => {
            (1..).zip(items).map(|(n, item)| format!("{n}. {}", escaped(item))).join("\n")
        }
        Block::Table(grid) => table(grid),
        Block::Command(command) => format!("    {command}"),
        Block::Chart(chart) => {
            let name = chart_name(&chart.title, files);
            let text = format!("![{}]({name})\n\n{}", escaped(&chart.title), escaped(&chart.note));
            files.push((name, chart.svg()?));
            text
        }
        Block::Details(..) => String::new(),
    })
}

/// The files, as (name, content): `README.md` and its charts. Folded tables are left to the CSV files.
pub fn files(document: &Document) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    let mut parts = vec![format!("# {}", escaped(&document.title)), escaped(&document.subtitle)];
    let (points, rest) = document.answer.split_at(document.points.unwrap_or(0));
    parts.push(points.iter().map(|point| format!("- {}\n", escaped(point))).collect());
    parts.extend(rest.iter().map(|sentence| escaped(sentence)));
    for part in &document.opening {
        parts.push(block(part, &mut files)?);
    }
    parts.push(
        document.warnings.iter().map(|warning| format!("- {}\n", escaped(warning))).collect(),
    );
    for section in &document.sections {
        if section.blocks.iter().all(|block| matches!(block, Block::Details(..))) {
            continue;
        }
        parts.push(format!("<details>\n<summary>{}</summary>", chart::escape(&section.title)));
        parts.push(escaped(&section.note));
        for part in &section.blocks {
            parts.push(block(part, &mut files)?);
        }
        parts.push("</details>".into());
    }
    let mut parts = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty());
    files.push(("README.md".into(), parts.join("\n\n") + "\n"));
    Ok(files)
}
