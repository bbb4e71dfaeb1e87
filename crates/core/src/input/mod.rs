//! Reads what people type and save into values that remember where they came from.

mod deserialize;
mod document;
mod entry;
mod fields;
mod file;
mod scalar;
mod typography;

pub use document::{check_version, write_toml};
pub use entry::{Entry, Origin, Value};
pub use fields::Fields;
pub use file::{Shipped, decode, decoded, read_text};
pub use scalar::{DOTS_DOUBT, may_be_thousands, parse_duration, parse_number, parse_whole};
