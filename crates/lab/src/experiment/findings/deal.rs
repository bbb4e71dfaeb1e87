//! The games of one deal in one arm, kept until the deal is complete.

use innsight_core::game::Measure;
use innsight_core::text;
use itertools::izip;

use super::Layout;
use crate::experiment::SeatResult;
use crate::stats::{Clustered, Moments};

/// A number for the score and one for the win, in the order of `Metric`.
pub(super) type PerMetric<T> = [T; 2];
pub(super) const SCORE: usize = 0;
pub(super) const WIN: usize = 1;
pub(super) const METRICS: PerMetric<usize> = [SCORE, WIN];

/// Wins are summed in sixtieths. Every share at a table of up to six is then a whole number, so
/// the sums do not depend on the order of the rows.
pub(super) const UNITS: PerMetric<f64> = [1.0, 60.0];
/// Numeric measures beyond this many get means, but no paired differences.
const MAX_PAIRED: usize = 32;
/// Roles and factions beyond this many count as one.
const MAX_LABELS: usize = 64;

/// The means, with the deal as the unit and standard errors that are `widening` times as large.
pub(super) fn by_deal(sums: &PerMetric<Clustered>, widening: f64) -> PerMetric<Moments> {
    METRICS.map(|metric| sums[metric].moments(UNITS[metric]).widened(widening))
}

/// Adds `more` to `sums`, place by place.
pub(super) fn add_measures(sums: &mut Vec<f64>, more: &[f64]) {
    sums.resize(more.len(), 0.0);
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += more;
    }
}

/// A role or a faction, by its place in [`Labels`].
pub(super) type Label = u8;

/// Finds the role and the faction of a seat, which are the measures of those names.
#[derive(Debug, Clone)]
pub(super) struct Labels {
    role: Option<usize>,
    faction: Option<usize>,
    words: Vec<String>,
}

impl Labels {
    pub(super) fn new(layout: &Layout) -> Self {
        let [role, faction] = ["role", "faction"]
            .map(|by| layout.measures.iter().position(|(name, _)| text::fold(name) == by));
        Self { role, faction, words: Vec::new() }
    }

    pub(super) fn word(&self, label: Label) -> &str {
        &self.words[usize::from(label)]
    }

    fn read(&mut self, seat: &SeatResult, column: Option<usize>) -> Option<Label> {
        let Measure::Words(word) = seat.measures.get(column?)? else { return None };
        if let Some(known) = self.words.iter().position(|known| known.eq_ignore_ascii_case(word)) {
            return Some(known as Label);
        }
        if word.is_empty() || self.words.len() == MAX_LABELS {
            return None;
        }
        self.words.push(word.to_ascii_lowercase());
        Some((self.words.len() - 1) as Label)
    }
}

/// How a game ended for one seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Finished,
    /// It gave up, which counts as a loss with the score that it had.
    Forfeited,
    /// The bot `by` gave up in another seat.
    Abandoned {
        by: u8,
    },
    CutOff,
}

impl Ending {
    pub(super) fn of(seat: &SeatResult, game: &[SeatResult]) -> Self {
        match game.iter().find(|other| other.has_forfeited()) {
            _ if seat.has_forfeited() => Self::Forfeited,
            Some(other) => Self::Abandoned { by: other.bot as u8 },
            None if game.iter().any(SeatResult::is_cut_off) => Self::CutOff,
            None => Self::Finished,
        }
    }

    /// Whether the game is part of the seat's figures.
    pub(super) fn counts(self) -> bool {
        matches!(self, Self::Finished | Self::Forfeited)
    }
}

/// One seat of one game.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    bot: u8,
    pub(super) seat: u8,
    pub(super) rank: u8,
    pub(super) ending: Ending,
    pub(super) role: Option<Label>,
    pub(super) faction: Option<Label>,
    /// In [`UNITS`].
    pub(super) values: PerMetric<f64>,
}

impl Row {
    pub(super) fn bot(&self) -> usize {
        self.bot.into()
    }

    /// Whether it has `role`. Every row has the role `None`.
    pub(super) fn has(&self, role: Option<Label>) -> bool {
        role.is_none() || self.role == role
    }
}

/// One bot's sums in one deal.
#[derive(Debug, Clone, Default)]
pub(super) struct Sums {
    pub(super) games: u32,
    pub(super) values: PerMetric<f64>,
    pub(super) measures: Vec<f64>,
}

impl Sums {
    pub(super) fn mean(&self, metric: usize) -> Option<f64> {
        (self.games > 0).then(|| self.values[metric] / UNITS[metric] / f64::from(self.games))
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        self.games += other.games;
        self.values = METRICS.map(|metric| self.values[metric] + other.values[metric]);
        add_measures(&mut self.measures, &other.measures);
    }
}

/// Paired differences: one side's mean in each deal, minus another's.
#[derive(Debug, Clone, Default)]
pub(super) struct Differences {
    pub(super) metrics: PerMetric<Moments>,
    pub(super) measures: Vec<Moments>,
    /// The metrics under each drawn ruleset.
    pub(super) by_ruleset: Vec<PerMetric<Moments>>,
}

impl Differences {
    /// Adds a deal to the differences of its drawn `ruleset`, if it has one.
    pub(super) fn add_under(&mut self, ruleset: Option<usize>, own: &Sums, other: &Sums) {
        let Some(place) = ruleset else { return };
        if self.by_ruleset.len() <= place {
            self.by_ruleset.resize(place + 1, Default::default());
        }
        for (metric, moments) in self.by_ruleset[place].iter_mut().enumerate() {
            if let Some((own, other)) = own.mean(metric).zip(other.mean(metric)) {
                moments.add(own - other);
            }
        }
    }

    /// Adds a deal in which both sides have games.
    pub(super) fn add(&mut self, own: &Sums, other: &Sums) {
        if let Some((own, other)) = own.mean(WIN).zip(other.mean(WIN)) {
            self.metrics[WIN].add(own - other);
        }
        self.add_scores(own, other);
    }

    /// The same for the score and the measures alone.
    pub(super) fn add_scores(&mut self, own: &Sums, other: &Sums) {
        let Some((own_score, other_score)) = own.mean(SCORE).zip(other.mean(SCORE)) else { return };
        self.metrics[SCORE].add(own_score - other_score);
        self.measures.resize(own.measures.len().min(MAX_PAIRED), Moments::default());
        for (moments, a, b) in izip!(&mut self.measures, &own.measures, &other.measures) {
            moments.add(a / f64::from(own.games) - b / f64::from(other.games));
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Deal {
    pub(super) rows: Vec<Row>,
    /// The place of the drawn ruleset that it is played under.
    pub(super) ruleset: Option<usize>,
    /// The numeric measures of each row in turn.
    counts: Vec<i32>,
}

impl Deal {
    pub(super) fn add(&mut self, game: &[SeatResult], labels: &mut Labels) {
        for (seat, result) in (0..).zip(game) {
            let ending = Ending::of(result, game);
            let win = if ending == Ending::Forfeited { 0.0 } else { result.win };
            self.rows.push(Row {
                bot: result.bot as u8,
                seat,
                rank: result.rank as u8,
                ending,
                role: labels.read(result, labels.role),
                faction: labels.read(result, labels.faction),
                values: [result.score, (win * UNITS[WIN]).round()],
            });
            for measure in &result.measures {
                if let Measure::Count(count) = measure {
                    self.counts.push(*count);
                }
            }
        }
    }

    pub(super) fn games(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|_, next| next.seat > 0)
    }

    /// The roles of its seats, if they are not all alike.
    pub(super) fn roles(&self) -> impl Iterator<Item = Label> {
        let differ = self.rows.iter().any(|row| row.role != self.rows[0].role);
        self.rows.iter().filter(move |_| differ).filter_map(|row| row.role)
    }

    /// The sums of each of `bots` bots, over the games that count for it in `role`.
    pub(super) fn sums(&self, bots: usize, role: Option<Label>) -> Vec<Sums> {
        let width = self.counts.len() / self.rows.len().max(1);
        let mut all = vec![Sums { measures: vec![0.0; width], ..Sums::default() }; bots];
        for (index, row) in self.rows.iter().enumerate() {
            if !row.ending.counts() || !row.has(role) {
                continue;
            }
            let sums = &mut all[row.bot()];
            sums.games += 1;
            sums.values = METRICS.map(|metric| sums.values[metric] + row.values[metric]);
            for (sum, &count) in sums.measures.iter_mut().zip(&self.counts[index * width..]) {
                *sum += f64::from(count);
            }
        }
        all
    }

    pub(super) fn has_forfeit(&self) -> bool {
        self.rows.iter().any(|row| row.ending == Ending::Forfeited)
    }

    /// The win rate of `a` minus that of `b`. Between these two, and for nobody else, a game that
    /// one of them gave up counts for the other as well.
    pub(super) fn win_margin(&self, a: usize, b: usize, role: Option<Label>) -> Option<f64> {
        Some(self.win_rate(a, b, role)? - self.win_rate(b, a, role)?)
    }

    fn win_rate(&self, bot: usize, rival: usize, role: Option<Label>) -> Option<f64> {
        let conceded = Ending::Abandoned { by: rival as u8 };
        let rows = self.rows.iter().filter(|row| row.bot() == bot && row.has(role));
        let rows = rows.filter(|row| row.ending.counts() || row.ending == conceded);
        let games = rows.clone().count();
        let wins: f64 = rows.map(|row| row.values[WIN]).sum();
        (games > 0).then(|| wins / UNITS[WIN] / games as f64)
    }
}
