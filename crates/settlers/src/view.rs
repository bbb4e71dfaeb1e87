//! Typed, read-only access to a position, for bots that are written outside this crate.

use bytemuck::TransparentWrapper;
use innsight_core::game::{Game, Move, View, ViewAccessors};

use super::Settlers;
use super::rules::{self, Action, Good, Goods, Pile};

/// Counts of the goods that can lie in a supply or stand in a cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Supply {
    /// Wood, a resource.
    pub wood: u8,
    /// Stone, a resource.
    pub stone: u8,
    /// Food, a resource.
    pub food: u8,
    /// Gold, which pays for any resource.
    pub gold: u8,
    /// Workers.
    pub workers: u8,
    /// Raze tokens.
    pub raze: u8,
    /// Defence tokens.
    pub defence: u8,
}

impl Supply {
    fn of(goods: Goods) -> Self {
        let [wood, stone, food, gold, workers, raze, defence] = Good::HELD.map(|good| goods[good]);
        Self { wood, stone, food, gold, workers, raze, defence }
    }
}

/// One kind of card.
#[derive(Debug, Clone, Copy)]
pub struct Card<'a>(&'a rules::Card);

impl<'a> Card<'a> {
    /// Its name in moves and rules: `gravel_pit`.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// The faction whose deck it is from, or `None` for a common card.
    pub fn faction(self) -> Option<&'static str> {
        self.0.faction.map(rules::Faction::into)
    }

    /// Its colours.
    pub fn colours(self) -> impl Iterator<Item = &'static str> {
        self.0.colours.iter().map(rules::Colour::into)
    }

    /// The goods that building it costs.
    pub fn cost(self) -> Supply {
        Supply::of(self.0.cost)
    }

    /// The locations that building it costs.
    pub fn locations(self) -> u8 {
        self.0.cost[Good::Location]
    }

    /// Whether it is a production location.
    pub fn produces(self) -> bool {
        self.0.effect.is_production()
    }

    /// How often it can be activated in a round: 0 unless it is an action location.
    pub fn uses(self) -> u8 {
        self.0.uses()
    }

    /// What it does, in the card language.
    pub fn effect(self) -> String {
        self.0.effect.to_string()
    }
}

/// What the viewer sees of one player. A list of cards names each copy.
#[derive(Debug, Clone, Copy)]
pub struct Player<'a> {
    game: &'a Settlers,
    state: &'a rules::State,
    seat: usize,
}

impl<'a> Player<'a> {
    fn player(self) -> &'a rules::Player {
        &self.state.players[self.seat]
    }

    fn cards(self, pile: Pile) -> impl Iterator<Item = Card<'a>> {
        self.game.cards.copies(self.player().faction, pile).map(Card)
    }

    /// `barbarians`, `japanese`, `romans` or `egyptians`.
    pub fn faction(self) -> &'static str {
        self.player().faction.into()
    }

    /// The score if the game ended now.
    pub fn score(self) -> i32 {
        self.game.score(self.state, self.seat)
    }

    /// The goods in the supply.
    pub fn goods(self) -> Supply {
        Supply::of(self.player().goods)
    }

    /// The cards in hand, if this player is the viewer, and otherwise none.
    pub fn hand(self) -> impl Iterator<Item = Card<'a>> {
        self.cards(self.player().hand)
    }

    /// The cards in hand that everyone knows of, such as those taken in a draft.
    pub fn shown(self) -> impl Iterator<Item = Card<'a>> {
        self.cards(self.player().shown)
    }

    /// The number of cards in hand, which everyone can see.
    pub fn hand_size(self) -> usize {
        self.player().hand_size() as usize
    }

    /// The locations that count as this player's: the own ones, and then any that are borrowed.
    pub fn locations(self) -> impl Iterator<Item = Card<'a>> {
        self.cards(self.player().empire).chain(self.game.borrowed(self.player()).map(Card))
    }

    /// The card behind each deal, stolen and shared ones included.
    pub fn deals(self) -> impl Iterator<Item = Card<'a>> {
        self.game.deals(self.player()).map(Card)
    }

    /// The number of foundations.
    pub fn foundations(self) -> usize {
        self.player().foundations.len() as usize
    }

    /// Whether the player is out of this round.
    pub fn has_passed(self) -> bool {
        self.player().passed
    }

    /// Whether the player has been to the Marketplace in this round.
    pub fn has_visited(self) -> bool {
        self.player().visited
    }
}

/// What a seat sees of the table. A [`View`] of the game has all of these methods.
///
/// ```
/// use innsight_settlers::Settlers;
/// use innsight_core::game::{Game, Rng, Tabletop, View};
///
/// let game = Settlers::build(&Settlers::ruleset()?, "standard", 2)?;
/// let view = View::new(&game, &game.start(0, &mut Rng::new(1)), 0);
/// assert_eq!(view.player(0).hand().count(), 5);
/// assert_eq!((view.player(1).hand().count(), view.player(1).hand_size()), (0, 5));
/// // Every move of a draft takes a card of the offer.
/// let taken = view.card_of(view.moves()[0]).unwrap();
/// assert!(view.offer().any(|card| card.name() == taken.name()));
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct SettlersView<'a>(View<'a, Settlers>);

impl ViewAccessors for Settlers {
    type Accessors<'a> = SettlersView<'a>;

    fn accessors<'v, 'a>(view: &'v View<'a, Self>) -> &'v SettlersView<'a> {
        SettlersView::wrap_ref(view)
    }
}

impl SettlersView<'_> {
    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.0.visible().round.into()
    }

    /// The player in `seat`.
    ///
    /// # Panics
    /// If the table has no such seat.
    pub fn player(&self, seat: usize) -> Player<'_> {
        assert!(seat < self.0.game().seats, "the table has no seat {seat}");
        Player { game: self.0.game(), state: self.0.visible(), seat }
    }

    /// The face-up cards of a draft.
    pub fn offer(&self) -> impl Iterator<Item = Card<'_>> {
        self.0.game().cards.copies(rules::Faction::ANY, self.0.visible().offer).map(Card)
    }

    /// The stands of this game's Marketplace.
    pub fn stands(&self) -> impl Iterator<Item = &'static str> {
        self.0.visible().stands.iter().map(rules::Stand::into)
    }

    /// The card that a move builds, uses, razes, deals or chooses.
    pub fn card_of(&self, mv: Move) -> Option<Card<'_>> {
        self.0.game().card_of(Action::from(mv)).map(Card)
    }
}
