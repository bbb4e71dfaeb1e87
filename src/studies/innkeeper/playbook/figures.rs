//! What a fitted book achieves on fresh deals, as `playbook.json` holds it.

use innsight_core::text::counted;
use innsight_core::{Error, ErrorKind, Result};
use innsight_innkeeper::playbook::Book;
use innsight_lab::experiment::{Experiment, Outcome};
use innsight_lab::report::phrases::{amount, estimate, percent};
use innsight_lab::stats::{Interval, Moments};
use serde::{Deserialize, Serialize};

use super::trial::{Outcomes, Trial, paired};

/// An estimate and its ends, which are absent if there were too few games.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub(super) struct Figure {
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
}

impl From<Interval> for Figure {
    fn from(Interval { value, low, high }: Interval) -> Self {
        Self { value, low: Some(low), high: Some(high) }
    }
}

impl Figure {
    pub(super) fn interval(self) -> Interval {
        Interval {
            value: self.value,
            low: self.low.unwrap_or(f64::NEG_INFINITY),
            high: self.high.unwrap_or(f64::INFINITY),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Figures {
    pub(super) rules: Vec<String>,
    pub(super) terms: String,
    pub(super) tables: Vec<AtTable>,
    /// What went wrong in the games of the fit and of these figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct AtTable {
    pub(super) table: String,
    /// The arm's first bot, which the book is compared with.
    yardstick: String,
    gold: Figure,
    /// The yardstick's gold minus the book's, on the same deals.
    cost: Figure,
    /// At a table with rivals.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rivalry: Option<Rivalry>,
    /// For each rule, the lead that is lost when it alone is struck out.
    pub(super) worths: Vec<Figure>,
    /// The yardstick's lead minus the book's, and then each rule's worth, under each of the run's rulesets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) by_ruleset: Vec<Vec<Deals>>,
}

#[derive(Serialize, Deserialize)]
struct Rivalry {
    /// "1 Trader played by `expert`".
    rivals: String,
    wins: Figure,
    yardsticks_wins: Figure,
    /// The yardstick's lead over its best rival, minus the book's.
    gap: Figure,
}

/// The number of some deals, and the mean and the variance of a difference in them.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub(super) struct Deals(u64, f32, f32);

impl Deals {
    pub(super) fn moments(self) -> Moments {
        let Self(count, mean, variance) = self;
        Moments::from_parts(
            count,
            mean.into(),
            f64::from(variance) * count.saturating_sub(1) as f64,
        )
    }
}

/// The mean of `read` for one bot minus that for another, deal by deal.
fn difference(own: &Outcomes, other: &Outcomes, read: fn(Outcome) -> f64) -> Figure {
    paired(own, other)
        .map(|(own, other)| read(own) - read(other))
        .collect::<Moments>()
        .interval()
        .into()
}

/// The same for the lead, under each of so many `rulesets`.
fn lead_by_ruleset(own: &Outcomes, other: &Outcomes, rulesets: usize) -> Vec<Deals> {
    let mut all = vec![Moments::default(); rulesets.max(1)];
    for (own, other) in paired(own, other) {
        all[own.ruleset.unwrap_or(0)].add(own.lead - other.lead);
    }
    all.iter()
        .map(|deals| Deals(deals.count(), deals.mean() as f32, deals.variance() as f32))
        .collect()
}

fn wins(outcomes: &Outcomes) -> Figure {
    outcomes.iter().flatten().map(|outcome| outcome.win).collect::<Moments>().rate_interval().into()
}

impl AtTable {
    pub(super) fn measure(
        trial: &Trial<'_>,
        experiment: &Experiment,
        arm: usize,
        book: &Book,
    ) -> Result<Self> {
        let deals = 0..experiment.games;
        let best = trial.play(None, arm, deals.clone())?;
        let own = trial.play(Some(book), arm, deals.clone())?;
        let gold: Moments = paired(&own, &best).map(|(own, _)| own.score).collect();
        let name = &experiment.arms[arm].name;
        if gold.count() == 0 {
            let problem =
                format!("no game in {name} was finished, so no playbook can be measured there");
            return Err(Error::new(ErrorKind::BotFailed, problem));
        }

        let rulesets = experiment.rulesets.all().len();
        let mut by_ruleset = vec![lead_by_ruleset(&best, &own, rulesets)];
        let mut worths = Vec::new();
        for place in 0..book.len() {
            let mut shorter = book.clone();
            shorter.remove(place);
            let without = trial.play(Some(&shorter), arm, deals.clone())?;
            worths.push(difference(&own, &without, |outcome| outcome.lead));
            by_ruleset.push(lead_by_ruleset(&own, &without, rulesets));
        }
        let group = experiment.group_of(arm);
        let yardstick = &experiment.arms[arm].bots[0];
        let rivalry = (group.seats > 1).then(|| {
            let role = if group.table == "traders" { "Trader" } else { "other Innkeeper" };
            let bot = &group.field.as_ref().unwrap_or(yardstick).kind;
            Rivalry {
                rivals: format!("{} played by `{bot}`", counted(group.seats - 1, role)),
                wins: wins(&own),
                yardsticks_wins: wins(&best),
                gap: difference(&best, &own, |outcome| outcome.lead),
            }
        });
        Ok(Self {
            table: name.clone(),
            yardstick: yardstick.name.clone(),
            gold: gold.interval().into(),
            cost: difference(&best, &own, |outcome| outcome.score),
            rivalry,
            worths,
            by_ruleset,
        })
    }

    pub(super) fn yardstick(&self) -> &str {
        &self.yardstick
    }

    pub(super) fn sentence(&self) -> String {
        let yardstick = &self.yardstick;
        let earnings = format!(
            "earns {}, which is {} less than `{yardstick}`",
            amount(self.gold.interval(), "gold"),
            estimate(self.cost.interval())
        );
        let Some(Rivalry { rivals, wins, yardsticks_wins, gap }) = &self.rivalry else {
            return format!("At the table {}, this page {earnings}.", self.table);
        };
        format!(
            "Against {rivals}, this page wins {}, where `{yardstick}` wins {:.0}%. It {earnings}, and its lead is {} smaller.",
            percent(wins.interval()),
            100.0 * yardsticks_wins.value,
            amount(gap.interval(), "gold")
        )
    }
}
