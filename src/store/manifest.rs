//! `run.json`: all that is needed to repeat, resume or merge a run.

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::experiment::Experiment;
use crate::experiment::{Schedule, Shard};
use crate::input::{Entry, check_version, read_text};
use crate::registry::Registry;
use crate::{Error, Result, limits, text};

const FORMAT_VERSION: u32 = 1;
const KEYS: [&str; 13] = [
    "format_version",
    "version",
    "command",
    "seed",
    "shard",
    "status",
    "repeatable",
    "games_planned",
    "games_played",
    "timings",
    "bots",
    "experiment",
    "rules",
];

#[derive(Clone)]
pub(crate) struct Manifest {
    pub(crate) experiment: Experiment,
    pub(crate) shard: Shard,
    /// The command that repeats the whole run.
    pub(crate) command: String,
    pub(crate) games_played: u64,
    pub(crate) complete: bool,
    /// Time spent playing, over all the sittings that ended in order.
    pub(crate) seconds: f64,
    pub(crate) threads: usize,
    /// The files beside it that belong to the run, and that `--force` may remove.
    pub(crate) files: Vec<String>,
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
        }
    }

    pub(crate) fn read(registry: &Registry, path: &Path) -> Result<Self> {
        Self::parse(
            registry,
            &read_text(path, limits::MANIFEST_BYTES)?,
            &path.display().to_string(),
        )
    }

    /// `name` is how errors refer to the text.
    pub(crate) fn parse(registry: &Registry, text: &str, name: &str) -> Result<Self> {
        let json: Json = serde_json::from_str(text).map_err(|e| {
            Error::input(format!("{}: this is not a whole run.json: {e}", text::inert(name)))
        })?;
        let entry = Entry::from_json(&json, name, "");
        check_version(&entry, FORMAT_VERSION)?;
        let file = entry.fields(&[&KEYS[..], &["files"]].concat())?;
        let mut experiment = Experiment::read(registry, file.need("experiment")?, "run")?;
        experiment.rules.apply(file.need("rules")?)?;
        experiment.seed = Some(file.need("seed")?.whole(0..=u64::MAX)?);
        Ok(Self {
            experiment,
            shard: file.read("shard", Shard::read)?.unwrap_or(Shard::WHOLE),
            command: text::inert(json["command"].as_str().unwrap_or_default()),
            games_played: json["games_played"].as_u64().unwrap_or(0),
            complete: json["status"] == "complete",
            seconds: json["timings"]["seconds"].as_f64().unwrap_or(0.0),
            threads: json["timings"]["threads"].as_u64().unwrap_or(0) as usize,
            files: file
                .get("files")
                .iter()
                .flat_map(|files| files.items())
                .map(|file| file.to_string())
                .collect(),
        })
    }

    pub(crate) fn games_planned(&self) -> u64 {
        Schedule::size(&self.experiment, self.shard)
    }

    pub(crate) fn to_text(&self) -> String {
        let experiment = &self.experiment;
        let mut bots: Vec<Json> = Vec::new();
        for group in &experiment.groups {
            let all = group.bots.iter().chain(&group.field).map(|bot| bot.to_json());
            all.for_each(|bot| bots.extend((!bots.contains(&bot)).then_some(bot)));
        }
        let json = json!({
            "format_version": FORMAT_VERSION,
            "version": env!("CARGO_PKG_VERSION"),
            "command": self.command,
            "seed": experiment.seed,
            "shard": self.shard.to_string(),
            "status": if self.complete { "complete" } else { "partial" },
            "repeatable": experiment.is_repeatable(),
            "games_planned": self.games_planned(),
            "games_played": self.games_played,
            "timings": {"seconds": (self.seconds * 1e3).round() / 1e3, "threads": self.threads},
            "files": self.files,
            "bots": bots,
            "experiment": experiment.to_json(),
            "rules": experiment.rules.to_json(),
        });
        format!("{json:#}\n")
    }

    /// What differs between two runs, apart from their shards and their numbers of games.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let (own, theirs) = (&self.experiment, &other.experiment);
        let design = |experiment: &Experiment| {
            let json = experiment.to_json();
            ["arm", "sprt", "record"].map(|key| json[key].clone())
        };
        let values = |experiment: &Experiment| {
            experiment
                .rules
                .iter()
                .map(|rule| (rule.key.clone(), rule.value.to_string()))
                .collect::<std::collections::BTreeMap<_, _>>()
        };
        [
            (own.game.name() != theirs.game.name(), "another game"),
            (own.seed != theirs.seed, "another seed"),
            (values(own) != values(theirs), "other rules"),
            (design(own) != design(theirs), "other bots, tables or settings"),
        ]
        .into_iter()
        .find_map(|(differs, what)| differs.then_some(what))
    }
}
