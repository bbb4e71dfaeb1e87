//! What the words of a playbook count at the table. `words.rs` says the same in English, and must agree.

use innsight_core::game::View;

use super::book::{Condition, Preference, Rule, Verb};
use crate::rules::{Crowd, State};
use crate::{
    Ability, Action, Adventurer, Beds, Berth, Boat, Colour, Innkeeper, Lot, Pier, Player, Post,
    Room, Step,
};

/// The customers of the colour that `crowd` has most of.
fn commonest(crowd: Crowd) -> u32 {
    Colour::ALL.map(|colour| crowd.count(colour)).into_iter().fold(0, u32::max)
}

/// What the player can count.
pub(super) struct TableCounts<'a> {
    view: &'a View<'a, Innkeeper>,
    state: &'a State,
    me: Player<'a>,
}

impl<'a> TableCounts<'a> {
    pub(super) fn new(view: &'a View<'a, Innkeeper>) -> Self {
        Self { view, state: view.visible(), me: view.player(view.seat()) }
    }

    fn drinks(&self, colour: Colour) -> u32 {
        self.me.goods(Lot::drink(colour))
    }

    /// The customers of `colour` at the Plaza and at sea.
    fn demand(&self, colour: Colour) -> u32 {
        let at_sea: u32 = self.state.boats.iter().map(|boat| boat.count(colour)).sum();
        self.view.on_pier(Pier::Plaza, colour) + at_sea
    }

    /// The customers of `colour` on `pier`, and on the boats that can still dock there.
    fn at_pier(&self, pier: Pier, colour: Colour) -> u32 {
        let boats = self.state.at_sea.iter();
        let coming =
            boats.filter(|&boat| !(self.state.berths_for(boat) & pier.berths()).is_empty());
        self.view.on_pier(pier, colour)
            + coming.map(|boat| self.view.on_boat(boat, colour)).sum::<u32>()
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

    fn holds(&self, condition: Condition, threshold: u32, action: Action) -> bool {
        let hours_left = u32::from(self.state.hours_left(self.view.seat()));
        let game = self.view.game();
        let drawn = match self.view.step() {
            Step::Load(kind) => kind.colour(),
            _ => None,
        };
        match condition {
            Condition::StaffBelow => self.state.staffed(self.view.seat()).len() < threshold,
            Condition::BedsBelow => (self.me.beds().count() as u32) < threshold,
            Condition::DrinksBelow => {
                Colour::ALL.into_iter().map(|colour| self.drinks(colour)).sum::<u32>() < threshold
            }
            Condition::BerthsTaken => (!self.state.free_berths).len() >= threshold,
            Condition::HoursLeftAtMost => hours_left <= threshold,
            Condition::HoursLeftAtLeast => hours_left >= threshold,
            Condition::RoundsLeftAtLeast => self.view.rounds_left() >= threshold,
            Condition::BedAstray => self.me.beds().iter().any(|(room, colour)| {
                !self.state.piers[room.pier()].is_empty() && !self.leads(room, colour)
            }),
            Condition::TakesAtMost => u32::from(game.cost(action).hours) <= threshold,
            Condition::CostsNoCorruption => game.cost(action).cards == 0,
            Condition::GivesGoods => {
                self.gives(action, Ability::Small) || self.gives(action, Ability::Large)
            }
            Condition::GivesUsefulGoods => self.colour_of(action).is_some_and(|colour| {
                (self.gives(action, Ability::Small) && self.drinks(colour) < game.drink_supply)
                    || (self.gives(action, Ability::Large)
                        && !game.rooms_for(self.state, colour).is_empty())
            }),
            Condition::DrewRogue => drawn.is_none(),
            Condition::DrewUnwanted => !drawn.is_some_and(|colour| self.is_wanted(colour)),
        }
    }

    pub(super) fn fits(&self, rule: &Rule, action: Action) -> bool {
        self.is_meant(rule, action)
            && rule
                .when
                .iter()
                .all(|&(condition, threshold)| self.holds(condition, threshold, action))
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
    pub(super) fn merit(&self, rule: &Rule, action: Action) -> i32 {
        match (self.view.step(), action) {
            (Step::Staff(Post::Housekeeper), _) => {
                let beds = self.beds_after(action).iter();
                let filled = beds.filter(|&(room, colour)| self.leads(room, colour));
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
                self.me.beds().bed_for(pier.room(), kind).is_some().into()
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
    pub(super) fn count(&self, preference: Preference, action: Action) -> i32 {
        use Preference::*;
        let game = self.view.game();
        match (preference, action, self.view.step()) {
            (_, Action::Load(boat), Step::Load(kind)) => self.count_load(preference, boat, kind),
            (_, Action::Dock(berth), Step::Dock(boat)) => {
                self.suits_berth(preference, boat, berth).into()
            }
            (Bartender, Action::Assign(Post::Bartender), _)
            | (Housekeeper, Action::Assign(Post::Housekeeper), _)
            | (Bouncer, Action::Assign(Post::Bouncer), _)
            | (Security, Action::Assign(Post::Security), _)
            | (NoChange, Action::Pass, _) => 1,
            (_, _, Step::Staff(_)) => {
                let beds = self.beds_after(action).iter();
                beds.map(|(room, colour)| self.count_bed(preference, room, colour)).sum()
            }
            (FewestHours, ..) => -i32::from(game.cost(action).hours),
            (LeastCorruption, ..) => -i32::from(game.cost(action).cards),
            (GivesDrink, ..) => self.gives(action, Ability::Small).into(),
            (GivesBed, ..) => self.gives(action, Ability::Large).into(),
            (GivesGoods, ..) => self.holds(Condition::GivesGoods, 1, action).into(),
            _ => match (action, self.colour_of(action)) {
                (Action::Bed(_, room) | Action::Place(room), Some(colour)) => {
                    self.count_bed(preference, room, colour)
                }
                (_, Some(colour)) => self.count_colour(preference, colour),
                (_, None) => 0,
            },
        }
    }

    fn count_bed(&self, preference: Preference, room: Room, colour: Colour) -> i32 {
        match preference {
            Preference::MostAtPier => self.at_pier(room.pier(), colour) as i32,
            Preference::QuickestPour => -i32::from(self.view.game().pour_cost[room].hours),
            _ => self.count_colour(preference, colour),
        }
    }

    fn count_colour(&self, preference: Preference, colour: Colour) -> i32 {
        use Preference::*;
        let drink_price = self.view.price(Lot::drink(colour));
        match preference {
            MostDemand => self.demand(colour) as i32,
            BestPay => self.me.bed_pay(colour),
            DearestDrink => drink_price,
            FewestDrinks => -(self.drinks(colour) as i32),
            NewColour => (!self.me.beds().colours().contains(colour)).into(),
            BiggestHall => self.view.in_hall(colour) as i32,
            BestDrink if self.drinks(colour) < self.view.game().drink_supply => {
                drink_price * self.demand(colour) as i32
            }
            _ => 0,
        }
    }

    fn count_load(&self, preference: Preference, boat: Boat, kind: Adventurer) -> i32 {
        use Preference::*;
        let mut aboard = self.state.boats[boat];
        match preference {
            MostRogues => aboard.count(Adventurer::Rogue) as i32,
            MostOfItsKind => aboard.count(kind) as i32,
            FewestOfItsKind => -(aboard.count(kind) as i32),
            Fullest => aboard.total() as i32,
            Emptiest => -(aboard.total() as i32),
            MostDrinkers => self.drinkers(boat) as i32,
            FewestDrinkers => -(self.drinkers(boat) as i32),
            BestPayerLeads => {
                aboard.add(kind, 1);
                self.best_payer_leads(aboard).into()
            }
            MostMixed => {
                aboard.add(kind, 1);
                -(commonest(aboard) as i32)
            }
            SideOfItsBed => {
                let outer_room = boat.side().outer_berth().pier().room();
                self.me.beds().bed_for(outer_room, kind).is_some().into()
            }
            _ => 0,
        }
    }

    fn suits_berth(&self, preference: Preference, boat: Boat, berth: Berth) -> bool {
        let aboard = self.state.boats[boat];
        let is_outer = berth.pier() != Pier::Plaza;
        match preference {
            Preference::BestPayerLeads => is_outer && self.best_payer_leads(aboard),
            Preference::CrowdToThePlaza => !is_outer && commonest(aboard) >= 3,
            Preference::SaveThePlaza => {
                let mut beside = (self.state.at_sea & boat.side().boats()).iter();
                is_outer && beside.any(|other| self.wanted_on(other) > self.wanted_on(boat))
            }
            Preference::MatchingBed => {
                let bed = self.me.beds().get(berth.pier().room());
                bed.is_some_and(|colour| aboard.majority().contains(colour.customer()))
            }
            _ => false,
        }
    }
}
