//! One player's hand, supply and empire.

use super::cards::{Ability, Card, Counted, Term, remove};
use super::goods::{Good, Goods};
use super::rules::Faction;
use super::state::Deck;

#[derive(Debug, Clone, Copy)]
pub struct Location<'a> {
    pub card: &'a Card,
    /// How often it has been activated this round.
    pub uses: usize,
}

impl Location<'_> {
    pub fn has_use_left(&self) -> bool {
        matches!(self.card.ability, Ability::Action { uses, .. } if self.uses < uses)
    }
}

#[derive(Debug, Clone)]
pub struct Player<'a> {
    pub faction: &'a Faction,
    pub deck: Deck<'a>,
    pub hand: Vec<&'a Card>,
    pub goods: Goods,
    pub points: usize,
    pub empire: Vec<Location<'a>>,
    /// One entry for each defence token or samurai. A guard belongs to no copy in particular.
    pub guarded: Vec<&'a Card>,
    pub foundations: Vec<&'a Card>,
    pub deals: Vec<&'a Card>,
    pub may_visit: bool,
    pub visited: bool,
    pub passed: bool,
    pub actions: usize,
}

impl<'a> Player<'a> {
    pub fn new(faction: &'a Faction, deck: Deck<'a>, may_visit: bool) -> Self {
        Self {
            faction,
            deck,
            hand: Vec::new(),
            goods: Goods::default(),
            points: 0,
            empire: Vec::new(),
            guarded: Vec::new(),
            foundations: Vec::new(),
            deals: Vec::new(),
            may_visit,
            visited: false,
            passed: false,
            actions: 0,
        }
    }

    pub fn locations(&self) -> impl Iterator<Item = &'a Card> {
        self.empire.iter().map(|location| location.card)
    }

    pub fn has_unguarded(&self, card: &Card) -> bool {
        let guards = self.guarded.iter().filter(|&&other| other == card).count();
        self.locations().filter(|&other| other == card).count() > guards
    }

    /// How much of its good `term` gives to this player now.
    pub fn amount(&self, term: &Term) -> usize {
        let Some((counted, most)) = term.per else {
            return term.count;
        };
        let times = match counted {
            Counted::Locations(colour) => {
                self.locations().filter(|card| card.colours.contains(&colour)).count()
            }
            Counted::Samurai => self.guarded.iter().filter(|card| !card.is_common()).count(),
        };
        (term.count * times).min(most)
    }

    /// Notes a use of `card`, on a copy that has been started if there is one.
    pub fn activate(&mut self, card: &Card) {
        let ready = self.empire.iter_mut().filter(|copy| copy.card == card && copy.has_use_left());
        ready.max_by_key(|copy| copy.uses).expect("a copy has a use left").uses += 1;
    }

    pub fn lose_most_used(&mut self, card: &Card) {
        self.lose(self.copies(card).max_by_key(|&at| self.empire[at].uses));
    }

    pub fn lose_least_used(&mut self, card: &Card) {
        self.lose(self.copies(card).min_by_key(|&at| self.empire[at].uses));
    }

    fn copies(&self, card: &Card) -> impl Iterator<Item = usize> {
        (0..self.empire.len()).filter(move |&at| self.empire[at].card == card)
    }

    fn lose(&mut self, at: Option<usize>) {
        let at = at.expect("the location is in the empire");
        let card = self.empire[at].card;
        if !self.has_unguarded(card) {
            remove(&mut self.guarded, card);
        }
        self.empire.swap_remove(at);
    }

    pub fn clean_up(&mut self) {
        for good in Good::PLAIN {
            if !self.stores(good) {
                self.goods.clear(good);
            }
        }
        self.guarded.retain(|card| !card.is_common());
        for location in &mut self.empire {
            location.uses = 0;
        }
        self.visited = false;
        self.passed = false;
        self.actions = 0;
    }

    fn stores(&self, good: Good) -> bool {
        let is_store = |card: &Card| matches!(card.ability, Ability::Store(kept) if kept == good);
        self.faction.stores == good || self.locations().any(is_store)
    }
}
