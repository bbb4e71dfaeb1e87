//! The table, as a viewer sees it.

use innsight_core::game::{Frame, Game, Group, Panel, Piece, Scene, Shape, Tint};
use innsight_core::text::{capital, counted};
use itertools::Itertools;

use super::sentences::ability;
use super::words::assumed_note;
use crate::Settlers;
use crate::rules::{
    BankKind, Card, Colour, Deck, Faction, Good, Goods, Phase, Pile, Player, Stand, State, TurnStep,
};

/// The most characters of a card's text in one group.
const WRAP: usize = 60;

fn words(text: impl Into<String>) -> Piece {
    Piece::new(text, Shape::Text, Tint::Plain)
}

fn tile(card: &Card, text: String) -> Piece {
    let tint = card.colours.iter().next().map_or(Tint::Plain, |colour| match colour {
        Colour::Brown => Tint::Brown,
        Colour::Grey => Tint::Grey,
        Colour::Red => Tint::Red,
        Colour::Pink => Tint::Pink,
        Colour::Gold => Tint::Yellow,
        Colour::Blue => Tint::Blue,
        Colour::Black => Tint::Black,
        Colour::Purple => Tint::Purple,
    });
    Piece::new(text, Shape::Tile, tint)
}

fn bare(piece: Piece) -> Group {
    Group::new("", Frame::Bare, [piece])
}

/// A card's name and colours, with the number of its copies.
fn heading(card: &Card, copies: u32) -> Group {
    let mut text = card.title();
    if copies > 1 {
        text += &format!(" x{copies}");
    }
    if !card.colours.is_empty() {
        text += &format!(" ({})", card.colours.iter().join("/"));
    }
    bare(tile(card, text))
}

/// What a card does, in groups short enough to wrap. A star marks a stand-in.
fn abilities(card: &Card) -> Vec<Group> {
    let text = ability(card) + if card.stand_in { "*" } else { "" };
    textwrap::wrap(&text, WRAP).into_iter().map(|line| bare(words(line))).collect()
}

/// One line for each card, with the title on the first.
fn lines(scene: &mut Scene, title: &str, cards: impl Iterator<Item = Vec<Group>>) {
    for (i, line) in cards.enumerate() {
        scene.push(Panel::new(if i == 0 { title } else { "" }, line));
    }
}

fn add_unless_empty(scene: &mut Scene, title: &str, groups: impl IntoIterator<Item = Group>) {
    let panel = Panel::new(title, groups);
    if !panel.groups.is_empty() {
        scene.push(panel);
    }
}

/// Cards that could be built, each with all that is printed on it.
fn faces(game: &Settlers, scene: &mut Scene, title: &str, faction: Faction, pile: Pile) {
    let faces = game.cards.kinds(faction, pile).map(|card| {
        let mut line = vec![heading(card, pile.count(card.lane)), Group::fact("costs", card.cost)];
        line.extend(abilities(card));
        if game.numbers.razed_from_hand.has(card.lane) && !card.raze.is_empty() {
            line.push(Group::fact("raze", card.raze));
        }
        if !card.deal.is_empty() {
            line.push(Group::fact("deal", card.deal));
        }
        line
    });
    lines(scene, title, faces);
}

fn stand(game: &Settlers, state: &State, stand: Stand) -> Option<Group> {
    let trade = game.market.trades_at(stand).next()?;
    let pay = match stand {
        Stand::Wrestling => game.market.wrestling_cost.to_string() + assumed_note(game, stand),
        _ => counted(trade.pay.count(), "resource"),
    };
    let get = match trade.get.resources() {
        0 => trade.get.to_string(),
        count => counted(count, "resource"),
    };
    let is_used = matches!(state.step, TurnStep::Market { open, .. } if !open.contains(stand));
    let text = format!("{pay} for {get}{}", if is_used { ", used" } else { "" });
    Some(Group::new(capital(stand.as_ref()), Frame::Box, [words(text)]))
}

/// How many copies of a location there are, and what lies on them.
struct Location<'a> {
    card: &'a Card,
    copies: u32,
    guards: u32,
    uses: u32,
    blocks: u32,
}

impl Location<'_> {
    fn line(&self, in_full: bool) -> Vec<Group> {
        let mut heading = heading(self.card, self.copies);
        let guard = if self.card.deck() == Deck::Common { "defended" } else { "samurai" };
        let uses = self.uses - self.blocks * u32::from(self.card.uses());
        for (mark, count) in [(guard, self.guards), ("used", uses), ("blocked", self.blocks)] {
            match count {
                0 => {}
                1 => heading.pieces.push(words(mark)),
                _ => heading.pieces.push(words(format!("{mark} x{count}"))),
            }
        }
        let mut line = vec![heading];
        if in_full {
            line.extend(abilities(self.card));
        }
        line
    }
}

fn empire(game: &Settlers, scene: &mut Scene, player: &Player, in_full: bool) {
    let own = game.cards.kinds(player.faction, player.empire).map(|card| Location {
        card,
        copies: player.empire.count(card.lane),
        guards: player.guarded.count(card.lane),
        uses: player.used[0].count(card.lane) + player.used[1].count(card.lane),
        blocks: player.blocked.count(card.lane),
    });
    let borrowed = player.borrowed.iter().map(|loan| Location {
        card: &game.cards[loan.card],
        copies: 1,
        guards: loan.guarded.into(),
        uses: loan.uses.into(),
        blocks: loan.blocked.into(),
    });
    let lists: [(_, Vec<_>); 2] = [("Empire", own.collect()), ("Borrowed", borrowed.collect())];
    for (title, locations) in lists {
        let locations = locations.iter().map(|location| location.line(in_full));
        if in_full {
            lines(scene, title, locations);
        } else {
            add_unless_empty(scene, title, locations.flatten());
        }
    }
}

fn counts(goods: Goods) -> impl Iterator<Item = Group> {
    goods.iter().map(|(good, count)| Group::fact(good.plural(), count))
}

fn supply(player: &Player) -> Vec<Group> {
    let mut goods: Vec<Group> = counts(player.goods.only(&Good::HELD)).collect();
    if !player.foundations.is_empty() {
        goods.push(Group::fact("foundations", player.foundations.len()));
    }
    for (takes, count) in BankKind::BOTH.into_iter().zip(player.banked) {
        if count > 0 {
            goods.push(Group::fact(format!("banked {takes}"), count));
        }
    }
    goods
}

fn deals(game: &Settlers, player: &Player) -> Vec<Group> {
    let deal =
        |card: &Card, mark: &str| bare(tile(card, format!("{}{mark}", card.deal.in_words())));
    let own = game.cards.copies(player.faction, player.deals).map(|card| deal(card, ""));
    let stolen = player.stolen.iter().map(|&kind| deal(&game.cards[kind], " (stolen)"));
    let shared = player.shared.iter().map(|&kind| deal(&game.cards[kind], " (shared)"));
    own.chain(stolen).chain(shared).collect()
}

/// What the actor is in the middle of.
fn under_way(game: &Settlers, state: &State, scene: &mut Scene) {
    if let TurnStep::GiveUp { card, .. } = state.step {
        scene.push(Panel::new("Building", [heading(&game.cards[card], 1)]));
    }
    if let Some(acting) = state.acting {
        let card = &game.cards[acting.card];
        scene.push(Panel::new("Using", [heading(card, 1)].into_iter().chain(abilities(card))));
    }
    if !state.lot.is_empty() {
        let price = bare(words(format!("at {} each", counted(state.price, "point"))));
        scene.push(Panel::new("On sale", counts(state.lot).chain([price])));
    }
    add_unless_empty(scene, "Waiting", game.waiting(state).map(|card| heading(card, 1)));
}

fn standing(game: &Settlers, state: &State, seat: usize, name: String) -> Panel {
    let player = &state.players[seat];
    let [common, faction] = Deck::BOTH.map(|deck| player.holding(deck));
    let mut facts = vec![
        bare(words(name)),
        Group::fact("score", game.score(state, seat)),
        Group::fact("hand", format!("{common} common + {faction} faction")),
    ];
    let marks = [
        (player.passed, "passed"),
        (player.visited, "has visited"),
        (player.barred, "may not visit"),
    ];
    facts.extend(marks.iter().filter(|(holds, _)| *holds).map(|&(_, mark)| bare(words(mark))));
    Panel::new(player.faction.title(), facts)
}

fn seat_name(names: &[String], seat: usize) -> String {
    names.get(seat).cloned().unwrap_or_else(|| format!("seat {}", seat + 1))
}

pub(crate) fn scene(
    game: &Settlers,
    state: &State,
    viewer: Option<usize>,
    names: &[String],
) -> Scene {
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
            Group::fact("first", seat_name(names, state.first.into())),
            Group::fact("deck", state.deck_size(0, Deck::Common)),
            Group::fact("discards", state.common.discards.len()),
        ],
    )];
    let stands = state.stands.iter().filter_map(|open| stand(game, state, open));
    add_unless_empty(&mut scene, "Market", stands);
    // The viewer comes last, nearest to the list of moves.
    let start = viewer.map_or(0, |viewer| viewer + 1);
    for seat in (0..game.seats).map(|steps| (start + steps) % game.seats) {
        let player = &state.players[seat];
        scene.push(standing(game, state, seat, seat_name(names, seat)));
        add_unless_empty(&mut scene, "Goods", supply(player));
        add_unless_empty(&mut scene, "Deals", deals(game, player));
        empire(game, &mut scene, player, viewer == Some(seat));
        if viewer.is_none_or(|viewer| viewer == seat) {
            faces(game, &mut scene, "Hand", player.faction, player.hand);
            if seat == state.seat() {
                faces(game, &mut scene, "Drawn", player.faction, state.drawn);
            }
        } else {
            let shown = game.cards.kinds(player.faction, player.shown);
            let shown = shown.map(|card| heading(card, player.shown.count(card.lane)));
            add_unless_empty(&mut scene, "Known", shown);
        }
        if seat == state.actor() {
            under_way(game, state, &mut scene);
        }
    }
    faces(game, &mut scene, "Draft", Faction::ANY, state.offer);
    let mut pieces = scene.iter().flat_map(|panel| &panel.groups).flat_map(|group| &group.pieces);
    if pieces.any(|piece| piece.text.ends_with('*')) {
        scene.push(Panel::new("Key", [bare(words("* a stand-in for the printed effect"))]));
    }
    scene
}
