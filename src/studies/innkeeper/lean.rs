//! How far a player who may make any bed should lean towards the colours of its loyal customers.

use innsight_core::text::{and_list, counted};
use innsight_lab::experiment::findings::Verdict;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::phrases::{amount, estimate};
use innsight_lab::report::skill::Effect;
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, cause, distinct};
use innsight_lab::stats::Interval;

const LEAN: &str = "bot.lean";
const NO_LEAN: &str = "0";
const ROUND: &str = "bot.lean_round";
const SEATS: &str = "bot.lean_seats";

/// The leans that were tried in one kind of situation.
struct Curve<'a> {
    when: String,
    effects: Vec<Effect<'a>>,
}

impl<'a> Curve<'a> {
    fn all(arms: &[Setting<'a>]) -> Vec<Self> {
        let when = |effect: &Effect<'_>| match (
            effect.setting.value(ROUND),
            effect.setting.value(SEATS).parse::<u32>(),
        ) {
            (round, _) if !round.is_empty() => format!("in round {round}"),
            (_, Ok(seats)) => format!("with {}", counted(seats, "free seat")),
            _ => "always".into(),
        };
        let sweeps: [&[&str]; 3] = [&[LEAN], &[LEAN, ROUND], &[LEAN, SEATS]];
        let effects: Vec<Effect<'a>> =
            sweeps.into_iter().flat_map(|keys| Effect::all(arms, keys)).collect();
        let curve = |name: String| Self {
            effects: effects.iter().filter(|effect| when(effect) == name).copied().collect(),
            when: name,
        };
        distinct(effects.iter().map(when)).into_iter().map(curve).collect()
    }

    fn best(&self) -> &Effect<'a> {
        let gain = |effect: &&Effect<'_>| effect.score.difference.value;
        self.effects.iter().max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(&self.effects[0])
    }

    /// The smallest lean towards loyal colours that surely loses gold.
    fn too_far(&self) -> Option<&Effect<'a>> {
        self.effects.iter().find(|effect| {
            effect.score.verdict == Verdict::B && !effect.setting.value(LEAN).starts_with('-')
        })
    }
}

fn answer(curves: &[Curve<'_>], evidence: &Evidence) -> String {
    let gaining: Vec<&Curve<'_>> =
        curves.iter().filter(|curve| curve.best().score.verdict == Verdict::A).collect();
    let mut answer = if gaining.is_empty() {
        let most = curves
            .iter()
            .flat_map(|curve| &curve.effects)
            .map(|effect| effect.score.difference.high)
            .fold(0.0, f64::max);
        let bound = if most.is_finite() {
            format!(", and none could gain more than {most:.1} gold")
        } else {
            String::new()
        };
        format!(
            "Count a loyal colour's higher pay, as expert does, and lean no further towards it: no lean that was tried surely gains{bound}."
        )
    } else {
        let gain = |curve: &&Curve<'_>| {
            let best = curve.best();
            format!(
                "{} gold a bed {} gains {}",
                best.setting.value(LEAN),
                curve.when,
                estimate(best.score.difference)
            )
        };
        format!(
            "Beyond what expert counts for a loyal colour already, a lean of {}.",
            and_list(gaining.iter().map(gain))
        )
    };
    if let Some(effect) = curves[0].too_far() {
        let cause = cause(evidence, effect.score)
            .map(|cause| format!(", from {cause}"))
            .unwrap_or_default();
        let loss = amount(effect.score.difference.scaled(-1.0), "gold");
        answer += &format!(
            " Valuing each loyal bed {} gold higher costs {loss} a game{cause}.",
            effect.setting.value(LEAN)
        );
    }
    answer
}

pub(super) fn write(arms: &[Setting<'_>], evidence: &Evidence, written: &mut Written) {
    let curves = Curve::all(arms);
    if curves.is_empty() {
        return;
    }
    written.answer.push(answer(&curves, evidence));
    let mut ticks = distinct(
        curves.iter().flat_map(|curve| &curve.effects).map(|effect| effect.setting.value(LEAN)),
    );
    // No lean is the control, which gains nothing by definition.
    ticks.push(NO_LEAN.into());
    ticks.sort_by(|a, b| a.parse::<f64>().unwrap_or(0.0).total_cmp(&b.parse().unwrap_or(0.0)));
    let gains = |curve: &Curve<'_>| -> Vec<_> {
        let at =
            |tick: &String| curve.effects.iter().find(|effect| effect.setting.value(LEAN) == *tick);
        let gain = |tick: &String| match at(tick) {
            Some(effect) => Some(effect.score.difference),
            None => (tick == NO_LEAN).then(|| Interval::around(0.0, 0.0)),
        };
        ticks.iter().map(gain).collect()
    };
    let header = ["leaning".to_string()]
        .into_iter()
        .chain(ticks.iter().map(|tick| format!("by {tick} gold")));
    let line = |curve: &Curve<'_>| {
        row![curve.when]
            .into_iter()
            .chain(gains(curve).into_iter().map(|gain| gain.map(estimate).into()))
            .collect()
    };
    let table = Grid::new(header, curves.iter().map(line));
    let series =
        curves.iter().map(|curve| (curve.when.replace("with ", ""), gains(curve))).collect();
    let plot = Plot::Lines { axis: "extra gold counted for each loyal bed".into(), ticks, series };
    written
        .lead
        .push(Block::Chart(Chart::new("Final gold gained by leaning to loyal colours", plot)));
    let note = "The player may make any bed, and values each bed in a colour with loyal customers this much higher than its network does.";
    written.sections.push(
        Section::new(
            "How far should I lean, and when?",
            [Block::Text(note.into()), Block::Table(table)],
        )
        .page_only(),
    );
}
