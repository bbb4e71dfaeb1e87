//! The Innkeeper's own columns in `games.csv`.

use std::fmt::{self, Display};

use super::colour::Colour;
use super::event::Event;
use super::inn::Beds;
use super::rules::Innkeeper;
use super::state::State;
use crate::game::Measure;

pub(super) const MEASURES: &[&str] = &[
    "bed_gold",
    "loyal_bonus_gold",
    "drink_gold",
    "sponsor_gold",
    "faction_gold",
    "corruption_gold",
    "beds_made",
    "beds_filled",
    "loyal_red",
    "loyal_green",
    "loyal_yellow",
    "loyal_blue",
    "unseated_guests",
    "corruption_cards",
    "role",
    "bed_nights",
];

/// One bed on one night, written as `2Cg:12:1`: round, bedroom, colour, pay (`x` if it stayed
/// empty), and the hours spent making it since the night before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BedNight {
    pub(crate) round: u8,
    pub(crate) room: usize,
    pub(crate) colour: Colour,
    pub(crate) pay: Option<i32>,
    pub(crate) hours: u8,
}

const ROOM_LETTERS: [u8; 3] = *b"LCR";
const COLOUR_LETTERS: [u8; 4] = *b"rgyb";

impl BedNight {
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let (bed, rest) = word.split_once(':')?;
        let (pay, hours) = rest.split_once(':')?;
        let &[round @ b'1'..=b'9', room, colour] = bed.as_bytes() else { return None };
        let find = |letters: &[u8], letter: u8| {
            letters.iter().position(|l| l.eq_ignore_ascii_case(&letter))
        };
        Some(Self {
            round: round - b'0',
            room: find(&ROOM_LETTERS, room)?,
            colour: Colour::at(find(&COLOUR_LETTERS, colour)?),
            pay: pay.parse().ok(),
            hours: hours.parse().ok()?,
        })
    }
}

impl Display for BedNight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = char::from(ROOM_LETTERS[self.room]);
        write!(f, "{}{room}{}:", self.round, char::from(COLOUR_LETTERS[self.colour.index()]))?;
        match self.pay {
            Some(pay) => write!(f, "{pay}:{}", self.hours),
            None => write!(f, "x:{}", self.hours),
        }
    }
}

/// Carries the hours spent on beds along when the Housekeeper moves them. A bed that stays keeps
/// its hours, and the others hand theirs on from left to right.
fn follow(hours: [u8; 3], from: Beds, to: Beds) -> [u8; 3] {
    let stays = |room: usize| from.get(room).is_some() && to.get(room).is_some();
    let mut moved = from.iter().filter(|&(room, _)| !stays(room)).map(|(room, _)| hours[room]);
    [0, 1, 2].map(|room| match to.get(room) {
        _ if stays(room) => hours[room],
        Some(_) => moved.next().unwrap_or(0),
        None => 0,
    })
}

pub(super) fn measure(
    game: &Innkeeper,
    state: &State,
    events: &[Event],
    who: usize,
) -> Vec<Measure> {
    let [mut bed_gold, mut bonus, mut sales, mut sponsors, mut made, mut filled, mut unseated] =
        [0; 7];
    let (mut beds, mut spent, mut nights) = (Beds::default(), [0; 3], Vec::new());
    for event in events {
        match *event {
            Event::BedMade { seat, room, colour, hours } if seat == who => {
                (beds, spent[room]) = (beds.with(room, Some(colour)), hours);
                made += 1;
            }
            Event::Arranged { seat, beds: to } if seat == who => {
                (beds, spent) = (to, follow(spent, beds, to))
            }
            Event::Sponsored { seat, gold } if seat == who => sponsors += gold,
            Event::Sold { seat, price, customers, .. } if seat == who => {
                sales += price * customers as i32
            }
            Event::Night { seat, round, night } if seat == who => {
                for (room, colour) in night.beds.iter() {
                    let pay = night.paid[room].map(|_| night.pay(room));
                    let hours = std::mem::take(&mut spent[room]);
                    nights.push(BedNight { round, room, colour, pay, hours }.to_string());
                    if let Some((price, loyal)) = night.paid[room] {
                        beds = beds.with(room, None);
                        bed_gold += price;
                        bonus += price * loyal as i32;
                        filled += 1;
                        unseated += i32::from(!night.seated[room]);
                    }
                }
            }
            _ => {}
        }
    }
    let (faction, corruption) = state.icon_gold(who);
    let role = if game.is_innkeeper(state, who) { "innkeeper" } else { "trader" };
    [bed_gold, bonus, sales, sponsors, faction, -corruption, made, filled]
        .into_iter()
        .chain(Colour::CUSTOMERS.map(|colour| state.inns[who].loyal(colour) as i32))
        .chain([unseated, state.hand_size(who) as i32])
        .map(Measure::Count)
        .chain([Measure::Words(role.into()), Measure::Words(nights.join(" "))])
        .collect()
}
