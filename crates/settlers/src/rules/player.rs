//! One player's cards and goods.

use super::{BankKind, Card, Deck, Faction, Good, Goods, InlineVec, Kind, Pile};

/// More points than any game can give within its limits.
pub(crate) const MAX_POINTS: u32 = 100_000_000;
pub(crate) const MAX_STOLEN: usize = 7;
pub(crate) const MAX_SHARED: usize = 11;
pub(crate) const MAX_BORROWED: usize = 3;

/// A deck and its discards. In a concealed state, `deck` also holds the hidden cards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Stack {
    pub(crate) deck: Pile,
    pub(crate) discards: Pile,
}

/// A rival's location, held until the round ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Loan {
    pub(crate) card: Kind,
    /// The seat that it goes back to.
    pub(crate) owner: u8,
    pub(crate) uses: u8,
    pub(crate) guarded: bool,
    pub(crate) blocked: bool,
}

/// The copies in a lane of `empire` are ordered: the first is the most used, blocked and guarded.
/// Cards of another faction have no lane in these piles, so they are kept in lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub(crate) struct Player {
    pub(crate) hand: Pile,
    /// The cards of the hand that everyone knows of. A concealed state keeps them.
    pub(crate) shown: Pile,
    /// The other common cards that this player knows some rival to hold: they were nowhere else
    /// when the deck ran out.
    pub(crate) tracked: Pile,
    pub(crate) empire: Pile,
    /// Action locations used at least once, and twice, this round.
    pub(crate) used: [Pile; 2],
    /// Action locations that a rival has blocked. All their uses count as spent.
    pub(crate) blocked: Pile,
    /// Common locations under a defence token, and faction locations under a samurai.
    pub(crate) guarded: Pile,
    /// The deals made of the faction's own cards.
    pub(crate) deals: Pile,
    pub(crate) foundations: Pile,
    pub(crate) stack: Stack,
    /// The supply and, for the seat that acts, the choices that it is owed.
    pub(crate) goods: Goods,
    /// Deals made of other factions' cards, in card order.
    pub(crate) stolen: InlineVec<Kind, MAX_STOLEN>,
    /// Rivals' locations with which there is a deal, in card order. Each has a marker in the deck.
    pub(crate) shared: InlineVec<Kind, MAX_SHARED>,
    /// Oldest first.
    pub(crate) borrowed: InlineVec<Loan, MAX_BORROWED>,
    pub(crate) points: u32,
    pub(crate) faction: Faction,
    /// In a concealed state, the size of the hidden hand, by [`Deck`].
    pub(crate) unseen: [u8; 2],
    /// What the banks hold, by [`BankKind`].
    pub(crate) banked: [u8; BankKind::BOTH.len()],
    /// The rivals' hires that have paid this player this round.
    pub(crate) rival_hires: u8,
    /// Actions taken this round.
    pub(crate) actions: u8,
    /// Cards and resources banked this round, under a `bank_limit`.
    pub(crate) bankings: u8,
    pub(crate) passed: bool,
    pub(crate) visited: bool,
    /// Kept out of the market by `market.access`.
    pub(crate) barred: bool,
}

impl Player {
    /// The number of cards in hand from one deck, which everyone can see.
    #[inline]
    pub(crate) fn holding(&self, deck: Deck) -> u32 {
        self.hand.count(deck.cards()) + u32::from(self.unseen[deck as usize])
    }

    #[inline]
    pub(crate) fn hand_size(&self) -> u32 {
        self.hand.len() + u32::from(self.unseen[0] + self.unseen[1])
    }

    /// What can be paid at a stand: the supply, and the hand as a number of cards.
    #[inline]
    pub(crate) fn purse(&self) -> Goods {
        self.goods + Goods::of(self.hand_size() as u8, Good::Card)
    }

    /// The locations and foundations that could be given up for a building.
    #[inline]
    pub(crate) fn sites(&self) -> u32 {
        self.empire.len() + self.foundations.len()
    }

    /// Whether the player has the goods and the sites for `cost`.
    #[inline]
    pub(crate) fn can_pay(&self, cost: Goods) -> bool {
        self.goods.affords(cost) && u32::from(cost[Good::Location]) <= self.sites()
    }

    /// Faction locations with no samurai.
    #[inline]
    pub(crate) fn samurai_sites(&self) -> Pile {
        (self.empire - self.guarded) & Pile::FACTION
    }

    /// Deals of every sort.
    pub(crate) fn deal_count(&self) -> u32 {
        self.deals.len() + (self.stolen.len() + self.shared.len()) as u32
    }

    /// Marks one use of an own copy, and says whether it is that copy's first.
    #[inline]
    pub(crate) fn mark_use(&mut self, card: &Card) -> bool {
        let is_second = card.uses() > 1 && (self.used[0] - self.used[1]).has(card.lane);
        self.used[usize::from(is_second)].put(card.lane);
        !is_second
    }

    /// Takes out the copy that the player would part with: the most used and the least guarded.
    pub(crate) fn give_up(&mut self, card: &Card) {
        self.empire.take(card.lane);
        self.used.iter_mut().for_each(|used| used.take(card.lane));
        self.blocked.take(card.lane);
        self.guarded = self.guarded & self.empire;
    }

    /// Takes out the copy that a rival would pick, the least used and the least guarded, and
    /// describes it as a loan from the seat `owner`, which is this player's.
    pub(crate) fn lose(&mut self, card: &Card, owner: usize) -> Loan {
        let before = self.empire;
        self.empire.take(card.lane);
        let copy = before - self.empire;
        let loan = Loan {
            card: card.kind,
            owner: owner as u8,
            uses: u8::from(self.used[0].has(copy)) + u8::from(self.used[1].has(copy)),
            guarded: self.guarded.has(copy),
            blocked: self.blocked.has(copy),
        };
        self.used = self.used.map(|used| used - copy);
        self.blocked = self.blocked - copy;
        self.guarded = self.guarded - copy;
        loan
    }

    /// Takes back a location that was lent.
    pub(crate) fn regain(&mut self, card: &Card, loan: Loan) {
        self.empire.put(card.lane);
        self.used[..loan.uses.into()].iter_mut().for_each(|used| used.put(card.lane));
        if loan.guarded {
            self.guarded.put(card.lane);
        }
        if loan.blocked {
            self.blocked.put(card.lane);
        }
    }

    /// Blocks the least used copy.
    pub(crate) fn block(&mut self, card: &Card) {
        if (self.empire - self.used[0]).has(card.lane) {
            self.used[0].put(card.lane);
        }
        if card.uses() > 1 {
            self.used[1].put(card.lane);
        }
        self.blocked.put(card.lane);
    }

    /// Gives the most used copy that is not blocked its uses back.
    pub(crate) fn refresh(&mut self, card: &Card) {
        for used in &mut self.used {
            if (*used - self.blocked).has(card.lane) {
                used.take(card.lane);
            }
        }
    }
}
