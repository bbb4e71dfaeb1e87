//! What a user's own numbers do to the advice of a question.

use itertools::Itertools;

use super::Claim;
use crate::stats::Interval;

/// So many paragraphs of each answer are quoted.
const QUOTED: usize = 2;

/// What a run says, and the claims that this rests on.
#[derive(Clone, Copy)]
pub struct Advice<'a> {
    pub answer: &'a [String],
    pub claims: &'a [Claim],
}

/// The change in a claim's mean. The two runs count as independent, which errs on the wide side.
fn shift(shipped: &Claim, own: &Claim) -> Interval {
    own.spread.mean.less(shipped.spread.mean)
}

/// The paragraphs of `answer` that `other` does not have, whatever their figures.
fn only_in<'a>(answer: &'a [String], other: &[String]) -> Vec<&'a String> {
    let wording = |paragraph: &String| paragraph.replace(|c: char| !c.is_alphabetic(), "");
    let known = other.iter().map(wording).collect_vec();
    answer.iter().filter(|paragraph| !known.contains(&wording(paragraph))).collect()
}

/// How the advice with the user's `own` numbers differs from the `shipped` one, in a few sentences.
pub fn changes(shipped: Advice<'_>, own: Advice<'_>, unit: &str) -> Vec<String> {
    let pairs = own
        .claims
        .iter()
        .filter_map(|own| Some((shipped.claims.iter().find(|other| other.name == own.name)?, own)));
    // A verdict may turn by luck alone, so the words count only if some figure has surely moved.
    let moved = pairs.filter(|(shipped, own)| shift(shipped, own).excludes_zero());
    let size = |(shipped, own): &(&Claim, &Claim)| shift(shipped, own).value.abs();
    let Some((before, now)) = moved.max_by(|a, b| size(a).total_cmp(&size(b))) else {
        return vec!["The advice stays the same. No figure moved by more than chance.".into()];
    };
    let quoted = |opening: &str, paragraphs: Vec<&String>| {
        let quotes = paragraphs.into_iter().take(QUOTED);
        quotes.map(|paragraph| format!("{opening}: “{paragraph}”")).collect_vec()
    };
    let new = quoted("Now", only_in(own.answer, shipped.answer));
    let old = quoted("With our guesses", only_in(shipped.answer, own.answer));
    if new.is_empty() && old.is_empty() {
        return vec![format!(
            "The advice stays the same, though some figures have moved. The most is for “{}”: {} with your numbers, and {} with our guesses.",
            now.says,
            now.amount(unit),
            before.amount("")
        )];
    }
    let opening = "The advice has changed. A close call may also have turned by chance.";
    [opening.into()].into_iter().chain(new.into_iter().interleave(old)).collect()
}
