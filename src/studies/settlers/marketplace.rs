//! What the Marketplace is worth, and how that depends on the illegible Wrestling cost.

use innsight_core::Result;
use innsight_core::text::{and_list, inert};
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::grid::Grid;
use innsight_lab::report::phrases::{amount, brief};
use innsight_lab::report::skill::{Effect, Skill};
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, distinct};
use innsight_lab::stats::Interval;

const COST: &str = "market.wrestling_cost";
const ACCESS: &str = "market.access";
const OPEN_STANDS: &str = "market.stands";
const ROUND: &str = "market.round";
const FACTION: &str = "factions.lead";
const STANDS: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];

struct Question {
    title: &'static str,
    opening: &'static str,
    /// The key that its arms sweep.
    key: &'static str,
    /// What an arm measures, if it is one of this question's.
    thing: fn(&Setting<'_>) -> Option<String>,
    worth: fn(String, &Effect<'_>, &Evidence) -> Worth,
}

/// The one stand that is open in `arm`, or the one that is closed.
fn only_stand(arm: &Setting<'_>, is_open: bool) -> Option<String> {
    let stands: Vec<&str> = STANDS
        .into_iter()
        .filter(|stand| arm.value(OPEN_STANDS).contains(stand) == is_open)
        .collect();
    (stands.len() == 1).then(|| stands[0].into())
}

const QUESTIONS: [Question; 4] = [
    Question {
        title: "What is access worth to each faction?",
        opening: "Being the only one who may visit is worth, in points",
        key: ACCESS,
        thing: |arm| (arm.value(ACCESS) == "lead").then(|| arm.value(FACTION)),
        worth: Worth::given,
    },
    Question {
        title: "In which round is a visit worth most?",
        opening: "A market that opens in one round only is worth",
        key: ROUND,
        thing: |arm| Some(format!("round {}", arm.value(ROUND))),
        worth: Worth::given,
    },
    Question {
        title: "What is one stand worth alone?",
        opening: "A market of one stand is worth",
        key: OPEN_STANDS,
        thing: |arm| Some(format!("{} alone", only_stand(arm, true)?)),
        worth: Worth::given,
    },
    Question {
        title: "Which stand is missed most?",
        opening: "Compared with all four stands, a missing one costs",
        key: OPEN_STANDS,
        thing: |arm| Some(format!("no {}", only_stand(arm, false)?)),
        worth: Worth::taken,
    },
];

impl Question {
    /// Each worth that was measured, with the cost of Wrestling in its arm.
    fn worths(
        &self,
        arms: &[Setting<'_>],
        assumed: &str,
        evidence: &Evidence,
    ) -> Vec<(String, Worth)> {
        let mut worths = Vec::new();
        for effect in Effect::all(arms, &[self.key]) {
            if let Some(thing) = (self.thing)(&effect.setting) {
                worths.push((
                    cost_in(&effect.setting, assumed),
                    (self.worth)(thing, &effect, evidence),
                ));
            }
        }
        worths
    }
}

fn cost_in(arm: &Setting<'_>, assumed: &str) -> String {
    Some(arm.value(COST)).filter(|cost| !cost.is_empty()).unwrap_or_else(|| assumed.into())
}

fn under<'a>(cost: &'a str, all: &'a [(String, Worth)]) -> impl Iterator<Item = &'a Worth> {
    all.iter().filter(move |(other, _)| other == cost).map(|(_, worth)| worth)
}

pub(super) struct Marketplace;

impl Method for Marketplace {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let mut written = Written { has_own_tables: true, ..Written::default() };
        let Ok(assumed) = experiment.rules.get(COST) else { return Ok(written) };
        let assumed = inert(&assumed.to_string().to_lowercase());
        let arms = Setting::all(experiment, evidence);
        let mut every_worth = Vec::new();
        for question in &QUESTIONS {
            let all = question.worths(&arms, &assumed, evidence);
            let Some(worths) = Worths::new(under(&assumed, &all).cloned()) else { continue };
            let ranked = worths.ranked();
            let mut answer = format!("{}: {}.", question.opening, in_words(ranked.iter().copied()));
            if let Worth { thing, cause: Some(cause), .. } = ranked[0] {
                answer += &format!(" For {thing} it comes from {cause}.");
            }
            written.answer.push(answer);
            let mut blocks = vec![Block::Table(worths.table("points", &ranked))];
            if written.opening.is_empty() {
                written
                    .opening
                    .push(worths.chart("Points from access to the Marketplace", &ranked));
            }
            every_worth.extend(under(&assumed, &all).cloned());
            blocks.extend(by_cost(all));
            written.sections.push(Section::new(question.title, blocks).page_only());
        }
        let Some(all) = Worths::new(every_worth) else { return Ok(written) };
        let at_assumed: Vec<Setting<'_>> =
            arms.iter().filter(|arm| cost_in(arm, &assumed) == assumed).copied().collect();
        written.answer.extend(faction_gap(&at_assumed, all.skill));
        written.answer.extend(all.by_skill());
        written.answer.push(format!("These figures come from games played by {}, with the Wrestling stand taken to cost 1 {assumed}. The page gives every candidate.", all.skill.name()));
        Ok(written)
    }
}

/// One question's answers under every candidate cost, by the player who was measured under the most.
fn by_cost(mut all: Vec<(String, Worth)>) -> Vec<Block> {
    let skills: Vec<Skill> = all.iter().map(|(_, worth)| worth.skill).collect();
    let commonest =
        skills.iter().max_by_key(|&own| skills.iter().filter(|&skill| skill == own).count());
    let Some(&skill) = commonest else { return Vec::new() };
    all.retain(|(_, worth)| worth.skill == skill);
    let costs = distinct(all.iter().map(|(cost, _)| cost.as_str()));
    if costs.len() < 2 {
        return Vec::new();
    }
    let mut table = Grid::labelled("Wrestling costs", &costs);
    for thing in distinct(all.iter().map(|(_, worth)| &*worth.thing)) {
        let worths = costs.iter().map(|cost| under(cost, &all).find(|worth| worth.thing == thing));
        table.push(thing, worths.map(|worth| worth.map(|worth| brief(worth.amount))));
    }
    let highest = costs.iter().filter_map(|cost| {
        under(cost, &all).max_by(|a, b| a.amount.value.total_cmp(&b.amount.value))
    });
    let note = format!(
        "The same for {} under each candidate cost of Wrestling. The highest estimate is always one of: {}.",
        skill.name(),
        and_list(distinct(highest.map(|worth| &worth.thing)))
    );
    vec![Block::Text(note), Block::Table(table)]
}

/// The score of the bot of `effect` in the control arm, which has no market.
fn without_market(effect: &Effect<'_>) -> f64 {
    effect.setting.found.bots[effect.score.a].score.value - effect.score.difference.value
}

/// How the gap between the strongest and the weakest faction changes when all may visit.
fn faction_gap(arms: &[Setting<'_>], skill: Skill) -> Option<String> {
    let effects = Effect::all(arms, &[ACCESS]);
    let mut open: Vec<&Effect<'_>> = effects
        .iter()
        .filter(|effect| effect.skill == skill && effect.setting.value(ACCESS) == "all")
        .collect();
    open.sort_by(|a, b| without_market(a).total_cmp(&without_market(b)));
    let [weakest, .., strongest] = open[..] else { return None };
    let (top, bottom) = (strongest.score.difference, weakest.score.difference);
    let change =
        Interval::around(top.value - bottom.value, top.half_width().hypot(bottom.half_width()));
    let verdict = match change.excludes_zero() {
        true if change.value > 0.0 => "widens",
        true => "narrows",
        false => "does not significantly change",
    };
    Some(format!(
        "A market open to all {verdict} the gap of {:.1} points between the {} and the {}: it moves by {}.",
        without_market(strongest) - without_market(weakest),
        strongest.setting.value(FACTION),
        weakest.setting.value(FACTION),
        amount(change, "points")
    ))
}
