//! Reads the small language in which cards say what they cost and do.

use super::card::{COLOURS, Effect, Gain, Per, Scaled};
use super::goods::{Good, Goods};
use crate::input::Entry;
use crate::text;

/// The largest number in a card's text.
const MOST: u8 = 20;

/// A reading, or what is wrong with the text.
type Parsed<T> = Result<T, String>;

/// Runs `parser` on the words of `entry`, and names the entry in any error.
pub(super) fn read<T>(
    entry: &Entry,
    parser: impl FnOnce(&[&str]) -> Parsed<T>,
) -> crate::Result<T> {
    let items: Vec<String> = entry.items().iter().map(Entry::text).collect::<Result<_, _>>()?;
    let typed = items.join(" + ").to_lowercase().replace(['+', ','], " + ").replace('_', " ");
    let words: Vec<&str> = typed.split_whitespace().collect();
    parser(&words).map_err(|problem| entry.error(problem))
}

/// The index of `name` among `known`, whatever its case, number or side of the Atlantic.
pub(super) fn find<S: AsRef<str>>(name: &str, known: &[S]) -> Option<usize> {
    let name = text::fold(name);
    let usual = name.replace("gray", "grey").replace("defense", "defence");
    let stem = usual.strip_suffix('s').unwrap_or(&usual);
    let bare = stem.strip_suffix("_token").unwrap_or(stem);
    let forms = [&name, &usual, stem, bare, &format!("{usual}s")];
    forms.iter().find_map(|form| text::find(form, known))
}

/// As [`find`], for a value that must be known.
pub(super) fn choice<S: AsRef<str>>(entry: &Entry, known: &[S]) -> crate::Result<usize> {
    find(&entry.text()?, known).map_or_else(|| entry.choice(known), Ok)
}

fn one_of(words: &[&str], known: &[&str], what: &str) -> Parsed<usize> {
    let name = words.join(" ");
    find(&name, known).ok_or_else(|| match words {
        [] => format!("{what} is missing; {}", text::suggest("", known)),
        _ => format!("`{}` is not {what}; {}", text::excerpt(&name), text::suggest(&name, known)),
    })
}

fn is_nothing(words: &[&str]) -> bool {
    matches!(words, [] | ["none" | "nothing" | "free"])
}

fn split<'a>(words: &'a [&'a str], at: &str) -> Option<(&'a [&'a str], &'a [&'a str])> {
    words.iter().position(|&word| word == at).map(|i| (&words[..i], &words[i + 1..]))
}

fn number(word: &str) -> Parsed<u8> {
    (word.parse().ok().filter(|n| (1..=MOST).contains(n)))
        .ok_or_else(|| format!("`{}` is not a number from 1 to {MOST}", text::excerpt(word)))
}

pub(super) fn good(words: &[&str], allowed: &[Good]) -> Parsed<Good> {
    let names: Vec<&str> = allowed.iter().map(|good| good.name()).collect();
    Ok(allowed[one_of(words, &names, "a good that fits here")?])
}

/// `2 wood`, or `wood` for one.
fn amount(words: &[&str], allowed: &[Good]) -> Parsed<(u8, Good)> {
    match words {
        [first, rest @ ..] if !first.starts_with(char::is_alphabetic) => {
            Ok((number(first)?, good(rest, allowed)?))
        }
        _ => Ok((1, good(words, allowed)?)),
    }
}

fn add(goods: &mut Goods, (count, good): (u8, Good)) -> Parsed<()> {
    *goods = *goods + Goods::of(count, good);
    if goods[good] > MOST { Err(format!("more than {MOST} {}", good.plural())) } else { Ok(()) }
}

/// `2 wood + 1 stone`.
pub(super) fn goods(words: &[&str], allowed: &[Good]) -> Parsed<Goods> {
    let mut goods = Goods::NONE;
    if !is_nothing(words) {
        for term in words.split(|&word| word == "+") {
            add(&mut goods, amount(term, allowed)?)?;
        }
    }
    Ok(goods)
}

/// Goods that can be received: all but a location.
pub(super) fn income(words: &[&str]) -> Parsed<Goods> {
    goods(words, &Good::ALL[..Good::Location as usize])
}

/// `red + brown`, as one bit for each colour.
pub(super) fn colours(words: &[&str]) -> Parsed<u8> {
    let mut named = words.iter().filter(|&&word| word != "+" && !is_nothing(words));
    named.try_fold(0, |bits, word| Ok(bits | 1 << one_of(&[word], &COLOURS, "a colour")?))
}

/// `1 point per red up to 6 + 1 card`.
pub(super) fn gain(words: &[&str]) -> Parsed<Gain> {
    let allowed = &Good::ALL[..Good::Location as usize];
    let mut gain = Gain::default();
    for term in words.split(|&word| word == "+").filter(|_| !is_nothing(words)) {
        let Some((head, tail)) = split(term, "per") else {
            add(&mut gain.fixed, amount(term, allowed)?)?;
            continue;
        };
        let [counted, "up", "to", cap] = tail else {
            return Err("write a count with its cap, as in `1 point per red up to 3`".into());
        };
        let per = match *counted {
            "samurai" => Per::Samurai,
            _ => Per::Colour(one_of(&[counted], &COLOURS, "a colour")? as u8),
        };
        let (each, good) = amount(head, allowed)?;
        if gain.scaled.replace(Scaled { each, good, per, cap: number(cap)? }).is_some() {
            return Err("only one part of a gain may have a `per`".into());
        }
    }
    Ok(gain)
}

fn some_gain(words: &[&str]) -> Parsed<Gain> {
    Some(gain(words)?).filter(|gain| !gain.is_empty()).ok_or_else(|| "it gives nothing".into())
}

/// A gain, or two with `or` between them.
pub(super) fn production(words: &[&str]) -> Parsed<Effect> {
    match split(words, "or") {
        Some((one, other)) => Ok(Effect::Either([some_gain(one)?, some_gain(other)?])),
        None if is_nothing(words) => Ok(Effect::None),
        None => Ok(Effect::Produce(gain(words)?)),
    }
}

/// What an action or feature location does.
pub(super) fn effect(words: &[&str]) -> Parsed<Effect> {
    let unknown = || {
        "an effect is `spend GOODS for GAIN` (add `twice` for two uses), \
         `gain GAIN when COLOUR is built`, `store GOOD` or `none`"
            .to_string()
    };
    match words {
        _ if is_nothing(words) => Ok(Effect::None),
        ["spend", rest @ ..] => {
            let (rest, twice) = match rest {
                [rest @ .., "+", "twice"] | [rest @ .., "twice"] => (rest, true),
                _ => (rest, false),
            };
            let (cost, gain) = split(rest, "for").ok_or_else(unknown)?;
            Ok(Effect::Action { cost: goods(cost, &Good::SPENT)?, gain: some_gain(gain)?, twice })
        }
        ["gain", gain @ .., "when", colour, "is", "built"] => {
            let colour = one_of(&[colour], &COLOURS, "a colour")? as u8;
            Ok(Effect::Trigger { gain: some_gain(gain)?, colour })
        }
        ["store", stored @ ..] => Ok(Effect::Store(good(stored, &Good::SPENT)?)),
        _ => Err(unknown()),
    }
}
