//! `innsight list`.

use include_dir::include_dir;
use serde_json::json;

use super::examples;
use super::flags::FormatFlag;
use super::output;
use crate::bots::{KindInfo, spec};
use crate::catalog::Catalog;
use crate::experiment;
use crate::grid::{Grid, row};
use crate::input::{Entry, Shipped};
use crate::report::terminal;
use crate::{Error, Result, text};

static POSITIONS: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/examples/positions"));

/// List the games, bots and experiments, with their parameters
#[derive(clap::Args)]
#[command(after_help = examples::LIST)]
pub(super) struct Args {
    /// Print the file of this shipped experiment, bot, position or game's ruleset, to copy and change
    name: Option<String>,
    #[command(flatten)]
    format: FormatFlag,
}

fn source(catalog: &Catalog, name: &str) -> Result<&'static str> {
    let games: Vec<&str> = catalog.registry.games().iter().map(|game| game.name()).collect();
    let mut rulesets = catalog.registry.games().iter().flat_map(|game| game.rule_files());
    let ruleset =
        rulesets.find(|(file, _)| text::fold(file) == text::fold(&format!("{name}.toml"))).copied();
    experiment::SHIPPED
        .source(name)
        .or_else(|| spec::SHIPPED.source(name))
        .or_else(|| POSITIONS.source(name))
        .or(ruleset)
        .or_else(|| catalog.own_experiments().find(|(own, _)| text::fold(own) == text::fold(name)))
        .map(|(_, text)| text)
        .ok_or_else(|| {
            let hint = text::suggest(
                name,
                &[experiment::SHIPPED.names(), spec::SHIPPED.names(), POSITIONS.names(), games]
                    .concat(),
            );
            Error::input(format!("no shipped file is called `{}`; {hint}", text::excerpt(name)))
        })
}

/// One row for each shipped file: its name, and its values under `keys`.
fn files(shipped: &Shipped, keys: [&str; 2]) -> Result<Grid> {
    let line = |name: &str| {
        let file = shipped.open(name)?.map(|(_, file)| file);
        let [a, b] =
            keys.map(|key| file.as_ref().and_then(|file| file.peek(key)).map(Entry::to_string));
        Ok(row![name, a, b])
    };
    Ok(Grid::new(
        ["name", keys[0], keys[1]],
        shipped.names().into_iter().map(line).collect::<Result<Vec<_>>>()?,
    ))
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if let Some(name) = &self.name {
            return output::print(source(catalog, name)?);
        }
        let mut games = Grid::new(["name", "table", "seats", "about"], []);
        let mut kinds: Vec<(&KindInfo, Vec<&str>)> = Vec::new();
        for game in catalog.registry.games() {
            games.rows.extend(game.tables().iter().map(|table| {
                let (least, most) = (table.seats.start(), table.seats.end());
                let seats =
                    if least == most { least.to_string() } else { format!("{least} to {most}") };
                row![game.name(), table.name, seats, format!("{}; {}", game.about(), table.about)]
            }));
            for kind in game.kinds() {
                match kinds.iter_mut().find(|(known, _)| known.name == kind.name) {
                    Some((_, games)) => games.push(game.name()),
                    None => kinds.push((kind, vec![game.name()])),
                }
            }
        }
        let params = |kind: &KindInfo| {
            Grid::new(
                ["parameter", "default", "about"],
                kind.params.iter().map(|p| row![p.name, p.default, p.about]),
            )
        };
        let bots = files(&spec::SHIPPED, ["kind", "about"])?;
        let mut experiments = files(&experiment::SHIPPED, ["game", "question"])?;
        for (name, toml) in catalog.own_experiments() {
            let file = Entry::from_toml(toml, name)?;
            let [game, question] =
                ["game", "question"].map(|key| file.peek(key).map(Entry::to_string));
            experiments.rows.push(row![name, game, question]);
        }

        let mut flat = Grid::new(
            ["type", "name", "detail", "about"],
            games.rows.iter().map(|r| row!["game", r[0], r[1], r[3]]),
        );
        for (kind, _) in &kinds {
            flat.rows.push(row!["kind", kind.name, "", kind.about]);
            flat.rows.extend(kind.params.iter().map(|p| {
                row!["parameter", kind.name, format!("{}={}", p.name, p.default), p.about]
            }));
        }
        flat.rows.extend(
            bots.rows
                .iter()
                .map(|r| row!["bot", r[0], r[1], r[2]])
                .chain(experiments.rows.iter().map(|r| row!["experiment", r[0], r[1], r[2]])),
        );
        let text = || {
            let mut out = format!(
                "Games\n{}\nKinds of bot, as KIND or KIND:key=value,key=value; each also takes name=LABEL\n",
                terminal::table(&games)
            );
            for (kind, games) in &kinds {
                let only = if games.len() < catalog.registry.games().len() {
                    format!(" ({} only)", text::and_list(games))
                } else {
                    String::new()
                };
                out += &format!("\n{}{only}: {}\n", kind.name, kind.about);
                terminal::table(&params(kind))
                    .lines()
                    .skip(1)
                    .for_each(|line| out += &format!("  {line}\n"));
            }
            out + &format!(
                "\nNamed bots\n{}\nExperiments\n{}\nExample positions\n{}",
                terminal::table(&bots),
                terminal::table(&experiments),
                terminal::wrapped(&POSITIONS.names().join(", "), "")
            )
        };
        let kind = |(kind, games): &(&KindInfo, Vec<&str>)| json!({"name": kind.name, "about": kind.about, "games": games, "parameters": params(kind).to_json()});
        output::choose(
            self.format.format,
            text,
            &flat,
            || json!({"games": games.to_json(), "kinds": kinds.iter().map(kind).collect::<Vec<_>>(), "bots": bots.to_json(), "experiments": experiments.to_json()}),
        )
    }
}
