//! A game's own columns in `games.csv`.

use innsight_core::game::Measure;
use itertools::Itertools;

use super::Settlers;
use crate::rules::{Deck, Event, EventKind, Good, Source, Stand, State};

/// The rounds that have a column of visits.
const VISIT_ROUNDS: u8 = 5;

pub(super) const SOURCES: &[(&str, &str)] = &[
    ("market_points", "the Marketplace"),
    ("production_points", "production"),
    ("building_points", "bonuses and features"),
    ("action_points", "action locations"),
    ("raze_points", "razing"),
    ("common_points", "common locations"),
    ("faction_points", "faction locations"),
];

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
    let own: Vec<_> = events.iter().filter(|e| e.seat == seat).map(|event| event.what).collect();
    let player = &state.players[seat];
    let visits = own.iter().filter(|what| matches!(what, EventKind::Visited(_))).count();
    let sources = [
        points(&own, Source::Market),
        points(&own, Source::Production),
        points(&own, Source::Building) + points(&own, Source::Feature) + game.bank_points(player),
        points(&own, Source::Action),
        points(&own, Source::Razing),
        game.location_points(state, seat, Deck::Common),
        game.location_points(state, seat, Deck::Faction),
    ];
    let missing = state.stands.complement().iter().exactly_one();
    let mut row = vec![Measure::Words(player.faction.to_string()), Measure::Count(visits as i32)];
    row.extend(sources.map(Measure::Count));
    row.extend((1..=VISIT_ROUNDS).map(|round| count(&own, EventKind::Visited(round))));
    row.extend(Stand::ALL.map(|stand| count(&own, EventKind::Traded(stand))));
    row.extend([
        Measure::Words(missing.map_or("none".into(), |stand| stand.to_string())),
        count(&own, EventKind::Built),
        Measure::Count(player.deal_count() as i32),
        count(&own, EventKind::Raided),
    ]);
    row
}

fn count(events: &[EventKind], what: EventKind) -> Measure {
    Measure::Count(events.iter().filter(|&&event| event == what).count() as i32)
}

/// The points that `events` have given from one source.
fn points(events: &[EventKind], source: Source) -> i32 {
    let gains = events.iter().map(|event| match *event {
        EventKind::Gained(from, goods) if from == source => i32::from(goods[Good::Point]),
        _ => 0,
    });
    gains.sum()
}
