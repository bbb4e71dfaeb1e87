//! `innsight ask`.

use innsight_core::{Result, limits};
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs::Run;

use super::flags::{FormatFlag, PlayerFlags, whole};
use super::run::set_if;
use super::{examples, output};

/// Say what it costs or gains to keep to a rule of your own
#[derive(clap::Args)]
#[command(after_help = examples::ASK)]
pub(super) struct Args {
    /// `never` or `always`, some moves, and perhaps `if` and a condition; `innsight list` has the names
    #[arg(required = true, value_name = "RULE")]
    questions: Vec<String>,
    /// The table [default: the game's usual one]
    #[arg(long)]
    table: Option<String>,
    /// Spread the deals over N plausible rulesets, or keep to the rules as given [default: up to 128]
    #[arg(long, value_name = "N|given", allow_hyphen_values = true)]
    rulesets: Option<String>,
    /// Games with each rule, and as many without [default: about ten seconds' worth]
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: Option<u64>,
    /// The bot in all other seats [default: the player, free of the rule]
    #[arg(long, value_name = "SPEC")]
    field: Option<String>,
    #[command(flatten)]
    player: PlayerFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let mut run = self.player.run()?;
        run = set_if(run, self.table.as_deref(), Run::table);
        run = set_if(run, self.rulesets, Run::rulesets);
        run = set_if(run, self.games, Run::games);
        run = set_if(run, self.field.as_deref(), Run::field);
        output::printout(&run.ask(catalog, &self.questions)?, self.format.format)
    }
}
