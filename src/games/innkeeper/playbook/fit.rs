//! Chooses a playbook's rules, order and thresholds by hill climbing on the gold that it earns.
//!
//! The expert's gold does not depend on the book, so the book that earns most loses least to it.

use super::book::Book;
use super::neighbours;
use super::trial::Trial;
use crate::Result;
use crate::game::derive_seed;
use crate::monitor::Monitor;
use crate::stats::Moments;

/// Passes through all the rules.
const SWEEPS: u64 = 5;
/// A rule is added only once the others have settled a little.
const FIRST_SWEEP_THAT_ADDS: u64 = 2;
/// The stages of a contest between changes: the share of the experiment's games that each
/// contestant has played by its end, and how many of them go on.
const STAGES: [(u64, usize); 3] = [(32, 12), (8, 4), (2, 1)];
/// The winner must then lead on new deals by this many standard errors.
const LEAST_LEAD: f64 = 1.0;

pub(super) fn fit(trial: &Trial<'_>, games: u64, seed: u64, monitor: Monitor) -> Result<Book> {
    let mut book = neighbours::start();
    let mut contests = 0;
    let bar = monitor.bar(SWEEPS, "passes through the rules");
    for sweep in 0..SWEEPS {
        let mut improve = |book: &mut Book, changes| {
            contests += 1;
            improve(trial, book, changes, games, derive_seed(seed, contests))
        };
        if sweep >= FIRST_SWEEP_THAT_ADDS {
            let changes = neighbours::adding(&book);
            improve(&mut book, changes)?;
        }
        for place in 0..book.len() {
            let changes = neighbours::changing(&book, place);
            improve(&mut book, changes)?;
        }
        bar.inc(1);
    }
    Ok(book)
}

/// Replaces `book` by the best of `changes`, if that is better. All meet the same deals.
fn improve(
    trial: &Trial<'_>,
    book: &mut Book,
    changes: Vec<Book>,
    games: u64,
    seed: u64,
) -> Result<()> {
    let mut contestants: Vec<(Book, f64)> =
        changes.into_iter().map(|change| (change, 0.0)).collect();
    let mut played = 0;
    for (share, kept) in STAGES {
        let deals = played..games.div_ceil(share).max(played);
        if contestants.len() <= kept {
            continue;
        }
        for (change, gold) in &mut contestants {
            *gold += trial.gold_everywhere(change, seed, deals.clone())?.iter().sum::<f64>();
        }
        played = deals.end;
        contestants.sort_by(|a, b| b.1.total_cmp(&a.1));
        contestants.truncate(kept);
    }
    let Some((winner, _)) = contestants.pop() else { return Ok(()) };
    // The winner was picked for its luck too, so it is judged on other deals.
    let theirs = trial.gold_everywhere(&winner, !seed, 0..games)?;
    let ours = trial.gold_everywhere(book, !seed, 0..games)?;
    let lead: Moments = theirs.iter().zip(ours).map(|(theirs, ours)| theirs - ours).collect();
    if lead.count() > 1 && lead.mean() > LEAST_LEAD * lead.standard_error() {
        *book = winner;
    }
    Ok(())
}
