//! Converts between [`Entry`] trees and TOML or JSON.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::typography::straighten;
use super::{Entry, Origin, Value, may_be_thousands};
use crate::{Error, ErrorKind, Place, Result, limits, text};

/// Refuses a document whose `format_version` is newer than `newest`.
pub fn check_version(document: &Entry, newest: u32) -> Result<()> {
    let Some(entry) = document.peek("format_version") else {
        return Ok(());
    };
    let version = entry.whole(1..=u32::MAX)?;
    if version <= newest {
        return Ok(());
    }
    let problem = format!(
        "this file has format version {version}, and this innsight reads up to version {newest}; \
         upgrade innsight to open it"
    );
    Err(entry.error(problem).with_kind(ErrorKind::NewerFormat))
}

fn join(path: &str, key: &str) -> Arc<str> {
    // Only messages use the path, so a very long one is cut.
    const PATH_BYTES: usize = 160;
    if path.len() > PATH_BYTES {
        return path.into();
    }
    let key = text::excerpt(key);
    if path.is_empty() { key.into() } else { format!("{path}.{key}").into() }
}

/// A TOML text, as far as is needed to give each value its line.
struct Source {
    name: Arc<str>,
    line_ends: Vec<usize>,
}

impl Source {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn entry(&self, node: &Spanned<DeValue<'_>>, key: Arc<str>, depth: usize) -> Result<Entry> {
        let line = (depth > 0).then(|| self.line(node.span().start));
        let origin = Origin { source: self.name.clone(), line };
        let mut entry = Entry { value: Value::Flag(false), key, origin };
        if depth > limits::NESTING {
            let problem = format!("nested deeper than the limit of {}", limits::NESTING);
            return Err(entry.error(problem).with_kind(ErrorKind::OverLimit));
        }
        entry.value = match node.get_ref() {
            DeValue::Boolean(flag) => Value::Flag(*flag),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Integer(n) => i128::from_str_radix(n.as_str(), n.radix())
                .map_or_else(|_| Value::Text(n.to_string()), Value::Whole),
            DeValue::Float(x) => match x.as_str().parse::<f64>() {
                // As a number, `10.000` would pass for the whole number 10.
                Ok(number) if number.fract() == 0.0 && may_be_thousands(x.as_str()) => {
                    Value::Text(x.to_string())
                }
                Ok(number) if number.is_finite() => Value::Number(number),
                _ => Value::Text(x.to_string()),
            },
            DeValue::Array(items) => Value::List(
                (items.iter())
                    .map(|item| self.entry(item, entry.key.clone(), depth + 1))
                    .collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => {
                let mut pairs = Vec::new();
                for (name, item) in table {
                    let path = join(&entry.key, name.get_ref());
                    pairs.push((name.get_ref().to_string(), self.entry(item, path, depth + 1)?));
                }
                Value::Table(pairs)
            }
        };
        Ok(entry)
    }
}

/// `toml`, with what a word processor has done to it undone if it does not parse as it is.
pub(crate) fn repaired(toml: &str) -> Cow<'_, str> {
    if DeTable::parse(toml).is_ok() { toml.into() } else { straighten(toml).into() }
}

impl Entry {
    /// Parses TOML. `name` is how errors refer to it.
    pub fn from_toml(toml: &str, name: &str) -> Result<Self> {
        let repaired = &*repaired(toml);
        let line_ends = repaired.match_indices('\n').map(|(at, _)| at).collect();
        let source = Source { name: name.into(), line_ends };
        let table = DeTable::parse(repaired).map_err(|error| {
            let line = source.line(error.span().map_or(0, |span| span.start));
            let message = format!(
                "{}, in `{}`. Lines look like key = 3, key = true or key = \"text\"; start a title \
                 or a remark with #",
                text::inert(error.message()),
                text::excerpt(toml.lines().nth(line - 1).unwrap_or_default().trim()),
            );
            let place = Place { source: name.into(), line: Some(line), key: "".into() };
            Error::new(ErrorKind::Syntax, message).at(place)
        })?;
        let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        source.entry(&root, "".into(), 0)
    }

    /// Parses a JSON object, or else TOML, which never starts with a brace.
    pub fn from_text(text: &str, name: &str) -> Result<Self> {
        if !text.trim_start().starts_with('{') {
            return Self::from_toml(text, name);
        }
        let json = serde_json::from_str(text).map_err(|error| {
            Error::new(ErrorKind::Syntax, format!("{}: {error}", text::inert(name)))
        })?;
        Ok(Self::from_json(&json, name, ""))
    }

    /// Wraps a stored JSON value. `name` is how errors refer to it.
    pub fn from_json(json: &Json, name: &str, key: &str) -> Self {
        Self::of_json(json, key.into(), &Origin { source: name.into(), line: None })
    }

    fn of_json(json: &Json, key: Arc<str>, origin: &Origin) -> Self {
        let value = match json {
            Json::Null => Value::Text(String::new()),
            Json::Bool(flag) => Value::Flag(*flag),
            Json::String(text) => Value::Text(text.clone()),
            Json::Number(n) => (n.as_i128())
                .map_or_else(|| Value::Number(n.as_f64().unwrap_or_default()), Value::Whole),
            Json::Array(items) => Value::List(
                items.iter().map(|item| Self::of_json(item, key.clone(), origin)).collect(),
            ),
            Json::Object(pairs) => Value::Table(
                (pairs.iter())
                    .map(|(name, item)| {
                        (name.clone(), Self::of_json(item, join(&key, name), origin))
                    })
                    .collect(),
            ),
        };
        Self { value, key, origin: origin.clone() }
    }

    /// The value as JSON, without its origin.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Flag(flag) => (*flag).into(),
            Value::Whole(n) => i64::try_from(*n).map_or_else(|_| n.to_string().into(), Json::from),
            Value::Number(x) => (*x).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Table(pairs) => pairs.iter().map(|(k, v)| (k.clone(), v.to_json())).collect(),
        }
    }
}

/// Writes a JSON object as TOML, which has no nulls, so they are left out.
pub fn write_toml(document: &Json) -> String {
    fn converted(json: &Json) -> Option<toml::Value> {
        match json {
            Json::Array(items) => {
                Some(toml::Value::Array(items.iter().filter_map(converted).collect()))
            }
            Json::Object(pairs) => {
                let pair = |(key, value): (&String, &Json)| Some((key.clone(), converted(value)?));
                Some(toml::Value::Table(pairs.iter().filter_map(pair).collect()))
            }
            single => toml::Value::try_from(single).ok(),
        }
    }
    converted(document).and_then(|table| toml::to_string(&table).ok()).unwrap_or_default()
}
