//! The moves, their numbers and their notation.

use innsight_core::game::{Move, MoveParts};

use super::{ACTIONS, ActionId, Card, Deck, Good, KINDS, Kind, SEATS, TRADES};
use crate::Settlers;

/// What the move `hire` can send workers for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Errand {
    CommonCard,
    FactionCard,
    Wood,
    Stone,
    Food,
}

impl Errand {
    pub(crate) const ALL: [Self; 5] =
        [Self::CommonCard, Self::FactionCard, Self::Wood, Self::Stone, Self::Food];
    pub(crate) const FIRST: Self = Self::CommonCard;

    #[inline]
    pub(crate) fn good(self) -> Good {
        [Good::CommonCard, Good::FactionCard, Good::Wood, Good::Stone, Good::Food][self as usize]
    }

    /// The deck that it draws from, if it fetches a card.
    #[inline]
    pub(crate) fn deck(self) -> Option<Deck> {
        Deck::BOTH.get(self as usize).copied()
    }

    /// The first errand that may follow this one. Cards come first, and resources in one order, so
    /// that each bundle is reached one way.
    #[inline]
    pub(crate) fn onwards(self) -> Self {
        if self.deck().is_some() { Self::FIRST } else { self }
    }
}

/// A move, unpacked. A `rival` is counted clockwise from the mover, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Pass,
    Done,
    Visit,
    Guard,
    Samurai,
    Foundation,
    Draw(Deck),
    /// The first or second offer of a location.
    Option(u8),
    Hire(Errand),
    Raid {
        rival: u8,
    },
    Loot {
        rival: u8,
        resource: Good,
    },
    Trade(u8),
    Use(ActionId),
    Build(Kind),
    /// Razes a common card from the hand, or makes a deal of a faction card.
    RazeOrDeal(Kind),
    /// The card that the current step asks for.
    Choose(Kind),
    /// Razes a faction card from the hand.
    RazeFaction(Kind),
    /// Aims a deed at a rival.
    Target {
        rival: u8,
    },
    Give(Good),
    Take(Good),
    BankResource(Good),
    BankCard,
}

const RIVALS: u16 = SEATS as u16 - 1;
const RESOURCES: u16 = Good::RESOURCES.len() as u16;
const GOODS: u16 = Good::GAINED.len() as u16;

// The first number of each kind of move. Stored data holds the numbers, so new moves go last.
const DRAW: u16 = 6;
const OPTION: u16 = DRAW + 2;
const HIRE: u16 = OPTION + 2;
const RAID: u16 = HIRE + Errand::ALL.len() as u16;
const LOOT: u16 = RAID + RIVALS;
const TRADE: u16 = LOOT + RIVALS * RESOURCES;
const USE: u16 = TRADE + TRADES as u16;
const BUILD: u16 = USE + ACTIONS as u16;
const CASH: u16 = BUILD + KINDS as u16;
const CHOOSE: u16 = CASH + KINDS as u16;
const RAZE_FACTION: u16 = CHOOSE + KINDS as u16;
const TARGET: u16 = RAZE_FACTION + KINDS as u16;
const GIVE: u16 = TARGET + RIVALS;
const TAKE: u16 = GIVE + GOODS;
const BANK_RESOURCE: u16 = TAKE + GOODS;
const BANK_CARD: u16 = BANK_RESOURCE + RESOURCES;
pub(crate) const MOVES: usize = BANK_CARD as usize + 1;

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Self {
        let (start, offset) = match action {
            Action::Pass => (0, 0),
            Action::Done => (1, 0),
            Action::Visit => (2, 0),
            Action::Guard => (3, 0),
            Action::Samurai => (4, 0),
            Action::Foundation => (5, 0),
            Action::Draw(deck) => (DRAW, deck as u8),
            Action::Option(option) => (OPTION, option),
            Action::Hire(errand) => (HIRE, errand as u8),
            Action::Raid { rival } => (RAID, rival - 1),
            Action::Loot { rival, resource } => {
                (LOOT, (rival - 1) * RESOURCES as u8 + resource as u8)
            }
            Action::Trade(trade) => (TRADE, trade),
            Action::Use(id) => (USE, id.0),
            Action::Build(kind) => (BUILD, kind.0),
            Action::RazeOrDeal(kind) => (CASH, kind.0),
            Action::Choose(kind) => (CHOOSE, kind.0),
            Action::RazeFaction(kind) => (RAZE_FACTION, kind.0),
            Action::Target { rival } => (TARGET, rival - 1),
            Action::Give(good) => (GIVE, good as u8),
            Action::Take(good) => (TAKE, good as u8),
            Action::BankResource(good) => (BANK_RESOURCE, good as u8),
            Action::BankCard => (BANK_CARD, 0),
        };
        Self(start + u16::from(offset))
    }
}

/// A table, so that a playout decodes a move without a branch.
static DECODED: [Action; MOVES] = {
    let mut actions = [Action::Pass; MOVES];
    let mut number = 0;
    while number < MOVES {
        actions[number] = Action::decode(number as u16);
        number += 1;
    }
    actions
};

impl From<Move> for Action {
    #[inline]
    fn from(Move(number): Move) -> Self {
        DECODED[usize::from(number).min(MOVES - 1)]
    }
}

impl Action {
    const fn decode(number: u16) -> Self {
        match number {
            0 => Self::Pass,
            1 => Self::Done,
            2 => Self::Visit,
            3 => Self::Guard,
            4 => Self::Samurai,
            5 => Self::Foundation,
            DRAW..OPTION => Self::Draw(Deck::BOTH[(number - DRAW) as usize]),
            OPTION..HIRE => Self::Option((number - OPTION) as u8),
            HIRE..RAID => Self::Hire(Errand::ALL[(number - HIRE) as usize]),
            RAID..LOOT => Self::Raid { rival: (number - RAID) as u8 + 1 },
            LOOT..TRADE => Self::Loot {
                rival: ((number - LOOT) / RESOURCES) as u8 + 1,
                resource: Good::RESOURCES[((number - LOOT) % RESOURCES) as usize],
            },
            TRADE..USE => Self::Trade((number - TRADE) as u8),
            USE..BUILD => Self::Use(ActionId((number - USE) as u8)),
            BUILD..CASH => Self::Build(Kind((number - BUILD) as u8)),
            CASH..CHOOSE => Self::RazeOrDeal(Kind((number - CASH) as u8)),
            CHOOSE..RAZE_FACTION => Self::Choose(Kind((number - CHOOSE) as u8)),
            RAZE_FACTION..TARGET => Self::RazeFaction(Kind((number - RAZE_FACTION) as u8)),
            TARGET..GIVE => Self::Target { rival: (number - TARGET) as u8 + 1 },
            GIVE..TAKE => Self::Give(Good::ALL[(number - GIVE) as usize]),
            TAKE..BANK_RESOURCE => Self::Take(Good::ALL[(number - TAKE) as usize]),
            BANK_RESOURCE..BANK_CARD => {
                Self::BankResource(Good::RESOURCES[(number - BANK_RESOURCE) as usize])
            }
            BANK_CARD.. => Self::BankCard,
        }
    }
}

impl Settlers {
    /// The card that a move names, if these rules have it.
    pub(crate) fn card_of(&self, action: Action) -> Option<&Card> {
        let kind = match action {
            Action::Use(id) => *self.cards.actions.get(usize::from(id.0))?,
            Action::Build(kind) | Action::RazeOrDeal(kind) => kind,
            Action::Choose(kind) | Action::RazeFaction(kind) => kind,
            _ => return None,
        };
        self.cards.all.get(kind.index())
    }

    /// The stable name of a move. Numbers that these rules do not use are `unused N`.
    /// `None` for a number that stands for no move under these rules.
    pub(crate) fn parts_of(&self, action: Action) -> Option<MoveParts> {
        let verb = MoveParts::new;
        let card = self.card_of(action);
        Some(match action {
            Action::Pass => verb("pass"),
            Action::Done => verb("done"),
            Action::Visit => verb("visit"),
            Action::Guard => verb("guard"),
            Action::Samurai => verb("samurai"),
            Action::Foundation => verb("foundation"),
            Action::Draw(deck) => verb("draw").with("deck", deck),
            Action::Option(option) => verb("option").with("option", option + 1),
            Action::Hire(errand) => verb("hire").with("good", errand.good()),
            Action::Raid { rival } => verb("raid").with("rival", rival),
            Action::Loot { rival, resource } => {
                verb("loot").with("rival", rival).with("good", resource)
            }
            Action::Trade(trade) => self.market.trades.get(usize::from(trade))?.parts(),
            Action::Use(_) => verb("use").with("card", &card?.name),
            Action::Build(_) => verb("build").with("card", &card?.name),
            Action::RazeOrDeal(_) if card?.deck() == Deck::Common => {
                verb("raze").with("card", &card?.name)
            }
            Action::RazeOrDeal(_) => verb("deal").with("card", &card?.name),
            Action::Choose(_) => verb("choose").with("card", &card?.name),
            Action::RazeFaction(_) if card?.deck() == Deck::Common => return None,
            Action::RazeFaction(_) => verb("raze").with("card", &card?.name),
            Action::Target { rival } => verb("target").with("rival", rival),
            Action::Give(good) => verb("give").with("good", good),
            Action::Take(good) => verb("take").with("good", good),
            Action::BankResource(good) => verb("bank").with("good", good),
            Action::BankCard => verb("bank").with("good", "card"),
        })
    }
}
