//! `innsight balance`.

use crate::catalog::Catalog;
use crate::{Error, Result};

/// Find the value of a rule at which two sides are level
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &Catalog) -> Result<()> {
        Err(Error::Failed("this command is not built yet".into()))
    }
}
