//! Why one move is ahead of another, from what was measured and from nothing else.

use std::collections::BTreeMap;

use innsight_core::game::{Metric, Move};
use innsight_core::text::{and_list, capital};

use super::differences::Differences;
use super::order::Gap;
use super::sample::Sample;
use crate::erased::{GameKind, GameState};
use crate::search::solver::EPSILON;
use crate::stats::Interval;

/// On each side: of the gains, and of the losses.
const MAX_SOURCES: usize = 2;
/// A smaller gain would print as 0.0.
const MIN_GAIN: f64 = 0.05;
/// A smaller remainder passes for rounding.
const MIN_REST: f64 = 0.15;

/// An amount, and where it comes from: "from beds".
type Part = (f64, String);

/// The sources in which `gains` are clear, the largest first.
fn clear(gains: &[Interval], game: &dyn GameKind) -> Vec<Part> {
    let mut clear: Vec<Part> = (gains.iter().zip(game.sources()))
        .filter(|(amount, _)| amount.low > 0.0 && amount.value >= MIN_GAIN)
        .map(|(amount, (_, name))| (amount.value, format!("from {name}")))
        .collect();
    clear.sort_by(|a, b| b.0.total_cmp(&a.0));
    clear.truncate(MAX_SOURCES);
    clear
}

fn negated(gains: &[Interval]) -> Vec<Interval> {
    gains.iter().map(|gain| gain.scaled(-1.0)).collect()
}

/// "3.1 more gold from sales and 1.2 from icons", where `what` is "more gold".
fn listed(parts: &[Part], what: &str) -> Option<String> {
    let ((largest, source), others) = parts.split_first()?;
    let others = others.iter().map(|(amount, source)| format!("{amount:.1} {source}"));
    Some(and_list([format!("{largest:.1} {what} {source}")].into_iter().chain(others)))
}

/// "12.4 more gold from drinks, but 3.0 less from beds and 1.7 elsewhere". The parts add up to
/// `total`, since a reader will add them.
pub(super) fn trade_off(gains: &[Interval], total: f64, game: &dyn GameKind) -> Option<String> {
    let [mut more, mut less] = [clear(gains, game), clear(&negated(gains), game)];
    if more.is_empty() && less.is_empty() {
        return None;
    }
    let leads_with_gain = !more.is_empty();
    let sum = |parts: &[Part]| parts.iter().map(|(amount, _)| amount).sum::<f64>();
    let rest = total - sum(&more) + sum(&less);
    if rest.abs() >= MIN_REST {
        if rest > 0.0 { &mut more } else { &mut less }.push((rest.abs(), "elsewhere".into()));
    }
    let unit = game.unit();
    let sides = match leads_with_gain {
        true => [listed(&more, &format!("more {unit}")), listed(&less, "less")],
        false => [listed(&less, &format!("{unit} less")), listed(&more, "more")],
    };
    Some(sides.into_iter().flatten().collect::<Vec<_>>().join(", but "))
}

/// How the games after the best move and after a worse one went.
#[derive(Default)]
pub(super) struct Endings {
    games: u32,
    /// The games that the best move won by itself.
    won_at_once: u32,
    /// How often each answer to the worse move won at once.
    winning_answers: BTreeMap<Move, u32>,
    /// The mover's wins after each of the two moves.
    wins: [f64; 2],
}

impl Endings {
    pub(super) fn add(&mut self, best: &Sample, worse: &Sample) {
        self.games += 1;
        self.won_at_once += u32::from(best.later_moves == 0 && best.estimate.win == 1.0);
        self.wins = [self.wins[0] + best.estimate.win, self.wins[1] + worse.estimate.win];
        if let Some(answer) = worse.answer
            && worse.later_moves == 1
            && worse.estimate.win == 0.0
        {
            *self.winning_answers.entry(answer).or_default() += 1;
        }
    }

    fn is_most(&self, games: u32) -> bool {
        2 * games > self.games
    }
}

/// Why the first of `moves` is better than the second at `table`, as a sentence. It stands beside
/// the `loss`, and so says that it is an estimate if that is exact.
pub(super) fn for_mistake(
    table: &dyn GameState,
    moves: [Move; 2],
    loss: &Gap,
    paired: &Differences,
    endings: &Endings,
) -> String {
    let game = table.kind();
    let unit = game.unit();
    let own = paired.sources.intervals();
    let denied = negated(&paired.rival_sources.intervals());
    let rivals = if table.seats() == 2 { "the rival" } else { "the rivals" };
    let measured = [
        trade_off(&own, paired.score.interval().value, game)
            .filter(|_| !clear(&own, game).is_empty())
            .map(|gains| format!("brings {gains}")),
        listed(&clear(&denied, game), &format!("{unit} less"))
            .map(|losses| format!("leaves {rivals} {losses}")),
    ];
    let measured: Vec<String> = measured.into_iter().flatten().collect();
    if !measured.is_empty() {
        let opening = if loss.exact { "In a sample of games, it" } else { "It" };
        return format!("{opening} {}.", measured.join(", and "));
    }
    if endings.is_most(endings.won_at_once) {
        return "It wins at once.".into();
    }
    if let Some((&answer, &won)) = endings.winning_answers.iter().max_by_key(|(_, won)| **won)
        && endings.is_most(won)
    {
        return format!(
            "The move that was played lets a rival win at once, with {}.",
            table.notation(answer)
        );
    }
    let largest = own.iter().zip(game.sources()).max_by(|a, b| a.0.value.total_cmp(&b.0.value));
    if let Some((gain, (_, source))) = largest.filter(|(gain, _)| gain.value >= MIN_GAIN) {
        return format!(
            "No one source of {unit} stands out; the largest gain is from {source}, about {:.1}.",
            gain.value
        );
    }
    let [better, played] = endings.wins.map(|wins| 100.0 * wins / f64::from(endings.games));
    let notation = table.notation(moves[1]);
    let won = format!(
        "Played to the end, it won {better:.0} games in 100, and {notation} won {played:.0}."
    );
    match moves.map(|mv| table.reason(mv)) {
        [Some(better), Some(played)] => format!(
            "{won} ({}: {better}; {notation}: {played}.)",
            capital(&table.notation(moves[0]))
        ),
        _ => won,
    }
}

fn is_significant(gain: Interval) -> bool {
    gain.low > EPSILON
}

/// What a move gains over the next one in the ranking.
pub(super) fn over_next(
    gain: &Gap,
    sources: &[Interval],
    metric: Metric,
    game: &dyn GameKind,
) -> String {
    let unit = game.unit();
    let mut parts = Vec::new();
    if metric == Metric::Win && is_significant(gain.win) && !gain.is_level_in_wins() {
        parts.push(format!("{:.1} more wins in 100 games", 100.0 * gain.win.value));
    }
    if game.has_score() && is_significant(gain.score) && gain.score.value >= MIN_GAIN {
        parts.push(format!("{:.1} more {unit} in all", gain.score.value));
    }
    if parts.is_empty()
        && game.has_score()
        && !gain.exact
        && is_significant(gain.margin)
        && gain.margin.value >= MIN_GAIN
    {
        parts.push(format!("{:.1} {unit} more margin over the best rival", gain.margin.value));
    }
    match (parts.is_empty(), trade_off(sources, gain.score.value, game)) {
        (true, None) if gain.exact && !is_significant(gain.score) => {
            "as good as the next best".into()
        }
        (true, None) if gain.exact => "ahead of the next best by a hair".into(),
        (true, None) => "no clear difference from the next best".into(),
        (true, Some(from)) => format!("over the next best: {from}"),
        (false, None) => format!("over the next best: {}", and_list(parts)),
        (false, Some(from)) => format!("over the next best: {}. It brings {from}", and_list(parts)),
    }
}
