//! What a card does, in plain sentences that are made from its data.

use innsight_core::text::{and_list, counted};
use itertools::Itertools;

use crate::rules::{
    Activation, Bank, BankKind, Card, Deed, Effect, Gain, Good, Offer, Per, Scaled, Target,
    Trigger, Verb, When, Zone,
};

fn gain(gain: &Gain) -> String {
    let fixed = gain.fixed.in_words();
    let Some(Scaled { each, good, per, cap }) = gain.scaled else { return fixed };
    let per = match per {
        Per::Colour(colour) => format!("{colour} location"),
        Per::Samurai => "samurai".into(),
    };
    let scaled = format!("{} for each {per} of yours, up to {cap}", good.in_words(each));
    if gain.fixed.is_empty() { scaled } else { format!("{scaled}, and {fixed}") }
}

/// "2 points for 1 gold".
pub(super) fn offer(offer: &Offer) -> String {
    match offer.price.is_empty() {
        true => gain(&offer.gain),
        false => format!("{} for {}", gain(&offer.gain), offer.price.in_words()),
    }
}

fn target(Target { zone, deck }: Target, is_own: bool) -> String {
    let deck = deck.map_or(String::new(), |deck| format!("{deck} "));
    match (zone, is_own) {
        (Zone::Hand, true) => format!("a {deck}card from your hand"),
        (Zone::Hand, false) => "a card from a rival's hand".into(),
        (_, true) => format!("one of your {deck}{zone}s"),
        (_, false) => format!("a rival's {deck}{zone}"),
    }
}

fn deed(deed: &Deed) -> String {
    let own = deed.own.map(|own| target(own, true));
    let it = own.into_iter().chain(deed.rival.map(|rival| target(rival, false))).join(" or ");
    let mut words = match deed.verb {
        Verb::Discard => format!("discard {it}"),
        Verb::Raze => format!("raze {it} without further tokens"),
        Verb::Raid => format!("raze {it} for the usual tokens"),
        Verb::Flatten => format!("make a foundation of {it}"),
        Verb::Build => format!("build {it} for its goods, without giving up a location"),
        Verb::Collect => format!("take the goods of {it}"),
        Verb::Steal => format!("take over {it}"),
        Verb::Share => format!("make a deal with {it}"),
        Verb::Copy => format!("take one of the raze goods of {it}"),
        Verb::Refresh => format!("make {it} ready to use again"),
        Verb::Block => format!("keep {it} from being used this round"),
        Verb::Borrow => format!("borrow {it} for this round"),
        Verb::Sift => "draw two cards and keep one".into(),
    };
    if deed.collects {
        words += ", taking its goods first";
    }
    if let Some(price) = deed.sells_at {
        words += &format!(", and sell any of its goods for {} each", counted(price, "point"));
    }
    words
}

/// One use of an action, which gives `gained`: "pay 1 worker to gain 2 wood".
pub(super) fn one_use(action: &Activation, gained: Option<String>) -> String {
    let goods = action.cost.iter().map(|(good, count)| good.in_words(count));
    let resources = (action.resources > 0).then(|| counted(action.resources, "resource"));
    let cost = and_list(goods.chain(resources));
    let gained = gained.map(|gained| format!("gain {gained}"));
    let does = action.deeds.iter().map(deed).chain(gained).join(", then ");
    match (cost.is_empty(), does.is_empty()) {
        (true, true) => "do nothing".into(),
        (true, false) => does,
        (false, true) => format!("pay {cost}"),
        (false, false) => format!("pay {cost} to {does}"),
    }
}

fn trigger(trigger: &Trigger) -> String {
    let when = match trigger.when {
        When::ColourBuilt(colour) => format!("you build a {colour} location"),
        When::DeckBuilt(deck) => format!("you build a {deck} location"),
        When::Raze => "you raze".into(),
        When::Deal => "you make a deal".into(),
        When::Points(least) => format!("you gain {} or more at once", counted(least, "point")),
        When::RivalHires { limit: None } => "a rival sends workers to fetch".into(),
        When::RivalHires { limit: Some(limit) } => {
            format!("a rival sends workers to fetch, up to {} a round", counted(limit, "time"))
        }
    };
    let has_price = trigger.offers.iter().any(|offer| !offer.price.is_empty());
    let verb = if has_price { "you may take" } else { "gain" };
    format!("Whenever {when}, {verb} {}.", trigger.offers.iter().map(offer).join(" or "))
}

pub(super) fn bank(bank: &Bank) -> String {
    let what = match bank.takes {
        BankKind::Cards => "cards from your hand",
        BankKind::Resources => "wood, stone or food",
    };
    let pay = (bank.points > 0).then(|| format!(", for {} each", counted(bank.points, "point")));
    let tiers = bank
        .tiers
        .iter()
        .map(|tier| format!("{} of them score {}", tier.count, counted(tier.points, "point")));
    let tiers = (!bank.tiers.is_empty()).then(|| format!(" At the end, {}.", and_list(tiers)));
    format!(
        "On your turn, you may put {what} here{}.{}",
        pay.unwrap_or_default(),
        tiers.unwrap_or_default()
    )
}

/// What `card` does while it stands.
pub(crate) fn effect(card: &Card) -> Option<String> {
    Some(match &card.effect {
        Effect::None => return None,
        Effect::Produce(made) => format!("Each round, gain {}.", gain(made)),
        Effect::Either([one, other]) => {
            format!("Each round, gain {} or {}.", offer(one), offer(other))
        }
        Effect::Action(action) => {
            let gained = (!action.gain.is_empty()).then(|| gain(&action.gain));
            let often = if action.twice { "Twice" } else { "Once" };
            format!("{often} a round, {}.", one_use(action, gained))
        }
        Effect::Trigger(feature) => trigger(feature),
        Effect::Store(goods) => {
            format!("You keep your {} between rounds.", and_list(goods.sorts().map(Good::plural)))
        }
        Effect::SellDeals(price) => {
            format!(
                "In Production, you may sell the goods of your deals for {} each.",
                counted(*price, "point")
            )
        }
        Effect::Bank(own) => bank(own),
    })
}

/// What `card` gives as it is built.
pub(crate) fn bonus(card: &Card) -> Option<String> {
    (!card.bonus.is_empty()).then(|| format!("When you build it, gain {}.", gain(&card.bonus)))
}

/// All that `card` does.
pub(super) fn ability(card: &Card) -> String {
    let all = effect(card).into_iter().chain(bonus(card)).join(" ");
    if all.is_empty() { "It has no effect.".into() } else { all }
}
