//! What each card is worth, by giving it. Who wins with a card says more about the winner.

use innsight_core::Result;
use innsight_core::text::capital;
use innsight_lab::catalog::Method;
use innsight_lab::experiment::Experiment;
use innsight_lab::report::skill::Effect;
use innsight_lab::report::worth::{Worth, Worths, in_words};
use innsight_lab::report::{Block, Evidence, Section, Setting, Written, distinct};

const CARD: &str = "gift.card";
const FACTION: &str = "factions.lead";
const NAMED: usize = 3;
const PICTURED: usize = 15;

fn worth(effect: &Effect<'_>, evidence: &Evidence) -> Worth {
    Worth::given(effect.setting.value(CARD).replace('_', " "), effect, evidence)
}

pub(super) struct WorthOfCards;

impl Method for WorthOfCards {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let effects = Effect::all(&Setting::all(experiment, evidence), &[CARD]);
        let Some(all) = Worths::new(effects.iter().map(|effect| worth(effect, evidence))) else {
            return Ok(Written::default());
        };
        let ranked = all.ranked();
        let mean = ranked.iter().map(|worth| worth.amount.value).sum::<f64>() / ranked.len() as f64;
        let mut written = Written { has_own_tables: true, ..Written::default() };
        written.answer.push(format!(
            "One more card in the opening hand adds {mean:.1} points for {}, on average over these {}. The highest estimates: {}. The top of so long a list owes something to luck.",
            all.skill.name(),
            ranked.len(),
            in_words(ranked.iter().take(NAMED).copied())
        ));
        for faction in distinct(effects.iter().map(|effect| effect.setting.value(FACTION))) {
            let of_deck = effects.iter().filter(|effect| effect.setting.value(FACTION) == faction);
            let Some(deck) = Worths::new(of_deck.map(|effect| worth(effect, evidence))) else {
                continue;
            };
            let name = if faction.is_empty() { "common" } else { &faction };
            let ranked = deck.ranked();
            written.answer.push(format!(
                "{}: {}.{}",
                capital(name),
                in_words(ranked.iter().take(1).copied()),
                ranked[0].because()
            ));
            let title = format!("What is each card of the {name} deck worth?");
            written
                .sections
                .push(Section::new(title, [Block::Table(deck.table("card", &ranked))]).page_only());
        }
        written.answer.extend(all.by_skill());
        written.opening.push(all.chart(
            "Points from the best cards, given at the start",
            &ranked[..ranked.len().min(PICTURED)],
        ));
        Ok(written)
    }
}
