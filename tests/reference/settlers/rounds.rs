//! Set-up and the phases of a round: who decides next.

use innsight::game::Draw;

use super::abilities::Ability;
use super::cards::{Card, remove};
use super::deck::Deck;
use super::goods::{Good, Goods};
use super::market::Stand;
use super::player::Player;
use super::rules::{Access, Rules};
use super::state::{Game, Lot, Phase, Step};
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    pub fn start(rules: &'a Rules, lead: usize, chance: &mut impl Chance) -> Self {
        let entry = Stand::ALL[roll(Stand::ALL.len(), chance)];
        let others = || Stand::ALL.into_iter().filter(|&stand| stand != entry).collect();
        let factions = seat_factions(rules, lead, chance);
        let player = |seat: usize| {
            let faction = &rules.factions[factions[seat]];
            let may_visit = match rules.access {
                Access::All => true,
                Access::Lead => seat == lead,
                Access::Nobody => false,
            };
            Player::new(faction, Deck::new(rules, faction.deck), may_visit)
        };
        let mut game = Self {
            rules,
            players: (0..rules.seats).map(player).collect(),
            common: Deck::new(rules, 0),
            offer: Vec::new(),
            removed: Vec::new(),
            stands: rules.stands.clone().unwrap_or_else(others),
            round: 1,
            phase: Phase::Draft(1),
            first: 0,
            seat: 0,
            step: Step::Draft,
            open: Vec::new(),
            owed: Goods::default(),
            lot: Lot::default(),
            using: None,
            again: None,
            paid: Goods::default(),
            effects_seen: Vec::new(),
        };
        if let Some(gift) = rules.gift {
            game.hand_over(lead, &rules.cards[gift]);
        }
        game.deal_cards(rules.hand_common, rules.hand_faction, chance);
        game.lookout(chance);
        game
    }

    /// Moves on from a seat that has nothing left to decide.
    pub(super) fn end_turn(&mut self, chance: &mut impl Chance) {
        match self.phase {
            Phase::Draft(number) => self.next_drafter(number, chance),
            Phase::Production => self.next_producer(chance),
            Phase::Action => self.next_actor(chance),
            Phase::Over => unreachable!("the game is over"),
        }
    }

    fn hand_over(&mut self, seat: usize, card: &'a Card) {
        let player = &mut self.players[seat];
        let deck = if card.is_common() { &mut self.common } else { &mut player.deck };
        remove(&mut deck.cards, card);
        player.hand.push(card);
    }

    fn deal_cards(&mut self, common: usize, faction: usize, chance: &mut impl Chance) {
        for places in 0..self.rules.seats {
            let seat = self.after(self.first, places);
            self.give(seat, common, Good::CommonCard, chance);
            self.give(seat, faction, Good::FactionCard, chance);
        }
    }

    fn lookout(&mut self, chance: &mut impl Chance) {
        self.deal_cards(self.rules.lookout_common, self.rules.lookout_faction, chance);
        self.start_draft(1, chance);
    }

    fn start_draft(&mut self, number: usize, chance: &mut impl Chance) {
        self.common.discards.append(&mut self.offer);
        if number > self.rules.drafts {
            self.phase = Phase::Production;
            self.seat = self.first;
            return self.produce_all(chance);
        }
        for _ in 0..self.rules.seats + self.rules.spare_cards {
            let card = self.draw_common(None, chance);
            self.offer.extend(card);
        }
        self.phase = Phase::Draft(number);
        self.step = Step::Draft;
        self.seat = if is_clockwise(number) { self.first } else { self.last() };
        if self.offer.is_empty() {
            self.start_draft(number + 1, chance);
        }
    }

    fn next_drafter(&mut self, number: usize, chance: &mut impl Chance) {
        let (end, places) = if is_clockwise(number) {
            (self.last(), 1)
        } else {
            (self.first, self.rules.seats - 1)
        };
        if self.seat == end || self.offer.is_empty() {
            self.start_draft(number + 1, chance);
        } else {
            self.seat = self.after(self.seat, places);
        }
    }

    /// The board, the deals and the locations that leave no choice pay as one gain.
    fn produce_all(&mut self, chance: &mut impl Chance) {
        let mut income = self.mover().faction.produces.clone();
        let deal_goods = self.mover().deals.iter().flat_map(|deal| deal.card.deal.clone());
        let deal_goods: Vec<_> = deal_goods.collect();
        match self.best_buyer() {
            Some((card, price)) if !deal_goods.is_empty() => {
                self.effects_seen.push(card);
                self.put_on_sale(&deal_goods, price);
            }
            _ => income.extend(deal_goods),
        }
        for site in self.mover().empire.sites_with(Card::produces) {
            income.extend(self.set_off(site));
        }
        self.finish_with(&income, chance);
    }

    /// The mover's feature that pays most for deal goods, and its price.
    fn best_buyer(&self) -> Option<(&'a Card, usize)> {
        let buyers = self.mover().empire.cards().filter_map(|card| match card.ability {
            Ability::SellDealGoods(price) => Some((card, price)),
            _ => None,
        });
        buyers.max_by_key(|&(_, price)| price)
    }

    fn next_producer(&mut self, chance: &mut impl Chance) {
        self.seat = self.after(self.seat, 1);
        if self.seat == self.first {
            self.phase = Phase::Action;
            self.step = Step::Act;
        } else {
            self.produce_all(chance);
        }
    }

    fn next_actor(&mut self, chance: &mut impl Chance) {
        if !self.mover().passed {
            self.mover_mut().actions += 1;
        }
        self.step = Step::Act;
        let mut seats = (1..=self.rules.seats).map(|places| self.after(self.seat, places));
        if let Some(seat) = seats.find(|&seat| !self.players[seat].passed) {
            self.seat = seat;
        } else {
            self.end_round(chance);
        }
    }

    fn end_round(&mut self, chance: &mut impl Chance) {
        for holder in 0..self.rules.seats {
            for loan in std::mem::take(&mut self.players[holder].empire.borrowed) {
                self.players[loan.owner].empire.take_back(loan);
            }
        }
        if self.round == self.rules.rounds {
            self.phase = Phase::Over;
            return;
        }
        for player in &mut self.players {
            self.effects_seen.extend(player.stores_in_use());
            player.clean_up();
        }
        self.round += 1;
        self.first = self.after(self.first, 1);
        self.lookout(chance);
    }

    fn last(&self) -> usize {
        self.after(self.first, self.rules.seats - 1)
    }
}

fn is_clockwise(draft: usize) -> bool {
    draft % 2 == 1
}

fn roll(sides: usize, chance: &mut impl Chance) -> usize {
    chance.choose(Draw::open(0), &[0, 1, 2, 3][..sides])
}

/// Indices into the rules' factions, by seat.
fn seat_factions(rules: &Rules, lead: usize, chance: &mut impl Chance) -> [usize; 4] {
    let mut places = [0, 1, 2, 3];
    for place in 0..3 {
        places.swap(place, place + roll(4 - place, chance));
    }
    let gift = rules.gift.map(|gift| &rules.cards[gift]);
    let of_gift = gift.and_then(|gift| rules.factions.iter().position(|f| f.deck == gift.deck));
    for seat in 0..rules.seats {
        let of_lead = of_gift.or(rules.lead_faction).filter(|_| seat == lead);
        if let Some(faction) = of_lead.or(rules.seat_factions.get(seat).copied()) {
            let place = places.iter().position(|&other| other == faction);
            places.swap(seat, place.expect("every faction has a place"));
        }
    }
    places
}
