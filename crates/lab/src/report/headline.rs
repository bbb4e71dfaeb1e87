//! What any report opens with, unless a study has its own: the answer, and its picture.

use innsight_core::text::{and_list, counted};

use super::answer::leader;
use super::chart::Chart;
use super::phrases::{amount, gap, level, undecided};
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
    let played: Vec<usize> = (0..arms.len()).filter(|&arm| arms[arm].games > 0).collect();
    let mut paragraphs: Vec<String> = sequential(evidence).into_iter().collect();
    for (told, &index) in played.iter().enumerate() {
        if paragraphs.len() >= MAX_PARAGRAPHS {
            paragraphs
                .push(format!("The tables have {}.", counted(played.len() - told, "more arm")));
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

pub(super) fn picture(evidence: &Evidence) -> Option<Chart> {
    match &evidence.findings.arms[..] {
        [arm] if evidence.plays_itself(0) => breakdown::chart(arm, evidence.unit()),
        _ => sweeps::picture(evidence).or_else(|| standings::picture(evidence)),
    }
}

fn of_arm(evidence: &Evidence, index: usize) -> Vec<String> {
    let arms = &evidence.findings.arms;
    let arm = &arms[index];
    if arm.deals() == 0 {
        return vec!["No game was finished, so there are no figures.".into()];
    }
    let plays_itself = evidence.plays_itself(index);
    let is_contrast = arm.layout.control != index && (arm.layout.contenders == 1 || plays_itself);
    if plays_itself && !is_contrast {
        let sentences = breakdown::against_itself(arm, evidence.unit());
        return if arms.len() > 1 { vec![sentences.join(" ")] } else { sentences };
    }
    let mut paragraphs = Vec::new();
    for found in arm.unmixed() {
        let contrast = found.contrast(0, evidence.telling_metric(index)).filter(|_| is_contrast);
        let text = match contrast {
            Some(contrast) => change(evidence, found, contrast),
            None if found.layout.contenders < found.rivals() => against_field(evidence, found),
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
        text += &score_gap(evidence, arm, first, second).unwrap_or_default();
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
    // A field in another role plays another game, and its lead says nothing about the bot.
    let Some(c) = arm.compare(0, 1, arm.layout.metric).filter(|_| arm.role_of(0).is_none()) else {
        return opening;
    };
    let verdict = match c.verdict {
        Verdict::A => format!("It beats the field by {}.", gap(&c, unit)),
        Verdict::B => format!("It trails the field by {}.", gap(&c.reversed(), unit)),
        Verdict::Undecided => format!("Its lead of {} is {}.", gap(&c, unit), undecided(&c)),
    };
    format!("{opening} {verdict}{}", score_gap(evidence, arm, 0, 1).unwrap_or_default())
}

/// A further sentence on where a sure difference in score between `a` and `b` comes from.
fn score_gap(evidence: &Evidence, arm: &ArmFindings, a: usize, b: usize) -> Option<String> {
    let c = arm.compare(a, b, Metric::Score).filter(|c| c.verdict != Verdict::Undecided)?;
    let cause = cause(evidence, &c)?;
    let size = if c.verdict == Verdict::A { c.difference } else { c.difference.scaled(-1.0) };
    Some(match arm.layout.metric {
        Metric::Score => format!(" The gap to {} comes from {cause}.", arm.bots[b].name),
        Metric::Win => format!(
            " {} scores {} {} than {}, from {cause}.",
            arm.bots[a].name,
            amount(size, evidence.unit()),
            if c.verdict == Verdict::A { "more" } else { "less" },
            arm.bots[b].name
        ),
    })
}

/// The first bot against itself in the control arm.
fn change(evidence: &Evidence, arm: &ArmFindings, contrast: &Comparison) -> String {
    let bot = &arm.bots[0].name;
    let control = &evidence.findings.arms[arm.layout.control].layout.name;
    let unit = evidence.unit();
    let verdict = match contrast.verdict {
        Verdict::A => format!("{bot} gains {} over {control}.", gap(contrast, unit)),
        Verdict::B => format!("{bot} loses {} against {control}.", gap(&contrast.reversed(), unit)),
        Verdict::Undecided => {
            let change = gap(contrast, unit);
            return format!("the change of {change} from {control} is {}.", undecided(contrast));
        }
    };
    match cause(evidence, contrast) {
        Some(cause) => format!("{verdict} The change in {unit} comes from {cause}."),
        None => verdict,
    }
}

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
