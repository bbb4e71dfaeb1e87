//! A real game that a person follows, kept as the list of what they tapped.

mod position;
mod table;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

pub(super) use self::position::viewer;
use self::table::RealTable;
use super::board::Action;
use super::limits;
use super::view::{Line, Problem, Setting, View};
use crate::input::{Entry, check_version};
use crate::jobs::replay::Record;
use crate::registry::{GameKind, GameState, Registry};
use crate::rules::Ruleset;
use crate::session::Session;
use crate::{Error, Result, text};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Tap {
    /// The game starts with its set-up.
    SetUp {
        table: String,
        seats: usize,
        seat: usize,
    },
    /// The game starts, or goes on, from this position, which may be an impossible one.
    Position {
        position: Json,
        /// The lines since the position before, so that only the last need be played through.
        told: Vec<Line>,
    },
    Move(String),
    Draw(usize),
}

impl Tap {
    fn is_start(&self) -> bool {
        matches!(self, Self::SetUp { .. } | Self::Position { .. })
    }
}

/// The file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Diary {
    format_version: u32,
    game: String,
    /// The rules that are not the shipped ones.
    rules: Map<String, Json>,
    taps: Vec<Tap>,
}

/// Where the taps have led.
enum Now {
    Table(Box<RealTable>),
    Impossible { position: Json, problem: Problem },
}

pub(super) struct Followed {
    pub(super) game: Arc<dyn GameKind>,
    rules: Ruleset,
    taps: Vec<Tap>,
    now: Now,
}

fn remark(text: &str) -> Line {
    Line {
        seat: None,
        text: text.chars().take(crate::limits::NAME_CHARS).collect(),
        events: vec![],
    }
}

/// Where a start leads, before any move.
fn begin(game: &(dyn GameKind + 'static), rules: &Ruleset, start: &Tap) -> Result<Now> {
    let table = match start {
        Tap::SetUp { table, seats, seat } => {
            let table = super::start::table(game, table, *seats, *seat)?;
            RealTable::set_up(game.table_for(rules, table.name, *seats)?, *seat)?
        }
        Tap::Position { position, .. } => match position::read(game, rules, position) {
            Ok(state) => {
                let seat = viewer(position).filter(|&seat| seat < state.seats());
                RealTable::at(state, seat.unwrap_or(0))?
            }
            Err(problem) => return Ok(Now::Impossible { position: position.clone(), problem }),
        },
        _ => return Err(Error::input("a followed game starts with a set-up or a position")),
    };
    Ok(Now::Table(Box::new(table)))
}

/// Plays through the taps since the last start.
fn replay(game: &(dyn GameKind + 'static), rules: &Ruleset, taps: &[Tap]) -> Result<Now> {
    let last_start = taps.iter().rposition(Tap::is_start).unwrap_or(0);
    let [start, rest @ ..] = &taps[last_start..] else {
        return Err(Error::input("the game has no start"));
    };
    let mut now = begin(game, rules, start)?;
    rest.iter().try_for_each(|tap| now.apply(tap))?;
    Ok(now)
}

impl Now {
    fn apply(&mut self, tap: &Tap) -> Result<()> {
        match (self, tap) {
            (Self::Table(table), Tap::Move(notation)) => table.play(notation),
            (Self::Table(table), Tap::Draw(kind)) => table.enter(*kind),
            _ => Err(Error::input("correct the position first")),
        }
    }

    fn lines(&self) -> &[Line] {
        match self {
            Self::Table(table) => &table.lines,
            Self::Impossible { .. } => &[],
        }
    }
}

impl Followed {
    /// How the names of its files start.
    pub(super) const STEM: &str = "innsight-table";

    pub(super) fn is_name(name: &str) -> bool {
        name.to_lowercase().ends_with(".json")
    }

    fn new(game: Arc<dyn GameKind>, rules: Ruleset, taps: Vec<Tap>) -> Result<Self> {
        let now = replay(&*game, &rules, &taps)?;
        Ok(Self { game, rules, taps, now })
    }

    pub(super) fn from_set_up(
        game: Arc<dyn GameKind>,
        rules: Ruleset,
        table: &str,
        seats: usize,
        seat: usize,
    ) -> Result<Self> {
        Self::new(game, rules, vec![Tap::SetUp { table: table.into(), seats, seat }])
    }

    pub(super) fn from_position(
        game: Arc<dyn GameKind>,
        rules: Ruleset,
        position: Json,
        note: &str,
    ) -> Result<Self> {
        Self::new(game, rules, vec![Tap::Position { position, told: vec![remark(note)] }])
    }

    pub(super) fn read(registry: &Registry, text: &str, name: &str) -> Result<Self> {
        let unreadable = |cause: &dyn std::fmt::Display| {
            Error::input(format!("{}: not a followed game: {cause}", text::inert(name)))
        };
        let json: Json = serde_json::from_str(text).map_err(|e| unreadable(&e))?;
        let file = Entry::from_json(&json, name, "");
        check_version(&file, FORMAT_VERSION)?;
        let diary = Diary::deserialize(&json).map_err(|e| unreadable(&e))?;
        let game = registry.game(file.peek("game"))?;
        let mut rules = game.ruleset()?;
        rules.apply(&Entry::from_json(&diary.rules.into(), name, "rules"))?;
        Self::new(game, rules, diary.taps).map_err(|e| file.error(e))
    }

    pub(super) fn to_text(&self) -> Result<String> {
        let diary = Diary {
            format_version: FORMAT_VERSION,
            game: self.game.name().into(),
            rules: self.rules.changes_from(&self.game.ruleset()?),
            taps: self.taps.clone(),
        };
        let text = serde_json::to_string(&diary);
        Ok(text.map_err(|e| Error::Failed(format!("cannot write the game: {e}")))? + "\n")
    }

    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        let tap = match action {
            Action::Move(notation) => Tap::Move(notation),
            Action::Draw(kind) => Tap::Draw(kind),
            Action::Correct { position, note } => {
                Tap::Position { position, told: [self.now.lines(), &[remark(&note)]].concat() }
            }
            Action::Undo if self.taps.len() > 1 => {
                self.taps.pop();
                self.now = replay(&*self.game, &self.rules, &self.taps)?;
                return Ok(());
            }
            Action::Undo => return Err(Error::input("there is nothing to take back")),
        };
        if tap.is_start() {
            self.now = begin(&*self.game, &self.rules, &tap)?;
        } else {
            self.now.apply(&tap)?;
        }
        self.taps.push(tap);
        let starts = (0..self.taps.len()).rev().filter(|&index| self.taps[index].is_start());
        let oldest_kept = starts.take(limits::CORRECTIONS).last().unwrap_or(0);
        self.taps.drain(..oldest_kept);
        Ok(())
    }

    /// The table and the person's seat, unless a draw is open or the position is impossible.
    pub(super) fn at_rest(&self) -> Result<(&dyn GameState, usize)> {
        match &self.now {
            Now::Table(table) if table.is_drawing() => Err(Error::input("enter the draw first")),
            Now::Table(table) => Ok((&*table.state, table.seat)),
            Now::Impossible { .. } => Err(Error::input("correct the position first")),
        }
    }

    /// The game for a review: its first stretch, and those that follow.
    pub(super) fn record(&self) -> Result<(Record, Vec<Session>)> {
        let (last, seat) = self.at_rest()?;
        let mut sessions = Vec::new();
        for stretch in self.taps.chunk_by(|_, next| !next.is_start()) {
            if let Now::Table(table) = replay(&*self.game, &self.rules, stretch)?
                && table.state.seats() == last.seats()
            {
                sessions.extend(table.played);
            }
        }
        sessions.push(Session::new(last.copy()));
        let record = Record {
            title: format!("{}, your real game", self.game.about()),
            game: self.game.clone(),
            session: sessions.remove(0),
            names: table::names(seat)[..last.seats()].to_vec(),
            viewer: Some(seat),
            reviewed: Some(seat),
            remarks: vec!["The chances rest on as much of the rivals' play as was entered.".into()],
        };
        Ok((record, sessions))
    }

    pub(super) fn view(&self) -> Result<View> {
        let told = self.taps.iter().flat_map(|tap| match tap {
            Tap::Position { told, .. } => &told[..],
            _ => &[],
        });
        let seat = match &self.now {
            Now::Table(table) => table.seat,
            Now::Impossible { position, .. } => viewer(position).unwrap_or(0),
        };
        let mut view = View {
            setting: Setting::new(&*self.game, &self.rules)?,
            is_followed: true,
            names: table::names(seat),
            seat,
            to_move: None,
            position: Json::Null,
            scene: Vec::new(),
            moves: Vec::new(),
            draw: None,
            problem: None,
            doubts: Vec::new(),
            log: told.chain(self.now.lines()).cloned().collect(),
            can_undo: self.taps.len() > 1,
            // The rivals' hidden cards may count, and are only guessed.
            scores: Vec::new(),
            wins: Vec::new(),
            caveats: Vec::new(),
        };
        match &self.now {
            Now::Table(table) => {
                view.names.truncate(table.state.seats());
                view.to_move = table.state.to_move();
                view.position = table.state.position(seat);
                view.scene = table.state.scene(Some(seat), &view.names);
                view.moves = table.offers();
                view.draw = table.drawing();
                view.caveats = table.state.caveats();
                if let Some(Tap::Position { position, .. }) = self.taps.last() {
                    view.doubts = position::doubts(&*self.game, &self.rules, position)?;
                }
            }
            Now::Impossible { position, problem } => {
                view.position = position.clone();
                view.problem = Some(problem.clone());
            }
        }
        Ok(view)
    }
}
