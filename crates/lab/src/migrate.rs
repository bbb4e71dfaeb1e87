//! The one migration: what an earlier release stored becomes today's data as it is read.
//! Nothing else knows of old formats, apart from a ruleset's list of `retired` keys, and what
//! a rule was `formerly`.
//!
//! `tests/fixtures` holds a sample of every format that has been released.

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_engine::bots::BotSpec;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::catalog::ListedGame;

/// What has changed in one game since its first release.
#[derive(Debug, Clone, Copy, Default)]
pub struct History {
    /// The shipped ruleset that format 1 was played under, if the default has changed since.
    pub format_1_ruleset: Option<&'static str>,
    /// Earlier revisions of its bots.
    pub revisions: &'static [OldRevision],
}

/// A revision of a bot that the next one plays exactly, given other defaults.
#[derive(Debug, Clone, Copy)]
pub struct OldRevision {
    /// The kind of bot.
    pub kind: &'static str,
    /// The revision.
    pub revision: u32,
    /// Those defaults, as (parameter, value).
    pub defaults: &'static [(&'static str, &'static str)],
}

/// The earlier revisions of the bots that play every game.
const GENERAL_REVISIONS: [OldRevision; 2] = [
    OldRevision { kind: "mcts", revision: 1, defaults: &[("root", "tree"), ("proofs", "false")] },
    OldRevision {
        kind: "expert",
        revision: 1,
        defaults: &[
            ("depth", "1"),
            ("fit", "0"),
            ("warm_start", "false"),
            ("exploration", "0.15"),
            ("priors", "0.08"),
        ],
    },
];

/// Turns an old revision into its parameters. A revision that no parameters bring back keeps its
/// number, so that its games are never mixed with today's, and plays as today's bot does.
pub(crate) fn bot(bot: &mut BotSpec, history: &History) {
    let Some(revision) = bot.revision else { return };
    for old in history.revisions.iter().chain(&GENERAL_REVISIONS) {
        if old.kind != bot.kind || old.revision != revision {
            continue;
        }
        bot.revision = Some(revision + 1);
        for &(key, value) in old.defaults {
            if bot.defaults.iter().all(|(stored, _)| stored != key) {
                bot.defaults
                    .push((key.into(), Entry::typed(&bot.params.origin.source, key, value)));
            }
        }
    }
}

/// The rules that a run or a game of `format` was played under, wherever its `stored` rules name no
/// others.
pub fn rules_of_the_day(game: &ListedGame, format: u32, stored: Option<&Entry>) -> Result<Ruleset> {
    let mut rules = game.ruleset()?;
    rules.date_back_to(stored)?;
    if let Some(name) = game.history.format_1_ruleset.filter(|_| format == 1) {
        rules.apply_named(name)?;
    }
    Ok(rules)
}

/// What to do with a run that has no stored moves, and whose bots no longer make the same ones.
pub const STORE_MOVES: &str = "the bots have changed since, and the run did not store its moves; `innsight run OLD/run.json --out NEW` with the release that wrote it, or with commit b16199c, stores them";

/// One entry of a followed game in format 1.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Tap {
    SetUp {
        table: String,
        seats: usize,
        seat: usize,
    },
    Position {
        position: Json,
        #[serde(rename = "told")]
        lines: Vec<Line>,
    },
    Move(String),
    Draw(usize),
}

/// A line of the list of moves. The last before a position is the note on it.
#[derive(Deserialize)]
struct Line {
    text: String,
}

/// A followed game that is a list of `taps`, as a saved game. Any other file stays as it is.
pub(crate) fn followed_game(file: &Entry) -> Result<Entry> {
    let Some(taps) = file.peek("taps") else { return Ok(file.clone()) };
    file.fields(&["format_version", "game", "rules", "taps"])?;
    let taps: Vec<Tap> = serde_json::from_value(taps.to_json()).map_err(|e| taps.error(e))?;
    let mut saved = json!({"format_version": 3, "followed": true, "seed": 0, "seat": 0});
    for key in ["game", "rules"] {
        if let Some(value) = file.peek(key) {
            saved[key] = value.to_json();
        }
    }
    let mut moves = Vec::new();
    for (index, tap) in taps.into_iter().enumerate() {
        match tap {
            Tap::SetUp { table, seats, seat } => {
                saved["table"] = table.into();
                saved["seats"] = seats.into();
                saved["seat"] = seat.into();
            }
            // A long game lost its first taps, and kept only their lines in the list of moves.
            Tap::Position { position, lines } if index == 0 => {
                let lines: Vec<String> = lines.into_iter().map(|line| line.text).collect();
                saved["position"] = position;
                saved["note"] = lines.join("; ").into();
            }
            Tap::Position { position, mut lines } => {
                moves
                    .push(json!({"position": position, "note": lines.pop().map(|line| line.text)}));
            }
            Tap::Move(notation) => moves.push(notation.into()),
            Tap::Draw(kind) => moves.push(json!({"draw": kind})),
        }
    }
    saved["moves"] = moves.into();
    Ok(Entry::from_json(&saved, &file.origin.source, ""))
}
