//! The bed-colour strategies that users compare, and how a seat is held to one.

use innsight_core::input::Entry;
use innsight_core::{Result, text};

use super::colour::{Adventurer, Colour, Tile};
use super::index::Set;
use super::inn::Inn;
use super::numbers::Innkeeper;
use super::state::State;

/// Which colours of bed a player makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Strategy {
    Only(Set<Colour>),
    /// The colour with the most loyal customers; before there are any, the colour already made.
    Stack,
    /// No colour twice, and those with the fewest loyal customers first.
    Spread,
}

impl Strategy {
    /// Any colour.
    pub const ADAPT: Self = Self::Only(Set::ALL);
    const NAMES: [&str; 9] =
        ["red", "green", "yellow", "blue", "cheap", "dear", "stack", "spread", "adapt"];

    /// Reads a strategy's name, or colours joined by `+`.
    pub fn read(entry: &Entry) -> Result<Self> {
        let words = entry.list();
        let mut colours = Set::EMPTY;
        for word in &words {
            match Self::read_word(word)? {
                Self::Only(more) => colours = colours | more,
                strategy if words.len() == 1 => return Ok(strategy),
                _ => return Err(word.error(format!("`{}` cannot be combined", word.text()?))),
            }
        }
        if colours.is_empty() {
            return Err(entry.expected(format!("one of {}", Self::NAMES.join(", "))));
        }
        Ok(Self::Only(colours))
    }

    fn read_word(word: &Entry) -> Result<Self> {
        let typed = word.text()?;
        if let Some(colour) = Adventurer::parse(&typed).and_then(Adventurer::colour) {
            return Ok(Self::Only(Set::only(colour)));
        }
        if let Some(tile) = text::find(&typed, &Tile::NAMES).map(Tile::at) {
            return Ok(Self::Only(Set::of(|colour: Colour| colour.tile() == tile)));
        }
        Ok(match Self::NAMES[word.choice(&Self::NAMES)?] {
            "stack" => Self::Stack,
            "spread" => Self::Spread,
            _ => Self::ADAPT,
        })
    }

    /// The colours that this strategy would make next.
    #[inline]
    pub(crate) fn colours(self, inn: Inn) -> Set<Colour> {
        let is_made = |colour| u32::from(inn.beds().colours().contains(colour));
        match self {
            Self::Only(colours) => colours,
            Self::Stack => {
                let rank = Colour::ALL.map(|colour| 2 * inn.loyal(colour) + is_made(colour));
                let highest = rank.into_iter().fold(0, u32::max);
                Set::of(|colour: Colour| rank[colour] == highest)
            }
            Self::Spread => {
                let bed = Inn::MAX_OF_A_KIND + 1;
                let rank = Colour::ALL.map(|colour| bed * is_made(colour) + inn.loyal(colour));
                let lowest = rank.into_iter().fold(u32::MAX, u32::min);
                Set::of(|colour: Colour| rank[colour] == lowest)
            }
        }
    }
}

/// A seat that may only make the beds of a strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    seat: u8,
    strategy: Strategy,
}

impl Hold {
    fn new(seat: usize, strategy: Strategy) -> Option<Self> {
        (strategy != Strategy::ADAPT).then_some(Self { seat: seat as u8, strategy })
    }
}

impl State {
    /// This position with `seat` held to `strategy`, in it and in all that are played from it. One
    /// seat is held at a time. It is a bot's own affair, so position files do not record it.
    #[inline]
    pub(crate) fn held_to(&self, seat: usize, strategy: Strategy) -> Self {
        Self { hold: Hold::new(seat, strategy), ..*self }
    }
}

impl Innkeeper {
    /// A copy of the rules under which `seat` is held to `strategy` in every position.
    pub(crate) fn held_to(&self, seat: usize, strategy: Strategy) -> Self {
        Self { hold: Hold::new(seat, strategy), ..self.clone() }
    }

    /// The strategy that the state or the rules hold `seat` to, or `ADAPT`.
    #[inline]
    pub(crate) fn strategy(&self, state: &State, seat: usize) -> Strategy {
        match state.hold.or(self.hold) {
            Some(hold) if usize::from(hold.seat) == seat => hold.strategy,
            _ => Strategy::ADAPT,
        }
    }
}
