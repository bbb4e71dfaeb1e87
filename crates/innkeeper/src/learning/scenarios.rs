//! The tables, rules and strategies of the training games.

use innsight_core::Result;
use innsight_core::game::{Rng, Tabletop};
use innsight_core::rules::Ruleset;
use innsight_engine::eval::network::{RuleSwitch, pick, some_rules};

use crate::rules::{Colour, Innkeeper, Set, Strategy, Tile};

/// Each table with its seats, and its share of the scenarios in percent. The studies rest on the
/// first three, and a game takes longer the more seats it has.
const TABLES: [(&str, usize, u32); 8] = [
    ("solo", 1, 60),
    ("mirror", 2, 15),
    ("traders", 2, 15),
    ("mirror", 3, 1),
    ("mirror", 4, 1),
    ("traders", 3, 4),
    ("traders", 4, 3),
    ("traders", 5, 1),
];

/// The share of scenarios in which no uncertain rule is varied.
const AS_GIVEN: f64 = 0.45;
/// The share of scenarios in which a seat keeps to a strategy, has a gift, or lacks something.
const RESTRICTED: f64 = 0.3;
const GIFT: f64 = 0.05;
const WITHOUT: f64 = 0.12;

/// The first switches make up a gift, and each of the others takes a thing away.
const GIFT_SWITCHES: usize = 4;
pub(super) const SWITCHES: &[RuleSwitch] = &[
    RuleSwitch { key: "gift.colour", values: &["red", "green", "yellow", "blue"] },
    RuleSwitch { key: "gift.count", values: &["0", "1", "2", "3", "4"] },
    RuleSwitch { key: "gift.round", values: &["1", "2", "3"] },
    RuleSwitch { key: "gift.from_bag", values: &["true", "false"] },
    RuleSwitch {
        key: "without.post",
        values: &["bartender", "housekeeper", "bouncer", "security"],
    },
    RuleSwitch {
        key: "without.space",
        values: &[
            "staff",
            "recruit",
            "cheap_bed",
            "dear_bed",
            "pour_left",
            "pour_centre",
            "pour_right",
        ],
    },
    RuleSwitch { key: "without.bedroom", values: &["left", "centre", "right"] },
    RuleSwitch { key: "without.townsfolk", values: &["discard", "small", "large", "load"] },
];

fn any_strategy(rng: &mut Rng) -> Strategy {
    let any_colours = Strategy::Only(Set::from_bits(1 + rng.below(15) as u8));
    let [red, green, yellow, blue] = Colour::ALL.map(|colour| Strategy::Only(Set::only(colour)));
    let [cheap, dear] = Tile::ALL.map(Strategy::on);
    pick(
        &[red, green, yellow, blue, cheap, dear, Strategy::Stack, Strategy::Spread, any_colours],
        rng,
    )
}

pub(super) fn strategy(game: &Innkeeper, seat: usize, rng: &mut Rng) -> Option<Innkeeper> {
    (rng.unit() < RESTRICTED).then(|| game.restricted_to(seat, any_strategy(rng)))
}

pub(super) fn draw(rules: &Ruleset, rng: &mut Rng) -> Result<Innkeeper> {
    let mut rules = some_rules(rules, AS_GIVEN, rng)?;
    let (gifts, withouts) = SWITCHES.split_at(GIFT_SWITCHES);
    if rng.unit() < GIFT {
        for switch in gifts {
            rules.set(switch.key, pick(switch.values, rng))?;
        }
    } else if rng.unit() < WITHOUT {
        let things =
            withouts.iter().flat_map(|kind| kind.values.iter().map(|&thing| (kind.key, thing)));
        let (key, thing) = pick(&things.collect::<Vec<_>>(), rng);
        rules.set(key, thing)?;
    }

    let shares =
        TABLES.iter().flat_map(|&(table, seats, share)| (0..share).map(move |_| (table, seats)));
    let (table, seats) = pick(&shares.collect::<Vec<_>>(), rng);
    Innkeeper::build(&rules, table, seats)
}
