//! Reads and checks an experiment file.

use std::path::Path;

use innsight_core::game::Table;
use innsight_core::input::{Entry, Fields, Value, check_version};
use innsight_core::{Result, limits, text};
use itertools::Itertools;

use super::design::{DEFAULT_GAMES, Lists, check_bot_count, labelled, points};
use super::group::Quota;
use super::{Experiment, Group, Metric, Positions, Rulesets, Tournament};
use crate::catalog::Catalog;

const FORMAT_VERSION: u32 = 1;
/// A sequential test nearly always stops long before this.
pub(crate) const DEFAULT_SPRT_GAMES: u64 = 100_000;
const DEFAULT_SPRT_MARGIN: f64 = 0.05;

const EXPERIMENT_KEYS: [&str; 13] = [
    "format_version",
    "question",
    "study",
    "game",
    "seed",
    "games",
    "precision",
    "sprt",
    "record",
    "rules",
    "rulesets",
    "positions",
    "arm",
];
/// These may stand in an `[[arm]]`, or at the top for all arms.
const ARM_KEYS: [&str; 12] = [
    "name",
    "table",
    "tables",
    "seats",
    "bots",
    "field",
    "metric",
    "max_games",
    "set",
    "sweep",
    "control",
    "each",
];
/// In an `[[arm]]` only: its own games, for every `per` games of the experiment.
const QUOTA_KEYS: [&str; 2] = ["games", "per"];

/// Reads `true`, `false` or the smallest edge in win rate that matters.
pub fn read_sprt_margin(entry: &Entry) -> Result<Option<f64>> {
    match entry.number(f64::MIN..=f64::MAX) {
        Ok(_) => entry.number(0.001..=0.4).map(Some),
        Err(_) => Ok(entry.flag()?.then_some(DEFAULT_SPRT_MARGIN)),
    }
}

fn read_games(entry: &Entry) -> Result<u64> {
    entry.whole(1..=limits::GAMES)
}

impl Experiment {
    /// `stem` names the experiment if the file does not.
    pub fn read(catalog: &Catalog, file: &Entry, stem: &str) -> Result<Self> {
        check_version(file, FORMAT_VERSION)?;
        let top = file.fields(&[&EXPERIMENT_KEYS[..], &ARM_KEYS].concat())?;
        let game = catalog.game(top.get("game"))?;
        let positions = top.read("positions", Positions::read)?.unwrap_or_default();
        let mut rules = game.ruleset()?;
        positions.apply_rules(&mut rules)?;
        match top.get("rules") {
            Some(Entry { value: Value::Text(name), origin, .. }) => {
                let folder = Path::new(&*origin.source).parent().unwrap_or(Path::new(""));
                rules.apply_file(&folder.join(name))?;
            }
            Some(changes) => rules.apply(changes)?,
            None => {}
        }
        top.read("set", |changes| rules.apply(changes))?;
        if let (Some(_), Some(precision)) = (top.get("games"), top.get("precision")) {
            return Err(precision.error("give `games` or `precision`, not both"));
        }
        let sprt = top.read("sprt", read_sprt_margin)?.flatten();
        let games = top.read("games", read_games)?;
        let mut experiment = Self {
            name: top.read("name", Entry::name)?.unwrap_or_else(|| text::inert(stem)),
            question: text::inert(&top.read("question", Entry::text)?.unwrap_or_default()),
            study: top.get("study").cloned(),
            game,
            seed: top.read("seed", |e| e.whole(0..=u64::MAX))?,
            games: games.unwrap_or(if sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES }),
            precision: top.read("precision", |e| e.number(1e-6..=1e6))?,
            sprt,
            record_decisions: top.read("record", |e| e.choice(&["decisions"]))?.is_some(),
            rules,
            rulesets: top.read("rulesets", Rulesets::read)?.unwrap_or_default(),
            positions,
            handicaps: Default::default(),
            groups: Vec::new(),
            arms: Vec::new(),
        };
        let blank = file.with(Value::Table(Vec::new()));
        for arm in top.get("arm").map_or(vec![blank], Entry::items) {
            let own = arm.fields(&[&ARM_KEYS[..], &QUOTA_KEYS].concat())?;
            experiment.add(&Scope { own, top: &top, place: &arm })?;
        }
        if experiment.arms.is_empty() {
            return Err(top.error("there is no table to play at"));
        }
        Ok(experiment)
    }

    fn add(&mut self, scope: &Scope<'_>) -> Result<()> {
        let own = scope.own.get("table").or(scope.own.get("tables"));
        let tables: Vec<&'static Table> = match own.or(scope.get("table")).or(scope.get("tables")) {
            Some(names) => {
                names.list().iter().map(|name| self.game.table(Some(name))).try_collect()?
            }
            None => vec![self.game.table(None)?],
        };
        let each = scope.get("each");
        for table in &tables {
            let base = self.read_group(scope, table, tables.len() > 1)?;
            for point in points(&read_lists(each)?, each.unwrap_or(scope.place))? {
                let mut group = Group { name: labelled(&base.name, &point), ..base.clone() };
                group.set.retain(|(key, _)| point.iter().all(|(each, _)| each != key));
                group.set.extend(point);
                self.add_group(group, scope.get("sweep").unwrap_or(scope.place))?;
            }
        }
        Ok(())
    }

    fn read_group(
        &self,
        scope: &Scope<'_>,
        table: &'static Table,
        one_of_several: bool,
    ) -> Result<Group> {
        let listed = scope.get("bots").map_or_else(|| scope.top.need("bots"), Ok)?;
        let specs = listed.items();
        // Checked before any of them is read, since reading a bot may open files.
        check_bot_count(specs.len(), listed)?;
        let has_rivals = *table.seats.end() > 1;
        let field =
            scope.get("field").filter(|field| has_rivals && field.choice(&["none"]).is_err());
        // One `seats` can serve several tables, of which some have only one size.
        let has_own_size = one_of_several && table.seats.start() == table.seats.end();
        let tournament = Tournament {
            game: self.game.clone(),
            table,
            bots: specs.iter().map(|spec| self.game.bot(spec)).collect::<Result<_>>()?,
            field: field.map(|spec| self.game.bot(spec)).transpose()?,
            seats: scope.get("seats").filter(|_| !has_own_size).cloned(),
            sweep: read_lists(scope.get("sweep"))?,
        };
        let mut group = tournament.group(listed)?;
        if let Some(name) = scope.own.read("name", Entry::name)? {
            group.name = if one_of_several { format!("{name} {}", table.name) } else { name };
        }
        let metric = scope.get("metric").map(|e| e.choice(&Metric::NAMES)).transpose()?;
        if let Some(metric) = metric.filter(|_| group.seats > 1) {
            group.metric = Metric::ALL[metric];
        }
        let per = scope.own.read("per", read_games)?.unwrap_or(self.games);
        group.quota = scope.own.read("games", read_games)?.map(|games| Quota { games, per });
        if let (None, Some(per)) = (group.quota, scope.own.get("per")) {
            return Err(per.error("this needs the arm's `games` beside it"));
        }
        group.max_games = scope.get("max_games").map(read_games).transpose()?;
        scope.own.read("set", |changes| flatten(changes, "", &mut group.set))?;
        let control = scope.get("control").map(Entry::flag).transpose()?.unwrap_or(false);
        group.control = control && !group.sweep.is_empty();
        Ok(group)
    }
}

/// An `[[arm]]`'s keys, over those at the top of the file.
struct Scope<'a> {
    own: Fields,
    top: &'a Fields,
    /// The arm itself, for errors.
    place: &'a Entry,
}

impl Scope<'_> {
    fn get(&self, key: &str) -> Option<&Entry> {
        self.own.get(key).or_else(|| self.top.get(key))
    }
}

/// Turns nested tables into dotted keys. A table with a `value` is a rule, and stays whole.
fn flatten(entry: &Entry, prefix: &str, pairs: &mut Vec<(String, Entry)>) -> Result<()> {
    for (key, value) in entry.pairs()? {
        let key = format!("{prefix}{}", text::fold(key));
        match value.value {
            Value::Table(_) if value.peek("value").is_none() => {
                flatten(value, &format!("{key}."), pairs)?
            }
            _ if pairs.iter().any(|(seen, _)| *seen == key) => {
                return Err(value.error("this key is given twice; keep one"));
            }
            _ if pairs.len() >= limits::ARMS => {
                return Err(value.error("there are too many keys here"));
            }
            _ => pairs.push((key, value.clone())),
        }
    }
    Ok(())
}

/// Reads a table of lists, as in `sweep` and `each`.
fn read_lists(table: Option<&Entry>) -> Result<Lists> {
    let mut pairs = Vec::new();
    if let Some(table) = table {
        flatten(table, "", &mut pairs)?;
    }
    if let Some((_, empty)) = pairs.iter().find(|(_, list)| list.items().is_empty()) {
        return Err(empty.expected("a list with at least one value"));
    }
    Ok(pairs.into_iter().map(|(key, list)| (key, list.items())).collect())
}
