//! Comparisons of quantities, joined by `and`, `or` and `not`, which bind in the usual order.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::iter::Peekable;

use crate::game::{Game, Quantity};
use crate::{Error, ErrorKind, Result, limits, text};

/// Each operator, with the orderings that satisfy it.
const OPERATORS: [(&str, &[Ordering]); 7] = [
    ("=", &[Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    (">", &[Greater]),
    (">=", &[Greater, Equal]),
];

#[derive(Clone)]
pub(super) enum Condition<G: Game> {
    Compare(Quantity<G>, &'static [Ordering], i32),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<G: Game> Condition<G> {
    pub(super) fn read(text: &str, quantities: &[Quantity<G>]) -> Result<Self> {
        let mut parser = Parser { tokens: tokens(text).into_iter().peekable(), quantities };
        let condition = parser.any(0)?;
        match parser.tokens.next() {
            None => Ok(condition),
            extra => Err(expected("`and` or `or`", extra)),
        }
    }

    pub(super) fn holds(&self, game: &G, state: &G::State, seat: usize) -> bool {
        match self {
            Self::Compare(quantity, orderings, value) => {
                orderings.contains(&quantity.of(game, state, seat).cmp(value))
            }
            Self::Not(inner) => !inner.holds(game, state, seat),
            Self::All(parts) => parts.iter().all(|part| part.holds(game, state, seat)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(game, state, seat)),
        }
    }
}

/// Words, operators and brackets. Only words need spaces between them.
fn tokens(text: &str) -> Vec<String> {
    let is_operator = |c: &char| "=!<>".contains(*c);
    let is_bracket = |c: &char| "()".contains(*c);
    let is_one_token =
        |a: &char, b: &char| !is_bracket(a) && !is_bracket(b) && is_operator(a) == is_operator(b);
    let mut tokens = Vec::new();
    for word in text.split_whitespace() {
        let chars: Vec<char> = word.chars().collect();
        tokens.extend(chars.chunk_by(is_one_token).map(String::from_iter));
    }
    tokens
}

fn expected(what: &str, found: Option<String>) -> Error {
    Error::input(match found {
        Some(token) => {
            format!("the condition needs {what} in place of `{}`", text::excerpt(&token))
        }
        None => format!("the condition ends where it needs {what}"),
    })
}

fn unknown(word: &str, what: &str, known: &[&str]) -> Error {
    let hint = text::suggest(word, known);
    Error::new(ErrorKind::UnknownName, format!("`{}` is not {what}; {hint}", text::excerpt(word)))
}

/// Recursive descent. `depth` counts the brackets and `not`s around the present place.
struct Parser<'a, G: Game> {
    tokens: Peekable<std::vec::IntoIter<String>>,
    quantities: &'a [Quantity<G>],
}

impl<G: Game> Parser<'_, G> {
    fn takes(&mut self, word: &str) -> bool {
        self.tokens.next_if(|token| token.eq_ignore_ascii_case(word)).is_some()
    }

    fn any(&mut self, depth: usize) -> Result<Condition<G>> {
        let mut parts = vec![self.all(depth)?];
        while self.takes("or") {
            parts.push(self.all(depth)?);
        }
        Ok(Condition::Any(parts))
    }

    fn all(&mut self, depth: usize) -> Result<Condition<G>> {
        let mut parts = vec![self.term(depth)?];
        while self.takes("and") {
            parts.push(self.term(depth)?);
        }
        Ok(Condition::All(parts))
    }

    fn term(&mut self, depth: usize) -> Result<Condition<G>> {
        if depth > limits::NESTING {
            let problem = format!("the condition is nested more than {} deep", limits::NESTING);
            return Err(Error::new(ErrorKind::OverLimit, problem));
        }
        if self.takes("not") {
            return Ok(Condition::Not(self.term(depth + 1)?.into()));
        }
        if !self.takes("(") {
            return self.comparison();
        }
        let inner = self.any(depth + 1)?;
        if self.takes(")") { Ok(inner) } else { Err(expected("`)`", self.tokens.next())) }
    }

    fn comparison(&mut self) -> Result<Condition<G>> {
        let name = self
            .tokens
            .next()
            .ok_or_else(|| expected("a comparison, such as `round = 1`", None))?;
        let names: Vec<&str> = self.quantities.iter().map(|quantity| &*quantity.name).collect();
        let place =
            text::find(&name, &names).ok_or_else(|| unknown(&name, "a quantity", &names))?;
        let quantity = &self.quantities[place];

        let operator = self.tokens.next();
        let known = OPERATORS.iter().find(|(sign, _)| operator.as_deref() == Some(sign));
        let &(sign, orderings) =
            known.ok_or_else(|| expected("=, !=, <, <=, > or >=", operator))?;

        let word = self.tokens.next().ok_or_else(|| expected("a value", None))?;
        let value = if quantity.words.is_empty() {
            word.parse().map_err(|_| expected("a whole number", Some(word)))?
        } else if sign.ends_with('=') && !sign.starts_with(['<', '>']) {
            let what = format!("a value of `{}`", quantity.name);
            text::find(&word, &quantity.words)
                .ok_or_else(|| unknown(&word, &what, &quantity.words))? as i32
        } else {
            return Err(expected("= or !=", Some(sign.into())));
        };
        Ok(Condition::Compare(quantity.clone(), orderings, value))
    }
}
