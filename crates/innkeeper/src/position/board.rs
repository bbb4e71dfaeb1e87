//! Reads one player's board.

use innsight_core::Result;
use innsight_core::input::{Entry, Fields};

use super::parts::counts;
use super::read::Draft;
use crate::rules::{
    Adventurer, Beds, Colour, Inn, Lot, Post, Room, Set, Size, Space, Tile, read_choice,
};

/// More than any rules can pay, and little enough to add to.
const MAX_GOLD: i32 = 100_000_000;

// The keys of every board, and those of each role.
const SHARED: [&str; 6] = ["role", "hour", "gold", "figure", "staff", "corruption"];
const INNKEEPER: [&str; 4] = ["beds", "drinks", "loyal", "brawl"];
const TRADER: [&str; 2] = ["small", "large"];

/// Whether a board is an Innkeeper's, if it says so or shows it.
pub(super) fn is_innkeeper(board: &Entry) -> Result<Option<bool>> {
    if let Some(role) = board.peek("role") {
        return Ok(Some(role.choice(&["innkeeper", "trader"])? == 0));
    }
    let has_inn = INNKEEPER.iter().any(|key| board.peek(key).is_some());
    let has_goods = TRADER.iter().any(|key| board.peek(key).is_some());
    Ok((has_inn || has_goods).then_some(has_inn))
}

impl Draft {
    pub(super) fn read_board(&mut self, seat: usize, entry: &Entry) -> Result<()> {
        let innkeeper = self.game.is_innkeeper(&self.state, seat);
        if is_innkeeper(entry)? == Some(!innkeeper) {
            return Err(entry.error(
                "the mirror and solo tables seat only Innkeepers, \
                 and the traders table exactly one",
            ));
        }
        let own: &[&str] = if innkeeper { &INNKEEPER } else { &TRADER };
        let fields = entry.fields(&[&SHARED, own].concat())?;
        let Self { game, state, .. } = self;
        state.hours[seat] = fields.read("hour", |e| e.whole(0..=game.latest_hour()))?.unwrap_or(0);
        // A handicap can put a Trader in debt.
        let least = if innkeeper { 0 } else { -MAX_GOLD };
        state.gold[seat] = fields.read("gold", |e| e.whole(least..=MAX_GOLD))?.unwrap_or(0);
        let figure = fields.read("figure", |e| read_choice(e, Space::on_board(innkeeper)))?;
        state.inns[seat].set_figure(figure.unwrap_or(Space::Staff));
        if let Some(staff) = fields.get("staff") {
            let posts = if innkeeper { Set::ALL } else { Post::TRADERS };
            let staff = staff.fields(&posts.iter().map(Post::name).collect::<Vec<_>>())?;
            for post in posts.iter() {
                if let Some(card) = staff.get(post.name()) {
                    state.staff[seat][post] = state.take_townsfolk(card)?;
                }
            }
        }
        match fields.get("corruption") {
            Some(size) if size.whole(i64::MIN..=i64::MAX).is_ok() => {
                state.unseen[seat] = size.whole(0..=u8::MAX)?
            }
            Some(hand) => state.hands[seat] = state.take_corruption(hand)?,
            None => {}
        }
        let supply = game.supply(state, seat);
        for (key, size) in [("drinks", Size::Small), ("small", Size::Small), ("large", Size::Large)]
        {
            let Some(shelf) = fields.get(key) else { continue };
            let counts = counts(shelf, &Adventurer::CUSTOMERS)?;
            for (colour, count) in Colour::ALL.into_iter().zip(counts) {
                if count > supply {
                    return Err(
                        shelf.error(format!("there are only {supply} {colour} ones, not {count}"))
                    );
                }
                state.inns[seat].add_goods(Lot::new(size, colour), count as i32);
            }
        }
        self.read_inn(seat, &fields)
    }

    fn read_inn(&mut self, seat: usize, fields: &Fields) -> Result<()> {
        if let Some(entry) = fields.get("beds") {
            let beds = self.read_beds(entry)?;
            self.state.inns[seat].set_beds(beds);
        }
        let Self { game, state, .. } = self;
        if let Some(entry) = fields.get("loyal") {
            let counts = counts(entry, &Adventurer::CUSTOMERS)?;
            for colour in Colour::ALL {
                let count = counts[colour.customer()];
                let seats = game.loyal_seats[colour];
                if count > seats {
                    return Err(entry.error(format!(
                        "{count} loyal {}s do not fit in {seats} seats (the rule is loyal.seats.{colour})",
                        colour.customer().person()
                    )));
                }
                state.inns[seat].add_loyal(colour, count as i32);
            }
            state.take_from_bag(counts, entry)?;
        }
        if let Some(entry) = fields.get("brawl") {
            let counts = counts(entry, &Adventurer::ALL)?;
            state.take_from_bag(counts, entry)?;
            let total: u32 = counts.iter().sum();
            let nights = game.rounds_left(state) + u32::from(!self.has_hosted(seat));
            if total + Room::COUNT as u32 * nights > Inn::MAX_BRAWL {
                return Err(entry.error(format!(
                    "three guests a night cannot make a Brawl of {total} by this round"
                )));
            }
            for kind in Adventurer::ALL {
                self.state.inns[seat].add_brawling(kind, counts[kind] as i32);
            }
        }
        Ok(())
    }

    fn read_beds(&self, entry: &Entry) -> Result<Beds> {
        let rooms = entry.list();
        if rooms.len() != Room::COUNT {
            return Err(entry.expected(
                "three bedrooms from left to right, such as [\"blue\", \"none\", \"green\"]",
            ));
        }
        let mut beds = Beds::default();
        for (room, bed) in Room::ALL.into_iter().zip(&rooms) {
            beds = beds.with(room, Colour::read_optional(bed)?);
        }
        match Tile::ALL.into_iter().find(|&tile| beds.tiles_used(tile) > self.game.tiles[tile]) {
            Some(tile) => Err(entry.error(format!(
                "{} beds share {} double-sided tiles, so there cannot be {} of them",
                ["red and green", "yellow and blue"][tile],
                self.game.tiles[tile],
                beds.tiles_used(tile)
            ))),
            None => Ok(beds),
        }
    }
}
