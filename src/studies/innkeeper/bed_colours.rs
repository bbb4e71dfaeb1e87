//! Which bed colours to make.

use innsight_core::Result;
use innsight_core::game::Tabletop;
use innsight_core::text::and_list;
use innsight_innkeeper::{Innkeeper, Strategy};
use innsight_lab::catalog::{Lab, Method};
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::{Findings, Verdict};
use innsight_lab::report::phrases::{amount, brief, estimate};
use innsight_lab::report::skill::{Effect, Skill, differ_significantly};
use innsight_lab::report::worth::{Worth, Worths};
use innsight_lab::report::{Block, Evidence, Setting, Written, answer, distinct};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::close_calls::{self, CloseCall};
use super::contest::{Class, Contest, WITHOUT_POST, significant_cause, strategy};
use super::habits::Habits;
use super::{bedrooms, inn_picture, strategy_tables};

const BEDS_FILE: &str = "beds.csv";
const FURTHER_FILE: &str = "further.json";
/// With more contests than this, the general answer reads better.
const MAX_CONTESTS: usize = 12;
const MAX_REVERSALS: usize = 3;

/// What is measured once the experiment's own games have shown where to look.
#[derive(Default, Serialize, Deserialize)]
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
        let Further { habits, close_calls } =
            evidence.measured_json(FURTHER_FILE)?.unwrap_or_default();

        if let Some(habits) = &habits
            && let Some(player) =
                described.setting.found.bots.iter().find(|bot| bot.name == habits.bot)
            && described.unbeaten(Class::Any).len() == 1
        {
            written.answer.extend(habits.colours());
            let worth = housekeeper(&arms, evidence).unwrap_or_default();
            written.answer.push(habits.changes() + &worth + overrun_caveat(experiment));
            let rules = described.setting.arm.rules(described.setting.group, &experiment.rules)?;
            let game = Innkeeper::build(&rules, "solo", 1)?;
            written.opening.push(Block::Chart(inn_picture::draw(&game, habits, player)));
        }
        written.answer.extend(freedom(&headline, &described, evidence));
        written.answer.push(verdicts(&headline, &described, &close_calls));
        written.has_own_tables = true;
        written.sections.push(strategy_tables::strategies(&headline, &close_calls, evidence));
        written.sections.push(strategy_tables::causes(&headline, evidence));

        let pairs = pairs(&headline, &contests);
        let mut by_skill = Vec::new();
        for skill in distinct(pairs.iter().map(|(_, other)| other.skill)) {
            let pairs =
                pairs.iter().copied().filter(|(_, other)| other.skill == skill).collect_vec();
            by_skill.push(at_other_skill(skill, &pairs));
            let contests = pairs.iter().map(|&(_, other)| other).collect_vec();
            written.sections.push(strategy_tables::at_skill(skill, &contests));
        }
        if !by_skill.is_empty() && best(&headline, Class::Any).is_some() {
            let main = described.skill.name();
            written.answer.push(format!(
                "These figures come from games played by {main}. {}",
                by_skill.join(" ")
            ));
        }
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
    let shown = described.freedom()?;
    let mut gains = Vec::new();
    let mut always_gains = true;
    for contest in headline {
        let Some(gap) = contest.freedom() else { continue };
        gains.push(format!("{} at {}", estimate(gap.difference), contest.name()));
        always_gains &= gap.verdict == Verdict::A;
    }
    let mut text = String::from(if always_gains { "Keep to no fixed plan. " } else { "" });
    text += &format!(
        "Compared with the best plan, a free choice of colours gains, in gold: {}.",
        and_list(gains)
    );
    if let Some(cause) = significant_cause(evidence, &shown) {
        text += &format!(" At {} the gap comes from {cause}.", described.name());
    }
    Some(text)
}

/// "green, at every table", or "green (solo); red or green (mirror)". `None` if nothing is settled.
fn best(headline: &[Contest<'_>], class: Class) -> Option<String> {
    let winners = headline.iter().map(|contest| contest.winners(class)).collect_vec();
    match &distinct(winners.iter().flatten())[..] {
        [] => None,
        [only] if headline.len() == 1 => Some(only.to_string()),
        [only] if winners.iter().all(Option::is_some) => Some(format!("{only}, at every table")),
        answers => {
            let mut parts = answers.iter().map(|&names| {
                let places = winners.iter().positions(|own| own.as_ref() == Some(names));
                format!("{names} ({})", and_list(places.map(|place| headline[place].name())))
            });
            Some(parts.join("; "))
        }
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
    let pairs = all.iter().filter_map(|other| {
        let mut at_its_table = headline.iter().filter(|main| main.table() == other.table());
        Some((*at_its_table.find(|main| main.skill != other.skill)?, *other))
    });
    pairs.collect()
}

/// Where a player of another `skill` gets another answer.
fn at_other_skill(skill: Skill, pairs: &[(Contest<'_>, Contest<'_>)]) -> String {
    let mut changes = Vec::new();
    let mut reversals = Vec::new();
    for (main, other) in pairs {
        reversals.extend(reversed(main, other));
        if let Some(own) = main.freedom()
            && let Some(theirs) = main.best_plan().and_then(|plan| other.gap(Strategy::ADAPT, plan))
            && differ_significantly(own.difference, theirs.difference, pairs.len())
        {
            changes.push(format!("{} at {}", brief(theirs.difference), main.name()));
        }
    }
    let gains = match changes.is_empty() {
        true => "the gain from a free choice is not significantly different".into(),
        false => format!("a free choice gains {}", and_list(changes)),
    };
    let order = match reversals.len() {
        0 => "no verdict is reversed".into(),
        1 => format!("one verdict is reversed: {}", reversals[0]),
        count => {
            let examples = and_list(reversals.iter().take(MAX_REVERSALS));
            format!("{count} verdicts are reversed, such as {examples}")
        }
    };
    format!("For {}, {gains}, and {order}.", skill.name())
}

/// The verdicts of `main` that go significantly the other way in `other`.
fn reversed(main: &Contest<'_>, other: &Contest<'_>) -> Vec<String> {
    let ranking = main.ranking(Class::Any).into_iter().map(|place| main.bot(place));
    let mut reversals = Vec::new();
    for (winner, loser) in ranking.tuple_combinations() {
        let verdicts = [main, other]
            .map(|contest| contest.gap(strategy(winner), strategy(loser)).map(|gap| gap.verdict));
        if verdicts == [Some(Verdict::A), Some(Verdict::B)] {
            reversals.push(format!("{} over {} at {}", loser.name, winner.name, main.name()));
        }
    }
    reversals
}
