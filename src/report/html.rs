//! Self-contained pages. The templates escape all text; only our own charts go in as markup.

use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value as Json, json};

use super::{Block, Document};
use crate::grid::{Grid, plain};
use crate::{Error, Result};

const TEMPLATES: [(&str, &str); 5] = [
    ("page.html", include_str!("templates/page.html")),
    ("report.html", include_str!("templates/report.html")),
    ("replay.html", include_str!("templates/replay.html")),
    ("replay.css.html", include_str!("templates/replay.css")),
    ("replay.js.html", include_str!("templates/replay.js")),
];

fn render(template: &str, data: Json) -> Result<String> {
    let render = || {
        let mut environment = Environment::new();
        TEMPLATES
            .into_iter()
            .try_for_each(|(name, source)| environment.add_template(name, source))?;
        environment.get_template(template)?.render(Serde(data))
    };
    render().map_err(|e| Error::Failed(format!("cannot make the page: {e}")))
}

fn table(grid: &Grid) -> Json {
    json!({
        "header": grid.header,
        "numeric": (0..grid.header.len()).map(|column| grid.is_numeric(column)).collect::<Json>(),
        "rows": grid.rows.iter().map(|row| row.iter().map(plain).collect::<Json>()).collect::<Json>(),
    })
}

pub(crate) fn page(document: &Document) -> Result<String> {
    let block = |block: &Block| {
        Ok(match block {
            Block::Text(text) => json!({"text": text}),
            Block::Command(command) => json!({"command": command}),
            Block::Table(grid) => json!({"table": table(grid)}),
            Block::Details(caption, grid) => json!({"caption": caption, "table": table(grid)}),
            Block::Chart(chart) => {
                json!({"svg": chart.svg()?, "label": chart.title, "note": chart.note})
            }
        })
    };
    let section = |section: &super::Section| {
        Ok(
            json!({"title": section.title, "blocks": section.blocks.iter().map(block).collect::<Result<Json>>()?}),
        )
    };
    let sections: Json = document
        .sections
        .iter()
        .filter(|section| !section.blocks.is_empty())
        .map(section)
        .collect::<Result<_>>()?;
    let Document { title, subtitle, answer, warnings, .. } = document;
    render(
        "report.html",
        json!({"title": title, "subtitle": subtitle, "answer": answer, "warnings": warnings, "sections": sections}),
    )
}

/// The page that steps through one game.
pub(crate) fn replay_page(title: &str, replay: &impl serde::Serialize) -> Result<String> {
    render("replay.html", json!({"title": title, "replay": replay}))
}
