//! Things ranked by what they are worth, with the cause of each and what skill does to it.

use innsight_core::text::and_list;
use itertools::Itertools;

use super::chart::{Chart, Plot};
use super::claims::Claim;
use super::phrases::{brief, estimate};
use super::skill::{Effect, Skill, differ_significantly};
use super::{Block, Evidence, cause};
use crate::experiment::findings::Comparison;
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// A sentence names at most this many things.
const MAX_NAMED: usize = 4;

/// What one thing is worth to one player.
#[derive(Clone)]
pub struct Worth {
    pub thing: String,
    pub skill: Skill,
    /// The mean, with its 95% interval.
    pub amount: Interval,
    pub claim: Claim,
    /// Where it comes from, by source of score.
    pub cause: Option<String>,
}

impl Worth {
    /// The worth of a thing that `effect` gives.
    pub fn given(thing: String, effect: &Effect<'_>, evidence: &Evidence) -> Self {
        Self::new(thing, effect.skill, effect.score, evidence)
    }

    /// The worth of a thing that `effect` takes away.
    pub fn taken(thing: String, effect: &Effect<'_>, evidence: &Evidence) -> Self {
        Self::new(thing, effect.skill, &effect.score.reversed(), evidence)
    }

    /// The worth of a thing that the first side of `gain` has, and the second lacks.
    pub fn new(thing: String, skill: Skill, gain: &Comparison, evidence: &Evidence) -> Self {
        let amount = gain.difference;
        let cause = cause(evidence, gain).filter(|_| amount.excludes_zero());
        let claim = Claim::new(thing.to_lowercase(), &thing, gain, evidence);
        Self { thing, skill, amount, claim, cause }
    }

    /// " It comes from drinks (+3.1 ±0.4).", or nothing.
    pub fn because(&self) -> String {
        self.cause.as_ref().map(|cause| format!(" It comes from {cause}.")).unwrap_or_default()
    }
}

/// Things at one or more levels of skill.
pub struct Worths {
    all: Vec<Worth>,
    /// The skill that the answer rests on.
    pub skill: Skill,
}

impl Worths {
    pub fn new(all: impl IntoIterator<Item = Worth>) -> Option<Self> {
        let all: Vec<Worth> = all.into_iter().collect();
        Some(Self { skill: Skill::headline(all.iter().map(|worth| worth.skill))?, all })
    }

    /// At the headline skill, in the order of the arms.
    pub fn listed(&self) -> Vec<&Worth> {
        self.all.iter().filter(|worth| worth.skill == self.skill).collect()
    }

    /// At the headline skill, largest first.
    pub fn ranked(&self) -> Vec<&Worth> {
        let mut ranked = self.listed();
        ranked.sort_by(|a, b| b.amount.value.total_cmp(&a.amount.value));
        ranked
    }

    /// The claims at the headline skill.
    pub fn claims(&self) -> Vec<Claim> {
        self.listed().into_iter().map(|worth| worth.claim.clone()).collect()
    }

    fn other_skills(&self) -> Vec<Skill> {
        let skills = self.all.iter().map(|worth| worth.skill);
        skills.filter(|&skill| skill != self.skill).sorted().dedup().collect()
    }

    fn at(&self, thing: &str, skill: Skill) -> Option<&Worth> {
        self.all.iter().find(|worth| worth.thing == thing && worth.skill == skill)
    }

    /// For each other level of skill, where its figures differ significantly from the headline's.
    pub fn by_skill(&self) -> Option<String> {
        let text =
            self.other_skills().into_iter().filter_map(|skill| self.compare_skill(skill)).join(" ");
        (!text.is_empty()).then_some(text)
    }

    fn compare_skill(&self, skill: Skill) -> Option<String> {
        let mut pairs = (self.listed().into_iter())
            .filter_map(|own| Some((&own.thing, own.amount, self.at(&own.thing, skill)?.amount)))
            .collect_vec();
        let compared = Some(pairs.len()).filter(|&count| count > 0)?;
        let (skill, headline) = (skill.name(), self.skill.name());
        pairs.retain(|&(_, own, other)| differ_significantly(own, other, compared));
        if pairs.is_empty() {
            return Some(format!(
                "For {skill}, no figure differs significantly from {headline}'s."
            ));
        }
        pairs.sort_by(|(_, a, b), (_, c, d)| {
            (c.value - d.value).abs().total_cmp(&(a.value - b.value).abs())
        });
        let largest = pairs.iter().take(MAX_NAMED).map(|&(thing, own, other)| {
            format!("{thing} ({} instead of {})", brief(other), brief(own))
        });
        Some(format!(
            "Skill changes {} of these {compared} figures. The largest changes for {skill}, compared with {headline}: {}.",
            pairs.len(),
            and_list(largest)
        ))
    }

    pub fn chart(&self, title: &str, worths: &[&Worth]) -> Block {
        let rows = worths.iter().map(|worth| (worth.thing.clone(), worth.claim.range())).collect();
        let chart = Chart::new(title, Plot::Intervals { rows, zero: true });
        Block::Chart(chart.noting(format!(
            "Played by {}. The bars are the brackets of the answer.",
            self.skill.name()
        )))
    }

    /// `worths` with their means at every skill, and their causes at the headline's.
    pub fn table(&self, heading: &str, worths: &[&Worth]) -> Grid {
        let others = self.other_skills();
        let mut header = vec![heading, self.skill.name()];
        header.extend(others.iter().map(|skill| skill.name()).chain(["comes from"]));
        let rows = worths.iter().map(|worth| {
            let mut row = row![worth.thing, estimate(worth.amount)];
            for &skill in &others {
                row.push(self.at(&worth.thing, skill).map(|other| estimate(other.amount)).into());
            }
            row.push(worth.cause.clone().into());
            row
        });
        Grid::new(header, rows).without_empty_columns()
    }
}

/// "52 (38 to 66) for Housekeeper and 4 (0 to 8) for Bouncer".
pub fn in_words<'a>(worths: impl IntoIterator<Item = &'a Worth>) -> String {
    and_list(
        worths.into_iter().map(|worth| format!("{} for {}", worth.claim.amount(""), worth.thing)),
    )
}
