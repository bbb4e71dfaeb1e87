//! `innsight advise`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::examples;
use super::flags::{FormatFlag, RuleFlags, SeedFlag, ThreadsFlag, interrupt, whole};
use super::output;
use crate::advice::{Advice, Effort, Question, Ranked};
use crate::catalog::Catalog;
use crate::experiment::Workers;
use crate::game::Metric;
use crate::grid::{Grid, number, row};
use crate::input::Entry;
use crate::registry::{Adviser, GameKind, GameState, Situation};
use crate::report::advice::{describe, method, verdict};
use crate::report::terminal::wrapped;
use crate::store::SavedGame;
use crate::text::and_list;
use crate::{Result, limits};

const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The work that a seeded answer does by default: about two seconds of two cores.
const SEEDED_POSITIONS: u64 = 2_000_000;

/// Whose advice is given, and by what it ranks.
#[derive(clap::Args)]
pub(super) struct AdviserFlags {
    /// What ranks the moves first: the share of the win, or the score. Alone, it is always the score
    #[arg(long, default_value = "win", value_parser = Metric::NAMES, ignore_case = true)]
    metric: String,
    /// The bot that looks ahead [default: expert, or mcts in a game without a network]
    #[arg(long, value_name = "SPEC")]
    bot: Option<String>,
}

impl AdviserFlags {
    pub(super) fn metric(&self) -> Metric {
        if self.metric.eq_ignore_ascii_case(Metric::Score.name()) {
            Metric::Score
        } else {
            Metric::Win
        }
    }

    pub(super) fn adviser(
        &self,
        game: &(dyn GameKind + 'static),
        table: &dyn GameState,
    ) -> Result<Adviser> {
        game.adviser(table, self.bot.as_ref().map(|spec| Entry::of_flag("bot", spec)).as_ref())
    }
}

/// Rank the moves in a position
#[derive(clap::Args)]
#[command(after_help = examples::ADVISE)]
pub(super) struct Args {
    /// A position file, or a saved game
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

fn notes(situation: &Situation, advice: &Advice, adviser: &Adviser) -> Vec<String> {
    let mut notes = situation.doubts.clone();
    notes.push(method(advice, &adviser.name));
    if !situation.sampled.is_empty() {
        notes.push(format!("Left out, and so sampled: {}.", and_list(&situation.sampled)));
    }
    if situation.table.rules().iter().any(|rule| rule.provenance.is_uncertain()) {
        notes.push("Some rules are assumed; `innsight rules` shows which.".into());
    }
    notes.extend(situation.table.caveats());
    if !advice.is_exact() {
        notes.extend(advice.caveats.iter().cloned());
    }
    notes
}

fn grid(advice: &Advice) -> Grid {
    let columns = [
        "move", "value", "low", "high", "visits", "win", "win_low", "win_high", "close", "reason",
        "notation", "exact", "facts",
    ];
    let line = |mv: &Ranked| {
        row![
            mv.text,
            number(mv.score.value),
            number(mv.score.low),
            number(mv.score.high),
            mv.playouts,
            number(mv.win.value),
            number(mv.win.low),
            number(mv.win.high),
            mv.close,
            mv.reason,
            mv.notation,
            mv.exact,
            mv.facts,
        ]
    };
    Grid::new(columns, advice.moves.iter().map(line))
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

    fn open(&self, catalog: &Catalog, seed: u64) -> Result<(Arc<dyn GameKind>, Situation)> {
        let file = Entry::from_file(&self.file)?;
        if !SavedGame::is_one(&file) {
            let (file, game, rules) = self.rules.position(catalog, &self.file)?;
            let situation = game.situation(&rules, &file, seed)?;
            return Ok((game, situation));
        }
        if self.rules.rules.is_some() || !self.rules.set.is_empty() {
            return Err(file.error("a saved game keeps its own rules; leave out --rules and --set"));
        }
        let saved = SavedGame::from_entry(&catalog.registry, &file)?;
        let table = saved.session.state();
        match table.to_move() {
            None => Err(file.error("there is nothing to decide: the game is over; `innsight replay --review` goes through it")),
            Some(mover) if mover != saved.seat => Err(file.error(format!("the next decision is seat {mover}'s, not yours"))),
            Some(_) => Ok((saved.game.clone(), Situation::at(table))),
        }
    }

    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let effort = self.effort()?;
        // A timed answer cannot be repeated, so it has no use for a seed to print.
        let seed = match effort {
            Effort::Time(_) => self.seed.seed.unwrap_or(0),
            _ => self.seed.or_fresh(),
        };
        let (game, situation) = self.open(catalog, seed)?;
        let adviser = self.adviser.adviser(&*game, &*situation.table)?;
        let stop = interrupt();
        let question = Question { effort, metric: self.adviser.metric(), seed, stop: &stop };
        let workers = Workers::new(self.threads.get(), &stop)?;
        let advice =
            workers.pool.install(|| situation.advise(&adviser.bot, &question, &mut |_| {}))?;
        if workers.is_stopped() {
            return Err(crate::Error::Interrupted("interrupted".into()));
        }

        let notes = notes(&situation, &advice, &adviser);
        let grid = grid(&advice);
        let text = || {
            let mut out = String::new();
            if !situation.forced.is_empty() {
                out += &wrapped(
                    &format!("First, with no choice: {}.", situation.forced.join("; ")),
                    "",
                );
                out += "\n";
            }
            out += &describe(&advice, game.unit(), usize::MAX, |place, _| place + 1);
            out += "\n";
            out.extend(notes.iter().map(|note| wrapped(note, "! ")));
            out
        };
        let json = || {
            json!({
                "moves": grid.to_json(),
                "exact": advice.is_exact(),
                "verdict": verdict(&advice, game.unit()),
                "forced": situation.forced,
                "notes": notes,
                "metric": advice.metric,
                "bot": adviser.name,
            })
        };
        output::choose(self.format.format, text, &grid, json)
    }
}
