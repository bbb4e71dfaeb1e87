//! What a move does, and the numbers behind it.

use innsight_core::game::Tabletop;
use innsight_core::text::{and_list, capital, counted};

use super::sentences::{self, ability};
use super::words::{assumed_note, trade};
use crate::Settlers;
use crate::heuristic::{Appraisal, best_by};
use crate::rules::{
    Action, BankKind, Card, CardAt, Deck, Deed, Good, Goods, Player, Stand, State, TurnStep, Verb,
    Zone,
};

pub(crate) fn explain(game: &Settlers, state: &State, action: Action) -> String {
    let numbers = &game.numbers;
    let rivals = |rival: u8| state.players[game.rival_seat(state, rival)].faction.title();
    match action {
        Action::Pass => "Pass for the rest of the round".into(),
        Action::Done => match state.step {
            TurnStep::Hire { .. } => "Send no more workers".into(),
            TurnStep::Sell => format!("Keep {}", state.lot.in_words()),
            TurnStep::Option => "Decline".into(),
            TurnStep::Again if state.acting.is_some() => "Use it only once".into(),
            TurnStep::Again => "End the turn".into(),
            TurnStep::Swap => "Keep the gold".into(),
            _ => "Leave the Marketplace".into(),
        },
        Action::Visit => format!("Visit the Marketplace for {}", game.market.entry),
        Action::Guard => "Place a defence token".into(),
        Action::Samurai => {
            format!("Post a samurai for {}", Goods::of(numbers.samurai_workers, Good::Worker))
        }
        Action::Foundation => "Build over a foundation".into(),
        Action::Draw(deck) => format!("Draw a {deck} card"),
        Action::Option(option) => {
            offer(game, state, option).unwrap_or_else(|| game.notation(action.into()))
        }
        Action::Hire(errand) => {
            let workers = Goods::of(numbers.hire_workers, Good::Worker);
            format!("Send {workers} for 1 {}", errand.good())
        }
        Action::Raid { rival } => format!("Raze a location of the {}", rivals(rival)),
        Action::Loot { rival, resource } => {
            format!("Take 1 {resource} from the {}", rivals(rival))
        }
        Action::Trade(index) => trade(game, &game.market.trades[usize::from(index)]),
        Action::Use(id) => activation(game, state, &game.cards[id]),
        Action::Build(kind) => {
            format!("Build {} for {}", game.cards[kind].title(), game.cards[kind].cost.in_words())
        }
        Action::RazeOrDeal(kind) if game.cards[kind].deck() == Deck::Faction => {
            let card = &game.cards[kind];
            format!("Make {} a deal for {} a round", card.title(), card.deal.in_words())
        }
        Action::RazeOrDeal(kind) | Action::RazeFaction(kind) => {
            let card = &game.cards[kind];
            format!("Raze {} from the hand for {}", card.title(), card.raze.in_words())
        }
        Action::Choose(kind) => choice(game, state, &game.cards[kind]),
        Action::Target { rival } => match game.current_deed(state).and_then(|u| u.deed.zone(false))
        {
            Some(Zone::Hand) => format!("Make the {} discard a card", rivals(rival)),
            Some(Zone::Deals) => format!("Pick a deal of the {}", rivals(rival)),
            _ => format!("Pick a location of the {}", rivals(rival)),
        },
        Action::Give(good) if state.step == TurnStep::Sell => {
            format!("Give up 1 {good} for {}", counted(state.price, "point"))
        }
        Action::Give(good) => format!("Pay 1 {good}"),
        Action::Take(good) if state.step == TurnStep::Swap => {
            format!("Keep 1 {good}, and pay 1 gold in its place")
        }
        Action::Take(good) => format!("Take 1 {good}"),
        Action::BankResource(good) => format!("Store 1 {good} on your location"),
        Action::BankCard => "Store a card from the hand on your location".into(),
    }
}

fn offer(game: &Settlers, state: &State, option: u8) -> Option<String> {
    let card = game.first_waiting(state)?;
    let offer = card.effect.offers().get(usize::from(option))?;
    Some(format!("Take {} from {}", sentences::offer(offer), card.title()))
}

fn activation(game: &Settlers, state: &State, card: &Card) -> String {
    let mut words = format!("Use {}", card.title());
    let Some(activation) = card.activation() else { return words };
    if state.step == TurnStep::Again {
        words += if state.acting.is_some() { " twice" } else { " again" };
    }
    let gained = game.amount(state.mover(), &activation.gain);
    let gained = (!activation.gain.is_empty()).then(|| gained.in_words());
    format!("{words}: {}", sentences::one_use(activation, gained))
}

/// The move `choose`.
fn choice(game: &Settlers, state: &State, card: &Card) -> String {
    let title = card.title();
    let target = game.chosen(state, card);
    match (state.step, game.current_deed(state)) {
        (TurnStep::GiveUp { card, .. }, _) => {
            format!("Give up {title} for {}", game.cards[card].title())
        }
        (TurnStep::Guard, _) => format!("Put the defence token on {title}"),
        (TurnStep::Samurai | TurnStep::FreeSamurai, _) => format!("Put a samurai on {title}"),
        (TurnStep::Raid { .. }, _) => raid(game, state, target),
        (TurnStep::Market { .. }, _) => {
            format!(
                "Discard {title} at the Wrestling stand{}",
                assumed_note(game, Stand::Wrestling)
            )
        }
        (TurnStep::Pick, _) if game.numbers.readings.pick_returns => {
            format!("Put {title} back, and keep the other card")
        }
        (TurnStep::Pick | TurnStep::Keep, _) => format!("Discard {title}, and keep the other card"),
        (TurnStep::Repeat, _) => format!("Produce again at {title}"),
        (TurnStep::Discard { .. }, _) => format!("Discard {title}"),
        (TurnStep::Bank, _) => format!("Store {title} on your location"),
        (TurnStep::Target | TurnStep::Select { .. }, Some(using)) => {
            aimed(game, state, using.deed, target)
        }
        _ => format!("Take {title}"),
    }
}

fn raid(game: &Settlers, state: &State, target: CardAt) -> String {
    let tokens = counted(game.raid_cost(state, target), "token");
    format!("Raze {} with {tokens} for {}", target.card.title(), target.card.raze.in_words())
}

/// A deed aimed at a card.
fn aimed(game: &Settlers, state: &State, deed: &Deed, target: CardAt) -> String {
    let card = target.card;
    let is_own = target.seat == state.seat();
    let zone = deed.zone(is_own);
    let title = card.title();
    let it = match zone {
        Some(Zone::Hand) => format!("{title} from the hand"),
        Some(Zone::Deals) => format!("the deal of {title}"),
        _ => title,
    };
    let words = match game.verb_for(deed, is_own, card) {
        Verb::Raid if zone == Some(Zone::Empire) => raid(game, state, target),
        Verb::Raze | Verb::Raid => format!("Raze {it} for {}", card.raze.in_words()),
        Verb::Discard | Verb::Sift => format!("Discard {it}"),
        Verb::Flatten => format!("Make a foundation of {it}"),
        Verb::Build => format!("Build {it} for {}", card.cost.only(&Good::SPENT).in_words()),
        Verb::Collect => format!("Take {} from {it}", card.deal.in_words()),
        Verb::Steal => format!("Take over {it}, for {} a round", card.deal.in_words()),
        Verb::Share if game.numbers.readings.marker_yields => format!("Make a deal with {it}"),
        Verb::Share => format!("Make a deal with {it} for {} a round", card.deal.in_words()),
        Verb::Copy => format!("Take one good of {} from {it}", card.raze.in_words()),
        Verb::Refresh => format!("Clear {it} for another use"),
        Verb::Block => format!("Block {it} for the round"),
        Verb::Borrow => format!("Borrow {it} for the round"),
    };
    if deed.collects { format!("{words}, and take {}", card.deal.in_words()) } else { words }
}

/// What a location does, with a note if that is a stand-in.
fn does(card: &Card) -> String {
    ability(card) + if card.stand_in { " (a stand-in)" } else { "" }
}

fn banking(game: &Settlers, player: &Player, takes: BankKind) -> Option<String> {
    let bank = game.banks(player, takes).next()?;
    Some(format!("{} There are {} so far.", sentences::bank(bank), player.banked[takes as usize]))
}

pub(crate) fn reason(game: &Settlers, state: &State, action: Action) -> Option<String> {
    let me = state.mover();
    let prices = Appraisal::new(game, &game.prices, state);
    let later = counted(prices.rounds_left, "more round");
    Some(match action {
        Action::Pass => match me.goods.only(&Good::SPENT) {
            goods if goods.is_empty() => "nothing is left to spend".into(),
            goods if prices.rounds_left == 0 => format!("leaves {goods} unspent"),
            goods => format!("keeps {}, loses {}", game.kept(me), goods.less(game.kept(me))),
        },
        Action::Visit => {
            let routes = game.market.routes(state.stands, me.purse().less(game.market.entry));
            let best = routes.iter().rev().max_by_key(|route| route.purse[Good::Point])?;
            let stands = best.trades.iter().map(|trade| trade.stand);
            let stands = stands.map(|stand| capital(stand.as_ref()) + assumed_note(game, stand));
            format!("up to {}, at {}", counted(best.purse[Good::Point], "point"), and_list(stands))
        }
        Action::Build(kind) => {
            let card = &game.cards[kind];
            let points = counted(game.numbers.location_points[card.deck() as usize], "point");
            format!("{points} at the end, and {later} to play. {}", does(card))
        }
        Action::RazeOrDeal(kind) if game.cards[kind].deck() == Deck::Faction => {
            format!("pays {} now and in {later}", game.cards[kind].deal.in_words())
        }
        Action::RazeOrDeal(kind) | Action::RazeFaction(kind) => {
            format!("gives up a card that costs {}", game.cards[kind].cost.in_words())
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
            let best =
                best_by(targets.at(&game.cards, seat), |&at| prices.removal(state, at, true))?.card;
            format!("they would miss {} most, and it gives {}", best.title(), best.raze.in_words())
        }
        Action::BankCard => banking(game, me, BankKind::Cards)?,
        Action::BankResource(_) => banking(game, me, BankKind::Resources)?,
        Action::Choose(kind) => {
            let card = &game.cards[kind];
            match state.step {
                TurnStep::Turn
                | TurnStep::Pick
                | TurnStep::Keep
                | TurnStep::Discard { .. }
                | TurnStep::Bank => {
                    format!("it costs {}. {}", card.cost.in_words(), does(card))
                }
                _ => format!("{later} to play. {}", does(card)),
            }
        }
        _ => return None,
    })
}
