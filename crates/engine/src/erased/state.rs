//! A game in progress, whatever its type.

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use innsight_core::game::{
    Dice, Limit, Measure, Move, MoveParts, Moves, Rng, Scene, ScoreSheet, Tabletop, View,
};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result};
use serde_json::Value as Json;

use super::entered::{Action, Attempt, EnteredLuck};
use super::kind::KindOf;
use super::{GameKind, Tools};
use crate::eval::Outlook;

/// A full state with its rules, its dice and its events so far. Most methods are those of
/// [`Game`](innsight_core::game::Game) and [`Tabletop`], for this state.
#[expect(missing_docs, reason = "the methods without docs are documented there")]
pub trait GameState: Any + Send + Sync {
    /// Which game this is.
    fn kind(&self) -> &'static dyn GameKind;
    /// The rules that it is played under.
    fn rules(&self) -> &Arc<Ruleset>;
    /// The solver, batches and benchmarks.
    fn tools(&self) -> &dyn Tools;

    /// A new game at the same table.
    fn dealt(&self, lead: usize, seed: u64) -> Box<dyn GameState>;
    /// A copy that meets the same luck.
    fn copy(&self) -> Box<dyn GameState>;
    /// The same, with its events so far forgotten.
    fn without_events(&self) -> Box<dyn GameState>;
    /// Deals anew, from `rng`, all that `seat` cannot see: a determinisation.
    fn determinise(&mut self, seat: usize, rng: &mut Rng);
    /// Takes all chance to come from `seed`.
    fn reseed(&mut self, seed: u64);
    /// Deals anew all that `seat` cannot see, and all chance to come.
    fn resample(&mut self, seat: usize, seed: u64) {
        self.determinise(seat, &mut Rng::new(seed));
        self.reseed(seed);
    }
    fn forget(&mut self);
    /// Whether nothing is hidden from `seat`.
    fn is_visible_to(&self, seat: usize) -> bool;

    fn table(&self) -> &'static str;
    fn seats(&self) -> usize;
    fn to_move(&self) -> Option<usize>;
    /// Replaces `moves` with the legal moves.
    fn moves(&self, moves: &mut Moves);
    fn find_move(&self, name: &str) -> Result<Move>;
    /// Plays a legal move, with the game's own dice.
    fn play(&mut self, mv: Move);
    /// Plays a legal move with draws from `rng`, and logs no events.
    fn step(&mut self, mv: Move, rng: &mut Rng);
    /// Carries out `action` with `draws` as the results of the draws that `viewer` sees, or of all
    /// draws without a viewer.
    fn attempt(&mut self, action: Action, draws: &[usize], viewer: Option<usize>) -> Attempt;
    /// What such an attempt has done before it waits for a draw, in sentences.
    fn narrate_attempt(
        &self,
        action: Action,
        draws: &[usize],
        viewer: Option<usize>,
        names: &[String],
    ) -> Vec<String>;
    fn round(&self) -> u32;
    fn spread(&self) -> f32;
    fn score(&self, seat: usize) -> i32;
    fn standing(&self, seat: usize) -> i64;
    /// The score of `seat` in its parts, as far as `viewer` can see them.
    fn score_sheet(&self, seat: usize, viewer: Option<usize>) -> ScoreSheet;
    /// The scores and the shares of the win if the game ended now.
    fn outlook_at_end(&self) -> Outlook;
    fn measures(&self, seat: usize) -> Vec<Measure>;
    /// The limits that `seat` has met so far, each once.
    fn limits_met(&self, seat: usize) -> Vec<Limit>;

    fn notation(&self, mv: Move) -> String;
    fn move_parts(&self, mv: Move) -> MoveParts;
    /// A legal move in the game's own words.
    fn explain(&self, mv: Move) -> String;
    fn reason(&self, mv: Move) -> Option<String>;
    fn topic(&self, played: Move, better: Move) -> String;
    /// How many things have happened so far.
    fn event_count(&self) -> usize;
    /// What has happened from event number `first` on, in sentences that every seat may read.
    fn narrate(&self, first: usize, names: &[String]) -> Vec<String>;
    fn scene(&self, viewer: Option<usize>, names: &[String]) -> Scene;
    fn features(&self, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32));
    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>>;
    /// What `viewer` sees, as the keys of a position file.
    fn position(&self, viewer: usize) -> Json;
    /// The same with nothing hidden.
    fn open_position(&self) -> Json;
    fn caveats(&self) -> Vec<String>;
}

impl dyn GameState {
    /// The legal moves, as a new list.
    pub fn legal(&self) -> Moves {
        let mut moves = Moves::new();
        self.moves(&mut moves);
        moves
    }

    /// The values of what `seat` sees, without their names.
    pub fn feature_values(&self, seat: usize) -> Vec<i32> {
        let mut values = Vec::new();
        self.features(seat, &mut |_, value| values.push(value));
        values
    }

    /// Refuses a seat that the table does not have.
    pub fn check_seat(&self, seat: usize) -> Result<()> {
        if seat >= self.seats() {
            let last = self.seats() - 1;
            return Err(Error::input(format!(
                "seat: must be a whole number from 0 to {last}, not `{seat}`"
            )));
        }
        Ok(())
    }
}

impl Clone for Box<dyn GameState> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// What all the games at one table share.
struct Shared<G> {
    game: G,
    rules: Arc<Ruleset>,
}

/// The [`GameState`] of the game `G`.
#[derive(Clone)]
pub(crate) struct StateOf<G: Tabletop> {
    shared: Arc<Shared<G>>,
    pub(super) state: G::State,
    dice: Dice,
    events: Vec<G::Event>,
}

impl<G: Tabletop> StateOf<G> {
    pub(super) fn boxed(
        game: G,
        rules: Arc<Ruleset>,
        state: G::State,
        dice: Dice,
    ) -> Box<dyn GameState> {
        Box::new(Self { shared: Arc::new(Shared { game, rules }), state, dice, events: Vec::new() })
    }

    pub(super) fn with(&self, state: G::State, dice: Dice) -> Box<dyn GameState> {
        Box::new(Self { shared: self.shared.clone(), state, dice, events: Vec::new() })
    }

    /// Recovers the type.
    #[inline]
    pub(crate) fn of(state: &dyn GameState) -> &Self {
        (state as &dyn Any).downcast_ref().expect("a bot plays only the game that it was made for")
    }

    pub(crate) fn game(&self) -> &G {
        &self.shared.game
    }

    fn view(&self, seat: usize) -> View<'_, G> {
        View::new(self.game(), &self.state, seat)
    }

    /// What comes of `action`, and the table after it with the events up to any open draw.
    fn attempted(&self, action: Action, draws: &[usize], viewer: Option<usize>) -> (Attempt, Self) {
        let (game, has_stopped) = (self.game(), Cell::new(false));
        let mut luck = EnteredLuck::new(draws, viewer, self.dice.clone(), &has_stopped);
        let (mut state, mut events) = (self.state, Vec::new());
        let log = &mut |event| events.extend((!has_stopped.get()).then_some(event));
        match action {
            Action::SetUp { lead } => state = game.start(lead, &mut luck),
            Action::Move(mv) => game.play(&mut state, mv, &mut luck, log),
        }
        (luck.attempt(game), Self { shared: self.shared.clone(), state, dice: luck.dice, events })
    }

    pub(super) fn movers_view(&self) -> View<'_, G> {
        self.view(self.to_move().unwrap_or(0))
    }
}

impl<G: Tabletop> GameState for StateOf<G> {
    fn kind(&self) -> &'static dyn GameKind {
        KindOf::<G>::ERASED
    }

    fn rules(&self) -> &Arc<Ruleset> {
        &self.shared.rules
    }

    fn tools(&self) -> &dyn Tools {
        self
    }

    fn dealt(&self, lead: usize, seed: u64) -> Box<dyn GameState> {
        let mut dice = Dice::new(seed);
        let state = self.game().start(lead, &mut dice);
        self.with(state, dice)
    }

    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn without_events(&self) -> Box<dyn GameState> {
        self.with(self.state, self.dice.clone())
    }

    fn is_visible_to(&self, seat: usize) -> bool {
        self.view(seat).is_complete()
    }

    fn determinise(&mut self, seat: usize, rng: &mut Rng) {
        self.state = self.view(seat).sample(rng);
    }

    fn forget(&mut self) {
        self.shared.game.forget(&mut self.state);
    }

    fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }

    fn table(&self) -> &'static str {
        self.game().table()
    }

    fn seats(&self) -> usize {
        self.game().seats()
    }

    fn to_move(&self) -> Option<usize> {
        self.game().to_move(&self.state)
    }

    fn moves(&self, moves: &mut Moves) {
        moves.clear();
        if self.to_move().is_some() {
            self.game().moves(&self.state, moves);
        }
    }

    fn find_move(&self, name: &str) -> Result<Move> {
        self.game().find_move(&self.state, name)
    }

    fn play(&mut self, mv: Move) {
        let log = &mut |event| self.events.push(event);
        self.shared.game.play(&mut self.state, mv, &mut self.dice, log);
    }

    fn step(&mut self, mv: Move, rng: &mut Rng) {
        self.shared.game.step(&mut self.state, mv, rng);
    }

    fn attempt(&mut self, action: Action, draws: &[usize], viewer: Option<usize>) -> Attempt {
        let (attempt, after) = self.attempted(action, draws, viewer);
        if attempt == Attempt::Done {
            (self.state, self.dice) = (after.state, after.dice);
            if let Action::SetUp { .. } = action {
                self.events.clear();
            }
            self.events.extend(after.events);
        }
        attempt
    }

    fn narrate_attempt(
        &self,
        action: Action,
        draws: &[usize],
        viewer: Option<usize>,
        names: &[String],
    ) -> Vec<String> {
        self.attempted(action, draws, viewer).1.narrate(0, names)
    }

    fn score_sheet(&self, seat: usize, viewer: Option<usize>) -> ScoreSheet {
        match viewer {
            Some(viewer) => self.game().score_sheet(self.view(viewer).visible(), seat),
            None => ScoreSheet { is_whole: true, ..self.game().score_sheet(&self.state, seat) },
        }
    }

    fn topic(&self, played: Move, better: Move) -> String {
        self.game().topic(self.movers_view().visible(), played, better)
    }

    fn round(&self) -> u32 {
        self.game().round(&self.state)
    }

    fn spread(&self) -> f32 {
        self.game().spread()
    }

    fn score(&self, seat: usize) -> i32 {
        self.game().score(&self.state, seat)
    }

    fn standing(&self, seat: usize) -> i64 {
        self.game().standing(&self.state, seat)
    }

    fn outlook_at_end(&self) -> Outlook {
        Outlook::at_end(self.game(), &self.state)
    }

    fn measures(&self, seat: usize) -> Vec<Measure> {
        self.game().measure(&self.state, &self.events, seat)
    }

    fn limits_met(&self, seat: usize) -> Vec<Limit> {
        let met = self.events.iter().filter_map(G::limit_met);
        G::LIMITS.iter().copied().filter(|&limit| met.clone().any(|m| m == (seat, limit))).collect()
    }

    fn notation(&self, mv: Move) -> String {
        self.game().notation(mv)
    }

    fn move_parts(&self, mv: Move) -> MoveParts {
        self.game().move_parts(mv)
    }

    fn explain(&self, mv: Move) -> String {
        self.game().explain(&self.state, mv)
    }

    fn reason(&self, mv: Move) -> Option<String> {
        self.game().reason(self.movers_view().visible(), mv)
    }

    fn event_count(&self) -> usize {
        self.events.len()
    }

    fn narrate(&self, first: usize, names: &[String]) -> Vec<String> {
        self.events[first..].iter().filter_map(|event| self.game().narrate(event, names)).collect()
    }

    fn scene(&self, viewer: Option<usize>, names: &[String]) -> Scene {
        let state = viewer.map_or(self.state, |seat| *self.view(seat).visible());
        self.game().scene(&state, viewer, names)
    }

    fn features(&self, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        self.game().features(self.view(seat).visible(), seat, emit);
    }

    fn position(&self, viewer: usize) -> Json {
        self.game().write_position(self.view(viewer).visible(), Some(viewer))
    }

    fn open_position(&self) -> Json {
        self.game().write_position(&self.state, None)
    }

    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        self.game().feature_bounds()
    }

    fn caveats(&self) -> Vec<String> {
        self.game().caveats()
    }
}
