//! Holds a move against the best one in games that are played to the end.
//!
//! A look-ahead finds suspects quickly, but its interval leaves out the errors of the bot's own
//! judgement. So a move counts as a mistake only once fresh games have confirmed it, and its cost
//! is theirs.

use std::sync::atomic::Ordering;

use innsight_core::game::{Metric, Move, derive_seed};
use innsight_core::{Error, Result};
use rayon::prelude::*;

use super::differences::Differences;
use super::order::{Gap, Grade, Order, rounded};
use super::reason::{self, Endings};
use super::sample::Sampler;
use super::{Advice, Effort, Estimate, Question, Ranked, Situation};
use crate::bots::Forfeit;
use crate::erased::BotFactory;
use crate::stats::Interval;

/// The pairs of games at the first look, and the most by default. Each look doubles them.
const FIRST_PAIRS: u64 = 64;
const USUAL_PAIRS: u64 = 1_024;
const MAX_PAIRS: u64 = 8_192;
/// A game has many suspects, so a mark needs its loss to be clear with an interval this much wider:
/// about one of 99%.
const WIDENING: f64 = 1.3;
/// Stopping early is a further chance to be wrong, so it needs a wider one still.
const EARLY_WIDENING: f64 = 2.0;
/// It also needs the grade to be settled, or the wins to be known to this half-width.
const WIN_PRECISION: f64 = 0.04;
/// A hopeful estimate is this many half-widths above the one so far.
const HOPE: f64 = 0.4;
/// The stream of the question's seed for these games, which the look-ahead never saw.
const STREAM: u64 = u64::MAX - 1;

/// A move that is clearly worse than the best one.
#[derive(Debug, Clone)]
pub struct Confirmed {
    /// The best move less this one.
    pub loss: Gap,
    /// The figure in which that is clear.
    pub metric: Metric,
    /// How bad it is.
    pub grade: Grade,
    /// Why the best move is better, as a sentence.
    pub why: String,
}

/// Pairs of games from the best move and from a suspect.
#[derive(Default)]
struct Trial {
    differences: Differences,
    endings: Endings,
}

impl Trial {
    fn pairs(&self) -> u64 {
        self.differences.score.count()
    }

    fn gap(&self) -> Gap {
        let gap = self.differences.gap();
        // Few of the pairs may end differently. The rule of three allows for those not yet seen.
        let unseen = 3.0 / self.pairs() as f64;
        let win = Interval::around(gap.win.value, gap.win.half_width().hypot(unseen));
        Gap { win: rounded(win.clamped(-1.0, 1.0)), ..gap }
    }

    fn play_to(&mut self, pairs: u64, sampler: &Sampler<'_>, moves: [Move; 2]) -> Result<()> {
        let play = |n| Ok([sampler.sample(moves[0], n)?, sampler.sample(moves[1], n)?]);
        let games: Result<Vec<_>, Forfeit> =
            (self.pairs()..pairs).into_par_iter().map(play).collect();
        for [best, suspect] in games.map_err(|forfeit| forfeit.by("the bot"))? {
            self.differences.add(&best, &suspect);
            self.endings.add(&best, &suspect);
        }
        Ok(())
    }

    /// Whether more games would hardly change the verdict or the grade.
    fn is_settled(&self, order: Order, most: u64) -> bool {
        let gap = self.gap();
        if order.clearly_better(&gap, EARLY_WIDENING).is_some() {
            let least = Estimate { score: gap.score.low, win: gap.win.low };
            let is_precise = order.metric == Metric::Win && gap.win.half_width() <= WIN_PRECISION;
            let most = Estimate { score: gap.score.high, win: gap.win.high };
            return is_precise || order.grade(least) == order.grade(most);
        }
        // It is futile to go on if the most games would not confirm even a hopeful estimate.
        let narrowing = (self.pairs() as f64 / most as f64).sqrt();
        let [score, win, margin] = [gap.score, gap.win, gap.margin].map(|figure| {
            let half_width = figure.half_width();
            Interval::around(figure.value + HOPE * half_width, narrowing * half_width)
        });
        order.clearly_better(&Gap { score, win, margin, ..gap }, WIDENING).is_none()
    }
}

fn most_pairs(effort: Effort) -> u64 {
    match effort {
        Effort::Playouts(playouts) => (playouts / 2).clamp(FIRST_PAIRS, MAX_PAIRS),
        Effort::Time(_) | Effort::Positions(_) => USUAL_PAIRS,
    }
}

impl Situation {
    /// Whether `mv` is a mistake. If `advice` suspects it, `bot` plays every seat to the end after
    /// it and after the best move, and `advice` is corrected by those games.
    pub fn confirm(
        &self,
        advice: &mut Advice,
        mv: Move,
        bot: &BotFactory,
        question: &Question<'_>,
    ) -> Result<Option<Confirmed>> {
        let order = Order::at(self.table(), question.metric);
        let is_suspect = |ranked: &Ranked| ranked.mv == mv && !(ranked.close && ranked.is_compared);
        let Some(place @ 1..) = advice.moves.iter().position(is_suspect) else { return Ok(None) };
        let Ranked { behind, is_compared, .. } = advice.moves[place];
        if is_compared && !behind.exact && order.is_too_small_to_confirm(behind.estimate()) {
            advice.moves[..=place].iter_mut().for_each(|ranked| ranked.close = true);
            return Ok(None);
        }
        let moves = [advice.moves[0].mv, mv];
        let solved = Some(behind).filter(|gap| gap.exact);
        let sampler = Sampler::to_the_end(
            &self.worlds,
            bot,
            derive_seed(question.seed, STREAM),
            question.stop,
        );
        // A solved move needs games only for its reason.
        let most = if solved.is_some() { FIRST_PAIRS } else { most_pairs(question.effort) };
        let mut trial = Trial::default();
        loop {
            trial.play_to((2 * trial.pairs()).clamp(FIRST_PAIRS, most), &sampler, moves)?;
            if question.stop.load(Ordering::Relaxed) {
                return Err(Error::interrupted());
            }
            if trial.pairs() == most || trial.is_settled(order, most) {
                break;
            }
        }
        let loss = solved.unwrap_or_else(|| trial.gap());
        let metric = order.clearly_better(&loss, WIDENING);
        if solved.is_none() {
            advice.correct(place, loss, metric, order);
        }
        Ok(metric.map(|metric| Confirmed {
            loss,
            metric,
            grade: order.grade(loss.estimate()),
            why: reason::for_mistake(
                self.table(),
                moves,
                &loss,
                &trial.differences,
                &trial.endings,
            ),
        }))
    }
}

impl Advice {
    /// Gives the move at `place` the figures that put it `loss` behind the best, and the rank that
    /// goes with them. It is `clear_in` one of them if it is a mistake.
    fn correct(&mut self, place: usize, loss: Gap, clear_in: Option<Metric>, order: Order) {
        let best = self.moves[0].estimate();
        let mut own = self.moves.remove(place);
        own.score = Interval::around(best.score - loss.score.value, loss.score.half_width());
        own.win =
            Interval::around((best.win - loss.win.value).clamp(0.0, 1.0), loss.win.half_width())
                .clamped(0.0, 1.0);
        own.behind = loss;
        own.behind_in = clear_in.unwrap_or(order.deciding(&loss));
        own.exact = false;
        // Where the games favour it, they do not say by how much it beats the other moves.
        let key = order.key(loss.estimate());
        let is_above = |other: &&Ranked| order.key(other.behind.estimate()) <= key;
        let new_place = self.moves.iter().take_while(is_above).count().max(1);
        if key < [0, 0] {
            (own.score, own.win, own.behind) =
                (self.moves[0].score, self.moves[0].win, Gap::default());
        }
        if new_place != place {
            // Each reason compares a move with the next.
            own.reason = None;
            self.moves[place - 1].reason = None;
        }
        if new_place != place || clear_in.is_none() {
            self.moves[new_place - 1].reason = None;
        }
        self.moves.insert(new_place, own);
        match clear_in {
            Some(_) => self.moves[new_place..].iter_mut().for_each(|ranked| ranked.close = false),
            None => self.moves[..=new_place].iter_mut().for_each(|ranked| ranked.close = true),
        }
    }
}
