//! Python functions as bots.

use std::sync::Arc;

use innsight::games::{ConnectFour, Innkeeper, Pig, Settlers};
use innsight::{Bot, BotKind, Catalog, Forfeit, Move, Param, Tabletop, Turn, View};
use pyo3::prelude::*;
use serde_json::json;

/// Each takes a turn as JSON, and returns the name of a move.
pub type Functions = Arc<[Py<PyAny>]>;

#[derive(Clone)]
struct Function {
    all: Functions,
    index: usize,
}

impl<G: Tabletop> Bot<G> for Function {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let (game, state, moves) = (view.game(), view.visible(), view.moves());
        let mut features = Vec::new();
        game.features(state, view.seat(), &mut |_, value| features.push(value));
        let request = json!({
            "seat": view.seat(),
            "view": game.write_position(state, Some(view.seat())),
            "features": features,
            "moves": moves.iter().map(|&mv| game.notation(mv)).collect::<Vec<_>>(),
            "actions": moves.iter().map(|mv| mv.0).collect::<Vec<_>>(),
            "seed": turn.rng.bits() >> 32,
        });
        let name: String = Python::attach(|py| {
            let reply = self.all[self.index].call1(py, (request.to_string(),));
            reply.and_then(|name| name.extract(py)).map_err(|e| Forfeit(format!("crashed: {e}")))
        })?;
        game.find_move(state, &name).map_err(|e| Forfeit(format!("illegal move: {e}")))
    }
}

fn kind<G: Tabletop>(all: &Functions) -> BotKind<G> {
    let (all, params) = (all.clone(), vec![Param::new("function", "", "its place in the call")]);
    let build = move |params: &innsight::Params, _: &G| {
        let index = params.get("function")?.whole(1..=all.len())? - 1;
        Ok(Function { all: all.clone(), index })
    };
    BotKind::new("python", "A Python function.", params, build).unrepeatable()
}

/// The shipped catalog, in which `python:function=1` names the first of `functions`.
pub fn catalog(functions: &Functions) -> Catalog {
    Catalog::default()
        .with_bot(kind::<Innkeeper>(functions))
        .with_bot(kind::<Settlers>(functions))
        .with_bot(kind::<ConnectFour>(functions))
        .with_bot(kind::<Pig>(functions))
}
