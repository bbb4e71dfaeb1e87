//! `run.json`: all that is needed to repeat, resume or merge a run.

mod file;

use std::collections::BTreeMap;
use std::path::Path;

use innsight_core::text::shell_word;
use innsight_engine::bots::BotSpec;
use serde_json::Value as Json;

use super::checksum::Checksum;
use super::digest::RowsDigest;
use super::{DATA_FILES, MOVES};
use crate::experiment::{Costs, Experiment, Schedule, Shard};

#[derive(Clone)]
pub struct Manifest {
    pub experiment: Experiment,
    pub shard: Shard,
    /// The command that repeats the whole run.
    pub command: String,
    pub games_played: u64,
    pub complete: bool,
    /// Time spent playing, over all the sittings.
    pub seconds: f64,
    pub threads: usize,
    pub costs: Costs,
    /// The files beside it that belong to the run, and that `--force` may remove.
    pub files: Vec<String>,
    /// Whether `games.csv` names the limits that were met. An earlier release's does not.
    pub has_limit_column: bool,
    /// `None` in format 1, and before the folder is made.
    pub(super) checkpoint: Option<Checkpoint>,
}

/// The data files as they were on the disk when `run.json` was written.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub(super) files: BTreeMap<String, Checksum>,
    pub(super) rows: RowsDigest,
    /// Whether the run was going on, so that it may have added more to them.
    pub(super) writing: bool,
}

impl Manifest {
    pub fn new(experiment: Experiment, shard: Shard, command: String) -> Self {
        Self {
            has_limit_column: experiment.game.has_limits() || experiment.has_constraints(),
            experiment,
            shard,
            command,
            games_played: 0,
            complete: false,
            seconds: 0.0,
            threads: 0,
            costs: Costs::default(),
            files: Vec::new(),
            checkpoint: None,
        }
    }

    pub fn games_planned(&self) -> u64 {
        Schedule::size(&self.experiment, self.shard)
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    pub fn has_checksums(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Whether the run had not ended in order, so that its files may end in the middle of a game.
    pub fn may_be_torn(&self) -> bool {
        self.checkpoint.as_ref().map_or(!self.complete, |checkpoint| checkpoint.writing)
    }

    /// The part of a data file that the last checkpoint committed.
    pub(super) fn committed(&self, name: &str) -> Option<&Checksum> {
        self.checkpoint.as_ref()?.files.get(name)
    }

    /// Whether some bot is of a revision that today's no longer plays like.
    pub(crate) fn has_earlier_bots(&self) -> bool {
        self.experiment.bots().any(|bot| {
            let kind = self.experiment.game.bot_kind(&bot.kind);
            kind.is_some_and(|kind| bot.revision < Some(kind.revision))
        })
    }

    /// Gives up the committed games, to play them again. Their bytes are then set aside.
    pub(crate) fn start_again(&mut self) {
        self.games_played = 0;
        self.costs = Costs::default();
        self.complete = false;
    }

    /// A data file in `folder` that is shorter than the run left it.
    pub fn file_cut_short(&self, folder: &Path) -> Option<&'static str> {
        let length = |name: &str| folder.join(name).metadata().map_or(0, |file| file.len());
        let mut kept =
            DATA_FILES.into_iter().filter(|&name| name != MOVES || self.has_moves_in(folder));
        kept.find(|name| self.committed(name).is_some_and(|sum| length(name) < sum.bytes))
    }

    /// Moves are kept for every game or for none, and deleting their file is a way to choose none.
    pub fn has_moves_in(&self, folder: &Path) -> bool {
        self.has_file(MOVES) && folder.join(MOVES).exists()
    }

    /// The files that the bots play by, under their names in a results folder.
    pub fn assets(&self) -> BTreeMap<String, &[u8]> {
        let assets = self.experiment.bots().flat_map(|bot| &bot.assets);
        assets.filter_map(|asset| Some((asset.file_name(), &asset.bytes.as_ref()?[..]))).collect()
    }

    /// Goes on from `found`, the same run as far as it has come in `folder`.
    pub(super) fn take_over(&mut self, found: Self, folder: &Path) {
        let has_begun = found.games_played > 0 || found.checkpoint.is_none();
        let has_moves = found.has_moves_in(folder);
        if has_begun && !has_moves {
            self.files.retain(|file| file != MOVES);
        }
        self.has_limit_column = found.has_limit_column;
        self.complete = found.complete && found.games_planned() == self.games_planned();
        self.games_played = found.games_played;
        self.seconds = found.seconds;
        self.costs = found.costs;
        self.checkpoint = found.checkpoint;
        for file in found.files {
            if !self.has_file(&file) && (file != MOVES || has_moves) {
                self.files.push(file);
            }
        }
    }

    /// The command that goes on with this run in `folder`.
    pub fn resume_command(&self, folder: &Path) -> String {
        format!("{}{}", self.command, self.destination(folder))
    }

    /// The same, by the folder's own `run.json`, whatever has become of the files that it was made from.
    pub fn resume_command_by_file(&self, folder: &Path) -> String {
        let file = shell_word(&folder.join(super::MANIFEST).to_string_lossy());
        format!("innsight run {file}{}", self.destination(folder))
    }

    fn destination(&self, folder: &Path) -> String {
        let out = shell_word(&folder.to_string_lossy());
        match self.shard {
            Shard::WHOLE => format!(" --out {out}"),
            shard => format!(" --shard {shard} --out {out}"),
        }
    }

    /// What differs between two runs, apart from their shards and their numbers of games.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let (own, theirs) = (&self.experiment, &other.experiment);
        let revised = own.bots().zip(theirs.bots()).find(|(own, theirs)| {
            own.name == theirs.name && own.kind == theirs.kind && own.revision != theirs.revision
        });
        if own.game.name() != theirs.game.name() {
            Some("another game".into())
        } else if own.seed != theirs.seed {
            Some("another seed".into())
        } else if let Some((bot, _)) = revised {
            Some(format!("another revision of the bot `{}`", bot.name))
        } else if rule_values(own) != rule_values(theirs) {
            Some("other rules".into())
        } else if own.rulesets.to_json() != theirs.rulesets.to_json() {
            Some("other plausible rulesets".into())
        } else if design(own) != design(theirs)
            || !own.bots().map(identity).eq(theirs.bots().map(identity))
        {
            Some("other bots, tables or settings".into())
        } else if own.handicaps != theirs.handicaps {
            Some("other handicaps".into())
        } else {
            None
        }
    }
}

fn rule_values(experiment: &Experiment) -> BTreeMap<&str, String> {
    experiment.rules.iter().map(|rule| (&*rule.key, rule.value.to_string())).collect()
}

/// An experiment's tables and settings, without its bots.
fn design(experiment: &Experiment) -> [Json; 4] {
    let mut json = experiment.to_json();
    for arm in json["arm"].as_array_mut().into_iter().flatten() {
        arm["bots"] = arm["bots"].as_array().map(Vec::len).into();
        arm["field"] = arm["field"].is_null().into();
    }
    ["arm", "sprt", "record", "positions"].map(|key| json[key].take())
}

/// All that decides a bot's rows, whether a value was given or is a default.
fn identity(bot: &BotSpec) -> impl PartialEq {
    let assets: Vec<&String> = bot.assets.iter().map(|asset| &asset.hash).collect();
    (&bot.name, &bot.kind, bot.effective_params(), assets)
}
