//! Searches a bot's numeric parameters, and confirms the winner on fresh deals.
//!
//! The search is a cross-entropy method. Each generation plays the same deals against one
//! opponent, and the next is drawn around its best members.

use std::sync::Arc;

use innsight_core::game::{Rng, Table, derive_seed};
use innsight_core::input::{Entry, Value};
use innsight_core::rules::Ruleset;
use innsight_core::{Result, limits, text};
use innsight_engine::bots::{BotSpec, Param};
use innsight_engine::erased::GameState;
use innsight_engine::race::Race;
use itertools::Itertools;

use super::Monitor;
use crate::catalog::ListedGame;
use crate::experiment::findings::{ArmFindings, Comparison, Incidents};
use crate::experiment::{Duel, Metric, Tournament, Workers};
use crate::stats::normal_quantile;

/// The share of the games that is kept for the confirmation.
const CONFIRMATION: f64 = 0.2;
pub const MIN_GAMES: u64 = 100;
/// There are as many generations as can give each member this many deals, up to a limit.
const DEALS_PER_MEMBER: u64 = 50;
const MAX_GENERATIONS: u64 = 20;
/// The standard deviation of a parameter's samples at first and at least, as shares of its range.
const INITIAL_SD: f64 = 0.2;
const MIN_SD: f64 = 0.02;

/// One parameter, and where to look.
#[derive(Debug, Clone)]
pub struct Knob {
    pub name: String,
    pub low: f64,
    pub high: f64,
    pub start: f64,
    pub whole: bool,
}

impl Knob {
    /// The value at `position`, from 0 to 1, to three significant digits of the range.
    fn value(&self, position: f64) -> f64 {
        let decimals = (2.0 - (self.high - self.low).log10().floor()).max(0.0) as usize;
        let digits = if self.whole { 0 } else { decimals };
        let value = self.low + position.clamp(0.0, 1.0) * (self.high - self.low);
        format!("{value:.digits$}").parse().unwrap_or(value).clamp(self.low, self.high)
    }
}

fn values_at(knobs: &[Knob], positions: &[f64]) -> Vec<f64> {
    knobs.iter().zip(positions).map(|(knob, &position)| knob.value(position)).collect()
}

/// The search distribution: an independent Gaussian for each knob's position in its range.
struct Gaussian {
    means: Vec<f64>,
    sds: Vec<f64>,
}

impl Gaussian {
    fn around_start(knobs: &[Knob]) -> Self {
        let means = knobs.iter().map(|k| ((k.start - k.low) / (k.high - k.low)).clamp(0.0, 1.0));
        Self { means: means.collect(), sds: vec![INITIAL_SD; knobs.len()] }
    }

    /// Antithetic sampling: the points come in mirrored pairs, so that the noise of drawing cancels.
    fn sample(&self, count: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
        let mut points = Vec::new();
        while points.len() < count {
            let noise =
                self.sds.iter().map(|sd| sd * normal_quantile(rng.unit().clamp(1e-3, 1.0 - 1e-3)));
            let steps = self.means.iter().zip(noise).collect_vec();
            for sign in [1.0, -1.0] {
                points.push(
                    steps.iter().map(|&(m, step)| (m + sign * step).clamp(0.0, 1.0)).collect(),
                );
            }
        }
        points.truncate(count);
        points
    }

    /// Moves to the mean of the `elite`. The spread follows theirs slowly, so that one lucky
    /// generation cannot collapse it.
    fn refit(&mut self, elite: &[&Vec<f64>]) {
        let count = elite.len() as f64;
        for (k, (mean, sd)) in self.means.iter_mut().zip(&mut self.sds).enumerate() {
            let variance =
                elite.iter().map(|point| (point[k] - *mean).powi(2)).sum::<f64>() / count;
            *sd = (0.7 * *sd + 0.3 * variance.sqrt()).max(MIN_SD);
            *mean = elite.iter().map(|point| point[k]).sum::<f64>() / count;
        }
    }
}

pub struct Tuning<'a> {
    pub game: Arc<ListedGame>,
    pub rules: &'a Ruleset,
    pub table: &'static Table,
    pub bot: BotSpec,
    pub opponent: BotSpec,
    pub games: u64,
    pub seed: u64,
}

pub struct Tuned {
    pub bot: BotSpec,
    pub values: Vec<f64>,
    /// The tuned bot compared with the starting one, in score and, with rivals, in wins.
    pub gains: Vec<Comparison>,
    pub confirmation_games: u64,
    /// What went wrong in the games, and what the bots say of themselves.
    pub warnings: Vec<String>,
}

impl Tuning<'_> {
    /// The knobs that `wanted` names as `NAME` or `NAME=LOW..HIGH`, or else all that have a range.
    pub fn knobs(&self, wanted: &[Entry]) -> Result<Vec<Knob>> {
        let params = self.game.bot_kind(&self.bot.kind).map_or(&[][..], |kind| &kind.params);
        let table =
            &*self.game.table_for(self.rules, self.table.name, *self.table.seats.start())?;
        self.game.factory(&self.bot, table)?;
        let mut knobs: Vec<Knob> = Vec::new();
        for entry in wanted {
            let knob = self.read_knob(entry, params, table)?;
            knobs.retain(|old| old.name != knob.name);
            knobs.push(knob);
        }
        if wanted.is_empty() {
            let ranged = params.iter().filter_map(|param| Some(self.knob(param, param.tunable?)));
            knobs.extend(ranged.filter(|knob| self.check(knob, knob.high, table).is_ok()));
        }
        if knobs.is_empty() {
            let mut problem = format!("`{}` has no parameter to tune", self.bot.kind);
            if !params.is_empty() {
                let names = text::and_list(params.iter().map(|param| param.name));
                problem += &format!("; name one of {names} with --param NAME=LOW..HIGH");
            }
            return Err(self.bot.params.error(problem));
        }
        Ok(knobs)
    }

    fn read_knob(&self, entry: &Entry, params: &[Param], table: &dyn GameState) -> Result<Knob> {
        let typed = entry.text()?;
        let (name, range) = typed.split_once('=').unzip();
        let part = |text: &str| entry.with(Value::Text(text.into()));
        let names = params.iter().map(|param| param.name).collect_vec();
        let param = &params[part(name.unwrap_or(&typed)).choice(&names)?];
        let range = match range.map(|range| range.split_once("..")) {
            Some(Some((low, high))) => {
                Some((part(low).number(-1e9..=1e9)?, part(high).number(-1e9..=1e9)?))
            }
            Some(None) => None,
            None => param.tunable,
        };
        let Some((low, high)) = range.filter(|(low, high)| low < high) else {
            return Err(entry.expected(format!("{}=LOW..HIGH", param.name)));
        };
        let knob = self.knob(param, (low, high));
        self.check(&knob, low, table)?;
        self.check(&knob, high, table)?;
        // A parameter that refuses a fraction takes whole numbers.
        let fraction = low + 0.5f64.min((high - low) / 2.0);
        Ok(Knob { whole: self.check(&knob, fraction, table).is_err(), ..knob })
    }

    /// A knob that starts at the bot's own value, or else in the middle of its range.
    fn knob(&self, param: &Param, (low, high): (f64, f64)) -> Knob {
        let default = self.bot.defaults.iter().find(|(key, _)| key == param.name);
        let own = self.bot.params.peek(param.name).or(default.map(|(_, value)| value));
        let own = own.and_then(|value| value.number(f64::MIN..=f64::MAX).ok());
        let start = own.unwrap_or((low + high) / 2.0);
        Knob { name: param.name.into(), low, high, start, whole: false }
    }

    /// Fails if the bot refuses `value` for `knob`.
    fn check(&self, knob: &Knob, value: f64, table: &dyn GameState) -> Result<()> {
        let bot = self.candidate(std::slice::from_ref(knob), &[value], "")?;
        self.game.factory(&bot, table).map(drop)
    }

    fn candidate(&self, knobs: &[Knob], values: &[f64], name: &str) -> Result<BotSpec> {
        let mut bot = BotSpec { name: name.into(), ..self.bot.clone() };
        let changes = knobs.iter().zip(values).map(|(knob, &value)| {
            let value = if knob.whole { Value::Whole(value as i128) } else { Value::Number(value) };
            (knob.name.clone(), Entry::typed("--param", &knob.name, "").with(value))
        });
        bot.change(changes.collect())?;
        Ok(bot)
    }

    /// `bots` against the opponent, on the deals of one `stage`.
    fn contest(&self, bots: &[BotSpec], stage: u64) -> Result<Duel> {
        let tournament = Tournament {
            field: Some(self.opponent.clone()),
            ..Tournament::new(self.game.clone(), self.table, bots.to_vec())
        };
        Duel::new(tournament, self.rules, derive_seed(self.seed, stage))
    }

    pub fn run(&self, knobs: &[Knob], workers: &Workers<'_>, monitor: Monitor) -> Result<Tuned> {
        let seats = *self.table.seats.start() as u64;
        let budget = (self.games as f64 * (1.0 - CONFIRMATION)) as u64;
        let population = (8 + 2 * knobs.len()).min(limits::BOTS).min((budget / seats / 4) as usize);
        let per_deal = population as u64 * seats;
        let generations = (budget / (per_deal * DEALS_PER_MEMBER)).clamp(1, MAX_GENERATIONS);
        let games = budget / generations / per_deal * per_deal;

        let bar = monitor.bar(self.games, "games");
        let mut rng = Rng::new(self.seed);
        let mut distribution = Gaussian::around_start(knobs);
        let mut incidents = Incidents::default();
        for generation in 0..generations {
            let points = distribution.sample(population, &mut rng);
            let mut bots = Vec::new();
            for (i, point) in points.iter().enumerate() {
                bots.push(self.candidate(
                    knobs,
                    &values_at(knobs, point),
                    &format!("member {i}"),
                )?);
            }
            let arm = self.contest(&bots, generation)?.play(games, workers, &bar)?;
            incidents.absorb(&arm.incidents.renamed(&arm.layout.bots[..population], "A candidate"));
            let mut race = Race::new(0..population);
            race.keep_best(population.div_ceil(3), |&member| fitness(&arm, member));
            distribution.refit(&race.running().iter().map(|&member| &points[member]).collect_vec());
        }

        let values = values_at(knobs, &distribution.means);
        let pair = [
            self.candidate(knobs, &values, "tuned")?,
            BotSpec { name: "start".into(), ..self.bot.clone() },
        ];
        let left = (self.games - games * generations) / (2 * seats) * (2 * seats);
        let confirmation = self.contest(&pair, u64::MAX)?;
        let caveats = confirmation.bot_caveats();
        let arm = confirmation.play(left, workers, &bar)?;
        let warnings = [
            incidents.warnings("in the search"),
            arm.incidents.warnings("in the confirmation"),
            caveats,
        ];
        let [bot, _] = pair;
        let gains =
            Metric::ALL.into_iter().filter_map(|metric| arm.compare(0, 1, metric)).collect();
        Ok(Tuned { bot, values, gains, confirmation_games: arm.games, warnings: warnings.concat() })
    }
}

/// A member's margin over the opponent, which in few games is less noisy than its win rate. Alone
/// at the table it is the score.
fn fitness(arm: &ArmFindings, member: usize) -> f64 {
    let bot = &arm.bots[member];
    let against_field = bot.head_to_head.get(arm.layout.contenders).copied().flatten();
    against_field.map_or(bot.score.value, |found| found.margin)
}
