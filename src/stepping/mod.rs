//! Any game of a catalog, stepped one move at a time.

mod advice;
mod batch;
mod bots;
mod chance;
mod recipe;
mod stored;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value as Json;

pub use self::advice::AdviceOptions;
pub use self::batch::{Batch, Ended};
pub use self::bots::Decision;
use self::bots::KnownBots;
pub use self::chance::{ChanceNode, Outcome};
use self::recipe::{Start, Step};
pub use self::stored::{StoredDecision, StoredDecisions};
use crate::catalog::Catalog;
use crate::game::Move;
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::session::{self, Chance, Session};
use crate::store::position_text;
use crate::{Error, Result};

/// A game in progress, chosen by name. Chance is resolved from the seed as moves are played.
///
/// ```
/// use innsight::{Catalog, Match};
///
/// let mut game = Match::new(&Catalog::default(), "pig", None, None, &[], 7)?;
/// while game.to_move().is_some() {
///     game.play(game.ask("greedy", 0)?)?;
/// }
/// assert!(game.wins().contains(&1.0));
/// # Ok::<(), innsight::Error>(())
/// ```
///
/// A clone meets the same luck as the original. [`Match::imagined`] gives a copy that does not.
#[derive(Clone)]
pub struct Match {
    game: Arc<dyn GameKind>,
    session: Session,
    chance: Chance,
    /// With `steps`, all that it takes to make this game again.
    start: Arc<Start>,
    steps: Vec<Step>,
    bots: KnownBots,
}

impl Match {
    /// A run stops a game that has not ended after this many decisions, and so should any loop.
    pub const MAX_DECISIONS: usize = session::MAX_DECISIONS;

    fn begin(game: Arc<dyn GameKind>, start: Start, state: Box<dyn GameState>) -> Self {
        Self {
            game,
            session: Session::new(state),
            chance: Chance::Dice,
            start: Arc::new(start),
            steps: Vec::new(),
            bots: KnownBots::default(),
        }
    }

    /// A copy that goes on from `session`, which `step` has made.
    fn branch(&self, step: Step, session: Session, chance: Chance) -> Self {
        let earlier = if step.begins_a_game() { &[] } else { &self.steps[..] };
        Self {
            game: self.game.clone(),
            session,
            chance,
            start: self.start.clone(),
            steps: [earlier, &[step]].concat(),
            bots: self.bots.clone(),
        }
    }

    /// A new game. The table and its size default to the game's first and smallest, and `rules`
    /// are changes as for `--set`.
    pub fn new(
        catalog: &Catalog,
        game: &str,
        table: Option<&str>,
        seats: Option<usize>,
        rules: &[(&str, &str)],
        seed: u64,
    ) -> Result<Self> {
        let game = catalog.registry.game(Some(&Entry::typed("game", "", game)))?;
        let table = game.table(table.map(|name| Entry::typed("table", "", name)).as_ref())?;
        let seats = seats.unwrap_or(*table.seats.start());
        let seats = Entry::typed("seats", "", &seats.to_string()).whole(table.seats.clone())?;
        let mut ruleset = game.ruleset()?;
        rules.iter().try_for_each(|(key, value)| ruleset.set(key, value))?;
        let state = game.table_for(&ruleset, table.name, seats)?;
        Ok(Self::begin(game, Start::Table { table: table.name, seats }, state).dealt(seed))
    }

    /// The position in the text of a position file. What it leaves out is sampled from `seed`.
    pub fn from_position(catalog: &Catalog, toml: &str, seed: u64) -> Result<Self> {
        let file = Entry::from_toml(toml, "the position")?;
        let (game, rules) = catalog.registry.for_file(&file)?;
        let state = game.position(&rules, &file, seed)?;
        Ok(Self::begin(game, Start::Position { toml: toml.into(), seed }, state))
    }

    /// A new game at the same table and under the same rules.
    pub fn dealt(&self, seed: u64) -> Self {
        self.branch(Step::Deal(seed), Session::new(self.state().dealt(0, seed)), Chance::Dice)
    }

    /// A copy that looks the same to `seat`, with all hidden cards and future luck drawn anew.
    pub fn imagined(&self, seat: usize, seed: u64) -> Result<Self> {
        self.check_no_open_draw()?;
        let mut state = self.state().copy();
        state.resample(self.checked(seat)?, seed);
        let session = Session::with_chance(state, self.chance);
        Ok(self.branch(Step::Imagine { seat, seed }, session, self.chance))
    }

    fn state(&self) -> &dyn GameState {
        self.session.state()
    }

    fn checked(&self, seat: usize) -> Result<usize> {
        if seat >= self.seats() {
            let last = self.seats() - 1;
            return Err(Error::input(format!(
                "seat: must be a whole number from 0 to {last}, not `{seat}`"
            )));
        }
        Ok(seat)
    }

    fn check_legal(&self, mv: Move) -> Result<()> {
        self.check_no_open_draw()?;
        if !self.session.legal().contains(&mv) {
            return Err(Error::input(format!("move number {} is not legal here", mv.0)));
        }
        Ok(())
    }

    /// The name of the game.
    pub fn name(&self) -> &'static str {
        self.game.name()
    }

    /// The value of every rule, by its dotted key.
    pub fn rules(&self) -> Json {
        self.state().rules().iter().map(|rule| (rule.key.clone(), rule.value.to_json())).collect()
    }

    /// The number of players.
    pub fn seats(&self) -> usize {
        self.state().seats()
    }

    /// The seat that decides next, or `None` when the game is over.
    pub fn to_move(&self) -> Option<usize> {
        self.state().to_move()
    }

    /// Every move's number is below this.
    pub fn move_count(&self) -> usize {
        self.game.move_count()
    }

    /// The legal moves of the seat to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.session.legal().to_vec()
    }

    /// The short name of a legal move.
    pub fn notation(&self, mv: Move) -> Result<String> {
        self.check_legal(mv).map(|()| self.state().notation(mv))
    }

    /// A legal move in the game's own words.
    pub fn explain(&self, mv: Move) -> Result<String> {
        self.check_legal(mv).map(|()| self.state().explain(mv))
    }

    /// The legal move with this short name.
    pub fn find_move(&self, notation: &str) -> Result<Move> {
        self.to_move().ok_or_else(|| Error::input("the game is over"))?;
        self.state().find_move(notation)
    }

    /// Plays a move, or refuses it if it is not legal.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.check_no_open_draw()?;
        self.session.play(mv)?;
        self.steps.push(Step::Play(mv.0));
        Ok(())
    }

    /// Each seat's score if the game ended now. It counts hidden cards.
    pub fn scores(&self) -> Vec<i32> {
        (0..self.seats()).map(|seat| self.state().score(seat)).collect()
    }

    /// Each seat's share of the win if the game ended now.
    pub fn wins(&self) -> Vec<f64> {
        self.session.result(None).wins
    }

    /// What `seat` sees, with the keys of a position file.
    pub fn observe(&self, seat: usize) -> Result<Json> {
        Ok(self.state().position(self.checked(seat)?))
    }

    /// What `seat` sees, as the text of a position file.
    pub fn position(&self, seat: usize) -> Result<String> {
        position_text(&*self.game, self.state(), self.checked(seat)?)
    }

    /// What `seat` sees, as one number for each of [`Match::feature_names`].
    pub fn features(&self, seat: usize) -> Result<Vec<i32>> {
        Ok(features_of(self.state(), self.checked(seat)?))
    }

    /// The names of the features.
    pub fn feature_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.state().features(0, &mut |name, _| names.push(name.to_string()));
        names
    }

    /// The least and the most that each feature can be under these rules. A game that does not say
    /// gets the whole range of the type.
    pub fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        let mut bounds = self.state().feature_bounds();
        bounds.resize(features_of(self.state(), 0).len(), i32::MIN..=i32::MAX);
        bounds
    }

    /// All that `seat` has seen since the game was dealt or imagined, a line for each move: the
    /// move, what followed, and how its features changed. With the present view, that is its
    /// information state.
    pub fn recall(&self, seat: usize) -> Result<Vec<String>> {
        let seat = self.checked(seat)?;
        let features = self.feature_names();
        let names = self.seat_names();
        let line = |told: session::Told<'_>| {
            let mut parts = vec![format!("{}: {}", names[told.ply.seat], told.text())];
            parts.extend(told.events(&names));
            let before = features_of(&*told.before, seat);
            let after = features_of(&*told.after, seat);
            for (name, (old, new)) in features.iter().zip(before.into_iter().zip(after)) {
                if old != new {
                    parts.push(format!("{name} {:+}", i64::from(new) - i64::from(old)));
                }
            }
            parts.join("; ")
        };
        Ok(self.session.history(0).map(line).collect())
    }

    fn seat_names(&self) -> Vec<String> {
        (0..self.seats()).map(|seat| format!("seat {seat}")).collect()
    }

    /// The table as `seat` sees it, in plain text.
    pub fn draw(&self, seat: usize) -> Result<String> {
        let scene = self.state().scene(Some(self.checked(seat)?), &self.seat_names());
        let drawn = crate::report::scene::draw(&scene);
        Ok(anstream::adapter::strip_str(&drawn).to_string())
    }
}

fn features_of(state: &dyn GameState, seat: usize) -> Vec<i32> {
    let mut values = Vec::new();
    state.features(seat, &mut |_, value| values.push(value));
    values
}
