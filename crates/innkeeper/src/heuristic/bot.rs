//! The Innkeeper's bed-placement heuristic.

use innsight_core::Result;
use innsight_core::game::{Game, Move, Moves, View, best_move};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Param, Params, Turn};

use super::{Heuristic, Weights};
use crate::rules::{Innkeeper, MOVES, Strategy};

#[derive(Clone)]
struct Beds {
    heuristic: Heuristic,
    /// Room for the ratings of one decision.
    ratings: [f32; MOVES],
    strategy: Strategy,
    /// Whether beds outside the strategy are ruled out, and not merely marked down.
    strict: bool,
}

impl Bot<Innkeeper> for Beds {
    fn choose(&mut self, view: &View<'_, Innkeeper>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let game = view.game();
        let state = view.visible();
        let held;
        let offered = if self.strict {
            held = state.held_to(view.seat(), self.strategy);
            &held
        } else {
            state
        };
        let mut moves = Moves::new();
        game.moves(offered, &mut moves);
        let ratings = &mut self.ratings[..moves.len()];
        self.heuristic.rate_for(self.strategy, game, state, &moves, ratings);
        Ok(best_move(&moves, ratings, turn.rng))
    }
}

type Field = fn(&mut Weights) -> &mut f32;

/// Each weight: its name, where it is kept, the top of its useful range, and what it means.
const WEIGHTS: [(&str, Field, f64, &str); 10] = [
    ("hour", |w| &mut w.hour, 10.0, "the gold that an hour is worth"),
    (
        "loyalty",
        |w| &mut w.loyalty,
        2.0,
        "the beds that a loyal customer is expected to boost each night",
    ),
    ("plan", |w| &mut w.plan, 1.5, "how much an empty bedroom counts when loading boats"),
    ("spite", |w| &mut w.spite, 2.0, "how much rivals' gains count against a load"),
    ("flex", |w| &mut w.flex, 1.5, "trust in the Housekeeper to put a bed right later"),
    ("drinks", |w| &mut w.drinks, 1.5, "how much a bed counts as a source of drinks"),
    ("staff", |w| &mut w.staff, 1.5, "how often a post is expected to be used each round"),
    ("keep", |w| &mut w.keep, 1.5, "the worth of a bed or a good that is left for the next round"),
    (
        "corruption",
        |w| &mut w.corruption,
        3.0,
        "the fear of a corruption card, as a multiple of its expected cost",
    ),
    ("patience", |w| &mut w.patience, 2.0, "the wish to see more boats before choosing beds"),
];

fn build(params: &Params) -> Result<Beds> {
    let mut weights = Weights::TUNED;
    for (name, field, ..) in WEIGHTS {
        *field(&mut weights) = params.get(name)?.number(0.0..=100.0)? as f32;
    }
    let strategy = Strategy::read(params.get("prefer")?)?;
    let bias = params.given("bias");
    if let Some(bias) = bias {
        if strategy == Strategy::ADAPT {
            return Err(bias.error("it has no effect without a colour or strategy in `prefer`"));
        }
        weights.bias = bias.number(0.0..=1000.0)? as f32;
    }
    let strict = bias.is_none() && strategy != Strategy::ADAPT;
    Ok(Beds { heuristic: Heuristic::new(weights), ratings: [0.0; MOVES], strategy, strict })
}

pub(crate) fn kind() -> BotKind<Innkeeper> {
    let mut params = vec![
        Param::new(
            "prefer",
            "adapt",
            "the beds to make: red, green, yellow, blue, red+blue, cheap, dear, stack, spread or adapt",
        ),
        Param::new("bias", "", "allow other beds too, marked down by this much gold"),
    ];
    params.extend(WEIGHTS.map(|(name, field, most, about)| {
        Param::new(name, field(&mut { Weights::TUNED }), about).tunable(0.0, most)
    }));
    BotKind::new(
        "beds",
        "Weighs each colour's chance at each pier against its pay, and steers the boats to match.",
        params,
        |params, _| build(params),
    )
}
