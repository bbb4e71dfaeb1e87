//! Seeded damage for the tests of what we parse. `INNSIGHT_FUZZ=100` tries 100 times the cases.

use crate::game::Rng;

pub(crate) fn cases(usual: u32) -> u32 {
    usual * std::env::var("INNSIGHT_FUZZ").map_or(1, |times| times.parse().unwrap())
}

pub(crate) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}

/// Values that are right for some key and wrong for most.
pub(crate) const VALUES: [&str; 24] = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "63",
    "255",
    "-1",
    "1e308",
    "nan",
    "inf",
    "0.5",
    "true",
    "[]",
    "{}",
    "[[0]]",
    "''",
    "'none'",
    "'red'",
    "'pick'",
    "'é'",
    "{ red = 7 }",
    "18446744073709551615",
];

/// One of `files` with a few lines dropped, given another value, or taken from another file.
pub(crate) fn damaged<S: AsRef<str>>(files: &[S], rng: &mut Rng) -> String {
    let mut file = || files[rng.below(files.len() as u32) as usize].as_ref().lines();
    let mut lines: Vec<String> = file().map(String::from).collect();
    let donor: Vec<&str> = file().collect();
    for _ in 0..=rng.below(3) {
        let at = rng.below(lines.len() as u32) as usize;
        let key = lines[at].split('=').next().unwrap().to_string();
        lines[at] = match rng.below(3) {
            0 => String::new(),
            1 => donor.iter().find(|line| line.starts_with(&key)).unwrap_or(&"").to_string(),
            _ => format!("{key}= {}", pick(&VALUES, rng)),
        };
    }
    lines.join("\n")
}
