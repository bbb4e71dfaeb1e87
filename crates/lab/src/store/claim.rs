//! Claims a folder for a run, so that no other run and none of the user's files is harmed.

use std::fs;
use std::path::Path;

use innsight_core::{Error, ErrorKind, Result};

use super::ledger::Ledger;
use super::save::sync_folder_of;
use super::*;
use crate::catalog::Catalog;

/// The names that any run may write beside its data files. Studies and bots' assets add others.
const DERIVED_FILES: [&str; 9] =
    [SUMMARY, COMPARISONS, CONTRASTS, BREAKDOWN, CLAIMS, RULESETS, SENSITIVITY, MEASUREMENTS, PAGE];

impl Folder {
    /// Claims `path` for the run `wanted`, which takes over the progress of the same run if that is
    /// there. With `force`, the files of whatever run is there are removed first.
    pub fn claim(
        catalog: &Catalog,
        path: &Path,
        wanted: &mut Manifest,
        force: bool,
    ) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(Error::new(
                ErrorKind::Conflict,
                format!("{} is not a folder; choose another with --out", path.display()),
            ));
        }
        fs::create_dir_all(path).map_err(|e| Error::writing(path, e))?;
        sync_folder_of(path);
        let mut folder = Self::lock(path)?;
        let manifest = path.join(MANIFEST);
        let has_run = manifest.exists();
        let mut to_write = wanted.files.clone();
        if has_run && force {
            folder.found = Manifest::files_listed_in(&manifest)?;
            to_write.retain(|name| !folder.found.contains(name));
        } else if has_run {
            let found = Manifest::read(catalog, &manifest)?;
            check_same_run(&found, wanted, path)?;
            folder.found.clone_from(&found.files);
            wanted.take_over(found, path);
            to_write.retain(|name| wanted.has_file(name));
        }
        folder.check_nothing_is_in_the_way(&to_write, wanted)?;
        if has_run && force {
            folder.remove_run(&catalog.study_files())?;
        }
        Ok(folder)
    }

    /// Looks before a game is played, and not only when the files are due.
    fn check_nothing_is_in_the_way(&self, names: &[String], run: &Manifest) -> Result<()> {
        let ledger = Ledger::read(&self.path);
        let assets = run.assets();
        for name in names {
            let is_there = self.path.join(name).metadata().is_ok_and(|file| file.len() > 0);
            if !DATA_FILES.contains(&name.as_str()) {
                self.check_replaceable(&ledger, name, assets.get(name).copied())?;
            } else if is_there && !self.found.contains(name) {
                return Err(Error::new(
                    ErrorKind::Conflict,
                    format!(
                        "{} holds a {name} that no run.json there accounts for, so it is left alone; move it, or choose another folder with --out",
                        self.path.display()
                    ),
                ));
            }
        }
        Ok(())
    }

    /// A `run.json` may come from anywhere, so a name is not removed only because it is listed.
    fn remove_run(&mut self, study_files: &[&str]) -> Result<()> {
        let ledger = Ledger::read(&self.path);
        let known = [&DATA_FILES[..], &DERIVED_FILES, study_files].concat();
        let listed = std::mem::take(&mut self.found);
        for name in known.iter().copied().chain(listed.iter().map(String::as_str)) {
            let is_listed = known.contains(&name) && listed.iter().any(|file| file == name);
            let is_in_this_folder = Path::new(name).file_name() == Some(name.as_ref());
            if is_listed || (is_in_this_folder && ledger.proves(name)) {
                self.remove(name)?;
            }
        }
        // This goes last, so that a kill above leaves a folder that is still known as a run.
        self.remove(MANIFEST)
    }
}

fn check_same_run(found: &Manifest, wanted: &Manifest, path: &Path) -> Result<()> {
    let difference = match found.difference(wanted) {
        Some(difference) => difference,
        None if found.shard != wanted.shard => format!("shard {}", found.shard),
        None if found.games_planned() > wanted.games_planned() => {
            format!("more games: --games {}", found.experiment.games)
        }
        None => return Ok(()),
    };
    let way_on = match found.has_earlier_bots() {
        true => "Only the release that began that run can go on with it.".into(),
        false => format!("To go on with that run:\n  {}", found.resume_command_by_file(path)),
    };
    Err(Error::new(
        ErrorKind::Conflict,
        format!(
            "{} holds a different run ({difference}); choose another folder with --out, or replace that run with --force. {way_on}",
            path.display()
        ),
    ))
}
