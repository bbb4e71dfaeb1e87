//! Which bed colours to make.

use crate::experiment::findings::{ArmFindings, Verdict};
use crate::games::innkeeper::rules::Colour;
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{axis, shown};
use crate::report::{Block, Evidence, Section, answer};
use crate::report::{Setting, Written, distinct};
use crate::text::{and_list, capital, counted};

fn is_search(setting: &Setting<'_>) -> bool {
    setting.group.bots.iter().all(|bot| bot.kind == "mcts")
}

fn place(arm: &ArmFindings, name: &str) -> Option<usize> {
    arm.bots[..arm.layout.contenders].iter().position(|bot| bot.name == name)
}

/// The strategies that no other surely beats, among those that `keep` picks.
fn unbeaten(arm: &ArmFindings, keep: impl Fn(&str) -> bool) -> Vec<String> {
    let bots: Vec<usize> =
        arm.ranking().into_iter().filter(|&bot| keep(&arm.bots[bot].name)).collect();
    let beaten = |bot: usize| {
        bots.iter().any(|&other| {
            arm.compare(other, bot, arm.layout.metric).is_some_and(|c| c.verdict == Verdict::A)
        })
    };
    bots.iter().filter(|&&bot| !beaten(bot)).map(|&bot| arm.bots[bot].name.clone()).collect()
}

/// "green" if it is best everywhere, or else "green (solo); red or green (mirror)".
fn best(arms: &[&Setting<'_>], keep: impl Fn(&str) -> bool + Copy) -> Option<String> {
    let winners = |arm: &Setting<'_>| {
        let mut names = unbeaten(arm.found, keep);
        names.sort();
        names.join(" or ")
    };
    let answers = distinct(arms.iter().map(|arm| winners(arm)).filter(|names| !names.is_empty()));
    let at = |names: &String| {
        and_list(arms.iter().filter(|arm| winners(arm) == *names).map(|arm| &arm.arm.name))
    };
    match &answers[..] {
        [] => None,
        [only] if arms.len() == 1 => Some(only.clone()),
        [only] => Some(format!("{only}, at every table")),
        _ => Some(
            answers
                .iter()
                .map(|names| format!("{names} ({})", at(names)))
                .collect::<Vec<_>>()
                .join("; "),
        ),
    }
}

/// What the names of the plans mean, for those in the contest.
fn glossary(arms: &[&Setting<'_>]) -> Option<String> {
    let plans = [
        ("adapt", "whichever bed looks best"),
        ("spread", "no colour twice"),
        ("stack", "only its most loyal colour"),
        ("cheap", "red and green"),
        ("dear", "yellow and blue"),
    ];
    let plays = |name: &str| arms.iter().any(|arm| place(arm.found, name).is_some());
    let meanings: Vec<String> = plans
        .into_iter()
        .filter(|(name, _)| plays(name))
        .map(|(name, beds)| format!("{name} makes {beds}"))
        .collect();
    (!meanings.is_empty()).then(|| format!("{}.", capital(&meanings.join("; "))))
}

/// How the search's verdicts stand to the heuristic's at the same tables.
fn confirmation(pairs: &[(&Setting<'_>, &Setting<'_>)]) -> Option<String> {
    let (mut decided, mut agreed, mut reversed) = (0, 0, Vec::new());
    for (quick, search) in pairs {
        let (quick, search, table) = (quick.found, search.found, quick.group.table);
        for c in quick
            .comparisons
            .iter()
            .filter(|c| c.metric == quick.layout.metric && c.verdict != Verdict::Undecided)
        {
            let c = if c.verdict == Verdict::A { c.clone() } else { c.reversed() };
            let (winner, loser) = (&quick.bots[c.a].name, &quick.bots[c.b].name);
            let again = place(search, winner)
                .zip(place(search, loser))
                .and_then(|(a, b)| search.compare(a, b, c.metric));
            decided += usize::from(again.is_some());
            match again.map(|again| again.verdict) {
                Some(Verdict::A) => agreed += 1,
                Some(Verdict::B) => reversed.push(format!("{loser} beats {winner} ({table})")),
                _ => {}
            }
        }
    }
    let open = decided - agreed - reversed.len();
    let against = match reversed.len() {
        0 => "reverses none".into(),
        n => format!("reverses {n}: with search, {}", and_list(reversed.iter().take(6))),
    };
    (decided > 0).then(|| {
        format!("Search held to the same strategies confirms {agreed} of the heuristic's {}, has too few games to settle {open}, and {against}.", counted(decided, "verdict"))
    })
}

pub(super) fn write(arms: &[Setting<'_>], evidence: &Evidence) -> Written {
    let contests = || arms.iter().filter(|arm| arm.found.layout.contenders > 1);
    let (search, quick): (Vec<&Setting<'_>>, Vec<&Setting<'_>>) =
        contests().partition(|arm| is_search(arm));
    let main = if quick.is_empty() { &search } else { &quick };
    if main.is_empty() || contests().count() > 12 {
        return Written::default();
    }
    let is_colour = |name: &str| Colour::ALL.iter().any(|colour| colour.name() == name);
    let bests = [
        ("Best strategy", best(main, |_| true)),
        ("Best if you must commit to a plan", best(main, |name| name != "adapt")),
        ("Best single colour", best(main, is_colour)),
    ];
    let mut answer = vec![
        bests
            .iter()
            .filter_map(|(what, who)| Some(format!("{what}: {}.", who.as_ref()?)))
            .collect::<Vec<_>>()
            .join(" "),
    ];
    answer.extend(glossary(main));
    answer.extend(main.iter().map(|arm| {
        format!(
            "{}: {}.",
            capital(&arm.arm.name),
            answer::leader(arm.found, &arm.found.ranking(), evidence.unit())
        )
    }));
    let pairs: Vec<_> = quick
        .iter()
        .filter_map(|q| Some((*q, *search.iter().find(|s| s.group.table == q.group.table)?)))
        .collect();
    answer.extend(confirmation(&pairs));

    let (first, unit) = (main[0].found, evidence.unit());
    let names: Vec<&String> =
        distinct(first.ranking().into_iter().map(|bot| &first.bots[bot].name).chain(
            contests().flat_map(|arm| &arm.found.layout.bots[..arm.found.layout.contenders]),
        ));
    let table = |arms: &[&Setting<'_>]| {
        let columns = |arm: &&Setting<'_>| {
            let name = arm.arm.name.strip_prefix("search ").unwrap_or(&arm.arm.name);
            [format!("{name} {unit}"), "wins".into()]
        };
        let header = ["strategy".into()].into_iter().chain(arms.iter().flat_map(columns));
        let mut grid = Grid::new(header, []);
        for name in &names {
            let cells = arms.iter().flat_map(|arm| {
                let bot = place(arm.found, name).map(|bot| &arm.found.bots[bot]);
                let win = bot.filter(|_| arm.group.seats > 1).map(|bot| {
                    format!(
                        "{:.0}% ±{:.0}",
                        100.0 * bot.win.value,
                        (100.0 * bot.win.half_width()).ceil()
                    )
                });
                row![
                    bot.map(|bot| format!("{:.1} ±{:.1}", bot.score.value, bot.score.half_width())),
                    win
                ]
            });
            grid.rows.push(row![name].into_iter().chain(cells).collect());
        }
        Block::Table(grid.without_empty_columns())
    };
    // Every strategy against the best, on the same deals.
    let shortfall = |name: &&String| {
        let behind = |arm: &&Setting<'_>| {
            let (best, bot) = (*arm.found.ranking().first()?, place(arm.found, name)?);
            let nothing = crate::stats::Interval::around(0.0, 0.0);
            Some(
                arm.found
                    .compare(bot, best, arm.found.layout.metric)
                    .map_or(nothing, |c| shown(c.metric, c.difference)),
            )
        };
        (name.to_string(), main.iter().map(behind).collect())
    };
    let plot = Plot::Lines {
        axis: "table".into(),
        ticks: main.iter().map(|arm| arm.arm.name.clone()).collect(),
        series: names.iter().map(shortfall).collect(),
    };
    let chart = Chart::new(
        format!("Distance from the best strategy, {}", axis(first.layout.metric, unit)),
        plot,
    );
    let mut sections = vec![Section::new("The strategies", [Block::Chart(chart), table(main)])];
    if !pairs.is_empty() {
        sections.push(Section::new("The same strategies, played by search", [table(&search)]));
    }
    Written { answer, sections, has_own_tables: true, ..Written::default() }
}
