//! The examples at the end of each command's `--help`.

pub(super) const ADVISE: &str = "Examples:
  innsight list innkeeper-middle > position.toml
  innsight advise position.toml
  innsight advise innsight-game.toml --metric score";

pub(super) const ASK: &str = "Examples:
  innsight ask \"never smuggle\" \"always bed blue left if round = 1\"
  innsight ask --game settlers \"never visit\" --rulesets given";

pub(super) const AUDIT: &str = "Examples:
  innsight audit
  innsight audit --game settlers --set deck.faction_reshuffle=true --time 5m";

pub(super) const COUNT: &str = "Example:
  innsight count runs/bed-colours-1 smuggle \"bed red * if round = 1\"";

pub(super) const BALANCE: &str = "Examples:
  innsight balance --rule bed.price.red --bot red --bot blue
  innsight balance --rule bed.price.green --table traders --role innkeeper --role trader
  innsight balance --game settlers --rule score.faction --faction romans --faction barbarians";

pub(super) const BENCH: &str = "Examples:
  innsight bench --bot beds --bot uct:iterations=10 --bot uct:iterations=30 --bot expert
  innsight bench --bot gumbel:iterations=100 --bot expert --regret 20
  innsight bench
  innsight bench --game connect-four --iterations 1m --threads 1 --format json";

pub(super) const LIST: &str = "Examples:
  innsight list
  innsight list --game settlers
  innsight list bed-colours > my-question.toml";

pub(super) const MERGE: &str = "Example:
  innsight merge part-1 part-2 part-3 --out whole";

pub(super) const PROGRAM: &str = "Example:
  innsight run";

pub(super) const COMPLETIONS: &str = "Example:
  innsight completions bash > ~/.local/share/bash-completion/completions/innsight";

pub(super) const PAYOUT: &str = "Examples:
  innsight payout --set bag.green=10
  innsight payout --position night.toml --format json";

pub(super) const PLAY: &str = "Examples:
  innsight play --table traders --bot expert --bot greedy
  innsight play --game settlers
  innsight play innsight-game.toml";

pub(super) const REPLAY: &str = "Examples:
  innsight replay runs/tournament-1 --game-id 7
  innsight replay innsight-game.toml --review --html game.html";

pub(super) const REPORT: &str = "Example:
  innsight report runs/bed-colours-1";

pub(super) const RULES: &str = "Examples:
  innsight rules
  innsight rules --template > my-copy.toml
  innsight rules --game settlers --cards --format csv";

pub(super) const RUN: &str = "Examples:
  innsight run
  innsight run --seats 4
  innsight run loyal-stacking --games 10k
  innsight run bed-colours --set bed.price.red=7 --sensitivity";

pub(super) const TOURNAMENT: &str = "Examples:
  innsight tournament --bot beds --bot greedy --bot random
  innsight tournament --game pig --bot mcts:iterations=200 --bot greedy --sprt
  innsight tournament --bot red --bot green --field beds --sweep bed.price.red=4..9";

pub(super) const SERVE: &str = "Examples:
  innsight serve
  innsight serve innsight-game.toml
  innsight serve runs/tournament-1
  innsight serve --host 0.0.0.0";

pub(super) const TRAIN: &str = "Examples:
  innsight train --game pig --out pig.net
  innsight train --from shipped --rules my-rules.toml --out mine.net

After an interrupt or a kill, the same command resumes the training.";

pub(super) const TUNE: &str = "Examples:
  innsight tune --bot green --games 200k --out my-green.toml
  innsight tune --bot mcts:iterations=100 --against beds --param exploration=0.1..1 --games 4k";
