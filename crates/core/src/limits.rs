//! Every limit on input. `docs/formats.md` lists them for users.

/// Bytes in an experiment, ruleset, bot, position or saved game.
pub const FILE_BYTES: u64 = 1 << 20;
/// Bytes in a `run.json`.
pub const MANIFEST_BYTES: u64 = 32 << 20;
/// Values in a `run.json`, each of which takes far more memory than text.
pub const MANIFEST_VALUES: usize = 1_000_000;
/// Keys in one table of a `run.json`, of which that of the rules is the largest.
pub const MANIFEST_KEYS: usize = 100_000;
/// Bytes in one line of a CSV file, or in one message from an external bot.
pub const LINE_BYTES: usize = 1 << 16;
/// Tables and lists inside one another.
pub(crate) const NESTING: usize = 12;
/// Arms in an experiment, after its sweeps are multiplied out.
pub const ARMS: usize = 1_000;
/// Ways to choose a table from the bots of one arm.
pub const LINEUPS: usize = 1_000;
/// Bots compared in one arm.
pub const BOTS: usize = 32;
/// Games in one arm.
pub const GAMES: u64 = 1_000_000_000;
/// Search iterations for one decision.
pub const ITERATIONS: u64 = 1_000_000_000;
/// Days in any length of time.
pub(crate) const DAYS: u64 = 30;
/// Threads for a run, or for one search.
pub const THREADS: u64 = 256;
/// Parts of a sharded run.
pub const SHARDS: u64 = 400;
/// Characters in the name of a bot, arm or experiment.
pub const NAME_CHARS: usize = 200;
/// Plausible rulesets that a run is spread over.
pub const RULESETS: usize = 1_000;
/// Starting positions of a run.
pub const POSITIONS: usize = 1_000;
/// Hard positions that are found at once, so that their file stays within [`FILE_BYTES`].
pub const HARD_POSITIONS: u64 = 200;
/// Play-outs for each move of such a position.
pub const PLAYOUTS: u64 = 1_000_000;
/// Characters in a bot's `never` or `always`.
pub const CONSTRAINT_CHARS: usize = 2_000;
/// Rules that `ask` takes at once, and patterns that `count` does.
pub const QUESTIONS: usize = 100;
/// Rulesets in the joint sample of a sensitivity analysis.
pub const SAMPLES: u64 = 10_000;
