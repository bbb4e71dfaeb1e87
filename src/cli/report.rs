//! `innsight report`.

use std::path::{Path, PathBuf};

use innsight_core::{Error, Result};
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs::{self, Results};
use innsight_lab::report::{claims, csv, markdown};
use innsight_lab::store::{self, Folder, SaveFile};

use super::flags::FormatFlag;
use super::signals::interrupt;
use super::{examples, output};

/// Rebuild the statistics and the page from games.csv
#[derive(clap::Args)]
#[command(after_help = examples::REPORT)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write the findings to this new folder, as Markdown with SVG charts and the small CSV files
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Replace statistics and a page that innsight did not write, or that were changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: FormatFlag,
}

fn export(results: &Results, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|e| Error::writing(folder, e))?;
    let mut files = markdown::files(&results.document)?;
    let tables =
        csv::files(&results.evidence).into_iter().filter(|(_, grid)| !grid.rows.is_empty());
    files.extend(tables.map(|(name, grid)| (name.into(), grid.to_csv())));
    if !results.claims.is_empty() {
        files.push((store::CLAIMS.into(), claims::grid(&results.claims).to_csv()));
    }
    if !results.evidence.measurements.is_empty() {
        files.push((
            store::MEASUREMENTS.into(),
            store::measurements_grid(&results.evidence.measurements).to_csv(),
        ));
    }
    files.iter().try_for_each(|(name, content)| SaveFile::vacant(&folder.join(name)).save(content))
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        self.export.iter().try_for_each(|folder| Folder::check_vacant("export", folder))?;
        let results = jobs::report(catalog, &self.folder, self.force, &interrupt())?;
        self.export.iter().try_for_each(|folder| export(&results, folder))?;
        output::results(&results, self.format.format)
    }
}
