//! Chooses a playbook's rules, order and thresholds by hill climbing on its lead over the best rival.

use std::cell::RefCell;

use innsight_core::Result;
use innsight_core::game::derive_seed;
use innsight_engine::race::Race;
use innsight_innkeeper::playbook::{Book, neighbours};
use innsight_lab::catalog::Lab;
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::Incidents;
use innsight_lab::stats::Moments;

use super::trial::{Trial, duels, paired};

/// Passes through all the rules.
const SWEEPS: u64 = 3;
/// A rule is added only once the others have settled a little.
const FIRST_SWEEP_THAT_ADDS: u64 = 1;
/// The rounds of a race between changes. By the end of each, a candidate has played the
/// experiment's games divided by the first number, and the second number of them go on.
const ROUNDS: [(u64, usize); 3] = [(32, 12), (8, 4), (2, 1)];
/// The winner must then be ahead on new deals by this many standard errors.
const MIN_GAIN: f64 = 1.0;

/// The best book so far.
struct Climb<'a> {
    lab: &'a Lab<'a>,
    experiment: &'a Experiment,
    incidents: &'a RefCell<Incidents>,
    seed: u64,
    book: Book,
    races: u64,
}

pub(super) fn fit(
    lab: &Lab<'_>,
    experiment: &Experiment,
    seed: u64,
    incidents: &RefCell<Incidents>,
) -> Result<Book> {
    let mut climb = Climb { lab, experiment, incidents, seed, book: neighbours::start(), races: 0 };
    let bar = lab.monitor.bar(SWEEPS, "passes through the rules");
    for sweep in 0..SWEEPS {
        if sweep >= FIRST_SWEEP_THAT_ADDS {
            climb.improve(neighbours::adding(&climb.book))?;
        }
        for place in 0..climb.book.len() {
            climb.improve(neighbours::changing(&climb.book, place))?;
        }
        bar.inc(1);
    }
    Ok(climb.book)
}

impl Climb<'_> {
    /// Replaces the book by the best of `changes`, if that is better.
    fn improve(&mut self, changes: Vec<Book>) -> Result<()> {
        self.races += 1;
        let seed = derive_seed(self.seed, self.races);
        let Some(winner) = self.race(changes, seed)? else { return Ok(()) };
        // The winner was picked for its luck too, so it is judged on other deals.
        let duels = duels(self.experiment, |arm| derive_seed(!seed, arm))?;
        let trial = Trial::new(&duels, self.lab.workers, self.incidents)?;
        let new = trial.play_everywhere(&winner, 0..self.experiment.games)?;
        let old = trial.play_everywhere(&self.book, 0..self.experiment.games)?;
        let gain: Moments = paired(&new, &old).map(|(new, old)| new.lead - old.lead).collect();
        if gain.count() > 1 && gain.mean() > MIN_GAIN * gain.standard_error() {
            self.book = winner;
        }
        Ok(())
    }

    /// The one of `changes` that leads most on the deals of `seed`.
    fn race(&self, changes: Vec<Book>, seed: u64) -> Result<Option<Book>> {
        let duels = duels(self.experiment, |arm| derive_seed(seed, arm))?;
        let trial = Trial::new(&duels, self.lab.workers, self.incidents)?;
        let mut race = Race::new(changes.into_iter().map(|change| (change, Moments::default())));
        for (divisor, survivors) in ROUNDS {
            if race.running().len() <= survivors {
                continue;
            }
            let deals = race.advance_to(self.experiment.games.div_ceil(divisor));
            for (change, lead) in race.running_mut() {
                let finished = trial.play_everywhere(change, deals.clone())?.into_iter().flatten();
                finished.for_each(|one| lead.add(one.lead));
            }
            race.keep_best(survivors, |(_, lead)| lead.mean());
        }
        Ok(race.running().first().map(|(winner, _)| winner.clone()))
    }
}
