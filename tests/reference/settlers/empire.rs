//! The locations in front of one player, and which copy of a card a move means.

use super::cards::{Card, remove};

#[derive(Debug, Clone, Copy)]
pub struct Location<'a> {
    pub card: &'a Card,
    /// How often it has been activated this round. A blocked one has spent all its uses.
    pub uses: usize,
    pub is_blocked: bool,
    /// Whether its holder has yet to choose among its offers.
    pub is_waiting: bool,
}

impl<'a> Location<'a> {
    pub fn new(card: &'a Card) -> Self {
        Self { card, uses: 0, is_blocked: false, is_waiting: false }
    }

    pub fn uses_left(&self) -> usize {
        self.card.action().map_or(0, |action| action.uses) - self.uses
    }
}

/// A borrowed location.
#[derive(Debug, Clone, Copy)]
pub struct Loan<'a> {
    pub location: Location<'a>,
    pub owner: usize,
    pub is_guarded: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Own(usize),
    Borrowed(usize),
}

/// A look at one location. It is good until a location leaves the empire.
#[derive(Debug, Clone, Copy)]
pub struct Site<'a> {
    place: Place,
    pub location: Location<'a>,
    /// An own copy counts as guarded only if every own copy has a guard.
    pub is_guarded: bool,
    /// The owner of a borrowed location.
    pub lender: Option<usize>,
}

impl<'a> Site<'a> {
    pub fn card(&self) -> &'a Card {
        self.location.card
    }
}

/// Which of several own copies is meant.
#[derive(Debug, Clone, Copy)]
pub enum Prefer {
    MostUsed,
    LeastUsed,
}

#[derive(Debug, Clone, Default)]
pub struct Empire<'a> {
    pub own: Vec<Location<'a>>,
    /// One entry for each defence token or samurai on `own`. It belongs to no copy in particular.
    pub guarded: Vec<&'a Card>,
    /// Oldest first.
    pub borrowed: Vec<Loan<'a>>,
}

impl<'a> Empire<'a> {
    pub fn own_cards(&self) -> impl Iterator<Item = &'a Card> {
        self.own.iter().map(|location| location.card)
    }

    /// Own and borrowed alike.
    pub fn locations(&self) -> impl Iterator<Item = &Location<'a>> {
        self.own.iter().chain(self.borrowed.iter().map(|loan| &loan.location))
    }

    pub fn cards(&self) -> impl Iterator<Item = &'a Card> {
        self.locations().map(|location| location.card)
    }

    pub fn has_unguarded(&self, card: &Card) -> bool {
        let guards = self.guarded.iter().filter(|&&other| other == card).count();
        guards == 0 || self.own_cards().filter(|&other| other == card).count() > guards
    }

    pub fn sites(&self) -> impl Iterator<Item = Site<'a>> {
        self.places().map(|place| self.site(place))
    }

    pub fn sites_with(&self, is_wanted: impl Fn(&Card) -> bool) -> Vec<Site<'a>> {
        let places = self.places().zip(self.cards());
        places.filter(|(_, card)| is_wanted(card)).map(|(place, _)| self.site(place)).collect()
    }

    /// The copy that a move naming `card` means: an own one if any qualifies, or else the oldest
    /// borrowed one that does.
    pub fn find(&self, card: &Card, prefer: Prefer, qualifies: impl Fn(&Site) -> bool) -> Site<'a> {
        let mut copies = self.sites_with(|other| other == card);
        copies.retain(qualifies);
        let own = copies.iter().filter(|site| site.lender.is_none());
        let wear = |site: &&Site| (site.location.is_blocked, site.location.uses);
        let own = match prefer {
            Prefer::MostUsed => own.max_by_key(wear),
            Prefer::LeastUsed => own.min_by_key(wear),
        };
        *own.or(copies.first()).expect("a copy qualifies")
    }

    /// Own locations choose in card order, and then borrowed ones, oldest first.
    pub fn next_waiting(&self) -> Option<Site<'a>> {
        let own = (0..self.own.len()).filter(|&at| self.own[at].is_waiting);
        let own = own.min_by_key(|&at| self.own[at].card.index).map(Place::Own);
        let borrowed = self.borrowed.iter().position(|loan| loan.location.is_waiting);
        own.or(borrowed.map(Place::Borrowed)).map(|place| self.site(place))
    }

    pub fn add(&mut self, card: &'a Card) -> Site<'a> {
        self.own.push(Location::new(card));
        self.site(Place::Own(self.own.len() - 1))
    }

    pub fn location_mut(&mut self, site: Site) -> &mut Location<'a> {
        match site.place {
            Place::Own(at) => &mut self.own[at],
            Place::Borrowed(at) => &mut self.borrowed[at].location,
        }
    }

    /// Takes a location out, with its guard.
    pub fn remove(&mut self, site: Site) {
        match site.place {
            Place::Own(at) => {
                if site.is_guarded {
                    remove(&mut self.guarded, site.card());
                }
                self.own.remove(at);
            }
            Place::Borrowed(at) => {
                self.borrowed.remove(at);
            }
        }
    }

    pub fn take_back(&mut self, loan: Loan<'a>) {
        self.own.push(loan.location);
        if loan.is_guarded {
            self.guarded.push(loan.location.card);
        }
    }

    /// Defence tokens, uses and blocks go. Samurai stay.
    pub fn clean_up(&mut self) {
        self.guarded.retain(|card| !card.is_common());
        for location in &mut self.own {
            *location = Location::new(location.card);
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        (0..self.own.len()).map(Place::Own).chain((0..self.borrowed.len()).map(Place::Borrowed))
    }

    fn site(&self, place: Place) -> Site<'a> {
        match place {
            Place::Own(at) => {
                let location = self.own[at];
                Site {
                    place,
                    location,
                    is_guarded: !self.has_unguarded(location.card),
                    lender: None,
                }
            }
            Place::Borrowed(at) => {
                let Loan { location, owner, is_guarded } = self.borrowed[at];
                Site { place, location, is_guarded, lender: Some(owner) }
            }
        }
    }
}
