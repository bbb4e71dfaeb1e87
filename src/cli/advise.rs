//! `innsight advise`.

use std::path::PathBuf;
use std::sync::Arc;

use innsight_core::game::Metric;
use innsight_core::input::Entry;
use innsight_core::{Result, limits};
use innsight_engine::advice::{Effort, Question, Situation};
use innsight_engine::erased::GameState;
use innsight_lab::catalog::{Adviser, Catalog, ListedGame};
use innsight_lab::experiment::Workers;
use innsight_lab::jobs::handicap::level_table;
use innsight_lab::store::SavedGame;

use super::flags::{FitFlag, FormatFlag, RuleFlags, SeedFlag, ThreadsFlag, metric, whole};
use super::signals::interrupt;
use super::{examples, output};
use crate::advice::{Advised, DEFAULT_TIME};

/// The work that a seeded answer does by default: about two seconds of two cores.
const SEEDED_POSITIONS: u64 = 2_000_000;

/// Whose advice is given, and by what it ranks.
#[derive(clap::Args)]
pub(super) struct AdviserFlags {
    /// What ranks the moves first: the share of the win, or the score. In solo play it is always the score
    #[arg(long, default_value = "win", value_parser = metric(), ignore_case = true)]
    pub(super) metric: Metric,
    /// The bot that looks ahead [default: expert, or mcts in a game without a network]
    #[arg(long, value_name = "SPEC")]
    bot: Option<String>,
    #[command(flatten)]
    fit: FitFlag,
}

impl AdviserFlags {
    pub(super) fn adviser(
        &self,
        game: &Arc<ListedGame>,
        table: &dyn GameState,
        workers: &Workers<'_>,
    ) -> Result<Adviser> {
        let adviser = game.adviser(table, Entry::of_option("bot", self.bot.as_ref()).as_ref())?;
        self.fit.fit_adviser(game, adviser, table, workers)
    }
}

/// Rank the moves in a position
#[derive(clap::Args)]
#[command(after_help = examples::ADVISE)]
pub(super) struct Args {
    /// A position file, a saved game, or a real game that the board follows
    file: PathBuf,
    /// How long to think, such as 500ms [default: 2s; with --seed, a fixed amount of work instead]
    #[arg(long, conflicts_with = "iterations", allow_hyphen_values = true)]
    time: Option<String>,
    /// Playouts to share between the moves
    #[arg(long, value_name = "N", value_parser = whole(1..=limits::ITERATIONS), allow_hyphen_values = true)]
    iterations: Option<u64>,
    #[command(flatten)]
    adviser: AdviserFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    threads: ThreadsFlag,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    fn effort(&self) -> Result<Effort> {
        Ok(match (&self.time, self.iterations, self.seed.seed) {
            (Some(time), ..) => Effort::Time(Entry::of_flag("time", time).duration()?),
            (None, Some(playouts), _) => Effort::Playouts(playouts),
            (None, None, Some(_)) => Effort::Positions(SEEDED_POSITIONS),
            (None, None, None) => Effort::Time(DEFAULT_TIME),
        })
    }

    fn open(
        &self,
        catalog: &Catalog,
        seed: u64,
        workers: &Workers<'_>,
    ) -> Result<(Arc<ListedGame>, Situation)> {
        let file = Entry::from_file(&self.file)?;
        if !SavedGame::is_one(&file) {
            let (file, game, mut rules) = self.rules.position(catalog, &self.file)?;
            let table = game.position(&Arc::new(rules.clone()), &file, seed)?.state;
            level_table(&game, &mut rules, table.table(), table.seats(), workers)?;
            let situation = Situation::read(&***game, rules, &file, seed)?;
            return Ok((game, situation));
        }
        if self.rules.rules.is_some() || !self.rules.set.is_empty() {
            return Err(file.error("a saved game keeps its own rules; leave out --rules and --set"));
        }
        let saved = SavedGame::from_entry(catalog, &file)?;
        let table = saved.own_decision().map_err(|error| file.locate(error))?;
        Ok((saved.game.clone(), Situation::at(table)))
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let effort = self.effort()?;
        // A timed answer cannot be repeated, so it has no use for a seed to print.
        let seed = match effort {
            Effort::Time(_) => self.seed.seed.unwrap_or(0),
            _ => self.seed.or_fresh(),
        };
        let stop = interrupt();
        let workers = Workers::new(self.threads.get(), &stop)?;
        let (game, situation) = self.open(catalog, seed, &workers)?;
        let adviser = self.adviser.adviser(&game, situation.table(), &workers)?;
        let question = Question { effort, metric: self.adviser.metric, seed, stop: &stop };
        let advised = Advised::ask(situation, adviser, &question, &workers)?;
        output::choose(self.format.format, || advised.text(), &advised.grid(), || advised.json())
    }
}
