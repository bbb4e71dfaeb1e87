//! A game's own columns in `games.csv`.

use innsight_core::game::Measure;

use super::Settlers;
use super::rules::{Deck, Event, Good, Happening, Source, Stand, Stands, State};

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
    let own = || events.iter().filter(|event| event.seat == seat).map(|event| event.what);
    let count =
        |test: &dyn Fn(&Happening) -> bool| Measure::Count(own().filter(test).count() as i32);
    let points = |source: Source| {
        let gain = |what| match what {
            Happening::Gained(from, goods) if from == source => i32::from(goods[Good::Point]),
            _ => 0,
        };
        own().map(gain).sum::<i32>()
    };
    let player = &state.players[seat];
    let missing = Stand::ALL.into_iter().find(|&stand| Stands::ALL.without(stand) == state.stands);
    let mut row = vec![
        Measure::Words(player.faction.name().into()),
        count(&|what| matches!(what, Happening::Visited(_))),
    ];
    let sources = [
        points(Source::Market),
        points(Source::Production),
        points(Source::Building) + points(Source::Feature) + game.bank_points(player),
        points(Source::Action),
        points(Source::Razing),
        game.location_points(state, seat, Deck::Common),
        game.location_points(state, seat, Deck::Faction),
    ];
    row.extend(sources.map(Measure::Count));
    for round in 1..=VISIT_ROUNDS {
        row.push(count(&|what| matches!(*what, Happening::Visited(r) if r == round)));
    }
    for stand in Stand::ALL {
        row.push(count(&|what| matches!(*what, Happening::Traded(s) if s == stand)));
    }
    row.extend([
        Measure::Words(missing.map_or("none", Stand::name).into()),
        count(&|what| matches!(what, Happening::Built)),
        Measure::Count(player.deal_count() as i32),
        count(&|what| matches!(what, Happening::Raided)),
    ]);
    row
}
