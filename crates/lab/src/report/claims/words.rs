//! Claims in sentences.

use innsight_core::text::{and_list, counted};

use super::{Claim, Standing, to_look_up};
use crate::report::Evidence;
use crate::report::phrases::rounded;

const LOOK_UPS: usize = 3;

/// The two sides of a claim, as the ends of an instruction.
pub struct Choice<'a> {
    /// "By day, make".
    pub verb: &'a str,
    pub first: &'a str,
    pub second: &'a str,
}

impl Claim {
    /// "52 gold (38 to 66)".
    pub fn amount(&self, unit: &str) -> String {
        rounded(self.range(), unit)
    }

    /// The same, for the side that is ahead.
    pub fn size(&self, unit: &str) -> String {
        rounded(self.range().scaled(self.value().signum()), unit)
    }

    /// What to do if it holds, and otherwise what that turns on.
    pub fn sentence(&self, Choice { verb, first, second }: &Choice<'_>, unit: &str) -> String {
        let in_order = |value: f64| if value >= 0.0 { (first, second) } else { (second, first) };
        let (better, worse) = in_order(self.value());
        let size = self.size(unit);
        match (self.standing, &self.turn) {
            (Standing::Holds, _) => format!("{verb} {better}, not {worse}. That gains {size}."),
            (Standing::Depends, Some(turn)) if turn.reverses() => {
                let (better, worse) = in_order(turn.if_true.mean.value);
                let [gain, other] =
                    [turn.if_true, turn.otherwise].map(|side| side.mean.value.abs());
                format!(
                    "{verb} {better} if {}, and otherwise {worse}. On average that gains {gain:.0} and {other:.0} {unit}.",
                    turn.condition
                )
            }
            (Standing::Depends, turn) => format!(
                "{verb} {better} rather than {worse}? That depends on {}: it gains {size}.",
                turn.as_ref().map_or("your copy", |turn| &turn.label)
            ),
            (Standing::Undecided, _) => {
                format!("{verb} {better} rather than {worse}? Too close to call: it gains {size}.")
            }
        }
    }
}

/// What the brackets of an answer hold.
pub(in crate::report) fn scope(evidence: &Evidence) -> String {
    let Some(experiment) = evidence.experiment() else { return String::new() };
    let guesses = experiment.rules.unknowns().len();
    let guessed = format!("{} of the game had to be guessed", counted(guesses, "rule"));
    match experiment.rulesets.all().len() {
        0 if guesses == 0 => "Brackets are 95% intervals.".into(),
        0 => format!("{guessed}. Brackets are 95% intervals, for this one set of guesses."),
        sets => format!(
            "{guessed}: brackets hold nine in ten of {} of them.",
            counted(sets, "plausible set")
        ),
    }
}

/// Names the rules that would settle most.
pub(in crate::report) fn look_ups(claims: &[Claim], evidence: &Evidence) -> Option<String> {
    let rules = to_look_up(claims, evidence, LOOK_UPS);
    let labels = and_list(rules.iter().map(|rule| rule.label()));
    let game = evidence.experiment()?.game.name();
    (!rules.is_empty()).then(|| {
        format!(
            "Look up {labels}. `innsight rules --game {game} --template` prints a form to fill in."
        )
    })
}

/// How many of a run's general claims hold.
pub(in crate::report) fn tally(claims: &[Claim], evidence: &Evidence) -> Option<String> {
    let sets = evidence.experiment()?.rulesets.all().len();
    let holding = claims.iter().filter(|claim| claim.standing == Standing::Holds).count();
    let means = format!("These figures are means over {}.", counted(sets, "plausible ruleset"));
    let tally = format!(
        "Claims that hold in nine of ten of those: {holding} of {}. claims.csv has their ranges.",
        claims.len()
    );
    (sets > 0).then(|| if claims.is_empty() { means } else { format!("{means} {tally}") })
}
