//! Typed, read-only access to a position, for bots written outside this crate.

use bytemuck::TransparentWrapper;
use innsight_core::game::{View, ViewAccessors};

use super::rules::{
    Action, Adventurer, Beds, Berth, Boat, Colour, Corruption, Innkeeper, Lot, Pier, Post, Slot,
    Space, State, Step, Townsfolk,
};

/// What a seat sees of the table. A [`View`] of the game has all of these methods.
///
/// ```
/// use innsight_innkeeper::{Action, Innkeeper};
/// use innsight_core::game::{Game, Move, Rng, Tabletop, View};
///
/// /// Makes the bed that pays most, for each customer of its colour already on its pier.
/// fn choose(view: &View<'_, Innkeeper>) -> Move {
///     let me = view.player(view.seat());
///     let worth = |&mv: &Move| match Action::of(mv) {
///         Action::Bed(colour, room) => {
///             me.bed_pay(colour) * (1 + view.on_pier(room.pier(), colour) as i32)
///         }
///         _ => 0,
///     };
///     view.moves().into_iter().max_by_key(worth).expect("it is this seat's turn")
/// }
///
/// let game = Innkeeper::build(&Innkeeper::ruleset()?, "solo", 1)?;
/// let state = game.start(0, &mut Rng::new(1));
/// assert_eq!(game.notation(choose(&View::new(&game, &state, 0))), "bed blue right");
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(TransparentWrapper)]
#[repr(transparent)]
pub struct InnkeeperView<'a>(View<'a, Innkeeper>);

impl ViewAccessors for Innkeeper {
    type Accessors<'a> = InnkeeperView<'a>;

    fn accessors<'v, 'a>(view: &'v View<'a, Self>) -> &'v InnkeeperView<'a> {
        InnkeeperView::wrap_ref(view)
    }
}

impl InnkeeperView<'_> {
    /// The decision that is due.
    pub fn step(&self) -> Step {
        self.0.visible().step
    }

    /// The rounds after this one.
    pub fn rounds_left(&self) -> u32 {
        self.0.game().rounds_left(self.0.visible())
    }

    /// The hour at which today ends. It may come forward when the last berth is taken.
    pub fn day_end(&self) -> u32 {
        self.0.visible().day_end.into()
    }

    /// How many of a kind are in the bag.
    pub fn in_bag(&self, kind: impl Into<Adventurer>) -> u32 {
        self.0.visible().bag.count(kind)
    }

    /// How many of a kind are on `boat`. A boat that has left the sea is empty.
    pub fn on_boat(&self, boat: Boat, kind: impl Into<Adventurer>) -> u32 {
        self.0.visible().boats[boat].count(kind)
    }

    /// How many of a kind are on `pier`.
    pub fn on_pier(&self, pier: Pier, kind: impl Into<Adventurer>) -> u32 {
        self.0.visible().piers[pier].count(kind)
    }

    /// The customers in a Faction Hall, or the rogues in the Lair.
    pub fn in_hall(&self, kind: impl Into<Adventurer>) -> u32 {
        self.0.visible().halls.count(kind)
    }

    /// Whether `boat` can still be loaded.
    pub fn is_at_sea(&self, boat: Boat) -> bool {
        self.0.visible().at_sea.contains(boat)
    }

    /// Whether no boat has docked at `berth` today.
    pub fn is_free(&self, berth: Berth) -> bool {
        self.0.visible().free_berths.contains(berth)
    }

    /// The card in a slot of the Town Square.
    pub fn in_square(&self, slot: Slot) -> Option<Townsfolk> {
        if_present(self.0.visible().square[slot])
    }

    /// The card that the seat to move is recruiting.
    pub fn recruit(&self) -> Option<Townsfolk> {
        if_present(self.0.visible().recruit)
    }

    /// How many corruption cards of a kind this seat holds.
    pub fn in_hand(&self, card: Corruption) -> u32 {
        self.0.visible().hands[self.0.seat()].count(card)
    }

    /// The hours and the corruption cards that `action` costs.
    pub fn cost(&self, action: Action) -> (u32, u32) {
        let cost = self.0.game().cost(action);
        (cost.hours.into(), cost.cards.into())
    }

    /// The gold for one good of `lot`, for each customer of its colour.
    pub fn price(&self, lot: Lot) -> i32 {
        self.0.game().price[lot]
    }

    /// What everyone sees of `seat`.
    ///
    /// # Panics
    /// If the table has no such seat.
    pub fn player(&self, seat: usize) -> Player<'_> {
        assert!(seat < self.0.game().seats, "there is no seat {seat} at this table");
        Player { game: self.0.game(), state: self.0.visible(), seat }
    }
}

fn if_present(card: Townsfolk) -> Option<Townsfolk> {
    card.is_some().then_some(card)
}

/// What everyone sees of one seat. [`InnkeeperView::player`] gives it.
#[derive(Debug, Clone, Copy)]
pub struct Player<'a> {
    game: &'a Innkeeper,
    state: &'a State,
    seat: usize,
}

impl Player<'_> {
    /// Whether it is an Innkeeper. A Trader has no beds, loyal customers or Brawl.
    pub fn is_innkeeper(self) -> bool {
        self.game.is_innkeeper(self.state, self.seat)
    }

    /// Its gold so far, without its cards' icons.
    pub fn gold(self) -> i32 {
        self.state.gold[self.seat]
    }

    /// The hour that its timepiece shows.
    pub fn hour(self) -> u32 {
        self.state.hours[self.seat].into()
    }

    /// The space that its figure stands on, and so cannot use next.
    pub fn figure(self) -> Space {
        self.state.inns[self.seat].figure()
    }

    /// Its beds.
    pub fn beds(self) -> Beds {
        self.state.inns[self.seat].beds()
    }

    /// What a filled bed of `colour` would pay it.
    pub fn bed_pay(self, colour: Colour) -> i32 {
        self.game.bed_pay(self.state.inns[self.seat], colour)
    }

    /// Its loyal customers of `colour`.
    pub fn loyal(self, colour: Colour) -> u32 {
        self.state.inns[self.seat].loyal(colour)
    }

    /// The seats that are left for loyal customers of `colour`.
    pub fn free_seats(self, colour: Colour) -> u32 {
        if self.is_innkeeper() { self.game.loyal_seats[colour] - self.loyal(colour) } else { 0 }
    }

    /// The goods of `lot` on its shelf.
    pub fn goods(self, lot: Lot) -> u32 {
        let can_own = self.game.lots(self.state, self.seat).contains(&lot);
        if can_own { self.state.inns[self.seat].goods(lot) } else { 0 }
    }

    /// How many of a kind are in its Brawl.
    pub fn brawling(self, kind: impl Into<Adventurer>) -> u32 {
        if self.is_innkeeper() { self.state.inns[self.seat].brawling(kind) } else { 0 }
    }

    /// Who holds `post`.
    pub fn staff(self, post: Post) -> Option<Townsfolk> {
        if_present(self.state.staff[self.seat][post])
    }

    /// How many corruption cards it holds.
    pub fn corruption_cards(self) -> u32 {
        self.state.hand_size(self.seat)
    }
}
