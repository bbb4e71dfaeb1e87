//! What the condition of a `never` or an `always` can name. All are the deciding seat's own.

use innsight_core::game::{Game, Quantity};

use super::Settlers;
use crate::rules::{Faction, Good, Pile, Player, Stand, State};

fn count(
    name: impl Into<String>,
    read: impl Fn(&Player) -> u32 + Send + Sync + 'static,
) -> Quantity<Settlers> {
    Quantity::number(name, move |_, state: &State, seat| read(&state.players[seat]) as i32)
}

pub(super) fn all() -> Vec<Quantity<Settlers>> {
    let factions = Faction::ALL.map(<&str>::from);
    let mut all = vec![
        Quantity::round(),
        Quantity::word("faction", &factions, |_, state: &State, seat| {
            state.players[seat].faction as usize
        }),
        Quantity::number("score", Settlers::score),
        count("hand", |player| player.hand_size()),
        count("deals", |player| player.deal_count()),
        count("resources", |player| player.goods.resources()),
        count("locations", |player| player.empire.len()),
        count("locations.common", |player| player.empire.count(Pile::COMMON)),
        count("locations.faction", |player| player.empire.count(Pile::FACTION)),
    ];
    all.extend(
        Good::HELD.map(|good| count(good.to_string(), move |player| player.goods[good].into())),
    );
    all.extend(Stand::ALL.map(|stand| {
        Quantity::flag(format!("stand.{stand}"), move |_, state: &State, _| {
            state.stands.contains(stand)
        })
    }));
    all
}
