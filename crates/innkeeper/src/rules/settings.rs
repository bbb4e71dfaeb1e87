//! Switches for experiments: what the lead seat is given, and what it must do without.

use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};

use super::cards::Ability;
use super::colour::Colour;
use super::index::{Indexed, Set};
use super::inn::Inn;
use super::numbers::{Innkeeper, MAX_ROUNDS, Seating};
use super::places::{BySpace, Post, Room, Space};
use super::state::State;

/// Loyal customers given to the lead seat, to measure their worth.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Gift {
    pub(crate) colour: Colour,
    pub(crate) count: u32,
    pub(crate) round: u8,
    pub(crate) from_bag: bool,
}

impl Gift {
    pub(super) fn read(rules: &Ruleset) -> Result<Option<Self>> {
        let count = rules.get("gift.count")?.whole(0..=Inn::MAX_OF_A_KIND)?;
        let round = rules.get("gift.round")?.whole(1..=MAX_ROUNDS)?;
        let from_bag = rules.get("gift.from_bag")?.flag()?;
        let colour = Colour::read_optional(rules.get("gift.colour")?)?;
        Ok(colour.map(|colour| Self { colour, count, round, from_bag }))
    }
}

/// What the lead seat may not use, to measure its worth. It only takes legal moves away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Without {
    pub(crate) posts: Set<Post>,
    pub(crate) spaces: BySpace<bool>,
    pub(crate) rooms: Set<Room>,
    pub(crate) townsfolk: Set<Ability>,
}

impl Without {
    pub(crate) const NOTHING: Self = Self {
        posts: Set::EMPTY,
        spaces: [false; Space::COUNT],
        rooms: Set::EMPTY,
        townsfolk: Set::EMPTY,
    };

    pub(super) fn read(rules: &Ruleset) -> Result<Option<Self>> {
        let innkeepers_spaces = &Space::NAMES[..Space::on_board(true).len()];
        let spaces: Vec<Space> = named(rules.get("without.space")?, innkeepers_spaces)?;
        let posts = rules.get("without.post")?;
        let without = Self {
            posts: Set::from_iter(named(posts, &Post::NAMES)?),
            spaces: Space::ALL.map(|space| spaces.contains(&space)),
            rooms: Set::from_iter(named(rules.get("without.bedroom")?, &Room::NAMES)?),
            townsfolk: Set::from_iter(named(rules.get("without.townsfolk")?, &Ability::NAMES)?),
        };
        if without.posts == Set::ALL {
            return Err(posts.error("a recruit needs a post; set without.space=recruit instead"));
        }
        Ok((without != Self::NOTHING).then_some(without))
    }
}

/// Reads `none`, one of `names`, or several joined by `+`.
fn named<K: Indexed>(entry: &Entry, names: &[&str]) -> Result<Vec<K>> {
    let choices = [names, &["none"]].concat();
    let mut keys = Vec::new();
    for word in entry.list() {
        let respelled = text::fold(&word.text()?).replace("center", "centre");
        let index = match text::find(&respelled, &choices) {
            Some(index) => index,
            None => word.choice(&choices)?,
        };
        if index < names.len() {
            keys.push(K::from_index(index));
        }
    }
    Ok(keys)
}

impl Innkeeper {
    /// Whether the lead seat differs from the others.
    pub(crate) fn has_lead(&self) -> bool {
        self.seating == Seating::Traders || self.gift.is_some() || self.without.is_some()
    }

    /// What `seat` may not use.
    #[inline]
    pub(crate) fn lacks(&self, state: &State, seat: usize) -> &Without {
        match &self.without {
            Some(without) if seat == usize::from(state.lead) => without,
            _ => &Without::NOTHING,
        }
    }
}
