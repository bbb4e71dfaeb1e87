//! From a tally to its findings.

use std::collections::BTreeSet;

use super::comparison::judge;
use super::deal::{Label, SCORE, UNITS, WIN};
use super::standings::Standings;
use super::tally::MAX_RECORDS;
use super::{ArmFindings, BotSummary, By, Comparison, Findings, Tally, Verdict};
use crate::experiment::Metric;
use crate::stats::{Interval, Sprt, SprtVerdict, bradley_terry};

impl Tally {
    pub fn findings(mut self) -> Findings {
        self.close_deals();
        let mut arms: Vec<ArmFindings> = (0..self.arms.len()).map(|arm| self.arm(arm)).collect();
        for group in arms.chunk_by_mut(|a, b| a.layout.control == b.layout.control) {
            let games = group[0].games_per_deal();
            for arm in group.iter_mut() {
                judge(&mut arm.comparisons.iter_mut().collect::<Vec<_>>(), games);
                let by_role = arm.roles.iter_mut().flat_map(|role| &mut role.comparisons);
                judge(&mut by_role.collect::<Vec<_>>(), games);
            }
            let contrasts = group.iter_mut().flat_map(|arm| &mut arm.contrasts);
            judge(&mut contrasts.collect::<Vec<_>>(), games);
            let roles = group.iter_mut().flat_map(|arm| &mut arm.roles);
            judge(&mut roles.flat_map(|role| &mut role.contrasts).collect::<Vec<_>>(), games);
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
        let has_all_records = tally.recorded == tally.games && tally.games > 0;
        found.different_games = has_all_records
            .then_some(tally.records.len())
            .map(|count| if count > MAX_RECORDS { tally.games } else { count as u64 });
        let played: BTreeSet<&String> =
            found.parts(None, By::Role).map(|part| &part.value).collect();
        if played.len() > 1 {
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
        for a in 0..layout.rivals() {
            for b in a + 1..layout.rivals() {
                let difference = &standings.pairs[a][b].difference;
                let unpaired = |metric| standings.unpaired(a, b, metric);
                comparisons.extend(Comparison::each(
                    a,
                    b,
                    layout,
                    difference,
                    self.widening(),
                    unpaired,
                ));
            }
        }
        let mut contrasts = Vec::new();
        for (bot, cell) in standings.cells.iter().enumerate().take(layout.contenders) {
            let Some(base) = control.and_then(|control| control.cells.get(bot)) else { continue };
            let unpaired = |metric| cell.unpaired(metric) + base.unpaired(metric);
            contrasts.extend(Comparison::each(bot, bot, layout, &cell.contrast, 1.0, unpaired));
        }
        let ratings = if role.is_none() { ratings(standings) } else { None };
        let summary = |bot: usize| BotSummary {
            rating: ratings.as_ref().map(|all| all[bot]),
            ..self.summary(arm, standings, bot)
        };
        ArmFindings {
            layout: layout.clone(),
            role: role.map(|role| self.labels.word(role).into()),
            games: self.arms[arm].games,
            cut_off: self.arms[arm].cut_off,
            different_games: None,
            bots: (0..layout.bots.len()).map(summary).collect(),
            comparisons,
            contrasts,
            roles: Vec::new(),
            breakdown: Vec::new(),
        }
    }

    fn summary(&self, arm: usize, standings: &Standings, bot: usize) -> BotSummary {
        let cell = &standings.cells[bot];
        let vocabulary = &self.arms[arm].vocabularies[bot];
        let by_deal =
            |metric: usize| cell.by_deal[metric].moments(UNITS[metric]).widened(self.widening());
        let mean = |(place, (_, name)): (usize, (usize, &String))| {
            let sum = cell.measures.get(place).copied().unwrap_or(0.0);
            (name.clone(), sum / cell.games.max(1) as f64)
        };
        let words = |(place, name): (usize, &String)| {
            (name.clone(), vocabulary.words[place].clone().into_iter().collect())
        };
        BotSummary {
            name: self.layout.arms[arm].bots[bot].clone(),
            games: cell.games,
            deals: by_deal(SCORE).count(),
            score: by_deal(SCORE).interval(),
            win: by_deal(WIN).rate_interval(),
            score_sd: cell.variance(SCORE).sqrt(),
            rating: None,
            scores: cell.scores.clone(),
            means: self.columns(true).enumerate().map(mean).collect(),
            words: self.columns(false).map(words).collect(),
            forfeits: vocabulary.forfeits.clone(),
            against: (0..standings.cells.len())
                .map(|other| standings.against(bot, other))
                .collect(),
        }
    }
}

fn ratings(standings: &Standings) -> Option<Vec<Interval>> {
    if standings.cells.len() < 3 {
        return None;
    }
    let wins: Vec<Vec<f64>> =
        standings.pairs.iter().map(|row| row.iter().map(|pair| pair.above).collect()).collect();
    bradley_terry(&wins, &standings.above_by_deal)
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
        judge(&mut [&mut *comparison], games);
        let agrees = comparison.metric == tested || comparison.verdict == verdict;
        comparison.verdict = if agrees { verdict } else { Verdict::Undecided };
    }
}
