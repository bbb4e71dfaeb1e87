//! A balance as a report.

use innsight_core::rules::Plausible;
use innsight_core::text::{counted, thousands};

use super::{Balanced, Crossing};
use crate::experiment::Metric;
use crate::experiment::findings::Verdict;
use crate::grid::{Grid, row};
use crate::report::phrases::{estimate, fixed, gap, shown, undecided};
use crate::report::{self, Block, Document};
use crate::stats::Interval;

impl Balanced {
    pub fn names(&self) -> &[String; 2] {
        &self.sides.names
    }

    pub fn document(&self) -> Document {
        let experiment = &self.experiment;
        let group = experiment.group_of(0);
        let [a, b] = self.names();
        let mut setting = format!("the {} table", group.table);
        if !self.sides.are_bots() {
            setting += &format!(" with {} in every seat", group.bots[0].name);
        }
        if let Some(field) = &group.field {
            setting += &format!(" against a field of {}", field.name);
        }
        let mut warnings = Vec::new();
        for (value, trial) in &self.trials {
            let of_games = report::warnings::of_games(&trial.findings.arms[0]);
            warnings.extend(of_games.iter().map(|warning| format!("At {value}: {warning}")));
        }
        warnings = report::warnings::first_few(warnings);
        warnings.extend(report::warnings::bot_caveats(experiment));
        warnings.extend(report::assumptions::caveats(experiment, ""));
        Document {
            title: format!("At which {} are {a} and {b} level?", self.key),
            subtitle: format!(
                "{}, {setting}, seed {}, {}; brackets are 95% intervals.",
                experiment.game.about(),
                experiment.seed.unwrap_or(0),
                counted(self.games, "game")
            ),
            answer: [Some(self.verdict()), self.as_it_stands()].into_iter().flatten().collect(),
            lead: vec![Block::Table(self.table())],
            warnings,
            ..Document::default()
        }
    }

    /// "in gold", or "in win rate as the trader".
    fn measure(&self) -> String {
        let what = match self.metric {
            Metric::Score => self.experiment.game.unit(),
            Metric::Win => "win rate",
        };
        match self.sides.role() {
            Some(role) => format!("in {what} as the {role}"),
            None => format!("in {what}"),
        }
    }

    fn verdict(&self) -> String {
        let key = &self.key;
        let names = self.names();
        let measure = self.measure();
        let values = || self.trials.keys().copied();
        let tried = format!(
            "the {} tried from {} to {}",
            counted(self.trials.len(), "value"),
            values().min().unwrap_or(0),
            values().max().unwrap_or(0)
        );
        match self.outcome {
            Crossing::Level { at, ahead_below } => format!(
                "They are level {measure} at {key} = {} ({} to {}). Below that the lead goes to {}, and above it to {}.{}",
                fixed(at.value, 2),
                fixed(at.low, 2),
                fixed(at.high, 2),
                names[ahead_below],
                names[1 - ahead_below],
                self.remarks(at)
            ),
            Crossing::Never { ahead } => format!(
                "There is none: the lead {measure} stays with {} at each of {tried}.",
                names[ahead]
            ),
            Crossing::Unsettled { low, high } => format!(
                "None was found: the lead {measure} does not surely change sides among {tried}, but the two cannot be told apart {}. More --games may settle it.",
                if low == high {
                    format!("at {low}")
                } else {
                    format!("at values from {low} to {high}")
                }
            ),
        }
    }

    /// What a designer must know before using the value.
    fn remarks(&self, at: Interval) -> String {
        let mut remarks = String::new();
        if at.low.ceil() > at.high {
            remarks += &format!(
                " No whole number makes them level; {} comes nearest.",
                fixed(at.value, 0)
            );
        }
        if let Some(rule) = self.experiment.rules.rule(&self.key)
            && let Plausible::Between(low, high) = rule.plausible
            && !(low..=high).contains(&(at.value.round() as i64))
        {
            remarks += &format!(" That is outside the rule's plausible range of {low} to {high}.");
        }
        remarks
    }

    fn as_it_stands(&self) -> Option<String> {
        let trial = self.trials.get(&self.present)?;
        let game = &*self.experiment.game;
        let opening = format!("As it stands, at {},", self.present);
        let lead = match trial.lead.difference.value < 0.0 {
            true => trial.lead.reversed(),
            false => trial.lead.clone(),
        };
        let size = gap(&lead, game.unit());
        let ahead = &self.names()[lead.a];
        if lead.verdict == Verdict::Undecided {
            return Some(format!(
                "{opening} the lead of {size} for {ahead} is {}.",
                undecided(&lead)
            ));
        }
        let mut text = format!("{opening} the lead goes to {ahead}, by {size}.");
        if let Some(cause) = report::cause_in_words(trial.findings.sources(game, &lead)) {
            text += &format!(" The gap in {} comes from {cause}.", game.unit());
        }
        Some(text)
    }

    fn table(&self) -> Grid {
        let [a, b] = self.names();
        let unit = match self.metric {
            Metric::Score => self.experiment.game.unit(),
            Metric::Win => "points of win rate",
        };
        let rows = self.trials.iter().map(|(value, trial)| {
            row![
                value,
                thousands(trial.games()),
                estimate(shown(self.metric, trial.lead.difference))
            ]
        });
        Grid::new([&*self.key, "games", &format!("{a} less {b}, {unit}")], rows)
    }
}
