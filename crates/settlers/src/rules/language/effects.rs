//! Reads what a location does.

use strum::VariantArray;

use super::{
    MAX_NUMBER, Parsed, Words, add_term, colour, counted, gain, goods, is_nothing, number, one_of,
    split, terms,
};
use crate::rules::{
    Activation, Bank, BankKind, Deck, Deed, Effect, Gain, Good, Goods, InlineVec, MAX_DEEDS,
    MAX_TIERS, Offer, Target, Tier, Trigger, Verb, When, Zone,
};

/// Where a verb can be aimed, among the player's own cards or else a rival's.
fn zones(verb: Verb, is_own: bool) -> &'static [Zone] {
    use Zone::{Deals, Empire, Hand};
    match (verb, is_own) {
        (Verb::Discard, _) => &[Hand, Empire, Deals],
        (Verb::Raze, true) => &[Hand, Empire],
        (Verb::Build, true) => &[Hand, Deals],
        (Verb::Raid | Verb::Flatten, true) => &[Hand],
        (Verb::Collect, _) | (Verb::Steal, false) => &[Deals],
        (Verb::Copy, _) | (Verb::Refresh, true) => &[Empire],
        (Verb::Raze | Verb::Raid | Verb::Share | Verb::Block | Verb::Borrow, false) => &[Empire],
        _ => &[],
    }
}

const EFFECTS: &str = "an effect is `spend COST for GAIN`, `spend COST to DEED` (add `twice` for \
    two uses), `gain GAIN when EVENT`, `store GOODS`, `sell deal goods at N points`, `bank cards`, \
    `bank resources` or `none`";
const EVENTS: &str = "an event is `COLOUR is built`, `faction is built`, `common is built`, \
    `you raze`, `you deal`, `you gain N points` or `a rival hires up to N times`";

fn some_gain(words: Words) -> Parsed<Gain> {
    Some(gain(words)?).filter(|gain| !gain.is_empty()).ok_or_else(|| "it gives nothing".into())
}

/// `2 points`.
fn points(words: Words) -> Parsed<u8> {
    let (count, name) = counted(words, MAX_NUMBER)?;
    super::good(name, &[Good::Point])?;
    Ok(count)
}

/// A gain, or two with `or` between them.
pub(crate) fn production(words: Words) -> Parsed<Effect> {
    let free = |words| Parsed::Ok(Offer { gain: some_gain(words)?, price: Goods::NONE });
    match split(words, "or") {
        (one, Some(other)) => Ok(Effect::Either([free(one)?, free(other)?])),
        _ if is_nothing(words) => Ok(Effect::None),
        _ => Ok(Effect::Produce(gain(words)?)),
    }
}

/// What an action or feature location does.
pub(crate) fn effect(words: Words) -> Parsed<Effect> {
    Ok(match words {
        _ if is_nothing(words) => Effect::None,
        ["spend", rest @ ..] => Effect::Action(activation(rest)?),
        ["gain", rest @ ..] => Effect::Trigger(trigger(rest)?),
        ["store", stored @ ..] if !is_nothing(stored) => {
            Effect::Store(goods(stored, &Good::SPENT)?)
        }
        ["sell", "deal", "goods", "at", price @ ..] => Effect::SellDeals(points(price)?),
        ["bank", takes, rest @ ..] => Effect::Bank(bank(takes, rest)?),
        _ => return Err(EFFECTS.into()),
    })
}

fn activation(words: Words) -> Parsed<Activation> {
    let (words, twice) = match words {
        [rest @ .., "+", "twice"] | [rest @ .., "twice"] => (rest, true),
        _ => (words, false),
    };
    let (words, gained) = split(words, "for");
    let (cost, deeds) = split(words, "to");
    if gained.is_none() && deeds.is_none() {
        return Err(EFFECTS.into());
    }
    let gain = gained.map(some_gain).transpose()?.unwrap_or_default();
    let mut activation =
        Activation { cost: Goods::NONE, resources: 0, deeds: InlineVec::default(), gain, twice };
    for term in terms(cost) {
        match counted(term, MAX_NUMBER)? {
            (count, ["resource" | "resources"]) if activation.resources == 0 => {
                activation.resources = count;
            }
            _ => add_term(&mut activation.cost, term, &Good::SPENT, MAX_NUMBER)?,
        }
    }
    for words in deeds.into_iter().flat_map(|deeds| deeds.split(|&word| word == "then")) {
        if activation.deeds.is_full() {
            return Err(format!("an action has at most {MAX_DEEDS} deeds"));
        }
        activation.deeds.push(deed(words)?);
    }
    Ok(activation)
}

fn deed(words: Words) -> Parsed<Deed> {
    let (words, selling) = split(words, "selling");
    let (words, collects) = match words {
        ["collect", "and", rest @ ..] => (rest, true),
        _ => (words, false),
    };
    let (first, targets) = words.split_at(words.len().min(1));
    let verb = one_of(first, Verb::VARIANTS, "a verb")?;
    let sells_at = match (verb, selling) {
        (_, None) => None,
        (Verb::Raze | Verb::Raid, Some(["at", price @ ..])) => Some(points(price)?),
        _ => return Err("only `raze` and `raid` can end in `selling at N points`".into()),
    };
    let mut deed = Deed { verb, own: None, rival: None, collects, sells_at };
    if verb == Verb::Sift {
        let is_plain = matches!(targets, ["cards"]) && !collects;
        return if is_plain { Ok(deed) } else { Err("write `sift cards`".into()) };
    }
    for words in targets.split(|&word| word == "or") {
        let (is_own, target) = target(words)?;
        // A rival's hand is hidden, so a deed cannot choose among its cards.
        let is_blind = !is_own && target.zone == Zone::Hand && target.deck.is_some();
        if !zones(verb, is_own).contains(&target.zone) || is_blind {
            return Err(format!("`{verb}` cannot be aimed at `{}`", words.join(" ")));
        }
        if collects && (target.zone != Zone::Deals || verb == Verb::Collect) {
            return Err("`collect and` goes before another verb that is aimed at a deal".into());
        }
        let side = if is_own { &mut deed.own } else { &mut deed.rival };
        if side.replace(target).is_some() {
            return Err("of two targets, one is the player's own and one a rival's".into());
        }
    }
    Ok(deed)
}

/// `own common location`: whether it is the player's own, and the target.
fn target(words: Words) -> Parsed<(bool, Target)> {
    let (is_own, words) = match words {
        ["rival", rest @ ..] => (false, rest),
        ["own", rest @ ..] => (true, rest),
        _ => (true, words),
    };
    let (deck, words) = match words {
        ["common", rest @ ..] => (Some(Deck::Common), rest),
        ["faction", rest @ ..] => (Some(Deck::Faction), rest),
        _ => (None, words),
    };
    Ok((is_own, Target { zone: one_of(words, Zone::VARIANTS, "a target")?, deck }))
}

fn trigger(words: Words) -> Parsed<Trigger> {
    let (offers, Some(event)) = split(words, "when") else {
        return Err(EFFECTS.into());
    };
    let when = match event {
        ["common", "is", "built"] => When::DeckBuilt(Deck::Common),
        ["faction", "is", "built"] => When::DeckBuilt(Deck::Faction),
        [word, "is", "built"] => When::ColourBuilt(colour(word)?),
        ["you", "raze"] => When::Raze,
        ["you", "deal"] => When::Deal,
        ["you", "gain", least @ ..] => When::Points(points(least)?),
        ["a", "rival", "hires"] => When::RivalHires { limit: None },
        ["a", "rival", "hires", "up", "to", limit, "times" | "time"] => {
            When::RivalHires { limit: Some(number(limit)?) }
        }
        _ => return Err(EVENTS.into()),
    };
    let mut trigger = Trigger { offers: InlineVec::default(), when };
    for offer in offers.split(|&word| word == "or") {
        if trigger.offers.is_full() {
            return Err("a feature has at most two offers".into());
        }
        let (gained, price) = split(offer, "for");
        let price = goods(price.unwrap_or_default(), &Good::SPENT)?;
        trigger.offers.push(Offer { gain: some_gain(gained)?, price });
    }
    let is_plain = |gain: &Gain| !Good::ALL[Good::Card as usize..].iter().any(|&g| gain.gives(g));
    if matches!(when, When::Points(_) | When::RivalHires { .. })
        && !trigger.automatic_gain().is_some_and(is_plain)
    {
        return Err("this event gives only goods of the supply and points, with no choice".into());
    }
    Ok(trigger)
}

fn bank(takes: &str, words: Words) -> Parsed<Bank> {
    let takes = one_of(&[takes], &BankKind::BOTH, "what a bank takes")?;
    let (each, tiers) = split(words, "scoring");
    let points = match each {
        [] if tiers.is_some() => 0,
        ["for", each @ ..] => points(each)?,
        _ => return Err("a bank needs `for N points`, or `scoring P at N`, or both".into()),
    };
    let mut bank = Bank { takes, points, tiers: InlineVec::default() };
    for tier in tiers.into_iter().flat_map(|tiers| tiers.split(|&word| word == "+")) {
        let [points, "at", count] = tier else {
            return Err("write a bank's score as in `scoring 2 at 3 + 5 at 7`".into());
        };
        let tier = Tier { count: number(count)?, points: number(points)? };
        if bank.tiers.is_full() || tier.count <= bank.capacity() {
            return Err(format!("a bank has at most {MAX_TIERS} scores, by rising count"));
        }
        bank.tiers.push(tier);
    }
    Ok(bank)
}
