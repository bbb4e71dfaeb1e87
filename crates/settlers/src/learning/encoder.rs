//! Encodes positions and afterstates as the sparse inputs of the value network.
//!
//! An afterstate is the position after a move and before chance has its turn. The cards that the
//! move would draw are counted in it but left unknown, so one evaluation stands for every draw.

use std::sync::LazyLock;

use arrayvec::ArrayVec;
use innsight_core::game::{Draw, Game, Luck, Move, Rng, Tabletop, fastest};
use innsight_core::{Result, hash};
use innsight_engine::eval::network::{Banked, Encoder, Inputs, Layout, Objective, StratifiedLuck};

use super::slots::{BLOCKS, CARD_IDS, Memos, Observation};
use crate::Settlers;
use crate::rules::{Cards, Deck, Faction, Good, KINDS, Kind, Pile, Stand, State, Stream};

/// Raise the number whenever a slot changes its meaning.
const LAYOUT: &str = "settlers 1";
/// The points that the network's output counts as 1.
const UNIT: f32 = 16.0;
/// In points. The steps of one action are hard to judge before they are taken.
const CLOSE_CALL: f32 = 2.0;
/// The weight of the rivals' score in the objective. The Egyptians gain as much from a rival's
/// empire as its owner does, so at full weight the Romans learn to build nothing when they meet
/// them. That keeps the margin small, but never wins.
const SPITE: f32 = 0.25;

/// The names of the shipped cards. A card's index here is its id in the network, so that adding or
/// removing a card leaves the others with the weights that they were trained with.
static SHIPPED_CARDS: LazyLock<Result<Vec<String>>> = LazyLock::new(|| {
    Ok(Cards::read(&Settlers::ruleset()?)?.all.into_iter().map(|card| card.name).collect())
});

/// Answers every draw with the first card, and notes which draws the mover would see.
struct DummyDraws {
    mover: usize,
    /// The cards that only the mover sees. No move can draw more from two decks.
    private: ArrayVec<Kind, { u128::BITS as usize }>,
    has_dealt_draft: bool,
}

impl Luck for DummyDraws {
    #[inline]
    fn draw(&mut self, from: Draw, _: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        let kind = kind_of(0);
        if from == Draw::open(from.stream()) {
            self.has_dealt_draft |= Stream::of(from) == Stream::CommonDeck;
        } else if from.is_seen_by(self.mover) {
            let _ = self.private.try_push(Kind(kind as u8));
        }
        kind
    }
}

/// The position after `mover` plays `mv`, with the cards that it draws turned face down.
#[inline]
fn afterstate(game: &Settlers, state: &State, mover: usize, mv: Move) -> State {
    let mut draws = DummyDraws { mover, private: ArrayVec::new(), has_dealt_draft: false };
    let mut next = *state;
    game.step(&mut next, mv, &mut draws);
    for card in draws.private.iter().map(|&kind| &game.cards[kind]) {
        let deck = card.deck() as usize;
        if next.seat() == mover && next.drawn.has(card.lane) {
            next.drawn.take(card.lane);
            next.unseen_drawn[deck] += 1;
        } else if next.players[mover].hand.has(card.lane) {
            next.players[mover].hand.take(card.lane);
            next.players[mover].unseen[deck] += 1;
        }
    }
    if draws.has_dealt_draft {
        next.offer = Pile::EMPTY;
    }
    next
}

/// Each card's id in the network, by [`Kind`]. The cards that a user has added take the spare ids,
/// and share the last one if those run out.
fn card_ids(cards: &Cards, shipped: &[String]) -> [u8; KINDS] {
    let mut ids = [0; KINDS];
    let mut spare = shipped.len()..CARD_IDS as usize;
    for (id, card) in ids.iter_mut().zip(&cards.all) {
        let known = shipped.iter().position(|name| *name == card.name);
        *id = known.or_else(|| spare.next()).unwrap_or(CARD_IDS as usize - 1) as u8;
    }
    ids
}

/// The rules that training varies, as inputs. The network depends on their order.
fn rule_inputs(Settlers { numbers, market, .. }: &Settlers) -> Vec<i32> {
    let mut inputs = vec![
        numbers.peaceful.into(),
        numbers.hire_workers.into(),
        numbers.raze_hand.into(),
        numbers.raze_rival.into(),
        numbers.owner_gets[Deck::Faction as usize].count() as i32,
        numbers.readings.discard_razes.into(),
        numbers.readings.marker_yields.into(),
        numbers.readings.rival_picks_discard.into(),
        market.entry.count() as i32,
    ];
    for stand in Stand::ALL {
        // The number of trades shows whether gold is wild, and whether the Merchant takes a mix.
        inputs.push(market.trades_at(stand).count() as i32);
        let first = market.trades_at(stand).next();
        inputs.extend(first.map_or([0; 2], |t| [t.pay.count() as i32, t.get.count() as i32]));
    }
    for good in Good::SPENT.into_iter().chain([Good::Card]) {
        inputs.push((market.wrestling_cost[good] > 0).into());
    }
    inputs
}

#[derive(Clone)]
pub(super) struct EmpireEncoder {
    card_ids: [u8; KINDS],
    layout: Layout,
    rules: Vec<i32>,
    memos: Memos,
}

impl EmpireEncoder {
    pub(super) fn new(game: &Settlers) -> Result<Self> {
        let shipped = SHIPPED_CARDS.as_ref().map_err(Clone::clone)?;
        let card_ids = card_ids(&game.cards, shipped);
        let name = format!("{LAYOUT} {}", hash::short(shipped.join("\n"), 6));
        let mut layout = Layout {
            name,
            buckets: Faction::ALL.len(),
            parts: 1,
            blocks_per_part: 0,
            common_blocks: BLOCKS,
            rows: 0,
        };
        // Every position lays out the same rows, so encoding any one counts them.
        let state = game.start(0, &mut Rng::new(0));
        let mut memos = Memos::default();
        let rows = Observation::new(game, &state, 0, &card_ids)
            .encode(&mut memos, &mut Inputs::new(&layout));
        layout.rows = rows as usize;
        Ok(Self { card_ids, layout, rules: rule_inputs(game), memos })
    }
}

impl Encoder<Settlers> for EmpireEncoder {
    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn objective(&self) -> Objective {
        Objective::Margin { rival_weight: SPITE }
    }

    fn unit(&self) -> f32 {
        UNIT
    }

    fn close_call(&self) -> f32 {
        CLOSE_CALL
    }

    fn rules(&self) -> Vec<i32> {
        self.rules.clone()
    }

    fn position(
        &mut self,
        game: &Settlers,
        state: &State,
        seat: usize,
        inputs: &mut Inputs,
    ) -> Banked {
        fastest(
            #[inline(always)]
            |_| {
                let seen = Observation::new(game, state, seat, &self.card_ids);
                seen.encode(&mut self.memos, inputs);
                let scores = Banked::of(seat, game.seats, |seat| seen.scores[seat] as f32);
                scores.settle(game, state, seat)
            },
        )
    }

    fn after(
        &mut self,
        game: &Settlers,
        state: &State,
        seat: usize,
        mv: Move,
        _: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked {
        self.position(game, &afterstate(game, state, seat, mv), seat, inputs)
    }
}
