//! What any report opens with, unless a study has its own: the answer, and its chart.

use innsight_core::text::{and_list, counted};
use itertools::Itertools;

use super::answer::leader;
use super::cause::cause_of_change;
use super::chart::Chart;
use super::phrases::{gain_or_loss, gap, level, undecided};
use super::{Evidence, breakdown, cause, standings, sweeps};
use crate::experiment::Metric;
use crate::experiment::findings::{ArmFindings, Comparison, Verdict};
use crate::stats::SprtVerdict;

/// More paragraphs than this are left to the tables.
const MAX_PARAGRAPHS: usize = 8;

pub(super) fn answer(evidence: &Evidence) -> Vec<String> {
    if let Some(answer) = sweeps::ranking(evidence).or_else(|| sweeps::along_one_rule(evidence)) {
        return answer;
    }
    let arms = &evidence.findings.arms;
    let played = arms.iter().positions(|arm| arm.games > 0).collect_vec();
    let mut paragraphs: Vec<String> = sequential(evidence).into_iter().collect();
    for (done, &index) in played.iter().enumerate() {
        if paragraphs.len() >= MAX_PARAGRAPHS {
            paragraphs
                .push(format!("The tables have {}.", counted(played.len() - done, "more arm")));
            break;
        }
        for text in of_arm(evidence, index) {
            let name = &arms[index].layout.name;
            paragraphs.push(if arms.len() > 1 { format!("{name}: {text}") } else { text });
        }
    }
    if played.is_empty() {
        paragraphs.push("No game has been played yet.".into());
    }
    paragraphs
}

pub(super) fn chart(evidence: &Evidence) -> Option<Chart> {
    match &evidence.findings.arms[..] {
        [arm] if evidence.is_self_play(0) => breakdown::chart(arm, evidence.unit()),
        _ => sweeps::chart(evidence).or_else(|| standings::chart(evidence)),
    }
}

fn of_arm(evidence: &Evidence, index: usize) -> Vec<String> {
    let arms = &evidence.findings.arms;
    let arm = &arms[index];
    if arm.deals() == 0 {
        return vec!["No game was finished, so there are no figures.".into()];
    }
    let is_self_play = evidence.is_self_play(index);
    let is_contrast = arm.layout.control != index && (arm.layout.contenders == 1 || is_self_play);
    if is_self_play && !is_contrast {
        let sentences = breakdown::self_play_answer(arm, evidence.unit());
        return if arms.len() > 1 { vec![sentences.join(" ")] } else { sentences };
    }
    let mut paragraphs = Vec::new();
    for found in arm.by_role() {
        let contrast = found.contrast(0, evidence.sweep_metric(index)).filter(|_| is_contrast);
        let text = match contrast {
            Some(contrast) => change(evidence, found, contrast),
            None if found.layout.contenders < found.layout.rivals() => {
                against_field(evidence, found)
            }
            None => contest(evidence, found),
        };
        paragraphs.push(match found.role_of(0) {
            Some(role) => format!("As the {role}, {text}"),
            None => text,
        });
    }
    if arms.len() == 1 && arm.roles.is_empty() {
        paragraphs.extend(breakdown::what_matters(arm));
    }
    paragraphs
}

/// The contenders compared with each other.
fn contest(evidence: &Evidence, arm: &ArmFindings) -> String {
    let ranking = arm.ranking();
    let mut text = leader(arm, &ranking, evidence.unit());
    if let [only] = ranking[..]
        && arm.layout.metric == Metric::Win
    {
        text += &format!(" and {}", level(Metric::Score, arm.bots[only].score, evidence.unit()));
    }
    text += ".";
    if let Some(field) = arm.bots.get(arm.layout.contenders) {
        text += &format!(" Each bot played a field of {}.", field.name);
    }
    if let [first, second, ..] = ranking[..] {
        text += &score_margin(evidence, arm, first, second).unwrap_or_default();
    }
    let unfinished = arm.bots[..arm.layout.contenders].iter().filter(|bot| bot.games == 0);
    let unfinished = and_list(unfinished.map(|bot| &bot.name));
    if !unfinished.is_empty() && arm.role.is_none() {
        text += &format!(" There is no finished game of {unfinished}.");
    }
    text
}

/// The one bot under test, whether it is ahead of the field or behind.
fn against_field(evidence: &Evidence, arm: &ArmFindings) -> String {
    let [bot, field] = [&arm.bots[0], &arm.bots[1]];
    let unit = evidence.unit();
    if bot.games == 0 {
        return format!("{} finished no game against its field of {}.", bot.name, field.name);
    }
    let opening = format!(
        "{} {} and {} against a field of {}.",
        bot.name,
        level(Metric::Win, bot.win, unit),
        level(Metric::Score, bot.score, unit),
        field.name
    );
    // A field in another role plays another game, so a difference says nothing about the bot.
    let Some(c) = arm.compare(0, 1, arm.layout.metric).filter(|_| arm.role_of(0).is_none()) else {
        return opening;
    };
    let verdict = match c.verdict {
        Verdict::A => format!("It beats the field by {}.", gap(&c, unit)),
        Verdict::B => format!("It trails the field by {}.", gap(&c.reversed(), unit)),
        Verdict::Undecided => format!("Its margin of {} is {}.", gap(&c, unit), undecided(&c)),
    };
    format!("{opening} {verdict}{}", score_margin(evidence, arm, 0, 1).unwrap_or_default())
}

/// A further sentence on where a significant difference in score between `a` and `b` comes from.
fn score_margin(evidence: &Evidence, arm: &ArmFindings, a: usize, b: usize) -> Option<String> {
    let c = arm.compare(a, b, Metric::Score).filter(Comparison::is_significant)?;
    let cause = cause(evidence, &c)?;
    let (a, b) = (arm.name(a), arm.name(b));
    if arm.layout.metric == Metric::Score {
        return Some(format!(" The gap to {b} comes from {cause}."));
    }
    let size = gap(&c.ahead_first(), evidence.unit());
    let more = if c.verdict == Verdict::A { "more" } else { "less" };
    Some(format!(" {a} scores {size} {more} than {b}, from {cause}."))
}

/// The first bot compared with itself in the control arm.
fn change(evidence: &Evidence, arm: &ArmFindings, contrast: &Comparison) -> String {
    let control = &evidence.findings.arms[arm.layout.control].layout.name;
    if !contrast.is_significant() {
        let change = gap(contrast, evidence.unit());
        return format!("the change of {change} from {control} is {}.", undecided(contrast));
    }
    let change = gain_or_loss(contrast, evidence.unit());
    let cause = cause_of_change(evidence, contrast);
    format!("{} {change} compared with {control}.{cause}", arm.name(0))
}

/// What a sequential test has found, if the run had one.
fn sequential(evidence: &Evidence) -> Option<String> {
    let sprt = evidence.findings.sprt.as_ref()?;
    let arm = evidence.findings.arms.first()?;
    let [a, b] = [&arm.bots.first()?.name, &arm.bots.get(1)?.name];
    let games = counted(arm.games, "game");
    let share = 50.0 + 100.0 * evidence.experiment()?.sprt?;
    let stakes = if arm.layout.seats == 1 { "deals" } else { "wins" };
    let verdict = match sprt.verdict() {
        Some(SprtVerdict::A) => format!("{a} is stronger than {b}"),
        Some(SprtVerdict::B) => format!("{b} is stronger than {a}"),
        Some(SprtVerdict::Level) => {
            format!("neither {a} nor {b} takes {share:.1}% of the {stakes}")
        }
        None => {
            return Some(format!(
                "The sequential test has not ended after {games}; raise --games to go on."
            ));
        }
    };
    let scope = if arm.roles.is_empty() { "" } else { ", with each taking every role in turn" };
    Some(format!("The sequential test stopped after {games}: {verdict}{scope}."))
}
