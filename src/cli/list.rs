//! `innsight list`.

use include_dir::include_dir;
use innsight_core::input::{Entry, Shipped};
use innsight_core::{Error, ErrorKind, Result, text};
use innsight_engine::bots::AnyBotKind;
use innsight_lab::catalog::Catalog;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::terminal::{table, wrapped};
use serde_json::{Value as Json, json};

use super::flags::FormatFlag;
use super::vocabulary::Vocabulary;
use super::{examples, output};

static POSITIONS: Shipped = Shipped(include_dir!("$CARGO_MANIFEST_DIR/examples/positions"));

const COLUMNS: [&str; 4] = ["type", "name", "detail", "about"];
const GRAMMAR: &str = "A rule is `never` or `always`, some moves, and perhaps `if` and a condition. In the moves, * stands for any words and | parts alternatives. A condition compares quantities with =, !=, <, <=, > or >=, and joins them with `and`, `or` and `not`.";

/// List the games, bots and experiments, and the moves and quantities that a rule can name
#[derive(clap::Args)]
#[command(after_help = examples::LIST)]
pub(super) struct Args {
    /// Print the file of this shipped experiment, bot, position or game's ruleset, to copy and change
    name: Option<String>,
    /// Show only what the rules of `ask` can name in this game, in full
    #[arg(long, conflicts_with = "name")]
    game: Option<String>,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if let Some(name) = &self.name {
            return output::print(source(catalog, name)?);
        }
        if let Some(game) = Entry::of_option("game", self.game) {
            let words = Vocabulary::of(&*catalog.game(Some(&game))?)?;
            let grid = Grid::new(COLUMNS, words.rows());
            let text = || format!("{}\n{}", wrapped(GRAMMAR, ""), words.text(true));
            return output::choose(self.format.format, text, &grid, || words.json());
        }
        let list = List::of(catalog)?;
        output::choose(self.format.format, || list.text(), &list.grid(), || list.json())
    }
}

/// The text of the shipped file called `name`.
fn source(catalog: &Catalog, name: &str) -> Result<&'static str> {
    let mut all = [catalog.experiment_files(), catalog.presets.files(), POSITIONS.files()].concat();
    let rule_files = catalog.games().iter().flat_map(|game| game.rule_files());
    all.extend(rule_files.map(|&(file, text)| (file.trim_end_matches(".toml"), text)));
    let names: Vec<&str> = all.iter().map(|&(name, _)| name).collect();
    let Some(index) = text::find(name, &names) else {
        let hint = text::suggest(name, &names);
        let problem = format!("no shipped file is called `{}`; {hint}", text::excerpt(name));
        return Err(Error::new(ErrorKind::UnknownName, problem));
    };
    Ok(all[index].1)
}

/// One row for each file: its name, and its values under `keys`.
fn summaries(files: &[(&str, &str)], keys: [&str; 2]) -> Result<Grid> {
    let mut grid = Grid::new(["name", keys[0], keys[1]], []);
    for (name, toml) in files {
        let file = Entry::from_toml(toml, name)?;
        let [first, second] = keys.map(|key| file.peek(key).map(Entry::to_string));
        grid.rows.push(row![name, first, second]);
    }
    Ok(grid)
}

fn parameters(kind: &AnyBotKind) -> Grid {
    let rows = kind.params.iter().map(|param| row![param.name, param.default, param.about]);
    Grid::new(["parameter", "default", "about"], rows)
}

struct List<'a> {
    game_count: usize,
    tables: Grid,
    /// Each kind of bot, with the games that it plays.
    kinds: Vec<(&'a AnyBotKind, Vec<&'a str>)>,
    bots: Grid,
    experiments: Grid,
    vocabularies: Vec<Vocabulary>,
}

impl<'a> List<'a> {
    fn of(catalog: &'a Catalog) -> Result<Self> {
        let mut tables = Grid::new(["name", "table", "seats", "about"], []);
        let mut kinds: Vec<(&AnyBotKind, Vec<&str>)> = Vec::new();
        for game in catalog.games() {
            for table in game.tables() {
                let (min, max) = (table.seats.start(), table.seats.end());
                let seats = if min == max { min.to_string() } else { format!("{min} to {max}") };
                let about = format!("{}; {}", game.about(), table.about);
                tables.rows.push(row![game.name(), table.name, seats, about]);
            }
            for kind in game.bot_kinds() {
                match kinds.iter_mut().find(|(known, _)| known.name == kind.name) {
                    Some((_, games)) => games.push(game.name()),
                    None => kinds.push((kind, vec![game.name()])),
                }
            }
        }
        Ok(Self {
            game_count: catalog.games().len(),
            tables,
            kinds,
            vocabularies: catalog
                .games()
                .iter()
                .map(|game| Vocabulary::of(game))
                .collect::<Result<_>>()?,
            bots: summaries(&catalog.presets.files(), ["kind", "about"])?,
            experiments: summaries(&catalog.experiment_files(), ["game", "question"])?,
        })
    }

    fn text(&self) -> String {
        let mut out = format!("Games\n{}\n", table(&self.tables));
        out += "Kinds of bot, as KIND or KIND:key=value,key=value; each also takes name=LABEL,\n";
        out += "never=MOVES and always=MOVES, as in never=smuggle if round = 1\n";
        for (kind, games) in &self.kinds {
            let only = match games.len() < self.game_count {
                true => format!(" ({} only)", text::and_list(games)),
                false => String::new(),
            };
            out += &format!("\n{}{only}: {}\n", kind.name, kind.about);
            for line in table(&parameters(kind)).lines().skip(1) {
                out += &format!("  {line}\n");
            }
        }
        out += &format!("\nNamed bots\n{}", table(&self.bots));
        out += &format!("\nExperiments\n{}", table(&self.experiments));
        out += &format!("\nExample positions\n{}", wrapped(&POSITIONS.names().join(", "), ""));
        out += &format!("\nYour own rules\n{}", wrapped(GRAMMAR, ""));
        out += "`innsight list --game NAME` shows all of a game's moves.\n";
        out.extend(self.vocabularies.iter().map(|words| format!("\n{}", words.text(false))));
        out
    }

    fn grid(&self) -> Grid {
        let mut rows = Vec::new();
        rows.extend(self.tables.rows.iter().map(|r| row!["game", r[0], r[1], r[3]]));
        for (kind, _) in &self.kinds {
            rows.push(row!["kind", kind.name, "", kind.about]);
            for param in &kind.params {
                let default = format!("{}={}", param.name, param.default);
                rows.push(row!["parameter", kind.name, default, param.about]);
            }
        }
        rows.extend(self.bots.rows.iter().map(|r| row!["bot", r[0], r[1], r[2]]));
        rows.extend(self.experiments.rows.iter().map(|r| row!["experiment", r[0], r[1], r[2]]));
        rows.extend(self.vocabularies.iter().flat_map(Vocabulary::rows));
        Grid::new(COLUMNS, rows)
    }

    fn json(&self) -> Json {
        let kinds = self.kinds.iter().map(|(kind, games)| {
            let parameters = parameters(kind).to_json();
            json!({"name": kind.name, "about": kind.about, "games": games, "parameters": parameters})
        });
        json!({
            "games": self.tables.to_json(),
            "kinds": kinds.collect::<Json>(),
            "bots": self.bots.to_json(),
            "experiments": self.experiments.to_json(),
            "vocabulary": self.vocabularies.iter().map(Vocabulary::json).collect::<Json>(),
        })
    }
}
