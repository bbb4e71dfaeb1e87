//! An arm in which bed strategies are compared. They are known by their parameters, not their labels.

use innsight_core::game::Metric;
use innsight_engine::bots::BotSpec;
use innsight_innkeeper::{Colour, Strategy};
use innsight_lab::experiment::findings::Comparison;
use innsight_lab::report::skill::Skill;
use innsight_lab::report::{Setting, answer};

/// The key that the arm on the Housekeeper's worth sweeps.
pub(super) const WITHOUT_POST: &str = "without.post";

pub(super) fn strategy(bot: &BotSpec) -> Strategy {
    bot.params
        .peek("prefer")
        .and_then(|prefer| Strategy::read(prefer).ok())
        .unwrap_or(Strategy::ADAPT)
}

/// What a strategy makes, for a reader who meets its name.
pub(super) fn meaning(strategy: Strategy) -> String {
    match strategy {
        Strategy::ADAPT => "any colour".into(),
        Strategy::Stack => "only its most loyal colour".into(),
        Strategy::Spread => "no colour twice".into(),
        Strategy::Only(colours) => innsight_core::text::and_list(colours.iter().map(Colour::name)),
    }
}

/// The strategies among which a "best" is named.
#[derive(Debug, Clone, Copy)]
pub(super) enum Class {
    Any,
    Plan,
    SingleColour,
}

impl Class {
    pub(super) fn has(self, strategy: Strategy) -> bool {
        match self {
            Self::Any => true,
            Self::Plan => strategy != Strategy::ADAPT,
            Self::SingleColour => matches!(strategy, Strategy::Only(colours) if colours.len() == 1),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Contest<'a> {
    pub(super) setting: Setting<'a>,
    /// The weakest contender's.
    pub(super) skill: Skill,
}

impl<'a> Contest<'a> {
    pub(super) fn all(arms: &[Setting<'a>]) -> Vec<Self> {
        let contest = |&setting: &Setting<'a>| {
            let bots = &setting.arm.bots[..setting.group.bots.len()];
            let skill = bots.iter().map(Skill::of).min()?;
            (bots.len() > 1 && !setting.sweeps(&[WITHOUT_POST])).then_some(Self { setting, skill })
        };
        arms.iter().filter_map(contest).collect()
    }

    /// Those that the answer rests on.
    pub(super) fn headline(all: &[Self]) -> Vec<Self> {
        let skill = Skill::headline(all.iter().map(|contest| contest.skill));
        all.iter().copied().filter(|contest| Some(contest.skill) == skill).collect()
    }

    /// The one whose play is described: against Traders if there is one, as that is a printed game.
    pub(super) fn described(headline: &[Self]) -> Option<Self> {
        headline
            .iter()
            .find(|contest| contest.setting.group.table == "traders")
            .or(headline.first())
            .copied()
    }

    pub(super) fn name(&self) -> &'a str {
        &self.setting.arm.name
    }

    pub(super) fn bot(&self, place: usize) -> &'a BotSpec {
        &self.setting.arm.bots[place]
    }

    pub(super) fn place(&self, wanted: Strategy) -> Option<usize> {
        (0..self.setting.group.bots.len()).find(|&place| strategy(self.bot(place)) == wanted)
    }

    /// The contenders of `class`, best first.
    pub(super) fn ranking(&self, class: Class) -> Vec<usize> {
        let mut ranking = self.setting.found.ranking();
        ranking.retain(|&place| class.has(strategy(self.bot(place))));
        ranking
    }

    /// The contenders of `class` that no other of them surely beats, best first.
    pub(super) fn unbeaten(&self, class: Class) -> Vec<usize> {
        answer::unbeaten(self.setting.found, &self.ranking(class))
    }

    /// The gold of strategy `a` less that of `b`.
    pub(super) fn gap(&self, a: Strategy, b: Strategy) -> Option<Comparison> {
        self.setting.found.compare(self.place(a)?, self.place(b)?, Metric::Score)
    }
}
