//! Every card of a ruleset, compiled into masks.

use std::ops::Index;

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;

use super::{ActionId, Card, Colour, Costs, Effect, Faction, Kind, Pile, When, language};

/// Room for different cards, in all decks together.
pub(crate) const KINDS: usize = 152;
/// Room for different action locations.
pub(crate) const ACTIONS: usize = 80;

/// The cards that one faction's piles can hold, by what they do: the common ones and its own.
#[derive(Debug, Clone)]
pub(crate) struct Masks {
    kind_at: [Kind; u128::BITS as usize],
    /// The first copy of each card.
    starts: Pile,
    pub(crate) all: Pile,
    pub(crate) production: Pile,
    /// Production that a `repeat` may choose.
    pub(crate) repeatable: Pile,
    pub(crate) actions: Pile,
    pub(crate) twice: Pile,
    /// Actions that need more than their named goods.
    pub(crate) conditional: Pile,
    pub(crate) triggers: Pile,
    pub(crate) hire_triggers: Pile,
    pub(crate) stores: Pile,
    pub(crate) sellers: Pile,
    pub(crate) banks: Pile,
    pub(crate) razeable: Pile,
    pub(crate) deals: Pile,
    pub(crate) builds: Costs,
    pub(crate) uses: Costs,
    colours: [Pile; Colour::ALL.len()],
}

/// Every copy of those `cards` that pass `test`.
pub(super) fn lanes(cards: &[&Card], test: impl Fn(&Card) -> bool) -> Pile {
    cards.iter().filter(|card| test(card)).fold(Pile::EMPTY, |all, card| all | card.lane)
}

impl Masks {
    fn new(cards: &[Card], faction: Faction) -> Self {
        let own: Vec<&Card> = cards.iter().filter(|card| card.belongs_with(faction)).collect();
        let mut kind_at = [Kind::default(); u128::BITS as usize];
        let mut starts = Pile::EMPTY;
        for card in &own {
            starts.put(card.lane);
            kind_at[card.lane.first()..][..card.lane.len() as usize].fill(card.kind);
        }
        Self {
            kind_at,
            starts,
            all: lanes(&own, |_| true),
            production: lanes(&own, |card| card.effect.is_production()),
            repeatable: lanes(&own, |card| card.effect.is_repeatable()),
            actions: lanes(&own, |card| card.uses() > 0),
            twice: lanes(&own, |card| card.uses() > 1),
            conditional: lanes(&own, |card| card.activation().is_some_and(|a| !a.is_exchange())),
            triggers: lanes(&own, |card| card.effect.trigger().is_some()),
            hire_triggers: lanes(&own, |card| {
                matches!(card.event(), Some(When::RivalHires { .. }))
            }),
            stores: lanes(&own, |card| matches!(card.effect, Effect::Store(_))),
            sellers: lanes(&own, |card| matches!(card.effect, Effect::SellDeals(_))),
            banks: lanes(&own, |card| matches!(card.effect, Effect::Bank(_))),
            razeable: lanes(&own, |card| !card.raze.is_empty()),
            deals: lanes(&own, |card| !card.deal.is_empty()),
            builds: Costs::new(&own, |card| card.cost),
            uses: Costs::new(&own, Card::cost_of_use),
            colours: Colour::ALL.map(|colour| lanes(&own, |card| card.colours.contains(colour))),
        }
    }

    #[inline]
    pub(crate) fn colour(&self, colour: Colour) -> Pile {
        self.colours[colour as usize]
    }

    #[inline]
    pub(crate) fn one_of_each(&self, pile: Pile) -> Pile {
        pile.one_of_each(self.starts)
    }

    #[inline]
    pub(crate) fn kind_at(&self, bit: usize) -> Kind {
        self.kind_at[bit]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Cards {
    /// In card order: deck by deck, each in the order of the ruleset.
    pub(crate) all: Vec<Card>,
    /// The action locations, by [`ActionId`].
    pub(crate) actions: Vec<Kind>,
    /// The fewest points in one gain that set off any feature.
    pub(crate) min_boosted_points: u8,
    masks: [Masks; Faction::ALL.len()],
}

impl Cards {
    pub(crate) fn read(rules: &Ruleset) -> Result<Self> {
        let all = super::card_file::read(rules)?;
        let actions = all.iter().filter(|card| card.uses() > 0).map(|card| card.kind).collect();
        let thresholds = all.iter().filter_map(|card| match card.event()? {
            When::Points(least) => Some(least),
            _ => None,
        });
        let min_boosted_points = thresholds.min().unwrap_or(u8::MAX);
        let masks = Faction::ALL.map(|faction| Masks::new(&all, faction));
        Ok(Self { all, actions, min_boosted_points, masks })
    }

    #[inline]
    pub(crate) fn masks(&self, faction: Faction) -> &Masks {
        &self.masks[faction as usize]
    }

    /// Each different card in a pile that `faction` holds.
    #[inline]
    pub(crate) fn kinds(&self, faction: Faction, pile: Pile) -> impl Iterator<Item = &Card> {
        self.copies(faction, self.masks(faction).one_of_each(pile))
    }

    /// Each card in a pile that `faction` holds, once for every copy.
    #[inline]
    pub(crate) fn copies(&self, faction: Faction, mut pile: Pile) -> impl Iterator<Item = &Card> {
        let masks = self.masks(faction);
        std::iter::from_fn(move || {
            let bit = (!pile.is_empty()).then(|| pile.first())?;
            pile = pile.rest();
            Some(&self[masks.kind_at(bit)])
        })
    }

    /// Adds every card of `cards` to `pile`.
    #[inline]
    pub(crate) fn pour(&self, faction: Faction, cards: Pile, pile: &mut Pile) {
        self.copies(faction, cards).for_each(|card| pile.put(card.lane));
    }

    /// The card with the name in `item`, or else all those with that English name: at least one.
    pub(crate) fn named(&self, item: &Entry) -> Result<Vec<&Card>> {
        let typed = item.text()?;
        if let Some(card) = self.all.iter().find(|card| card.name == typed) {
            return Ok(vec![card]);
        }
        let own = self.all.iter().map(|card| &*card.name);
        let english = self.all.iter().map(|card| &*card.label.english);
        let names: Vec<&str> = own.chain(english).collect();
        let found = language::choice(item, &names)?;
        Ok(match self.all.get(found) {
            Some(card) => vec![card],
            None => self.all.iter().filter(|c| c.label.english == names[found]).collect(),
        })
    }
}

impl Index<Kind> for Cards {
    type Output = Card;

    #[inline]
    fn index(&self, kind: Kind) -> &Card {
        &self.all[kind.index()]
    }
}

impl Index<ActionId> for Cards {
    type Output = Card;

    #[inline]
    fn index(&self, ActionId(id): ActionId) -> &Card {
        &self[self.actions[usize::from(id)]]
    }
}
