//! The slots that belong to no colour: the table, the clock, the staff, rogues and corruption.

use innsight_engine::eval::network::Slots;

use super::pieces::Clock;
use super::sight::Sight;
use super::variation::Variation;
use crate::rules::{
    Adventurer, Boat, Colour, Corruption, Pier, Post, Seating, Side, Slot, Space, Step,
};

#[inline(always)]
pub(super) fn fill(sight: &Sight<'_>, variation: Variation, slots: &mut Slots<'_>) {
    turn(sight, slots);
    clock(sight, slots);
    staff(sight, slots);
    rogues(sight, slots);
    rival(sight, slots);
    missing(sight, slots);
    // With a constant, the compiler reduces these slots to a few stores.
    if variation == Variation::NONE {
        varied_rules(sight, Variation::NONE, slots);
    } else {
        varied_rules(sight, variation, slots);
    }
}

/// Whether no berth is free, one or two are, or more.
#[inline(always)]
fn harbour(sight: &Sight<'_>) -> (u32, u32) {
    (sight.state.free_berths.len().div_ceil(2), 3)
}

/// The day closes once each side has filled the boats that it has berths for.
#[inline(always)]
fn loads_to_close(sight: &Sight<'_>) -> u32 {
    let mut loads = 0;
    for side in Side::ALL {
        let mut all = 0;
        let mut most = 0;
        for boat in Boat::ALL.into_iter().filter(|boat| boat.side() == side) {
            let hull = &sight.hulls[boat];
            let places = hull.free_places * u32::from(hull.is_in_sight);
            all += places;
            most = most.max(places);
        }
        loads += all - most;
    }
    loads
}

#[inline(always)]
fn largest_hall(sight: &Sight<'_>) -> (u32, u32) {
    let halls = sight.state.halls;
    (Colour::ALL.into_iter().fold(0, |most, colour| halls.count(colour).max(most)), 10)
}

/// The nights after this one for which the Brawl stays.
#[inline(always)]
fn brawl_nights(sight: &Sight<'_>) -> (u32, u32) {
    (sight.rounds_left * u32::from(sight.game.brawl_persists), 3)
}

#[inline(always)]
fn turn(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let (game, state) = (sight.game, sight.state);
    let rounds_left = (sight.rounds_left, 3);
    let others = game.seats as u32 - 1;
    let table = match game.seating {
        Seating::Traders => 3 + others + 4 * u32::from(!sight.is_innkeeper),
        Seating::Solo | Seating::Mirror => others,
    };
    slots.put([(table, 12), (sight.rounds_left, 4)]);

    let step = match state.step {
        Step::Act => u32::from(sight.open.arrival),
        Step::Discard => 2,
        Step::Place => 3,
        Step::Assign => 4,
        Step::Staff(post) => 5 + post.index() as u32,
        Step::Load(_) if sight.open.adventurer => 9,
        Step::Load(kind) => 10 + u32::from(kind == Adventurer::Rogue),
        Step::Dock(_) => 12,
        Step::Sell { .. } => 13 + u32::from(state.smuggled),
        Step::Guest(pier) => 15 + pier.index() as u32,
        Step::Over => 18,
    };
    let is_mine = state.mover() == sight.seat;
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

    let card = |slot: Slot| match state.square[slot].is_some() {
        true => (state.square[slot].ability().index() as u32, 5),
        false => (4, 5),
    };
    slots.put([card(Slot::First), card(Slot::Second)]);
    slots.put([card(Slot::Third), card(Slot::Fourth)]);
}

#[inline(always)]
fn clock(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let (game, state, clock) = (sight.game, sight.state, sight.clock);
    let is_day = state.is_daytime();
    let is_closing = state.free_berths.is_empty();
    slots.put_if(is_day, [(clock.hours_left, 14), (sight.rounds_left, 3), (is_closing.into(), 2)]);
    slots.put_if(is_day, [(state.free_berths.bits().into(), 16), clock.stage()]);

    let loads_to_close = loads_to_close(sight);
    let marks_by = |hour: u8| u32::from(game.marks_by[usize::from(hour) % game.marks_by.len()]);
    let paid = state.hours[sight.seat];
    let marks_left = marks_by(state.day_end.max(clock.hour)) - marks_by(paid);
    let is_loading = is_day & !is_closing;
    slots.put_if(is_loading, [(loads_to_close, 10), (marks_left, 7)]);
    slots.put_if(is_loading, [(loads_to_close, 8), (clock.hours_left, 10)]);

    let marks_within = |hours: u8| marks_by(clock.hour + hours) - marks_by(clock.hour);
    let loads_owed = u32::from(state.loads) + marks_by(clock.hour) - marks_by(paid);
    slots.put_if(
        is_loading,
        [
            (marks_within(1), 2),
            (marks_within(2), 3),
            (loads_owed, 3),
            (sight.open.chance_load.into(), 2),
            (state.overtime.into(), 2),
        ],
    );
}

#[inline(always)]
fn staff(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let state = sight.state;
    let inn = state.inns[sight.seat];
    let staffed = state.staffed(sight.seat);
    let posts = (staffed.bits().into(), 16);
    let figure = sight.taps.space(inn.figure());
    let rounds_left = (sight.rounds_left, 3);
    slots.put([posts, ((inn.figure() == Space::Staff).into(), 2), rounds_left]);
    slots.put([posts, sight.clock.stage()]);
    slots.put([figure, sight.taps.rooms(inn.beds().rooms())]);
    slots.put([figure, (sight.clock.hours_left, 5)]);
    slots.put_if(
        sight.is_innkeeper,
        [(sight.housekeeping(sight.seat), 4), (sight.clock.hours_left, 6), harbour(sight)],
    );
    slots.put_if(
        sight.is_innkeeper,
        [(sight.housekeeping(sight.seat), 4), (inn.beds().count() as u32, 4), sight.clock.stage()],
    );

    slots.put_if(staffed.contains(Post::Bartender), [largest_hall(sight), rounds_left]);
    let has_bouncer = staffed.contains(Post::Bouncer);
    slots.put_if(
        sight.is_innkeeper,
        [(inn.brawl_size(), 8), brawl_nights(sight), (has_bouncer.into(), 2)],
    );

    let hand = state.hands[sight.seat];
    let doubles = hand.icons().corruption - hand.total();
    let has_security = staffed.contains(Post::Security);
    slots.put([(hand.count(Corruption::Plain), 4), (doubles, 3), (has_security.into(), 2)]);
}

#[inline(always)]
fn rogues(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let state = sight.state;
    let lair = state.halls.count(Adventurer::Rogue);
    let cards_to_come = state.unseen[sight.seat] + sight.clock.unpaid.cards;
    let icons = sight.icons.corruption + u32::from(cards_to_come);
    slots.put([(lair, 8), (icons / 2, 10)]);
    slots.put([(icons, 20), (sight.rounds_left, 3)]);
    slots.put([(lair, 8), (sight.rounds_left, 3), harbour(sight)]);
    slots.put([(state.bag.count(Adventurer::Rogue), 9)]);

    slots.new_run([4, 3]);
    for boat in Boat::ALL {
        let rogues = state.boats[boat].count(Adventurer::Rogue);
        slots.put_in_run(
            rogues > 0,
            [(sight.hulls[boat].free_places, 4), (rogues.saturating_sub(1), 3)],
        );
    }

    // Guests who are bound for the Brawl, unless a bed is changed.
    let full_piers = sight.quays.iter().map(|quay| u32::from(quay.free_berths == 0)).sum::<u32>();
    let has_bed = sight.own.filled_beds;
    let bedless = full_piers - has_bed;
    let will_host = sight.is_innkeeper && !sight.has_hosted(sight.seat);
    slots.put_if(will_host, [(bedless, 4), (has_bed, 4), brawl_nights(sight)]);
    let is_lost = |pier: Pier| u32::from(sight.quays[pier].is_lost_to_rogues);
    let lost = is_lost(Pier::Bazaar) + is_lost(Pier::Plaza) + is_lost(Pier::BlackMarket);
    slots.put_if(will_host & (lost > 0), [(lost, 3)]);
}

#[inline(always)]
fn rival(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let (game, state, rival) = (sight.game, sight.state, sight.rival);
    let inn = state.inns[rival];
    let clock = Clock::new(game, state, rival);
    let has_rival = sight.has_rival;
    let is_innkeeper = has_rival && game.is_innkeeper(state, rival);
    let rounds_left = (sight.rounds_left, 3);

    let ahead = (i32::from(clock.hour) - i32::from(sight.clock.hour)).clamp(-3, 3) + 3;
    slots.put_if(has_rival, [(ahead as u32, 7), clock.stage(), (sight.picks_first.into(), 2)]);
    slots.put_if(has_rival, [(clock.hours_left, 12), harbour(sight)]);
    slots.put_if(has_rival, [(state.staffed(rival).bits().into(), 16), rounds_left]);
    slots.put_if(has_rival, [sight.taps.space(inn.figure())]);
    slots.put_if(has_rival, [(state.hand_size(rival), 16)]);
    slots.put_if(
        is_innkeeper,
        [(sight.housekeeping(rival), 4), (clock.hours_left, 5), harbour(sight)],
    );
    slots.put_if(is_innkeeper, [(inn.brawl_size(), 8), brawl_nights(sight)]);
    slots.put_if(
        game.seats > 2,
        [(state.place_of(sight.seat) as u32, 5), (state.is_daytime().into(), 2)],
    );
}

/// What the lead seat must do without. Of several things of a kind, the first is told.
#[inline(always)]
fn missing(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let mut kinds = [0; 4];
    if let Some(without) = &sight.game.without {
        let spaces =
            without.spaces.iter().rev().fold(0, |bits, &is_gone| bits << 1 | u32::from(is_gone));
        kinds = [
            without.posts.bits().into(),
            spaces,
            without.rooms.bits().into(),
            without.townsfolk.bits().into(),
        ];
    }
    let is_lead = usize::from(sight.state.lead) == sight.seat;
    // For the lead seat itself, crossed with the rounds left. Its rivals need know less.
    let whose = (if is_lead { sight.rounds_left.min(2) } else { 3 }, 4);
    for (bits, things) in kinds.into_iter().zip([4, 7, 3, 4]) {
        slots.put_if(bits != 0, [(bits.trailing_zeros(), things), whose]);
    }
}

#[inline(always)]
fn varied_rules(sight: &Sight<'_>, variation: Variation, slots: &mut Slots<'_>) {
    let Sight { state, clock, .. } = *sight;
    let inn = state.inns[sight.seat];
    let by_day = |class: Option<u32>, classes| {
        (class.is_some() && state.is_daytime(), (class.unwrap_or(0), classes))
    };
    let housekeeping = sight.housekeeping(sight.seat);

    // The timepiece that is furthest ahead sets the day's end, so one behind has more time.
    let (is_varied, closing) = by_day(variation.closing, 2);
    let lead = (i32::from(clock.hour) - i32::from(state.hours[sight.rival])).signum() + 1;
    slots.put_if(is_varied, [closing, (housekeeping, 4), harbour(sight), (lead as u32, 3)]);
    let loads = (loads_to_close(sight).div_ceil(2), 4);
    slots.put_if(is_varied, [closing, loads, clock.stage(), (housekeeping, 2)]);

    let (is_varied, overrun) = by_day(variation.overrun, 2);
    slots.put_if(is_varied, [overrun, (clock.hours_left, 4), (housekeeping, 4)]);

    let (is_varied, pouring) = by_day(variation.pouring, 4);
    slots.put_if(is_varied, [pouring, (clock.hours_left, 13)]);
    slots.put_if(is_varied, [pouring, sight.taps.space(inn.figure())]);
    slots.put_if(is_varied, [pouring, sight.taps.rooms(inn.beds().rooms())]);

    let (is_varied, prices) = by_day(variation.prices, 2);
    slots.put_if(is_varied, [prices, (clock.hours_left, 13)]);

    let is_sponsored = state.staffed(sight.seat).contains(Post::Bartender);
    slots.put_if(
        variation.has_rich_sponsors && is_sponsored,
        [largest_hall(sight), (sight.rounds_left, 3)],
    );
}
