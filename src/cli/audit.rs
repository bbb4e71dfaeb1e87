//! `innsight audit`.

use std::path::PathBuf;

use innsight_core::input::Entry;
use innsight_core::{Result, limits, text};
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs::Run;
use innsight_lab::store;

use super::flags::{FormatFlag, MONITOR, PlayerFlags, whole};
use super::run::set_if;
use super::{examples, output};

/// Look for endless loops, dominant and idle cards or moves, and uneven sides
#[derive(clap::Args)]
#[command(after_help = examples::AUDIT)]
pub(super) struct Args {
    /// About how long to search, such as 10m [default: 2m]
    #[arg(long, value_name = "T", conflicts_with = "games", allow_hyphen_values = true)]
    time: Option<String>,
    /// Play about so many games instead, at least 1000; the seed then repeats the audit
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    /// The table [default: the game's first, and the sides of the others]
    #[arg(long)]
    table: Option<String>,
    /// A new folder for the page and the saved games [default: one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let time = Entry::of_option("time", self.time).map(|time| time.duration()).transpose()?;
        let mut run = self.player.run()?;
        run = set_if(run, self.table.as_deref(), Run::table);
        run = set_if(run, self.games, Run::games);
        run = set_if(run, self.out, Run::out);
        let audit = run.audit(catalog, time)?;
        output::printout(&audit.printout, self.format.format)?;
        let page = text::inert(&audit.folder.join(store::PAGE).to_string_lossy());
        MONITOR.say(format!("\nThe page, with a saved game for each finding beside it: {page}"));
        Ok(())
    }
}
