//! Loops: moves that gain something, and can be repeated without end.
//!
//! Strong play seldom comes upon one, so they are sought on a [`Workbench`]. There the player has every
//! card in play or in hand, and tries each card and each pair in many orders of preference. When it
//! finds a [lap](lap::Lap), cards are taken away until only those that make it are left.

mod lap;
mod words;

use std::collections::BTreeSet;

use innsight_core::Result;
use innsight_core::game::{Holding, Move, Rng, Workbench, derive_seed};
use innsight_engine::erased::GameState;
use innsight_engine::eval::network::pick;
use itertools::Itertools;
use rayon::prelude::*;

use self::lap::{Lap, Policy, leaving};
use super::survey::Survey;
use super::{Auditor, Found, Stream};
use crate::experiment::Arena;

const TRIES_A_CARD: u64 = 600;
/// A pair is tried once for so many games of the audit, within these bounds.
const GAMES_A_TRY: u64 = 600;
const TRIES_A_PAIR: (u64, u64) = (24, 600);
/// A small stock shows soon whether a lap pays for itself, and a large one starts a dear lap.
const STOCKS: [u8; 2] = [2, 6];
/// The games of the survey whose positions are tried too, and the tries in each position.
const PLAYED_GAMES: u64 = 24;
const TRIES_A_POSITION: u64 = 8;

/// The cards that a bench is set for, and the decks that are used up in it.
#[derive(Clone)]
struct Setup {
    owner: Option<&'static str>,
    stock: u8,
    /// For each card, its copies in play. Those of `focus` that are not are in the hand.
    in_play: Vec<u32>,
    focus: Vec<usize>,
    /// The player holds all other cards of these decks, named by their owners. So whatever it
    /// discards, it draws again.
    spent: Vec<Option<&'static str>>,
}

enum Start {
    Bench(Setup),
    /// The game of this deal of the survey, after so many decisions.
    Played {
        deal: u64,
        decisions: usize,
    },
}

struct Loop {
    start: Start,
    policy: Policy,
    lap: Lap,
}

struct Search<'a> {
    auditor: &'a Auditor<'a>,
    /// The moves that name no card, and are sometimes legal.
    plain: Vec<Move>,
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|i| items.swap(i, rng.below(i as u32 + 1) as usize));
}

impl Auditor<'_> {
    fn bench(&self, setup: &Setup) -> Option<Box<dyn GameState>> {
        let mut holdings = vec![Holding::default(); self.cards.len()];
        for place in self.cards_of(setup.owner) {
            let (card, in_play) = (&self.cards[place], setup.in_play[place]);
            let is_held = setup.focus.contains(&place) || setup.spent.contains(&card.owner);
            holdings[place] =
                Holding { in_play, in_hand: if is_held { card.copies - in_play } else { 0 } };
        }
        self.table.tools().workbench(&Workbench {
            owner: setup.owner,
            holdings,
            stock: setup.stock,
        })
    }

    /// The places of the cards that the moves of `lap` name.
    fn cards_in(&self, lap: &Lap) -> BTreeSet<usize> {
        let named =
            self.cards.iter().positions(|card| card.moves.iter().any(|mv| lap.moves.contains(mv)));
        named.collect()
    }
}

impl Search<'_> {
    /// An order of preference among some moves of the `focus` cards and some plain ones. It may have
    /// one of the `primers` too, since some laps can begin only after another card has been used.
    fn policy(&self, focus: &[usize], primers: &[Move], leaving: &[Move], rng: &mut Rng) -> Policy {
        let share_of_plain = pick(&[0.1, 0.3, 0.7], rng);
        let mut preferred =
            focus.iter().flat_map(|&card| self.auditor.cards[card].moves.clone()).collect_vec();
        let share_of_own = pick(&[0.7, 1.0], rng);
        preferred.retain(|_| rng.unit() < share_of_own);
        shuffle(&mut preferred, rng);
        if !primers.is_empty() && rng.unit() < 0.6 {
            preferred.push(pick(primers, rng));
        }
        let mut plain = self.plain.clone();
        plain.retain(|mv| rng.unit() < share_of_plain && !leaving.contains(mv));
        shuffle(&mut plain, rng);
        preferred.extend(plain);
        if rng.unit() < 0.25 {
            shuffle(&mut preferred, rng);
        }
        Policy { preferred, leaving: leaving.into() }
    }

    /// Every card in play, but for some copies of the `focus`, and no deck left.
    fn full_setup(&self, owner: Option<&'static str>, focus: &[usize], rng: &mut Rng) -> Setup {
        let mut in_play = self.auditor.cards.iter().map(|card| card.copies).collect_vec();
        // A lap of actions needs all its cards in play, and one of builds needs some in the hand.
        let all_stay = rng.unit() < 0.4;
        for &card in focus.iter().filter(|_| !all_stay) {
            let copies = in_play[card];
            in_play[card] = pick(&[copies - 1, copies - 1, copies, 0], rng);
        }
        let spent = [None, owner].into_iter().dedup().collect();
        Setup { owner, stock: pick(&STOCKS, rng), in_play, focus: focus.into(), spent }
    }

    /// Of the loops that so many `tries` with these cards find, the plainest for each set of cards.
    fn try_cards(
        &self,
        owner: Option<&'static str>,
        focus: &[usize],
        [primers, leaving]: [&[Move]; 2],
        tries: u64,
    ) -> Vec<Loop> {
        let seed = focus
            .iter()
            .fold(self.auditor.seed(Stream::Loops), |seed, &card| derive_seed(seed, card as u64));
        let mut rng = Rng::new(seed);
        let mut found = Vec::new();
        for _ in (0..tries).take_while(|_| !self.auditor.workers.is_stopped()) {
            let setup = self.full_setup(owner, focus, &mut rng);
            let policy = self.policy(focus, primers, leaving, &mut rng);
            if let Some(lap) =
                self.auditor.bench(&setup).and_then(|bench| policy.lap(bench, &mut rng))
            {
                found.push(Loop { start: Start::Bench(setup), policy, lap });
            }
        }
        self.plainest(found)
    }

    /// For each set of cards that laps name, one that scores if any does, and then the shortest. A lap
    /// that only adds cards to another is left out.
    fn plainest(&self, mut loops: Vec<Loop>) -> Vec<Loop> {
        let cards_in = |found: &Loop| self.auditor.cards_in(&found.lap);
        loops.sort_by_cached_key(|found| {
            (found.lap.points == 0, cards_in(found).len(), found.lap.moves.len())
        });
        let mut kept: Vec<BTreeSet<usize>> = Vec::new();
        loops.retain(|found| {
            let cards = cards_in(found);
            let is_known = |known: &BTreeSet<usize>| {
                *known == cards || (!known.is_empty() && known.is_subset(&cards))
            };
            let is_new = !kept.iter().any(is_known);
            kept.extend(is_new.then_some(cards));
            is_new
        });
        loops
    }

    /// Tries each of `foci` for `owner`.
    fn try_all(&self, owner: Option<&'static str>, foci: &[Vec<usize>], tries: u64) -> Vec<Loop> {
        let Some(bench) = self.auditor.bench(&self.full_setup(owner, &[], &mut Rng::new(0))) else {
            return Vec::new();
        };
        let leaving = leaving(&*bench);
        let mut primers = bench.legal().to_vec();
        primers.retain(|mv| self.auditor.cards.iter().any(|card| card.moves.contains(mv)));
        let found = foci
            .par_iter()
            .flat_map_iter(|focus| self.try_cards(owner, focus, [&primers, &leaving], tries));
        self.auditor.workers.pool.install(|| found.collect())
    }

    /// The loops of one card or of two, with the number of pairs that were tried.
    fn on_benches(&self, tries_a_pair: u64) -> (Vec<Loop>, usize) {
        let (mut loops, mut pairs_tried) = (Vec::new(), 0);
        for owner in self.auditor.owners() {
            let cards = self.auditor.cards_of(owner);
            let singles = cards.iter().map(|&card| vec![card]).collect_vec();
            let mut found = self.try_all(owner, &singles, TRIES_A_CARD);
            // A card that loops alone would loop with any other.
            let looping =
                found.iter().flat_map(|found| self.auditor.cards_in(&found.lap)).collect_vec();
            let pairs = cards
                .into_iter()
                .filter(|card| !looping.contains(card))
                .combinations(2)
                .collect_vec();
            found.extend(self.try_all(owner, &pairs, tries_a_pair));
            pairs_tried += pairs.len();
            loops.extend(found);
        }
        (loops, pairs_tried)
    }

    /// The loops from the positions of some real games, with the number of those positions.
    fn in_play(&self, survey: &Survey<'_>) -> Result<(Vec<Loop>, u64)> {
        let auditor = self.auditor;
        let arena = Arena::new(survey.experiment)?;
        let mut rng = Rng::new(auditor.seed(Stream::Loops));
        let (mut loops, mut positions) = (Vec::new(), 0);
        for deal in 0..PLAYED_GAMES {
            let mut decisions = 0;
            arena.one_deal(deal, auditor.workers.stop)?.session()?.each_move(|state, ply| {
                if ply.choice.is_none() {
                    return;
                }
                let focus = auditor
                    .cards
                    .iter()
                    .positions(|card| card.moves.contains(&ply.mv))
                    .collect_vec();
                let leaving = leaving(state);
                for _ in 0..TRIES_A_POSITION {
                    let policy = self.policy(&focus, &[], &leaving, &mut rng);
                    if let Some(lap) = policy.lap(state.without_events(), &mut rng) {
                        loops.push(Loop { start: Start::Played { deal, decisions }, policy, lap });
                        break;
                    }
                }
                decisions += 1;
            });
            positions += decisions as u64;
            loops = self.plainest(loops);
        }
        Ok((loops, positions))
    }

    /// The lap of `found` on another bench, if that has the same cards and still scores.
    fn survives(&self, found: &Loop, setup: &Setup) -> Option<Lap> {
        let lap = found.policy.lap(self.auditor.bench(setup)?, &mut Rng::new(0))?;
        let is_alike = self.auditor.cards_in(&lap) == self.auditor.cards_in(&found.lap);
        (is_alike && (lap.points > 0) == (found.lap.points > 0)).then_some(lap)
    }

    /// `found`, with as few cards in play and as few decks used up as keep it going.
    fn minimised(&self, mut found: Loop) -> Loop {
        let Start::Bench(setup) = &found.start else { return found };
        let mut setup = setup.clone();
        let mut is_shrinking = true;
        while is_shrinking {
            is_shrinking = false;
            let decks = (0..setup.spent.len()).rev().map(Cut::Deck);
            let cards = self.auditor.cards_of(setup.owner).into_iter();
            let cards =
                cards.flat_map(|card| (0..setup.in_play[card]).map(move |_| Cut::Copy(card)));
            for cut in cards.chain(decks).collect_vec() {
                let smaller = setup.without(cut);
                if let Some(lap) = self.survives(&found, &smaller) {
                    (setup, found.lap, is_shrinking) = (smaller, lap, true);
                }
            }
        }
        Loop { start: Start::Bench(setup), ..found }
    }
}

/// One thing less on a bench.
#[derive(Clone, Copy)]
enum Cut {
    /// One copy of this card leaves play.
    Copy(usize),
    /// This one of the spent decks has its cards back.
    Deck(usize),
}

impl Setup {
    fn without(&self, cut: Cut) -> Self {
        let mut smaller = self.clone();
        match cut {
            Cut::Copy(card) => smaller.in_play[card] -= 1,
            Cut::Deck(place) => drop(smaller.spent.remove(place)),
        }
        smaller
    }
}

pub(super) fn search(auditor: &Auditor<'_>, survey: &Survey<'_>, games: u64) -> Result<Found> {
    let kinds = auditor.subjects.iter().zip(&survey.usage).skip(auditor.cards.len());
    let plain =
        kinds.filter(|(_, usage)| usage.offered > 0).flat_map(|(kind, _)| kind.moves.clone());
    let search = Search { auditor, plain: plain.collect() };
    let tries_a_pair = (games / GAMES_A_TRY).clamp(TRIES_A_PAIR.0, TRIES_A_PAIR.1);

    let (mut loops, positions) = search.in_play(survey)?;
    let (on_benches, pairs) = search.on_benches(tries_a_pair);
    auditor.workers.check_stop()?;
    loops.extend(search.plainest(on_benches).into_iter().map(|found| search.minimised(found)));
    let loops = loops.into_iter().unique_by(|found| auditor.cards_in(&found.lap));
    let findings = loops.map(|found| words::finding(auditor, &found)).try_collect()?;
    Ok(Found { findings, searched: vec![words::searched(auditor, positions, pairs, tries_a_pair)] })
}
