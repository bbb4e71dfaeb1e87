//! How the game might have gone on after a better move.

use std::sync::atomic::AtomicBool;

use innsight_core::game::{Move, Scene};
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::session::Session;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A line ends after so many decisions of the seat that it is for, or so many of all seats.
const OWN_DECISIONS: usize = 4;
const DECISIONS: usize = 10;

/// One move of a line.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LineMove {
    pub seat: usize,
    pub text: String,
    /// The table after it, as the seat that the line is for would see it.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, unknown>"))]
    pub position: Json,
    pub scene: Scene,
}

/// `first`, and then what `bot` plays for every seat. The hidden cards and the luck come from `seed`,
/// so the line gives nothing away.
pub(super) fn line(
    table: &dyn GameState,
    first: Move,
    bot: &BotFactory,
    names: &[String],
    seed: u64,
) -> Vec<LineMove> {
    let viewer = table.to_move().unwrap_or(0);
    let mut world = table.without_events();
    world.resample(viewer, seed);
    let (mut session, mut player) = (Session::new(world), bot.player(seed));
    // It pauses when the line is long enough.
    let _ = session.run(|session, _, _| {
        let decisions = session.record().decisions();
        let seats: Vec<usize> = decisions.map(|ply| ply.seat).collect();
        let own = seats.iter().filter(|&&seat| seat == viewer).count();
        match seats.len() {
            0 => Ok(first),
            all if all == DECISIONS || own == OWN_DECISIONS => Err(()),
            _ => player.choose(session.state(), &AtomicBool::new(false)).map_err(drop),
        }
    });
    let moves = session.history(0).map(|played| LineMove {
        seat: played.ply.seat,
        text: played.text(),
        position: played.after.position(viewer),
        scene: played.after.scene(Some(viewer), names),
    });
    moves.take(2 * DECISIONS).collect()
}
