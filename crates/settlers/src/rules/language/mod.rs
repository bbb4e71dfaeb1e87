//! The small language in which cards say what they cost and do. This file reads goods and gains.

mod effects;
mod write;

pub(crate) use effects::{effect, production};
use enumset::EnumSet;
use innsight_core::input::Entry;
use innsight_core::text;
use itertools::Itertools;

use super::{Colour, Gain, Good, Goods, Per, Scaled};

/// The largest number in a card's text.
const MAX_NUMBER: u8 = 20;

/// A reading, or what is wrong with the text.
pub(crate) type Parsed<T> = Result<T, String>;
pub(crate) type Words<'a> = &'a [&'a str];

/// Runs `parser` on the words of `entry`, and names the entry in any error.
pub(crate) fn read<T>(
    entry: &Entry,
    parser: impl FnOnce(Words) -> Parsed<T>,
) -> innsight_core::Result<T> {
    let items: Vec<String> = entry.items().iter().map(Entry::text).try_collect()?;
    let typed = items.join(" + ").to_lowercase().replace(['+', ','], " + ").replace('_', " ");
    let words: Vec<&str> = typed.split_whitespace().collect();
    parser(&words).map_err(|problem| entry.error(problem))
}

/// The index of `name` among `known`, in any letter case, singular or plural, British or American.
pub(crate) fn find<S: AsRef<str>>(name: &str, known: &[S]) -> Option<usize> {
    let name = text::fold(name);
    let usual = name.replace("gray", "grey").replace("defense", "defence");
    let stem = usual.strip_suffix('s').unwrap_or(&usual);
    let bare = stem.strip_suffix("_token").unwrap_or(stem);
    let forms = [&name, &usual, stem, bare, &format!("{usual}s")];
    forms.iter().find_map(|form| text::find(form, known))
}

/// As [`find`], for a value that must be known.
pub(crate) fn choice<S: AsRef<str>>(entry: &Entry, known: &[S]) -> innsight_core::Result<usize> {
    find(&entry.text()?, known).map_or_else(|| entry.choice(known), Ok)
}

/// The one of `known` that `entry` names.
pub(crate) fn variant<T: AsRef<str> + Copy>(
    entry: &Entry,
    known: &[T],
) -> innsight_core::Result<T> {
    Ok(known[choice(entry, known)?])
}

fn one_of<T: AsRef<str> + Copy>(words: Words, known: &[T], what: &str) -> Parsed<T> {
    let name = words.join(" ");
    find(&name, known).map(|i| known[i]).ok_or_else(|| match words {
        [] => format!("{what} is missing; {}", text::suggest("", known)),
        _ => format!("`{}` is not {what}; {}", text::excerpt(&name), text::suggest(&name, known)),
    })
}

fn is_nothing(words: Words) -> bool {
    matches!(words, [] | ["none" | "nothing" | "free"])
}

/// The words before the first `at`, and those after it if it is there.
fn split<'a>(words: Words<'a>, at: &str) -> (Words<'a>, Option<Words<'a>>) {
    match words.iter().position(|&word| word == at) {
        Some(i) => (&words[..i], Some(&words[i + 1..])),
        None => (words, None),
    }
}

/// The parts between the `+` signs.
fn terms(words: Words<'_>) -> impl Iterator<Item = Words<'_>> {
    words.split(|&word| word == "+").filter(|_| !is_nothing(words))
}

fn number_up_to(most: u8, word: &str) -> Parsed<u8> {
    (word.parse().ok().filter(|n| (1..=most).contains(n)))
        .ok_or_else(|| format!("`{}` is not a number from 1 to {most}", text::excerpt(word)))
}

fn number(word: &str) -> Parsed<u8> {
    number_up_to(MAX_NUMBER, word)
}

fn colour(word: &str) -> Parsed<Colour> {
    one_of(&[word], &Colour::ALL, "a colour")
}

pub(crate) fn good(words: Words, allowed: &[Good]) -> Parsed<Good> {
    one_of(words, allowed, "a good that fits here")
}

/// `2 wood`, or `wood` for one: the count, and the words after it.
fn counted<'a>(term: Words<'a>, most: u8) -> Parsed<(u8, Words<'a>)> {
    match term {
        [first, rest @ ..] if !first.starts_with(char::is_alphabetic) => {
            Ok((number_up_to(most, first)?, rest))
        }
        _ => Ok((1, term)),
    }
}

fn add_term(goods: &mut Goods, term: Words, allowed: &[Good], most: u8) -> Parsed<()> {
    let (count, name) = counted(term, most)?;
    let good = good(name, allowed)?;
    let sum = goods[good].checked_add(count).filter(|&sum| sum <= most);
    goods[good] = sum.ok_or_else(|| format!("more than {most} {}", good.plural()))?;
    Ok(())
}

/// `2 wood + 1 stone`, with at most `most` of each good.
pub(crate) fn goods_up_to(most: u8, words: Words, allowed: &[Good]) -> Parsed<Goods> {
    let mut goods = Goods::NONE;
    terms(words).try_for_each(|term| add_term(&mut goods, term, allowed, most))?;
    Ok(goods)
}

/// Goods as a card can name them.
pub(crate) fn goods(words: Words, allowed: &[Good]) -> Parsed<Goods> {
    goods_up_to(MAX_NUMBER, words, allowed)
}

/// Goods that can be received.
pub(crate) fn income(words: Words) -> Parsed<Goods> {
    goods(words, Good::GAINED)
}

/// `red + brown`.
pub(crate) fn colours(words: Words) -> Parsed<EnumSet<Colour>> {
    terms(words).flatten().map(|word| colour(word)).collect()
}

/// `1 point per red up to 6 + 1 card`.
pub(crate) fn gain(words: Words) -> Parsed<Gain> {
    let mut gain = Gain::default();
    for term in terms(words) {
        let (head, Some(tail)) = split(term, "per") else {
            add_term(&mut gain.fixed, term, Good::GAINED, MAX_NUMBER)?;
            continue;
        };
        let [per, "up", "to", cap] = tail else {
            return Err("write a count with its cap, as in `1 point per red up to 3`".into());
        };
        let per = if *per == "samurai" { Per::Samurai } else { Per::Colour(colour(per)?) };
        let (each, name) = counted(head, MAX_NUMBER)?;
        let scaled = Scaled { each, good: good(name, Good::GAINED)?, per, cap: number(cap)? };
        if gain.scaled.replace(scaled).is_some() {
            return Err("only one part of a gain may have a `per`".into());
        }
    }
    Ok(gain)
}
