//! Monte Carlo tree search as a bot.

use std::sync::Arc;

use innsight_core::game::{Move, Tabletop, View};
use innsight_core::{Result, limits};

use super::{Analysis, Bot, BotKind, Forfeit, Judgement, Param, Params, Turn};
use crate::eval::Evaluator;
use crate::search::{Reward, Search, Settings};

const NAME: &str = "mcts";
const ABOUT: &str = "Monte Carlo tree search.";
const REVISION: u32 = 2;

/// For each seat, the variant of the game that the bot plans by: it keeps to the strategy in the
/// parameter `prefer`, and its network is told of a `never` if it can be. Empty without either.
#[derive(Clone)]
pub(super) struct Variants<G>(Arc<[G]>);

impl<G: Tabletop> Variants<G> {
    pub(super) fn read(params: &Params, game: &G) -> Result<Self> {
        let strategy = params.given("prefer");
        let constraints = params.constraints.as_deref().map(|any| any.typed::<G>());
        if strategy.is_none() && constraints.is_none() {
            return Ok(Self(Arc::default()));
        }
        let variant = |seat| {
            let game = match strategy {
                Some(strategy) => game.restricted(seat, strategy)?,
                None => game.clone(),
            };
            Ok(constraints.and_then(|constraints| constraints.told(&game, seat)).unwrap_or(game))
        };
        (0..game.seats()).map(variant).collect::<Result<_>>().map(Self)
    }

    /// `view` under the rules that its seat keeps to.
    pub(super) fn restrict<'a>(&'a self, view: &View<'a, G>) -> View<'a, G> {
        view.under(self.0.get(view.seat()).unwrap_or(view.game()))
    }
}

#[derive(Clone)]
pub(super) struct Mcts<G, E> {
    search: Search<E>,
    variants: Variants<G>,
}

impl<G: Tabletop, E: Evaluator<G>> Mcts<G, E> {
    pub(super) fn new(params: &Params, game: &G, evaluator: E) -> Result<Self> {
        match (params.given("time"), params.given("iterations")) {
            (Some(time), Some(_)) => {
                return Err(time.error("give `time` or `iterations`, not both"));
            }
            (Some(_), None) => {}
            // The settings allow 0, which only `expert` can play with.
            (None, _) => _ = params.get("iterations")?.whole(1..=limits::ITERATIONS)?,
        }
        let settings = Settings::read(params)?;
        if let Some(blend) = params.given("blend").filter(|_| settings.reward != Reward::Blend) {
            return Err(blend.error("it has no effect without reward=blend"));
        }
        if let Some(rave) =
            params.given("rave").filter(|_| settings.rave > 0.0 && !settings.is_rave())
        {
            return Err(rave.error("it needs playouts, and a tree"));
        }
        let variants = Variants::read(params, game)?;
        Ok(Self { search: Search::with(settings, evaluator), variants })
    }
}

impl<G: Tabletop, E: Evaluator<G>> Bot<G> for Mcts<G, E> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let view = self.variants.restrict(view);
        if let [only] = view.moves()[..] {
            return Ok(only);
        }
        let result = self.search.run(&view, turn.rng, turn.stop);
        turn.spent += result.spent;
        Ok(result.moves[0].mv)
    }

    fn analyse(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        let is_decision = view.game().legal(view.visible()).len() > 1;
        let view = self.variants.restrict(view);
        // `choose` does not search where the strategy leaves one move, so neither may this.
        if is_decision && let [only] = view.moves()[..] {
            let outlook = Some(self.search.outlook_after(&view, only, turn.rng));
            return Ok(Analysis { visits: vec![(only, 1)], outlook, ..Analysis::of(only) });
        }
        let (result, outlook) = self.search.run_with_outlook(&view, turn.rng, turn.stop);
        turn.spent += result.spent;
        let tried = result.moves.iter().filter(|root| root.visits > 0);
        Ok(Analysis {
            chosen: result.moves[0].mv,
            visits: result.moves.iter().map(|root| (root.mv, root.visits)).collect(),
            values: tried.map(|root| (root.mv, root.value() as f32)).collect(),
            outlook: Some(outlook),
        })
    }

    fn judgement(&self) -> Judgement {
        Judgement::Search
    }
}

/// The parameters of a search with these `defaults`.
pub(super) fn params(defaults: &Settings) -> Vec<Param> {
    let about = "keep to one of the game's strategies, as its own bots do";
    [defaults.params(), vec![Param::new("prefer", "", about)]].concat()
}

impl<G: Tabletop> BotKind<G> {
    /// innsight's tree search, with every parameter of `mcts`, guided by your own evaluator.
    pub fn mcts(name: &str, about: &str, evaluator: impl Evaluator<G>) -> Self {
        Self::new(name, about, params(&Settings::DEFAULT), move |params, game| {
            Mcts::new(params, game, evaluator.clone())
        })
        .revision(REVISION)
    }
}

/// `mcts`, with a game's own `evaluator`.
pub fn kind_with<G: Tabletop>(evaluator: impl Evaluator<G>) -> BotKind<G> {
    BotKind::mcts(NAME, ABOUT, evaluator)
}

/// `mcts` with other `defaults` and `more` parameters, from which `evaluator` makes its evaluator.
pub fn tuned_kind<G: Tabletop, E: Evaluator<G>>(
    defaults: &Settings,
    more: Vec<Param>,
    evaluator: fn(&Params, &G) -> Result<E>,
) -> BotKind<G> {
    BotKind::new(NAME, ABOUT, [params(defaults), more].concat(), move |params, game| {
        Mcts::new(params, game, evaluator(params, game)?)
    })
    .revision(REVISION)
}
