//! *Merchants Cove: The Innkeeper*, with its bots. `docs/innkeeper.md` describes the model.
//!
//! [`Innkeeper`] is the game, and [`definition`] adds its bots and its trained network. A bot of
//! your own reads the table through [`InnkeeperView`], and its moves through [`Action`].

#![warn(missing_docs)]

mod features;
mod heuristic;
mod learning;
mod measures;
pub mod playbook;
mod position;
mod quantities;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::fmt;
use std::ops::RangeInclusive;

use innsight_core::Result;
use innsight_core::game::{
    Draw, FastRng, Game, Luck, Measure, Move, MoveParts, Moves, Position, Quantity, Rng, Scene,
    ScoreSheet, Table, Tabletop, fastest,
};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_engine::bots::{greedy, mcts};
use innsight_engine::erased::GameDefinition;
use innsight_engine::eval::Evaluator;
use serde_json::Value as Json;

use self::heuristic::Heuristic;
pub use self::measures::BedNight;
pub use self::position::NightOdds;
pub use self::rules::{
    Ability, Action, Adventurer, Beds, Berth, Boat, ByAdventurer, ByColour, ByRoom, Colour,
    Corruption, Innkeeper, Lot, Majority, Night, Pier, Post, Room, Set, Size, Slot, Space, Step,
    Strategy, Townsfolk,
};
use self::rules::{Event, Play, Seating, Source, State};
use self::text::{scene, words};
pub use self::view::{InnkeeperView, Player};

/// Positions from the middle of a game with each move's loss, as `innsight bench --find-hard` wrote them.
pub const HARD_POSITIONS: &str = include_str!("../data/hard-positions.json");

/// The game with its own bots and its network.
///
/// ```
/// let innkeeper = innsight_innkeeper::definition();
/// let mut state = innkeeper.table_for(&innkeeper.ruleset()?, "solo", 1)?;
/// let mut bot = innkeeper.bot_for("beds:prefer=green", &*state)?.player(1);
/// let stop = std::sync::atomic::AtomicBool::new(false);
/// while state.to_move().is_some() {
///     state.play(bot.choose(&*state, &stop).unwrap());
/// }
/// assert!(state.score(0) > 100);
/// # Ok::<(), innsight_core::Error>(())
/// ```
pub fn definition() -> GameDefinition {
    GameDefinition::of::<Innkeeper>()
        .with_bot(heuristic::bot::kind())
        .with_bot(greedy::kind_with(Heuristic::default()))
        .with_bot(mcts::kind_with(Heuristic::default()))
        .with_bot(learning::expert())
        .with_bot(playbook::kind())
        .with_training(learning::training())
}

impl Game for Innkeeper {
    type State = State;
    type Event = Event;
    const HIDDEN: bool = true;

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self, lead: usize, luck: &mut impl Luck) -> State {
        let mut state = self.bare_state(lead);
        Play { game: self, state: &mut state, luck, log: &mut drop }.set_up();
        state
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<usize> {
        (!matches!(state.step, Step::Over)).then_some(state.mover())
    }

    #[inline(always)]
    fn moves(&self, state: &State, moves: &mut Moves) {
        self.legal_set(state).list(moves);
    }

    #[inline]
    fn play(&self, state: &mut State, mv: Move, luck: &mut impl Luck, log: &mut impl FnMut(Event)) {
        Play { game: self, state, luck, log }.apply(Action::of(mv));
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i32 {
        let icons = state.icon_gold(seat);
        self.gold_with_handicap(state, seat) + icons.faction - icons.corruption
    }

    #[inline]
    fn conceal(&self, state: &mut State, seat: usize) {
        self.hide(state, seat);
    }

    #[inline]
    fn imagine(&self, state: &mut State, _: usize, rng: &mut Rng) {
        self.determinise(state, rng);
    }

    fn evaluate(&self, state: &State, seat: usize) -> f32 {
        self.estimate(state, seat)
    }

    fn spread(&self) -> f32 {
        // Scores scale with the price of a bed and the length of the game.
        (self.bed_price.iter().sum::<i32>() as f32 * f32::from(self.rounds) / 3.0).max(1.0)
    }

    #[inline]
    fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        Heuristic::default().rate(self, state, moves, ratings);
    }

    #[inline]
    fn round(&self, state: &State) -> u32 {
        state.round.into()
    }

    #[inline]
    fn play_out(&self, state: &mut State, rng: &mut Rng) {
        fastest(
            #[inline(always)]
            |avx2| {
                let luck = &mut FastRng::new(rng);
                Play { game: self, state, luck, log: &mut drop }.play_at_random(avx2);
            },
        );
    }
}

impl Tabletop for Innkeeper {
    const NAME: &'static str = "innkeeper";
    const ABOUT: &'static str = "Merchants Cove: The Innkeeper";
    const UNIT: &'static str = "gold";
    const TABLES: &'static [Table] = &[
        Table::new("mirror", 2..=4, "every seat is an Innkeeper; not a printed mode"),
        Table::new("solo", 1..=1, "the Innkeeper alone, playing for gold"),
        Table::new("traders", 2..=5, "one Innkeeper against stand-ins for the other merchants"),
    ];
    const RULES: &'static [(&'static str, &'static str)] =
        &[("innkeeper.toml", include_str!("../data/innkeeper.toml"))];
    const MEASURES: &'static [&'static str] = measures::MEASURES;
    const SOURCES: &'static [(&'static str, &'static str)] = measures::SOURCES;
    const MOVES: usize = rules::MOVES;

    fn build(rules: &Ruleset, table: &str, seats: usize) -> Result<Self> {
        Self::compile(rules, table, seats)
    }

    fn table(&self) -> &'static str {
        Self::TABLES[self.seating.index()].name
    }

    fn notation(&self, mv: Move) -> String {
        self.move_parts(mv).to_string()
    }

    fn move_parts(&self, mv: Move) -> MoveParts {
        words::move_parts(Action::of(mv))
    }

    fn explain(&self, state: &State, mv: Move) -> String {
        words::explain(self, state, Action::of(mv))
    }

    fn reason(&self, state: &State, mv: Move) -> Option<String> {
        heuristic::reason(self, state, Action::of(mv))
    }

    fn topic(&self, state: &State, played: Move, better: Move) -> String {
        text::tutor::topic(state, Action::of(played), Action::of(better)).into()
    }

    fn score_sheet(&self, state: &State, seat: usize) -> ScoreSheet {
        text::tutor::score_sheet(self, state, seat)
    }

    fn name_source(&self, from: Draw) -> String {
        words::source_name(Source::of(from)).into()
    }

    fn name_outcome(&self, from: Draw, kind: usize) -> String {
        words::outcome_name(Source::of(from), kind).unwrap_or_else(|| "nothing".into())
    }

    fn narrate(&self, event: &Event, names: &[String]) -> Option<String> {
        words::narrate(event, names)
    }

    fn measure(&self, state: &State, events: &[Event], seat: usize) -> Vec<Measure> {
        measures::measure(self, state, events, seat)
    }

    fn forget(&self, state: &mut State) {
        state.reshuffled = Default::default();
    }

    fn scene(&self, state: &State, viewer: Option<usize>, names: &[String]) -> Scene {
        scene::draw(self, state, viewer, names)
    }

    #[inline(always)]
    fn features(&self, state: &State, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        features::visit(self, state, seat, &mut |name, value, _| emit(name, value));
    }

    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        let mut bounds = Vec::new();
        features::visit(self, &self.bare_state(0), 0, &mut |_, _, max| bounds.push(0..=max));
        bounds
    }

    fn write_position(&self, state: &State, viewer: Option<usize>) -> Json {
        position::write(self, state, viewer)
    }

    fn read_position(rules: &Ruleset, file: &Entry, rng: &mut Rng) -> Result<Position<Self>> {
        Ok(position::Draft::read(rules, file)?.complete(rng))
    }

    fn doubts(position: &Position<Self>, file: &Entry) -> Vec<String> {
        position::doubts(&position.game, file)
    }

    fn restricted(&self, seat: usize, strategy: &Entry) -> Result<Self> {
        Ok(self.restricted_to(seat, Strategy::read(strategy)?))
    }

    fn quantities(&self) -> Vec<Quantity<Self>> {
        quantities::all()
    }

    fn forgoing(&self, seat: usize, banned: &[Move]) -> Option<Self> {
        self.told_of(seat, banned)
    }

    fn caveats(&self) -> Vec<String> {
        const TRADER: &str = "The Trader is a stand-in for the base game's other merchants.";
        vec![match (self.seating, self.handicap()) {
            (Seating::Mirror, _) => {
                "The mirror table seats Innkeepers only, which is not a printed mode.".into()
            }
            (Seating::Solo, _) => {
                "At the solo table, chance loads the boats in place of a rival.".into()
            }
            (Seating::Traders, 0) => TRADER.into(),
            (Seating::Traders, gold) => format!(
                "{TRADER} Under these rules, with {} players, its handicap is {gold:+} gold.",
                self.seats
            ),
        }]
    }
}
