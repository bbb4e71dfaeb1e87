//! From checked settings to groups and arms, for a file and for a tournament alike.

use std::sync::Arc;

use innsight_core::game::Table;
use innsight_core::input::{Entry, Value};
use innsight_core::{Result, limits, text};
use innsight_engine::bots::spec::make_names_distinct;
use innsight_engine::bots::{BotSpec, expert};
use itertools::Itertools;

use super::group::BOT_PREFIX;
use super::{Arm, Experiment, Group, Metric, Rulesets};
use crate::catalog::ListedGame;

pub(super) const DEFAULT_GAMES: u64 = 1_000;

/// Keys, each with the values that it takes.
pub(super) type Lists = Vec<(String, Vec<Entry>)>;
/// One value for each key of some [`Lists`].
type Point = Vec<(String, Entry)>;

/// Bots at one table. The rules, games and seed are then set in its [`Experiment`].
#[derive(Clone)]
pub struct Tournament {
    pub game: Arc<ListedGame>,
    pub table: &'static Table,
    pub bots: Vec<BotSpec>,
    /// The bot in all other seats, if the contenders are not to meet each other.
    pub field: Option<BotSpec>,
    /// `None` is one for each bot if they fit, or else the fewest.
    pub seats: Option<Entry>,
    /// Every combination of these values is an arm.
    pub sweep: Lists,
}

impl Tournament {
    pub fn new(game: Arc<ListedGame>, table: &'static Table, bots: Vec<BotSpec>) -> Self {
        Self { game, table, bots, field: None, seats: None, sweep: Vec::new() }
    }

    /// The tournament under the shipped rules.
    pub fn experiment(self) -> Result<Experiment> {
        let mut experiment = Experiment {
            name: "tournament".into(),
            question: String::new(),
            study: None,
            game: self.game.clone(),
            seed: None,
            games: DEFAULT_GAMES,
            precision: None,
            sprt: None,
            record_decisions: false,
            rules: self.game.ruleset()?,
            rulesets: Rulesets::default(),
            positions: Default::default(),
            handicaps: Default::default(),
            groups: Vec::new(),
            arms: Vec::new(),
        };
        let repeated = (self.sweep.iter())
            .duplicates_by(|(key, _)| experiment.rules.proper_key(key))
            .find_map(|(_, values)| values.first());
        if let Some(value) = repeated {
            return Err(value.error("this key is given twice; keep one"));
        }
        let group = self.group(&Entry::of_flag("bot", ""))?;
        experiment.add_group(group, &Entry::of_flag("sweep", ""))?;
        Ok(experiment)
    }

    /// `listed` is where the bots were named, for errors.
    pub(super) fn group(self, listed: &Entry) -> Result<Group> {
        let Self { table, mut bots, field, seats, sweep, .. } = self;
        check_bot_count(bots.len(), listed)?;
        let mut field = field.filter(|_| *table.seats.end() > 1);
        make_names_distinct(bots.iter_mut().chain(&mut field));
        let seats = match seats {
            Some(seats) => seats.whole(table.seats.clone())?,
            None if field.is_none() && table.seats.contains(&bots.len()) => bots.len(),
            None => *table.seats.start(),
        };
        let lineups = checked_lineups(bots.len(), seats, field.is_some(), listed)?;
        Ok(Group {
            name: table.name.into(),
            table: table.name,
            seats,
            bots,
            field,
            metric: if seats == 1 { Metric::Score } else { Metric::Win },
            quota: None,
            max_games: None,
            set: Vec::new(),
            sweep,
            control: false,
            lineups,
            arms: 0..0,
        })
    }
}

pub(super) fn check_bot_count(count: usize, listed: &Entry) -> Result<()> {
    if (1..=limits::BOTS).contains(&count) {
        return Ok(());
    }
    Err(listed.error(format!("there must be 1 to {} bots, not {count}", limits::BOTS)))
}

/// Reads `KEY=4,5,6` or `KEY=4..9`, with both ends included. A list stands in brackets.
pub(crate) fn read_sweep(typed: &str) -> Result<(String, Vec<Entry>)> {
    let (key, all) = Entry::assignment("--sweep", typed)?;
    let text = all.text()?;
    let mut depth = 0;
    let items = text.split(|c: char| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0 && matches!(c, ',' | ';')
    });
    let part = |text: &str| all.with(Value::Text(text.trim().into()));
    let mut values = Vec::new();
    for item in items.filter(|item| !item.trim().is_empty()) {
        let Some((low, high)) = item.split_once("..") else {
            values.push(part(item));
            continue;
        };
        let low = part(low).whole(i32::MIN..=i32::MAX)?;
        let high = part(high.trim_start_matches('=')).whole(low..=i32::MAX)?;
        let range = (low..=high).take(limits::ARMS + 1);
        values.extend(range.map(|value| all.with(Value::Whole(value.into()))));
        if values.len() > limits::ARMS {
            return Err(all.error(too_many_arms()));
        }
    }
    if values.is_empty() {
        return Err(all.expected("values such as 4,5,6 or 4..9"));
    }
    Ok((text::fold(&key), values))
}

impl Experiment {
    /// Other `bots` and another `field` at the table of the first arm, with all else as it is.
    pub(crate) fn with_players(&self, bots: Vec<BotSpec>, field: Option<BotSpec>) -> Result<Self> {
        let group = self.group_of(0);
        let table = self.game.table(Some(&Entry::of_flag("table", group.table)))?;
        self.with_one_arm(table, group.seats, bots, field)
    }

    /// The players of the first arm at another `table`.
    pub(crate) fn at_table(&self, table: &'static Table, seats: usize) -> Result<Self> {
        let group = self.group_of(0);
        self.with_one_arm(table, seats, group.bots.clone(), group.field.clone())
    }

    fn with_one_arm(
        &self,
        table: &'static Table,
        seats: usize,
        bots: Vec<BotSpec>,
        field: Option<BotSpec>,
    ) -> Result<Self> {
        let seats = Some(Entry::of_flag("seats", seats));
        let tournament =
            Tournament { field, seats, ..Tournament::new(self.game.clone(), table, bots) };
        let Self { groups, arms, .. } = tournament.experiment()?;
        Ok(Self { groups, arms, ..self.clone() })
    }

    /// Seats so many players at every table that has a choice, or as nearly so many as it can.
    pub(crate) fn reseat(&mut self, seats: &Entry) -> Result<()> {
        let sizes = |group: &Group| {
            let table = self.game.tables().iter().find(|table| table.name == group.table);
            table.map_or(group.seats..=group.seats, |table| table.seats.clone())
        };
        let mut ranges = self.groups.iter().map(sizes).collect_vec();
        let all_ranges = ranges.clone();
        if ranges.iter().any(|range| range.start() < range.end()) {
            ranges.retain(|range| range.start() < range.end());
        }
        let fewest = ranges.iter().map(|range| *range.start()).min().unwrap_or(1);
        let most = ranges.iter().map(|range| *range.end()).max().unwrap_or(1);
        let wanted = seats.whole(fewest..=most)?;
        for (group, range) in self.groups.iter_mut().zip(all_ranges) {
            group.seats = wanted.clamp(*range.start(), *range.end());
            group.lineups =
                checked_lineups(group.bots.len(), group.seats, group.field.is_some(), seats)?;
        }
        Ok(())
    }

    /// Adds `group` with an arm for each point of its sweep. Errors name `place`.
    pub(super) fn add_group(&mut self, mut group: Group, place: &Entry) -> Result<()> {
        let first = self.arms.len();
        let mut points = points(&group.sweep, place)?;
        if group.control {
            points.insert(0, Vec::new());
        }
        for swept in points {
            if self.arms.len() == limits::ARMS {
                return Err(place.error(too_many_arms()));
            }
            let name = labelled(&group.name, &swept);
            if name.chars().count() > limits::NAME_CHARS {
                return Err(place.error(format!(
                    "the arm name `{}` is longer than the limit of {} characters",
                    text::excerpt(&name),
                    limits::NAME_CHARS
                )));
            }
            if self.arms.iter().any(|arm| arm.name == name) {
                return Err(place.error(format!(
                    "two arms are called `{name}`; give each its own `name` and sweep each value once"
                )));
            }
            let bots = self.swept_bots(&group, &swept)?;
            self.arms.push(Arm { name, group: self.groups.len(), swept, bots });
        }
        group.arms = first..self.arms.len();
        self.groups.push(group);
        Ok(())
    }

    /// The contenders of `group` with the parameters that `point` gives them, and then its field.
    fn swept_bots(&self, group: &Group, point: &Point) -> Result<Vec<BotSpec>> {
        let mut params = Vec::new();
        for (key, value) in point {
            let Some(key) = key.strip_prefix(BOT_PREFIX) else { continue };
            if key == "name" {
                return Err(value.error("a bot's name cannot be swept"));
            }
            if self.names_a_file(group, key) {
                return Err(value.error(format!(
                    "a run could not keep a copy of a swept `{key}`; list one bot for each file instead"
                )));
            }
            if key == expert::FIT {
                return Err(
                    value.error("one fit serves a whole sweep, so its length cannot be swept")
                );
            }
            params.push((key.to_string(), value.clone()));
        }
        let mut bots = group.bots.clone();
        bots.iter_mut().try_for_each(|bot| bot.change(params.clone()))?;
        bots.extend(group.field.clone());
        Ok(bots)
    }

    /// Whether the parameter `key` of some bot of `group` is a file, such as a network.
    fn names_a_file(&self, group: &Group, key: &str) -> bool {
        let kinds = group.bots.iter().filter_map(|bot| self.game.bot_kind(&bot.kind));
        kinds.flat_map(|kind| &kind.params).any(|param| param.is_asset && param.name == key)
    }
}

fn too_many_arms() -> String {
    format!("this makes more than the limit of {} arms; sweep fewer values", limits::ARMS)
}

/// Every way to take one value from each of `lists`. Errors name `place`.
pub(super) fn points(lists: &Lists, place: &Entry) -> Result<Vec<Point>> {
    let count = lists.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len()));
    if count > limits::ARMS {
        return Err(place.error(too_many_arms()));
    }
    let choices =
        lists.iter().map(|(key, values)| values.iter().map(|value| (key.clone(), value.clone())));
    Ok(choices.multi_cartesian_product().collect())
}

pub(super) fn labelled(name: &str, point: &[(String, Entry)]) -> String {
    let values: String = point.iter().map(|(key, value)| format!(" {key}={value}")).collect();
    text::inert(&format!("{name}{values}"))
}

/// The line-ups of so many bots. Errors name `place`.
fn checked_lineups(
    bots: usize,
    seats: usize,
    has_field: bool,
    place: &Entry,
) -> Result<Vec<Vec<usize>>> {
    let lineups = lineups(bots, seats, has_field);
    if lineups.len() > limits::LINEUPS {
        return Err(place.error(format!(
            "these bots make more than {} line-ups; use fewer seats or a `field`",
            limits::LINEUPS
        )));
    }
    Ok(lineups)
}

/// Each bot against the field, or else every way to choose a table of different bots. With fewer
/// bots than seats, they take the seats in turn, each as often as the others.
/// To bound the work, it stops at one line-up more than the limit.
fn lineups(bots: usize, seats: usize, has_field: bool) -> Vec<Vec<usize>> {
    if has_field {
        // The field comes after the contenders among an arm's bots.
        return (0..bots).map(|bot| [vec![bot], vec![bots; seats - 1]].concat()).collect();
    }
    if bots > seats {
        return (0..bots).combinations(seats).take(limits::LINEUPS + 1).collect();
    }
    let shifts = if seats.is_multiple_of(bots) { 1 } else { bots };
    (0..shifts).map(|shift| (0..seats).map(|seat| (seat + shift) % bots).collect()).collect()
}
