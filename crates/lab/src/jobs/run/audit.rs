//! A tournament's game and rules, searched for what is broken.

use std::time::{Duration, Instant};

use innsight_core::{Error, Result, text};

use super::Run;
use crate::catalog::Catalog;
use crate::experiment::{Arena, Experiment, Workers};
use crate::jobs::Monitor;
use crate::jobs::audit::{Audit, Auditor, DEFAULT_TIME};
use crate::jobs::fit::{Fit, give};
use crate::store::Folder;

impl Run {
    /// Looks for loops, limits, dominant and idle cards and moves, and uneven sides, and writes a
    /// folder with the page and a saved game for each finding. The player is the tournament's bot
    /// or, if it has none, the strongest quick one. It plays about [`Run::games`], or for `time`.
    pub fn audit(&self, catalog: &Catalog, time: Option<Duration>) -> Result<Audit> {
        if time.is_some() && self.games.is_some() {
            return Err(Error::input("give --games or --time, not both"));
        }
        let started = Instant::now();
        let (setting, chosen) = self.resolve_one_player(catalog)?;
        self.out.iter().try_for_each(|out| Folder::check_vacant("out", out))?;
        let table = setting.table(0, None)?;
        let player = match chosen {
            Some(bot) => bot,
            None => setting.game.adviser(&*table, None)?.spec,
        };
        let mut experiment = setting.with_players(vec![player.clone()], Some(player))?;
        Arena::new(&experiment)?;
        let workers = Workers::new(self.threads, &self.stop)?;
        self.fit_with_practice(&mut experiment, &workers)?;
        self.make_ready(&mut experiment, None, &workers)?;

        let auditor = Auditor::new(&experiment, &workers, self.monitor())?;
        let games = match self.games {
            Some(games) => games,
            None => {
                // However long the fit took, the audit itself gets half of the time.
                let time = time.unwrap_or(DEFAULT_TIME);
                auditor.games_in(time.saturating_sub(started.elapsed()).max(time / 2))?
            }
        };
        let mut command = auditor.command(games)?;
        if let Some(bot) = self.only_bot() {
            command += &format!(" --bot {}", text::shell_word(bot));
        }
        if self.table.is_some() || self.seats.is_some() {
            command += &format!(" --table {} --seats {}", table.table(), table.seats());
        }
        if self.no_fit {
            command += " --no-fit";
        }
        let found = auditor.search(games, self.table.is_none() && self.seats.is_none())?;
        found.publish(&auditor, self.vacant_folder("audit")?, command)
    }

    fn fit_with_practice(&self, experiment: &mut Experiment, workers: &Workers<'_>) -> Result<()> {
        let practice =
            Auditor::new(experiment, workers, Monitor { verbose: false })?.practice_tables();
        let (table, bots) = (experiment.table(0, None)?, &experiment.arms[0].bots);
        let fit = Fit::with_practice(&experiment.game, bots, &*table, &practice)?;
        if let Some(fit) = fit.filter(|_| !self.no_fit && !practice.is_empty()) {
            let fitted = fit.network(workers, self.monitor(), self.progress.as_ref())?;
            experiment.bots_mut().for_each(|bot| give(bot, &fitted));
        }
        Ok(())
    }
}
