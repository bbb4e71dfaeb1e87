//! The numbers and cards of a ruleset, for one number of seats.

use std::sync::LazyLock;

use innsight::games::Settlers;
use innsight::{Result, Ruleset, Tabletop};

use super::cards::{Card, DECKS, Gain};
use super::goods::{Good, Goods};
use super::language;
use super::market::{Stand, Tariff, Trade};

/// A ruleset cannot list its cards, so their names and order come from the file.
static CARD_FILE: LazyLock<toml::Table> = LazyLock::new(|| {
    include_str!("../../../crates/settlers/data/settlers-cards.toml")
        .parse()
        .expect("the card file is TOML")
});

#[derive(Debug, Clone)]
pub struct Faction {
    /// An index into [`DECKS`].
    pub deck: usize,
    pub produces: Gain,
    pub stores: Good,
    pub has_samurai: bool,
}

/// Who may visit the market.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    All,
    Lead,
    Nobody,
}

#[derive(Debug, Clone)]
pub struct Rules {
    pub seats: usize,
    pub rounds: usize,
    pub peaceful: bool,
    pub action_limit: usize,
    /// `None` if there is no limit.
    pub bank_limit: Option<usize>,
    pub faction_reshuffle: bool,
    pub gold_replaces_held: bool,

    /// In card order.
    pub cards: Vec<Card>,
    pub factions: Vec<Faction>,
    /// These two hold indices into `factions`.
    pub seat_factions: Vec<usize>,
    pub lead_faction: Option<usize>,
    /// The lead seat's extra card, as an index into `cards`.
    pub gift: Option<usize>,

    pub hand_common: usize,
    pub hand_faction: usize,
    pub lookout_common: usize,
    pub lookout_faction: usize,
    pub drafts: usize,
    pub spare_cards: usize,

    pub deal_cost: Goods,
    pub hire_workers: usize,
    pub samurai_workers: usize,
    pub raze_hand: usize,
    pub raze_rival: usize,
    pub raze_guarded: usize,
    pub owner_gets: Gain,
    pub faction_owner_paid: bool,
    pub faction_from_hand: bool,
    pub common_score: usize,
    pub faction_score: usize,

    pub twice_in_a_turn: bool,
    pub twice_paid_together: bool,
    pub pick_returns: bool,
    pub discard_razes: bool,
    /// Whether a shared deal pays the goods of its marker, and not those of the location.
    pub marker_yields: bool,
    pub rival_picks_discard: bool,

    /// `None` if a random tile becomes the Entry.
    pub stands: Option<Vec<Stand>>,
    pub access: Access,
    /// The seats that are kept to the strategy `no-market`.
    pub abstainers: Vec<usize>,
    /// `None` if the market opens in every round.
    pub market_round: Option<usize>,
    pub entry_workers: usize,
    pub trades: Vec<Trade>,
}

impl Rules {
    pub fn shipped(seats: usize) -> Self {
        let ruleset = Settlers::ruleset().expect("the shipped rules load");
        Self::new(&ruleset, &[], seats).expect("the shipped rules are complete")
    }

    /// Reads a ruleset that the engine accepts. `added` names the cards that it has beyond the
    /// shipped ones, as `DECK.NAME`, in the order in which they were added.
    pub fn new(ruleset: &Ruleset, added: &[&str], seats: usize) -> Result<Self> {
        let read = Reader(ruleset);
        let peaceful = read.flag("peaceful")?;
        let factions = &DECKS[1..];
        let fixed = ruleset.get("factions.seats")?.list();
        let lead = read.text("factions.lead")?;
        let access = ruleset.get("market.access")?.choice(&["all", "lead", "none"])?;
        let cards = read.cards(added)?;
        let gift = read.text("gift.card")?;
        Ok(Self {
            seats,
            rounds: read.number("rounds")?,
            peaceful,
            action_limit: read.number("action_limit")?,
            bank_limit: Some(read.number("bank_limit")?).filter(|&limit| limit > 0),
            faction_reshuffle: read.flag("deck.faction_reshuffle")?,
            gold_replaces_held: read.flag("gold.replaces_held")?,
            gift: cards.iter().position(|card| card.name == gift),
            cards,
            factions: (1..DECKS.len()).map(|deck| read.faction(deck)).collect::<Result<_>>()?,
            seat_factions: fixed.iter().map(|name| name.choice(factions)).collect::<Result<_>>()?,
            lead_faction: factions.iter().position(|&name| name == lead),
            hand_common: read.number("hand.common")?,
            hand_faction: read.number("hand.faction")?,
            lookout_common: if peaceful { read.number("lookout.peaceful_cards")? } else { 0 },
            lookout_faction: read.number("lookout.faction_cards")?,
            drafts: read.number("lookout.drafts")?,
            spare_cards: read.number("lookout.spare_cards")?,
            deal_cost: language::goods(&read.text("deal.cost")?),
            hire_workers: read.number("hire.workers")?,
            samurai_workers: read.number("samurai.workers")?,
            raze_hand: read.number("raze.hand")?,
            raze_rival: read.number("raze.rival")?,
            raze_guarded: read.number("raze.guarded")?,
            owner_gets: language::gain(&read.text("raze.owner_gets")?),
            faction_owner_paid: read.flag("raze.faction_owner_paid")?,
            faction_from_hand: read.flag("raze.faction_from_hand")?,
            common_score: read.number("score.common")?,
            faction_score: read.number("score.faction")?,
            twice_in_a_turn: read.flag("effects.twice_in_a_turn")?,
            twice_paid_together: read.flag("effects.twice_paid_together")?,
            pick_returns: read.flag("effects.pick_returns")?,
            discard_razes: read.flag("effects.discard_razes")?,
            marker_yields: read.text("effects.shared_deal_yields")? == "marker",
            rival_picks_discard: read.flag("effects.rival_picks_discard")?,
            stands: read.stands()?,
            access: [Access::All, Access::Lead, Access::Nobody][access],
            abstainers: Vec::new(),
            market_round: Some(read.number("market.round")?).filter(|&round| round > 0),
            entry_workers: read.number("market.entry_workers")?,
            trades: read.tariff()?.trades(),
        })
    }

    /// The names of the shipped cards of one deck, in card order.
    pub fn shipped_cards(deck: &str) -> Vec<&'static str> {
        let cards = CARD_FILE["card"][deck].as_table().expect("a deck is a table");
        cards.keys().map(String::as_str).collect()
    }

    /// Every copy of every card of one deck.
    pub fn deck(&self, deck: usize) -> Vec<&Card> {
        let cards = self.cards.iter().filter(|card| card.deck == deck);
        cards.flat_map(|card| std::iter::repeat_n(card, card.copies)).collect()
    }
}

struct Reader<'a>(&'a Ruleset);

impl Reader<'_> {
    fn number(&self, key: &str) -> Result<usize> {
        self.0.get(key)?.whole(0..=usize::MAX)
    }

    fn flag(&self, key: &str) -> Result<bool> {
        self.0.get(key)?.flag()
    }

    fn text(&self, key: &str) -> Result<String> {
        self.0.get(key)?.text()
    }

    fn faction(&self, deck: usize) -> Result<Faction> {
        let key = |field| format!("faction.{}.{field}", DECKS[deck]);
        Ok(Faction {
            deck,
            produces: language::gain(&self.text(&key("produces"))?),
            stores: Good::named(&self.text(&key("stores"))?),
            has_samurai: self.flag(&key("samurai"))?,
        })
    }

    fn stands(&self) -> Result<Option<Vec<Stand>>> {
        let list = self.0.get("market.stands")?.list();
        let names: Vec<String> = list.iter().map(|name| name.text()).collect::<Result<_>>()?;
        let is_named = |stand: &Stand| names == ["all"] || names.contains(&stand.to_string());
        Ok((names != ["random"]).then(|| Stand::ALL.into_iter().filter(is_named).collect()))
    }

    fn tariff(&self) -> Result<Tariff> {
        let each = |what| -> Result<Vec<usize>> {
            Stand::ALL.iter().map(|stand| self.number(&format!("market.{stand}_{what}"))).collect()
        };
        Ok(Tariff {
            pays: each("pays")?,
            gives: each("gives")?,
            wrestling_cost: Good::named(&self.text("market.wrestling_cost")?),
            merchant_mixed: self.flag("market.merchant_mixed")?,
            gold_is_wild: self.flag("market.gold_is_wild")?,
        })
    }

    fn cards(&self, added: &[&str]) -> Result<Vec<Card>> {
        let mut cards = Vec::new();
        for (deck, deck_name) in DECKS.into_iter().enumerate() {
            let added =
                added.iter().filter_map(|key| key.strip_prefix(deck_name)?.strip_prefix('.'));
            for name in Rules::shipped_cards(deck_name).into_iter().chain(added) {
                let card = self.card(cards.len(), deck, name)?;
                if card.copies > 0 {
                    cards.push(card);
                }
            }
        }
        Ok(cards)
    }

    fn card(&self, index: usize, deck: usize, name: &str) -> Result<Card> {
        let key = |field: &str| format!("card.{}.{name}.{field}", DECKS[deck]);
        let field = |field| self.0.get(&key(field)).map_or(Ok(String::new()), |value| value.text());
        let ability = match field("kind")?.as_str() {
            "production" => language::production(&field("produces")?),
            _ => language::effect(&field("effect")?),
        };
        Ok(Card {
            index,
            name: name.into(),
            deck,
            copies: self.number(&key("copies"))?,
            colours: language::colours(&field("colours")?),
            cost: language::goods(&field("cost")?),
            raze: language::gain(&field("raze")?),
            deal: language::gain(&field("deal")?),
            bonus: language::gain(&field("bonus")?),
            ability,
        })
    }
}
