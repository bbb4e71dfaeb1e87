//! Reads one player's board.

use super::parts::colours;
use super::read::Draft;
use crate::Result;
use crate::games::innkeeper::cards::POSTS;
use crate::games::innkeeper::colour::Colour;
use crate::games::innkeeper::inn::{Beds, Inn, Lot, Space};
use crate::input::{Entry, Fields};

const SHARED: [&str; 6] = ["role", "hour", "gold", "figure", "staff", "corruption"];
const INNKEEPER: [&str; 4] = ["beds", "drinks", "loyal", "brawl"];
const TRADER: [&str; 2] = ["small", "large"];

/// Whether a board is an Innkeeper's, if it says so or shows it.
pub(super) fn is_innkeeper(board: &Entry) -> Result<Option<bool>> {
    if let Some(role) = board.peek("role") {
        return Ok(Some(role.choice(&["innkeeper", "trader"])? == 0));
    }
    let shows = |keys: &[&str]| keys.iter().any(|key| board.peek(key).is_some());
    Ok((shows(&INNKEEPER) || shows(&TRADER)).then(|| shows(&INNKEEPER)))
}

impl Draft {
    pub(super) fn read_board(&mut self, seat: usize, entry: &Entry) -> Result<()> {
        let innkeeper = self.game.is_innkeeper(&self.state, seat);
        if is_innkeeper(entry)? == Some(!innkeeper) {
            return Err(entry.error("the mirror and solo tables seat only Innkeepers, and the traders table exactly one"));
        }
        let own: &[&str] = if innkeeper { &INNKEEPER } else { &TRADER };
        let fields = entry.fields(&[&SHARED, own].concat())?;
        let (game, state) = (&self.game, &mut self.state);
        // The longest action can start in the day's last hour.
        state.hours[seat] = fields.read("hour", |e| e.whole(0..=game.day + 11))?.unwrap_or(0);
        state.gold[seat] = fields.read("gold", |e| e.whole(0..=100_000_000))?.unwrap_or(0);
        let figure = fields.read("figure", |e| e.choice(Space::keys(innkeeper)))?;
        state.inns[seat].set_figure(Space(figure.unwrap_or(0) as u8));
        if let Some(staff) = fields.get("staff") {
            let open = if innkeeper { &POSTS[..] } else { &[POSTS[0], POSTS[3]] };
            let staff = staff.fields(open)?;
            for (post, name) in POSTS.iter().enumerate() {
                if let Some(card) = staff.get(name) {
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
        let supply = if innkeeper { game.drink_supply } else { game.trader_supply };
        for (key, large) in [("drinks", false), ("small", false), ("large", true)] {
            let Some(shelf) = fields.get(key) else { continue };
            for (colour, count) in
                Colour::CUSTOMERS.into_iter().zip(colours(shelf, &Colour::CUSTOMERS)?)
            {
                if count > supply {
                    return Err(
                        shelf.error(format!("there are only {supply} {colour} ones, not {count}"))
                    );
                }
                state.inns[seat].add_goods(Lot::new(large, colour), count as i32);
            }
        }
        self.read_inn(seat, &fields)
    }

    fn read_inn(&mut self, seat: usize, fields: &Fields) -> Result<()> {
        if let Some(entry) = fields.get("beds") {
            let beds = self.read_beds(entry)?;
            self.state.inns[seat].set_beds(beds);
        }
        let (game, state) = (&self.game, &mut self.state);
        if let Some(entry) = fields.get("loyal") {
            let counts = colours(entry, &Colour::CUSTOMERS)?;
            for colour in Colour::CUSTOMERS {
                let (count, seats) = (counts[colour.index()], game.loyal_seats[colour.index()]);
                if count > seats {
                    return Err(entry.error(format!(
                        "{count} loyal {}s do not fit in {seats} seats (the rule is loyal.seats.{colour})",
                        colour.person()
                    )));
                }
                state.inns[seat].add_loyal(colour, count as i32);
            }
            state.unbag(counts, entry)?;
        }
        if let Some(entry) = fields.get("brawl") {
            let counts = colours(entry, &Colour::ALL)?;
            state.unbag(counts, entry)?;
            let total: u32 = counts.iter().sum();
            let nights = u32::from(game.rounds - state.round) + u32::from(!self.has_hosted(seat));
            if total + 3 * nights > Inn::MAX_BRAWL {
                return Err(entry.error(format!(
                    "three guests a night cannot make a Brawl of {total} by this round"
                )));
            }
            Colour::ALL
                .into_iter()
                .for_each(|c| self.state.inns[seat].add_brawling(c, counts[c.index()] as i32));
        }
        Ok(())
    }

    fn read_beds(&self, entry: &Entry) -> Result<Beds> {
        let rooms = entry.list();
        if rooms.len() != 3 {
            return Err(entry.expected(
                "three bedrooms from left to right, such as [\"blue\", \"none\", \"green\"]",
            ));
        }
        let mut beds = Beds::default();
        for (room, bed) in rooms.iter().enumerate() {
            beds = beds.with(room, Colour::read_optional(bed)?);
        }
        match (0..2).find(|&tile| beds.tiles_used(tile) > self.game.tiles[tile]) {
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
