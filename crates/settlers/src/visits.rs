//! Every way to make one visit to the Marketplace.

use std::cmp::Reverse;

use innsight_core::Result;
use innsight_core::game::{Position, Rng};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Settlers, position, text};
use crate::rules::{Good, Goods, Phase, Route, Stands, State, TurnStep, stand_names};

/// What a visit can bring the viewer of a position.
#[derive(Debug, Clone, Serialize)]
pub struct Visits {
    /// The most points from one visit, or 0 if none is legal.
    pub best_points: u32,
    /// The stands that the Marketplace has.
    pub stands: Vec<&'static str>,
    /// The most points first, then the unbeaten ones.
    pub visits: Vec<Visit>,
    /// Why no visit is legal, if none is.
    pub reason: Option<String>,
    /// What the result assumes, in sentences.
    pub caveats: Vec<String>,
}

/// One distinct outcome, by one of its shortest routes.
#[derive(Debug, Clone, Serialize)]
pub struct Visit {
    /// The trades in words, in order.
    pub steps: Vec<String>,
    /// The points gained.
    pub points: u32,
    /// The goods left, by name. It has `cards` only when a stand takes them.
    pub left: Map<String, Json>,
    /// The same in words: "1 gold + 2 workers".
    pub left_text: String,
    /// Whether it is Pareto-optimal: no other visit has as many points and as much of every good.
    pub unbeaten: bool,
}

impl Visit {
    /// Describes `route`, which is one of `all`.
    fn new(game: &Settlers, route: &Route, all: &[Route]) -> Self {
        let purse = route.purse;
        let takes_cards = game.market.wrestling_cost[Good::Card] > 0;
        let cards = purse.only(if takes_cards { &[Good::Card] } else { &[] });
        let left = purse.only(&Good::HELD) + cards;
        Self {
            steps: route.trades.iter().map(|trade| text::trade(game, trade)).collect(),
            points: purse[Good::Point].into(),
            left: position::supply(left),
            left_text: left.to_string(),
            unbeaten: !all.iter().any(|other| other.purse != purse && other.purse.covers(purse)),
        }
    }
}

/// Solves the visit of the viewer of `position`, a whole position file.
///
/// ```
/// use innsight_core::game::Tabletop;
/// use innsight_core::input::Entry;
/// use innsight_settlers::{Settlers, visits};
///
/// let position = Entry::from_toml("stands = 'all'\ngoods = 'worker + wood'", "position.toml")?;
/// let solved = visits(&Settlers::ruleset()?, &position)?;
/// assert_eq!(solved.best_points, 1);
/// assert_eq!(solved.visits[0].steps, ["Inn: pay 1 wood for 1 point"]);
/// # Ok::<(), innsight_core::Error>(())
/// ```
pub fn visits(rules: &Ruleset, position: &Entry) -> Result<Visits> {
    // Nothing else that a file leaves to chance bears on a visit.
    let read = position::read(rules, position, &mut Rng::new(0))?;
    let Position { mut game, mut state, seat, .. } = read;
    let mut caveats = Vec::new();
    if game.market.stands.is_none() {
        state.stands = Stands::all();
        caveats.push("The position lists no `stands`, so all four are taken to be open.".into());
    }
    game.market.stands = Some(state.stands);
    caveats.extend(text::wrestling_caveat(&game));
    let routes = routes(&game, &state, seat);
    let reason = routes.as_ref().err().cloned();
    let routes = routes.unwrap_or_default();
    let mut visits: Vec<_> = routes.iter().map(|route| Visit::new(&game, route, &routes)).collect();
    visits.sort_by_key(|visit| Reverse((visit.points, visit.unbeaten)));
    let best_points = visits.first().map_or(0, |visit| visit.points);
    Ok(Visits { best_points, stands: stand_names(state.stands), visits, reason, caveats })
}

/// The routes of a new visit, or of the rest of one under way, or why there are none.
fn routes<'a>(game: &'a Settlers, state: &State, seat: usize) -> Result<Vec<Route<'a>>, String> {
    let player = &state.players[seat];
    let market = &game.market;
    let purse = player.purse().only(&Good::HELD) + Goods::of(player.hand_size() as u8, Good::Card);
    let (open, purse) = match state.step {
        TurnStep::Market { open, stake } if seat == state.seat() => {
            (open, purse.less(Goods::of(stake, Good::Card)))
        }
        _ if state.stands.is_empty() => return Err("there are no stands in this game".into()),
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
    Some(market.routes(open, purse))
        .filter(|routes| !routes.is_empty())
        .ok_or_else(|| "after the entry, these goods pay for no stand".into())
}
