//! Reads what people type and save into values that remember where they came from.

mod deserialize;
mod document;
mod entry;
mod fields;
mod file;
mod scalar;
mod typography;

pub(crate) use document::repaired;
pub use document::{check_version, write_toml};
pub use entry::{Entry, Origin, Value};
pub use fields::Fields;
pub use file::{Shipped, decode, decoded, read_bytes, read_text, text_of};
pub use scalar::{DOTS_DOUBT, may_be_thousands, parse_duration, parse_number, parse_whole};
