//! The gold that evens the odds between the Innkeeper and the Traders.
//!
//! It is paid in equal parts at the end of each round. A position from a real table has a real
//! rival's gold for the rounds that are over, and so gets only the parts that are still to come.

use std::sync::LazyLock;

use innsight_core::Result;
use innsight_core::input::{Entry, Value};
use innsight_core::rules::Ruleset;

use super::numbers::{Innkeeper, MAX_ROUNDS};
use super::state::{State, Step};

const KEY: &str = "trader.handicap";
const MAX_GOLD: i32 = 10_000;

static FAIR: LazyLock<Formula> = LazyLock::new(|| {
    let file = Entry::from_toml(include_str!("../../data/handicap.toml"), "handicap.toml");
    file.and_then(|file| Formula::read(&file)).expect("the shipped formula is valid")
});

/// An estimate of the fair handicap, as a function of the rules. Its file says what the parts mean.
struct Formula {
    /// The length of the games that it was fitted to.
    rounds: u8,
    terms: Vec<(f64, Vec<Factor>)>,
}

enum Factor {
    Ramp { key: String, low: i32, high: i32 },
    Unless { key: String, word: String },
}

impl Factor {
    fn read(entry: &Entry) -> Result<Self> {
        Ok(match &entry.items()[..] {
            [key, word] => Self::Unless { key: key.text()?, word: word.text()? },
            [key, low, high] => {
                Self::Ramp { key: key.text()?, low: low.whole(0..=99)?, high: high.whole(0..=99)? }
            }
            _ => return Err(entry.expected("a rule with a word, or with two numbers")),
        })
    }

    fn value(&self, rules: &Ruleset, seats: usize) -> Result<i32> {
        match self {
            Self::Unless { key, word } => Ok(rules.get(key)?.choice(&[word]).is_err().into()),
            Self::Ramp { key, low, high } => {
                let number = if key == "seats" { seats as i32 } else { sum(rules.get(key)?)? };
                Ok(number.clamp(*low, *high) - low)
            }
        }
    }
}

/// A number, or the sum of a list.
fn sum(entry: &Entry) -> Result<i32> {
    match &entry.value {
        Value::List(items) => items.iter().map(sum).sum(),
        _ => entry.whole(0..=MAX_GOLD),
    }
}

impl Formula {
    fn read(file: &Entry) -> Result<Self> {
        let fields = file.fields(&["rounds", "terms"])?;
        let term = |entry: &Entry| {
            let items = entry.items();
            let factors = items[1..].iter().map(Factor::read).collect::<Result<_>>()?;
            Ok((items[0].number(f64::MIN..=f64::MAX)?, factors))
        };
        Ok(Self {
            rounds: fields.need("rounds")?.whole(1..=MAX_ROUNDS)?,
            terms: fields.need("terms")?.items().iter().map(term).collect::<Result<_>>()?,
        })
    }

    fn gold(&self, rules: &Ruleset, seats: usize, rounds: u8) -> Result<i32> {
        let mut total = 0.0;
        for (gold, factors) in &self.terms {
            let product: Result<i32> = factors.iter().map(|f| f.value(rules, seats)).product();
            total += gold * f64::from(product?);
        }
        Ok((total * f64::from(rounds) / f64::from(self.rounds)).round() as i32)
    }
}

/// What each Trader is still to be given, by the number of rounds that are over.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Handicap([i32; MAX_ROUNDS as usize + 1]);

impl Handicap {
    /// The handicap of `game`, whose other rules have been checked.
    pub(super) fn read(rules: &Ruleset, game: &Innkeeper) -> Result<Self> {
        let entry = rules.get(KEY)?;
        let given = match entry.choice(&["fair"]) {
            Ok(_) => None,
            Err(_) => Some(entry.whole(-MAX_GOLD..=MAX_GOLD).map_err(|_| {
                entry.expected(format!("`fair`, or a whole number from -{MAX_GOLD} to {MAX_GOLD}"))
            })?),
        };
        if !game.has_traders() {
            return Ok(Self::default());
        }
        let gold = given.map_or_else(|| FAIR.gold(rules, game.seats, game.rounds), Ok)?;
        let rounds = i32::from(game.rounds);
        Ok(Self(std::array::from_fn(|over| gold * (rounds - over as i32).max(0) / rounds)))
    }

    /// The part that is paid at the end of `round`.
    pub(super) fn part(self, round: u8) -> i32 {
        self.0[usize::from(round) - 1] - self.0[usize::from(round)]
    }
}

impl Innkeeper {
    /// The gold that each Trader is given over the whole game.
    pub fn handicap(&self) -> i32 {
        self.handicap.0[0]
    }

    /// The gold of `seat`, with what is still to come of its handicap.
    #[inline(always)]
    pub(crate) fn gold_with_handicap(&self, state: &State, seat: usize) -> i32 {
        if self.is_innkeeper(state, seat) || state.step == Step::Over {
            return state.gold[seat];
        }
        state.gold[seat] + self.handicap.0[usize::from(state.round.saturating_sub(1))]
    }
}
