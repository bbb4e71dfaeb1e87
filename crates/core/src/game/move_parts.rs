//! A move as data.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value as Json};

/// A move's verb and its named arguments. As text it is the move's notation, and in JSON an object.
///
/// ```
/// use innsight_core::game::MoveParts;
///
/// let parts = MoveParts::new("bed").with("colour", "red").with("room", "left");
/// assert_eq!(parts.to_string(), "bed red left");
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "Record<string, string | undefined>"))]
pub struct MoveParts(Vec<(Cow<'static, str>, String)>);

impl MoveParts {
    /// A move without arguments.
    pub fn new(verb: impl Display) -> Self {
        Self::default().with("verb", verb)
    }

    /// Adds an argument.
    pub fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.0.push((name.into(), value.to_string()));
        self
    }
}

impl Display for MoveParts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (_, value)) in self.0.iter().enumerate() {
            write!(f, "{}{value}", if index > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}

impl Serialize for MoveParts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for MoveParts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Map::<String, Json>::deserialize(deserializer)?.into_iter();
        Ok(Self(
            parts.map(|(name, word)| (name.into(), word.as_str().unwrap_or("").into())).collect(),
        ))
    }
}
