//! What one seat sees of a position, worked into the quantities that the game pays for.

use innsight_core::game::MAX_SEATS;
use innsight_engine::eval::network::{Banked, Lanes, Memo};

use super::pieces::{BoatSummary, Clock, IconCounts, PierSummary, by_colour};
use super::variation::PourOrder;
use crate::rules::{
    Adventurer, Berth, Boat, ByBoat, ByPier, ByRoom, Cards, Colour, Crowd, Innkeeper, Lot, Pier,
    Post, Room, Set, Size, Space, State, Step, Townsfolk,
};

type BySize<T> = [T; Size::COUNT];

/// The draws of the last move that are still to be made.
#[derive(Clone, Copy, Default)]
pub(super) struct PendingDraws {
    /// The adventurer that the step names is a placeholder.
    pub(super) adventurer: bool,
    /// A day has begun, and its boats are empty.
    pub(super) arrival: bool,
    /// At the solo table, chance is still to load a boat.
    pub(super) chance_load: bool,
}

/// The icons of the mean corruption card.
#[derive(Clone, Copy)]
pub(super) struct MeanCard {
    /// Those of any one faction.
    pub(super) faction: f32,
    pub(super) corruption: f32,
}

/// What one seat, or all its rivals together, could still earn from today, by colour.
#[derive(Clone, Copy, Default)]
pub(super) struct Earnings {
    /// The goods on the shelf, times their price.
    pub(super) stock: BySize<Lanes>,
    /// Whether they can still be sold today.
    pub(super) can_sell: BySize<Lanes>,
    /// What a bed pays.
    pub(super) pay: Lanes,
    /// What the beds that are made would pay tonight.
    pub(super) beds: ByRoom<Lanes>,
    /// How many of them have a guest, or can have one from a pier that is full.
    pub(super) filled_beds: u32,
    /// The gold from the goods and the beds, if the piers stay as they are.
    due: i32,
}

/// What most moves leave as it was.
#[derive(Clone, Default)]
pub(super) struct Memos {
    piers: Memo<(ByPier<Crowd>, Set<Berth>), ByPier<PierSummary>>,
    boats: Memo<Harbour, ByBoat<BoatSummary>>,
    icons: Memo<([Townsfolk; Post::COUNT], Cards), IconCounts>,
}

/// The boats' crowds, those at sea, the free berths, and whether the Arrival is still to come.
type Harbour = (ByBoat<Crowd>, Set<Boat>, Set<Berth>, bool);

/// A position from one seat, with the sums that several inputs share. Each `Lanes` is by colour.
pub(super) struct Observation<'a> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a State,
    pub(super) pours: &'a PourOrder,
    pub(super) pending: PendingDraws,
    pub(super) seat: usize,
    /// The next rival to act, which is the Innkeeper for a Trader. Alone, the seat itself.
    pub(super) rival: usize,
    pub(super) has_rival: bool,
    pub(super) is_innkeeper: bool,
    pub(super) picks_first: bool,
    pub(super) rounds_left: u32,
    pub(super) clock: Clock,
    pub(super) piers: &'a ByPier<PierSummary>,
    pub(super) boats: &'a ByBoat<BoatSummary>,
    pub(super) halls: Lanes,
    /// On the seat's staff, and on the cards that it has seen.
    pub(super) icons: IconCounts,
    pub(super) prices: BySize<Lanes>,
    /// The customers for goods at their better pier.
    pub(super) demand: BySize<Lanes>,
    pub(super) own: Earnings,
    /// Goods are those of the mean rival, and a bed is the best that any has.
    pub(super) rivals: Earnings,
    due: [i32; MAX_SEATS],
}

impl<'a> Observation<'a> {
    #[inline(always)]
    pub(super) fn new<const RIVALS: bool>(
        game: &'a Innkeeper,
        pours: &'a PourOrder,
        memos: &'a mut Memos,
        state: &'a State,
        seat: usize,
        pending: PendingDraws,
    ) -> Self {
        let seat = if RIVALS { seat } else { 0 };
        let is_innkeeper = !RIVALS || game.is_innkeeper(state, seat);
        let picks_first = !RIVALS || usize::from(state.order[0]) == seat;
        let next = if RIVALS { state.order[usize::from(picks_first)] } else { 0 };
        let rival = usize::from(if is_innkeeper { next } else { state.lead });
        let piers = memos.piers.get(
            (state.piers, state.free_berths),
            #[inline(always)]
            || {
                let mut piers = [PierSummary::default(); Pier::COUNT];
                for pier in Pier::ALL {
                    piers[pier] = PierSummary::new(state, pier);
                }
                piers
            },
        );
        let harbour = (state.boats, state.at_sea, state.free_berths, pending.arrival);
        let boats = memos.boats.get(
            harbour,
            #[inline(always)]
            || {
                let mut boats = [BoatSummary::default(); Boat::COUNT];
                for boat in Boat::ALL {
                    boats[boat] = BoatSummary::new(game, state, boat, pending.arrival);
                }
                boats
            },
        );
        let icons = *memos.icons.get(
            (state.staff[seat], state.hands[seat]),
            #[inline(always)]
            || IconCounts::of_staff(state, seat).with_hand(state, seat),
        );
        let smuggled = piers[Pier::BlackMarket].customers;
        Self {
            game,
            state,
            pours,
            pending,
            seat,
            rival,
            has_rival: RIVALS,
            is_innkeeper,
            picks_first,
            rounds_left: game.rounds_left(state),
            clock: Clock::new(game, state, seat),
            piers,
            boats,
            halls: by_colour(|colour| state.halls.count(colour)),
            icons,
            prices: [prices(game, Size::Small), prices(game, Size::Large)],
            demand: [
                piers[Pier::Plaza].customers.max(smuggled),
                piers[Pier::Bazaar].customers.max(smuggled),
            ],
            own: Earnings::default(),
            rivals: Earnings::default(),
            due: [0; MAX_SEATS],
        }
    }

    /// The number of seats, which for one is known when compiling.
    #[inline(always)]
    fn seats(&self) -> usize {
        if self.has_rival { self.game.seats } else { 1 }
    }

    /// Completes it with what each seat could still earn. Doing this in `new` would copy the whole.
    #[inline(always)]
    pub(super) fn add_earnings(&mut self) {
        let seats = self.seats();
        for other in 0..seats {
            let earnings = self.earnings(other);
            self.due[other] = earnings.due;
            if other == self.seat {
                self.own = earnings;
            } else {
                self.rivals.join(&earnings, other == self.rival);
            }
        }
        if seats > 2 {
            let rivals = seats as u32 - 1;
            // Rounded up, so that no goods vanish.
            self.rivals.stock = self.rivals.stock.map(|sum| (sum + (rivals - 1)).steps(0, rivals));
        }
    }

    /// Whether the beds of `seat` have been paid for today.
    #[inline(always)]
    pub(super) fn has_hosted(&self, seat: usize) -> bool {
        match self.state.step {
            Step::Guest(_) => self.state.has_had_turn(seat),
            step => step == Step::Over,
        }
    }

    /// The guest that `seat` has just taken for `room`.
    #[inline(always)]
    pub(super) fn guest(&self, seat: usize, room: Room) -> Option<Adventurer> {
        self.state.guests[room].filter(|_| seat == self.state.mover())
    }

    #[inline(always)]
    fn earnings(&self, seat: usize) -> Earnings {
        let inn = self.state.inns[seat];
        let mut earnings = Earnings::default();
        let mut demand = self.demand;
        let first_lot = match self.state.step {
            Step::Sell { lot, smuggling } if seat == self.state.mover() => {
                // The rest of a lot can only follow a good that went to the Black Market.
                let is_bound = Lanes::only(Some(lot.colour().index())) & smuggling;
                let lost = demand[lot.size()] - self.piers[Pier::BlackMarket].customers;
                demand[lot.size()] = demand[lot.size()] - lost * is_bound;
                lot.index()
            }
            Step::Sell { .. } if !self.state.has_had_turn(seat) => 0,
            Step::Sell { .. } | Step::Guest(_) | Step::Over => Lot::COUNT,
            _ => 0,
        };
        let is_innkeeper = self.game.is_innkeeper(self.state, seat);
        for size in Size::ALL {
            let lots = Lanes::INDICES + Lot::new(size, Colour::Red).index() as u32;
            earnings.can_sell[size] = (lots + 1u32).above(first_lot as u32);
            // An Innkeeper keeps its Brawl where a Trader keeps its large goods.
            if size == Size::Small || !is_innkeeper {
                let goods = by_colour(|colour| inn.goods(Lot::new(size, colour)));
                earnings.stock[size] = goods * self.prices[size];
                earnings.due += earnings.stock[size].dot(demand[size] * earnings.can_sell[size]);
            }
        }

        earnings.pay = by_colour(|colour| self.game.bed_pay(inn, colour) as u32);
        if is_innkeeper && !self.has_hosted(seat) {
            let mut filled = Lanes::default();
            for room in Room::ALL {
                let pier = &self.piers[room.pier()];
                let is_made = Lanes::only(inn.beds().get(room).map(Colour::index));
                let can_come = match self.guest(seat, room) {
                    Some(guest) => Lanes::only(Some(guest.index())),
                    None => (pier.margins + 1u32).above(0u32) & (pier.free_berths == 0),
                };
                earnings.beds[room] = earnings.pay * is_made;
                filled = filled + (is_made & can_come);
            }
            earnings.filled_beds = filled.dot(1u32) as u32;
            earnings.due += filled.dot(earnings.pay);
        }
        earnings
    }

    /// Gold, icons at today's Halls, and what the piers promise. A card that is not seen counts as
    /// the mean card.
    #[inline(always)]
    pub(super) fn banked(&self, MeanCard { faction, corruption }: MeanCard) -> Banked {
        let state = self.state;
        let rogues = state.halls.count(Adventurer::Rogue);
        let card = faction * (state.halls.total() - rogues) as f32 - corruption * rogues as f32;
        Banked::of(
            self.seat,
            self.seats(),
            #[inline(always)]
            |seat| {
                let mut icons = self.icons;
                let mut unseen = state.unseen[seat].into();
                if seat != self.seat {
                    icons = IconCounts::of_staff(state, seat);
                    unseen = state.hand_size(seat);
                }
                let icon_gold = icons.faction.dot(self.halls) - (icons.corruption * rogues) as i32;
                let gold = self.game.gold_with_handicap(state, seat) + self.due[seat] + icon_gold;
                gold as f32 + card * unseen as f32
            },
        )
    }

    /// How soon `seat` can rearrange its beds: 0 for never, 1 after another action, 2 with its
    /// next action, and 3 in the one that it has begun.
    #[inline(always)]
    pub(super) fn housekeeping(&self, seat: usize) -> u32 {
        let is_due = matches!(self.state.step, Step::Staff(post) if post <= Post::Housekeeper);
        let soon = if is_due && seat == self.state.mover() {
            3
        } else {
            2 - u32::from(self.state.inns[seat].figure() == Space::Staff)
        };
        soon * u32::from(self.state.staffed(seat).contains(Post::Housekeeper))
    }
}

#[inline(always)]
fn prices(game: &Innkeeper, size: Size) -> Lanes {
    by_colour(|colour| game.price[Lot::new(size, colour)] as u32)
}

impl Earnings {
    #[inline(always)]
    fn join(&mut self, other: &Self, is_next_rival: bool) {
        for size in Size::ALL {
            self.stock[size] = self.stock[size] + other.stock[size];
        }
        for room in Room::ALL {
            self.beds[room] = self.beds[room].max(other.beds[room]);
        }
        if is_next_rival {
            self.can_sell = other.can_sell;
        }
    }
}
