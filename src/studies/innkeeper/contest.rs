//! An arm in which bed strategies are compared. They are known by their parameters, not their labels.

use innsight_core::game::Metric;
use innsight_engine::bots::BotSpec;
use innsight_innkeeper::{Colour, Strategy};
use innsight_lab::experiment::findings::Comparison;
use innsight_lab::report::skill::Skill;
use innsight_lab::report::{Evidence, Setting, answer, cause};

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

/// Where a difference in gold comes from, if it is significant.
pub(super) fn significant_cause(evidence: &Evidence, gap: &Comparison) -> Option<String> {
    cause(evidence, gap).filter(|_| gap.is_significant())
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
        arms.iter().copied().filter_map(Self::of).collect()
    }

    fn of(setting: Setting<'a>) -> Option<Self> {
        let bots = &setting.arm.bots[..setting.group.bots.len()];
        let skill = bots.iter().map(Skill::of).min()?;
        (bots.len() > 1 && !setting.sweeps(&[WITHOUT_POST])).then_some(Self { setting, skill })
    }

    /// Those that the answer rests on.
    pub(super) fn headline(all: &[Self]) -> Vec<Self> {
        let skill = Skill::headline(all.iter().map(|contest| contest.skill));
        all.iter().copied().filter(|contest| Some(contest.skill) == skill).collect()
    }

    /// The one whose play is described: against Traders if there is one, as that is a printed game.
    pub(super) fn described(headline: &[Self]) -> Option<Self> {
        let printed = headline.iter().find(|contest| contest.table() == "traders");
        printed.or(headline.first()).copied()
    }

    pub(super) fn table(&self) -> &'a str {
        self.setting.group.table
    }

    /// Whether it changes any of the run's rules.
    pub(super) fn changes_rules(&self) -> bool {
        self.setting.arm.changes(self.setting.group).next().is_some()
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

    /// The contenders of `class` that no other of them beats significantly, best first.
    pub(super) fn unbeaten(&self, class: Class) -> Vec<usize> {
        answer::unbeaten(self.setting.found, &self.ranking(class))
    }

    /// The gold of strategy `a` minus that of `b`.
    pub(super) fn gap(&self, a: Strategy, b: Strategy) -> Option<Comparison> {
        self.compare(self.place(a)?, self.place(b)?)
    }

    /// The same for the bots in two places.
    pub(super) fn compare(&self, a: usize, b: usize) -> Option<Comparison> {
        self.setting.found.compare(a, b, Metric::Score)
    }

    /// The fixed plan that earns most.
    pub(super) fn best_plan(&self) -> Option<Strategy> {
        self.ranking(Class::Plan).first().map(|&place| strategy(self.bot(place)))
    }

    /// What a free choice of colours gains over the best plan.
    pub(super) fn freedom(&self) -> Option<Comparison> {
        self.gap(Strategy::ADAPT, self.best_plan()?)
    }

    /// The names of the best strategies of `class`, unless nothing is settled.
    pub(super) fn winners(&self, class: Class) -> Option<String> {
        let mut places = self.ranking(class);
        places.sort_unstable();
        answer::best(self.setting.found, &places)
    }
}
