//! `innsight balance`.

use std::ops::RangeInclusive;

use innsight_core::game::Metric;
use innsight_core::input::{Entry, Value};
use innsight_core::{Error, Result, limits};
use innsight_engine::bots::BotSpec;
use innsight_lab::catalog::Catalog;
use innsight_lab::experiment::findings::By;
use innsight_lab::experiment::{Experiment, Tournament, Workers};
use innsight_lab::grid::{Grid, interval_cells, row};
use innsight_lab::jobs::balance::{Balance, Balanced, Crossing, Sides};
use innsight_lab::report::terminal;
use serde_json::json;

use super::flags::{
    self, FitFlag, Format, FormatFlag, MONITOR, RuleFlags, SeedFlag, TableFlags, ThreadsFlag, whole,
};
use super::signals::interrupt;
use super::{examples, output};

/// Find the value of a rule at which two bots, seats, roles or factions are level
#[derive(clap::Args)]
#[command(after_help = examples::BALANCE)]
pub(super) struct Args {
    /// The rule to move; `innsight rules` lists them
    #[arg(long, value_name = "KEY")]
    rule: String,
    /// Give it twice for the two bots to balance, or once for the bot in every seat [default: the game's heuristic, or greedy]
    #[arg(long, value_name = "SPEC")]
    bot: Vec<String>,
    /// Give it twice, for the two seats to balance, counted from 0
    #[arg(long, value_name = "N", group = "parts", value_delimiter = ',')]
    seat: Vec<String>,
    /// Give it twice, for the two roles to balance
    #[arg(long, value_name = "NAME", group = "parts", value_delimiter = ',')]
    role: Vec<String>,
    /// Give it twice, for the two factions to balance
    #[arg(long, value_name = "NAME", group = "parts", value_delimiter = ',')]
    faction: Vec<String>,
    /// The bot in all other seats, so that the two bots do not meet each other
    #[arg(long, value_name = "SPEC", conflicts_with = "parts")]
    field: Option<String>,
    /// What is to be level [default: win for sides that face each other, or else score]
    #[arg(long, value_parser = flags::metric(), ignore_case = true)]
    metric: Option<Metric>,
    /// The values to look among [default: those that the game accepts]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    range: Option<String>,
    #[command(flatten)]
    table: TableFlags,
    /// Seats at the table [default: the fewest]
    #[arg(long, value_name = "N", value_parser = whole(1..=100), allow_hyphen_values = true)]
    seats: Option<u64>,
    /// Games at each value near the answer; the others get an eighth
    #[arg(long, value_name = "N", default_value = "5000", value_parser = whole(1..=limits::GAMES), allow_hyphen_values = true)]
    games: u64,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    fit: FitFlag,
    /// Let a file start the programs that it names as external bots
    #[arg(long)]
    allow_external: bool,
    #[command(flatten)]
    format: FormatFlag,
}

fn read_range(typed: &str) -> Result<RangeInclusive<i64>> {
    const FURTHEST: i64 = i32::MAX as i64;
    let entry = Entry::of_flag("range", typed);
    let (low, high) =
        typed.split_once("..").ok_or_else(|| entry.expected("LOW..HIGH, such as 4..9"))?;
    let end = |text: &str| entry.with(Value::Text(text.trim().into()));
    let low = end(low).whole(-FURTHEST..=FURTHEST)?;
    Ok(low..=end(high).whole(low + 1..=FURTHEST)?)
}

impl Args {
    /// The two seats, roles or factions, unless the sides are bots.
    fn parts(&self) -> Result<Option<(By, [Entry; 2])>> {
        let given = [(By::Seat, &self.seat), (By::Role, &self.role), (By::Faction, &self.faction)];
        let Some((by, typed)) = given.into_iter().find(|(_, typed)| !typed.is_empty()) else {
            return match self.bot.len() {
                2 => Ok(None),
                _ => Err(Error::input(
                    "name the two sides: give --bot twice, or --seat, --role or --faction twice",
                )),
            };
        };
        let flag = by.name();
        match &typed[..] {
            _ if self.bot.len() > 1 => Err(Error::input(format!(
                "with --{flag}, one --bot plays every seat; give only one"
            ))),
            [a, b] => Ok(Some((by, [a, b].map(|side| Entry::of_flag(flag, side))))),
            _ => Err(Error::input(format!("give --{flag} twice, once for each side"))),
        }
    }

    fn experiment(&self, catalog: &Catalog) -> Result<Experiment> {
        let (game, table) = self.table.resolve(catalog)?;
        let mut bots = Vec::new();
        for spec in &self.bot {
            bots.push(flags::bot(&game, "bot", spec, self.allow_external)?);
        }
        if bots.is_empty() {
            bots.push(flags::bot(&game, "bot", game.heuristic_bot(), false)?);
        }
        let field =
            self.field.as_ref().map(|spec| flags::bot(&game, "field", spec, self.allow_external));
        let mut field = field.transpose()?;
        if self.fit.no_fit {
            bots.iter_mut().chain(&mut field).for_each(BotSpec::skip_fit);
        }
        let tournament = Tournament {
            field,
            seats: Entry::of_option("seats", self.seats),
            ..Tournament::new(game.clone(), table, bots)
        };
        let mut experiment = tournament.experiment()?;
        experiment.rules = self.rules.over(experiment.rules)?;
        // A fair handicap would follow the rule, and even out whatever it does to the roles.
        if let Some(handicap) = game.handicap.filter(|handicap| handicap.is_fair(&experiment.rules))
        {
            handicap.set(&mut experiment.rules, 0)?;
        }
        experiment.games = self.games;
        experiment.seed = Some(self.seed.or_fresh());
        Ok(experiment)
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let parts = self.parts()?;
        let range = self.range.as_deref().map(read_range).transpose()?;
        let experiment = self.experiment(catalog)?;
        let sides = match parts {
            Some((by, typed)) => Sides::parts(&experiment, by, &typed)?,
            None => Sides::bots(&experiment)?,
        };
        let balance = Balance {
            experiment,
            rule: Entry::of_flag("rule", &self.rule),
            sides,
            metric: self.metric,
            range,
        };
        let stop = interrupt();
        let balanced = balance.run(&Workers::new(self.threads.get(), &stop)?, MONITOR)?;
        print(&balanced, self.format.format)
    }
}

fn print(balanced: &Balanced, format: Format) -> Result<()> {
    let document = balanced.document();
    let (verdict, level) = match balanced.outcome {
        Crossing::Level { at, .. } => ("level", Some(at)),
        Crossing::Unsettled => ("undecided", None),
        Crossing::Never { .. } | Crossing::NoEffect => ("none", None),
    };
    let [value, low, high] = level.map(interval_cells).unwrap_or_default();
    let [a, b] = balanced.names();
    let answer = Grid::new(
        [
            "rule", "value", "low", "high", "verdict", "present", "side_a", "side_b", "metric",
            "games",
        ],
        [row![
            balanced.key,
            value,
            low,
            high,
            verdict,
            balanced.present,
            a,
            b,
            balanced.metric.name(),
            balanced.games
        ]],
    );
    let trials = balanced.trials.iter().map(|(value, trial)| {
        let [difference, low, high] = interval_cells(trial.margin.difference);
        row![value, trial.games(), difference, low, high]
    });
    let trials = Grid::new(["value", "games", "difference", "low", "high"], trials);
    let json = || {
        let mut json = answer.to_json()[0].clone();
        json["answer"] = json!(document.answer);
        json["warnings"] = json!(document.warnings);
        json["tried"] = trials.to_json();
        json
    };
    output::choose(format, || terminal::text(&document), &answer, json)?;
    if format == Format::Csv {
        document.warnings.iter().for_each(|warning| MONITOR.say(warning));
    }
    Ok(())
}
