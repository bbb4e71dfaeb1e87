//! A bot's parameters: each is declared once, with its type, default, range and meaning.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use innsight_core::input::{Entry, Fields};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Asset;
use crate::erased::AnyConstraints;

/// Declares a struct of parameters. It gets a constant `DEFAULT`, a method `params` that lists the
/// parameters with its values as their defaults, and a function `read` that checks a bot's.
///
/// A field's one line of documentation is what `innsight list` shows. A number has its allowed
/// range after `in`, and after `tune` the range in which `innsight tune` looks.
///
/// ```
/// innsight_engine::parameters! {
///     struct Caution {
///         /// the points at stake at which it holds
///         stake: u32 = 20, in 1..=100, tune 10.0..=30.0;
///         /// whether it takes more risks when it is behind
///         chases: bool = true;
///     }
/// }
///
/// assert_eq!(Caution::DEFAULT.stake, 20);
/// assert_eq!(Caution::DEFAULT.params()[1].default, "true");
/// ```
#[macro_export]
macro_rules! parameters {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {$(
            #[doc = $about:literal]
            $field:ident: $type:ty = $default:expr $(, in $range:expr $(, tune $tune:expr)?)?;
        )+}
    ) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy)]
        $visibility struct $name {$(
            #[doc = $about]
            $visibility $field: $type,
        )+}

        impl $name {
            /// Every parameter at its default.
            $visibility const DEFAULT: Self = Self { $($field: $default),+ };

            /// The parameters, with these values as their defaults.
            $visibility fn params(&self) -> Vec<$crate::bots::Param> {
                vec![$(
                    $crate::bots::Param::new(
                        stringify!($field),
                        $crate::bots::ParamValue::spelled(&self.$field),
                        $about.trim(),
                    )$($(.tunable(*$tune.start(), *$tune.end()))?)?
                ),+]
            }

            /// Checks and reads a bot's parameters.
            $visibility fn read(params: &$crate::bots::Params) -> $crate::Result<Self> {
                Ok(Self { $($field: params.value(stringify!($field), { $($range)? })?),+ })
            }
        }
    };
}

/// A type that a field of [`parameters!`] may have.
pub trait ParamValue: Sized {
    /// What says which values are allowed: a range for a number, and otherwise `()`.
    type Range;

    /// Checks and reads a value.
    fn read(entry: &Entry, range: Self::Range) -> Result<Self>;

    /// The value as a user would type it.
    fn spelled(&self) -> String;

    /// What stands for a value that is neither given nor has a default, if that is allowed.
    fn absent() -> Option<Self> {
        None
    }
}

macro_rules! param_values {
    ($($type:ty, $range_type:ty, |$entry:ident, $range:pat_param| $read:expr;)+) => {$(
        impl ParamValue for $type {
            type Range = $range_type;

            fn read($entry: &Entry, $range: Self::Range) -> Result<Self> {
                $read
            }

            fn spelled(&self) -> String {
                format!("{self:?}").trim_end_matches(".0").into()
            }
        }
    )+};
}

param_values! {
    u32, RangeInclusive<u32>, |entry, range| entry.whole(range);
    u64, RangeInclusive<u64>, |entry, range| entry.whole(range);
    usize, RangeInclusive<usize>, |entry, range| entry.whole(range);
    f32, RangeInclusive<f64>, |entry, range| Ok(entry.number(range)? as f32);
    f64, RangeInclusive<f64>, |entry, range| entry.number(range);
    bool, (), |entry, ()| entry.flag();
    Duration, (), |entry, ()| entry.duration();
}

impl<T: ParamValue> ParamValue for Option<T> {
    type Range = T::Range;

    fn read(entry: &Entry, range: T::Range) -> Result<Self> {
        T::read(entry, range).map(Some)
    }

    fn spelled(&self) -> String {
        self.as_ref().map(T::spelled).unwrap_or_default()
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

/// A count that may also be typed as `none`, for no limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limit(pub Option<u32>);

impl ParamValue for Limit {
    type Range = RangeInclusive<u32>;

    fn read(entry: &Entry, range: Self::Range) -> Result<Self> {
        match entry.choice(&["none"]) {
            Ok(_) => Ok(Self(None)),
            Err(_) => Ok(Self(Some(entry.whole(range)?))),
        }
    }

    fn spelled(&self) -> String {
        self.0.map_or("none".into(), |count| count.to_string())
    }
}

/// Marks an enum whose variants are typed as the words that serde gives them.
pub trait Word: Serialize + DeserializeOwned {}

impl<T: Word> ParamValue for T {
    type Range = ();

    fn read(entry: &Entry, (): ()) -> Result<Self> {
        entry.parse()
    }

    fn spelled(&self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }
}

/// A parameter that a kind of bot takes. [`parameters!`] declares several, with their types.
#[derive(Debug, Clone)]
pub struct Param {
    /// Its key in a bot spec.
    pub name: &'static str,
    /// Its value unless one is given. Empty if it has none.
    pub default: String,
    /// What `innsight list` says about it.
    pub about: &'static str,
    /// Where `innsight tune` looks.
    pub tunable: Option<(f64, f64)>,
    /// Whether its value is the path of an [`Asset`].
    pub is_asset: bool,
    /// The asset that it stands for when it is not given.
    pub(super) shipped: Option<&'static [u8]>,
}

impl Param {
    /// A parameter. An empty `default` means that it has no value unless one is given.
    pub fn new(name: &'static str, default: impl ToString, about: &'static str) -> Self {
        let default = default.to_string();
        Self { name, default, about, tunable: None, is_asset: false, shipped: None }
    }

    /// Lets `innsight tune` try any number from `low` to `high`.
    pub fn tunable(self, low: f64, high: f64) -> Self {
        Self { tunable: Some((low, high)), ..self }
    }

    /// Makes it the path of a file, of which a run keeps a copy.
    pub(super) fn asset(self, shipped: Option<&'static [u8]>) -> Self {
        Self { is_asset: true, shipped, ..self }
    }
}

/// One bot's parameters: what the user gave, over the defaults.
#[derive(Debug, Clone)]
pub struct Params {
    pub(super) given: Fields,
    pub(super) defaults: Vec<(String, Entry)>,
    pub(super) assets: Vec<Asset>,
    /// The rules of the game that the bot is made for.
    pub(super) rules: Arc<Ruleset>,
    pub(super) constraints: Option<Arc<dyn AnyConstraints>>,
    /// See [`BotSpec::constraint_text`](super::BotSpec::constraint_text).
    pub(super) constraint_text: String,
}

impl Params {
    /// The value of `name`, given or default.
    pub fn get(&self, name: &str) -> Result<&Entry> {
        (self.given.get(name))
            .or_else(|| self.defaults.iter().find(|(key, _)| key == name).map(|(_, entry)| entry))
            .ok_or_else(|| self.error(format!("this bot needs `{name}`")))
    }

    /// The value of `name`, only if the user gave it.
    pub fn given(&self, name: &str) -> Option<&Entry> {
        self.given.get(name)
    }

    /// The value of `name` as a `T` within `range`.
    pub fn value<T: ParamValue>(&self, name: &str, range: T::Range) -> Result<T> {
        match self.get(name) {
            Ok(entry) => T::read(entry, range),
            Err(missing) => T::absent().ok_or(missing),
        }
    }

    /// A bad-input error about the bot as a whole.
    pub fn error(&self, problem: impl Display) -> Error {
        self.given.error(problem)
    }
}
