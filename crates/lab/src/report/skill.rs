//! The same effect, measured with players of different skill.

use innsight_core::game::Metric;
use innsight_engine::bots::BotSpec;

use super::Setting;
use crate::experiment::findings::Comparison;
use crate::stats::{Interval, normal_quantile};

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
        skills
            .into_iter()
            .max_by_key(|&skill| (skill == Self::Expert, skill == Self::Heuristic, skill))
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
        let of_arm = |&setting: &Setting<'a>| {
            (0..setting.group.bots.len()).filter_map(move |bot| {
                Some(Self {
                    setting,
                    skill: Skill::of(&setting.arm.bots[bot]),
                    score: setting.found.contrast(bot, Metric::Score)?,
                })
            })
        };
        arms.iter().filter(|arm| arm.sweeps(keys)).flat_map(of_arm).collect()
    }
}

/// Whether two independent estimates surely differ, when `looks` such pairs are looked at.
pub fn surely_differ(a: Interval, b: Interval, looks: usize) -> bool {
    let widening = normal_quantile(1.0 - 0.025 / looks.max(1) as f64) / normal_quantile(0.975);
    (a.value - b.value).abs() > widening * a.half_width().hypot(b.half_width())
}
