//! Moves and events in words.

use innsight_core::game::MoveParts;
use innsight_core::text::{capital, counted};

use crate::rules::{
    Ability, Action, Adventurer, Beds, Berth, Boat, ByRoom, Colour, Corruption, Cost, Event,
    Innkeeper, Lot, Night, Payment, Pier, Room, Source, State, Step, Townsfolk,
};

pub(crate) fn bed_names(beds: Beds) -> ByRoom<&'static str> {
    Room::ALL.map(|room| beds.get(room).map_or("none", Colour::name))
}

pub(crate) fn move_parts(action: Action) -> MoveParts {
    let verb = MoveParts::new;
    match action {
        Action::Bed(colour, room) => verb("bed").with("colour", colour).with("room", room),
        Action::Pour(room) => verb("pour").with("room", room),
        Action::Recruit(slot) => verb("recruit").with("slot", slot),
        Action::Staff => verb("staff"),
        Action::Wait => verb("wait"),
        Action::Make(lot) => verb("make").with("lot", lot),
        Action::Load(boat) => verb("load").with("boat", boat),
        Action::Dock(berth) => verb("dock").with("berth", berth),
        Action::Assign(post) => verb("assign").with("post", post),
        Action::Place(room) => verb("place").with("room", room),
        Action::Guest(guest) => verb("guest").with("colour", guest),
        Action::Discard(card) => verb("discard").with("card", card),
        Action::Sponsor(colour) => verb("sponsor").with("colour", colour),
        Action::Seat(colour) => verb("seat").with("colour", colour),
        Action::Eject(kind) => verb("eject").with("colour", kind),
        Action::Sell => verb("sell"),
        Action::Smuggle => verb("smuggle"),
        Action::Pass => verb("pass"),
        Action::Arrange(beds) => verb("arrange").with("beds", bed_names(beds).join(" ")),
    }
}

pub(crate) fn source_name(source: Source) -> &'static str {
    match source {
        Source::Bag => "the bag",
        Source::Town => "the Town Square",
        Source::Corruption => "the corruption deck",
        Source::Rival => "a rival's choice of a boat, or of the berth for a full one",
    }
}

/// The thing of kind number `kind` that is drawn from `source`.
pub(crate) fn outcome_name(source: Source, kind: usize) -> Option<String> {
    match source {
        Source::Bag => Adventurer::ALL.get(kind).map(|kind| kind.person()),
        Source::Town => (kind < Townsfolk::KINDS).then(|| Townsfolk::at(kind).to_string()),
        Source::Corruption => Corruption::ALL.get(kind).map(Corruption::to_string),
        // One stream picks both, so a kind has two names.
        Source::Rival => Boat::ALL.get(kind).map(|boat| match Berth::ALL.get(kind) {
            Some(berth) => format!("boat {boat}, or berth {berth}"),
            None => format!("boat {boat}"),
        }),
    }
}

fn cost_words(cost: Cost) -> String {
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

/// A townsfolk as the board's card shows it: "the yellow Drink card".
fn townsfolk_name(card: Townsfolk, innkeeper: bool) -> String {
    let ability = match (card.ability(), innkeeper) {
        (Ability::Load, _) => return "the Load card".into(),
        (Ability::Discard, _) => "Discard",
        (Ability::Small, true) => "Drink",
        (Ability::Small, false) => "Small good",
        (Ability::Large, true) => "Bed",
        (Ability::Large, false) => "Large good",
    };
    format!("the {} {ability} card", card.colour())
}

fn good(lot: Lot, innkeeper: bool) -> String {
    if innkeeper { format!("{} drink", lot.colour()) } else { format!("{lot} good") }
}

pub(crate) fn explain(game: &Innkeeper, state: &State, action: Action) -> String {
    let innkeeper = game.is_innkeeper(state, state.mover());
    let cost = cost_words(game.cost(action));
    match (action, state.step) {
        (Action::Bed(colour, room), _) => {
            format!("Make a {colour} bed in the {room} bedroom, {cost}")
        }
        (Action::Pour(room), _) => {
            let colour = bed_names(state.inn().beds())[room];
            format!("Pour a {colour} drink below the {room} bedroom, {cost}")
        }
        (Action::Recruit(slot), _) => {
            let card = townsfolk_words(state.square[slot], innkeeper);
            format!("Recruit card {slot} for {card}, {cost}")
        }
        (Action::Staff, _) => format!("Activate staff, {cost}"),
        (Action::Wait, _) => format!("Wait, {cost}"),
        (Action::Make(lot), _) => format!("Make a {}, {cost}", good(lot, innkeeper)),
        (Action::Load(boat), Step::Load(kind)) => {
            let fills = state.boats[boat].total() + 1 == game.places;
            let fills = if fills { ", which fills it" } else { "" };
            format!("Put the {} on boat {boat}{fills}", kind.person())
        }
        (Action::Dock(berth), Step::Dock(boat)) => {
            format!("Dock boat {boat} at the {}", berth.pier().title())
        }
        (Action::Assign(post), _) => {
            let holder = state.staff[state.mover()][post];
            let replacing = if holder.is_some() {
                format!(", in place of {}", townsfolk_name(holder, innkeeper))
            } else {
                String::new()
            };
            format!("Make the recruit the {}{replacing}", capital(post.name()))
        }
        (Action::Place(room), _) => {
            format!("Put the {} bed in the {room} bedroom", state.recruit.colour())
        }
        (Action::Guest(guest), Step::Guest(pier)) => {
            format!("Take a {} from the {}", guest.person(), pier.title())
        }
        (Action::Discard(card), _) => format!("Discard a {card} corruption card"),
        (Action::Sponsor(colour), _) => {
            let gold = game.sponsor_gold(state, colour);
            format!("Bartender: take {gold} gold from the {colour} Hall")
        }
        (Action::Arrange(beds), _) => {
            format!("Housekeeper: beds become {}", bed_names(beds).join(", "))
        }
        (Action::Seat(colour), _) => format!("Bouncer: seat a {}", colour.customer().person()),
        (Action::Eject(kind), _) => format!("Bouncer: return a {} to the bag", kind.person()),
        (Action::Sell | Action::Smuggle, Step::Sell { lot, .. }) => {
            let pier = if action == Action::Sell { lot.home() } else { Pier::BlackMarket };
            let gold = game.sale_gold(state, lot, pier);
            let sale =
                format!("Sell a {} at the {} for {gold}", good(lot, innkeeper), pier.title());
            let draws = action == Action::Smuggle && !state.smuggled;
            if draws { format!("{sale}, {} corruption", game.smuggling_cards) } else { sale }
        }
        (Action::Pass, Step::Sell { lot, .. }) => {
            format!("Keep the remaining {}s", good(lot, innkeeper))
        }
        (Action::Pass, Step::Staff(post)) => {
            format!("Skip the {}", capital(post.name()))
        }
        (Action::Pass, _) => "Discard nothing".into(),
        _ => move_parts(action).to_string(),
    }
}

impl Night {
    /// One line for each guest, with the arithmetic of its pay.
    pub fn lines(&self) -> Vec<String> {
        Room::ALL.into_iter().filter_map(|room| self.line(room)).collect()
    }

    fn line(&self, room: Room) -> Option<String> {
        let guest = format!("{room} bedroom, {}", self.guests[room]?.person());
        let Some(Payment { price, loyal, multiplier }) = self.paid[room] else {
            return Some(format!("{guest}: no matching bed, joins the Brawl"));
        };
        let fate =
            if self.seated[room] { "becomes loyal" } else { "no free seat, joins the Brawl" };
        let times = match multiplier == 1 + loyal as i32 {
            true => format!("(1 + {loyal} loyal)"),
            false => format!("{multiplier} (for {loyal} loyal)"),
        };
        Some(format!("{guest}: {price} x {times} = {} gold; {fate}", self.pay(room)))
    }
}

pub(crate) fn narrate(event: &Event, names: &[String]) -> Option<String> {
    Some(match *event {
        Event::Round(round) => format!("Round {round} begins."),
        Event::ChanceLoad { kind, boat } => {
            format!("Chance puts a {} on boat {boat}.", kind.person())
        }
        Event::Docked { boat, berth } => {
            format!("Boat {boat} docks at the {}.", berth.pier().title())
        }
        Event::Emptied { boat } => {
            format!("Boat {boat} finds no berth and empties into the Halls.")
        }
        Event::Sold { seat, price, customers } => {
            let gold = price * customers as i32;
            format!("{}: {price} x {} = {gold} gold.", names[seat], counted(customers, "customer"))
        }
        Event::Corrupted { seat, cards } => {
            format!("{}: +{}.", names[seat], counted(cards, "corruption card"))
        }
        Event::Handicap { seat, gold } => {
            format!("{}: {gold:+} gold, this round's part of the Trader's handicap.", names[seat])
        }
        Event::Night { seat, round, night } => {
            let lines: String = night.lines().iter().map(|line| format!("\n  {line}")).collect();
            let gold = night.gold();
            let brawl = night.brawl;
            format!("Night {round}, {}: {gold} gold, {brawl} in the Brawl.{lines}", names[seat])
        }
        Event::BedMade { .. } | Event::Arranged { .. } | Event::Sponsored { .. } => return None,
    })
}
