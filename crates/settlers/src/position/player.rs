//! Reads one player of a position.

use innsight_core::Result;
use innsight_core::input::{Entry, Fields, Value};

use super::cards::{read_sizes, refuse};
use super::read::{Reader, count, fields, items, read_goods};
use crate::Settlers;
use crate::rules::{
    BankKind, COMMON_CARDS, Card, Deck, Effect, Faction, Good, InlineVec, Kind, Loan, MAX_BORROWED,
    MAX_POINTS, Phase, Pile, Player,
};

#[rustfmt::skip]
pub(super) const PLAYER_KEYS: [&str; 23] = [
    "faction", "points", "goods", "hand", "empire", "used", "guarded", "deals", "foundations",
    "discards", "actions", "passed", "visited", "access", "blocked", "stolen", "shared",
    "borrowed", "banked", "rival_hires", "bankings", "shown", "tracked",
];

fn flag(table: &Fields, key: &str, default: bool) -> Result<bool> {
    Ok(table.read(key, Entry::flag)?.unwrap_or(default))
}

impl Reader<'_> {
    pub(super) fn player(&mut self, table: &Fields, seat: usize, is_viewer: bool) -> Result<()> {
        let mut player = self.state.players[seat];
        player.points = table.read("points", |points| points.whole(0..=MAX_POINTS))?.unwrap_or(0);
        player.actions = count(table, "actions", u8::MAX)?;
        player.bankings = count(table, "bankings", u8::MAX)?;
        player.rival_hires = count(table, "rival_hires", u8::MAX)?;
        player.goods =
            table.read("goods", |goods| read_goods(goods, &Good::HELD))?.unwrap_or_default();
        player.passed = flag(table, "passed", self.state.phase == Phase::Over)?;
        player.visited = flag(table, "visited", false)?;
        player.barred = !flag(table, "access", !self.game.market.access.bars(is_viewer))?;
        self.piles(table, seat, &mut player)?;
        if is_viewer && player.unseen != [0; 2] {
            self.sampled.push("your hand");
        }
        self.foreign_deals(table, seat, &mut player)?;
        for entry in table.get("borrowed").map(Entry::items).unwrap_or_default() {
            if player.borrowed.is_full() {
                return Err(entry.error(format!("a player can borrow {MAX_BORROWED} at most")));
            }
            player.borrowed.push(self.loan(&entry, seat)?);
        }
        self.uses(table, seat, &mut player)?;
        self.guards(table, seat, &mut player)?;
        table.read("banked", |banked| self.banked(banked, &mut player))?;
        player.stack.deck = self.state.players[seat].stack.deck;

        let has_acted = player.passed || player.visited || !player.used[0].is_empty();
        if has_acted && matches!(self.state.phase, Phase::Draft(_) | Phase::Production) {
            let problem = "nobody has `passed`, `visited` or `used` before the action phase";
            return Err(table.error(problem));
        }
        if player.passed && seat == self.state.seat() && self.state.phase != Phase::Over {
            let problem = "the seat to move has passed; set `to_move` to one that has not";
            return Err(table.error(problem));
        }
        self.state.players[seat] = player;
        Ok(())
    }

    fn piles(&mut self, table: &Fields, seat: usize, player: &mut Player) -> Result<()> {
        match table.get("hand") {
            Some(sizes) if sizes.pairs().is_ok() => player.unseen = read_sizes(sizes)?,
            Some(_) => player.hand = self.listed(table, "hand", seat, None)?,
            None => player.unseen = self.game.numbers.hand,
        }
        player.empire = self.listed(table, "empire", seat, None)?;
        player.deals = self.listed(table, "deals", seat, Some(Deck::Faction))?;
        player.stack.discards = self.listed(table, "discards", seat, Some(Deck::Faction))?;
        match table.get("foundations") {
            Some(count) if matches!(count.value, Value::Whole(_)) => {
                self.foundations[seat] = count.whole(0..=COMMON_CARDS)?;
            }
            _ => {
                player.foundations = self.listed(table, "foundations", seat, Some(Deck::Common))?
            }
        }
        Ok(())
    }

    fn foreign_deals(&mut self, table: &Fields, seat: usize, player: &mut Player) -> Result<()> {
        for item in items(table, "stolen") {
            let card = self.take_any(&item)?;
            self.add_deal(&item, card, seat, &mut player.stolen)?;
        }
        for item in items(table, "shared") {
            self.add_deal(&item, self.named(&item, |_| true)?, seat, &mut player.shared)?;
        }
        Ok(())
    }

    /// Adds a rival's `card` to the stolen or shared `deals` of `seat`.
    fn add_deal<const N: usize>(
        &self,
        item: &Entry,
        card: &Card,
        seat: usize,
        deals: &mut InlineVec<Kind, N>,
    ) -> Result<()> {
        if card.faction.is_none() || self.owner(item, card)? == seat {
            return refuse(item, card, "is not a faction card of a rival");
        }
        if deals.is_full() {
            return Err(item.error(format!("there is room for {N} such deals")));
        }
        deals.put(card.kind);
        Ok(())
    }

    fn loan(&mut self, entry: &Entry, holder: usize) -> Result<Loan> {
        let table = fields(entry, &["card", "owner", "uses", "guarded", "blocked"])?;
        let owner = table.need("owner")?.whole(0..=self.game.seats - 1)?;
        let item = table.need("card")?;
        let card = self.take(item, owner, None)?;
        if owner == holder || self.state.phase != Phase::Action {
            return refuse(item, card, "can be borrowed only from a rival, in the action phase");
        }
        if matches!(card.effect, Effect::Bank(_)) {
            return refuse(item, card, "is a bank, which cannot be borrowed");
        }
        let uses = count(&table, "uses", card.uses())?;
        let guarded = flag(&table, "guarded", false)?;
        let blocked = flag(&table, "blocked", false)?;
        if blocked && card.uses() == 0 {
            return refuse(item, card, "is not an action location, and cannot be blocked");
        }
        let uses = if blocked { card.uses() } else { uses };
        Ok(Loan { card: card.kind, owner: owner as u8, uses, guarded, blocked })
    }

    fn uses(&self, table: &Fields, seat: usize, player: &mut Player) -> Result<()> {
        // Some locations had a second use as stand-ins, and positions that name it still open.
        let mut second_uses = Pile::EMPTY;
        for item in items(table, "used") {
            let ready = self.game.ready(player);
            let card = self.own_card(&item, seat, ready)?;
            if ready.has(card.lane) {
                player.mark_use(card);
            } else if card.uses() == 1 && (player.used[0] - second_uses).has(card.lane) {
                second_uses.put(card.lane);
            } else {
                let problem = "is not an action location of this empire with a use left";
                return refuse(&item, card, problem);
            }
        }
        let masks = self.game.cards.masks(player.faction);
        for item in items(table, "blocked") {
            let open = (player.empire & masks.actions) - player.blocked;
            let card = self.own_card(&item, seat, open)?;
            if !open.has(card.lane) {
                return refuse(&item, card, "is not an unblocked action location of this empire");
            }
            player.blocked.put(card.lane);
        }
        player.used[0] = player.used[0] | player.blocked;
        player.used[1] = player.used[1] | (player.blocked & masks.twice);
        Ok(())
    }

    fn guards(&self, table: &Fields, seat: usize, player: &mut Player) -> Result<()> {
        for item in items(table, "guarded") {
            let open = player.empire - player.guarded;
            let card = self.own_card(&item, seat, open)?;
            if !open.has(card.lane) {
                return refuse(&item, card, "is not an unguarded location of this empire");
            }
            if card.deck() == Deck::Faction && !can_have_samurai(self.game, player.faction) {
                return refuse(&item, card, "cannot have a samurai, as this faction has none");
            }
            player.guarded.put(card.lane);
        }
        Ok(())
    }

    fn banked(&self, entry: &Entry, player: &mut Player) -> Result<()> {
        let table = fields(entry, &BankKind::BOTH)?;
        for takes in BankKind::BOTH {
            let count = count(&table, takes.as_ref(), u8::MAX)?;
            if count > 0 && self.game.banks(player, takes).next().is_none() {
                return Err(entry.error(format!("this empire has no bank for {takes}")));
            }
            player.banked[takes as usize] = count.min(self.game.bank_capacity(player, takes));
        }
        Ok(())
    }
}

/// Whether the board or any card can give `faction` a samurai, be it a card of a rival.
fn can_have_samurai(game: &Settlers, faction: Faction) -> bool {
    let board = game.numbers.board(faction);
    // A building bonus is the one gain that never reaches another faction.
    let from_card = game.cards.all.iter().any(|card| {
        card.effect.gives(Good::Samurai)
            || (card.deal + card.raze)[Good::Samurai] > 0
            || card.belongs_with(faction) && card.bonus.gives(Good::Samurai)
    });
    board.samurai || board.produces[Good::Samurai] > 0 || from_card
}
