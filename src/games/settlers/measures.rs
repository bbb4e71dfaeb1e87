//! A game as numbers: its columns in `games.csv`, and a position's features.

use std::fmt;

use super::Settlers;
use super::card::{COLOURS, Deck};
use super::catalogue::FACTIONS;
use super::event::{Event, Happening, Source};
use super::goods::Good;
use super::market::{STANDS, Stands};
use super::pile::Pile;
use super::state::{Phase, Player, SEATS, State, Step};
use crate::game::{Game, Measure};

/// The columns from `market_points` to `faction_points` sum to the score.
pub(super) const MEASURES: &[&str] = &[
    "faction",
    "market_visits",
    "market_points",
    "production_points",
    "building_points",
    "action_points",
    "raze_points",
    "common_points",
    "faction_points",
    "visits_round_1",
    "visits_round_2",
    "visits_round_3",
    "visits_round_4",
    "visits_round_5",
    "stand_barter",
    "stand_inn",
    "stand_wrestling",
    "stand_merchant",
    "missing_stand",
    "locations_built",
    "deals",
    "raids",
];

pub(super) fn measure(
    game: &Settlers,
    state: &State,
    events: &[Event],
    seat: usize,
) -> Vec<Measure> {
    let own = || events.iter().filter(|event| event.seat == seat).map(|event| event.what);
    let count =
        |test: &dyn Fn(&Happening) -> bool| Measure::Count(own().filter(test).count() as i32);
    let points = |source: Source| {
        let gain = |what| match what {
            Happening::Gained(from, goods) if from == source => i32::from(goods[Good::Point]),
            _ => 0,
        };
        Measure::Count(own().map(gain).sum())
    };
    let player = &state.players[seat];
    let missing = (0..STANDS.len()).find(|&stand| Stands::ALL.without(stand) == state.stands);
    let mut row = vec![
        Measure::Words(FACTIONS[usize::from(player.faction)].into()),
        count(&|what| matches!(what, Happening::Visited(_))),
    ];
    row.extend(
        [Source::Market, Source::Production, Source::Building, Source::Action, Source::Razing]
            .map(points),
    );
    row.extend(Deck::BOTH.map(|deck| Measure::Count(game.location_points(state, seat, deck))));
    let rounds = MEASURES.iter().filter(|name| name.starts_with("visits_round_")).zip(1..);
    row.extend(
        rounds
            .map(|(_, round)| count(&|what| matches!(*what, Happening::Visited(r) if r == round))),
    );
    row.extend(
        (0..STANDS.len())
            .map(|s| count(&|what| matches!(*what, Happening::Traded { stand } if stand == s))),
    );
    row.extend([
        Measure::Words(missing.map_or("none", |stand| STANDS[stand]).into()),
        count(&|what| matches!(what, Happening::Built)),
        Measure::Count(player.deals.len() as i32),
        count(&|what| matches!(what, Happening::Raided)),
    ]);
    row
}

/// Players are listed clockwise from `seat`, as `p0` to `p3`, with zeros for empty seats.
pub(super) fn features(
    game: &Settlers,
    state: &State,
    seat: usize,
    emit: &mut dyn FnMut(fmt::Arguments<'_>, i32),
) {
    let place = |other: u8| game.after(other.into(), game.seats - seat) as i32;
    let phase = match state.phase {
        Phase::Draft(_) => 0,
        Phase::Production => 1,
        Phase::Action => 2,
        Phase::Over => 3,
    };
    let (open, building) = match state.step {
        Step::Market { open, .. } => (open, -1),
        Step::GiveUp { card, .. } => (Stands::NONE, card.into()),
        _ => (Stands::NONE, -1),
    };
    let facts = [
        ("seats", game.seats as i32),
        ("round", state.round.into()),
        ("phase", phase),
        ("draft", if let Phase::Draft(draft) = state.phase { i32::from(draft) + 1 } else { 0 }),
        ("step", super::position::step_number(state.step) as i32),
        ("building", building),
        ("target", if let Step::Raid { target } = state.step { place(target) } else { 0 }),
        ("first", place(state.first)),
        ("to_move", place(state.turn)),
        ("common_deck", state.deck_size(seat, Deck::Common) as i32),
        ("common_discards", state.common.discards.len() as i32),
    ];
    for (name, value) in facts {
        emit(format_args!("{name}"), value);
    }
    for (stand, name) in STANDS.iter().enumerate() {
        emit(format_args!("stand_{name}"), state.stands.has(stand).into());
        emit(format_args!("open_{name}"), open.has(stand).into());
    }
    for good in Good::OWED {
        emit(
            format_args!("owed_{}", good.name().replace(' ', "_")),
            state.mover().goods[good].into(),
        );
    }
    let nobody = Player::default();
    for p in 0..SEATS {
        let at = (p < game.seats).then(|| game.after(seat, p));
        let player = at.map_or(&nobody, |at| &state.players[at]);
        let shelf = game.cards.shelf(player.faction);
        emit(format_args!("p{p}_score"), at.map_or(0, |at| game.score(state, at)));
        for (faction, name) in (0..).zip(FACTIONS) {
            emit(format_args!("p{p}_{name}"), (at.is_some() && player.faction == faction).into());
        }
        for good in Good::HELD {
            emit(format_args!("p{p}_{}", good.name()), player.goods[good].into());
        }
        for (name, cards) in COLOURS.iter().zip(shelf.colours) {
            emit(format_args!("p{p}_{name}_locations"), (player.empire & cards).len() as i32);
        }
        let counts = [
            ("hand_common", player.holding(Deck::Common)),
            ("hand_faction", player.holding(Deck::Faction)),
            ("common_locations", (player.empire & Pile::COMMON).len()),
            ("faction_locations", (player.empire & Pile::FACTION).len()),
            ("production_locations", (player.empire & shelf.production).len()),
            ("ready_actions", game.ready(player).len()),
            ("guards", player.guarded.len()),
            ("deals", player.deals.len()),
            ("foundations", player.foundations.len()),
            ("passed", player.passed.into()),
            ("may_visit", (at.is_some() && !player.visited && !player.barred).into()),
        ];
        for (name, count) in counts {
            emit(format_args!("p{p}_{name}"), count as i32);
        }
    }
    // Cards go by their number in the catalogue, so that the names do not depend on the rules.
    let me = &state.players[seat];
    let drawn = if seat == state.seat() { state.drawn } else { Pile::EMPTY };
    for (name, pile) in [("hand", me.hand), ("empire", me.empire), ("offer", state.offer | drawn)] {
        let mut copies = [0; super::catalogue::KINDS];
        game.cards.copies(me.faction, pile).for_each(|card| copies[usize::from(card.kind)] += 1);
        for (kind, count) in copies.into_iter().enumerate() {
            emit(format_args!("{name}_{kind}"), count);
        }
    }
}
