//! The text of `run.json`, in formats 1 and 2.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use innsight_core::hash::sha256;
use innsight_core::input::{Entry, check_version, read_text};
use innsight_core::{Error, ErrorKind, Result, limits, text};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Checkpoint, Manifest};
use crate::catalog::Catalog;
use crate::experiment::{Costs, Experiment, Shard};
use crate::migrate;
use crate::store::checksum::Checksum;
use crate::store::digest::RowsDigest;

const FORMAT_VERSION: u32 = 2;
/// The values that the costs of one bot in one arm add, once it has played.
const COST_VALUES: usize = 21;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ManifestFile {
    #[serde(default = "first_format")]
    format_version: u32,
    /// It is no longer written, and says nothing that `rules` does not.
    #[serde(default, skip_serializing, rename = "began_in_format")]
    _began_in_format: IgnoredAny,
    /// The program's.
    #[serde(default)]
    version: String,
    #[serde(default)]
    command: String,
    seed: u64,
    shard: Option<String>,
    #[serde(default)]
    status: Status,
    #[serde(default)]
    repeatable: bool,
    #[serde(default)]
    games_planned: u64,
    #[serde(default)]
    games_played: u64,
    #[serde(default)]
    timings: Timings,
    /// For a reader's convenience. The sums in `timings` count.
    #[serde(default)]
    costs: Json,
    #[serde(default)]
    files: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    data: Option<BTreeMap<String, Checksum>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_digest: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    writing: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    limit_column: bool,
    /// Each bot once, for a reader's convenience. Those in `experiment` count.
    #[serde(default)]
    bots: Vec<Json>,
    experiment: Json,
    rules: Json,
    /// The drawn rulesets, each as its changes to `rules`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rulesets: Vec<Json>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    handicaps: BTreeMap<String, i32>,
    /// The bots' assets by their hashes, in hexadecimal, where there is no folder to hold them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    assets: BTreeMap<String, String>,
}

fn first_format() -> u32 {
    1
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    #[default]
    Partial,
    Complete,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Timings {
    seconds: f64,
    threads: usize,
    sums: Costs,
}

/// What can be read of any format.
#[derive(Deserialize)]
struct Outline {
    #[serde(default = "first_format")]
    format_version: u32,
    files: Option<Vec<String>>,
}

fn damaged(name: &str, cause: impl Display) -> Error {
    let cause: String = cause.to_string().chars().take(400).collect();
    Error::new(
        ErrorKind::Damaged,
        format!(
            "{name} is damaged, or is not the run.json of a run: {}. Restore it from a copy. Or move it away: `innsight report` then reads games.csv alone, and the run can be played again in another folder",
            text::inert(&cause)
        ),
    )
}

/// Refuses a text that, with `more` values, would take too much memory as a tree. Each value
/// follows one of these marks.
fn check_size(json: &str, more: usize, name: &str) -> Result<()> {
    let values = json.bytes().filter(|byte| b",[{".contains(byte)).count();
    if values + more > limits::MANIFEST_VALUES {
        let most = text::thousands(limits::MANIFEST_VALUES as u64);
        return Err(Error::new(
            ErrorKind::OverLimit,
            format!("{name} holds more than the limit of {most} values"),
        ));
    }
    Ok(())
}

/// Whether `json` has no text or table that is too large to have come from the files of a run.
fn is_within_limits(json: &Json) -> bool {
    let is_short = |text: &String| text.len() as u64 <= limits::FILE_BYTES;
    match json {
        Json::String(text) => is_short(text),
        Json::Array(items) => items.iter().all(is_within_limits),
        Json::Object(pairs) => {
            pairs.len() <= limits::MANIFEST_KEYS
                && pairs.iter().all(|(key, value)| is_short(key) && is_within_limits(value))
        }
        _ => true,
    }
}

impl Outline {
    fn parse(json: &str, name: &str) -> Result<Self> {
        check_size(json, 0, name)?;
        serde_json::from_str(json).map_err(|e| damaged(name, e))
    }
}

impl Manifest {
    pub fn read(catalog: &Catalog, path: &Path) -> Result<Self> {
        let json = read_text(path, limits::MANIFEST_BYTES)?;
        Self::parse(catalog, &json, &path.display().to_string())
    }

    /// The files of a run, even of one that this program could not go on with.
    pub(in crate::store) fn files_listed_in(path: &Path) -> Result<Vec<String>> {
        let name = path.display().to_string();
        let outline = Outline::parse(&read_text(path, limits::MANIFEST_BYTES)?, &name)?;
        outline.files.ok_or_else(|| damaged(&name, "it lists no `files`"))
    }

    /// `name` is how errors refer to the text.
    pub fn parse(catalog: &Catalog, json: &str, name: &str) -> Result<Self> {
        let version = Outline::parse(json, name)?.format_version;
        let version = serde_json::json!({ "format_version": version });
        check_version(&Entry::from_json(&version, name, ""), FORMAT_VERSION)?;
        let file: ManifestFile = serde_json::from_str(json).map_err(|e| damaged(name, e))?;
        if ![&file.experiment, &file.rules, &file.command.as_str().into()]
            .into_iter()
            .all(is_within_limits)
        {
            return Err(Error::new(
                ErrorKind::OverLimit,
                format!(
                    "{name} holds a text or a table beyond the limit of {} MiB or {} keys",
                    limits::FILE_BYTES >> 20,
                    text::thousands(limits::MANIFEST_KEYS as u64)
                ),
            ));
        }

        let design = Entry::from_json(&file.experiment, name, "experiment");
        drop((file.experiment, file.bots));
        let mut experiment = Experiment::read(catalog, &design, "run")?;
        let rules = Entry::from_json(&file.rules, name, "rules");
        experiment.rules =
            migrate::rules_of_the_day(&experiment.game, file.format_version, Some(&rules))?;
        experiment.rules.apply(&rules)?;
        experiment.rulesets.restore(&Entry::from_json(&file.rulesets.into(), name, "rulesets"))?;
        experiment.handicaps = file.handicaps;
        experiment.seed = Some(file.seed);
        for (hash, hex) in &file.assets {
            let bytes = hex::decode(hex).ok().filter(|bytes| sha256(bytes) == *hash);
            let bytes = bytes.ok_or_else(|| damaged(name, "an asset does not match its hash"))?;
            supply_asset(&mut experiment, hash, bytes);
        }

        let rows = file.rows_digest.and_then(|hex| u64::from_str_radix(&hex, 16).ok());
        let shard = file.shard.map(|shard| Shard::read(&Entry::typed(name, "shard", &shard)));
        Ok(Self {
            experiment,
            shard: shard.transpose()?.unwrap_or(Shard::WHOLE),
            command: text::inert(&file.command),
            games_played: file.games_played,
            complete: file.status == Status::Complete,
            seconds: file.timings.seconds,
            threads: file.timings.threads,
            costs: file.timings.sums,
            files: file.files,
            has_limit_column: file.limit_column,
            checkpoint: file.data.map(|files| Checkpoint {
                files,
                rows: RowsDigest(rows.unwrap_or_default()),
                writing: file.writing,
            }),
        })
    }

    fn to_file(&self) -> ManifestFile {
        let experiment = &self.experiment;
        let checkpoint = self.checkpoint.as_ref();
        let bots = experiment.groups.iter().flat_map(|group| group.bots.iter().chain(&group.field));
        let mut seen = HashSet::new();
        ManifestFile {
            format_version: FORMAT_VERSION,
            _began_in_format: IgnoredAny,
            version: env!("CARGO_PKG_VERSION").into(),
            command: self.command.clone(),
            seed: experiment.seed.unwrap_or_default(),
            shard: Some(self.shard.to_string()),
            status: if self.complete { Status::Complete } else { Status::Partial },
            repeatable: experiment.is_repeatable(),
            games_planned: self.games_planned(),
            games_played: self.games_played,
            timings: Timings {
                seconds: (self.seconds * 1e3).round() / 1e3,
                threads: self.threads,
                sums: self.costs.clone(),
            },
            costs: self.costs.grid(experiment).to_json(),
            files: self.files.clone(),
            data: checkpoint.map(|checkpoint| checkpoint.files.clone()),
            rows_digest: checkpoint.map(|checkpoint| format!("{:016x}", checkpoint.rows.0)),
            writing: checkpoint.is_some_and(|checkpoint| checkpoint.writing),
            limit_column: self.has_limit_column,
            bots: bots
                .map(|bot| bot.to_json())
                .filter(|bot| seen.insert(bot.to_string()))
                .collect(),
            experiment: experiment.to_json(),
            rules: experiment.rules.to_json().into(),
            rulesets: experiment.rulesets.to_json(),
            handicaps: experiment.handicaps.clone(),
            assets: BTreeMap::new(),
        }
    }

    pub fn to_text(&self) -> String {
        self.to_file().to_text()
    }

    /// The text with the bots' assets in it, for a machine that has none of the files.
    pub fn to_portable_text(&self) -> String {
        let assets = self.assets().into_values().map(|bytes| (sha256(bytes), hex::encode(bytes)));
        ManifestFile { assets: assets.collect(), ..self.to_file() }.to_text()
    }

    /// Refuses a run whose `run.json` could not be read back.
    pub fn check_size(&self) -> Result<()> {
        let costs = COST_VALUES * self.experiment.bots().count();
        check_size(&self.to_text(), costs, "the run.json of so many arms and bots")
    }
}

impl ManifestFile {
    fn to_text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

fn supply_asset(experiment: &mut Experiment, hash: &str, bytes: Vec<u8>) {
    let bytes: Arc<Cow<'static, [u8]>> = Arc::new(bytes.into());
    for asset in experiment.bots_mut().flat_map(|bot| &mut bot.assets) {
        if asset.hash == hash {
            asset.bytes = Some(bytes.clone());
        }
    }
}
