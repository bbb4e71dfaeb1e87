//! `innsight run playbook`: fits a book, measures it on fresh deals, and writes its page.

use std::cell::RefCell;

use innsight_core::Result;
use innsight_core::game::derive_seed;
use innsight_core::input::write_toml;
use innsight_innkeeper::playbook::{Book, KIND, RULES, words};
use innsight_lab::catalog::{Lab, Method};
use innsight_lab::experiment::Experiment;
use innsight_lab::experiment::findings::{Findings, Incidents};
use innsight_lab::grid::Grid;
use innsight_lab::report::claims::Claim;
use innsight_lab::report::phrases::{estimate, fixed};
use innsight_lab::report::{Block, Evidence, Section, Written};
use itertools::Itertools;
use serde_json::json;

use super::figures::{AtTable, Figures};
use super::fit::fit;
use super::trial::{Trial, duels};

const BOT_FILE: &str = "playbook.toml";
const FIGURES_FILE: &str = "playbook.json";
/// The parts of the experiment's luck for fitting and for measuring, apart from that of its own games.
const FITTING: u64 = u64::MAX - 10;
const MEASURING: u64 = u64::MAX - 11;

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

/// How far the book is behind its yardstick at one table, and what each rule is worth there.
fn claims(at: &AtTable, evidence: &Evidence) -> Vec<Claim> {
    let claims = at.by_ruleset.iter().enumerate().map(|(number, deals)| {
        let (name, says) = match number {
            0 => (
                format!("{}>playbook", at.yardstick()),
                format!("the lead of {} over the page's", at.yardstick()),
            ),
            _ => {
                (format!("rule {number}"), format!("the page over the same without rule {number}"))
            }
        };
        Claim::over(
            name,
            says,
            deals.iter().map(|deals| deals.moments()).collect(),
            &evidence.unknowns,
        )
    });
    claims.collect()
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
        // The fit has drawn rulesets of its own, so the run's are as new to it as the deals are.
        let measuring = duels(experiment, |_| derive_seed(seed, MEASURING))?;
        let measuring =
            measuring.into_iter().map(|duel| duel.over(&experiment.rulesets)).collect_vec();
        let trial = Trial::new(&measuring, lab.workers, &incidents)?;
        let figures = Figures {
            rules: book.iter().map(words::sentence).collect(),
            terms: words::terms(&book),
            tables: (0..experiment.arms.len())
                .map(|arm| AtTable::measure(&trial, experiment, arm, &book))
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
            let worths = figures.tables.iter().filter_map(|at| at.worths.get(place));
            let worths = worths.map(|worth| worth.interval()).collect_vec();
            let first = worths.first().map(|worth| format!(" [{}]", fixed(worth.value, 0)));
            list.push(format!("{rule}{}", first.unwrap_or_default()));
            table.push(place + 1, worths.into_iter().map(estimate));
        }
        let method = "The lead, in gold, that is lost when one rule is struck out, and its choices are left to the later rules or to chance. Rules lean on each other, so the worths do not add up. All figures come from deals that the fitting never saw.";
        Ok(Written {
            answer: figures.tables.iter().map(AtTable::sentence).collect(),
            opening: vec![
                Block::Text(format!("{} {}", words::HOW_TO_READ, figures.terms)),
                Block::List(list),
                Block::Text(format!(
                    "In square brackets: the gold that the rule adds to your lead. {BOT_FILE} is this page as a bot."
                )),
            ],
            sections: vec![
                Section::new(
                    "What is each rule worth?",
                    [Block::Text(method.into()), Block::Table(table)],
                )
                .page_only(),
            ],
            claims: figures.tables.first().map(|at| claims(at, evidence)).unwrap_or_default(),
            warnings: figures.warnings,
            has_own_tables: true,
            ..Written::default()
        })
    }
}
