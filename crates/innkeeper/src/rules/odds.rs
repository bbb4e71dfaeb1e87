//! Exact odds, with no sampling: who has the majority at a pier, and what full beds pay.

use statrs::function::factorial::binomial;

use super::{
    Adventurer, Bag, Beds, ByAdventurer, ByColour, Colour, Crowd, Inn, Innkeeper, Night, Room,
};

/// Calls `visit` with every way in which `open` draws from `bag` can complete `crowd`: the full
/// crowd, the bag that is left, and the chance (multivariate hypergeometric).
pub(crate) fn completions(bag: Bag, crowd: Crowd, open: u32, visit: Visit<'_>) {
    let open = open.min(bag.total());
    let chance = 1.0 / binomial(bag.total().into(), open.into());
    complete_with(&Adventurer::ALL, bag, crowd, open, chance, visit);
}

type Visit<'a> = &'a mut dyn FnMut(Crowd, Bag, f64);

/// Tries each number of the first of `kinds`, and fills the other places with the rest.
fn complete_with(
    kinds: &[Adventurer],
    bag: Bag,
    crowd: Crowd,
    open: u32,
    chance: f64,
    visit: Visit<'_>,
) {
    if open == 0 {
        return visit(crowd, bag, chance);
    }
    let Some((&kind, others)) = kinds.split_first() else { return };
    let in_bag = bag.count(kind);
    let least = if others.is_empty() { open } else { 0 };
    for n in least..=open.min(in_bag) {
        let (mut bag, mut crowd) = (bag, crowd);
        bag.remove(kind, n);
        crowd.add(kind, n);
        let ways = binomial(in_bag.into(), n.into());
        complete_with(others, bag, crowd, open - n, chance * ways, visit);
    }
}

/// The chances of one kind of adventurer at a pier.
#[derive(Debug, Clone, Copy, Default)]
pub struct Majority {
    /// It is the most common kind, or tied for that.
    pub or_tied: f64,
    /// It is the only most common kind.
    pub alone: f64,
}

/// The chances at a pier that holds `known`, once `open` more have come from `bag`.
pub(crate) fn majority_chances(bag: Bag, known: Crowd, open: u32) -> ByAdventurer<Majority> {
    let mut chances = ByAdventurer::<Majority>::default();
    completions(bag, known, open, &mut |crowd, _, chance| {
        let leaders = crowd.majority();
        for kind in leaders.iter() {
            chances[kind].or_tied += chance;
            if leaders.len() == 1 {
                chances[kind].alone += chance;
            }
        }
    });
    chances
}

impl Innkeeper {
    /// The rounds of a game.
    pub fn rounds(&self) -> u32 {
        self.rounds.into()
    }

    /// The adventurers that a boat carries.
    pub fn boat_places(&self) -> u32 {
        self.places
    }

    /// How many of a kind are in the bag before the set-up.
    pub fn in_full_bag(&self, kind: Adventurer) -> u32 {
        self.bag.count(kind)
    }

    /// The seats for loyal customers of each colour.
    pub fn loyal_seats(&self) -> ByColour<u32> {
        self.loyal_seats
    }

    /// The chances at a pier of `size` that is filled from the whole bag.
    pub fn majority_at(&self, size: u32) -> ByAdventurer<Majority> {
        majority_chances(self.bag, Crowd::default(), size)
    }

    /// The night on which `beds` beds of `colour` are all filled, if the tiles and seats allow it.
    pub fn full_night(&self, colour: Colour, loyal: u32, beds: usize) -> Option<Night> {
        let made = Room::ALL.map(|room| (room.index() < beds).then_some(colour));
        if !Beds::new(made).fit(self.tiles) || loyal > self.loyal_seats[colour] {
            return None;
        }
        let mut inn = Inn::default();
        inn.set_beds(Beds::new(made));
        inn.add_loyal(colour, loyal as i32);
        Some(self.host(&mut inn, made.map(|bed| bed.map(Colour::customer))))
    }
}
