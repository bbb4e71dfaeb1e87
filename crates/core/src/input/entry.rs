//! One value of the input, with checked ways to read it.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::{DOTS_DOUBT, may_be_thousands, parse_duration, parse_number, parse_whole};
use crate::{Error, ErrorKind, Place, Result, limits, text};

/// A file and line, or a flag.
#[derive(Debug, Clone)]
pub struct Origin {
    /// The file's path, or the flag.
    pub source: Arc<str>,
    /// The line, counted from 1.
    pub line: Option<usize>,
}

/// What an [`Entry`] holds, as it was written. Its readers convert between these.
#[derive(Debug, Clone)]
pub enum Value {
    /// A boolean.
    Flag(bool),
    /// An integer.
    Whole(i128),
    /// A finite floating-point number.
    Number(f64),
    /// A string, or anything typed after a flag.
    Text(String),
    /// An array.
    List(Vec<Entry>),
    /// A table, whose keys are as typed.
    Table(Vec<(String, Entry)>),
}

/// A value from a file or a flag. Its readers forgive spelling, and their errors name the file,
/// the line, the key and what is allowed.
///
/// ```
/// use innsight_core::input::Entry;
///
/// let file = Entry::from_toml("Games = '10k'\nseats = 9", "run.toml")?;
/// let fields = file.fields(&["games", "seats"])?;
/// assert_eq!(fields.need("games")?.whole(1..=1_000_000)?, 10_000);
///
/// let error = fields.need("seats")?.whole(1..=5).unwrap_err();
/// let message = "run.toml, line 2: `seats`: must be a whole number from 1 to 5, not `9`";
/// assert_eq!(error.to_string(), message);
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Entry {
    /// The value.
    pub value: Value,
    /// The dotted path of this value, for messages.
    pub key: Arc<str>,
    /// Where it was written.
    pub origin: Origin,
}

impl Entry {
    /// A value typed as plain text, outside any file. Its errors name `source`, and `key` unless
    /// that is empty.
    pub fn typed(source: &str, key: &str, value: &str) -> Self {
        Self {
            value: Value::Text(value.trim().into()),
            key: key.into(),
            origin: Origin { source: source.into(), line: None },
        }
    }

    /// The value of the flag `--name`.
    pub fn of_flag(name: &str, value: impl ToString) -> Self {
        Self::typed(&format!("--{name}"), "", &value.to_string())
    }

    /// The value of the flag `name`, if it was given.
    pub fn of_option(name: &str, value: Option<impl ToString>) -> Option<Self> {
        value.map(|value| Self::of_flag(name, value))
    }

    /// One value of a flag that may be repeated, such as `--bot`. Errors quote it.
    pub fn of_spec(name: &str, spec: &str) -> Self {
        Self::of_flag(&format!("{name} {}", text::excerpt(spec)), spec)
    }

    /// Splits `KEY=VALUE`, as given to `source`.
    pub fn assignment(source: &str, pair: &str) -> Result<(String, Self)> {
        match pair.split_once('=') {
            Some((key, value)) if !key.trim().is_empty() => {
                Ok((key.trim().into(), Self::typed(source, key.trim(), value)))
            }
            _ => Err(Error::input(format!(
                "{source}: `{}` must have the form KEY=VALUE",
                text::excerpt(pair)
            ))),
        }
    }

    /// Another value from the same place.
    pub fn with(&self, value: Value) -> Self {
        Self { value, key: self.key.clone(), origin: self.origin.clone() }
    }

    /// A bad-input error that starts with this value's file, line and key.
    pub fn error(&self, problem: impl Display) -> Error {
        self.locate(Error::input(problem.to_string()))
    }

    /// Gives `error` this value's file, line and key, unless it has a place already.
    pub fn locate(&self, error: Error) -> Error {
        let Origin { source, line } = self.origin.clone();
        error.at(Place { source, line, key: self.key.clone() })
    }

    /// An error that says `what` this value must be.
    pub fn expected(&self, what: impl Display) -> Error {
        self.error(format!("must be {what}, not `{}`", text::excerpt(&self.to_string())))
    }

    /// A whole number within `range`.
    pub fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let whole = match &self.value {
            Value::Whole(n) => Some(*n),
            Value::Number(x) if x.fract() == 0.0 => Some(*x as i128),
            Value::Text(text) if may_be_thousands(text) => {
                return Err(self.error(format!("`{}` is unclear: {DOTS_DOUBT}", text.trim())));
            }
            Value::Text(text) => parse_whole(text),
            _ => None,
        };
        whole.and_then(|n| T::try_from(n).ok()).filter(|n| range.contains(n)).ok_or_else(|| {
            self.expected(format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A finite number within `range`.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = match &self.value {
            Value::Whole(n) => Some(*n as f64),
            Value::Number(x) => Some(*x),
            Value::Text(text) => parse_number(text),
            _ => None,
        };
        number.filter(|x| range.contains(x)).ok_or_else(|| {
            self.expected(format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// A switch: `true`, `yes` or `on`, or their opposites.
    pub fn flag(&self) -> Result<bool> {
        match text::fold(&self.to_string()).as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A length of time with its unit, such as `250ms`.
    pub fn duration(&self) -> Result<Duration> {
        let days = limits::DAYS;
        let longest = Duration::from_secs(days * 24 * 60 * 60);
        parse_duration(&self.to_string()).filter(|time| *time <= longest).ok_or_else(|| {
            self.expected(format!(
                "a time with its unit, such as 250ms, 2s or 1h30m, up to {days} days"
            ))
        })
    }

    /// Any single value, as text.
    pub fn text(&self) -> Result<String> {
        match self.value {
            Value::List(_) | Value::Table(_) => Err(self.expected("a single value")),
            _ => Ok(self.to_string()),
        }
    }

    /// A name to show in reports: not empty, not too long, and with no control characters.
    pub fn name(&self) -> Result<String> {
        let name = self.text()?;
        let name = text::inert(name.trim());
        if name.is_empty() || name.chars().count() > limits::NAME_CHARS {
            return Err(self.expected(format!("1 to {} characters long", limits::NAME_CHARS)));
        }
        Ok(name)
    }

    /// The index of this word among `choices`, whatever its letter case.
    pub fn choice<S: AsRef<str>>(&self, choices: &[S]) -> Result<usize> {
        let word = self.text()?;
        text::find(&word, choices).ok_or_else(|| {
            let hint = text::suggest(&word, choices);
            self.error(format!("`{}` is not known here; {hint}", text::excerpt(&word)))
                .with_kind(ErrorKind::UnknownName)
        })
    }

    /// The value that this word stands for among `choices`, whatever its letter case.
    pub fn one_of<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
        Ok(choices[self.choice(&words)?].1)
    }

    /// The items of a list. A single value counts as a list of one.
    pub fn items(&self) -> Vec<Self> {
        match &self.value {
            Value::List(items) => items.clone(),
            _ => vec![self.clone()],
        }
    }

    /// The items of a list of words or numbers, which may also be typed as `a,b`, `a+b` or `[a,
    /// b]`.
    pub fn list(&self) -> Vec<Self> {
        let Value::Text(words) = &self.value else {
            return self.items();
        };
        words
            .split([',', ';', '+'])
            .map(|word| word.trim_matches([' ', '[', ']', '"', '\'']))
            .filter(|word| !word.is_empty())
            .map(|word| self.with(Value::Text(word.into())))
            .collect()
    }

    /// The keys, as typed, and the values of a table.
    pub fn pairs(&self) -> Result<&[(String, Self)]> {
        match &self.value {
            Value::Table(pairs) => Ok(pairs),
            _ => Err(self.expected("a table, such as { key = 1 }")),
        }
    }

    /// The value under `key` if this is a table, without checking the table's other keys.
    pub fn peek(&self, key: &str) -> Option<&Self> {
        let key = text::fold(key);
        let (_, entry) = self.pairs().ok()?.iter().find(|(k, _)| text::fold(k) == key)?;
        Some(entry)
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Flag(flag) => write!(f, "{flag}"),
            Value::Whole(n) => write!(f, "{n}"),
            Value::Number(x) => write!(f, "{x}"),
            Value::Text(text) => f.write_str(text),
            Value::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Value::Table(pairs) => {
                let pairs: Vec<String> = pairs.iter().map(|(k, v)| format!("{k} = {v}")).collect();
                write!(f, "{{ {} }}", pairs.join(", "))
            }
        }
    }
}
