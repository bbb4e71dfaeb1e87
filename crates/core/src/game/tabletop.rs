//! What tournaments, reports and people need from a game, beyond its rules of play.

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::{
    CardInfo, Draw, Game, Group, Move, MoveParts, Panel, Quantity, Rng, Scene, ScoreSheet,
    Workbench,
};
use crate::input::Entry;
use crate::rules::Ruleset;
use crate::{Error, ErrorKind, Result, text};

/// A way to seat the players.
#[derive(Debug, Clone)]
pub struct Table {
    /// The name that `--table` takes.
    pub name: &'static str,
    /// The numbers of players that it allows.
    pub seats: RangeInclusive<usize>,
    /// One line for `innsight list`.
    pub about: &'static str,
}

impl Table {
    /// A table for any number of players in `seats`.
    pub const fn new(
        name: &'static str,
        seats: RangeInclusive<usize>,
        about: &'static str,
    ) -> Self {
        Self { name, seats, about }
    }
}

/// A bound that the model puts on play, and the printed game does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit {
    /// One word for `games.csv`: the key of its rule, if it has one.
    pub name: &'static str,
    /// What it does to a player who meets it, as the end of a sentence: "made a player pass".
    pub effect: &'static str,
}

/// One cell of a game's own columns in `games.csv`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Measure {
    /// Reports give its mean.
    Count(i32),
    /// Words between spaces, from a small vocabulary. Reports count each word.
    Words(String),
}

/// A position that was read from a file.
#[derive(Debug, Clone)]
pub struct Position<G: Game> {
    /// The rules, for the position's table.
    pub game: G,
    /// A full state: what the file hides or leaves to chance has been sampled.
    pub state: G::State,
    /// Whose view the file gives.
    pub seat: usize,
    /// What was sampled apart from hidden cards, in a few words each: "the Town Square".
    pub sampled: Vec<&'static str>,
}

/// A [`Game`] that can be set up by name, measured, and shown to people. Only the name, the tables,
/// [`build`](Tabletop::build) and [`notation`](Tabletop::notation) are needed for tournaments.
pub trait Tabletop: Game {
    /// The name that `--game` takes.
    const NAME: &'static str;
    /// One line for `innsight list`.
    const ABOUT: &'static str;
    /// What the score counts, in the plural.
    const UNIT: &'static str = "points";
    /// The tables. The first is the default.
    const TABLES: &'static [Table];
    /// The ruleset files, as (name, TOML text).
    const RULES: &'static [(&'static str, &'static str)] = &[];
    /// Other shipped rulesets, as (name, TOML text of the changes). `--rules` takes their names.
    const RULESETS: &'static [(&'static str, &'static str)] = &[];
    /// The names of the game's own columns in `games.csv`.
    const MEASURES: &'static [&'static str] = &[];
    /// The measures that add up to the score, as (column, plain name). Advice and reports use them
    /// to say where a difference comes from.
    const SOURCES: &'static [(&'static str, &'static str)] = &[];
    /// The bounds that the model puts on play and the printed game does not, such as a most for the
    /// actions in a round. Reports count the games that meet one.
    const LIMITS: &'static [Limit] = &[];
    /// Every move's number is below this.
    const MOVES: usize;

    /// Compiles `rules` for one of [`TABLES`](Tabletop::TABLES) and a number of seats that it
    /// allows. A value that the state cannot hold must be refused.
    fn build(rules: &Ruleset, table: &str, seats: usize) -> Result<Self>;

    /// The name of the table that it was built for. A game with several tables and a shipped network
    /// must say, so that the network is fitted to the right one.
    fn table(&self) -> &'static str {
        Self::TABLES[0].name
    }

    /// The shipped rules, to change and pass to [`build`](Tabletop::build).
    fn ruleset() -> Result<Ruleset> {
        Ruleset::shipped(Self::NAME, Self::RULES, Self::RULESETS)
    }

    /// A short, stable name for a move, such as `take 2`, which no other move has.
    fn notation(&self, mv: Move) -> String;

    /// The same move as data, by which the board's drawing knows what a tap means.
    fn move_parts(&self, mv: Move) -> MoveParts {
        MoveParts::new(self.notation(mv))
    }

    /// A legal move in the game's own words. Every seat may read it once the move is played.
    fn explain(&self, _state: &Self::State, mv: Move) -> String {
        self.notation(mv)
    }

    /// The numbers behind a legal move, in a phrase, from what the seat to move can see.
    fn reason(&self, _state: &Self::State, _mv: Move) -> Option<String> {
        None
    }

    /// The kind of decision at which `played` was made in place of `better`, by which a person's
    /// mistakes are grouped: "When to pass".
    fn topic(&self, _state: &Self::State, _played: Move, better: Move) -> String {
        let notation = self.notation(better);
        format!("When to play “{}”", notation.split(' ').next().unwrap_or_default())
    }

    /// The score of `seat` in its parts. `state` may be a concealed one.
    fn score_sheet(&self, state: &Self::State, seat: usize) -> ScoreSheet {
        let whole = ScoreSheet::new([("Score".into(), self.score(state, seat))]);
        // Without the game's own word, anything hidden may count.
        ScoreSheet { is_whole: !Self::HIDDEN, ..whole }
    }

    /// What a draw is taken from, for a person who enters it: "the bag".
    fn name_source(&self, _from: Draw) -> String {
        "chance".into()
    }

    /// One result of a draw, for a person who enters it: "green Bard".
    fn name_outcome(&self, _from: Draw, kind: usize) -> String {
        (kind + 1).to_string()
    }

    /// An event as a sentence that every seat may read. `names` has one name for each seat.
    fn narrate(&self, _event: &Self::Event, _names: &[String]) -> Option<String> {
        None
    }

    /// One value for each of [`MEASURES`](Tabletop::MEASURES), from a game's last state and events.
    fn measure(&self, _state: &Self::State, _events: &[Self::Event], _seat: usize) -> Vec<Measure> {
        Vec::new()
    }

    /// The seat that met one of the [`LIMITS`](Tabletop::LIMITS) in `event`, and which it met.
    fn limit_met(_event: &Self::Event) -> Option<(usize, Limit)> {
        None
    }

    /// Makes all seats forget what they know of hidden cards, so that
    /// [`imagine`](Game::imagine) may deal those anywhere. A followed game needs this when a
    /// person has entered a wrong card.
    fn forget(&self, _state: &mut Self::State) {}

    /// The table as `viewer` sees it. With a viewer, `state` may be a concealed one; without,
    /// everything is shown.
    fn scene(&self, state: &Self::State, _viewer: Option<usize>, names: &[String]) -> Scene {
        let seats = names.iter().enumerate();
        vec![Panel::new(
            "Scores",
            seats.map(|(seat, name)| Group::fact(name, self.score(state, seat))),
        )]
    }

    /// Emits what `seat` sees in the concealed `state` as named numbers. The names and their order
    /// are the same at every table and in every position.
    fn features(
        &self,
        _state: &Self::State,
        _seat: usize,
        _emit: &mut dyn FnMut(fmt::Arguments<'_>, i32),
    ) {
    }

    /// The least and the most that each feature can be under these rules. Empty if that is not
    /// known.
    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        Vec::new()
    }

    /// The keys of a position file, apart from `game` and `format_version`, as a JSON object.
    /// `state` and `viewer` are as in [`scene`](Tabletop::scene).
    fn write_position(&self, _state: &Self::State, _viewer: Option<usize>) -> Json {
        Json::Object(Default::default())
    }

    /// Reads what [`write_position`](Tabletop::write_position) writes for a viewer, or as much of
    /// it as a person typed. An impossible position is refused with the reason.
    fn read_position(_rules: &Ruleset, file: &Entry, _rng: &mut Rng) -> Result<Position<Self>> {
        Err(file.error(format!("{} has no position files", Self::NAME)))
    }

    /// What is odd about a position that was read from `file`, though not impossible, in sentences.
    fn doubts(_position: &Position<Self>, _file: &Entry) -> Vec<String> {
        Vec::new()
    }

    /// A variant in which `seat` may only make the moves of a named strategy. States carry over.
    fn restricted(&self, _seat: usize, strategy: &Entry) -> Result<Self> {
        Err(strategy.error(format!("{} has no strategies to keep to", Self::NAME)))
    }

    /// What the condition of a `never` or an `always` can name. By default that is the round and the
    /// [`features`](Tabletop::features).
    fn quantities(&self) -> Vec<Quantity<Self>> {
        Quantity::features(self)
    }

    /// A variant in which the network is told that `seat` never makes the `banned` moves, if its
    /// inputs can say exactly that. `expert` then needs no fit to plan for it.
    fn forgoing(&self, _seat: usize, _banned: &[Move]) -> Option<Self> {
        None
    }

    /// Its cards, if an audit is to examine each of them.
    fn cards(&self) -> Vec<CardInfo> {
        Vec::new()
    }

    /// The rules to change, as (key, value), so that the lead seat plays the side `owner` and starts
    /// with the `cards` of these keys as well as its hand.
    fn giving(&self, _owner: Option<&str>, _cards: &[&str]) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The position that `bench` describes, in which an audit looks for endless combinations.
    fn workbench(&self, _bench: &Workbench) -> Option<Self::State> {
        None
    }

    /// What every result under these rules must say about them, in sentences.
    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }

    /// The legal move whose [`notation`](Tabletop::notation) is `name`.
    fn find_move(&self, state: &Self::State, name: &str) -> Result<Move> {
        let moves = self.legal(state);
        let names: Vec<String> = moves.iter().map(|&mv| self.notation(mv)).collect();
        text::find(name, &names).map(|i| moves[i]).ok_or_else(|| {
            let hint = text::suggest(name, &names);
            let problem = format!("`{}` is not a legal move here; {hint}", text::excerpt(name));
            Error::new(ErrorKind::IllegalMove, problem)
        })
    }
}
