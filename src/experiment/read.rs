//! Reads and checks an experiment file.

use std::path::Path;

use super::group::BOT_PREFIX;
use super::{Arm, Experiment, Group, Metric};
use crate::bots::spec::make_names_distinct;
use crate::game::Table;
use crate::input::{Entry, Fields, Value, check_version};
use crate::registry::{GameKind, Registry};
use crate::{Result, limits, text};

const FORMAT_VERSION: u32 = 1;
const DEFAULT_GAMES: u64 = 1_000;
/// A sequential test nearly always stops long before this.
pub(crate) const DEFAULT_SPRT_GAMES: u64 = 100_000;
const DEFAULT_SPRT_MARGIN: f64 = 0.05;

const EXPERIMENT_KEYS: [&str; 11] = [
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

/// Reads `true`, `false` or the smallest edge in win rate that matters.
pub(crate) fn read_sprt_margin(entry: &Entry) -> Result<Option<f64>> {
    match entry.number(f64::MIN..=f64::MAX) {
        Ok(_) => entry.number(0.001..=0.4).map(Some),
        Err(_) => Ok(entry.flag()?.then_some(DEFAULT_SPRT_MARGIN)),
    }
}

impl Experiment {
    /// `stem` names the experiment if the file does not.
    pub(crate) fn read(registry: &Registry, file: &Entry, stem: &str) -> Result<Self> {
        check_version(file, FORMAT_VERSION)?;
        let top = file.fields(&[&EXPERIMENT_KEYS[..], &ARM_KEYS].concat())?;
        let game = registry.game(top.get("game"))?;
        let mut rules = game.ruleset()?;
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
        let games = top.read("games", |e| e.whole(1..=limits::GAMES))?;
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
            groups: Vec::new(),
            arms: Vec::new(),
        };
        let blank = file.with(Value::Table(Vec::new()));
        for arm in top.get("arm").map_or(vec![blank], Entry::items) {
            experiment.add(&Scope { own: arm.fields(&ARM_KEYS)?, top: &top })?;
        }
        if experiment.arms.is_empty() {
            return Err(top.error("there is no table to play at"));
        }
        Ok(experiment)
    }

    fn add(&mut self, scope: &Scope<'_>) -> Result<()> {
        let own = |key| scope.own.get(key);
        let named = own("table").or(own("tables")).or(scope.get("table")).or(scope.get("tables"));
        let tables: Vec<&Table> = match named {
            Some(names) => names
                .list()
                .iter()
                .map(|name| self.game.table(Some(name)))
                .collect::<Result<_>>()?,
            None => vec![self.game.table(None)?],
        };
        for table in &tables {
            let base = read_group(&*self.game, scope, table, tables.len() > 1)?;
            for point in points(&read_lists(scope.get("each"))?, scope.get("each"))? {
                let (name, first) = (labelled(&base.name, &point), self.arms.len());
                let mut group = Group { name, ..base.clone() };
                group.set.retain(|(key, _)| point.iter().all(|(each, _)| each != key));
                group.set.extend(point);
                self.add_arms(&group, scope)?;
                group.arms = first..self.arms.len();
                self.groups.push(group);
            }
        }
        Ok(())
    }

    fn add_arms(&mut self, group: &Group, scope: &Scope<'_>) -> Result<()> {
        let points = points(&group.sweep, scope.get("sweep"))?;
        for swept in group.control.then(Vec::new).into_iter().chain(points) {
            if self.arms.len() == limits::ARMS {
                return Err(scope.own.error(too_many_arms()));
            }
            let name = labelled(&group.name, &swept);
            if name.chars().count() > limits::NAME_CHARS {
                let (start, most) = (text::excerpt(&name), limits::NAME_CHARS);
                return Err(scope.own.error(format!(
                    "the arm name `{start}` is longer than the limit of {most} characters"
                )));
            }
            if self.arms.iter().any(|arm| arm.name == name) {
                return Err(scope.own.error(format!("two arms are called `{name}`; give each its own `name` and sweep each value once")));
            }
            let params: Vec<_> = swept
                .iter()
                .filter_map(|(key, value)| {
                    Some((key.strip_prefix(BOT_PREFIX)?.to_string(), value.clone()))
                })
                .collect();
            if let Some((_, name)) = params.iter().find(|(key, _)| key == "name") {
                return Err(name.error("a bot's name cannot be swept"));
            }
            let mut bots = group.bots.clone();
            bots.iter_mut().try_for_each(|bot| bot.change(params.clone()))?;
            bots.extend(group.field.clone());
            self.arms.push(Arm { name, group: self.groups.len(), swept, bots });
        }
        Ok(())
    }
}

/// An `[[arm]]`'s keys, over those at the top of the file.
struct Scope<'a> {
    own: Fields,
    top: &'a Fields,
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
fn read_lists(table: Option<&Entry>) -> Result<Vec<(String, Vec<Entry>)>> {
    let mut lists = Vec::new();
    table.map(|table| flatten(table, "", &mut lists)).transpose()?;
    let read = |(key, list): (String, Entry)| match list.items() {
        values if values.is_empty() => Err(list.expected("a list with at least one value")),
        values => Ok((key, values)),
    };
    lists.into_iter().map(read).collect()
}

fn too_many_arms() -> String {
    format!("this makes more than the limit of {} arms; sweep fewer values", limits::ARMS)
}

/// Every way to take one value from each of `lists`, which were read from `table`.
fn points(
    lists: &[(String, Vec<Entry>)],
    table: Option<&Entry>,
) -> Result<Vec<Vec<(String, Entry)>>> {
    let count = lists.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len()));
    if let Some(table) = table.filter(|_| count > limits::ARMS) {
        return Err(table.error(too_many_arms()));
    }
    let point = |mut n: usize| {
        let pick = |(key, values): &(String, Vec<Entry>)| {
            let value = values[n % values.len()].clone();
            n /= values.len();
            (key.clone(), value)
        };
        let mut point: Vec<_> = lists.iter().rev().map(pick).collect();
        point.reverse();
        point
    };
    Ok((0..count).map(point).collect())
}

fn labelled(name: &str, point: &[(String, Entry)]) -> String {
    let values: String = point.iter().map(|(key, value)| format!(" {key}={value}")).collect();
    text::inert(&format!("{name}{values}"))
}

fn read_group(
    game: &(dyn GameKind + 'static),
    scope: &Scope<'_>,
    table: &Table,
    one_of_several: bool,
) -> Result<Group> {
    let listed = scope.get("bots").map_or_else(|| scope.top.need("bots"), Ok)?;
    let specs = listed.items();
    if !(1..=limits::BOTS).contains(&specs.len()) {
        return Err(listed.error(format!(
            "there must be 1 to {} bots, not {}",
            limits::BOTS,
            specs.len()
        )));
    }
    let mut bots: Vec<_> = specs.iter().map(|spec| game.bot(spec)).collect::<Result<_>>()?;
    let (least, most) = (*table.seats.start(), *table.seats.end());
    let field = scope.get("field").filter(|field| most > 1 && field.choice(&["none"]).is_err());
    let mut field = field.map(|spec| game.bot(spec)).transpose()?;
    make_names_distinct(bots.iter_mut().chain(&mut field));
    let seats = match scope.get("seats") {
        // One `seats` can serve several tables, of which some have only one size.
        Some(_) if least == most && one_of_several => least,
        Some(seats) => seats.whole(least..=most)?,
        None if field.is_none() && table.seats.contains(&bots.len()) => bots.len(),
        None => least,
    };
    let metric = scope.get("metric").map(|e| e.choice(&Metric::NAMES)).transpose()?;

    let (mut set, sweep) = (Vec::new(), read_lists(scope.get("sweep"))?);
    scope.own.read("set", |changes| flatten(changes, "", &mut set))?;
    let control = scope.get("control").map(Entry::flag).transpose()?.unwrap_or(false);
    Ok(Group {
        name: match scope.own.read("name", Entry::name)? {
            Some(name) if one_of_several => format!("{name} {}", table.name),
            name => name.unwrap_or(table.name.into()),
        },
        table: table.name,
        seats,
        lineups: lineups(bots.len(), seats, field.is_some()).ok_or_else(|| {
            listed.error(format!(
                "these bots make more than {} line-ups; use fewer seats or a `field`",
                limits::LINEUPS
            ))
        })?,
        bots,
        field,
        metric: if seats == 1 {
            Metric::Score
        } else {
            metric.map_or(Metric::Win, |i| Metric::ALL[i])
        },
        max_games: scope.get("max_games").map(|e| e.whole(1..=limits::GAMES)).transpose()?,
        set,
        control: control && !sweep.is_empty(),
        sweep,
        arms: 0..0,
    })
}

/// Each bot against the field, or else every way to choose a table of different bots. With fewer
/// bots than seats, they take the seats in turn, each as often as the others.
fn lineups(bots: usize, seats: usize, field: bool) -> Option<Vec<Vec<usize>>> {
    if field {
        return Some(
            (0..bots)
                .map(|bot| (0..seats).map(|seat| if seat == 0 { bot } else { bots }).collect())
                .collect(),
        );
    }
    if bots <= seats {
        let shifts = if seats.is_multiple_of(bots) { 1 } else { bots };
        return Some(
            (0..shifts)
                .map(|shift| (0..seats).map(|seat| (seat + shift) % bots).collect())
                .collect(),
        );
    }
    let mut lineups = vec![Vec::new()];
    for seat in 0..seats {
        let extend = |chosen: &Vec<usize>| -> Vec<Vec<usize>> {
            let next = chosen.last().map_or(0, |last| last + 1)..=bots - (seats - seat);
            next.map(|bot| [&chosen[..], &[bot]].concat()).collect()
        };
        lineups = Some(lineups.iter().flat_map(extend).collect::<Vec<_>>())
            .filter(|all| all.len() <= limits::LINEUPS)?;
    }
    Some(lineups)
}
