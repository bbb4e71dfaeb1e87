//! The moves, and their numbers.

use super::Settlers;
use super::card::{Deck, Kind};
use super::catalogue::{ACTIONS, KINDS};
use super::goods::Good;
use super::market::TRADES;
use super::state::SEATS;
use crate::game::Move;

/// What workers can fetch, by errand number.
pub(super) const ERRANDS: [Good; 5] =
    [Good::CommonCard, Good::FactionCard, Good::Wood, Good::Stone, Good::Food];

/// A move, unpacked. A `rival` is counted clockwise from the mover, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Pass,
    Done,
    Visit,
    Guard,
    Enlist,
    Foundation,
    Draw(Deck),
    /// The first or second gain of a location that has two.
    Option(u8),
    Hire(u8),
    Raid {
        rival: u8,
    },
    Loot {
        rival: u8,
        resource: u8,
    },
    Trade(u8),
    /// Activates the action location with this number.
    Use(u8),
    Build(Kind),
    /// Razes a common card from the hand, or makes a deal of a faction card.
    Cash(Kind),
    /// The card that the current step asks for.
    Choose(Kind),
}

const RIVALS: u16 = SEATS as u16 - 1;
const RESOURCES: u16 = Good::RESOURCES.len() as u16;

const DRAW: u16 = 6;
const OPTION: u16 = DRAW + 2;
const HIRE: u16 = OPTION + 2;
const RAID: u16 = HIRE + ERRANDS.len() as u16;
const LOOT: u16 = RAID + RIVALS;
const TRADE: u16 = LOOT + RIVALS * RESOURCES;
const USE: u16 = TRADE + TRADES as u16;
const BUILD: u16 = USE + ACTIONS as u16;
const CASH: u16 = BUILD + KINDS as u16;
const CHOOSE: u16 = CASH + KINDS as u16;
pub(super) const MOVES: usize = CHOOSE as usize + KINDS;

impl From<Choice> for Move {
    #[inline]
    fn from(choice: Choice) -> Self {
        let at = |start: u16, offset: u8| start + u16::from(offset);
        Self(match choice {
            Choice::Pass => 0,
            Choice::Done => 1,
            Choice::Visit => 2,
            Choice::Guard => 3,
            Choice::Enlist => 4,
            Choice::Foundation => 5,
            Choice::Draw(deck) => at(DRAW, deck as u8),
            Choice::Option(option) => at(OPTION, option),
            Choice::Hire(errand) => at(HIRE, errand),
            Choice::Raid { rival } => at(RAID, rival - 1),
            Choice::Loot { rival, resource } => at(LOOT, (rival - 1) * RESOURCES as u8 + resource),
            Choice::Trade(trade) => at(TRADE, trade),
            Choice::Use(action) => at(USE, action),
            Choice::Build(kind) => at(BUILD, kind),
            Choice::Cash(kind) => at(CASH, kind),
            Choice::Choose(kind) => at(CHOOSE, kind),
        })
    }
}

static CHOICES: [Choice; MOVES] = {
    let (mut choices, mut n) = ([Choice::Pass; MOVES], 0);
    while n < MOVES {
        choices[n] = Choice::decode(n as u16);
        n += 1;
    }
    choices
};

impl From<Move> for Choice {
    #[inline]
    fn from(Move(number): Move) -> Self {
        CHOICES[usize::from(number).min(MOVES - 1)]
    }
}

impl Choice {
    const fn decode(number: u16) -> Self {
        match number {
            0 => Self::Pass,
            1 => Self::Done,
            2 => Self::Visit,
            3 => Self::Guard,
            4 => Self::Enlist,
            5 => Self::Foundation,
            DRAW..OPTION => Self::Draw(Deck::BOTH[(number - DRAW) as usize]),
            OPTION..HIRE => Self::Option((number - OPTION) as u8),
            HIRE..RAID => Self::Hire((number - HIRE) as u8),
            RAID..LOOT => Self::Raid { rival: (number - RAID) as u8 + 1 },
            LOOT..TRADE => Self::Loot {
                rival: (number - LOOT) as u8 / RESOURCES as u8 + 1,
                resource: (number - LOOT) as u8 % RESOURCES as u8,
            },
            TRADE..USE => Self::Trade((number - TRADE) as u8),
            USE..BUILD => Self::Use((number - USE) as u8),
            BUILD..CASH => Self::Build((number - BUILD) as u8),
            CASH..CHOOSE => Self::Cash((number - CASH) as u8),
            CHOOSE.. => Self::Choose((number - CHOOSE) as u8),
        }
    }
}

impl Settlers {
    /// The stable name of a move. Numbers that these rules do not use are `unused N`.
    pub(super) fn name_move(&self, mv: Move) -> String {
        let card = |kind: Kind| self.cards.all.get(usize::from(kind));
        let verb = |verb: &str, kind: Kind| Some(format!("{verb} {}", card(kind)?.name));
        let name = || match Choice::from(mv) {
            _ if usize::from(mv.0) >= MOVES => None,
            Choice::Pass => Some("pass".into()),
            Choice::Done => Some("done".into()),
            Choice::Visit => Some("visit".into()),
            Choice::Guard => Some("guard".into()),
            Choice::Enlist => Some("samurai".into()),
            Choice::Foundation => Some("foundation".into()),
            Choice::Draw(deck) => Some(format!("draw {}", deck.name())),
            Choice::Option(option) => Some(format!("option {}", option + 1)),
            Choice::Hire(errand) => Some(format!("hire {}", ERRANDS[usize::from(errand)].name())),
            Choice::Raid { rival } => Some(format!("raid {rival}")),
            Choice::Loot { rival, resource } => {
                Some(format!("loot {rival} {}", Good::RESOURCES[usize::from(resource)].name()))
            }
            Choice::Trade(trade) => {
                let trade = self.market.trades.get(usize::from(trade))?;
                let mut words = vec![super::market::STANDS[trade.stand]];
                for (good, count) in trade.pay.iter() {
                    words.extend(std::iter::repeat_n(good.name(), count.into()));
                }
                for (good, _) in trade.get.only(&Good::RESOURCES).iter() {
                    words.extend(["for", good.name()]);
                }
                Some(words.join(" "))
            }
            Choice::Use(action) => verb("use", *self.cards.actions.get(usize::from(action))?),
            Choice::Build(kind) => verb("build", kind),
            Choice::Cash(kind) => verb(["raze", "deal"][card(kind)?.deck() as usize], kind),
            Choice::Choose(kind) => verb("choose", kind),
        };
        name().unwrap_or_else(|| format!("unused {}", mv.0))
    }
}
