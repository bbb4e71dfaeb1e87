//! Reads whose decision it is, and how far their turn has got.

use innsight_core::Result;
use innsight_core::input::{Entry, Fields};

use super::parts::card_named;
use super::read::Draft;
use crate::rules::{Ability, Colour, LateOrder, Lot, Phase, Pier, Post, Slot, Step};

impl Phase {
    /// The keys of `[turn]`.
    pub(super) fn turn_keys(self) -> Vec<&'static str> {
        let own: &[&str] = match self {
            Self::Production => &["step", "drawn", "recruit", "slot", "loads", "overtime"],
            Self::Market => &["selling", "smuggling", "smuggled"],
            Self::Accommodation => &["guests"],
            Self::Over => &[],
        };
        [&["to_move", "order", "day_end"], own].concat()
    }
}

impl Draft {
    /// Reads the seat to move, the day's end and the turn order. Without an order it follows the
    /// clock, and the seat to move goes first among equals.
    pub(super) fn read_order(&mut self, turn: &Fields, hours: &[u8]) -> Result<()> {
        let Self { game, state, .. } = self;
        let seats = game.seats;
        state.seat = turn.read("to_move", |e| e.whole(0..=seats - 1))?.unwrap_or(self.seat) as u8;
        state.day_end = turn.read("day_end", |e| e.whole(0..=game.day))?.unwrap_or(game.day);
        state.overtime = turn.read("overtime", Entry::flag)?.unwrap_or(false);
        let is_day_over = self.phase != Phase::Production || state.overtime;
        let by_clock = |&seat: &u8| hours[usize::from(seat)];
        let is_restacked = is_day_over && game.late_order == LateOrder::First;
        let in_turn = |seat: &u8| (is_restacked && by_clock(seat) <= state.day_end, by_clock(seat));
        let Some(entry) = turn.get("order") else {
            state.order[..seats].sort_by_key(|seat| (in_turn(seat), *seat != state.seat));
            return Ok(());
        };
        let order: Vec<u8> =
            entry.list().iter().map(|e| e.whole(0..=seats as u8 - 1)).collect::<Result<_>>()?;
        let complete = order.len() == seats && (0..seats as u8).all(|seat| order.contains(&seat));
        if !complete || !(order.is_sorted_by_key(in_turn) || order.is_sorted_by_key(by_clock)) {
            return Err(entry.expected("every seat once, furthest back on the clock first"));
        }
        state.order[..seats].copy_from_slice(&order);
        Ok(())
    }

    pub(super) fn read_step(&mut self, turn: &Fields) -> Result<()> {
        let Self { game, state, .. } = self;
        self.state.step = match self.phase {
            Phase::Production => self.read_daytime(turn)?,
            Phase::Market => {
                let names = &Lot::NAMES[..game.lots(state, state.mover()).len()];
                let lot = turn.read("selling", |e| card_named(&e.text()?, e, names))?;
                let smuggling = turn.read("smuggling", Entry::flag)?.unwrap_or(false);
                state.smuggled = turn.read("smuggled", Entry::flag)?.unwrap_or(false) || smuggling;
                Step::Sell { lot: Lot::at(lot.unwrap_or(0)), smuggling }
            }
            Phase::Accommodation => {
                let guests = turn.get("guests").map(Entry::list).unwrap_or_default();
                if guests.len() >= Pier::COUNT
                    || !(guests.is_empty() || game.is_innkeeper(state, state.mover()))
                {
                    return Err(turn.error(
                        "`guests` lists those that an Innkeeper has already taken tonight, \
                         at most two",
                    ));
                }
                for (room, guest) in guests.iter().enumerate() {
                    if !matches!(Colour::read_optional(guest), Ok(None)) {
                        state.guests[room] = Some(state.take_adventurer(guest)?);
                    }
                }
                Step::Guest(Pier::at(guests.len()))
            }
            Phase::Over => Step::Over,
        };
        Ok(())
    }

    fn read_daytime(&mut self, turn: &Fields) -> Result<Step> {
        let Self { game, state, .. } = self;
        state.loads = turn.read("loads", |e| e.whole(0..=game.marks()))?.unwrap_or(0);
        if let Some(card) = turn.get("recruit") {
            state.recruit = state.take_townsfolk(card)?;
            state.slot = Slot::at(turn.need("slot")?.whole(1..=Slot::COUNT)? - 1);
        }
        let mut full = state.at_sea.iter().filter(|&boat| state.boats[boat].total() == game.places);
        let mut steps =
            vec![("discard", Step::Discard), ("place", Step::Place), ("assign", Step::Assign)];
        steps.extend(Post::ALL.map(|post| (post.name(), Step::Staff(post))));
        let named = turn.read("step", |e| e.one_of(&steps))?;
        let step = match (full.next(), turn.get("drawn"), named) {
            (Some(boat), None, None) if full.next().is_none() => Step::Dock(boat),
            (None, Some(drawn), None) if !state.at_sea.is_empty() => {
                Step::Load(state.take_adventurer(drawn)?)
            }
            (None, None, Some(step)) => step,
            (None, None, None) if state.recruit.is_some() => Step::Assign,
            (None, None, None) => Step::Act,
            (None, Some(drawn), None) => {
                return Err(drawn.error("no boat is at sea to take this adventurer"));
            }
            _ => {
                return Err(turn.error(
                    "a full boat docks at once, \
                     so there can be only one of: a full boat, `drawn`, `step`",
                ));
            }
        };
        self.check_daytime(step, turn)?;
        Ok(step)
    }

    /// Refuses a step that play could not have reached in this position.
    fn check_daytime(&self, step: Step, turn: &Fields) -> Result<()> {
        let Self { game, state, .. } = self;
        let seat = state.mover();
        let ability = state.recruit.ability();
        let recruiting = state.recruit.is_some();
        let fits = match step {
            Step::Discard => recruiting && ability == Ability::Discard,
            Step::Place => {
                let has_room = !game.rooms_for(state, state.recruit.colour()).is_empty();
                ability == Ability::Large && game.is_innkeeper(state, seat) && has_room
            }
            Step::Assign => recruiting,
            Step::Staff(post) => !recruiting && state.staff[seat][post].is_some(),
            _ => !recruiting || ability == Ability::Load,
        };
        if !fits {
            return Err(turn.error(
                "this `step` does not go with the `recruit` and the staff of the seat to move",
            ));
        }
        let has_paid = matches!(step, Step::Load(_) | Step::Dock(_)) && !recruiting;
        if !has_paid && state.order[0] != state.seat {
            let first = state.order[0];
            let hour = state.hours[usize::from(first)];
            return Err(turn.error(format!(
                "the player furthest back acts, and that is seat {first} at hour {hour}; \
                 check each `hour`"
            )));
        }
        // A recruit's load can take the last berth, and so end the day, before its hours are paid.
        let day_end = if recruiting { game.day } else { state.day_end };
        if !has_paid && (state.hours[seat] >= day_end || state.overtime) {
            return Err(turn.error(format!(
                "the day ends at hour {day_end}, so no action is left; set phase = \"market\""
            )));
        }
        Ok(())
    }
}
