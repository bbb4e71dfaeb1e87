//! What each post, action space, bedroom and kind of townsfolk is worth to a player who knows that
//! it is gone.

use innsight_core::Result;
use innsight_core::text::{and_list, capital};
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::report::skill::{Effect, Skill};
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written};

use super::players;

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
            "You would miss most: {}, worth {}.",
            top.thing,
            top.claim.amount("gold")
        )];
        let (sure, mut unsure): (Vec<&Worth>, Vec<&Worth>) =
            ranked.iter().copied().partition(|worth| worth.claim.is_advice());
        unsure.retain(|worth| worth.thing != top.thing);
        for ((_, plural), worths) in KINDS.into_iter().zip(by_kind) {
            let is_of_kind =
                |worth: &&&Worth| worths.iter().any(|other| other.thing == worth.thing);
            let named = in_words(sure.iter().filter(is_of_kind).copied());
            if !named.is_empty() {
                answer.push(format!("{plural}, in gold: {named}."));
            }
        }
        if !unsure.is_empty() {
            let things = and_list(unsure.iter().map(|worth| &worth.thing));
            answer.push(format!("You might not miss: {things}."));
        }
        let main =
            arms.iter().find(|arm| Skill::of(&arm.arm.bots[0]) == all.skill).unwrap_or(&arms[0]);
        let method = "Each is taken alone from one seat, whose player knows that it is gone, and the same deals are played with and without it. Things that stand in for each other are worth little alone, so the worths do not add up. The table has the means, with their 95% intervals. Townsfolk that may not be recruited stay in the Town Square, and can block it.";
        let blocks = [Block::Text(method.into()), Block::Table(all.table("without", &ranked))];
        Ok(Written {
            answer,
            opening: vec![all.chart("Gold lost without each part of the inn", &ranked)],
            players: Some(players::in_words(main, 0)),
            claims: all.claims(),
            sections: vec![
                Section::new("Where does each worth come from?", blocks)
                    .noting(all.by_skill().unwrap_or_default()),
            ],
            has_own_tables: true,
            ..Written::default()
        })
    }
}
