//! One player's hand, supply, deals and empire.

use super::abilities::Ability;
use super::cards::{Card, Counted, Term};
use super::deck::Deck;
use super::empire::{Empire, Site};
use super::goods::{Good, Goods};
use super::rules::Faction;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Deal<'a> {
    /// The card whose deal goods it pays.
    pub card: &'a Card,
    /// Whether that card is a rival's location, and only a marker lies here.
    pub is_shared: bool,
}

#[derive(Debug, Clone)]
pub struct Player<'a> {
    pub faction: &'a Faction,
    pub deck: Deck<'a>,
    pub hand: Vec<&'a Card>,
    /// The cards of `hand` that everyone knows of.
    pub shown: Vec<&'a Card>,
    /// Other common cards that this player knows some rival to hold.
    pub tracked: Vec<&'a Card>,
    pub goods: Goods,
    pub points: usize,
    pub empire: Empire<'a>,
    pub foundations: Vec<&'a Card>,
    pub deals: Vec<Deal<'a>>,
    pub banked_cards: usize,
    pub banked_resources: usize,
    pub may_visit: bool,
    pub visited: bool,
    pub passed: bool,
    pub actions: usize,
    /// How often the player has banked this round, if there is a limit to that.
    pub bankings: usize,
    /// The rivals' hires that have paid this player this round.
    pub rival_hires: usize,
}

impl<'a> Player<'a> {
    pub fn new(faction: &'a Faction, deck: Deck<'a>, may_visit: bool) -> Self {
        Self {
            faction,
            deck,
            hand: Vec::new(),
            shown: Vec::new(),
            tracked: Vec::new(),
            goods: Goods::default(),
            points: 0,
            empire: Empire::default(),
            foundations: Vec::new(),
            deals: Vec::new(),
            banked_cards: 0,
            banked_resources: 0,
            may_visit,
            visited: false,
            passed: false,
            actions: 0,
            bankings: 0,
            rival_hires: 0,
        }
    }

    /// The goods that `gain` gives to this player now.
    pub fn goods_of(&self, gain: &[Term]) -> Goods {
        let mut goods = Goods::default();
        for term in gain {
            goods.add(self.amount(term), term.good);
        }
        goods
    }

    /// How much of its good `term` gives to this player now.
    pub fn amount(&self, term: &Term) -> usize {
        let Some((counted, most)) = term.per else {
            return term.count;
        };
        let times = match counted {
            Counted::Locations(colour) => {
                self.empire.cards().filter(|card| card.colours.contains(&colour)).count()
            }
            Counted::Samurai => self.empire.guarded.iter().filter(|card| !card.is_common()).count(),
        };
        (term.count * times).min(most)
    }

    pub fn is_stolen(&self, deal: &Deal) -> bool {
        !deal.is_shared && deal.card.deck != self.faction.deck
    }

    pub fn end_deal(&mut self, deal: Deal<'a>) {
        let at = self.deals.iter().position(|&other| other == deal);
        self.deals.remove(at.expect("the player has the deal"));
    }

    pub fn lose(&mut self, site: Site) {
        self.empire.remove(site);
        self.trim_banks();
    }

    /// A borrowed location does not count, because it is home before goods are stored.
    pub fn stores(&self, good: Good) -> bool {
        good == self.faction.stores || self.empire.own_cards().any(|card| stores(card, good))
    }

    pub fn clean_up(&mut self) {
        for good in Good::PLAIN {
            if !self.stores(good) {
                self.goods.clear(good);
            }
        }
        self.empire.clean_up();
        self.visited = false;
        self.passed = false;
        self.actions = 0;
        self.bankings = 0;
        self.rival_hires = 0;
    }

    /// The locations that would save something from a clean-up now.
    pub fn stores_in_use(&self) -> impl Iterator<Item = &'a Card> {
        let at_risk = || self.goods.sorts().filter(|&good| good != self.faction.stores);
        self.empire.cards().filter(move |card| at_risk().any(|good| stores(card, good)))
    }
}

fn stores(card: &Card, good: Good) -> bool {
    matches!(&card.ability, Ability::Store(kept) if kept.contains(&good))
}
