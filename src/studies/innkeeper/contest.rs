//! An arm in which bed strategies are compared. They are known by their parameters, not their labels.

use innsight_core::game::Metric;
use innsight_engine::bots::BotSpec;
use innsight_innkeeper::{Colour, Strategy};
use innsight_lab::experiment::findings::Comparison;
use innsight_lab::report::claims::Claim;
use innsight_lab::report::skill::Skill;
use innsight_lab::report::{Evidence, Setting, cause};
use itertools::Itertools;

/// The key of a sweep that takes a post away.
pub(super) const WITHOUT_POST: &str = "without.post";

/// What a contender keeps to.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Plan {
    Colours(Strategy),
    /// Its `never` and `always`, in a line.
    Rules(String),
}

impl Plan {
    pub(super) const FREE: Self = Self::Colours(Strategy::ADAPT);

    pub(super) fn of(bot: &BotSpec) -> Self {
        let rules = bot.constraint_text();
        if !rules.is_empty() {
            return Self::Rules(rules);
        }
        let strategy = bot.params.peek("prefer").and_then(|prefer| Strategy::read(prefer).ok());
        Self::Colours(strategy.unwrap_or(Strategy::ADAPT))
    }

    /// The one colour that it keeps to, if it does.
    pub(super) fn colour(&self) -> Option<Colour> {
        let Self::Colours(Strategy::Only(colours)) = self else { return None };
        colours.iter().exactly_one().ok()
    }

    /// What it is, for a reader who has not met its name.
    pub(super) fn meaning(&self) -> String {
        match self {
            Self::Colours(Strategy::ADAPT) => "a free choice".into(),
            Self::Colours(Strategy::Stack) => "only the most loyal colour".into(),
            Self::Colours(Strategy::Spread) => "no colour twice".into(),
            Self::Colours(Strategy::Only(colours)) => {
                format!("only {}", colours.iter().map(Colour::name).join(" and "))
            }
            Self::Rules(rules) => match Habit::ALL.iter().find(|habit| habit.rules == rules) {
                Some(habit) => habit.meaning.into(),
                None => format!("`{rules}`"),
            },
        }
    }
}

/// A strategy of one line that the study has words for.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    rules: &'static str,
    meaning: &'static str,
}

impl Habit {
    pub(super) const NO_HOUSEKEEPER: Self =
        Self { rules: "never assign housekeeper", meaning: "no Housekeeper" };
    pub(super) const HOUSEKEEPING: Self = Self {
        rules: "always assign housekeeper if staff = 0; always staff if hours_left <= 1 and staff.housekeeper = yes",
        meaning: "a Housekeeper as advised",
    };
    pub(super) const CHEAP_BY_DAY: Self =
        Self { rules: "never bed yellow *|bed blue *", meaning: "red or green by day" };
    pub(super) const DEAR_BY_DAY: Self =
        Self { rules: "never bed red *|bed green *", meaning: "yellow or blue by day" };
    const ALL: [Self; 4] =
        [Self::NO_HOUSEKEEPER, Self::HOUSEKEEPING, Self::CHEAP_BY_DAY, Self::DEAR_BY_DAY];

    pub(super) fn plan(self) -> Plan {
        Plan::Rules(self.rules.into())
    }
}

/// Where a difference in gold comes from, if it is significant.
pub(super) fn significant_cause(evidence: &Evidence, gap: &Comparison) -> Option<String> {
    cause(evidence, gap).filter(|_| gap.is_significant())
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

    pub(super) fn plan(&self, place: usize) -> Plan {
        Plan::of(self.bot(place))
    }

    pub(super) fn place(&self, wanted: &Plan) -> Option<usize> {
        (0..self.setting.group.bots.len()).find(|&place| self.plan(place) == *wanted)
    }

    /// The places of the contenders, best first.
    pub(super) fn ranking(&self) -> Vec<usize> {
        self.setting.found.ranking()
    }

    /// The place of the best contender whose plan passes `test`.
    pub(super) fn best(&self, test: impl Fn(&Plan) -> bool) -> Option<usize> {
        self.ranking().into_iter().find(|&place| test(&self.plan(place)))
    }

    /// The gold of plan `a` minus that of `b`.
    pub(super) fn gap(&self, a: &Plan, b: &Plan) -> Option<Comparison> {
        self.compare(self.place(a)?, self.place(b)?)
    }

    /// The same for the bots in two places.
    pub(super) fn compare(&self, a: usize, b: usize) -> Option<Comparison> {
        self.setting.found.compare(a, b, Metric::Score)
    }

    /// The claim that the bot in place `a` earns more than that in `b`.
    pub(super) fn claim(&self, a: usize, b: usize, evidence: &Evidence) -> Option<Claim> {
        let name = format!("{}>{}", self.bot(a).name, self.bot(b).name);
        let says = format!("{} over {}", self.plan(a).meaning(), self.plan(b).meaning());
        Some(Claim::new(name, says, &self.compare(a, b)?, evidence))
    }
}
