//! Reads a position, and refuses one that cannot arise.

use super::super::Settlers;
use super::super::card::Deck;
use super::super::catalogue::FACTIONS;
use super::super::goods::{Good, Goods};
use super::super::language;
use super::super::market::{STANDS, Stands};
use super::super::pile::{COMMON_CARDS, Pile};
use super::super::state::{Phase, SEATS, State, Step};
use super::PHASES;
use crate::game::{Game, Position, Rng, Tabletop};
use crate::input::{Entry, Fields, Value};
use crate::rules::Ruleset;
use crate::{Result, text};

#[rustfmt::skip]
const TABLE_KEYS: [&str; 14] = [
    "game", "format_version", "rules", "players", "round", "phase", "seat", "first", "to_move",
    "stands", "offer", "common_discards", "pending", "rivals",
];
#[rustfmt::skip]
const PLAYER_KEYS: [&str; 14] = [
    "faction", "points", "goods", "hand", "empire", "used", "guarded", "deals", "foundations",
    "discards", "actions", "passed", "visited", "access",
];

/// As [`Entry::fields`], with singular and plural keys alike.
fn fields(entry: &Entry, known: &[&str]) -> Result<Fields> {
    let usual = |(key, value): &(String, Entry)| {
        (language::find(key, known).map_or(&**key, |i| known[i]).to_string(), value.clone())
    };
    entry.with(Value::Table(entry.pairs()?.iter().map(usual).collect())).fields(known)
}

/// `{ wood = 2, workers = 1 }` or `"2 wood + 1 worker"`.
pub(super) fn read_goods(entry: &Entry, allowed: &[Good]) -> Result<Goods> {
    if entry.pairs().is_err() {
        return language::read(entry, |words| language::goods(words, allowed));
    }
    let fields = fields(entry, &allowed.iter().map(|good| good.name()).collect::<Vec<_>>())?;
    let mut goods = Goods::NONE;
    for &good in allowed {
        goods[good] = fields.read(good.name(), |count| count.whole(0..=u8::MAX))?.unwrap_or(0);
    }
    Ok(goods)
}

/// A state being filled in. Every card that is not yet placed lies in its deck.
pub(super) struct Reader<'a> {
    pub(super) game: &'a Settlers,
    pub(super) state: State,
    /// What the file leaves to chance.
    sampled: Vec<&'static str>,
    /// Foundations given only as a number, by seat.
    foundations: [u32; SEATS],
}

pub(in super::super) fn read(
    rules: &Ruleset,
    file: &Entry,
    rng: &mut Rng,
) -> Result<Position<Settlers>> {
    let top = fields(file, &[TABLE_KEYS, PLAYER_KEYS].concat())?;
    let rivals = top.get("rivals").map(Entry::items).unwrap_or_default();
    let rivals: Vec<Fields> =
        rivals.iter().map(|r| fields(r, &PLAYER_KEYS)).collect::<Result<_>>()?;
    let seats = top.read("players", |players| players.whole(2..=SEATS))?;
    let seats = seats.unwrap_or((rivals.len() + 1).clamp(2, SEATS));
    if rivals.len() >= seats {
        let problem = format!("{} rivals do not fit a table of {seats}", rivals.len());
        return Err(top.need("rivals")?.error(problem));
    }
    let mut game = Settlers::build(rules, Settlers::TABLES[0].name, seats)?;
    if let Some(stands) = top.read("stands", Stands::read)? {
        game.market.stands = stands;
    }
    let seat = top.read("seat", |seat| seat.whole(0..=seats - 1))?.unwrap_or(0);
    let unsaid = file.with(Value::Table(Vec::new())).fields(&PLAYER_KEYS)?;
    let table = |at| match game.after(at, seats - seat) {
        0 => &top,
        steps => rivals.get(steps - 1).unwrap_or(&unsaid),
    };
    let tables: Vec<&Fields> = (0..seats).map(table).collect();

    let random = Stands::ALL.without(rng.below(STANDS.len() as u32) as usize);
    let state = State::bare(game.market.stands.unwrap_or(random));
    let mut reader = Reader { game: &game, state, sampled: Vec::new(), foundations: [0; SEATS] };
    reader.sampled.extend(game.market.stands.is_none().then_some("the Entry tile"));
    let are_factions_known = reader.factions(&tables, seat, rng)?;
    reader.clock(&top, seat)?;
    for (at, table) in tables.iter().enumerate() {
        reader.player(table, at, at == seat)?;
    }
    reader.common(&top, rng)?;
    let (state, sampled) = (reader.state, reader.sampled);
    if are_factions_known {
        game.numbers.seat_factions = state.players[..seats].iter().map(|p| p.faction).collect();
        game.numbers.lead_faction = None;
    }
    Ok(Position { game, state, seat, sampled })
}

impl Reader<'_> {
    /// Seats the factions, and says whether none had to be sampled.
    fn factions(&mut self, tables: &[&Fields], viewer: usize, rng: &mut Rng) -> Result<bool> {
        let (cards, numbers) = (&self.game.cards, &self.game.numbers);
        let mut chosen = [None; SEATS];
        for (seat, table) in tables.iter().enumerate() {
            // A faction card that is named tells the faction.
            let lists = ["hand", "empire", "deals", "discards"].map(|key| table.get(key));
            let owner = |item: Entry| self.named(&item).ok()?.faction;
            let told = lists.into_iter().flatten().flat_map(Entry::list).find_map(owner);
            let typed = table.read("faction", |faction| language::choice(faction, &FACTIONS))?;
            if let Some(faction) = typed.map(|faction| faction as u8).or(told) {
                if chosen.contains(&Some(faction)) {
                    let problem = format!("two players are the {}", FACTIONS[usize::from(faction)]);
                    return Err(table.error(problem));
                }
                chosen[seat] = Some(faction);
            }
        }
        let ruled = numbers.seat_factions.iter().copied().enumerate();
        for (seat, faction) in ruled.chain(numbers.lead_faction.map(|faction| (viewer, faction))) {
            if chosen[seat].is_none() && !chosen.contains(&Some(faction)) {
                chosen[seat] = Some(faction);
            }
        }
        let are_known = chosen[..tables.len()].iter().all(Option::is_some);
        self.sampled.extend((!are_known).then_some("the factions that are not given"));
        for seat in 0..tables.len() {
            let free: Vec<u8> =
                (0..FACTIONS.len() as u8).filter(|&f| !chosen.contains(&Some(f))).collect();
            let faction =
                *chosen[seat].get_or_insert_with(|| free[rng.below(free.len() as u32) as usize]);
            self.state.players[seat].faction = faction;
            self.state.players[seat].stack.deck = cards.shelf(faction).all & Pile::FACTION;
        }
        self.state.common.deck = cards.shelf(0).all & Pile::COMMON;
        Ok(are_known)
    }

    fn clock(&mut self, top: &Fields, viewer: usize) -> Result<()> {
        let (numbers, seats, state) = (&self.game.numbers, self.game.seats as u8, &mut self.state);
        let mut phases = vec![Phase::Production, Phase::Action, Phase::Over];
        let mut names = PHASES.map(String::from).to_vec();
        for draft in 0..numbers.drafts {
            phases.push(Phase::Draft(draft));
            names.push(format!("draft-{}", draft + 1));
        }
        if numbers.drafts > 0 {
            phases.extend([Phase::Draft(0); 2]);
            names.extend(["draft", "lookout"].map(String::from));
        }
        let phase = top.read("phase", |phase| language::choice(phase, &names))?;
        state.phase = phase.map_or(Phase::Action, |phase| phases[phase]);
        let earliest = if state.phase == Phase::Over { numbers.rounds } else { 1 };
        state.round =
            top.read("round", |round| round.whole(earliest..=numbers.rounds))?.unwrap_or(earliest);
        let seat = |key| top.read(key, |seat| seat.whole(0..=seats - 1));
        state.first = seat("first")?.unwrap_or((state.round - 1) % seats);
        state.turn = seat("to_move")?.unwrap_or(viewer as u8);
        Ok(())
    }

    fn player(&mut self, table: &Fields, seat: usize, is_viewer: bool) -> Result<()> {
        let (game, mut player) = (self.game, self.state.players[seat]);
        let flag = |key| table.read(key, Entry::flag);
        player.points = table.read("points", |points| points.whole(0..=u16::MAX))?.unwrap_or(0);
        player.actions = table.read("actions", |actions| actions.whole(0..=u8::MAX))?.unwrap_or(0);
        player.goods =
            table.read("goods", |goods| read_goods(goods, &Good::HELD))?.unwrap_or_default();
        player.passed = flag("passed")?.unwrap_or(self.state.phase == Phase::Over);
        player.visited = flag("visited")?.unwrap_or(false);
        player.barred =
            flag("access")?.map_or(game.market.access.bars(is_viewer), |access| !access);
        match table.get("hand") {
            Some(sizes) if sizes.pairs().is_ok() => {
                let sizes = fields(sizes, &Deck::BOTH.map(Deck::name))?;
                for deck in Deck::BOTH {
                    let size =
                        sizes.read(deck.name(), |size| size.whole(0..=COMMON_CARDS as u8))?;
                    player.unseen[deck as usize] = size.unwrap_or(0);
                }
            }
            Some(list) => player.hand = self.pile(list, seat, None)?,
            None => player.unseen = game.numbers.hand,
        }
        self.sampled.extend((is_viewer && player.unseen != [0; 2]).then_some("your hand"));
        player.empire = self.listed(table, "empire", seat, None)?;
        player.deals = self.listed(table, "deals", seat, Some(Deck::Faction))?;
        let discards = self.listed(table, "discards", seat, Some(Deck::Faction))?;
        match table.get("foundations") {
            Some(count) if matches!(count.value, Value::Whole(_)) => {
                self.foundations[seat] = count.whole(0..=COMMON_CARDS)?;
            }
            _ => {
                player.foundations = self.listed(table, "foundations", seat, Some(Deck::Common))?
            }
        }
        player.stack.deck = self.state.players[seat].stack.deck;
        player.stack.discards = discards;

        let shelf = game.cards.shelf(player.faction);
        for item in table.get("used").map(Entry::list).unwrap_or_default() {
            let card = self.card(&item, player.faction, None)?;
            if !game.ready(&player).has(card.lane) {
                let problem = "is not an action location of this empire with a use left";
                return Err(item.error(format!("`{}` {problem}", card.name)));
            }
            let is_second = ((player.used[0] & shelf.twice) - player.used[1]).has(card.lane);
            player.used[usize::from(is_second)].put(card.lane);
        }
        for item in table.get("guarded").map(Entry::list).unwrap_or_default() {
            let card = self.card(&item, player.faction, None)?;
            let problem = if !(player.empire - player.guarded).has(card.lane) {
                "is not an unguarded location of this empire"
            } else if card.deck() == Deck::Faction && !game.can_have_samurai(player.faction) {
                "cannot have a samurai, as this faction has none"
            } else {
                player.guarded.put(card.lane);
                continue;
            };
            return Err(item.error(format!("`{}` {problem}", card.name)));
        }
        let has_acted = player.passed || player.visited || !player.used[0].is_empty();
        if has_acted && matches!(self.state.phase, Phase::Draft(_) | Phase::Production) {
            return Err(
                table.error("nobody has `passed`, `visited` or `used` before the action phase")
            );
        }
        if player.passed && seat == self.state.seat() && self.state.phase != Phase::Over {
            return Err(
                table.error("the seat to move has passed; set `to_move` to one that has not")
            );
        }
        self.state.players[seat] = player;
        Ok(())
    }

    /// Reads the middle of the table, and samples all that is left to chance.
    fn common(&mut self, top: &Fields, rng: &mut Rng) -> Result<()> {
        let game = self.game;
        self.state.common.discards = self.listed(top, "common_discards", 0, Some(Deck::Common))?;
        self.state.offer = self.listed(top, "offer", 0, Some(Deck::Common))?;
        top.read("pending", |pending| self.pending(pending))?;
        let state = &mut self.state;
        let on_offer = match state.phase {
            Phase::Draft(draft) => {
                let taken = game.draft_place(state, draft, state.seat());
                (game.seats + usize::from(game.numbers.spare_cards) - taken) as u32
            }
            _ => 0,
        };
        if state.offer.len() > on_offer {
            let most = text::counted(on_offer, "card");
            return Err(top.need("offer")?.error(format!(
                "at this point the offer has {most} at most; check `phase`, `first` and `to_move`"
            )));
        }
        let offer = if top.get("offer").is_none() { on_offer } else { 0 };
        let foundations: u32 = self.foundations.iter().sum();
        for (seat, deck) in (0..game.seats).flat_map(|seat| Deck::BOTH.map(|deck| (seat, deck))) {
            let needed = state.hidden(seat, deck)
                + if deck == Deck::Common { offer + foundations } else { 0 };
            let left = state.stack_mut(seat, deck).deck.len();
            if needed > left {
                let cards = text::counted(needed, &format!("unnamed {} card", deck.name()));
                return Err(
                    top.error(format!("the position has {cards}, but only {left} are left"))
                );
            }
        }
        for _ in 0..offer {
            state.offer.put(game.sample(0, &mut state.common.deck, rng));
        }
        for (player, count) in state.players.iter_mut().zip(self.foundations) {
            (0..count)
                .for_each(|_| player.foundations.put(game.sample(0, &mut state.common.deck, rng)));
        }
        self.sampled.extend((offer > 0).then_some("the draft"));
        game.deal_hidden(state, rng);
        if state.phase == Phase::Production && state.step == Step::Turn {
            return Err(top.error("Production has no decision unless `[pending]` names one"));
        }
        if state.phase != Phase::Over && game.legal(state).is_empty() {
            return Err(top.error(
                "the seat to move has nothing to choose from; check `pending` and `offer`",
            ));
        }
        Ok(())
    }
}

impl Settlers {
    /// Whether the board or any card can give `faction` a samurai.
    fn can_have_samurai(&self, faction: u8) -> bool {
        let board = self.numbers.board(faction);
        let mut cards =
            self.cards.all.iter().filter(|card| card.faction.is_none_or(|f| f == faction));
        board.samurai
            || board.produces[Good::Samurai] > 0
            || cards.any(|card| card.gives(Good::Samurai))
    }
}
