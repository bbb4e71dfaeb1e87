//! The same effect, measured with players of different skill.

use innsight_core::game::Metric;
use innsight_engine::bots::BotSpec;

use super::Setting;
use crate::experiment::findings::Comparison;
use crate::stats::{Interval, bonferroni_widening};

/// How well a bot plays, by its kind and budget and never by its label. Weakest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Heuristic,
    Search,
    Expert,
    ExpertSearch,
}

impl Skill {
    pub fn of(bot: &BotSpec) -> Self {
        let has_iterations =
            bot.params.peek("iterations").is_some_and(|count| count.whole(1..=u64::MAX).is_ok());
        match &*bot.kind {
            "expert" if has_iterations || bot.is_timed() => Self::ExpertSearch,
            "expert" => Self::Expert,
            "mcts" => Self::Search,
            _ => Self::Heuristic,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Heuristic => "the heuristic",
            Self::Search => "mcts",
            Self::Expert => "expert",
            Self::ExpertSearch => "expert with search",
        }
    }

    /// The one of `skills` that a headline rests on. The searches are too slow for narrow intervals.
    pub fn headline(skills: impl IntoIterator<Item = Self>) -> Option<Self> {
        let preference = [Self::Search, Self::ExpertSearch, Self::Heuristic, Self::Expert];
        skills.into_iter().max_by_key(|skill| preference.iter().position(|other| other == skill))
    }
}

/// What one arm of a sweep changes for one bot.
#[derive(Clone, Copy)]
pub struct Effect<'a> {
    pub setting: Setting<'a>,
    pub skill: Skill,
    pub score: &'a Comparison,
}

impl<'a> Effect<'a> {
    /// Those of every contender, in the arms whose groups sweep exactly `keys`.
    pub fn all(arms: &[Setting<'a>], keys: &[&str]) -> Vec<Self> {
        let mut effects = Vec::new();
        for &setting in arms.iter().filter(|arm| arm.sweeps(keys)) {
            for score in setting.found.contrasts.iter().filter(|c| c.metric == Metric::Score) {
                effects.push(Self { setting, skill: Skill::of(&setting.arm.bots[score.a]), score });
            }
        }
        effects
    }
}

/// Whether two independent estimates differ significantly, with Bonferroni's correction for so
/// many `tests`.
pub fn differ_significantly(a: Interval, b: Interval, tests: usize) -> bool {
    (a.value - b.value).abs() > bonferroni_widening(tests) * a.half_width().hypot(b.half_width())
}
