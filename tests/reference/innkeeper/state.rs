//! A game in progress, and its score.

use super::pieces::{
    Beds, Berth, Boat, Colour, Corruption, Good, Pier, Post, Role, Side, Space, Townsfolk, count,
};
use super::rules::Rules;

/// The decision that the game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Act,
    /// A recruit's discard.
    Discard,
    /// A recruit's bed.
    Place(Colour),
    Assign,
    Staff(Post),
    Load(Colour),
    Dock(Boat),
    Sell {
        good: Good,
        smuggling: bool,
    },
    Guest(Pier),
    Over,
}

/// A townsfolk on its way from the Town Square to a post.
#[derive(Debug, Clone, Copy)]
pub struct Recruit {
    pub card: Townsfolk,
    pub slot: usize,
}

#[derive(Debug, Clone)]
pub struct Player {
    pub role: Role,
    pub hour: usize,
    pub gold: usize,
    /// The part of a Trader's handicap that it has been given so far.
    pub handicap: i32,
    pub figure: Space,
    /// By [`Post`].
    pub staff: [Option<Townsfolk>; 4],
    pub hand: Vec<Corruption>,
    pub shelf: Vec<Good>,
    pub beds: Beds,
    pub loyal: Vec<Colour>,
    pub brawl: Vec<Colour>,
}

impl Player {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            hour: 0,
            gold: 0,
            handicap: 0,
            figure: Space::Staff,
            staff: [None; 4],
            hand: Vec::new(),
            shelf: Vec::new(),
            beds: [None; 3],
            loyal: Vec::new(),
            brawl: Vec::new(),
        }
    }

    pub fn has_free_seat(&self, colour: Colour, rules: &Rules) -> bool {
        colour != Colour::Rogue && count(&self.loyal, colour) < rules.loyal_seats[colour as usize]
    }

    pub fn has_in_supply(&self, good: Good, rules: &Rules) -> bool {
        let owned = match self.role {
            Role::Innkeeper => rules.drink_supply,
            Role::Trader => rules.trader_supply,
        };
        count(&self.shelf, good) < owned
    }
}

/// Piles have no order: each draw from one is random.
#[derive(Debug, Clone)]
pub struct Game<'a> {
    pub rules: &'a Rules,
    pub lead: usize,
    pub round: usize,
    pub players: Vec<Player>,

    pub bag: Vec<Colour>,
    /// Everyone in the Halls and the Lair.
    pub halls: Vec<Colour>,
    /// The boats that are still at sea, from the left.
    pub at_sea: Vec<Boat>,
    /// By [`Boat`].
    pub passengers: [Vec<Colour>; 6],
    /// From the left.
    pub free_berths: Vec<Berth>,
    /// By [`Pier`].
    pub piers: [Vec<Colour>; 3],

    /// Newest first.
    pub square: [Option<Townsfolk>; 4],
    pub town_deck: Vec<Townsfolk>,
    pub corruption_deck: Vec<Corruption>,
    pub discards: Vec<Corruption>,
    /// The discards that last became the corruption deck.
    pub reshuffled: Vec<Corruption>,

    /// The seats in turn order. Until the day is over, the first is furthest back on the clock.
    pub order: Vec<usize>,
    pub day_end: usize,
    pub seat: usize,
    pub step: Step,
    pub recruit: Option<Recruit>,
    /// Marks that the seat has reached and not yet drawn for.
    pub loads: usize,
    /// Whether the day has ended with berths free.
    pub overtime: bool,
    /// Whether the seat has sold anything at the Black Market.
    pub smuggled: bool,
    /// Whom the seat has taken tonight, from the left pier on.
    pub guests: Vec<Option<Colour>>,
}

impl Game<'_> {
    pub fn to_move(&self) -> Option<usize> {
        (self.step != Step::Over).then_some(self.seat)
    }

    /// The score of `seat` if the game ended now.
    pub fn score(&self, seat: usize) -> i32 {
        let player = &self.players[seat];
        let staff = player.staff.iter().flatten().map(|card| card.icons());
        let hand = player.hand.iter().map(|card| card.icons());
        let lair = count(&self.halls, Colour::Rogue);
        let handicap = if player.role == Role::Trader { self.rules.handicap } else { 0 };
        let mut score = player.gold as i32 + handicap;
        for icons in staff.chain(hand) {
            score += icons.faction.map_or(0, |colour| count(&self.halls, colour)) as i32;
            score -= (icons.corruption * lair) as i32;
        }
        score
    }

    pub(super) fn player(&self) -> &Player {
        &self.players[self.seat]
    }

    pub(super) fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.seat]
    }

    pub(super) fn crowd(&self, pier: Pier, colour: Colour) -> usize {
        count(&self.piers[pier as usize], colour)
    }

    pub(super) fn berths_on(&self, side: Side) -> Vec<Berth> {
        self.free_berths.iter().copied().filter(|berth| berth.side() == side).collect()
    }

    pub(super) fn boats_on(&self, side: Side) -> Vec<Boat> {
        self.at_sea.iter().copied().filter(|boat| boat.side() == side).collect()
    }
}
