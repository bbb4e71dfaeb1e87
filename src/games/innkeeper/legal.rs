//! The legal moves, as bit masks.

use std::hint::select_unpredictable;

use super::action::*;
use super::cards::{Ability, BARTENDER, BOUNCER, HOUSEKEEPER, Townsfolk};
use super::colour::{BLACK_MARKET, Colour, ones};
use super::inn::{Beds, Lot, Space};
use super::rules::{Innkeeper, Seating};
use super::state::{State, Step};
use super::strategy::Strategy;
use crate::game::{Avx2, FastRng, Move, Moves, nth_one};

/// The moves `first + i` for each bit `i` of `mask`, and the pass if `optional`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Options {
    first: u16,
    mask: u64,
    optional: bool,
}

impl Options {
    #[inline]
    fn must(first: u16, mask: impl Into<u64>) -> Self {
        Self { first, mask: mask.into(), optional: false }
    }

    #[inline]
    fn may(first: u16, mask: impl Into<u64>) -> Self {
        Self { first, mask: mask.into(), optional: true }
    }

    /// Whether there is nothing to do but pass.
    #[inline]
    pub(super) fn is_idle(self) -> bool {
        self.mask == 0
    }

    #[inline]
    pub(super) fn list(self, moves: &mut Moves) {
        ones(self.mask).for_each(|i| moves.push(Move(self.first + i as u16)));
        if self.optional {
            moves.push(Move(PASS));
        }
    }

    /// The bit of one of the moves, each as likely as the next, or 64 for the pass.
    #[inline(always)]
    pub(super) fn any_index(self, rng: &mut FastRng, avx2: Option<Avx2>) -> usize {
        let n = rng.below(self.mask.count_ones() + u32::from(self.optional));
        nth_one(self.mask, n, avx2) as usize
    }

    /// One of the moves, each as likely as the next.
    #[inline(always)]
    pub(super) fn any_move(self, rng: &mut FastRng, avx2: Option<Avx2>) -> Move {
        let index = self.any_index(rng, avx2) as u16;
        Move(select_unpredictable(self.optional && index == 64, PASS, self.first + index))
    }
}

/// The moves of each action space, which the figure standing there rules out.
const INNKEEPER_SPACES: [u64; 8] =
    [1 << STAFF, 15 << RECRUIT, 0o0077, 0o7700, 1 << POUR, 2 << POUR, 4 << POUR, 0];
const TRADER_SPACES: [u64; 8] = [1 << STAFF, 15 << RECRUIT, 15 << MAKE, 240 << MAKE, 0, 0, 0, 0];

#[inline]
fn mask_of(n: usize, test: impl Fn(usize) -> bool) -> u64 {
    (0..n).fold(0, |mask, i| mask | u64::from(test(i)) << i)
}

impl Innkeeper {
    #[inline]
    pub(super) fn is_innkeeper(&self, state: &State, seat: usize) -> bool {
        self.seating != Seating::Traders || seat == usize::from(state.lead)
    }

    /// The strategy that the seat to move must keep to, if any.
    #[inline]
    pub(super) fn pledged(&self, state: &State) -> Option<Strategy> {
        self.pledge.filter(|&(seat, _)| seat == state.mover()).map(|(_, strategy)| strategy)
    }

    #[inline(always)]
    pub(super) fn options(&self, state: &State) -> Options {
        match state.step {
            Step::Act => Options::must(0, self.actions(state)),
            Step::Discard => Options::may(DISCARD, state.hands[state.mover()].kinds()),
            Step::Place => Options::must(PLACE, self.rooms_for(state, state.recruit.colour())),
            Step::Assign => {
                let innkeeper = self.is_innkeeper(state, state.mover());
                Options::must(ASSIGN, if innkeeper { 0b1111u8 } else { 0b1001 })
            }
            Step::Staff(post) => self.staff_options(state, post.into()),
            Step::Load(_) => Options::must(LOAD, state.at_sea),
            Step::Dock(boat) => Options::must(DOCK, state.free_berths & 3 << (boat / 3 * 2)),
            Step::Sell { lot, smuggling } => Self::sales(state, lot, smuggling),
            Step::Guest(pier) => Options::must(GUEST, state.piers[usize::from(pier)].majority()),
            Step::Over => Options::must(0, 0u8),
        }
    }

    /// One bit for each room that can take a bed of `colour`.
    #[inline]
    pub(super) fn rooms_for(&self, state: &State, colour: Colour) -> u16 {
        self.bed_moves[state.inn().beds().code()] >> (3 * colour.index()) & 7
    }

    #[inline(always)]
    fn actions(&self, state: &State) -> u64 {
        let inn = state.inn();
        let mut open = 1 << STAFF | Townsfolk::present(state.square) << RECRUIT;
        let Space(figure) = inn.figure();
        if self.is_innkeeper(state, state.mover()) {
            open |= u64::from(self.bed_moves[inn.beds().code()]);
            open |= mask_of(3, |room| inn.drinks_below(room) < self.drink_supply) << POUR;
            open &= !INNKEEPER_SPACES[usize::from(figure)];
            if let Some(strategy) = self.pledged(state) {
                open = Self::keep_to(strategy, state, open);
            }
        } else {
            open |= mask_of(8, |lot| inn.goods(Lot(lot as u8)) < self.trader_supply) << MAKE;
            open &= !TRADER_SPACES[usize::from(figure)];
        }
        if open == 0 { 1 << WAIT } else { open }
    }

    /// The actions of `open` that lead to no bed outside `strategy`, or all if there are none.
    #[inline(never)]
    fn keep_to(strategy: Strategy, state: &State, open: u64) -> u64 {
        let colours = strategy.colours(state.inn());
        let banned = |colour: usize| colours >> colour & 1 == 0;
        let beds = mask_of(12, |mv| banned(mv / 3));
        let recruits = mask_of(4, |slot| {
            let card = state.square[slot];
            card.ability() == Ability::Large && banned(card.colour().index())
        });
        let kept = open & !beds & !(recruits << RECRUIT);
        if kept == 0 { open } else { kept }
    }

    #[inline(always)]
    pub(super) fn staff_options(&self, state: &State, post: usize) -> Options {
        let inn = state.inn();
        match post {
            BARTENDER => {
                // Halls of equal size pay the same, so only the first is offered.
                let halls = state.halls.counts();
                Options::may(
                    SPONSOR,
                    mask_of(4, |i| {
                        (0..i).fold(halls[i] > 0, |new, j| new & (halls[j] != halls[i]))
                    }),
                )
            }
            HOUSEKEEPER => {
                let beds = inn.beds();
                let colours = self.pledged(state).map_or(15, |s| s.colours(inn) | beds.colours());
                let allowed = self.arrangements[beds.count()][usize::from(colours & 15)];
                let first = ARRANGE + Beds::FIRST_WITH[beds.count()] as u16;
                Options::may(first, allowed & !(1 << self.arrangement[beds.code()]))
            }
            BOUNCER => {
                let brawling = mask_of(5, |i| inn.brawling(Colour::at(i)) > 0);
                let free = mask_of(4, |i| inn.loyal(Colour::at(i)) < self.loyal_seats[i]);
                Options::may(SEAT, brawling & free | brawling << (EJECT - SEAT))
            }
            _ => Options::may(DISCARD, state.hands[state.mover()].kinds()),
        }
    }

    #[inline]
    pub(super) fn sales(state: &State, lot: Lot, smuggling: bool) -> Options {
        let wanted = |pier: usize| state.piers[pier].count(lot.colour()) > 0;
        let home = wanted(lot.home()) && !smuggling;
        Options::may(SELL, u8::from(home) | u8::from(wanted(BLACK_MARKET)) << 1)
    }
}
