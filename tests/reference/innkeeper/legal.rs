//! The legal moves.

use super::moves::Move;
use super::pieces::{Beds, Colour, Good, Pier, Post, Role, Room, Size, Tile, count};
use super::rules::Overrun;
use super::state::{Game, Step};

impl Game<'_> {
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = self.options(self.step);
        if matches!(self.step, Step::Discard | Step::Staff(_) | Step::Sell { .. }) {
            moves.push(Move::Pass);
        }
        moves
    }

    /// What the seat could do at `step`, apart from passing.
    pub(super) fn options(&self, step: Step) -> Vec<Move> {
        let mut moves = self.usual_options(step);
        if self.seat == self.lead && !self.rules.without.is_nothing() {
            moves.retain(|&mv| !self.is_withheld(mv));
        }
        if self.rules.overrun == Overrun::Barred {
            moves.retain(|&mv| {
                self.hours(mv).is_none_or(|hours| self.player().hour + hours <= self.day_end)
            });
        }
        if step == Step::Act && moves.is_empty() {
            moves.push(Move::Wait);
        }
        moves
    }

    /// Whether `mv` uses something that the lead seat must do without.
    fn is_withheld(&self, mv: Move) -> bool {
        let without = &self.rules.without;
        let is_closed = |room: Room| without.bedrooms.contains(&room.to_string());
        let space = mv.space().is_some_and(|space| without.spaces.contains(&space.to_string()));
        space
            || match mv {
                Move::Assign(post) => without.posts.contains(&post.to_string()),
                Move::Bed(_, room) | Move::Place(room) => is_closed(room),
                Move::Arrange(beds) => Room::ALL
                    .into_iter()
                    .any(|room| beds[room as usize].is_some() && is_closed(room)),
                Move::Recruit(slot) => {
                    let card = self.square[slot].expect("the slot has a card").to_string();
                    without.townsfolk.iter().any(|ability| card.ends_with(ability))
                }
                _ => false,
            }
    }

    /// The hours that `mv` takes, if it is an action.
    fn hours(&self, mv: Move) -> Option<usize> {
        let cost = match mv {
            Move::Bed(colour, _) => self.rules.bed_cost[colour.tile() as usize],
            Move::Pour(room) => self.rules.pour_cost[room as usize],
            Move::Make(good) => self.rules.make_cost[good.size as usize],
            Move::Recruit(slot) => self.rules.recruit_cost[slot],
            Move::Staff => self.rules.staff_cost,
            _ => return None,
        };
        Some(cost.hours)
    }

    fn usual_options(&self, step: Step) -> Vec<Move> {
        match step {
            Step::Act => self.actions(),
            Step::Discard | Step::Staff(Post::Security) => self.discards(),
            Step::Place(colour) => self.rooms_for(colour).map(Move::Place).collect(),
            Step::Assign => match self.player().role {
                Role::Innkeeper => Post::ALL.map(Move::Assign).to_vec(),
                Role::Trader => vec![Move::Assign(Post::Bartender), Move::Assign(Post::Security)],
            },
            Step::Staff(Post::Bartender) => self.sponsors(),
            Step::Staff(Post::Housekeeper) => self.arrangements(),
            Step::Staff(Post::Bouncer) => self.bounces(),
            Step::Load(_) => self.at_sea.iter().copied().map(Move::Load).collect(),
            Step::Dock(boat) => self.berths_on(boat.side()).into_iter().map(Move::Dock).collect(),
            Step::Sell { good, smuggling } => self.sales(good, smuggling),
            Step::Guest(pier) => self.commonest(pier),
            Step::Over => Vec::new(),
        }
    }

    fn actions(&self) -> Vec<Move> {
        let player = self.player();
        let in_supply = |good| player.has_in_supply(good, self.rules);
        let mut moves = vec![Move::Staff];
        moves.extend((0..4).filter(|&slot| self.square[slot].is_some()).map(Move::Recruit));
        match player.role {
            Role::Innkeeper => {
                for colour in Colour::CUSTOMERS {
                    moves.extend(self.rooms_for(colour).map(|room| Move::Bed(colour, room)));
                }
                for (room, bed) in Room::ALL.into_iter().zip(player.beds) {
                    if bed.is_some_and(|colour| in_supply(Good { size: Size::Small, colour })) {
                        moves.push(Move::Pour(room));
                    }
                }
            }
            Role::Trader => moves.extend(Good::all().filter(|&g| in_supply(g)).map(Move::Make)),
        }
        moves.retain(|mv| mv.space() != Some(player.figure));
        moves
    }

    /// Where a bed of `colour` can go: nowhere, if no tile is left for it.
    fn rooms_for(&self, colour: Colour) -> impl Iterator<Item = Room> {
        let (beds, tile) = (self.player().beds, colour.tile());
        let spare = tiles_used(beds, tile) < self.rules.tiles[tile as usize];
        Room::ALL.into_iter().filter(move |&room| spare && beds[room as usize].is_none())
    }

    fn discards(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for &card in &self.player().hand {
            if !moves.contains(&Move::Discard(card)) {
                moves.push(Move::Discard(card));
            }
        }
        moves
    }

    /// The first Hall of each size but zero.
    fn sponsors(&self) -> Vec<Move> {
        let sizes = Colour::CUSTOMERS.map(|colour| count(&self.halls, colour));
        (0..sizes.len())
            .filter(|&hall| sizes[hall] > 0 && !sizes[..hall].contains(&sizes[hall]))
            .map(|hall| Move::Sponsor(Colour::CUSTOMERS[hall]))
            .collect()
    }

    fn arrangements(&self) -> Vec<Move> {
        use Colour::{Blue, Green, Red, Yellow};
        let choices = [None, Some(Red), Some(Green), Some(Yellow), Some(Blue)];
        let now = self.player().beds;
        let empty_rooms = count(&now, None);
        let fits = |beds| {
            Tile::ALL.iter().all(|&tile| tiles_used(beds, tile) <= self.rules.tiles[tile as usize])
        };
        let mut moves = Vec::new();
        for left in choices {
            for centre in choices {
                for right in choices {
                    let beds = [left, centre, right];
                    if count(&beds, None) == empty_rooms && beds != now && fits(beds) {
                        moves.push(Move::Arrange(beds));
                    }
                }
            }
        }
        moves
    }

    fn bounces(&self) -> Vec<Move> {
        let player = self.player();
        let mut moves = Vec::new();
        for colour in Colour::ALL.into_iter().filter(|colour| player.brawl.contains(colour)) {
            moves.push(Move::Eject(colour));
            if player.has_free_seat(colour, self.rules) {
                moves.push(Move::Seat(colour));
            }
        }
        moves
    }

    fn sales(&self, good: Good, smuggling: bool) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.player().shelf.contains(&good) {
            if !smuggling && self.crowd(good.usual_pier(), good.colour) > 0 {
                moves.push(Move::Sell);
            }
            if self.crowd(Pier::BlackMarket, good.colour) > 0 {
                moves.push(Move::Smuggle);
            }
        }
        moves
    }

    fn commonest(&self, pier: Pier) -> Vec<Move> {
        let counts = Colour::ALL.map(|colour| self.crowd(pier, colour));
        let most = counts.into_iter().max().unwrap_or(0);
        let tied = Colour::ALL.into_iter().filter(|&c| most > 0 && counts[c as usize] == most);
        tied.map(Move::Guest).collect()
    }
}

fn tiles_used(beds: Beds, tile: Tile) -> usize {
    beds.iter().flatten().filter(|colour| colour.tile() == tile).count()
}
