//! What `innsight payout` prints: the pay of beds in general, or of one night.

use innsight_core::Result;
use innsight_core::game::Tabletop;
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::text::{and_list, counted};
use innsight_innkeeper::Innkeeper;
use innsight_lab::catalog::{Payout, Printout};
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::{Block, Document, Section};
use serde_json::{Value as Json, json};

use super::payout;

pub(super) const PAYOUT: Payout = Payout { of_rules: Some(tables), of_position: night };

/// Names the rules of a night that are not known.
fn assumed(rules: &Ruleset) -> Vec<String> {
    const NIGHT_RULES: [&str; 6] =
        ["bed.price", "bed.tiles", "loyal.", "brawl.", "bag.", "boat.places"];
    let used = rules.iter().filter(|rule| {
        rule.provenance.is_uncertain()
            && NIGHT_RULES.iter().any(|prefix| rule.key.starts_with(prefix))
    });
    let used = and_list(used.map(|rule| format!("{}={}", rule.key, rule.value)));
    if used.is_empty() {
        return Vec::new();
    }
    vec![format!("Assumed or inferred, and perhaps not the printed game's: {used}.")]
}

fn tables(rules: &Ruleset) -> Result<Printout> {
    let game = Innkeeper::build(rules, "solo", 1)?;
    let pay = payout::pay_grid(&game);
    let document = Document {
        title: "What beds and loyal customers pay".into(),
        subtitle: "A filled bed pays its price x (1 + loyal customers of its colour).".into(),
        sections: payout::sections(&game),
        warnings: assumed(rules),
        ..Document::default()
    };
    let json = json!({"pay": pay.to_json(), "majority": payout::majority_grid(&game).to_json(), "caveats": document.warnings});
    Ok(Printout { document, grid: pay, json })
}

fn night(rules: &Ruleset, file: &Entry) -> Result<Printout> {
    let odds = Innkeeper::night_odds(rules, file)?;
    let mean = |of: fn(&(i32, u32)) -> f64| {
        odds.outcomes.iter().map(|(outcome, chance)| chance * of(outcome)).sum::<f64>()
    };
    let gold = mean(|&(gold, _)| gold.into());
    let cards = mean(|&(_, cards)| cards.into());
    let outcomes = |chance: &dyn Fn(f64) -> Json| {
        Grid::new(
            ["gold", "corruption_cards", "probability"],
            odds.outcomes.iter().map(|(&(gold, cards), &p)| row![gold, cards, chance(p)]),
        )
    };
    let warnings = [odds.doubts.clone(), assumed(rules)].concat();
    let mut document = Document { warnings, ..Document::default() };
    if let Some(night) = &odds.certain {
        document.title = format!(
            "Tonight pays {} gold and costs {}.",
            night.gold(),
            counted(night.brawl, "corruption card")
        );
        document.subtitle = night.lines().join("\n");
    } else {
        document.title = format!(
            "Tonight pays {gold:.2} gold and costs {cards:.2} corruption cards on average."
        );
        document.subtitle = "Exact, with the open places filled at random from the bag and every tie broken for the most gold.".into();
        let fills = odds.fills.iter().map(|(room, colour, p)| {
            format!("The {colour} bed in the {room} bedroom fills {:.1}% of the time.", 100.0 * p)
        });
        document.answer = vec![fills.collect::<Vec<_>>().join("\n")];
        document.sections.push(Section::new(
            "Every outcome",
            [Block::Table(outcomes(&|p| format!("{:.2}%", 100.0 * p).into()))],
        ));
    }
    let grid = outcomes(&Json::from);
    let json = {
        let tidy = |x: f64| {
            if (x - x.round()).abs() < 1e-9 { Json::from(x.round() as i64) } else { x.into() }
        };
        let beds = odds.fills.iter().map(|(room, colour, p)| json!({"bedroom": room.name(), "colour": colour.name(), "fill_chance": p}));
        json!({
            "gold": tidy(gold), "corruption_cards": tidy(cards), "certain": odds.certain.is_some(),
            "beds": beds.collect::<Json>(), "distribution": grid.to_json(), "caveats": document.warnings,
        })
    };
    Ok(Printout { document, grid, json })
}
