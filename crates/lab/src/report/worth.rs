//! Things ranked by what they are worth, with the cause of each and what skill does to it.

use innsight_core::text::and_list;

use super::chart::{Chart, Plot};
use super::phrases::{brief, estimate};
use super::skill::{Effect, Skill, surely_differ};
use super::{Block, Evidence, cause_in_words, distinct};
use crate::grid::{Grid, row};
use crate::stats::Interval;

/// A sentence names at most this many things.
const MAX_NAMED: usize = 4;

/// What one thing is worth to one player.
#[derive(Clone)]
pub struct Worth {
    pub thing: String,
    pub skill: Skill,
    pub amount: Interval,
    /// Where it comes from, by source of score.
    pub cause: Option<String>,
}

impl Worth {
    /// The worth of a thing that `effect` gives.
    pub fn given(thing: String, effect: &Effect<'_>, evidence: &Evidence) -> Self {
        Self::new(thing, effect, evidence, 1.0)
    }

    /// The worth of a thing that `effect` takes away.
    pub fn taken(thing: String, effect: &Effect<'_>, evidence: &Evidence) -> Self {
        Self::new(thing, effect, evidence, -1.0)
    }

    fn new(thing: String, effect: &Effect<'_>, evidence: &Evidence, sign: f64) -> Self {
        let amount = effect.score.difference.scaled(sign);
        let sources = evidence
            .sources(effect.score)
            .into_iter()
            .map(|(name, change)| (name, change.scaled(sign)));
        let cause = cause_in_words(sources.collect()).filter(|_| amount.excludes_zero());
        Self { thing, skill: effect.skill, amount, cause }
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

    fn other_skills(&self) -> Vec<Skill> {
        let mut skills =
            distinct(self.all.iter().map(|worth| worth.skill).filter(|&skill| skill != self.skill));
        skills.sort();
        skills
    }

    fn at(&self, thing: &str, skill: Skill) -> Option<&Worth> {
        self.all.iter().find(|worth| worth.thing == thing && worth.skill == skill)
    }

    /// For each other level of skill, where its figures surely differ from the headline's.
    pub fn by_skill(&self) -> Option<String> {
        let sentence = |skill: Skill| {
            let pairs: Vec<(&Worth, &Worth)> = self
                .listed()
                .into_iter()
                .filter_map(|own| Some((own, self.at(&own.thing, skill)?)))
                .collect();
            let mut differing: Vec<_> = pairs
                .iter()
                .filter(|(own, other)| surely_differ(own.amount, other.amount, pairs.len()))
                .collect();
            let distance =
                |(own, other): &(&Worth, &Worth)| (own.amount.value - other.amount.value).abs();
            differing.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
            let told = |(own, other): &&(&Worth, &Worth)| {
                format!("{} ({}, against {})", own.thing, brief(other.amount), brief(own.amount))
            };
            match differing.len() {
                _ if pairs.is_empty() => None,
                0 => Some(format!(
                    "For {}, no figure surely differs from {}'s.",
                    skill.name(),
                    self.skill.name()
                )),
                count => Some(format!(
                    "Skill changes {count} of these {} figures. For {}, against {}, the most changed: {}.",
                    pairs.len(),
                    skill.name(),
                    self.skill.name(),
                    and_list(differing.iter().take(MAX_NAMED).map(told))
                )),
            }
        };
        let sentences: Vec<String> = self.other_skills().into_iter().filter_map(sentence).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    pub fn chart(&self, title: &str, worths: &[&Worth]) -> Block {
        let rows = worths.iter().map(|worth| (worth.thing.clone(), worth.amount)).collect();
        Block::Chart(
            Chart::new(title, Plot::Intervals { rows, zero: true })
                .noting(format!("Played by {}.", self.skill.name())),
        )
    }

    /// `worths` with their figures at every skill, and their causes at the headline's.
    pub fn table(&self, heading: &str, worths: &[&Worth]) -> Grid {
        let others = self.other_skills();
        let skills = [self.skill].into_iter().chain(others.iter().copied());
        let header =
            [heading].into_iter().chain(skills.map(|skill| skill.name())).chain(["comes from"]);
        let line = |worth: &&Worth| {
            let mut cells = row![worth.thing, estimate(worth.amount)];
            cells.extend(others.iter().map(|&skill| {
                self.at(&worth.thing, skill).map(|other| estimate(other.amount)).into()
            }));
            cells.push(worth.cause.clone().into());
            cells
        };
        Grid::new(header, worths.iter().map(line)).without_empty_columns()
    }
}

/// "the Housekeeper 31.0 (28.7 to 33.3) and the Bouncer 4.0 (1.9 to 6.1)".
pub fn in_words<'a>(worths: impl IntoIterator<Item = &'a Worth>) -> String {
    and_list(worths.into_iter().map(|worth| format!("{} {}", worth.thing, estimate(worth.amount))))
}
