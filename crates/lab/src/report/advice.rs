//! Advice in words.

use innsight_core::game::Metric;
use innsight_core::text::counted;
use innsight_engine::advice::{Advice, Gap, LOOK_AHEAD, Method, Ranked};

use super::phrases::fixed;
use super::terminal::wrapped;
use super::{estimate, percent};

/// `size` to `digits` decimals, or to as many more as it takes to show that it is not zero.
fn visible(size: f64, digits: usize) -> String {
    let needed = (-size.abs().log10()).ceil().clamp(0.0, 7.0) as usize;
    fixed(size, digits.max(needed))
}

/// One figure of the gap between two moves: "2.1 (1.5 to 2.7) gold", "exactly 50.0 wins in 100".
pub fn gap(gap: &Gap, metric: Metric, unit: &str) -> String {
    match (metric, gap.exact) {
        (Metric::Score, true) => format!("exactly {} {unit}", visible(gap.score.value, 2)),
        (Metric::Score, false) => format!("{} {unit}", estimate(gap.score)),
        (Metric::Win, true) => format!("exactly {} wins in 100", visible(100.0 * gap.win.value, 1)),
        (Metric::Win, false) => format!("{} wins in 100", estimate(gap.win.scaled(100.0))),
    }
}

/// Which move is best, and by how much.
pub fn verdict(advice: &Advice, unit: &str) -> String {
    let best = &advice.moves[0];
    let close = advice.moves.iter().filter(|mv| mv.close).count();
    if close > 1 && advice.is_exact() {
        return format!("The first {close} moves are exactly as good as each other.");
    }
    if close > 1 {
        return format!("Too close to call between {}, marked with =.", counted(close, "move"));
    }
    let Some(next) = advice.moves.get(1) else { return format!("Best: {}.", best.text) };
    let margin = gap(&next.behind, next.behind_in, unit);
    format!("Best: {}. It is ahead by {margin}.", best.text)
}

/// How the figures were found by the bot called `bot`, and what their intervals cover.
pub fn method(advice: &Advice, bot: &str) -> String {
    let playouts = counted(advice.moves.iter().map(|mv| mv.playouts).sum::<u64>(), "playout");
    let how = match advice.method {
        Method::Solved => {
            let aim = if advice.metric == Metric::Win { "to win" } else { "for its score" };
            return format!(
                "The answer is exact: every later choice and draw was worked through, with each seat playing {aim}."
            );
        }
        Method::LookAhead => format!(
            "{bot} plays every seat for {LOOK_AHEAD} decisions, and then judges the position"
        ),
        Method::Search => format!("{bot} searches the position after each move"),
        Method::PlayOut => format!("{bot} plays every seat to the end"),
    };
    format!(
        "From {playouts}, in which {how}. The 95% intervals cover chance and hidden cards. They do not cover the errors of {bot}, or rivals who play better or worse."
    )
}

/// The verdict and the first `most` moves, within 80 columns. `number` labels a move, given its place.
pub fn describe(
    advice: &Advice,
    unit: &str,
    most: usize,
    number: impl Fn(usize, &Ranked) -> usize,
) -> String {
    let mut out = wrapped(&verdict(advice, unit), "") + "\n";
    let is_tied = advice.moves.iter().filter(|mv| mv.close).count() > 1;
    for (place, mv) in advice.moves.iter().enumerate().take(most) {
        let mark = if is_tied && mv.close { "=" } else { "." };
        out += &wrapped(&mv.text, &format!("{:>2}{mark} ", number(place, mv)));
        let score = if mv.exact { format!("{:.2}", mv.score.value) } else { estimate(mv.score) };
        let win = if mv.exact { format!("{:.1}%", 100.0 * mv.win.value) } else { percent(mv.win) };
        let mut figures = match advice.seats {
            1 => format!("final {unit} {score}"),
            _ if !advice.has_score => format!("wins {win}"),
            _ => format!("wins {win}, final {unit} {score}"),
        };
        if mv.exact && !advice.is_exact() {
            figures += ", proved";
        }
        out += &wrapped(&figures, "    ");
        // Beside an estimate, one step's numbers can seem to argue against the move.
        let facts = mv.facts.iter().filter(|_| advice.is_exact());
        for line in mv.reason.iter().chain(facts) {
            out += &wrapped(line, "    ");
        }
    }
    out
}
