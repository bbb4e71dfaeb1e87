//! How likely each ruleset is, given the numbers that are known.
//!
//! The prior is a product of factors: each unknown rule's weight, and one for each tie between
//! rules. A number that is given stays in its ties, so it also tells of the rules tied to it.

use super::{Changes, Rule, Ruleset};
use crate::Result;
use crate::input::Entry;
use crate::random::{Rng, derive_seed};

/// Draws after which the numbers that were given are taken to contradict a tie.
const ATTEMPTS: usize = 2_000;

/// How a rule is related to others.
#[derive(Debug, Clone)]
pub(super) enum Tie {
    /// Rulesets in which the two are equal are so many times as likely.
    SameAs {
        other: String,
        odds: f64,
    },
    Above(String),
    Unlike(String),
}

impl Tie {
    pub(super) fn read(entry: &Entry) -> Result<Self> {
        let fields = entry.fields(&["same_as", "odds", "above", "unlike"])?;
        if let Some(other) = fields.get("above") {
            return Ok(Self::Above(other.text()?));
        }
        if let Some(other) = fields.get("unlike") {
            return Ok(Self::Unlike(other.text()?));
        }
        let odds = fields.need("odds")?.number(1.0..=100.0)?;
        Ok(Self::SameAs { other: fields.need("same_as")?.text()?, odds })
    }

    fn other(&self) -> &String {
        let (Self::SameAs { other, .. } | Self::Above(other) | Self::Unlike(other)) = self;
        other
    }

    /// Its factor, from 0 to 1, where its rule and the other have these values.
    fn factor(&self, own: i64, other: i64) -> f64 {
        match *self {
            Self::SameAs { odds, .. } if own != other => odds.recip(),
            Self::SameAs { .. } => 1.0,
            Self::Above(_) => f64::from(own > other),
            Self::Unlike(_) => f64::from(own != other),
        }
    }
}

impl Rule {
    /// The keys of the rules that its ties and its limit name.
    fn tied_keys(&self) -> impl Iterator<Item = &String> {
        let limited = self.guide.limit.iter().flat_map(|limit| &limit.keys);
        self.guide.ties.iter().map(Tie::other).chain(limited)
    }
}

/// An unknown rule's values, with the sum of their weights up to each.
struct Marginal<'a> {
    key: &'a str,
    values: Vec<(Entry, f64)>,
}

impl<'a> Marginal<'a> {
    fn of(rule: &'a Rule) -> Self {
        let mut total = 0.0;
        let values = rule.candidates().into_iter().enumerate().map(|(place, value)| {
            total += rule.weights.get(place).unwrap_or(&1.0);
            (value, total)
        });
        Self { key: &rule.key, values: values.collect() }
    }

    fn draw(&self, rng: &mut Rng) -> (String, Entry) {
        let total = self.values.last().map_or(0.0, |&(_, total)| total);
        let point = rng.unit() * total;
        let place = self.values.partition_point(|&(_, so_far)| so_far <= point);
        (self.key.into(), self.values[place].0.clone())
    }
}

/// Rules that are tied to each other, and to no other.
struct Cluster<'a> {
    /// Its own random stream, so that giving one number leaves the other clusters' draws alone.
    stream: u64,
    members: Vec<&'a Rule>,
    unknown: Vec<Marginal<'a>>,
}

/// The distribution of the rulesets that the printed game might have.
pub struct Prior<'a> {
    rules: &'a Ruleset,
    clusters: Vec<Cluster<'a>>,
}

impl Ruleset {
    /// How likely each value of its unknown rules is.
    pub fn prior(&self) -> Prior<'_> {
        let mut groups: Vec<Vec<(u64, &Rule)>> = Vec::new();
        for (place, rule) in (0..).zip(self.iter()) {
            if rule.candidates().is_empty() {
                continue;
            }
            let names = |a: &Rule, b: &Rule| a.tied_keys().any(|key| *key == b.key);
            let is_tied = |group: &mut Vec<(u64, &Rule)>| {
                group.iter().any(|(_, other)| names(rule, other) || names(other, rule))
            };
            let mut joined: Vec<_> = groups.extract_if(.., is_tied).flatten().collect();
            joined.push((place, rule));
            groups.push(joined);
        }
        let clusters = groups.into_iter().map(|group| {
            let members: Vec<&Rule> = group.iter().map(|&(_, rule)| rule).collect();
            let unknown = members.iter().filter(|rule| rule.is_unknown());
            Cluster {
                stream: group[0].0,
                unknown: unknown.map(|rule| Marginal::of(rule)).collect(),
                members,
            }
        });
        let clusters = clusters.filter(|cluster| !cluster.unknown.is_empty()).collect();
        Prior { rules: self, clusters }
    }
}

impl Prior<'_> {
    /// Whether no rule is unknown.
    pub fn is_certain(&self) -> bool {
        self.clusters.is_empty()
    }

    /// One ruleset, as the values in which it differs from the given rules.
    pub fn draw(&self, seed: u64) -> Changes {
        let mut changes = Changes::new();
        for cluster in &self.clusters {
            changes.extend(self.draw_from(cluster, Rng::new(derive_seed(seed, cluster.stream))));
        }
        changes.retain(|(key, value)| {
            self.rules.get(key).is_ok_and(|given| given.to_string() != value.to_string())
        });
        changes
    }

    /// Rejection sampling. If the given numbers contradict the ties, the weights alone decide.
    fn draw_from(&self, cluster: &Cluster<'_>, mut rng: Rng) -> Changes {
        let mut changes = Changes::new();
        for _ in 0..ATTEMPTS {
            changes = cluster.unknown.iter().map(|rule| rule.draw(&mut rng)).collect();
            if rng.unit() < self.factor(cluster, &changes) {
                break;
            }
        }
        changes
    }

    /// The product of the ties and limits of `cluster`, after `changes`.
    fn factor(&self, cluster: &Cluster<'_>, changes: &Changes) -> f64 {
        let value_of = |key: &str| self.rules.number_after(changes, key);
        let is_open = |key: &String| changes.iter().any(|(drawn, _)| drawn == key);
        let mut product = 1.0;
        for rule in &cluster.members {
            for tie in &rule.guide.ties {
                // A tie between given numbers says nothing of the others, even if they break it.
                if is_open(&rule.key) || is_open(tie.other()) {
                    product *= tie.factor(value_of(&rule.key), value_of(tie.other()));
                }
            }
            if let Some(limit) = &rule.guide.limit {
                let sum: i64 = limit.keys.iter().map(|key| value_of(key)).sum();
                product *= f64::from(sum <= limit.at_most);
            }
        }
        product
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RULES: &str = "
        a = { value = 1, range = [1, 2], weights = [3, 1] }
        b = { value = 1, range = [1, 2], ties = [{ same_as = 'a', odds = 4 }] }
        c = { value = 3, range = [1, 3], ties = [{ above = 'd' }] }
        d = { value = 1, range = [1, 3] }";
    const DRAWS: u64 = 4_000;

    fn draws(given: &[(&str, &str)]) -> Vec<[i64; 4]> {
        let mut rules = Ruleset::shipped("test", &[("test.toml", RULES)], &[]).unwrap();
        given.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
        let prior = rules.prior();
        let values =
            |changes: Changes| ["a", "b", "c", "d"].map(|key| rules.number_after(&changes, key));
        (0..DRAWS).map(|seed| values(prior.draw(seed))).collect()
    }

    fn assert_share(draws: &[[i64; 4]], holds: fn(&[i64; 4]) -> bool, expected: f64) {
        let share = draws.iter().filter(|draw| holds(draw)).count() as f64 / DRAWS as f64;
        assert!((share - expected).abs() < 0.025, "{share} for {expected}");
    }

    #[test]
    fn draws_follow_the_weights_and_the_ties() {
        let draws = draws(&[]);
        assert_share(&draws, |[a, ..]| *a == 1, 0.75);
        assert_share(&draws, |[a, b, ..]| a == b, 0.8);
        assert_share(&draws, |[.., c, _]| *c == 3, 2.0 / 3.0);
        assert!(draws.iter().all(|[.., c, d]| c > d));
    }

    #[test]
    fn a_given_number_tells_of_those_tied_to_it_and_of_no_others() {
        let given = draws(&[("b", "2")]);
        assert_share(&given, |[a, ..]| *a == 2, 4.0 / 7.0);
        assert!(given.iter().zip(draws(&[])).all(|(given, free)| given[2..] == free[2..]));
    }

    #[test]
    fn a_tie_that_a_given_number_breaks_is_dropped() {
        let mut rules = Ruleset::shipped("test", &[("test.toml", RULES)], &[]).unwrap();
        rules.set("d", "5").unwrap();
        let values = (0..30).map(|seed| rules.number_after(&rules.prior().draw(seed), "c"));
        assert_eq!(values.collect::<std::collections::BTreeSet<_>>().len(), 3);
    }
}
