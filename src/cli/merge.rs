//! `innsight merge`.

use std::path::PathBuf;

use innsight_core::Result;
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs;

use super::flags::FormatFlag;
use super::signals::interrupt;
use super::{examples, output};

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
        let results = jobs::merge(catalog, &self.shards, &self.out, self.force, &interrupt())?;
        output::results(&results, self.format.format)
    }
}
