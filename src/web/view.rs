//! What the page is told about a game. `web/page/types.d.ts` has the same shapes.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::Result;
use crate::game::{Move, Scene};
use crate::registry::{GameKind, GameState, OpenDraw};
use crate::rules::Ruleset;

/// What stays the same throughout a game.
#[derive(Serialize)]
pub(super) struct Setting {
    game: &'static str,
    title: &'static str,
    unit: &'static str,
    /// Whether the page has a drawing for the game. If not, it draws the scene.
    pub(super) drawn: bool,
    /// Every rule's value.
    rules: Map<String, Json>,
    /// The rules that are not the shipped ones, for a new game from this one.
    changes: Map<String, Json>,
}

impl Setting {
    pub(super) fn new(game: &dyn GameKind, rules: &Ruleset) -> Result<Self> {
        Ok(Self {
            game: game.name(),
            title: game.about(),
            unit: game.unit(),
            drawn: super::page::has_drawing(game.name()),
            rules: rules.iter().map(|rule| (rule.key.clone(), rule.value.to_json())).collect(),
            changes: rules.changes_from(&game.ruleset()?),
        })
    }
}

/// One line of the list of moves.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Line {
    /// Who moved. `None` for a remark.
    pub(super) seat: Option<usize>,
    pub(super) text: String,
    pub(super) events: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Offer {
    pub(super) notation: String,
    text: String,
}

impl Offer {
    pub(super) fn new(state: &dyn GameState, mv: Move) -> Self {
        Self { notation: state.notation(mv), text: state.explain(mv) }
    }
}

/// A draw whose result the person is to tap.
#[derive(Serialize)]
pub(super) struct Drawing {
    #[serde(flatten)]
    pub(super) open: OpenDraw,
    /// The move that draws. `None` in the set-up.
    pub(super) during: Option<String>,
    /// What that move has drawn so far.
    pub(super) entered: Vec<Drawn>,
}

#[derive(Clone, Serialize)]
pub(super) struct Drawn {
    pub(super) source: String,
    pub(super) kind: usize,
    pub(super) name: String,
}

/// Why a position is impossible.
#[derive(Debug, Clone, Serialize)]
pub(super) struct Problem {
    /// The part that is wrong, as a JSON pointer: `/rivals/0/hour`.
    pub(super) at: String,
    pub(super) message: String,
}

/// A game as the person's seat sees it.
#[derive(Serialize)]
pub(super) struct View {
    pub(super) setting: Setting,
    pub(super) is_followed: bool,
    pub(super) names: Vec<String>,
    pub(super) seat: usize,
    pub(super) to_move: Option<usize>,
    pub(super) position: Json,
    pub(super) scene: Scene,
    /// The moves that the person may make or enter.
    pub(super) moves: Vec<Offer>,
    pub(super) draw: Option<Drawing>,
    pub(super) problem: Option<Problem>,
    /// What is odd about a position that has just been entered, though not impossible.
    pub(super) doubts: Vec<String>,
    pub(super) log: Vec<Line>,
    pub(super) can_undo: bool,
    /// Each seat's score and share of the win, once they are known.
    pub(super) scores: Vec<i32>,
    pub(super) wins: Vec<f64>,
    pub(super) caveats: Vec<String>,
}
