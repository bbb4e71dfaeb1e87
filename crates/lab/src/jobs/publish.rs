//! Writes a folder's statistics and page, after a run or from its `games.csv`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use innsight_core::input::read_text;
use innsight_core::text::counted;
use innsight_core::{Result, limits};

use crate::catalog::Catalog;
use crate::experiment::Schedule;
use crate::experiment::findings::{Robustness, Tally};
use crate::grid::Grid;
use crate::report::claims::{self, Claim, Unknowns};
use crate::report::{self as reports, Document, Evidence, SummaryRow, Written};
use crate::store::{self, Folder, Manifest, StoredMoves};

/// A finished results folder.
pub struct Results {
    folder: PathBuf,
    pub evidence: Evidence,
    pub document: Document,
    /// The rows of `claims.csv`.
    pub claims: Vec<Claim>,
}

impl Results {
    /// The folder, which holds `games.csv`, `summary.csv`, `comparisons.csv` and `report.html`.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The answer in plain sentences, followed by the warnings that go with it.
    pub fn answer(&self) -> Vec<String> {
        [&self.document.answer[..], &self.document.warnings].concat()
    }

    /// What each bot's decisions cost, in each arm. It is empty for a run that did not record that.
    pub fn costs(&self) -> Grid {
        let run = self.evidence.manifest.as_ref();
        run.map_or_else(|| Grid::new(["arm"], []), |run| run.costs.grid(&run.experiment))
    }

    /// One row for each arm and bot.
    pub fn summary(&self) -> Vec<SummaryRow> {
        SummaryRow::all(&self.evidence)
    }
}

/// The files that a run will write beside its manifest.
pub(super) fn files_of(catalog: &Catalog, manifest: &Manifest, moves: bool) -> Result<Vec<String>> {
    let experiment = &manifest.experiment;
    let mut files =
        vec![store::GAMES, store::SUMMARY, store::COMPARISONS, store::BREAKDOWN, store::PAGE];
    if moves {
        files.push(store::MOVES);
    }
    if experiment.record_decisions {
        files.push(store::DECISIONS);
    }
    if experiment.groups.iter().any(|group| group.arms.len() > 1) {
        files.push(store::CONTRASTS);
    }
    let study = catalog.study_of(experiment)?;
    let is_over_rulesets = !experiment.rulesets.all().is_empty();
    if is_over_rulesets {
        files.push(store::RULESETS);
    }
    if is_over_rulesets || (study.is_some() && !experiment.game.ruleset()?.prior().is_certain()) {
        files.push(store::CLAIMS);
    }
    files.extend(study.iter().flat_map(|study| study.files()));
    Ok(files.into_iter().map(String::from).chain(manifest.assets().into_keys()).collect())
}

pub(super) fn publish(
    catalog: &Catalog,
    folder: &Folder,
    manifest: Option<Manifest>,
    tally: Tally,
    mut warnings: Vec<String>,
) -> Result<Results> {
    let extra = |name: &str| {
        let is_listed = manifest.as_ref().is_some_and(|manifest| manifest.has_file(name));
        Some(folder.path.join(name)).filter(|path| is_listed && path.exists())
    };
    for name in [store::SENSITIVITY, store::MEASUREMENTS] {
        if extra(name).is_some() && folder.was_changed(name) {
            warnings.push(format!("{name} was changed after the run wrote it."));
        }
    }
    let samples = extra(store::SENSITIVITY)
        .map(|path| store::read_samples(&path, &tally.layout))
        .transpose()?;
    let measurements =
        extra(store::MEASUREMENTS).map(|path| store::read_measurements(&path)).transpose()?;
    let method = manifest.as_ref().map(|manifest| catalog.study_of(&manifest.experiment));
    let method = method.transpose()?.flatten();
    let mut measured = BTreeMap::new();
    for &name in method.map(|method| method.files()).unwrap_or_default() {
        if let Some(path) = extra(name) {
            measured.insert(name, read_text(&path, limits::MANIFEST_BYTES)?);
        }
    }
    let findings = tally.findings();
    let robustness = samples.map(|samples| Robustness::new(&findings, &samples));
    let evidence = Evidence {
        unknowns: manifest.as_ref().map(|run| Unknowns::of(&run.experiment)).unwrap_or_default(),
        manifest,
        findings,
        robustness,
        measurements: measurements.unwrap_or_default(),
        measured,
        warnings,
    };
    let mut study = Written::default();
    if let Some(experiment) = evidence.experiment()
        && let Some(method) = method
    {
        study = method.write(experiment, &evidence)?;
    }
    let mut tables = std::mem::take(&mut study.files);
    if evidence.manifest.as_ref().is_some_and(|run| run.has_file(store::CLAIMS)) {
        if study.claims.is_empty() {
            study.claims = claims::general(&evidence);
        }
        tables.push((store::CLAIMS, claims::grid(&study.claims)));
    }
    let claims = study.claims.clone();
    let document = reports::compose(&evidence, study, catalog.game_sections(&evidence));
    let tables = reports::csv::files(&evidence).into_iter().chain(tables);
    let mut files: Vec<(&str, String)> = tables.map(|(name, grid)| (name, grid.to_csv())).collect();
    files.push((store::PAGE, reports::html::page(&document)?));
    folder.write(&files)?;
    Ok(Results { folder: folder.path.clone(), evidence, document, claims })
}

/// Rebuilds the statistics and the page of a results folder from its `games.csv`. It starts no bot,
/// and refuses to replace a file that innsight did not write, or that has been changed since.
///
/// With `force` it replaces the statistics and the page, whoever wrote them. Setting `stop`
/// interrupts it.
pub fn report(
    catalog: &Catalog,
    folder: impl AsRef<Path>,
    force: bool,
    stop: &AtomicBool,
) -> Result<Results> {
    let (folder, manifest) = Folder::open(catalog, folder.as_ref(), force)?;
    let loaded = store::load_games(&folder.path.join(store::GAMES), manifest.as_ref(), stop)?;
    let mut warnings = Vec::new();
    if loaded.incomplete > 0 {
        warnings.push(format!(
            "{} lacked a row for some seat, and did not count.",
            counted(loaded.incomplete, "game")
        ));
    }
    let odd_cells =
        loaded.odd_cells.iter().map(|cell| format!("A column is left out of the means. {cell}."));
    warnings.extend(reports::warnings::first_few(odd_cells.collect()));
    if manifest.is_none() {
        warnings
            .push("There is no run.json, so the rules behind these games are not known.".into());
    } else if !loaded.has_its_names {
        warnings.push("The rows of games.csv are not this run's own: their names are not those in run.json, so the rules behind these games are not known.".into());
    } else if !loaded.has_its_rows {
        warnings.push("The rows of games.csv are not this run's own: they were changed after it wrote them, or come from another run. The rules, bots and seed named here may not be theirs.".into());
    }
    let mut tally = loaded.tally;
    if let Some(manifest) = manifest.as_ref().filter(|_| loaded.has_its_rows) {
        // The statistics need no moves, so a damaged file of them does not stop the report.
        if let Err(error) = add_records(&mut tally, &folder.path, manifest) {
            warnings.push(format!("The stored moves were not used: {error}."));
        }
    }
    let manifest = manifest.filter(|_| loaded.has_its_names).map(|mut manifest| {
        let is_as_it_ended = manifest.complete && tally.games() == manifest.games_played;
        manifest.complete =
            is_as_it_ended || tally.games() >= manifest.games_planned() || tally.is_decided();
        manifest.games_played = tally.games();
        manifest
    });
    publish(catalog, &folder, manifest, tally, warnings)
}

/// Gives `tally` the moves of its games, from which it tells whether they repeat each other.
fn add_records(tally: &mut Tally, folder: &Path, manifest: &Manifest) -> Result<()> {
    let fixtures = Schedule::new(&manifest.experiment, manifest.shard).take(tally.games() as usize);
    for (fixture, choices) in
        fixtures.zip(StoredMoves::open(folder, manifest)?.into_iter().flatten())
    {
        tally.add_record(fixture.arm, &choices?);
    }
    Ok(())
}
