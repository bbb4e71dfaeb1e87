//! A game's shipped rules with the user's changes laid over them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::rule::is_text;
use super::{Plausible, Provenance, Rule};
use crate::input::{Entry, Value, check_version};
use crate::{Error, ErrorKind, Result, text};

pub(super) const FORMAT_VERSION: u32 = 1;

/// Keys below this prefix describe cards. Users may add them, and the game checks them.
const CARDS: &str = "card.";

/// Every number of one game, by dotted key. A game reads it once, in
/// [`Tabletop::build`](crate::game::Tabletop::build).
///
/// ```
/// # use innsight_core::game::example::Nim;
/// use innsight_core::ErrorKind;
/// use innsight_core::game::Tabletop;
///
/// let mut rules = Nim::ruleset()?;
/// rules.set("stones", "21")?;
/// assert_eq!(Nim::build(&rules, "duel", 2)?.stones, 21);
/// assert_eq!(rules.set("stoens", "5").unwrap_err().kind(), ErrorKind::UnknownName);
/// # Ok::<(), innsight_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Ruleset {
    pub(super) game: &'static str,
    /// Shared between copies, of which a run over plausible rulesets makes thousands.
    rules: Vec<Arc<Rule>>,
    index: Arc<HashMap<String, usize>>,
    has_cards: bool,
    /// Other words, in the singular, for the parts of a key.
    aliases: HashMap<String, String>,
    /// The keys of rules that the game no longer has. A file that names one still opens.
    retired: Vec<String>,
    /// The game's other shipped rulesets, as (name, TOML text).
    named: &'static [(&'static str, &'static str)],
}

impl Ruleset {
    /// The rules in a game's own TOML files, given as (name, text).
    pub fn shipped(
        game: &'static str,
        files: &[(&str, &str)],
        named: &'static [(&'static str, &'static str)],
    ) -> Result<Self> {
        let mut rules = Vec::new();
        let mut aliases = HashMap::new();
        let mut retired = Vec::new();
        for (name, toml) in files {
            let file = Entry::from_toml(toml, name)?;
            Rule::read_all(&file, "", Provenance::Assumed, &mut rules)?;
            let listed = file.peek("aliases").map(Entry::pairs).transpose()?.unwrap_or_default();
            aliases.extend(listed.iter().map(|(alias, word)| (alias.clone(), word.to_string())));
            let keys = file.peek("retired").map(Entry::items).unwrap_or_default();
            retired.extend(keys.iter().map(Entry::to_string));
        }
        let index = rules.iter().enumerate().map(|(i, rule)| (rule.key.clone(), i)).collect();
        let has_cards = rules.iter().any(Self::is_card);
        let rules = rules.into_iter().map(Arc::new).collect();
        Ok(Self { game, rules, index: Arc::new(index), has_cards, aliases, retired, named })
    }

    /// The value of the rule `key`.
    pub fn get(&self, key: &str) -> Result<&Entry> {
        let rule = self.rule(key);
        rule.map(|rule| &rule.value)
            .ok_or_else(|| Error::input(format!("the {} rules have no `{key}`", self.game)))
    }

    /// Changes one rule, as `--set KEY=VALUE` does. The game checks the value when it is built.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.change(key, &Entry::typed("--set", key, value))
    }

    /// The rule `key`, with its provenance.
    pub fn rule(&self, key: &str) -> Option<&Rule> {
        self.index.get(key).map(|&i| &*self.rules[i])
    }

    /// Every rule, in the order of the files.
    pub fn iter(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().map(Arc::as_ref)
    }

    /// Whether `rule` is a field of a card.
    pub fn is_card(rule: &Rule) -> bool {
        rule.key.starts_with(CARDS)
    }

    /// The key of the card that `rule` is a field of, if it is one.
    pub fn card_of(rule: &Rule) -> Option<&str> {
        rule.key.rsplit('.').nth(1).filter(|_| Self::is_card(rule))
    }

    /// Lays the changes in a ruleset file over these rules. Where there is no such file, the
    /// name of a shipped ruleset stands for that one.
    pub fn apply_file(&mut self, path: &std::path::Path) -> Result<()> {
        if !path.exists() && self.apply_named(&path.to_string_lossy())? {
            return Ok(());
        }
        self.apply_form(&Entry::from_file(path)?)
    }

    /// Lays a file that a person has filled in over these rules. A value that is left empty is a
    /// blank, and changes nothing.
    pub fn apply_form(&mut self, file: &Entry) -> Result<()> {
        self.check_header(file)?;
        let mut changes = self.read_changes("", file)?;
        changes.retain(|change| {
            let is_known = self.rule(&change.key).is_some_and(|rule| !Self::is_card(rule));
            !(is_known && is_text(&change.value, ""))
        });
        changes.into_iter().try_for_each(|change| self.put(change))
    }

    /// Lays the shipped ruleset called `name` over these rules, and says whether there is one.
    pub fn apply_named(&mut self, name: &str) -> Result<bool> {
        let is_named = |other: &str| text::fold(other) == text::fold(name);
        match self.named.iter().find(|(other, _)| is_named(other)) {
            Some((name, toml)) => self.apply(&Entry::from_toml(toml, name)?).map(|()| true),
            None => Ok(is_named(self.game)),
        }
    }

    /// Lays a table of changes over these rules.
    pub fn apply(&mut self, changes: &Entry) -> Result<()> {
        self.check_header(changes)?;
        self.change("", changes)
    }

    fn check_header(&self, changes: &Entry) -> Result<()> {
        check_version(changes, FORMAT_VERSION)?;
        changes.pairs()?;
        if let Some(game) = changes.peek("game")
            && text::fold(&game.text()?) != text::fold(self.game)
        {
            return Err(game.error(format!(
                "these rules are for `{}`, but the game is {}; choose the game with --game",
                text::excerpt(&game.text()?),
                self.game
            )));
        }
        Ok(())
    }

    /// Gives each rule that is newer than the `stored` rules of a run or a game the value that was
    /// in force then. It becomes a setting, so that a stored sensitivity analysis does not vary it.
    pub fn date_back_to(&mut self, stored: Option<&Entry>) -> Result<()> {
        let named = stored.map(|stored| self.read_changes("", stored)).transpose()?;
        let named: HashSet<String> = named.into_iter().flatten().map(|rule| rule.key).collect();
        for rule in self.rules.iter_mut().filter(|rule| !named.contains(&rule.key)) {
            if let Some(former) = rule.guide.formerly.clone() {
                let rule = Arc::make_mut(rule);
                rule.value.value = former.value;
                rule.provenance = Provenance::Setting;
            }
        }
        Ok(())
    }

    /// Changes the rule `key`, or the rules below it if `value` is a table.
    pub fn change(&mut self, key: &str, value: &Entry) -> Result<()> {
        self.read_changes(key, value)?.into_iter().try_for_each(|change| self.put(change))
    }

    /// The rules in `value`, which stands under `key`, each by its own key.
    fn read_changes(&self, key: &str, value: &Entry) -> Result<Vec<Rule>> {
        let mut changes = Vec::new();
        Rule::read_all(value, &text::fold(key), Provenance::User, &mut changes)?;
        let mut seen = HashSet::new();
        for change in &mut changes {
            change.key = self.proper_key(&change.key);
            if !seen.insert(change.key.clone()) {
                return Err(change.value.error("this rule is given twice; keep one"));
            }
        }
        Ok(changes)
    }

    /// The rule's own key, for one typed in any case and with aliases.
    pub fn proper_key(&self, typed: &str) -> String {
        let typed = text::fold(typed);
        let word = |word| self.aliases.get(str::trim_end_matches(word, 's')).map_or(word, |w| w);
        let resolved = typed.split('.').map(word).collect::<Vec<&str>>().join(".");
        if self.index.contains_key(&resolved) { resolved } else { typed }
    }

    fn put(&mut self, mut change: Rule) -> Result<()> {
        if let Some(&i) = self.index.get(&change.key) {
            let old = &self.rules[i];
            let is_list = matches!(&old.value.value, Value::List(items) if !items.is_empty());
            if is_list && is_text(&change.value, "") {
                return Err(change
                    .value
                    .error("this is blank; give a list, or [] for an empty one"));
            }
            change.value = in_type_of(change.value, &old.value);
            if matches!(change.plausible, Plausible::Fixed) {
                change.plausible = old.plausible.clone();
            }
            if change.note.is_empty() {
                change.note.clone_from(&old.note);
            }
            change.guide = old.guide.clone();
            // These go by the places of the plausible values.
            if change.plausible.to_string() != old.plausible.to_string() {
                change.guide.cases.clear();
            } else if change.weights.is_empty() {
                change.weights.clone_from(&old.weights);
            }
            self.rules[i] = change.into();
        } else if self.has_cards && Self::is_card(&change) {
            Arc::make_mut(&mut self.index).insert(change.key.clone(), self.rules.len());
            self.rules.push(change.into());
        } else if !self.retired.contains(&change.key) {
            let keys = self.rules.iter().filter(|rule| !Self::is_card(rule));
            let keys: Vec<&str> = keys.map(|rule| &*rule.key).collect();
            let hint = text::suggest(&change.key, &keys);
            let problem = format!(
                "unknown rule; {hint} (`innsight rules --game {}` lists them all)",
                self.game
            );
            return Err(change.value.error(problem).with_kind(ErrorKind::UnknownName));
        }
        Ok(())
    }

    /// The value of every rule, by its key.
    pub fn values(&self) -> Map<String, Json> {
        self.rules.iter().map(|rule| (rule.key.clone(), rule.value.to_json())).collect()
    }

    /// All rules, in a form that [`Ruleset::apply`] reads.
    pub fn to_json(&self) -> Map<String, Json> {
        self.rules.iter().map(|rule| (rule.key.clone(), rule.to_json())).collect()
    }

    /// The rules that differ from `base`, in a form that [`Ruleset::apply`] reads.
    pub fn changes_from(&self, base: &Self) -> Map<String, Json> {
        let mut changes = Map::new();
        for rule in &self.rules {
            let json = rule.to_json();
            if base.rule(&rule.key).is_none_or(|old| old.to_json() != json) {
                let is_users = rule.provenance == Provenance::User;
                changes
                    .insert(rule.key.clone(), if is_users { rule.value.to_json() } else { json });
            }
        }
        changes
    }
}

/// Gives a typed value the type of the one that it replaces, so that `--set a=7` and `a = 7` are
/// stored alike. A value that does not fit stays as it is, for the game to refuse.
fn in_type_of(new: Entry, old: &Entry) -> Entry {
    let value = match &old.value {
        Value::Whole(_) => new.whole(i128::MIN..=i128::MAX).map(Value::Whole).ok(),
        Value::Flag(_) => new.flag().map(Value::Flag).ok(),
        Value::List(items) => items.first().map(|first| {
            Value::List(new.list().into_iter().map(|item| in_type_of(item, first)).collect())
        }),
        _ => None,
    };
    value.map_or_else(|| new.clone(), |value| new.with(value))
}
