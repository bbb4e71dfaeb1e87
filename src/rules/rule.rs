//! One rule, and how rules are written in a file.

use std::fmt::{self, Display};

use serde_json::{Value as Json, json};

use crate::input::{Entry, Value};
use crate::{Result, text};

/// Where a rule's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Provenance {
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
    pub(crate) const ALL: [Self; 6] =
        [Self::Leaflet, Self::Sourced, Self::Inferred, Self::Assumed, Self::Setting, Self::User];
    const NAMES: [&str; 6] = ["leaflet", "sourced", "inferred", "assumed", "setting", "user"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether the printed game may well differ.
    pub(crate) fn is_uncertain(self) -> bool {
        matches!(self, Self::Inferred | Self::Assumed)
    }
}

/// The values that a rule might plausibly have.
#[derive(Debug, Clone)]
pub(crate) enum Plausible {
    /// No other value is proposed.
    Fixed,
    Between(i64, i64),
    OneOf(Vec<Entry>),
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

#[derive(Debug, Clone)]
pub(crate) struct Rule {
    pub(crate) key: String,
    pub(crate) value: Entry,
    pub(crate) provenance: Provenance,
    pub(crate) plausible: Plausible,
    pub(crate) note: String,
}

impl Rule {
    /// Every plausible value, the current one included.
    pub(crate) fn candidates(&self) -> Vec<Entry> {
        match &self.plausible {
            Plausible::Fixed => Vec::new(),
            Plausible::Between(low, high) => {
                (*low..=*high).map(|n| self.value.with(Value::Whole(n.into()))).collect()
            }
            Plausible::OneOf(choices) => choices.clone(),
        }
    }

    /// The rule in the form that [`Rule::read_all`] reads.
    pub(crate) fn to_json(&self) -> Json {
        let mut json = json!({"value": self.value.to_json(), "provenance": self.provenance.name()});
        match &self.plausible {
            Plausible::Fixed => {}
            Plausible::Between(low, high) => json["range"] = json!([low, high]),
            Plausible::OneOf(choices) => {
                json["choices"] = choices.iter().map(Entry::to_json).collect();
            }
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
                    let is_header =
                        key.is_empty() && ["game", "format_version", "aliases"].contains(&&*name);
                    if name != "provenance" && !is_header {
                        let key = if key.is_empty() { name } else { format!("{key}.{name}") };
                        Self::read_all(inner, &key, provenance, rules)?;
                    }
                }
            }
            _ => rules.push(Self::read_one(entry, key, provenance)?),
        }
        Ok(())
    }

    fn read_one(entry: &Entry, key: &str, provenance: Provenance) -> Result<Self> {
        let (mut value, mut plausible, mut note) = (entry.clone(), Plausible::Fixed, String::new());
        if entry.peek("value").is_some() {
            let fields = entry.fields(&["value", "provenance", "range", "choices", "note"])?;
            value = fields.need("value")?.clone();
            note = text::inert(&fields.read("note", Entry::text)?.unwrap_or_default());
            if let Some(range) = fields.get("range") {
                let [low, high] = &range.list()[..] else {
                    return Err(range.expected("a lowest and a highest value, such as [2, 8]"));
                };
                let low = low.whole(-1000..=1000)?;
                plausible = Plausible::Between(low, high.whole(low..=1000)?);
            } else if let Some(choices) = fields.get("choices") {
                plausible = Plausible::OneOf(choices.items());
            }
        }
        value.key = key.into();
        Ok(Self { key: key.into(), value, provenance, plausible, note })
    }
}
