//! What each card is worth, by giving it. Who wins with a card says more about the winner.

use innsight_core::Result;
use innsight_core::game::CardInfo;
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

fn worth(effect: &Effect<'_>, cards: &[CardInfo], evidence: &Evidence) -> Worth {
    let key = effect.setting.value(CARD);
    let mut worth = Worth::given(key.replace('_', " "), effect, evidence);
    // Its claim keeps the name that scripts know.
    if let Some(card) = cards.iter().find(|card| card.key == key) {
        worth.thing.clone_from(&card.title);
        worth.claim.says.clone_from(&card.title);
    }
    worth
}

pub(super) struct WorthOfCards;

impl Method for WorthOfCards {
    fn write(&self, experiment: &Experiment, evidence: &Evidence) -> Result<Written> {
        let arms = Setting::all(experiment, evidence);
        let effects = Effect::all(&arms, &[CARD]);
        let cards = experiment.table(0, None)?.tools().cards();
        let worths: Vec<Worth> =
            effects.iter().map(|effect| worth(effect, &cards, evidence)).collect();
        let Some(all) = Worths::new(worths.clone()) else {
            return Ok(Written::default());
        };
        let ranked = all.ranked();
        let mean = ranked.iter().map(|worth| worth.amount.value).sum::<f64>() / ranked.len() as f64;
        let mut written = Written { has_own_tables: true, ..Written::default() };
        written.answer.push(format!(
            "One more card in the opening hand adds {mean:.1} points, on average over these {}. The highest estimates follow, and owe something to luck.",
            ranked.len()
        ));
        for faction in distinct(effects.iter().map(|effect| effect.setting.value(FACTION))) {
            let of_deck = effects
                .iter()
                .zip(&worths)
                .filter(|(effect, _)| effect.setting.value(FACTION) == faction);
            let Some(deck) = Worths::new(of_deck.map(|(_, worth)| worth.clone())) else { continue };
            let name = if faction.is_empty() { "common" } else { &faction };
            let ranked = deck.ranked();
            let best = in_words(ranked.iter().take(NAMED).copied());
            written.answer.push(format!("{}: {best}.", capital(name)));
            let title = format!("What is each card of the {name} deck worth?");
            let section = Section::new(title, [Block::Table(deck.table("card", &ranked))]);
            written.sections.push(section.noting(deck.by_skill().unwrap_or_default()));
        }
        written.players = arms.first().map(super::players);
        written.claims = all.claims();
        written.opening.push(all.chart(
            "Points from the best cards, given at the start",
            &ranked[..ranked.len().min(PICTURED)],
        ));
        Ok(written)
    }
}
