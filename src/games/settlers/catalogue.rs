//! Every card of a ruleset, checked and compiled into masks.

use std::collections::HashMap;
use std::ops::Index;

use super::card::{COLOURS, Card, Effect, Kind};
use super::goods::{Good, Goods};
use super::language;
use super::pile::{COMMON_CARDS, FACTION_CARDS, Pile};
use super::tariff::Tariff;
use crate::input::{Entry, Value};
use crate::rules::{Provenance, Rule, Ruleset};
use crate::{Result, text};

pub(super) const FACTIONS: [&str; 4] = ["barbarians", "japanese", "romans", "egyptians"];
/// Room for different cards, in all decks together.
pub(super) const KINDS: usize = 152;
/// Room for different action locations.
pub(super) const ACTIONS: usize = 80;

const DECKS: [&str; 5] = ["common", FACTIONS[0], FACTIONS[1], FACTIONS[2], FACTIONS[3]];
const FIELDS: [&str; 9] =
    ["copies", "kind", "colours", "cost", "raze", "deal", "produces", "bonus", "effect"];
const SORTS: [&str; 3] = ["production", "action", "feature"];
const NAME_CHARS: usize = 30;

/// The cards that one faction can hold: the common ones and its own.
#[derive(Debug, Clone)]
pub(super) struct Shelf {
    kind_at: [Kind; 128],
    /// The first copy of each card.
    starts: Pile,
    pub(super) all: Pile,
    pub(super) production: Pile,
    /// Production that a `repeat` may choose.
    pub(super) repeatable: Pile,
    pub(super) actions: Pile,
    pub(super) twice: Pile,
    pub(super) triggers: Pile,
    pub(super) stores: Pile,
    pub(super) razeable: Pile,
    pub(super) deals: Pile,
    pub(super) builds: Tariff,
    pub(super) uses: Tariff,
    pub(super) colours: [Pile; COLOURS.len()],
}

impl Shelf {
    fn new(cards: &[Card], faction: u8) -> Self {
        let own = || cards.iter().filter(|card| card.faction.is_none_or(|f| f == faction));
        let mask = |test: &dyn Fn(&Card) -> bool| {
            own().filter(|card| test(card)).fold(Pile::EMPTY, |mask, card| mask | card.lane)
        };
        let mut kind_at = [0; 128];
        for card in own() {
            kind_at[card.lane.first()..][..card.lane.len() as usize].fill(card.kind);
        }
        Self {
            kind_at,
            starts: own().fold(Pile::EMPTY, |starts, card| starts | (card.lane - card.lane.rest())),
            all: mask(&|_| true),
            production: mask(&|card| matches!(card.effect, Effect::Produce(_) | Effect::Either(_))),
            repeatable: mask(&|card| match card.effect {
                Effect::Produce(gain) => !gain.gives(Good::Repeat),
                Effect::Either(gains) => !gains.iter().any(|gain| gain.gives(Good::Repeat)),
                _ => false,
            }),
            actions: mask(&|card| matches!(card.effect, Effect::Action { .. })),
            twice: mask(&|card| matches!(card.effect, Effect::Action { twice: true, .. })),
            triggers: mask(&|card| matches!(card.effect, Effect::Trigger { .. })),
            stores: mask(&|card| matches!(card.effect, Effect::Store(_))),
            razeable: mask(&|card| !card.raze.is_empty()),
            builds: Tariff::new(|card| card.cost, mask),
            uses: Tariff::new(Card::cost_of_use, mask),
            deals: mask(&|card| !card.deal.is_empty()),
            colours: std::array::from_fn(|colour| mask(&|card| card.colours >> colour & 1 == 1)),
        }
    }

    #[inline]
    pub(super) fn one_of_each(&self, pile: Pile) -> Pile {
        pile.one_of_each(self.starts)
    }

    #[inline]
    pub(super) fn kind_at(&self, bit: usize) -> Kind {
        self.kind_at[bit]
    }
}

#[derive(Debug, Clone)]
pub(super) struct Catalogue {
    /// Deck by deck, each in the order of the ruleset.
    pub(super) all: Vec<Card>,
    /// The action locations, by [`Card::action`].
    pub(super) actions: Vec<Kind>,
    shelves: [Shelf; FACTIONS.len()],
}

/// The rules under one `card.<deck>.<name>`.
struct Draft<'a> {
    deck: usize,
    name: &'a str,
    rules: Vec<(&'a str, &'a Rule)>,
}

impl Catalogue {
    pub(super) fn read(rules: &Ruleset) -> Result<Self> {
        let drafts = drafts(rules)?;
        let (mut all, mut actions) = (Vec::<Card>::new(), Vec::new());
        let mut filled = [0; DECKS.len()];
        for draft in &drafts {
            let (mut card, copies) = draft.card(&drafts)?;
            if copies == 0 {
                continue;
            }
            let (start, room) =
                if draft.deck == 0 { (0, COMMON_CARDS) } else { (COMMON_CARDS, FACTION_CARDS) };
            let is_action = matches!(card.effect, Effect::Action { .. });
            // The card to blame is one that the user added or multiplied.
            let full = |what: String, deck: Option<usize>| {
                let suspects = drafts.iter().filter(|d| deck.is_none_or(|deck| d.deck == deck));
                let culprit = suspects.rev().find(|d| d.has_more_copies()).unwrap_or(draft);
                Err(culprit.place().error(format!("{what}; remove a card with `copies = 0`")))
            };
            if all.iter().any(|other| other.name == card.name) {
                let problem = format!("two decks have a card named `{}`", card.name);
                return Err(draft.place().error(problem));
            } else if filled[draft.deck] + copies > room {
                let name = DECKS[draft.deck];
                return full(
                    format!("the {name} deck holds at most {room} cards"),
                    Some(draft.deck),
                );
            } else if all.len() == KINDS {
                return full(format!("there is room for {KINDS} different cards"), None);
            } else if is_action && actions.len() == ACTIONS {
                return full(
                    format!("there is room for {ACTIONS} different action locations"),
                    None,
                );
            }
            card.kind = all.len() as Kind;
            card.lane = Pile::lane(start + filled[draft.deck], copies);
            filled[draft.deck] += copies;
            if is_action {
                card.action = actions.len() as u8;
                actions.push(card.kind);
            }
            all.push(card);
        }
        let shelves = std::array::from_fn(|faction| Shelf::new(&all, faction as u8));
        Ok(Self { all, actions, shelves })
    }

    #[inline]
    pub(super) fn shelf(&self, faction: u8) -> &Shelf {
        &self.shelves[usize::from(faction) % FACTIONS.len()]
    }

    /// Each different card in a pile that `faction` holds.
    #[inline]
    pub(super) fn kinds(&self, faction: u8, pile: Pile) -> impl Iterator<Item = &Card> {
        self.copies(faction, self.shelf(faction).one_of_each(pile))
    }

    /// Each card in a pile that `faction` holds, once for every copy.
    #[inline]
    pub(super) fn copies(&self, faction: u8, mut pile: Pile) -> impl Iterator<Item = &Card> {
        let shelf = self.shelf(faction);
        std::iter::from_fn(move || {
            let bit = (!pile.is_empty()).then(|| pile.first())?;
            pile = pile.rest();
            Some(&self[shelf.kind_at(bit)])
        })
    }

    /// Adds every card of `cards` to `pile`.
    #[inline]
    pub(super) fn pour(&self, faction: u8, cards: Pile, pile: &mut Pile) {
        self.copies(faction, cards).for_each(|card| pile.put(card.lane));
    }
}

impl Index<Kind> for Catalogue {
    type Output = Card;

    #[inline]
    fn index(&self, kind: Kind) -> &Card {
        &self.all[usize::from(kind)]
    }
}

/// Groups the card rules by card.
fn drafts(rules: &Ruleset) -> Result<Vec<Draft<'_>>> {
    let (mut drafts, mut index) = (Vec::new(), HashMap::new());
    for rule in rules.iter().filter(|rule| Ruleset::is_card(rule)) {
        let [_, deck, name, field] = rule.key.split('.').collect::<Vec<_>>()[..] else {
            return Err(rule.value.error("a card's rule is named card.<deck>.<name>.<field>"));
        };
        let deck = rule.value.with(Value::Text(deck.into())).choice(&DECKS)?;
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_plain || !(1..=NAME_CHARS).contains(&name.chars().count()) {
            let problem = format!("a card's name is 1 to {NAME_CHARS} letters, digits and `_`");
            return Err(rule.value.error(problem));
        }
        let at = *index.entry((deck, name)).or_insert_with(|| {
            drafts.push(Draft { deck, name, rules: Vec::new() });
            drafts.len() - 1
        });
        drafts[at].rules.push((field, rule));
    }
    drafts.sort_by_key(|draft| draft.deck);
    Ok(drafts)
}

impl Draft<'_> {
    /// Whether the user set its `copies`, other than to remove it.
    fn has_more_copies(&self) -> bool {
        self.rules.iter().any(|&(field, rule)| {
            field == "copies"
                && rule.provenance == Provenance::User
                && rule.value.whole(0..=0).is_err()
        })
    }

    /// The card as a table, placed where it was last changed.
    fn place(&self) -> Entry {
        let latest = self.rules.iter().map(|&(_, rule)| rule).max_by_key(|rule| rule.provenance);
        let fields = self.rules.iter().map(|&(field, rule)| (field.into(), rule.value.clone()));
        let mut table =
            latest.unwrap_or(self.rules[0].1).value.with(Value::Table(fields.collect()));
        table.key = format!("card.{}.{}", DECKS[self.deck], self.name).into();
        table
    }

    /// The card, without its place in the catalogue, and its number of copies.
    fn card(&self, others: &[Self]) -> Result<(Card, u32)> {
        let fields = self.place().fields(&FIELDS)?;
        let (Some(copies), Some(sort)) = (fields.get("copies"), fields.get("kind")) else {
            let known = others.iter().filter(|o| o.deck == self.deck && o.name != self.name);
            let known: Vec<&str> = known.map(|other| other.name).collect();
            return Err(fields.error(format!(
                "a new card needs `copies` and `kind`; to change a card that exists, {}",
                text::suggest(self.name, &known)
            )));
        };
        let income = |key| fields.read(key, |entry| language::read(entry, language::income));
        let effect = |key, parser: fn(&[&str]) -> Result<Effect, String>| {
            Ok(fields.read(key, |entry| language::read(entry, parser))?.unwrap_or(Effect::None))
        };
        let produces: Result<Effect> = effect("produces", language::production);
        let sort = SORTS[language::choice(sort, &SORTS)?];
        let effect = match (sort, produces?, effect("effect", language::effect)?) {
            ("production", effect, Effect::None) if effect != Effect::None => effect,
            ("action", Effect::None, effect @ Effect::Action { .. }) => effect,
            ("feature", Effect::None, effect) if !matches!(effect, Effect::Action { .. }) => effect,
            _ => {
                return Err(fields.error(match sort {
                    "production" => "a production location needs `produces`, and no `effect`",
                    "action" => "an action location needs a `spend` effect, and no `produces`",
                    _ => "a feature location can have neither `produces` nor a `spend` effect",
                }));
            }
        };
        let payable = [&Good::SPENT[..], &[Good::Location]].concat();
        let cost = |entry: &Entry| language::read(entry, |words| language::goods(words, &payable));
        let colours = fields.read("colours", |entry| language::read(entry, language::colours))?;
        let bonus = fields.read("bonus", |entry| language::read(entry, language::gain))?;
        let card = Card {
            name: self.name.into(),
            kind: 0,
            faction: self.deck.checked_sub(1).map(|faction| faction as u8),
            lane: Pile::EMPTY,
            colours: colours.unwrap_or(0),
            cost: fields.read("cost", cost)?.unwrap_or(Goods::NONE),
            raze: income("raze")?.unwrap_or(Goods::NONE),
            deal: income("deal")?.unwrap_or(Goods::NONE),
            bonus: bonus.unwrap_or_default(),
            effect,
            action: 0,
            stand_in: self.rules.iter().any(|(_, rule)| rule.provenance.is_uncertain()),
        };
        if card.faction.is_none() && !card.deal.is_empty() {
            return Err(fields.error("only a faction card can have a `deal`"));
        }
        Ok((card, copies.whole(0..=FACTION_CARDS)?))
    }
}
