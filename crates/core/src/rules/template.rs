//! The numbers that are not known, as a form for an owner of the game to fill in.

use serde_json::{Value as Json, json};

use super::rule::BLANK;
use super::{Plausible, Rule, Ruleset};

impl Ruleset {
    /// The rules that may not be the printed game's, by falling impact. Those whose impact was
    /// not measured come last. Cards have a list of their own.
    pub fn unknowns(&self) -> Vec<&Rule> {
        let is_unknown = |rule: &&Rule| rule.provenance.is_uncertain() && !Self::is_card(rule);
        let impact = |rule: &Rule| rule.guide.impact.unwrap_or(-1.0);
        let mut unknowns: Vec<&Rule> = self.iter().filter(is_unknown).collect();
        unknowns.sort_by(|a, b| impact(b).total_cmp(&impact(a)));
        unknowns
    }

    /// [`Ruleset::unknowns`] as a list of `{key, value, provenance, range or choices, note, label, where,
    /// impact}`.
    pub fn unknowns_json(&self) -> Json {
        let mut items = Vec::new();
        for rule in self.unknowns() {
            let mut item = rule.to_json();
            item["key"] = json!(rule.key);
            item["label"] = json!(rule.guide.label);
            item["where"] = json!(rule.guide.place);
            item["impact"] = json!(rule.guide.impact);
            items.push(item);
        }
        items.into()
    }

    /// A ruleset file with a blank for each unknown. As it is, it changes nothing.
    pub fn template(&self, game: &str, unit: &str) -> String {
        let mut file = format!(
            "# The numbers of your copy of the game, for: innsight ... --game {game} --rules THIS_FILE\n\
             #\n\
             # Replace each \"{BLANK}\" that you can with what is printed. One that you leave keeps its stand-in,\n\
             # and reports go on saying so. The first ones matter most: \"impact\" is how far the rule's\n\
             # plausible values were measured to move a comparison of strategies.\n\
             format_version = 1\n\
             game = \"{game}\"\n"
        );
        for rule in self.unknowns() {
            file += &format!("\n{}{} = \"{BLANK}\"\n", comment(rule, unit), rule.key);
        }
        file
    }
}

/// The lines above a rule's blank.
fn comment(rule: &Rule, unit: &str) -> String {
    let mut lines = vec![format!("{}.", crate::text::capital(&rule.note))];
    if !rule.guide.place.is_empty() {
        lines.push(format!("Where: {}.", rule.guide.place));
    }
    let mut figures = format!("Stand-in: {}.", rule.value.to_json());
    match &rule.plausible {
        Plausible::Fixed => {}
        Plausible::Between(low, high) => figures += &format!(" Plausible: {low} to {high}."),
        Plausible::OneOf(choices) => {
            let choices: Vec<String> = choices.iter().map(|c| c.to_json().to_string()).collect();
            figures += &format!(" Plausible: {}.", choices.join(" or "));
        }
    }
    if let Some(impact) = rule.guide.impact {
        figures += &format!(" Impact: {impact} {unit}.");
    }
    lines.push(figures);
    lines.iter().map(|line| format!("# {line}\n")).collect()
}
