//! Reads a position, and refuses one that cannot arise.

use innsight_core::game::{Game, Position, Rng, Tabletop};
use innsight_core::input::{Entry, Fields, Value};
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};
use innsight_engine::eval::network::pick;
use itertools::Itertools;

use super::player::PLAYER_KEYS;
use super::write::phase_name;
use crate::Settlers;
use crate::rules::{
    Deck, Faction, Good, Goods, Phase, SEATS, Stand, State, TurnStep, language, read_stands,
};

#[rustfmt::skip]
const TABLE_KEYS: [&str; 15] = [
    "game", "format_version", "rules", "players", "round", "phase", "seat", "first", "to_move",
    "stands", "offer", "common_discards", "removed", "pending", "rivals",
];

/// As [`Entry::fields`], with singular and plural keys alike.
pub(super) fn fields(entry: &Entry, known: &[impl AsRef<str>]) -> Result<Fields> {
    let mut pairs = entry.pairs()?.to_vec();
    for (key, _) in &mut pairs {
        *key = language::find(key, known).map_or(&**key, |i| known[i].as_ref()).into();
    }
    entry.with(Value::Table(pairs)).fields(known)
}

/// The items of the list under `key`, if there is one.
pub(super) fn items(table: &Fields, key: &str) -> Vec<Entry> {
    table.get(key).map(Entry::list).unwrap_or_default()
}

/// The number under `key`, from 0 to `max`, or 0 if it is left out.
pub(super) fn count(table: &Fields, key: &str, max: u8) -> Result<u8> {
    Ok(table.read(key, |count| count.whole(0..=max))?.unwrap_or(0))
}

/// `{ wood = 2, workers = 1 }` or `"2 wood + 1 worker"`.
pub(super) fn read_goods(entry: &Entry, allowed: &[Good]) -> Result<Goods> {
    if entry.pairs().is_err() {
        return language::read(entry, |words| language::goods_up_to(u8::MAX, words, allowed));
    }
    let fields = fields(entry, allowed)?;
    let mut goods = Goods::NONE;
    for &good in allowed {
        goods[good] = count(&fields, good.as_ref(), u8::MAX)?;
    }
    Ok(goods)
}

/// A state being filled in. Every card that is not yet placed lies in its deck.
pub(super) struct Reader<'a> {
    pub(super) game: &'a Settlers,
    pub(super) state: State,
    /// What the file leaves to chance.
    pub(super) sampled: Vec<&'static str>,
    /// Foundations given only as a number, by seat.
    pub(super) foundations: [u32; SEATS],
}

pub(crate) fn read(rules: &Ruleset, file: &Entry, rng: &mut Rng) -> Result<Position<Settlers>> {
    let top = fields(file, &[&TABLE_KEYS[..], &PLAYER_KEYS].concat())?;
    let rivals = top.get("rivals").map(Entry::items).unwrap_or_default();
    let rivals: Vec<Fields> =
        rivals.iter().map(|rival| fields(rival, &PLAYER_KEYS)).try_collect()?;
    let seats = top.read("players", |players| players.whole(2..=SEATS))?;
    let seats = seats.unwrap_or((rivals.len() + 1).clamp(2, SEATS));
    if rivals.len() >= seats {
        let problem = format!("{} rivals do not fit a table of {seats}", rivals.len());
        return Err(top.need("rivals")?.error(problem));
    }
    let mut game = Settlers::build(rules, Settlers::TABLES[0].name, seats)?;
    if let Some(stands) = top.read("stands", read_stands)? {
        game.market.stands = stands;
    }
    let seat = top.read("seat", |seat| seat.whole(0..=seats - 1))?.unwrap_or(0);
    let empty = file.with(Value::Table(Vec::new())).fields(&PLAYER_KEYS)?;
    // The file lists the players from the viewer on, and `tables` by seat.
    let mut tables = [&top].into_iter().chain(&rivals).pad_using(seats, |_| &empty).collect_vec();
    tables.rotate_right(seat);

    let random = !pick(&Stand::ALL, rng);
    let state = State::bare(game.market.stands.unwrap_or(random));
    let mut reader = Reader { game: &game, state, sampled: Vec::new(), foundations: [0; SEATS] };
    if game.market.stands.is_none() {
        reader.sampled.push("the Entry tile");
    }
    let are_factions_known = reader.factions(&tables, seat, rng)?;
    reader.clock(&top, seat)?;
    for (at, table) in tables.iter().enumerate() {
        reader.player(table, at, at == seat)?;
    }
    reader.common(&tables, seat, rng)?;
    let Reader { state, sampled, .. } = reader;
    if are_factions_known {
        game.numbers.seat_factions = state.players[..seats].iter().map(|p| p.faction).collect();
        game.numbers.lead_faction = None;
    }
    Ok(Position { game, state, seat, sampled })
}

impl Reader<'_> {
    /// Seats the factions, and says whether none had to be sampled.
    fn factions(&mut self, tables: &[&Fields], viewer: usize, rng: &mut Rng) -> Result<bool> {
        let mut chosen = [None; SEATS];
        for (seat, table) in tables.iter().enumerate() {
            // Any faction card that is named implies the faction.
            let cards = ["hand", "empire", "deals", "discards"].map(|key| items(table, key));
            let implied =
                cards.iter().flatten().find_map(|c| self.named(c, |_| true).ok()?.faction);
            let typed = table.read("faction", |name| language::variant(name, &Faction::ALL))?;
            if let Some(faction) = typed.or(implied) {
                if chosen.contains(&Some(faction)) {
                    return Err(table.error(format!("two players are the {faction}")));
                }
                chosen[seat] = Some(faction);
            }
        }
        for (seat, faction) in self.game.numbers.fixed_factions(viewer) {
            if chosen[seat].is_none() && !chosen.contains(&Some(faction)) {
                chosen[seat] = Some(faction);
            }
        }
        let are_known = chosen[..tables.len()].iter().all(Option::is_some);
        if !are_known {
            self.sampled.push("the factions that are not given");
        }
        for seat in 0..tables.len() {
            let free =
                Faction::ALL.into_iter().filter(|&f| !chosen.contains(&Some(f))).collect_vec();
            chosen[seat].get_or_insert_with(|| pick(&free, rng));
        }
        self.game.seat_factions(&mut self.state, &chosen.into_iter().flatten().collect_vec());
        Ok(are_known)
    }

    /// Reads the round, the phase and whose turn it is.
    fn clock(&mut self, top: &Fields, viewer: usize) -> Result<()> {
        let numbers = &self.game.numbers;
        let seats = self.game.seats as u8;
        let state = &mut self.state;
        let mut phases = vec![Phase::Production, Phase::Action, Phase::Over];
        phases.extend((0..numbers.drafts).map(Phase::Draft));
        let mut names = phases.iter().copied().map(phase_name).collect_vec();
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

    /// Reads the middle of the table, and samples all that is left to chance.
    fn common(&mut self, tables: &[&Fields], viewer: usize, rng: &mut Rng) -> Result<()> {
        let game = self.game;
        let top = tables[viewer];
        self.state.common.discards = self.listed(top, "common_discards", 0, Some(Deck::Common))?;
        self.state.offer = self.listed(top, "offer", 0, Some(Deck::Common))?;
        for item in items(top, "removed") {
            self.take_any(&item)?;
        }
        top.read("pending", |pending| self.pending(pending))?;
        self.known_cards(tables, viewer)?;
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
        for (seat, deck) in (0..game.seats).cartesian_product(Deck::BOTH) {
            let needed = state.hidden(seat, deck)
                + if deck == Deck::Common { offer + foundations } else { 0 };
            let left = state.stack_mut(seat, deck).deck.len();
            if needed > left {
                let cards = text::counted(needed, &format!("unnamed {deck} card"));
                let problem = format!("the position has {cards}, but only {left} are left");
                return Err(top.error(problem));
            }
        }
        game.determinise(state, viewer, rng);
        for _ in 0..offer {
            state.offer.put(game.sample(Faction::ANY, &mut state.common.deck, rng));
        }
        for (player, count) in state.players.iter_mut().zip(self.foundations) {
            for _ in 0..count {
                player.foundations.put(game.sample(Faction::ANY, &mut state.common.deck, rng));
            }
        }
        if offer > 0 {
            self.sampled.push("the draft");
        }
        if state.phase == Phase::Production && state.step == TurnStep::Turn {
            return Err(top.error("Production has no decision unless `[pending]` names one"));
        }
        if state.phase != Phase::Over && game.legal(state).is_empty() {
            let problem =
                "the seat to move has nothing to choose from; check `pending` and `offer`";
            return Err(top.error(problem));
        }
        Ok(())
    }
}
