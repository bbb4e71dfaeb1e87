//! The bot that follows a playbook. `words.rs` says the same things in English, and must agree.

use std::sync::Arc;

use innsight_core::game::{Move, Moves, View};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Param, Turn};
use innsight_engine::erased::BotFactory;

use super::book::{self, Preference, Rule, Test, Verb};
use crate::rules::{Crowd, State};
use crate::{
    Ability, Action, Adventurer, Beds, Boat, Colour, Innkeeper, Lot, Pier, Player, Post, Room,
    Size, Step,
};

pub const KIND: &str = "playbook";
pub const RULES: &str = "rule";

#[derive(Clone)]
struct Follower(Arc<[Rule]>);

impl Bot<Innkeeper> for Follower {
    fn choose(&mut self, view: &View<'_, Innkeeper>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let left = allowed(&self.0, view);
        Ok(left[turn.rng.below(left.len() as u32) as usize])
    }
}

pub fn kind() -> BotKind<Innkeeper> {
    let rules =
        Param::new(RULES, "", "its rules, which `innsight run playbook` writes to a bot file");
    BotKind::new(KIND, "Follows a page of rules to the letter.", vec![rules], |params, _| {
        Ok(Follower(book::read(params.get(RULES)?)?.into()))
    })
}

/// The bot that follows `book`.
pub fn factory(book: &[Rule]) -> BotFactory {
    BotFactory::new(Follower(book.into()))
}

/// The moves that the first fitting rule leaves open, or all if none fits.
pub fn allowed(book: &[Rule], view: &View<'_, Innkeeper>) -> Moves {
    let table = Table { view, state: view.visible(), me: view.player(view.seat()) };
    let legal = view.moves();
    for rule in book {
        let fits = |action| {
            table.is_meant(rule, action)
                && rule.when.iter().all(|&(test, threshold)| table.holds(test, threshold, action))
        };
        let mut moves: Moves = legal.iter().copied().filter(|&mv| fits(Action::of(mv))).collect();
        if moves.is_empty() {
            continue;
        }
        // A berth's merit decides only where the preferences do not.
        if rule.verb != Verb::Dock {
            keep_best(&mut moves, |action| table.merit(rule, action));
        }
        for &preference in &rule.prefer {
            keep_best(&mut moves, |action| table.count(preference, action));
        }
        if rule.verb == Verb::Dock {
            keep_best(&mut moves, |action| table.merit(rule, action));
        }
        return moves;
    }
    legal
}

fn keep_best(moves: &mut Moves, count: impl Fn(Action) -> i32) {
    let mut best = i32::MIN;
    let mut kept = 0;
    for place in 0..moves.len() {
        let counted = count(Action::of(moves[place]));
        if counted > best {
            best = counted;
            kept = 0;
        }
        if counted == best {
            moves[kept] = moves[place];
            kept += 1;
        }
    }
    moves.truncate(kept);
}

/// What the player can count.
struct Table<'a> {
    view: &'a View<'a, Innkeeper>,
    state: &'a State,
    me: Player<'a>,
}

impl Table<'_> {
    fn drinks(&self, colour: Colour) -> u32 {
        self.me.goods(Lot::new(Size::Small, colour))
    }

    /// The customers of `colour` at the Plaza and at sea.
    fn demand(&self, colour: Colour) -> u32 {
        let at_sea: u32 = self.state.boats.iter().map(|boat| boat.count(colour)).sum();
        self.view.on_pier(Pier::Plaza, colour) + at_sea
    }

    /// The customers of `colour` on `pier`, and on the boats that can still dock there.
    fn at_pier(&self, pier: Pier, colour: Colour) -> u32 {
        let can_dock = |&boat: &Boat| !(self.state.berths_for(boat) & pier.berths()).is_empty();
        let coming: u32 = self
            .state
            .at_sea
            .iter()
            .filter(can_dock)
            .map(|boat| self.view.on_boat(boat, colour))
            .sum();
        self.view.on_pier(pier, colour) + coming
    }

    fn leads(&self, room: Room, colour: Colour) -> bool {
        self.state.piers[room.pier()].majority().contains(colour.customer())
    }

    /// The customers on `boat` in the colours of the drinks on the shelf.
    fn drinkers(&self, boat: Boat) -> u32 {
        let stocked = Colour::ALL.into_iter().filter(|&colour| self.drinks(colour) > 0);
        stocked.map(|colour| self.view.on_boat(boat, colour)).sum()
    }

    /// Whether the player has a bed or a drink of `colour`.
    fn is_wanted(&self, colour: Colour) -> bool {
        self.drinks(colour) > 0 || self.me.beds().colours().contains(colour)
    }

    fn wanted_on(&self, boat: Boat) -> u32 {
        let wanted = Colour::ALL.into_iter().filter(|&colour| self.is_wanted(colour));
        wanted.map(|colour| self.view.on_boat(boat, colour)).sum()
    }

    /// Whether a colour whose bed pays the player most leads in `crowd`.
    fn best_payer_leads(&self, crowd: Crowd) -> bool {
        let pays = Colour::ALL.map(|colour| self.me.bed_pay(colour));
        let best = pays.into_iter().fold(0, i32::max);
        let leaders = crowd.majority();
        Colour::ALL
            .into_iter()
            .any(|colour| pays[colour] == best && leaders.contains(colour.customer()))
    }

    fn holds(&self, test: Test, threshold: u32, action: Action) -> bool {
        let hours_left = self.view.day_end().saturating_sub(self.me.hour());
        let drawn = || match self.view.step() {
            Step::Load(kind) => kind.colour(),
            _ => None,
        };
        match test {
            Test::StaffBelow => self.state.staffed(self.view.seat()).len() < threshold,
            Test::BedsBelow => (self.me.beds().count() as u32) < threshold,
            Test::DrinksBelow => {
                Colour::ALL.into_iter().map(|colour| self.drinks(colour)).sum::<u32>() < threshold
            }
            Test::BerthsTaken => (!self.state.free_berths).len() >= threshold,
            Test::HoursLeftAtMost => hours_left <= threshold,
            Test::HoursLeftAtLeast => hours_left >= threshold,
            Test::RoundsLeftAtLeast => self.view.rounds_left() >= threshold,
            Test::BedAstray => {
                let is_astray = |(room, colour): (Room, Colour)| {
                    !self.state.piers[room.pier()].is_empty() && !self.leads(room, colour)
                };
                self.me.beds().iter().any(is_astray)
            }
            Test::TakesAtMost => self.view.cost(action).0 <= threshold,
            Test::CostsNoCorruption => self.view.cost(action).1 == 0,
            Test::GivesGoods => {
                self.gives(action, Ability::Small) || self.gives(action, Ability::Large)
            }
            Test::DrewRogue => drawn().is_none(),
            Test::DrewUnwanted => !drawn().is_some_and(|colour| self.is_wanted(colour)),
        }
    }

    /// Whether `action` is one of those that `rule` speaks of.
    fn is_meant(&self, rule: &Rule, action: Action) -> bool {
        let step = self.view.step();
        match (rule.verb, action) {
            (Verb::Recruit, Action::Recruit(_))
            | (Verb::ActivateStaff, Action::Staff)
            | (Verb::MakeBed, Action::Bed(..) | Action::Place(_))
            | (Verb::Load, Action::Load(_))
            | (Verb::Dock, Action::Dock(_))
            | (Verb::TakeGuest, Action::Guest(_))
            | (
                Verb::UseAbility,
                Action::Sponsor(_) | Action::Seat(_) | Action::Eject(_) | Action::Discard(_),
            ) => true,
            (Verb::Pour, Action::Pour(_)) => {
                self.colour_of(action).is_some_and(|colour| self.demand(colour) >= rule.least)
            }
            (Verb::Assign, Action::Assign(post)) => self.me.staff(post).is_none(),
            (Verb::Rearrange, _) => step == Step::Staff(Post::Housekeeper),
            (Verb::Sell, _) => matches!(step, Step::Sell { .. }),
            _ => false,
        }
    }

    /// What the verb itself asks for, whatever the preferences.
    fn merit(&self, rule: &Rule, action: Action) -> i32 {
        match (self.view.step(), action) {
            (Step::Staff(Post::Housekeeper), _) => {
                let filled = self
                    .beds_after(action)
                    .iter()
                    .filter(|&(room, colour)| self.leads(room, colour));
                filled.map(|(_, colour)| self.me.bed_pay(colour)).sum()
            }
            (_, Action::Sponsor(colour)) => self.view.in_hall(colour) as i32,
            (_, Action::Seat(_)) => 1,
            (_, Action::Discard(card)) => {
                let faction = card.faction().map_or(0, |colour| self.view.in_hall(colour));
                (card.icons() * self.view.in_hall(Adventurer::Rogue)) as i32 - faction as i32
            }
            (Step::Dock(boat), Action::Dock(berth)) => {
                ((berth.pier() == Pier::Plaza) == (self.drinkers(boat) >= rule.least)).into()
            }
            (Step::Guest(pier), Action::Guest(kind)) => {
                (self.me.beds().get(pier.room()).is_some_and(|bed| kind.colour() == Some(bed)))
                    .into()
            }
            (Step::Sell { lot, .. }, _) => {
                let least = if self.view.rounds_left() == 0 { 0 } else { rule.least };
                let customers = match action {
                    Action::Sell => self.view.on_pier(lot.home(), lot.colour()),
                    Action::Smuggle => self.view.on_pier(Pier::BlackMarket, lot.colour()),
                    _ => return 0,
                };
                // Doubled, so that a tie can go to the pier that costs no corruption.
                if customers < least {
                    -1
                } else {
                    2 * customers as i32 + i32::from(action == Action::Sell)
                }
            }
            _ => 0,
        }
    }

    fn gives(&self, action: Action, ability: Ability) -> bool {
        let Action::Recruit(slot) = action else { return false };
        self.view.in_square(slot).is_some_and(|card| card.ability() == ability)
    }

    fn beds_after(&self, action: Action) -> Beds {
        match action {
            Action::Arrange(beds) => beds,
            _ => self.me.beds(),
        }
    }

    /// The colour of the bed, drink or townsfolk that `action` brings.
    fn colour_of(&self, action: Action) -> Option<Colour> {
        match action {
            Action::Bed(colour, _) => Some(colour),
            Action::Place(_) => self.view.recruit()?.faction(),
            Action::Pour(room) => self.me.beds().get(room),
            Action::Recruit(slot) => self.view.in_square(slot)?.faction(),
            _ => None,
        }
    }

    /// How well `action` meets `preference`. More is better.
    fn count(&self, preference: Preference, action: Action) -> i32 {
        use Preference::*;
        let by_colour = |count: &dyn Fn(Colour) -> i32| self.colour_of(action).map_or(0, count);
        let step = self.view.step();
        match (preference, action, step) {
            (MostDemand, _, Step::Staff(_)) => {
                self.beds_after(action).iter().map(|(_, colour)| self.demand(colour) as i32).sum()
            }
            (MostAtPier, _, Step::Staff(_)) => self
                .beds_after(action)
                .iter()
                .map(|(room, colour)| self.at_pier(room.pier(), colour) as i32)
                .sum(),
            (NoChange, ..) => (action == Action::Pass).into(),
            (FewestHours, ..) => -(self.view.cost(action).0 as i32),
            (LeastCorruption, ..) => -(self.view.cost(action).1 as i32),
            (MostDemand, ..) => by_colour(&|colour| self.demand(colour) as i32),
            (BestPay, ..) => by_colour(&|colour| self.me.bed_pay(colour)),
            (DearestDrink, ..) => {
                by_colour(&|colour| self.view.price(Lot::new(Size::Small, colour)))
            }
            (FewestDrinks, ..) => by_colour(&|colour| -(self.drinks(colour) as i32)),
            (NewColour, ..) => {
                by_colour(&|colour| (!self.me.beds().colours().contains(colour)).into())
            }
            (BiggestHall, ..) => by_colour(&|colour| self.view.in_hall(colour) as i32),
            (BestDrink, ..) => by_colour(&|colour| {
                let can_pour = self.drinks(colour) < self.view.game().drink_supply;
                let price = self.view.price(Lot::drink(colour));
                if can_pour { price * self.demand(colour) as i32 } else { 0 }
            }),
            (MostAtPier, Action::Bed(_, room) | Action::Place(room), _) => {
                by_colour(&|colour| self.at_pier(room.pier(), colour) as i32)
            }
            (QuickestPour, Action::Bed(_, room) | Action::Place(room), _) => {
                -(self.view.cost(Action::Pour(room)).0 as i32)
            }
            (GivesDrink, ..) => self.gives(action, Ability::Small).into(),
            (GivesBed, ..) => self.gives(action, Ability::Large).into(),
            (GivesGoods, ..) => self.holds(Test::GivesGoods, 1, action).into(),
            (MostRogues, Action::Load(boat), _) => {
                self.view.on_boat(boat, Adventurer::Rogue) as i32
            }
            (BestPayerLeads, Action::Load(boat), Step::Load(kind)) => {
                let mut aboard = self.state.boats[boat];
                aboard.add(kind, 1);
                self.best_payer_leads(aboard).into()
            }
            (BestPayerLeads, Action::Dock(berth), Step::Dock(boat)) => {
                (berth.pier() != Pier::Plaza && self.best_payer_leads(self.state.boats[boat]))
                    .into()
            }
            (SaveThePlaza, Action::Dock(berth), Step::Dock(boat)) => {
                let mut beside =
                    self.state.at_sea.iter().filter(|other| other.side() == boat.side());
                let is_outdone = beside.any(|other| self.wanted_on(other) > self.wanted_on(boat));
                (berth.pier() != Pier::Plaza && is_outdone).into()
            }
            (MostOfItsKind, Action::Load(boat), Step::Load(kind)) => {
                self.view.on_boat(boat, kind) as i32
            }
            (FewestOfItsKind, Action::Load(boat), Step::Load(kind)) => {
                -(self.view.on_boat(boat, kind) as i32)
            }
            (Fullest, Action::Load(boat), _) => self.state.boats[boat].total() as i32,
            (Emptiest, Action::Load(boat), _) => -(self.state.boats[boat].total() as i32),
            (MostDrinkers, Action::Load(boat), _) => self.drinkers(boat) as i32,
            (FewestDrinkers, Action::Load(boat), _) => -(self.drinkers(boat) as i32),
            (SideOfItsBed, Action::Load(boat), Step::Load(kind)) => {
                let bed = self.me.beds().get(boat.side().outer_berth().pier().room());
                (bed.is_some() && bed == kind.colour()).into()
            }
            (MatchingBed, Action::Dock(berth), Step::Dock(boat)) => {
                let bed = self.me.beds().get(berth.pier().room());
                bed.is_some_and(|colour| {
                    self.state.boats[boat].majority().contains(colour.customer())
                })
                .into()
            }
            (Post(wanted), Action::Assign(post), _) => (post == wanted).into(),
            _ => 0,
        }
    }
}
