//! Exact odds, with no sampling: who leads at a pier, and what a night pays.

use std::collections::BTreeMap;

use statrs::function::factorial::binomial;

use super::colour::{Colour, ones, pier_of};
use super::crowd::{Crowd, Pile};
use super::event::Night;
use super::inn::{Beds, Inn};
use super::position::Draft;
use super::rules::Innkeeper;
use super::state::Step;
use crate::Result;
use crate::input::Entry;
use crate::rules::Ruleset;

/// Calls `visit` with every way in which `open` draws from `bag` can complete `crowd`: the full
/// crowd, the bag that is left, and the chance (multivariate hypergeometric).
fn completions(bag: Pile, crowd: Crowd, open: u32, visit: &mut dyn FnMut(Crowd, Pile, f64)) {
    fn from(
        kind: usize,
        bag: Pile,
        crowd: Crowd,
        open: u32,
        chance: f64,
        visit: &mut dyn FnMut(Crowd, Pile, f64),
    ) {
        if open == 0 {
            return visit(crowd, bag, chance);
        }
        let there = bag.count(kind);
        let least = if kind == 4 { open } else { 0 };
        for n in least..=open.min(there) {
            let (mut bag, mut crowd) = (bag, crowd);
            bag.remove(kind, n);
            crowd.add(Colour::at(kind), n);
            from(kind + 1, bag, crowd, open - n, chance * binomial(there.into(), n.into()), visit);
        }
    }
    let open = open.min(bag.total());
    from(0, bag, crowd, open, 1.0 / binomial(bag.total().into(), open.into()), visit);
}

/// One colour's chances at a pier.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Majority {
    /// It is the most common colour, or tied for that.
    pub(crate) leads: f64,
    /// It is the only most common colour.
    pub(crate) alone: f64,
}

pub(crate) fn majority_chances(bag: Pile, known: Crowd, open: u32) -> [Majority; 5] {
    let mut chances = [Majority::default(); 5];
    completions(bag, known, open, &mut |crowd, _, chance| {
        let leaders = crowd.majority();
        for colour in ones(leaders) {
            chances[colour].leads += chance;
            chances[colour].alone += if leaders.count_ones() == 1 { chance } else { 0.0 };
        }
    });
    chances
}

/// What a night can bring.
#[derive(Debug, Clone)]
pub(crate) struct NightOdds {
    /// The chance of each (gold, corruption cards).
    pub(crate) outcomes: BTreeMap<(i32, u32), f64>,
    /// The night itself, if nothing is left to chance.
    pub(crate) certain: Option<Night>,
    /// For each made bed: its room, its colour, and the chance that it is filled.
    pub(crate) fills: Vec<(usize, Colour, f64)>,
}

impl Innkeeper {
    /// The chances at a pier of `size` that is filled from the whole bag.
    pub(crate) fn majority_at(&self, size: u32) -> [Majority; 5] {
        majority_chances(self.bag, Crowd::default(), size)
    }

    /// The night on which `beds` beds of `colour` are all filled, if the tiles and seats allow it.
    pub(crate) fn full_night(&self, colour: Colour, loyal: u32, beds: usize) -> Option<Night> {
        let guests = [0, 1, 2].map(|room| (room < beds).then_some(colour));
        let made = (0..3).fold(Beds::default(), |made, room| made.with(room, guests[room]));
        (self.tiles_allow(made) && loyal <= self.loyal_seats[colour.index()]).then(|| {
            let mut inn = Inn::default();
            inn.set_beds(made);
            inn.add_loyal(colour, loyal as i32);
            self.host(&mut inn, guests)
        })
    }

    /// The night with the tie-breaks that pay most, given each pier's leading colours. A guest
    /// without a bed brawls whatever its colour, so a matching guest is never the worse choice.
    fn best_night(&self, mut inn: Inn, leaders: [u8; 3]) -> Night {
        let guests = [0, 1, 2].map(|room| {
            let sleeper = inn.beds().get(room).filter(|bed| leaders[room] >> bed.index() & 1 == 1);
            sleeper.or(ones(leaders[room]).next().map(Colour::at))
        });
        self.host(&mut inn, guests)
    }

    /// The exact odds of tonight for the owner of a position file, with the beds as they stand.
    /// Each way for the boats at sea to take the free berths is equally likely, and every open
    /// place is filled from the bag.
    pub(crate) fn night_odds(rules: &Ruleset, file: &Entry) -> Result<NightOdds> {
        let draft = Draft::read(rules, file)?;
        let (game, state) = (&draft.game, &draft.state);
        if !game.is_innkeeper(state, draft.seat) {
            return Err(file.error("a Trader has no beds; give the Innkeeper's board as [inn]"));
        }
        let mut dockings = vec![(state.piers, draft.open_places(), state.at_sea)];
        for berth in ones(state.free_berths) {
            let dock = |(piers, open, at_sea): ([Crowd; 3], [u32; 3], u8)| {
                ones(at_sea & 7 << (berth / 2 * 3)).map(move |boat| {
                    let (mut piers, mut open) = (piers, open);
                    piers[pier_of(berth)].join(state.boats[boat]);
                    open[pier_of(berth)] += game.places - state.boats[boat].total();
                    (piers, open, at_sea & !(1 << boat))
                })
            };
            dockings = dockings.into_iter().flat_map(dock).collect();
        }
        let mut leaders = vec![0.0; 1 << 15];
        for (i, &(piers, open, _)) in dockings.iter().enumerate() {
            let alike = |docking: &&(_, _, _)| docking.0 == piers;
            if !dockings[..i].iter().any(|docking| alike(&docking)) {
                let weight = dockings.iter().filter(alike).count() as f64 / dockings.len() as f64;
                add_leaders(state.bag, piers, open, weight, &mut leaders);
            }
        }
        let inn = state.inns[draft.seat];
        let taken = match state.step {
            Step::Guest(pier) if state.mover() == draft.seat => usize::from(pier),
            _ => 0,
        };
        let fills = inn.beds().iter().map(|(room, colour)| (room, colour, 0.0)).collect();
        let mut odds = NightOdds { outcomes: BTreeMap::new(), certain: None, fills };
        for (code, &chance) in leaders.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            let leaders = [0, 1, 2].map(|pier| match state.guests[pier] {
                _ if pier >= taken => (code >> (5 * pier) & 31) as u8,
                guest => guest.map_or(0, |colour| 1 << colour.index()),
            });
            let night = game.best_night(inn, leaders);
            *odds.outcomes.entry((night.gold(), night.brawl)).or_default() += chance;
            for (room, _, filled) in &mut odds.fills {
                *filled += if night.paid[*room].is_some() { chance } else { 0.0 };
            }
            odds.certain = (chance > 1.0 - 1e-12).then_some(night);
        }
        Ok(odds)
    }
}

/// Adds `weight` times the chance of each triple of leading colours, five bits to a pier.
fn add_leaders(bag: Pile, piers: [Crowd; 3], open: [u32; 3], weight: f64, leaders: &mut [f64]) {
    // The last pier's odds depend only on the bag that is left, which many orders share.
    let mut last = std::collections::HashMap::new();
    completions(bag, piers[0], open[0], &mut |left, bag, first| {
        completions(bag, piers[1], open[1], &mut |centre, bag, second| {
            let odds = last.entry(bag).or_insert_with(|| {
                let mut odds = [0.0; 32];
                completions(bag, piers[2], open[2], &mut |right, _, chance| {
                    odds[usize::from(right.majority())] += chance
                });
                odds
            });
            let code = usize::from(left.majority()) | usize::from(centre.majority()) << 5;
            for (right, chance) in odds.iter().enumerate() {
                leaders[code | right << 10] += weight * first * second * chance;
            }
        });
    });
}
