//! A plain estimate of a seat's final score: what it has, at face value, and the time it has left.

use innsight_core::game::Game;

use super::FACE_VALUE;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use super::simd::{Vec4, sum_in_order, to_f32};
use crate::rules::{Ability, Innkeeper, Lot, Pier, Room, Set, State, Step};

impl Innkeeper {
    pub(crate) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.step == Step::Over {
            return self.score(state, seat) as f32;
        }
        let worth = Appraisal::at_face_value(self, state, seat);
        let forecast = Forecast::from_piers(self, state);
        let icons = state.hands[seat].icons();
        let gold = self.gold_with_handicap(state, seat);
        let mut total = gold as f32 - to_f32(icons.corruption) * worth.prospects.lair;
        total += sum_in_order(*(Vec4::counts(icons.faction) * worth.prospects.halls));
        for post in state.staffed(seat).iter() {
            total += worth.icons(state.staff[seat][post]) + worth.posts()[post];
        }
        total += shelf(&worth, &forecast);
        if worth.is_innkeeper() {
            total += inn(&worth, &forecast);
        }
        if state.is_daytime() {
            total += FACE_VALUE.hour * f32::from(state.hours_left(seat));
        }
        if seat == state.mover() {
            total += unfinished_action(&worth, &forecast);
        }
        total + FACE_VALUE.hour * f32::from(self.day) * worth.rounds_left
    }
}

fn shelf(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, inn, .. } = *worth;
    let owned = game.lots(state, seat).iter().filter(|&&lot| inn.goods(lot) > 0);
    owned.map(|&lot| to_f32(inn.goods(lot)) * good(worth, forecast, lot)).sum()
}

/// One good of `lot`, which may have missed today's Market.
fn good(worth: &Appraisal<'_>, forecast: &Forecast, lot: Lot) -> f32 {
    let Appraisal { game, state, seat, .. } = *worth;
    let is_mover = seat == state.mover();
    let by_colour = match state.step {
        Step::Sell { lot: offered, smuggling: true } if is_mover && lot == offered => {
            return game.sale_gold(state, lot, Pier::BlackMarket) as f32;
        }
        Step::Sell { lot: offered, .. } if is_mover && lot < offered => worth.unsold(lot.size()),
        Step::Sell { .. } if state.has_had_turn(seat) => worth.unsold(lot.size()),
        Step::Guest(_) => worth.unsold(lot.size()),
        _ => worth.goods(forecast, lot.size()),
    };
    by_colour[lot.colour()]
}

fn inn(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, inn, .. } = *worth;
    let loyal = sum_in_order(*(Vec4::unpack(inn.loyal_customers()) * worth.loyal));
    let first_pier_to_come = match state.step {
        Step::Guest(pier) if seat == state.mover() => pier,
        Step::Guest(_) if state.has_had_turn(seat) => {
            let later_cards =
                to_f32(inn.brawl_size()) * (worth.prospects.brawler - worth.prospects.card);
            return loyal + inn.beds().count() as f32 * worth.kept - later_cards;
        }
        _ => Pier::Bazaar,
    };
    let beds = inn.beds().iter().map(|(room, colour)| {
        if room.pier() >= first_pier_to_come {
            worth.beds_in(forecast, room)[colour]
        } else if state.guests[room] == Some(colour.customer()) {
            worth.guest[colour]
        } else {
            worth.kept
        }
    });
    // Tonight's guests all count as brawlers; a bed's value includes saving one.
    let brawl = to_f32(inn.brawl_size() + Room::COUNT as u32) * worth.prospects.brawler;
    // Loyal customers also raise the pay of beds that are still to be made today.
    let empty_rooms = (Room::COUNT - inn.beds().count()) as f32 / Room::COUNT as f32;
    let unmade = empty_rooms * worth.hours_left() / f32::from(game.day);
    let with_tonight = if worth.rounds_left > 0.0 { 1.0 + unmade / worth.rounds_left } else { 1.0 };
    loyal * with_tonight + beds.sum::<f32>() - brawl
}

/// The gains and the price of an action that is half done.
fn unfinished_action(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let Appraisal { game, state, seat, .. } = *worth;
    let (gain, cost) = match state.step {
        Step::Staff(next) => {
            let to_come = Vec4::flags(state.staffed(seat) & Set::starting_at(next));
            (sum_in_order(*(to_come * worth.abilities(forecast, Vec4::ONE))), game.staff_cost)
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
        _ if state.smuggled => return -f32::from(game.smuggling_cards) * worth.prospects.card,
        _ => return 0.0,
    };
    let hours = cost.hours.min(state.hours_left(seat));
    gain - FACE_VALUE.hour * f32::from(hours) - worth.prospects.card * f32::from(cost.cards)
}
