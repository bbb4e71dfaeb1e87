//! The rules of play: the numbers and cards, the state, which moves are legal, and what they do.

mod action;
mod card;
mod card_file;
mod cards;
mod costs;
mod effect;
mod empire;
mod event;
mod goods;
mod hidden;
mod inline_vec;
pub(super) mod language;
mod legal;
mod market;
mod names;
mod numbers;
mod pile;
mod play;
mod player;
mod state;
mod targets;
mod turn;

pub(super) use action::*;
pub(super) use card::*;
pub(super) use cards::*;
pub(super) use effect::*;
pub(super) use event::*;
pub(super) use goods::*;
pub(super) use inline_vec::*;
pub(super) use market::*;
pub(super) use numbers::*;
pub(super) use pile::*;
pub(super) use play::{OWED_STEPS, Play, Stream};
pub(super) use player::*;
pub(super) use state::*;
pub(super) use targets::*;

use self::costs::Costs;
use self::turn::MoveSet;
