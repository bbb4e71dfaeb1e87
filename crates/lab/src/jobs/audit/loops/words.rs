//! A loop as a finding, with the game that goes round it.

use innsight_core::Result;
use innsight_core::input::Entry;
use innsight_core::text::{and_list, capital, counted, thousands};
use itertools::Itertools;

use super::{Loop, PLAYED_GAMES, Setup, Start, TRIES_A_CARD};
use crate::experiment::Arena;
use crate::jobs::audit::Auditor;
use crate::jobs::audit::finding::{self, Finding, Kind};
use crate::report::{Block, Section};
use crate::store::SavedGame;

/// The saved game goes round the loop for at most so many moves.
const MOVES_SHOWN: usize = 600;
/// The stake of a loop that needs the shared deck used up. Rivals keep that from happening, since their
/// discards refill it.
const REMOTE: f64 = 1e-3;
const NOTE: &str = "A position that was set up to show a loop";

fn example(auditor: &Auditor<'_>, found: &Loop) -> Result<SavedGame> {
    let experiment = auditor.experiment;
    let mut saved = match &found.start {
        &Start::Played { deal, decisions } => {
            let arena = Arena::new(experiment)?;
            finding::saved(experiment, &arena.one_deal(deal, auditor.workers.stop)?, decisions)?
        }
        Start::Bench(setup) => {
            let bench = auditor.bench(setup).expect("the loop was found on this bench");
            let position = Entry::from_json(&bench.position(0), NOTE, "");
            finding::begin(experiment, &*bench, 0, 0, Some((position, NOTE.into())))?
        }
    };
    let (mover, mut moves) = (saved.session.state().to_move(), 0..MOVES_SHOWN);
    // The game is saved as far as it gets, wherever that is.
    let _ = saved.session.run(|_, seat, legal| {
        let goes_on = moves.next().is_some() && Some(seat) == mover;
        found.policy.choose(legal).filter(|_| goes_on).ok_or(())
    });
    Ok(saved)
}

/// The cards that must be in play, beyond those that the lap names.
fn props(auditor: &Auditor<'_>, found: &Loop) -> Vec<usize> {
    let Start::Bench(setup) = &found.start else { return Vec::new() };
    let named = auditor.cards_in(&found.lap);
    let cards = auditor.cards_of(setup.owner).into_iter();
    cards.filter(|card| setup.in_play[*card] > 0 && !named.contains(card)).collect()
}

/// "It needs Mill in play, and the common deck used up."
fn needs(auditor: &Auditor<'_>, setup: &Setup, props: &[usize]) -> String {
    let titles = props.iter().map(|&card| match setup.in_play[card] {
        1 => auditor.cards[card].title.clone(),
        copies => format!("{copies} of {}", auditor.cards[card].title),
    });
    let in_play = (!props.is_empty()).then(|| format!("{} in play", and_list(titles)));
    let decks = setup.spent.iter().map(|owner| match owner {
        Some(owner) => format!("no card left in the deck of the {}", capital(owner)),
        None => "no card left in the shared deck".into(),
    });
    let needs = in_play.into_iter().chain(decks).join(", and ");
    let needs = if needs.is_empty() { "no other card".into() } else { needs };
    format!("It needs {needs}.")
}

pub(super) fn finding(auditor: &Auditor<'_>, found: &Loop) -> Result<Finding> {
    let lap = &found.lap;
    let mut notations = lap.moves.iter().map(|&mv| auditor.table.notation(mv)).collect_vec();
    // A lap was cut out anywhere, and reads best from where a card is played.
    let is_played = |mv| auditor.cards.iter().any(|card| card.plays.contains(mv));
    notations.rotate_left(lap.moves.iter().position(is_played).unwrap_or(0));
    let props = props(auditor, found);
    let mut cards = auditor.cards_in(lap).into_iter().collect_vec();
    let makers = if cards.is_empty() { &props } else { &cards };
    let makers = match makers.is_empty() {
        true => and_list(notations.iter().unique().map(|mv| format!("“{mv}”"))),
        false => and_list(makers.iter().map(|&card| &auditor.cards[card].title)),
    };
    cards.extend(&props);
    let mut about = cards.iter().map(|&card| auditor.cards[card].key.clone()).collect_vec();
    if about.is_empty() {
        about = notations.iter().unique().cloned().collect();
    }

    let points = (lap.points > 0).then(|| format!("{} to the score", lap.points));
    let gains =
        points.into_iter().chain(lap.gains.iter().map(|(name, rise)| format!("{rise} to {name}")));
    let (needs, reached, is_remote) = match &found.start {
        Start::Bench(setup) => (
            needs(auditor, setup, &props),
            "The saved game starts from a position that was set up, so it does not show how often play gets there.",
            setup.spent.contains(&None),
        ),
        Start::Played { .. } => {
            ("It came up in ordinary play.".into(), "The saved game shows how.", false)
        }
    };
    // Of two loops, the worse is the one that scores, and then the one that needs fewer cards.
    let ease = 1.0 - f64::from(lap.points == 0) / 10.0 - cards.len().min(100) as f64 / 1000.0;
    Ok(Finding {
        kind: Kind::Loop,
        about,
        stake: if is_remote { REMOTE * ease } else { ease },
        says: format!(
            "{makers} can be played without end. Each lap adds {}. {needs}",
            and_list(gains)
        ),
        detail: format!("A lap is: {}. {reached}", notations.join(", ")),
        example: example(auditor, found)?,
    })
}

pub(super) fn searched(auditor: &Auditor<'_>, positions: u64, pairs: usize, tries: u64) -> Section {
    let mut blocks = vec![Block::Text(format!(
        "From {} of {}, the player to move tried to keep its turn and repeat itself. A lap counts if it gains something, uses nothing up, and goes on until a limit of the model stops it.",
        counted(positions, "position"),
        counted(PLAYED_GAMES, "game")
    ))];
    if !auditor.cards.is_empty() {
        blocks.push(Block::Text(format!(
            "Each side also got a table with all its cards in play or in hand. There it tried each card in {TRIES_A_CARD} orders of play, and {} pairs in {tries} each. A lap that names three cards or more, or that needs a rival's help, may be missed.",
            thousands(pairs as u64)
        )));
    }
    Section::new("Loops", blocks)
}
