//! Imperial Settlers with the Marketplace. `docs/settlers.md` describes the model.

#![warn(missing_docs)]

mod features;
mod heuristic;
mod learning;
mod measures;
mod position;
mod quantities;
mod rules;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod visits;
mod workbench;

use std::fmt;
use std::ops::RangeInclusive;

use innsight_core::game::{
    CardInfo, Draw, Game, Limit, Luck, MAX_PLAYOUT, Measure, Move, MoveParts, Moves, Position,
    Quantity, Rng, Scene, ScoreSheet, Table, Tabletop, Workbench, fastest,
};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result};
use innsight_engine::bots::mcts;
use innsight_engine::erased::GameDefinition;
use innsight_engine::eval::Builtin;
use serde_json::Value as Json;
pub use view::{Card, Player, SettlersView, Supply};
pub use visits::{Visit, Visits, visits};

use self::heuristic::{Appraisal, Prices, Weights};
use self::rules::{
    ACTION_LIMIT, Action, BANK_LIMIT, Cards, Deck, Event, EventKind, GOODS_LIMIT, Good, Market,
    Numbers, Phase, Play, ROOM_LIMIT, SEATS, State,
};

/// Imperial Settlers for two to four players, with the Marketplace.
///
/// ```
/// use innsight_core::game::{Game, Rng, Tabletop};
/// use innsight_settlers::Settlers;
///
/// let mut rules = Settlers::ruleset()?;
/// rules.set("market.stands", "barter,inn")?;
/// let game = Settlers::build(&rules, "standard", 3)?;
/// let mut rng = Rng::new(1);
/// let mut state = game.start(0, &mut rng);
/// game.play_out(&mut state, &mut rng);
/// assert_eq!(game.to_move(&state), None);
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Settlers {
    seats: usize,
    numbers: Numbers,
    cards: Cards,
    market: Market,
    /// What goods and cards are worth under the default weights.
    prices: Prices,
}

/// Positions from the middle of a game with each move's loss, as `innsight bench --find-hard` wrote them.
pub const HARD_POSITIONS: &str = include_str!("../data/hard-positions.json");

/// The game with its own bots and its network.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let settlers = innsight_settlers::definition();
/// let table = settlers.table_for(&settlers.ruleset()?, "standard", 2)?;
/// let mut bot = settlers.bot_for("economy:market=never", &*table)?.player(1);
/// let first_move = bot.choose(&*table, &AtomicBool::new(false)).unwrap();
/// assert!(table.notation(first_move).starts_with("choose "));
/// # Ok::<(), innsight_core::Error>(())
/// ```
pub fn definition() -> GameDefinition {
    GameDefinition::of::<Settlers>()
        .with_bot(mcts::kind_with::<Settlers>(Builtin).revision(3))
        .with_bot(heuristic::bot::kind().revision(2))
        .with_bot(learning::expert().revision(3))
        .with_training(learning::training())
}

/// The name of the ruleset with invented cards in place of the printed ones.
pub const STAND_INS: &str = "settlers-stand-ins";

impl Settlers {
    /// The same rules, under which `seat` never visits the Marketplace.
    fn abstaining(&self, seat: usize) -> Self {
        let mut game = self.clone();
        game.market.abstains[seat % SEATS] = true;
        game
    }
}

impl Game for Settlers {
    type State = State;
    type Event = Event;
    const HIDDEN: bool = true;

    #[inline]
    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self, lead: usize, luck: &mut impl Luck) -> State {
        self.set_up(lead, luck)
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<usize> {
        (state.phase != Phase::Over).then(|| state.seat())
    }

    #[inline]
    fn moves(&self, state: &State, moves: &mut Moves) {
        self.list_moves(state, moves);
    }

    #[inline]
    fn play(&self, state: &mut State, mv: Move, luck: &mut impl Luck, log: &mut impl FnMut(Event)) {
        Play { game: self, state, luck, log }.play(mv.into());
    }

    fn score(&self, state: &State, seat: usize) -> i32 {
        let player = &state.players[seat];
        let [common, faction] = Deck::BOTH.map(|deck| self.location_points(state, seat, deck));
        player.points as i32 + common + faction + self.bank_points(player)
    }

    fn standing(&self, state: &State, seat: usize) -> i64 {
        let player = &state.players[seat];
        let supply = player.goods.resources() + u32::from(player.goods[Good::Worker]);
        // The hand fits in 8 bits, and the supply in the 12 above them.
        i64::from(self.score(state, seat)) << 20 | i64::from(supply << 8 | player.hand_size())
    }

    fn conceal(&self, state: &mut State, seat: usize) {
        self.hide(state, seat);
    }

    fn imagine(&self, state: &mut State, seat: usize, rng: &mut Rng) {
        self.determinise(state, seat, rng);
    }

    fn evaluate(&self, state: &State, seat: usize) -> f32 {
        self.estimate(state, seat)
    }

    fn spread(&self) -> f32 {
        10.0
    }

    fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        Appraisal::new(self, &self.prices, state).rate(state, moves, ratings);
    }

    #[inline]
    fn round(&self, state: &State) -> u32 {
        state.round.into()
    }

    fn play_out(&self, state: &mut State, rng: &mut Rng) {
        let mut play = Play { game: self, state, luck: rng, log: &mut drop };
        fastest(
            #[inline(always)]
            |avx2| {
                for _ in 0..MAX_PLAYOUT {
                    if play.state.phase == Phase::Over {
                        break;
                    }
                    let action = self.any_move(play.state, play.luck, avx2);
                    play.play(action);
                }
            },
        );
    }
}

impl Tabletop for Settlers {
    const NAME: &'static str = "settlers";
    const ABOUT: &'static str = "Imperial Settlers with the Marketplace";
    const TABLES: &'static [Table] =
        &[Table::new("standard", 2..=SEATS, "each player leads a different faction")];
    const RULES: &'static [(&'static str, &'static str)] = &[
        ("settlers.toml", include_str!("../data/settlers.toml")),
        ("settlers-cards.toml", include_str!("../data/settlers-cards.toml")),
    ];
    const RULESETS: &'static [(&'static str, &'static str)] =
        &[(STAND_INS, include_str!("../data/settlers-stand-ins.toml"))];
    const MEASURES: &'static [&'static str] = measures::MEASURES;
    const SOURCES: &'static [(&'static str, &'static str)] = measures::SOURCES;
    const LIMITS: &'static [Limit] = &[ACTION_LIMIT, BANK_LIMIT, GOODS_LIMIT, ROOM_LIMIT];
    const MOVES: usize = rules::MOVES;

    fn build(rules: &Ruleset, table: &str, seats: usize) -> Result<Self> {
        Entry::typed(Self::NAME, "table", table).choice(&[Self::TABLES[0].name])?;
        if !Self::TABLES[0].seats.contains(&seats) {
            return Err(Error::input(format!("settlers is for 2 to {SEATS} players, not {seats}")));
        }
        let cards = Cards::read(rules)?;
        let numbers = Numbers::read(rules, &cards, seats)?;
        let prices = Prices::new(&numbers, &cards, Weights::DEFAULT);
        Ok(Self { seats, numbers, cards, market: Market::read(rules)?, prices })
    }

    fn notation(&self, mv: Move) -> String {
        self.move_parts(mv).to_string()
    }

    fn move_parts(&self, mv: Move) -> MoveParts {
        let parts = self.parts_of(mv.into()).filter(|_| usize::from(mv.0) < Self::MOVES);
        parts.unwrap_or_else(|| MoveParts::new("unused").with("number", mv.0))
    }

    fn explain(&self, state: &State, mv: Move) -> String {
        text::explain(self, state, mv.into())
    }

    fn reason(&self, state: &State, mv: Move) -> Option<String> {
        text::reason(self, state, mv.into())
    }

    fn find_move(&self, state: &State, name: &str) -> Result<Move> {
        text::find_move(self, state, name)
    }

    fn topic(&self, state: &State, played: Move, better: Move) -> String {
        text::tutor::topic(self, state, [played, better].map(Action::from)).into()
    }

    fn score_sheet(&self, state: &State, seat: usize) -> ScoreSheet {
        text::tutor::score_sheet(self, state, seat)
    }

    fn name_source(&self, from: Draw) -> String {
        text::name_source(from)
    }

    fn name_outcome(&self, from: Draw, kind: usize) -> String {
        text::name_outcome(self, from, kind)
    }

    fn narrate(&self, event: &Event, names: &[String]) -> Option<String> {
        text::narrate(self, event, names)
    }

    fn measure(&self, state: &State, events: &[Event], seat: usize) -> Vec<Measure> {
        measures::measure(self, state, events, seat)
    }

    fn limit_met(event: &Event) -> Option<(usize, Limit)> {
        if let EventKind::Met(limit) = event.what { Some((event.seat, limit)) } else { None }
    }

    fn forget(&self, state: &mut State) {
        state.forget();
    }

    fn scene(&self, state: &State, viewer: Option<usize>, names: &[String]) -> Scene {
        text::scene(self, state, viewer, names)
    }

    #[inline(always)]
    fn features(&self, state: &State, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        features::features(self, state, seat, &mut |name, value, _| emit(name, value));
    }

    fn feature_bounds(&self) -> Vec<RangeInclusive<i32>> {
        features::bounds(self)
    }

    fn write_position(&self, state: &State, viewer: Option<usize>) -> Json {
        position::write(self, state, viewer)
    }

    fn read_position(rules: &Ruleset, file: &Entry, rng: &mut Rng) -> Result<Position<Self>> {
        position::read(rules, file, rng)
    }

    /// The one strategy is `no-market`: the seat never visits.
    fn restricted(&self, seat: usize, strategy: &Entry) -> Result<Self> {
        strategy.choice(&["no-market"])?;
        Ok(self.abstaining(seat))
    }

    fn quantities(&self) -> Vec<Quantity<Self>> {
        quantities::all()
    }

    fn forgoing(&self, seat: usize, banned: &[Move]) -> Option<Self> {
        (banned == [Action::Visit.into()]).then(|| self.abstaining(seat))
    }

    fn cards(&self) -> Vec<CardInfo> {
        workbench::cards(self)
    }

    fn giving(&self, owner: Option<&str>, cards: &[&str]) -> Vec<(&'static str, String)> {
        workbench::giving(owner, cards)
    }

    fn workbench(&self, bench: &Workbench) -> Option<State> {
        Some(workbench::position(self, bench))
    }

    fn caveats(&self) -> Vec<String> {
        [text::cards_caveat(self)].into_iter().chain(text::wrestling_caveat(self)).collect()
    }
}
