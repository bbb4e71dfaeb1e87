//! Bot specs (`NAME:key=value,...`) and bot files, resolved into a kind with its parameters.

use std::collections::BTreeMap;
use std::sync::Arc;

use innsight_core::game::Mode;
use innsight_core::input::{Entry, Shipped, Value, check_version};
use innsight_core::{ErrorKind, Result, limits, text};
use serde_json::{Value as Json, json};

use super::{Asset, expert, external};
use crate::erased::{AnyConstraints, GameState};

/// The format version of bot files.
pub const FORMAT_VERSION: u32 = 1;

/// A bot, with any named definition looked up. The kind checks the parameters later.
#[derive(Debug, Clone)]
pub struct BotSpec {
    /// What reports call it.
    pub name: String,
    /// The name of its kind, such as `mcts`.
    pub kind: String,
    /// The parameters that were given, as a table.
    pub params: Entry,
    /// The defaults of the release that stored this bot, which win over the present ones.
    pub defaults: Vec<(String, Entry)>,
    /// The version of its kind. `None` is the present one.
    pub revision: Option<u32>,
    /// The files that it plays by.
    pub assets: Vec<Asset>,
    /// Whether the user typed the kind, and did not just name a file that holds it.
    pub typed: bool,
}

/// Splits at the commas outside quotes. A quote counts only where it begins a word and is closed,
/// so that a name may hold an apostrophe.
fn pieces(list: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut quoted_to = 0;
    for (at, letter) in list.char_indices() {
        match letter {
            _ if at < quoted_to => {}
            ',' => {
                pieces.push(&list[start..at]);
                start = at + 1;
            }
            '"' | '\'' if list[..at].ends_with(['=', ' ']) => {
                quoted_to = list[at + 1..].find(letter).map_or(0, |length| at + length + 2);
            }
            _ => {}
        }
    }
    pieces.push(&list[start..]);
    pieces
}

/// Splits `a=1,b=2` at the commas that start a new `key=`, so a value may hold commas too.
fn assignments(list: &str) -> Vec<String> {
    let mut pairs: Vec<String> = Vec::new();
    for piece in pieces(list) {
        let starts_key = piece.split_once('=').is_some_and(|(key, _)| {
            key.trim().chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        });
        match pairs.last_mut() {
            _ if piece.trim().is_empty() => {}
            Some(pair) if !starts_key => *pair += &format!(",{piece}"),
            _ => pairs.push(piece.into()),
        }
    }
    pairs
}

/// `value` without the double quotes around it, if it has one pair.
fn unquoted(value: &str) -> &str {
    let inside = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(value)
}

impl BotSpec {
    /// Reads a spec as text, or a table in the form of a bot file. `kinds` are the game's kinds.
    pub(crate) fn read(entry: &Entry, kinds: &[&str], presets: &Shipped) -> Result<Self> {
        if let Value::Table(_) = entry.value {
            return Self::from_table(entry, None, kinds);
        }
        let spec = entry.text()?;
        // A Windows path has a colon too, but no parameter follows it.
        let split = spec
            .match_indices(':')
            .map(|(at, _)| at)
            .find(|&at| !spec[at + 1..].starts_with(['\\', '/']));
        let (head, tail) = split.map_or((&*spec, ""), |at| (&spec[..at], &spec[at + 1..]));
        let mut bot = Self::named(head.trim(), entry, kinds, presets)?;
        let mut changes = Vec::new();
        for pair in assignments(tail) {
            let assignment = pair.split_once('=').filter(|(key, _)| !key.trim().is_empty());
            let Some((key, value)) = assignment else {
                let pair = text::excerpt(&pair);
                return Err(entry.error(format!("`{pair}` must have the form key=value")));
            };
            let mut change = entry.with(Value::Text(unquoted(value.trim()).into()));
            change.key = key.trim().into();
            changes.push((text::fold(key), change));
        }
        if !changes.is_empty() {
            // A long spec makes a clumsy name, but it must not be refused as one.
            let name = format!("{}:{}", bot.name, text::inert(tail.trim()));
            bot.name = name.chars().take(limits::NAME_CHARS).collect();
        }
        bot.change(changes)?;
        Ok(bot)
    }

    fn named(name: &str, entry: &Entry, kinds: &[&str], presets: &Shipped) -> Result<Self> {
        if let Some(kind) = text::find(name, kinds) {
            return Ok(Self { typed: true, ..Self::of_kind(kinds[kind], entry) });
        }
        if let Some((stem, file)) = presets.open(name)? {
            return Self::from_table(&file, Some(&stem), kinds);
        }
        let mut names = presets.names();
        names.retain(|shipped| Self::named(shipped, entry, kinds, presets).is_ok());
        let hint = text::suggest(name, &[kinds, &names].concat());
        let problem = format!("this game has no bot `{}`; {hint}", text::excerpt(name));
        Err(entry.error(problem).with_kind(ErrorKind::UnknownName))
    }

    /// A bot with no parameters. Its errors name the place of `origin`.
    fn of_kind(kind: &str, origin: &Entry) -> Self {
        Self {
            name: kind.into(),
            kind: kind.into(),
            params: origin.with(Value::Table(Vec::new())),
            defaults: Vec::new(),
            revision: None,
            assets: Vec::new(),
            typed: false,
        }
    }

    fn from_table(table: &Entry, stem: Option<&str>, kinds: &[&str]) -> Result<Self> {
        check_version(table, FORMAT_VERSION)?;
        let kind = table
            .peek("kind")
            .ok_or_else(|| table.error("`kind` is missing; add a line such as kind = \"mcts\""))?;
        let kind = match kind.choice(kinds) {
            Ok(known) => kinds[known].to_string(),
            // A run made with another program's bot can still be reported on and merged.
            Err(_) if table.peek("defaults").is_some() => kind.name()?,
            Err(unknown) => return Err(unknown),
        };
        // What was stored before bots had revisions means the first.
        let is_stored = table.peek("defaults").is_some() || table.peek("format_version").is_some();
        let mut assets = Vec::new();
        let mut bot = Self {
            name: stem.map_or_else(|| kind.clone(), text::inert),
            revision: is_stored.then_some(1),
            ..Self::of_kind(&kind, table)
        };
        let mut changes = Vec::new();
        for (key, value) in table.pairs()? {
            match text::fold(key).as_str() {
                "kind" | "about" | "format_version" => {}
                "defaults" => bot.defaults = value.pairs()?.to_vec(),
                "assets" => {
                    for (param, hash) in value.pairs()? {
                        assets.push(Asset::pinned(param, hash)?);
                    }
                }
                "params" => {
                    changes.extend(value.pairs()?.iter().map(|(k, v)| (text::fold(k), v.clone())))
                }
                key => changes.push((key.into(), value.clone())),
            }
        }
        bot.change(changes)?;
        bot.assets = assets;
        Ok(bot)
    }

    /// Lays `changes`, whose keys are folded, over the name and the parameters.
    pub fn change(&mut self, changes: Vec<(String, Entry)>) -> Result<()> {
        let mut params = self.params.pairs()?.to_vec();
        // A new budget replaces the old one, whichever form each has.
        let budget = |key: &str| key == "time" || key == "iterations";
        params.retain(|(old, _)| {
            !changes.iter().any(|(new, _)| new == old || (budget(new) && budget(old)))
        });
        for (key, value) in changes {
            self.assets.retain(|asset| asset.param != key);
            match key.as_str() {
                "name" => self.name = value.name()?,
                "revision" => self.revision = Some(value.whole(1..=u32::MAX)?),
                _ => params.push((key, value)),
            }
        }
        self.params.value = Value::Table(params);
        Ok(())
    }

    /// Keeps its network, if it has one, from being fitted to the rules.
    pub fn skip_fit(&mut self) {
        let given = match &mut self.params.value {
            Value::Table(given) if !self.assets.is_empty() => given,
            _ => return,
        };
        for (_, games) in
            given.iter_mut().chain(&mut self.defaults).filter(|(key, _)| key == expert::FIT)
        {
            games.value = Value::Text("0".into());
        }
    }

    /// Refuses a bot that starts a program, unless the user has `allowed` it.
    pub fn check_consent(&self, allowed: bool) -> Result<()> {
        let needs_consent = self.kind == external::KIND && !allowed;
        let Some(command) = self.params.peek("command").filter(|_| needs_consent) else {
            return Ok(());
        };
        let program = text::excerpt(&command.to_string());
        let problem = format!(
            "this would start the program `{program}`; if you trust it, add --allow-external"
        );
        Err(command.error(problem).with_kind(ErrorKind::NeedsConsent))
    }

    /// Its `never` and its `always`, where it has them.
    fn constraints(&self) -> Vec<(Mode, &Entry)> {
        let given = Mode::ALL.map(|mode| Some((mode, self.params.peek(mode.name())?)));
        given.into_iter().flatten().collect()
    }

    /// The same, compiled for games like `table`.
    pub fn constraints_at(&self, table: &dyn GameState) -> Result<Option<Arc<dyn AnyConstraints>>> {
        let given = self.constraints();
        (!given.is_empty()).then(|| table.tools().constraints(&given)).transpose()
    }

    /// The same in a line, as in `never smuggle; always staff if hour > 9`. Empty without any.
    pub fn constraint_text(&self) -> String {
        let mut lines = Vec::new();
        for (mode, entry) in self.constraints() {
            for item in entry.items() {
                for line in item.to_string().split(';').filter(|line| !line.trim().is_empty()) {
                    let words: Vec<&str> = line.split_whitespace().collect();
                    lines.push(format!("{} {}", mode.name(), words.join(" ").to_lowercase()));
                }
            }
        }
        text::inert(&lines.join("; "))
    }

    /// Whether its moves depend on the speed of the machine.
    pub fn is_timed(&self) -> bool {
        self.params.peek("time").is_some()
    }

    /// The value that it plays with for each parameter, whether given or default.
    pub fn effective_params(&self) -> BTreeMap<&str, String> {
        let given = self.params.pairs().unwrap_or_default();
        let all = self.defaults.iter().chain(given);
        all.map(|(key, value)| (key.as_str(), value.to_string())).collect()
    }

    /// The bot in the form of a bot file.
    pub fn to_json(&self) -> Json {
        let defaults = self.params.with(Value::Table(self.defaults.clone())).to_json();
        let mut json = json!({
            "name": self.name,
            "kind": self.kind,
            "revision": self.revision.unwrap_or(1),
            "params": self.params.to_json(),
            "defaults": defaults,
        });
        for asset in &self.assets {
            json["assets"][&asset.param] = asset.hash.as_str().into();
        }
        json
    }
}

/// Numbers the second and later bots of one name: `greedy`, `greedy#2`.
pub fn make_names_distinct<'a>(bots: impl IntoIterator<Item = &'a mut BotSpec>) {
    let mut taken: Vec<String> = Vec::new();
    for bot in bots {
        let base: String = bot.name.chars().take(limits::NAME_CHARS - 4).collect();
        let mut copy = 1;
        while taken.contains(&bot.name) {
            copy += 1;
            bot.name = format!("{base}#{copy}");
        }
        taken.push(bot.name.clone());
    }
}
