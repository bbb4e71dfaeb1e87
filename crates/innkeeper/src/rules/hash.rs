//! Hashes a state as a few dozen words. The search hashes every node, and a derived `Hash` takes
//! several times as long.

use std::hash::{Hash, Hasher};

use innsight_core::game::MAX_SEATS;

use super::cards::Townsfolk;
use super::colour::Adventurer;
use super::crowd::Crowd;
use super::state::{BySeat, State};

/// The words of each seat, and of the rest of the table.
const SEAT_WORDS: usize = 3;
const TABLE_WORDS: usize = 14;

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline(always)]
fn two(low: Crowd, high: Crowd) -> u64 {
    join(low.0, high.0)
}

#[inline(always)]
fn row([a, b, c, d]: [Townsfolk; 4]) -> u32 {
    u32::from_le_bytes([a.index() as u8, b.index() as u8, c.index() as u8, d.index() as u8])
}

#[inline(always)]
fn guest(guest: Option<Adventurer>) -> u8 {
    guest.map_or(u8::MAX, |guest| guest as u8)
}

/// A byte for each seat, and three more.
#[inline(always)]
fn bytes([a, b, c, d, e]: BySeat<u8>, [f, g, h]: [u8; 3]) -> u64 {
    u64::from_le_bytes([a, b, c, d, e, f, g, h])
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            inns,
            gold,
            staff,
            hands,
            unseen,
            hours,
            order,
            bag,
            boats,
            piers,
            halls,
            at_sea,
            free_berths,
            town,
            square,
            deck,
            discards,
            reshuffled,
            round,
            day_end,
            lead,
            seat,
            step,
            recruit,
            slot,
            loads,
            overtime,
            smuggled,
            guests,
            restriction,
        } = self;
        let mut words = [0; TABLE_WORDS + SEAT_WORDS * MAX_SEATS];
        let (table, seats) = words.split_at_mut(TABLE_WORDS);
        let mut plain_cards = [0; MAX_SEATS];
        for (seat, words) in seats.chunks_exact_mut(SEAT_WORDS).enumerate() {
            words[0] = inns[seat].0;
            words[1] = join(gold[seat] as u32, row(staff[seat]));
            words[2] = hands[seat].with_faction.word();
            plain_cards[seat] = hands[seat].plain;
        }

        let flags = u8::from(*overtime) | u8::from(*smuggled) << 1;
        table.copy_from_slice(&[
            bag.0.word(),
            two(boats[0], boats[1]),
            two(boats[2], boats[3]),
            two(boats[4], boats[5]),
            two(piers[0], piers[1]),
            two(piers[2], *halls),
            town.0[0].word(),
            town.0[1].word(),
            deck.with_faction.word(),
            discards.with_faction.word(),
            bytes(*unseen, [at_sea.bits(), free_berths.bits(), *round]),
            bytes(*hours, [*day_end, *lead, *seat]),
            bytes(*order, [recruit.index() as u8, *slot as u8, *loads]),
            bytes(plain_cards, [deck.plain, discards.plain, flags]),
        ]);
        words.hash(hasher);
        let guests = u32::from_le_bytes([guest(guests[0]), guest(guests[1]), guest(guests[2]), 0]);
        join(row(*square), guests).hash(hasher);
        step.hash(hasher);
        restriction.hash(hasher);
        if reshuffled.total() > 0 {
            reshuffled.hash(hasher);
        }
    }
}
