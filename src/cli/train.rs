//! `innsight train`.

use crate::catalog::Catalog;
use crate::{Error, Result};

/// Learn an evaluation by self-play
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &Catalog) -> Result<()> {
        Err(Error::Failed("this command is not built yet".into()))
    }
}
