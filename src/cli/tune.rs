//! `innsight tune`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::examples;
use super::flags::{
    FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, interrupt, whole,
};
use super::output;
use crate::bots::{BotSpec, spec};
use crate::catalog::Catalog;
use crate::experiment::Metric;
use crate::experiment::Workers;
use crate::experiment::findings::Verdict;
use crate::grid::{Grid, number, row};
use crate::input::Entry;
use crate::input::write_toml;
use crate::jobs::tune::{LEAST_GAMES, Tuned, Tuning};
use crate::report::{estimate, terminal};
use crate::store::{check_writable, write_file};
use crate::text::{and_list, counted, inert, shell_word};
use crate::{Error, Result, limits};

/// Search a bot's numeric parameters, confirm the winner on fresh deals, and write a bot file
#[derive(clap::Args)]
#[command(after_help = examples::TUNE)]
pub(super) struct Args {
    /// The bot to start from [default: the game's own heuristic, or mcts]
    #[arg(long, value_name = "SPEC")]
    bot: Option<String>,
    /// Its opponent [default: the starting bot]
    #[arg(long, value_name = "SPEC")]
    against: Option<String>,
    /// NAME or NAME=LOW..HIGH; repeat for more [default: every parameter that has a range]
    #[arg(long, value_name = "NAME")]
    param: Vec<String>,
    /// The budget of games, of which a fifth confirms the winner
    #[arg(long, value_name = "N", default_value = "20000", value_parser = whole(LEAST_GAMES..=limits::GAMES), allow_hyphen_values = true)]
    games: u64,
    /// The bot file to write
    #[arg(long, value_name = "FILE", default_value = "tuned.toml")]
    out: PathBuf,
    /// Replace that file
    #[arg(long)]
    force: bool,
    /// Let a file start the programs that it names as external bots
    #[arg(long)]
    allow_external: bool,
    #[command(flatten)]
    table: TableFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

fn verdict(tuned: &Tuned, start: &str, unit: &str) -> String {
    let gains = tuned.gains.iter().map(|gain| match gain.metric {
        Metric::Score => format!("{} {unit}", estimate(gain.difference)),
        Metric::Win => format!("{} points of win rate", estimate(gain.difference.scaled(100.0))),
    });
    let verdict = match tuned.gains.last().map(|gain| gain.verdict) {
        Some(Verdict::A) => "Confirmed better than",
        Some(Verdict::B) => "Worse than",
        _ => "Not shown to be better than",
    };
    format!(
        "{verdict} {start}: on {} it gains {}.",
        counted(tuned.confirmation_games, "fresh game"),
        and_list(gains)
    )
}

/// The revision is written down, so that the values keep their meaning when the bot's kind improves.
fn bot_file(bot: &BotSpec, about: &str) -> Result<String> {
    let mut file = json!({
        "format_version": spec::FORMAT_VERSION,
        "kind": bot.kind,
        "revision": bot.revision,
        "about": about,
    });
    for (key, value) in bot.params.pairs()? {
        file[key] = value.to_json();
    }
    Ok(write_toml(&file))
}

/// A path that `--bot` cannot take for a flag or for the name of a shipped bot.
fn as_bot_spec(path: &str) -> String {
    let is_plainly_a_file = path.contains(std::path::is_separator) || path.ends_with(".toml");
    if is_plainly_a_file && !path.starts_with('-') { path.into() } else { format!("./{path}") }
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if self.out.exists() && !(self.force && self.out.is_file()) {
            return Err(Error::input(format!(
                "{} exists; name another file with --out, or replace it with --force",
                self.out.display()
            )));
        }
        check_writable(&self.out)?;
        let (game, table) = self.table.resolve(catalog)?;
        let stop = interrupt();
        let own = game
            .kinds()
            .into_iter()
            .rfind(|kind| kind.params.iter().any(|param| param.tunable.is_some()));
        let start = self.bot.clone().or(own.map(|kind| kind.name.clone())).unwrap_or_default();
        let read = |name: &str, spec: &str| -> Result<BotSpec> {
            let bot = game.bot(&Entry::of_flag(name, spec))?;
            bot.check_consent(self.allow_external || bot.typed).map(|()| bot)
        };
        let bot = read("bot", &start)?;
        let opponent = read("against", self.against.as_ref().unwrap_or(&start))?;
        let rules = self.rules.over(game.ruleset()?)?;
        let tuning = Tuning {
            game: game.clone(),
            rules: &rules,
            table,
            bot,
            opponent,
            games: self.games,
            seed: self.seed.or_fresh(),
        };
        let knobs = tuning.knobs(
            &self.param.iter().map(|param| Entry::of_flag("param", param)).collect::<Vec<_>>(),
        )?;
        let tuned = tuning.run(&knobs, &Workers::new(self.threads.get(), &stop)?, MONITOR)?;

        let verdict = verdict(&tuned, &tuning.bot.name, game.unit());
        let about = format!("Tuned for {} at the {} table. {verdict}", game.name(), table.name);
        let file = bot_file(&tuned.bot, &about)?;
        write_file(&self.out, &file).map_err(|error| {
            Error::Failed(format!("{error}\nThe file would have been:\n{file}"))
        })?;

        let rows = knobs
            .iter()
            .zip(&tuned.values)
            .map(|(knob, value)| row![knob.name, knob.low, knob.high, knob.start, value]);
        let grid = Grid::new(["parameter", "low", "high", "start", "tuned"], rows);
        let path = self.out.to_string_lossy();
        let advice = match tuned.gains.last().map(|gain| gain.verdict) {
            Some(Verdict::A) => format!("To use it: --bot {}", shell_word(&as_bot_spec(&path))),
            _ => format!(
                "Keep the starting bot, or tune with more --games. These values are in {}.",
                inert(&path)
            ),
        };
        let text =
            || format!("{}\n{}{advice}\n", terminal::table(&grid), terminal::wrapped(&verdict, ""));
        let gain = |gain: &crate::experiment::findings::Comparison| {
            let [difference, low, high] =
                [gain.difference.value, gain.difference.low, gain.difference.high].map(number);
            json!({"metric": gain.metric.name(), "difference": difference, "low": low, "high": high, "confirmed": gain.verdict == Verdict::A})
        };
        output::choose(
            self.format.format,
            text,
            &grid,
            || json!({"file": path, "verdict": verdict, "parameters": grid.to_json(), "gains": tuned.gains.iter().map(gain).collect::<Json>()}),
        )
    }
}
