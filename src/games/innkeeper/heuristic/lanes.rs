//! Arithmetic on a number for each colour, which the compiler turns into vector instructions.
//!
//! Stored games depend on the heuristic's ratings to the last bit, so the order of its additions
//! and multiplications must not change.

use crate::games::innkeeper::rules::{ByColour, Colour, Set};

pub(super) type Lanes = ByColour<f32>;

#[inline(always)]
pub(super) fn each(mut value: impl FnMut(Colour) -> f32) -> Lanes {
    [value(Colour::Red), value(Colour::Green), value(Colour::Yellow), value(Colour::Blue)]
}

/// 1 for each of `colours`, and 0 for the others.
#[inline(always)]
pub(super) fn flags(colours: Set<Colour>) -> Lanes {
    each(|colour| f32::from(colours.contains(colour)))
}

/// A count as a float. It goes through `i32`, which converts in one instruction.
#[inline(always)]
pub(super) fn real(count: u32) -> f32 {
    count as i32 as f32
}

/// `f32::max`, without the cost of its care for NaN.
#[inline(always)]
pub(super) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min`, without the cost of its care for NaN.
#[inline(always)]
pub(super) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn largest([red, green, yellow, blue]: Lanes) -> f32 {
    larger(larger(red, green), larger(yellow, blue))
}

#[inline(always)]
pub(super) fn sum([red, green, yellow, blue]: Lanes) -> f32 {
    (red + green) + (yellow + blue)
}
