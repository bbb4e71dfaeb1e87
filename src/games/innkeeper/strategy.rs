//! The bed-colour strategies that users compare.

use super::colour::Colour;
use super::inn::Inn;
use crate::input::Entry;
use crate::{Result, text};

/// Which colours of bed a player makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// The colours whose bits are set.
    Only(u8),
    /// The colour with the most loyal customers; before there are any, the colour already made.
    Stack,
    /// No colour twice, and those with the fewest loyal customers first.
    Spread,
}

impl Strategy {
    pub(crate) const ADAPT: Self = Self::Only(0b1111);

    /// Reads a strategy's name, or colours joined by `+`.
    pub(crate) fn read(entry: &Entry) -> Result<Self> {
        const NAMES: [&str; 9] =
            ["red", "green", "yellow", "blue", "cheap", "dear", "stack", "spread", "adapt"];
        let words = entry.list();
        let mut colours = 0;
        for word in &words {
            let typed = word.text()?;
            let name = Colour::parse(&typed).map_or(&*typed, |colour| colour.name());
            colours |= match text::find(name, &NAMES) {
                Some(colour @ 0..4) => 1 << colour,
                Some(4) => 0b0011,
                Some(5) => 0b1100,
                Some(6) if words.len() == 1 => return Ok(Self::Stack),
                Some(7) if words.len() == 1 => return Ok(Self::Spread),
                Some(6 | 7) => return Err(word.error(format!("`{name}` cannot be combined"))),
                Some(_) => 0b1111,
                None => return Err(word.choice(&NAMES).err().unwrap_or(word.expected("a colour"))),
            };
        }
        match colours {
            0 => Err(entry.expected(format!("one of {}", NAMES.join(", ")))),
            _ => Ok(Self::Only(colours)),
        }
    }

    /// One bit for each colour that this strategy would make next.
    #[inline]
    pub(super) fn colours(self, inn: Inn) -> u8 {
        let lowest = |key: [u32; 4]| {
            let least = key.into_iter().fold(u32::MAX, u32::min);
            (0..4).fold(0, |mask, i| mask | u8::from(key[i] == least) << i)
        };
        let made = |colour: Colour| u32::from(inn.beds().colours() >> colour.index() & 1);
        match self {
            Self::Only(colours) => colours,
            Self::Stack => lowest(Colour::CUSTOMERS.map(|c| !(2 * inn.loyal(c) + made(c)))),
            Self::Spread => lowest(Colour::CUSTOMERS.map(|c| 8 * made(c) + inn.loyal(c))),
        }
    }
}
