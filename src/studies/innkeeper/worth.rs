//! What each post, action space, bedroom and kind of townsfolk is worth to a player who knows that
//! it is gone.

use innsight_core::Result;
use innsight_core::text::capital;
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::report::phrases::amount;
use innsight_lab::report::skill::Effect;
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};

/// Each key that takes something away, and what that is in the plural.
const KINDS: [(&str, &str); 4] = [
    ("without.post", "Posts"),
    ("without.space", "Action spaces"),
    ("without.bedroom", "Bedrooms"),
    ("without.townsfolk", "Townsfolk"),
];

fn name(key: &str, value: &str) -> String {
    match (key, value) {
        ("without.post", post) => capital(post),
        ("without.bedroom", room) => format!("{room} bedroom"),
        ("without.townsfolk", "small") => "drink townsfolk".into(),
        ("without.townsfolk", "large") => "bed townsfolk".into(),
        ("without.townsfolk", ability) => format!("{ability} townsfolk"),
        (_, "staff") => "Activate Staff".into(),
        (_, "cheap_bed") => "red/green bed space".into(),
        (_, "dear_bed") => "yellow/blue bed space".into(),
        (_, space) => capital(&space.replace('_', " ")),
    }
}

/// The worth of each thing that `key` takes away.
fn worths(arms: &[Setting<'_>], key: &str, evidence: &Evidence) -> Vec<Worth> {
    let effects = Effect::all(arms, &[key]).into_iter();
    effects
        .map(|effect| Worth::taken(name(key, &effect.setting.value(key)), &effect, evidence))
        .collect()
}

pub(super) struct WorthOfParts;

impl Method for WorthOfParts {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let arms = Setting::all(experiment, evidence);
        let by_kind = KINDS.map(|(key, _)| worths(&arms, key, evidence));
        let Some(all) = Worths::new(by_kind.concat()) else {
            return Ok(Written::default());
        };
        let ranked = all.ranked();
        let top = ranked[0];
        let mut answer = vec![format!(
            "{} would miss most: {}, worth {}.{}",
            capital(all.skill.name()),
            top.thing,
            amount(top.amount, "gold"),
            top.because()
        )];
        for ((_, plural), worths) in KINDS.into_iter().zip(by_kind) {
            if let Some(worths) = Worths::new(worths) {
                answer.push(format!("{plural}, in gold: {}.", in_words(worths.ranked())));
            }
        }
        answer.extend(all.by_skill());
        let method = "Each is taken alone from one seat, whose player knows that it is gone, and the same deals are played with and without it. Things that stand in for each other are worth little alone, so the worths do not add up. Townsfolk that may not be recruited stay in the Town Square, and can block it.";
        let blocks = [Block::Text(method.into()), Block::Table(all.table("without", &ranked))];
        Ok(Written {
            answer,
            opening: vec![all.chart("Gold lost without each part of the inn", &ranked)],
            sections: vec![Section::new("Where does each worth come from?", blocks).page_only()],
            has_own_tables: true,
            ..Written::default()
        })
    }
}
