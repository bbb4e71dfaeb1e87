//! Moves, events and caveats in sentences.

use super::Settlers;
use super::appraisal::Appraiser;
use super::card::{Card, Deck, Effect};
use super::catalogue::FACTIONS;
use super::choice::{Choice, ERRANDS};
use super::event::{Event, Happening, Source};
use super::goods::{Good, Goods};
use super::market::{STANDS, Trade, WRESTLING};
use super::pile::Pile;
use super::state::{State, Step};
use crate::text::{and_list, capital, counted};

pub(super) fn faction_title(faction: u8) -> String {
    capital(FACTIONS[usize::from(faction)])
}

/// " (cost assumed)" for the Wrestling stand, unless the user has set its cost.
pub(super) fn doubt(game: &Settlers, stand: usize) -> &'static str {
    if stand == WRESTLING && game.market.wrestling_assumed { " (cost assumed)" } else { "" }
}

pub(super) fn trade(game: &Settlers, trade: &Trade) -> String {
    let Trade { stand, pay, get, .. } = *trade;
    format!("{}: pay {pay}{} for {get}", capital(STANDS[stand]), doubt(game, stand))
}

/// What a location does, in the card language.
pub(super) fn ability(card: &Card) -> String {
    let effect = (card.effect != Effect::None).then(|| card.effect.to_string());
    let bonus = (!card.bonus.is_empty()).then(|| format!("bonus {}", card.bonus));
    let parts: Vec<String> = effect.into_iter().chain(bonus).collect();
    if parts.is_empty() { "no effect".into() } else { parts.join("; ") }
}

pub(super) fn explain(game: &Settlers, state: &State, choice: Choice) -> String {
    let (me, numbers) = (state.mover(), &game.numbers);
    let rival =
        |steps: u8| faction_title(state.players[game.after(state.seat(), steps.into())].faction);
    match choice {
        Choice::Pass => "Pass for the rest of the round".into(),
        Choice::Done if matches!(state.step, Step::Hire { .. }) => "Send no more workers".into(),
        Choice::Done => "Leave the Marketplace".into(),
        Choice::Visit => format!("Visit the Marketplace for {}", game.market.entry),
        Choice::Guard => "Place a defence token".into(),
        Choice::Enlist => {
            format!("Post a samurai for {}", Goods::of(numbers.samurai_workers, Good::Worker))
        }
        Choice::Foundation => "Build over a foundation".into(),
        Choice::Draw(deck) => format!("Draw a {} card", deck.name()),
        Choice::Option(option) => match game.cards.kinds(me.faction, state.either).next() {
            Some(card @ Card { effect: Effect::Either(gains), .. }) => {
                format!("Take {} from {}", gains[usize::from(option)], card.title())
            }
            _ => game.name_move(choice.into()),
        },
        Choice::Hire(errand) => format!(
            "Send {} for {}",
            Goods::of(numbers.hire_workers, Good::Worker),
            Goods::of(1, ERRANDS[usize::from(errand)])
        ),
        Choice::Raid { rival: steps } => format!("Raze a location of the {}", rival(steps)),
        Choice::Loot { rival: steps, resource } => {
            let good = Good::RESOURCES[usize::from(resource)].name();
            format!("Take 1 {good} from the {}", rival(steps))
        }
        Choice::Trade(index) => trade(game, &game.market.trades[usize::from(index)]),
        Choice::Use(action) => {
            let card = &game.cards[game.cards.actions[usize::from(action)]];
            match &card.effect {
                Effect::Action { cost, gain, .. } => {
                    format!("Use {}: {cost} for {}", card.title(), game.amount(me, gain))
                }
                _ => format!("Use {}", card.title()),
            }
        }
        Choice::Build(kind) => {
            format!("Build {} for {}", game.cards[kind].title(), game.cards[kind].cost)
        }
        Choice::Cash(kind) => match &game.cards[kind] {
            card if card.deck() == Deck::Common => {
                format!("Raze {} from the hand for {}", card.title(), card.raze)
            }
            card => format!("Make {} a deal for {} a round", card.title(), card.deal),
        },
        Choice::Choose(kind) => {
            let (card, title) = (&game.cards[kind], game.cards[kind].title());
            match state.step {
                Step::GiveUp { card, .. } => {
                    format!("Give up {title} for {}", game.cards[card].title())
                }
                Step::Guard => format!("Put the defence token on {title}"),
                Step::Enlist | Step::Owed(Good::Samurai) => format!("Put a samurai on {title}"),
                Step::Raid { target } => {
                    let cost = game.raid_cost(&state.players[usize::from(target)], card);
                    format!("Raze {title} with {} for {}", counted(cost, "token"), card.raze)
                }
                Step::Market { .. } => {
                    format!("Discard {title} at the Wrestling stand{}", doubt(game, WRESTLING))
                }
                Step::Pick => format!("Discard {title}, and keep the other card"),
                Step::Owed(_) => format!("Produce again at {title}"),
                _ => format!("Take {title}"),
            }
        }
    }
}

pub(super) fn reason(game: &Settlers, state: &State, choice: Choice) -> Option<String> {
    let (me, prices) = (state.mover(), Appraiser::new(game, &game.prices, state));
    let later = counted(prices.left, "more round");
    let does = |card: &Card| {
        format!("{}{}", ability(card), if card.stand_in { " (a stand-in)" } else { "" })
    };
    Some(match choice {
        Choice::Pass => match me.goods.only(&Good::SPENT) {
            goods if goods.is_empty() => "nothing is left to spend".into(),
            goods if prices.left == 0 => format!("leaves {goods} unspent"),
            goods => format!("keeps {}, loses {}", game.kept(me), goods.less(game.kept(me))),
        },
        Choice::Visit => {
            let outcomes = game.market.outcomes(state.stands, me.purse().less(game.market.entry));
            let best = outcomes.iter().rev().max_by_key(|outcome| outcome.purse[Good::Point])?;
            let stands = best.trades.iter().map(|&t| game.market.trades[usize::from(t)].stand);
            let stands = stands.map(|s| format!("{}{}", capital(STANDS[s]), doubt(game, s)));
            format!("up to {}, at {}", counted(best.purse[Good::Point], "point"), and_list(stands))
        }
        Choice::Build(kind) => {
            let card = &game.cards[kind];
            let points = counted(game.numbers.location_points[card.deck() as usize], "point");
            format!("{points} at the end; {}; {later}", does(card))
        }
        Choice::Cash(kind) if game.cards[kind].deck() == Deck::Faction => {
            format!("pays {} now and in {later}", game.cards[kind].deal)
        }
        Choice::Cash(kind) => format!("gives up a card that costs {}", game.cards[kind].cost),
        Choice::Hire(errand) if usize::from(errand) >= Deck::BOTH.len() => {
            let goods = me.goods + Goods::of(1, ERRANDS[usize::from(errand)]);
            let hand = game.cards.kinds(me.faction, me.hand);
            let opened =
                hand.filter(|card| goods.affords(card.cost) && !me.goods.affords(card.cost));
            let titles = and_list(opened.map(Card::title));
            (!titles.is_empty()).then(|| format!("completes the goods for {titles}"))?
        }
        Choice::Raid { rival } => {
            let owner = &state.players[game.after(state.seat(), rival.into())];
            let targets =
                game.cards.kinds(owner.faction, game.targets(owner, me.goods[Good::Raze]));
            let best =
                targets.max_by(|a, b| prices.harm(owner, a).total_cmp(&prices.harm(owner, b)))?;
            format!("they would miss {} most, and it gives {}", best.title(), best.raze)
        }
        Choice::Choose(kind) => match (state.step, &game.cards[kind]) {
            (Step::Turn | Step::Pick, card) => format!("costs {}; {}", card.cost, does(card)),
            (_, card) => format!("{}; {later}", does(card)),
        },
        _ => return None,
    })
}

pub(super) fn narrate(game: &Settlers, event: &Event, names: &[String]) -> Option<String> {
    let name = names.get(event.seat)?;
    Some(match event.what {
        Happening::Round(round) => format!("Round {round} begins, with {name} first."),
        Happening::Offer(cards) => {
            format!("The draft offers {}.", and_list(game.cards.copies(0, cards).map(Card::title)))
        }
        Happening::Gained(Source::Production, goods) => format!("Production gives {name} {goods}."),
        Happening::Gained(Source::Building, goods) => format!("Building gives {name} {goods}."),
        Happening::Lost(kind) => {
            let card = &game.cards[kind];
            let fate = ["becomes a foundation", "is discarded"][card.deck() as usize];
            let amends = game.numbers.owner_gets[card.deck() as usize];
            format!("{} {fate}, which leaves {name} {amends} in return.", card.title())
        }
        _ => return None,
    })
}

pub(super) fn cards_caveat(game: &Settlers) -> String {
    let fixed = &game.numbers.seat_factions;
    let is_known = fixed.len() == game.seats;
    let in_play = |card: &&Card| card.faction.is_none_or(|f| !is_known || fixed.contains(&f));
    let cards = || game.cards.all.iter().filter(in_play);
    let count = |test: fn(&&Card) -> bool| {
        cards().filter(test).map(|card| card.lane).map(Pile::len).sum::<u32>()
    };
    format!(
        "{} of the {} cards in {} have stand-in effects. The rest of the shipped card data comes \
         from a fan transcription that is unchecked against the box.",
        count(|card| card.stand_in),
        count(|_| true),
        if is_known { "play" } else { "the five decks" },
    )
}

pub(super) fn wrestling_caveat(game: &Settlers) -> Option<String> {
    let can_appear = game.market.stands.is_none_or(|stands| stands.has(WRESTLING));
    (can_appear && game.market.wrestling_assumed).then(|| {
        format!(
            "The cost of the Wrestling stand is illegible in the source, and is assumed to be {} \
             (`market.wrestling_cost`).",
            game.market.wrestling_cost
        )
    })
}
