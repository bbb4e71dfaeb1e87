//! The cards' English names, and how cards of one name are told apart.

use std::collections::HashMap;
use std::sync::LazyLock;

use innsight_core::input::Entry;
use innsight_core::text;
use itertools::Itertools;

use super::Card;

/// The tables of the file, each with what must be said of its names.
const BASES: [(&str, Option<&str>); 3] = [
    ("printed", None),
    ("likely", Some("This name is likely, but unchecked.")),
    ("translated", Some("This name is translated from the Czech edition. Your card's may differ.")),
];

#[derive(Debug, Clone, Default)]
pub(crate) struct Name {
    /// Several cards may have the same.
    pub(crate) english: String,
    /// The same, with what tells it from the others of that name.
    pub(crate) title: String,
    pub(crate) note: Option<&'static str>,
}

static SHIPPED: LazyLock<HashMap<String, Name>> = LazyLock::new(|| {
    let file = Entry::from_toml(include_str!("../../data/names.toml"), "names.toml");
    let file = file.expect("the shipped names are TOML");
    let mut names = HashMap::new();
    for (basis, note) in BASES {
        for (key, name) in file.peek(basis).and_then(|table| table.pairs().ok()).unwrap_or_default()
        {
            names.insert(key.clone(), Name::new(name.to_string(), note));
        }
    }
    names
});

impl Name {
    fn new(english: String, note: Option<&'static str>) -> Self {
        Self { title: english.clone(), english, note }
    }

    /// The name of the card `key`: the `printed` one if the rules give it, or else the shipped one,
    /// or else the key in words.
    pub(super) fn of(key: &str, printed: Option<String>) -> Self {
        let shipped = || SHIPPED.get(key).cloned();
        let printed = printed.map(|name| Self::new(name, None));
        printed
            .or_else(shipped)
            .unwrap_or_else(|| Self::new(key.split('_').map(text::capital).join(" "), None))
    }
}

/// What may tell twins apart, as a player would look for it on the card.
const MARKS: [fn(&Card) -> String; 5] = [
    |card| card.colours.iter().join(" and "),
    |card| format!("deal: {}", card.deal.in_words()),
    |card| format!("costs {}", card.cost.in_words()),
    |card| format!("raze: {}", card.raze.in_words()),
    |card| card.name.replace('_', " "),
];

/// Adds to the titles of `cards` whatever is needed to make them differ.
pub(super) fn tell_twins_apart(cards: &mut [Card]) {
    let by_name = (0..cards.len()).into_group_map_by(|&place| cards[place].label.english.clone());
    for places in by_name.into_values().filter(|places| places.len() > 1) {
        let by_deck = places.into_iter().into_group_map_by(|&place| cards[place].faction);
        let is_in_several = by_deck.len() > 1;
        for (faction, twins) in by_deck {
            let differs = |mark: &&fn(&Card) -> String| {
                twins.iter().map(|&twin| mark(&cards[twin])).all_unique()
            };
            let mark = MARKS.iter().find(differs).filter(|_| twins.len() > 1);
            for twin in twins {
                let deck = faction.filter(|_| is_in_several).map(|faction| faction.title());
                let marks = deck.into_iter().chain(mark.map(|mark| mark(&cards[twin]))).join(", ");
                if !marks.is_empty() {
                    cards[twin].label.title += &format!(" ({marks})");
                }
            }
        }
    }
}
