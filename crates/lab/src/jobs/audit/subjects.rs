//! The things that an audit passes judgement on: cards, and kinds of move.

use innsight_core::game::{CardInfo, Move};
use innsight_engine::erased::GameState;
use itertools::Itertools;

pub(super) struct Subject {
    /// A card's key, or a pattern of moves such as `bed red *`.
    pub(super) key: String,
    /// Its name in a sentence.
    pub(super) title: String,
    /// The moves that put it to use.
    pub(super) moves: Vec<Move>,
}

impl Subject {
    /// The first word of a kind of move. Kinds that share it are alternatives to each other.
    pub(super) fn verb(&self) -> &str {
        self.key.split(' ').next().unwrap_or_default()
    }
}

/// The moves whose first two words agree are one kind.
fn kind_of(notation: &str) -> String {
    let mut words = notation.split(' ');
    let start = words.by_ref().take(2).join(" ");
    if words.next().is_some() { start + " *" } else { start }
}

/// Each of `cards`, and then each kind of move that names none.
pub(super) fn subjects(table: &dyn GameState, cards: &[CardInfo]) -> Vec<Subject> {
    let of_card = |card: &CardInfo| Subject {
        key: card.key.clone(),
        title: card.title.clone(),
        moves: card.plays.clone(),
    };
    let mut all = cards.iter().map(of_card).collect_vec();
    for mv in (0..table.kind().move_count() as u16).map(Move) {
        if cards.iter().any(|card| card.moves.contains(&mv)) {
            continue;
        }
        let key = kind_of(&table.notation(mv));
        match all[cards.len()..].iter_mut().find(|kind| kind.key == key) {
            Some(kind) => kind.moves.push(mv),
            None => all.push(Subject { title: format!("“{key}”"), key, moves: vec![mv] }),
        }
    }
    all
}
