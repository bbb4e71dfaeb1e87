//! `innsight rules`.

use innsight_core::Result;
use innsight_core::game::CardInfo;
use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_lab::catalog::Catalog;
use innsight_lab::grid::{Grid, row};
use innsight_lab::report::terminal;
use serde_json::Value as Json;

use super::flags::{FormatFlag, RuleFlags};
use super::{examples, output};

const HOW_TO_CORRECT: &str = "Assumed and inferred values may not be the printed game's. To correct one, use --set KEY=VALUE, or put the line KEY = VALUE in a file for --rules; --template prints such a file.";

/// Show every rule number with its value, range and provenance
#[derive(clap::Args)]
#[command(after_help = examples::RULES)]
pub(super) struct Args {
    /// The game [default: the first that `innsight list` shows]
    #[arg(long)]
    game: Option<String>,
    /// Show each card's entries too
    #[arg(long)]
    cards: bool,
    /// Print a ruleset file for an owner of the game to fill in: the unknown numbers, the most important first
    #[arg(long, conflicts_with = "cards")]
    template: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    format: FormatFlag,
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let game = catalog.game(Entry::of_option("game", self.game).as_ref())?;
        let rules = self.rules.over(game.ruleset()?)?;
        let table = game.table(None)?;
        let table = game.table_for(&rules, table.name, *table.seats.start())?;
        let (caveats, cards) = (table.caveats(), table.tools().cards());
        if self.template {
            let text = rules.template(game.name(), game.unit());
            return output::choose(
                self.format.format,
                || text,
                &unknowns(&rules),
                || rules.unknowns_json(),
            );
        }
        let mut grid = Grid::new(["key", "value", "provenance", "range", "note"], []);
        for rule in rules.iter() {
            if self.cards || !Ruleset::is_card(rule) || rule.provenance == Provenance::User {
                let range = rule.plausible.to_string();
                grid.rows.push(row![
                    rule.key,
                    cell(rule),
                    rule.provenance.name(),
                    range,
                    note(rule, &cards)
                ]);
            }
        }
        let mut text = terminal::table(&grid) + "\n" + &terminal::wrapped(HOW_TO_CORRECT, "");
        if rules.iter().any(Ruleset::is_card) {
            text.extend(caveats.iter().map(|caveat| terminal::wrapped(caveat, "")));
        }
        output::choose(self.format.format, || text, &grid, || grid.to_json())
    }
}

/// What `rule` means. For an entry of a card, that is the card's name.
fn note<'a>(rule: &'a Rule, cards: &'a [CardInfo]) -> &'a str {
    let key = Ruleset::card_of(rule).filter(|_| rule.note.is_empty());
    cards.iter().find(|card| Some(&*card.key) == key).map_or(&rule.note, |card| &card.title)
}

/// A rule's value for a table, where a list is text.
fn cell(rule: &Rule) -> Json {
    match rule.value.to_json() {
        Json::Array(_) => rule.value.to_string().into(),
        value => value,
    }
}

fn unknowns(rules: &Ruleset) -> Grid {
    let rows = rules.unknowns().into_iter().map(|rule| {
        let range = rule.plausible.to_string();
        row![rule.key, cell(rule), range, rule.guide.impact, rule.note, rule.guide.place]
    });
    Grid::new(["key", "value", "range", "impact", "note", "where"], rows)
}
