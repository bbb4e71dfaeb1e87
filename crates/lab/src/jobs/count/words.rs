//! The counts, as tables.

use std::collections::BTreeSet;

use innsight_core::Result;
use innsight_core::text::{counted, inert, shell_word};
use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Counter, Endings, Tally};
use crate::catalog::Printout;
use crate::experiment::Experiment;
use crate::grid::{Grid, interval_cells, number, row};
use crate::report::command::rule_flags;
use crate::report::phrases::{estimate, fixed, percent};
use crate::report::{Block, Document, Section};
use crate::stats::Interval;

#[rustfmt::skip]
const COLUMNS: [&str; 13] = [
    "pattern", "arm", "bot", "games", "per_game", "per_game_low", "per_game_high",
    "games_with", "score_with", "win_with", "games_without", "score_without", "win_without",
];
const NO_CAUSE: &str = "These figures show no cause: a player may make a move because it is already ahead, or behind. The `innsight ask` under each table tests that.";

impl Endings {
    fn games(&self) -> u64 {
        self.score.sums().values()
    }

    /// The mean score and the share of wins, if there are any such games.
    fn means(&self) -> Option<[Interval; 2]> {
        let [score, win] = [self.score, self.win].map(|mean| mean.sums().moments(1.0));
        (self.games() > 0).then(|| [score.interval(), win.rate_interval()])
    }
}

impl Tally {
    fn games(&self) -> u64 {
        self.with.games() + self.without.games()
    }

    fn mean(&self) -> Interval {
        self.per_game.sums().moments(1.0).interval().clamped(0.0, f64::INFINITY)
    }

    fn in_round(&self, round: u32) -> f64 {
        self.by_round.get(&round).map_or(0.0, |&moves| moves as f64 / self.games() as f64)
    }
}

/// One tally with its names.
struct Line<'a> {
    arm: &'a str,
    bot: &'a str,
    has_rivals: bool,
    tally: &'a Tally,
}

impl Line<'_> {
    fn cells(&self, pattern: &str, rounds: &BTreeSet<u32>) -> Vec<Json> {
        let mut cells = row![pattern, self.arm, self.bot, self.tally.games()];
        cells.extend(interval_cells(self.tally.mean()));
        for endings in [&self.tally.with, &self.tally.without] {
            let [score, win] = endings
                .means()
                .map(|means| means.map(|mean| number(mean.value)))
                .unwrap_or_default();
            cells.extend([
                endings.games().into(),
                score,
                if self.has_rivals { win } else { Json::Null },
            ]);
        }
        cells.extend(rounds.iter().map(|&round| number(self.tally.in_round(round))));
        cells
    }
}

/// The two tables of one pattern: how often, and how the games ended.
fn tables(lines: &[Line<'_>], rounds: &BTreeSet<u32>, experiment: &Experiment) -> [Grid; 2] {
    let header = ["arm", "bot", "times a game"].map(String::from);
    let mut often = Grid::new(
        header.into_iter().chain(rounds.iter().map(|round| format!("round {round}"))),
        [],
    );
    let mut ended = Grid::new(["arm", "bot", "", "games", experiment.game.unit(), "wins"], []);
    for line in lines {
        let arm = Some(line.arm).filter(|_| experiment.arms.len() > 1);
        let mut cells = row![arm, line.bot, estimate(line.tally.mean())];
        cells.extend(rounds.iter().map(|&round| fixed(line.tally.in_round(round), 2).into()));
        often.rows.push(cells);
        for (label, endings) in [("with it", &line.tally.with), ("without", &line.tally.without)] {
            let Some([score, win]) = endings.means() else { continue };
            let win = line.has_rivals.then(|| percent(win));
            ended.rows.push(row![arm, line.bot, label, endings.games(), estimate(score), win]);
        }
    }
    [often, ended].map(Grid::without_empty_columns)
}

/// The command that measures what `pattern` is worth, at the table of the first arm.
fn ask(pattern: &str, experiment: &Experiment) -> Result<String> {
    let group = experiment.group_of(0);
    Ok(format!(
        "innsight ask {} --game {} --table {} --seats {}{}",
        shell_word(&format!("never {pattern}")),
        experiment.game.name(),
        group.table,
        group.seats,
        rule_flags(&experiment.game, &experiment.rules)?
    ))
}

pub(super) fn printout(counter: &Counter<'_>, games: u64) -> Result<Printout> {
    let experiment = counter.experiment;
    // A game without rounds is always in round 0.
    let rounds = counter.tallies.values().flat_map(|tally| tally.by_round.keys().copied());
    let rounds: BTreeSet<u32> = (1..=rounds.max().unwrap_or(0)).collect();
    let by_round = rounds.iter().map(|round| format!("round_{round}"));
    let mut grid = Grid::new(COLUMNS.map(String::from).into_iter().chain(by_round), []);
    let mut document = Document {
        title: format!("Moves in {} of {}", counted(games, "game"), experiment.game.about()),
        subtitle: "Brackets are 95% intervals.".into(),
        warnings: vec![NO_CAUSE.into()],
        ..Document::default()
    };
    let mut commands = Vec::new();
    for (place, tallies) in &counter.tallies.iter().chunk_by(|((pattern, ..), _)| *pattern) {
        let pattern = counter.patterns[place].to_string();
        let lines = tallies.map(|(&(_, arm, bot), tally)| Line {
            arm: &experiment.arms[arm].name,
            bot: &experiment.arms[arm].bots[bot].name,
            has_rivals: experiment.group_of(arm).seats > 1,
            tally,
        });
        let lines = lines.collect_vec();
        grid.rows.extend(lines.iter().map(|line| line.cells(&pattern, &rounds)));
        let command = ask(&pattern, experiment)?;
        let [often, ended] = tables(&lines, &rounds, experiment).map(Block::Table);
        let name = inert(&pattern);
        document.sections.extend([
            Section::new(format!("How often is “{name}” played?"), [often]),
            Section::new("How did those games end?", [ended, Block::Command(command.clone())]),
        ]);
        commands.push(command);
    }
    if counter.unfinished > 0 {
        let unfinished = counted(counter.unfinished, "game");
        document
            .warnings
            .push(format!("Left out, since they were forfeited or cut off: {unfinished}."));
    }
    let json = json!({"counts": grid.to_json(), "ask": commands, "warnings": document.warnings});
    Ok(Printout { document, grid, json })
}
