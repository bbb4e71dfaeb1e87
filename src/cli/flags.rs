//! The flags that mean the same in every command.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use innsight_core::game::{Metric, Table};
use innsight_core::input::{DOTS_DOUBT, Entry, may_be_thousands, parse_whole};
use innsight_core::rules::Ruleset;
use innsight_core::text::inert;
use innsight_core::{Error, ErrorKind, Result, limits};
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::GameState;
use innsight_lab::catalog::{Adviser, Catalog, ListedGame};
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::{Monitor, Run, fit, fresh_seed};
use innsight_lab::store::SaveFile;

use super::run::set_if;
use super::signals::interrupt;

pub(super) const MONITOR: Monitor = Monitor { verbose: true };

/// Reads `score` or `win`, in any letter case.
pub(super) fn metric() -> impl TypedValueParser<Value = Metric> {
    PossibleValuesParser::new(Metric::NAMES).try_map(|name| Entry::of_flag("metric", name).parse())
}

/// The bot that the flag `name` gives. A program that a file names needs `allow_external`.
pub(super) fn bot(
    game: &ListedGame,
    name: &str,
    spec: &str,
    allow_external: bool,
) -> Result<BotSpec> {
    let bot = game.bot(&Entry::of_flag(name, spec))?;
    bot.check_consent(allow_external || bot.typed)?;
    Ok(bot)
}

/// The file of `--out`. It is refused before any work is done, if it is taken or cannot be written.
pub(super) fn out_file(path: &Path, force: bool) -> Result<SaveFile> {
    let file = SaveFile::as_found(path)?;
    if path.exists() && !(force && path.is_file()) {
        let problem = format!(
            "{} exists; name another file with --out, or replace it with --force",
            path.display()
        );
        return Err(Error::new(ErrorKind::Conflict, problem));
    }
    file.check_writable()?;
    Ok(file)
}

/// Saves the result of a long job, and says so if it had to take another name.
pub(super) fn save_result(file: &mut SaveFile, content: impl AsRef<[u8]>) -> Result<()> {
    let wanted = file.path().to_owned();
    file.save_or_number(content)?;
    if file.path() != wanted {
        let [wanted, taken] = [&wanted, file.path()].map(|path| inert(&path.to_string_lossy()));
        MONITOR.say(format!(
            "{wanted} was written meanwhile, so it is left alone. This result is in {taken}."
        ));
    }
    Ok(())
}

/// Reads a whole number in any spelling, such as `10k`.
pub(super) fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        if may_be_thousands(text) {
            return Err(DOTS_DOUBT.into());
        }
        let number =
            parse_whole(text).and_then(|n| u64::try_from(n).ok()).filter(|n| range.contains(n));
        number.ok_or_else(|| {
            format!("it must be a whole number from {} to {}", range.start(), range.end())
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Table,
    Csv,
    Json,
}

#[derive(clap::Args)]
pub(super) struct FormatFlag {
    /// What goes to standard output
    #[arg(long, default_value = "table", ignore_case = true)]
    pub(super) format: Format,
}

#[derive(clap::Args)]
pub(super) struct SeedFlag {
    /// The random seed; the same seed gives the same results
    #[arg(long, value_name = "S", value_parser = whole(0..=u64::MAX), allow_hyphen_values = true)]
    pub(super) seed: Option<u64>,
}

impl SeedFlag {
    /// The seed, or a fresh one that is printed.
    pub(super) fn or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            MONITOR.say(format!("Seed {seed}."));
            seed
        })
    }
}

#[derive(clap::Args)]
pub(super) struct ThreadsFlag {
    /// Threads to work on [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole(1..=limits::THREADS), allow_hyphen_values = true)]
    threads: Option<u64>,
}

impl ThreadsFlag {
    pub(super) fn get(&self) -> Option<usize> {
        self.threads.map(|threads| threads as usize)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct FitFlag {
    /// Do not fit `expert` to rules that lie outside its training
    #[arg(long)]
    pub(super) no_fit: bool,
}

impl FitFlag {
    /// Fits those of `bots` that want it to `table`, unless the flag is given.
    pub(super) fn fit_bots(
        self,
        game: &Arc<ListedGame>,
        bots: &mut [BotSpec],
        table: &dyn GameState,
        workers: &Workers<'_>,
    ) -> Result<()> {
        if self.no_fit { Ok(()) } else { fit::fit_bots(game, bots, table, workers, MONITOR) }
    }

    /// The same for an `adviser`.
    pub(super) fn fit_adviser(
        self,
        game: &Arc<ListedGame>,
        adviser: Adviser,
        table: &dyn GameState,
        workers: &Workers<'_>,
    ) -> Result<Adviser> {
        if self.no_fit { Ok(adviser) } else { adviser.fitted(game, table, workers, MONITOR) }
    }
}

#[derive(clap::Args)]
pub(super) struct RuleFlags {
    /// A ruleset file, which need hold only what differs
    #[arg(long, value_name = "FILE")]
    pub(super) rules: Option<PathBuf>,
    /// Change one rule; repeat for more
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
}

impl RuleFlags {
    pub(super) fn pairs(&self) -> Result<Vec<(String, Entry)>> {
        self.set.iter().map(|pair| Entry::assignment("--set", pair)).collect()
    }

    pub(super) fn over(&self, mut rules: Ruleset) -> Result<Ruleset> {
        self.rules.iter().try_for_each(|file| rules.apply_file(file))?;
        self.pairs()?.iter().try_for_each(|(key, value)| rules.change(key, value))?;
        Ok(rules)
    }

    /// `run` under these rules.
    pub(super) fn applied_to(&self, run: Run) -> Result<Run> {
        let run = self.pairs()?.into_iter().fold(run, |run, (key, value)| run.set(&key, value));
        Ok(set_if(run, self.rules.as_ref(), Run::rules))
    }

    /// A position file, with its game and the rules that apply to it.
    pub(super) fn position(
        &self,
        catalog: &Catalog,
        path: &Path,
    ) -> Result<(Entry, Arc<ListedGame>, Ruleset)> {
        let file = Entry::from_file(path)?;
        if file.pairs()?.is_empty() {
            let game = catalog.game(None)?.name();
            return Err(file.error(format!(
                "the file is empty; a position starts with a line such as game = \"{game}\""
            )));
        }
        let (game, rules) = catalog.game_of_position(&file)?;
        if file.peek("game").is_none()
            && !is_position_of(&game, rules.clone(), &file)
            && let Some(other) = catalog.games().iter().find(|other| {
                other.ruleset().is_ok_and(|rules| is_position_of(other, rules, &file))
            })
        {
            return Err(file.error(format!("`game` is missing; add game = \"{}\"", other.name())));
        }
        Ok((file, game, self.over(rules)?))
    }
}

fn is_position_of(game: &ListedGame, rules: Ruleset, file: &Entry) -> bool {
    game.position(&Arc::new(rules), file, 0).is_ok()
}

#[derive(clap::Args)]
pub(super) struct TableFlags {
    /// The game; `innsight list` shows them [default: the first one listed]
    #[arg(long)]
    pub(super) game: Option<String>,
    /// The table [default: the game's first]
    #[arg(long)]
    pub(super) table: Option<String>,
}

impl TableFlags {
    pub(super) fn resolve(&self, catalog: &Catalog) -> Result<(Arc<ListedGame>, &'static Table)> {
        let game = catalog.game(Entry::of_option("game", self.game.as_ref()).as_ref())?;
        let table = game.table(Entry::of_option("table", self.table.as_ref()).as_ref())?;
        Ok((game, table))
    }
}

/// The flags of a job in which one player examines a game.
#[derive(clap::Args)]
pub(super) struct PlayerFlags {
    /// The game; `innsight list` shows them [default: the first one listed]
    #[arg(long)]
    game: Option<String>,
    /// Seats at the table [default: the fewest]
    #[arg(long, value_name = "N", value_parser = whole(1..=100), allow_hyphen_values = true)]
    seats: Option<u64>,
    /// The player [default: `expert`, with `depth=1` for `ask`; or a search in a game that has no expert]
    #[arg(long, value_name = "SPEC")]
    bot: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    fit: FitFlag,
    /// Let a file start the programs that it names as external bots
    #[arg(long)]
    allow_external: bool,
}

impl PlayerFlags {
    pub(super) fn run(self) -> Result<Run> {
        let mut run = self.rules.applied_to(Run::tournament(self.bot))?;
        run = set_if(run, self.game.as_deref(), Run::game);
        run = set_if(run, self.seats.map(|seats| seats as usize), Run::seats);
        run = set_if(run, self.seed.seed, Run::seed);
        run = set_if(run, self.threads.get(), Run::threads);
        run = run.no_fit(self.fit.no_fit).allow_external(self.allow_external);
        Ok(run.verbose(true).stop_with(interrupt()))
    }
}
