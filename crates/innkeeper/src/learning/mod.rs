//! The Innkeeper's value network: its inputs, its training scenarios, and the `expert` bot.

mod colours;
mod common;
mod encoder;
mod observation;
mod pieces;
mod scenarios;
#[cfg(test)]
mod tests;
mod turn_order;
mod variation;

use innsight_core::Result;
use innsight_engine::bots::{BotKind, Param, Params, expert};
use innsight_engine::eval::network::TrainingSetup;

use self::encoder::{InnEncoder, Lean};
use super::Innkeeper;

const NETWORK: &[u8] = include_bytes!("../../data/innkeeper.net");

pub(super) fn training() -> TrainingSetup<Innkeeper> {
    TrainingSetup {
        encoder: |game| Ok(Box::new(InnEncoder::new(game, None))),
        scenario: scenarios::draw,
        strategy: scenarios::strategy,
        games_per_scenario: 4,
        switches: scenarios::SWITCHES,
        harmless: &["trader.handicap"],
        fit_games: 6_000,
        shipped: Some(NETWORK),
    }
}

fn lean(params: &Params) -> Result<Option<Lean>> {
    let Some(gold) = params.given("lean") else {
        return match params.given("lean_round").or(params.given("lean_seats")) {
            Some(filter) => Err(filter.error("it has no effect without `lean`")),
            None => Ok(None),
        };
    };
    if expert::searches(params)? {
        return Err(gold.error("a search would undo it; leave out `iterations` and `time`"));
    }
    Ok(Some(Lean {
        gold: gold.number(-1000.0..=1000.0)? as f32,
        round: params.value("lean_round", 0..=99)?,
        free_seats: params.value("lean_seats", 0..=99)?,
    }))
}

pub(super) fn expert() -> BotKind<Innkeeper> {
    let params = vec![
        Param::new("lean", "", "gold added for each bed in a colour that has loyal customers"),
        Param::new("lean_round", "", "lean only in this round"),
        Param::new("lean_seats", "", "lean only towards colours with this many free seats"),
    ];
    expert::kind_with(&training(), params, |params, game| {
        Ok(Box::new(InnEncoder::new(game, lean(params)?)))
    })
}
