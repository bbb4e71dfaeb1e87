//! The base game's numbers, checked against what a state can hold.

use super::catalogue::FACTIONS;
use super::goods::{Good, Goods};
use super::language;
use crate::rules::Ruleset;
use crate::{Result, text};

/// The most rounds in a game.
pub(super) const ROUNDS: usize = 10;

/// A faction's board.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Board {
    pub(super) produces: Goods,
    /// Any count marks a good as stored.
    pub(super) stores: Goods,
    pub(super) samurai: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Numbers {
    pub(super) rounds: u8,
    pub(super) peaceful: bool,
    pub(super) action_limit: u8,
    /// The starting hand, by deck.
    pub(super) hand: [u8; 2],
    /// What each player draws as a round opens, by deck.
    pub(super) lookout: [u8; 2],
    pub(super) drafts: u8,
    pub(super) spare_cards: u8,
    pub(super) deal_cost: Goods,
    pub(super) hire_workers: u8,
    pub(super) samurai_workers: u8,
    pub(super) raze_hand: u8,
    pub(super) raze_rival: u8,
    pub(super) raze_guarded: u8,
    /// What the owner of a razed location receives, by its deck.
    pub(super) owner_gets: [Goods; 2],
    /// Points for a location, by its deck.
    pub(super) location_points: [u8; 2],
    pub(super) boards: [Board; FACTIONS.len()],
    pub(super) lead_faction: Option<u8>,
    /// The factions of the first seats.
    pub(super) seat_factions: Vec<u8>,
}

impl Numbers {
    pub(super) fn read(rules: &Ruleset, seats: usize) -> Result<Self> {
        let whole = |key: &str, low: u8, high: u8| rules.get(key)?.whole(low..=high);
        let goods = |key: &str, allowed: &[Good]| {
            language::read(rules.get(key)?, |words| language::goods(words, allowed))
        };
        let mut boards = [Board::default(); FACTIONS.len()];
        for (board, name) in boards.iter_mut().zip(FACTIONS) {
            let produces = rules.get(&format!("faction.{name}.produces"))?;
            *board = Board {
                produces: language::read(produces, language::income)?,
                stores: goods(&format!("faction.{name}.stores"), &Good::SPENT)?,
                samurai: rules.get(&format!("faction.{name}.samurai"))?.flag()?,
            };
        }
        let peaceful = rules.get("peaceful")?.flag()?;
        let owner_gets = goods("raze.owner_gets", &Good::HELD)?;
        let both_paid = rules.get("raze.faction_owner_paid")?.flag()?;
        let (lead_faction, seat_factions) = factions(rules, seats)?;
        Ok(Self {
            rounds: whole("rounds", 1, ROUNDS as u8)?,
            peaceful,
            action_limit: whole("action_limit", 1, u8::MAX)?,
            hand: [whole("hand.common", 0, 10)?, whole("hand.faction", 0, 10)?],
            lookout: [
                whole("lookout.peaceful_cards", 0, 10)? * u8::from(peaceful),
                whole("lookout.faction_cards", 0, 10)?,
            ],
            drafts: whole("lookout.drafts", 0, 4)?,
            spare_cards: whole("lookout.spare_cards", 0, 10)?,
            deal_cost: goods("deal.cost", &Good::SPENT)?,
            hire_workers: whole("hire.workers", 1, 10)?,
            samurai_workers: whole("samurai.workers", 1, 10)?,
            raze_hand: whole("raze.hand", 1, 10)?,
            raze_rival: whole("raze.rival", 1, 10)?,
            raze_guarded: whole("raze.guarded", 0, 10)?,
            owner_gets: [owner_gets, if both_paid { owner_gets } else { Goods::NONE }],
            location_points: [whole("score.common", 0, 10)?, whole("score.faction", 0, 10)?],
            boards,
            lead_faction,
            seat_factions,
        })
    }

    #[inline]
    pub(super) fn board(&self, faction: u8) -> &Board {
        &self.boards[usize::from(faction) % FACTIONS.len()]
    }
}

fn factions(rules: &Ruleset, seats: usize) -> Result<(Option<u8>, Vec<u8>)> {
    let choices = [&["random"][..], &FACTIONS].concat();
    let lead = language::choice(rules.get("factions.lead")?, &choices)?.checked_sub(1);
    let list = rules.get("factions.seats")?;
    let mut fixed = Vec::new();
    for entry in list.list() {
        let faction = language::choice(&entry, &FACTIONS)?;
        if fixed.contains(&(faction as u8)) {
            return Err(list.error(format!("only one seat can be the {}", FACTIONS[faction])));
        }
        fixed.push(faction as u8);
    }
    if fixed.len() > seats {
        let named = text::counted(fixed.len(), "faction");
        return Err(list.error(format!("it names {named} for {seats} seats")));
    }
    if lead.is_some() && !fixed.is_empty() {
        return Err(list.error("this cannot be combined with `factions.lead`; keep one"));
    }
    Ok((lead.map(|faction| faction as u8), fixed))
}
