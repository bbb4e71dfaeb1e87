//! What a loyal customer is worth, what stacking them costs, and what would make it pay.

use innsight_core::Result;
use innsight_core::game::Tabletop;
use innsight_core::text::and_list;
use innsight_innkeeper::Innkeeper;
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::report::phrases::estimate;
use innsight_lab::report::skill::Effect;
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};
use itertools::Itertools;

use super::{break_even, lean, payout, players, stacking};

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
        one_more(&arms, evidence, &mut written);
        stacking::write(&arms, evidence, &mut written);
        lean::write(&arms, evidence, &mut written);
        stacks(&arms, evidence, &mut written);
        written.answer.extend(break_even::rule(&game));
        written.players = arms.first().map(|arm| players::in_words(arm, 0));
        written.sections.push(break_even::section(&game));
        written.sections.extend(payout::sections(&game));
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
    let listed = worths.listed();
    // The colour that is worth most, round by round.
    let best = worths.ranked()[0];
    let colour = best.thing.split(',').next().unwrap_or_default();
    let by_round = listed.iter().filter_map(|worth| {
        let round = worth.thing.strip_prefix(colour)?.strip_prefix(", ")?;
        Some((worth, format!("{} before {round}", worth.claim.amount(""))))
    });
    let (of_colour, by_round): (Vec<&&Worth>, Vec<_>) = by_round.unzip();
    let is_falling = of_colour.iter().tuple_windows().all(|(a, b)| a.amount.low > b.amount.high);
    let is_early = of_colour.len() > 1 && is_falling && of_colour[0].claim.is_advice();
    written.answer.push(format!(
        "{}One more loyal {colour} customer is worth, in gold: {}.",
        if is_early { "Win loyal customers early. " } else { "" },
        and_list(by_round)
    ));
    written.claims.extend(worths.claims());
    let blocks = chart_and_table("Final gold from one more loyal customer", &worths);
    let note = worths.by_skill().unwrap_or_default();
    written
        .sections
        .push(Section::new("What is one more loyal customer worth?", blocks).noting(note));
}

fn stacks(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let effects = Effect::all(arms, &[COLOUR, COUNT]);
    let Some(worths) = gifts(&effects, " x ", COUNT, evidence) else { return };
    let mut blocks = vec![Block::Table(worths.table("given at the start", &worths.listed()))];
    written.claims.extend(worths.claims());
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
