//! Whether keeping to one colour beats spreading, and what a designer could change so that it does.

use innsight_core::text::{and_list, capital};
use innsight_innkeeper::Strategy;
use innsight_lab::experiment::findings::Comparison;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::claims::{self, Choice, Claim};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};
use itertools::Itertools;

use super::contest::{Contest, Plan, significant_cause};

const PAY: &str = "loyal.pay";
const GOLD: &str = "gold";

/// The gold from keeping to one colour, less that from never repeating one, in one contest.
struct Stacking<'a> {
    contest: Contest<'a>,
    gap: Comparison,
    claim: Claim,
}

impl<'a> Stacking<'a> {
    fn of(contest: Contest<'a>, evidence: &Evidence) -> Option<Self> {
        let gap = contest.gap(&Plan::Colours(Strategy::Stack), &Plan::Colours(Strategy::Spread))?;
        let says = match formula(&contest) {
            Some(formula) => format!("a bed pays {formula} times its price"),
            None => contest.name().into(),
        };
        let claim = Claim::new(format!("{}: stack>spread", contest.name()), says, &gap, evidence);
        Some(Self { contest, gap, claim })
    }

    fn has_formula(&self) -> bool {
        formula(&self.contest).is_some()
    }
}

/// "1, 2, 4, 8", if the contest sets what loyalty pays.
fn formula(contest: &Contest<'_>) -> Option<String> {
    let pay = contest.setting.arm.value(contest.setting.group, PAY)?;
    Some(pay.list().iter().join(", "))
}

pub(super) fn write(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let contests = Contest::all(arms);
    let mut all =
        contests.iter().filter_map(|&contest| Stacking::of(contest, evidence)).collect_vec();
    let headline = Contest::headline(&all.iter().map(|one| one.contest).collect_vec());
    let plain = headline.iter().copied().filter(|contest| !contest.changes_rules()).collect_vec();
    let main = Contest::described(&plain).map(|main| main.name());
    if let Some(main) = all.iter_mut().find(|one| Some(one.contest.name()) == main) {
        main.claim.name = "stack>spread".into();
        main.claim.says = "the game as it is".into();
        let choice = Choice {
            verb: "Make",
            first: "beds of your most loyal colour",
            second: "beds of different colours",
        };
        written.answer.push(main.claim.sentence(&choice, GOLD));
    }
    let (formulas, others): (Vec<_>, Vec<_>) =
        all.iter().filter(|one| one.contest.changes_rules()).partition(|one| one.has_formula());
    written.answer.extend(by_formula(&formulas));
    written.answer.extend(by_other_changes(&others));

    let pictured =
        all.iter().filter(|one| Some(one.contest.name()) == main || one.contest.changes_rules());
    let pictured = pictured.map(|one| &one.claim).collect_vec();
    if !pictured.is_empty() {
        let title = "Gold from keeping to one colour, compared with making no colour twice";
        written.opening.push(claims::chart(title, &pictured, evidence));
    }
    let rows = all.iter().map(|Stacking { contest, gap, claim }| {
        row![
            capital(&claim.says),
            contest.skill.name(),
            claim.amount(""),
            significant_cause(evidence, gap)
        ]
    });
    let grid =
        Grid::new(["setting", "player", "one colour less no colour twice", "comes from"], rows);
    if !all.is_empty() {
        written.sections.push(Section::new("What would make stacking pay?", [Block::Table(grid)]));
    }
    written.claims.extend(all.into_iter().map(|one| one.claim));
}

/// The first of the listed `formulas` under which stacking pays on average, and the first under
/// which it pays surely.
fn by_formula(formulas: &[&Stacking<'_>]) -> Option<String> {
    let in_words = |one: &Stacking<'_>| {
        format!(
            "{}, where it gains {}",
            formula(&one.contest).unwrap_or_default(),
            one.claim.amount(GOLD)
        )
    };
    let opening = "For a designer: as multiples of a bed's price for 0 to 3 loyal customers,";
    let on_average = formulas.iter().position(|one| one.claim.spread.mean.low > 0.0);
    let Some(first) = on_average else {
        let nearest = formulas.iter().max_by(|a, b| a.claim.value().total_cmp(&b.claim.value()))?;
        return Some(format!(
            "{opening} none that was tried makes one colour pay. The nearest is {}.",
            in_words(nearest)
        ));
    };
    let mut text =
        format!("{opening} one colour first pays on average at {}.", in_words(formulas[first]));
    if let Some(surely) = formulas[first + 1..].iter().find(|one| one.claim.is_advice())
        && !formulas[first].claim.is_advice()
    {
        text += &format!(" It is safe at {}.", in_words(surely));
    }
    Some(text)
}

fn by_other_changes(changed: &[&Stacking<'_>]) -> Option<String> {
    let paying = changed.iter().filter(|one| one.claim.is_advice());
    let paying =
        and_list(paying.map(|one| format!("{}: {}", one.claim.says, one.claim.amount(GOLD))));
    let tried = changed.len();
    (tried > 0).then(|| match paying.is_empty() {
        true => format!(
            "None of {tried} changes to the pieces or the rounds surely makes one colour pay."
        ),
        false => format!(
            "Of {tried} changes to the pieces or the rounds, one colour pays with {paying}."
        ),
    })
}
