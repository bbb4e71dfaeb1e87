//! Joins the shards of a run.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use innsight_core::text::{and_list, counted, shell_word};
use innsight_core::{Error, ErrorKind, Result};

use super::play_games::{Progress, count};
use super::publish::{Results, files_of, publish};
use crate::catalog::Catalog;
use crate::experiment::{Costs, Schedule, Shard, Workers};
use crate::store::{self, Folder, Journal, Manifest, RowFormat, StoredGames};

/// Joins the folders of all the shards of one run into `out`, whose games are then byte for byte
/// those of the run played whole. A missing, repeated, unfinished, changed or foreign shard is
/// refused by name. `force` replaces another run in `out`.
///
/// Setting `stop` interrupts it, and the same call then goes on from there.
pub fn merge<P: AsRef<Path>>(
    catalog: &Catalog,
    shards: &[P],
    out: impl AsRef<Path>,
    force: bool,
    stop: &AtomicBool,
) -> Result<Results> {
    let out = out.as_ref();
    let parts = read_manifests(catalog, shards, out)?;
    let (first_path, first) = &parts[0];
    let experiment = &first.experiment;
    let workers = Workers::new(Some(1), stop)?;

    // Every shard is read through before anything is written.
    let has_moves = parts.iter().all(|(path, part)| part.has_moves_in(path));
    let format = RowFormat::new(first)?.with_columns_in(first_path, first)?;
    let format = if has_moves { format } else { format.without(store::MOVES) };
    for (path, part) in &parts {
        let committed =
            StoredGames::open(path, part, &format)?.read_all(|_| workers.check_stop())?;
        if committed.games < part.games_planned() {
            return Err(unfinished(path, part));
        }
    }

    let mut manifest = Manifest::new(experiment.clone(), Shard::WHOLE, first.command.clone());
    manifest.has_limit_column = first.has_limit_column;
    manifest.files = files_of(catalog, &manifest, has_moves)?;
    let folder = Folder::claim(catalog, out, &mut manifest, force)?;
    manifest.seconds = parts.iter().map(|(_, part)| part.seconds).sum();
    manifest.threads = first.threads;
    manifest.costs = Costs::default();
    parts.iter().for_each(|(_, part)| manifest.costs.absorb(&part.costs));
    if manifest.has_file(store::MOVES) && !has_moves {
        return Err(another_merge(out));
    }
    let out_format = RowFormat::new(&manifest)?.with_columns_in(first_path, first)?;
    let Progress { mut tally, committed } =
        Progress::read(&folder, &manifest, &out_format, &workers)?;

    let mut sources = Vec::new();
    for (path, part) in &parts {
        sources.push(StoredGames::open(path, part, &format)?);
    }
    let mut games = Schedule::new(experiment, Shard::WHOLE)
        .filter_map(|fixture| sources[fixture.shard(first.shard.count) as usize - 1].next());
    // A run that the seed cannot repeat has other games each time that it is played.
    for (merged, game) in StoredGames::open(out, &manifest, &out_format)?.zip(games.by_ref()) {
        if merged?.seats != game?.seats {
            return Err(another_merge(out));
        }
    }

    let mut journal = Journal::resume(&folder, &manifest, &out_format, committed)?;
    for game in games {
        if workers.is_stopped() {
            return journal.close(false).and(Err(Error::interrupted()));
        }
        let game = if manifest.has_file(store::MOVES) { game? } else { game?.without_choices() };
        journal.append(&game)?;
        count(&mut tally, &game);
    }
    publish(catalog, &folder, Some(journal.close(true)?), tally, Vec::new())
}

fn another_merge(out: &Path) -> Error {
    Error::new(
        ErrorKind::Conflict,
        format!(
            "{} holds this run with other games or files than these shards have; choose another folder with --out, or replace it with --force",
            out.display()
        ),
    )
}

/// The shards' folders with their manifests, in order.
fn read_manifests<'a, P: AsRef<Path>>(
    catalog: &Catalog,
    shards: &'a [P],
    out: &Path,
) -> Result<Vec<(&'a Path, Manifest)>> {
    let mut parts = Vec::new();
    for path in shards.iter().map(AsRef::as_ref) {
        if out.canonicalize().is_ok_and(|out| path.canonicalize().is_ok_and(|path| path == out)) {
            return Err(Error::new(
                ErrorKind::Conflict,
                format!("{} is one of the shards; choose another folder with --out", out.display()),
            ));
        }
        parts.push((path, Manifest::read(catalog, &path.join(store::MANIFEST))?));
    }
    check(&parts)?;
    parts.sort_by_key(|(_, manifest)| manifest.shard.index);
    Ok(parts)
}

fn unfinished(path: &Path, manifest: &Manifest) -> Error {
    let cut_short = manifest.file_cut_short(path);
    let cause = cut_short.map(|file| format!(": its {file} is cut short")).unwrap_or_default();
    Error::new(
        ErrorKind::Conflict,
        format!(
            "shard {} in {} is unfinished{cause}. To finish it:\n  {}",
            manifest.shard,
            path.display(),
            manifest.resume_command_by_file(path)
        ),
    )
}

/// Why two shards are not of the same run, if they are not.
fn difference(a: &Manifest, b: &Manifest) -> Option<String> {
    match a.difference(b) {
        None if a.shard.count != b.shard.count => Some("another number of shards".into()),
        None if a.experiment.games != b.experiment.games => Some("another number of games".into()),
        None if a.has_limit_column != b.has_limit_column => Some("other columns".into()),
        difference => difference,
    }
}

fn check(parts: &[(&Path, Manifest)]) -> Result<()> {
    const VOTERS: usize = 5;
    // The odd one out is the one to name, wherever it stands in the list, so the first few vote.
    let voters = &parts[..parts.len().min(VOTERS)];
    let usual = voters.iter().rev().max_by_key(|(_, own)| {
        voters.iter().filter(|(_, other)| difference(own, other).is_none()).count()
    });
    let (usual_path, usual) =
        usual.ok_or_else(|| Error::input("name the folders of the shards"))?;
    for (i, (path, part)) in parts.iter().enumerate() {
        if let Some(what) = difference(usual, part) {
            return Err(Error::new(
                ErrorKind::Conflict,
                format!(
                    "{} is a shard of a different run than {} ({what}); `innsight run {} --shard I/N` plays any shard of the latter",
                    path.display(),
                    usual_path.display(),
                    shell_word(&usual_path.join(store::MANIFEST).to_string_lossy())
                ),
            ));
        }
        if let Some((twin, _)) = parts[..i].iter().find(|(_, other)| other.shard == part.shard) {
            return Err(Error::new(
                ErrorKind::Conflict,
                format!(
                    "shard {} is given twice: {} and {}",
                    part.shard,
                    twin.display(),
                    path.display()
                ),
            ));
        }
        if !part.complete || part.file_cut_short(path).is_some() {
            return Err(unfinished(path, part));
        }
    }
    let all = (1..=usual.shard.count).map(|index| Shard { index, ..usual.shard });
    let missing: Vec<Shard> =
        all.filter(|&shard| parts.iter().all(|(_, part)| part.shard != shard)).collect();
    if missing.is_empty() {
        Ok(())
    } else {
        Err(Error::new(
            ErrorKind::Conflict,
            format!("{} missing: {}", counted(missing.len(), "shard"), and_list(missing)),
        ))
    }
}
