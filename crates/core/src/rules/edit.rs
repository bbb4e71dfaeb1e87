//! Changes some rules in the text of a ruleset file, and leaves all else as its owner wrote it.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item, TableLike};

use super::Ruleset;
use super::rule::BLANK;
use super::ruleset::FORMAT_VERSION;
use crate::input::{Entry, repaired};
use crate::{Error, ErrorKind, Result, text};

impl Ruleset {
    /// The text `toml` of the file `name`, with `changes`: for each key a value, or `None` to make
    /// it a blank again. An empty text becomes a new file.
    pub fn edited(
        &self,
        toml: &str,
        name: &str,
        changes: &[(String, Option<Entry>)],
    ) -> Result<String> {
        let mut changed = self.clone();
        let mut due = BTreeMap::new();
        for (key, value) in changes {
            let key = self.proper_key(key);
            let json = match value {
                Some(value) => {
                    changed.change(&key, value)?;
                    changed.get(&key)?.to_json()
                }
                None => BLANK.into(),
            };
            // For a rule's value, JSON is TOML.
            due.insert(key, parse(&json.to_string(), name)?);
        }
        let header = format!("format_version = {FORMAT_VERSION}\ngame = \"{}\"\n", self.game);
        let toml = if toml.trim().is_empty() { &header } else { toml };
        let mut document: DocumentMut = parse(&repaired(toml), name)?;
        self.replace_values(document.as_table_mut(), "", &mut due);
        for (key, value) in due.into_iter().filter(|(_, value)| value.as_str() != Some(BLANK)) {
            document.insert(&key, value.into());
        }
        Ok(document.to_string())
    }

    /// Puts in, and takes from `due`, the values of the rules that `table` has under `prefix`.
    fn replace_values(
        &self,
        table: &mut dyn TableLike,
        prefix: &str,
        due: &mut BTreeMap<String, toml_edit::Value>,
    ) {
        for (name, item) in table.iter_mut() {
            let typed = format!("{prefix}{}", name.get());
            if let Some(value) = due.remove(&self.proper_key(&typed)) {
                set_value(item, value);
            } else if let Some(inner) = item.as_table_like_mut() {
                self.replace_values(inner, &format!("{typed}."), due);
            }
        }
    }
}

/// Keeps the comment after the value, and the other keys of a rule that is written in full.
fn set_value(item: &mut Item, mut value: toml_edit::Value) {
    if let Some(fields) = item.as_table_like_mut() {
        if let Some((_, field)) = fields.iter_mut().find(|(key, _)| text::fold(key) == "value") {
            set_value(field, value);
        }
    } else if let Some(old) = item.as_value_mut() {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    }
}

fn parse<T: std::str::FromStr<Err = toml_edit::TomlError>>(toml: &str, name: &str) -> Result<T> {
    toml.parse().map_err(|error: toml_edit::TomlError| {
        let problem = format!("{name} cannot be edited as TOML: {}", text::inert(error.message()));
        Error::new(ErrorKind::Syntax, problem)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &str = "aliases = { bard = 'green' }
        bed.red = 6
        bed.green = 6
        marks = [3, 5]
        hours = 12";

    fn edited(toml: &str, changes: &[(&str, &str)]) -> String {
        let rules = Ruleset::shipped("test", &[("test.toml", RULES)], &[]).unwrap();
        let change = |&(key, value): &(&str, &str)| {
            (key.into(), (!value.is_empty()).then(|| Entry::typed("form", key, value)))
        };
        let changes: Vec<_> = changes.iter().map(change).collect();
        rules.edited(toml, "mine.toml", &changes).unwrap()
    }

    #[test]
    fn only_the_changed_values_change() {
        let before = "# Mine.\nhours = { value = 11, note = 'counted' }\n\n[Bed]\nbards = 7  # sure\nred = 5\n";
        let after = "# Mine.\nhours = { value = 13, note = 'counted' }\nmarks = [2,4]\n\n[Bed]\nbards = 8  # sure\nred = \"?\"\n";
        let changes = [("hours", "13"), ("bed.green", "8"), ("bed.red", ""), ("marks", "2, 4")];
        assert_eq!(edited(before, &changes), after);
        assert_eq!(edited(before, &[("marks", "")]), before);
    }

    #[test]
    fn a_new_file_names_its_game() {
        assert_eq!(
            edited("", &[("bed.red", "5")]),
            "format_version = 1\ngame = \"test\"\n\"bed.red\" = 5\n"
        );
    }
}
