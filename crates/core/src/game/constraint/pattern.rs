//! A set of moves, written as notations in which `*` stands for any words and `|` parts alternatives.

use crate::game::Move;
use crate::{Error, ErrorKind, text};

const ANY: &str = "*";

/// Whether each move matches, by its number.
#[derive(Clone)]
pub(super) struct Pattern(Vec<bool>);

fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = text.split_whitespace().map(text::fold).collect();
    words.dedup_by(|a, b| a == ANY && b == ANY);
    words
}

fn is_match(pattern: &[String], words: &[String]) -> bool {
    match pattern.split_first() {
        None => words.is_empty(),
        Some((first, rest)) if first == ANY => {
            (0..=words.len()).any(|n| is_match(rest, &words[n..]))
        }
        Some((first, rest)) => words.first() == Some(first) && is_match(rest, &words[1..]),
    }
}

impl Pattern {
    /// The moves of `text` among those with these `notations`. An alternative that matches none
    /// gives an error beside them.
    pub(super) fn read(text: &str, notations: &[String]) -> (Self, Option<Error>) {
        let moves: Vec<Vec<String>> = notations.iter().map(|notation| words(notation)).collect();
        let mut matched = vec![false; moves.len()];
        let mut error = None;
        for alternative in text.split('|') {
            let pattern = words(alternative);
            let mut is_used = false;
            for (matched, _) in
                matched.iter_mut().zip(&moves).filter(|(_, mv)| is_match(&pattern, mv))
            {
                *matched = true;
                is_used = true;
            }
            if !is_used {
                error.get_or_insert_with(|| no_match(alternative.trim(), notations));
            }
        }
        (Self(matched), error)
    }

    #[inline]
    pub(super) fn matches(&self, mv: Move) -> bool {
        self.0.get(usize::from(mv.0)).is_some_and(|&matches| matches)
    }
}

/// Suggests a notation, or the first words of one with a star for the rest.
fn no_match(alternative: &str, notations: &[String]) -> Error {
    let mut known: Vec<(usize, String)> = Vec::new();
    for notation in notations {
        let words: Vec<&str> = notation.split(' ').collect();
        known.push((words.len(), notation.clone()));
        known.extend((1..words.len()).map(|n| (n, format!("{} {ANY}", words[..n].join(" ")))));
    }
    known.sort();
    known.dedup();
    let known: Vec<String> = known.into_iter().map(|(_, pattern)| pattern).collect();
    let hint = text::suggest(alternative, &known);
    Error::new(
        ErrorKind::UnknownName,
        format!("`{}` matches no move; {hint}", text::excerpt(alternative)),
    )
}
