//! `innsight tune`.

use std::path::PathBuf;

use innsight_core::game::Metric;
use innsight_core::input::{Entry, write_toml};
use innsight_core::text::{and_list, counted, inert, shell_word};
use innsight_core::{Error, ErrorKind, Result, limits};
use innsight_engine::bots::{BotSpec, spec};
use innsight_lab::catalog::{Catalog, ListedGame};
use innsight_lab::experiment::Workers;
use innsight_lab::experiment::findings::{Comparison, Verdict};
use innsight_lab::grid::{Grid, number, row};
use innsight_lab::jobs::tune::{MIN_GAMES, Tuned, Tuning};
use innsight_lab::report::{estimate, terminal};
use serde_json::{Value as Json, json};

use super::flags::{
    self, FitFlag, FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, out_file,
    save_result, whole,
};
use super::signals::interrupt;
use super::{examples, output};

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
    #[arg(long, value_name = "N", default_value = "20000", value_parser = whole(MIN_GAMES..=limits::GAMES), allow_hyphen_values = true)]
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
    fit: FitFlag,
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
        "{verdict} {start}: on {} the difference is {}.",
        counted(tuned.confirmation_games, "fresh game"),
        and_list(gains)
    )
}

/// The revision is written down, so that the values keep their meaning when the bot's kind improves.
fn bot_file(game: &ListedGame, bot: &BotSpec, about: &str) -> Result<String> {
    let mut file = json!({
        "format_version": spec::FORMAT_VERSION,
        "kind": bot.kind,
        "revision": bot.revision,
        "about": about,
    });
    for (key, value) in bot.params.pairs()? {
        file[key] = value.to_json();
    }
    // A bot that was stored by an earlier release may have other defaults than today's.
    let params = game.bot_kind(&bot.kind).map(|kind| &kind.params[..]).unwrap_or_default();
    for (key, value) in &bot.defaults {
        if params.iter().any(|param| param.name == key && param.default != value.to_string()) {
            file["defaults"][key] = value.to_json();
        }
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
        let mut out = out_file(&self.out, self.force)?;
        let (game, table) = self.table.resolve(catalog)?;
        let stop = interrupt();
        let start = self.bot.as_deref().unwrap_or(game.tunable_bot());
        let bot = flags::bot(&game, "bot", start, self.allow_external)?;
        let opponent = self.against.as_deref().unwrap_or(start);
        let opponent = flags::bot(&game, "against", opponent, self.allow_external)?;
        let rules = self.rules.over(game.ruleset()?)?;
        let workers = Workers::new(self.threads.get(), &stop)?;
        let mut bots = [bot, opponent];
        let board = game.table_for(&rules, table.name, *table.seats.start())?;
        self.fit.fit_bots(&game, &mut bots, &*board, &workers)?;
        let [bot, opponent] = bots;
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
        let tuned = tuning.run(&knobs, &workers, MONITOR)?;

        if tuned.gains.is_empty() {
            return Err(Error::new(
                ErrorKind::BotFailed,
                format!(
                    "no deal of the confirmation was finished by both bots, so no bot file is written. {}",
                    tuned.warnings.join(" ")
                ),
            ));
        }
        let verdict = verdict(&tuned, &tuning.bot.name, game.unit());
        let about = format!("Tuned for {} at the {} table. {verdict}", game.name(), table.name);
        let file = bot_file(&game, &tuned.bot, &about)?;
        save_result(&mut out, &file).map_err(|error| {
            Error::failed(format!("{error}\nThe file would have been:\n{file}"))
        })?;

        let rows = knobs
            .iter()
            .zip(&tuned.values)
            .map(|(knob, value)| row![knob.name, knob.low, knob.high, knob.start, value]);
        let grid = Grid::new(["parameter", "low", "high", "start", "tuned"], rows);
        let path = out.path().to_string_lossy();
        let advice = match tuned.gains.last().map(|gain| gain.verdict) {
            Some(Verdict::A) => format!("To use it: --bot {}", shell_word(&as_bot_spec(&path))),
            _ => format!(
                "Keep the starting bot, or tune with more --games. These values are in {}.",
                inert(&path)
            ),
        };
        let text = || {
            let said = terminal::wrapped(&verdict, "") + &output::warning_lines(&tuned.warnings);
            format!("{}\n{said}{advice}\n", terminal::table(&grid))
        };
        output::warn_beside_csv(self.format.format, &tuned.warnings);
        output::choose(self.format.format, text, &grid, || {
            let gains: Json = tuned.gains.iter().map(gain_json).collect();
            json!({"file": path, "verdict": verdict, "parameters": grid.to_json(), "gains": gains, "warnings": tuned.warnings})
        })
    }
}

fn gain_json(gain: &Comparison) -> Json {
    json!({
        "metric": gain.metric.name(),
        "difference": number(gain.difference.value),
        "low": number(gain.difference.low),
        "high": number(gain.difference.high),
        "confirmed": gain.verdict == Verdict::A,
    })
}
