//! A report as Markdown, with its charts as files beside it.

use super::{Block, Document};
use crate::Result;
use crate::grid::{Grid, plain};

fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\*_[]<>|&#!".contains(c) { format!("\\{c}") } else { c.into() };
    text.chars().map(escape).collect::<String>().replace('`', "'")
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = (0..grid.header.len())
        .map(|column| if grid.is_numeric(column) { "--:" } else { "---" }.into())
        .collect();
    let rows =
        grid.rows.iter().map(|row| line(row.iter().map(|cell| escaped(&plain(cell))).collect()));
    [line(grid.header.iter().map(|name| escaped(name)).collect()), line(rule)]
        .into_iter()
        .chain(rows)
        .collect()
}

/// The files, as (name, content): `README.md` and its charts. Folded tables are left to the CSV files.
pub(crate) fn files(document: &Document) -> Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    let mut parts = vec![format!("# {}", escaped(&document.title)), escaped(&document.subtitle)];
    parts.extend(document.answer.iter().map(|sentence| escaped(sentence)));
    parts.push(
        document.warnings.iter().map(|warning| format!("- {}\n", escaped(warning))).collect(),
    );
    for section in document
        .sections
        .iter()
        .filter(|section| section.blocks.iter().any(|block| !matches!(block, Block::Details(..))))
    {
        parts.push(format!("## {}", escaped(&section.title)));
        for block in &section.blocks {
            match block {
                Block::Text(text) => parts.push(escaped(text)),
                Block::Table(grid) => parts.push(table(grid)),
                Block::Command(command) => parts.push(format!("    {command}")),
                Block::Chart(chart) => {
                    let name = format!("chart-{:02}.svg", files.len() + 1);
                    parts.extend([
                        format!("![{}]({name})", escaped(&chart.title)),
                        escaped(&chart.note),
                    ]);
                    files.push((name, chart.svg()?));
                }
                Block::Details(..) => {}
            }
        }
    }
    let parts: Vec<&str> =
        parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect();
    files.push(("README.md".into(), parts.join("\n\n") + "\n"));
    Ok(files)
}
