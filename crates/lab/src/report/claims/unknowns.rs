//! Which of the unknown rules an effect turns on.

use innsight_core::rules::{Plausible, Rule};
use itertools::Itertools;

use super::Claim;
use crate::experiment::Experiment;
use crate::grid::Grid;
use crate::stats::{Moments, Spread, normal_quantile};

/// A side of a split needs so many rulesets.
const MIN_SIDE: usize = 4;

/// An unknown rule, and its value in each drawn ruleset as a place among its candidates.
struct Unknown {
    rule: Rule,
    levels: Vec<usize>,
}

/// The rules that differ between the drawn rulesets of a run.
#[derive(Default)]
pub struct Unknowns(Vec<Unknown>);

/// A statement about one rule that divides the rulesets in two, and an effect on each side.
#[derive(Debug, Clone)]
pub struct Turn {
    pub key: String,
    pub label: String,
    /// "the price of a red drink is 3 or more".
    pub condition: String,
    pub if_true: Spread,
    pub otherwise: Spread,
}

impl Turn {
    /// Whether the effect has opposite signs on its two sides.
    pub fn reverses(&self) -> bool {
        self.if_true.mean.value * self.otherwise.mean.value < 0.0
    }
}

/// The rulesets in which a rule has one level or, for a number, that level or a higher one.
#[derive(Clone, Copy)]
struct Split<'a> {
    unknown: &'a Unknown,
    level: usize,
}

impl Unknown {
    fn is_ordered(&self) -> bool {
        matches!(self.rule.plausible, Plausible::Between(..)) && self.rule.guide.cases.is_empty()
    }

    fn splits(&self) -> impl Iterator<Item = Split<'_>> {
        let levels = match self.rule.candidates().len() {
            count if self.is_ordered() => 1..count,
            2 => 0..1,
            count => 0..count,
        };
        levels.map(|level| Split { unknown: self, level })
    }
}

impl Split<'_> {
    fn has(self, ruleset: usize) -> bool {
        let level = self.unknown.levels[ruleset];
        level == self.level || (self.unknown.is_ordered() && level > self.level)
    }

    fn condition(self) -> String {
        let rule = &self.unknown.rule;
        if let Some(case) = rule.guide.cases.get(self.level) {
            return case.clone();
        }
        let values = rule.candidates();
        let has_higher = self.unknown.is_ordered() && self.level + 1 < values.len();
        format!(
            "{} is {}{}",
            rule.label(),
            values[self.level],
            if has_higher { " or more" } else { "" }
        )
    }

    /// The `means` of some rulesets: those that it has, and the others.
    fn sides(self, means: &[(usize, f64)]) -> Option<[Moments; 2]> {
        let mut sides = [Moments::default(); 2];
        for &(ruleset, mean) in means {
            sides[usize::from(!self.has(ruleset))].add(mean);
        }
        sides.iter().all(|side| side.count() >= MIN_SIDE as u64).then_some(sides)
    }
}

/// The sum of squares that two sides explain, and the variance that is left within them.
fn variation([a, b]: [Moments; 2]) -> (f64, f64) {
    let (m, n) = (a.count() as f64, b.count() as f64);
    let within = (a.variance() * (m - 1.0) + b.variance() * (n - 1.0)) / (m + n - 2.0);
    ((a.mean() - b.mean()).powi(2) * m * n / (m + n), within)
}

/// The mean of each ruleset that has been played, with its place.
fn means(by_ruleset: &[Moments]) -> Vec<(usize, f64)> {
    let played = by_ruleset.iter().enumerate().filter(|(_, deals)| deals.count() > 0);
    played.map(|(place, deals)| (place, deals.mean())).collect()
}

/// The first of `scored` with the highest score.
fn best<T>(scored: impl Iterator<Item = (T, f64)>) -> Option<T> {
    scored
        .reduce(|best, next| if next.1 > best.1 * (1.0 + 1e-9) { next } else { best })
        .map(|(item, _)| item)
}

impl Unknowns {
    pub fn of(experiment: &Experiment) -> Self {
        let rulesets = experiment.rulesets.all();
        let unknowns = experiment.rules.uncertain().filter(|_| !rulesets.is_empty()).map(|rule| {
            let candidates = rule.candidates().iter().map(ToString::to_string).collect_vec();
            let levels = rulesets.iter().map(|changes| {
                let changed = changes.iter().find(|(key, _)| *key == rule.key);
                let value = changed.map_or(&rule.value, |(_, value)| value).to_string();
                candidates.iter().position(|candidate| *candidate == value).unwrap_or(0)
            });
            Unknown { rule: rule.clone(), levels: levels.collect() }
        });
        Self(unknowns.collect())
    }

    /// How many rules are drawn.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// One row for each ruleset, and a column for each unknown rule.
    pub(crate) fn grid(&self) -> Grid {
        let mut grid = Grid::labelled("ruleset", self.0.iter().map(|unknown| &unknown.rule.key));
        let values = self.0.iter().map(|unknown| unknown.rule.candidates()).collect_vec();
        for place in 0..self.0.first().map_or(0, |unknown| unknown.levels.len()) {
            let cells = self
                .0
                .iter()
                .zip(&values)
                .map(|(unknown, values)| values[unknown.levels[place]].to_json());
            grid.push(place, cells);
        }
        grid
    }

    fn splits(&self) -> impl Iterator<Item = Split<'_>> {
        self.0.iter().flat_map(Unknown::splits)
    }

    /// The F statistic that some split of one of so many `claims` passes by chance once in twenty runs.
    fn threshold(&self, claims: usize) -> f64 {
        normal_quantile(1.0 - 0.025 / (claims * self.splits().count()).max(1) as f64).powi(2)
    }

    /// The significant split that explains most of an effect. One that reverses it comes first.
    pub(super) fn turn(&self, by_ruleset: &[Moments]) -> Option<Turn> {
        let means = means(by_ruleset);
        let threshold = self.threshold(1);
        let mut significant = Vec::new();
        for split in self.splits() {
            let Some(sides) = split.sides(&means) else { continue };
            let (explained, within) = variation(sides);
            if explained > threshold * within {
                significant.push((split, explained, sides[0].mean() * sides[1].mean() < 0.0));
            }
        }
        let reverses = significant.iter().any(|&(.., reverses)| reverses);
        significant.retain(|&(.., own)| own == reverses);
        let split = best(significant.into_iter().map(|(split, explained, _)| (split, explained)))?;
        let side = |wanted: bool| {
            let places = (0..by_ruleset.len()).filter(|&place| split.has(place) == wanted);
            Spread::of(&places.map(|place| by_ruleset[place]).collect_vec())
        };
        Some(Turn {
            key: split.unknown.rule.key.clone(),
            label: split.unknown.rule.label().into(),
            condition: split.condition(),
            if_true: side(true),
            otherwise: side(false),
        })
    }

    /// The `count` rules whose values would settle most of the variance of `claims`, by forward
    /// selection, so that two rules which tell the same are not both named. Where the games show no
    /// further one, the ruleset's own `impact` decides.
    pub(super) fn look_ups(&self, claims: &[&Claim], count: usize) -> Vec<&Rule> {
        let mut residuals = claims.iter().map(|claim| means(&claim.by_ruleset)).collect_vec();
        let mut found: Vec<&Rule> = Vec::new();
        let threshold = self.threshold(claims.len());
        while found.len() < count {
            let unused = self
                .splits()
                .filter(|split| found.iter().all(|rule| rule.key != split.unknown.rule.key));
            let scored = unused.map(|split| {
                let variations =
                    residuals.iter().filter_map(|means| split.sides(means)).map(variation);
                let significant =
                    variations.filter(|&(explained, within)| explained > threshold * within);
                (split, significant.map(|(explained, within)| explained - within).sum::<f64>())
            });
            let Some(split) = best(scored.filter(|&(_, score)| score > 0.0)) else { break };
            residuals.iter_mut().for_each(|means| split.unknown.take_out(means));
            found.push(&split.unknown.rule);
        }
        let impact = |rule: &Rule| rule.guide.impact.unwrap_or(0.0);
        let by_impact =
            self.0.iter().map(|unknown| &unknown.rule).filter(|rule| impact(rule) > 0.0);
        let by_impact = by_impact.sorted_by(|a, b| impact(b).total_cmp(&impact(a)));
        found.into_iter().chain(by_impact).unique_by(|rule| &rule.key).take(count).collect()
    }
}

impl Unknown {
    /// Takes from each of `means` the mean of all that have its level of this rule.
    fn take_out(&self, means: &mut [(usize, f64)]) {
        let mut by_level = vec![Moments::default(); self.rule.candidates().len()];
        for &(ruleset, mean) in &*means {
            by_level[self.levels[ruleset]].add(mean);
        }
        for (ruleset, mean) in means {
            *mean -= by_level[self.levels[*ruleset]].mean();
        }
    }
}
