//! Everything that changes during a game.

use innsight_core::game::MAX_SEATS;

use super::cards::{Cards, TownDeck, Townsfolk};
use super::colour::{Adventurer, Colour, Lot};
use super::crowd::{Bag, Crowd};
use super::index::{Set, indexed};
use super::inn::Inn;
use super::numbers::Innkeeper;
use super::places::{Berth, Boat, ByBoat, ByPier, ByPost, ByRoom, BySlot, Pier, Post, Side, Slot};
use super::strategy::Restriction;

pub(crate) type BySeat<T> = [T; MAX_SEATS];

/// The decision that is due.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Step {
    /// Choose an action space.
    Act,
    /// The recruit may discard a corruption card.
    Discard,
    /// The recruit's large good becomes a bed.
    Place,
    /// Give the recruit a post.
    Assign,
    /// Use this post's ability, or pass.
    Staff(Post),
    /// Put this adventurer on a boat.
    Load(Adventurer),
    /// Dock this boat.
    Dock(Boat),
    /// Sell one good of a lot, or keep the rest.
    Sell {
        /// The goods on offer.
        lot: Lot,
        /// Whether one of them has gone to the Black Market. The others can then only follow it, so
        /// that no sale is reached in two ways.
        smuggling: bool,
    },
    /// Take a guest from this pier.
    Guest(Pier),
    /// No decision: the game is over.
    Over,
}

indexed! {
    /// The part of a round that a step belongs to.
    pub(crate) enum Phase {
        Production = "production",
        Market = "market",
        Accommodation = "accommodation",
        Over = "over",
    }
}

/// A position of the Innkeeper. Fields that the current step does not use are zero, so equal
/// positions are equal states.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct State {
    pub(crate) inns: BySeat<Inn>,
    pub(crate) gold: BySeat<i32>,
    pub(crate) staff: BySeat<ByPost<Townsfolk>>,
    pub(crate) hands: BySeat<Cards>,
    /// In a concealed state, the size of each hidden hand. Its cards are then in `deck`.
    pub(crate) unseen: BySeat<u8>,
    pub(crate) hours: BySeat<u8>,
    /// The seats in turn order. By day, the one furthest back on the clock is first.
    pub(crate) order: [u8; MAX_SEATS],

    pub(crate) bag: Bag,
    /// A boat that has left the sea is empty.
    pub(crate) boats: ByBoat<Crowd>,
    pub(crate) piers: ByPier<Crowd>,
    /// The customers in the Faction Halls, and the rogues in the Lair.
    pub(crate) halls: Crowd,
    pub(crate) at_sea: Set<Boat>,
    pub(crate) free_berths: Set<Berth>,

    pub(crate) town: TownDeck,
    pub(crate) square: BySlot<Townsfolk>,
    pub(crate) deck: Cards,
    pub(crate) discards: Cards,
    /// The discards that last became the deck. Everyone knows that it holds no other cards.
    pub(crate) reshuffled: Cards,

    /// From 1.
    pub(crate) round: u8,
    pub(crate) day_end: u8,
    /// The Innkeeper among Traders, and the seat that `gift` and `without` apply to.
    pub(crate) lead: u8,
    /// The seat to move.
    pub(crate) seat: u8,
    pub(crate) step: Step,
    /// The card being recruited, and the slot that it came from.
    pub(crate) recruit: Townsfolk,
    pub(crate) slot: Slot,
    /// Loads that the seat to move still has to make after the current one.
    pub(crate) loads: u8,
    /// Whether the day is over and the seats are loading in turn.
    pub(crate) overtime: bool,
    /// Whether the seat to move has sold at the Black Market in this Market.
    pub(crate) smuggled: bool,
    /// The guests that the seat to move has taken so far tonight.
    pub(crate) guests: ByRoom<Option<Adventurer>>,
    /// See [`State::restricted_to`].
    pub(super) restriction: Option<Restriction>,
}

const _: () = assert!(size_of::<State>() <= 256);

/// What the icons on a seat's cards come to, in gold. Neither is negative.
#[derive(Debug, Clone, Copy)]
pub(crate) struct IconGold {
    pub(crate) faction: i32,
    pub(crate) corruption: i32,
}

impl Innkeeper {
    /// How many of a kind the set-up puts in their Hall, or in the Lair.
    #[inline]
    pub(crate) fn hall_at_set_up(&self, kind: Adventurer) -> u32 {
        if kind == Adventurer::Rogue { self.hall_rogues } else { self.hall_customers }
    }

    /// The rounds after this one.
    #[inline(always)]
    pub(crate) fn rounds_left(&self, state: &State) -> u32 {
        (self.rounds - state.round).into()
    }

    /// The boats that will yet empty into the Halls: one from each side in each round.
    #[inline(always)]
    pub(crate) fn boats_to_empty(&self, state: &State) -> u32 {
        let sides = Set::of(|side: Side| !(state.at_sea & side.boats()).is_empty());
        2 * self.rounds_left(state) + sides.len()
    }

    /// The table before any card or adventurer is drawn.
    pub(crate) fn bare_state(&self, lead: usize) -> State {
        State {
            inns: Default::default(),
            gold: [0; MAX_SEATS],
            staff: [[Townsfolk::NONE; Post::COUNT]; MAX_SEATS],
            hands: Default::default(),
            unseen: [0; MAX_SEATS],
            hours: [0; MAX_SEATS],
            order: std::array::from_fn(|seat| seat as u8),
            bag: self.bag,
            boats: Default::default(),
            piers: Default::default(),
            halls: Crowd::new(Adventurer::ALL.map(|kind| self.hall_at_set_up(kind))),
            at_sea: Set::EMPTY,
            free_berths: Set::EMPTY,
            town: self.town,
            square: [Townsfolk::NONE; Slot::COUNT],
            deck: self.deck,
            discards: Default::default(),
            reshuffled: Default::default(),
            round: 0,
            day_end: self.day,
            lead: if self.has_lead() { (lead % self.seats) as u8 } else { 0 },
            seat: 0,
            step: Step::Act,
            recruit: Townsfolk::NONE,
            slot: Slot::First,
            loads: 0,
            overtime: false,
            smuggled: false,
            guests: Default::default(),
            restriction: None,
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn mover(&self) -> usize {
        usize::from(self.seat)
    }

    /// The board of the seat to move.
    #[inline]
    pub(crate) fn inn(&self) -> Inn {
        self.inns[self.mover()]
    }

    #[inline]
    pub(crate) fn inn_mut(&mut self) -> &mut Inn {
        &mut self.inns[usize::from(self.seat)]
    }

    /// Where `seat` stands in turn order.
    #[inline]
    pub(crate) fn place_of(&self, seat: usize) -> usize {
        self.order.iter().position(|&other| usize::from(other) == seat).unwrap_or(0)
    }

    /// Stacks the timepieces that passed the day's end on those that stand on it, in their order.
    #[inline]
    pub(crate) fn put_latecomers_first(&mut self, seats: usize) {
        let order = &mut self.order[..seats];
        let on_time = order.iter().filter(|&&seat| self.hours[usize::from(seat)] <= self.day_end);
        let on_time = on_time.count();
        order.rotate_left(on_time);
    }

    /// Whether `seat` comes before the seat to move in turn order.
    #[inline(always)]
    pub(crate) fn has_had_turn(&self, seat: usize) -> bool {
        self.place_of(seat) < self.place_of(self.mover())
    }

    #[inline(always)]
    pub(crate) fn hours_left(&self, seat: usize) -> u8 {
        self.day_end.saturating_sub(self.hours[seat])
    }

    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        match self.step {
            Step::Sell { .. } => Phase::Market,
            Step::Guest(_) => Phase::Accommodation,
            Step::Over => Phase::Over,
            _ => Phase::Production,
        }
    }

    #[inline]
    pub(crate) fn is_daytime(&self) -> bool {
        self.phase() == Phase::Production
    }

    pub(crate) fn hand_size(&self, seat: usize) -> u32 {
        self.hands[seat].total() + u32::from(self.unseen[seat])
    }

    /// The posts of `seat` that have a holder.
    #[inline]
    pub(crate) fn staffed(&self, seat: usize) -> Set<Post> {
        Townsfolk::present(self.staff[seat])
    }

    /// The free berths that `boat` could take.
    #[inline]
    pub(crate) fn berths_for(&self, boat: Boat) -> Set<Berth> {
        self.free_berths & boat.side().berths()
    }

    /// The icons on the corruption cards and the staff of `seat`.
    #[inline]
    pub(crate) fn icons(&self, seat: usize) -> super::cards::Icons {
        let mut icons = self.hands[seat].icons();
        for card in self.staff[seat] {
            icons.faction[card.colour()] += u32::from(card.faction().is_some());
            icons.corruption += u32::from(card.has_corruption_icon());
        }
        icons
    }

    #[inline]
    pub(crate) fn icon_gold(&self, seat: usize) -> IconGold {
        let icons = self.icons(seat);
        let gold = |colour: Colour| icons.faction[colour] * self.halls.count(colour);
        IconGold {
            faction: Colour::ALL.into_iter().map(gold).sum::<u32>() as i32,
            corruption: (icons.corruption * self.halls.count(Adventurer::Rogue)) as i32,
        }
    }
}
