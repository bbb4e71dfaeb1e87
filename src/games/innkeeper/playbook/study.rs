//! `innsight run playbook`: fits a book, measures it on fresh deals, and writes its page.

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::book::{Book, Rule};
use super::fit::fit;
use super::follow::{KIND, RULES};
use super::trial::Trial;
use super::words;
use crate::Result;
use crate::catalog::{Lab, Method};
use crate::experiment::Experiment;
use crate::experiment::findings::Findings;
use crate::game::derive_seed;
use crate::grid::{Grid, row};
use crate::input::write_toml;
use crate::report::phrases::{amount, estimate, percent};
use crate::report::{Block, Evidence, Section, Written};
use crate::stats::{Interval, Moments};
use crate::text::capital;

const BOT_FILE: &str = "playbook.toml";
const FIGURES_FILE: &str = "playbook.json";
/// The parts of the experiment's luck for fitting and for measuring, apart from that of its own games.
const FITTING: u64 = u64::MAX - 10;
const MEASURING: u64 = u64::MAX - 11;

/// An estimate and its ends, which are absent if there were too few games.
#[derive(Serialize, Deserialize, Clone, Copy)]
struct Figure {
    value: f64,
    low: Option<f64>,
    high: Option<f64>,
}

impl From<Interval> for Figure {
    fn from(Interval { value, low, high }: Interval) -> Self {
        Self { value, low: Some(low), high: Some(high) }
    }
}

impl Figure {
    fn interval(self) -> Interval {
        Interval {
            value: self.value,
            low: self.low.unwrap_or(f64::NEG_INFINITY),
            high: self.high.unwrap_or(f64::INFINITY),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct AtTable {
    table: String,
    /// The arm's first bot, which the book is held against.
    yardstick: String,
    gold: Figure,
    /// The yardstick's gold less the book's, on the same deals.
    cost: Figure,
    /// The book's gold over the yardstick's.
    share: Figure,
    /// For each rule, the gold that is lost when it alone is struck out.
    worths: Vec<Figure>,
}

#[derive(Serialize, Deserialize)]
struct Figures {
    rules: Vec<String>,
    terms: String,
    tables: Vec<AtTable>,
}

fn lead(own: &[f64], other: &[f64], weight: f64) -> Interval {
    own.iter().zip(other).map(|(own, other)| own - weight * other).collect::<Moments>().interval()
}

fn measure_at(
    trial: &Trial<'_>,
    experiment: &Experiment,
    arm: usize,
    book: &Book,
) -> Result<AtTable> {
    let seed = derive_seed(experiment.seed.unwrap_or(0), MEASURING);
    let gold_of = |bot: &_| trial.gold(bot, arm, seed, 0..experiment.games);
    let yardstick = &experiment.arms[arm].bots[0];
    let best = gold_of(yardstick)?;
    let own = gold_of(&trial.bot(book)?)?;
    let worth = |place| {
        let mut without = book.clone();
        without.remove(place);
        Ok(lead(&own, &gold_of(&trial.bot(&without)?)?, 1.0).into())
    };
    let gold = own.iter().copied().collect::<Moments>().interval();
    let best_mean = (best.iter().sum::<f64>() / best.len() as f64).max(1.0);
    // The delta method: a ratio of means varies as the mean of own - ratio × best does.
    let ratio = gold.value / best_mean;
    let share = Interval::around(ratio, lead(&own, &best, ratio).half_width() / best_mean);
    Ok(AtTable {
        table: experiment.arms[arm].name.clone(),
        yardstick: yardstick.name.clone(),
        gold: gold.into(),
        cost: lead(&best, &own, 1.0).into(),
        share: share.into(),
        worths: (0..book.len()).map(worth).collect::<Result<_>>()?,
    })
}

fn bot_file(book: &Book) -> String {
    let with_words = |rule: &Rule| {
        let mut json = rule.to_json();
        json["says"] = words::sentence(rule).into();
        json
    };
    let file = json!({"format_version": 1, "kind": KIND, "name": KIND, RULES: book.iter().map(with_words).collect::<Json>()});
    format!(
        "# {}\n# `says` is for people: the bot reads the other keys.\n{}",
        words::HOW_TO_READ,
        write_toml(&file)
    )
}

pub(super) struct Playbook;

impl Method for Playbook {
    fn files(&self) -> &'static [&'static str] {
        &[BOT_FILE, FIGURES_FILE]
    }

    fn measure(
        &self,
        lab: &Lab<'_>,
        experiment: &Experiment,
        _: &Findings,
    ) -> Result<Vec<(&'static str, String)>> {
        let trial = Trial::new(experiment, lab.workers)?;
        let book = fit(
            &trial,
            experiment.games,
            derive_seed(experiment.seed.unwrap_or(0), FITTING),
            lab.monitor,
        )?;
        let figures = Figures {
            rules: book.iter().map(words::sentence).collect(),
            terms: words::terms(&book),
            tables: (0..experiment.arms.len())
                .map(|arm| measure_at(&trial, experiment, arm, &book))
                .collect::<Result<_>>()?,
        };
        Ok(vec![(BOT_FILE, bot_file(&book)), (FIGURES_FILE, format!("{:#}\n", json!(figures)))])
    }

    fn write(&self, _: &Experiment, evidence: &Evidence) -> Result<Written> {
        let Some(figures) = evidence.measured_json::<Figures>(FIGURES_FILE)? else {
            return Ok(Written::default());
        };
        let standing = |at: &AtTable| {
            format!(
                "{}: this page earns {}, which is {} of what {} earns, or {} less.",
                capital(&at.table),
                amount(at.gold.interval(), "gold"),
                percent(at.share.interval()),
                at.yardstick,
                estimate(at.cost.interval())
            )
        };
        let worths = |place: usize| {
            figures
                .tables
                .iter()
                .filter_map(move |at| Some((&at.table, at.worths.get(place)?.interval())))
        };
        let item = |(place, rule): (usize, &String)| {
            let worths: Vec<String> = worths(place)
                .map(|(table, worth)| format!("{:+.0} {table}", worth.value.round() + 0.0))
                .collect();
            format!("{rule} [{}]", worths.join(", "))
        };
        let line = |place: usize| {
            row![place + 1]
                .into_iter()
                .chain(worths(place).map(|(_, worth)| estimate(worth).into()))
                .collect()
        };
        let header = ["rule"].into_iter().chain(figures.tables.iter().map(|at| &*at.table));
        let method = "The gold that is lost when one rule is struck out, and its choices are left to the later rules or to chance. Rules lean on each other, so the worths do not add up. All figures come from deals that the fitting never saw.";
        Ok(Written {
            answer: figures.tables.iter().map(standing).collect(),
            lead: vec![
                Block::Text(format!("{} {}", words::HOW_TO_READ, figures.terms)),
                Block::List(figures.rules.iter().enumerate().map(item).collect()),
                Block::Text(format!(
                    "In square brackets: the gold that the rule is worth. {BOT_FILE} is this page as a bot."
                )),
            ],
            sections: vec![
                Section::new(
                    "What is each rule worth?",
                    [
                        Block::Text(method.into()),
                        Block::Table(Grid::new(header, (0..figures.rules.len()).map(line))),
                    ],
                )
                .page_only(),
            ],
            has_own_tables: true,
            ..Written::default()
        })
    }
}
