//! A position as named numbers.

use std::fmt::Arguments;
use std::ops::RangeInclusive;

use innsight_core::game::Game;
use strum::VariantArray;

use super::Settlers;
use crate::rules::{
    BankKind, COMMON_CARDS, Colour, Deck, Faction, Good, KINDS, Kind, MAX_BORROWED, MAX_DEEDS,
    MAX_POINTS, MAX_SHARED, MAX_STOLEN, Phase, Pile, Player, SEATS, Stand, Stands, State, StepKind,
    TurnStep,
};

type Bounds = RangeInclusive<i32>;

/// Takes a feature's name, value and bounds.
pub(super) trait Emit: FnMut(Arguments<'_>, i32, Bounds) {}
impl<F: FnMut(Arguments<'_>, i32, Bounds)> Emit for F {}

const FLAG: Bounds = 0..=1;
const BYTE: Bounds = 0..=u8::MAX as i32;
const SEAT: Bounds = 0..=SEATS as i32 - 1;
/// A card's place in card order, or -1 for none.
const CARD: Bounds = -1..=KINDS as i32 - 1;
/// The most cards that one player's piles can hold.
const PILE: Bounds = 0..=u128::BITS as i32;
const COMMON_PILE: Bounds = 0..=COMMON_CARDS as i32;
const FACTION_PILE: Bounds = 0..=(u128::BITS - COMMON_CARDS) as i32;

fn up_to(most: usize) -> Bounds {
    0..=most as i32
}

fn card_number(card: Option<Kind>) -> i32 {
    card.map_or(-1, |kind| kind.0.into())
}

pub(super) fn bounds(game: &Settlers) -> Vec<Bounds> {
    let mut all = Vec::new();
    features(game, &State::bare(Stands::empty()), 0, &mut |_, _, bounds| all.push(bounds));
    all
}

/// Emits every feature. Players are listed clockwise from `seat`, as `p0`
/// to `p3`, with zeros for empty seats. Stored files depend on the order: new features go last.
#[inline(always)]
pub(super) fn features(game: &Settlers, state: &State, seat: usize, emit: &mut impl Emit) {
    let seats: [_; SEATS] = std::array::from_fn(|p| (p < game.seats).then(|| game.after(seat, p)));
    table(game, state, seat, emit);
    for (p, at) in seats.into_iter().enumerate() {
        player(game, state, p, at, emit);
    }
    cards(game, state, seat, emit);
    under_way(game, state, seat, emit);
    let nobody = Player::default();
    for (p, at) in seats.into_iter().enumerate() {
        holdings(game, p, at.map_or(&nobody, |at| &state.players[at]), emit);
    }
}

/// How many places clockwise from `seat` the `other` seat is.
fn place(game: &Settlers, seat: usize, other: usize) -> i32 {
    game.after(other, game.seats - seat) as i32
}

#[inline(always)]
fn table(game: &Settlers, state: &State, seat: usize, emit: &mut impl Emit) {
    let (phase, draft) = match state.phase {
        Phase::Draft(draft) => (0, i32::from(draft) + 1),
        Phase::Production => (1, 0),
        Phase::Action => (2, 0),
        Phase::Over => (3, 0),
    };
    let building = if let TurnStep::GiveUp { card, .. } = state.step { Some(card) } else { None };
    let has_target = state.target() != state.seat();
    let facts = [
        ("seats", game.seats as i32, 2..=SEATS as i32),
        ("round", state.round.into(), 1..=game.numbers.rounds.into()),
        ("phase", phase, 0..=3),
        ("draft", draft, 0..=game.numbers.drafts.into()),
        ("step", StepKind::from(state.step) as i32, up_to(StepKind::VARIANTS.len() - 1)),
        ("building", card_number(building), CARD),
        ("target", if has_target { place(game, seat, state.target()) } else { 0 }, SEAT),
        ("first", place(game, seat, state.first.into()), SEAT),
        ("to_move", place(game, seat, state.seat()), SEAT),
        ("common_deck", state.deck_size(seat, Deck::Common) as i32, COMMON_PILE),
        ("common_discards", state.common.discards.len() as i32, COMMON_PILE),
    ];
    for (name, value, bounds) in facts {
        emit(format_args!("{name}"), value, bounds);
    }
    let open = if let TurnStep::Market { open, .. } = state.step { open } else { Stands::empty() };
    for stand in Stand::ALL {
        emit(format_args!("stand_{stand}"), state.stands.contains(stand).into(), FLAG);
        emit(format_args!("open_{stand}"), open.contains(stand).into(), FLAG);
    }
    for good in Good::OWED {
        let owed = state.players[state.actor()].goods[good];
        emit(format_args!("owed_{}", good.key()), owed.into(), BYTE);
    }
}

#[inline(always)]
fn player(game: &Settlers, state: &State, p: usize, seat: Option<usize>, emit: &mut impl Emit) {
    let nobody = Player::default();
    let player = seat.map_or(&nobody, |seat| &state.players[seat]);
    let masks = game.cards.masks(player.faction);
    // Each card scores as a location, and as a bank at most a byte's worth.
    let per_card = game.numbers.location_points.into_iter().fold(0, u8::max);
    let most = MAX_POINTS as i32 + PILE.end() * (i32::from(per_card) + BYTE.end());
    emit(format_args!("p{p}_score"), seat.map_or(0, |seat| game.score(state, seat)), 0..=most);
    for faction in Faction::ALL {
        let leads = seat.is_some() && player.faction == faction;
        emit(format_args!("p{p}_{faction}"), leads.into(), FLAG);
    }
    for good in Good::HELD {
        emit(format_args!("p{p}_{good}"), player.goods[good].into(), BYTE);
    }
    for colour in Colour::ALL {
        let count = player.empire.count(masks.colour(colour));
        emit(format_args!("p{p}_{colour}_locations"), count as i32, PILE);
    }
    let counts = [
        ("hand_common", player.holding(Deck::Common), COMMON_PILE),
        ("hand_faction", player.holding(Deck::Faction), FACTION_PILE),
        ("common_locations", player.empire.count(Pile::COMMON), COMMON_PILE),
        ("faction_locations", player.empire.count(Pile::FACTION), FACTION_PILE),
        ("production_locations", player.empire.count(masks.production), PILE),
        ("ready_actions", game.ready(player).len(), PILE),
        ("guards", player.guarded.len(), PILE),
        ("deals", player.deals.len(), FACTION_PILE),
        ("foundations", player.foundations.len(), COMMON_PILE),
        ("passed", player.passed.into(), FLAG),
        ("may_visit", (seat.is_some() && !player.visited && !player.barred).into(), FLAG),
    ];
    for (name, count, bounds) in counts {
        emit(format_args!("p{p}_{name}"), count as i32, bounds);
    }
}

/// Cards go by their place in card order, so that the names do not depend on the rules.
#[inline(always)]
fn cards(game: &Settlers, state: &State, seat: usize, emit: &mut impl Emit) {
    let me = &state.players[seat];
    let drawn = if seat == state.seat() { state.drawn } else { Pile::EMPTY };
    for (name, pile) in [("hand", me.hand), ("empire", me.empire), ("offer", state.offer | drawn)] {
        let mut copies = [0; KINDS];
        game.cards.copies(me.faction, pile).for_each(|card| copies[card.kind.index()] += 1);
        for (kind, &count) in copies.iter().enumerate() {
            // Even a number that no card has is given room, so that no range is a single value.
            let most = game.cards.all.get(kind).map_or(1, |card| card.lane.len());
            emit(format_args!("{name}_{kind}"), count, 0..=most as i32);
        }
    }
}

#[inline(always)]
fn under_way(game: &Settlers, state: &State, seat: usize, emit: &mut impl Emit) {
    let copied = if let TurnStep::Take { card } = state.step { Some(card) } else { None };
    let facts = [
        ("actor", place(game, seat, state.actor()), SEAT),
        ("using", card_number(state.acting.map(|acting| acting.card)), CARD),
        ("deed", state.acting.map_or(0, |acting| acting.begun.into()), up_to(MAX_DEEDS)),
        ("again", card_number(state.again), CARD),
        ("to_pay", if let TurnStep::Pay { left } = state.step { left.into() } else { 0 }, BYTE),
        ("copying", card_number(copied), CARD),
        ("option_of", card_number(game.first_waiting(state).map(|card| card.kind)), CARD),
        ("options", game.waiting(state).count() as i32, 0..=PILE.end() + MAX_BORROWED as i32),
        ("price", state.price.into(), BYTE),
    ];
    for (name, value, bounds) in facts {
        emit(format_args!("{name}"), value, bounds);
    }
    for &good in Good::GAINED {
        emit(format_args!("lot_{}", good.key()), state.lot[good].into(), BYTE);
    }
}

/// What a player has through the deeds and banks of the printed cards.
#[inline(always)]
fn holdings(game: &Settlers, p: usize, player: &Player, emit: &mut impl Emit) {
    let counts = [
        ("stolen_deals", player.stolen.len(), up_to(MAX_STOLEN)),
        ("shared_deals", player.shared.len(), up_to(MAX_SHARED)),
        ("blocked", player.blocked.len() as usize, PILE),
        ("rival_hires", player.rival_hires.into(), BYTE),
    ];
    for (name, count, bounds) in counts {
        emit(format_args!("p{p}_{name}"), count as i32, bounds);
    }
    for (takes, count) in BankKind::BOTH.into_iter().zip(player.banked) {
        emit(format_args!("p{p}_banked_{takes}"), count.into(), BYTE);
    }
    for index in 0..MAX_BORROWED {
        let loan = player.borrowed.get(index);
        emit(format_args!("p{p}_borrowed_{index}"), card_number(loan.map(|loan| loan.card)), CARD);
        let uses = loan.map_or(0, |loan| loan.uses.into());
        emit(format_args!("p{p}_borrowed_{index}_uses"), uses, 0..=2);
    }
    let income = game.deal_goods(player);
    for good in Good::SPENT.into_iter().chain([Good::Point, Good::Card]) {
        emit(format_args!("p{p}_deal_{}", good.key()), income[good].into(), BYTE);
    }
}
