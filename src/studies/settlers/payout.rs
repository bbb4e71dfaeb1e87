//! What `innsight payout` prints: every way to make one visit to the Marketplace.

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::text::{and_list, counted};
use innsight_lab::catalog::{Payout, Printout};
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::{Block, Document, Section};
use innsight_settlers::visits;
use serde_json::json;

pub(super) const PAYOUT: Payout = Payout { of_rules: None, of_position: visit };

fn visit(rules: &Ruleset, file: &Entry) -> Result<Printout> {
    let found = visits(rules, file)?;
    let rows = found.visits.iter().map(|visit| {
        row![
            visit.points,
            if visit.unbeaten { "yes" } else { "no" },
            visit.left_text,
            visit.steps.join("; ")
        ]
    });
    let grid = Grid::new(["points", "unbeaten", "left", "steps"], rows);
    let mut document = Document {
        warnings: found.caveats.clone(),
        subtitle: format!("Stands: {}.", and_list(&found.stands)),
        ..Document::default()
    };
    match &found.reason {
        Some(reason) => document.title = format!("No visit is legal: {reason}."),
        None => {
            document.title =
                format!("The best visit gives {}.", counted(found.best_points, "point"));
            let note = "A visit is unbeaten if no other gives as many points and leaves as much of every good.";
            document.sections.push(Section::new(
                "Every distinct visit",
                [Block::Table(grid.clone()), Block::Text(note.into())],
            ));
        }
    }
    Ok(Printout { document, grid, json: json!(found) })
}
