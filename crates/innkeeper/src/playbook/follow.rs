//! The bot that follows a playbook.

use std::sync::Arc;

use innsight_core::game::{Move, Moves, View};
use innsight_engine::bots::{Bot, BotKind, Forfeit, Param, Turn};
use innsight_engine::erased::BotFactory;

use super::book::{self, Rule, Verb};
use super::counts::TableCounts;
use crate::{Action, Innkeeper};

/// The name of this kind of bot.
pub const KIND: &str = "playbook";
/// The parameter that holds its rules.
pub const RULES: &str = "rule";

#[derive(Clone)]
struct PlaybookBot(Arc<[Rule]>);

impl Bot<Innkeeper> for PlaybookBot {
    fn choose(&mut self, view: &View<'_, Innkeeper>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let left = allowed(&self.0, view);
        Ok(left[turn.rng.below(left.len() as u32) as usize])
    }
}

pub(crate) fn kind() -> BotKind<Innkeeper> {
    let rules =
        Param::new(RULES, "", "its rules, which `innsight run playbook` writes to a bot file");
    BotKind::new(KIND, "Follows a page of rules to the letter.", vec![rules], |params, _| {
        Ok(PlaybookBot(book::read(params.get(RULES)?)?.into()))
    })
}

/// The bot that follows `book`.
pub fn factory(book: &[Rule]) -> BotFactory {
    BotFactory::new(PlaybookBot(book.into()))
}

/// The moves that the first fitting rule leaves open, or all if none fits.
pub(super) fn allowed(book: &[Rule], view: &View<'_, Innkeeper>) -> Moves {
    let table = TableCounts::new(view);
    let legal = view.moves();
    for rule in book {
        let mut moves: Moves =
            legal.iter().copied().filter(|&mv| table.fits(rule, Action::of(mv))).collect();
        if moves.is_empty() {
            continue;
        }
        // A berth's merit decides only where the preferences do not.
        if rule.verb != Verb::Dock {
            keep_best(&mut moves, |action| table.merit(rule, action));
        }
        for &preference in &rule.prefer {
            keep_best(&mut moves, |action| table.count(preference, action));
        }
        if rule.verb == Verb::Dock {
            keep_best(&mut moves, |action| table.merit(rule, action));
        }
        return moves;
    }
    legal
}

fn keep_best(moves: &mut Moves, count: impl Fn(Action) -> i32) {
    let mut best = i32::MIN;
    let mut kept = 0;
    for place in 0..moves.len() {
        let counted = count(Action::of(moves[place]));
        if counted > best {
            best = counted;
            kept = 0;
        }
        if counted == best {
            moves[kept] = moves[place];
            kept += 1;
        }
    }
    moves.truncate(kept);
}
