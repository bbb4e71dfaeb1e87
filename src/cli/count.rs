//! `innsight count`.

use std::path::PathBuf;

use innsight_core::Result;
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs::count::count;

use super::flags::{FormatFlag, MONITOR};
use super::signals::interrupt;
use super::{examples, output};

/// Say how often some moves are made in a stored run, and how those games ended
#[derive(clap::Args)]
#[command(after_help = examples::COUNT)]
pub(super) struct Args {
    /// The folder of a run
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Some moves, and perhaps `if` and a condition; `innsight list` has the names
    #[arg(required = true, value_name = "PATTERN")]
    patterns: Vec<String>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let counts = count(catalog, &self.folder, &self.patterns, MONITOR, &interrupt())?;
        output::printout(&counts, self.format.format)
    }
}
