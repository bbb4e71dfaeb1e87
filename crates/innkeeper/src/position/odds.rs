//! The exact odds of tonight, for a position file.

use std::collections::{BTreeMap, HashMap};

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;

use super::Draft;
use crate::rules::{
    Adventurer, Bag, Berth, Boat, ByBoat, ByPier, Colour, Crowd, Inn, Innkeeper, Night, Pier, Room,
    Set, Step, completions,
};

/// The kinds of adventurer that have the majority at each pier.
type Leaders = ByPier<Set<Adventurer>>;

/// How many different sets of kinds can have the majority at one pier.
const SETS: usize = 1 << Adventurer::COUNT;

/// What a night can bring.
#[derive(Debug, Clone)]
pub struct NightOdds {
    /// The chance of each (gold, corruption cards).
    pub outcomes: BTreeMap<(i32, u32), f64>,
    /// The night itself, if nothing is left to chance.
    pub certain: Option<Night>,
    /// For each made bed: its room, its colour, and the chance that it is filled.
    pub fills: Vec<(Room, Colour, f64)>,
    /// What is odd about the position, in sentences.
    pub doubts: Vec<String>,
}

/// One way for boats to take berths.
#[derive(Clone, Copy)]
struct Docking {
    piers: ByPier<Crowd>,
    /// The places that are still to be filled from the bag.
    open: ByPier<u32>,
    at_sea: Set<Boat>,
}

impl Docking {
    /// Each way for one more boat to take `berth`.
    fn at(self, berth: Berth, boats: ByBoat<Crowd>, places: u32) -> impl Iterator<Item = Self> {
        (self.at_sea & berth.side().boats()).iter().map(move |boat| {
            let mut next = self;
            next.piers[berth.pier()].join(boats[boat]);
            next.open[berth.pier()] += places - boats[boat].total();
            next.at_sea.remove(boat);
            next
        })
    }

    /// Visits each way to fill `pier`: its leaders' bits, the bag that is left, and the chance.
    fn complete(&self, pier: Pier, bag: Bag, visit: &mut dyn FnMut(usize, Bag, f64)) {
        completions(bag, self.piers[pier], self.open[pier], &mut |crowd, bag, chance| {
            visit(crowd.majority().bits().into(), bag, chance);
        });
    }
}

impl Innkeeper {
    /// The exact odds of tonight for the owner of a position file, with the beds as they stand.
    /// Each way for the boats at sea to take the free berths is equally likely, and every open
    /// place is filled from the bag.
    pub fn night_odds(rules: &Ruleset, file: &Entry) -> Result<NightOdds> {
        let draft = Draft::read(rules, file)?;
        let Draft { game, state, seat, .. } = &draft;
        if !game.is_innkeeper(state, *seat) {
            return Err(file.error("a Trader has no beds; give the Innkeeper's board as [inn]"));
        }
        let inn = state.inns[*seat];
        let visited = match state.step {
            Step::Guest(pier) if state.mover() == *seat => !Set::starting_at(pier),
            _ => Set::EMPTY,
        };
        let fills = inn.beds().iter().map(|(room, colour)| (room, colour, 0.0)).collect();
        let mut odds =
            NightOdds { outcomes: BTreeMap::new(), certain: None, fills, doubts: draft.doubts() };
        for (mut leaders, chance) in draft.leader_odds() {
            for pier in visited.iter() {
                leaders[pier] = state.guests[pier.room()].into_iter().collect();
            }
            let night = game.best_night(inn, leaders);
            *odds.outcomes.entry((night.gold(), night.brawl)).or_default() += chance;
            for (room, _, filled) in &mut odds.fills {
                if night.paid[*room].is_some() {
                    *filled += chance;
                }
            }
            odds.certain = (chance > 1.0 - 1e-12).then_some(night);
        }
        Ok(odds)
    }

    /// The night with the tie-breaks that pay most. A guest without a bed brawls whatever its
    /// colour, so a matching guest is never the worse choice.
    fn best_night(&self, mut inn: Inn, leaders: Leaders) -> Night {
        let guests = Room::ALL.map(|room| {
            let leaders = leaders[room.pier()];
            let sleeper = inn.beds().get(room).map(Colour::customer);
            sleeper.filter(|&guest| leaders.contains(guest)).or(leaders.first())
        });
        self.host(&mut inn, guests)
    }
}

impl Draft {
    /// Each set of leaders that tonight can bring, with its chance.
    fn leader_odds(&self) -> impl Iterator<Item = (Leaders, f64)> {
        let state = &self.state;
        let now = Docking { piers: state.piers, open: self.open_places(), at_sea: state.at_sea };
        let mut dockings = vec![now];
        for berth in state.free_berths.iter() {
            dockings = dockings
                .iter()
                .flat_map(|docking| docking.at(berth, state.boats, self.game.places))
                .collect();
        }
        let mut chances = vec![0.0; SETS * SETS * SETS];
        for (i, docking) in dockings.iter().enumerate() {
            // Dockings that give the same piers are worked out once, at the first of them.
            if dockings[..i].iter().all(|other| other.piers != docking.piers) {
                let alike = dockings.iter().filter(|other| other.piers == docking.piers).count();
                add_leaders(state.bag, docking, alike as f64 / dockings.len() as f64, &mut chances);
            }
        }
        let possible = chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0);
        possible.map(|(code, chance)| (decode_leaders(code), chance))
    }
}

/// The three sets are the digits of `code`, in base `SETS`.
fn decode_leaders(code: usize) -> Leaders {
    [code, code / SETS, code / SETS / SETS].map(|code| Set::from_bits((code % SETS) as u8))
}

/// Adds `weight` times the chance of each set of leaders to `chances`, at its code.
fn add_leaders(bag: Bag, docking: &Docking, weight: f64, chances: &mut [f64]) {
    // The last pier's odds depend only on the bag that is left, which many orders share.
    let mut last = HashMap::new();
    docking.complete(Pier::Bazaar, bag, &mut |left, bag, first| {
        docking.complete(Pier::Plaza, bag, &mut |centre, bag, second| {
            let odds = last.entry(bag).or_insert_with(|| {
                let mut odds = [0.0; SETS];
                docking.complete(Pier::BlackMarket, bag, &mut |right, _, chance| {
                    odds[right] += chance
                });
                odds
            });
            for (right, third) in odds.iter().enumerate() {
                chances[left + SETS * (centre + SETS * right)] += weight * first * second * third;
            }
        });
    });
}
