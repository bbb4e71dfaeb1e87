//! How long each contender of an experiment takes over a decision.

use std::time::Instant;

use innsight_core::Result;
use innsight_core::game::{Rng, derive_seed};
use innsight_engine::erased::GameState;
use innsight_engine::session::Session;

use crate::catalog::Lab;
use crate::experiment::{Arena, Experiment};
use crate::stats::Moments;
use crate::store::Measurement;

/// Each bot decides in the same positions: so many games of the field, or else of random moves.
const GAMES: u64 = 3;

pub(super) fn measure_name(arm: usize, bot: usize) -> String {
    format!("ms_per_move_arm_{arm}_bot_{bot}")
}

/// The decisions of one game at the table of `arm`.
fn decisions(arena: &Arena<'_>, arm: usize, seed: u64, lab: &Lab<'_>) -> Vec<Box<dyn GameState>> {
    let table = arena.board(arm);
    let field = arena.bots(arm).get(arena.experiment.group_of(arm).bots.len());
    let mut player = field.map(|field| field.player(seed));
    let mut rng = Rng::new(seed);
    let mut decisions = Vec::new();
    // A field that gives up has only made the game shorter.
    let _ = Session::new(table.dealt(0, seed)).run(|session, _, legal| {
        decisions.push(session.state().copy());
        match &mut player {
            Some(player) => player.choose(session.state(), lab.workers.stop),
            None => Ok(legal[rng.below(legal.len() as u32) as usize]),
        }
    });
    decisions
}

/// The bots are timed one at a time, so that they do not compete for the cores.
pub(super) fn measure(lab: &Lab<'_>, experiment: &Experiment) -> Result<Vec<Measurement>> {
    let mut figures = Vec::new();
    let bar = lab.monitor.bar(experiment.arms.len() as u64, "arms timed");
    let arena = Arena::new(experiment)?;
    for index in 0..experiment.arms.len() {
        let seeds = (0..GAMES).map(|game| derive_seed(experiment.seed.unwrap_or(0), game));
        let games: Vec<_> = seeds.map(|seed| decisions(&arena, index, seed, lab)).collect();
        for bot in 0..experiment.group_of(index).bots.len() {
            let mut player = arena.bots(index)[bot].player(0);
            let mut logs = Moments::default();
            for game in games.iter().filter(|game| !game.is_empty()) {
                let clock = Instant::now();
                for decision in game {
                    // Only the time matters here; forfeits are counted in the games.
                    let _ = player.choose(&**decision, lab.workers.stop);
                }
                logs.add((1e3 * clock.elapsed().as_secs_f64() / game.len() as f64).ln());
            }
            lab.workers.check_stop()?;
            figures.push(Measurement {
                game: experiment.game.name().into(),
                measure: measure_name(index, bot),
                setting: None,
                value: crate::jobs::bench::geometric_mean(&logs),
            });
        }
        bar.inc(1);
    }
    Ok(figures)
}
