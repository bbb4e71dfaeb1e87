//! What a person is told about their score and their mistakes.

use innsight_core::game::ScoreSheet;
use innsight_core::text::counted;

use crate::rules::{Action, Adventurer, Colour, Innkeeper, Post, State, Step};

pub(crate) fn score_sheet(game: &Innkeeper, state: &State, seat: usize) -> ScoreSheet {
    let icons = state.icons(seat);
    let mut lines = vec![("Gold earned".into(), state.gold[seat])];
    lines.extend(Colour::ALL.map(|colour| {
        let (count, hall) = (icons.faction[colour], state.halls.count(colour));
        let icons = counted(count, &format!("{colour} icon"));
        (format!("{icons} × {hall} in that Hall"), (count * hall) as i32)
    }));
    let (blots, rogues) = (icons.corruption, state.halls.count(Adventurer::Rogue));
    let label = format!("{} × {rogues} in the Lair", counted(blots, "corruption icon"));
    lines.push((label, -((blots * rogues) as i32)));
    lines
        .push(("Handicap to come".into(), game.gold_with_handicap(state, seat) - state.gold[seat]));
    ScoreSheet { is_whole: state.unseen[seat] == 0, ..ScoreSheet::new(lines) }
}

fn action_topic(actions: [Action; 2]) -> &'static str {
    match actions {
        [Action::Bed(..), Action::Bed(..)] => "Which bed to make",
        [Action::Pour(_), Action::Pour(_)] => "Which drink to pour",
        [Action::Recruit(_), Action::Recruit(_)] => "Whom to recruit",
        [Action::Staff, _] | [_, Action::Staff] => "When to activate the staff",
        [Action::Recruit(_), _] | [_, Action::Recruit(_)] => "When to recruit",
        [Action::Pour(_), _] | [_, Action::Pour(_)] => "Whether to pour or to make a bed",
        _ => "Which good to make",
    }
}

pub(crate) fn topic(state: &State, played: Action, better: Action) -> &'static str {
    match state.step {
        Step::Act | Step::Over => action_topic([played, better]),
        Step::Load(_) => "Which boat to load",
        Step::Dock(_) => "Where to dock a boat",
        Step::Assign | Step::Place => "Where to put a recruit",
        Step::Discard | Step::Staff(Post::Security) => "Which corruption card to discard",
        Step::Staff(Post::Housekeeper) => "How the Housekeeper changes the beds",
        Step::Staff(_) => "How to use the Bartender and the Bouncer",
        Step::Sell { .. } => "Whether to sell or to keep",
        Step::Guest(_) => "Which guest to take",
    }
}
