//! Standard output.

use std::io::{ErrorKind, Write};

use innsight_core::{Error, Result, text};
use innsight_lab::catalog::Printout;
use innsight_lab::grid::Grid;
use innsight_lab::jobs::Results;
use innsight_lab::report::{claims, csv, terminal};
use innsight_lab::store;
use serde_json::{Value as Json, json};

use super::flags::{Format, MONITOR};

/// Colour codes are dropped in a pipe and under `NO_COLOR`. A reader that has gone is no error.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(e) if e.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failed(format!("cannot write the output: {e}")))
        }
        _ => Ok(()),
    }
}

/// Prints one of three forms of the same result.
pub(super) fn choose(
    format: Format,
    text: impl FnOnce() -> String,
    grid: &Grid,
    json: impl FnOnce() -> Json,
) -> Result<()> {
    print(&match format {
        Format::Table => text(),
        Format::Csv => grid.to_csv(),
        Format::Json => format!("{:#}\n", json()),
    })
}

/// `warnings` as lines of a table's text.
pub(super) fn warning_lines(warnings: &[String]) -> String {
    warnings.iter().map(|warning| terminal::wrapped(warning, "! ")).collect()
}

/// CSV has no place for `warnings`, so they go to standard error.
pub(super) fn warn_beside_csv(format: Format, warnings: &[String]) {
    if format == Format::Csv {
        warnings.iter().for_each(|warning| MONITOR.say(warning));
    }
}

pub(super) fn printout(printout: &Printout, format: Format) -> Result<()> {
    let Printout { document, grid, json } = printout;
    choose(format, || terminal::text(document), grid, || json.clone())?;
    warn_beside_csv(format, &document.warnings);
    Ok(())
}

pub(super) fn results(results: &Results, format: Format) -> Result<()> {
    let (document, summary) = (&results.document, csv::summary(&results.evidence));
    choose(
        format,
        || terminal::text(document),
        &summary,
        || {
            json!({
                "folder": results.folder().to_string_lossy(),
                "answer": document.answer,
                "warnings": document.warnings,
                "claims": claims::grid(&results.claims).to_json(),
                "costs": results.costs().to_json(),
                "summary": summary.to_json(),
                "comparisons": csv::comparisons(&results.evidence).to_json(),
                "breakdown": csv::breakdown(&results.evidence).to_json(),
                "contrasts": csv::contrasts(&results.evidence).to_json(),
            })
        },
    )?;
    warn_beside_csv(format, &document.warnings);
    MONITOR.say(format!(
        "\nThe page with the charts: {}",
        text::inert(&results.folder().join(store::PAGE).to_string_lossy())
    ));
    Ok(())
}
