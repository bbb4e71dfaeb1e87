//! How far a player who may make any bed should lean towards the colours of its loyal customers.

use innsight_core::text::{and_list, counted};
use innsight_lab::experiment::findings::Verdict;
use innsight_lab::grid::Grid;
use innsight_lab::report::chart::{Chart, Plot};
use innsight_lab::report::claims::Claim;
use innsight_lab::report::phrases::estimate;
use innsight_lab::report::skill::Effect;
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, distinct};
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

/// The situation in which the lean of `effect` applies.
fn situation(effect: &Effect<'_>) -> String {
    let round = effect.setting.value(ROUND);
    match effect.setting.value(SEATS).parse::<u32>() {
        _ if !round.is_empty() => format!("in round {round}"),
        Ok(seats) => format!("with {}", counted(seats, "free seat")),
        Err(_) => "always".into(),
    }
}

impl<'a> Curve<'a> {
    fn all(arms: &[Setting<'a>]) -> Vec<Self> {
        let sweeps: [&[&str]; 3] = [&[LEAN], &[LEAN, ROUND], &[LEAN, SEATS]];
        let all: Vec<_> = sweeps.into_iter().flat_map(|keys| Effect::all(arms, keys)).collect();
        let curves = distinct(all.iter().map(situation)).into_iter().map(|when| {
            let effects = all.iter().filter(|effect| situation(effect) == when).copied().collect();
            Self { when, effects }
        });
        curves.collect()
    }

    /// What a lean of so much gold gains. No lean is the control, and gains nothing by definition.
    fn gain(&self, lean: &str) -> Option<Interval> {
        match self.effects.iter().find(|effect| effect.setting.value(LEAN) == lean) {
            Some(effect) => Some(effect.score.difference),
            None => (lean == NO_LEAN).then(|| Interval::around(0.0, 0.0)),
        }
    }

    fn best(&self) -> &Effect<'a> {
        let effects = self.effects.iter();
        let best =
            effects.max_by(|a, b| a.score.difference.value.total_cmp(&b.score.difference.value));
        best.expect("a curve has an effect")
    }

    /// The smallest lean towards loyal colours that loses significantly.
    fn too_far(&self) -> Option<&Effect<'a>> {
        self.effects.iter().find(|effect| {
            effect.score.verdict == Verdict::B && !effect.setting.value(LEAN).starts_with('-')
        })
    }
}

fn answer(curves: &[Curve<'_>], evidence: &Evidence) -> String {
    let mut gains = Vec::new();
    for curve in curves {
        let setting = curve.best().setting;
        let claim = claim(curve.best(), evidence);
        if claim.is_advice() {
            let gain = claim.amount("gold");
            gains.push(format!(
                "{} gold more for a bed {} gains {gain}",
                setting.value(LEAN),
                curve.when
            ));
        }
    }
    if !gains.is_empty() {
        return format!("Favour loyal colours beyond their higher pay: {}.", and_list(gains));
    }
    let mut answer = String::from("Count a loyal colour's higher pay, and favour it no further.");
    match curves[0].too_far() {
        Some(effect) => {
            let (lean, loss) = (effect.setting.value(LEAN), claim(effect, evidence).size("gold"));
            answer += &format!(" Valuing each such bed {lean} gold higher costs {loss}.");
        }
        None => answer += " No bonus that was tried gains significantly.",
    }
    answer
}

fn claim(effect: &Effect<'_>, evidence: &Evidence) -> Claim {
    let (lean, when) = (effect.setting.value(LEAN), situation(effect));
    let says = format!("valuing a loyal colour's bed {lean} gold higher {when}");
    Claim::new(format!("lean {lean} {when}"), says, effect.score, evidence)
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
    ticks.push(NO_LEAN.into());
    ticks.sort_by(|a, b| a.parse::<f64>().unwrap_or(0.0).total_cmp(&b.parse().unwrap_or(0.0)));
    let mut table = Grid::labelled("leaning", ticks.iter().map(|tick| format!("by {tick} gold")));
    let mut series = Vec::new();
    for curve in &curves {
        let gains: Vec<_> = ticks.iter().map(|tick| curve.gain(tick)).collect();
        table.push(&*curve.when, gains.iter().map(|gain| gain.map(estimate)));
        series.push((curve.when.replace("with ", ""), gains));
    }
    let plot = Plot::Lines { axis: "extra gold counted for each loyal bed".into(), ticks, series };
    let chart = Chart::new("Final gold gained by leaning to loyal colours", plot);
    let effects = curves.iter().flat_map(|curve| &curve.effects);
    written.claims.extend(effects.map(|effect| claim(effect, evidence)));
    let note = "The player may make any bed, and values each bed in a colour with loyal customers this much higher than its network does.";
    written.sections.push(
        Section::new(
            "How far should I lean, and when?",
            [Block::Text(note.into()), Block::Chart(chart), Block::Table(table)],
        )
        .page_only(),
    );
}
