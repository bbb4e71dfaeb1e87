//! The moves and quantities that the rules of `ask`, `never` and `always` can name.

use innsight_core::Result;
use innsight_core::game::Move;
use innsight_core::text::shell_word;
use innsight_engine::erased::Reading;
use innsight_lab::catalog::ListedGame;
use innsight_lab::grid::row;
use innsight_lab::report::terminal::wrapped;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// In brief, a longer list shows only so many of its items.
const BRIEF_ITEMS: usize = 3;
const LONG_LIST: usize = 12;
/// What a game calls the numbers that stand for no move under its rules.
const UNUSED: &str = "unused";

pub(super) struct Vocabulary {
    game: &'static str,
    moves: Vec<String>,
    quantities: Vec<Reading>,
    /// Commands that run.
    examples: Vec<String>,
}

/// `items`, or the first few of many unless they are wanted `in_full`.
fn listed(items: &[&str], in_full: bool) -> String {
    let shown = if in_full || items.len() <= LONG_LIST { items.len() } else { BRIEF_ITEMS };
    let rest = (shown < items.len()).then(|| format!(" and {} more", items.len() - shown));
    items[..shown].join(", ") + &rest.unwrap_or_default()
}

impl Vocabulary {
    pub(super) fn of(game: &ListedGame) -> Result<Self> {
        let first = &game.tables()[0];
        let table = game.table_for(&game.ruleset()?, first.name, *first.seats.end())?;
        let moves = (0..game.move_count() as u16).map(|mv| table.notation(Move(mv)));
        let moves = moves.filter(|mv| !mv.starts_with(UNUSED)).collect_vec();
        let mut rules = game.asking.examples.iter().map(ToString::to_string).collect_vec();
        if rules.is_empty() {
            rules.extend(moves.first().map(|mv| format!("never {mv}")));
        }
        let command =
            |rule: &String| format!("innsight ask --game {} {}", game.name(), shell_word(rule));
        Ok(Self {
            game: game.name(),
            examples: rules.iter().map(command).collect(),
            quantities: table.tools().readings(0),
            moves,
        })
    }

    /// A line for each verb, with the words that may follow it.
    fn verbs(&self, in_full: bool) -> Vec<String> {
        let words = self.moves.iter().map(|mv| mv.split_once(' ').unwrap_or((mv, "")));
        let words = words.collect_vec();
        let verbs = words.iter().map(|&(verb, _)| verb).unique();
        let lines = verbs.map(|verb| {
            let rests = words.iter().filter(|(own, rest)| *own == verb && !rest.is_empty());
            let rests = rests.map(|&(_, rest)| rest).collect_vec();
            (verb, listed(&rests, in_full))
        });
        let (alone, followed): (Vec<_>, Vec<_>) = lines.partition(|(_, rests)| rests.is_empty());
        let alone = (!alone.is_empty()).then(|| alone.iter().map(|(verb, _)| verb).join(", "));
        alone
            .into_iter()
            .chain(followed.iter().map(|(verb, rests)| format!("{verb} …: {rests}")))
            .collect()
    }

    pub(super) fn text(&self, in_full: bool) -> String {
        let quantities =
            self.quantities.iter().map(|Reading { name, words, .. }| match &words[..] {
                [] => name.clone(),
                words => format!("{name} ({})", words.join("/")),
            });
        let quantities = quantities.collect_vec().join(", ");
        let mut text = format!("Moves of {}\n", self.game);
        text.extend(self.verbs(in_full).iter().map(|line| wrapped(line, "  ")));
        text +=
            &format!("Quantities of {}\n{}For example\n", self.game, wrapped(&quantities, "  "));
        text.extend(self.examples.iter().map(|command| format!("  {command}\n")));
        text
    }

    /// As rows of the list's CSV.
    pub(super) fn rows(&self) -> Vec<Vec<Json>> {
        let moves = self.moves.iter().map(|mv| row!["move", self.game, mv, ""]);
        let quantities = self
            .quantities
            .iter()
            .map(|quantity| row!["quantity", self.game, quantity.name, quantity.words.join(" ")]);
        let examples = self.examples.iter().map(|command| row!["example", self.game, command, ""]);
        moves.chain(quantities).chain(examples).collect()
    }

    pub(super) fn json(&self) -> Json {
        let quantities = self
            .quantities
            .iter()
            .map(|Reading { name, words, .. }| json!({"name": name, "words": words}));
        json!({
            "game": self.game,
            "moves": self.moves,
            "quantities": quantities.collect::<Json>(),
            "examples": self.examples,
        })
    }
}
