//! The cards one by one, and positions that are set up to try them in.

use innsight_core::game::{CardInfo, Move, Workbench};

use crate::Settlers;
use crate::rules::{Action, Card, Deck, Faction, Good, Goods, Stands, State};
use crate::text::sentences;

fn info(game: &Settlers, card: &Card) -> CardInfo {
    let mut plays = vec![Action::Build(card.kind)];
    let mut others = vec![Action::Choose(card.kind)];
    match card.deck() {
        Deck::Common => others.push(Action::RazeOrDeal(card.kind)),
        Deck::Faction => {
            plays.push(Action::RazeOrDeal(card.kind));
            others.push(Action::RazeFaction(card.kind));
        }
    }
    others.extend(game.cards.actions.contains(&card.kind).then_some(Action::Use(card.action_id)));
    CardInfo {
        key: card.name.clone(),
        title: card.title(),
        title_note: card.label.note,
        effect: sentences::effect(card),
        bonus: sentences::bonus(card),
        owner: card.faction.map(<&str>::from),
        copies: card.lane.len(),
        moves: plays.iter().chain(&others).copied().map(Move::from).collect(),
        plays: plays.into_iter().map(Move::from).collect(),
    }
}

pub(super) fn cards(game: &Settlers) -> Vec<CardInfo> {
    game.cards.all.iter().map(|card| info(game, card)).collect()
}

pub(super) fn giving(owner: Option<&str>, cards: &[&str]) -> Vec<(&'static str, String)> {
    let faction = owner.map(|faction| ("factions.lead", faction.into()));
    let gift = (!cards.is_empty()).then(|| ("gift.card", cards.join(",")));
    faction.into_iter().chain(gift).collect()
}

pub(super) fn position(game: &Settlers, bench: &Workbench) -> State {
    let mut factions = Faction::ALL;
    let own = factions.iter().position(|faction| Some(faction.as_ref()) == bench.owner);
    factions.swap(0, own.unwrap_or(0));
    let mut state = State::bare(game.market.stands.unwrap_or(Stands::empty()));
    game.seat_factions(&mut state, &factions[..game.seats]);
    state.round = game.numbers.rounds;
    state.players[1..game.seats].iter_mut().for_each(|rival| rival.passed = true);

    let State { players: [me, ..], common, .. } = &mut state;
    me.goods = Good::SPENT.into_iter().map(|good| Goods::of(bench.stock, good)).sum();
    // Workers are spent in pairs.
    me.goods += Goods::of(bench.stock, Good::Worker);
    for (card, holding) in game.cards.all.iter().zip(&bench.holdings) {
        let deck = if card.deck() == Deck::Common { &mut common.deck } else { &mut me.stack.deck };
        for (pile, copies) in [(&mut me.empire, holding.in_play), (&mut me.hand, holding.in_hand)] {
            for _ in 0..copies {
                deck.take(card.lane);
                pile.put(card.lane);
            }
        }
    }
    state
}
