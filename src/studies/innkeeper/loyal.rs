//! What a loyal customer is worth, what stacking them costs, and what would make it pay.

use innsight_core::Result;
use innsight_core::game::Tabletop;
use innsight_core::text::{and_list, capital};
use innsight_innkeeper::{Innkeeper, Strategy};
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::{Comparison, Verdict};
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::phrases::{amount, brief, estimate};
use innsight_lab::report::skill::{Effect, surely_differ};
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, cause, distinct};

use super::contest::Contest;
use super::{break_even, lean, payout};

const COLOUR: &str = "gift.colour";
const ROUND: &str = "gift.round";
const COUNT: &str = "gift.count";
const FROM_BAG: &str = "gift.from_bag";

pub(super) struct LoyalStacking;

impl Method for LoyalStacking {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let arms = Setting::all(experiment, evidence);
        let mut written = Written { has_own_tables: true, ..Written::default() };
        if experiment.game.name() != Innkeeper::NAME {
            return Ok(written);
        }
        let game = Innkeeper::build(&experiment.rules, "solo", 1)?;
        lean::write(&arms, evidence, &mut written);
        written.answer.push(break_even::RULE.into());
        written.sections.push(break_even::section(&game));
        one_more(&arms, evidence, &mut written);
        stacks(&arms, evidence, &mut written);
        stack_or_spread(&arms, evidence, &mut written);
        written.sections.extend(payout::sections(&game).into_iter().map(Section::page_only));
        Ok(written)
    }
}

fn one_more(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let effects = Effect::all(arms, &[COLOUR, ROUND]);
    let name = |effect: &Effect<'_>| {
        format!("{}, round {}", effect.setting.value(COLOUR), effect.setting.value(ROUND))
    };
    let Some(worths) =
        Worths::new(effects.iter().map(|effect| Worth::given(name(effect), effect, evidence)))
    else {
        return;
    };
    let range = |round: String| {
        let of_round = effects
            .iter()
            .filter(|effect| effect.skill == worths.skill && effect.setting.value(ROUND) == round);
        let mut gains: Vec<_> = of_round.map(|effect| effect.score.difference).collect();
        gains.sort_by(|a, b| a.value.total_cmp(&b.value));
        Some(format!(
            "before round {round}, from {} to {}",
            brief(*gains.first()?),
            brief(*gains.last()?)
        ))
    };
    let ranges: Vec<String> = distinct(effects.iter().map(|effect| effect.setting.value(ROUND)))
        .into_iter()
        .filter_map(range)
        .collect();
    let top = worths.ranked()[0];
    let cause = top
        .cause
        .as_ref()
        .map(|cause| format!(" The largest ({}) comes from {cause}.", top.thing))
        .unwrap_or_default();
    let skill = worths.by_skill().map(|sentence| format!(" {sentence}")).unwrap_or_default();
    written.answer.push(format!(
        "One more loyal customer adds final gold, by its colour: {}.{cause}{skill}",
        ranges.join("; ")
    ));
    let listed = worths.listed();
    let blocks = [
        worths.chart("Final gold from one more loyal customer", &listed),
        Block::Table(worths.table("given", &listed)),
    ];
    written
        .sections
        .push(Section::new("What is one more loyal customer worth?", blocks).page_only());
}

fn stacks(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let effects = Effect::all(arms, &[COLOUR, COUNT]);
    let name = |effect: &Effect<'_>| {
        format!("{} x {}", effect.setting.value(COLOUR), effect.setting.value(COUNT))
    };
    let Some(worths) =
        Worths::new(effects.iter().map(|effect| Worth::given(name(effect), effect, evidence)))
    else {
        return;
    };
    let listed = worths.listed();
    let mut blocks = vec![
        worths.chart("Final gold from a stack given at the start", &listed),
        Block::Table(worths.table("given", &listed)),
    ];
    let unseated = |effect: &Effect<'_>| {
        Some((name(effect), evidence.findings.difference_in(effect.score, "unseated_guests")?))
    };
    let at_headline = effects.iter().filter(|effect| effect.skill == worths.skill);
    if let Some((stack, guests)) =
        at_headline.filter_map(unseated).max_by(|a, b| a.1.value.total_cmp(&b.1.value))
    {
        let sentence = format!(
            "A stack stops at its colour's seats. With {stack}, the paying guests who find no seat change by {} a game.",
            estimate(guests)
        );
        blocks.push(Block::Text(sentence));
    }
    let thinning = Effect::all(arms, &[FROM_BAG]);
    if let Some(costs) = Worths::new(
        thinning.iter().map(|effect| Worth::taken(effect.setting.value(COLOUR), effect, evidence)),
    ) {
        blocks.push(Block::Text(format!(
            "That the given customers are missing from the bag costs, in gold: {}.",
            in_words(costs.listed())
        )));
    }
    written.sections.push(Section::new("What is a whole stack worth?", blocks).page_only());
}

/// Keeping to one colour against never repeating one, under the run's rules and under changed ones.
fn stack_or_spread(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let contests = Contest::all(arms);
    let gap = |contest: &Contest<'_>| contest.gap(Strategy::Stack, Strategy::Spread);
    let headline = Contest::headline(&contests);
    let duels: Vec<(&Contest<'_>, Comparison)> =
        headline.iter().filter_map(|contest| Some((contest, gap(contest)?))).collect();
    let is_changed =
        |contest: &Contest<'_>| contest.setting.arm.changes(contest.setting.group).next().is_some();
    let plain: Vec<Contest<'_>> =
        duels.iter().map(|(contest, _)| **contest).filter(|contest| !is_changed(contest)).collect();
    if let Some(main) = Contest::described(&plain)
        && let Some(own) = gap(&main)
    {
        let mut sentence = match own.verdict {
            Verdict::A => format!(
                "Keeping to one colour beats spreading by {}",
                amount(own.difference, "gold")
            ),
            Verdict::B => format!(
                "Keeping to one colour loses to spreading by {}",
                amount(own.difference.scaled(-1.0), "gold")
            ),
            Verdict::Undecided => format!(
                "Keeping to one colour and spreading cannot be told apart: {}",
                amount(own.difference, "gold")
            ),
        };
        sentence += &format!(" at {}.", main.name());
        if let Some(cause) = cause(evidence, &own).filter(|_| own.verdict != Verdict::Undecided) {
            sentence += &format!(" The gap comes from {cause}.");
        }
        let is_alike = |other: &&Contest<'_>| {
            other.skill != main.skill
                && other.setting.group.table == main.setting.group.table
                && !is_changed(other)
        };
        for (other, theirs) in
            contests.iter().filter(is_alike).filter_map(|other| Some((other, gap(other)?)))
        {
            let verdict = if surely_differ(own.difference, theirs.difference, 1) {
                ""
            } else {
                ", which is not surely different"
            };
            sentence += &format!(
                " For {} it is {}{verdict}.",
                other.skill.name(),
                brief(theirs.difference)
            );
        }
        written.answer.push(sentence);
    }
    let mut changed: Vec<_> = duels.iter().filter(|(contest, _)| is_changed(contest)).collect();
    changed.sort_by(|a, b| b.1.difference.value.total_cmp(&a.1.difference.value));
    let told = |(contest, gap): &&(&Contest<'_>, Comparison)| {
        format!("{} ({})", contest.name(), brief(gap.difference))
    };
    let paying: Vec<String> =
        changed.iter().filter(|(_, gap)| gap.verdict == Verdict::A).map(told).collect();
    match changed.first() {
        Some(_) if !paying.is_empty() => written.answer.push(format!(
            "For a designer: of {} changes tried, stacking pays with {}.",
            changed.len(),
            and_list(paying)
        )),
        Some(nearest) => written.answer.push(format!(
            "For a designer: none of {} changes tried surely makes stacking pay. The nearest: {}.",
            changed.len(),
            told(nearest)
        )),
        None => {}
    }
    if duels.is_empty() {
        return;
    }
    let line = |(contest, gap): &(&Contest<'_>, Comparison)| {
        row![
            capital(contest.name()),
            estimate(gap.difference),
            cause(evidence, gap).filter(|_| gap.verdict != Verdict::Undecided)
        ]
    };
    let rows =
        duels.iter().map(|(contest, gap)| (contest.name().to_string(), gap.difference)).collect();
    let blocks = [
        Block::Chart(Chart::new(
            "Gold from stacking, less from spreading",
            Plot::Intervals { rows, zero: true },
        )),
        Block::Table(Grid::new(
            ["setting", "stack less spread", "comes from"],
            duels.iter().map(line),
        )),
    ];
    written.sections.push(Section::new("What would make stacking pay?", blocks).page_only());
}
