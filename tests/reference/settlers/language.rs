//! The card language. It takes well-formed text in lower case, and panics at anything else.

use super::cards::{Ability, Colour, Counted, Gain, Term};
use super::goods::{Good, Goods};

pub fn colours(text: &str) -> Vec<Colour> {
    parts(text).map(colour).collect()
}

pub fn gain(text: &str) -> Gain {
    parts(text).map(term).collect()
}

pub fn goods(text: &str) -> Goods {
    let mut goods = Goods::default();
    for term in gain(text) {
        goods.add(term.count, term.good);
    }
    goods
}

pub fn production(text: &str) -> Ability {
    Ability::Produce(text.split(" or ").map(gain).collect())
}

pub fn effect(text: &str) -> Ability {
    if let Some(rest) = text.strip_prefix("spend ") {
        let (rest, uses) = rest.strip_suffix(" twice").map_or((rest, 1), |rest| (rest, 2));
        let (cost, reward) = split(rest, " for ");
        Ability::Action { cost: goods(cost), gain: gain(reward), uses }
    } else if let Some(rest) = text.strip_prefix("gain ") {
        let (reward, event) = split(rest, " when ");
        Ability::WhenBuilt(colour(split(event, " is built").0), gain(reward))
    } else if let Some(good) = text.strip_prefix("store ") {
        Ability::Store(Good::named(good))
    } else {
        assert_eq!(text, "none", "an unknown effect");
        Ability::Nothing
    }
}

fn term(text: &str) -> Term {
    let (count, rest) = split(text, " ");
    let (good, per) = match rest.split_once(" per ") {
        Some((good, per)) => (good, Some(multiplier(per))),
        None => (rest, None),
    };
    Term { count: number(count), good: Good::named(good), per }
}

fn multiplier(text: &str) -> (Counted, usize) {
    match split(text, " up to ") {
        ("samurai", most) => (Counted::Samurai, number(most)),
        (name, most) => (Counted::Locations(colour(name)), number(most)),
    }
}

fn colour(name: &str) -> Colour {
    match name {
        "brown" => Colour::Brown,
        "grey" => Colour::Grey,
        "red" => Colour::Red,
        "pink" => Colour::Pink,
        "gold" => Colour::Gold,
        "blue" => Colour::Blue,
        "black" => Colour::Black,
        "purple" => Colour::Purple,
        _ => panic!("there is no colour `{name}`"),
    }
}

fn number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| panic!("`{text}` is not a number"))
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split('+').map(str::trim).filter(|part| !part.is_empty())
}

fn split<'a>(text: &'a str, separator: &str) -> (&'a str, &'a str) {
    text.split_once(separator).unwrap_or_else(|| panic!("`{text}` lacks `{separator}`"))
}
