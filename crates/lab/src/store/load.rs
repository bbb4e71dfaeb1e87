//! Tallies a `games.csv`, in any order of rows and columns.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::{Error, Result, limits, text};

use super::Manifest;
use super::csv_reader::place_of;
use super::digest::RowsDigest;
use super::games_reader::{GamesReader, Row};
use super::row_format::{COLUMNS, FORFEIT_COLUMN, LIMIT_COLUMN, MOVES_COLUMN};
use crate::experiment::findings::{ArmLayout, Layout, Tally};
use crate::experiment::{Metric, Schedule, SeatResult};

/// The further columns that are taken as measures.
const MAX_MEASURES: usize = 200;

pub struct Loaded {
    pub tally: Tally,
    /// Whether the arms and bots in the file are those of the manifest.
    pub has_its_names: bool,
    /// Whether the rows say what the run wrote, as far as the manifest can tell.
    pub has_its_rows: bool,
    /// Games that lack a seat's row, and were left out.
    pub incomplete: usize,
    /// For each column that is left out of the means though it has whole numbers: its first other
    /// cell.
    pub odd_cells: Vec<Error>,
}

/// What a first reading learns about the file.
struct Survey {
    arms: BTreeMap<String, ArmSurvey>,
    /// Whether the games are in the order in which they were written.
    in_order: bool,
    /// The further columns, and whether each holds numbers.
    measures: Vec<(String, bool)>,
    odd_cells: Vec<Error>,
}

/// What has been seen of one further column.
struct ColumnSurvey {
    column: usize,
    has_number: bool,
    /// Why the first cell that is no whole number is none.
    odd_cell: Option<Error>,
}

#[derive(Default)]
struct ArmSurvey {
    /// The first (game, seat) of each bot, by which bots and arms are put in order.
    bots: HashMap<String, (u64, usize)>,
    /// A bit for each seat.
    seats: u16,
    last_deal: Option<u64>,
}

/// For each arm's name in the file: its place in the layout, and the places of its bots.
type Places = HashMap<String, (usize, HashMap<String, usize>)>;
/// A game's deal, and the seats that have been read so far.
type Unfinished = (u64, BTreeMap<usize, SeatResult>);

fn next_row(rows: &mut GamesReader, stop: &AtomicBool) -> Result<Option<Row>> {
    if stop.load(Ordering::Relaxed) {
        return Err(Error::interrupted());
    }
    rows.next()
}

/// Tallies a file in two readings. In the order in which it was written, that takes memory for
/// the arms and bots alone; in any other order, for the deals.
pub fn load_games(path: &Path, manifest: Option<&Manifest>, stop: &AtomicBool) -> Result<Loaded> {
    let may_be_torn = manifest.is_some_and(Manifest::may_be_torn);
    let survey = Survey::read(path, may_be_torn, stop)?;
    let expected = manifest.map(|manifest| Layout::of(&manifest.experiment)).transpose()?;
    let expected = expected.filter(|layout| survey.places_in(layout).is_some());
    let has_its_names = expected.is_some();
    let mut layout = expected.unwrap_or_else(|| discover(&survey.arms, survey.measures.clone()));
    layout.measures.retain(|(name, _)| {
        survey.measures.iter().any(|(column, _)| text::fold(column) == text::fold(name))
    });
    let places = survey.places_in(&layout).unwrap_or_default();

    let mut rows = GamesReader::open(path, &layout.measures, may_be_torn)?;
    let mut tally = Tally::new(layout);
    let mut waiting: HashMap<(usize, u64), Unfinished> = HashMap::new();
    let mut counted = vec![Runs::default(); tally.layout.arms.len()];
    let mut block = None;
    let mut digest = RowsDigest::default();
    let digested_ids = ..manifest.map_or(0, first_id_beyond_digest);
    while let Some(Row { arm, id, deal, seat, bot, mut result }) = next_row(&mut rows, stop)? {
        let known = places.get(&arm).and_then(|(arm, bots)| Some((*arm, *bots.get(&bot)?)));
        let (arm, bot) =
            known.ok_or_else(|| rows.csv.error("the file changed while it was being read"))?;
        result.bot = bot;
        let (its_deal, seats) = waiting.entry((arm, id)).or_insert((deal, BTreeMap::new()));
        if counted[arm].contains(id) || seats.contains_key(&seat) {
            let problem = format!("game {id} has a second row for seat {seat}; remove the copy");
            return Err(rows.csv.error(problem));
        }
        if *its_deal != deal {
            return Err(rows.csv.error(format!(
                "game {id} is in deal {deal} here, and in deal {its_deal} in another row"
            )));
        }
        seats.insert(seat, result);
        if seats.len() < tally.layout.arms[arm].seats {
            continue;
        }
        let here = Some((tally.layout.arms[arm].control, deal));
        if survey.in_order && std::mem::replace(&mut block, here) != here {
            tally.close_deals();
        }
        let seats: Vec<SeatResult> = std::mem::take(seats).into_values().collect();
        waiting.remove(&(arm, id));
        tally.add(arm, deal, &seats);
        counted[arm].insert(id);
        if digested_ids.contains(&id) {
            digest.add(id, arm, deal, &seats);
        }
    }
    if tally.games() == 0 {
        return Err(Error::reading(path, "it holds no game with a row for every seat"));
    }
    tally.close_deals();
    let has_its_rows = manifest.is_some_and(|manifest| match &manifest.checkpoint {
        Some(checkpoint) => checkpoint.rows == digest,
        None => may_be_torn || manifest.games_played == tally.games(),
    });
    Ok(Loaded {
        tally,
        has_its_names,
        has_its_rows,
        incomplete: waiting.len(),
        odd_cells: survey.odd_cells,
    })
}

/// A run that was killed may have written games after its last checkpoint.
fn first_id_beyond_digest(manifest: &Manifest) -> u64 {
    let mut schedule = Schedule::new(&manifest.experiment, manifest.shard);
    let next = manifest.may_be_torn().then(|| schedule.nth(manifest.games_played as usize));
    next.flatten().map_or(u64::MAX, |fixture| fixture.id)
}

impl Survey {
    fn read(path: &Path, may_be_torn: bool, stop: &AtomicBool) -> Result<Self> {
        let mut rows = GamesReader::open(path, &[], may_be_torn)?;
        let fixed = [&COLUMNS[..], &[FORFEIT_COLUMN, LIMIT_COLUMN, MOVES_COLUMN]].concat();
        let is_further = |name: &String| !name.is_empty() && text::find(name, &fixed).is_none();
        let further = rows.csv.header.iter().enumerate().filter(|(_, name)| is_further(name));
        let further =
            further.map(|(column, _)| ColumnSurvey { column, has_number: false, odd_cell: None });
        let mut measures: Vec<ColumnSurvey> = further.take(MAX_MEASURES).collect();
        let mut arms = BTreeMap::<String, ArmSurvey>::new();
        let mut in_order = true;
        let mut last_id = 0;
        let mut last_block = None;
        while let Some(row) = next_row(&mut rows, stop)? {
            let block = Some((row.arm.clone(), row.deal));
            let arm = arms.entry(row.arm).or_default();
            in_order &=
                last_id <= row.id && (last_block == block || arm.last_deal < Some(row.deal));
            last_id = row.id;
            last_block = block;
            arm.last_deal = Some(row.deal);
            arm.seats |= 1 << row.seat;
            let first = arm.bots.entry(row.bot).or_insert((row.id, row.seat));
            *first = (row.id, row.seat).min(*first);
            if arm.bots.len() > limits::BOTS + 1 || arms.len() > limits::ARMS {
                return Err(rows.csv.error(format!(
                    "there are more than {} bots in an arm or {} arms",
                    limits::BOTS + 1,
                    limits::ARMS
                )));
            }
            for seen in
                measures.iter_mut().filter(|seen| !seen.has_number || seen.odd_cell.is_none())
            {
                // Making an error is slow, and a column of words would make one in every row.
                if seen.odd_cell.is_some() && !rows.csv.has_digit(seen.column) {
                    continue;
                }
                match rows.csv.whole(seen.column, i32::MIN.into()..=i32::MAX.into()) {
                    Ok(_) => seen.has_number = true,
                    Err(error) => _ = seen.odd_cell.get_or_insert(error),
                }
            }
        }
        let named =
            |seen: &ColumnSurvey| (rows.csv.header[seen.column].clone(), seen.odd_cell.is_none());
        let named = measures.iter().map(named).collect();
        let mixed = measures.into_iter().filter(|seen| seen.has_number);
        let odd_cells = mixed.filter_map(|seen| seen.odd_cell).collect();
        Ok(Self { arms, in_order, measures: named, odd_cells })
    }

    /// Where the file's arms and bots stand in `layout`, if it has them all.
    fn places_in(&self, layout: &Layout) -> Option<Places> {
        let arm_names: Vec<&str> = layout.arms.iter().map(|arm| &*arm.name).collect();
        let mut places = Places::new();
        for (name, survey) in &self.arms {
            let arm = place_of(name, &arm_names)?;
            let bots = &layout.arms[arm].bots;
            let bots = survey.bots.keys().map(|bot| Some((bot.clone(), place_of(bot, bots)?)));
            places.insert(name.clone(), (arm, bots.collect::<Option<_>>()?));
        }
        Some(places)
    }
}

/// A layout for a file that comes without its `run.json`.
fn discover(arms: &BTreeMap<String, ArmSurvey>, measures: Vec<(String, bool)>) -> Layout {
    let mut arms: Vec<(&String, &ArmSurvey)> = arms.iter().collect();
    arms.sort_by_key(|(_, survey)| survey.bots.values().min().copied());
    let arms = arms.into_iter().enumerate().map(|(control, (name, survey))| {
        let mut bots: Vec<String> = survey.bots.keys().cloned().collect();
        bots.sort_by_key(|bot| survey.bots[bot]);
        let seats = survey.seats.count_ones() as usize;
        let metric = if seats == 1 { Metric::Score } else { Metric::Win };
        ArmLayout { name: name.clone(), contenders: bots.len(), bots, seats, metric, control }
    });
    Layout { arms: arms.collect(), measures, ..Layout::default() }
}

/// A set of numbers, kept as runs of consecutive ones.
#[derive(Clone, Default)]
struct Runs(BTreeMap<u64, u64>);

impl Runs {
    fn contains(&self, n: u64) -> bool {
        self.0.range(..=n).next_back().is_some_and(|(_, &end)| n < end)
    }

    fn insert(&mut self, n: u64) {
        let start = self
            .0
            .range(..n)
            .next_back()
            .filter(|&(_, &end)| end == n)
            .map_or(n, |(&start, _)| start);
        let end = self.0.remove(&(n + 1)).unwrap_or(n + 1);
        self.0.insert(start, end);
    }
}
