//! Writes a position, leaving out whatever has its default value.

use serde_json::{Map, Value as Json, json};

use super::super::Settlers;
use super::super::card::Deck;
use super::super::catalogue::FACTIONS;
use super::super::goods::{Good, Goods};
use super::super::pile::Pile;
use super::super::state::{Phase, State};
use super::{PHASES, pending};

pub(in super::super) fn supply(goods: Goods) -> Map<String, Json> {
    goods.iter().map(|(good, count)| (good.plural().replace(' ', "_"), count.into())).collect()
}

pub(super) fn names(game: &Settlers, faction: u8, pile: Pile) -> Vec<&str> {
    game.cards.copies(faction, pile).map(|card| &*card.name).collect()
}

/// Adds the keys whose values are not zero, false or empty.
pub(super) fn add_given<const N: usize>(table: &mut Json, keys: [(&str, Json); N]) {
    for (key, value) in keys {
        if ![json!(0), json!(false), json!([]), json!({})].contains(&value) {
            table[key] = value;
        }
    }
}

fn player(game: &Settlers, state: &State, seat: usize, is_open: bool, table: &mut Json) {
    let player = &state.players[seat];
    let names = |pile| names(game, player.faction, pile);
    table["faction"] = FACTIONS[usize::from(player.faction)].into();
    if is_open {
        table["hand"] = names(player.hand).into();
    } else {
        table["hand"] = json!({
            "common": player.holding(Deck::Common),
            "faction": player.holding(Deck::Faction),
        });
    }
    let mut used = player.used.map(names).concat();
    used.sort_unstable();
    add_given(
        table,
        [
            ("points", player.points.into()),
            ("empire", names(player.empire).into()),
            ("used", used.into()),
            ("guarded", names(player.guarded).into()),
            ("deals", names(player.deals).into()),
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

pub(in super::super) fn write(game: &Settlers, state: &State, viewer: Option<usize>) -> Json {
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
    let common = |pile| Json::from(names(game, 0, pile));
    add_given(
        &mut file,
        [("offer", common(state.offer)), ("common_discards", common(state.common.discards))],
    );
    player(game, state, seat, true, &mut file);
    let rival = |steps| {
        let mut table = json!({});
        player(game, state, game.after(seat, steps), viewer.is_none(), &mut table);
        table
    };
    let sees_drawn = viewer.is_none_or(|viewer| viewer == state.seat());
    add_given(&mut file, [("pending", pending::write(game, state, sees_drawn))]);
    file["rivals"] = (1..game.seats).map(rival).collect();
    file
}
