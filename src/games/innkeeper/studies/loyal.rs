//! What a loyal customer is worth, what stacking them costs, and when it beats spreading.

use super::payout;
use crate::Result;
use crate::experiment::findings::{Comparison, Verdict};
use crate::experiment::{Experiment, Metric};
use crate::game::Tabletop;
use crate::games::Innkeeper;
use crate::grid::{Grid, row};
use crate::report::chart::{Chart, Plot};
use crate::report::phrases::{amount, brief, estimate, undecided};
use crate::report::{Block, Section};
use crate::report::{Setting, Written, distinct};
use crate::text::and_list;

const COLOUR: &str = "gift.colour";

/// The gain from a gift for each colour and each value of `key`: a chart, and the same as a table.
fn gifts(arms: &[&Setting<'_>], key: &str, axis: &str, title: &str) -> Vec<Block> {
    let (colours, steps) = (
        distinct(arms.iter().map(|arm| arm.value(COLOUR))),
        distinct(arms.iter().map(|arm| arm.value(key))),
    );
    let gain = |colour: &String, step: &String| {
        let arm =
            arms.iter().find(|arm| arm.value(COLOUR) == *colour && arm.value(key) == *step)?;
        Some(arm.change(Metric::Score)?.difference)
    };
    let series = colours
        .iter()
        .map(|colour| (colour.clone(), steps.iter().map(|step| gain(colour, step)).collect()))
        .collect();
    let header =
        ["colour".into()].into_iter().chain(steps.iter().map(|step| format!("{axis} {step}")));
    let line = |colour: &String| {
        row![colour]
            .into_iter()
            .chain(steps.iter().map(|step| gain(colour, step).map(estimate).into()))
            .collect()
    };
    let table = Grid::new(header, colours.iter().map(line));
    vec![
        Block::Chart(Chart::new(title, Plot::Lines { axis: axis.into(), ticks: steps, series })),
        Block::Table(table),
    ]
}

fn worth(arms: &[&Setting<'_>], written: &mut Written) -> Option<()> {
    let gain = |arm: &Setting<'_>| arm.change(Metric::Score).map_or(0.0, |c| c.difference.value);
    for round in distinct(arms.iter().map(|arm| arm.value("gift.round"))) {
        let mut of_round: Vec<_> =
            arms.iter().filter(|arm| arm.value("gift.round") == round).collect();
        of_round.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        let told = of_round.iter().filter_map(|arm| {
            Some(format!(
                "{} {}",
                arm.value(COLOUR),
                estimate(arm.change(Metric::Score)?.difference)
            ))
        });
        written.answer.push(format!(
            "One more loyal customer before round {round} adds, in final gold: {}.",
            and_list(told)
        ));
    }
    let note = format!(
        "A loyal customer was given to the bot in paired games at the {} table.",
        arms.first()?.group.table
    );
    let blocks = [Block::Text(note)].into_iter().chain(gifts(
        arms,
        "gift.round",
        "round",
        "Final gold from one more loyal customer",
    ));
    written.sections.push(Section::new("What one more is worth", blocks));
    Some(())
}

fn costs(stacks: &[&Setting<'_>], all: &[Setting<'_>], written: &mut Written) -> Option<()> {
    let control = all.iter().find(|arm| {
        arm.arm.swept.is_empty()
            && stacks.first().is_some_and(|first| first.arm.group == arm.arm.group)
    })?;
    let change = |arm: &Setting<'_>, measure: &str| {
        arm.found.bots[0].mean(measure) - control.found.bots[0].mean(measure)
    };
    let measures = ["loyal_bonus_gold", "bed_gold", "unseated_guests", "corruption_gold"];
    let line = |arm: &&Setting<'_>| {
        let given = format!("{} x {}", arm.value(COLOUR), arm.value("gift.count"));
        row![given]
            .into_iter()
            .chain(measures.map(|measure| format!("{:+.2}", change(arm, measure)).into()))
            .collect()
    };
    let table = Grid::new(
        ["given", "loyalty gold", "bed gold", "guests without a seat", "corruption gold"],
        stacks.iter().map(line),
    );
    let mut blocks =
        gifts(stacks, "gift.count", "given", "Final gold from a stack given at the start");
    blocks.extend([
        Block::Text(
            "A stack stops at its colour's seats. The mean changes behind these gains:".into(),
        ),
        Block::Table(table),
    ]);
    let fullest = stacks
        .iter()
        .max_by(|a, b| change(a, "unseated_guests").total_cmp(&change(b, "unseated_guests")))?;
    let mut sentence = format!(
        "Stacking has costs. Starting with a full {} stack sends {:.1} more paying guests a game to the Brawl for lack of a seat, and changes the gold from corruption by {:+.1}.",
        fullest.value(COLOUR),
        change(fullest, "unseated_guests"),
        change(fullest, "corruption_gold")
    );
    let thinning = all
        .iter()
        .filter(|arm| arm.sweeps(&["gift.from_bag"]) && arm.value("gift.from_bag") == "true");
    let thinning: Vec<_> = thinning
        .filter_map(|arm| {
            Some(format!(
                "{} {}",
                arm.value(COLOUR),
                estimate(arm.change(Metric::Score)?.difference.scaled(-1.0))
            ))
        })
        .collect();
    if !thinning.is_empty() {
        sentence += &format!(
            " Taking two loyal customers out of the bag costs, in gold: {}.",
            and_list(thinning)
        );
    }
    written.answer.push(sentence);
    written.sections.push(Section::new("What stacking costs", blocks));
    Some(())
}

fn stack_or_spread(all: &[Setting<'_>], written: &mut Written) -> Option<()> {
    let duel = |arm: &Setting<'_>| {
        let place = |name: &str| arm.found.layout.bots.iter().position(|bot| bot == name);
        Some((
            arm.arm.name.clone(),
            arm.found.compare(place("stack")?, place("spread")?, Metric::Score)?,
        ))
    };
    let duels: Vec<(String, Comparison)> = all.iter().filter_map(duel).collect();
    duels.first()?;
    let with = |verdict| duels.iter().filter(move |(_, c)| c.verdict == verdict);
    let mut parts = Vec::new();
    for (verdict, claim, sign) in [
        (Verdict::A, "Stacking beats spreading", 1.0),
        (Verdict::B, "Spreading beats stacking", -1.0),
    ] {
        let cases: Vec<String> = with(verdict)
            .map(|(name, c)| format!("{name}, by {}", amount(c.difference.scaled(sign), "gold")))
            .collect();
        parts.push(match cases.len() {
            0 => format!("{claim} in none of the {} settings.", duels.len()),
            1..=4 => format!("{claim} in: {}.", cases.join("; ")),
            n => {
                format!("{claim} in {n} of the {} settings, among them {}.", duels.len(), cases[0])
            }
        });
    }
    let level = and_list(with(Verdict::Undecided).map(|(name, _)| name));
    parts.extend((!level.is_empty()).then(|| format!("Undecided: {level}.")));
    written.answer.push(parts.join(" "));
    let verdict = |c: &Comparison| {
        ["stack".into(), "spread".into(), undecided(c)][c.verdict as usize].clone()
    };
    let table = Grid::new(
        ["setting", "stack less spread", "better"],
        duels.iter().map(|(name, c)| row![name, brief(c.difference), verdict(c)]),
    );
    let plot = Plot::Intervals {
        rows: duels.iter().map(|(name, c)| (name.clone(), c.difference)).collect(),
        zero: true,
    };
    written.sections.push(Section::new(
        "Stack or spread?",
        [
            Block::Chart(Chart::new("Gold from stacking, less from spreading", plot)),
            Block::Table(table),
            Block::Text(
                "A colour has few bed tiles, so keeping to one leaves a bedroom empty. That is part of the price of stacking.".into(),
            ),
        ],
    ));
    Some(())
}

pub(super) fn write(arms: &[Setting<'_>], experiment: &Experiment) -> Result<Written> {
    let mut written = Written { has_own_tables: true, files: Vec::new(), ..Written::default() };
    let swept = |key: &str| -> Vec<&Setting<'_>> {
        let group = arms.iter().find(|arm| arm.sweeps(&[COLOUR, key])).map(|arm| arm.arm.group);
        arms.iter()
            .filter(|arm| Some(arm.arm.group) == group && arm.change(Metric::Score).is_some())
            .collect()
    };
    worth(&swept("gift.round"), &mut written);
    costs(&swept("gift.count"), arms, &mut written);
    stack_or_spread(arms, &mut written);
    if experiment.game.name() == Innkeeper::NAME {
        written.sections.extend(payout::sections(&Innkeeper::build(&experiment.rules, "solo", 1)?));
    }
    Ok(written)
}
