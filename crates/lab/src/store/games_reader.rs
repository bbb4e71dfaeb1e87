//! Reads the rows of a `games.csv` that may have been through a spreadsheet.

use std::collections::BTreeMap;
use std::path::Path;

use innsight_core::game::{MAX_SEATS, Measure, Move};
use innsight_core::{Result, limits};

use super::csv_reader::CsvReader;
use super::row_format::{COLUMNS, FORFEIT_COLUMN, LIMIT_COLUMN, MOVES_COLUMN};
use crate::experiment::SeatResult;

const MAX_ID: i64 = 999_999_999_999_999;

pub(super) struct Row {
    pub(super) arm: String,
    pub(super) id: u64,
    pub(super) deal: u64,
    pub(super) seat: usize,
    pub(super) bot: String,
    pub(super) result: SeatResult,
}

pub(super) struct GamesReader {
    pub(super) csv: CsvReader,
    columns: [usize; 8],
    /// Each measure's column, and whether it holds numbers.
    measures: Vec<(usize, bool)>,
    forfeit: Option<usize>,
    limit: Option<usize>,
    moves: Option<usize>,
    /// Whether a short last row is forgiven, as after a kill.
    may_be_torn: bool,
}

impl GamesReader {
    /// Measures that the file lacks are passed over.
    pub(super) fn open(
        path: &Path,
        measures: &[(String, bool)],
        may_be_torn: bool,
    ) -> Result<Self> {
        let csv = CsvReader::open(path, &COLUMNS)?;
        let measures = measures
            .iter()
            .filter_map(|(name, numeric)| Some((csv.column(name)?, *numeric)))
            .collect();
        Ok(Self {
            columns: csv.columns(COLUMNS),
            measures,
            forfeit: csv.column(FORFEIT_COLUMN),
            limit: csv.column(LIMIT_COLUMN),
            moves: csv.column(MOVES_COLUMN),
            may_be_torn,
            csv,
        })
    }

    pub(super) fn next(&mut self) -> Result<Option<Row>> {
        if !self.csv.advance()? {
            return Ok(None);
        }
        if self.may_be_torn && !self.csv.reaches(self.csv.header.len() - 1) {
            let row = self.read();
            return if self.csv.advance()? {
                Err(row.err().unwrap_or(self.csv.error("the row above is cut short")))
            } else {
                Ok(None)
            };
        }
        self.read().map(Some)
    }

    fn name(&self, column: usize) -> Result<String> {
        let name = self.csv.text(column);
        if !(1..=limits::NAME_CHARS).contains(&name.chars().count()) {
            let what = format!("a name of 1 to {} characters", limits::NAME_CHARS);
            return Err(self.csv.expected(column, &what));
        }
        Ok(name)
    }

    fn measure(&self, column: usize, is_numeric: bool) -> Result<Measure> {
        Ok(match is_numeric {
            true => {
                Measure::Count(self.csv.whole(column, i32::MIN.into()..=i32::MAX.into())? as i32)
            }
            false => Measure::Words(self.csv.text(column)),
        })
    }

    fn moves(&self, column: usize) -> Result<Vec<Move>> {
        let cell = self.csv.text(column);
        let moves: Option<_> =
            cell.split_whitespace().map(|mv| mv.parse().ok().map(Move)).collect();
        moves.ok_or_else(|| self.csv.expected(column, "move numbers between spaces"))
    }

    fn read(&self) -> Result<Row> {
        let csv = &self.csv;
        let [arm, id, deal, seat, bot, score, rank, win] = self.columns;
        let share = Some(csv.number(win)?).filter(|share| (0.0..=1.0).contains(share));
        Ok(Row {
            arm: self.name(arm)?,
            id: csv.whole(id, 0..=MAX_ID)? as u64,
            deal: csv.whole(deal, 0..=MAX_ID)? as u64,
            seat: csv.whole(seat, 0..=MAX_SEATS as i64)? as usize,
            bot: self.name(bot)?,
            result: SeatResult {
                bot: 0,
                score: csv.count(score)?,
                rank: csv.whole(rank, 1..=MAX_SEATS as i64)? as u32,
                win: share.ok_or_else(|| csv.expected(win, "a share from 0 to 1"))?,
                measures: self
                    .measures
                    .iter()
                    .map(|&(column, numeric)| self.measure(column, numeric))
                    .collect::<Result<_>>()?,
                forfeit: self.forfeit.map(|column| csv.text(column)).unwrap_or_default(),
                limits: self
                    .limit
                    .map(|column| csv.text(column).to_lowercase())
                    .unwrap_or_default(),
                moves: self.moves.map(|column| self.moves(column)).transpose()?.unwrap_or_default(),
            },
        })
    }
}

/// The seats of one game, in order.
pub fn find_game(path: &Path, id: u64, measures: &[(String, bool)]) -> Result<Vec<SeatResult>> {
    let mut rows = GamesReader::open(path, measures, true)?;
    let mut seats = BTreeMap::new();
    while let Some(row) = rows.next()? {
        if row.id == id {
            seats.insert(row.seat, row.result);
        }
    }
    Ok(seats.into_values().collect())
}
