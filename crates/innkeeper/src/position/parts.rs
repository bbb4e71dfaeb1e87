//! Reads the small parts of a position, taking each piece out of the game's supply.

use innsight_core::input::{Entry, Value};
use innsight_core::{Result, text};

use crate::rules::{Adventurer, ByAdventurer, Cards, Corruption, Crowd, State, Townsfolk};

/// More than there can be of anything, and few enough to add up safely.
const MAX_COUNT: u32 = 1000;

/// Reads `{ red = 2, blue = 1 }`, which says nothing of the kinds that it leaves out, or the whole
/// list `["red", "red", "blue"]`. `kind` gives a name's index.
fn tally<const N: usize>(
    entry: &Entry,
    kind: impl Fn(&str, &Entry) -> Result<usize>,
) -> Result<[Option<u32>; N]> {
    if let Value::Table(pairs) = &entry.value {
        let mut counts = [None; N];
        for (name, count) in pairs {
            let kind = kind(name, count)?;
            if counts[kind].is_some() {
                return Err(count.error("this is given twice; keep one"));
            }
            counts[kind] = Some(count.whole(0..=MAX_COUNT)?);
        }
        return Ok(counts);
    }
    let mut counts = [0; N];
    for item in entry.list() {
        counts[kind(&item.text()?, &item)?] += 1;
    }
    Ok(counts.map(Some))
}

/// Reads the counts that `entry` gives: as [`tally`] does, or in the scene's letters, such as "GGR".
pub(super) fn given_counts(
    entry: &Entry,
    allowed: &[Adventurer],
) -> Result<ByAdventurer<Option<u32>>> {
    if let Some(kinds) = entry.text().ok().and_then(|text| spelled(&text, allowed)) {
        return Ok(
            Adventurer::ALL.map(|kind| Some(kinds.iter().filter(|&&k| k == kind).count() as u32))
        );
    }
    tally(entry, |word, at| match spelled(word, allowed).as_deref() {
        Some(&[kind]) => Ok(kind.index()),
        _ => Adventurer::read_word(word, at, allowed).map(Adventurer::index),
    })
}

/// The same, with 0 for each kind that is left out.
pub(super) fn counts(entry: &Entry, allowed: &[Adventurer]) -> Result<ByAdventurer<u32>> {
    Ok(given_counts(entry, allowed)?.map(Option::unwrap_or_default))
}

/// The adventurers that `text` stands for, if it is all letters of `allowed` kinds, spaces and the
/// dots of open places.
fn spelled(text: &str, allowed: &[Adventurer]) -> Option<Vec<Adventurer>> {
    let letters = text.chars().filter(|letter| !matches!(letter, ' ' | '.'));
    let upper = letters.map(|letter| letter.to_ascii_uppercase());
    upper
        .map(|letter| allowed.iter().copied().find(|kind| kind.letter().starts_with(letter)))
        .collect()
}

/// One spelling for "Bard small", "small green" and "green small".
fn canonical(name: &str) -> String {
    let name = text::fold(name);
    let mut words: Vec<&str> = name
        .split('_')
        .map(|word| Adventurer::parse(word).map_or(word, |kind| kind.name()))
        .collect();
    words.sort_unstable();
    words.join("_")
}

/// The index of the card `name` among `names`, whatever its spelling.
pub(super) fn card_named(name: &str, entry: &Entry, names: &[impl AsRef<str>]) -> Result<usize> {
    let wanted = canonical(name);
    names.iter().position(|known| canonical(known.as_ref()) == wanted).ok_or_else(|| {
        let hint = text::suggest(name, names);
        entry.error(format!("`{}` is not known here; {hint}", text::excerpt(name)))
    })
}

impl State {
    /// Takes adventurers that the file shows somewhere out of the bag.
    pub(super) fn take_from_bag(&mut self, counts: ByAdventurer<u32>, entry: &Entry) -> Result<()> {
        for kind in Adventurer::ALL {
            let wanted = counts[kind];
            let left = self.bag.count(kind);
            if wanted > left {
                return Err(entry.error(format!(
                    "there are more {}s on the table than the game has: {} too many",
                    kind.person(),
                    wanted - left
                )));
            }
            self.bag.remove(kind, wanted);
        }
        Ok(())
    }

    /// Reads a crowd of at most `places`, and takes it out of the bag.
    pub(super) fn take_crowd(&mut self, entry: &Entry, places: u32) -> Result<Crowd> {
        let counts = counts(entry, &Adventurer::ALL)?;
        self.take_from_bag(counts, entry)?;
        let total: u32 = counts.iter().sum();
        if total > places {
            return Err(
                entry.error(format!("{total} adventurers do not fit in its {places} places"))
            );
        }
        Ok(Crowd::new(counts))
    }

    pub(super) fn take_adventurer(&mut self, entry: &Entry) -> Result<Adventurer> {
        let kind = Adventurer::read_word(&entry.text()?, entry, &Adventurer::ALL)?;
        self.take_from_bag(Adventurer::ALL.map(|other| u32::from(other == kind)), entry)?;
        Ok(kind)
    }

    pub(super) fn take_townsfolk(&mut self, entry: &Entry) -> Result<Townsfolk> {
        let names: Vec<String> =
            (0..=Townsfolk::NONE.index()).map(|kind| Townsfolk::at(kind).to_string()).collect();
        let card = Townsfolk::at(card_named(&entry.text()?, entry, &names)?);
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
        let counts: [_; Corruption::COUNT] =
            tally(entry, |name, at| card_named(name, at, &Corruption::NAMES))?;
        let mut cards = Cards::default();
        for card in Corruption::ALL {
            let count = counts[card].unwrap_or(0);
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
