//! The numbers of a ruleset, for one table.

use std::iter::repeat_n;

use innsight::game::Tabletop;
use innsight::{Result, Ruleset};
use innsight_innkeeper::Innkeeper;

use super::pieces::{Colour, Corruption, Good, Room, Size, Tile, Townsfolk};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Mirror,
    Solo,
    Traders,
}

/// What an action costs.
#[derive(Debug, Clone, Copy)]
pub struct Cost {
    pub hours: usize,
    pub corruption: usize,
}

/// Loyal customers for the lead seat.
#[derive(Debug, Clone, Copy)]
pub struct Gift {
    pub colour: Colour,
    pub count: usize,
    pub round: usize,
    pub from_bag: bool,
}

/// What becomes of an action that runs past the day's end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overrun {
    Free,
    Barred,
    Carried,
}

/// Where those who passed the day's end stand in the turn order, once it is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LateOrder {
    First,
    Last,
}

/// What the lead seat may not use, by name.
#[derive(Debug, Clone)]
pub struct Without {
    pub posts: Vec<String>,
    pub spaces: Vec<String>,
    pub bedrooms: Vec<String>,
    pub townsfolk: Vec<String>,
}

impl Without {
    pub fn is_nothing(&self) -> bool {
        [&self.posts, &self.spaces, &self.bedrooms, &self.townsfolk]
            .iter()
            .all(|names| names.is_empty())
    }
}

/// Lists are indexed by colour, tile, size, room or slot, as their names suggest.
#[derive(Debug, Clone)]
pub struct Rules {
    pub table: Table,
    pub seats: usize,
    pub rounds: usize,

    pub bag: Vec<Colour>,
    pub halls: Vec<Colour>,
    pub townsfolk: Vec<Townsfolk>,
    pub corruption: Vec<Corruption>,

    pub boat_places: usize,
    pub arrival: usize,
    pub day_hours: usize,
    pub closing_hours: usize,
    pub marks: Vec<usize>,

    pub bed_cost: Vec<Cost>,
    pub pour_cost: Vec<Cost>,
    pub make_cost: Vec<Cost>,
    pub recruit_cost: Vec<Cost>,
    pub staff_cost: Cost,
    pub wait_cost: Cost,

    pub tiles: Vec<usize>,
    pub drink_supply: usize,
    pub trader_supply: usize,
    pub loyal_seats: Vec<usize>,

    pub bed_price: Vec<usize>,
    pub small_price: Vec<usize>,
    pub large_price: Vec<usize>,
    pub sponsorship: usize,
    pub black_market_cards: usize,

    pub loyal_pay: Vec<usize>,
    /// A number, where the ruleset may say `fair`.
    pub handicap: i32,
    pub same_night: bool,
    pub brawl_persists: bool,
    pub overrun: Overrun,
    pub late_order: LateOrder,
    pub refresh_square: bool,
    pub gift: Option<Gift>,
    pub without: Without,
}

impl Rules {
    /// Reads a ruleset that the engine accepts for this table and number of seats.
    pub fn new(ruleset: &Ruleset, table: &str, seats: usize) -> Result<Self> {
        let read = Reader(ruleset);
        let table = match table {
            "mirror" => Table::Mirror,
            "solo" => Table::Solo,
            "traders" => Table::Traders,
            _ => panic!("there is no table `{table}`"),
        };
        let marks = match seats {
            1 | 2 => "clock.marks.two_seats",
            3 => "clock.marks.three_seats",
            _ => "clock.marks.four_seats",
        };
        let hours_only = |hours| Cost { hours, corruption: 0 };
        Ok(Self {
            table,
            seats,
            rounds: read.number("rounds")?,
            bag: read.bag(if table == Table::Mirror { seats } else { 1 })?,
            halls: read.halls()?,
            townsfolk: read.townsfolk()?,
            corruption: read.corruption()?,
            boat_places: read.number("boat.places")?,
            arrival: read.number("boat.arrival")?,
            day_hours: read.number("clock.hours")?,
            closing_hours: read.number("clock.closing")?,
            marks: read.list(marks)?,
            bed_cost: read.each("bed.hours", &Tile::ALL)?.into_iter().map(hours_only).collect(),
            pour_cost: costs(
                read.each("drink.hours", &Room::ALL)?,
                read.each("drink.corruption", &Room::ALL)?,
            ),
            make_cost: read.each("trader.hours", &Size::ALL)?.into_iter().map(hours_only).collect(),
            recruit_cost: costs(read.list("town.hours")?, read.list("town.corruption")?),
            staff_cost: hours_only(read.number("staff.hours")?),
            wait_cost: hours_only(read.number("clock.wait")?),
            tiles: read.each("bed.tiles", &Tile::ALL)?,
            drink_supply: read.number("drink.supply")?,
            trader_supply: read.number("trader.supply")?,
            loyal_seats: read.each("loyal.seats", &Colour::CUSTOMERS)?,
            bed_price: read.each("bed.price", &Colour::CUSTOMERS)?,
            small_price: read.each("goods.small", &Colour::CUSTOMERS)?,
            large_price: read.each("goods.large", &Colour::CUSTOMERS)?,
            sponsorship: read.number("hall.sponsorship")?,
            black_market_cards: read.number("corruption.black_market")?,
            loyal_pay: read.list("loyal.pay")?,
            handicap: match ruleset.get("trader.handicap")?.whole(i32::MIN..=i32::MAX) {
                Ok(gold) => gold,
                Err(_) => Innkeeper::build(ruleset, "traders", seats.max(2))?.handicap(),
            },
            same_night: ruleset.get("loyal.same_night")?.flag()?,
            brawl_persists: ruleset.get("brawl.persists")?.flag()?,
            overrun: read.overrun()?,
            late_order: read.late_order()?,
            refresh_square: ruleset.get("town.refresh")?.flag()?,
            gift: read.gift()?,
            without: Without {
                posts: read.names("without.post")?,
                spaces: read.names("without.space")?,
                bedrooms: read.names("without.bedroom")?,
                townsfolk: read.names("without.townsfolk")?,
            },
        })
    }

    /// What `good` earns for each customer.
    pub fn price(&self, good: Good) -> usize {
        match good.size {
            Size::Small => self.small_price[good.colour as usize],
            Size::Large => self.large_price[good.colour as usize],
        }
    }
}

fn costs(hours: Vec<usize>, corruption: Vec<usize>) -> Vec<Cost> {
    hours
        .into_iter()
        .zip(corruption)
        .map(|(hours, corruption)| Cost { hours, corruption })
        .collect()
}

struct Reader<'a>(&'a Ruleset);

impl Reader<'_> {
    fn number(&self, key: &str) -> Result<usize> {
        self.0.get(key)?.whole(0..=usize::MAX)
    }

    fn list(&self, key: &str) -> Result<Vec<usize>> {
        self.0.get(key)?.list().iter().map(|item| item.whole(0..=usize::MAX)).collect()
    }

    fn each(&self, prefix: &str, names: &[impl std::fmt::Display]) -> Result<Vec<usize>> {
        names.iter().map(|name| self.number(&format!("{prefix}.{name}"))).collect()
    }

    fn bag(&self, innkeepers: usize) -> Result<Vec<Colour>> {
        let extra = (innkeepers - 1) * self.number("bag.per_innkeeper")?;
        let mut bag = vec![Colour::Rogue; self.number("bag.rogue")?];
        for colour in Colour::CUSTOMERS {
            bag.extend(repeat_n(colour, self.number(&format!("bag.{colour}"))? + extra));
        }
        Ok(bag)
    }

    fn halls(&self) -> Result<Vec<Colour>> {
        let mut halls = Colour::CUSTOMERS.repeat(self.number("hall.customers")?);
        halls.extend(repeat_n(Colour::Rogue, self.number("hall.rogues")?));
        Ok(halls)
    }

    fn townsfolk(&self) -> Result<Vec<Townsfolk>> {
        let mut deck = Vec::new();
        for colour in Colour::CUSTOMERS {
            deck.extend(repeat_n(Townsfolk::Discard(colour), self.number("town.cards.discard")?));
            deck.extend(repeat_n(Townsfolk::Small(colour), self.number("town.cards.small")?));
            deck.extend(repeat_n(Townsfolk::Large(colour), self.number("town.cards.large")?));
            deck.extend(repeat_n(Townsfolk::Load, self.number("town.cards.load")?));
        }
        Ok(deck)
    }

    fn corruption(&self) -> Result<Vec<Corruption>> {
        let copies = |kind| self.number(&format!("corruption.cards.{kind}"));
        let mut deck = vec![Corruption::Plain; copies("plain")?];
        for colour in Colour::CUSTOMERS {
            deck.extend(repeat_n(Corruption::Single(colour), copies("single")?));
            deck.extend(repeat_n(Corruption::Double(colour), copies("double")?));
        }
        Ok(deck)
    }

    fn overrun(&self) -> Result<Overrun> {
        let choice = self.0.get("clock.overrun")?.choice(&["free", "barred", "carried"])?;
        Ok([Overrun::Free, Overrun::Barred, Overrun::Carried][choice])
    }

    fn late_order(&self) -> Result<LateOrder> {
        let choice = self.0.get("clock.late_order")?.choice(&["first", "last"])?;
        Ok([LateOrder::First, LateOrder::Last][choice])
    }

    fn names(&self, key: &str) -> Result<Vec<String>> {
        let text = self.0.get(key)?.text()?;
        Ok(text.split('+').filter(|&name| name != "none").map(String::from).collect())
    }

    fn gift(&self) -> Result<Option<Gift>> {
        let choice =
            self.0.get("gift.colour")?.choice(&["red", "green", "yellow", "blue", "none"])?;
        let Some(&colour) = Colour::CUSTOMERS.get(choice) else {
            return Ok(None);
        };
        Ok(Some(Gift {
            colour,
            count: self.number("gift.count")?,
            round: self.number("gift.round")?,
            from_bag: self.0.get("gift.from_bag")?.flag()?,
        }))
    }
}
