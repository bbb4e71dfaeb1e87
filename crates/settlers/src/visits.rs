//! Every way to make one visit to the Marketplace.

use std::cmp::Reverse;

use innsight_core::Result;
use innsight_core::game::{Position, Rng};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::rules::{Good, Goods, Outcome, Phase, Stands, State, Step};
use super::{Settlers, position, text};

/// What a visit can bring the viewer of a position.
#[derive(Debug, Clone, Serialize)]
pub struct Visits {
    /// The most points from one visit, or 0 if none is legal.
    pub best_points: u32,
    pub stands: Vec<&'static str>,
    /// The most points first, then the unbeaten ones.
    pub visits: Vec<Visit>,
    /// Why no visit is legal, if none is.
    pub reason: Option<String>,
    pub caveats: Vec<String>,
}

/// One distinct outcome, by one of its shortest routes.
#[derive(Debug, Clone, Serialize)]
pub struct Visit {
    pub steps: Vec<String>,
    pub points: u32,
    /// The goods left, by name. It has `cards` only when a stand takes them.
    pub left: Map<String, Json>,
    /// The same in words: "1 gold + 2 workers".
    pub left_text: String,
    /// Whether no other visit has at least as many points and as much of every good.
    pub unbeaten: bool,
}

/// Solves the visit of the viewer of `position`, a whole position file.
pub fn visits(rules: &Ruleset, position: &Entry) -> Result<Visits> {
    // Nothing else that a file leaves to chance bears on a visit.
    let read = position::read(rules, position, &mut Rng::new(0))?;
    let Position { mut game, mut state, seat, .. } = read;
    let mut caveats = Vec::new();
    if game.market.stands.is_none() {
        state.stands = Stands::ALL;
        caveats.push("The position lists no `stands`, so all four are taken to be open.".into());
    }
    game.market.stands = Some(state.stands);
    caveats.extend(text::wrestling_caveat(&game));
    let (outcomes, reason) = match outcomes(&game, &state, seat) {
        Ok(outcomes) => (outcomes, None),
        Err(reason) => (Vec::new(), Some(reason)),
    };
    let takes_cards = game.market.wrestling_cost[Good::Card] > 0;
    let visit = |outcome: &Outcome| {
        let cards = outcome.purse.only(if takes_cards { &[Good::Card] } else { &[] });
        let left = outcome.purse.only(&Good::HELD) + cards;
        let step = |&trade: &u8| text::trade(&game, &game.market.trades[usize::from(trade)]);
        let beats =
            |other: &Outcome| other.purse != outcome.purse && other.purse.covers(outcome.purse);
        Visit {
            steps: outcome.trades.iter().map(step).collect(),
            points: outcome.purse[Good::Point].into(),
            left: position::supply(left),
            left_text: left.to_string(),
            unbeaten: !outcomes.iter().any(beats),
        }
    };
    let mut visits: Vec<Visit> = outcomes.iter().map(visit).collect();
    visits.sort_by_key(|visit| Reverse((visit.points, visit.unbeaten)));
    let best_points = visits.first().map_or(0, |visit| visit.points);
    Ok(Visits { best_points, stands: state.stands.names(), visits, reason, caveats })
}

/// The outcomes of a new visit, or of the rest of one under way, or why there are none.
fn outcomes(game: &Settlers, state: &State, seat: usize) -> Result<Vec<Outcome>, String> {
    let player = &state.players[seat];
    let market = &game.market;
    let purse = player.purse().only(&Good::HELD) + Goods::of(player.hand_size() as u8, Good::Card);
    let (open, purse) = match state.step {
        Step::Market { open, stake } if seat == state.seat() => {
            (open, purse.less(Goods::of(stake, Good::Card)))
        }
        _ if state.stands == Stands::NONE => return Err("there are no stands in this game".into()),
        _ if state.phase != Phase::Action => {
            return Err("visits are made in the Action phase".into());
        }
        _ if !market.is_open(state.round) => {
            return Err("`market.round` closes the market in this round".into());
        }
        _ if player.barred => return Err("this player has no access to the market".into()),
        _ if player.passed => return Err("this player has passed".into()),
        _ if player.visited => return Err("this player has already visited this round".into()),
        _ if player.actions >= game.numbers.action_limit => {
            return Err("this player has reached `action_limit`".into());
        }
        _ if !purse.covers(market.entry) => {
            return Err(format!("entry costs {}, which this player lacks", market.entry));
        }
        _ => (state.stands, purse.less(market.entry)),
    };
    Some(market.outcomes(open, purse))
        .filter(|outcomes| !outcomes.is_empty())
        .ok_or_else(|| "after the entry, these goods pay for no stand".into())
}
