//! The positions that an experiment's games start from, in place of the set-up.

use std::path::Path;
use std::sync::Arc;

use innsight_core::input::{Entry, Value, check_version};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, ErrorKind, Result, limits, text};
use innsight_engine::erased::GameState;
use itertools::Itertools;
use serde_json::Value as Json;

use crate::catalog::POSITION_VERSION;

/// The deals take them in turn. By default there are none.
#[derive(Clone, Default)]
pub struct Positions(Arc<[Entry]>);

fn is_position_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let extension = path.extension().unwrap_or_default();
    !is_hidden && ["toml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn check_count(count: usize, origin: &Entry) -> Result<()> {
    match count {
        0 => Err(origin
            .error("there is no position here; name a .toml or .json file, or a folder of them")),
        1..=limits::POSITIONS => Ok(()),
        _ => {
            let most = text::thousands(limits::POSITIONS as u64);
            let problem = format!("there are more positions than the limit of {most}");
            Err(origin.error(problem).with_kind(ErrorKind::OverLimit))
        }
    }
}

/// Whether the seats of `state` play different roles.
fn has_roles(state: &dyn GameState) -> bool {
    let column = state.kind().measures().iter().position(|&name| name == "role");
    column.is_some_and(|at| {
        !(0..state.seats()).map(|seat| state.measures(seat).remove(at)).all_equal()
    })
}

impl Positions {
    /// Reads a list of positions, or a path that starts from the file of `entry`.
    pub(super) fn read(entry: &Entry) -> Result<Self> {
        let Value::Text(name) = &entry.value else { return Self::of(entry.items(), entry) };
        let folder = Path::new(&*entry.origin.source).parent().unwrap_or(Path::new(""));
        Self::open(&folder.join(name), entry)
    }

    /// Reads one position file, or all in a folder in the order of their names.
    pub fn open(path: &Path, origin: &Entry) -> Result<Self> {
        if !path.is_dir() {
            return Self::of(vec![Entry::from_file(path)?], origin);
        }
        let listed = path.read_dir().and_then(|files| files.map_ok(|file| file.path()).collect());
        let mut paths: Vec<_> = listed.map_err(|e| Error::reading(path, e))?;
        paths.retain(|path| is_position_file(path));
        paths.sort();
        check_count(paths.len(), origin)?;
        Self::of(paths.iter().map(|path| Entry::from_file(path)).try_collect()?, origin)
    }

    fn of(all: Vec<Entry>, origin: &Entry) -> Result<Self> {
        check_count(all.len(), origin)?;
        let rules = |file: &Entry| file.peek("rules").map(Entry::to_json);
        for file in &all {
            check_version(file, POSITION_VERSION)?;
            if rules(file) != rules(&all[0]) {
                let first = &all[0].origin.source;
                return Err(file.error(format!(
                    "its [rules] differ from those of {first}, and a run has one set; make them alike"
                )));
            }
        }
        Ok(Self(all.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// " from 3 starting positions", or nothing.
    pub(crate) fn in_words(&self) -> String {
        match self.0.len() {
            0 => String::new(),
            count => format!(" from {}", text::counted(count, "starting position")),
        }
    }

    pub(crate) fn first(&self) -> Option<&Entry> {
        self.0.first()
    }

    pub(super) fn of_deal(&self, deal: u64) -> Option<&Entry> {
        deal.checked_rem(self.0.len() as u64).map(|place| &self.0[place as usize])
    }

    /// Lays their own `[rules]` over `rules`.
    pub(crate) fn apply_rules(&self, rules: &mut Ruleset) -> Result<()> {
        self.first().and_then(|file| file.peek("rules")).map_or(Ok(()), |own| rules.apply(own))
    }

    /// Refuses any from which no game at `table` can start.
    pub(super) fn check(&self, table: &dyn GameState, has_field: bool) -> Result<()> {
        let game = table.kind();
        let place = |state: &dyn GameState| {
            format!("the {} table with {}", state.table(), text::counted(state.seats(), "seat"))
        };
        for file in self.0.iter() {
            if let Some(other) = file.peek("game").filter(|own| own.choice(&[game.name()]).is_err())
            {
                return Err(other.error(format!(
                    "this run is of {}; give positions of that game",
                    game.name()
                )));
            }
            let state = &*game.position(table.rules(), file, 0)?.state;
            let problem = if place(state) != place(table) {
                format!(
                    "it is at {}, and this run is at {}; play it in a run of its own",
                    place(state),
                    place(table)
                )
            } else if state.to_move().is_none() {
                "the game is over here, so none can start from it".into()
            } else if has_field && has_roles(state) {
                "its roles keep their seats, so a contender cannot keep one against a field; leave out the field".into()
            } else {
                continue;
            };
            return Err(file.error(problem));
        }
        Ok(())
    }

    pub(super) fn to_json(&self) -> Json {
        self.0.iter().map(Entry::to_json).collect()
    }
}
