//! Searches a bot's numeric parameters, and confirms the winner on fresh deals.
//!
//! The search is a cross-entropy method. Each generation plays the same deals against one
//! opponent, and the next is drawn around its best members.

use std::sync::Arc;

use innsight_core::game::{Rng, Table, derive_seed};
use innsight_core::input::{Entry, Value};
use innsight_core::rules::Ruleset;
use innsight_core::{Result, text};
use innsight_engine::bots::BotSpec;
use innsight_engine::race::Race;

use super::Monitor;
use crate::catalog::ListedGame;
use crate::experiment::findings::{ArmFindings, Comparison};
use crate::experiment::{Duel, Metric, Tournament, Workers};
use crate::stats::normal_quantile;

/// The share of the games that is kept for the confirmation.
const CONFIRMATION: f64 = 0.2;
pub const MIN_GAMES: u64 = 100;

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
        let digits = if self.whole {
            0
        } else {
            (2.0 - (self.high - self.low).log10().floor()).max(0.0) as usize
        };
        let value = self.low + position.clamp(0.0, 1.0) * (self.high - self.low);
        format!("{value:.digits$}").parse().unwrap_or(value).clamp(self.low, self.high)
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
    /// The tuned bot against the starting one, in score and, with rivals, in wins.
    pub gains: Vec<Comparison>,
    pub confirmation_games: u64,
}

impl Tuning<'_> {
    /// The knobs that `wanted` names as `NAME` or `NAME=LOW..HIGH`, or else all that have a range.
    pub fn knobs(&self, wanted: &[Entry]) -> Result<Vec<Knob>> {
        let params = self.game.bot_kind(&self.bot.kind).map_or(&[][..], |kind| &kind.params);
        let names: Vec<&str> = params.iter().map(|param| param.name).collect();
        let knob = |param: &innsight_engine::bots::Param, (low, high): (f64, f64)| {
            let default =
                self.bot.defaults.iter().find(|(key, _)| key == param.name).map(|(_, value)| value);
            let start = self
                .bot
                .params
                .peek(param.name)
                .or(default)
                .and_then(|value| value.number(f64::MIN..=f64::MAX).ok());
            Knob {
                name: param.name.into(),
                low,
                high,
                start: start.unwrap_or((low + high) / 2.0),
                whole: false,
            }
        };
        let board = self.game.table_for(self.rules, self.table.name, *self.table.seats.start())?;
        let accepts = |knob: &Knob, value: f64| {
            self.candidate(std::slice::from_ref(knob), &[value], "")
                .and_then(|bot| self.game.factory(&bot, &*board))
                .map(drop)
        };
        self.game.factory(&self.bot, &*board)?;
        let mut knobs: Vec<Knob> = Vec::new();
        for entry in wanted {
            let typed = entry.text()?;
            let (name, range) =
                typed.split_once('=').map_or((&*typed, None), |(name, range)| (name, Some(range)));
            let part = |part: &str| entry.with(Value::Text(part.into()));
            let param = &params[part(name).choice(&names)?];
            let range = match range.map(|range| range.split_once("..")) {
                Some(Some((low, high))) => {
                    Some((part(low).number(-1e9..=1e9)?, part(high).number(-1e9..=1e9)?))
                }
                Some(None) => None,
                None => param.tunable,
            };
            let range = range
                .filter(|(low, high)| low < high)
                .ok_or_else(|| entry.expected(format!("{}=LOW..HIGH", param.name)))?;
            let mut knob = knob(param, range);
            [knob.low, knob.high].into_iter().try_for_each(|end| accepts(&knob, end))?;
            knob.whole =
                accepts(&knob, knob.low + 0.5f64.min((knob.high - knob.low) / 2.0)).is_err();
            knobs.retain(|old| old.name != knob.name);
            knobs.push(knob);
        }
        if wanted.is_empty() {
            let ranged = params.iter().filter_map(|param| Some(knob(param, param.tunable?)));
            knobs.extend(ranged.filter(|knob| accepts(knob, knob.high).is_ok()));
        }
        if knobs.is_empty() {
            let hint = if names.is_empty() {
                String::new()
            } else {
                format!("; name one of {} with --param NAME=LOW..HIGH", text::and_list(&names))
            };
            return Err(self
                .bot
                .params
                .error(format!("`{}` has no parameter to tune{hint}", self.bot.kind)));
        }
        Ok(knobs)
    }

    fn candidate(&self, knobs: &[Knob], values: &[f64], name: &str) -> Result<BotSpec> {
        let mut bot = BotSpec { name: name.into(), ..self.bot.clone() };
        let value = |(knob, &value): (&Knob, &f64)| {
            let value = if knob.whole { Value::Whole(value as i128) } else { Value::Number(value) };
            (knob.name.clone(), Entry::typed("--param", &knob.name, "").with(value))
        };
        bot.change(knobs.iter().zip(values).map(value).collect())?;
        Ok(bot)
    }

    fn contest(
        &self,
        bots: &[BotSpec],
        games: u64,
        stage: u64,
        workers: &Workers<'_>,
        bar: &indicatif::ProgressBar,
    ) -> Result<ArmFindings> {
        let tournament = Tournament {
            field: Some(self.opponent.clone()),
            ..Tournament::new(self.game.clone(), self.table, bots.to_vec())
        };
        Duel::new(tournament, self.rules, derive_seed(self.seed, stage))?.play(games, workers, bar)
    }

    pub fn run(&self, knobs: &[Knob], workers: &Workers<'_>, monitor: Monitor) -> Result<Tuned> {
        let seats = *self.table.seats.start() as u64;
        let budget = (self.games as f64 * (1.0 - CONFIRMATION)) as u64;
        let population = (8 + 2 * knobs.len())
            .min(innsight_core::limits::BOTS)
            .min((budget / seats / 4) as usize);
        let generations = (budget / (population as u64 * seats * 50)).clamp(1, 20);
        let per_deal = population as u64 * seats;
        let games = budget / generations / per_deal * per_deal;

        let bar = monitor.bar(self.games, "games");
        let mut rng = Rng::new(self.seed);
        let mut centre: Vec<f64> =
            knobs.iter().map(|k| ((k.start - k.low) / (k.high - k.low)).clamp(0.0, 1.0)).collect();
        let mut width = vec![0.2; knobs.len()];
        let values = |point: &[f64]| {
            knobs.iter().zip(point).map(|(knob, &at)| knob.value(at)).collect::<Vec<_>>()
        };
        for generation in 0..generations {
            // Members come in mirrored pairs, so that luck in the sampling cancels.
            let mut points: Vec<Vec<f64>> = Vec::new();
            while points.len() < population {
                let step: Vec<f64> = width
                    .iter()
                    .map(|w| w * normal_quantile(rng.unit().clamp(1e-3, 1.0 - 1e-3)))
                    .collect();
                points.extend([1.0, -1.0].map(|sign| {
                    centre.iter().zip(&step).map(|(c, s)| (c + sign * s).clamp(0.0, 1.0)).collect()
                }));
            }
            points.truncate(population);
            let member = |(i, point): (usize, &Vec<f64>)| {
                self.candidate(knobs, &values(point), &format!("member {i}"))
            };
            let bots: Vec<BotSpec> =
                points.iter().enumerate().map(member).collect::<Result<_>>()?;
            let arm = self.contest(&bots, games, generation, workers, &bar)?;
            // The lead over the opponent tells more in few games than the win does.
            let fitness = |i: usize| {
                arm.bots[i]
                    .against
                    .get(population)
                    .copied()
                    .flatten()
                    .map_or(arm.bots[i].score.value, |(_, lead)| lead)
            };
            let mut race = Race::new(0..population);
            race.keep_best(population.div_ceil(3), |&member| fitness(member));
            let order = race.running();
            for k in 0..knobs.len() {
                let mean = |of: &dyn Fn(f64) -> f64| {
                    order.iter().map(|&i| of(points[i][k])).sum::<f64>() / order.len() as f64
                };
                width[k] =
                    (0.7 * width[k] + 0.3 * mean(&|x| (x - centre[k]).powi(2)).sqrt()).max(0.02);
                centre[k] = mean(&|x| x);
            }
        }

        let values = values(&centre);
        let pair = [
            self.candidate(knobs, &values, "tuned")?,
            BotSpec { name: "start".into(), ..self.bot.clone() },
        ];
        let left = (self.games - games * generations) / (2 * seats) * (2 * seats);
        let arm = self.contest(&pair, left, u64::MAX, workers, &bar)?;
        let [bot, _] = pair;
        let gains =
            Metric::ALL.into_iter().filter_map(|metric| arm.compare(0, 1, metric)).collect();
        Ok(Tuned { bot, values, gains, confirmation_games: arm.games })
    }
}
