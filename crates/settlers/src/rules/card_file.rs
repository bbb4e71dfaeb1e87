//! Reads the cards of a ruleset, and checks that a state has room for them.

use std::collections::HashMap;

use innsight_core::input::{Entry, Fields, Value};
use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::{Error, Result, text};

use super::language::{self, Parsed, Words};
use super::names::{Name, tell_twins_apart};
use super::{
    ACTIONS, ActionId, COMMON_CARDS, Card, Effect, FACTION_CARDS, Faction, Good, KINDS, Kind, Pile,
};

const DECKS: [&str; 5] = ["common", "barbarians", "japanese", "romans", "egyptians"];
#[rustfmt::skip]
const FIELDS: [&str; 10] = [
    "copies", "printed", "kind", "colours", "cost", "raze", "deal", "produces", "bonus", "effect",
];
const SORTS: [&str; 3] = ["production", "action", "feature"];
const NAME_CHARS: usize = 30;

/// The rules under one `card.<deck>.<name>`.
struct CardRules<'a> {
    /// An index into [`DECKS`].
    deck: usize,
    name: &'a str,
    rules: Vec<(&'a str, &'a Rule)>,
}

/// The cards that have any copies, in card order.
pub(super) fn read(rules: &Ruleset) -> Result<Vec<Card>> {
    let groups = group(rules)?;
    let mut all = Vec::<Card>::new();
    let mut actions = 0;
    let mut filled = [0; DECKS.len()];
    for group in &groups {
        let (mut card, copies) = group.card(&groups)?;
        if copies == 0 {
            continue;
        }
        let (start, room) = match card.faction {
            None => (0, COMMON_CARDS),
            Some(_) => (COMMON_CARDS, FACTION_CARDS),
        };
        if all.iter().any(|other| other.name == card.name) {
            let problem = format!("two decks have a card named `{}`", card.name);
            return Err(group.table().error(problem));
        }
        if filled[group.deck] + copies > room {
            let problem = format!("the {} deck holds at most {room} cards", DECKS[group.deck]);
            return Err(group.overflow(groups.iter().filter(|g| g.deck == group.deck), &problem));
        }
        if all.len() == KINDS {
            let problem = format!("there is room for {KINDS} different cards");
            return Err(group.overflow(groups.iter(), &problem));
        }
        if card.uses() > 0 {
            if actions == ACTIONS {
                let problem = format!("there is room for {ACTIONS} different action locations");
                return Err(group.overflow(groups.iter(), &problem));
            }
            card.action_id = ActionId(actions as u8);
            actions += 1;
        }
        card.kind = Kind(all.len() as u8);
        card.lane = Pile::lane(start + filled[group.deck], copies);
        filled[group.deck] += copies;
        all.push(card);
    }
    tell_twins_apart(&mut all);
    Ok(all)
}

/// Groups the card rules by card.
fn group(rules: &Ruleset) -> Result<Vec<CardRules<'_>>> {
    let mut groups = Vec::new();
    let mut index = HashMap::new();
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
            groups.push(CardRules { deck, name, rules: Vec::new() });
            groups.len() - 1
        });
        groups[at].rules.push((field, rule));
    }
    groups.sort_by_key(|group| group.deck);
    Ok(groups)
}

impl CardRules<'_> {
    /// Blames a lack of room on the last of the `suspects` that the user added or multiplied.
    fn overflow<'a>(&'a self, suspects: impl Iterator<Item = &'a Self>, problem: &str) -> Error {
        let culprit = suspects.filter(|suspect| suspect.has_more_copies()).last().unwrap_or(self);
        culprit.table().error(format!("{problem}; remove a card with `copies = 0`"))
    }

    /// Whether the user set its `copies`, other than to remove it.
    fn has_more_copies(&self) -> bool {
        self.field("copies").is_some_and(|copies| {
            copies.provenance == Provenance::User && copies.value.whole(0..=0).is_err()
        })
    }

    fn field(&self, name: &str) -> Option<&Rule> {
        self.rules.iter().find(|&&(field, _)| field == name).map(|&(_, rule)| rule)
    }

    /// The card as a table, placed where it was last changed.
    fn table(&self) -> Entry {
        let latest = self.rules.iter().map(|&(_, rule)| rule).max_by_key(|rule| rule.provenance);
        let fields = self.rules.iter().map(|&(field, rule)| (field.into(), rule.value.clone()));
        let mut table =
            latest.unwrap_or(self.rules[0].1).value.with(Value::Table(fields.collect()));
        table.key = format!("card.{}.{}", DECKS[self.deck], self.name).into();
        table
    }

    /// Which card of its deck the user may have meant by this one's name.
    fn hint(&self, others: &[Self]) -> String {
        let others = others.iter().filter(|o| o.deck == self.deck && o.name != self.name);
        let called_so = others.clone().filter(|other| other.is_called(self.name));
        let names = text::and_list(called_so.map(|other| format!("`{}`", other.name)));
        if names.is_empty() {
            return text::suggest(self.name, &others.map(|other| other.name).collect::<Vec<_>>());
        }
        format!("use the project's name for it: {names}")
    }

    fn is_called(&self, name: &str) -> bool {
        let printed = self.field("printed").map(|rule| rule.value.to_string());
        text::fold(&Name::of(self.name, printed).english) == name
    }

    /// The card, without its place in card order, and its number of copies.
    fn card(&self, others: &[Self]) -> Result<(Card, u32)> {
        let fields = self.table().fields(&FIELDS)?;
        let (Some(copies), Some(sort)) = (fields.get("copies"), fields.get("kind")) else {
            return Err(fields.error(format!(
                "a new card needs `copies` and `kind`; to change a card that exists, {}",
                self.hint(others)
            )));
        };
        let payable = [&Good::SPENT[..], &[Good::Location]].concat();
        let card = Card {
            name: self.name.into(),
            label: Name::of(
                self.name,
                fields.read("printed", printed_name)?.filter(|name| !name.is_empty()),
            ),
            kind: Kind::default(),
            faction: self.deck.checked_sub(1).map(|faction| Faction::ALL[faction]),
            lane: Pile::EMPTY,
            effect: effect(&fields, language::variant(sort, &SORTS)?)?,
            colours: field(&fields, "colours", language::colours)?,
            cost: field(&fields, "cost", |w| language::goods(w, &payable))?,
            raze: field(&fields, "raze", language::income)?,
            deal: field(&fields, "deal", language::income)?,
            bonus: field(&fields, "bonus", language::gain)?,
            action_id: ActionId::default(),
            stand_in: self.rules.iter().any(|(_, rule)| rule.provenance.is_uncertain()),
        };
        if card.faction.is_none() && !card.deal.is_empty() {
            return Err(fields.error("only a faction card can have a `deal`"));
        }
        Ok((card, copies.whole(0..=FACTION_CARDS)?))
    }
}

/// A field in the card language, or the default if it is left out.
fn field<T: Default>(fields: &Fields, key: &str, parser: impl Fn(Words) -> Parsed<T>) -> Result<T> {
    Ok(fields.read(key, |entry| language::read(entry, parser))?.unwrap_or_default())
}

fn printed_name(entry: &Entry) -> Result<String> {
    let name = text::inert(entry.text()?.trim());
    if name.chars().count() > NAME_CHARS {
        return Err(entry.error(format!("a printed name has at most {NAME_CHARS} characters")));
    }
    Ok(name)
}

/// What the card does, which must suit its `kind`.
fn effect(fields: &Fields, sort: &str) -> Result<Effect> {
    let produces = field(fields, "produces", language::production)?;
    let effect = field(fields, "effect", language::effect)?;
    let is_action = matches!(effect, Effect::Action(_));
    let problem = match sort {
        "production" if produces != Effect::None && effect == Effect::None => return Ok(produces),
        "production" => "a production location needs `produces`, and no `effect`",
        _ if produces == Effect::None && is_action == (sort == "action") => return Ok(effect),
        "action" => "an action location needs a `spend` effect, and no `produces`",
        _ => "a feature location can have neither `produces` nor a `spend` effect",
    };
    Err(fields.error(problem))
}
