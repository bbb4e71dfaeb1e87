//! `innsight play`.

mod console;

use std::path::PathBuf;

use self::console::Console;
use super::flags::{RuleFlags, SeedFlag, TableFlags, whole};
use crate::bots::spec::make_names_distinct;
use crate::catalog::Catalog;
use crate::cli::examples;
use crate::input::Entry;
use crate::store::SavedGame;
use crate::{Error, Result, text};

/// Play against bots in the terminal, with hints
#[derive(clap::Args)]
#[command(after_help = examples::PLAY)]
pub(super) struct Args {
    /// A saved game to resume
    #[arg(conflicts_with_all = ["game", "table", "bot", "seat", "seed", "rules", "set"])]
    saved: Option<PathBuf>,
    #[command(flatten)]
    table: TableFlags,
    /// An opponent; repeat for more [default: mcts]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Your seat, counted from 0
    #[arg(long, value_name = "N", value_parser = whole(0..=100), allow_hyphen_values = true)]
    seat: Option<u64>,
    /// A new file to save the game in, after every move [default: innsight-game.toml, numbered if taken]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let a file start the programs that it names as external bots
    #[arg(long)]
    allow_external: bool,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

/// The first of `STEM.toml`, `STEM-2.toml`, ... that does not exist.
fn unused(stem: &str) -> PathBuf {
    let name = |n: u32| {
        PathBuf::from(if n == 1 { format!("{stem}.toml") } else { format!("{stem}-{n}.toml") })
    };
    (1..).map(name).find(|path| !path.exists()).unwrap_or_default()
}

impl Args {
    fn new_game(&self, catalog: &Catalog) -> Result<SavedGame> {
        let (game, table) = self.table.resolve(catalog)?;
        let (least, most) = (*table.seats.start() - 1, *table.seats.end() - 1);
        let specs = if self.bot.is_empty() { vec!["mcts".into(); least] } else { self.bot.clone() };
        if !(least..=most).contains(&specs.len()) {
            return Err(Error::input(format!(
                "--bot: the {} table takes {least} to {most} opponents, not {}",
                table.name,
                specs.len()
            )));
        }
        let read = |spec: &String| {
            game.bot(&Entry::of_flag(&format!("bot {}", text::excerpt(spec)), spec))
        };
        let mut bots: Vec<_> = specs.iter().map(read).collect::<Result<_>>()?;
        make_names_distinct(&mut bots);
        let seat = Entry::of_flag("seat", self.seat.unwrap_or(0)).whole(0..=bots.len())?;
        let rules = self.rules.over(game.ruleset()?)?;
        SavedGame::new(game, &rules, table, self.seed.or_fresh(), seat, bots)
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let game = match &self.saved {
            Some(path) => SavedGame::read(&catalog.registry, path)?,
            None => self.new_game(catalog)?,
        };
        game.bots.iter().try_for_each(|bot| {
            bot.check_consent(self.allow_external || (self.saved.is_none() && bot.typed))
        })?;
        if let Some(path) =
            self.save.as_ref().filter(|&path| path.exists() && Some(path) != self.saved.as_ref())
        {
            return Err(Error::input(format!(
                "--save: {0} exists; resume it with `innsight play {0}`, or choose another name",
                text::shell_word(&path.to_string_lossy())
            )));
        }
        Console::play(game, self.save.or(self.saved).unwrap_or_else(|| unused("innsight-game")))
    }
}
