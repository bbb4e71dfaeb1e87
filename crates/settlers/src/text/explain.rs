//! What a move does, and the numbers behind it.

use innsight_core::text::{and_list, capital, counted};

use super::words::{ability, doubt, trade};
use crate::Settlers;
use crate::heuristic::Appraisal;
use crate::rules::{
    Action, Banked, Card, Deck, Deed, Good, Goods, Place, Stand, State, Step, Verb, Zone,
};

pub(crate) fn explain(game: &Settlers, state: &State, action: Action) -> String {
    let numbers = &game.numbers;
    let rivals = |rival: u8| state.players[game.rival_seat(state, rival)].faction.title();
    let one = |good| Goods::of(1, good);
    match action {
        Action::Pass => "Pass for the rest of the round".into(),
        Action::Done => match state.step {
            Step::Hire { .. } => "Send no more workers".into(),
            Step::Sell => format!("Keep {}", state.lot),
            Step::Option => "Decline".into(),
            Step::Again => "End the turn".into(),
            _ => "Leave the Marketplace".into(),
        },
        Action::Visit => format!("Visit the Marketplace for {}", game.market.entry),
        Action::Guard => "Place a defence token".into(),
        Action::Enlist => {
            format!("Post a samurai for {}", Goods::of(numbers.samurai_workers, Good::Worker))
        }
        Action::Foundation => "Build over a foundation".into(),
        Action::Draw(deck) => format!("Draw a {} card", deck.name()),
        Action::Option(option) => {
            let offer = |card: &Card| {
                let offer = card.effect.offers().get(usize::from(option))?;
                Some(format!("Take {offer} from {}", card.title()))
            };
            let words = game.first_waiting(state).and_then(offer);
            words.unwrap_or_else(|| game.name_move(action.into()))
        }
        Action::Hire(errand) => {
            let workers = Goods::of(numbers.hire_workers, Good::Worker);
            format!("Send {workers} for {}", one(errand.good()))
        }
        Action::Raid { rival } => format!("Raze a location of the {}", rivals(rival)),
        Action::Loot { rival, resource } => {
            format!("Take {} from the {}", one(resource), rivals(rival))
        }
        Action::Trade(index) => trade(game, &game.market.trades[usize::from(index)]),
        Action::Use(id) => activation(game, state, &game.cards[id]),
        Action::Build(kind) => {
            format!("Build {} for {}", game.cards[kind].title(), game.cards[kind].cost)
        }
        Action::Cash(kind) if game.cards[kind].deck() == Deck::Faction => {
            let card = &game.cards[kind];
            format!("Make {} a deal for {} a round", card.title(), card.deal)
        }
        Action::Cash(kind) | Action::RazeFaction(kind) => {
            let card = &game.cards[kind];
            format!("Raze {} from the hand for {}", card.title(), card.raze)
        }
        Action::Choose(kind) => choice(game, state, &game.cards[kind]),
        Action::Target { rival } => {
            match game.current_deed(state).and_then(|(_, deed)| Some((deed.verb, deed.rival?.zone)))
            {
                Some((_, Zone::Hand)) => format!("Make the {} discard a card", rivals(rival)),
                Some((_, Zone::Deals)) => format!("Pick a deal of the {}", rivals(rival)),
                _ => format!("Pick a location of the {}", rivals(rival)),
            }
        }
        Action::Give(good) if state.step == Step::Sell => {
            format!("Give up {} for {}", one(good), counted(state.price, "point"))
        }
        Action::Give(good) => format!("Pay {}", one(good)),
        Action::Take(good) => format!("Take {}", one(good)),
        Action::BankResource(good) => format!("Bank {}", one(good)),
        Action::BankCard => "Bank a card from the hand".into(),
    }
}

fn activation(game: &Settlers, state: &State, card: &Card) -> String {
    let mut words = format!("Use {}", card.title());
    let Some(activation) = card.activation() else { return words };
    if state.step == Step::Again {
        words += " again";
    }
    words += &format!(": {}", activation.cost_text());
    for (deed, joint) in activation.deeds.iter().zip(["to", "then"]) {
        words += &format!(" {joint} {deed}");
    }
    if !activation.gain.is_empty() {
        words += &format!(" for {}", game.amount(state.mover(), &activation.gain));
    }
    words
}

/// The move `choose`.
fn choice(game: &Settlers, state: &State, card: &Card) -> String {
    let title = card.title();
    let place = game.candidates(state).place(card);
    match (state.step, game.current_deed(state)) {
        (Step::GiveUp { card, .. }, _) => {
            format!("Give up {title} for {}", game.cards[card].title())
        }
        (Step::Guard, _) => format!("Put the defence token on {title}"),
        (Step::Enlist | Step::Owed(Good::Samurai), _) => format!("Put a samurai on {title}"),
        (Step::Raid { target }, _) => raid(game, state, target.into(), card, place),
        (Step::Market { .. }, _) => {
            format!("Discard {title} at the Wrestling stand{}", doubt(game, Stand::Wrestling))
        }
        (Step::Pick, _) if game.numbers.readings.pick_returns => {
            format!("Put {title} back, and keep the other card")
        }
        (Step::Pick | Step::Keep, _) => format!("Discard {title}, and keep the other card"),
        (Step::Owed(_), _) => format!("Produce again at {title}"),
        (Step::Discard { .. }, _) => format!("Discard {title}"),
        (Step::Bank, _) => format!("Bank {title}"),
        (Step::Target, Some((_, deed))) => aimed(game, state, deed, state.seat(), card, place),
        (Step::Select { target }, Some((_, deed))) => {
            aimed(game, state, deed, target.into(), card, place)
        }
        _ => format!("Take {title}"),
    }
}

fn raid(game: &Settlers, state: &State, seat: usize, card: &Card, place: Place) -> String {
    let tokens = game.raid_cost(&state.players[seat], card, place);
    format!("Raze {} with {} for {}", card.title(), counted(tokens, "token"), card.raze)
}

/// A deed aimed at a card that `seat` holds.
fn aimed(
    game: &Settlers,
    state: &State,
    deed: &Deed,
    seat: usize,
    card: &Card,
    place: Place,
) -> String {
    let is_own = seat == state.seat();
    let zone = deed.target(is_own).map(|target| target.zone);
    let title = card.title();
    let it = match zone {
        Some(Zone::Hand) => format!("{title} from the hand"),
        Some(Zone::Deals) => format!("the deal of {title}"),
        _ => title,
    };
    let words = match game.verb_for(deed, is_own, card) {
        Verb::Raid if zone == Some(Zone::Empire) => raid(game, state, seat, card, place),
        Verb::Raze | Verb::Raid => format!("Raze {it} for {}", card.raze),
        Verb::Discard | Verb::Sift => format!("Discard {it}"),
        Verb::Flatten => format!("Make a foundation of {it}"),
        Verb::Build => format!("Build {it} for {}", card.cost.only(&Good::SPENT)),
        Verb::Collect => format!("Take {} from {it}", card.deal),
        Verb::Steal => format!("Take over {it}, for {} a round", card.deal),
        Verb::Share if game.numbers.readings.marker_yields => format!("Make a deal with {it}"),
        Verb::Share => format!("Make a deal with {it} for {} a round", card.deal),
        Verb::Copy => format!("Take one good of {} from {it}", card.raze),
        Verb::Refresh => format!("Clear {it} for another use"),
        Verb::Block => format!("Block {it} for the round"),
        Verb::Borrow => format!("Borrow {it} for the round"),
    };
    if deed.collects { format!("{words}, and take {}", card.deal) } else { words }
}

pub(crate) fn reason(game: &Settlers, state: &State, action: Action) -> Option<String> {
    let me = state.mover();
    let prices = Appraisal::new(game, &game.prices, state);
    let later = counted(prices.left, "more round");
    let does = |card: &Card| {
        format!("{}{}", ability(card), if card.stand_in { " (a stand-in)" } else { "" })
    };
    let banking = |takes: Banked| {
        let bank = game.banks(me, takes).next()?;
        Some(format!("{bank}; {} banked so far", me.banked[takes as usize]))
    };
    Some(match action {
        Action::Pass => match me.goods.only(&Good::SPENT) {
            goods if goods.is_empty() => "nothing is left to spend".into(),
            goods if prices.left == 0 => format!("leaves {goods} unspent"),
            goods => format!("keeps {}, loses {}", game.kept(me), goods.less(game.kept(me))),
        },
        Action::Visit => {
            let outcomes = game.market.outcomes(state.stands, me.purse().less(game.market.entry));
            let best = outcomes.iter().rev().max_by_key(|outcome| outcome.purse[Good::Point])?;
            let stands = best.trades.iter().map(|&t| game.market.trades[usize::from(t)].stand);
            let stands = stands.map(|s| format!("{}{}", capital(s.name()), doubt(game, s)));
            format!("up to {}, at {}", counted(best.purse[Good::Point], "point"), and_list(stands))
        }
        Action::Build(kind) => {
            let card = &game.cards[kind];
            let points = counted(game.numbers.location_points[card.deck() as usize], "point");
            format!("{points} at the end; {}; {later}", does(card))
        }
        Action::Cash(kind) if game.cards[kind].deck() == Deck::Faction => {
            format!("pays {} now and in {later}", game.cards[kind].deal)
        }
        Action::Cash(kind) | Action::RazeFaction(kind) => {
            format!("gives up a card that costs {}", game.cards[kind].cost)
        }
        Action::Hire(errand) if errand.deck().is_none() => {
            let goods = me.goods + Goods::of(1, errand.good());
            let hand = game.cards.kinds(me.faction, me.hand);
            let opened =
                hand.filter(|card| goods.affords(card.cost) && !me.goods.affords(card.cost));
            let titles = and_list(opened.map(Card::title));
            (!titles.is_empty()).then(|| format!("completes the goods for {titles}"))?
        }
        Action::Raid { rival } => {
            let seat = game.rival_seat(state, rival);
            let targets = game.raid_targets(&state.players[seat], me.goods[Good::Raze]);
            let harm = |held| prices.removal(state, seat, held, true);
            let (best, _) =
                targets.iter(&game.cards).max_by(|&a, &b| harm(a).total_cmp(&harm(b)))?;
            format!("they would miss {} most, and it gives {}", best.title(), best.raze)
        }
        Action::BankCard => banking(Banked::Cards)?,
        Action::BankResource(_) => banking(Banked::Resources)?,
        Action::Choose(kind) => {
            let card = &game.cards[kind];
            match state.step {
                Step::Turn | Step::Pick | Step::Keep | Step::Discard { .. } | Step::Bank => {
                    format!("costs {}; {}", card.cost, does(card))
                }
                _ => format!("{}; {later}", does(card)),
            }
        }
        _ => return None,
    })
}
