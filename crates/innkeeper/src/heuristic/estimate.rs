//! A plain estimate of a seat's final score: what it has, at face value, and the time it has left.

use innsight_core::game::Game;

use super::Weights;
use super::appraisal::Appraisal;
use super::expected::in_order;
use super::forecast::Forecast;
use super::lanes::{Lanes, real};
use crate::rules::{Ability, Colour, Innkeeper, Lot, Pier, Room, Set, State, Step};

impl Innkeeper {
    pub(crate) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.step == Step::Over {
            return self.score(state, seat) as f32;
        }
        let worth = Appraisal::new(self, state, &Weights::PLAIN, seat);
        let forecast = Forecast::from_piers(self, state);
        let icons = state.hands[seat].icons();
        let mut total = state.gold[seat] as f32 - real(icons.corruption) * worth.lair;
        total += in_order(*(Lanes::counts(icons.faction) * worth.halls));
        for post in state.staffed(seat).iter() {
            total += worth.icons(state.staff[seat][post]) + worth.posts()[post];
        }
        total += shelf(&worth, &forecast);
        if worth.is_innkeeper() {
            total += inn(&worth, &forecast);
        }
        if state.is_daytime() {
            let hours_left = state.day_end.saturating_sub(state.hours[seat]);
            total += Weights::PLAIN.hour * f32::from(hours_left);
        }
        if seat == state.mover() {
            total += action_in_hand(&worth, &forecast);
        }
        total + Weights::PLAIN.hour * f32::from(self.day) * worth.later
    }
}

/// Whether the seat comes before the seat to move in turn order.
fn has_had_its_turn(worth: &Appraisal<'_>) -> bool {
    worth.state.place_of(worth.seat) < worth.state.place_of(worth.state.mover())
}

fn shelf(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, inn, .. } = *worth;
    let is_mover = seat == state.mover();
    let value = |lot: Lot| match state.step {
        Step::Sell { lot: offered, .. } if is_mover && lot < offered => {
            worth.unsold(lot.size())[lot.colour()]
        }
        Step::Sell { lot: offered, smuggling: true } if is_mover && lot == offered => {
            let customers = state.piers[Pier::BlackMarket].count(lot.colour()) as i32;
            (game.price[lot] * customers) as f32
        }
        Step::Sell { .. } if has_had_its_turn(worth) => worth.unsold(lot.size())[lot.colour()],
        Step::Guest(_) => worth.unsold(lot.size())[lot.colour()],
        _ => worth.goods(forecast, lot.size())[lot.colour()],
    };
    let held = game.lots(state, seat).iter().filter(|&&lot| inn.goods(lot) > 0);
    held.map(|&lot| real(inn.goods(lot)) * value(lot)).sum()
}

fn inn(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, inn, .. } = *worth;
    let loyal = in_order(*(Lanes::unpack(inn.loyal_customers()) * worth.loyal));
    let first_pier_to_come = match state.step {
        Step::Guest(pier) if seat == state.mover() => pier,
        Step::Guest(_) if has_had_its_turn(worth) => {
            let later_cards = real(inn.brawl_size()) * (worth.brawler - worth.card);
            return loyal + inn.beds().count() as f32 * worth.kept - later_cards;
        }
        _ => Pier::Bazaar,
    };
    let bed = |(room, colour): (Room, Colour)| {
        if room.pier() >= first_pier_to_come {
            worth.beds_in(forecast, room)[colour]
        } else if state.guests[room] == Some(colour.customer()) {
            worth.guest[colour]
        } else {
            worth.kept
        }
    };
    // Tonight's guests all count as brawlers; a bed's value includes saving one.
    let brawl = real(inn.brawl_size() + Room::COUNT as u32) * worth.brawler;
    // Loyal customers also raise the pay of beds that are still to be made today.
    let empty_rooms = (Room::COUNT - inn.beds().count()) as f32 / Room::COUNT as f32;
    let unmade = empty_rooms * worth.hours_left() / f32::from(game.day);
    let with_tonight = if worth.later > 0.0 { 1.0 + unmade / worth.later } else { 1.0 };
    loyal * with_tonight + inn.beds().iter().map(bed).sum::<f32>() - brawl
}

/// The gains and the price of an action that is half done.
fn action_in_hand(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, .. } = *worth;
    let (gain, cost) = match state.step {
        Step::Staff(next) => {
            let to_come = Lanes::flags(state.staffed(seat) & Set::starting_at(next));
            (in_order(*(to_come * worth.abilities(forecast, Lanes::ONE))), game.staff_cost)
        }
        _ if state.recruit.is_some() => {
            let ability = match (state.step, state.recruit.ability()) {
                (Step::Discard, _) => worth.best_discard(),
                (Step::Place, Ability::Large) => {
                    worth.best_new_bed(forecast, state.recruit.colour())
                }
                _ => 0.0,
            };
            let gain = ability + worth.icons(state.recruit) + worth.best_post();
            (gain, game.recruit_cost[state.slot])
        }
        _ if state.smuggled => return -f32::from(game.smuggling_cards) * worth.card,
        _ => return 0.0,
    };
    let hours = cost.hours.min(state.day_end.saturating_sub(state.hours[seat]));
    gain - Weights::PLAIN.hour * f32::from(hours) - worth.card * f32::from(cost.cards)
}
