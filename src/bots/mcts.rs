//! Monte Carlo tree search as a bot.

use std::sync::Arc;

use super::{Bot, BotKind, Forfeit, Param, Params, Turn};
use crate::eval::{Builtin, Evaluator, Outlook, Policy};
use crate::game::{Move, Tabletop, View};
use crate::search::{Budget, Choice, Root, Search, Selection, Settings};
use crate::{Result, limits};

const NAME: &str = "mcts";
const ABOUT: &str = "Monte Carlo tree search.";
/// Revision 1 has no proofs and no sequential halving.
const REVISION: u32 = 2;
const MIB: f64 = (1 << 20) as f64;

#[derive(Clone)]
pub(crate) struct Mcts<G, E> {
    search: Search<E>,
    /// For each seat, the variant of the game in which it keeps to a strategy. Empty without one.
    variants: Arc<[G]>,
    /// What the last search found, best first.
    choices: Vec<Choice>,
}

impl<G: Tabletop, E: Evaluator<G>> Mcts<G, E> {
    /// A search that keeps to the strategy in the parameter `prefer`, if that is given.
    pub(crate) fn new(settings: Settings, evaluator: E, params: &Params, game: &G) -> Result<Self> {
        let variants = match params.given("prefer") {
            Some(strategy) => (0..game.seats())
                .map(|seat| game.restricted(seat, strategy))
                .collect::<Result<_>>()?,
            None => Arc::default(),
        };
        Ok(Self { search: Search::with(settings, evaluator), variants, choices: Vec::new() })
    }
}

impl<G: Tabletop, E: Evaluator<G>> Bot<G> for Mcts<G, E> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let view = view.under(self.variants.get(view.seat()).unwrap_or(view.game()));
        self.choices = match view.moves()[..] {
            [only] => vec![Choice::forced(only)],
            _ => self.search.run(&view, turn.rng, turn.stop).choices,
        };
        Ok(self.choices[0].mv)
    }

    fn foresee(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Option<Outlook> {
        let view = view.under(self.variants.get(view.seat()).unwrap_or(view.game()));
        let (outcome, outlook) = self.search.foresee(&view, turn.rng, turn.stop);
        self.choices = outcome.choices;
        Some(outlook)
    }

    fn visits(&self) -> Vec<(Move, u32)> {
        self.choices.iter().map(|choice| (choice.mv, choice.visits)).collect()
    }

    fn values(&self) -> Vec<(Move, f32)> {
        let tried =
            self.choices.iter().filter(|choice| choice.visits > 0 && self.choices.len() > 1);
        tried.map(|choice| (choice.mv, choice.value() as f32)).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reward {
    Win,
    Margin,
    Blend,
}

/// The weight of the margin in the reward.
fn margin(params: &Params) -> Result<f32> {
    let rewards = [("win", Reward::Win), ("margin", Reward::Margin), ("blend", Reward::Blend)];
    let reward = params.get("reward")?.one_of(&rewards)?;
    if let Some(blend) = params.given("blend").filter(|_| reward != Reward::Blend) {
        return Err(blend.error("it has no effect without reward=blend"));
    }
    Ok(match reward {
        Reward::Win => 0.0,
        Reward::Margin => 1.0,
        Reward::Blend => params.get("blend")?.number(0.0..=1.0)? as f32,
    })
}

pub(super) fn settings(params: &Params) -> Result<Settings> {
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
    let selections = [("ucb", Selection::Ucb), ("puct", Selection::Puct)];
    let playouts =
        [("random", Some(Policy::Random)), ("heuristic", Some(Policy::BestRated)), ("none", None)];
    let halving = Root::Halving { trust: params.get("trust")?.number(0.0..=100.0)? };
    Ok(Settings {
        budget,
        threads: params.get("threads")?.whole(1..=limits::THREADS as usize)?,
        memory: (params.get("memory")?.number(0.01..=65_536.0)? * MIB) as usize,
        exploration: params.get("exploration")?.number(0.0..=100.0)?,
        selection: params.get("selection")?.one_of(&selections)?,
        priors: params.get("priors")?.number(0.0..=100.0)? as f32,
        playout: params.get("playout")?.one_of(&playouts)?,
        horizon: limit("horizon")?,
        cutoff: limit("cutoff")?,
        margin: margin(params)?,
        paired: params.get("paired")?.flag()?,
        reuse: params.get("reuse")?.flag()?,
        flat: params.get("flat")?.flag()?,
        root: params.get("root")?.one_of(&[("tree", Root::Tree), ("halving", halving)])?,
        proofs: params.get("proofs")?.flag()?,
    })
}

pub(super) fn params() -> Vec<Param> {
    vec![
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
        Param::new("exploration", 0.49, "the exploration constant, in units of one win")
            .tunable(0.02, 1.5),
        Param::new(
            "priors",
            0.12,
            "the priors' temperature, as a share of the spread of scores; 0 for none",
        )
        .tunable(0.01, 0.5),
        Param::new(
            "playout",
            "heuristic",
            "how playouts choose: random or heuristic; none judges a leaf at once",
        ),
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
        Param::new(
            "root",
            "tree",
            "how the root shares out the iterations: tree, or by sequential halving",
        )
        .formerly(1, "tree"),
        Param::new("trust", 0.1, "the weight of the priors in sequential halving")
            .tunable(0.0, 1.0),
        Param::new(
            "proofs",
            true,
            "whether to prove won and lost lines, in games that hide nothing",
        )
        .formerly(1, false),
        Param::new("reuse", false, "whether to keep the tree from one decision to the next"),
        Param::new("flat", false, "flat Monte Carlo: every root move equally often, and no tree"),
        Param::new("prefer", "", "keep to one of the game's strategies, as its own bots do"),
    ]
}

impl<G: Tabletop> BotKind<G> {
    /// innsight's tree search, with every parameter of `mcts`, guided by your own evaluator.
    pub fn mcts(name: &str, about: &str, evaluator: impl Evaluator<G>) -> Self {
        Self::new(name, about, params(), move |params, game| {
            Mcts::new(settings(params)?, evaluator.clone(), params, game)
        })
        .revision(REVISION)
    }
}

pub(crate) fn kind<G: Tabletop>() -> BotKind<G> {
    kind_with(Builtin)
}

/// `mcts`, for a game whose own judgement needs scratch space.
pub(crate) fn kind_with<G: Tabletop>(evaluator: impl Evaluator<G>) -> BotKind<G> {
    BotKind::mcts(NAME, ABOUT, evaluator)
}

/// `mcts` with `more` parameters, from which `evaluator` makes its evaluator.
pub(crate) fn kind_by<G: Tabletop, E: Evaluator<G>>(
    more: Vec<Param>,
    evaluator: fn(&Params, &G) -> Result<E>,
) -> BotKind<G> {
    let build = move |params: &Params, game: &G| {
        Mcts::new(settings(params)?, evaluator(params, game)?, params, game)
    };
    BotKind::new(NAME, ABOUT, [params(), more].concat(), build).revision(REVISION)
}
