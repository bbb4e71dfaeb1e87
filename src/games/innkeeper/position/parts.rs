//! Reads the small parts of a position, taking each piece out of the game's supply.

use crate::games::innkeeper::cards::{Cards, Corruption, Townsfolk};
use crate::games::innkeeper::colour::Colour;
use crate::games::innkeeper::crowd::Crowd;
use crate::games::innkeeper::state::State;
use crate::input::{Entry, Value};
use crate::{Result, text};

/// More than there can be of anything, and few enough to add up safely.
const MANY: u32 = 1000;

/// Reads `{ red = 2, blue = 1 }` or `["red", "red", "blue"]`. `kind` gives a name's index.
fn tally<const N: usize>(
    entry: &Entry,
    kind: impl Fn(&str, &Entry) -> Result<usize>,
) -> Result<[u32; N]> {
    let mut counts = [0; N];
    if let Value::Table(pairs) = &entry.value {
        let mut seen = [false; N];
        for (name, count) in pairs {
            let kind = kind(name, count)?;
            if std::mem::replace(&mut seen[kind], true) {
                return Err(count.error("this is given twice; keep one"));
            }
            counts[kind] = count.whole(0..=MANY)?;
        }
    } else {
        for item in entry.list() {
            counts[kind(&item.text()?, &item)?] += 1;
        }
    }
    Ok(counts)
}

pub(super) fn colours(entry: &Entry, allowed: &[Colour]) -> Result<[u32; 5]> {
    tally(entry, |word, at| Colour::read_word(word, at, allowed).map(Colour::index))
}

/// The index of `name` among `names`, with "Bard small" and "small green" as "green small".
pub(super) fn card_named(name: &str, entry: &Entry, names: &[String]) -> Result<usize> {
    let sorted = |name: &str| {
        let name = text::fold(name);
        let plain = |word| Colour::parse(word).map_or(word, |colour| colour.name());
        let mut words: Vec<&str> = name.split('_').map(plain).collect();
        words.sort_unstable();
        words.join("_")
    };
    let wanted = sorted(name);
    names.iter().position(|known| sorted(known) == wanted).ok_or_else(|| {
        entry.error(format!(
            "`{}` is not known here; {}",
            text::excerpt(name),
            text::suggest(name, names)
        ))
    })
}

impl State {
    /// Takes adventurers that the file shows somewhere out of the bag.
    pub(super) fn unbag(&mut self, counts: [u32; 5], entry: &Entry) -> Result<()> {
        for colour in Colour::ALL {
            let (wanted, left) = (counts[colour.index()], self.bag.count(colour.index()));
            if wanted > left {
                return Err(entry.error(format!(
                    "there are more {}s on the table than the game has: {} too many",
                    colour.person(),
                    wanted - left
                )));
            }
            self.bag.remove(colour.index(), wanted);
        }
        Ok(())
    }

    /// Reads a crowd of at most `places`, and takes it out of the bag.
    pub(super) fn take_crowd(&mut self, entry: &Entry, places: u32) -> Result<Crowd> {
        let counts = colours(entry, &Colour::ALL)?;
        self.unbag(counts, entry)?;
        let total: u32 = counts.iter().sum();
        if total > places {
            return Err(
                entry.error(format!("{total} adventurers do not fit in its {places} places"))
            );
        }
        let mut crowd = Crowd::default();
        Colour::ALL.into_iter().for_each(|colour| crowd.add(colour, counts[colour.index()]));
        Ok(crowd)
    }

    pub(super) fn take_adventurer(&mut self, entry: &Entry) -> Result<Colour> {
        let colour = Colour::read_word(&entry.text()?, entry, &Colour::ALL)?;
        self.unbag(Colour::ALL.map(|other| u32::from(other == colour)), entry)?;
        Ok(colour)
    }

    pub(super) fn take_townsfolk(&mut self, entry: &Entry) -> Result<Townsfolk> {
        let names: Vec<String> =
            (0..=Townsfolk::NONE.0).map(|kind| Townsfolk(kind).to_string()).collect();
        let card = Townsfolk(card_named(&entry.text()?, entry, &names)? as u8);
        if card.is_some() {
            if self.town.count(card) == 0 {
                return Err(
                    entry.error(format!("there are more `{card}` townsfolk than the deck has"))
                );
            }
            self.town.remove(card);
        }
        Ok(card)
    }

    pub(super) fn take_corruption(&mut self, entry: &Entry) -> Result<Cards> {
        let names: Vec<String> = Corruption::all().map(|card| card.to_string()).collect();
        let counts: [u32; 9] = tally(entry, |name, at| card_named(name, at, &names))?;
        let mut cards = Cards::default();
        for (card, count) in Corruption::all().zip(counts) {
            if count > self.deck.count(card) {
                return Err(entry
                    .error(format!("there are more `{card}` corruption cards than the deck has")));
            }
            (0..count).for_each(|_| self.deck.remove(card));
            cards.add(card, count);
        }
        Ok(cards)
    }
}
