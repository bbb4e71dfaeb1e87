//! The slots that belong to no colour: the table, the clock, the staff, rogues and corruption.
//!
//! Each slot is a one-hot feature cross: it selects one row of the first layer for each combination
//! of its factors. The shipped network depends on the order of the slots.

use innsight_engine::eval::network::Slots;

use super::observation::Observation;
use super::pieces::{Clock, Factor};
use super::variation::Variation;
use crate::rules::{
    Adventurer, Boat, Colour, Corruption, Post, Seating, Side, Slot, Space, Step, Townsfolk,
};

#[inline(always)]
pub(super) fn fill(seen: &Observation<'_>, variation: Variation, slots: &mut Slots<'_>) {
    turn(seen, slots);
    clock(seen, slots);
    staff(seen, slots);
    rogues(seen, slots);
    rival(seen, slots);
    missing(seen, slots);
    // With a constant, the compiler reduces these slots to a few stores.
    if variation == Variation::default() {
        varied_rules(seen, Variation::default(), slots);
    } else {
        varied_rules(seen, variation, slots);
    }
}

/// Whether no berth is free, one or two are, or more.
#[inline(always)]
fn harbour(seen: &Observation<'_>) -> Factor {
    (seen.state.free_berths.len().div_ceil(2), 3)
}

/// The day closes once each side has filled the boats that it has berths for.
#[inline(always)]
fn loads_to_close(seen: &Observation<'_>) -> u32 {
    let mut loads = 0;
    for side in Side::ALL {
        let mut all = 0;
        let mut emptiest = 0;
        for boat in Boat::ALL.into_iter().filter(|boat| boat.side() == side) {
            let summary = &seen.boats[boat];
            let places = summary.free_places * u32::from(summary.is_at_sea);
            all += places;
            emptiest = emptiest.max(places);
        }
        loads += all - emptiest;
    }
    loads
}

#[inline(always)]
fn largest_hall(seen: &Observation<'_>) -> Factor {
    let halls = seen.state.halls;
    (Colour::ALL.into_iter().fold(0, |max, colour| halls.count(colour).max(max)), 10)
}

/// The nights after this one for which the Brawl stays.
#[inline(always)]
fn brawl_nights(seen: &Observation<'_>) -> Factor {
    (seen.rounds_left * u32::from(seen.game.brawl_persists), 3)
}

/// The ability of a card of the Town Square. The last class is for no card.
#[inline(always)]
fn ability(card: Townsfolk) -> Factor {
    (if card.is_some() { card.ability().index() as u32 } else { 4 }, 5)
}

#[inline(always)]
fn turn(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let (game, state) = (seen.game, seen.state);
    let rounds_left = (seen.rounds_left, 3);
    let others = game.seats as u32 - 1;
    let table = match game.seating {
        Seating::Traders => 3 + others + 4 * u32::from(!seen.is_innkeeper),
        Seating::Solo | Seating::Mirror => others,
    };
    slots.put([(table, 12), (seen.rounds_left, 4)]);

    let step = match state.step {
        Step::Act => u32::from(seen.pending.arrival),
        Step::Discard => 2,
        Step::Place => 3,
        Step::Assign => 4,
        Step::Staff(post) => 5 + post.index() as u32,
        Step::Load(_) if seen.pending.adventurer => 9,
        Step::Load(kind) => 10 + u32::from(kind == Adventurer::Rogue),
        Step::Dock(_) => 12,
        Step::Sell { .. } => 13 + u32::from(state.smuggled),
        Step::Guest(pier) => 15 + pier.index() as u32,
        Step::Over => 18,
    };
    let is_mine = state.mover() == seen.seat;
    slots.put([(step, 19), (is_mine.into(), 2), rounds_left]);

    // A recruit's post is still to be chosen, and its cards are still to be drawn.
    let recruit = state.recruit;
    let cards = game.recruit_cost[state.slot].cards;
    slots.put_if(
        recruit.is_some(),
        [(recruit.ability().index() as u32, 4), (cards.into(), 2), (is_mine.into(), 2)],
    );
    let empty_posts = Post::COUNT as u32 - state.staffed(state.mover()).len();
    slots.put_if(recruit.is_some(), [(empty_posts, 5), rounds_left, (is_mine.into(), 2)]);

    slots.put([ability(state.square[Slot::First]), ability(state.square[Slot::Second])]);
    slots.put([ability(state.square[Slot::Third]), ability(state.square[Slot::Fourth])]);
}

#[inline(always)]
fn clock(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let (game, state, clock) = (seen.game, seen.state, seen.clock);
    let is_day = state.is_daytime();
    let is_closing = state.free_berths.is_empty();
    slots.put_if(is_day, [(clock.hours_left, 14), (seen.rounds_left, 3), (is_closing.into(), 2)]);
    slots.put_if(is_day, [(state.free_berths.bits().into(), 16), clock.stage()]);

    let loads_to_close = loads_to_close(seen);
    let paid = state.hours[seen.seat];
    let marks_left = game.marks_between(paid, state.day_end.max(clock.hour)).into();
    let is_loading = is_day & !is_closing;
    slots.put_if(is_loading, [(loads_to_close, 10), (marks_left, 7)]);
    slots.put_if(is_loading, [(loads_to_close, 8), (clock.hours_left, 10)]);

    let loads_owed = u32::from(state.loads + game.marks_between(paid, clock.hour));
    slots.put_if(
        is_loading,
        [
            (game.marks_between(clock.hour, clock.hour + 1).into(), 2),
            (game.marks_between(clock.hour, clock.hour + 2).into(), 3),
            (loads_owed, 3),
            (seen.pending.chance_load.into(), 2),
            (state.overtime.into(), 2),
        ],
    );
}

#[inline(always)]
fn staff(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let state = seen.state;
    let inn = state.inns[seen.seat];
    let staffed = state.staffed(seen.seat);
    let posts = (staffed.bits().into(), 16);
    let figure = seen.pours.space(inn.figure());
    let rounds_left = (seen.rounds_left, 3);
    slots.put([posts, ((inn.figure() == Space::Staff).into(), 2), rounds_left]);
    slots.put([posts, seen.clock.stage()]);
    slots.put([figure, seen.pours.rooms(inn.beds().rooms())]);
    slots.put([figure, (seen.clock.hours_left, 5)]);
    slots.put_if(
        seen.is_innkeeper,
        [(seen.housekeeping(seen.seat), 4), (seen.clock.hours_left, 6), harbour(seen)],
    );
    slots.put_if(
        seen.is_innkeeper,
        [(seen.housekeeping(seen.seat), 4), (inn.beds().count() as u32, 4), seen.clock.stage()],
    );

    slots.put_if(staffed.contains(Post::Bartender), [largest_hall(seen), rounds_left]);
    let has_bouncer = staffed.contains(Post::Bouncer);
    slots.put_if(
        seen.is_innkeeper,
        [(inn.brawl_size(), 8), brawl_nights(seen), (has_bouncer.into(), 2)],
    );

    let hand = state.hands[seen.seat];
    let doubles = hand.icons().corruption - hand.total();
    let has_security = staffed.contains(Post::Security);
    slots.put([(hand.count(Corruption::Plain), 4), (doubles, 3), (has_security.into(), 2)]);
}

#[inline(always)]
fn rogues(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let state = seen.state;
    let lair = state.halls.count(Adventurer::Rogue);
    let cards_to_come = state.unseen[seen.seat] + seen.clock.unpaid.cards;
    let icons = seen.icons.corruption + u32::from(cards_to_come);
    slots.put([(lair, 8), (icons / 2, 10)]);
    slots.put([(icons, 20), (seen.rounds_left, 3)]);
    slots.put([(lair, 8), (seen.rounds_left, 3), harbour(seen)]);
    slots.put([(state.bag.count(Adventurer::Rogue), 9)]);

    slots.new_run([4, 3]);
    for boat in Boat::ALL {
        let rogues = state.boats[boat].count(Adventurer::Rogue);
        slots.put_in_run(
            rogues > 0,
            [(seen.boats[boat].free_places, 4), (rogues.saturating_sub(1), 3)],
        );
    }

    // Guests who are bound for the Brawl, unless a bed is changed.
    let full_piers = seen.piers.iter().map(|pier| u32::from(pier.free_berths == 0)).sum::<u32>();
    let has_bed = seen.own.filled_beds;
    let bedless = full_piers - has_bed;
    let will_host = seen.is_innkeeper && !seen.has_hosted(seen.seat);
    slots.put_if(will_host, [(bedless, 4), (has_bed, 4), brawl_nights(seen)]);
    let lost = seen.piers.iter().map(|pier| u32::from(pier.is_lost_to_rogues)).sum::<u32>();
    slots.put_if(will_host & (lost > 0), [(lost, 3)]);
}

#[inline(always)]
fn rival(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let (game, state, rival) = (seen.game, seen.state, seen.rival);
    let inn = state.inns[rival];
    let clock = Clock::new(game, state, rival);
    let has_rival = seen.has_rival;
    let is_innkeeper = has_rival && game.is_innkeeper(state, rival);
    let rounds_left = (seen.rounds_left, 3);

    let ahead = (i32::from(clock.hour) - i32::from(seen.clock.hour)).clamp(-3, 3) + 3;
    slots.put_if(has_rival, [(ahead as u32, 7), clock.stage(), (seen.picks_first.into(), 2)]);
    slots.put_if(has_rival, [(clock.hours_left, 12), harbour(seen)]);
    slots.put_if(has_rival, [(state.staffed(rival).bits().into(), 16), rounds_left]);
    slots.put_if(has_rival, [seen.pours.space(inn.figure())]);
    slots.put_if(has_rival, [(state.hand_size(rival), 16)]);
    slots.put_if(
        is_innkeeper,
        [(seen.housekeeping(rival), 4), (clock.hours_left, 5), harbour(seen)],
    );
    slots.put_if(is_innkeeper, [(inn.brawl_size(), 8), brawl_nights(seen)]);
    slots.put_if(
        game.seats > 2,
        [(state.place_of(seen.seat) as u32, 5), (state.is_daytime().into(), 2)],
    );
}

/// What one seat does without. Of several things of a kind, only the first is encoded.
#[inline(always)]
fn missing(seen: &Observation<'_>, slots: &mut Slots<'_>) {
    let mut kinds = [0; 4];
    let (without, loser) = match &seen.game.forgone {
        Some(forgone) => (Some(&forgone.without), forgone.seat),
        None => (seen.game.without.as_ref(), seen.state.lead.into()),
    };
    if let Some(without) = without {
        let spaces =
            without.spaces.iter().rev().fold(0, |bits, &is_gone| bits << 1 | u32::from(is_gone));
        kinds = [
            without.posts.bits().into(),
            spaces,
            without.rooms.bits().into(),
            without.townsfolk.bits().into(),
        ];
    }
    // For that seat itself, crossed with the rounds left. Its rivals need less detail.
    let whose = (if loser == seen.seat { seen.rounds_left.min(2) } else { 3 }, 4);
    for (bits, things) in kinds.into_iter().zip([4, 7, 3, 4]) {
        slots.put_if(bits != 0, [(bits.trailing_zeros(), things), whose]);
    }
}

/// Whether a rule differs from the usual and matters now, and its class as a factor.
#[inline(always)]
fn by_day(seen: &Observation<'_>, class: Option<u32>, classes: u32) -> (bool, Factor) {
    (class.is_some() && seen.state.is_daytime(), (class.unwrap_or(0), classes))
}

#[inline(always)]
fn varied_rules(seen: &Observation<'_>, variation: Variation, slots: &mut Slots<'_>) {
    let Observation { state, clock, .. } = *seen;
    let inn = state.inns[seen.seat];
    let housekeeping = seen.housekeeping(seen.seat);

    // The timepiece that is furthest ahead sets the day's end, so one behind has more time.
    let (is_varied, closing) = by_day(seen, variation.closing, 2);
    let ahead = (i32::from(clock.hour) - i32::from(state.hours[seen.rival])).signum() + 1;
    slots.put_if(is_varied, [closing, (housekeeping, 4), harbour(seen), (ahead as u32, 3)]);
    let loads = (loads_to_close(seen).div_ceil(2), 4);
    slots.put_if(is_varied, [closing, loads, clock.stage(), (housekeeping, 2)]);

    let (is_varied, overrun) = by_day(seen, variation.overrun, 2);
    slots.put_if(is_varied, [overrun, (clock.hours_left, 4), (housekeeping, 4)]);

    let (is_varied, pouring) = by_day(seen, variation.pouring, 4);
    slots.put_if(is_varied, [pouring, (clock.hours_left, 13)]);
    slots.put_if(is_varied, [pouring, seen.pours.space(inn.figure())]);
    slots.put_if(is_varied, [pouring, seen.pours.rooms(inn.beds().rooms())]);

    let (is_varied, prices) = by_day(seen, variation.prices, 2);
    slots.put_if(is_varied, [prices, (clock.hours_left, 13)]);

    let is_sponsored = state.staffed(seen.seat).contains(Post::Bartender);
    slots.put_if(
        variation.has_rich_sponsors && is_sponsored,
        [largest_hall(seen), (seen.rounds_left, 3)],
    );
}
