//! Plays by the value network: with a short look-ahead, or with it as the evaluator of the tree search.

use std::sync::Arc;

use innsight_core::game::Tabletop;
use innsight_core::{Result, limits, text};

use super::look_ahead::LookAhead;
use super::mcts::{self, Mcts, Variants};
use super::{BotKind, Limit, Param, Params, Untrained};
use crate::erased::{AnyConstraints, BotFactory};
use crate::eval::network::{Coverage, Encoder, Header, Network, NetworkEvaluator, TrainingSetup};
use crate::search::{Playout, Settings};

/// The parameter that names the network.
pub const NETWORK: &str = "network";
/// The parameter that gives the length of a fit.
pub const FIT: &str = "fit";
const DEPTH: &str = "depth";
const SLIP: &str = "slip";
const DEFAULT_DEPTH: u32 = 6;
const MAX_DEPTH: u32 = 8;
const REVISION: u32 = 2;

const SEARCH_DEFAULTS: Settings = Settings {
    iterations: 0,
    playout: Playout::None,
    warm_start: true,
    horizon: Limit(None),
    settle: 0.12,
    exploration: 0.1,
    priors: 0.06,
    ..Settings::DEFAULT
};
/// The search settings that a player without search takes too.
const WITHOUT_SEARCH: [&str; 2] = ["iterations", "threads"];
/// With more cards changed or added, it is another deck.
const MAX_UNKNOWN_CARDS: usize = 30;

/// Whether the parameters ask for a search.
pub fn searches(params: &Params) -> Result<bool> {
    let settings = Settings::read(params)?;
    Ok(settings.iterations > 0 || settings.time.is_some())
}

/// The bot that `params` ask for, apart from what is said of its network.
fn player<G: Tabletop>(
    params: &Params,
    game: &G,
    evaluator: NetworkEvaluator<G>,
) -> Result<BotFactory> {
    if searches(params)? {
        if let Some(idle) = params.given(DEPTH).or(params.given(SLIP)) {
            return Err(idle.error("it has no effect with `iterations` or `time`"));
        }
        return Ok(BotFactory::new(Mcts::new(params, game, evaluator)?));
    }
    for param in SEARCH_DEFAULTS.params() {
        if let Some(idle) = params.given(param.name)
            && !WITHOUT_SEARCH.contains(&param.name)
        {
            return Err(idle.error("it has no effect without `iterations` or `time`"));
        }
    }
    let depth = params.value(DEPTH, 1..=MAX_DEPTH)?;
    let slip = params.given(SLIP).map_or(Ok(0.0), |slip| slip.number(0.0..=1000.0))? as f32;
    Ok(BotFactory::new(LookAhead::new(evaluator, Variants::read(params, game)?, depth, slip)))
}

fn refusal(params: &Params, why: String) -> innsight_core::Error {
    match params.given(NETWORK) {
        Some(file) => file.error(format!("cannot use {}: {why}", text::excerpt(&file.to_string()))),
        None => params.error(format!("cannot use its network: {why}")),
    }
}

fn network<G: Tabletop>(params: &Params, inputs: &Header) -> Result<Arc<Network>> {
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
    Network::shared(&asset.hash, bytes, inputs).map_err(|why| refusal(params, why))
}

/// Whether the bot has a `never` or an `always` that its network has not learned, and is not told of.
fn lacks_constraints<G: Tabletop>(trained_on: &Coverage, params: &Params, game: &G) -> bool {
    let is_told = |any: &dyn AnyConstraints| any.typed::<G>().told(game, 0).is_some();
    params.constraints.as_deref().is_some_and(|any| !is_told(any))
        && !trained_on.has_constraints(&params.constraint_text)
}

/// What to say and do about the gaps in the network's training. A deck that is mostly unknown to
/// it is more than a fit can mend, and is refused unless the user has named the network.
fn untrained<G: Tabletop>(
    trained_on: &Coverage,
    harmless: &[&str],
    params: &Params,
    game: &G,
) -> Result<Option<Untrained>> {
    let gaps = trained_on.gaps(&params.rules, harmless);
    let file = params.given(NETWORK).map(|file| file.to_string());
    if gaps.cards.len() > MAX_UNKNOWN_CARDS && file.is_none() {
        return Err(params.error(format!(
            "the shipped network does not know {} of these rules' cards. {}",
            gaps.cards.len(),
            remedy(G::NAME, "shipped")
        )));
    }
    let mut fit_games = params.value(FIT, 0..=limits::GAMES)?;
    if file.is_some() {
        if let Some(fit) = params.given(FIT).filter(|_| fit_games > 0) {
            return Err(fit
                .error("a network that is named plays as it is; `innsight train --from` fits it"));
        }
        fit_games = 0;
    }
    let rules = gaps.rules.iter().map(|rule| format!("{} = {}", rule.key, rule.value));
    let mut unmet: Vec<String> =
        rules.chain(gaps.cards.iter().map(|card| format!("this {card}"))).collect();
    // Whoever skips the fit for a constraint has asked for a player that only obeys it.
    let wants_own_fit = lacks_constraints(trained_on, params, game) && fit_games > 0;
    if wants_own_fit {
        unmet.push(format!("`{}`", params.constraint_text));
    }
    let from = file.as_deref().map(text::shell_word);
    let remedy = match gaps.is_empty() {
        true => "List it as a bot of its own in a tournament, and it is fitted first".into(),
        false => remedy(G::NAME, from.as_deref().unwrap_or("shipped")),
    };
    Ok((!unmet.is_empty()).then_some(Untrained { unmet, remedy, fit_games, wants_own_fit }))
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

fn params<G>(training: &TrainingSetup<G>) -> Vec<Param> {
    let mut params = vec![
        Param::new(
            DEPTH,
            DEFAULT_DEPTH,
            "its own decisions that it looks ahead, without the tree search",
        ),
        Param::new(SLIP, "", "misjudges each move at random, by up to this much score"),
        Param::new(NETWORK, "", "a file from `innsight train`, in place of the shipped network")
            .asset(training.shipped),
        Param::new(
            FIT,
            training.fit_games,
            "games of self-play that fit the shipped network to rules that it has not met, each counted once for every seat; 0 skips the fit",
        ),
    ];
    for mut param in mcts::params(&SEARCH_DEFAULTS) {
        if param.name == "iterations" {
            param.about = "positions to search for each decision; 0 plays by `depth`";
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
    let harmless = training.harmless;
    let factory = move |params: &Params, game: &G| {
        let encoder = build(params, game)?;
        let network = network::<G>(params, &Header::of(&*encoder))?;
        let untrained = untrained(&network.header.trained_on, harmless, params, game)?;
        let fit = network.header.fit;
        let only_obeys = lacks_constraints(&network.header.trained_on, params, game);
        let bot = player(params, game, NetworkEvaluator::new(network, encoder, game))?;
        Ok(bot.with_training(untrained, fit).only_obeying(only_obeys))
    };
    let about = "Plays by an evaluation learned from self-play, with or without a search.";
    BotKind::of_factories("expert", about, [params(training), extra].concat(), factory)
        .revision(REVISION)
}

pub(super) fn kind<G: Tabletop>() -> BotKind<G> {
    kind_with(&TrainingSetup::generic(), Vec::new(), |_, game| {
        (TrainingSetup::generic().encoder)(game)
    })
}
