//! Numbers and durations as people write them.

use std::time::Duration;

/// A finite number, with an optional `k` or `m` and `_` between digits.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "").replace('\u{2212}', "-");
    let (digits, exponent) = match text.strip_suffix('k') {
        Some(digits) => (digits, "e3"),
        None => text.strip_suffix('m').map_or((&*text, ""), |digits| (digits, "e6")),
    };
    let number: f64 = format!("{}{exponent}", digits.trim_end()).parse().ok()?;
    number.is_finite().then_some(number)
}

/// What to tell someone whose number [`may_be_thousands`].
pub const DOTS_DOUBT: &str =
    "its separator could be a decimal point or a thousands separator; write the number without it";

/// Whether `text` is digits in groups of three with dots between, such as `1.737` or `2.000.000`.
fn has_dotted_groups(text: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = text.trim_start_matches(['-', '+']).split_once('.') else {
        return false;
    };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && rest.split('.').all(|group| group.len() == 3 && is_digits(group))
}

/// Whether `text` is like `10.000`, which is ten in some countries and ten thousand in others.
pub fn may_be_thousands(text: &str) -> bool {
    has_dotted_groups(text.trim()) && text.matches('.').count() == 1
}

/// A whole number: `10000`, `10_000`, `10,000`, `10k`, `1e4` or `10000.0`, but not `10.000`.
pub fn parse_whole(text: &str) -> Option<i128> {
    let text = text.trim();
    if has_dotted_groups(text) {
        return text.replace('.', "").parse().ok().filter(|_| !may_be_thousands(text));
    }
    let grouped = text.split([',', ' ']).skip(1).all(|group| group.len() == 3);
    let digits = if grouped { text.replace([',', ' ', '_'], "") } else { text.into() };
    digits.parse().ok().or_else(|| {
        let number = parse_number(text)?;
        (number.fract() == 0.0).then_some(number as i128)
    })
}

/// A positive duration with its unit or units: `250ms`, `2s`, `1.5 min`, `1h30m`.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = text.trim().to_lowercase();
    let duration = in_one_unit(&text).or_else(|| humantime::parse_duration(&text).ok())?;
    (!duration.is_zero()).then_some(duration)
}

/// The number is read apart from the unit, so that it can be spelled like any other.
fn in_one_unit(text: &str) -> Option<Duration> {
    let (number, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let unit = humantime::parse_duration(&format!("1{unit}")).ok()?;
    Duration::try_from_secs_f64(parse_number(number)? * unit.as_secs_f64()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_in_every_spelling() {
        for text in ["10000", "10_000", "10k", "10K", "1e4", "10,000", " 10 000 ", "0.01m"] {
            assert_eq!(parse_whole(text), Some(10_000), "{text}");
        }
        assert_eq!(parse_whole("2.000.000"), Some(2_000_000));
        assert_eq!(parse_whole("1.1k"), Some(1_100));
        assert_eq!(parse_whole("18446744073709551615"), Some(u64::MAX.into()));
        for text in ["", "k", "1.5", "1,5", "nan", "inf", "1e999", "ten", "10.000"] {
            assert_eq!(parse_whole(text), None, "{text}");
        }
    }

    #[test]
    fn durations_need_a_unit_and_a_positive_length() {
        assert_eq!(parse_duration("250ms"), Some(Duration::from_millis(250)));
        assert_eq!(parse_duration("1.5 S"), Some(Duration::from_millis(1500)));
        for text in ["6e7us", "60_000ms", "60sec", "1 min", "1m"] {
            assert_eq!(parse_duration(text), Some(Duration::from_secs(60)), "{text}");
        }
        assert_eq!(parse_duration("1h30m"), Some(Duration::from_secs(5400)));
        for text in ["250", "1h30", "0s", "-1s", "nans", "1e300s"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }
}
