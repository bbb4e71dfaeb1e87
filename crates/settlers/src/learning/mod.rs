//! The value network of the `expert` bot: its inputs, and the rules that self-play trains it under.

mod encoder;
mod slots;

use innsight_core::Result;
use innsight_core::game::{Rng, Tabletop};
use innsight_core::rules::Ruleset;
use innsight_engine::bots::{BotKind, expert};
use innsight_engine::eval::network::{RuleSwitch, TrainingSetup, pick, some_rules};

use self::encoder::EmpireEncoder;
use super::Settlers;

const NETWORK: &[u8] = include_bytes!("../../data/settlers.net");

/// A scenario has one of these numbers of seats. A game takes longer the more it has.
const SEATS: [usize; 10] = [2, 2, 2, 2, 2, 2, 2, 2, 3, 4];
/// The share of scenarios in which no uncertain rule is varied.
const AS_GIVEN: f64 = 0.6;
/// The share of scenarios with another value of each setting, and with a seat that never visits.
const CHANGED: f64 = 0.06;
const ABSTAINING: f64 = 0.1;

const SETTINGS: &[RuleSwitch] = &[
    RuleSwitch { key: "peaceful", values: &["true"] },
    RuleSwitch { key: "market.access", values: &["lead", "none"] },
    RuleSwitch { key: "market.round", values: &["1", "2", "3", "4", "5"] },
    RuleSwitch {
        key: "market.stands",
        values: &["none", "barter", "inn", "wrestling", "merchant"],
    },
];
/// Every value of these gives positions like those of training. Any three stands are among them.
const HARMLESS: &[&str] = &[
    "action_limit",
    "bank_limit",
    "factions.lead",
    "factions.seats",
    "gift.card",
    "market.stands",
];

fn scenario(rules: &Ruleset, rng: &mut Rng) -> Result<Settlers> {
    let mut rules = some_rules(rules, AS_GIVEN, rng)?;
    for setting in SETTINGS {
        if rng.unit() < CHANGED {
            rules.set(setting.key, pick(setting.values, rng))?;
        }
    }
    Settlers::build(&rules, Settlers::TABLES[0].name, pick(&SEATS, rng))
}

fn strategy(game: &Settlers, seat: usize, rng: &mut Rng) -> Option<Settlers> {
    (rng.unit() < ABSTAINING).then(|| game.abstaining(seat))
}

pub(super) fn training() -> TrainingSetup<Settlers> {
    TrainingSetup {
        encoder: |game| Ok(Box::new(EmpireEncoder::new(game)?)),
        scenario,
        strategy,
        // Reading the cards takes as long as a game.
        games_per_scenario: 16,
        switches: SETTINGS,
        harmless: HARMLESS,
        fit_games: 3_000,
        shipped: Some(NETWORK),
    }
}

pub(super) fn expert() -> BotKind<Settlers> {
    expert::kind_with(&training(), Vec::new(), |_, game| (training().encoder)(game))
}

#[cfg(test)]
mod tests {
    use innsight_core::game::{Game, View};
    use innsight_engine::eval::Evaluator;

    use super::*;

    #[test]
    fn no_game_opens_decided() {
        let game = Settlers::build(&Settlers::ruleset().unwrap(), "standard", 2).unwrap();
        let mut evaluator = training().shipped_evaluator(&game).unwrap();
        for seed in 0..200 {
            let start = game.start(0, &mut Rng::new(seed));
            let win = evaluator.evaluate(&game, &start).wins.unwrap()[0];
            assert!((0.005..0.995).contains(&win), "{win}");
        }
    }

    #[test]
    fn the_network_was_trained_on_the_default_rules() {
        let definition = crate::definition();
        let table = definition.table_for(&Settlers::ruleset().unwrap(), "standard", 2).unwrap();
        assert!(definition.bot_for("expert", &*table).unwrap().untrained().is_none());
    }

    #[test]
    fn no_forecast_depends_on_a_rivals_cards_or_on_what_was_judged_before() {
        let game = Settlers::build(&Settlers::ruleset().unwrap(), "standard", 3).unwrap();
        let fresh = training().shipped_evaluator(&game).unwrap();
        let mut used = fresh.clone();
        let mut rng = Rng::new(1);
        let mut state = game.start(0, &mut rng);
        let mut redealt = 0;
        while game.to_move(&state).is_some() {
            let seat = rng.below(3) as usize;
            let imagined = View::new(&game, &state, seat).sample(&mut rng);
            redealt += usize::from(imagined != state);
            let expected = fresh.clone().predict(&game, &imagined, seat);
            assert_eq!(used.predict(&game, &state, seat), expected);
            let mv = pick(&game.legal(&state), &mut rng);
            game.step(&mut state, mv, &mut rng);
        }
        assert!(redealt > 50);
    }
}
