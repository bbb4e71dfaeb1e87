//! Running sums over games, whose size does not depend on the number of games.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Layout;
use crate::experiment::SeatResult;
use crate::game::Measure;
use crate::stats::{Covariance, Moments, Sprt};

/// Wins are summed in sixtieths. Every share at a table of up to six is then a whole number, so
/// the sums do not depend on the order of the rows.
const WIN_UNITS: f64 = 60.0;
/// Words of one column beyond this many different ones are not counted.
const MAX_WORDS: usize = 4096;

/// A number for the score and one for the win, in the order of `Metric`.
type Both<T> = [T; 2];

fn in_units(seat: &SeatResult) -> Both<f64> {
    [seat.score, (seat.win * WIN_UNITS).round()]
}

pub(super) const UNITS: Both<f64> = [1.0, WIN_UNITS];

/// One bot in one arm.
#[derive(Debug, Clone, Default)]
pub(super) struct Cell {
    pub(super) games: u64,
    pub(super) sums: Both<f64>,
    pub(super) squares: Both<f64>,
    /// Of its mean in each deal.
    pub(super) by_deal: Both<Moments>,
    /// Of its mean in each deal, less the same in the control arm.
    pub(super) contrast: Both<Moments>,
    pub(super) scores: BTreeMap<i64, u64>,
    pub(super) measures: Vec<f64>,
    /// For each measure, how often each word came up.
    pub(super) words: Vec<FxHashMap<String, u64>>,
    pub(super) forfeits: BTreeMap<String, u64>,
}

/// Bot a with bot b, in one arm.
#[derive(Debug, Clone, Default)]
pub(super) struct Pair {
    /// Of a's mean less b's in each deal.
    pub(super) difference: Both<Moments>,
    /// How often they sat at one table; then, over those, a's wins, score and products with b's.
    pub(super) meetings: u64,
    pub(super) above: f64,
    pub(super) score: f64,
    pub(super) products: Both<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct ArmTally {
    pub(super) games: u64,
    pub(super) cells: Vec<Cell>,
    pub(super) pairs: Vec<Vec<Pair>>,
    pub(super) above_by_deal: Covariance,
}

/// One bot's sums in one deal.
#[derive(Debug, Clone, Copy, Default)]
struct Open {
    games: u32,
    above: f32,
    sums: Both<f64>,
}

impl Open {
    fn means(&self) -> Option<Both<f64>> {
        (self.games > 0).then(|| [0, 1].map(|m| self.sums[m] / UNITS[m] / f64::from(self.games)))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Tally {
    pub(crate) layout: Layout,
    pub(super) arms: Vec<ArmTally>,
    pub(crate) sprt: Option<Sprt>,
    /// Deals that may get more games, by (deal, arm).
    open: BTreeMap<(u64, usize), Box<[Open]>>,
}

impl Tally {
    pub(crate) fn new(layout: Layout) -> Self {
        let columns = layout.measures.len();
        let cell = Cell {
            measures: vec![0.0; columns],
            words: vec![FxHashMap::default(); columns],
            ..Cell::default()
        };
        let arm = |bots: usize| ArmTally {
            games: 0,
            cells: vec![cell.clone(); bots],
            pairs: vec![vec![Pair::default(); bots]; bots],
            above_by_deal: Covariance::new(bots),
        };
        let arms = layout.arms.iter().map(|layout| arm(layout.bots.len())).collect();
        Self { arms, sprt: layout.sprt.map(Sprt::new), layout, open: BTreeMap::new() }
    }

    pub(crate) fn games(&self) -> u64 {
        self.arms.iter().map(|arm| arm.games).sum()
    }

    /// Whether a sequential test has reached its verdict.
    pub(crate) fn is_decided(&self) -> bool {
        self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some())
    }

    pub(crate) fn add(&mut self, arm: usize, deal: u64, seats: &[SeatResult]) {
        let tally = &mut self.arms[arm];
        let open = self
            .open
            .entry((deal, arm))
            .or_insert_with(|| vec![Open::default(); tally.cells.len()].into());
        tally.games += 1;
        for seat in seats {
            let (values, open) = (in_units(seat), &mut open[seat.bot]);
            tally.cells[seat.bot].add(seat);
            open.games += 1;
            open.sums = [0, 1].map(|m| open.sums[m] + values[m]);
            for other in seats.iter().filter(|other| other.bot != seat.bot) {
                let pair = &mut tally.pairs[seat.bot][other.bot];
                let above = 0.5 + 0.5 * f32::from(other.rank.cmp(&seat.rank) as i8);
                open.above += above;
                pair.meetings += 1;
                pair.above += f64::from(above);
                pair.score += seat.score;
                pair.products = [0, 1].map(|m| pair.products[m] + values[m] * in_units(other)[m]);
            }
        }
    }

    /// Says that every deal seen so far is complete, in all the arms that are contrasted.
    pub(crate) fn close_deals(&mut self) {
        let open = std::mem::take(&mut self.open);
        for (&(deal, arm), bots) in &open {
            let (tally, control) = (&mut self.arms[arm], self.layout.arms[arm].control);
            let control = open.get(&(deal, control)).filter(|_| control != arm);
            tally.above_by_deal.add(bots.iter().map(|bot| bot.above.into()));
            for (a, own) in bots.iter().enumerate().filter_map(|(a, bot)| Some((a, bot.means()?))) {
                let add = |moments: &mut Both<Moments>, less: Both<f64>| {
                    (0..2).for_each(|m| moments[m].add(own[m] - less[m]))
                };
                add(&mut tally.cells[a].by_deal, [0.0; 2]);
                if let Some(base) = control.and_then(|control| control.get(a)?.means()) {
                    add(&mut tally.cells[a].contrast, base);
                }
                for (b, other) in bots
                    .iter()
                    .enumerate()
                    .skip(a + 1)
                    .filter_map(|(b, bot)| Some((b, bot.means()?)))
                {
                    add(&mut tally.pairs[a][b].difference, other);
                    if let Some(sprt) = self.sprt.as_mut().filter(|_| (arm, a, b) == (0, 0, 1)) {
                        // Alone at the table there is no win, so the higher score takes the deal.
                        let solo = self.layout.arms[0].seats == 1;
                        let edge = if solo {
                            f64::from(own[0].total_cmp(&other[0]) as i8)
                        } else {
                            own[1] - other[1]
                        };
                        sprt.add(0.5 + 0.5 * edge);
                    }
                }
            }
        }
    }
}

impl Cell {
    fn add(&mut self, seat: &SeatResult) {
        let values = in_units(seat);
        self.games += 1;
        self.sums = [0, 1].map(|m| self.sums[m] + values[m]);
        self.squares = [0, 1].map(|m| self.squares[m] + values[m] * values[m]);
        *self.scores.entry(seat.score.round() as i64).or_default() += 1;
        for ((measure, sum), words) in
            seat.measures.iter().zip(&mut self.measures).zip(&mut self.words)
        {
            match measure {
                Measure::Count(n) => *sum += f64::from(*n),
                Measure::Words(text) => {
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
        if !seat.forfeit.is_empty() {
            let kind = seat
                .forfeit
                .split(':')
                .next()
                .filter(|_| self.forfeits.len() < 20)
                .unwrap_or("other");
            *self.forfeits.entry(kind.into()).or_default() += 1;
        }
    }
}
