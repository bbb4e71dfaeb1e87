//! Writes a folder's statistics and page, after a run or from its `games.csv`.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::catalog::Catalog;
use crate::experiment::findings::{Layout, Robustness, Tally};
use crate::report::{self as reports, Document, Evidence, SummaryRow, Written};
use crate::store::{self, Folder, Manifest};
use crate::text::counted;

/// A finished results folder.
pub struct Results {
    folder: PathBuf,
    pub(crate) evidence: Evidence,
    pub(crate) document: Document,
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

    /// One row for each arm and bot.
    pub fn summary(&self) -> Vec<SummaryRow> {
        SummaryRow::all(&self.evidence)
    }
}

/// The files that a run will write beside its manifest.
pub(super) fn files_of(
    catalog: &Catalog,
    manifest: &Manifest,
    sensitivity: bool,
) -> Result<Vec<String>> {
    let experiment = &manifest.experiment;
    let optional = [
        (store::DECISIONS, experiment.record_decisions),
        (store::CONTRASTS, experiment.groups.iter().any(|group| group.arms.len() > 1)),
        (store::SENSITIVITY, sensitivity),
    ];
    let always = [store::GAMES, store::SUMMARY, store::COMPARISONS, store::PAGE];
    let of_study = catalog.study_of(experiment)?.map(|study| study.files()).unwrap_or_default();
    Ok(always
        .into_iter()
        .chain(optional.into_iter().filter_map(|(name, wanted)| wanted.then_some(name)))
        .chain(of_study.iter().copied())
        .map(String::from)
        .collect())
}

pub(super) fn publish(
    catalog: &Catalog,
    folder: &Folder,
    manifest: Option<Manifest>,
    tally: Tally,
    warnings: Vec<String>,
) -> Result<Results> {
    let extra = |name: &str| {
        let listed = manifest
            .as_ref()
            .is_some_and(|manifest| manifest.files.iter().any(|file| file == name));
        Some(folder.path.join(name)).filter(|path| listed && path.exists())
    };
    let samples = extra(store::SENSITIVITY)
        .map(|path| store::read_samples(&path, &tally.layout))
        .transpose()?;
    let measurements =
        extra(store::MEASUREMENTS).map(|path| store::read_measurements(&path)).transpose()?;
    let findings = tally.findings();
    let robustness = samples.map(|samples| Robustness::new(&findings, &samples));
    let evidence = Evidence {
        manifest,
        findings,
        robustness,
        measurements: measurements.unwrap_or_default(),
        warnings,
    };
    let mut study = Written::default();
    if let Some(experiment) = evidence.experiment()
        && let Some(method) = catalog.study_of(experiment)?
    {
        study = method.write(experiment, &evidence)?;
    }
    let tables = std::mem::take(&mut study.files);
    let document = reports::compose(&evidence, study, catalog.game_sections(&evidence))?;
    for (name, grid) in reports::csv::files(&evidence).into_iter().chain(tables) {
        folder.write(name, &grid.to_csv())?;
    }
    folder.write(store::PAGE, &reports::html::page(&document)?)?;
    Ok(Results { folder: folder.path.clone(), evidence, document })
}

/// Rebuilds the statistics and the page of a results folder from its `games.csv`. It starts no bot.
pub fn report(catalog: &Catalog, folder: impl AsRef<Path>) -> Result<Results> {
    let folder = Folder::open(folder.as_ref())?;
    let path = folder.path.join(store::MANIFEST);
    let manifest = path.exists().then(|| Manifest::read(&catalog.registry, &path)).transpose()?;
    let layout = manifest.as_ref().map(|manifest| Layout::of(&manifest.experiment)).transpose()?;
    let may_be_torn = manifest.as_ref().is_some_and(|manifest| !manifest.complete);
    let mut loaded = store::load_games(&folder.path.join(store::GAMES), layout, may_be_torn)?;
    let mut warnings = Vec::new();
    if loaded.incomplete > 0 {
        warnings.push(format!(
            "{} lacked a row for some seat, and did not count.",
            counted(loaded.incomplete, "game")
        ));
    }
    if !loaded.as_expected {
        let cause = if manifest.is_some() {
            "The names in games.csv are not those in run.json"
        } else {
            "There is no run.json"
        };
        warnings.push(format!("{cause}, so the rules behind these games are not known."));
    }
    loaded.tally.close_deals();
    let manifest = manifest.filter(|_| loaded.as_expected).map(|manifest| Manifest {
        games_played: loaded.tally.games(),
        complete: loaded.tally.games() >= manifest.games_planned() || loaded.tally.is_decided(),
        ..manifest
    });
    publish(catalog, &folder, manifest, loaded.tally, warnings)
}
