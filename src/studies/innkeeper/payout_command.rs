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
use itertools::Itertools;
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
        subtitle: format!(
            "A filled bed pays its price times {}, with 0, 1, 2 and 3 loyal customers of its colour.",
            and_list((0..=3).map(|loyal| game.multiplier(loyal)))
        ),
        sections: payout::sections(&game),
        warnings: assumed(rules),
        ..Document::default()
    };
    let json = json!({"pay": pay.to_json(), "majority": payout::majority_grid(&game).to_json(), "caveats": document.warnings});
    Ok(Printout { document, grid: pay, json })
}

/// A whole number without its decimal point, and any other as it is.
fn tidy(x: f64) -> Json {
    if (x - x.round()).abs() < 1e-9 { (x.round() as i64).into() } else { x.into() }
}

fn night(rules: &Ruleset, file: &Entry) -> Result<Printout> {
    const COLUMNS: [&str; 3] = ["gold", "corruption_cards", "probability"];
    let odds = Innkeeper::night_odds(rules, file)?;
    let mut grid = Grid::new(COLUMNS, []);
    let mut in_percent = Grid::new(COLUMNS, []);
    let mut mean_gold = 0.0;
    let mut mean_cards = 0.0;
    for (&(gold, cards), &chance) in &odds.outcomes {
        mean_gold += chance * f64::from(gold);
        mean_cards += chance * f64::from(cards);
        grid.rows.push(row![gold, cards, chance]);
        in_percent.rows.push(row![gold, cards, format!("{:.2}%", 100.0 * chance)]);
    }
    let warnings = [odds.doubts, assumed(rules)].concat();
    let mut document = Document { warnings, ..Document::default() };
    if let Some(night) = &odds.certain {
        let cards = counted(night.brawl, "corruption card");
        document.title = format!("Tonight pays {} gold and costs {cards}.", night.gold());
        document.subtitle = night.lines().join("\n");
    } else {
        document.title = format!(
            "Tonight pays {mean_gold:.2} gold and costs {mean_cards:.2} corruption cards on average."
        );
        document.subtitle = "Exact, with the open places filled at random from the bag and every tie broken for the most gold.".into();
        let mut fills = odds.fills.iter().map(|(room, colour, p)| {
            format!("The {colour} bed in the {room} bedroom fills {:.1}% of the time.", 100.0 * p)
        });
        document.answer = vec![fills.join("\n")];
        document.sections.push(Section::new("Every outcome", [Block::Table(in_percent)]));
    }
    let beds = odds.fills.iter().map(|(room, colour, chance)| {
        json!({"bedroom": room.name(), "colour": colour.name(), "fill_chance": chance})
    });
    let json = json!({
        "gold": tidy(mean_gold),
        "corruption_cards": tidy(mean_cards),
        "certain": odds.certain.is_some(),
        "beds": beds.collect::<Json>(),
        "distribution": grid.to_json(),
        "caveats": document.warnings,
    });
    Ok(Printout { document, grid, json })
}
