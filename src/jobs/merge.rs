//! Joins the shards of a run.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::play_games::{Progress, count_stored};
use super::publish::{Results, files_of, publish};
use crate::catalog::Catalog;
use crate::experiment::{Arena, Fixture, Schedule, Shard, Workers};
use crate::store::{
    self, Folder, GameEntry, Journal, Manifest, Prover, RowFormat, StoredGames, recover,
};
use crate::text::{and_list, counted, shell_word};
use crate::{Error, Result};

/// Joins the folders of all the shards of one run into `out`, whose games are then byte for byte
/// those of the run played whole. A missing, repeated, unfinished, changed or foreign shard is
/// refused by name. `force` replaces another run in `out`.
pub fn merge<P: AsRef<Path>>(
    catalog: &Catalog,
    shards: &[P],
    out: impl AsRef<Path>,
    force: bool,
) -> Result<Results> {
    merge_until(catalog, shards, out, force, &AtomicBool::new(false))
}

/// [`merge`] that ends with [`Error::Interrupted`] once `stop` is set. The same call goes on from there.
pub fn merge_until<P: AsRef<Path>>(
    catalog: &Catalog,
    shards: &[P],
    out: impl AsRef<Path>,
    force: bool,
    stop: &AtomicBool,
) -> Result<Results> {
    let out = out.as_ref();
    let parts = read_manifests(catalog, shards, out)?;
    let (_, first) = &parts[0];
    let experiment = &first.experiment;
    let workers = Workers::new(None, stop)?;
    let arena = Arena::new(experiment).ok().filter(|_| experiment.is_repeatable());
    let prover = arena.as_ref().map(|arena| Prover::new(arena, &workers).shared_by(parts.len()));

    // Every shard is read through before anything is written.
    let has_moves = parts.iter().all(|(path, part)| part.has_moves_in(path));
    let format = RowFormat::new(first)?;
    let format = if has_moves { format } else { format.without(store::MOVES) };
    for (path, part) in &parts {
        let prover = prover.filter(|_| !part.has_checksums());
        if recover(path, part, &format, prover, |_| {})?.games < part.games_planned() {
            return Err(unfinished(path, part));
        }
        check_stop(&workers)?;
    }

    let mut manifest = Manifest::new(experiment.clone(), Shard::WHOLE, first.command.clone());
    manifest.began_in_format_1 = parts.iter().any(|(_, part)| part.began_in_format_1);
    manifest.files = files_of(catalog, &manifest, has_moves)?;
    let folder =
        Folder::claim(&catalog.registry, &catalog.study_files(), out, &mut manifest, force)?;
    manifest.seconds = parts.iter().map(|(_, part)| part.seconds).sum();
    manifest.threads = first.threads;
    let mut progress = Progress::read(&folder, &manifest, prover)?;

    let mut sources = Vec::new();
    for (path, part) in &parts {
        sources.push(StoredGames::open(path, part, &format)?.known_whole());
    }
    let mut read = |fixture: Fixture| -> Result<GameEntry> {
        check_stop(&workers)?;
        let index = fixture.shard(first.shard.count) as usize - 1;
        let (path, part) = &parts[index];
        let game = sources[index].next(fixture)?.ok_or_else(|| unfinished(path, part))?;
        Ok(if manifest.has_file(store::MOVES) { game } else { game.without_choices() })
    };
    let another_merge = || {
        Error::input(format!(
            "{} holds this run with other games or files than these shards have; choose another folder with --out, or replace it with --force",
            out.display()
        ))
    };
    if manifest.has_file(store::MOVES) && !has_moves {
        return Err(another_merge());
    }
    // A run that the seed cannot repeat has other games each time that it is played.
    let mut schedule = Schedule::new(experiment, Shard::WHOLE);
    let mut merged = StoredGames::open(out, &manifest, &progress.format)?.known_whole();
    for fixture in schedule.by_ref().take(progress.recovered.games as usize) {
        if merged.next(fixture)?.map(|game| game.seats) != Some(read(fixture)?.seats) {
            return Err(another_merge());
        }
    }

    let mut journal = Journal::resume(&folder, &manifest, &progress.format, progress.recovered)?;
    for fixture in schedule {
        let game = read(fixture)?;
        journal.append(&game)?;
        count_stored(&mut progress.tally, &game);
    }
    publish(catalog, &folder, Some(journal.close(true)?), progress.tally, Vec::new())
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
            return Err(Error::input(format!(
                "{} is one of the shards; choose another folder with --out",
                out.display()
            )));
        }
        parts.push((path, Manifest::read(&catalog.registry, &path.join(store::MANIFEST))?));
    }
    check(&parts)?;
    parts.sort_by_key(|(_, manifest)| manifest.shard.index);
    Ok(parts)
}

fn check_stop(workers: &Workers<'_>) -> Result<()> {
    if workers.is_stopped() { Err(Error::Interrupted("interrupted".into())) } else { Ok(()) }
}

fn unfinished(path: &Path, manifest: &Manifest) -> Error {
    let cause = match manifest.file_cut_short(path) {
        Some(file) => format!(": its {file} is cut short"),
        None if manifest.complete && manifest.experiment.record_decisions => {
            ": its games.csv or decisions.csv is cut short".into()
        }
        None if manifest.complete => ": its games.csv is cut short".into(),
        None => String::new(),
    };
    Error::input(format!(
        "shard {} in {} is unfinished{cause}. To finish it:\n  {}",
        manifest.shard,
        path.display(),
        manifest.resume_command_by_file(path)
    ))
}

fn check(parts: &[(&Path, Manifest)]) -> Result<()> {
    let agree = |a: &Manifest, b: &Manifest| match a.difference(b) {
        None if a.shard.count != b.shard.count => Some("another number of shards".into()),
        None if a.experiment.games != b.experiment.games => Some("another number of games".into()),
        difference => difference,
    };
    // The odd one out is the one to name, wherever it stands in the list.
    let support = |own: &Manifest| {
        parts.iter().take(5).filter(|(_, other)| agree(own, other).is_none()).count()
    };
    let usual = parts.iter().take(5).rev().max_by_key(|(_, own)| support(own));
    let (usual_path, usual) =
        usual.ok_or_else(|| Error::input("name the folders of the shards"))?;
    for (i, (path, part)) in parts.iter().enumerate() {
        if let Some(what) = agree(usual, part) {
            return Err(Error::input(format!(
                "{} is a shard of a different run than {} ({what}); `innsight run {} --shard I/N` plays any shard of the latter",
                path.display(),
                usual_path.display(),
                shell_word(&usual_path.join(store::MANIFEST).to_string_lossy())
            )));
        }
        if let Some((twin, _)) = parts[..i].iter().find(|(_, other)| other.shard == part.shard) {
            return Err(Error::input(format!(
                "shard {} is given twice: {} and {}",
                part.shard,
                twin.display(),
                path.display()
            )));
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
        Err(Error::input(format!(
            "{} missing: {}",
            counted(missing.len(), "shard"),
            and_list(missing)
        )))
    }
}
