//! `innsight payout`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::flags::{Format, FormatFlag, RuleFlags};
use super::output;
use crate::Result;
use crate::catalog::Catalog;
use crate::game::Tabletop;
use crate::games::innkeeper::ROOMS;
use crate::games::innkeeper::odds::NightOdds;
use crate::games::{Innkeeper, Settlers, Visits, visits};
use crate::grid::{Grid, row};
use crate::report::studies::payout;
use crate::report::{Block, Document, Section, terminal};
use crate::rules::Ruleset;
use crate::text::{and_list, counted};

/// Work out exactly what beds and loyal customers pay, or what one position pays
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  innsight payout --set bag.green=10\n  innsight payout --position night.toml --format json"
)]
pub(super) struct Args {
    /// A position: a night of the Innkeeper, or a Marketplace visit in Settlers
    #[arg(long, value_name = "FILE")]
    position: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

/// Names the rules of a night that are not known.
fn assumed(rules: &Ruleset) -> Vec<String> {
    const NIGHT_RULES: [&str; 6] =
        ["bed.price", "bed.tiles", "loyal.", "brawl.", "bag.", "boat.places"];
    let used = rules.iter().filter(|rule| {
        rule.provenance.is_uncertain()
            && NIGHT_RULES.iter().any(|prefix| rule.key.starts_with(prefix))
    });
    let used = and_list(used.map(|rule| format!("{}={}", rule.key, rule.value)));
    (!used.is_empty())
        .then(|| format!("Assumed or inferred, and perhaps not the printed game's: {used}."))
        .into_iter()
        .collect()
}

fn tables(rules: &Ruleset, format: Format) -> Result<()> {
    let game = Innkeeper::build(rules, "solo", 1)?;
    let pay = payout::pay_grid(&game);
    let document = Document {
        title: "What beds and loyal customers pay".into(),
        subtitle: "A filled bed pays its price x (1 + loyal customers of its colour).".into(),
        sections: payout::sections(&game),
        warnings: assumed(rules),
        ..Document::default()
    };
    let json = || json!({"pay": pay.to_json(), "majority": payout::majority_grid(&game).to_json(), "caveats": document.warnings});
    output::choose(format, || terminal::text(&document), &pay, json)
}

fn night(odds: &NightOdds, rules: &Ruleset, format: Format) -> Result<()> {
    let mean = |of: fn(&(i32, u32)) -> f64| {
        odds.outcomes.iter().map(|(outcome, chance)| chance * of(outcome)).sum::<f64>()
    };
    let (gold, cards) = (mean(|outcome| outcome.0.into()), mean(|outcome| outcome.1.into()));
    let outcomes = |chance: &dyn Fn(f64) -> Json| {
        Grid::new(
            ["gold", "corruption_cards", "probability"],
            odds.outcomes.iter().map(|(&(gold, cards), &p)| row![gold, cards, chance(p)]),
        )
    };
    let mut document = Document { warnings: assumed(rules), ..Document::default() };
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
            format!(
                "The {colour} bed in the {} bedroom fills {:.1}% of the time.",
                ROOMS[*room],
                100.0 * p
            )
        });
        document.answer = vec![fills.collect::<Vec<_>>().join("\n")];
        document.sections.push(Section::new(
            "Every outcome",
            [Block::Table(outcomes(&|p| format!("{:.2}%", 100.0 * p).into()))],
        ));
    }
    let grid = outcomes(&Json::from);
    let json = || {
        let tidy = |x: f64| {
            if (x - x.round()).abs() < 1e-9 { Json::from(x.round() as i64) } else { x.into() }
        };
        let beds = odds.fills.iter().map(|(room, colour, p)| json!({"bedroom": ROOMS[*room], "colour": colour.name(), "fill_chance": p}));
        json!({
            "gold": tidy(gold), "corruption_cards": tidy(cards), "certain": odds.certain.is_some(),
            "beds": beds.collect::<Json>(), "distribution": grid.to_json(), "caveats": document.warnings,
        })
    };
    output::choose(format, || terminal::text(&document), &grid, json)
}

fn visit(found: &Visits, format: Format) -> Result<()> {
    let rows = found.visits.iter().map(|visit| {
        row![
            visit.points,
            if visit.unbeaten { "yes" } else { "no" },
            visit.left_text,
            visit.steps.join("; ")
        ]
    });
    let grid = Grid::new(["points", "unbeaten", "left", "steps"], rows);
    let mut document = Document {
        warnings: found.caveats.clone(),
        subtitle: format!("Stands: {}.", and_list(&found.stands)),
        ..Document::default()
    };
    match &found.reason {
        Some(reason) => document.title = format!("No visit is legal: {reason}."),
        None => {
            document.title =
                format!("The best visit gives {}.", counted(found.best_points, "point"));
            let note = "A visit is unbeaten if no other gives as many points and leaves as much of every good.";
            document.sections.push(Section::new(
                "Every distinct visit",
                [Block::Table(grid.clone()), Block::Text(note.into())],
            ));
        }
    }
    output::choose(format, || terminal::text(&document), &grid, || json!(found))
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let format = self.format.format;
        let Some(path) = &self.position else {
            return tables(&self.rules.over(Innkeeper::ruleset()?)?, format);
        };
        let (file, engine, rules) = self.rules.position(catalog, path)?;
        match engine.name() {
            Innkeeper::NAME => night(&Innkeeper::night_odds(&rules, &file)?, &rules, format),
            Settlers::NAME => visit(&visits(&rules, &file)?, format),
            other => Err(file.error(format!("{other} has no payout to work out"))),
        }
    }
}
