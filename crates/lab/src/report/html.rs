//! A report as a self-contained page. The template escapes all text; only our own charts go in as
//! markup.

use innsight_core::{Error, Result};
use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value as Json, json};

use super::{Block, Document, Section};
use crate::grid::{Grid, plain};

/// A cell as its figure and its interval, so that a narrow screen can put one below the other.
fn cell((cell, &is_numeric): (&Json, &bool)) -> Json {
    let text = plain(cell);
    let interval = text.find(" (").filter(|_| is_numeric);
    json!(text.split_at(interval.unwrap_or(text.len())))
}

fn table(grid: &Grid) -> Json {
    let numeric = grid.numeric_columns();
    let rows = grid.rows.iter().map(|row| row.iter().zip(&numeric).map(cell).collect_vec());
    json!({"header": grid.header, "numeric": numeric, "rows": rows.collect_vec()})
}

fn block(block: &Block) -> Result<Json> {
    Ok(match block {
        Block::Text(text) | Block::Aside(text) => json!({"text": text}),
        Block::List(items) => json!({"list": items}),
        Block::Command(command) => json!({"command": command}),
        Block::Table(grid) => json!({"table": table(grid)}),
        Block::Details(caption, grid) => json!({"caption": caption, "table": table(grid)}),
        Block::Chart(chart) => {
            json!({"svg": chart.svg()?, "label": chart.title, "note": chart.note})
        }
    })
}

fn section(section: &Section) -> Result<Json> {
    let blocks = match &section.blocks[..] {
        // A table that is all of a folded section needs no fold of its own.
        [Block::Details(caption, grid)] => {
            json!([{"text": format!("{caption}:")}, {"table": table(grid)}])
        }
        blocks => blocks.iter().map(block).collect::<Result<_>>()?,
    };
    Ok(json!({"title": section.title, "note": section.note, "blocks": blocks}))
}

pub fn page(document: &Document) -> Result<String> {
    let sections = document.sections.iter().filter(|section| !section.blocks.is_empty());
    let data = json!({
        "title": document.title,
        "subtitle": document.subtitle,
        "answer": document.answer,
        "points": document.points.unwrap_or(0),
        "pictured": document.opening.iter().any(|block| block.chart_title().is_some()),
        "opening": document.opening.iter().map(block).collect::<Result<Json>>()?,
        "warnings": document.warnings,
        "sections": sections.map(section).collect::<Result<Json>>()?,
    });
    // The `.html` in the template's name is what turns escaping on.
    Environment::new()
        .render_named_str("page.html", include_str!("page.html"), Serde(data))
        .map_err(|e| Error::failed(format!("cannot make the page: {e}")))
}
