//! What the page is told about a game.

use innsight_core::Result;
use innsight_core::game::{MAX_SEATS, MoveParts, Scene, ScoreSheet};
use innsight_engine::erased::{GameState, OpenDraw};
use innsight_engine::session::{Session, Step};
use innsight_lab::catalog::ListedGame;
use innsight_lab::store::SavedGame;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::position::{self, Problem};
use super::words::plain;

/// What a card's face says, beyond its entries in the rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CardText {
    key: String,
    title: String,
    title_note: Option<&'static str>,
    effect: Option<String>,
    bonus: Option<String>,
}

/// What the moves of a game do not change.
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
    cards: Vec<CardText>,
}

impl Setting {
    pub(super) fn new(game: &ListedGame, table: &dyn GameState) -> Result<Self> {
        let rules = table.rules();
        let cards = table.tools().cards().into_iter().map(|card| CardText {
            key: card.key,
            title: card.title,
            title_note: card.title_note,
            effect: card.effect,
            bonus: card.bonus,
        });
        Ok(Self {
            cards: cards.collect(),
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
    /// What that move has done so far.
    events: Vec<String>,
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
    /// The lines at the end of the log that are news: from the person's last decision on.
    news: usize,
    /// The table as the person left it, if rivals have moved since.
    #[cfg_attr(test, ts(type = "Record<string, unknown> | null"))]
    left_at: Option<Json>,
    /// The steps of the record that an undo keeps, if there is anything to take back.
    undo_point: Option<usize>,
    /// Each seat's score, as far as the person can know it.
    sheets: Vec<ScoreSheet>,
    /// Each seat's share of the win, once that is known.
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
        let (sheets, wins) = standing(saved);
        let all_names = saved.names_at(seat, MAX_SEATS);
        let log = Log::of(session, seat, &all_names);
        let draw = session.pooled_draw().map(|open| Draw {
            open,
            during: session.drawing_move(),
            events: session.drawing_events(&all_names),
        });
        let mut view = Self {
            name,
            revision,
            setting: Setting::new(&saved.game, state)?,
            is_followed,
            seat,
            to_move: state.to_move(),
            position: state.position(seat),
            scene: state.scene(Some(seat), &names),
            moves,
            draw,
            problem: None,
            doubts: Vec::new(),
            news: log.lines.len() - log.first_news,
            log: log.lines,
            left_at: log.left_at.map(|left| left.position(seat)),
            undo_point: saved.undo_point(),
            sheets,
            wins,
            caveats: state.caveats().iter().map(|caveat| plain(caveat, state)).collect(),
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

/// Each seat's score as far as the person can know it, and its share of the win if that is known.
pub(super) fn standing(saved: &SavedGame) -> (Vec<ScoreSheet>, Vec<f64>) {
    let state = saved.session.state();
    let is_over = state.to_move().is_none() && saved.session.problem().is_none();
    // Bots show their cards at the end. Those of real rivals were only guessed.
    let viewer = (saved.is_followed() || !is_over).then(|| saved.seat());
    let sheets: Vec<_> = (0..state.seats()).map(|seat| state.score_sheet(seat, viewer)).collect();
    let is_known = is_over && sheets.iter().all(|sheet| sheet.is_whole);
    (sheets, if is_known { saved.session.result(None).wins } else { Vec::new() })
}

/// Every move, and the note on every position that has one.
#[derive(Default)]
struct Log {
    lines: Vec<Line>,
    /// The line of the person's last decision.
    first_news: usize,
    /// The table before the first move that a rival has made since.
    left_at: Option<Box<dyn GameState>>,
}

impl Log {
    fn of(session: &Session, person: usize, names: &[String]) -> Self {
        let mut moves = session.history(0).peekable();
        let mut log = Self::default();
        for (index, step) in session.record().steps().iter().enumerate() {
            if let Some(played) = moves.next_if(|played| played.step == index) {
                let (seat, events) = (played.ply.seat, played.events(names));
                log.lines.push(Line { seat: Some(seat), text: played.text(), events });
                if seat != person {
                    log.left_at.get_or_insert(played.before);
                } else if played.ply.choice.is_some() {
                    (log.first_news, log.left_at) = (log.lines.len() - 1, None);
                }
            } else if let Step::Position(placement) = step
                && !placement.note.is_empty()
            {
                log.lines.push(Line {
                    seat: None,
                    text: placement.note.clone(),
                    events: Vec::new(),
                });
            }
        }
        log
    }
}
