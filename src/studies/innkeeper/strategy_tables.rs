//! The tables of the bed-colour study.

use innsight_core::text::{and_list, counted};
use innsight_lab::experiment::findings::Verdict;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::phrases::brief;
use innsight_lab::report::{Block, Evidence, Section};
use itertools::Itertools;

use super::contest::{Contest, Plan, significant_cause};

const MAX_REVERSALS: usize = 3;

/// The contender that the others are measured from.
fn yardstick(contest: &Contest<'_>) -> usize {
    contest.place(&Plan::FREE).or(contest.ranking().first().copied()).unwrap_or(0)
}

/// What keeping to each plan costs at the main table.
pub(super) fn plans(main: &Contest<'_>, evidence: &Evidence) -> Section {
    let best = yardstick(main);
    let behind = format!("gold behind {}", main.bot(best).name);
    let mut grid = Grid::new(["name", "plan", &behind, "wins", "the gap comes from"], []);
    for place in main.ranking() {
        let wins = main.setting.found.bots[place].win.value;
        grid.rows.push(row![
            main.bot(place).name,
            main.plan(place).meaning(),
            main.claim(best, place, evidence).map(|claim| claim.amount("")),
            (main.setting.group.seats > 1).then(|| format!("{:.0}%", 100.0 * wins)),
            main.compare(best, place).and_then(|gap| significant_cause(evidence, &gap))
        ]);
    }
    let note = "A plan of colours binds every bed. A plan by day binds only the beds that are made, and the Housekeeper may then change them to any colour.";
    let blocks = [Block::Text(note.into()), Block::Table(grid.without_empty_columns())];
    Section::new("What does it cost to keep to each plan?", blocks)
}

/// "the heuristic, alone".
fn place_and_player(contest: &Contest<'_>) -> String {
    let table = match contest.table() {
        "solo" => "alone",
        "mirror" => "among Innkeepers",
        _ => "among Traders",
    };
    let changed =
        if contest.changes_rules() { format!(" ({})", contest.name()) } else { String::new() };
    format!("{}, {table}{changed}", contest.skill.name())
}

/// The same plans at the other tables, and for other players.
pub(super) fn elsewhere(main: &Contest<'_>, all: &[Contest<'_>]) -> Option<Section> {
    let others = all.iter().filter(|contest| contest.name() != main.name()).collect_vec();
    let contests = [main].into_iter().chain(others.iter().copied()).collect_vec();
    let mut grid = Grid::labelled("plan", contests.iter().map(|contest| place_and_player(contest)));
    for plan in main.ranking().into_iter().map(|place| main.plan(place)) {
        let gaps = contests
            .iter()
            .map(|contest| contest.compare(yardstick(contest), contest.place(&plan)?));
        let gaps = gaps.map(|gap| gap.map(|gap| brief(gap.difference))).collect_vec();
        if gaps[1..].iter().any(Option::is_some) {
            grid.push(plan.meaning(), gaps);
        }
    }
    let reversals = others.iter().flat_map(|other| reversed(main, other)).collect_vec();
    let verdict = match reversals.len() {
        0 => "No order is significantly reversed.".into(),
        count => format!(
            "{} reversed, such as {}.",
            counted(count, "order") + if count == 1 { " is" } else { " are" },
            and_list(reversals.iter().take(MAX_REVERSALS))
        ),
    };
    let note = "Mean gold behind a free choice of colours, with its 95% interval.";
    let section = Section::new(
        "Does it hold at other tables, and for other players?",
        [Block::Text(note.into()), Block::Table(grid)],
    );
    (!others.is_empty()).then(|| section.noting(verdict))
}

/// The verdicts of `main` that go significantly the other way in `other`.
fn reversed(main: &Contest<'_>, other: &Contest<'_>) -> Vec<String> {
    let plans = main.ranking().into_iter().map(|place| main.plan(place));
    let mut reversals = Vec::new();
    for (winner, loser) in plans.collect_vec().iter().tuple_combinations() {
        let verdicts =
            [main, other].map(|contest| contest.gap(winner, loser).map(|gap| gap.verdict));
        if verdicts == [Some(Verdict::A), Some(Verdict::B)] {
            let (loser, winner) = (loser.meaning(), winner.meaning());
            reversals.push(format!("{loser} over {winner} ({})", place_and_player(other)));
        }
    }
    reversals
}
