//! The questions that users ask of the Innkeeper.

mod bed_colours;
mod bedrooms;
mod break_even;
mod contest;
mod habits;
mod inn_picture;
mod lean;
mod loyal;
mod payout;
mod payout_command;
mod playbook;
mod players;
mod stacking;
mod strategy_tables;
mod worth;

use innsight_innkeeper::Innkeeper;
use innsight_lab::catalog::{Asking, Handicap, Level, Registration, Study};

const ASKING: Asking = Asking {
    table: Some("traders"),
    games: 4_096,
    fits: true,
    examples: &[
        "never smuggle",
        "never bed yellow *|bed blue *",
        "always bed blue left if round = 1",
    ],
};

/// `docs/board.md` says how they were rated.
const LEVELS: &[Level] = &[
    Level { name: "Beginner", bot: "expert:depth=1,slip=24", elo: 950 },
    Level { name: "Casual", bot: "expert:depth=1,slip=16", elo: 1200 },
    Level { name: "Keen", bot: "expert:depth=1,slip=10", elo: 1490 },
    Level { name: "Strong", bot: "expert:depth=1,slip=6", elo: 1720 },
    Level { name: "Best", bot: "expert", elo: 2000 },
];

/// The game with its bots and its studies.
pub(crate) fn registration() -> Registration<Innkeeper> {
    Registration::of(innsight_innkeeper::definition())
        .study(Study::of_method("beds", bed_colours::BedColours))
        .study(Study::of_method("loyal", loyal::LoyalStacking))
        .study(Study::of_method("worth", worth::WorthOfParts))
        .study(Study::of_method("playbook", playbook::Playbook))
        .sections(bedrooms::innkeeper_sections)
        .payout(payout_command::PAYOUT)
        .handicap(Handicap { key: "trader.handicap", table: "traders" })
        .asking(ASKING)
        .levels(LEVELS)
        .endgames_of("beds")
        .hard_positions(innsight_innkeeper::HARD_POSITIONS)
}
