//! The `beds` bot, which plays the move that the heuristic rates highest.

use innsight_core::Result;
use innsight_core::game::{Game, Move, Moves, View, best_move};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Param, Params, Turn};

use super::rating::MAX_BIAS;
use super::{Heuristic, Weights};
use crate::rules::{Innkeeper, MOVES, Strategy};

#[derive(Clone)]
struct BedsBot {
    heuristic: Heuristic,
    /// A buffer for the ratings of one decision.
    ratings: [f32; MOVES],
    strategy: Strategy,
    /// Whether beds outside the strategy are ruled out, and not merely marked down.
    strict: bool,
}

impl Bot<Innkeeper> for BedsBot {
    fn choose(&mut self, view: &View<'_, Innkeeper>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let game = view.game();
        let state = view.visible();
        let mut moves = Moves::new();
        if self.strict {
            game.moves(&state.restricted_to(view.seat(), self.strategy), &mut moves);
        } else {
            game.moves(state, &mut moves);
        }
        view.keep_allowed(state, &mut moves);
        let ratings = &mut self.ratings[..moves.len()];
        self.heuristic.rate_for(self.strategy, game, state, &moves, ratings);
        Ok(best_move(&moves, ratings, turn.rng))
    }
}

fn build(params: &Params) -> Result<BedsBot> {
    let weights = Weights::read(params)?;
    let strategy = Strategy::read(params.get("prefer")?)?;
    if let Some(bias) = params.given("bias")
        && strategy == Strategy::ADAPT
    {
        return Err(bias.error("it has no effect without a colour or strategy in `prefer`"));
    }
    let bias: Option<f32> = params.value("bias", 0.0..=MAX_BIAS.into())?;
    let heuristic = Heuristic::new(weights, bias.unwrap_or(MAX_BIAS));
    let strict = bias.is_none() && strategy != Strategy::ADAPT;
    Ok(BedsBot { heuristic, ratings: [0.0; MOVES], strategy, strict })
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
    params.extend(Weights::DEFAULT.params());
    BotKind::new(
        "beds",
        "Weighs each colour's chance at each pier against its pay, and steers the boats to match.",
        params,
        |params, _| build(params),
    )
}
