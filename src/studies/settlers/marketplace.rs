//! When to go to the Marketplace, what to trade there, and who gains most.

use innsight_core::Result;
use innsight_core::game::Metric;
use innsight_core::text::{and_list, capital};
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::claims;
use innsight_lab::report::phrases::{estimate, fixed};
use innsight_lab::report::skill::{Effect, Skill};
use innsight_lab::report::worth::{Worth, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};
use itertools::Itertools;

const ACCESS: &str = "market.access";
const OPEN_STANDS: &str = "market.stands";
const FACTION: &str = "factions.lead";
const STANDS: [&str; 4] = ["barter", "inn", "wrestling", "merchant"];
const SKIPS_A_ROUND: &str = "never visit if round = ";
const POINTS: &str = "points";

/// What a part of the Marketplace is worth, and how often in a game a player who has it uses it.
struct Part {
    worth: Worth,
    uses: f64,
}

/// A visit in each round: a free player against one who stays away in that round alone. Their games
/// are the same up to that visit, so little luck is left in the difference.
fn rounds(arms: &[Setting<'_>], evidence: &Evidence) -> Vec<Part> {
    let mut parts = Vec::new();
    for arm in arms {
        let bots = &arm.arm.bots[..arm.group.bots.len()];
        let Some(free) = bots.iter().position(|bot| bot.constraint_text().is_empty()) else {
            continue;
        };
        for (place, bot) in bots.iter().enumerate() {
            let rules = bot.constraint_text();
            let round =
                rules.strip_prefix(SKIPS_A_ROUND).and_then(|round| round.parse::<u8>().ok());
            let Some((round, gain)) = round.zip(arm.found.compare(free, place, Metric::Score))
            else {
                continue;
            };
            parts.push(Part {
                worth: Worth::new(format!("round {round}"), Skill::of(bot), &gain, evidence),
                uses: arm.found.bots[free].mean(&format!("visits_round_{round}")),
            });
        }
    }
    parts
}

/// Each stand: all four against the other three.
fn stands(arms: &[Setting<'_>], evidence: &Evidence) -> Vec<Part> {
    let parts = Effect::all(arms, &[OPEN_STANDS]).into_iter().filter_map(|effect| {
        let open = effect.setting.value(OPEN_STANDS);
        let stand = STANDS.into_iter().filter(|stand| !open.contains(stand)).exactly_one().ok()?;
        let control = &evidence.findings.arms[effect.setting.found.layout.control];
        Some(Part {
            worth: Worth::taken(capital(stand), &effect, evidence),
            uses: control.bots[effect.score.a].mean(&format!("stand_{stand}")),
        })
    });
    parts.collect()
}

/// The whole Marketplace for each faction: being the only one who may visit, against nobody.
fn factions(arms: &[Setting<'_>], evidence: &Evidence) -> Vec<Part> {
    let effects = Effect::all(arms, &[ACCESS]).into_iter();
    let parts = effects.filter(|effect| effect.setting.value(ACCESS) == "lead").map(|effect| {
        let faction = effect.setting.value(FACTION);
        let thing = capital(if faction.is_empty() { "any faction" } else { &faction });
        Part {
            worth: Worth::given(thing, &effect, evidence),
            uses: effect.setting.found.bots[effect.score.a].mean("market_visits"),
        }
    });
    parts.collect()
}

/// The worths of `parts`, the largest first: those that are sure to gain, and the others.
fn sorted(parts: &[Part]) -> (Vec<&Worth>, Vec<&Worth>) {
    let worths = parts.iter().map(|part| &part.worth);
    let ranked = worths.sorted_by(|a, b| b.amount.value.total_cmp(&a.amount.value));
    ranked.partition(|worth| worth.claim.is_advice())
}

/// The worths that are sure after `advice`, and the names of the others after `caution`.
fn point(parts: &[Part], advice: &str, caution: &str) -> Option<String> {
    let (sure, unsure) = sorted(parts);
    let halves =
        [(advice, in_words(sure)), (caution, and_list(unsure.iter().map(|worth| &worth.thing)))];
    let halves = halves.into_iter().filter(|(_, named)| !named.is_empty());
    let text = halves.map(|(opening, named)| format!("{opening} {named}.")).join(" ");
    (!text.is_empty()).then_some(text)
}

/// What the stand whose worth varies most turns on.
fn proviso(stands: &[Part]) -> Option<String> {
    let worths = stands.iter().map(|part| &part.worth);
    let turning = worths.filter_map(|worth| Some((worth, worth.claim.turn.as_ref()?)));
    let (worth, turn) = turning.max_by(|(a, _), (b, _)| {
        a.claim.range().half_width().total_cmp(&b.claim.range().half_width())
    })?;
    let [if_true, otherwise] = [turn.if_true, turn.otherwise].map(|side| fixed(side.mean.value, 1));
    Some(format!(
        "{} is worth {if_true} {POINTS} if {}, and otherwise {otherwise}.",
        worth.thing, turn.condition
    ))
}

fn section(title: &str, method: &str, parts: &[Part]) -> Option<Section> {
    let rows = parts.iter().map(|Part { worth, uses }| {
        row![
            worth.thing,
            estimate(worth.amount),
            worth.claim.amount(""),
            fixed(*uses, 2),
            worth.cause
        ]
    });
    let grid =
        Grid::new(["", "mean points, 95% interval", "range", "uses in a game", "comes from"], rows);
    let blocks = [Block::Text(method.into()), Block::Table(grid.without_empty_columns())];
    (!parts.is_empty()).then(|| Section::new(title, blocks))
}

pub(super) struct Marketplace;

impl Method for Marketplace {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let all = Setting::all(experiment, evidence);
        let skill_of = |arm: &Setting<'_>| Skill::of(&arm.arm.bots[0]);
        let skill = Skill::headline(all.iter().map(skill_of));
        let arms = all.into_iter().filter(|arm| Some(skill_of(arm)) == skill).collect_vec();
        let [rounds, stands, factions] =
            [rounds, stands, factions].map(|parts| parts(&arms, evidence));

        let answer = [
            point(
                &rounds,
                "Go when you can spare the worker. Staying away costs, in points:",
                "It may cost nothing in",
            ),
            point(&stands, "The stands to trade at, in points a game:", "You might not miss"),
            proviso(&stands),
            point(&factions, "The whole Marketplace is worth:", "It may add nothing for"),
        ];
        let sections = [
            section(
                "In which round is a visit worth most?",
                "A player who goes when it likes, against one who stays away in that round alone. The second has not planned for that, so these figures are on the high side.",
                &rounds,
            ),
            section(
                "Which stand is missed most?",
                "All four stands against the other three, for the only player who may visit.",
                &stands,
            ),
            section(
                "What is it worth to each faction?",
                "The only player who may visit, against the same game with no Marketplace.",
                &factions,
            ),
        ];
        let parts = rounds.iter().chain(&stands).chain(&factions);
        let claims = parts.map(|part| part.worth.claim.clone()).collect_vec();
        let title = "Points from a round's visit, a stand, and a faction's use of the Marketplace";
        Ok(Written {
            answer: answer.into_iter().flatten().collect(),
            players: arms.first().map(super::players),
            opening: Vec::from_iter(
                (!claims.is_empty())
                    .then(|| claims::chart(title, &claims.iter().collect_vec(), evidence)),
            ),
            claims,
            sections: sections.into_iter().flatten().collect(),
            has_own_tables: true,
            ..Written::default()
        })
    }
}
