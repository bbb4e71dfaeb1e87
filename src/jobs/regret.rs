//! Uses the exact solver as an oracle: how much gold does the search give away in an endgame?

use rayon::prelude::*;

use crate::bots::{self, Turn};
use crate::catalog::Lab;
use crate::game::{Dice, Game, Move, Rng, Tabletop, View, best_move, derive_seed};
use crate::input::Entry;
use crate::rules::Ruleset;
use crate::search::solver::{Solver, Work};
use crate::stats::Moments;
use crate::store::Measurement;
use crate::{Error, Result};

const BUDGETS: [u64; 4] = [10, 100, 1_000, 10_000];
const BOTS: [&str; 2] = ["mcts", "uct"];
/// Moves that the solver may try on one position.
const WORK: u64 = 1_000_000;

/// A position, with each move's loss against the best.
type Endgame<G> = (<G as Game>::State, Vec<(Move, f64)>);

/// The earliest decision of a solo game by the heuristic that can be solved and that matters, with
/// each move's loss against the best.
fn endgame<G: Game>(game: &G, seed: u64) -> Option<Endgame<G>> {
    let (mut dice, mut rng) = (Dice::new(seed), Rng::new(seed));
    let (mut state, mut decisions) = (game.start(0, &mut dice), Vec::new());
    while game.to_move(&state).is_some() {
        let moves = game.legal(&state);
        let mut ratings = vec![0.0; moves.len()];
        game.rate(&state, &moves, &mut ratings);
        decisions.extend((moves.len() > 1).then_some(state));
        game.step(&mut state, best_move(&moves, &ratings, &mut rng), &mut dice);
    }
    // From the end backwards, each solution builds on the one before.
    let mut solver = Solver::new(game, crate::game::Metric::Score, Work::moves(WORK));
    let solve = |state: &G::State| {
        let value = |&mv: &Move| Some((mv, solver.solve(state, mv).ok()?.score[0]));
        let values: Vec<(Move, f64)> =
            game.legal(state).iter().map(value).collect::<Option<_>>()?;
        let best = values.iter().fold(f64::MIN, |best, &(_, value)| best.max(value));
        Some((*state, values.into_iter().map(|(mv, value)| (mv, best - value)).collect::<Vec<_>>()))
    };
    decisions
        .iter()
        .rev()
        .map_while(solve)
        .filter(|(_, losses)| losses.iter().any(|&(_, loss)| loss > 1e-9))
        .last()
}

pub(crate) fn measure<G: Tabletop>(
    lab: &Lab<'_>,
    rules: &Ruleset,
    seed: u64,
    positions: u64,
) -> Result<Vec<Measurement>> {
    let game = G::build(rules, "solo", 1)?;
    let named = lab.catalog.registry.game(Some(&Entry::typed("bench", "", G::NAME)))?;
    let kind = bots::mcts::kind::<G>();
    let contenders: Vec<(&str, u64)> =
        BOTS.into_iter().flat_map(|bot| BUDGETS.map(|budget| (bot, budget))).collect();
    let hire = |(bot, budget): &(&str, u64)| {
        kind.factory(
            &named.bot(&Entry::typed("bench", "", &format!("{bot}:iterations={budget}")))?,
            &game,
            &std::sync::Arc::new(rules.clone()),
        )
    };
    let factories: Vec<_> = contenders.iter().map(hire).collect::<Result<_>>()?;
    let bar = lab.monitor.bar(positions, "endgames");
    let losses_in = |position: u64| {
        let seed = Some(derive_seed(seed, position)).filter(|_| !lab.workers.is_stopped())?;
        let (state, losses) = endgame(&game, seed)?;
        let loss = |factory: &bots::Factory<G>| {
            let chosen = factory()
                .choose(&View::new(&game, &state, 0), &mut Turn::new(&mut Rng::new(seed)))
                .ok()?;
            losses.iter().find(|(mv, _)| *mv == chosen).map(|&(_, loss)| loss)
        };
        bar.inc(1);
        factories.iter().map(loss).collect::<Option<Vec<f64>>>()
    };
    let all: Vec<Vec<f64>> =
        lab.workers.pool.install(|| (0..positions).into_par_iter().filter_map(losses_in).collect());
    if lab.workers.is_stopped() {
        return Err(Error::Interrupted("interrupted".into()));
    }
    let figure = |(i, (bot, budget)): (usize, &(&str, u64))| {
        let regret = all.iter().map(|losses| losses[i]).collect::<Moments>().interval();
        Measurement {
            game: G::NAME.into(),
            measure: format!("regret_{bot}"),
            setting: Some(*budget),
            value: regret.clamped(0.0, f64::INFINITY),
        }
    };
    Ok(contenders.iter().enumerate().filter(|_| !all.is_empty()).map(figure).collect())
}
