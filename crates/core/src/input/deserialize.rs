//! A serde `Deserializer` for [`Entry`], so that a derived type is as forgiving as its readers are.

use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::{Entry, Value};
use crate::{Error, Result};

impl Entry {
    /// Reads any type that derives `Deserialize`. Keys and variants ignore letter case, an unknown
    /// one is refused with a suggestion, and every error names its file and line.
    ///
    /// ```
    /// use innsight_core::input::Entry;
    ///
    /// #[derive(Debug, serde::Deserialize)]
    /// struct Budget {
    ///     games: u64,
    /// }
    ///
    /// let file = Entry::from_toml("Games = '10k'", "budget.toml")?;
    /// assert_eq!(file.parse::<Budget>()?.games, 10_000);
    ///
    /// let error = Entry::from_toml("gaems = 3", "budget.toml")?.parse::<Budget>().unwrap_err();
    /// assert_eq!(error.place().and_then(|place| place.line), Some(1));
    /// # Ok::<(), innsight_core::Error>(())
    /// ```
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(self).map_err(|error| self.locate(error))
    }
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::input(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::input(format!("`{key}` is missing; add it"))
    }
}

impl IntoDeserializer<'_, Error> for &Entry {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let number = self.whole(<$type>::MIN..=<$type>::MAX)?;
            number.into_deserializer().deserialize_any(visitor).map_err(|error| self.locate(error))
        }
    )+};
}

impl<'de> Deserializer<'de> for &Entry {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match &self.value {
            Value::Flag(_) => self.deserialize_bool(visitor),
            Value::Whole(_) => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::Text(_) => self.deserialize_string(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    whole_numbers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32);
    whole_numbers!(deserialize_u64: u64, deserialize_i32: i32, deserialize_i64: i64);

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.flag()?).map_err(|error| self.locate(error))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number(f64::MIN..=f64::MAX)?).map_err(|error| self.locate(error))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?).map_err(|error| self.locate(error))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self).map_err(|error| self.locate(error))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let items = self.list();
        SeqDeserializer::new(items.iter()).deserialize_any(visitor).map_err(|e| self.locate(e))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // A key is an entry too, so that it can name a variant.
        let keys: Vec<Entry> = (self.pairs()?.iter())
            .map(|(key, value)| value.with(Value::Text(key.clone())))
            .collect();
        let pairs = keys.iter().zip(self.pairs()?.iter().map(|(_, value)| value));
        visitor.visit_map(MapDeserializer::new(pairs)).map_err(|error| self.locate(error))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let fields = self.fields(keys)?;
        visitor.visit_map(MapDeserializer::new(fields.iter())).map_err(|error| self.locate(error))
    }

    /// A variant is a word, or a table whose one key is that word.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let variant = if let Value::Table(_) = self.value {
            let fields = self.fields(variants)?;
            if fields.iter().count() != 1 {
                return Err(self.expected("a table with one key"));
            }
            visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(fields.iter())))
        } else {
            visitor.visit_enum(variants[self.choice(variants)?].into_deserializer())
        };
        variant.map_err(|error| self.locate(error))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_newtype_struct(self).map_err(|error| self.locate(error))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}
