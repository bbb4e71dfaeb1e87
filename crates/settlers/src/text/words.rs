//! Cards, events, draws and caveats in words.

use innsight_core::game::{Draw, Game, Limit, Move, Tabletop};
use innsight_core::text::{self, and_list, capital};
use innsight_core::{Error, ErrorKind, Result};

use crate::Settlers;
use crate::rules::{
    Card, Deck, Event, EventKind, Faction, Source, Stand, State, Stream, Trade, Verb,
};

/// " (cost assumed)" for the Wrestling stand, unless the user has set its cost.
pub(super) fn assumed_note(game: &Settlers, stand: Stand) -> &'static str {
    if stand == Stand::Wrestling && game.market.wrestling_assumed { " (cost assumed)" } else { "" }
}

pub(crate) fn trade(game: &Settlers, trade: &Trade) -> String {
    let Trade { stand, pay, get, .. } = *trade;
    let (pay, get) = (pay.in_words(), get.in_words());
    format!("{}: pay {pay}{} for {get}", capital(stand.as_ref()), assumed_note(game, stand))
}

/// A move's notation with the English name of its card, folded for comparison.
fn english_notation(game: &Settlers, mv: Move) -> Option<String> {
    let card = game.card_of(mv.into())?;
    let notation = game.notation(mv);
    let verb = notation.strip_suffix(&card.name)?;
    Some(text::fold(&format!("{verb}{}", card.label.english)))
}

/// The legal move that `typed` names, with a card's key or its English name.
pub(crate) fn find_move(game: &Settlers, state: &State, typed: &str) -> Result<Move> {
    let moves = game.legal(state);
    let names: Vec<String> = moves.iter().map(|&mv| game.notation(mv)).collect();
    if let Some(index) = text::find(typed, &names) {
        return Ok(moves[index]);
    }
    let folded = Some(text::fold(typed));
    let found: Vec<usize> =
        (0..moves.len()).filter(|&i| english_notation(game, moves[i]) == folded).collect();
    let problem = match found[..] {
        [only] => return Ok(moves[only]),
        [] => format!("is not a legal move here; {}", text::suggest(typed, &names)),
        _ => {
            let names = and_list(found.iter().map(|&index| format!("`{}`", names[index])));
            format!("fits {names}; type one of them")
        }
    };
    Err(Error::new(ErrorKind::IllegalMove, format!("`{}` {problem}", text::excerpt(typed))))
}

pub(crate) fn name_source(from: Draw) -> String {
    match Stream::of(from) {
        Stream::SetUp => "the set-up: the Entry tile, and then the factions".into(),
        Stream::CommonDeck => "the common deck".into(),
        Stream::FactionDeck(faction) => format!("the deck of the {}", faction.title()),
        Stream::Hand => "the rival's hand".into(),
    }
}

pub(crate) fn name_outcome(game: &Settlers, from: Draw, kind: usize) -> String {
    let name = match Stream::of(from) {
        // All four set-up rolls share a stream, and a later faction's name depends on the earlier.
        Stream::SetUp => Stand::ALL.get(kind).map(|stand| {
            format!(
                "{} as the Entry, or faction {} of those left",
                capital(stand.as_ref()),
                kind + 1
            )
        }),
        _ => game.cards.all.get(kind).map(Card::title),
    };
    name.unwrap_or_else(|| (kind + 1).to_string())
}

pub(crate) fn narrate(game: &Settlers, event: &Event, names: &[String]) -> Option<String> {
    // Each sentence has the name in its middle.
    let name = names.get(event.seat).map(|name| if name == "You" { "you" } else { name })?;
    Some(match event.what {
        EventKind::Round(round) => format!("Round {round} begins, with {name} first."),
        EventKind::Offer(cards) => {
            let titles = game.cards.copies(Faction::ANY, cards).map(Card::title);
            format!("The draft offers {}.", and_list(titles))
        }
        EventKind::Gained(Source::Production, goods) => {
            format!("Production gives {} to {name}.", goods.in_words())
        }
        EventKind::Gained(Source::Building, goods) => {
            format!("Building gives {} to {name}.", goods.in_words())
        }
        EventKind::Gained(Source::Feature, goods) => {
            format!("A feature gives {} to {name}.", goods.in_words())
        }
        EventKind::Lost(kind) => {
            let card = &game.cards[kind];
            let fate = match card.deck() {
                Deck::Common => "becomes a foundation",
                Deck::Faction => "is discarded",
            };
            let amends = game.numbers.owner_gets[card.deck() as usize].in_words();
            format!("{} {fate}, which leaves {name} {amends} in return.", card.title())
        }
        EventKind::Suffered(verb, kind) => {
            let title = game.cards[kind].title();
            match verb {
                Verb::Steal => format!("The deal of {title} is taken from {name}."),
                Verb::Block => format!("{title} is closed to {name} for the rest of the round."),
                Verb::Borrow => format!("{title} leaves {name} for the rest of the round."),
                _ => format!("{title} is lost to {name}."),
            }
        }
        EventKind::Regained(kind) => format!("{} goes back to {name}.", game.cards[kind].title()),
        EventKind::Met(Limit { name: limit, effect }) => {
            format!("The model's limit `{limit}` has {effect}: {name}.")
        }
        _ => return None,
    })
}

pub(crate) fn cards_caveat(game: &Settlers) -> String {
    let fixed = &game.numbers.seat_factions;
    let is_known = fixed.len() == game.seats;
    let (mut cards, mut stand_ins) = (0, 0);
    for card in &game.cards.all {
        if card.faction.is_none_or(|faction| !is_known || fixed.contains(&faction)) {
            cards += card.lane.len();
            stand_ins += card.lane.len() * u32::from(card.stand_in);
        }
    }
    if stand_ins == 0 {
        return "The shipped cards come from a fan transcription, and from a language model's \
                reading of scans of the Czech edition. They are unchecked against the box."
            .into();
    }
    format!(
        "{stand_ins} of the {cards} cards in {} have stand-in effects. The rest of the shipped \
         card data comes from a fan transcription that is unchecked against the box.",
        if is_known { "play" } else { "the five decks" },
    )
}

pub(crate) fn wrestling_caveat(game: &Settlers) -> Option<String> {
    let can_appear = game.market.stands.is_none_or(|stands| stands.contains(Stand::Wrestling));
    (can_appear && game.market.wrestling_assumed).then(|| {
        format!(
            "The cost of the Wrestling stand is illegible in the source, and is assumed to be {} \
             (`market.wrestling_cost`).",
            game.market.wrestling_cost
        )
    })
}
