//! The section that says how a report's figures were worked out, and how to repeat the run.

use innsight_core::text::{and_list, counted, thousands};
use innsight_engine::erased::BotFactory;
use innsight_engine::eval::network::FitRecord;
use itertools::Itertools;

use super::{Block, Evidence, Section};
use crate::experiment::Experiment;
use crate::experiment::findings::{ArmFindings, Findings};
use crate::stats::Sprt;

const DESIGN: &str = "Each deal is played in every seating, and the deal is the unit of inference.";
const OVER_RULESETS: &str = "The deals are spread over plausible rulesets, which are drawn by weights that are our own \
    judgement; rulesets.csv lists them. A claim's range holds the middle 90% of its true effects under such rulesets, \
    and is wider where the games are few. Any other bracket or ± is a 95% interval for the mean over the rulesets drawn.";
const MAX_NAMED_LIMITS: usize = 6;

pub(super) fn section(evidence: &Evidence) -> Section {
    let mut blocks = match evidence.findings.sprt {
        None => vec![Block::Aside(format!(
            "{DESIGN} Verdicts use paired differences, with Holm's correction within each arm."
        ))],
        Some(_) => vec![
            Block::Aside(DESIGN.into()),
            Block::Text(format!(
                "The verdict comes from the sequential test (SPRT). The intervals are {:.2} times as wide as those of a fixed-length run, because the data decided when to stop.",
                Sprt::widening()
            )),
        ],
    };
    if evidence.unknowns.count() > 0 {
        blocks.push(Block::Aside(OVER_RULESETS.into()));
    }
    blocks.extend(pairing_gain(&evidence.findings).map(Block::Text));
    if let Some(manifest) = &evidence.manifest {
        blocks.extend(game_limits(&manifest.experiment).map(Block::Text));
        blocks.extend(fit(&manifest.experiment).map(Block::Text));
        let introduction = match manifest.experiment.is_repeatable() {
            true => "This command repeats the run, and so does `innsight run` on its run.json:",
            false => "This command plays the same deals again, though the games may differ:",
        };
        blocks.push(Block::Text(introduction.into()));
        blocks.push(Block::Command(manifest.command.clone()));
    }
    Section::new("How was this worked out?", blocks)
}

/// How much common random numbers have narrowed the intervals: the median over the comparisons
/// of contenders.
fn pairing_gain(findings: &Findings) -> Option<String> {
    let gains = (findings.arms.iter().flat_map(ArmFindings::by_role))
        .flat_map(|arm| arm.differences().filter(|c| c.a.max(c.b) < arm.layout.contenders))
        .filter_map(|comparison| comparison.pairing_gain)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let gain = *gains.get(gains.len() / 2)?;
    let percent = 100.0 * (1.0 - gain.sqrt().recip());
    if percent < 0.5 {
        return Some("Pairing the games did not narrow the intervals here.".into());
    }
    Some(format!(
        "Pairing the games narrowed the typical interval by {percent:.0}%, which is worth {gain:.1} times as many games."
    ))
}

/// Says how the network was fitted to the run's rules, if it was.
fn fit(experiment: &Experiment) -> Option<String> {
    let record = experiment.makeable_bots().iter().find_map(BotFactory::fit)?;
    Some(fit_in_words(record, experiment.game.unit()))
}

/// How a fit went, in a game whose score counts `unit`.
pub(crate) fn fit_in_words(FitRecord { games, deals, margin }: FitRecord, unit: &str) -> String {
    let (games, deals) = (counted(games, "game"), counted(deals, "fresh deal"));
    let size = margin.abs();
    let outcome = match margin >= 0.0 {
        true => format!("was {size:.1} {unit} ahead of the shipped network, so it plays here"),
        false => format!("was {size:.1} {unit} behind the shipped network, so that one plays here"),
    };
    format!(
        "`expert` was fitted to these rules by {games} of self-play. On {deals} the fit {outcome}."
    )
}

/// Names the arms that play fewer games than were asked for, because of their `max_games`.
fn game_limits(experiment: &Experiment) -> Option<String> {
    let limits = experiment.groups.iter().filter_map(|group| {
        let limit = group.max_games.filter(|&limit| limit < experiment.games)?;
        Some(format!("{} ({})", group.name, thousands(limit)))
    });
    let limits = and_list(limits.take(MAX_NAMED_LIMITS));
    (!limits.is_empty())
        .then(|| format!("These arms play fewer games because of max_games: {limits}."))
}
