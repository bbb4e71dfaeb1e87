//! Reads `games.csv` back, in any order of rows and columns.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::rows::{COLUMNS, FORFEIT, MOVES};
use super::sheet::Sheet;
use crate::experiment::Metric;
use crate::experiment::SeatResult;
use crate::experiment::findings::{ArmLayout, Layout, Tally};
use crate::game::{MAX_SEATS, Measure, Move};
use crate::{Error, Result, limits, text};

const MAX_ID: i64 = 999_999_999_999_999;

pub(super) struct Row {
    pub(super) arm: String,
    pub(super) id: u64,
    pub(super) deal: u64,
    pub(super) seat: usize,
    pub(super) bot: String,
    pub(super) result: SeatResult,
}

pub(super) struct GameRows {
    pub(super) sheet: Sheet,
    columns: [usize; 8],
    /// Each measure's column, and whether it holds numbers.
    measures: Vec<(usize, bool)>,
    forfeit: Option<usize>,
    moves: Option<usize>,
    /// Whether a short last row is forgiven, as after a kill.
    may_be_torn: bool,
}

impl GameRows {
    /// Measures that the file lacks are passed over.
    pub(super) fn open(
        path: &Path,
        measures: &[(String, bool)],
        may_be_torn: bool,
    ) -> Result<Self> {
        let sheet = Sheet::open(path, &COLUMNS)?;
        let measures = measures
            .iter()
            .filter_map(|(name, numeric)| Some((sheet.column(name)?, *numeric)))
            .collect();
        let (columns, forfeit, moves) =
            (sheet.columns(COLUMNS), sheet.column(FORFEIT), sheet.column(MOVES));
        Ok(Self { sheet, columns, measures, forfeit, moves, may_be_torn })
    }

    pub(super) fn next(&mut self) -> Result<Option<Row>> {
        if !self.sheet.advance()? {
            return Ok(None);
        }
        if self.may_be_torn && !self.sheet.reaches(self.sheet.header.len() - 1) {
            let row = self.read();
            return if self.sheet.advance()? {
                Err(row.err().unwrap_or(self.sheet.error("the row above is cut short")))
            } else {
                Ok(None)
            };
        }
        self.read().map(Some)
    }

    fn read(&self) -> Result<Row> {
        let (sheet, [arm, id, deal, seat, bot, score, rank, win]) = (&self.sheet, self.columns);
        let name = |column| match sheet.text(column) {
            name if (1..=limits::NAME_CHARS).contains(&name.chars().count()) => Ok(name),
            _ => Err(sheet
                .expected(column, &format!("a name of 1 to {} characters", limits::NAME_CHARS))),
        };
        let measure = |&(column, numeric): &(usize, bool)| match numeric {
            true => sheet
                .whole(column, i32::MIN.into()..=i32::MAX.into())
                .map(|n| Measure::Count(n as i32)),
            false => Ok(Measure::Words(sheet.text(column))),
        };
        let moves = |column| {
            let moves: Option<_> =
                sheet.text(column).split_whitespace().map(|mv| mv.parse().ok().map(Move)).collect();
            moves.ok_or_else(|| sheet.expected(column, "move numbers between spaces"))
        };
        let share = Some(sheet.number(win)?).filter(|share| (0.0..=1.0).contains(share));
        Ok(Row {
            arm: name(arm)?,
            id: sheet.whole(id, 0..=MAX_ID)? as u64,
            deal: sheet.whole(deal, 0..=MAX_ID)? as u64,
            seat: sheet.whole(seat, 0..=MAX_SEATS as i64)? as usize,
            bot: name(bot)?,
            result: SeatResult {
                bot: 0,
                score: sheet.number(score)?,
                rank: sheet.whole(rank, 1..=MAX_SEATS as i64)? as u32,
                win: share.ok_or_else(|| sheet.expected(win, "a share from 0 to 1"))?,
                measures: self.measures.iter().map(measure).collect::<Result<_>>()?,
                forfeit: self.forfeit.map(|column| sheet.text(column)).unwrap_or_default(),
                moves: self.moves.map(moves).transpose()?.unwrap_or_default(),
            },
        })
    }
}

/// The seats of one game, in order.
pub(crate) fn find_game(path: &Path, id: u64) -> Result<Vec<SeatResult>> {
    let (mut rows, mut seats) = (GameRows::open(path, &[], true)?, BTreeMap::new());
    while let Some(row) = rows.next()? {
        if row.id == id {
            seats.insert(row.seat, row.result);
        }
    }
    Ok(seats.into_values().collect())
}

/// What a first reading learns about one arm.
#[derive(Default)]
struct Survey {
    /// The first (game, seat) of each bot, by which bots and arms are put in order.
    bots: HashMap<String, (u64, usize)>,
    seats: u8,
    last_deal: Option<u64>,
}

pub(crate) struct Loaded {
    pub(crate) tally: Tally,
    /// Whether the names in the file are those of the layout that was expected.
    pub(crate) as_expected: bool,
    /// Games that lack a seat's row, and were left out.
    pub(crate) incomplete: usize,
}

/// For each arm's name in the file: its place in the layout, and the places of its bots.
type Places = HashMap<String, (usize, HashMap<String, usize>)>;
/// A game's deal, and the seats that have been read so far.
type Unfinished = (u64, Vec<(usize, SeatResult)>);

/// Tallies a file in two readings. In the order in which it was written, that takes memory for
/// the arms and bots alone; in any other order, for the deals.
pub(crate) fn load_games(
    path: &Path,
    expected: Option<Layout>,
    may_be_torn: bool,
) -> Result<Loaded> {
    let (arms, in_order, measures) = survey(path, may_be_torn)?;
    let place = |names: &mut dyn Iterator<Item = &String>, name: &str| {
        let names: Vec<&String> = names.collect();
        names.iter().position(|known| *known == name).or_else(|| text::find(name, &names))
    };
    let index = |layout: &Layout| -> Option<Places> {
        let arm = |(name, survey): (&String, &Survey)| {
            let arm = place(&mut layout.arms.iter().map(|arm| &arm.name), name)?;
            let bot =
                |bot: &String| Some((bot.clone(), place(&mut layout.arms[arm].bots.iter(), bot)?));
            Some((name.clone(), (arm, survey.bots.keys().map(bot).collect::<Option<_>>()?)))
        };
        arms.iter().map(arm).collect()
    };
    let expected = expected.filter(|layout| index(layout).is_some());
    let as_expected = expected.is_some();
    let mut layout = expected.unwrap_or_else(|| discover(&arms, measures.clone()));
    layout.measures.retain(|(name, _)| {
        measures.iter().any(|(column, _)| text::fold(column) == text::fold(name))
    });
    let index = index(&layout).unwrap_or_default();

    let mut rows = GameRows::open(path, &layout.measures, may_be_torn)?;
    let mut tally = Tally::new(layout);
    let mut waiting: HashMap<(usize, u64), Unfinished> = HashMap::new();
    let (mut counted, mut block) = (vec![Runs::default(); tally.layout.arms.len()], None);
    while let Some(Row { arm, id, deal, seat, bot, mut result }) = rows.next()? {
        let known = index.get(&arm).and_then(|(arm, bots)| Some((*arm, *bots.get(&bot)?)));
        let (arm, bot) =
            known.ok_or_else(|| rows.sheet.error("the file changed while it was being read"))?;
        result.bot = bot;
        let (its_deal, seats) = waiting.entry((arm, id)).or_insert((deal, Vec::new()));
        if counted[arm].contains(id) || seats.iter().any(|(seen, _)| *seen == seat) {
            return Err(rows
                .sheet
                .error(format!("game {id} has a second row for seat {seat}; remove the copy")));
        }
        if *its_deal != deal {
            return Err(rows.sheet.error(format!(
                "game {id} is in deal {deal} here, and in deal {its_deal} in another row"
            )));
        }
        seats.push((seat, result));
        if seats.len() == tally.layout.arms[arm].seats {
            let here = Some((tally.layout.arms[arm].control, deal));
            if in_order && std::mem::replace(&mut block, here) != here {
                tally.close_deals();
            }
            let seats = waiting.remove(&(arm, id)).into_iter().flat_map(|(_, seats)| seats);
            tally.add(arm, deal, &seats.map(|(_, result)| result).collect::<Vec<_>>());
            counted[arm].insert(id);
        }
    }
    if tally.games() == 0 {
        return Err(Error::reading(path, "it holds no game with a row for every seat"));
    }
    Ok(Loaded { tally, as_expected, incomplete: waiting.len() })
}

type Surveyed = (BTreeMap<String, Survey>, bool, Vec<(String, bool)>);

/// The arms, whether the games are in their written order, and the further columns.
fn survey(path: &Path, may_be_torn: bool) -> Result<Surveyed> {
    let mut rows = GameRows::open(path, &[], may_be_torn)?;
    let is_own = |name: &String| {
        name.is_empty() || text::find(name, &[&COLUMNS[..], &[FORFEIT, MOVES]].concat()).is_some()
    };
    let further = rows.sheet.header.iter().enumerate().filter(|(_, name)| !is_own(name));
    let mut measures: Vec<(usize, bool)> =
        further.map(|(column, _)| (column, true)).take(200).collect();
    let (mut arms, mut in_order, mut last) = (BTreeMap::<String, Survey>::new(), true, None);
    while let Some(row) = rows.next()? {
        let here = (row.arm.clone(), row.deal);
        let arm = arms.entry(row.arm).or_default();
        let same_block = last.as_ref().is_some_and(|(_, block)| *block == here);
        in_order &= last.as_ref().is_none_or(|(id, _)| *id <= row.id)
            && (same_block || arm.last_deal < Some(row.deal));
        (arm.last_deal, last) = (Some(row.deal), Some((row.id, here)));
        arm.seats |= 1 << row.seat;
        let first = arm.bots.entry(row.bot).or_insert((row.id, row.seat));
        *first = (row.id, row.seat).min(*first);
        if arm.bots.len() > limits::BOTS + 1 || arms.len() > limits::ARMS {
            return Err(rows.sheet.error(format!(
                "there are more than {} bots in an arm or {} arms",
                limits::BOTS + 1,
                limits::ARMS
            )));
        }
        for (column, numeric) in measures.iter_mut().filter(|(_, numeric)| *numeric) {
            *numeric = rows.sheet.whole(*column, i32::MIN.into()..=i32::MAX.into()).is_ok();
        }
    }
    Ok((
        arms,
        in_order,
        measures
            .into_iter()
            .map(|(column, numeric)| (rows.sheet.header[column].clone(), numeric))
            .collect(),
    ))
}

/// A layout for a file that comes without its `run.json`.
fn discover(arms: &BTreeMap<String, Survey>, measures: Vec<(String, bool)>) -> Layout {
    let mut arms: Vec<(&String, &Survey)> = arms.iter().collect();
    arms.sort_by_key(|(_, survey)| survey.bots.values().min().copied());
    let layout = |(control, (name, survey)): (usize, (&String, &Survey))| {
        let mut bots: Vec<String> = survey.bots.keys().cloned().collect();
        bots.sort_by_key(|bot| survey.bots[bot]);
        let seats = survey.seats.count_ones() as usize;
        let metric = if seats == 1 { Metric::Score } else { Metric::Win };
        ArmLayout { name: name.clone(), contenders: bots.len(), bots, seats, metric, control }
    };
    Layout { arms: arms.into_iter().enumerate().map(layout).collect(), measures, ..Layout::default() }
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
