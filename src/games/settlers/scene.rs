//! The table, as a viewer sees it.

use super::Settlers;
use super::card::{Card, Deck};
use super::goods::Good;
use super::market::{STANDS, WRESTLING};
use super::pile::Pile;
use super::state::{Phase, Player, State, Step};
use super::words::{ability, doubt, faction_title};
use crate::game::{Frame, Game, Group, Panel, Piece, Scene, Shape, Tint};
use crate::text::capital;

fn words(text: impl Into<String>) -> Piece {
    Piece::new(text, Shape::Text, Tint::Plain)
}

fn tile(card: &Card, text: String) -> Piece {
    use Tint::{Black, Blue, Brown, Grey, Pink, Purple, Red, Yellow};
    let tints = [Brown, Grey, Red, Pink, Yellow, Blue, Black, Purple];
    let tint = tints.get(card.colours.trailing_zeros() as usize).unwrap_or(&Tint::Plain);
    Piece::new(text, Shape::Tile, *tint)
}

fn bare(piece: Piece) -> Group {
    Group::new("", Frame::Bare, [piece])
}

/// A card's name and colours, with the number of copies in `pile`.
fn heading(card: &Card, pile: Pile) -> Group {
    let mut text = card.title();
    if (pile & card.lane).len() > 1 {
        text += &format!(" x{}", (pile & card.lane).len());
    }
    if card.colours != 0 {
        text += &format!(" ({})", card.colour_names().collect::<Vec<_>>().join("/"));
    }
    bare(tile(card, text))
}

/// What a card does, in groups short enough to wrap. A star marks a stand-in.
fn abilities(card: &Card) -> Vec<Group> {
    let text = ability(card) + if card.stand_in { "*" } else { "" };
    textwrap::wrap(&text, 60).into_iter().map(|line| bare(words(line))).collect()
}

/// One line for each card, with the title on the first.
fn lines(scene: &mut Scene, title: &str, cards: impl Iterator<Item = Vec<Group>>) {
    scene.extend(
        cards.enumerate().map(|(i, line)| Panel::new(if i == 0 { title } else { "" }, line)),
    );
}

/// Cards that could be built, each with all that is printed on it.
fn faces(game: &Settlers, scene: &mut Scene, title: &str, faction: u8, pile: Pile) {
    let face = |card: &Card| {
        let mut line = vec![heading(card, pile), Group::fact("costs", card.cost)];
        line.extend(abilities(card));
        if card.deck() == Deck::Common && !card.raze.is_empty() {
            line.push(Group::fact("raze", card.raze));
        } else if !card.deal.is_empty() {
            line.push(Group::fact("deal", card.deal));
        }
        line
    };
    lines(scene, title, game.cards.kinds(faction, pile).map(face));
}

fn market(game: &Settlers, state: &State) -> Panel {
    let stand = |stand: usize| {
        let trades = || game.market.trades.iter().filter(|trade| trade.stand == stand);
        let trade = trades().next()?;
        let count = |goods: super::goods::Goods| goods.iter().map(|(_, n)| n).sum::<u8>();
        let pay = match stand {
            WRESTLING => game.market.wrestling_cost.to_string() + doubt(game, stand),
            _ => crate::text::counted(count(trade.pay), "resource"),
        };
        let get = match trade.get.resources() {
            0 => trade.get.to_string(),
            count => crate::text::counted(count, "resource"),
        };
        let is_used = matches!(state.step, Step::Market { open, .. } if !open.has(stand));
        let text = format!("{pay} for {get}{}", if is_used { ", used" } else { "" });
        Some(Group::new(capital(STANDS[stand]), Frame::Box, [words(text)]))
    };
    Panel::new("Market", (0..STANDS.len()).filter(|&s| state.stands.has(s)).filter_map(stand))
}

fn empire(game: &Settlers, scene: &mut Scene, player: &Player, in_full: bool) {
    let location = |card: &Card| {
        let count = |pile: Pile| (pile & card.lane).len();
        let mut line = vec![heading(card, player.empire)];
        let guard = ["defended", "samurai"][card.deck() as usize];
        let uses = count(player.used[0]) + count(player.used[1]);
        for (mark, count) in [(guard, count(player.guarded)), ("used", uses)] {
            match count {
                0 => {}
                1 => line[0].pieces.push(words(mark)),
                _ => line[0].pieces.push(words(format!("{mark} x{count}"))),
            }
        }
        if in_full {
            line.extend(abilities(card));
        }
        line
    };
    let locations = game.cards.kinds(player.faction, player.empire).map(location);
    if in_full {
        lines(scene, "Empire", locations);
    } else if !player.empire.is_empty() {
        scene.push(Panel::new("Empire", locations.flatten()));
    }
}

pub(super) fn scene(
    game: &Settlers,
    state: &State,
    viewer: Option<usize>,
    names: &[String],
) -> Scene {
    let name =
        |seat: usize| names.get(seat).cloned().unwrap_or_else(|| format!("seat {}", seat + 1));
    let phase = match state.phase {
        Phase::Draft(draft) => format!("draft {}", draft + 1),
        Phase::Production => "production".into(),
        Phase::Action => "actions".into(),
        Phase::Over => "game over".into(),
    };
    let mut scene = vec![Panel::new(
        "Round",
        [
            bare(words(format!("{} of {}, {phase}", state.round, game.numbers.rounds))),
            Group::fact("first", name(state.first.into())),
            Group::fact("deck", state.deck_size(0, Deck::Common)),
            Group::fact("discards", state.common.discards.len()),
        ],
    )];
    scene.extend(Some(market(game, state)).filter(|panel| !panel.groups.is_empty()));
    // The viewer comes last, nearest to the list of moves.
    let start = viewer.map_or(0, |viewer| viewer + 1);
    for seat in (0..game.seats).map(|steps| (start + steps) % game.seats) {
        let player = &state.players[seat];
        let is_open = viewer.is_none_or(|viewer| viewer == seat);
        let mut facts =
            vec![bare(words(name(seat))), Group::fact("score", game.score(state, seat))];
        let [common, faction] = Deck::BOTH.map(|deck| player.holding(deck));
        facts.push(Group::fact("hand", format!("{common} common + {faction} faction")));
        let marks = [
            (player.passed, "passed"),
            (player.visited, "has visited"),
            (player.barred, "may not visit"),
        ];
        facts.extend(marks.iter().filter(|mark| mark.0).map(|mark| bare(words(mark.1))));
        scene.push(Panel::new(faction_title(player.faction), facts));
        let held = player.goods.only(&Good::HELD).iter();
        let mut goods: Vec<Group> = held.map(|(good, n)| Group::fact(good.plural(), n)).collect();
        if !player.foundations.is_empty() {
            goods.push(Group::fact("foundations", player.foundations.len()));
        }
        scene.extend((!goods.is_empty()).then(|| Panel::new("Goods", goods)));
        if !player.deals.is_empty() {
            let deals = game.cards.copies(player.faction, player.deals);
            scene.push(Panel::new(
                "Deals",
                deals.map(|card| bare(tile(card, card.deal.to_string()))),
            ));
        }
        empire(game, &mut scene, player, viewer == Some(seat));
        if is_open {
            faces(game, &mut scene, "Hand", player.faction, player.hand);
        }
        if is_open && seat == state.seat() {
            faces(game, &mut scene, "Drawn", player.faction, state.drawn);
        }
        if let Step::GiveUp { card, .. } = state.step
            && seat == state.seat()
        {
            scene.push(Panel::new("Building", [heading(&game.cards[card], Pile::EMPTY)]));
        }
    }
    faces(game, &mut scene, "Draft", 0, state.offer);
    let is_starred = |group: &Group| group.pieces.iter().any(|piece| piece.text.ends_with('*'));
    if scene.iter().flat_map(|panel| &panel.groups).any(is_starred) {
        scene.push(Panel::new("Key", [bare(words("* a stand-in for the printed effect"))]));
    }
    scene
}
