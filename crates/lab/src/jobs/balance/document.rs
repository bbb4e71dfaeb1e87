//! A balance as a report.

use innsight_core::rules::Plausible;
use innsight_core::text::{and_list, counted, thousands};
use itertools::Itertools;

use super::search::leader;
use super::{Balanced, Crossing};
use crate::experiment::Metric;
use crate::experiment::findings::Incidents;
use crate::grid::{Grid, row};
use crate::report::phrases::{estimate, fixed, gap, undecided};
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
        let kinds = Incidents::gathered(
            self.trials
                .iter()
                .map(|(value, trial)| (&trial.findings.arms[0].incidents, format!("at {value}"))),
        );
        let mut warnings = kinds.into_iter().flat_map(report::warnings::first_few).collect_vec();
        warnings.extend(self.bot_caveats.iter().cloned());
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
            opening: vec![Block::Table(self.table())],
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
        let (first, last) = self.trials.keys().minmax().into_option().unwrap_or((&0, &0));
        let tried =
            format!("the {} tried from {first} to {last}", counted(self.trials.len(), "value"));
        match self.outcome {
            Crossing::Level { at, ahead_below } => {
                let [value, low, high] = [at.value, at.low, at.high].map(|x| fixed(x, 2));
                let (below, above) = (&names[ahead_below], &names[1 - ahead_below]);
                format!(
                    "They are level {measure} at {key} = {value} ({low} to {high}). Below that the advantage goes to {below}, and above it to {above}.{}",
                    self.remarks(at, ahead_below)
                )
            }
            Crossing::Never { ahead } => format!(
                "There is none: the advantage {measure} stays with {} at each of {tried}.",
                names[ahead]
            ),
            Crossing::Unsettled => format!(
                "None was found: the advantage {measure} does not clearly change sides. Among {tried}, {}. More --games may settle it.",
                self.stretches()
            ),
            Crossing::NoEffect => format!(
                "There is none: {key} changes nothing at this table with these bots. The games end alike at each of {tried}."
            ),
        }
    }

    /// What the table shows: "red is ahead at 1 to 4, and no difference was detected at 8".
    fn stretches(&self) -> String {
        let stretches = self.trials.iter().chunk_by(|(_, trial)| leader(trial.margin.difference));
        let stretches = stretches.into_iter().map(|(side, trials)| {
            let values = match trials.map(|(value, _)| value).minmax().into_option() {
                Some((low, high)) if low != high => format!("{low} to {high}"),
                ends => ends.map_or(0, |(only, _)| *only).to_string(),
            };
            match side {
                Some(side) => format!("{} is ahead at {values}", self.names()[side]),
                None => format!("no difference was detected at {values}"),
            }
        });
        stretches.collect_vec().join("; ")
    }

    /// What a designer must know before using the value.
    fn remarks(&self, at: Interval, ahead_below: usize) -> String {
        let mut remarks = String::new();
        let exceptions = self.trials.iter().filter(|&(&value, trial)| {
            let unexpected = if (value as f64) < at.value { 1 - ahead_below } else { ahead_below };
            leader(trial.margin.difference) == Some(unexpected)
        });
        let exceptions = and_list(exceptions.map(|(value, _)| value));
        if !exceptions.is_empty() {
            remarks += &format!(" But at {exceptions} the other side is ahead.");
        }
        if at.low.ceil() > at.high {
            let nearest = fixed(at.value, 0);
            remarks += &format!(" No whole number makes them level; {nearest} comes nearest.");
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
        let margin = trial.margin.ahead_first();
        let size = gap(&margin, game.unit());
        let ahead = &self.names()[margin.a];
        if !margin.is_significant() {
            return Some(format!(
                "{opening} the margin of {size} for {ahead} is {}.",
                undecided(&margin)
            ));
        }
        let mut text = format!("{opening} the advantage goes to {ahead}, by {size}.");
        if let Some(cause) = report::cause_in_words(trial.findings.sources(game, &margin)) {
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
            row![value, thousands(trial.games()), estimate(trial.margin.shown())]
        });
        Grid::new([&*self.key, "games", &format!("{a} minus {b}, {unit}")], rows)
    }
}
