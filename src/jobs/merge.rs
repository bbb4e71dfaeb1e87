//! Joins the shards of a run.

use std::path::Path;

use super::play_games::Resumed;
use super::publish::{Results, files_of, publish};
use crate::catalog::Catalog;
use crate::experiment::{Schedule, Shard};
use crate::store::{self, Folder, Manifest, Rows, StoredGames};
use crate::text::{and_list, counted};
use crate::{Error, Result};

/// Joins the folders of all the shards of one run into `out`, whose games are then byte for byte
/// those of the run played whole. A missing, repeated, unfinished or foreign shard is refused by
/// name. `force` replaces another run in `out`.
pub fn merge<P: AsRef<Path>>(
    catalog: &Catalog,
    shards: &[P],
    out: impl AsRef<Path>,
    force: bool,
) -> Result<Results> {
    let out = out.as_ref();
    let mut parts: Vec<(&Path, Manifest)> = Vec::new();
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
    let first = &parts[0].1;
    let (experiment, format) = (&first.experiment, Rows::new(&first.experiment));
    // Every shard is read through before anything is written.
    for (path, manifest) in &parts {
        let mut stored = StoredGames::open(path, experiment, &format)?;
        for fixture in Schedule::new(experiment, manifest.shard) {
            stored.next(&fixture)?.ok_or_else(|| unfinished(path, manifest))?;
        }
        stored.expect_end()?;
    }

    let mut manifest = Manifest::new(experiment.clone(), Shard::WHOLE, first.command.clone());
    manifest.files = files_of(catalog, &manifest, false)?;
    let folder =
        Folder::claim(&catalog.registry, &catalog.study_files(), out, &mut manifest, force)?;
    let mut resumed = Resumed::open(&folder, &manifest, &format)?;
    let open = |(path, _): &(&Path, Manifest)| StoredGames::open(path, experiment, &format);
    let mut sources: Vec<StoredGames<'_>> = parts.iter().map(open).collect::<Result<_>>()?;
    for fixture in Schedule::new(experiment, Shard::WHOLE) {
        let part = fixture.shard(first.shard.count) as usize - 1;
        let (seats, decisions) = sources[part]
            .next(&fixture)?
            .ok_or_else(|| unfinished(parts[part].0, &parts[part].1))?;
        if resumed.schedule.next_if_eq(&fixture).is_some() {
            resumed.append(&fixture, &seats, &format.game(&fixture, &seats), &decisions)?;
        }
    }
    resumed.journal.flush()?;
    let tally = resumed.tally;
    (manifest.games_played, manifest.complete) = (tally.games(), true);
    manifest.seconds = parts.iter().map(|(_, part)| part.seconds).sum();
    manifest.threads = first.threads;
    folder.write(store::MANIFEST, &manifest.to_text())?;
    publish(catalog, &folder, Some(manifest), tally, Vec::new())
}

fn unfinished(path: &Path, manifest: &Manifest) -> Error {
    Error::input(format!(
        "shard {} in {} is unfinished; run its command again to finish it",
        manifest.shard,
        path.display()
    ))
}

fn check(parts: &[(&Path, Manifest)]) -> Result<()> {
    let agree = |a: &Manifest, b: &Manifest| match a.difference(b) {
        None if a.shard.count != b.shard.count => Some("another number of shards"),
        None if a.experiment.games != b.experiment.games => Some("another number of games"),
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
                "{} is a shard of a different run than {} ({what})",
                path.display(),
                usual_path.display()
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
        if !part.complete {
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
