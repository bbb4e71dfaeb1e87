//! Monte Carlo tree search as a bot.

use std::sync::Arc;

use super::{Bot, BotKind, Forfeit, Param, Params, Turn};
use crate::game::{Move, Tabletop, View};
use crate::search::{Budget, Playout, Search, Selection, Settings};
use crate::{Result, limits};

#[derive(Clone)]
struct Mcts<G> {
    search: Search,
    /// For each seat, the variant of the game in which it keeps to a strategy. Empty without one.
    variants: Arc<[G]>,
    visits: Vec<(Move, u32)>,
}

impl<G: Tabletop> Bot<G> for Mcts<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let view = view.under(self.variants.get(view.seat()).unwrap_or(view.game()));
        self.visits = match view.moves()[..] {
            [only] => vec![(only, 1)],
            _ => {
                let outcome = self.search.run(&view, turn.rng, turn.stop);
                outcome.choices.iter().map(|choice| (choice.mv, choice.visits)).collect()
            }
        };
        Ok(self.visits[0].0)
    }

    fn visits(&self) -> Vec<(Move, u32)> {
        self.visits.clone()
    }
}

fn settings(params: &Params) -> Result<Settings> {
    let budget = match (params.given("time"), params.given("iterations")) {
        (Some(time), Some(_)) => return Err(time.error("give `time` or `iterations`, not both")),
        (Some(time), None) => Budget::Time(time.duration()?),
        (None, _) => Budget::Iterations(params.get("iterations")?.whole(1..=limits::ITERATIONS)?),
    };
    let limit = |name| {
        let entry = params.get(name)?;
        match entry.choice(&["none"]) {
            Ok(_) => Ok(None),
            Err(_) => entry.whole(1..=1_000_000).map(Some),
        }
    };
    let reward = params.get("reward")?.choice(&["win", "margin", "blend"])?;
    if let Some(blend) = params.given("blend").filter(|_| reward != 2) {
        return Err(blend.error("it has no effect without reward=blend"));
    }
    Ok(Settings {
        budget,
        threads: params.get("threads")?.whole(1..=limits::THREADS as usize)?,
        memory: (params.get("memory")?.number(0.01..=65_536.0)? * f64::from(1 << 20)) as usize,
        exploration: params.get("exploration")?.number(0.0..=100.0)?,
        selection: [Selection::Ucb, Selection::Puct]
            [params.get("selection")?.choice(&["ucb", "puct"])?],
        priors: params.get("priors")?.number(0.0..=100.0)? as f32,
        playout: [Playout::Random, Playout::Heuristic]
            [params.get("playout")?.choice(&["random", "heuristic"])?],
        horizon: limit("horizon")?,
        cutoff: limit("cutoff")?,
        margin: [0.0, 1.0, params.get("blend")?.number(0.0..=1.0)? as f32][reward],
        paired: params.get("paired")?.flag()?,
        reuse: params.get("reuse")?.flag()?,
        flat: params.get("flat")?.flag()?,
    })
}

pub(crate) fn kind<G: Tabletop>() -> BotKind<G> {
    let params = vec![
        Param::new("iterations", 1000, "playouts for each decision, shared between the threads"),
        Param::new(
            "time",
            "",
            "a time for each decision instead, such as 250ms; such a run cannot be repeated",
        ),
        Param::new("threads", 1, "threads for each decision, each with a tree of its own"),
        Param::new(
            "memory",
            256,
            "MiB for the trees; when they are full the search goes on without growing",
        ),
        Param::new("selection", "puct", "the selection rule: ucb or puct"),
        Param::new("exploration", 0.49, "the exploration constant, for rewards from 0 to 1")
            .tunable(0.02, 1.5),
        Param::new(
            "priors",
            0.12,
            "the priors' temperature, as a share of the spread of scores; 0 for none",
        )
        .tunable(0.01, 0.5),
        Param::new("playout", "heuristic", "how playouts choose: random or heuristic"),
        Param::new(
            "horizon",
            1,
            "rounds after which a playout is judged by the evaluation, or none",
        ),
        Param::new(
            "cutoff",
            "none",
            "moves after which a playout is judged by the evaluation, or none",
        ),
        Param::new("reward", "blend", "win, margin over the best rival, or blend"),
        Param::new("blend", 0.7, "the margin's share of a blended reward").tunable(0.0, 1.0),
        Param::new("paired", true, "whether all root moves meet the same sequence of luck"),
        Param::new("reuse", false, "whether to keep the tree from one decision to the next"),
        Param::new("flat", false, "flat Monte Carlo: every root move equally often, and no tree"),
        Param::new("prefer", "", "keep to one of the game's strategies, as its own bots do"),
    ];
    BotKind::new("mcts", "Monte Carlo tree search.", params, |params, game: &G| {
        let variants = match params.given("prefer") {
            Some(strategy) => {
                (0..game.seats()).map(|seat| game.restricted(seat, strategy)).collect()
            }
            None => Ok(Arc::default()),
        };
        Ok(Mcts { search: Search::new(settings(params)?), variants: variants?, visits: Vec::new() })
    })
}
