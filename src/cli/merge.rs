//! `innsight merge`.

use std::path::PathBuf;

use super::examples;
use super::flags::FormatFlag;
use super::output;
use crate::catalog::Catalog;
use crate::{Result, jobs};

/// Join the shards of a run
#[derive(clap::Args)]
#[command(after_help = examples::MERGE)]
pub(super) struct Args {
    /// The folder of each shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the run in that folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        output::results(
            &jobs::merge(catalog, &self.shards, &self.out, self.force)?,
            self.format.format,
        )
    }
}
