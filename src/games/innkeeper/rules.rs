//! The ruleset, checked against what the packed state can hold and compiled into tables.

use super::cards::{Ability, Cards, Corruption, TownDeck, Townsfolk};
use super::colour::{Colour, ROOMS};
use super::crowd::Pile;
use super::inn::{Beds, Inn};
use super::strategy::Strategy;
use crate::rules::Ruleset;
use crate::{Error, Result};

/// Three guests a night must fit the Brawl's lanes.
const MAX_ROUNDS: u8 = (Inn::MAX_BRAWL / 3) as u8;
/// With these two limits, the boats left at sea in five rounds fit the Halls' word.
const MAX_PLACES: u32 = 5;
const MAX_HALL: u32 = 4;
const MAX_DAY: u8 = 40;
const MAX_HOURS: u8 = 12;
const MAX_PRICE: i32 = 1000;
const MAX_CARDS_DRAWN: u8 = 10;

/// What an action costs.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) hours: u8,
    pub(super) cards: u8,
}

/// Loyal customers given to the lead seat, to measure their worth.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gift {
    pub(super) colour: Colour,
    pub(super) count: u32,
    pub(super) round: u8,
    pub(super) from_bag: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Seating {
    Mirror,
    Solo,
    Traders,
}

/// *Merchants Cove: The Innkeeper*, at one table.
#[derive(Debug, Clone)]
pub struct Innkeeper {
    pub(super) seating: Seating,
    pub(super) seats: usize,
    pub(crate) rounds: u8,
    pub(crate) bag: Pile,
    pub(super) hall_customers: u32,
    pub(super) hall_rogues: u32,
    pub(super) sponsorship: i32,
    pub(crate) places: u32,
    pub(super) arrival: u32,

    pub(super) day: u8,
    pub(super) closing: u8,
    /// How many load marks lie at or before each hour.
    pub(super) marks_by: [u8; 64],
    pub(super) wait: Cost,
    pub(super) staff_cost: Cost,
    pub(super) bed_cost: [Cost; 2],
    pub(super) pour_cost: [Cost; 3],
    pub(super) recruit_cost: [Cost; 4],
    pub(super) make_cost: [Cost; 2],

    pub(crate) bed_price: [i32; 4],
    pub(super) tiles: [u32; 2],
    /// By colour, with none for rogues.
    pub(crate) loyal_seats: [u32; 5],
    pub(super) same_night: bool,
    pub(super) brawl_persists: bool,
    pub(super) drink_supply: u32,
    pub(super) trader_supply: u32,
    /// By lot.
    pub(super) price: [i32; 8],
    pub(super) smuggling_cards: u8,
    pub(super) town: TownDeck,
    pub(super) deck: Cards,
    pub(super) gift: Option<Gift>,

    /// By [`Beds::code`]: the beds that can be made, as bits of moves.
    pub(super) bed_moves: [u16; Beds::CODES],
    /// By [`Beds::code`]: its place among the arrangements of as many beds.
    pub(super) arrangement: [u8; Beds::CODES],
    /// By number of beds and set of colours: the arrangements that the tiles allow.
    pub(super) arrangements: [[u64; 16]; 4],
    /// A seat that keeps to a strategy.
    pub(super) pledge: Option<(usize, Strategy)>,
}

fn each<T, const N: usize>(read: impl FnMut(usize) -> Result<T>) -> Result<[T; N]> {
    let values: Vec<T> = (0..N).map(read).collect::<Result<_>>()?;
    Ok(values.try_into().unwrap_or_else(|_| unreachable!("N values were read")))
}

impl Innkeeper {
    pub(super) fn compile(rules: &Ruleset, table: &str, seats: usize) -> Result<Self> {
        let seating = match (table, seats) {
            ("mirror", 2..=4) => Seating::Mirror,
            ("solo", 1) => Seating::Solo,
            ("traders", 2..=5) => Seating::Traders,
            _ => return Err(Error::input(format!("there is no {table} table for {seats} seats"))),
        };
        let at = |prefix: &str, name: &str| rules.get(&format!("{prefix}.{name}"));
        let colour = |i: usize| Colour::at(i).name();
        let hours = |key: &str| Ok(Cost { hours: rules.get(key)?.whole(1..=MAX_HOURS)?, cards: 0 });
        let slots = |key: &str, range| -> Result<[u8; 4]> {
            let (entry, list) = (rules.get(key)?, rules.get(key)?.list());
            if list.len() != 4 {
                return Err(entry.expected("four numbers, from the newest card to the oldest"));
            }
            each(|i| list[i].whole(Clone::clone(&range)))
        };
        let recruit_hours = slots("town.hours", 1..=MAX_HOURS)?;
        let recruit_cards = slots("town.corruption", 0..=MAX_CARDS_DRAWN)?;
        let rounds = rules.get("rounds")?.whole(1..=MAX_ROUNDS)?;
        let places = rules.get("boat.places")?.whole(1..=MAX_PLACES)?;
        let innkeepers = if seating == Seating::Mirror { seats as u32 } else { 1 };
        let of_a_kind = 0..=Inn::MAX_OF_A_KIND;

        let mut game = Self {
            seating,
            seats,
            rounds,
            bag: bag(rules, innkeepers)?,
            hall_customers: rules.get("hall.customers")?.whole(0..=MAX_HALL)?,
            hall_rogues: rules.get("hall.rogues")?.whole(0..=MAX_HALL)?,
            sponsorship: rules.get("hall.sponsorship")?.whole(0..=MAX_PRICE)?,
            places,
            arrival: rules.get("boat.arrival")?.whole(0..=places - 1)?,
            day: rules.get("clock.hours")?.whole(1..=MAX_DAY)?,
            closing: rules.get("clock.closing")?.whole(0..=MAX_HOURS)?,
            marks_by: marks(rules, seats)?,
            wait: hours("clock.wait")?,
            staff_cost: hours("staff.hours")?,
            bed_cost: [hours("bed.hours.cheap")?, hours("bed.hours.dear")?],
            pour_cost: each(|room| {
                let cards = at("drink.corruption", ROOMS[room])?.whole(0..=MAX_CARDS_DRAWN)?;
                Ok(Cost { cards, ..hours(&format!("drink.hours.{}", ROOMS[room]))? })
            })?,
            recruit_cost: each(|i| Ok(Cost { hours: recruit_hours[i], cards: recruit_cards[i] }))?,
            make_cost: [hours("trader.hours.small")?, hours("trader.hours.large")?],
            bed_price: each(|i| at("bed.price", colour(i))?.whole(0..=MAX_PRICE))?,
            tiles: each(|i| at("bed.tiles", ["cheap", "dear"][i])?.whole(0..=3))?,
            loyal_seats: each(|i| match Colour::at(i) {
                Colour::Rogue => Ok(0),
                _ => at("loyal.seats", colour(i))?.whole(of_a_kind.clone()),
            })?,
            same_night: rules.get("loyal.same_night")?.flag()?,
            brawl_persists: rules.get("brawl.persists")?.flag()?,
            drink_supply: rules.get("drink.supply")?.whole(of_a_kind.clone())?,
            trader_supply: rules.get("trader.supply")?.whole(of_a_kind.clone())?,
            price: each(|lot| {
                at(["goods.small", "goods.large"][lot / 4], colour(lot % 4))?.whole(0..=MAX_PRICE)
            })?,
            smuggling_cards: rules.get("corruption.black_market")?.whole(0..=MAX_CARDS_DRAWN)?,
            town: town(rules)?,
            deck: corruption(rules)?,
            gift: gift(rules)?,
            bed_moves: [0; Beds::CODES],
            arrangement: [0; Beds::CODES],
            arrangements: [[0; 16]; 4],
            pledge: None,
        };
        game.tabulate_beds();
        Ok(game)
    }

    /// Whether there are tiles enough for `beds`.
    pub(super) fn tiles_allow(&self, beds: Beds) -> bool {
        (0..2).all(|tile| beds.tiles_used(tile) <= self.tiles[tile])
    }

    fn tabulate_beds(&mut self) {
        for (n, beds) in Beds::ALL.into_iter().enumerate() {
            let place = n - Beds::FIRST_WITH[beds.count()];
            self.arrangement[beds.code()] = place as u8;
            for colours in 0..16 {
                let allowed = self.tiles_allow(beds) && beds.colours() & !colours == 0;
                self.arrangements[beds.count()][usize::from(colours)] |=
                    u64::from(allowed) << place;
            }
            for mv in 0..12 {
                let (colour, room) = (Colour::at(mv / 3), mv % 3);
                let allowed =
                    beds.get(room).is_none() && self.tiles_allow(beds.with(room, Some(colour)));
                self.bed_moves[beds.code()] |= u16::from(allowed) << mv;
            }
        }
    }
}

fn bag(rules: &Ruleset, innkeepers: u32) -> Result<Pile> {
    let extra = rules.get("bag.per_innkeeper")?.whole(0..=Pile::MAX)? * (innkeepers - 1);
    let entries: [_; 5] = each(|i| rules.get(&format!("bag.{}", Colour::at(i))))?;
    let counts: [u32; 5] =
        each(|i| Ok(entries[i].whole(0..=Pile::MAX)? + if i < 4 { extra } else { 0 }))?;
    let total: u32 = counts.iter().sum();
    // Room is kept for gifts that do not come from the bag.
    let most = Pile::MAX - Inn::MAX_OF_A_KIND;
    if total > most {
        let largest = (0..5).max_by_key(|&i| counts[i]).unwrap_or(0);
        return Err(entries[largest].error(format!(
            "the bag would hold {total} adventurers, and it can hold at most {most}"
        )));
    }
    let mut bag = Pile::default();
    counts.iter().enumerate().for_each(|(i, &n)| bag.add(i, n));
    Ok(bag)
}

fn marks(rules: &Ruleset, seats: usize) -> Result<[u8; 64]> {
    let tables: [[u8; 64]; 3] = each(|i| {
        let entry = rules.get(&format!("clock.marks.{}_seats", ["two", "three", "four"][i]))?;
        let hours: Vec<u8> =
            entry.list().iter().map(|hour| hour.whole(1..=MAX_DAY)).collect::<Result<_>>()?;
        if hours.len() > usize::from(MAX_DAY) {
            return Err(entry.error(format!("there can be at most {MAX_DAY} marks")));
        }
        each(|by| Ok(hours.iter().filter(|&&hour| usize::from(hour) <= by).count() as u8))
    })?;
    Ok(tables[seats.clamp(2, 4) - 2])
}

fn town(rules: &Ruleset) -> Result<TownDeck> {
    let mut town = TownDeck::default();
    for (ability, key) in Ability::KEYS.iter().enumerate() {
        let copies = rules.get(&format!("town.cards.{key}"))?.whole(0..=Pile::MAX / 8)?;
        for colour in 0..4 {
            let kind = (4 * ability + colour).min(Townsfolk::KINDS - 1);
            town.add(Townsfolk(kind as u8), copies);
        }
    }
    Ok(town)
}

fn corruption(rules: &Ruleset) -> Result<Cards> {
    let mut deck = Cards::default();
    for card in Corruption::all() {
        let (key, most) = match (card.faction(), card.icons()) {
            (None, _) => ("corruption.cards.plain", Pile::MAX),
            (_, 1) => ("corruption.cards.single", Pile::MAX / 8),
            _ => ("corruption.cards.double", Pile::MAX / 8),
        };
        deck.add(card, rules.get(key)?.whole(0..=most)?);
    }
    Ok(deck)
}

fn gift(rules: &Ruleset) -> Result<Option<Gift>> {
    let count = rules.get("gift.count")?.whole(0..=Inn::MAX_OF_A_KIND)?;
    let round = rules.get("gift.round")?.whole(1..=MAX_ROUNDS)?;
    let from_bag = rules.get("gift.from_bag")?.flag()?;
    let colour = Colour::read_optional(rules.get("gift.colour")?)?;
    Ok(colour.map(|colour| Gift { colour, count, round, from_bag }))
}
