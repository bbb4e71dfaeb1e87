//! Switches for experiments: what the lead seat is given, and what it must do without.

use innsight_core::game::Move;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};

use super::action::Action;
use super::cards::Ability;
use super::colour::Colour;
use super::index::{Indexed, Set, ones};
use super::inn::Inn;
use super::masks::SPACE_MOVES;
use super::numbers::{Innkeeper, MAX_ROUNDS};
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

/// What a bot's `never` takes from its own seat. It changes no legal move, and only tells the network.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Forgone {
    pub(crate) seat: usize,
    pub(crate) without: Without,
}

impl Without {
    /// The one post or action space whose moves are exactly `banned`.
    fn of_moves(banned: &[Move]) -> Option<Self> {
        if let [only] = *banned
            && let Action::Assign(post) = Action::of(only)
        {
            return Some(Self { posts: Set::only(post), ..Self::NOTHING });
        }
        let is_banned =
            |space: Space| ones(SPACE_MOVES[space]).eq(banned.iter().map(|mv| usize::from(mv.0)));
        let space = Space::on_board(true).iter().copied().find(|&space| is_banned(space))?;
        Some(Self { spaces: Space::ALL.map(|other| other == space), ..Self::NOTHING })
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
        self.has_traders() || self.gift.is_some() || self.without.is_some()
    }

    /// The same rules, with the network told that `seat` never makes the `banned` moves. It was
    /// trained with one thing missing at a time.
    pub(crate) fn told_of(&self, seat: usize, banned: &[Move]) -> Option<Self> {
        let without = Without::of_moves(banned).filter(|_| self.without.is_none())?;
        Some(Self { forgone: Some(Forgone { seat, without }), ..self.clone() })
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
