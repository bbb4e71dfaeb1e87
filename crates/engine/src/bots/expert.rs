//! Plays by the value network: greedily, or with it as the evaluator of the tree search.

use std::sync::Arc;

use innsight_core::game::{Move, Tabletop, View, best_move};
use innsight_core::{Result, text};

use super::mcts::{self, Mcts, Variants};
use super::{Analysis, Bot, BotKind, Forfeit, Judgement, Limit, Param, Params, Turn, Untrained};
use crate::erased::BotFactory;
use crate::eval::Evaluator;
use crate::eval::network::{Coverage, Encoder, Network, NetworkEvaluator, TrainingSetup};
use crate::search::{Playout, Settings};

/// The parameter that names the network.
pub const NETWORK: &str = "network";

const SEARCH_DEFAULTS: Settings = Settings {
    iterations: 0,
    playout: Playout::None,
    horizon: Limit(None),
    exploration: 0.15,
    priors: 0.08,
    ..Settings::DEFAULT
};
/// The search settings that a player without search takes too.
const WITHOUT_SEARCH: [&str; 2] = ["iterations", "threads"];
/// With more cards changed or added, it is another deck.
const MAX_UNKNOWN_CARDS: usize = 30;

/// Takes the move whose afterstate the network values highest.
#[derive(Clone)]
struct OnePly<G> {
    evaluator: NetworkEvaluator<G>,
    variants: Variants<G>,
    /// The value of each move in the last decision.
    ratings: Vec<f32>,
}

impl<G: Tabletop> OnePly<G> {
    /// The best move, and the determinisation in which it was found.
    fn decide(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> (Move, G::State) {
        let view = self.variants.restrict(view);
        let moves = view.moves();
        self.ratings.resize(moves.len(), 0.0);
        let determinised = view.sample(turn.rng);
        let seed = turn.rng.bits();
        self.evaluator.rate_moves(view.game(), &determinised, &moves, seed, &mut self.ratings);
        (best_move(&moves, &self.ratings, turn.rng), determinised)
    }
}

impl<G: Tabletop> Bot<G> for OnePly<G> {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        Ok(self.decide(view, turn).0)
    }

    fn analyse(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Analysis, Forfeit> {
        let (chosen, determinised) = self.decide(view, turn);
        let view = self.variants.restrict(view);
        Ok(Analysis {
            values: view.moves().into_iter().zip(self.ratings.iter().copied()).collect(),
            outlook: Some(self.evaluator.evaluate(view.game(), &determinised)),
            ..Analysis::of(chosen)
        })
    }

    fn judgement(&self) -> Judgement {
        Judgement::Static
    }
}

/// Whether the parameters ask for a search.
pub fn searches(params: &Params) -> Result<bool> {
    let settings = Settings::read(params)?;
    Ok(settings.iterations > 0 || settings.time.is_some())
}

fn factory<G: Tabletop>(
    params: &Params,
    game: &G,
    encoder: Box<dyn Encoder<G>>,
    harmless: &[&str],
) -> Result<BotFactory> {
    let network = network::<G>(params)?;
    let evaluator = NetworkEvaluator::new(network.clone(), encoder, game)
        .map_err(|why| refusal(params, why))?;
    let untrained = untrained::<G>(&network.header.trained_on, harmless, params)?;
    if searches(params)? {
        return Ok(BotFactory::new(Mcts::new(params, game, evaluator)?).with_warning(untrained));
    }
    for param in SEARCH_DEFAULTS.params() {
        if let Some(idle) = params.given(param.name)
            && !WITHOUT_SEARCH.contains(&param.name)
        {
            return Err(idle.error("it has no effect without `iterations` or `time`"));
        }
    }
    let bot = OnePly { evaluator, variants: Variants::read(params, game)?, ratings: Vec::new() };
    Ok(BotFactory::new(bot).with_warning(untrained))
}

fn refusal(params: &Params, why: String) -> innsight_core::Error {
    match params.given(NETWORK) {
        Some(file) => file.error(format!("cannot use {}: {why}", text::excerpt(&file.to_string()))),
        None => params.error(format!("cannot use its network: {why}")),
    }
}

fn network<G: Tabletop>(params: &Params) -> Result<Arc<Network>> {
    let Some(asset) = params.assets.iter().find(|asset| asset.param == NETWORK) else {
        return Err(params.error(format!(
            "no network is shipped for {0}; make one with `innsight train --game {0} --out {0}.net`, and play it as expert:network={0}.net",
            G::NAME
        )));
    };
    let Some(bytes) = &asset.bytes else {
        let file = asset.file_name();
        return Err(params.error(format!(
            "its network is missing or changed; put {file} back beside this file"
        )));
    };
    Network::shared(&asset.hash, bytes).map_err(|why| refusal(params, why))
}

/// What to say if `rules` lie outside what the network was trained on. A deck that is mostly
/// unknown to it is refused, unless the user has named the network.
fn untrained<G: Tabletop>(
    trained_on: &Coverage,
    harmless: &[&str],
    params: &Params,
) -> Result<Option<Untrained>> {
    let file = params.given(NETWORK).map(|file| file.to_string());
    let cards = trained_on.unmet_cards(&params.rules);
    if cards.len() > MAX_UNKNOWN_CARDS && file.is_none() {
        return Err(params.error(format!(
            "the shipped network does not know {} of these rules' cards. {}",
            cards.len(),
            remedy(G::NAME, "shipped")
        )));
    }
    let rules = trained_on.unmet_rules(&params.rules, harmless);
    let rules = rules.iter().map(|rule| format!("{} = {}", rule.key, rule.value));
    let unmet: Vec<String> = rules.chain(cards.iter().map(|card| format!("this {card}"))).collect();
    let from = file.as_deref().map(text::shell_word);
    let remedy = remedy(G::NAME, from.as_deref().unwrap_or("shipped"));
    Ok((!unmet.is_empty()).then_some(Untrained { unmet, remedy }))
}

/// The spec of an `expert` that plays by the network in `file`.
pub fn spec_with_network(file: &str) -> String {
    // Outside quotes, a spec is split at commas and trimmed.
    let quote = if file.contains(',') || file != file.trim() { "\"" } else { "" };
    format!("expert:{NETWORK}={quote}{file}{quote}")
}

/// How to fine-tune the network `from` for other rules.
fn remedy(game: &str, from: &str) -> String {
    format!(
        "`innsight train --game {game} --from {from} --out fitted.net`, with the same --rules and --set, fits it to them; then play expert:network=fitted.net"
    )
}

fn params(shipped: Option<&'static [u8]>) -> Vec<Param> {
    let about = "a file from `innsight train`, in place of the shipped network";
    let mut params = vec![Param::new(NETWORK, "", about).asset(shipped)];
    for mut param in mcts::params(&SEARCH_DEFAULTS) {
        if param.name == "iterations" {
            param.about = "positions to search for each decision; 0 looks one move ahead";
        }
        // The search settings do nothing at the default budget, so they are not tuned unasked.
        param.tunable = None;
        params.push(param);
    }
    params
}

/// `expert` for a game with an encoder of its own. `build` may read the `extra` parameters.
pub fn kind_with<G: Tabletop>(
    training: &TrainingSetup<G>,
    extra: Vec<Param>,
    build: impl Fn(&Params, &G) -> Result<Box<dyn Encoder<G>>> + Send + Sync + 'static,
) -> BotKind<G> {
    let TrainingSetup { shipped, harmless, .. } = *training;
    BotKind::of_factories(
        "expert",
        "Plays by an evaluation learned from self-play, with or without a search.",
        [params(shipped), extra].concat(),
        move |params, game| factory(params, game, build(params, game)?, harmless),
    )
}

pub(super) fn kind<G: Tabletop>() -> BotKind<G> {
    kind_with(&TrainingSetup::generic(), Vec::new(), |_, game| {
        (TrainingSetup::generic().encoder)(game)
    })
}
