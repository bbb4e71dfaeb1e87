//! The Innkeeper's own columns in `games.csv`.

use innsight_core::game::Measure;

use super::rules::{Beds, ByRoom, Colour, Event, Innkeeper, Night, Payment, Room, State};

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

/// The measures that add up to the score. A Trader's handicap counts as sponsorship.
pub(super) const SOURCES: &[(&str, &str)] = &[
    ("bed_gold", "beds"),
    ("loyal_bonus_gold", "loyal bonus"),
    ("drink_gold", "drinks and goods"),
    ("sponsor_gold", "sponsorship"),
    ("faction_gold", "faction icons"),
    ("corruption_gold", "corruption"),
];

/// One bed on one night. The `bed_nights` column writes its fields in order, with `x` for no pay.
///
/// ```
/// use innsight_innkeeper::{BedNight, Colour, Room};
///
/// let bed = BedNight::parse("2Cg:12:1").unwrap();
/// assert_eq!((bed.round, bed.room, bed.colour), (2, Room::Centre, Colour::Green));
/// assert_eq!((bed.pay, bed.hours), (Some(12), 1));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BedNight {
    /// The round, from 1.
    pub round: u8,
    /// Its bedroom.
    pub room: Room,
    /// Its colour.
    pub colour: Colour,
    /// The gold that it paid, or `None` if it stayed empty.
    pub pay: Option<i32>,
    /// The hours spent making it since the night before.
    pub hours: u8,
}

const ROOM_LETTERS: ByRoom<u8> = *b"LCR";
const COLOUR_LETTERS: [u8; 4] = *b"rgyb";

fn find_letter(letters: &[u8], letter: u8) -> Option<usize> {
    letters.iter().position(|other| other.eq_ignore_ascii_case(&letter))
}

impl BedNight {
    /// Reads one word of the `bed_nights` column.
    pub fn parse(word: &str) -> Option<Self> {
        let (bed, rest) = word.split_once(':')?;
        let (pay, hours) = rest.split_once(':')?;
        let &[round @ b'1'..=b'9', room, colour] = bed.as_bytes() else { return None };
        Some(Self {
            round: round - b'0',
            room: Room::at(find_letter(&ROOM_LETTERS, room)?),
            colour: Colour::at(find_letter(&COLOUR_LETTERS, colour)?),
            pay: pay.parse().ok(),
            hours: hours.parse().ok()?,
        })
    }

    /// Adds its word to `words`. Every game writes some twenty, so this avoids `format!`.
    fn append_to(&self, words: &mut String) {
        let mut digits = itoa::Buffer::new();
        if !words.is_empty() {
            words.push(' ');
        }
        words.push_str(digits.format(self.round));
        words.push(ROOM_LETTERS[self.room].into());
        words.push(COLOUR_LETTERS[self.colour].into());
        words.push(':');
        words.push_str(self.pay.map_or("x", |pay| digits.format(pay)));
        words.push(':');
        words.push_str(digits.format(self.hours));
    }
}

/// Carries the hours spent on beds along when the Housekeeper moves them. A bed that stays keeps
/// its hours, and the others hand theirs on from left to right.
fn move_hours(hours: ByRoom<u8>, from: Beds, to: Beds) -> ByRoom<u8> {
    let staying = from.rooms() & to.rooms();
    let mut moved = (from.rooms() & !staying).iter().map(|room| hours[room]);
    Room::ALL.map(|room| match to.get(room) {
        _ if staying.contains(room) => hours[room],
        Some(_) => moved.next().unwrap_or(0),
        None => 0,
    })
}

/// One seat's game, added up from its events.
#[derive(Default)]
struct Ledger {
    bed_gold: i32,
    loyal_bonus_gold: i32,
    drink_gold: i32,
    sponsor_gold: i32,
    beds_made: i32,
    beds_filled: i32,
    unseated_guests: i32,
    bed_nights: String,
    beds: Beds,
    /// The hours spent on each bed since the last night.
    hours: ByRoom<u8>,
}

impl Ledger {
    fn enter(&mut self, event: Event, who: usize) {
        match event {
            Event::BedMade { seat, room, colour, hours } if seat == who => {
                self.beds = self.beds.with(room, Some(colour));
                self.hours[room] = hours;
                self.beds_made += 1;
            }
            Event::Arranged { seat, beds } if seat == who => {
                self.hours = move_hours(self.hours, self.beds, beds);
                self.beds = beds;
            }
            Event::Sponsored { seat, gold } | Event::Handicap { seat, gold } if seat == who => {
                self.sponsor_gold += gold;
            }
            Event::Sold { seat, price, customers } if seat == who => {
                self.drink_gold += price * customers as i32;
            }
            Event::Night { seat, round, night } if seat == who => self.enter_night(round, &night),
            _ => {}
        }
    }

    fn enter_night(&mut self, round: u8, night: &Night) {
        for (room, colour) in night.beds.iter() {
            let pay = night.paid[room].map(|_| night.pay(room));
            let hours = std::mem::take(&mut self.hours[room]);
            BedNight { round, room, colour, pay, hours }.append_to(&mut self.bed_nights);
            if let Some(Payment { price, multiplier, .. }) = night.paid[room] {
                self.beds = self.beds.with(room, None);
                self.bed_gold += price;
                self.loyal_bonus_gold += price * (multiplier - 1);
                self.beds_filled += 1;
                self.unseated_guests += i32::from(!night.seated[room]);
            }
        }
    }
}

/// A value for each of [`MEASURES`].
pub(super) fn measure(
    game: &Innkeeper,
    state: &State,
    events: &[Event],
    seat: usize,
) -> Vec<Measure> {
    let mut ledger = Ledger::default();
    for &event in events {
        ledger.enter(event, seat);
    }
    let icons = state.icon_gold(seat);
    let handicap_to_come = game.gold_with_handicap(state, seat) - state.gold[seat];
    let gold_and_beds = [
        ledger.bed_gold,
        ledger.loyal_bonus_gold,
        ledger.drink_gold,
        ledger.sponsor_gold + handicap_to_come,
        icons.faction,
        -icons.corruption,
        ledger.beds_made,
        ledger.beds_filled,
    ];
    let loyal = Colour::ALL.map(|colour| state.inns[seat].loyal(colour) as i32);
    let losses = [ledger.unseated_guests, state.hand_size(seat) as i32];
    let counts = gold_and_beds.into_iter().chain(loyal).chain(losses);

    let words = [game.role(state, seat).into(), ledger.bed_nights];
    counts.map(Measure::Count).chain(words.map(Measure::Words)).collect()
}
