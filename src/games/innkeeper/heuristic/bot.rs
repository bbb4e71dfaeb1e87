//! The Innkeeper's bed-placement heuristic.

use super::Weights;
use crate::Result;
use crate::bots::{Bot, BotKind, Forfeit, Param, Params, Turn};
use crate::game::{Game, Move, View, best_move};
use crate::games::innkeeper::rules::{Innkeeper, Strategy};

#[derive(Clone)]
struct Beds {
    weights: Weights,
    strategy: Strategy,
    /// Whether beds outside the strategy are ruled out, and not merely marked down.
    strict: bool,
}

impl Bot<Innkeeper> for Beds {
    fn choose(&mut self, view: &View<'_, Innkeeper>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let (game, state) = (view.game(), view.visible());
        let moves = match self.strict {
            true => game.legal(&state.held_to(view.seat(), self.strategy)),
            false => view.moves(),
        };
        let mut ratings = vec![0.0; moves.len()];
        game.rate_with(&self.weights, self.strategy, state, &moves, &mut ratings);
        Ok(best_move(&moves, &ratings, turn.rng))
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
    let (bias, strategy) = (params.given("bias"), Strategy::read(params.get("prefer")?)?);
    if let Some(bias) = bias {
        if strategy == Strategy::ADAPT {
            return Err(bias.error("it has no effect without a colour or strategy in `prefer`"));
        }
        weights.bias = bias.number(0.0..=1000.0)? as f32;
    }
    Ok(Beds { weights, strategy, strict: bias.is_none() && strategy != Strategy::ADAPT })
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
