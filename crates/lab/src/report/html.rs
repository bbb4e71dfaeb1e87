//! Self-contained pages. The templates escape all text; only our own charts go in as markup.

use innsight_core::{Error, Result};
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value as Json, json};

use super::{Block, Document, Section};
use crate::grid::{Grid, plain};

const TEMPLATES: [(&str, &str); 2] = [
    ("page.html", include_str!("templates/page.html")),
    ("report.html", include_str!("templates/report.html")),
];

fn render(template: &str, data: Json) -> Result<String> {
    let render = || {
        let mut environment = Environment::new();
        TEMPLATES
            .into_iter()
            .try_for_each(|(name, source)| environment.add_template(name, source))?;
        environment.get_template(template)?.render(Serde(data))
    };
    render().map_err(|e| Error::failed(format!("cannot make the page: {e}")))
}

fn table(grid: &Grid) -> Json {
    let numeric: Vec<bool> = (0..grid.header.len()).map(|column| grid.is_numeric(column)).collect();
    // An interval is set apart from its figure, so that it can go below it on a narrow screen.
    let cell = |(cell, &is_figure): (&Json, &bool)| {
        let text = plain(cell);
        let interval = text.find(" (").filter(|_| is_figure);
        json!(text.split_at(interval.unwrap_or(text.len())))
    };
    let row = |row: &Vec<Json>| row.iter().zip(&numeric).map(cell).collect::<Json>();
    let rows: Json = grid.rows.iter().map(row).collect();
    json!({"header": grid.header, "numeric": numeric, "rows": rows})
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
        "pictured": document.picture().is_some(),
        "lead": document.lead.iter().map(block).collect::<Result<Json>>()?,
        "warnings": document.warnings,
        "sections": sections.map(section).collect::<Result<Json>>()?,
    });
    render("report.html", data)
}
