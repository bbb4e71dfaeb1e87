//! `run.json`: all that is needed to repeat, resume or merge a run.

mod file;

use std::collections::BTreeMap;
use std::path::Path;

use super::checksum::Checksum;
use super::digest::RowsDigest;
use super::{DATA_FILES, MOVES};
use crate::experiment::{Experiment, Schedule, Shard};
use crate::text::shell_word;

#[derive(Clone)]
pub(crate) struct Manifest {
    pub(crate) experiment: Experiment,
    pub(crate) shard: Shard,
    /// The command that repeats the whole run.
    pub(crate) command: String,
    pub(crate) games_played: u64,
    pub(crate) complete: bool,
    /// Time spent playing, over all the sittings.
    pub(crate) seconds: f64,
    pub(crate) threads: usize,
    /// The files beside it that belong to the run, and that `--force` may remove.
    pub(crate) files: Vec<String>,
    /// Whether the experiment was fixed by the release that wrote format 1, under its defaults.
    pub(crate) began_in_format_1: bool,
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
    pub(crate) fn new(experiment: Experiment, shard: Shard, command: String) -> Self {
        Self {
            experiment,
            shard,
            command,
            games_played: 0,
            complete: false,
            seconds: 0.0,
            threads: 0,
            files: Vec::new(),
            began_in_format_1: false,
            checkpoint: None,
        }
    }

    pub(crate) fn games_planned(&self) -> u64 {
        Schedule::size(&self.experiment, self.shard)
    }

    pub(crate) fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    pub(crate) fn has_checksums(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// Whether the run had not ended in order, so that its files may end in the middle of a game.
    pub(crate) fn may_be_torn(&self) -> bool {
        self.checkpoint.as_ref().map_or(!self.complete, |checkpoint| checkpoint.writing)
    }

    /// The length of a data file at the last checkpoint.
    pub(super) fn bytes_written(&self, name: &str) -> u64 {
        let checksum = self.checkpoint.as_ref().and_then(|checkpoint| checkpoint.files.get(name));
        checksum.map_or(0, |checksum| checksum.bytes)
    }

    /// A data file in `folder` that is shorter than the run left it.
    pub(crate) fn file_cut_short(&self, folder: &Path) -> Option<&'static str> {
        let length = |name: &str| folder.join(name).metadata().map_or(0, |file| file.len());
        let mut kept =
            DATA_FILES.into_iter().filter(|&name| name != MOVES || self.has_moves_in(folder));
        kept.find(|name| length(name) < self.bytes_written(name))
    }

    /// Moves are kept for every game or for none, and deleting their file is a way to choose none.
    pub(crate) fn has_moves_in(&self, folder: &Path) -> bool {
        self.has_file(MOVES) && folder.join(MOVES).exists()
    }

    /// The files that the bots play by, under their names in a results folder.
    pub(crate) fn assets(&self) -> BTreeMap<String, &[u8]> {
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
        self.complete = found.complete && found.games_planned() == self.games_planned();
        self.games_played = found.games_played;
        self.seconds = found.seconds;
        self.began_in_format_1 |= found.began_in_format_1;
        self.checkpoint = found.checkpoint;
        for file in found.files {
            if !self.has_file(&file) && (file != MOVES || has_moves) {
                self.files.push(file);
            }
        }
    }

    /// The command that goes on with this run in `folder`.
    pub(crate) fn resume_command(&self, folder: &Path) -> String {
        format!("{}{}", self.command, self.destination(folder))
    }

    /// The same, by the folder's own `run.json`, whatever has become of the files that it was made from.
    pub(crate) fn resume_command_by_file(&self, folder: &Path) -> String {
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
    pub(crate) fn difference(&self, other: &Self) -> Option<String> {
        let (own, theirs) = (&self.experiment, &other.experiment);
        let design = |experiment: &Experiment| {
            let json = experiment.to_json();
            ["arm", "sprt", "record"].map(|key| json[key].clone())
        };
        let values = |experiment: &Experiment| -> BTreeMap<String, String> {
            experiment.rules.iter().map(|rule| (rule.key.clone(), rule.value.to_string())).collect()
        };
        let revised = own.bots().zip(theirs.bots()).find(|(own, theirs)| {
            own.name == theirs.name && own.kind == theirs.kind && own.revision != theirs.revision
        });
        if own.game.name() != theirs.game.name() {
            Some("another game".into())
        } else if own.seed != theirs.seed {
            Some("another seed".into())
        } else if let Some((bot, _)) = revised {
            Some(format!("another revision of the bot `{}`", bot.name))
        } else if values(own) != values(theirs) {
            Some("other rules".into())
        } else if design(own) != design(theirs) {
            Some("other bots, tables or settings".into())
        } else {
            None
        }
    }
}
