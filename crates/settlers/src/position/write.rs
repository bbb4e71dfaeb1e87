//! Writes a position, leaving out whatever has its default value.

use serde_json::{Map, Value as Json, json};

use super::{PHASES, STEPS, step_number};
use crate::Settlers;
use crate::rules::{
    Banked, Card, Deck, Errand, Faction, Good, Goods, Kind, Loan, Phase, Pile, State, Step,
};

pub(crate) fn supply(goods: Goods) -> Map<String, Json> {
    goods.iter().map(|(good, count)| (good.plural().replace(' ', "_"), count.into())).collect()
}

fn names(game: &Settlers, faction: Faction, pile: Pile) -> Vec<&str> {
    game.cards.copies(faction, pile).map(|card| &*card.name).collect()
}

/// Adds the keys whose values are not zero, false or empty.
fn add_given<const N: usize>(table: &mut Json, keys: [(&str, Json); N]) {
    for (key, value) in keys {
        if ![json!(0), json!(false), json!([]), json!({})].contains(&value) {
            table[key] = value;
        }
    }
}

/// A number of cards for each deck.
fn sizes(count: impl Fn(Deck) -> u32) -> Json {
    json!({ "common": count(Deck::Common), "faction": count(Deck::Faction) })
}

fn loan(game: &Settlers, loan: &Loan) -> Json {
    let mut table = json!({ "card": game.cards[loan.card].name, "owner": loan.owner });
    add_given(
        &mut table,
        [
            ("uses", loan.uses.into()),
            ("guarded", loan.guarded.into()),
            ("blocked", loan.blocked.into()),
        ],
    );
    table
}

/// The cards that have left the game: those of the table's decks that are nowhere in the state.
fn removed<'a>(game: &'a Settlers, state: &State) -> Vec<&'a str> {
    let players = &state.players[..game.seats];
    let missing = |card: &'a Card| {
        let copies = |pile: Pile| (pile & card.lane).len() as usize;
        let mut found =
            [state.common.deck, state.common.discards, state.offer].map(copies).iter().sum();
        for (seat, p) in players.iter().enumerate() {
            if card.belongs_with(p.faction) {
                let piles =
                    [p.hand, p.empire, p.deals, p.foundations, p.stack.deck, p.stack.discards];
                found += piles.map(copies).iter().sum::<usize>();
                found += if seat == state.seat() { copies(state.drawn) } else { 0 };
            }
            let loans = p.borrowed.iter().map(|loan| &loan.card);
            found += p.stolen.iter().chain(loans).filter(|&&kind| kind == card.kind).count();
        }
        found += usize::from(matches!(state.step, Step::GiveUp { card: c, .. } if c == card.kind));
        std::iter::repeat_n(&*card.name, copies(card.lane).saturating_sub(found))
    };
    let is_at_table = |card: &&Card| players.iter().any(|p| card.belongs_with(p.faction));
    game.cards.all.iter().filter(is_at_table).flat_map(missing).collect()
}

/// The `[pending]` table.
fn pending(game: &Settlers, state: &State, sees_drawn: bool) -> Json {
    let name = |kind: Kind| json!(game.cards[kind].name);
    let mut table = json!({ "step": STEPS[step_number(state.step)].0 });
    match state.step {
        Step::Turn => return json!({}),
        Step::GiveUp { card, left } => {
            add_given(&mut table, [("card", name(card)), ("left", left.into())]);
        }
        Step::Raid { target } | Step::Select { target } => table["target"] = target.into(),
        Step::Hire { from } if from != Errand::FIRST => table["from"] = from.good().name().into(),
        Step::Market { open, stake } => {
            table["open"] = open.names().into();
            add_given(&mut table, [("stake", stake.into())]);
        }
        Step::Pick | Step::Sift | Step::Keep if sees_drawn => {
            add_given(
                &mut table,
                [("drawn", names(game, state.mover().faction, state.drawn).into())],
            );
        }
        Step::Sift | Step::Keep => {
            let unseen = |deck: Deck| u32::from(state.unseen_drawn[deck as usize]);
            table["drawn"] = sizes(|deck| (state.drawn & deck.cards()).len() + unseen(deck));
        }
        Step::Pay { left } => table["left"] = left.into(),
        Step::Take { card } => table["card"] = name(card),
        Step::Discard { actor } => table["actor"] = actor.into(),
        Step::Sell => {
            add_given(
                &mut table,
                [("lot", supply(state.lot).into()), ("price", state.price.into())],
            );
        }
        _ => {}
    }
    let owed = supply(state.players[state.actor()].goods.only(&Good::OWED));
    let options = game.waiting(state).map(|card| name(card.kind)).collect();
    add_given(&mut table, [("owed", owed.into()), ("options", options)]);
    if let Some(acting) = state.acting {
        add_given(&mut table, [("using", name(acting.card)), ("deed", acting.begun.into())]);
    }
    if let Some(card) = state.again {
        table["again"] = name(card);
    }
    table
}

fn player(game: &Settlers, state: &State, seat: usize, is_open: bool, table: &mut Json) {
    let player = &state.players[seat];
    let names = |pile| names(game, player.faction, pile);
    table["faction"] = player.faction.name().into();
    if is_open {
        table["hand"] = names(player.hand).into();
    } else {
        table["hand"] = sizes(|deck| player.holding(deck));
    }
    let listed = |kinds: &[Kind]| kinds.iter().map(|&kind| &*game.cards[kind].name).collect();
    let mut banked = json!({});
    add_given(&mut banked, Banked::BOTH.map(|b| (b.name(), player.banked[b as usize].into())));
    let mut used = player.used.map(names).concat();
    used.sort_unstable();
    add_given(
        table,
        [
            ("points", player.points.into()),
            ("empire", names(player.empire).into()),
            ("used", used.into()),
            ("blocked", names(player.blocked).into()),
            ("guarded", names(player.guarded).into()),
            ("deals", names(player.deals).into()),
            ("stolen", listed(&player.stolen)),
            ("shared", listed(&player.shared)),
            ("borrowed", player.borrowed.iter().map(|held| loan(game, held)).collect()),
            ("banked", banked),
            ("rival_hires", player.rival_hires.into()),
            ("foundations", names(player.foundations).into()),
            ("discards", names(player.stack.discards).into()),
            ("actions", player.actions.into()),
            ("passed", player.passed.into()),
            ("visited", player.visited.into()),
            ("goods", supply(player.goods.only(&Good::HELD)).into()),
        ],
    );
    if player.barred || game.market.access.bars(false) {
        table["access"] = (!player.barred).into();
    }
}

pub(crate) fn write(game: &Settlers, state: &State, viewer: Option<usize>) -> Json {
    let seat = viewer.unwrap_or(0);
    let phase = match state.phase {
        Phase::Draft(draft) => format!("draft-{}", draft + 1),
        Phase::Production => PHASES[0].into(),
        Phase::Action => PHASES[1].into(),
        Phase::Over => PHASES[2].into(),
    };
    let mut file = json!({
        "players": game.seats,
        "round": state.round,
        "phase": phase,
        "seat": seat,
        "first": state.first,
        "to_move": state.turn,
        "stands": state.stands.names(),
    });
    let common = |pile| Json::from(names(game, Faction::ANY, pile));
    add_given(
        &mut file,
        [
            ("offer", common(state.offer)),
            ("common_discards", common(state.common.discards)),
            ("removed", removed(game, state).into()),
        ],
    );
    player(game, state, seat, true, &mut file);
    let rival = |steps| {
        let mut table = json!({});
        player(game, state, game.after(seat, steps), viewer.is_none(), &mut table);
        table
    };
    let sees_drawn = viewer.is_none_or(|viewer| viewer == state.seat());
    add_given(&mut file, [("pending", pending(game, state, sees_drawn))]);
    file["rivals"] = (1..game.seats).map(rival).collect();
    file
}
