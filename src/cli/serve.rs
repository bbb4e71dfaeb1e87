//! `innsight serve`.

use crate::catalog::Catalog;
use crate::{Error, Result};

/// Open a board in the browser
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &Catalog) -> Result<()> {
        Err(Error::Failed("this command is not built yet".into()))
    }
}
