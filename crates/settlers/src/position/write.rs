//! Writes a position, leaving out whatever has its default value.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use crate::Settlers;
use crate::rules::{
    Card, Deck, Errand, Faction, Good, Goods, Loan, Phase, Pile, Player, State, StepKind, TurnStep,
    stand_names,
};

pub(crate) fn supply(goods: Goods) -> Map<String, Json> {
    goods.iter().map(|(good, count)| (good.plural().replace(' ', "_"), count.into())).collect()
}

fn names(game: &Settlers, faction: Faction, pile: Pile) -> Vec<&str> {
    game.cards.copies(faction, pile).map(|card| &*card.name).collect()
}

/// Adds the keys of `more` whose values are not null, zero, false or empty.
fn add_given(table: &mut Json, more: Json) {
    let defaults = [json!(null), json!(0), json!(false), json!([]), json!({})];
    for (key, value) in more.as_object().into_iter().flatten() {
        if !defaults.contains(value) {
            table[key] = value.clone();
        }
    }
}

pub(super) fn phase_name(phase: Phase) -> String {
    match phase {
        Phase::Draft(draft) => format!("draft-{}", draft + 1),
        Phase::Production => "production".into(),
        Phase::Action => "action".into(),
        Phase::Over => "over".into(),
    }
}

/// A number of cards for each deck.
fn sizes(count: impl Fn(Deck) -> u32) -> Json {
    json!({ "common": count(Deck::Common), "faction": count(Deck::Faction) })
}

fn loan(game: &Settlers, loan: &Loan) -> Json {
    let mut table = json!({ "card": game.cards[loan.card].name, "owner": loan.owner });
    let marks = json!({ "uses": loan.uses, "guarded": loan.guarded, "blocked": loan.blocked });
    add_given(&mut table, marks);
    table
}

/// How many copies of `card` are anywhere in `state`.
pub(crate) fn copies_in_play(game: &Settlers, state: &State, card: &Card) -> usize {
    let mut piles = vec![state.common.deck, state.common.discards, state.offer];
    let mut listed = Vec::new();
    for p in &state.players[..game.seats] {
        if card.belongs_with(p.faction) {
            piles.extend([p.hand, p.empire, p.deals, p.foundations]);
            piles.extend([p.stack.deck, p.stack.discards]);
        }
        listed.extend(p.stolen.iter().chain(p.borrowed.iter().map(|loan| &loan.card)));
    }
    piles.extend(card.belongs_with(state.mover().faction).then_some(state.drawn));
    if let TurnStep::GiveUp { card: building, .. } = &state.step {
        listed.push(building);
    }
    let in_piles: u32 = piles.into_iter().map(|pile| pile.count(card.lane)).sum();
    in_piles as usize + listed.into_iter().filter(|&&kind| kind == card.kind).count()
}

/// The cards that have left the game: those of the table's decks that are nowhere in the state.
fn removed<'a>(game: &'a Settlers, state: &State) -> Vec<&'a str> {
    let mut names = Vec::new();
    for card in &game.cards.all {
        if state.players[..game.seats].iter().any(|player| card.belongs_with(player.faction)) {
            let missing = copies_in_play(game, state, card)..card.lane.len() as usize;
            names.extend(missing.map(|_| &*card.name));
        }
    }
    names
}

/// The `[pending]` table.
fn pending(game: &Settlers, state: &State, sees_drawn: bool) -> Json {
    let cards = &game.cards;
    let mut table = json!({ "step": StepKind::from(state.step).as_ref() });
    match state.step {
        TurnStep::Turn => return Json::Null,
        TurnStep::GiveUp { card, left } => {
            add_given(&mut table, json!({ "card": cards[card].name, "left": left }))
        }
        TurnStep::Raid { target } | TurnStep::Select { target } => table["target"] = target.into(),
        TurnStep::Hire { from } if from != Errand::FIRST => {
            table["from"] = from.good().as_ref().into()
        }
        TurnStep::Market { open, stake } => {
            table["open"] = stand_names(open).into();
            add_given(&mut table, json!({ "stake": stake }));
        }
        TurnStep::Pick | TurnStep::Sift | TurnStep::Keep if sees_drawn => {
            let drawn = names(game, state.mover().faction, state.drawn);
            add_given(&mut table, json!({ "drawn": drawn }));
        }
        TurnStep::Sift | TurnStep::Keep => {
            let unseen = |deck: Deck| u32::from(state.unseen_drawn[deck as usize]);
            table["drawn"] = sizes(|deck| state.drawn.count(deck.cards()) + unseen(deck));
        }
        TurnStep::Pay { left } => table["left"] = left.into(),
        TurnStep::Take { card } => table["card"] = json!(cards[card].name),
        TurnStep::Discard { actor } => table["actor"] = actor.into(),
        _ => {}
    }
    let under_way = json!({
        "lot": supply(state.lot),
        "price": state.price,
        "owed": supply(state.players[state.actor()].goods.only(&Good::OWED)),
        "options": game.waiting(state).map(|card| &card.name).collect_vec(),
        "using": state.acting.map(|acting| &cards[acting.card].name),
        "deed": state.acting.map(|acting| acting.begun),
        "again": state.again.map(|card| &cards[card].name),
        "promised": state.is_promised,
        "paid": supply(state.paid),
    });
    add_given(&mut table, under_way);
    table
}

/// Adds a player's keys to `table`. Unless the hand `is_open`, only its size is given.
fn add_player(table: &mut Json, game: &Settlers, player: &Player, is_open: bool) {
    let names = |pile| names(game, player.faction, pile);
    table["faction"] = player.faction.as_ref().into();
    table["hand"] =
        if is_open { names(player.hand).into() } else { sizes(|deck| player.holding(deck)) };
    let [cards, resources] = player.banked;
    let mut banked = json!({});
    add_given(&mut banked, json!({ "cards": cards, "resources": resources }));
    let keys = json!({
        "shown": names(player.shown),
        "tracked": names(player.tracked),
        "points": player.points,
        "empire": names(player.empire),
        "used": player.used.into_iter().flat_map(names).sorted().collect_vec(),
        "blocked": names(player.blocked),
        "guarded": names(player.guarded),
        "deals": names(player.deals),
        "stolen": player.stolen.iter().map(|&kind| &game.cards[kind].name).collect_vec(),
        "shared": player.shared.iter().map(|&kind| &game.cards[kind].name).collect_vec(),
        "borrowed": player.borrowed.iter().map(|held| loan(game, held)).collect_vec(),
        "banked": banked,
        "rival_hires": player.rival_hires,
        "foundations": names(player.foundations),
        "discards": names(player.stack.discards),
        "actions": player.actions,
        "bankings": player.bankings,
        "passed": player.passed,
        "visited": player.visited,
        "goods": supply(player.goods.only(&Good::HELD)),
    });
    add_given(table, keys);
    if player.barred || game.market.access.bars(false) {
        table["access"] = (!player.barred).into();
    }
}

pub(crate) fn write(game: &Settlers, state: &State, viewer: Option<usize>) -> Json {
    let seat = viewer.unwrap_or(0);
    let mut file = json!({
        "players": game.seats,
        "round": state.round,
        "phase": phase_name(state.phase),
        "seat": seat,
        "first": state.first,
        "to_move": state.turn,
        "stands": stand_names(state.stands),
    });
    let middle = json!({
        "offer": names(game, Faction::ANY, state.offer),
        "common_discards": names(game, Faction::ANY, state.common.discards),
        "removed": removed(game, state),
    });
    add_given(&mut file, middle);
    add_player(&mut file, game, &state.players[seat], true);
    let sees_drawn = viewer.is_none_or(|viewer| viewer == state.seat());
    add_given(&mut file, json!({ "pending": pending(game, state, sees_drawn) }));
    let mut rivals = vec![json!({}); game.seats - 1];
    for (steps, table) in (1..).zip(&mut rivals) {
        add_player(table, game, &state.players[game.after(seat, steps)], viewer.is_none());
    }
    file["rivals"] = rivals.into();
    file
}
