//! A table whose keys have been checked against the ones that its reader knows.

use super::Entry;
use crate::{ErrorKind, Result, text};

/// The values of a table, by key. Unknown and repeated keys were refused when it was made.
#[derive(Debug, Clone)]
pub struct Fields {
    table: Entry,
    found: Vec<(String, Entry)>,
}

impl Entry {
    /// Reads a table whose keys must all be among `known`.
    pub fn fields<S: AsRef<str>>(&self, known: &[S]) -> Result<Fields> {
        let mut found: Vec<(String, Entry)> = Vec::new();
        for (key, entry) in self.pairs()? {
            let Some(index) = text::find(key, known) else {
                let problem = format!("unknown key; {}", text::suggest(key, known));
                return Err(entry.error(problem).with_kind(ErrorKind::UnknownName));
            };
            let key = known[index].as_ref();
            if found.iter().any(|(seen, _)| seen == key) {
                return Err(entry.error("this key is given twice; keep one"));
            }
            found.push((key.into(), entry.clone()));
        }
        Ok(Fields { table: self.with(super::Value::Table(Vec::new())), found })
    }
}

impl Fields {
    /// The value under `key`, if it was given.
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.found.iter().find(|(k, _)| k == key).map(|(_, entry)| entry)
    }

    /// The value under `key`, which must be there.
    pub fn need(&self, key: &str) -> Result<&Entry> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing; add it")))
    }

    /// The value under `key` as `read` makes it, if it was given.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Entry) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// A bad-input error about the table as a whole.
    pub fn error(&self, problem: impl std::fmt::Display) -> crate::Error {
        self.table.error(problem)
    }

    /// The keys, as the reader spells them, and their values.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.found.iter().map(|(key, entry)| (key.as_str(), entry))
    }
}
