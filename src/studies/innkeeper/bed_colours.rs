//! Which bed colours to make.

use innsight_core::Result;
use innsight_core::game::{Metric, Tabletop};
use innsight_core::text::{and_list, capital};
use innsight_innkeeper::{Innkeeper, Strategy};
use innsight_lab::catalog::{Lab, Method};
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::{Findings, Verdict};
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::phrases::{amount, brief, estimate, fixed};
use innsight_lab::report::skill::{Effect, surely_differ};
use innsight_lab::report::worth::{Worth, Worths};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, answer, cause, distinct};
use innsight_lab::stats::Interval;
use serde::{Deserialize, Serialize};

use super::close_calls::{self, CloseCall};
use super::contest::{Class, Contest, WITHOUT_POST, meaning, strategy};
use super::habits::Habits;
use super::{bedrooms, inn_picture};

const BEDS_FILE: &str = "beds.csv";
const FURTHER_FILE: &str = "further.json";
/// With more contests than this, the general answer reads better.
const MAX_CONTESTS: usize = 12;
const MAX_REVERSALS: usize = 3;

/// What is measured once the experiment's own games have shown where to look.
#[derive(Serialize, Deserialize)]
struct Further {
    habits: Option<Habits>,
    close_calls: Vec<CloseCall>,
}

pub(super) struct BedColours;

impl Method for BedColours {
    fn files(&self) -> &'static [&'static str] {
        &[BEDS_FILE, FURTHER_FILE]
    }

    fn measure(
        &self,
        lab: &Lab<'_>,
        experiment: &Experiment,
        findings: &Findings,
    ) -> Result<Vec<(&'static str, String)>> {
        let contests = Contest::all(&Setting::of(experiment, findings));
        if experiment.game.name() != Innkeeper::NAME || contests.len() > MAX_CONTESTS {
            return Ok(Vec::new());
        }
        let headline = Contest::headline(&contests);
        let further = Further {
            habits: Contest::described(&headline)
                .map(|contest| Habits::watch(lab, experiment, &contest))
                .transpose()?,
            close_calls: close_calls::play(lab, experiment, &headline)?,
        };
        Ok(vec![(FURTHER_FILE, format!("{:#}\n", serde_json::json!(further)))])
    }

    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let mut written = Written {
            files: vec![(BEDS_FILE, bedrooms::beds_grid(evidence))],
            ..Written::default()
        };
        let arms = Setting::all(experiment, evidence);
        let contests = Contest::all(&arms);
        let headline = Contest::headline(&contests);
        let Some(described) =
            Contest::described(&headline).filter(|_| contests.len() <= MAX_CONTESTS)
        else {
            return Ok(written);
        };
        let further = evidence.measured_json::<Further>(FURTHER_FILE)?;
        let Further { habits, close_calls } =
            further.unwrap_or(Further { habits: None, close_calls: Vec::new() });

        let player = habits.as_ref().and_then(|habits| {
            described.setting.found.bots.iter().find(|bot| bot.name == habits.bot)
        });
        if let Some((habits, player)) =
            habits.as_ref().zip(player).filter(|_| described.unbeaten(Class::Any).len() == 1)
        {
            written.answer.extend(habits.colours());
            let worth = housekeeper(&arms, evidence).unwrap_or_default();
            written.answer.push(habits.changes() + &worth + overrun_caveat(experiment));
            let rules = described.setting.arm.rules(described.setting.group, &experiment.rules)?;
            written.lead.push(Block::Chart(inn_picture::draw(
                &Innkeeper::build(&rules, "solo", 1)?,
                habits,
                player,
            )));
        }
        written.answer.extend(freedom(&headline, &described, evidence));
        written.answer.push(verdicts(&headline, &described, &close_calls));
        if best(&headline, Class::Any).is_some() {
            written.answer.extend(by_skill(&headline, &contests));
        }

        written.has_own_tables = true;
        written.sections.push(strategies(&headline, &close_calls, evidence));
        written.sections.push(causes(&headline, evidence));
        written.sections.extend(other_skills(&headline, &contests));
        Ok(written)
    }
}

/// Changing the beds last of all is strong because that action may run past the day's end.
fn overrun_caveat(experiment: &Experiment) -> &'static str {
    match experiment.rules.rule("clock.overrun") {
        Some(rule) if rule.provenance.is_uncertain() && rule.value.to_string() == "free" => {
            " This assumes that an action may run past the day's end for nothing (clock.overrun)."
        }
        _ => "",
    }
}

/// What losing the Housekeeper costs, if an arm measured it.
fn housekeeper(arms: &[Setting<'_>], evidence: &Evidence) -> Option<String> {
    let effects = Effect::all(arms, &[WITHOUT_POST]);
    let of_post =
        effects.iter().filter(|effect| effect.setting.value(WITHOUT_POST) == "housekeeper");
    let worths = Worths::new(of_post.map(|effect| Worth::taken(String::new(), effect, evidence)))?;
    let worth = worths.listed()[0];
    let cause = worth.cause.as_ref().map(|cause| format!(", from {cause}")).unwrap_or_default();
    Some(format!(" The post is worth {}{cause}.", amount(worth.amount, "gold")))
}

/// What it is worth to choose freely, over the best fixed plan at each table.
fn freedom(
    headline: &[Contest<'_>],
    described: &Contest<'_>,
    evidence: &Evidence,
) -> Option<String> {
    let gap = |contest: &Contest<'_>| {
        contest.gap(Strategy::ADAPT, strategy(contest.bot(*contest.ranking(Class::Plan).first()?)))
    };
    let at = |contest: &Contest<'_>| {
        Some(format!("{} at {}", estimate(gap(contest)?.difference), contest.name()))
    };
    let gaps: Vec<String> = headline.iter().filter_map(at).collect();
    let shown = gap(described)?;
    let is_sure = headline.iter().filter_map(gap).all(|gap| gap.verdict == Verdict::A);
    let opening = if is_sure { "Keep to no fixed plan. " } else { "" };
    let cause = cause(evidence, &shown).filter(|_| shown.verdict != Verdict::Undecided);
    let cause = cause
        .map(|cause| format!(" At {} the gap comes from {cause}.", described.name()))
        .unwrap_or_default();
    Some(format!(
        "{opening}Over the best plan, a free choice of colours gains, in gold: {}.{cause}",
        and_list(gaps)
    ))
}

/// "green, at every table", or "green (solo); red or green (mirror)". `None` if nothing is settled.
fn best(headline: &[Contest<'_>], class: Class) -> Option<String> {
    let winners = |contest: &Contest<'_>| {
        let mut ranking = contest.ranking(class);
        ranking.sort_unstable();
        answer::best(contest.setting.found, &ranking)
    };
    let answers = distinct(headline.iter().filter_map(winners));
    let at = |names: &String| {
        headline
            .iter()
            .filter(|contest| winners(contest).as_ref() == Some(names))
            .map(Contest::name)
            .collect::<Vec<_>>()
    };
    match &answers[..] {
        [] => None,
        [only] if headline.len() == 1 => Some(only.clone()),
        [only] if at(only).len() == headline.len() => Some(format!("{only}, at every table")),
        _ => Some(
            answers
                .iter()
                .map(|names| format!("{names} ({})", and_list(at(names))))
                .collect::<Vec<_>>()
                .join("; "),
        ),
    }
}

fn verdicts(
    headline: &[Contest<'_>],
    described: &Contest<'_>,
    close_calls: &[CloseCall],
) -> String {
    let classes = [
        ("Best strategy", Class::Any),
        ("Best if you must commit to a plan", Class::Plan),
        ("Best single colour", Class::SingleColour),
    ];
    let mut sentences = Vec::new();
    for (question, class) in classes {
        match best(headline, class) {
            Some(names) => sentences.push(format!("{question}: {names}.")),
            None if sentences.is_empty() => {
                sentences.push(answer::unsettled(described.setting.found))
            }
            None => {}
        }
    }
    let settled =
        and_list(close_calls.iter().filter(|call| call.is_settled).map(CloseCall::sentence));
    if !settled.is_empty() {
        sentences.push(format!("On further deals, {settled}."));
    }
    sentences.join(" ")
}

/// The contests at another level of skill, each with the headline's at the same table.
fn pairs<'a>(headline: &[Contest<'a>], all: &[Contest<'a>]) -> Vec<(Contest<'a>, Contest<'a>)> {
    let with_headline = |other: &Contest<'a>| {
        let main = headline.iter().find(|main| {
            main.setting.group.table == other.setting.group.table && main.skill != other.skill
        })?;
        Some((*main, *other))
    };
    all.iter().filter_map(with_headline).collect()
}

/// Where players of another skill get another answer.
fn by_skill(headline: &[Contest<'_>], all: &[Contest<'_>]) -> Option<String> {
    let pairs = pairs(headline, all);
    let mut sentences = Vec::new();
    for skill in distinct(pairs.iter().map(|(_, other)| other.skill)) {
        let pairs: Vec<_> = pairs.iter().filter(|(_, other)| other.skill == skill).collect();
        let mut changes = Vec::new();
        let mut reversals = Vec::new();
        for (main, other) in &pairs {
            reversals.extend(reversed(main, other));
            let Some(&plan) = main.ranking(Class::Plan).first() else { continue };
            let gap = |contest: &Contest<'_>| {
                Some(contest.gap(Strategy::ADAPT, strategy(main.bot(plan)))?.difference)
            };
            if let Some((own, theirs)) = gap(main).zip(gap(other))
                && surely_differ(own, theirs, pairs.len())
            {
                changes.push(format!("{} at {}", brief(theirs), main.name()));
            }
        }
        let gains = match changes.is_empty() {
            true => "the gain from a free choice is not surely different".into(),
            false => format!("a free choice gains {}", and_list(changes)),
        };
        let order = match reversals.len() {
            0 => "no verdict is reversed".into(),
            1 => format!("one verdict is reversed: {}", reversals[0]),
            count => format!(
                "{count} verdicts are reversed, such as {}",
                and_list(reversals.iter().take(MAX_REVERSALS))
            ),
        };
        sentences.push(format!("For {}, {gains}, and {order}.", skill.name()));
    }
    let main = headline.first()?.skill.name();
    (!sentences.is_empty()).then(|| format!("All this is play by {main}. {}", sentences.join(" ")))
}

/// The verdicts of `main` that `other` surely turns round.
fn reversed(main: &Contest<'_>, other: &Contest<'_>) -> Vec<String> {
    let ranking = main.ranking(Class::Any);
    let mut reversals = Vec::new();
    for (place, &winner) in ranking.iter().enumerate() {
        for &loser in &ranking[place + 1..] {
            let verdict = |contest: &Contest<'_>| {
                contest
                    .gap(strategy(main.bot(winner)), strategy(main.bot(loser)))
                    .map(|gap| gap.verdict)
            };
            if verdict(main) == Some(Verdict::A) && verdict(other) == Some(Verdict::B) {
                reversals.push(format!(
                    "{} over {} at {}",
                    main.bot(loser).name,
                    main.bot(winner).name,
                    main.name()
                ));
            }
        }
    }
    reversals
}

/// "301.2 ±1.4".
fn level(interval: Interval, digits: usize, unit: &str) -> String {
    let margin = Some(interval.half_width()).filter(|margin| margin.is_finite());
    format!(
        "{}{unit} ±{}",
        fixed(interval.value, digits),
        margin.map_or("?".into(), |margin| fixed(margin, digits))
    )
}

/// Every strategy's gold and wins in each of `contests`.
fn table(contests: &[Contest<'_>]) -> Grid {
    let columns =
        |contest: &Contest<'_>| [format!("{} gold", contest.setting.group.table), "wins".into()];
    let header = ["strategy".into()].into_iter().chain(contests.iter().flat_map(columns));
    let bots = contests.iter().flat_map(|contest| {
        contest.ranking(Class::Any).into_iter().map(|place| contest.bot(place))
    });
    let line = |name: &String| {
        let mut cells = row![name];
        for contest in contests {
            let bot = contest.setting.found.bots.iter().find(|bot| bot.name == *name);
            let win = bot
                .filter(|_| contest.setting.group.seats > 1)
                .map(|bot| level(bot.win.scaled(100.0), 0, "%"));
            cells.extend(row![bot.map(|bot| level(bot.score, 1, "")), win]);
        }
        cells
    };
    Grid::new(header, distinct(bots.map(|bot| &bot.name)).into_iter().map(line))
        .without_empty_columns()
}

fn shortfalls(title: &str, contests: &[Contest<'_>]) -> Block {
    let panel = |contest: &Contest<'_>| {
        let ranking = contest.ranking(Class::Any);
        let behind = |&place: &usize| {
            let gap = contest.setting.found.compare(place, ranking[0], Metric::Score);
            (
                contest.bot(place).name.clone(),
                gap.map_or(Interval::around(0.0, 0.0), |gap| gap.difference),
            )
        };
        (contest.name().to_string(), ranking.iter().map(behind).collect())
    };
    Block::Chart(Chart::new(
        title,
        Plot::Panels { panels: contests.iter().map(panel).collect(), zero: true },
    ))
}

fn strategies(headline: &[Contest<'_>], close_calls: &[CloseCall], evidence: &Evidence) -> Section {
    let mut blocks =
        vec![Block::Table(table(headline)), shortfalls("Gold behind the best strategy", headline)];
    let meaning = |place| {
        let bot = headline[0].bot(place);
        let is_plain = Class::SingleColour.has(strategy(bot));
        (!is_plain).then(|| format!("{} makes {}", bot.name, meaning(strategy(bot))))
    };
    let meanings: Vec<String> =
        headline[0].ranking(Class::Any).into_iter().filter_map(meaning).collect();
    if !meanings.is_empty() {
        blocks.push(Block::Text(format!("{}.", capital(&meanings.join("; ")))));
    }
    if !close_calls.is_empty() {
        let calls: Vec<String> = close_calls.iter().map(CloseCall::sentence).collect();
        blocks.push(Block::Text(format!(
            "The close calls, played again on new deals: {}.",
            calls.join("; ")
        )));
    }
    for contest in headline {
        let leader =
            answer::leader(contest.setting.found, &contest.ranking(Class::Any), evidence.unit());
        blocks.push(Block::Aside(format!("{}: {leader}.", capital(contest.name()))));
    }
    Section::new("How does each strategy do?", blocks)
}

fn causes(headline: &[Contest<'_>], evidence: &Evidence) -> Section {
    let mut grid =
        Grid::new(["arm", "strategy", "gold behind", "the best one's lead comes from"], []);
    for contest in headline {
        let ranking = contest.ranking(Class::Any);
        for &place in ranking.iter().skip(1) {
            let Some(gap) = contest.setting.found.compare(ranking[0], place, Metric::Score) else {
                continue;
            };
            let cause = cause(evidence, &gap).filter(|_| gap.verdict != Verdict::Undecided);
            grid.rows.push(row![
                contest.name(),
                contest.bot(place).name,
                estimate(gap.difference),
                cause
            ]);
        }
    }
    Section::new("Why do the others fall behind?", [Block::Table(grid)]).page_only()
}

fn other_skills(headline: &[Contest<'_>], all: &[Contest<'_>]) -> Vec<Section> {
    let others: Vec<Contest<'_>> =
        pairs(headline, all).into_iter().map(|(_, other)| other).collect();
    let section = |skill: innsight_lab::report::skill::Skill| {
        let contests: Vec<Contest<'_>> =
            others.iter().copied().filter(|contest| contest.skill == skill).collect();
        let chart =
            shortfalls(&format!("Gold behind the best strategy, for {}", skill.name()), &contests);
        Section::new(
            format!("What does {} find?", skill.name()),
            [Block::Table(table(&contests)), chart],
        )
        .page_only()
    };
    distinct(others.iter().map(|contest| contest.skill)).into_iter().map(section).collect()
}
