//! Reads what people type and save into values that remember where they came from.

mod document;
mod entry;
mod fields;
mod file;
mod scalar;

pub(crate) use document::{check_version, write_toml};
pub use entry::Entry;
pub(crate) use entry::{Origin, Value};
pub use fields::Fields;
pub(crate) use file::{Shipped, decode, decoded, read_text};
pub(crate) use scalar::{DOTS_DOUBT, may_be_thousands, parse_duration, parse_number, parse_whole};
