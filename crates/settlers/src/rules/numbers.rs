//! The base game's numbers, checked against what a state can hold.

use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};

use super::{Card, Cards, Faction, Good, Goods, Kind, Pile, language};

/// The most rounds in a game.
const MAX_ROUNDS: u8 = 10;

/// A faction's board.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Board {
    pub(crate) produces: Goods,
    /// Any count marks a good as stored.
    pub(crate) stores: Goods,
    pub(crate) samurai: bool,
}

/// How the cards' effects are read. `data/settlers.toml` explains each.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Readings {
    pub(crate) twice_in_a_turn: bool,
    pub(crate) twice_paid_together: bool,
    pub(crate) pick_returns: bool,
    pub(crate) discard_razes: bool,
    /// Whether a shared deal is an ordinary deal of its marker.
    pub(crate) marker_yields: bool,
    pub(crate) rival_picks_discard: bool,
}

impl Readings {
    fn read(rules: &Ruleset) -> Result<Self> {
        let rule = |key: &str| rules.get(&format!("effects.{key}"));
        Ok(Self {
            twice_in_a_turn: rule("twice_in_a_turn")?.flag()?,
            twice_paid_together: rule("twice_paid_together")?.flag()?,
            pick_returns: rule("pick_returns")?.flag()?,
            discard_razes: rule("discard_razes")?.flag()?,
            marker_yields: rule("shared_deal_yields")?
                .one_of(&[("location", false), ("marker", true)])?,
            rival_picks_discard: rule("rival_picks_discard")?.flag()?,
        })
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Numbers {
    pub(crate) rounds: u8,
    pub(crate) peaceful: bool,
    pub(crate) action_limit: u8,
    pub(crate) bank_limit: Option<u8>,
    pub(crate) faction_reshuffle: bool,
    /// Whether gold may pay for a resource that is held.
    pub(crate) gold_replaces_held: bool,
    /// The starting hand, by deck.
    pub(crate) hand: [u8; 2],
    /// What each player draws as a round opens, by deck.
    pub(crate) lookout: [u8; 2],
    pub(crate) drafts: u8,
    pub(crate) spare_cards: u8,
    pub(crate) deal_cost: Goods,
    pub(crate) hire_workers: u8,
    pub(crate) samurai_workers: u8,
    pub(crate) raze_hand: u8,
    pub(crate) raze_rival: u8,
    pub(crate) raze_guarded: u8,
    /// The cards that can be razed from the hand, if they have raze goods.
    pub(crate) razed_from_hand: Pile,
    /// What the owner of a razed location receives, by its deck.
    pub(crate) owner_gets: [Goods; 2],
    /// Points for a location, by its deck.
    pub(crate) location_points: [u8; 2],
    pub(crate) boards: [Board; Faction::ALL.len()],
    pub(crate) lead_faction: Option<Faction>,
    /// The factions of the first seats.
    pub(crate) seat_factions: Vec<Faction>,
    /// Cards that the lead seat starts with.
    pub(crate) gifts: Vec<Kind>,
    pub(crate) readings: Readings,
}

impl Numbers {
    pub(crate) fn read(rules: &Ruleset, cards: &Cards, seats: usize) -> Result<Self> {
        let whole = |key: &str, low: u8, high: u8| rules.get(key)?.whole(low..=high);
        let mut boards = [Board::default(); Faction::ALL.len()];
        for (board, faction) in boards.iter_mut().zip(Faction::ALL) {
            *board = Board {
                produces: goods(rules, &format!("faction.{faction}.produces"), Good::GAINED)?,
                stores: goods(rules, &format!("faction.{faction}.stores"), &Good::SPENT)?,
                samurai: rules.get(&format!("faction.{faction}.samurai"))?.flag()?,
            };
        }
        let peaceful = rules.get("peaceful")?.flag()?;
        let owner_gets = goods(rules, "raze.owner_gets", &Good::HELD)?;
        let both_paid = rules.get("raze.faction_owner_paid")?.flag()?;
        let razes_faction_cards = rules.get("raze.faction_from_hand")?.flag()?;
        let (mut lead_faction, seat_factions) = factions(rules, seats)?;
        let gifts = gifts(rules.get("gift.card")?, cards)?;
        for faction in gifts.iter().filter_map(|card| card.faction) {
            if !seat_factions.is_empty() || *lead_faction.get_or_insert(faction) != faction {
                return Err(rules.get("gift.card")?.error(format!(
                    "this card makes the lead seat the {faction}; drop `factions.lead`, `factions.seats` and the cards of other factions"
                )));
            }
        }
        Ok(Self {
            rounds: whole("rounds", 1, MAX_ROUNDS)?,
            peaceful,
            action_limit: whole("action_limit", 1, u8::MAX)?,
            bank_limit: Some(whole("bank_limit", 0, u8::MAX)?).filter(|&limit| limit > 0),
            faction_reshuffle: rules.get("deck.faction_reshuffle")?.flag()?,
            gold_replaces_held: rules.get("gold.replaces_held")?.flag()?,
            hand: [whole("hand.common", 0, 10)?, whole("hand.faction", 0, 10)?],
            lookout: [
                whole("lookout.peaceful_cards", 0, 10)? * u8::from(peaceful),
                whole("lookout.faction_cards", 0, 10)?,
            ],
            drafts: whole("lookout.drafts", 0, 4)?,
            spare_cards: whole("lookout.spare_cards", 0, 10)?,
            deal_cost: goods(rules, "deal.cost", &Good::SPENT)?,
            hire_workers: whole("hire.workers", 1, 10)?,
            samurai_workers: whole("samurai.workers", 1, 10)?,
            raze_hand: whole("raze.hand", 1, 10)?,
            raze_rival: whole("raze.rival", 1, 10)?,
            raze_guarded: whole("raze.guarded", 0, 10)?,
            razed_from_hand: if razes_faction_cards { Pile::ALL } else { Pile::COMMON },
            owner_gets: [owner_gets, if both_paid { owner_gets } else { Goods::NONE }],
            location_points: [whole("score.common", 0, 10)?, whole("score.faction", 0, 10)?],
            boards,
            lead_faction,
            seat_factions,
            gifts: gifts.iter().map(|card| card.kind).collect(),
            readings: Readings::read(rules)?,
        })
    }

    /// Each seat whose faction the rules fix, with that faction.
    pub(crate) fn fixed_factions(&self, lead: usize) -> impl Iterator<Item = (usize, Faction)> {
        let first_seats = self.seat_factions.iter().copied().enumerate();
        first_seats.chain(self.lead_faction.map(|faction| (lead, faction)))
    }

    #[inline]
    pub(crate) fn board(&self, faction: Faction) -> &Board {
        &self.boards[faction as usize]
    }
}

fn goods(rules: &Ruleset, key: &str, allowed: &[Good]) -> Result<Goods> {
    language::read(rules.get(key)?, |words| language::goods(words, allowed))
}

/// The faction of the lead seat, and those of the first seats, where the rules fix them.
fn factions(rules: &Ruleset, seats: usize) -> Result<(Option<Faction>, Vec<Faction>)> {
    let choices = [&["random"][..], &Faction::ALL.map(<&str>::from)].concat();
    let lead = language::choice(rules.get("factions.lead")?, &choices)?.checked_sub(1);
    let list = rules.get("factions.seats")?;
    let mut fixed = Vec::new();
    for entry in list.list() {
        let faction = language::variant(&entry, &Faction::ALL)?;
        if fixed.contains(&faction) {
            return Err(list.error(format!("only one seat can be the {faction}")));
        }
        fixed.push(faction);
    }
    if fixed.len() > seats {
        let named = text::counted(fixed.len(), "faction");
        return Err(list.error(format!("it names {named} for {seats} seats")));
    }
    if lead.is_some() && !fixed.is_empty() {
        return Err(list.error("this cannot be combined with `factions.lead`; keep one"));
    }
    Ok((lead.map(|faction| Faction::ALL[faction]), fixed))
}

fn gifts<'a>(entry: &Entry, cards: &'a Cards) -> Result<Vec<&'a Card>> {
    let mut gifts: Vec<&Card> = Vec::new();
    for item in entry.list() {
        if text::fold(&item.text()?) == "none" {
            continue;
        }
        let named = cards.named(&item)?;
        let [card] = named[..] else {
            let names = text::and_list(named.iter().map(|card| format!("`{}`", card.name)));
            return Err(entry.error(format!("{names} have that name; name one of them")));
        };
        gifts.push(card);
        if gifts.iter().filter(|gift| gift.kind == card.kind).count() > card.lane.len() as usize {
            return Err(entry.error(format!("there are not so many copies of `{}`", card.name)));
        }
    }
    Ok(gifts)
}
