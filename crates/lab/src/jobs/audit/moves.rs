//! Kinds of move that dominate. Every game has moves that a player cannot do without, so one
//! dominates only if forbidding it costs far more than forbidding any of its alternatives.

use innsight_core::Result;
use innsight_core::text::counted;
use itertools::Itertools;

use super::Found;
use super::finding::{Finding, Kind};
use super::subjects::Subject;
use super::survey::Survey;
use super::trials::{Effect, Stage, Trials, Variant};
use crate::grid::{Grid, row};
use crate::report::phrases::fixed;
use crate::report::{Block, Section};

const CONFIRMED: usize = 3;
/// A move with no alternative of its own verb is suspect if it is made in this share of the decisions
/// that offer it.
const AUTOMATIC: f64 = 0.9;

/// A kind of move, and what forbidding it cost in the screening.
struct Screened<'a> {
    subject: &'a Subject,
    cost: Effect,
    /// The share of the decisions that offered it in which it was made.
    rate: f64,
}

/// The costliest of a verb, and the next if the verb has another.
type Suspect<'a> = (&'a Screened<'a>, Option<&'a Screened<'a>>);

fn forbidding(subject: &Subject) -> Variant {
    Variant { never: Some(subject.key.clone()), ..Variant::default() }
}

fn margin((first, second): &Suspect<'_>) -> f64 {
    first.cost.lead.mean() - second.map_or(0.0, |second| second.cost.lead.mean().max(0.0))
}

/// `screened` is costliest first.
fn suspects<'a>(screened: &'a [Screened<'a>]) -> Vec<Suspect<'a>> {
    let firsts = screened.iter().unique_by(|first| first.subject.verb());
    let suspects = firsts.map(|first| {
        let mut alike =
            screened.iter().filter(|other| other.subject.verb() == first.subject.verb());
        (first, alike.nth(1))
    });
    let suspects = suspects.filter(|(first, second)| second.is_some() || first.rate >= AUTOMATIC);
    suspects.sorted_by(|a, b| margin(b).total_cmp(&margin(a))).take(CONFIRMED).collect()
}

fn confirm(
    trials: &mut Trials<'_>,
    (first, second): Suspect<'_>,
    games: u64,
) -> Result<Option<Finding>> {
    let deals = Stage::Confirming.deals(games, 2 * CONFIRMED + 1);
    let (free, held) = (Variant::default(), forbidding(first.subject));
    let other = second.map_or_else(Variant::default, |second| forbidding(second.subject));
    let cost = trials.effect(&[(1.0, &free), (-1.0, &held)], &deals)?;
    let margin = trials.effect(&[(1.0, &other), (-1.0, &held)], &deals)?;
    if !(trials.dominates(&cost, CONFIRMED) && trials.dominates(&margin, CONFIRMED)) {
        return Ok(None);
    }
    let compared = match second {
        Some(second) => format!(
            "That is {} more than it loses without {}, the next of that kind.",
            trials.lead_in_words(&margin),
            second.subject.title
        ),
        None => format!(
            "It is made in {}% of the decisions that offer it.",
            fixed(100.0 * first.rate, 0)
        ),
    };
    let auditor = trials.auditor;
    Ok(Some(Finding {
        kind: Kind::Dominant,
        about: vec![first.subject.key.clone()],
        stake: trials.stake(&margin),
        says: format!(
            "The move {} dominates: a player who may not make it loses {}.",
            first.subject.title,
            trials.in_words(&cost)
        ),
        detail: format!(
            "{compared} The player did not learn to do without it, so the loss may be too high."
        ),
        example: auditor.example_of(auditor.experiment, 0, &first.subject.moves)?,
    }))
}

pub(super) fn dominant(trials: &mut Trials<'_>, survey: &Survey<'_>, games: u64) -> Result<Found> {
    let auditor = trials.auditor;
    let kinds = auditor.subjects.iter().zip(&survey.usage).skip(auditor.cards.len());
    let kinds = kinds.filter(|(_, usage)| usage.offered > 0).collect_vec();
    let made = kinds.iter().filter(|(_, usage)| usage.taken > 0).count();
    let deals = Stage::Screening.deals(games / 2, made + 1);
    let mut screened = Vec::new();
    for (subject, usage) in kinds {
        let cost = match usage.taken {
            0 => Effect::default(),
            _ => trials
                .effect(&[(1.0, &Variant::default()), (-1.0, &forbidding(subject))], &deals)?,
        };
        screened.push(Screened { subject, cost, rate: usage.taken as f64 / usage.offered as f64 });
    }
    screened.sort_by(|a, b| b.cost.lead.mean().total_cmp(&a.cost.lead.mean()));

    let mut suspects = suspects(&screened);
    suspects.retain(|suspect| trials.is_worth_confirming(margin(suspect)));
    let findings = suspects.into_iter().map(|suspect| confirm(trials, suspect, games / 2));
    let findings = findings.flatten_ok().try_collect()?;
    let forbidden = screened.iter().filter(|kind| kind.rate > 0.0);
    let rows = forbidden.map(|kind| row![kind.subject.title, trials.lead_in_words(&kind.cost)]);
    let blocks = [
        Block::Text(format!(
            "Each of {made} kinds of move was forbidden to one player in {}, and the likeliest again on fresh deals. One dominates if that costs {} {} more than for any other with the same first word. A move with no such rival must also be made almost whenever it can be. Pairs of moves were not tried.",
            counted(deals.count(), "game"),
            fixed(trials.threshold(), 1),
            auditor.experiment.game.unit()
        )),
        Block::Details(
            "What forbidding each one cost".into(),
            Grid::new(["move", "lead lost"], rows),
        ),
    ];
    Ok(Found { findings, searched: vec![Section::new("Dominant moves", blocks)] })
}
