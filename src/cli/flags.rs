//! The flags that mean the same in every command.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;

use crate::catalog::Catalog;
use crate::game::Table;
use crate::input::{DOTS_DOUBT, Entry, may_be_thousands, parse_whole};
use crate::jobs::{Monitor, fresh_seed};
use crate::registry::GameKind;
use crate::rules::Ruleset;
use crate::{Result, limits};

pub(super) const MONITOR: Monitor = Monitor { verbose: true };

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

/// A flag that Ctrl-C sets. A second Ctrl-C ends the program at once.
pub(super) fn interrupt() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    let mut first = None;
    let handler = move || {
        flag.store(true, Ordering::Relaxed);
        // One request can arrive twice, when a signal goes to the process and to its group.
        if first.get_or_insert_with(std::time::Instant::now).elapsed().as_millis() > 500 {
            std::process::exit(130);
        }
    };
    // Without a handler Ctrl-C simply kills, and a run resumes from that too.
    keeping_ignored_signals(|| drop(ctrlc::set_handler(handler)));
    stop
}

/// `nohup` and a shell's `&` ask for a signal to be ignored, which a new handler would undo.
#[cfg(unix)]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    let is_ignored = |signal: &libc::c_int| {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(*signal, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    };
    let signals = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
    let ignored: Vec<_> = signals.into_iter().filter(is_ignored).collect();
    set_handler();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    set_handler();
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
    /// Fixes every result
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

    /// A position file, with its game and the rules that apply to it.
    pub(super) fn position(
        &self,
        catalog: &Catalog,
        path: &Path,
    ) -> Result<(Entry, Arc<dyn GameKind>, Ruleset)> {
        let file = Entry::from_file(path)?;
        if file.pairs()?.is_empty() {
            let game = catalog.registry.game(None)?.name();
            return Err(file.error(format!(
                "the file is empty; a position starts with a line such as game = \"{game}\""
            )));
        }
        let (game, rules) = catalog.registry.for_file(&file)?;
        if file.peek("game").is_none() && game.position(&rules, &file, 0).is_err() {
            let fits = |other: &&Arc<dyn GameKind>| {
                other.ruleset().is_ok_and(|rules| other.position(&rules, &file, 0).is_ok())
            };
            if let Some(name) = catalog.registry.games().iter().find(fits).map(|other| other.name())
            {
                return Err(file.error(format!("`game` is missing; add game = \"{name}\"")));
            }
        }
        Ok((file, game, self.over(rules)?))
    }
}

#[derive(clap::Args)]
pub(super) struct TableFlags {
    /// The game; `innsight list` shows them [default: the first of them]
    #[arg(long)]
    pub(super) game: Option<String>,
    /// The table [default: the game's first]
    #[arg(long)]
    pub(super) table: Option<String>,
}

impl TableFlags {
    pub(super) fn resolve(&self, catalog: &Catalog) -> Result<(Arc<dyn GameKind>, &'static Table)> {
        let game = catalog
            .registry
            .game(self.game.as_ref().map(|name| Entry::of_flag("game", name)).as_ref())?;
        let table =
            game.table(self.table.as_ref().map(|name| Entry::of_flag("table", name)).as_ref())?;
        Ok((game, table))
    }
}
