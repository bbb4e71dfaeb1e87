//! `innsight run playbook`: fits a book, measures it on fresh deals, and writes its page.

use std::cell::RefCell;

use innsight_core::game::derive_seed;
use innsight_core::input::write_toml;
use innsight_core::text::capital;
use innsight_core::{Error, ErrorKind, Result};
use innsight_innkeeper::playbook::{self, Book, KIND, RULES, words};
use innsight_lab::catalog::{Lab, Method};
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::{Findings, Incidents};
use innsight_lab::grid::Grid;
use innsight_lab::report::phrases::{amount, estimate, percent};
use innsight_lab::report::{Block, Evidence, Section, Written};
use innsight_lab::stats::{Interval, Moments};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::fit::fit;
use super::trial::{Gold, Trial, duels, paired};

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
    /// The arm's first bot, which the book is compared with.
    yardstick: String,
    gold: Figure,
    /// The yardstick's gold minus the book's, on the same deals.
    cost: Figure,
    /// The book's gold over the yardstick's.
    share: Figure,
    /// For each rule, the gold that is lost when it alone is struck out.
    worths: Vec<Figure>,
}

impl AtTable {
    fn sentence(&self) -> String {
        format!(
            "{}: this page earns {}, which is {} of what {} earns, or {} less.",
            capital(&self.table),
            amount(self.gold.interval(), "gold"),
            percent(self.share.interval()),
            self.yardstick,
            estimate(self.cost.interval())
        )
    }
}

#[derive(Serialize, Deserialize)]
struct Figures {
    rules: Vec<String>,
    terms: String,
    tables: Vec<AtTable>,
    /// What went wrong in the games of the fit and of these figures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// The mean of `own - weight × other`, deal by deal.
fn difference(own: &Gold, other: &Gold, weight: f64) -> Interval {
    paired(own, other).map(|(own, other)| own - weight * other).collect::<Moments>().interval()
}

fn measure_at(
    trial: &Trial<'_>,
    experiment: &Experiment,
    arm: usize,
    book: &Book,
) -> Result<AtTable> {
    let deals = 0..experiment.games;
    let best = trial.gold(trial.yardstick(arm), arm, deals.clone())?;
    let own = trial.gold(playbook::factory(book), arm, deals.clone())?;
    let mut worths = Vec::new();
    for place in 0..book.len() {
        let mut shorter = book.clone();
        shorter.remove(place);
        let without = trial.gold(playbook::factory(&shorter), arm, deals.clone())?;
        worths.push(difference(&own, &without, 1.0).into());
    }
    let gold = paired(&own, &best).map(|(own, _)| own).collect::<Moments>();
    if gold.count() == 0 {
        let problem = format!(
            "no game in {} was finished, so no playbook can be measured there",
            experiment.arms[arm].name
        );
        return Err(Error::new(ErrorKind::BotFailed, problem));
    }
    let gold = gold.interval();
    let best_mean = paired(&own, &best).map(|(_, best)| best).collect::<Moments>().mean().max(1.0);
    // The delta method: a ratio of means varies as the mean of own - ratio × best does.
    let ratio = gold.value / best_mean;
    let share = Interval::around(ratio, difference(&own, &best, ratio).half_width() / best_mean);
    Ok(AtTable {
        table: experiment.arms[arm].name.clone(),
        yardstick: experiment.arms[arm].bots[0].name.clone(),
        gold: gold.into(),
        cost: difference(&best, &own, 1.0).into(),
        share: share.into(),
        worths,
    })
}

fn bot_file(book: &Book) -> String {
    let mut rules = Vec::new();
    for rule in book {
        let mut json = rule.to_json();
        json["says"] = words::sentence(rule).into();
        rules.push(json);
    }
    let file = json!({"format_version": 1, "kind": KIND, "name": KIND, RULES: rules});
    format!(
        "# {}\n# `says` is for people: the bot reads the other keys.\n{}",
        words::HOW_TO_READ,
        write_toml(&file)
    )
}

pub(crate) struct Playbook;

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
        let seed = experiment.seed.unwrap_or(0);
        let incidents = RefCell::new(Incidents::default());
        let book = fit(lab, experiment, derive_seed(seed, FITTING), &incidents)?;
        let measuring = duels(experiment, |_| derive_seed(seed, MEASURING))?;
        let trial = Trial::new(&measuring, lab.workers, &incidents)?;
        let figures = Figures {
            rules: book.iter().map(words::sentence).collect(),
            terms: words::terms(&book),
            tables: (0..experiment.arms.len())
                .map(|arm| measure_at(&trial, experiment, arm, &book))
                .collect::<Result<_>>()?,
            warnings: incidents.borrow().warnings("of the playbook's fit"),
        };
        Ok(vec![(BOT_FILE, bot_file(&book)), (FIGURES_FILE, format!("{:#}\n", json!(figures)))])
    }

    fn write(&self, _: &Experiment, evidence: &Evidence) -> Result<Written> {
        let Some(figures) = evidence.measured_json::<Figures>(FIGURES_FILE)? else {
            return Ok(Written::default());
        };
        let mut list = Vec::new();
        let mut table = Grid::labelled("rule", figures.tables.iter().map(|at| &at.table));
        for (place, rule) in figures.rules.iter().enumerate() {
            let worths =
                figures.tables.iter().filter_map(|at| Some((&at.table, *at.worths.get(place)?)));
            let mut rounded = worths
                .clone()
                .map(|(table, worth)| format!("{:+.0} {table}", worth.value.round() + 0.0));
            list.push(format!("{rule} [{}]", rounded.join(", ")));
            table.push(place + 1, worths.map(|(_, worth)| estimate(worth.interval())));
        }
        let method = "The gold that is lost when one rule is struck out, and its choices are left to the later rules or to chance. Rules lean on each other, so the worths do not add up. All figures come from deals that the fitting never saw.";
        Ok(Written {
            answer: figures.tables.iter().map(AtTable::sentence).collect(),
            opening: vec![
                Block::Text(format!("{} {}", words::HOW_TO_READ, figures.terms)),
                Block::List(list),
                Block::Text(format!(
                    "In square brackets: the gold that the rule is worth. {BOT_FILE} is this page as a bot."
                )),
            ],
            sections: vec![
                Section::new(
                    "What is each rule worth?",
                    [Block::Text(method.into()), Block::Table(table)],
                )
                .page_only(),
            ],
            warnings: figures.warnings,
            has_own_tables: true,
            ..Written::default()
        })
    }
}
