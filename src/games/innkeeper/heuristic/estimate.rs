//! A plain estimate of a seat's final score: what it has, at face value, and the time it has left.

use super::Weights;
use super::appraisal::Appraisal;
use super::forecast::Forecast;
use crate::game::Game;
use crate::games::innkeeper::cards::Ability;
use crate::games::innkeeper::colour::{BLACK_MARKET, Colour};
use crate::games::innkeeper::inn::Lot;
use crate::games::innkeeper::rules::Innkeeper;
use crate::games::innkeeper::state::{State, Step};

impl Innkeeper {
    pub(in crate::games::innkeeper) fn estimate(&self, state: &State, seat: usize) -> f32 {
        if state.step == Step::Over {
            return self.score(state, seat) as f32;
        }
        let worth = Appraisal::new(self, state, &Weights::PLAIN, seat);
        let forecast = Forecast::from_piers(self, state);
        let icons = state.hands[seat].icons().map(|n| n as f32);
        let mut total = state.gold[seat] as f32 - icons[4] * worth.halls[4];
        total += (0..4).map(|i| icons[i] * worth.halls[i]).sum::<f32>();
        for (post, &card) in state.staff[seat].iter().enumerate().filter(|(_, c)| c.is_some()) {
            total += worth.icons(card) + worth.post(post);
        }
        total += shelf(&worth, &forecast);
        if worth.is_innkeeper() {
            total += inn(&worth, &forecast);
        }
        if state.is_daytime() {
            total +=
                Weights::PLAIN.hour * f32::from(state.day_end.saturating_sub(state.hours[seat]));
        }
        if seat == state.mover() {
            total += action_in_hand(&worth, &forecast);
        }
        total + Weights::PLAIN.hour * f32::from(self.day) * worth.later
    }
}

fn shelf(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let (state, seat) = (worth.state, worth.seat);
    let lots = if worth.is_innkeeper() { 4 } else { 8 };
    let value = |lot: Lot| match state.step {
        Step::Sell { lot: offered, smuggling } if seat == state.mover() && lot.0 <= offered.0 => {
            let customers = state.piers[BLACK_MARKET].count(lot.colour()) as i32;
            match (lot == offered, smuggling) {
                (true, false) => worth.good(forecast, lot),
                (true, true) => (worth.game.price[lot.index()] * customers) as f32,
                (false, _) => worth.unsold(lot),
            }
        }
        Step::Sell { .. } if state.place_of(seat) < state.place_of(state.mover()) => {
            worth.unsold(lot)
        }
        Step::Guest(_) => worth.unsold(lot),
        _ => worth.good(forecast, lot),
    };
    let held = (0..lots).map(Lot).filter(|&lot| worth.inn.goods(lot) > 0);
    held.map(|lot| worth.inn.goods(lot) as f32 * value(lot)).sum()
}

fn inn(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let (state, inn) = (worth.state, worth.inn);
    let loyal: f32 = (0..4).map(|i| inn.loyal(Colour::at(i)) as f32 * worth.loyal[i]).sum();
    // The pier from which this seat has yet to take guests tonight.
    let pier = match state.step {
        Step::Guest(pier) if worth.seat == state.mover() => Some(usize::from(pier)),
        Step::Guest(_) if state.place_of(worth.seat) < state.place_of(state.mover()) => None,
        _ => Some(0),
    };
    let Some(pier) = pier else {
        let brawl = inn.brawl_size() as f32 * (worth.brawler - worth.card);
        return loyal + inn.beds().count() as f32 * worth.kept - brawl;
    };
    let bed = |(room, colour): (usize, Colour)| match state.guests[room] {
        _ if room >= pier => worth.beds_in(forecast, room)[colour.index()],
        Some(guest) if guest == colour => worth.guest[colour.index()],
        _ => worth.kept,
    };
    // Tonight's three guests all count as brawlers; a bed's value includes saving one.
    let brawl = (inn.brawl_size() + 3) as f32 * worth.brawler;
    let unmade =
        (3 - inn.beds().count()) as f32 / 3.0 * worth.hours_left() / f32::from(worth.game.day);
    let tonight = if worth.later > 0.0 { 1.0 + unmade / worth.later } else { 1.0 };
    loyal * tonight + inn.beds().iter().map(bed).sum::<f32>() - brawl
}

/// The gains and the price of an action that is half done.
fn action_in_hand(worth: &Appraisal<'_>, forecast: &Forecast) -> f32 {
    let (game, state) = (worth.game, worth.state);
    let staff = state.staff[worth.seat];
    let (gain, cost) = match state.step {
        Step::Staff(next) => {
            let posts = (usize::from(next)..4).filter(|&post| staff[post].is_some());
            (posts.map(|post| worth.ability(forecast, post, [1.0; 4])).sum(), game.staff_cost)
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
            (gain, game.recruit_cost[usize::from(state.slot)])
        }
        _ => return -f32::from(u8::from(state.smuggled) * game.smuggling_cards) * worth.card,
    };
    let hours = cost.hours.min(state.day_end.saturating_sub(state.hours[worth.seat]));
    gain - Weights::PLAIN.hour * f32::from(hours) - worth.card * f32::from(cost.cards)
}
