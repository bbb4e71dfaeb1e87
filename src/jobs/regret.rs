//! Uses the exact solver as an oracle: how much does each bot give away in a hard endgame?

use rayon::prelude::*;

use crate::bots::{self, BotSpec};
use crate::catalog::Lab;
use crate::game::{Dice, Game, Metric, Move, Rng, Tabletop, best_move, derive_seed};
use crate::input::Entry;
use crate::registry::{GameKind, GameState};
use crate::rules::Ruleset;
use crate::search::solver::{Solver, Work};
use crate::session::Session;
use crate::stats::{Moments, wilson};
use crate::store::Measurement;
use crate::{Error, Result};

/// The start of the measure's name; the bot's follows.
pub(super) const REGRET: &str = "regret_";
/// The share of games that had a hard position.
pub(super) const HARD_SHARE: &str = "hard_endgame_share";
/// A position is hard if the game's heuristic gives away this much in it. In most endgames any bot
/// finds the best move, so those tell no bots apart.
pub(super) const LEAST_LOSS: f64 = 1.0;

const BUDGETS: [u64; 3] = [10, 100, 1_000];
const SEARCHES: [&str; 3] = ["uct", "mcts", "expert"];
/// Moves that the solver may try in one game.
const WORK: u64 = 300_000;
/// Games that are tried for each position wanted, at most.
const MOST_TRIES: u64 = 10;

struct Endgame {
    seed: u64,
    /// The choices that lead to it, as a session stores them.
    choices: Vec<u16>,
    /// Each move's loss against the best.
    losses: Vec<(Move, f64)>,
}

/// The earliest hard decision that can be solved, in a solo game by the heuristic.
fn endgame<G: Game>(game: &G, seed: u64) -> Option<Endgame> {
    let mut dice = Dice::new(seed);
    let mut rng = Rng::new(seed);
    let mut state = game.start(0, &mut dice);
    let mut decisions = Vec::new();
    while game.to_move(&state).is_some() {
        let moves = game.legal(&state);
        let mut ratings = vec![0.0; moves.len()];
        game.rate(&state, &moves, &mut ratings);
        let chosen = best_move(&moves, &ratings, &mut rng);
        if moves.len() > 1 {
            decisions.push((state, moves.iter().position(|&mv| mv == chosen)?));
        }
        game.step(&mut state, chosen, &mut dice);
    }
    // From the end backwards, each solution builds on the one before.
    let mut solver = Solver::new(game, Metric::Score, Work::moves(WORK));
    let mut hard = None;
    while let Some((state, chosen)) = decisions.pop() {
        let value = |&mv: &Move| solver.solve(&state, mv).map(|value| (mv, value.score[0]));
        let Ok(values) = game.legal(&state).iter().map(value).collect::<Result<Vec<_>, _>>() else {
            break;
        };
        let best = values.iter().map(|&(_, value)| value).fold(f64::MIN, f64::max);
        if best - values[chosen].1 >= LEAST_LOSS {
            let choices = decisions.iter().map(|&(_, chosen)| chosen as u16).collect();
            let losses = values.into_iter().map(|(mv, value)| (mv, best - value)).collect();
            hard = Some(Endgame { seed, choices, losses });
        }
    }
    hard
}

/// The game's own bots and its expert as they come, and each search at each budget. A bot that the
/// game cannot make is left out.
fn contenders<G: Tabletop>(
    game: &(dyn GameKind + 'static),
    table: &dyn GameState,
) -> Vec<(BotSpec, Option<u64>)> {
    let general = bots::general::<G>();
    let is_own = |name: &str| name == "expert" || general.iter().all(|kind| kind.info.name != name);
    let mut specs: Vec<(String, Option<u64>)> = game
        .kinds()
        .iter()
        .filter(|kind| is_own(&kind.name))
        .map(|kind| (kind.name.clone(), None))
        .collect();
    for bot in SEARCHES {
        specs.extend(
            BUDGETS.map(|budget| (format!("{bot}:iterations={budget},name={bot}"), Some(budget))),
        );
    }
    let read = |(spec, budget): (String, _)| {
        Some((game.bot(&Entry::typed("bench", "", &spec)).ok()?, budget))
    };
    specs.into_iter().filter_map(read).filter(|(spec, _)| table.factory(spec).is_ok()).collect()
}

pub(crate) fn measure<G: Tabletop>(
    lab: &Lab<'_>,
    rules: &Ruleset,
    seed: u64,
    positions: u64,
) -> Result<Vec<Measurement>> {
    let named = lab.catalog.registry.game(Some(&Entry::typed("bench", "", G::NAME)))?;
    let game = G::build(rules, "solo", 1)?;
    let table = named.table_for(rules, "solo", 1)?;
    let contenders = contenders::<G>(&*named, &*table);
    let factories: Vec<_> =
        contenders.iter().map(|(spec, _)| table.factory(spec)).collect::<Result<_>>()?;
    let losses_in = |endgame: Endgame| {
        let session = Session::from_choices(table.dealt(0, endgame.seed), &endgame.choices).ok()?;
        let loss = |factory| {
            let chosen = session
                .state()
                .ask(&mut table.player(factory, endgame.seed), lab.workers.stop)
                .ok()?;
            endgame.losses.iter().find(|(mv, _)| *mv == chosen).map(|&(_, loss)| loss)
        };
        factories.iter().map(loss).collect::<Option<Vec<f64>>>()
    };

    let bar = lab.monitor.bar(positions, "endgames");
    let mut all: Vec<Vec<f64>> = Vec::new();
    let mut tried = 0;
    while (all.len() as u64) < positions && tried < MOST_TRIES * positions {
        let games = tried..tried + positions - all.len() as u64;
        tried = games.end;
        let try_game = |number| {
            let seed = Some(derive_seed(seed, number)).filter(|_| !lab.workers.is_stopped())?;
            losses_in(endgame(&game, seed)?).inspect(|_| bar.inc(1))
        };
        all.extend(
            lab.workers
                .pool
                .install(|| games.into_par_iter().filter_map(try_game).collect::<Vec<_>>()),
        );
        if lab.workers.is_stopped() {
            return Err(Error::Interrupted("interrupted".into()));
        }
    }

    let figure =
        |measure, setting, value| Measurement { game: G::NAME.into(), measure, setting, value };
    let mut figures = vec![figure(
        HARD_SHARE.into(),
        None,
        wilson(all.len() as f64 / tried as f64, tried as f64),
    )];
    for (i, (spec, budget)) in contenders.iter().enumerate().filter(|_| !all.is_empty()) {
        let regret = all.iter().map(|losses| losses[i]).collect::<Moments>().interval();
        figures.push(figure(
            format!("{REGRET}{}", spec.name),
            *budget,
            regret.clamped(0.0, f64::INFINITY),
        ));
    }
    Ok(figures)
}
