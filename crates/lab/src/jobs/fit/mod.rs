//! Fits the shipped network to rules that lie outside its training, before `expert` plays by them.
//!
//! A fit depends on the settings that it is for and on nothing else, not even a run's seed. So every
//! run and every shard gets the same bytes, whether it makes them or finds them kept.

mod experiment;

use std::sync::Arc;

use indicatif::ProgressBar;
use innsight_core::game::{Mode, derive_seed};
use innsight_core::input::Entry;
use innsight_core::{Error, Result, hash};
use innsight_engine::bots::{Asset, BotSpec, Untrained, expert};
use innsight_engine::erased::GameState;
use innsight_engine::eval::network::{
    Curriculum, FitRecord, Generation, Network, Schedule, Setting, Trainer,
};
use itertools::Itertools;

pub(super) use self::experiment::fit_experiment;
use super::Monitor;
use super::train::{Trial, trial};
use crate::catalog::{Adviser, ListedGame};
use crate::experiment::Workers;
use crate::report::method::fit_in_words;
use crate::store::{Kept, Shelf};

/// Raise it whenever the same settings would give another fit, so that no kept one is used.
const REVISION: u32 = 1;
const KEPT: Kept = Kept { ending: "fit", most: 32 };
const SEED: u64 = 1;
/// The stream of the seed that deals the trial. The trainer has lower ones.
const TRIAL: u64 = 3;
/// The trial has a deal for every this many games of the fit.
const GAMES_PER_DEAL: u64 = 20;
/// The trial is played in at most this many of the settings, with at least so many deals in each.
const MAX_TRIED: usize = 6;
const MIN_DEALS: u64 = 4;

/// A fit that is wanted.
pub struct Fit {
    game: Arc<ListedGame>,
    settings: Vec<Setting>,
    games: u64,
    /// The bot that it is for alone, since it plans for that bot's `never` and `always`.
    owner: Option<BotSpec>,
    /// A hash of all that decides its result.
    key: String,
}

/// What the network of `bot` has not met at `table`, if a fit may mend it.
fn gaps(game: &ListedGame, bot: &BotSpec, table: &dyn GameState) -> Result<Option<Untrained>> {
    if !takes_fit(bot) {
        return Ok(None);
    }
    Ok(game.factory(bot, table)?.untrained().cloned())
}

/// The games of the longest shared fit that any of `bots` wants at `table`, each counted once for
/// every seat.
fn wanted_games(game: &ListedGame, bots: &[BotSpec], table: &dyn GameState) -> Result<u64> {
    let mut games = 0;
    for bot in bots {
        let gaps = gaps(game, bot, table)?.filter(|gaps| !gaps.wants_own_fit);
        games = games.max(gaps.map_or(0, |gaps| gaps.fit_games));
    }
    Ok(games)
}

/// Whether a fit would replace the network of `bot`.
fn takes_fit(bot: &BotSpec) -> bool {
    let params = bot.effective_params();
    let games = params.get(expert::FIT).filter(|games| *games != "0");
    games.is_some() && !params.contains_key(expert::NETWORK) && !bot.assets.is_empty()
}

/// Has `bot` play by the `fitted` network, unless it names its own or skips the fit.
pub fn give(bot: &mut BotSpec, fitted: &Asset) {
    if takes_fit(bot) {
        bot.assets = vec![fitted.clone()];
    }
}

/// What `bots` should be trained for at `table`: free play, and each of their strategies.
fn settings_at(table: &dyn GameState, bots: &[BotSpec]) -> Vec<Setting> {
    let strategies =
        bots.iter().filter(|bot| takes_fit(bot)).filter_map(|bot| bot.params.peek("prefer"));
    let strategies = strategies.unique_by(ToString::to_string).cloned().map(Some);
    let all = std::iter::once(None).chain(strategies);
    all.map(|strategy| Setting { table: table.dealt(0, 0), strategy, constraints: None }).collect()
}

fn describe(Setting { table, strategy, .. }: &Setting) -> String {
    let rules = serde_json::Value::from(table.rules().values());
    let strategy = strategy.as_ref().map(Entry::to_string).unwrap_or_default();
    hash::sha256(format!("{} {} {strategy} {rules}", table.table(), table.seats()))
}

impl Fit {
    /// The settings that the network has `met` are there so that it does not forget them. Those that
    /// it has not are repeated until they make up about half.
    fn new(
        game: &Arc<ListedGame>,
        unmet: Vec<Setting>,
        met: Vec<Setting>,
        seat_games: u64,
    ) -> Self {
        let [unmet, mut settings] =
            [unmet, met].map(|all| all.into_iter().unique_by(describe).collect_vec());
        let repeats = (settings.len() / unmet.len()).max(1);
        settings.extend(std::iter::repeat_n(unmet, repeats).flatten());
        let seats: usize = settings.iter().map(|setting| setting.table.seats()).sum();
        let games = (seat_games * settings.len() as u64).div_ceil(seats as u64);
        let shipped = hash::sha256(game.self_play().shipped().unwrap_or_default());
        let described = settings.iter().map(describe).join(" ");
        let version = env!("CARGO_PKG_VERSION");
        let key = hash::sha256(format!("{version} {REVISION} {shipped} {games} {described}"));
        Self { game: game.clone(), settings, games, owner: None, key }
    }

    /// The fit for the `never` and `always` of `bot` at `tables`, if it wants one at the first.
    fn of_constraints(
        game: &Arc<ListedGame>,
        bot: &BotSpec,
        tables: &[&dyn GameState],
    ) -> Result<Option<Self>> {
        let Some(gaps) = gaps(game, bot, tables[0])?.filter(|gaps| gaps.wants_own_fit) else {
            return Ok(None);
        };
        let mut settings = Vec::new();
        for &table in tables {
            let strategy = bot.params.peek("prefer").cloned();
            let constraints = bot.constraints_at(table)?;
            settings.push(Setting { table: table.dealt(0, 0), strategy, constraints });
        }
        let fit = Self::new(game, settings, Vec::new(), gaps.fit_games);
        let key = hash::sha256(format!("{} {}", fit.key, bot.constraint_text()));
        Ok(Some(Self { owner: Some(bot.clone()), key, ..fit }))
    }

    /// The fit that some of `bots` want at `table`, if any.
    pub fn at_table(
        game: &Arc<ListedGame>,
        bots: &[BotSpec],
        table: &dyn GameState,
    ) -> Result<Option<Self>> {
        Self::with_practice(game, bots, table, &[])
    }

    /// The same, with half of its games at the `practice` tables, where what is new comes up oftener.
    pub(super) fn with_practice(
        game: &Arc<ListedGame>,
        bots: &[BotSpec],
        table: &dyn GameState,
        practice: &[Box<dyn GameState>],
    ) -> Result<Option<Self>> {
        let games = wanted_games(game, bots, table)?;
        let practice = practice.iter().flat_map(|table| settings_at(&**table, bots)).collect();
        Ok((games > 0).then(|| Self::new(game, settings_at(table, bots), practice, games)))
    }

    /// Names it among all fits.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Its result, if an earlier job has kept it.
    pub fn kept(&self) -> Option<Asset> {
        let asset = Asset::read(expert::NETWORK, Shelf::of(KEPT, &self.key)?.used()).ok()?;
        self.read(asset.bytes.as_ref()?).is_ok().then_some(asset)
    }

    fn read(&self, bytes: &[u8]) -> Result<Network> {
        let inputs = self.game.self_play().header(self.settings[0].table.rules())?;
        Network::read(bytes, &inputs).map_err(Error::failed)
    }

    /// Its result, which is made and kept unless it is kept already. A `bar` replaces the one on standard error.
    pub fn network(
        &self,
        workers: &Workers<'_>,
        monitor: Monitor,
        bar: Option<&ProgressBar>,
    ) -> Result<Asset> {
        let shelf = Shelf::of(KEPT, &self.key);
        // Another shard may be making the same fit.
        let _claim = shelf.as_ref().map(|shelf| shelf.claim(workers)).transpose()?;
        if let Some(asset) = self.kept() {
            return Ok(asset);
        }
        monitor.say(match &self.owner {
            Some(bot) => format!("`expert` first learns to play by `{}`. --no-fit skips this.", bot.constraint_text()),
            None => "These rules lie outside the training of `expert`, so it is fitted to them first. --no-fit skips this.".into(),
        });
        let bar = bar.cloned().unwrap_or_else(|| monitor.bar(self.games, "games of the fit"));
        bar.set_length(self.games);
        let network = self.make(workers, &bar)?;
        drop(bar);
        network.header.fit.inspect(|&record| monitor.say(fit_in_words(record, self.game.unit())));
        let bytes = network.to_bytes();
        if let Some(Err(error)) = shelf.as_ref().map(|shelf| shelf.write(&bytes)) {
            monitor.say(format!("The fit is not kept for the next time: {error}."));
        }
        Ok(Asset::new(expert::NETWORK, bytes.into()))
    }

    fn make(&self, workers: &Workers<'_>, bar: &ProgressBar) -> Result<Network> {
        let shipped = self.read(self.game.self_play().shipped().unwrap_or_default())?;
        let mut trainer = Trainer::starting_from(&shipped);
        let schedule = Schedule::of_fit(self.games);
        for first in (0..self.games).step_by(schedule.generation as usize) {
            let generation = Generation {
                curriculum: Curriculum::Exactly(&self.settings),
                games: first..self.games.min(first + schedule.generation),
                seed: SEED,
                learning_rate: schedule.learning_rate(first, first as f64 / self.games as f64),
            };
            workers
                .pool
                .install(|| trainer.train(self.game.self_play(), &generation, workers.stop))?;
            workers.check_stop()?;
            bar.set_position(generation.games.end);
        }

        trainer.header.games += self.games;
        let fitted = Arc::unwrap_or_clone(trainer.network());
        let record = self.trial([&fitted, &shipped], workers)?;
        let mut better = if record.margin >= 0.0 { fitted } else { shipped };
        // Whichever it is, it has now been tested under these rules.
        for setting in &self.settings {
            better.header.trained_on.add(setting.table.rules());
        }
        if let Some(bot) = &self.owner {
            better.header.trained_on.add_constraints(&bot.constraint_text());
        }
        better.header.fit = Some(record);
        Ok(better)
    }

    /// The default `expert` with `network`, held to all that the owner is.
    fn player(&self, network: &Network) -> Result<BotSpec> {
        let mut player = trial::expert(&self.game, network)?;
        let keys = ["prefer", Mode::Never.name(), Mode::Always.name()];
        let held =
            keys.map(|key| Some((key.into(), self.owner.as_ref()?.params.peek(key)?.clone())));
        player.change(held.into_iter().flatten().collect())?;
        Ok(player)
    }

    /// Plays the first network against the second on fresh deals, in an even sample of the settings.
    fn trial(&self, [first, second]: [&Network; 2], workers: &Workers<'_>) -> Result<FitRecord> {
        let players = [self.player(first)?, self.player(second)?];
        let is_tried = |setting: &&Setting| setting.strategy.is_none() || self.owner.is_some();
        let free = self.settings.iter().filter(is_tried).collect_vec();
        let count = free.len().min(MAX_TRIED);
        let deals = (self.games / GAMES_PER_DEAL / count as u64).max(MIN_DEALS);
        let mut margin = 0.0;
        for index in 0..count {
            let board = &*free[index * free.len() / count].table;
            let seed = derive_seed(derive_seed(SEED, TRIAL), index as u64);
            let trial =
                Trial::play(&self.game, board, board.table(), &players, deals, seed, workers)?;
            margin += trial.margin().value / count as f64;
        }
        Ok(FitRecord { games: self.games, deals: deals * count as u64, margin })
    }
}

/// Fits those of `bots` that want it to `table`.
pub fn fit_bots(
    game: &Arc<ListedGame>,
    bots: &mut [BotSpec],
    table: &dyn GameState,
    workers: &Workers<'_>,
    monitor: Monitor,
) -> Result<()> {
    if let Some(fit) = Fit::at_table(game, bots, table)? {
        let fitted = fit.network(workers, monitor, None)?;
        bots.iter_mut().for_each(|bot| give(bot, &fitted));
    }
    for bot in bots {
        if let Some(fit) = Fit::of_constraints(game, bot, &[table])? {
            give(bot, &fit.network(workers, monitor, None)?);
        }
    }
    Ok(())
}

impl Adviser {
    /// The same, fitted to `table` if it wants to be.
    pub fn fitted(
        self,
        game: &Arc<ListedGame>,
        table: &dyn GameState,
        workers: &Workers<'_>,
        monitor: Monitor,
    ) -> Result<Self> {
        if self.bot.untrained().is_none() {
            return Ok(self);
        }
        let mut spec = self.spec;
        fit_bots(game, std::slice::from_mut(&mut spec), table, workers, monitor)?;
        game.adviser_of(spec, table)
    }

    /// The same, with the `fitted` network.
    pub fn given(
        mut self,
        game: &ListedGame,
        table: &dyn GameState,
        fitted: &Asset,
    ) -> Result<Self> {
        give(&mut self.spec, fitted);
        game.adviser_of(self.spec, table)
    }
}
