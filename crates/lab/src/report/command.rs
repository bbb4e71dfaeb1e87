//! Parts of the commands that a report prints.

use innsight_core::Result;
use innsight_core::rules::Ruleset;
use innsight_core::text::shell_word;

use crate::catalog::ListedGame;

/// ` --set KEY=VALUE` for each of `rules` that is not as shipped.
pub(crate) fn rule_flags(game: &ListedGame, rules: &Ruleset) -> Result<String> {
    let shipped = game.ruleset()?;
    let changed = rules.iter().filter(|rule| {
        shipped.rule(&rule.key).is_none_or(|own| own.value.to_string() != rule.value.to_string())
    });
    let pairs = changed.map(|rule| shell_word(&format!("{}={}", rule.key, rule.value)));
    Ok(pairs.map(|pair| format!(" --set {pair}")).collect())
}
