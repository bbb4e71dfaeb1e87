//! `innsight payout`.

use std::path::PathBuf;

use super::examples;
use super::flags::{FormatFlag, RuleFlags};
use super::output;
use crate::catalog::{Catalog, Printout};
use crate::report::terminal;
use crate::{Error, Result};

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

impl Args {
    fn work_out(&self, catalog: &Catalog) -> Result<Printout> {
        let payout_of = |game: &str| catalog.extras_of(game)?.payout;
        let nothing = |game: &str| format!("{game} has no payout to work out");
        let Some(path) = &self.position else {
            let game = catalog.registry.game(None)?;
            let of_rules = payout_of(game.name()).and_then(|payout| payout.of_rules);
            let of_rules = of_rules.ok_or_else(|| Error::input(nothing(game.name())))?;
            return of_rules(&self.rules.over(game.ruleset()?)?);
        };
        let (file, game, rules) = self.rules.position(catalog, path)?;
        let payout = payout_of(game.name()).ok_or_else(|| file.error(nothing(game.name())))?;
        (payout.of_position)(&rules, &file)
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let Printout { document, grid, json } = self.work_out(catalog)?;
        output::choose(self.format.format, || terminal::text(&document), &grid, || json)
    }
}
