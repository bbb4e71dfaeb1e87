//! `innsight play`.

mod console;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use innsight_core::input::Entry;
use innsight_core::{Error, ErrorKind, Result, text};
use innsight_engine::bots::spec::make_names_distinct;
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::Workers;
use innsight_lab::store::{NewGame, Rivals, SaveFile, SavedGame};

use self::console::Console;
use super::flags::{FitFlag, RuleFlags, SeedFlag, TableFlags, whole};
use crate::cli::examples;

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
    fit: FitFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Args {
    fn new_game(&self, catalog: &Catalog) -> Result<SavedGame> {
        let (game, table) = self.table.resolve(catalog)?;
        let (min, max) = (*table.seats.start() - 1, *table.seats.end() - 1);
        let specs = if self.bot.is_empty() { vec!["mcts".into(); min] } else { self.bot.clone() };
        if !(min..=max).contains(&specs.len()) {
            return Err(Error::input(format!(
                "--bot: the {} table takes {min} to {max} opponents, not {}",
                table.name,
                specs.len()
            )));
        }
        let bots = specs.iter().map(|spec| game.bot(&Entry::of_spec("bot", spec)));
        let mut bots = bots.collect::<Result<Vec<_>>>()?;
        make_names_distinct(&mut bots);
        let seat = Entry::of_flag("seat", self.seat.unwrap_or(0)).whole(0..=bots.len())?;
        let rules = self.rules.over(game.ruleset()?)?;
        let seed = self.seed.or_fresh();
        NewGame { game, rules, table, seed, seat, rivals: Rivals::Bots(bots), position: None }
            .levelled()?
            .begin()
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (opened, mut game) = match &self.saved {
            Some(path) => {
                let (file, text) = SaveFile::read(path)?;
                let entry = Entry::from_text(&text, &path.display().to_string())?;
                (Some(file), SavedGame::from_entry(catalog, &entry)?)
            }
            None => (None, self.new_game(catalog)?),
        };
        if game.is_followed() {
            return Err(Error::input(
                "this is a real game, which has no bots; `innsight serve`, `advise` and `replay` open it",
            ));
        }
        game.bots.iter().try_for_each(|bot| {
            bot.check_consent(self.allow_external || (self.saved.is_none() && bot.typed))
        })?;
        // Ctrl-C ends a game at the terminal at once, so nothing sets this flag.
        let stop = AtomicBool::new(false);
        let SavedGame { game: listed, bots, session, .. } = &mut game;
        self.fit.fit_bots(listed, bots, session.state(), &Workers::new(None, &stop)?)?;
        let save = self.save.filter(|path| Some(path) != self.saved.as_ref());
        let file = match (save, opened) {
            (Some(path), _) if path.exists() => {
                return Err(Error::new(
                    ErrorKind::Conflict,
                    format!(
                        "--save: {0} exists; resume it with `innsight play {0}`, or choose another name",
                        text::shell_word(&path.to_string_lossy())
                    ),
                ));
            }
            (Some(path), _) => SaveFile::vacant(&path),
            (None, Some(file)) => file,
            (None, None) => {
                let path = Path::new("innsight-game.toml");
                SaveFile::numbered(path, game.to_text(path)?)?
            }
        };
        Console::play(game, file, self.fit)
    }
}
