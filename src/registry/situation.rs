//! The next decision of a position file, whose gaps are filled in many ways.

use std::sync::Arc;

use super::state::{BotFactory, GameState, Shared, StateOf};
use crate::advice::{Advice, Question, Worlds, advise};
use crate::game::{Dice, Rng, Tabletop, View, derive_seed};
use crate::input::Entry;
use crate::rules::Ruleset;
use crate::{Error, Result, text};

/// Ways to fill in what a position file leaves out.
const WORLDS: usize = 256;

type Advise =
    dyn Fn(&BotFactory, &Question<'_>, &mut dyn FnMut(&Advice)) -> Result<Advice> + Send + Sync;

pub(crate) struct Situation {
    /// One way in which the table may look at the decision.
    pub(crate) table: Box<dyn GameState>,
    /// The moves without a choice that were played first, in words.
    pub(crate) forced: Vec<String>,
    /// What the file left out and was sampled.
    pub(crate) sampled: Vec<&'static str>,
    /// What is odd about the position.
    pub(crate) doubts: Vec<String>,
    advise: Box<Advise>,
}

impl Situation {
    /// The decision that is due at `table`, of which nothing is left out.
    pub(crate) fn at(table: &dyn GameState) -> Self {
        let own = table.copy();
        Self {
            table: table.copy(),
            forced: Vec::new(),
            sampled: Vec::new(),
            doubts: Vec::new(),
            advise: Box::new(move |bot, question, progress| own.advise(bot, question, progress)),
        }
    }

    pub(super) fn read<G: Tabletop>(
        rules: &Ruleset,
        file: &Entry,
        seed: u64,
        share: impl FnOnce(G) -> Arc<Shared<G>>,
    ) -> Result<Self> {
        let mut rng = Rng::new(derive_seed(seed, u64::MAX));
        let position = G::read_position(rules, file, &mut rng)?;
        let doubts = G::doubts(&position, file);
        let seat = position.seat;
        let shared = share(position.game);
        let game = &shared.game;

        let untouched = rng.clone();
        let (first, forced) = next_decision(game, &position.state, seat, &mut rng)
            .map_err(|problem| file.error(problem))?;
        let is_whole =
            position.sampled.is_empty() && rng.clone().bits() == untouched.clone().bits();
        let mut states = vec![first];
        for _ in 1..if is_whole { 1 } else { WORLDS } {
            let start = match position.sampled.is_empty() {
                true => position.state,
                false => G::read_position(rules, file, &mut rng)?.state,
            };
            if let Ok((state, _)) = next_decision(game, &start, seat, &mut rng) {
                states.push(state);
            }
        }

        let gaps = if position.sampled.is_empty() {
            "chance".into()
        } else {
            text::and_list(&position.sampled)
        };
        let no_common_move: Error =
            file.error(format!("your next choice depends on {gaps}; fill in more of the position"));
        let table = StateOf::boxed(shared.clone(), first, Dice::new(seed));
        let advise =
            move |bot: &BotFactory, question: &Question<'_>, progress: &mut dyn FnMut(&Advice)| {
                let views: Vec<_> =
                    states.iter().map(|state| View::new(&shared.game, state, seat)).collect();
                advise(&Worlds { views: &views, is_whole }, bot.typed(), question, progress)?
                    .ok_or_else(|| no_common_move.clone())
            };
        Ok(Self { table, forced, sampled: position.sampled, doubts, advise: Box::new(advise) })
    }

    /// Ranks the moves. `progress` hears each sharper answer on the way.
    pub(crate) fn advise(
        &self,
        bot: &BotFactory,
        question: &Question<'_>,
        progress: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        (self.advise)(bot, question, progress)
    }
}

/// Plays on from `state` to the next choice of `seat` in this round, and tells the forced moves on
/// the way. The error says why there is no such choice.
fn next_decision<G: Tabletop>(
    game: &G,
    state: &G::State,
    seat: usize,
    rng: &mut Rng,
) -> Result<(G::State, Vec<String>), String> {
    let mut state = View::new(game, state, seat).sample(rng);
    let round = game.round(&state);
    let mut forced = Vec::new();
    while game.to_move(&state).is_some()
        && let [only] = game.legal(&state)[..]
    {
        forced.push(game.explain(&state, only));
        game.step(&mut state, only, rng);
    }
    let after =
        if forced.is_empty() { String::new() } else { format!(" after: {}", forced.join("; ")) };
    match game.to_move(&state) {
        None => Err(format!("there is nothing to decide: the game is over{after}")),
        Some(_) if game.round(&state) != round => {
            Err(format!("there is nothing left to decide in this round{after}"))
        }
        Some(mover) if mover != seat => {
            Err(format!("the next decision is seat {mover}'s, not yours{after}"))
        }
        Some(_) => Ok((state, forced)),
    }
}
