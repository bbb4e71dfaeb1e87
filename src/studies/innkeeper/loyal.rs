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
use innsight_lab::report::skill::{Effect, differ_significantly};
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, distinct};
use itertools::Itertools;

use super::contest::{Contest, significant_cause};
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

/// What each of `effects` gives, named by its colour, then `link`, then its value for `key`.
fn gifts(effects: &[Effect<'_>], link: &str, key: &str, evidence: &Evidence) -> Option<Worths> {
    Worths::new(
        effects.iter().map(|effect| Worth::given(gift(effect, link, key), effect, evidence)),
    )
}

fn gift(effect: &Effect<'_>, link: &str, key: &str) -> String {
    format!("{}{link}{}", effect.setting.value(COLOUR), effect.setting.value(key))
}

fn chart_and_table(title: &str, worths: &Worths) -> Vec<Block> {
    let listed = worths.listed();
    vec![worths.chart(title, &listed), Block::Table(worths.table("given", &listed))]
}

fn one_more(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let effects = Effect::all(arms, &[COLOUR, ROUND]);
    let Some(worths) = gifts(&effects, ", round ", ROUND, evidence) else { return };
    let mut ranges = Vec::new();
    for round in distinct(effects.iter().map(|effect| effect.setting.value(ROUND))) {
        let gains = (effects.iter())
            .filter(|effect| effect.skill == worths.skill && effect.setting.value(ROUND) == round)
            .map(|effect| effect.score.difference);
        if let Some((low, high)) = gains.minmax_by_key(|gain| gain.value).into_option() {
            ranges.push(format!("before round {round}, from {} to {}", brief(low), brief(high)));
        }
    }
    let mut sentences = vec![format!(
        "One more loyal customer adds final gold, by its colour: {}.",
        ranges.join("; ")
    )];
    if let Worth { thing, cause: Some(cause), .. } = worths.ranked()[0] {
        sentences.push(format!("The largest ({thing}) comes from {cause}."));
    }
    sentences.extend(worths.by_skill());
    written.answer.push(sentences.join(" "));
    let blocks = chart_and_table("Final gold from one more loyal customer", &worths);
    written
        .sections
        .push(Section::new("What is one more loyal customer worth?", blocks).page_only());
}

fn stacks(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let effects = Effect::all(arms, &[COLOUR, COUNT]);
    let Some(worths) = gifts(&effects, " x ", COUNT, evidence) else { return };
    let mut blocks = chart_and_table("Final gold from a stack given at the start", &worths);
    let unseated =
        effects.iter().filter(|effect| effect.skill == worths.skill).filter_map(|effect| {
            Some((effect, evidence.findings.difference_in(effect.score, "unseated_guests")?))
        });
    if let Some((effect, guests)) = unseated.max_by(|(_, a), (_, b)| a.value.total_cmp(&b.value)) {
        blocks.push(Block::Text(format!(
            "A stack stops at its colour's seats. With {}, the paying guests who find no seat change by {} a game.",
            gift(effect, " x ", COUNT),
            estimate(guests)
        )));
    }
    let thinning = Effect::all(arms, &[FROM_BAG]);
    let costs =
        thinning.iter().map(|effect| Worth::taken(effect.setting.value(COLOUR), effect, evidence));
    if let Some(costs) = Worths::new(costs) {
        blocks.push(Block::Text(format!(
            "The customers that are given are missing from the bag. That costs, in gold: {}.",
            in_words(costs.listed())
        )));
    }
    written.sections.push(Section::new("What is a whole stack worth?", blocks).page_only());
}

/// The gold from keeping to one colour, minus that from never repeating one.
fn stacking(contest: &Contest<'_>) -> Option<Comparison> {
    contest.gap(Strategy::Stack, Strategy::Spread)
}

/// Whether stacking pays, under the run's rules and under changed ones.
fn stack_or_spread(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let mut contests = Contest::all(arms);
    let mut headline = Contest::headline(&contests);
    headline.retain(|contest| stacking(contest).is_some());
    if headline.is_empty() {
        return;
    }
    let (changed, plain): (Vec<_>, Vec<_>) =
        headline.iter().copied().partition(Contest::changes_rules);
    contests.retain(|contest| !contest.changes_rules());
    written.answer.extend(
        Contest::described(&plain).and_then(|main| for_a_player(&main, &contests, evidence)),
    );
    written.answer.extend(for_a_designer(&changed));

    let mut rows = Vec::new();
    let mut grid = Grid::new(["setting", "stack minus spread", "comes from"], []);
    for contest in &headline {
        let Some(gap) = stacking(contest) else { continue };
        rows.push((contest.name().to_string(), gap.difference));
        let cause = significant_cause(evidence, &gap);
        grid.rows.push(row![capital(contest.name()), estimate(gap.difference), cause]);
    }
    let chart = Chart::new(
        "Gold from stacking, compared with spreading",
        Plot::Intervals { rows, zero: true },
    );
    let blocks = [Block::Chart(chart), Block::Table(grid)];
    written.sections.push(Section::new("What would make stacking pay?", blocks).page_only());
}

/// The verdict in `main`, and in those of the `others` that players of another skill played.
fn for_a_player(main: &Contest<'_>, others: &[Contest<'_>], evidence: &Evidence) -> Option<String> {
    let own = stacking(main)?;
    let (verdict, size) = match own.verdict {
        Verdict::A => ("Keeping to one colour beats spreading by", own.difference),
        Verdict::B => ("Keeping to one colour loses to spreading by", own.difference.scaled(-1.0)),
        Verdict::Undecided => {
            ("Keeping to one colour does not differ significantly from spreading:", own.difference)
        }
    };
    let mut text = format!("{verdict} {} at {}.", amount(size, "gold"), main.name());
    if let Some(cause) = significant_cause(evidence, &own) {
        text += &format!(" The gap comes from {cause}.");
    }
    for other in
        others.iter().filter(|other| other.skill != main.skill && other.table() == main.table())
    {
        let Some(theirs) = stacking(other) else { continue };
        text += &format!(" For {} it is {}", other.skill.name(), brief(theirs.difference));
        if !differ_significantly(own.difference, theirs.difference, 1) {
            text += ", which is not significantly different";
        }
        text += ".";
    }
    Some(text)
}

/// Which of the `changed` rules make stacking pay.
fn for_a_designer(changed: &[Contest<'_>]) -> Option<String> {
    let (verdicts, settings): (Vec<_>, Vec<_>) = (changed.iter())
        .filter_map(|contest| Some((contest.name(), stacking(contest)?)))
        .sorted_by(|(_, a), (_, b)| b.difference.value.total_cmp(&a.difference.value))
        .map(|(name, gap)| (gap.verdict, format!("{name} ({})", brief(gap.difference))))
        .unzip();
    let nearest = settings.first()?;
    let paying = verdicts.iter().positions(|&verdict| verdict == Verdict::A);
    let paying = and_list(paying.map(|place| &settings[place]));
    let tried = settings.len();
    Some(match paying.is_empty() {
        true => format!(
            "For a designer: stacking gains significantly under none of the {tried} changes tried. The nearest: {nearest}."
        ),
        false => format!("For a designer: of {tried} changes tried, stacking pays with {paying}."),
    })
}
