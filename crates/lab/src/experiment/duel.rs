//! A few bots at one table, played in memory: how `tune`, `train` and the studies compare bots on
//! fresh deals.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicBool;

use indicatif::ProgressBar;
use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::BotFactory;
use innsight_engine::session::Session;

use super::findings::{ArmFindings, Incidents};
use super::{Arena, Experiment, Fixture, Rulesets, SeatResult, Tournament, Workers};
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

    /// Other `bots` at the table of an arm, under its rules and against its field. If the experiment
    /// has plausible rulesets, as many are drawn anew.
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
        let rules = experiment.rules_of(arm, None)?;
        let mut duel = Self::new(tournament, &rules, seed)?;
        duel.experiment.rulesets = experiment.rulesets.drawn(&rules, seed);
        Ok(duel)
    }

    /// Each deal opens with so many random `decisions`. Without them, fixed players in a game
    /// without chance repeat one game.
    pub fn with_random_opening(self, decisions: usize) -> Self {
        Self { random_opening: decisions, ..self }
    }

    /// Spreads its deals over these `rulesets`.
    pub fn over(mut self, rulesets: &Rulesets) -> Self {
        self.experiment.rulesets = rulesets.clone();
        self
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

/// How the first bot fared in one game.
#[derive(Debug, Clone, Copy)]
pub struct Outcome {
    pub score: f64,
    /// Its score less the best rival's. Alone at the table, its score.
    pub lead: f64,
    pub win: f64,
    /// The place of the drawn ruleset that the game was played under.
    pub ruleset: Option<usize>,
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

    /// How it fared, unless the game was forfeited or cut off.
    pub fn outcome(&self) -> Option<Outcome> {
        let seats = &self.played.seats;
        let own = self.seat();
        let rivals = (0..seats.len()).filter(|&seat| seat != own).map(|seat| seats[seat].score);
        let SeatResult { score, win, .. } = seats[own];
        let lead = score - rivals.reduce(f64::max).unwrap_or(0.0);
        let ruleset = self.arena.experiment.rulesets.of_deal(self.fixture.deal);
        seats.iter().all(|seat| seat.forfeit.is_empty()).then_some(Outcome {
            score,
            lead,
            win,
            ruleset,
        })
    }

    /// The seed that dealt it.
    pub fn seed(&self) -> u64 {
        self.fixture.seed(self.arena.experiment)
    }

    /// How each seat fared.
    pub fn seats(&self) -> &[SeatResult] {
        &self.played.seats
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
        Session::from_choices(self.arena.opening(&self.fixture)?, &self.played.choices)
    }
}

impl Arena<'_> {
    /// The same arena, with `bot` in the place of the first bot.
    pub fn with_contender(&self, bot: BotFactory) -> Self {
        let mut arena = self.clone();
        arena.contender = Some(bot);
        arena
    }

    /// Plays one game of [`Arena::each_deal`], on this thread.
    pub fn one_deal(&self, deal: u64, stop: &AtomicBool) -> Result<DealPlayed<'_>> {
        let fixture = Fixture::of_deal(self.experiment, deal);
        Ok(DealPlayed { arena: self, played: self.play(&fixture, stop)?, fixture })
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
