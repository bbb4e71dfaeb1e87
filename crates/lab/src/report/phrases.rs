//! Estimates and verdicts in words.

use innsight_core::text::thousands;

use crate::experiment::Metric;
use crate::experiment::findings::Comparison;
use crate::stats::Interval;

/// One decimal, or two where one would hide the interval.
fn digits(interval: Interval) -> usize {
    if interval.half_width() < 0.1 && interval.value.abs() < 10.0 { 2 } else { 1 }
}

/// A number to `digits` decimals, and never "-0".
pub fn fixed(x: f64, digits: usize) -> String {
    let text = format!("{x:.digits$}");
    if text.bytes().all(|b| b"-0.".contains(&b)) { text.replace('-', "") } else { text }
}

fn with_unit(interval: Interval, unit: &str) -> String {
    let ends = [interval.value, interval.low, interval.high];
    let [value, low, high] = ends.map(|x| fixed(x, digits(interval)));
    match interval.half_width().is_finite() {
        true => format!("{value}{unit} ({low} to {high})"),
        false => format!("{value}{unit} (too few deals for an interval)"),
    }
}

/// "12.3 (11.0 to 13.6)".
pub fn estimate(interval: Interval) -> String {
    with_unit(interval, "")
}

/// "61.2% (58.1 to 64.2)".
pub fn percent(interval: Interval) -> String {
    with_unit(interval.scaled(100.0), "%")
}

/// "12.3 gold (11.0 to 13.6)".
pub fn amount(interval: Interval, unit: &str) -> String {
    with_unit(interval, &format!(" {unit}"))
}

/// "52 gold (38 to 66)": without decimals where the ends are far apart. `unit` may be empty.
pub fn rounded(interval: Interval, unit: &str) -> String {
    let digits = if interval.half_width() >= 3.0 { 0 } else { 1 };
    let [value, low, high] =
        [interval.value, interval.low, interval.high].map(|x| fixed(x, digits));
    let value = format!("{value} {unit}");
    match interval.half_width().is_finite() {
        true => format!("{} ({low} to {high})", value.trim_end()),
        false => format!("{} (too few deals for a range)", value.trim_end()),
    }
}

/// "+1.2 ±0.3", for crowded tables.
pub fn brief(interval: Interval) -> String {
    plus_minus(interval, 1)
}

/// "+12 ±3". A zero has no sign, and an interval without ends is a question mark.
pub(super) fn plus_minus(interval: Interval, digits: usize) -> String {
    let value = fixed(interval.value, digits);
    let sign = if interval.value > 0.0 && value != fixed(0.0, digits) { "+" } else { "" };
    format!("{sign}{value} {}", half_width(interval, digits))
}

/// "±0.3", or "±?" for an interval without ends.
pub fn half_width(interval: Interval, digits: usize) -> String {
    let half = Some(interval.half_width()).filter(|half| half.is_finite());
    format!("±{}", half.map_or("?".into(), |half| fixed(half, digits)))
}

/// A bot's level: "wins 61.2% (…)" or "averages 140.2 gold (…)".
pub fn level(metric: Metric, interval: Interval, unit: &str) -> String {
    match metric {
        Metric::Score => format!("averages {}", amount(interval, unit)),
        Metric::Win => format!("wins {}", percent(interval)),
    }
}

/// The size of a difference: "3.1 gold (…)" or "4.0 points of win rate (…)".
pub fn gap(comparison: &Comparison, unit: &str) -> String {
    match comparison.metric {
        Metric::Score => amount(comparison.difference, unit),
        Metric::Win => amount(comparison.difference.scaled(100.0), "points of win rate"),
    }
}

/// A significant change: "gains 3.1 gold (…)" or "loses 3.1 gold (…)".
pub(super) fn gain_or_loss(change: &Comparison, unit: &str) -> String {
    let verb = if change.difference.value > 0.0 { "gains" } else { "loses" };
    format!("{verb} {}", gap(&change.ahead_first(), unit))
}

/// "undecided, about 12,000 more games needed", rounded up to two significant digits.
pub fn undecided(comparison: &Comparison) -> String {
    match comparison.more_games {
        None => "undecided, with no difference at all so far".into(),
        Some(games) if games > innsight_core::limits::GAMES => {
            "undecided, and too small for any run to settle".into()
        }
        Some(games) => {
            let step = 10u64.pow(games.max(10).ilog10() - 1);
            format!(
                "undecided, about {} more games needed",
                thousands(games.next_multiple_of(step))
            )
        }
    }
}

/// A metric's values as they are shown, with win rates in percent.
pub fn shown(metric: Metric, interval: Interval) -> Interval {
    interval.scaled(if metric == Metric::Win { 100.0 } else { 1.0 })
}

/// What an axis or a column of [`shown`] values is called.
pub fn axis(metric: Metric, unit: &str) -> String {
    match metric {
        Metric::Score => format!("mean {unit}"),
        Metric::Win => "win rate, %".into(),
    }
}

/// "310 µs ±4%".
pub fn time(seconds: Interval) -> String {
    let units = [(1.0, "s"), (1e-3, "ms")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| seconds.value >= size).unwrap_or((1e-6, "µs"));
    let amount = fixed(seconds.value / size, usize::from(seconds.value < 10.0 * size));
    match 100.0 * (seconds.high / seconds.value - 1.0) {
        error if error.is_finite() => format!("{amount} {unit} ±{:.0}%", error.ceil()),
        _ => format!("{amount} {unit}"),
    }
}
