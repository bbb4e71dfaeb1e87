//! Locations that pay when something happens.

use super::abilities::{Ability, Event, Offer};
use super::cards::{Card, Term};
use super::empire::Site;
use super::state::Game;
use crate::reference::chance::Chance;

impl<'a> Game<'a> {
    /// The gain of one of the mover's productions or features. If it leaves a choice there is no
    /// gain yet, and the location waits.
    pub(super) fn set_off(&mut self, site: Site<'a>) -> &'a [Term] {
        if let [Offer { gain, price: None }] = site.card().offers() {
            self.effects_seen.push(site.card());
            return gain;
        }
        self.mover_mut().empire.location_mut(site).is_waiting = true;
        &[]
    }

    /// Sets off each of the mover's features whose event has happened.
    pub(super) fn announce(&mut self, happened: impl Fn(Event) -> bool, chance: &mut impl Chance) {
        for site in self.features(self.seat, happened) {
            let gain = self.set_off(site);
            self.gain(gain, chance);
        }
    }

    /// The mover has gained `points` at once.
    pub(super) fn announce_points(&mut self, points: usize, chance: &mut impl Chance) {
        let is_enough = |event| matches!(event, Event::Points(least) if points >= least);
        for site in self.features(self.seat, is_enough) {
            self.pay_quietly(self.seat, site.card(), chance);
        }
    }

    /// The mover has hired.
    pub(super) fn announce_hire(&mut self, chance: &mut impl Chance) {
        let rivals: Vec<usize> = self.active_rivals().map(|(_, seat)| seat).collect();
        for seat in rivals {
            let paid = self.players[seat].rival_hires;
            let pays = |event| match event {
                Event::RivalHires(most) => most.is_none_or(|most| paid < most),
                _ => false,
            };
            for site in self.features(seat, pays) {
                self.pay_quietly(seat, site.card(), chance);
                self.players[seat].rival_hires = paid + 1;
            }
        }
    }

    /// Pays a feature that has no choice, and sets off nothing.
    fn pay_quietly(&mut self, seat: usize, card: &'a Card, chance: &mut impl Chance) {
        self.effects_seen.push(card);
        self.receive(seat, &card.offers()[0].gain, chance);
    }

    fn features(&self, seat: usize, happened: impl Fn(Event) -> bool) -> Vec<Site<'a>> {
        let listens =
            |card: &Card| matches!(card.ability, Ability::When(event, _) if happened(event));
        self.players[seat].empire.sites_with(listens)
    }
}
