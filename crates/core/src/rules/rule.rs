//! One rule, and how rules are written in a file.

use std::fmt::{self, Display};

use serde_json::{Value as Json, json};

use super::prior::Tie;
use crate::input::{Entry, Fields, Value};
use crate::{Result, text};

/// The value of a rule that its owner has not filled in. It changes nothing.
pub(super) const BLANK: &str = "?";

/// Whether `entry` is `text`, apart from spaces.
pub(super) fn is_text(entry: &Entry, text: &str) -> bool {
    matches!(&entry.value, Value::Text(own) if own.trim() == text)
}

/// Where a rule's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provenance {
    /// Stated in the publisher's leaflet.
    Leaflet,
    /// From a published source other than the leaflet.
    Sourced,
    /// Follows from the leaflet, but is not stated there.
    Inferred,
    /// The project's stand-in.
    Assumed,
    /// Not a fact about the game: a switch for experiments.
    Setting,
    /// Changed by the user or by an experiment.
    User,
}

impl Provenance {
    /// Every provenance.
    pub const ALL: [Self; 6] =
        [Self::Leaflet, Self::Sourced, Self::Inferred, Self::Assumed, Self::Setting, Self::User];
    const NAMES: [&str; 6] = ["leaflet", "sourced", "inferred", "assumed", "setting", "user"];

    /// Its name in a ruleset file.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the printed game may well differ.
    pub fn is_uncertain(self) -> bool {
        matches!(self, Self::Inferred | Self::Assumed)
    }
}

/// The values that a rule might plausibly have.
#[derive(Debug, Clone)]
pub enum Plausible {
    /// No other value is proposed.
    Fixed,
    /// Any whole number from the first to the second.
    Between(i64, i64),
    /// Any of these values.
    OneOf(Vec<Entry>),
}

impl Plausible {
    fn read(fields: &Fields) -> Result<Self> {
        let Some(range) = fields.get("range") else {
            return Ok(fields.get("choices").map_or(Self::Fixed, |list| Self::OneOf(list.items())));
        };
        let [low, high] = &range.list()[..] else {
            return Err(range.expected("a lowest and a highest value, such as [2, 8]"));
        };
        let low = low.whole(-1000..=1000)?;
        Ok(Self::Between(low, high.whole(low..=1000)?))
    }
}

impl Display for Plausible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed => Ok(()),
            Self::Between(low, high) => write!(f, "{low}..{high}"),
            Self::OneOf(choices) => {
                let choices: Vec<String> = choices.iter().map(Entry::to_string).collect();
                f.write_str(&choices.join(" | "))
            }
        }
    }
}

/// A bound on the sum of several rules, which every sampled ruleset keeps.
#[derive(Debug, Clone)]
pub(super) struct Limit {
    /// The rules that are added up.
    pub(super) keys: Vec<String>,
    /// The largest sum allowed.
    pub(super) at_most: i64,
}

/// What only a game's own file says about a rule. It is not stored with a run.
#[derive(Debug, Clone, Default)]
pub struct Guide {
    /// A short name for the number, which can stand in a sentence: "the price of a red bed".
    pub label: String,
    /// For a rule with choices, each choice as a statement: "the Brawl stays overnight".
    pub cases: Vec<String>,
    /// Where an owner of the game finds the number. The file's key is `where`.
    pub place: String,
    /// How far its plausible values move a comparison of strategies, in units of score.
    pub impact: Option<f64>,
    pub(super) limit: Option<Limit>,
    pub(super) ties: Vec<Tie>,
    /// For a rule that came later than its game: the value that was in force before.
    pub formerly: Option<Entry>,
}

impl Limit {
    /// Reads the `limit` of the rule `key`.
    fn read(entry: &Entry, key: &str) -> Result<Self> {
        let fields = entry.fields(&["plus", "at_most"])?;
        let mut keys = vec![key.to_owned()];
        for other in fields.need("plus")?.items() {
            keys.push(other.text()?);
        }
        Ok(Self { keys, at_most: fields.need("at_most")?.whole(0..=i64::MAX)? })
    }
}

impl Guide {
    fn read(fields: &Fields, key: &str) -> Result<Self> {
        let items = |key| fields.get(key).map(Entry::items).unwrap_or_default();
        Ok(Self {
            label: fields.read("label", Entry::name)?.unwrap_or_default(),
            cases: items("cases").iter().map(Entry::name).collect::<Result<_>>()?,
            ties: items("ties").iter().map(Tie::read).collect::<Result<_>>()?,
            place: text::inert(&fields.read("where", Entry::text)?.unwrap_or_default()),
            impact: fields.read("impact", |impact| impact.number(0.0..=f64::MAX))?,
            limit: fields.read("limit", |limit| Limit::read(limit, key))?,
            formerly: fields.get("formerly").cloned(),
        })
    }
}

/// One number or switch of a game.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Its dotted key, such as `bed.price.red`.
    pub key: String,
    /// Its value.
    pub value: Entry,
    /// Where that value comes from.
    pub provenance: Provenance,
    /// What else it might be.
    pub plausible: Plausible,
    /// How likely each of its [`candidates`](Rule::candidates) is. Empty if all are as likely.
    pub weights: Vec<f64>,
    /// What it means, or empty.
    pub note: String,
    /// How to find its true value.
    pub guide: Guide,
}

impl Rule {
    /// Every plausible value, the current one included.
    pub fn candidates(&self) -> Vec<Entry> {
        match &self.plausible {
            Plausible::Fixed => Vec::new(),
            Plausible::Between(low, high) => {
                (*low..=*high).map(|n| self.value.with(Value::Whole(n.into()))).collect()
            }
            Plausible::OneOf(choices) => choices.clone(),
        }
    }

    /// Its short name, or else its key.
    pub fn label(&self) -> &str {
        if self.guide.label.is_empty() { &self.key } else { &self.guide.label }
    }

    /// The rule in the form that a ruleset file has.
    pub fn to_json(&self) -> Json {
        let mut json = json!({"value": self.value.to_json(), "provenance": self.provenance.name()});
        match &self.plausible {
            Plausible::Fixed => {}
            Plausible::Between(low, high) => json["range"] = json!([low, high]),
            Plausible::OneOf(choices) => {
                json["choices"] = choices.iter().map(Entry::to_json).collect();
            }
        }
        if !self.weights.is_empty() {
            json["weights"] = self.weights.clone().into();
        }
        if !self.note.is_empty() {
            json["note"] = self.note.as_str().into();
        }
        json
    }

    /// Flattens nested tables into rules with dotted keys. A table with a `value` is one rule; a
    /// `provenance` in any other table applies to the rules inside it.
    pub(super) fn read_all(
        entry: &Entry,
        key: &str,
        inherited: Provenance,
        rules: &mut Vec<Self>,
    ) -> Result<()> {
        let provenance = match entry.peek("provenance") {
            Some(tag) => Provenance::ALL[tag.choice(&Provenance::NAMES)?],
            None => inherited,
        };
        match &entry.value {
            Value::Table(pairs) if key.is_empty() || entry.peek("value").is_none() => {
                for (name, inner) in pairs {
                    let name = text::fold(name);
                    let is_header = key.is_empty()
                        && ["game", "format_version", "aliases", "retired"].contains(&&*name);
                    if name != "provenance" && !is_header {
                        let key = if key.is_empty() { name } else { format!("{key}.{name}") };
                        Self::read_all(inner, &key, provenance, rules)?;
                    }
                }
            }
            _ if is_text(entry.peek("value").unwrap_or(entry), BLANK) => {}
            _ => rules.push(Self::read_one(entry, key, provenance)?),
        }
        Ok(())
    }

    fn read_one(entry: &Entry, key: &str, provenance: Provenance) -> Result<Self> {
        const FIELDS: [&str; 13] = [
            "value",
            "provenance",
            "range",
            "choices",
            "weights",
            "note",
            "label",
            "cases",
            "where",
            "impact",
            "limit",
            "ties",
            "formerly",
        ];
        let mut rule = Self {
            key: key.into(),
            value: entry.clone(),
            provenance,
            plausible: Plausible::Fixed,
            weights: Vec::new(),
            note: String::new(),
            guide: Guide::default(),
        };
        if entry.peek("value").is_some() {
            let fields = entry.fields(&FIELDS)?;
            rule.value = fields.need("value")?.clone();
            rule.plausible = Plausible::read(&fields)?;
            if let Some(weights) = fields.get("weights") {
                rule.weights = rule.read_weights(weights)?;
            }
            rule.note = text::inert(&fields.read("note", Entry::text)?.unwrap_or_default());
            rule.guide = Guide::read(&fields, key)?;
        }
        rule.value.key = key.into();
        Ok(rule)
    }

    fn read_weights(&self, list: &Entry) -> Result<Vec<f64>> {
        let items = list.list();
        let weights: Vec<f64> = items.iter().map(|w| w.number(0.0..=1e6)).collect::<Result<_>>()?;
        if weights.len() != self.candidates().len() || weights.iter().all(|&w| w == 0.0) {
            return Err(
                list.expected("one weight for each value of `range` or `choices`, not all 0")
            );
        }
        Ok(weights)
    }
}
