//! What one seat sees of a position, worked into the quantities that the game pays for.

use crate::eval::network::Held;
use crate::game::MAX_SEATS;
use crate::games::innkeeper::rules::{
    Adventurer, Boat, ByAdventurer, ByBoat, ByColour, ByLot, ByPier, ByRoom, Cards, Colour, Cost,
    Icons, Innkeeper, Lot, Pier, Post, Room, Set, Space, State, Step, Strategy,
};

/// The draws of the last move that are still to be made.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    /// The one that the step names is a placeholder.
    pub(super) adventurer: bool,
    /// A day has begun, and its boats are empty.
    pub(super) arrival: bool,
    /// At the solo table.
    pub(super) chance_load: bool,
}

/// The hours of one seat, once the action that it has begun is paid for.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) hour: u8,
    pub(super) hours_left: u32,
    pub(super) unpaid: Cost,
}

/// One pier.
#[derive(Clone, Copy, Default)]
pub(super) struct Quay {
    pub(super) counts: ByAdventurer<u32>,
    /// How many more of each kind there are than of any other.
    pub(super) leads: ByAdventurer<i32>,
    pub(super) free_berths: u32,
    pub(super) is_empty: bool,
}

/// One boat.
#[derive(Clone, Copy, Default)]
pub(super) struct Hull {
    pub(super) is_in_sight: bool,
    /// Its side, and which of the side's berths are free: one of six.
    pub(super) course: u32,
    pub(super) free_places: u32,
    /// The adventurers of its most common kind.
    pub(super) most: u32,
}

/// What one seat, or all its rivals together, could still earn from today.
#[derive(Clone, Copy, Default)]
pub(super) struct Stakes {
    /// The goods on the shelf, times their price.
    pub(super) stock: ByLot<u32>,
    /// What each bed would pay tonight.
    pub(super) beds: ByRoom<ByColour<u32>>,
    /// The lots that can no longer be sold today.
    pub(super) unsaleable: u8,
}

pub(super) struct Sight<'a> {
    pub(super) game: &'a Innkeeper,
    pub(super) state: &'a State,
    pub(super) open: Open,
    pub(super) seat: usize,
    /// The next rival to act, which is the Innkeeper for a Trader. Alone, the seat itself.
    pub(super) rival: usize,
    pub(super) has_rival: bool,
    pub(super) is_innkeeper: bool,
    pub(super) picks_first: bool,
    pub(super) rounds_left: u32,
    pub(super) clock: Clock,
    pub(super) strategy: Strategy,
    pub(super) allowed_beds: Set<Colour>,
    pub(super) quays: ByPier<Quay>,
    pub(super) hulls: ByBoat<Hull>,
    /// On the seat's staff, and on the cards that it has seen.
    pub(super) icons: Icons,
    /// On the rival's staff.
    pub(super) rivals_icons: ByColour<u32>,
    /// The customers for each lot at its better pier.
    pub(super) demand: ByLot<u32>,
    pub(super) own: Stakes,
    /// Goods are those of the mean rival, and a bed is the best that any has.
    pub(super) rivals: Stakes,
    /// The gold from the goods and the beds of each seat, if the piers stay as they are.
    due: [u32; MAX_SEATS],
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a Innkeeper, state: &'a State, seat: usize, open: Open) -> Self {
        let is_innkeeper = game.is_innkeeper(state, seat);
        let next = state.order[usize::from(usize::from(state.order[0]) == seat && game.seats > 1)];
        let rival = usize::from(if is_innkeeper { next } else { state.lead });
        let strategy = game.strategy(state, seat);
        let mut quays = [Quay::default(); Pier::COUNT];
        for pier in Pier::ALL {
            quays[pier] = Quay::new(state, pier);
        }
        let mut demand = [0; Lot::COUNT];
        for lot in Lot::ALL {
            let customers = |pier: Pier| quays[pier].counts[lot.colour().customer()];
            demand[lot] = customers(lot.home()).max(customers(Pier::BlackMarket));
        }
        let mut hulls = [Hull::default(); Boat::COUNT];
        for boat in Boat::ALL {
            hulls[boat] = Hull::new(game, state, boat, open);
        }
        let rivals_icons = match game.seats {
            1 => Default::default(),
            _ => with_staff(Cards::default().icons(), state, rival).faction,
        };
        let mut sight = Self {
            game,
            state,
            open,
            seat,
            rival,
            has_rival: game.seats > 1,
            is_innkeeper,
            picks_first: usize::from(state.order[0]) == seat,
            rounds_left: u32::from(game.rounds - state.round),
            clock: Clock::new(game, state, seat),
            strategy,
            allowed_beds: strategy.colours(state.inns[seat]),
            quays,
            hulls,
            icons: with_staff(state.hands[seat].icons(), state, seat),
            rivals_icons,
            demand,
            own: Stakes::default(),
            rivals: Stakes::default(),
            due: [0; MAX_SEATS],
        };
        for other in 0..game.seats {
            let (stakes, due) = sight.stakes(other);
            sight.due[other] = due;
            if other == seat {
                sight.own = stakes;
            } else {
                sight.rivals.join(&stakes, other == rival);
            }
        }
        if game.seats > 2 {
            let rivals = game.seats as u32 - 1;
            sight.rivals.stock = sight.rivals.stock.map(|stock| stock.div_ceil(rivals));
        }
        sight
    }

    /// Whether `seat` has had its turn in the Market or the night that is going on.
    #[inline(always)]
    fn has_had_turn(&self, seat: usize) -> bool {
        self.state.place_of(seat) < self.state.place_of(self.state.mover())
    }

    /// Whether the beds of `seat` have been paid for today.
    #[inline(always)]
    pub(super) fn has_hosted(&self, seat: usize) -> bool {
        match self.state.step {
            Step::Guest(_) => self.has_had_turn(seat),
            step => step == Step::Over,
        }
    }

    /// The guest that `seat` has just taken for `room`.
    #[inline(always)]
    pub(super) fn guest(&self, seat: usize, room: Room) -> Option<Adventurer> {
        self.state.guests[room].filter(|_| seat == self.state.mover())
    }

    /// What a bed of `colour` pays `seat`.
    #[inline(always)]
    pub(super) fn pay(&self, seat: usize, colour: Colour) -> u32 {
        self.game.bed_price[colour] as u32 * (1 + self.state.inns[seat].loyal(colour))
    }

    #[inline(always)]
    fn stakes(&self, seat: usize) -> (Stakes, u32) {
        let inn = self.state.inns[seat];
        let mut stakes = Stakes::default();
        let mut demand = self.demand;
        match self.state.step {
            Step::Sell { lot, smuggling } if seat == self.state.mover() => {
                stakes.unsaleable = (1 << lot.index()) - 1;
                if smuggling {
                    demand[lot] = self.quays[Pier::BlackMarket].counts[lot.colour().customer()];
                }
            }
            Step::Sell { .. } if !self.has_had_turn(seat) => {}
            Step::Sell { .. } | Step::Guest(_) | Step::Over => stakes.unsaleable = u8::MAX,
            _ => {}
        }
        let is_innkeeper = self.game.is_innkeeper(self.state, seat);
        let mut due = 0;
        for lot in Lot::ALL {
            // An Innkeeper keeps its Brawl where a Trader keeps its large goods.
            let is_owned = !is_innkeeper || lot == Lot::drink(lot.colour());
            stakes.stock[lot] = u32::from(is_owned) * inn.goods(lot) * self.game.price[lot] as u32;
            due += u32::from(stakes.can_sell(lot)) * stakes.stock[lot] * demand[lot];
        }
        if !self.has_hosted(seat) {
            for room in Room::ALL {
                let Some(colour) = inn.beds().get(room) else { continue };
                let quay = &self.quays[room.pier()];
                let is_filled = match self.guest(seat, room) {
                    Some(guest) => guest == colour.customer(),
                    None => (quay.free_berths == 0) & (quay.leads[colour.customer()] >= 0),
                };
                stakes.beds[room][colour] = self.pay(seat, colour);
                due += u32::from(is_filled) * self.pay(seat, colour);
            }
        }
        (stakes, due)
    }

    /// Gold, icons at today's Halls, and what the piers promise. A card that is not seen counts as
    /// the mean one, which has `mean_icons`.
    #[inline(always)]
    pub(super) fn held(&self, (faction, corruption): (f32, f32)) -> Held {
        let state = self.state;
        let rogues = state.halls.count(Adventurer::Rogue);
        let card = faction * (state.halls.total() - rogues) as f32 - corruption * rogues as f32;
        Held::of(
            self.seat,
            self.game.seats,
            #[inline(always)]
            |seat| {
                let mut icons = self.icons;
                let mut unseen = state.unseen[seat].into();
                if seat != self.seat {
                    icons = with_staff(Cards::default().icons(), state, seat);
                    unseen = state.hand_size(seat);
                }
                let mut gold = state.gold[seat] + self.due[seat] as i32;
                for colour in Colour::ALL {
                    gold += (icons.faction[colour] * state.halls.count(colour)) as i32;
                }
                gold -= (icons.corruption * rogues) as i32;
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

/// `icons`, and those on the staff of `seat`.
#[inline(always)]
fn with_staff(mut icons: Icons, state: &State, seat: usize) -> Icons {
    for card in state.staff[seat] {
        icons.faction[card.colour()] += u32::from(card.faction().is_some());
        icons.corruption += u32::from(card.has_corruption_icon());
    }
    icons
}

impl Hull {
    #[inline(always)]
    fn new(game: &Innkeeper, state: &State, boat: Boat, open: Open) -> Self {
        let side = boat.side();
        let is_free = |berth| u32::from(state.free_berths.contains(berth));
        let berths = (2 * is_free(side.outer_berth()) + is_free(side.plaza_berth())).max(1) - 1;
        Self {
            is_in_sight: state.at_sea.contains(boat) & !open.arrival,
            course: 3 * side.index() as u32 + berths,
            free_places: game.places - state.boats[boat].total(),
            most: state.boats[boat].counts().into_iter().fold(0, u32::max),
        }
    }
}

impl Clock {
    #[inline(always)]
    pub(super) fn new(game: &Innkeeper, state: &State, seat: usize) -> Self {
        let unpaid = match state.step {
            _ if seat != state.mover() => Cost::default(),
            Step::Staff(_) => game.staff_cost,
            _ if state.recruit.is_some() => game.recruit_cost[state.slot],
            _ => Cost::default(),
        };
        let hour = state.hours[seat] + unpaid.hours;
        Self { hour, hours_left: state.day_end.saturating_sub(hour).into(), unpaid }
    }

    /// The hours left in five classes, which are finer towards the day's end.
    #[inline(always)]
    pub(super) fn stage(self) -> (u32, u32) {
        const CLASSES: [u8; 9] = [0, 1, 1, 2, 2, 3, 3, 3, 4];
        (CLASSES[self.hours_left.min(8) as usize].into(), 5)
    }
}

impl Quay {
    #[inline(always)]
    fn new(state: &State, pier: Pier) -> Self {
        let counts = state.piers[pier].counts();
        let mut most = 0;
        let mut second = 0;
        for count in counts {
            second = second.max(most.min(count));
            most = most.max(count);
        }
        let mut leads = [0; Adventurer::COUNT];
        for (lead, count) in leads.iter_mut().zip(counts) {
            *lead = count as i32 - if count == most { second } else { most } as i32;
        }
        let free_berths = (state.free_berths & pier.berths()).len();
        Self { counts, leads, free_berths, is_empty: most == 0 }
    }
}

impl Stakes {
    #[inline(always)]
    pub(super) fn can_sell(&self, lot: Lot) -> bool {
        self.unsaleable >> lot.index() & 1 == 0
    }

    #[inline(always)]
    fn join(&mut self, other: &Self, is_next_rival: bool) {
        for lot in Lot::ALL {
            self.stock[lot] += other.stock[lot];
        }
        for (best, pay) in self.beds.as_flattened_mut().iter_mut().zip(other.beds.as_flattened()) {
            *best = (*best).max(*pay);
        }
        if is_next_rival {
            self.unsaleable = other.unsaleable;
        }
    }
}
