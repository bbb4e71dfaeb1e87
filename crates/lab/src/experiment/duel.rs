//! A few bots at one table, played in memory: how `tune`, `train` and the studies compare bots on
//! fresh deals.

use std::ops::{ControlFlow, Range};

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::BotFactory;
use innsight_engine::session::Session;

use super::findings::{ArmFindings, Incidents};
use super::{Arena, Experiment, Fixture, Tournament, Workers};
use crate::report::warnings;

/// An experiment of one arm that needs no results folder.
#[derive(Clone)]
pub struct Duel {
    experiment: Experiment,
    random_opening: usize,
}

impl Duel {
    /// The bots of `tournament`, on the deals of `seed`.
    pub fn new(tournament: Tournament, rules: &Ruleset, seed: u64) -> Result<Self> {
        let experiment =
            Experiment { rules: rules.clone(), seed: Some(seed), ..tournament.experiment()? };
        Ok(Self { experiment, random_opening: 0 })
    }

    /// Other `bots` at the table of an arm, under its rules and against its field.
    pub fn at_arm(
        experiment: &Experiment,
        arm: usize,
        bots: Vec<BotSpec>,
        seed: u64,
    ) -> Result<Self> {
        let group = experiment.group_of(arm);
        let table = experiment.game.table(Some(&Entry::of_flag("table", group.table)))?;
        let tournament = Tournament {
            field: group.field.clone(),
            seats: Some(Entry::of_flag("seats", group.seats)),
            ..Tournament::new(experiment.game.clone(), table, bots)
        };
        Self::new(tournament, &experiment.arms[arm].rules(group, &experiment.rules)?, seed)
    }

    /// Each deal opens with so many random `decisions`. Without them, fixed players in a game
    /// without chance repeat one game.
    pub fn with_random_opening(self, decisions: usize) -> Self {
        Self { random_opening: decisions, ..self }
    }

    pub fn games_per_deal(&self) -> u64 {
        self.experiment.group_of(0).games_per_deal()
    }

    /// What its bots say of themselves under its rules.
    pub fn bot_caveats(&self) -> Vec<String> {
        warnings::bot_caveats([&self.experiment])
    }

    /// Plays so many `games`, rounded up to whole deals, in every seating.
    pub fn play(
        mut self,
        games: u64,
        workers: &Workers<'_>,
        bar: &ProgressBar,
    ) -> Result<ArmFindings> {
        self.experiment.games = games.max(1);
        Ok(self.arena()?.findings(workers, bar)?.arms.remove(0))
    }

    /// Checks the bots, to play single games with [`Arena::each_deal`].
    pub fn arena(&self) -> Result<Arena<'_>> {
        let mut arena = Arena::new(&self.experiment)?;
        arena.random_opening = self.random_opening;
        Ok(arena)
    }
}

/// One game of [`Arena::each_deal`].
pub struct DealPlayed<'a> {
    arena: &'a Arena<'a>,
    fixture: Fixture,
    played: super::Played,
}

impl DealPlayed<'_> {
    /// The seat of the first bot: the lead seat.
    pub fn seat(&self) -> usize {
        self.fixture.seating(self.arena.experiment).1
    }

    /// Its score, unless the game was forfeited or cut off.
    pub fn score(&self) -> Option<f64> {
        let seats = &self.played.seats;
        seats.iter().all(|seat| seat.forfeit.is_empty()).then(|| seats[self.seat()].score)
    }

    /// What went wrong in it, with `contender` as the first bot's name.
    pub fn incidents(&self, contender: &str) -> Incidents {
        let bots = &self.arena.experiment.arms[0].bots;
        let others = bots[1..].iter().map(|bot| &*bot.name);
        let names: Vec<&str> = [contender].into_iter().chain(others).collect();
        let mut incidents = Incidents::default();
        incidents.add(&self.played.seats, &names);
        incidents
    }

    /// The game, to go through again.
    pub fn session(&self) -> Result<Session> {
        Session::from_choices(self.arena.opening(&self.fixture), &self.played.choices)
    }
}

impl Arena<'_> {
    /// The same arena, with `bot` in the place of the first bot.
    pub fn with_contender(&self, bot: BotFactory) -> Self {
        let mut arena = self.clone();
        arena.arms[0].bots[0] = bot;
        arena
    }

    /// Plays the first arm once for each of `deals`, with the lead seat going round the table. The
    /// games are independent, and what `read` makes of each is returned in order.
    pub fn each_deal<R: Send>(
        &self,
        deals: Range<u64>,
        workers: &Workers<'_>,
        read: impl Fn(DealPlayed<'_>) -> R + Sync,
    ) -> Result<Vec<R>> {
        let mut all = Vec::new();
        self.play_all(
            deals.map(|deal| Fixture::of_deal(self.experiment, deal)),
            workers,
            |fixture, played| read(DealPlayed { arena: self, fixture, played }),
            |results| {
                all.extend(results);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        Ok(all)
    }
}
