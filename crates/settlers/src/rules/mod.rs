//! The rules of play: the numbers and cards, the state, which moves are legal, and what they do.

mod action;
mod card;
mod card_file;
mod cards;
mod costs;
mod effect;
mod empire;
mod event;
mod few;
mod goods;
mod hidden;
pub(super) mod language;
mod legal;
mod market;
mod numbers;
mod pile;
mod play;
mod player;
mod state;
mod targets;
mod turn;

pub(super) use action::{Action, Errand, MOVES};
pub(super) use card::{Card, Colour, Deck, Faction, Kind};
pub(super) use cards::{Cards, KINDS};
pub(super) use effect::{
    Activation, Banked, Deed, Effect, Gain, MAX_DEEDS, Offer, Scaled, Verb, When, Zone,
};
pub(super) use event::{Event, Happening, Source};
pub(super) use goods::{Good, Goods, PriceList};
pub(super) use market::{Market, Outcome, Stand, Stands, Trade};
pub(super) use numbers::Numbers;
pub(super) use pile::{COMMON_CARDS, Pile};
pub(super) use play::{Play, Stream};
pub(super) use player::{Loan, MAX_BORROWED, MAX_SHARED, MAX_STOLEN, Player};
pub(super) use state::{Acting, PICK_FROM, Phase, SEATS, State, Step};
pub(super) use targets::Place;
