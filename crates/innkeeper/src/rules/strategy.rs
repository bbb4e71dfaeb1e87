//! The bed-colour strategies that users compare, and how a seat is restricted to one.

use innsight_core::Result;
use innsight_core::input::Entry;

use super::colour::{Adventurer, Colour, Tile};
use super::index::Set;
use super::inn::Inn;
use super::numbers::Innkeeper;
use super::state::State;

/// Which colours of bed a player makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// Any of these colours.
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
        if let Some(colour) = Adventurer::parse(&word.text()?).and_then(Adventurer::colour) {
            return Ok(Self::Only(Set::only(colour)));
        }
        Ok(match Self::NAMES[word.choice(&Self::NAMES)?] {
            "cheap" => Self::on(Tile::Cheap),
            "dear" => Self::on(Tile::Dear),
            "stack" => Self::Stack,
            "spread" => Self::Spread,
            _ => Self::ADAPT,
        })
    }

    /// The two colours of `tile`.
    pub(crate) fn on(tile: Tile) -> Self {
        Self::Only(Set::of(|colour: Colour| colour.tile() == tile))
    }

    /// The colours that this strategy would make next.
    #[inline]
    pub(crate) fn colours(self, inn: Inn) -> Set<Colour> {
        let made = inn.beds().colours();
        match self {
            Self::Only(colours) => colours,
            Self::Stack => {
                let rank = Colour::ALL
                    .map(|colour| 2 * inn.loyal(colour) + u32::from(made.contains(colour)));
                let highest = rank.into_iter().fold(0, u32::max);
                Set::of(|colour: Colour| rank[colour] == highest)
            }
            Self::Spread => {
                // A bed that is made outweighs any number of loyal customers.
                let bed = Inn::MAX_OF_A_KIND + 1;
                let rank = Colour::ALL
                    .map(|colour| bed * u32::from(made.contains(colour)) + inn.loyal(colour));
                let lowest = rank.into_iter().fold(u32::MAX, u32::min);
                Set::of(|colour: Colour| rank[colour] == lowest)
            }
        }
    }
}

/// A seat that may only make the beds of a strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Restriction {
    seat: u8,
    strategy: Strategy,
}

impl Restriction {
    fn new(seat: usize, strategy: Strategy) -> Option<Self> {
        (strategy != Strategy::ADAPT).then_some(Self { seat: seat as u8, strategy })
    }
}

impl State {
    /// This position, and all that are played from it, with `seat` restricted to `strategy`. Only
    /// one seat can be restricted. It is the bot's choice, so position files do not record it.
    #[inline]
    pub(crate) fn restricted_to(&self, seat: usize, strategy: Strategy) -> Self {
        Self { restriction: Restriction::new(seat, strategy), ..*self }
    }
}

impl Innkeeper {
    /// A copy of the rules under which `seat` is restricted to `strategy` in every position.
    pub(crate) fn restricted_to(&self, seat: usize, strategy: Strategy) -> Self {
        Self { restriction: Restriction::new(seat, strategy), ..self.clone() }
    }

    /// The strategy that the state or the rules restrict `seat` to, or `ADAPT`.
    #[inline]
    pub(crate) fn strategy(&self, state: &State, seat: usize) -> Strategy {
        match state.restriction.or(self.restriction) {
            Some(restriction) if usize::from(restriction.seat) == seat => restriction.strategy,
            _ => Strategy::ADAPT,
        }
    }
}
