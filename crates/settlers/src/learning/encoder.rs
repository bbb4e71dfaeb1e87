//! Positions, and the positions after moves, as a network's inputs.
//!
//! A move is judged before its draws: cards that it would draw are counted, but left unknown.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use innsight_core::Result;
use innsight_core::game::{Draw, Game, Luck, Move, Rng, Tabletop, fastest};
use innsight_engine::eval::network::{Banked, Encoder, Inputs, Layout, Objective, StratifiedLuck};

use super::slots::{self, CARD_IDS, Sight};
use crate::Settlers;
use crate::rules::{Cards, Good, KINDS, Kind, Pile, Stand, State, Stream};

/// Raise the number whenever a slot changes its meaning.
const LAYOUT: &str = "settlers 1";
const UNIT: f32 = 16.0;
/// The Egyptians can gain as much from a rival's empire as its owner does. Playing for the whole
/// lead, the Romans learn to build nothing against them, which loses by no more but never wins.
const SPITE: f32 = 0.25;

/// The names of the shipped cards. A card's place here gives its rows, so that adding or removing
/// one leaves the others as they were learned.
static SHIPPED_CARDS: LazyLock<Result<Vec<String>>> = LazyLock::new(|| {
    Ok(Cards::read(&Settlers::ruleset()?)?.all.into_iter().map(|card| card.name).collect())
});

/// Luck for draws that are about to be taken back. It notes those that the mover would see.
struct Placeholder {
    seat: usize,
    /// More than any move can draw from two decks.
    own_cards: ArrayVec<Kind, { u128::BITS as usize }>,
    has_dealt_offer: bool,
}

impl Luck for Placeholder {
    #[inline]
    fn draw(&mut self, from: Draw, _: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let kind = kind_of(0);
        // The seat after it may be empty, and then sees only what all do.
        if from.is_seen_by(self.seat + 1) && from.is_seen_by(self.seat) {
            self.has_dealt_offer |= matches!(Stream::of(from), Stream::CommonDeck);
        } else if from.is_seen_by(self.seat) {
            let _ = self.own_cards.try_push(Kind(kind as u8));
        }
        kind
    }
}

pub(super) struct EmpireEncoder {
    /// By [`Kind`].
    ids: [u8; KINDS],
    layout: Layout,
    rules: Vec<i32>,
}

impl EmpireEncoder {
    pub(super) fn new(game: &Settlers) -> Result<Self> {
        let shipped = SHIPPED_CARDS.as_ref().map_err(Clone::clone)?;
        let mut ids = [0; KINDS];
        // Cards that the user has added take the spare ids, and share the last if those run out.
        let mut spare = shipped.len()..CARD_IDS as usize;
        for card in &game.cards.all {
            let known = shipped.iter().position(|name| *name == card.name);
            let id = known.or_else(|| spare.next()).unwrap_or(CARD_IDS as usize - 1);
            ids[card.kind.index()] = id as u8;
        }
        let layout = Layout {
            name: format!("{LAYOUT} {}", innsight_core::hash::short(shipped.join("\n"), 6)),
            parts: 1,
            blocks_per_part: 0,
            common_blocks: slots::BLOCKS,
            rows: 0,
        };
        let mut encoder = Self { ids, layout, rules: rules(game) };
        let state = game.start(0, &mut Rng::new(0));
        let (_, rows) = encoder.encode(game, &state, 0, &mut Inputs::new(&encoder.layout));
        encoder.layout.rows = rows as usize;
        Ok(encoder)
    }

    /// Returns what is held, and the end of the rows.
    fn encode(
        &self,
        game: &Settlers,
        state: &State,
        seat: usize,
        inputs: &mut Inputs,
    ) -> (Banked, u32) {
        fastest(
            #[inline(always)]
            |_| {
                let sight = Sight::new(game, state, seat, &self.ids);
                let mut slots = inputs.common();
                slots::fill(&sight, &mut slots);
                let held = Banked::of(seat, game.seats, |seat| sight.scores[seat] as f32);
                (held.settle(game, state, seat), slots.end())
            },
        )
    }
}

fn rules(game: &Settlers) -> Vec<i32> {
    let numbers = &game.numbers;
    let readings = &numbers.readings;
    let mut rules = vec![
        numbers.peaceful.into(),
        numbers.hire_workers.into(),
        numbers.raze_hand.into(),
        numbers.raze_rival.into(),
        numbers.owner_gets[1].count() as i32,
        readings.discard_razes.into(),
        readings.marker_yields.into(),
        readings.rival_picks_discard.into(),
        game.market.entry.count() as i32,
    ];
    for stand in Stand::ALL {
        let trades = || game.market.trades.iter().filter(|trade| trade.stand == stand);
        // The ways to trade tell whether gold is wild, and whether the Merchant takes a mix.
        rules.push(trades().count() as i32);
        rules.push(trades().next().map_or(0, |trade| trade.pay.count() as i32));
        rules.push(trades().next().map_or(0, |trade| trade.get.count() as i32));
    }
    let wrestling = game.market.trades.iter().find(|trade| trade.stand == Stand::Wrestling);
    for good in Good::SPENT.into_iter().chain([Good::Card]) {
        rules.push(wrestling.is_some_and(|trade| trade.pay[good] > 0).into());
    }
    rules
}

impl Encoder<Settlers> for EmpireEncoder {
    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn objective(&self) -> Objective {
        Objective::Lead { spite: SPITE }
    }

    fn unit(&self) -> f32 {
        UNIT
    }

    fn rules(&self) -> Vec<i32> {
        self.rules.clone()
    }

    fn position(&self, game: &Settlers, state: &State, seat: usize, inputs: &mut Inputs) -> Banked {
        self.encode(game, state, seat, inputs).0
    }

    fn after(
        &self,
        game: &Settlers,
        state: &State,
        seat: usize,
        mv: Move,
        _: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked {
        let mut luck = Placeholder { seat, own_cards: ArrayVec::new(), has_dealt_offer: false };
        let mut next = *state;
        game.step(&mut next, mv, &mut luck);
        for &kind in &luck.own_cards {
            let card = &game.cards[kind];
            if next.seat() == seat && next.drawn.has(card.lane) {
                next.drawn.take(card.lane);
                next.unseen_drawn[card.deck() as usize] += 1;
            } else if next.players[seat].hand.has(card.lane) {
                next.players[seat].hand.take(card.lane);
                next.players[seat].unseen[card.deck() as usize] += 1;
            }
        }
        if luck.has_dealt_offer {
            next.offer = Pile::EMPTY;
        }
        self.encode(game, &next, seat, inputs).0
    }
}
