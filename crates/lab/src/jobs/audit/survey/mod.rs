//! Games of the player against itself, and what can be seen in them without changing anything.

mod idle;
mod limits;
mod sides;

use std::collections::BTreeMap;

use innsight_core::Result;
use innsight_core::game::{Measure, Move};
use innsight_core::text;

use super::Auditor;
use crate::experiment::findings::By;
use crate::experiment::{Arena, DealPlayed, Experiment, SeatResult};
use crate::stats::{Clustered, Moments};

/// The games whose digests are in memory at once.
const CHUNK: u64 = 2_048;
/// Stands among the limits for the one on the length of a game.
const CUT_OFF: &str = "decisions";

/// What one seat did with one subject in one game.
#[derive(Clone, Copy, Default)]
struct Chances {
    /// The decisions in which it could have used it, and those in which it did.
    offered: u32,
    taken: u32,
}

/// What all seats did with one subject.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// The players' games in which it could have been used, and those in which it was.
    offered_in: u64,
    taken_in: u64,
    /// The same in decisions.
    pub(super) offered: u64,
    pub(super) taken: u64,
    /// The deal in which it was most often on offer and never used, with that number.
    most_spurned: (u32, u64),
}

/// The games of one seat, role or faction.
#[derive(Default)]
struct Side {
    wins: Clustered,
    scores: Moments,
    /// The first deal that it won, and the first that it did not.
    won: Option<u64>,
    lost: Option<u64>,
}

/// The games that met one limit.
struct Met {
    games: u64,
    first_deal: u64,
}

struct Digest {
    seats: Vec<SeatResult>,
    lead: Option<f64>,
    /// By seat and subject.
    chances: Vec<Vec<Chances>>,
}

pub(super) struct Survey<'a> {
    pub(super) experiment: &'a Experiment,
    pub(super) games: u64,
    leads: Moments,
    /// By subject.
    pub(super) usage: Vec<Usage>,
    sides: BTreeMap<(By, String), Side>,
    limits: BTreeMap<String, Met>,
}

fn digest(game: &DealPlayed<'_>, subject_of: &[Option<usize>], subjects: usize) -> Result<Digest> {
    let mut chances = vec![vec![Chances::default(); subjects]; game.seats().len()];
    let subject = |mv: &Move| subject_of[usize::from(mv.0)];
    game.session()?.each_move(|state, ply| {
        if ply.choice.is_none() {
            return;
        }
        let own = &mut chances[ply.seat];
        let mut offered: Vec<usize> = state.legal().iter().filter_map(subject).collect();
        offered.sort_unstable();
        offered.dedup();
        offered.into_iter().for_each(|subject| own[subject].offered += 1);
        subject(&ply.mv).into_iter().for_each(|subject| own[subject].taken += 1);
    });
    let lead = game.outcome().map(|outcome| outcome.lead);
    Ok(Digest { seats: game.seats().to_vec(), lead, chances })
}

impl<'a> Survey<'a> {
    pub(super) fn play(
        auditor: &Auditor<'_>,
        experiment: &'a Experiment,
        games: u64,
    ) -> Result<Self> {
        let subjects = &auditor.subjects;
        let mut subject_of = vec![None; experiment.game.move_count()];
        for (place, subject) in subjects.iter().enumerate() {
            subject.moves.iter().for_each(|mv| subject_of[usize::from(mv.0)] = Some(place));
        }
        let mut survey = Self {
            experiment,
            games,
            leads: Moments::default(),
            usage: vec![Usage::default(); subjects.len()],
            sides: BTreeMap::new(),
            limits: BTreeMap::new(),
        };
        let arena = Arena::new(experiment)?;
        for first in (0..games).step_by(CHUNK as usize) {
            let deals = first..games.min(first + CHUNK);
            let digests = arena.each_deal(deals.clone(), auditor.workers, |game| {
                auditor.bar.inc(1);
                digest(&game, &subject_of, subjects.len())
            })?;
            for (deal, digest) in deals.zip(digests) {
                survey.add(deal, digest?);
            }
        }
        Ok(survey)
    }

    /// The standard deviation of a player's lead over its best rival.
    pub(super) fn lead_spread(&self) -> f64 {
        self.leads.variance().sqrt()
    }

    fn add(&mut self, deal: u64, Digest { seats, lead, chances }: Digest) {
        let mut limits: Vec<&str> = seats.iter().flat_map(SeatResult::limits_met).collect();
        limits.extend(seats.iter().any(SeatResult::is_cut_off).then_some(CUT_OFF));
        limits.sort_unstable();
        limits.dedup();
        for limit in limits {
            self.limits.entry(limit.into()).or_insert(Met { games: 0, first_deal: deal }).games +=
                1;
        }
        let Some(lead) = lead else { return };
        self.leads.add(lead);
        for own in chances {
            self.usage.iter_mut().zip(own).for_each(|(usage, chances)| usage.add(deal, chances));
        }
        self.add_sides(deal, &seats);
    }

    fn add_sides(&mut self, deal: u64, seats: &[SeatResult]) {
        let mut by_side: BTreeMap<(By, String), Vec<&SeatResult>> = BTreeMap::new();
        for (seat, result) in seats.iter().enumerate() {
            by_side.entry((By::Seat, format!("seat {seat}"))).or_default().push(result);
            for by in [By::Role, By::Faction] {
                let measure = text::find(by.name(), self.experiment.game.measures());
                if let Some(Measure::Words(word)) = measure.map(|place| &result.measures[place]) {
                    by_side.entry((by, word.clone())).or_default().push(result);
                }
            }
        }
        for (key, results) in by_side {
            let side = self.sides.entry(key).or_default();
            let wins: f64 = results.iter().map(|result| result.win).sum();
            side.wins.add(results.len() as u32, wins);
            results.iter().for_each(|result| side.scores.add(result.score));
            if wins > 0.0 { &mut side.won } else { &mut side.lost }.get_or_insert(deal);
        }
    }
}

impl Usage {
    fn add(&mut self, deal: u64, Chances { offered, taken }: Chances) {
        self.offered_in += u64::from(offered > 0);
        self.taken_in += u64::from(taken > 0);
        self.offered += u64::from(offered);
        self.taken += u64::from(taken);
        if taken == 0 && offered > self.most_spurned.0 {
            self.most_spurned = (offered, deal);
        }
    }
}
