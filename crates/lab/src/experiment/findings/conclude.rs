//! From a tally to its findings.

use itertools::Itertools;

use super::Repetition;
use super::comparison::judge;
use super::deal::{Label, METRICS, SCORE, by_deal};
use super::standings::Standings;
use super::tally::ArmTally;
use super::tally::MAX_RECORDS;
use super::{ArmFindings, BotSummary, By, Comparison, Findings, Tally, Verdict};
use crate::experiment::Metric;
use crate::stats::{Sprt, SprtVerdict};

/// Fewer deals than this may well end alike by chance.
const MIN_DEALS_ALIKE: u64 = 10;

/// Whether the games of an arm repeat each other so much that its intervals mislead.
fn repetition(tally: &ArmTally, arm: &ArmFindings) -> Option<Repetition> {
    let (games, deals) = (arm.games, arm.deals());
    if tally.recorded != games || games == 0 {
        let never_vary = arm.bots.iter().all(|bot| bot.score.half_width() == 0.0);
        return (never_vary && deals >= MIN_DEALS_ALIKE).then_some(Repetition::Suspected);
    }
    let different =
        if tally.records.len() > MAX_RECORDS { games } else { tally.records.len() as u64 };
    // Chance can make different games of the same choices.
    if arm.bots.iter().any(|bot| bot.scores.len() as u64 > different * arm.layout.seats as u64) {
        return None;
    }
    let is_one_deal = deals >= 3 && different * deals <= games;
    (is_one_deal || 2 * different <= deals).then_some(Repetition::Counted { games, different })
}

impl Tally {
    pub fn findings(mut self) -> Findings {
        self.close_deals();
        let mut arms: Vec<ArmFindings> = (0..self.arms.len()).map(|arm| self.arm(arm)).collect();
        for group in arms.chunk_by_mut(|a, b| a.layout.control == b.layout.control) {
            // Each family of tests is corrected by itself.
            let games = group[0].games_per_deal();
            for arm in group.iter_mut() {
                judge(&mut arm.comparisons, games);
                judge(arm.roles.iter_mut().flat_map(|role| &mut role.comparisons), games);
            }
            judge(group.iter_mut().flat_map(|arm| &mut arm.contrasts), games);
            let roles = group.iter_mut().flat_map(|arm| &mut arm.roles);
            judge(roles.flat_map(|role| &mut role.contrasts), games);
        }
        if let (Some(sprt), Some(arm)) = (&self.sprt, arms.first_mut()) {
            give_sequential_verdict(sprt, arm);
        }
        Findings {
            effects: self.effects.findings(&self.layout.factors, &arms, &self.labels),
            arms,
            measures: self.columns(true).map(|(_, name)| name.clone()).collect(),
            sprt: self.sprt,
        }
    }

    /// The measures that hold numbers, or those that hold words, with their places.
    fn columns(&self, numeric: bool) -> impl Iterator<Item = (usize, &String)> {
        let all = self.layout.measures.iter().enumerate();
        all.filter(move |(_, column)| column.1 == numeric).map(|(place, (name, _))| (place, name))
    }

    fn widening(&self) -> f64 {
        if self.sprt.is_some() { Sprt::widening() } else { 1.0 }
    }

    fn arm(&self, arm: usize) -> ArmFindings {
        let tally = &self.arms[arm];
        let mut found = self.in_role(arm, None);
        found.breakdown = tally.breakdown.parts(&self.labels, self.widening());
        found.incidents.repetition = repetition(tally, &found);
        if found.parts(None, By::Role).count() > 1 {
            let roles = tally.standings.keys().filter(|role| role.is_some());
            found.roles = roles.map(|&role| self.in_role(arm, role)).collect();
            found.roles.sort_by(|a, b| a.role.cmp(&b.role));
        }
        found
    }

    fn in_role(&self, arm: usize, role: Option<Label>) -> ArmFindings {
        let layout = &self.layout.arms[arm];
        let standings = &self.arms[arm].standings[&role];
        let control = self.arms[layout.control].standings.get(&role);
        let mut comparisons = Vec::new();
        for (a, b) in (0..layout.rivals()).tuple_combinations() {
            let difference = &standings.pairs[a][b].difference;
            let unpaired = standings.unpaired_variances(a, b);
            comparisons.extend(Comparison::each(
                (a, b),
                layout,
                difference,
                self.widening(),
                unpaired,
            ));
        }
        let mut contrasts = Vec::new();
        for (bot, own) in standings.bots.iter().enumerate().take(layout.contenders) {
            let Some(base) = control.and_then(|control| control.bots.get(bot)) else { continue };
            let unpaired = METRICS.map(|m| own.unpaired_variance(m) + base.unpaired_variance(m));
            contrasts.extend(Comparison::each((bot, bot), layout, &own.contrast, 1.0, unpaired));
        }
        let mut bots =
            (0..layout.bots.len()).map(|bot| self.summary(arm, standings, bot)).collect_vec();
        if role.is_none() {
            for (bot, rating) in bots.iter_mut().zip(standings.ratings().unwrap_or_default()) {
                bot.rating = Some(rating);
            }
        }
        ArmFindings {
            layout: layout.clone(),
            role: role.map(|role| self.labels.word(role).into()),
            games: self.arms[arm].incidents.games,
            incidents: self.arms[arm].incidents.clone(),
            bots,
            comparisons,
            contrasts,
            roles: Vec::new(),
            breakdown: Vec::new(),
        }
    }

    fn summary(&self, arm: usize, standings: &Standings, bot: usize) -> BotSummary {
        let own = &standings.bots[bot];
        let vocabulary = &self.arms[arm].vocabularies[bot];
        let [score, win] = by_deal(&own.by_deal, self.widening());
        let means = self.columns(true).enumerate().map(|(place, (_, name))| {
            let sum = own.measures.get(place).copied().unwrap_or(0.0);
            (name.clone(), sum / own.games.max(1) as f64)
        });
        let words = self.columns(false).map(|(place, name)| {
            (name.clone(), vocabulary.words[place].clone().into_iter().collect())
        });
        let others = 0..standings.bots.len();
        BotSummary {
            name: self.layout.arms[arm].bots[bot].clone(),
            games: own.games,
            deals: score.count(),
            score: score.interval(),
            win: win.rate_interval(),
            score_sd: own.variance(SCORE).sqrt(),
            rating: None,
            scores: own.scores.clone(),
            means: means.collect(),
            words: words.collect(),
            head_to_head: others.map(|other| standings.head_to_head(bot, other)).collect(),
        }
    }
}

/// A fixed-size test is not valid at a stopping point that the data chose.
fn give_sequential_verdict(sprt: &Sprt, arm: &mut ArmFindings) {
    let verdict = match sprt.verdict() {
        Some(SprtVerdict::A) => Verdict::A,
        Some(SprtVerdict::B) => Verdict::B,
        Some(SprtVerdict::Level) | None => Verdict::Undecided,
    };
    let tested = if arm.layout.seats == 1 { Metric::Score } else { Metric::Win };
    let games = arm.games_per_deal();
    for comparison in &mut arm.comparisons {
        judge([&mut *comparison], games);
        let agrees = comparison.metric == tested || comparison.verdict == verdict;
        comparison.verdict = if agrees { verdict } else { Verdict::Undecided };
    }
}
