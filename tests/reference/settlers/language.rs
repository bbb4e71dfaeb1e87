//! The card language. It takes well-formed text in lower case, and panics at anything else.

use super::abilities::{
    Ability, Action, Bank, Deed, Deposit, Event, Offer, Sort, Target, Tier, Verb, Zone,
};
use super::cards::{Colour, Counted, Gain, Term};
use super::goods::{Good, Goods};

pub fn colours(text: &str) -> Vec<Colour> {
    parts(text).map(colour).collect()
}

pub fn gain(text: &str) -> Gain {
    if text == "none" { Vec::new() } else { parts(text).map(term).collect() }
}

pub fn goods(text: &str) -> Goods {
    let mut goods = Goods::default();
    for term in gain(text) {
        goods.add(term.count, term.good);
    }
    goods
}

pub fn production(text: &str) -> Ability {
    Ability::Produce(offers(text))
}

pub fn effect(text: &str) -> Ability {
    match text.split_once(' ').unwrap_or((text, "")) {
        ("spend", rest) => Ability::Action(action(rest)),
        ("gain", rest) => {
            let (reward, occasion) = split(rest, " when ");
            Ability::When(event(occasion), offers(reward))
        }
        ("store", rest) => Ability::Store(parts(rest).map(Good::named).collect()),
        ("sell", rest) => Ability::SellDealGoods(points(split(rest, "deal goods at ").1)),
        ("bank", rest) => Ability::Bank(bank(rest)),
        ("none", "") => Ability::Nothing,
        _ => panic!("there is no effect `{text}`"),
    }
}

fn action(text: &str) -> Action {
    let (text, twice) = clause(text, " twice");
    let (text, reward) = clause(text, " for ");
    let (cost, deeds) = clause(text, " to ");
    Action {
        cost: if cost == "nothing" { Goods::default() } else { goods(cost) },
        deeds: deeds.map_or(Vec::new(), |deeds| deeds.split(" then ").map(deed).collect()),
        gain: reward.map(gain).unwrap_or_default(),
        uses: if twice.is_some() { 2 } else { 1 },
    }
}

fn deed(text: &str) -> Deed {
    let (text, price) = clause(text, " selling at ");
    let after_collecting = text.strip_prefix("collect and ");
    let (name, targets) = split(after_collecting.unwrap_or(text), " ");
    let mut deed = Deed {
        verb: verb(name),
        own: None,
        rival: None,
        collects: after_collecting.is_some(),
        price: price.map(points),
    };
    if deed.verb != Verb::Sift {
        for text in targets.split(" or ") {
            let side = if text.contains("rival") { &mut deed.rival } else { &mut deed.own };
            *side = Some(target(text));
        }
    }
    deed
}

fn verb(name: &str) -> Verb {
    match name {
        "discard" => Verb::Discard,
        "raze" => Verb::Raze,
        "raid" => Verb::Raid,
        "flatten" => Verb::Flatten,
        "build" => Verb::Build,
        "collect" => Verb::Collect,
        "steal" => Verb::Steal,
        "share" => Verb::Share,
        "copy" => Verb::Copy,
        "refresh" => Verb::Refresh,
        "block" => Verb::Block,
        "borrow" => Verb::Borrow,
        "sift" => Verb::Sift,
        _ => panic!("there is no verb `{name}`"),
    }
}

fn target(text: &str) -> Target {
    let zone = match text.rsplit(' ').next() {
        Some("card") => Zone::Hand,
        Some("location") => Zone::Locations,
        Some("deal") => Zone::Deals,
        _ => panic!("there is no target `{text}`"),
    };
    let narrowed = text.split(' ').find(|&word| word == "common" || word == "faction");
    Target { zone, sort: narrowed.map_or(Sort::Any, sort) }
}

fn sort(name: &str) -> Sort {
    match name {
        "common" => Sort::Common,
        "faction" => Sort::Faction,
        _ => Sort::Coloured(colour(name)),
    }
}

fn offers(text: &str) -> Vec<Offer> {
    let offer = |text| {
        let (reward, price) = clause(text, " for ");
        Offer { gain: gain(reward), price: price.map(goods) }
    };
    text.split(" or ").map(offer).collect()
}

fn event(text: &str) -> Event {
    match text.split(' ').collect::<Vec<_>>()[..] {
        [name, "is", "built"] => Event::Built(sort(name)),
        ["you", "raze"] => Event::Raze,
        ["you", "deal"] => Event::Deal,
        ["you", "gain", least, _] => Event::Points(number(least)),
        ["a", "rival", "hires"] => Event::RivalHires(None),
        ["a", "rival", "hires", "up", "to", most, _] => Event::RivalHires(Some(number(most))),
        _ => panic!("there is no event `{text}`"),
    }
}

fn bank(text: &str) -> Bank {
    let (text, tiers) = clause(text, " scoring ");
    let (deposit, reward) = clause(text, " for ");
    let takes = match deposit {
        "cards" => Deposit::Cards,
        "resources" => Deposit::Resources,
        _ => panic!("no bank takes `{deposit}`"),
    };
    let tier = |text| {
        let (worth, count) = split(text, " at ");
        Tier { count: number(count), points: number(worth) }
    };
    let tiers = parts(tiers.unwrap_or_default()).map(tier).collect();
    Bank { takes, points: reward.map_or(0, points), tiers }
}

/// The number in `N points`.
fn points(text: &str) -> usize {
    number(split(text, " point").0)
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

/// The text before `opening`, and what follows it if it is there.
fn clause<'a>(text: &'a str, opening: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(opening).map_or((text, None), |(before, after)| (before, Some(after)))
}

fn split<'a>(text: &'a str, separator: &str) -> (&'a str, &'a str) {
    text.split_once(separator).unwrap_or_else(|| panic!("`{text}` lacks `{separator}`"))
}
