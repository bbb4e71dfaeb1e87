//! A game in the shape of a position file, for comparing.

use std::iter::repeat_n;

use serde_json::{Value as Json, json};

use super::abilities::Deposit;
use super::cards::{Card, DECKS};
use super::empire::Loan;
use super::goods::{Good, Goods};
use super::market::Stand;
use super::player::{Deal, Player};
use super::rules::Access;
use super::state::{Game, Phase, Step};

const GOODS_KEYS: [(Good, &str); 15] = [
    (Good::Wood, "wood"),
    (Good::Stone, "stone"),
    (Good::Food, "food"),
    (Good::Gold, "gold"),
    (Good::Worker, "workers"),
    (Good::Raze, "raze"),
    (Good::Defence, "defence"),
    (Good::Point, "points"),
    (Good::Card, "cards"),
    (Good::CommonCard, "common_cards"),
    (Good::FactionCard, "faction_cards"),
    (Good::FactionPick, "faction_picks"),
    (Good::Repeat, "repeats"),
    (Good::Loot, "loot"),
    (Good::Samurai, "samurai"),
];

impl Game<'_> {
    /// The whole position with every hand open. A finished game has no `to_move`, and every list
    /// of cards is in card order, but for `used` and `options`, which are alphabetical.
    pub fn position(&self) -> Json {
        let mut position = self.board(&self.players[0]);
        position["players"] = self.rules.seats.into();
        position["round"] = self.round.into();
        position["phase"] = match self.phase {
            Phase::Draft(number) => format!("draft-{number}").into(),
            Phase::Production => "production".into(),
            Phase::Action => "action".into(),
            Phase::Over => "over".into(),
        };
        position["seat"] = 0.into();
        position["first"] = self.first.into();
        position["stands"] = stands(&self.stands);
        position["rivals"] = self.players[1..].iter().map(|rival| self.board(rival)).collect();
        if let Some(seat) = self.to_move() {
            position["to_move"] = seat.into();
        }
        if let Some(pending) = self.pending() {
            position["pending"] = pending;
        }
        put(&mut position, "offer", names(self.offer.iter().copied()));
        put(&mut position, "common_discards", names(self.common.discards.iter().copied()));
        put(&mut position, "removed", names(self.removed.iter().copied()));
        position
    }

    fn board(&self, player: &Player) -> Json {
        let mut board = json!({ "faction": DECKS[player.faction.deck] });
        board["hand"] = names(player.hand.iter().copied());
        if self.rules.access != Access::All {
            board["access"] = player.may_visit.into();
        }
        let empire = &player.empire;
        let used = empire.own.iter().flat_map(|copy| repeat_n(copy.card, copy.uses));
        let blocked = empire.own.iter().filter(|copy| copy.is_blocked).map(|copy| copy.card);
        let deals = |is_listed: &dyn Fn(&Deal) -> bool| {
            names(player.deals.iter().filter(|deal| is_listed(deal)).map(|deal| deal.card))
        };
        let mut banked = json!({});
        put(&mut banked, "cards", player.banked(Deposit::Cards).into());
        put(&mut banked, "resources", player.banked(Deposit::Resources).into());
        for (key, value) in [
            ("shown", names(player.shown.iter().copied())),
            ("tracked", names(player.tracked.iter().copied())),
            ("points", player.points.into()),
            ("goods", counts(&player.goods)),
            ("empire", names(empire.own_cards())),
            ("used", alphabetical(used)),
            ("blocked", names(blocked)),
            ("guarded", names(empire.guarded.iter().copied())),
            ("borrowed", empire.borrowed.iter().map(loan).collect()),
            ("foundations", names(player.foundations.iter().copied())),
            ("deals", deals(&|deal| !deal.is_shared && !player.is_stolen(deal))),
            ("stolen", deals(&|deal| player.is_stolen(deal))),
            ("shared", deals(&|deal| deal.is_shared)),
            ("banked", banked),
            ("rival_hires", player.rival_hires.into()),
            ("discards", names(player.deck.discards.iter().copied())),
            ("actions", player.actions.into()),
            ("bankings", player.bankings.into()),
            ("passed", player.passed.into()),
            ("visited", player.visited.into()),
        ] {
            put(&mut board, key, value);
        }
        board
    }

    fn pending(&self) -> Option<Json> {
        let mut pending = match self.step {
            Step::Draft | Step::Act => return None,
            Step::GiveUp { card, left } => {
                json!({ "step": "give-up", "card": card.name, "left": left })
            }
            Step::Guard => json!({ "step": "guard" }),
            Step::Samurai => json!({ "step": "samurai" }),
            Step::Raid { target } => json!({ "step": "raid", "target": target }),
            Step::Hire { from: None } => json!({ "step": "hire" }),
            Step::Hire { from: Some(good) } => json!({ "step": "hire", "from": good.to_string() }),
            Step::Market { stake } => {
                let mut pending = json!({ "step": "market", "open": stands(&self.open) });
                put(&mut pending, "stake", stake.into());
                pending
            }
            Step::Option => json!({ "step": "option" }),
            Step::Repeat => json!({ "step": "repeat" }),
            Step::FreeSamurai => json!({ "step": "free-samurai" }),
            Step::Loot => json!({ "step": "loot" }),
            Step::Pick(drawn) => json!({ "step": "pick", "drawn": names(drawn) }),
            Step::Draw => json!({ "step": "draw" }),
            Step::Promise | Step::Again => json!({ "step": "again" }),
            Step::Swap => json!({ "step": "swap" }),
            Step::Bank => json!({ "step": "bank" }),
            Step::Pay { left } => json!({ "step": "pay", "left": left }),
            Step::Target(_) => json!({ "step": "target" }),
            Step::Select { target, .. } => json!({ "step": "select", "target": target }),
            Step::Discard { .. } => json!({ "step": "discard", "actor": self.seat }),
            Step::Take(card) => json!({ "step": "take", "card": card.name }),
            Step::Sift(None) => json!({ "step": "sift" }),
            Step::Sift(drawn) => json!({ "step": "sift", "drawn": names(drawn) }),
            Step::Keep(drawn) => json!({ "step": "keep", "drawn": names(drawn) }),
            Step::Sell => {
                json!({ "step": "sell", "lot": counts(&self.lot.goods), "price": self.lot.price })
            }
        };
        let waiting = self.mover().empire.locations().filter(|copy| copy.is_waiting);
        put(&mut pending, "owed", counts(&self.owed));
        put(&mut pending, "paid", counts(&self.paid));
        put(&mut pending, "options", alphabetical(waiting.map(|copy| copy.card)));
        if let Some(using) = self.using {
            pending["using"] = using.card.name.as_str().into();
            put(&mut pending, "deed", using.deeds_begun.into());
        }
        if let Some(again) = self.again {
            pending["again"] = again.card.name.as_str().into();
            put(&mut pending, "promised", again.is_promised.into());
        }
        Some(pending)
    }
}

fn loan(loan: &Loan) -> Json {
    let mut table = json!({ "card": loan.location.card.name, "owner": loan.owner });
    put(&mut table, "uses", loan.location.uses.into());
    put(&mut table, "guarded", loan.is_guarded.into());
    put(&mut table, "blocked", loan.location.is_blocked.into());
    table
}

/// Sets `key`, unless the value is zero, false or empty.
fn put(table: &mut Json, key: &str, value: Json) {
    let is_blank = match &value {
        Json::Array(items) => items.is_empty(),
        Json::Object(pairs) => pairs.is_empty(),
        Json::Bool(flag) => !flag,
        number => *number == 0,
    };
    if !is_blank {
        table[key] = value;
    }
}

/// In card order.
fn names<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Json {
    let mut cards: Vec<&Card> = cards.into_iter().collect();
    cards.sort_by_key(|card| card.index);
    cards.into_iter().map(|card| card.name.as_str()).collect()
}

fn alphabetical<'a>(cards: impl Iterator<Item = &'a Card>) -> Json {
    let mut names: Vec<&str> = cards.map(|card| card.name.as_str()).collect();
    names.sort_unstable();
    names.into()
}

fn stands(stands: &[Stand]) -> Json {
    stands.iter().map(Stand::to_string).collect()
}

fn counts(goods: &Goods) -> Json {
    let held = GOODS_KEYS.into_iter().filter(|&(good, _)| goods.count(good) > 0);
    held.map(|(good, key)| (key, goods.count(good))).collect()
}
