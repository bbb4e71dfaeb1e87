//! `innsight payout`.

use std::path::PathBuf;

use innsight_core::{Error, Result};
use innsight_lab::catalog::{Catalog, ListedGame, Printout};

use super::flags::{FormatFlag, RuleFlags};
use super::{examples, output};

/// Work out exactly what the rules pay, or what one position pays
#[derive(clap::Args)]
#[command(after_help = examples::PAYOUT)]
pub(super) struct Args {
    /// A position, such as a night at the inn or a Marketplace visit
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

fn no_payout(game: &ListedGame) -> Error {
    Error::input(format!("{} has no payout to work out", game.name()))
}

impl Args {
    fn work_out(&self, catalog: &Catalog) -> Result<Printout> {
        let Some(path) = &self.position else {
            let game = catalog.game(None)?;
            let of_rules = game.payout.and_then(|payout| payout.of_rules);
            return of_rules.ok_or_else(|| no_payout(&game))?(&self.rules.over(game.ruleset()?)?);
        };
        let (file, game, rules) = self.rules.position(catalog, path)?;
        let payout = game.payout.ok_or_else(|| file.locate(no_payout(&game)))?;
        (payout.of_position)(&rules, &file)
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        output::printout(&self.work_out(catalog)?, self.format.format)
    }
}
