//! Running sums over games, whose size does not depend on the number of games.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;

use innsight_core::game::Measure;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::breakdown::Breakdown;
use super::deal::{Deal, Ending, Label, Labels, SCORE, Sums};
use super::effects::Effects;
use super::standings::Standings;
use super::{Incidents, Layout};
use crate::experiment::rulesets::ruleset_of;
use crate::experiment::{Fixture, SeatResult};
use crate::stats::Sprt;

/// Words of one column beyond this many different ones are not counted.
const MAX_WORDS: usize = 4096;
/// An arm with more different games than this is not repeating itself.
pub(super) const MAX_RECORDS: usize = 256;

/// What is counted of one bot in words.
#[derive(Debug, Clone, Default)]
pub(super) struct Vocabulary {
    /// For each measure, how often each word came up.
    pub(super) words: Vec<FxHashMap<String, u64>>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct ArmTally {
    pub(super) incidents: Incidents,
    /// For all seats, under `None`, and for each role where the seats have different ones.
    pub(super) standings: BTreeMap<Option<Label>, Standings>,
    pub(super) breakdown: Breakdown,
    pub(super) vocabularies: Vec<Vocabulary>,
    /// The hashes of its different games, and the number of games that came with a record.
    pub(super) records: FxHashSet<u64>,
    pub(super) recorded: u64,
}

#[derive(Debug, Clone)]
pub struct Tally {
    pub layout: Layout,
    pub(super) arms: Vec<ArmTally>,
    pub(super) sprt: Option<Sprt>,
    pub(super) labels: Labels,
    pub(super) effects: Effects,
    /// Deals that may get more games, by (deal, arm).
    open: BTreeMap<(u64, usize), Deal>,
}

impl Tally {
    pub(crate) fn new(layout: Layout) -> Self {
        let vocabulary = Vocabulary { words: vec![FxHashMap::default(); layout.measures.len()] };
        let arms = layout.arms.iter().map(|arm| ArmTally {
            standings: BTreeMap::from([(None, Standings::new(arm.bots.len()))]),
            vocabularies: vec![vocabulary.clone(); arm.bots.len()],
            ..ArmTally::default()
        });
        Self {
            arms: arms.collect(),
            sprt: layout.sprt.map(Sprt::new),
            labels: Labels::new(&layout),
            effects: Effects::default(),
            open: BTreeMap::new(),
            layout,
        }
    }

    /// The games so far, finished or not.
    pub(crate) fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.incidents.games).sum()
    }

    /// Whether a sequential test has reached its verdict.
    pub(crate) fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some())
    }

    /// Adds a game of the schedule, with its record if that is known.
    pub(crate) fn add_game(
        &mut self,
        fixture: &Fixture,
        seats: &[SeatResult],
        choices: Option<&[u16]>,
    ) {
        self.add(fixture.arm, fixture.deal, seats);
        if let Some(choices) = choices {
            self.add_record(fixture.arm, choices);
        }
        if fixture.ends_block {
            self.close_deals();
        }
    }

    /// Adds one game, given in the order of its seats.
    pub(crate) fn add(&mut self, arm: usize, deal: u64, seats: &[SeatResult]) {
        let tally = &mut self.arms[arm];
        tally.incidents.add(seats, &self.layout.arms[arm].bots);
        for seat in seats.iter().filter(|seat| Ending::of(seat, seats).counts()) {
            tally.vocabularies[seat.bot].add(seat);
        }
        let open = self.open.entry((deal, arm)).or_default();
        open.ruleset = ruleset_of(deal, self.layout.rulesets);
        open.add(seats, &mut self.labels);
    }

    /// Notes the `choices` of one game, to tell whether games repeat each other.
    pub(crate) fn add_record(&mut self, arm: usize, choices: &[u16]) {
        let tally = &mut self.arms[arm];
        tally.recorded += 1;
        if tally.records.len() <= MAX_RECORDS {
            tally.records.insert(FxBuildHasher.hash_one(choices));
        }
    }

    /// Says that every deal seen so far is complete, in all the arms that are contrasted.
    pub(crate) fn close_deals(&mut self) {
        let mut open = std::mem::take(&mut self.open).into_iter().peekable();
        while let Some(((number, first), deal)) = open.next() {
            // A block is one deal in the arms that share a control.
            let control = self.layout.arms[first].control;
            let rest = open.peeking_take_while(|&((next, arm), _)| {
                next == number && self.layout.arms[arm].control == control
            });
            let mut block = vec![(first, deal)];
            block.extend(rest.map(|((_, arm), deal)| (arm, deal)));
            for (arm, deal) in &block {
                self.arms[*arm].breakdown.add(deal, self.layout.arms[*arm].contenders);
            }
            self.close_block(&block, control, None);
            let roles: BTreeSet<Label> = block.iter().flat_map(|(_, deal)| deal.roles()).collect();
            for role in roles {
                self.close_block(&block, control, Some(role));
            }
        }
    }

    /// Counts the seats with `role` of one deal, in the arms that share a `control`.
    fn close_block(&mut self, block: &[(usize, Deal)], control: usize, role: Option<Label>) {
        let sums: Vec<(usize, Vec<Sums>)> = (block.iter())
            .map(|(arm, deal)| (*arm, deal.sums(self.layout.arms[*arm].bots.len(), role)))
            .collect();
        for ((arm, deal), (_, own)) in block.iter().zip(&sums) {
            let base = match &sums[0] {
                (first, base) if *first == control && *arm != control => &base[..],
                _ => &[],
            };
            let standings = self.arms[*arm].standings.entry(role);
            standings.or_insert_with(|| Standings::new(own.len())).add(deal, role, own, base);
            if let Some(sprt) = &mut self.sprt
                && (*arm, role) == (0, None)
                && let Some(edge) = edge(deal, own, self.layout.arms[0].seats)
            {
                sprt.add(0.5 + 0.5 * edge);
            }
        }
        for (place, factor) in self.layout.factors.iter().enumerate() {
            if factor.control == control {
                self.effects.add(place, factor, role, &sums);
            }
        }
    }
}

/// The first bot's edge over the second in one deal, from -1 to 1.
fn edge(deal: &Deal, sums: &[Sums], seats: usize) -> Option<f64> {
    if seats > 1 {
        return deal.win_margin(0, 1, None);
    }
    // Alone at the table there is no win, so the higher score of those who finish takes the deal.
    let [first, second] = [0, 1].map(|bot| {
        let finished =
            deal.rows.iter().any(|row| row.bot() == bot && row.ending == Ending::Finished);
        Some((finished, sums.get(bot)?.mean(SCORE)?))
    });
    Some(f64::from(first?.partial_cmp(&second?)? as i8))
}

impl Vocabulary {
    fn add(&mut self, seat: &SeatResult) {
        for (measure, words) in seat.measures.iter().zip(&mut self.words) {
            let Measure::Words(text) = measure else { continue };
            for word in text.split_ascii_whitespace() {
                if let Some(count) = words.get_mut(word) {
                    *count += 1;
                } else if words.len() < MAX_WORDS {
                    words.insert(word.into(), 1);
                }
            }
        }
    }
}
