//! The two things to be made level: bots, seats, roles or factions.

use innsight_core::game::Measure;
use innsight_core::input::Entry;
use innsight_core::{Result, text};
use itertools::Itertools;

use crate::experiment::findings::{By, Layout};
use crate::experiment::{Arena, Experiment, Fixture, Metric, Schedule, SeatResult, Shard};

/// The deals whose openings are looked at, to learn which roles and factions there are.
const SURVEYED: u64 = 500;
/// The place of all who are on neither side.
const OTHERS: usize = 2;

/// Which seats of a game count for which side.
#[derive(Debug, Clone)]
enum Selector {
    /// The first two bots. Where the seats have different roles, only in the lead seat's role,
    /// given as (measure, word).
    Bots { role: Option<(usize, String)> },
    /// These two seats.
    Seats([usize; 2]),
    /// The seats with these words in that measure.
    Words { measure: usize, words: [String; 2] },
}

#[derive(Debug, Clone)]
pub struct Sides {
    selector: Selector,
    pub names: [String; 2],
}

fn word(measures: &[Measure], place: usize) -> Option<&str> {
    match measures.get(place)? {
        Measure::Words(word) => Some(word),
        Measure::Count(_) => None,
    }
}

/// Each seat's word in one measure, as the game is dealt.
fn dealt_words(arena: &Arena<'_>, fixture: &Fixture, measure: usize) -> Vec<String> {
    let (_, lead) = fixture.seating(arena.experiment);
    let opening = arena.board(fixture.arm).dealt(lead, fixture.seed(arena.experiment));
    let measures = (0..opening.seats()).map(|seat| opening.measures(seat));
    measures.map(|measures| word(&measures, measure).unwrap_or_default().into()).collect()
}

fn measure_of(experiment: &Experiment, by: By) -> Option<usize> {
    text::find(by.name(), experiment.game.measures())
}

impl Sides {
    /// The two contenders of `experiment`.
    pub fn bots(experiment: &Experiment) -> Result<Self> {
        let arena = Arena::new(experiment)?;
        let role = measure_of(experiment, By::Role).and_then(|measure| {
            let first = Schedule::new(experiment, Shard::WHOLE).next()?;
            let roles = dealt_words(&arena, &first, measure);
            let (_, lead) = first.seating(experiment);
            (!roles.iter().all_equal()).then(|| (measure, roles[lead].clone()))
        });
        let names = [0, 1].map(|bot| experiment.arms[0].bots[bot].name.clone());
        Ok(Self { selector: Selector::Bots { role }, names })
    }

    /// The two seats, roles or factions that were `typed`.
    pub fn parts(experiment: &Experiment, by: By, typed: &[Entry; 2]) -> Result<Self> {
        let arena = Arena::new(experiment)?;
        let group = experiment.group_of(0);
        let named_twice = typed[1].error(format!("name two different {}s", by.name()));
        if by == By::Seat {
            let seats =
                [typed[0].whole(0..=group.seats - 1)?, typed[1].whole(0..=group.seats - 1)?];
            if seats[0] == seats[1] {
                return Err(named_twice);
            }
            let names = seats.map(|seat| format!("seat {seat}"));
            return Ok(Self { selector: Selector::Seats(seats), names });
        }
        let measure = measure_of(experiment, by).ok_or_else(|| {
            typed[0].error(format!("{} has no {}s", experiment.game.name(), by.name()))
        })?;
        let survey = Experiment { games: SURVEYED, ..experiment.clone() };
        let tables: Vec<Vec<String>> = Schedule::new(&survey, Shard::WHOLE)
            .map(|fixture| dealt_words(&arena, &fixture, measure))
            .collect();
        let known = tables.iter().flatten().sorted().dedup().collect_vec();
        if let [only] = known[..] {
            return Err(typed[0].error(format!(
                "every seat at the {} table has the {} {only}; choose another with --table",
                group.table,
                by.name()
            )));
        }
        let words = [typed[0].choice(&known)?, typed[1].choice(&known)?].map(|i| known[i].clone());
        if words[0] == words[1] {
            return Err(named_twice);
        }
        if !tables.iter().any(|table| words.iter().all(|word| table.contains(word))) {
            return Err(typed[1].error("under these rules the two never sit at one table"));
        }
        Ok(Self { names: words.clone(), selector: Selector::Words { measure, words } })
    }

    /// The one role in which two bots are compared, if the table has several.
    pub(super) fn role(&self) -> Option<&str> {
        match &self.selector {
            Selector::Bots { role: Some((_, role)) } => Some(role),
            _ => None,
        }
    }

    pub(super) fn are_bots(&self) -> bool {
        matches!(self.selector, Selector::Bots { .. })
    }

    /// Whether the game is worth playing: both sides are dealt into it.
    pub(super) fn meet(&self, arena: &Arena<'_>, fixture: &Fixture) -> bool {
        let Selector::Words { measure, words } = &self.selector else { return true };
        let dealt = dealt_words(arena, fixture, *measure);
        words.iter().all(|word| dealt.contains(word))
    }

    /// The experiment's layout with the sides in the place of its bots, so that they are tallied
    /// and compared as two bots would be.
    pub(super) fn layout(&self, experiment: &Experiment, metric: Metric) -> Result<Layout> {
        let mut layout = Layout::of(experiment)?;
        let arm = &mut layout.arms[0];
        arm.bots = [&self.names[..], &["another seat".into()]].concat();
        arm.contenders = self.names.len();
        arm.metric = metric;
        Ok(layout)
    }

    /// Replaces each seat's bot by its side.
    pub(super) fn relabel(&self, game: &mut [SeatResult]) {
        for (seat, result) in game.iter_mut().enumerate() {
            let side = match &self.selector {
                Selector::Bots { role: Some((measure, role)) } => {
                    (word(&result.measures, *measure) == Some(role)).then_some(result.bot)
                }
                Selector::Bots { role: None } => Some(result.bot),
                Selector::Seats(seats) => seats.iter().position(|&own| own == seat),
                Selector::Words { measure, words } => {
                    words.iter().position(|own| word(&result.measures, *measure) == Some(own))
                }
            };
            result.bot = side.unwrap_or(OTHERS);
        }
    }
}
