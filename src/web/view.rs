//! What the page is told about a game.

use innsight_core::Result;
use innsight_core::game::{MAX_SEATS, MoveParts, Scene};
use innsight_core::rules::Ruleset;
use innsight_engine::erased::OpenDraw;
use innsight_engine::session::{Session, Step};
use innsight_lab::catalog::ListedGame;
use innsight_lab::store::SavedGame;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::position::{self, Problem};

/// What stays the same throughout a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Setting {
    game: &'static str,
    title: &'static str,
    unit: &'static str,
    /// Whether the page has a drawing for the game. If not, it draws the scene.
    pub(super) drawn: bool,
    /// Every rule's value.
    #[cfg_attr(test, ts(type = "Rules"))]
    rules: Map<String, Json>,
    /// The rules that are not the shipped ones, for a new game from this one.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    changes: Map<String, Json>,
}

impl Setting {
    pub(super) fn new(game: &ListedGame, rules: &Ruleset) -> Result<Self> {
        Ok(Self {
            game: game.name(),
            title: game.about(),
            unit: game.unit(),
            drawn: super::page::has_drawing(game.name()),
            rules: rules.values(),
            changes: rules.changes_from(&game.ruleset()?),
        })
    }
}

/// One line of the list of moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Line {
    /// Who moved. `None` for a note on a position.
    seat: Option<usize>,
    text: String,
    events: Vec<String>,
}

/// A move that the person may make or enter.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Offer {
    notation: String,
    parts: MoveParts,
    text: String,
}

/// A draw whose result the person is to tap.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Draw {
    #[serde(flatten)]
    open: OpenDraw,
    /// The move that draws. `None` in the set-up.
    during: Option<String>,
}

/// A game as the person's seat sees it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct View {
    /// Its file.
    name: String,
    /// Names the content of the file, so that a tap on a stale page is noticed.
    revision: String,
    setting: Setting,
    is_followed: bool,
    names: Vec<String>,
    seat: usize,
    to_move: Option<usize>,
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    position: Json,
    scene: Scene,
    moves: Vec<Offer>,
    draw: Option<Draw>,
    problem: Option<Problem>,
    /// What is odd about a position that has just been entered, though not impossible.
    doubts: Vec<String>,
    log: Vec<Line>,
    can_undo: bool,
    /// Each seat's score and share of the win, once they are known. In a followed game they never
    /// are, since the rivals' hidden cards may count.
    scores: Vec<i32>,
    wins: Vec<f64>,
    caveats: Vec<String>,
}

impl View {
    pub(super) fn of(saved: &SavedGame, name: String, revision: String) -> Result<Self> {
        let session = &saved.session;
        let state = session.state();
        let seat = saved.seat();
        let names = saved.names();
        let is_followed = saved.is_followed();
        let mut moves = Vec::new();
        if is_followed || state.to_move() == Some(seat) {
            for (mv, text) in session.explained_moves() {
                moves.push(Offer {
                    notation: state.notation(mv),
                    parts: state.move_parts(mv),
                    text,
                });
            }
        }
        let result = (!is_followed && state.to_move().is_none()).then(|| session.result(None));
        let (scores, wins) = result.map(|result| (result.scores, result.wins)).unwrap_or_default();
        let mut view = Self {
            name,
            revision,
            setting: Setting::new(&saved.game, state.rules())?,
            is_followed,
            seat,
            to_move: state.to_move(),
            position: state.position(seat),
            scene: state.scene(Some(seat), &names),
            moves,
            draw: session.pooled_draw().map(|open| Draw { open, during: session.drawing_move() }),
            problem: None,
            doubts: Vec::new(),
            log: log(session, &saved.names_at(seat, MAX_SEATS)),
            can_undo: saved.undo_point().is_some(),
            scores,
            wins,
            caveats: state.caveats(),
            names,
        };
        view.judge_last_position(saved);
        Ok(view)
    }

    /// If a position was the last thing entered, says what is odd or impossible about it.
    fn judge_last_position(&mut self, saved: &SavedGame) {
        let last = saved.session.record().steps().iter().rfind(|step| !is_forced(step));
        let Some(Step::Position(placement)) = last.filter(|_| self.is_followed) else { return };
        match position::check(saved.session.state(), &placement.position) {
            Ok(doubts) => self.doubts = doubts,
            Err(problem) => {
                self.problem = Some(problem);
                self.position = placement.position.to_json();
                self.seat = position::viewer(&placement.position);
                self.names = saved.names_at(self.seat, MAX_SEATS);
                self.to_move = None;
                self.scene.clear();
                self.caveats.clear();
            }
        }
    }
}

fn is_forced(step: &Step) -> bool {
    matches!(step, Step::Move(ply) if ply.choice.is_none())
}

/// Every move, and the note on every position that has one.
fn log(session: &Session, names: &[String]) -> Vec<Line> {
    let mut moves = session.history(0).peekable();
    let mut lines = Vec::new();
    for (index, step) in session.record().steps().iter().enumerate() {
        if let Some(played) = moves.next_if(|played| played.step == index) {
            let events = played.events(names);
            lines.push(Line { seat: Some(played.ply.seat), text: played.text(), events });
        } else if let Step::Position(placement) = step
            && !placement.note.is_empty()
        {
            lines.push(Line { seat: None, text: placement.note.clone(), events: Vec::new() });
        }
    }
    lines
}
