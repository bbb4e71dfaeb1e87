//! What a person is told about their score and their mistakes.

use innsight_core::game::ScoreSheet;
use innsight_core::text::counted;

use crate::Settlers;
use crate::rules::{Action, Deck, Phase, State, TurnStep};

pub(crate) fn score_sheet(game: &Settlers, state: &State, seat: usize) -> ScoreSheet {
    let player = &state.players[seat];
    let mut lines = vec![("Points on the track".into(), player.points as i32)];
    lines.extend(Deck::BOTH.map(|deck| {
        let each = i32::from(game.numbers.location_points[deck as usize]);
        let points = game.location_points(state, seat, deck);
        let locations = counted(points / each.max(1), &format!("{deck} location"));
        (format!("{locations} × {each}"), points)
    }));
    lines.push(("Cards and resources stored on locations".into(), game.bank_points(player)));
    ScoreSheet::new(lines)
}

/// The topic of the way in which `action` spends a turn, with how particular that is. Of two actions,
/// the more particular one names the decision.
fn action_topic(game: &Settlers, action: Action) -> (u8, &'static str) {
    match action {
        Action::Pass => (6, "When to pass"),
        Action::Visit => (5, "When to visit the Marketplace"),
        Action::RazeOrDeal(kind) if game.cards[kind].deck() == Deck::Faction => {
            (4, "When to make a deal")
        }
        Action::Raid { .. } | Action::RazeOrDeal(_) | Action::RazeFaction(_) => (3, "What to raze"),
        Action::Guard | Action::Samurai => (3, "What to defend"),
        Action::Hire(_) => (2, "What to send workers for"),
        Action::Build(_) => (1, "What to build"),
        _ => (0, "How to use your locations"),
    }
}

pub(crate) fn topic(game: &Settlers, state: &State, actions: [Action; 2]) -> &'static str {
    match state.step {
        TurnStep::Turn if matches!(state.phase, Phase::Draft(_)) => "Which card to draft",
        TurnStep::Turn => {
            let [played, better] = actions.map(|action| action_topic(game, action));
            played.max(better).1
        }
        TurnStep::GiveUp { .. } => "Which location to build over",
        TurnStep::Guard | TurnStep::Samurai | TurnStep::FreeSamurai => "What to defend",
        TurnStep::Raid { .. } => "What to raze",
        TurnStep::Hire { .. } => "What to send workers for",
        TurnStep::Market { .. } => "What to trade at the Marketplace",
        TurnStep::Draw
        | TurnStep::Pick
        | TurnStep::Sift
        | TurnStep::Keep
        | TurnStep::Discard { .. } => "Which cards to draw and keep",
        TurnStep::Swap | TurnStep::Pay { .. } => "What to pay with",
        _ => "How to use your locations",
    }
}
