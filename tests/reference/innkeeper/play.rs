//! The course of a game. Each function carries on until a seat has a decision to make.

use innsight::game::Draw;

use super::super::chance::Chance;
use super::moves::Move;
use super::pieces::{Berth, Boat, Colour, Good, Pier, Post, Role, Size, Townsfolk, count, remove};
use super::rules::{Cost, LateOrder, Overrun, Rules, Table};
use super::state::{Game, Player, Recruit, Step};

const TOWNSFOLK: Draw = Draw::open(1);
const CORRUPTION_STREAM: usize = 2;
const SOLO_RIVAL: Draw = Draw::open(3);

fn bag_stream(round: usize) -> Draw {
    Draw::open(if round == 1 { 0 } else { round + 2 })
}

impl<'a> Game<'a> {
    pub fn start(rules: &'a Rules, lead: usize, chance: &mut impl Chance) -> Self {
        let role = |seat| match rules.table {
            Table::Traders if seat != lead => Role::Trader,
            _ => Role::Innkeeper,
        };
        let mut game = Self {
            rules,
            lead,
            round: 0,
            players: (0..rules.seats).map(role).map(Player::new).collect(),
            bag: rules.bag.clone(),
            halls: rules.halls.clone(),
            at_sea: Vec::new(),
            passengers: Default::default(),
            free_berths: Vec::new(),
            piers: Default::default(),
            square: [None; 4],
            town_deck: rules.townsfolk.clone(),
            corruption_deck: rules.corruption.clone(),
            discards: Vec::new(),
            reshuffled: Vec::new(),
            order: (0..rules.seats).collect(),
            day_end: rules.day_hours,
            seat: 0,
            step: Step::Act,
            recruit: None,
            loads: 0,
            overtime: false,
            smuggled: false,
            guests: Vec::new(),
        };
        game.deal_square(chance);
        game.start_round(chance);
        game
    }

    /// Plays a legal move, and all that follows up to the next decision.
    pub fn play(&mut self, mv: Move, chance: &mut impl Chance) {
        match (self.step, mv) {
            (Step::Act, _) => self.act(mv, chance),
            (Step::Discard, _) => {
                self.use_ability(mv);
                self.step = Step::Assign;
            }
            (Step::Place(colour), Move::Place(room)) => {
                self.player_mut().beds[room as usize] = Some(colour);
                self.step = Step::Assign;
            }
            (Step::Assign, Move::Assign(post)) => self.assign(post, chance),
            (Step::Staff(post), _) => {
                self.use_ability(mv);
                self.offer_staff(&Post::ALL[post as usize + 1..], chance);
            }
            (Step::Load(colour), Move::Load(boat)) => {
                if self.board(colour, boat) {
                    self.step = Step::Dock(boat);
                } else {
                    self.finish_load(chance);
                }
            }
            (Step::Dock(boat), Move::Dock(berth)) => {
                self.dock(boat, berth);
                self.finish_load(chance);
            }
            (Step::Sell { good, .. }, _) => self.trade(good, mv, chance),
            (Step::Guest(pier), Move::Guest(colour)) => {
                remove(&mut self.piers[pier as usize], colour);
                self.guests.push(Some(colour));
                self.offer_guests(chance);
            }
            (step, _) => panic!("`{mv}` is not a move at {step:?}"),
        }
    }

    /// Stops at `step` if the seat can do more there than pass, and says whether it did.
    fn offer(&mut self, step: Step) -> bool {
        let worthwhile = !self.options(step).is_empty();
        if worthwhile {
            self.step = step;
        }
        worthwhile
    }

    /// The seat after the present one in turn order.
    fn following_seat(&self) -> Option<usize> {
        self.order.iter().copied().skip_while(|&seat| seat != self.seat).nth(1)
    }

    fn draw_corruption(&mut self, cards: usize, chance: &mut impl Chance) {
        for _ in 0..cards {
            if self.corruption_deck.is_empty() {
                // An empty pile counts too, and so clears what was remembered.
                self.reshuffled.clone_from(&self.discards);
                self.corruption_deck.append(&mut self.discards);
            }
            let from = Draw::secret(CORRUPTION_STREAM, self.seat);
            let card = chance.take(from, &mut self.corruption_deck);
            self.player_mut().hand.extend(card);
        }
    }
}

/// Arrival and Clean-up.
impl Game<'_> {
    fn start_round(&mut self, chance: &mut impl Chance) {
        self.round += 1;
        self.seat_gift();
        self.at_sea = Boat::ALL.to_vec();
        self.free_berths = Berth::ALL.to_vec();
        for boat in &mut self.passengers {
            for _ in 0..self.rules.arrival {
                boat.extend(chance.take(bag_stream(self.round), &mut self.bag));
            }
        }
        for player in &mut self.players {
            let late = player.hour.saturating_sub(self.day_end);
            let is_carried = self.rules.overrun == Overrun::Carried;
            player.hour = if is_carried { late.min(self.rules.day_hours - 1) } else { 0 };
        }
        self.order.sort_by_key(|&seat| self.players[seat].hour);
        self.day_end = self.rules.day_hours;
        self.next_turn(chance);
    }

    fn deal_square(&mut self, chance: &mut impl Chance) {
        for slot in self.square.iter_mut().rev() {
            *slot = chance.take(TOWNSFOLK, &mut self.town_deck);
        }
    }

    fn seat_gift(&mut self) {
        let Some(gift) = self.rules.gift.filter(|gift| gift.round == self.round) else {
            return;
        };
        let player = &mut self.players[self.lead];
        for _ in 0..gift.count {
            if !player.has_free_seat(gift.colour, self.rules) {
                break;
            }
            if gift.from_bag {
                if !self.bag.contains(&gift.colour) {
                    break;
                }
                remove(&mut self.bag, gift.colour);
            }
            player.loyal.push(gift.colour);
        }
    }

    fn end_round(&mut self, chance: &mut impl Chance) {
        let (whole, rounds) = (self.rules.handicap, self.rules.rounds as i32);
        for trader in self.players.iter_mut().filter(|player| player.role == Role::Trader) {
            trader.handicap = whole - whole * (rounds - self.round as i32) / rounds;
        }
        if self.round == self.rules.rounds {
            self.step = Step::Over;
            return;
        }
        for pier in &mut self.piers {
            self.bag.append(pier);
        }
        if !self.rules.brawl_persists {
            for player in &mut self.players {
                self.bag.append(&mut player.brawl);
            }
        }
        if self.rules.refresh_square {
            self.town_deck.extend(self.square.into_iter().flatten());
            self.deal_square(chance);
        }
        self.start_round(chance);
    }
}

/// Production.
impl Game<'_> {
    fn next_turn(&mut self, chance: &mut impl Chance) {
        self.seat = self.order[0];
        if self.player().hour < self.day_end {
            self.step = Step::Act;
        } else {
            self.end_day(chance);
        }
    }

    fn end_day(&mut self, chance: &mut impl Chance) {
        if self.rules.late_order == LateOrder::First {
            let is_late = |&seat: &usize| self.players[seat].hour > self.day_end;
            let (late, punctual): (Vec<_>, Vec<_>) = self.order.iter().copied().partition(is_late);
            self.order = [late, punctual].concat();
        }
        self.seat = self.order[0];
        self.load_in_overtime(chance);
    }

    fn act(&mut self, mv: Move, chance: &mut impl Chance) {
        let rules = self.rules;
        let player = self.player_mut();
        if let Some(space) = mv.space() {
            player.figure = space;
        }
        match mv {
            Move::Bed(colour, room) => {
                player.beds[room as usize] = Some(colour);
                self.pay(rules.bed_cost[colour.tile() as usize], chance);
            }
            Move::Pour(room) => {
                let colour = player.beds[room as usize].expect("a drink needs a bed");
                player.shelf.push(Good { size: Size::Small, colour });
                self.pay(rules.pour_cost[room as usize], chance);
            }
            Move::Make(good) => {
                player.shelf.push(good);
                self.pay(rules.make_cost[good.size as usize], chance);
            }
            Move::Recruit(slot) => self.take_townsfolk(slot, chance),
            Move::Staff => self.offer_staff(&Post::ALL, chance),
            Move::Wait => self.pay(rules.wait_cost, chance),
            _ => panic!("`{mv}` is not an action"),
        }
    }

    fn take_townsfolk(&mut self, slot: usize, chance: &mut impl Chance) {
        let card = self.square[slot].expect("the slot has a card");
        self.square[..=slot].rotate_right(1);
        self.square[0] = chance.take(TOWNSFOLK, &mut self.town_deck);
        self.recruit = Some(Recruit { card, slot });
        let asks = match (card, self.player().role) {
            (Townsfolk::Discard(_), _) => self.offer(Step::Discard),
            (Townsfolk::Load, _) => self.offer_load(chance),
            (Townsfolk::Large(colour), Role::Innkeeper) => self.offer(Step::Place(colour)),
            (Townsfolk::Large(colour), Role::Trader) => {
                self.gain(Good { size: Size::Large, colour });
                false
            }
            (Townsfolk::Small(colour), _) => {
                self.gain(Good { size: Size::Small, colour });
                false
            }
        };
        if !asks {
            self.step = Step::Assign;
        }
    }

    fn gain(&mut self, good: Good) {
        if self.player().has_in_supply(good, self.rules) {
            self.player_mut().shelf.push(good);
        }
    }

    fn assign(&mut self, post: Post, chance: &mut impl Chance) {
        let Recruit { card, slot } = self.recruit.take().expect("someone has been recruited");
        let replaced = self.player_mut().staff[post as usize].replace(card);
        self.town_deck.extend(replaced);
        self.pay(self.rules.recruit_cost[slot], chance);
    }

    /// Stops at the first of `posts` that is staffed and has something to do, or ends the action.
    fn offer_staff(&mut self, posts: &[Post], chance: &mut impl Chance) {
        for &post in posts {
            if self.player().staff[post as usize].is_some() && self.offer(Step::Staff(post)) {
                return;
            }
        }
        self.pay(self.rules.staff_cost, chance);
    }

    fn use_ability(&mut self, mv: Move) {
        let player = &mut self.players[self.seat];
        match mv {
            Move::Sponsor(hall) => player.gold += self.rules.sponsorship * count(&self.halls, hall),
            Move::Arrange(beds) => player.beds = beds,
            Move::Seat(colour) => {
                remove(&mut player.brawl, colour);
                player.loyal.push(colour);
            }
            Move::Eject(colour) => {
                remove(&mut player.brawl, colour);
                self.bag.push(colour);
            }
            Move::Discard(card) => {
                remove(&mut player.hand, card);
                self.discards.push(card);
            }
            Move::Pass => {}
            _ => panic!("`{mv}` is not an ability"),
        }
    }

    /// Ends an action: its corruption, its hours, and the loads that those hours bring.
    fn pay(&mut self, cost: Cost, chance: &mut impl Chance) {
        self.draw_corruption(cost.corruption, chance);
        let before = self.player().hour;
        let after = before + cost.hours;
        self.player_mut().hour = after;
        // The seat was first in the order, so a stable sort puts it before its new equals.
        self.order.sort_by_key(|&seat| self.players[seat].hour);
        self.loads = self.rules.marks.iter().filter(|&&m| before < m && m <= after).count();
        self.load_for_marks(chance);
    }
}

/// The boats.
impl Game<'_> {
    fn draw_passenger(&mut self, chance: &mut impl Chance) -> Option<Colour> {
        if self.at_sea.is_empty() {
            None
        } else {
            chance.take(bag_stream(self.round), &mut self.bag)
        }
    }

    /// Draws an adventurer for the seat to load, and says whether there was one and a boat for it.
    fn offer_load(&mut self, chance: &mut impl Chance) -> bool {
        self.draw_passenger(chance).is_some_and(|colour| self.offer(Step::Load(colour)))
    }

    fn load_for_marks(&mut self, chance: &mut impl Chance) {
        while self.loads > 0 {
            self.loads -= 1;
            if self.offer_load(chance) {
                return;
            }
        }
        self.next_turn(chance);
    }

    fn load_in_overtime(&mut self, chance: &mut impl Chance) {
        self.overtime = self.offer_load(chance);
        if !self.overtime {
            self.dock_remaining_boats();
            self.seat = self.order[0];
            self.offer_sales(Good::all(), chance);
        }
    }

    /// Goes back to whatever the load was part of.
    fn finish_load(&mut self, chance: &mut impl Chance) {
        if self.rules.table == Table::Solo {
            self.load_for_absent_rival(chance);
        }
        if self.recruit.is_some() {
            self.step = Step::Assign;
        } else if self.overtime {
            self.seat = self.following_seat().unwrap_or(self.order[0]);
            self.load_in_overtime(chance);
        } else {
            self.load_for_marks(chance);
        }
    }

    fn load_for_absent_rival(&mut self, chance: &mut impl Chance) {
        let Some(colour) = self.draw_passenger(chance) else {
            return;
        };
        let boat = self.at_sea[chance.choose(SOLO_RIVAL, &self.at_sea)];
        if self.board(colour, boat) {
            let berths = self.berths_on(boat.side());
            self.dock(boat, berths[chance.choose(SOLO_RIVAL, &berths)]);
        }
    }

    /// Puts an adventurer on `boat`, and says whether that fills it.
    fn board(&mut self, colour: Colour, boat: Boat) -> bool {
        let passengers = &mut self.passengers[boat as usize];
        passengers.push(colour);
        passengers.len() == self.rules.boat_places
    }

    fn dock(&mut self, boat: Boat, berth: Berth) {
        self.piers[berth.pier() as usize].append(&mut self.passengers[boat as usize]);
        self.at_sea.retain(|&other| other != boat);
        self.free_berths.retain(|&other| other != berth);
        if self.berths_on(berth.side()).is_empty() {
            for third in self.boats_on(berth.side()) {
                self.halls.append(&mut self.passengers[third as usize]);
            }
            self.at_sea.retain(|other| other.side() != berth.side());
        }
        if self.free_berths.is_empty() {
            let ahead = self.players.iter().map(|player| player.hour).max().unwrap_or(0);
            self.day_end = self.day_end.min(ahead + self.rules.closing_hours);
        }
    }

    /// Fills the berths that an empty bag has left free.
    fn dock_remaining_boats(&mut self) {
        while let Some(&berth) = self.free_berths.first() {
            // Reversed, because `max_by_key` takes the last of equals.
            let boats = self.boats_on(berth.side()).into_iter().rev();
            let fullest = boats.max_by_key(|&boat| self.passengers[boat as usize].len());
            self.dock(fullest.expect("a side has more boats than berths"), berth);
        }
    }
}

/// The Market.
impl Game<'_> {
    /// Stops at the first of `goods` that the seat can sell, or ends its Market.
    fn offer_sales(&mut self, goods: impl Iterator<Item = Good>, chance: &mut impl Chance) {
        for good in goods {
            if self.offer(Step::Sell { good, smuggling: false }) {
                return;
            }
        }
        if self.smuggled {
            self.smuggled = false;
            self.draw_corruption(self.rules.black_market_cards, chance);
        }
        if let Some(seat) = self.following_seat() {
            self.seat = seat;
            self.offer_sales(Good::all(), chance);
        } else {
            self.seat = self.order[0];
            self.offer_guests(chance);
        }
    }

    fn trade(&mut self, good: Good, mv: Move, chance: &mut impl Chance) {
        if mv != Move::Pass {
            let smuggling = mv == Move::Smuggle;
            let pier = if smuggling { Pier::BlackMarket } else { good.usual_pier() };
            self.player_mut().gold += self.rules.price(good) * self.crowd(pier, good.colour);
            remove(&mut self.player_mut().shelf, good);
            self.smuggled |= smuggling;
            if self.offer(Step::Sell { good, smuggling }) {
                return;
            }
        }
        self.offer_sales(Good::all().skip_while(|&other| other != good).skip(1), chance);
    }
}

/// Accommodation.
impl Game<'_> {
    /// Stops at the seat's next pier with anyone on it, or ends its night.
    fn offer_guests(&mut self, chance: &mut impl Chance) {
        if self.player().role == Role::Innkeeper {
            while let Some(&pier) = Pier::ALL.get(self.guests.len()) {
                if self.offer(Step::Guest(pier)) {
                    return;
                }
                self.guests.push(None);
            }
            self.lodge_guests();
            self.draw_corruption(self.player().brawl.len(), chance);
        }
        if let Some(seat) = self.following_seat() {
            self.seat = seat;
            self.offer_guests(chance);
        } else {
            self.end_round(chance);
        }
    }

    fn lodge_guests(&mut self) {
        let rules = self.rules;
        let player = &mut self.players[self.seat];
        let regulars = player.loyal.len();
        for (room, guest) in self.guests.drain(..).enumerate() {
            let Some(colour) = guest else { continue };
            let sleeps = player.beds[room] == Some(colour);
            if sleeps {
                let loyal =
                    if rules.same_night { &player.loyal } else { &player.loyal[..regulars] };
                let entry = count(loyal, colour).min(rules.loyal_pay.len() - 1);
                player.gold += rules.bed_price[colour as usize] * rules.loyal_pay[entry];
                player.beds[room] = None;
            }
            if sleeps && player.has_free_seat(colour, rules) {
                player.loyal.push(colour);
            } else {
                player.brawl.push(colour);
            }
        }
    }
}
