//! The tables and charts of the bed-colour study.

use innsight_core::text::capital;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::phrases::{estimate, fixed, half_width};
use innsight_lab::report::skill::Skill;
use innsight_lab::report::{Block, Evidence, Section, answer, distinct};
use innsight_lab::stats::Interval;
use itertools::Itertools;

use super::close_calls::CloseCall;
use super::contest::{Class, Contest, meaning, significant_cause, strategy};

/// "301.2 ±1.4".
fn level(interval: Interval, digits: usize, unit: &str) -> String {
    format!("{}{unit} {}", fixed(interval.value, digits), half_width(interval, digits))
}

/// Every strategy's gold and wins in each of `contests`.
fn table(contests: &[Contest<'_>]) -> Block {
    let columns =
        contests.iter().map(|contest| [format!("{} gold", contest.table()), "wins".into()]);
    let mut grid = Grid::labelled("strategy", columns.flatten());
    let names = contests.iter().flat_map(|contest| {
        contest.ranking(Class::Any).into_iter().map(|place| &*contest.bot(place).name)
    });
    for name in distinct(names) {
        let cells = contests.iter().flat_map(|contest| {
            let bot = contest.setting.found.bots.iter().find(|bot| bot.name == name);
            let with_rivals = bot.filter(|_| contest.setting.group.seats > 1);
            let wins = with_rivals.map(|bot| level(bot.win.scaled(100.0), 0, "%"));
            [bot.map(|bot| level(bot.score, 1, "")), wins]
        });
        grid.push(name, cells);
    }
    Block::Table(grid.without_empty_columns())
}

/// How far each strategy is behind the best, with a panel for each contest.
fn shortfalls(title: &str, contests: &[Contest<'_>]) -> Block {
    let mut panels = Vec::new();
    for contest in contests {
        let ranking = contest.ranking(Class::Any);
        let rows = ranking.iter().map(|&place| {
            let gap = contest.compare(place, ranking[0]).map(|gap| gap.difference);
            (contest.bot(place).name.clone(), gap.unwrap_or(Interval::around(0.0, 0.0)))
        });
        panels.push((contest.name().to_string(), rows.collect()));
    }
    Block::Chart(Chart::new(title, Plot::Panels { panels, zero: true }))
}

pub(super) fn strategies(
    headline: &[Contest<'_>],
    close_calls: &[CloseCall],
    evidence: &Evidence,
) -> Section {
    let mut blocks = vec![table(headline), shortfalls("Gold behind the best strategy", headline)];
    let bots = headline[0].ranking(Class::Any).into_iter().map(|place| headline[0].bot(place));
    let meanings = bots
        .filter(|bot| !Class::SingleColour.has(strategy(bot)))
        .map(|bot| format!("{} makes {}", bot.name, meaning(strategy(bot))))
        .join("; ");
    if !meanings.is_empty() {
        blocks.push(Block::Text(format!("{}.", capital(&meanings))));
    }
    if !close_calls.is_empty() {
        let calls = close_calls.iter().map(CloseCall::sentence).join("; ");
        blocks.push(Block::Text(format!("The close calls, played again on new deals: {calls}.")));
    }
    for contest in headline {
        let ranking = contest.ranking(Class::Any);
        let leader = answer::leader(contest.setting.found, &ranking, evidence.unit());
        blocks.push(Block::Aside(format!("{}: {leader}.", capital(contest.name()))));
    }
    Section::new("How does each strategy do?", blocks)
}

pub(super) fn causes(headline: &[Contest<'_>], evidence: &Evidence) -> Section {
    let mut grid = Grid::new(["arm", "strategy", "gold behind", "the gap comes from"], []);
    for contest in headline {
        let ranking = contest.ranking(Class::Any);
        for &place in ranking.iter().skip(1) {
            let Some(gap) = contest.compare(ranking[0], place) else { continue };
            let name = &contest.bot(place).name;
            let cause = significant_cause(evidence, &gap);
            grid.rows.push(row![contest.name(), name, estimate(gap.difference), cause]);
        }
    }
    Section::new("Why do the others fall behind?", [Block::Table(grid)]).page_only()
}

/// The `contests` that a player of another `skill` played.
pub(super) fn at_skill(skill: Skill, contests: &[Contest<'_>]) -> Section {
    let player = skill.name();
    let chart = shortfalls(&format!("Gold behind the best strategy, for {player}"), contests);
    Section::new(format!("What does {player} find?"), [table(contests), chart]).page_only()
}
