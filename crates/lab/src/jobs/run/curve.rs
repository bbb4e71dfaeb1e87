//! A tournament's bots, rated on a curve of strength against time.

use innsight_core::input::Entry;
use innsight_core::{Error, ErrorKind, Result, text};

use super::Run;
use crate::catalog::Catalog;
use crate::experiment::Workers;
use crate::jobs::curve::{Curve, DEFAULT_GAMES, Goal};
use crate::store::Folder;

impl Run {
    /// Rates a tournament's bots, two at a time, and writes a folder with the chart of their Elo
    /// against their processor time. Each bot plays [`Run::games`] on average or, with `precision`,
    /// until its rating is within so many Elo.
    ///
    /// When it is stopped, the curve so far is written, and the error is of the kind
    /// [`ErrorKind::Interrupted`].
    pub fn curve(&self, catalog: &Catalog, precision: Option<f64>) -> Result<Curve> {
        let goal = match (precision, self.games) {
            (Some(_), Some(_)) => {
                return Err(Error::input("give --games or --precision, not both"));
            }
            (Some(elo), None) => {
                Goal::Precision(Entry::of_flag("precision", elo).number(1.0..=1000.0)?)
            }
            (None, games) => Goal::Games(games.unwrap_or(DEFAULT_GAMES)),
        };
        let mut run = self.clone();
        let asked = self.resolve(catalog)?.0.experiment;
        let group = asked.group_of(0);
        let table = asked.game.table(Some(&Entry::of_flag("table", group.table)))?;
        if asked.arms.len() > 1 || group.field.is_some() || group.bots.len() < 2 {
            return Err(Error::input(
                "a rating needs two bots or more, and no field or sweep; add another --bot",
            ));
        }
        if !table.seats.contains(&2) || (group.seats != 2 && !asked.positions.is_empty()) {
            return Err(Error::input(
                "ratings come from games of two seats; choose such a --table, or such --positions",
            ));
        }
        self.out.iter().try_for_each(|out| Folder::check_vacant("out", out))?;
        run.seats = Some(2);

        let workers = Workers::new(self.threads, &self.stop)?;
        let experiment = run.plan(catalog, &workers)?.experiment;
        let folder = self.vacant_folder("bench")?;
        let curve = Curve::play(&experiment, goal, folder, &workers, self.monitor())?;
        curve.save()?;
        if workers.is_stopped() {
            let folder = text::inert(&curve.folder.to_string_lossy());
            let message = format!("interrupted; the curve so far is in {folder}");
            return Err(Error::new(ErrorKind::Interrupted, message));
        }
        Ok(curve)
    }
}
