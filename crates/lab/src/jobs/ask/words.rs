//! The answers to `ask`, in sentences and as a table.

use innsight_core::text::{counted, inert, thousands};
use serde_json::json;

use super::{Answer, Breaches};
use crate::catalog::Printout;
use crate::experiment::Experiment;
use crate::grid::{Grid, interval_cells, number, row};
use crate::report::claims::Standing;
use crate::report::phrases::{fixed, rounded};
use crate::report::{Document, warnings};
use crate::stats::Interval;

#[rustfmt::skip]
const COLUMNS: [&str; 15] = [
    "rule", "value", "low", "high", "mean_low", "mean_high", "holds", "verdict",
    "wins", "wins_low", "wins_high", "broken_in", "broken_per_game", "cause", "turns_on",
];

fn verb(change: f64) -> &'static str {
    if change > 0.0 { "gains" } else { "costs" }
}

/// "costs 4.2 gold (1.0 to 9.1)".
fn change(interval: Interval, unit: &str) -> String {
    let sign = if interval.value > 0.0 { 1.0 } else { -1.0 };
    format!("{} {}", verb(interval.value), rounded(interval.scaled(sign), unit))
}

impl Breaches {
    fn in_words(&self) -> String {
        if self.are_none() {
            return format!("A free player never broke it in {}.", counted(self.games, "game"));
        }
        format!(
            "A free player breaks it in {}% of games, and {} times a game.",
            fixed(100.0 * self.share, usize::from(self.share < 0.1)),
            fixed(self.per_game, if self.per_game < 1.0 { 2 } else { 1 })
        )
    }
}

impl Answer {
    /// The rule never came into play, so each game was the same with it.
    fn is_idle(&self) -> bool {
        self.breaches.are_none() && self.score.value() == 0.0
    }

    fn effect(&self, unit: &str) -> String {
        let rule = inert(&self.question.text);
        let range = self.score.range();
        if self.is_idle() {
            return format!("“{rule}” changes no score.");
        }
        let wins = self.wins.map(|wins| change(wins.scaled(100.0), "wins in 100"));
        let wins = wins.map(|wins| format!(", and {wins}")).unwrap_or_default();
        let cause = self.cause.as_ref().map(|cause| format!(" That comes from {cause}."));
        format!("“{rule}” {}{wins}.{}", change(range, unit), cause.unwrap_or_default())
    }

    /// Whether it holds, under the rules as given or `over_rulesets`.
    fn verdict(&self, unit: &str, over_rulesets: bool) -> Option<String> {
        let claim = &self.score;
        let share = fixed(100.0 * claim.spread.holds, 0);
        let holds = format!("It {} in {share}% of the plausible rulesets", verb(claim.value()));
        Some(match (claim.standing, &claim.turn) {
            _ if self.is_idle() => return None,
            (Standing::Holds, _) if !over_rulesets => return None,
            (Standing::Holds, _) => format!("{holds}, so that holds."),
            (Standing::Depends, Some(turn)) => {
                let [first, second] = [turn.if_true, turn.otherwise].map(|side| {
                    let value = side.mean.value;
                    format!("{} {}", verb(value), fixed(value.abs(), 1))
                });
                format!(
                    "It depends on your copy: it {first} {unit} if {}, and otherwise {second}.",
                    turn.condition
                )
            }
            (Standing::Depends, None) => format!("{holds}, so it depends on your copy."),
            (Standing::Undecided, _) if over_rulesets && claim.spread.mean.excludes_zero() => {
                format!(
                    "On average it surely {}. More --games would tell whether it does in nearly every plausible ruleset.",
                    verb(claim.value())
                )
            }
            (Standing::Undecided, _) => {
                "That is too close to call; more --games would tell.".into()
            }
        })
    }

    fn paragraph(&self, unit: &str, over_rulesets: bool) -> String {
        let mut sentences = vec![self.effect(unit), self.breaches.in_words()];
        sentences.extend(self.verdict(unit, over_rulesets));
        sentences.join(" ")
    }

    fn row(&self) -> Vec<serde_json::Value> {
        let [value, low, high] = interval_cells(self.score.range());
        let [_, mean_low, mean_high] = interval_cells(self.score.spread.mean);
        let [wins, wins_low, wins_high] = self.wins.map(interval_cells).unwrap_or_default();
        row![
            self.question.text,
            value,
            low,
            high,
            mean_low,
            mean_high,
            number(self.score.spread.holds),
            self.score.standing.name(),
            wins,
            wins_low,
            wins_high,
            number(self.breaches.share),
            number(self.breaches.per_game),
            self.cause,
            self.score.turn.as_ref().map(|turn| &turn.key),
        ]
    }
}

/// Who played, and what the brackets hold.
fn basis(free: &Experiment) -> String {
    let group = free.group_of(0);
    let unit = free.game.unit();
    let brackets = match (free.rulesets.all().len(), free.rules.unknowns().len()) {
        (0, 0) => "Brackets are 95% intervals.".into(),
        (0, guesses) => format!(
            "Brackets are 95% intervals, for this one guess at {}.",
            counted(guesses, "unknown rule")
        ),
        (sets, _) => format!(
            "The brackets on {unit} hold nine in ten of {}. The others are 95% intervals.",
            counted(sets, "plausible ruleset")
        ),
    };
    format!(
        "`{}` played {} games with each rule and the same deals without it, at the {} table with {}. {brackets}",
        group.bots[0].name,
        thousands(free.games),
        group.table,
        counted(group.seats, "seat"),
    )
}

fn warnings_of(answers: &[Answer], free: &Experiment) -> Vec<String> {
    let mut all = warnings::bot_caveats([free]);
    for answer in answers {
        all.extend(answer.incidents.warnings(&format!("for “{}”", inert(&answer.question.text))));
    }
    if answers.iter().any(|answer| answer.only_obeys && !answer.breaches.are_none()) {
        all.push("The player keeps a rule here without planning for it, so a cost may be too high. With `--bot expert:depth=1` it first learns each rule, which takes longer.".into());
    }
    all.extend(free.table(0, None).iter().flat_map(|table| table.caveats()));
    all
}

pub(in crate::jobs) fn printout(answers: &[Answer], free: &Experiment) -> Printout {
    let over_rulesets = !free.rulesets.all().is_empty();
    let paragraphs = answers.iter().map(|answer| answer.paragraph(free.game.unit(), over_rulesets));
    let document = Document {
        title: free.game.about().into(),
        answer: paragraphs.chain([basis(free)]).collect(),
        warnings: warnings_of(answers, free),
        ..Document::default()
    };
    let grid = Grid::new(COLUMNS, answers.iter().map(Answer::row));
    let json = json!({
        "answers": grid.to_json(),
        "answer": document.answer,
        "warnings": document.warnings,
        "seed": free.seed,
    });
    Printout { document, grid, json }
}
