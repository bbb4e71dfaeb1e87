//! The questions that users ask of Imperial Settlers.

mod cards;
mod marketplace;
mod payout;

use innsight_core::text::counted;
use innsight_lab::catalog::{Asking, Level, Registration, Study};
use innsight_lab::migrate::History;
use innsight_lab::report::Setting;
use innsight_settlers::{STAND_INS, Settlers};

const ASKING: Asking = Asking {
    table: None,
    games: 1_792,
    fits: false,
    examples: &["never visit", "never raid * if round < 3", "always deal * if round = 1"],
};

/// `docs/board.md` says how they were rated.
const LEVELS: &[Level] = &[
    Level { name: "Beginner", bot: "expert:depth=1,slip=18", elo: 970 },
    Level { name: "Casual", bot: "expert:depth=1,slip=10.5", elo: 1220 },
    Level { name: "Keen", bot: "expert:depth=1,slip=6", elo: 1460 },
    Level { name: "Strong", bot: "expert:depth=1,slip=3", elo: 1740 },
    Level { name: "Best", bot: "expert", elo: 2000 },
];

/// The game with its bots and its studies.
pub(crate) fn registration() -> Registration<Settlers> {
    Registration::of(innsight_settlers::definition())
        .study(Study::of_method("market", marketplace::Marketplace))
        .study(Study::of_method("cards", cards::WorthOfCards))
        .payout(payout::PAYOUT)
        .asking(ASKING)
        .levels(LEVELS)
        .hard_positions(innsight_settlers::HARD_POSITIONS)
        .history(History { format_1_ruleset: Some(STAND_INS), ..History::default() })
}

/// Says who sat at the table of `arm`, and how far the cards can be trusted.
fn players(arm: &Setting<'_>) -> String {
    let bot = &arm.arm.bots[0].kind;
    let rivals = arm.group.seats - 1;
    let rivals = match arm.group.field.as_ref().filter(|field| field.kind != *bot) {
        Some(field) => format!("{} played by `{}`", counted(rivals, "rival"), field.kind),
        None => counted(rivals, "equal rival"),
    };
    format!(
        "Played by the bot `{bot}` against {rivals}, with cards that nobody has checked against a printed copy."
    )
}
