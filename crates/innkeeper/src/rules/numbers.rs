//! The ruleset, checked against what the packed state can hold and compiled into tables.

use std::ops::RangeInclusive;

use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result};

use super::cards::{Ability, Cards, Corruption, TownDeck, Townsfolk};
use super::colour::{Adventurer, ByColour, ByLot, Colour, Lot, Size, Tile};
use super::crowd::{Bag, Pile};
use super::handicap::Handicap;
use super::index::{indexed, read_choice};
use super::inn::Inn;
use super::masks::BedTables;
use super::places::{ByRoom, BySlot, Room, Slot};
use super::settings::{Forgone, Gift, Without};
use super::strategy::Restriction;

/// A guest from each pier on every night must fit the Brawl's lanes.
pub(super) const MAX_ROUNDS: u8 = (Inn::MAX_BRAWL as usize / Room::COUNT) as u8;
/// With these two limits, the boats left at sea in five rounds fit the Halls' word.
const MAX_PLACES: u32 = 5;
const MAX_HALL: u32 = 4;
const MAX_DAY: u8 = 40;
/// The longest action.
const MAX_HOURS: u8 = 12;
/// More hours than a timepiece can reach.
const CLOCK: usize = 64;
const MAX_PRICE: i32 = 1000;
const MAX_MULTIPLIER: i32 = 100;
/// A colour can have from no loyal customers to [`Inn::MAX_OF_A_KIND`].
const LOYALTIES: usize = Inn::MAX_OF_A_KIND as usize + 1;
const MAX_CARDS_DRAWN: u8 = 10;
/// A pile of cards holds eight kinds.
const MAX_COPIES: u32 = Pile::MAX / 8;

/// What an action costs.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) hours: u8,
    /// Corruption cards.
    pub(crate) cards: u8,
}

indexed! {
    /// Who sits at the table, in the order of `Tabletop::TABLES`.
    pub(crate) enum Seating {
        Mirror = "mirror",
        Solo = "solo",
        Traders = "traders",
    }
}

indexed! {
    /// What becomes of an action that would run past the day's end.
    pub(crate) enum Overrun {
        /// The extra hours cost nothing.
        Free = "free",
        /// It may not be taken.
        Barred = "barred",
        /// The next day starts that many hours late.
        Carried = "carried",
    }
}

indexed! {
    /// Where those who passed the day's end stand in turn order once it is over.
    pub(crate) enum LateOrder {
        First = "first",
        Last = "last",
    }
}

/// *Merchants Cove: The Innkeeper*, at one table and under one ruleset.
///
/// ```
/// use innsight_core::game::Tabletop;
/// use innsight_innkeeper::{Colour, Innkeeper};
///
/// let mut rules = Innkeeper::ruleset()?;
/// rules.set("bed.price.red", "5")?;
/// let game = Innkeeper::build(&rules, "solo", 1)?;
///
/// // Two filled red beds, with one loyal Warrior.
/// assert_eq!(game.full_night(Colour::Red, 1, 2).unwrap().gold(), 20);
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Innkeeper {
    pub(crate) seating: Seating,
    pub(crate) seats: usize,
    pub(crate) rounds: u8,
    pub(crate) bag: Bag,
    pub(crate) hall_customers: u32,
    pub(crate) hall_rogues: u32,
    /// The Bartender's gold for each customer in a Hall.
    pub(crate) sponsorship: i32,
    /// Adventurers in a full boat.
    pub(crate) places: u32,
    /// Adventurers on each boat at the start of a day.
    pub(crate) arrival: u32,

    /// Hours in a day.
    pub(crate) day: u8,
    /// Hours left once the last berth is taken.
    pub(crate) closing: u8,
    pub(crate) overrun: Overrun,
    pub(crate) late_order: LateOrder,
    /// How many load marks lie at or before each hour.
    pub(crate) marks_by: [u8; CLOCK],
    pub(crate) wait: Cost,
    pub(crate) staff_cost: Cost,
    pub(crate) bed_cost: [Cost; Tile::COUNT],
    pub(crate) pour_cost: ByRoom<Cost>,
    pub(crate) recruit_cost: BySlot<Cost>,
    pub(crate) make_cost: [Cost; Size::COUNT],

    pub(crate) bed_price: ByColour<i32>,
    /// What the price is multiplied by, by the number of loyal customers.
    pub(crate) loyal_pay: [i32; LOYALTIES],
    pub(crate) tiles: [u32; Tile::COUNT],
    pub(crate) loyal_seats: ByColour<u32>,
    pub(crate) same_night: bool,
    pub(crate) brawl_persists: bool,
    pub(crate) drink_supply: u32,
    pub(crate) trader_supply: u32,
    pub(super) handicap: Handicap,
    /// Gold for one good, for each customer.
    pub(crate) price: ByLot<i32>,
    pub(crate) smuggling_cards: u8,
    pub(crate) town: TownDeck,
    /// Whether Clean-up deals a new Town Square.
    pub(crate) refreshes_square: bool,
    pub(crate) deck: Cards,

    pub(crate) gift: Option<Gift>,
    pub(crate) without: Option<Without>,
    pub(crate) forgone: Option<Forgone>,
    pub(super) restriction: Option<Restriction>,
    pub(super) bed_tables: BedTables,
}

/// `keys.map(read)`, up to the first error.
fn try_map<K, T, const N: usize>(keys: [K; N], read: impl FnMut(K) -> Result<T>) -> Result<[T; N]> {
    let values: Vec<T> = keys.into_iter().map(read).collect::<Result<_>>()?;
    Ok(values.try_into().unwrap_or_else(|_| unreachable!("N values were read")))
}

impl Innkeeper {
    pub(crate) fn compile(rules: &Ruleset, table: &str, seats: usize) -> Result<Self> {
        let seating = match (table, seats) {
            ("mirror", 2..=4) => Seating::Mirror,
            ("solo", 1) => Seating::Solo,
            ("traders", 2..=5) => Seating::Traders,
            _ => return Err(Error::input(format!("there is no {table} table for {seats} seats"))),
        };
        let places = rules.get("boat.places")?.whole(1..=MAX_PLACES)?;
        let innkeepers = if seating == Seating::Mirror { seats as u32 } else { 1 };
        let tiles = try_map(Tile::ALL, |tile| {
            rules.get(&format!("bed.tiles.{tile}"))?.whole(0..=Room::COUNT as u32)
        })?;

        let game = Self {
            seating,
            seats,
            rounds: rules.get("rounds")?.whole(1..=MAX_ROUNDS)?,
            bag: bag(rules, innkeepers)?,
            hall_customers: rules.get("hall.customers")?.whole(0..=MAX_HALL)?,
            hall_rogues: rules.get("hall.rogues")?.whole(0..=MAX_HALL)?,
            sponsorship: gold(rules, "hall.sponsorship")?,
            places,
            arrival: rules.get("boat.arrival")?.whole(0..=places - 1)?,
            day: rules.get("clock.hours")?.whole(1..=MAX_DAY)?,
            closing: rules.get("clock.closing")?.whole(0..=MAX_HOURS)?,
            overrun: read_choice(rules.get("clock.overrun")?, &Overrun::ALL)?,
            late_order: read_choice(rules.get("clock.late_order")?, &LateOrder::ALL)?,
            marks_by: marks(rules, seats)?,
            wait: hours(rules, "clock.wait")?,
            staff_cost: hours(rules, "staff.hours")?,
            bed_cost: try_map(Tile::ALL, |tile| hours(rules, &format!("bed.hours.{tile}")))?,
            pour_cost: try_map(Room::ALL, |room| {
                let cards = cards(rules, &format!("drink.corruption.{room}"))?;
                Ok(Cost { cards, ..hours(rules, &format!("drink.hours.{room}"))? })
            })?,
            recruit_cost: recruit_cost(rules)?,
            make_cost: try_map(Size::ALL, |size| hours(rules, &format!("trader.hours.{size}")))?,
            bed_price: try_map(Colour::ALL, |colour| gold(rules, &format!("bed.price.{colour}")))?,
            loyal_pay: loyal_pay(rules)?,
            tiles,
            loyal_seats: try_map(Colour::ALL, |colour| {
                pieces(rules, &format!("loyal.seats.{colour}"))
            })?,
            same_night: rules.get("loyal.same_night")?.flag()?,
            brawl_persists: rules.get("brawl.persists")?.flag()?,
            drink_supply: pieces(rules, "drink.supply")?,
            trader_supply: pieces(rules, "trader.supply")?,
            handicap: Handicap::default(),
            price: try_map(Lot::ALL, |lot| {
                gold(rules, &format!("goods.{}.{}", lot.size(), lot.colour()))
            })?,
            smuggling_cards: cards(rules, "corruption.black_market")?,
            town: town(rules)?,
            refreshes_square: rules.get("town.refresh")?.flag()?,
            deck: corruption(rules)?,
            gift: Gift::read(rules)?,
            without: Without::read(rules)?,
            forgone: None,
            restriction: None,
            bed_tables: BedTables::new(tiles),
        };
        Ok(Self { handicap: Handicap::read(rules, &game)?, ..game })
    }

    #[inline]
    pub(crate) fn has_traders(&self) -> bool {
        self.seating == Seating::Traders
    }

    /// How many load marks a timepiece reaches on its way from one hour to another.
    #[inline]
    pub(crate) fn marks_between(&self, from: u8, to: u8) -> u8 {
        self.marks_by[usize::from(to) % CLOCK] - self.marks_by[usize::from(from) % CLOCK]
    }

    /// How many load marks there are.
    pub(crate) fn marks(&self) -> u8 {
        self.marks_between(0, MAX_DAY)
    }

    /// The last hour that a timepiece can show: the longest action, begun in the day's last hour.
    pub(crate) fn latest_hour(&self) -> u8 {
        self.day - 1 + MAX_HOURS
    }

    /// What a bed's price is multiplied by with so many `loyal` customers of its colour.
    #[inline]
    pub fn multiplier(&self, loyal: u32) -> i32 {
        self.loyal_pay[(loyal as usize).min(LOYALTIES - 1)]
    }

    /// What a filled bed of `colour` pays in `inn`.
    #[inline]
    pub(crate) fn bed_pay(&self, inn: Inn, colour: Colour) -> i32 {
        self.bed_price[colour] * self.multiplier(inn.loyal(colour))
    }

    #[inline]
    pub(crate) fn has_free_seat(&self, inn: Inn, colour: Colour) -> bool {
        inn.loyal(colour) < self.loyal_seats[colour]
    }
}

fn hours(rules: &Ruleset, key: &str) -> Result<Cost> {
    Ok(Cost { hours: rules.get(key)?.whole(1..=MAX_HOURS)?, cards: 0 })
}

fn cards(rules: &Ruleset, key: &str) -> Result<u8> {
    rules.get(key)?.whole(0..=MAX_CARDS_DRAWN)
}

fn gold(rules: &Ruleset, key: &str) -> Result<i32> {
    rules.get(key)?.whole(0..=MAX_PRICE)
}

fn pieces(rules: &Ruleset, key: &str) -> Result<u32> {
    rules.get(key)?.whole(0..=Inn::MAX_OF_A_KIND)
}

fn loyal_pay(rules: &Ruleset) -> Result<[i32; LOYALTIES]> {
    let entry = rules.get("loyal.pay")?;
    let given: Vec<i32> =
        entry.list().iter().map(|times| times.whole(0..=MAX_MULTIPLIER)).collect::<Result<_>>()?;
    let last = given.last().ok_or_else(|| entry.expected("a list such as 1,2,4,8"))?;
    Ok(std::array::from_fn(|loyal| *given.get(loyal).unwrap_or(last)))
}

fn by_slot(entry: &Entry, range: RangeInclusive<u8>) -> Result<BySlot<u8>> {
    let Ok(numbers) = BySlot::try_from(entry.list()) else {
        return Err(entry.expected("four numbers, from the newest card to the oldest"));
    };
    try_map(numbers, |number| number.whole(range.clone()))
}

fn recruit_cost(rules: &Ruleset) -> Result<BySlot<Cost>> {
    let hours = by_slot(rules.get("town.hours")?, 1..=MAX_HOURS)?;
    let cards = by_slot(rules.get("town.corruption")?, 0..=MAX_CARDS_DRAWN)?;
    Ok(Slot::ALL.map(|slot| Cost { hours: hours[slot], cards: cards[slot] }))
}

fn bag(rules: &Ruleset, innkeepers: u32) -> Result<Bag> {
    let extra = rules.get("bag.per_innkeeper")?.whole(0..=Bag::MAX)? * (innkeepers - 1);
    let entries = try_map(Adventurer::ALL, |kind| rules.get(&format!("bag.{kind}")))?;
    let mut counts = try_map(entries, |entry| entry.whole(0..=Bag::MAX))?;
    for customer in Adventurer::CUSTOMERS {
        counts[customer] += extra;
    }
    let total: u32 = counts.iter().sum();
    // Room is kept for gifts that do not come from the bag.
    let max = Bag::MAX - Inn::MAX_OF_A_KIND;
    if total > max {
        let largest = Adventurer::ALL.into_iter().max_by_key(|&kind| counts[kind]);
        return Err(entries[largest.unwrap_or(Adventurer::Red)].error(format!(
            "the bag would hold {total} adventurers, and it can hold at most {max}"
        )));
    }
    Ok(Bag::new(counts))
}

fn marks(rules: &Ruleset, seats: usize) -> Result<[u8; CLOCK]> {
    let [two, three, four] = try_map(["two", "three", "four"], |seats| {
        let entry = rules.get(&format!("clock.marks.{seats}_seats"))?;
        let marks: Vec<u8> =
            entry.list().iter().map(|hour| hour.whole(1..=MAX_DAY)).collect::<Result<_>>()?;
        if marks.len() > usize::from(MAX_DAY) {
            return Err(entry.error(format!("there can be at most {MAX_DAY} marks")));
        }
        Ok(std::array::from_fn(|hour| {
            marks.iter().filter(|&&mark| mark <= hour as u8).count() as u8
        }))
    })?;
    Ok(match seats {
        ..=2 => two,
        3 => three,
        4.. => four,
    })
}

fn town(rules: &Ruleset) -> Result<TownDeck> {
    let mut town = TownDeck::default();
    for ability in Ability::ALL {
        let copies = rules.get(&format!("town.cards.{ability}"))?.whole(0..=MAX_COPIES)?;
        for colour in Colour::ALL {
            town.add(Townsfolk::new(ability, colour), copies);
        }
    }
    Ok(town)
}

fn corruption(rules: &Ruleset) -> Result<Cards> {
    let mut deck = Cards::default();
    for card in Corruption::ALL {
        let (key, max) = match (card.faction(), card.icons()) {
            (None, _) => ("corruption.cards.plain", Pile::MAX),
            (_, 1) => ("corruption.cards.single", MAX_COPIES),
            _ => ("corruption.cards.double", MAX_COPIES),
        };
        deck.add(card, rules.get(key)?.whole(0..=max)?);
    }
    Ok(deck)
}
