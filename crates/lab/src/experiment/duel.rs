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

use super::findings::ArmFindings;
use super::{Arena, Experiment, Fixture, Tournament, Workers};

/// An experiment of one arm that needs no results folder.
pub struct Duel(Experiment);

impl Duel {
    /// The bots of `tournament`, on the deals of `seed`.
    pub fn new(tournament: Tournament, rules: &Ruleset, seed: u64) -> Result<Self> {
        Ok(Self(Experiment { rules: rules.clone(), seed: Some(seed), ..tournament.experiment()? }))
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

    pub fn games_per_deal(&self) -> u64 {
        self.0.group_of(0).games_per_deal()
    }

    /// Plays so many `games`, rounded up to whole deals, in every seating.
    pub fn play(self, games: u64, workers: &Workers<'_>, bar: &ProgressBar) -> Result<ArmFindings> {
        let experiment = Experiment { games: games.max(1), ..self.0 };
        Ok(Arena::new(&experiment)?.findings(workers, bar)?.arms.remove(0))
    }

    /// Checks the bots, to play single games with [`Arena::each_deal`].
    pub fn arena(&self) -> Result<Arena<'_>> {
        Arena::new(&self.0)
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
