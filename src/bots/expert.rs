//! Plays by the learned evaluation: one move deep, or with it as the evaluator of the tree search.

use std::sync::Arc;

use super::mcts::{self, Mcts};
use super::{Bot, BotKind, Forfeit, Param, Params, Turn, Untrained};
use crate::eval::network::{Coverage, Design, Encoder, Judge, Network};
use crate::eval::{Evaluator, Outlook};
use crate::game::{Move, Moves, Tabletop, View, best_move};
use crate::{Result, limits, text};

/// Where the defaults differ from those of `mcts`.
const SEARCH_DEFAULTS: [(&str, &str); 6] = [
    ("iterations", "0"),
    ("playout", "none"),
    ("horizon", "none"),
    ("exploration", "0.15"),
    ("priors", "0.08"),
    ("root", "tree"),
];
/// The parameters of `mcts` that a player without search takes too.
const WITHOUT_SEARCH: [&str; 3] = ["iterations", "threads", "prefer"];
/// With more cards changed or added, it is another deck.
const MOST_STRANGE_CARDS: usize = 30;

/// Takes the move after which the network expects most.
#[derive(Clone)]
struct OneMoveDeep<G> {
    judge: Judge<G>,
    /// For each seat, the variant of the game in which it keeps to a strategy. Empty without one.
    variants: Arc<[G]>,
    moves: Vec<Move>,
    ratings: Vec<f32>,
}

impl<G: Tabletop> OneMoveDeep<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Move {
        let game = self.variants.get(view.seat()).unwrap_or(view.game());
        let mut moves = Moves::new();
        game.moves(view.visible(), &mut moves);
        self.moves.clear();
        self.moves.extend(&moves);
        self.ratings.resize(moves.len(), 0.0);
        let imagined = view.sample(turn.rng);
        self.judge.rate_moves(game, &imagined, &moves, turn.rng.bits(), &mut self.ratings);
        best_move(&moves, &self.ratings, turn.rng)
    }
}

#[derive(Clone)]
enum Method<G> {
    OneMoveDeep(OneMoveDeep<G>),
    Search(Box<Mcts<G, Judge<G>>>),
}

#[derive(Clone)]
pub(crate) struct Expert<G> {
    method: Method<G>,
    untrained: Option<Arc<Untrained>>,
}

impl<G: Tabletop> Bot<G> for Expert<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        match &mut self.method {
            Method::OneMoveDeep(bot) => Ok(bot.choose(view, turn)),
            Method::Search(bot) => bot.choose(view, turn),
        }
    }

    fn foresee(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Option<Outlook> {
        match &mut self.method {
            Method::OneMoveDeep(bot) => {
                let game = bot.variants.get(view.seat()).unwrap_or(view.game());
                Some(bot.judge.evaluate(game, &view.sample(turn.rng)))
            }
            Method::Search(bot) => bot.foresee(view, turn),
        }
    }

    fn visits(&self) -> Vec<(Move, u32)> {
        match &self.method {
            Method::OneMoveDeep(_) => Vec::new(),
            Method::Search(bot) => bot.visits(),
        }
    }

    fn values(&self) -> Vec<(Move, f32)> {
        match &self.method {
            Method::OneMoveDeep(bot) => {
                bot.moves.iter().copied().zip(bot.ratings.clone()).collect()
            }
            Method::Search(bot) => bot.values(),
        }
    }

    fn untrained(&self) -> Option<&Untrained> {
        self.untrained.as_deref()
    }
}

/// Whether the parameters ask for a search.
pub(crate) fn searches(params: &Params) -> Result<bool> {
    let iterations: u64 = params.get("iterations")?.whole(0..=limits::ITERATIONS)?;
    Ok(iterations > 0 || params.given("time").is_some())
}

impl<G: Tabletop> Expert<G> {
    pub(crate) fn new(params: &Params, game: &G, encoder: Box<dyn Encoder<G>>) -> Result<Self> {
        let network = network::<G>(params)?;
        let judge =
            Judge::new(network.clone(), encoder, game).map_err(|why| refusal(params, why))?;
        let untrained = untrained::<G>(&network.header.trained_on, params)?.map(Arc::new);
        let method = if searches(params)? {
            Method::Search(Box::new(Mcts::new(mcts::settings(params)?, judge, params, game)?))
        } else {
            for param in mcts::params().iter().filter(|p| !WITHOUT_SEARCH.contains(&p.name)) {
                if let Some(idle) = params.given(param.name) {
                    return Err(idle.error("it has no effect without `iterations` or `time`"));
                }
            }
            let variants = match params.given("prefer") {
                Some(strategy) => (0..game.seats())
                    .map(|seat| game.restricted(seat, strategy))
                    .collect::<Result<_>>()?,
                None => Arc::default(),
            };
            let bot = OneMoveDeep { judge, variants, moves: Vec::new(), ratings: Vec::new() };
            Method::OneMoveDeep(bot)
        };
        Ok(Self { method, untrained })
    }
}

fn refusal(params: &Params, why: String) -> crate::Error {
    match params.given("network") {
        Some(file) => file.error(format!("cannot use {}: {why}", text::excerpt(&file.to_string()))),
        None => params.error(format!("cannot use its network: {why}")),
    }
}

fn network<G: Tabletop>(params: &Params) -> Result<Arc<Network>> {
    if params.lacks_asset("network") {
        return Err(params.error(format!(
            "no network is shipped for {0}; make one with `innsight train --game {0} --out {0}.net`, and play it as expert:network={0}.net",
            G::NAME
        )));
    }
    let (asset, bytes) = params.asset("network")?;
    Network::shared(&asset.hash, bytes).map_err(|why| refusal(params, why))
}

/// What to say if `rules` lie outside what the network was trained on. A deck that is mostly
/// strange to it is refused, unless the user has named the network.
fn untrained<G: Tabletop>(trained_on: &Coverage, params: &Params) -> Result<Option<Untrained>> {
    let remedy = |from: &str| {
        format!(
            "`innsight train --game {} --from {from} --out fitted.net`, with the same --rules and --set, fits it to them; then play expert:network=fitted.net",
            G::NAME
        )
    };
    let file = params.given("network").map(|file| text::inert(&file.to_string()));
    let cards = trained_on.unmet_cards(&params.rules);
    if cards.len() > MOST_STRANGE_CARDS && file.is_none() {
        return Err(params.error(format!(
            "the shipped network does not know {} of these rules' cards. {}",
            cards.len(),
            remedy("shipped")
        )));
    }
    let rules = trained_on.unmet_rules(&params.rules);
    let rules = rules.iter().map(|rule| format!("{} = {}", rule.key, rule.value));
    let unmet: Vec<String> = rules.chain(cards.iter().map(|card| format!("this {card}"))).collect();
    let from = file.as_deref().map(|file| shlex::try_quote(file).unwrap_or_default());
    let remedy = remedy(from.as_deref().unwrap_or("shipped"));
    Ok((!unmet.is_empty()).then_some(Untrained { unmet, remedy }))
}

fn params(shipped: Option<&'static [u8]>) -> Vec<Param> {
    let adapted = |param: Param| {
        let own = SEARCH_DEFAULTS.iter().find(|(name, _)| *name == param.name);
        let about = match param.name {
            "iterations" => "positions to search for each decision; 0 looks one move ahead",
            _ => param.about,
        };
        // A new one, since the earlier revisions of `mcts` are not this bot's.
        Param::new(param.name, own.map_or(&*param.default, |(_, default)| default), about)
    };
    let mut params: Vec<Param> = mcts::params().into_iter().map(adapted).collect();
    let about = "a file from `innsight train`, in place of the shipped network";
    params.insert(0, Param::new("network", "", about).asset(shipped));
    params
}

/// `expert` for a game with a design of its own. `build` may read the `extra` parameters.
pub(crate) fn kind_with<G: Tabletop>(
    shipped: Option<&'static [u8]>,
    extra: Vec<Param>,
    build: impl Fn(&Params, &G) -> Result<Box<dyn Encoder<G>>> + Send + Sync + 'static,
) -> BotKind<G> {
    BotKind::new(
        "expert",
        "Plays by an evaluation learned from self-play, with or without a search.",
        [params(shipped), extra].concat(),
        move |params, game| Expert::new(params, game, build(params, game)?),
    )
}

pub(crate) fn kind<G: Tabletop>() -> BotKind<G> {
    kind_with(None, Vec::new(), |_, game| (Design::generic().encoder)(game))
}
