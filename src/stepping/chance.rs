//! Chance in the open: a move's outcomes, and games that stop at each draw.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use innsight_core::game::Move;
use innsight_core::{Error, ErrorKind, Result, text};
use innsight_engine::session::{Chance, Step};

use super::Match;

/// A draw that waits for [`Match::resolve`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ChanceNode {
    /// What it is taken from: "the bag".
    pub source: String,
    /// Each result's number, name and probability, in the order of the numbers.
    pub results: Vec<(usize, String, f64)>,
}

/// One way in which a move can turn out.
#[derive(Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// Its probability.
    pub probability: f64,
    /// What was drawn, in one of the orders that lead here.
    pub draws: Vec<String>,
    /// The game afterwards.
    pub game: Match,
}

impl Match {
    /// A copy that stops at every draw until [`Match::resolve`] gives its result or, if not `on`,
    /// one that takes its draws from the seed again.
    pub fn with_chance_nodes(&self, on: bool) -> Result<Self> {
        self.after(Step::Chance(if on { Chance::Entered } else { Chance::Dice }))
    }

    /// A new game at the same table that stops at every draw, from the set-up on. Until the set-up
    /// is complete, only its [`Match::chance_node`] has a meaning.
    pub fn undealt(&self) -> Self {
        // The seed of this deal is the one that draws take if they go back to chance.
        let deal = Step::Deal { lead: 0, seed: 0 };
        self.restarted(&[deal, Step::Chance(Chance::Entered), Step::SetUp { lead: 0 }])
    }

    /// Whether a draw waits. There is then no legal move, and the table is as before the last one.
    pub fn is_at_chance_node(&self) -> bool {
        self.session.open_draw().is_some()
    }

    /// The draw that waits, if one does.
    pub fn chance_node(&self) -> Option<ChanceNode> {
        let draw = self.session.open_draw()?;
        let results = draw.outcomes.iter().map(|one| (one.kind, one.name.clone(), one.chance));
        Some(ChanceNode { source: draw.source.clone(), results: results.collect() })
    }

    /// Gives the waiting draw the result with this number.
    pub fn resolve(&mut self, result: usize) -> Result<()> {
        self.session.take(Step::Draw(result))
    }

    /// Every way in which a legal move can turn out, the likeliest first. Draws that differ only
    /// in their order count as one. A move with more than `limit` sequences of draws is refused.
    pub fn outcomes(&self, mv: Move, limit: usize) -> Result<Vec<Outcome>> {
        let mut game = self.with_chance_nodes(true)?;
        game.play(mv)?;
        let mut open = vec![Outcome { probability: 1.0, draws: Vec::new(), game }];
        let mut outcomes: Vec<Outcome> = Vec::new();
        let mut places = HashMap::new();
        let mut sequences = 1;
        while let Some(outcome) = open.pop() {
            if let Some(node) = outcome.game.chance_node() {
                sequences += node.results.len() - 1;
                if sequences > limit {
                    return Err(Error::new(
                        ErrorKind::OverLimit,
                        format!(
                            "`{}` can turn out in more than {}; sample it, or take its draws one by one with chance nodes",
                            self.notation(mv)?,
                            text::counted(limit, "way")
                        ),
                    ));
                }
                for (result, name, probability) in node.results.into_iter().rev() {
                    let mut next = outcome.clone();
                    next.probability *= probability;
                    next.draws.push(name);
                    next.game.resolve(result)?;
                    open.push(next);
                }
                continue;
            }
            let mut drawn = outcome.draws.clone();
            drawn.sort();
            match places.entry((drawn, outcome.game.state().open_position().to_string())) {
                Entry::Occupied(place) => {
                    let twin: &mut Outcome = &mut outcomes[*place.get()];
                    twin.probability += outcome.probability;
                }
                Entry::Vacant(place) => {
                    place.insert(outcomes.len());
                    let game = outcome.game.after(Step::Chance(self.session.chance()))?;
                    outcomes.push(Outcome { game, ..outcome });
                }
            }
        }
        outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Ok(outcomes)
    }
}
