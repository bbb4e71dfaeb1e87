//! How a game is written in `games.csv`, `decisions.csv` and `moves.txt`.

use std::borrow::Cow;
use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use innsight_core::Result;
use innsight_core::game::{Measure, Move};
use innsight_engine::erased::GameState;
use serde_json::Value as Json;

use super::data_file::DataFile;
use super::{DATA_FILES, DECISIONS, GAMES, MOVES, Manifest, moves};
use crate::experiment::{Arm, Fixture, Played, SeatCost, SeatResult};
use crate::grid::{csv_line, number, row, unguarded};

pub(super) const COLUMNS: [&str; 8] =
    ["arm", "game_id", "deal", "seat", "bot", "score", "rank", "win"];
pub(super) const FORFEIT_COLUMN: &str = "forfeit";
pub(super) const LIMIT_COLUMN: &str = "limit";
pub(super) const MOVES_COLUMN: &str = "moves";
const DECISION_COLUMNS: [&str; 14] = [
    "game_id",
    "arm",
    "deal",
    "decision",
    "seat",
    "bot",
    "move",
    "action",
    "legal_moves",
    "legal_actions",
    "visit_shares",
    "final_score",
    "final_rank",
    "final_win",
];

/// One game, as a folder holds it.
pub(crate) struct GameEntry {
    pub(crate) fixture: Fixture,
    pub(crate) seats: Vec<SeatResult>,
    /// Each decision's place among its legal moves, if the run stores them.
    pub(crate) choices: Option<Vec<u16>>,
    /// By seat, if it was clocked just now.
    pub(super) costs: Vec<SeatCost>,
    pub(super) text: Lines,
}

impl GameEntry {
    pub(crate) fn without_choices(self) -> Self {
        Self { choices: None, ..self }
    }
}

/// Some whole lines for each data file.
#[derive(Default)]
pub(super) struct Lines {
    pub(super) games: String,
    pub(super) decisions: String,
    pub(super) moves: String,
}

impl Lines {
    pub(super) fn of(&self, file: &str) -> &[u8] {
        match file {
            GAMES => self.games.as_bytes(),
            DECISIONS => self.decisions.as_bytes(),
            _ => self.moves.as_bytes(),
        }
    }
}

/// Text as a CSV cell. Plain words, the usual case, need no quoting.
fn cell(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" :_".contains(&byte)) {
        text.into()
    } else {
        csv_line(&[text.into()]).trim_end_matches('\n').to_string().into()
    }
}

/// An arm's name and its bots' names, as cells.
struct Names {
    arm: String,
    bots: Vec<String>,
}

/// Writes a run's games and reads them back. No cell holds a line break, so a row is a line.
pub(crate) struct RowFormat {
    names: Vec<Names>,
    /// A value of each of the game's measures, which shows its type.
    measures: Vec<Measure>,
    /// Whether `games.csv` has a column of moves, as in a run that the seed cannot repeat.
    has_moves_column: bool,
    has_limit_column: bool,
    /// The data files that the run has, `games.csv` first.
    pub(super) files: Vec<&'static str>,
    pub(super) headers: Lines,
}

impl RowFormat {
    pub(crate) fn new(manifest: &Manifest) -> Result<Self> {
        let experiment = &manifest.experiment;
        let table = experiment.table(0, None)?;
        let has_moves_column = !experiment.is_repeatable();
        let mut columns = [&COLUMNS, experiment.game.measures(), &[FORFEIT_COLUMN]].concat();
        if manifest.has_limit_column {
            columns.push(LIMIT_COLUMN);
        }
        if has_moves_column {
            columns.push(MOVES_COLUMN);
        }
        let mut decision_columns = DECISION_COLUMNS.map(Json::from).to_vec();
        table.features(0, &mut |name, _| decision_columns.push(format!("f_{name}").into()));
        let names = |arm: &Arm| Names {
            arm: cell(&arm.name).into(),
            bots: arm.bots.iter().map(|bot| cell(&bot.name).into()).collect(),
        };
        let is_kept = |file: &&str| match *file {
            DECISIONS => experiment.record_decisions,
            MOVES => manifest.has_file(MOVES),
            _ => true,
        };
        Ok(Self {
            names: experiment.arms.iter().map(names).collect(),
            measures: table.measures(0),
            has_moves_column,
            has_limit_column: manifest.has_limit_column,
            files: DATA_FILES.into_iter().filter(is_kept).collect(),
            headers: Lines {
                games: csv_line(&columns.into_iter().map(Json::from).collect::<Vec<_>>()),
                decisions: csv_line(&decision_columns),
                moves: String::new(),
            },
        })
    }

    /// The format for a reader that has no use for `file`.
    pub(crate) fn without(mut self, file: &str) -> Self {
        self.files.retain(|kept| *kept != file);
        self
    }

    /// The format with the columns that `decisions.csv` has in `folder`. A game's features may have
    /// changed since it was written.
    pub(crate) fn with_columns_in(mut self, folder: &Path, manifest: &Manifest) -> Result<Self> {
        if self.files.contains(&DECISIONS) {
            self.headers.decisions = DataFile::open(folder, DECISIONS, manifest)?.take_line()?;
        }
        Ok(self)
    }

    /// Whether `file` in `folder` begins as the run began it, as far as it goes. One that a
    /// spreadsheet has saved does not.
    pub(crate) fn has_its_header(&self, folder: &Path, file: &str) -> bool {
        let header = self.headers.of(file);
        let mut found = Vec::new();
        let file = File::open(folder.join(file));
        file.and_then(|file| file.take(header.len() as u64).read_to_end(&mut found)).is_ok()
            && header.starts_with(&found)
    }

    /// A game that has just been played.
    pub(crate) fn entry(&self, fixture: Fixture, played: Played) -> GameEntry {
        let decisions =
            played.table.as_deref().map(|table| self.decisions(table, &fixture, &played));
        let choices = self.files.contains(&MOVES).then_some(played.choices);
        let text = Lines {
            games: self.rows(&fixture, &played.seats),
            decisions: decisions.unwrap_or_default(),
            moves: choices.as_deref().map(moves::encode).unwrap_or_default(),
        };
        GameEntry { fixture, seats: played.seats, choices, costs: played.costs, text }
    }

    /// The cells of a seat's row that the schedule fixes.
    pub(super) fn row_start(&self, fixture: &Fixture, seat: usize, bot: usize) -> String {
        let Names { arm, bots } = &self.names[fixture.arm];
        format!("{arm},{},{},{seat},{},", fixture.id, fixture.deal, bots[bot])
    }

    /// The cells of a decision's row that the schedule fixes.
    pub(super) fn decision_start(&self, fixture: &Fixture, index: usize) -> String {
        format!("{},{},{},{index},", fixture.id, self.names[fixture.arm].arm, fixture.deal)
    }

    fn rows(&self, fixture: &Fixture, seats: &[SeatResult]) -> String {
        let mut rows = String::with_capacity(160 * seats.len());
        for (seat, result) in seats.iter().enumerate() {
            rows += &self.row_start(fixture, seat, result.bot);
            self.write_result(result, &mut rows);
        }
        rows
    }

    /// The rest of a seat's row.
    fn write_result(&self, result: &SeatResult, row: &mut String) {
        // Writing to a String cannot fail.
        let _ = write!(row, "{},{},{},", result.score as i64, result.rank, result.win);
        for measure in &result.measures {
            match measure {
                Measure::Count(count) => row.push_str(itoa::Buffer::new().format(*count)),
                Measure::Words(words) => row.push_str(&cell(words)),
            }
            row.push(',');
        }
        row.push_str(&cell(&result.forfeit));
        if self.has_limit_column {
            let _ = write!(row, ",{}", cell(&result.limits));
        }
        if self.has_moves_column {
            let moves: Vec<String> = result.moves.iter().map(|mv| mv.0.to_string()).collect();
            let _ = write!(row, ",{}", moves.join(" "));
        }
        row.push('\n');
    }

    /// The result in the `rest` of a row, if that is byte for byte how it would be written.
    pub(super) fn read_result(&self, bot: usize, rest: &str) -> Option<SeatResult> {
        let quoted;
        let cells: Vec<&str> = if rest.contains('"') {
            let mut builder = csv::ReaderBuilder::new();
            quoted =
                builder.has_headers(false).from_reader(rest.as_bytes()).records().next()?.ok()?;
            quoted.iter().collect()
        } else {
            rest.trim_end_matches('\n').split(',').collect()
        };
        let [score, rank, win, further @ ..] = &cells[..] else { return None };
        let (measures, last) = further.split_at_checked(self.measures.len())?;
        let measure = |(kind, cell): (&Measure, &&str)| match kind {
            Measure::Count(_) => cell.parse().ok().map(Measure::Count),
            Measure::Words(_) => Some(Measure::Words(unguarded(cell).into())),
        };
        let mut last = last.iter().copied();
        let forfeit = last.next()?;
        let limits = if self.has_limit_column { last.next()? } else { "" };
        let moves = last.next().into_iter().flat_map(str::split_whitespace);
        let result = SeatResult {
            bot,
            score: score.parse::<i32>().ok()?.into(),
            rank: rank.parse().ok()?,
            win: win.parse().ok().filter(|share| (0.0..=1.0).contains(share))?,
            measures: self.measures.iter().zip(measures).map(measure).collect::<Option<_>>()?,
            forfeit: unguarded(forfeit).into(),
            limits: limits.into(),
            moves: moves.map(|mv| mv.parse().ok().map(Move)).collect::<Option<_>>()?,
        };
        let mut written = String::with_capacity(rest.len());
        self.write_result(&result, &mut written);
        (written == rest).then_some(result)
    }

    fn decisions(&self, table: &dyn GameState, fixture: &Fixture, played: &Played) -> String {
        let mut rows = String::new();
        for (index, decision) in played.decisions.iter().enumerate() {
            let result = &played.seats[decision.seat];
            let total: f64 = decision.visits.iter().map(|&(_, visits)| f64::from(visits)).sum();
            let share = |mv: Move| {
                let visited = decision.visits.iter().find(|(visited, _)| *visited == mv);
                number(visited.map_or(0.0, |&(_, visits)| f64::from(visits) / total))
            };
            let of_each_legal = |item: &dyn Fn(Move) -> Json| {
                decision.legal.iter().copied().map(item).collect::<Json>().to_string()
            };
            let mut cells = row![
                table.notation(decision.chosen),
                decision.chosen.0,
                of_each_legal(&|mv| table.notation(mv).into()),
                of_each_legal(&|mv| mv.0.into()),
                (total > 0.0).then(|| of_each_legal(&share)),
                result.score as i64,
                result.rank,
                result.win,
            ];
            cells.extend(decision.features.iter().map(|&value| Json::from(value)));
            let start = self.decision_start(fixture, index);
            let bot = &self.names[fixture.arm].bots[result.bot];
            let _ = write!(rows, "{start}{},{bot},{}", decision.seat, csv_line(&cells));
        }
        rows
    }
}
