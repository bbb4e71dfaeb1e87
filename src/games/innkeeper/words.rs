//! Moves and events in words.

use super::action::Action;
use super::cards::{Ability, POSTS, Townsfolk};
use super::colour::{BERTH_KEYS, BLACK_MARKET, Colour, PIERS, ROOMS, pier_of};
use super::event::{Event, Night};
use super::inn::{Beds, Lot};
use super::rules::{Cost, Innkeeper};
use super::state::{State, Step};
use crate::text::{capital, counted};

/// Boats are named for their side: L1 to L3 and R1 to R3.
pub(super) fn boat_name(boat: usize) -> String {
    format!("{}{}", ["L", "R"][boat / 3], boat % 3 + 1)
}

pub(super) fn bed_names(beds: Beds) -> [&'static str; 3] {
    [0, 1, 2].map(|room| beds.get(room).map_or("none", Colour::name))
}

pub(super) fn lot_name(lot: Lot) -> String {
    format!("{} {}", if lot.is_large() { "large" } else { "small" }, lot.colour())
}

pub(super) fn notation(action: Action) -> String {
    match action {
        Action::Bed(colour, room) => format!("bed {colour} {}", ROOMS[usize::from(room)]),
        Action::Pour(room) => format!("pour {}", ROOMS[usize::from(room)]),
        Action::Recruit(slot) => format!("recruit {}", slot + 1),
        Action::Staff => "staff".into(),
        Action::Wait => "wait".into(),
        Action::Make(lot) => format!("make {}", lot_name(lot)),
        Action::Load(boat) => format!("load {}", boat_name(boat.into())),
        Action::Dock(berth) => format!("dock {}", BERTH_KEYS[usize::from(berth)]),
        Action::Assign(post) => format!("assign {}", POSTS[usize::from(post)]),
        Action::Place(room) => format!("place {}", ROOMS[usize::from(room)]),
        Action::Guest(colour) => format!("guest {colour}"),
        Action::Discard(card) => format!("discard {card}"),
        Action::Sponsor(colour) => format!("sponsor {colour}"),
        Action::Seat(colour) => format!("seat {colour}"),
        Action::Eject(colour) => format!("eject {colour}"),
        Action::Sell => "sell".into(),
        Action::Smuggle => "smuggle".into(),
        Action::Pass => "pass".into(),
        Action::Arrange(beds) => format!("arrange {}", bed_names(beds).join(" ")),
    }
}

pub(super) fn cost_words(cost: Cost) -> String {
    match cost.cards {
        0 => format!("{} h", cost.hours),
        cards => format!("{} h + {cards} corruption", cost.hours),
    }
}

fn townsfolk_words(card: Townsfolk, innkeeper: bool) -> String {
    let colour = card.colour();
    match (card.ability(), innkeeper) {
        (Ability::Discard, _) => format!("a {colour} icon and a discard"),
        (Ability::Small, true) => format!("a {colour} icon and drink"),
        (Ability::Small, false) => format!("a {colour} icon and small good"),
        (Ability::Large, true) => format!("a {colour} icon and bed, with a corruption icon"),
        (Ability::Large, false) => {
            format!("a {colour} icon and large good, with a corruption icon")
        }
        (Ability::Load, _) => "an extra load".into(),
    }
}

pub(super) fn explain(game: &Innkeeper, state: &State, action: Action) -> String {
    let innkeeper = game.is_innkeeper(state, state.mover());
    let room = |room: u8| ROOMS[usize::from(room)];
    let good = |lot: Lot| match innkeeper {
        true => format!("{} drink", lot.colour()),
        false => format!("{} good", lot_name(lot)),
    };
    let sale = |lot: Lot, pier: usize| {
        let gold = game.price[lot.index()] * state.piers[pier].count(lot.colour()) as i32;
        format!("Sell a {} at the {} for {gold}", good(lot), PIERS[pier])
    };
    match (action, state.step) {
        (Action::Bed(colour, at), _) => {
            let cost = cost_words(game.bed_cost[colour.tile()]);
            format!("Make a {colour} bed in the {} bedroom, {cost}", room(at))
        }
        (Action::Pour(at), _) => {
            let colour = bed_names(state.inn().beds())[usize::from(at)];
            let cost = cost_words(game.pour_cost[usize::from(at)]);
            format!("Pour a {colour} drink below the {} bedroom, {cost}", room(at))
        }
        (Action::Recruit(slot), _) => {
            let card = townsfolk_words(state.square[usize::from(slot)], innkeeper);
            let cost = cost_words(game.recruit_cost[usize::from(slot)]);
            format!("Recruit card {} for {card}, {cost}", slot + 1)
        }
        (Action::Staff, _) => format!("Activate staff, {}", cost_words(game.staff_cost)),
        (Action::Wait, _) => format!("Wait, {}", cost_words(game.wait)),
        (Action::Make(lot), _) => {
            format!(
                "Make a {}, {}",
                good(lot),
                cost_words(game.make_cost[usize::from(lot.is_large())])
            )
        }
        (Action::Load(boat), Step::Load(colour)) => {
            let fills = state.boats[usize::from(boat)].total() + 1 == game.places;
            let fills = if fills { ", which fills it" } else { "" };
            format!("Put the {} on boat {}{fills}", colour.person(), boat_name(boat.into()))
        }
        (Action::Dock(berth), Step::Dock(boat)) => {
            format!("Dock boat {} at the {}", boat_name(boat.into()), PIERS[pier_of(berth.into())])
        }
        (Action::Assign(post), _) => {
            let holder = state.staff[state.mover()][usize::from(post)];
            let replacing =
                if holder.is_some() { format!(", in place of {holder}") } else { String::new() };
            format!("Make the recruit the {}{replacing}", capital(POSTS[usize::from(post)]))
        }
        (Action::Place(at), _) => {
            format!("Put the {} bed in the {} bedroom", state.recruit.colour(), room(at))
        }
        (Action::Guest(colour), Step::Guest(pier)) => {
            format!("Take a {} from the {}", colour.person(), PIERS[usize::from(pier)])
        }
        (Action::Discard(card), _) => format!("Discard a {card} corruption card"),
        (Action::Sponsor(colour), _) => {
            let gold = game.sponsorship * state.halls.count(colour) as i32;
            format!("Bartender: take {gold} gold from the {colour} Hall")
        }
        (Action::Arrange(beds), _) => {
            format!("Housekeeper: beds become {}", bed_names(beds).join(", "))
        }
        (Action::Seat(colour), _) => format!("Bouncer: seat a {}", colour.person()),
        (Action::Eject(colour), _) => format!("Bouncer: return a {} to the bag", colour.person()),
        (Action::Sell, Step::Sell { lot, .. }) => sale(lot, lot.home()),
        (Action::Smuggle, Step::Sell { lot, .. }) if state.smuggled => sale(lot, BLACK_MARKET),
        (Action::Smuggle, Step::Sell { lot, .. }) => {
            format!("{}, {} corruption", sale(lot, BLACK_MARKET), game.smuggling_cards)
        }
        (Action::Pass, Step::Sell { lot, .. }) => format!("Keep the remaining {}s", good(lot)),
        (Action::Pass, Step::Staff(post)) => {
            format!("Skip the {}", capital(POSTS[usize::from(post)]))
        }
        (Action::Pass, _) => "Discard nothing".into(),
        _ => notation(action),
    }
}

impl Night {
    /// One line for each guest, with the arithmetic of its pay.
    pub(crate) fn lines(&self) -> Vec<String> {
        let line = |room: usize| {
            let guest = format!("{} bedroom, {}", ROOMS[room], self.guests[room]?.person());
            let Some((price, loyal)) = self.paid[room] else {
                return Some(format!("{guest}: no matching bed, joins the Brawl"));
            };
            let fate =
                if self.seated[room] { "becomes loyal" } else { "no free seat, joins the Brawl" };
            Some(format!(
                "{guest}: {price} x (1 + {loyal} loyal) = {} gold; {fate}",
                self.pay(room)
            ))
        };
        (0..3).filter_map(line).collect()
    }
}

pub(super) fn narrate(event: &Event, names: &[String]) -> Option<String> {
    Some(match *event {
        Event::Round(round) => format!("Round {round} begins."),
        Event::ChanceLoad { colour, boat } => {
            format!("Chance puts a {} on boat {}.", colour.person(), boat_name(boat))
        }
        Event::Docked { boat, berth } => {
            format!("Boat {} docks at the {}.", boat_name(boat), PIERS[pier_of(berth)])
        }
        Event::Emptied { boat } => {
            format!("Boat {} finds no berth and empties into the Halls.", boat_name(boat))
        }
        Event::Sold { seat, price, customers, .. } => {
            let gold = price * customers as i32;
            format!("{}: {price} x {} = {gold} gold.", names[seat], counted(customers, "customer"))
        }
        Event::Corrupted { seat, cards } => {
            format!("{}: +{}.", names[seat], counted(cards, "corruption card"))
        }
        Event::Night { seat, round, night } => {
            let lines: String = night.lines().iter().map(|line| format!("\n  {line}")).collect();
            let (gold, brawl) = (night.gold(), night.brawl);
            format!("Night {round}, {}: {gold} gold, {brawl} in the Brawl.{lines}", names[seat])
        }
        Event::BedMade { .. } | Event::Arranged { .. } | Event::Sponsored { .. } => return None,
    })
}
