//! Encodes positions and afterstates as the sparse inputs of the network.
//!
//! An afterstate is the position after a move and before its draws: the next adventurer, the new
//! townsfolk and the corruption cards are left unknown. One evaluation then stands for the mean
//! over all of them, and moves that draw different things are compared without noise.

use std::sync::Arc;

use innsight_core::game::{Draw, Game, Luck, Move, fastest};
use innsight_engine::eval::network::{Banked, Encoder, Inputs, Layout, Objective, StratifiedLuck};

use super::observation::{MeanCard, Memos, Observation, PendingDraws};
use super::variation::{PourOrder, Variation};
use super::{colours, common, turn_order};
use crate::rules::{
    Ability, Action, Colour, Corruption, Innkeeper, Seating, Slot, State, Step, Townsfolk,
};

/// Raise the number whenever a slot changes its meaning. A new slot goes after all the others.
const LAYOUT: &str = "innkeeper 2";
/// The gold that the network counts as 1.
const UNIT: f32 = 40.0;

/// A bias towards beds in colours that have loyal customers, for studies to sweep.
#[derive(Clone, Copy)]
pub(super) struct Lean {
    pub(super) gold: f32,
    pub(super) round: Option<u32>,
    pub(super) free_seats: Option<u32>,
}

impl Lean {
    fn bonus(self, game: &Innkeeper, state: &State, seat: usize) -> f32 {
        let inn = state.inns[seat];
        let favoured = inn.beds().iter().filter(|&(_, colour)| {
            let free = game.loyal_seats[colour].saturating_sub(inn.loyal(colour));
            inn.loyal(colour) > 0 && self.free_seats.is_none_or(|seats| seats == free)
        });
        self.gold * favoured.count() as f32
    }
}

/// Luck for draws that are about to be taken back.
struct Placeholder;

impl Luck for Placeholder {
    #[inline(always)]
    fn draw(&mut self, _: Draw, _: u32, kind_of: impl Fn(u32) -> usize) -> usize {
        kind_of(0)
    }
}

/// The kinds of seat that each have weights of their own.
#[derive(Clone, Copy)]
enum Bucket {
    Solo,
    Mirror,
    AmongTraders,
    Trader,
}

impl Bucket {
    const COUNT: usize = Self::Trader as usize + 1;

    #[inline(always)]
    fn of(seen: &Observation<'_>) -> Self {
        match seen.game.seating {
            Seating::Solo => Self::Solo,
            Seating::Mirror => Self::Mirror,
            Seating::Traders if seen.is_innkeeper => Self::AmongTraders,
            Seating::Traders => Self::Trader,
        }
    }
}

#[derive(Clone)]
pub(super) struct InnEncoder {
    /// The rules that afterstates are made with: chance makes no loads at the solo table.
    stepper: Arc<Innkeeper>,
    is_solo: bool,
    pours: PourOrder,
    variation: Variation,
    mean_card: MeanCard,
    lean: Option<Lean>,
    memos: Memos,
}

impl InnEncoder {
    pub(super) fn new(game: &Innkeeper, lean: Option<Lean>) -> Self {
        let is_solo = game.seating == Seating::Solo;
        let mut stepper = game.clone();
        if is_solo {
            stepper.seating = Seating::Mirror;
        }
        let icons = game.deck.icons();
        let cards = game.deck.total().max(1) as f32;
        let mean_card = MeanCard {
            faction: icons.faction[Colour::Red] as f32 / cards,
            corruption: icons.corruption as f32 / cards,
        };
        let pours = PourOrder::new(game);
        let variation = Variation::new(game, &pours);
        let stepper = Arc::new(stepper);
        Self { stepper, is_solo, pours, variation, mean_card, lean, memos: Memos::default() }
    }

    /// Fills `inputs`, and returns the banked score and the number of rows.
    #[inline(always)]
    fn encode(
        &mut self,
        game: &Innkeeper,
        state: &State,
        seat: usize,
        pending: PendingDraws,
        inputs: &mut Inputs,
    ) -> (Banked, u32) {
        // The copy for one seat is compiled without the work on rivals.
        if self.is_solo {
            self.encode_with::<false>(game, state, seat, pending, inputs)
        } else {
            self.encode_with::<true>(game, state, seat, pending, inputs)
        }
    }

    fn encode_with<const RIVALS: bool>(
        &mut self,
        game: &Innkeeper,
        state: &State,
        seat: usize,
        pending: PendingDraws,
        inputs: &mut Inputs,
    ) -> (Banked, u32) {
        fastest(
            #[inline(always)]
            |_| {
                let Self { pours, memos, .. } = self;
                let mut seen = Observation::new::<RIVALS>(game, pours, memos, state, seat, pending);
                seen.add_earnings();
                let mut slots = inputs.slots(Bucket::of(&seen) as usize);
                common::fill(&seen, self.variation, &mut slots);
                slots.parts(
                    #[inline(always)]
                    |slots| colours::fill(&seen, slots),
                );
                turn_order::fill(&seen, &mut slots);
                (seen.banked(self.mean_card), slots.end())
            },
        )
    }

    /// Turns `next`, a copy of `state`, into the state after `mv` with its draws taken back, and
    /// says which draws those are. Returning the state would copy it again.
    #[inline(always)]
    fn make_afterstate(
        &self,
        state: &State,
        next: &mut State,
        seat: usize,
        mv: Move,
    ) -> PendingDraws {
        let action = Action::of(mv);
        self.stepper.step(next, mv, &mut Placeholder);

        let mut hand = state.hands[seat];
        if let Action::Discard(card) = action {
            hand.remove(card);
        }
        next.unseen[seat] = (next.hands[seat].total() - hand.total()) as u8;
        next.hands[seat] = hand;

        let has_loaded = matches!(action, Action::Load(_) | Action::Dock(_));
        let pending = PendingDraws {
            adventurer: matches!(next.step, Step::Load(_)),
            arrival: next.round != state.round,
            chance_load: self.is_solo
                && has_loaded
                && !matches!(next.step, Step::Dock(_))
                && !next.at_sea.is_empty(),
        };
        if let Step::Load(kind) = next.step {
            next.bag.add(kind, 1);
        }
        if let Action::Recruit(_) = action {
            next.square[Slot::First] = Townsfolk::NONE;
        }
        if pending.arrival {
            for boat in &mut next.boats {
                next.bag.take_back(std::mem::take(boat));
            }
            if self.stepper.refreshes_square {
                next.square.fill(Townsfolk::NONE);
            }
        }
        pending
    }
}

impl Encoder<Innkeeper> for InnEncoder {
    fn layout(&self) -> Layout {
        let layout = Layout {
            name: LAYOUT.into(),
            buckets: Bucket::COUNT,
            parts: Colour::COUNT,
            blocks_per_part: 1,
            common_blocks: 2,
            rows: 0,
        };
        let state = self.stepper.start(0, &mut Placeholder);
        let (_, end) = self.clone().encode(
            &self.stepper,
            &state,
            0,
            PendingDraws::default(),
            &mut Inputs::new(&layout),
        );
        Layout { rows: end as usize, ..layout }
    }

    fn objective(&self) -> Objective {
        Objective::Margin { rival_weight: 1.0 }
    }

    fn unit(&self) -> f32 {
        UNIT
    }

    /// Prices, seats and the bag are among each colour's inputs instead.
    fn rules(&self) -> Vec<i32> {
        let game = &self.stepper;
        // The marks differ from table to table, and shift together from one reading to another.
        let last_mark = game.marks_by.iter().position(|marks| Some(marks) == game.marks_by.last());
        let mut rules = vec![
            game.rounds.into(),
            game.sponsorship,
            game.places as i32,
            game.arrival as i32,
            game.day.into(),
            game.closing.into(),
            game.overrun.index() as i32,
            last_mark.unwrap_or(0) as i32,
            game.staff_cost.hours.into(),
            game.same_night.into(),
            game.brawl_persists.into(),
            game.drink_supply as i32,
            game.trader_supply as i32,
            game.smuggling_cards.into(),
            game.refreshes_square.into(),
            game.deck.count(Corruption::Plain) as i32 / 6,
            game.deck.count(Corruption::RedSingle) as i32,
            game.deck.count(Corruption::RedDouble) as i32,
        ];
        rules.extend(game.tiles.map(|tiles| tiles as i32));
        rules.extend(game.make_cost.map(|cost| i32::from(cost.hours)));
        let pour_costs = self.pours.cheapest_first.map(|room| game.pour_cost[room]);
        for cost in pour_costs.iter().chain(&game.recruit_cost) {
            rules.extend([cost.hours, cost.cards].map(i32::from));
        }
        let cards = Ability::ALL.map(|ability| Townsfolk::new(ability, Colour::Red));
        rules.extend(cards.map(|card| game.town.count(card) as i32));
        rules
    }

    fn position(
        &mut self,
        game: &Innkeeper,
        state: &State,
        seat: usize,
        inputs: &mut Inputs,
    ) -> Banked {
        self.encode(game, state, seat, PendingDraws::default(), inputs).0.settle(game, state, seat)
    }

    fn after(
        &mut self,
        game: &Innkeeper,
        state: &State,
        seat: usize,
        mv: Move,
        _: &mut StratifiedLuck,
        inputs: &mut Inputs,
    ) -> Banked {
        let mut next = state.restricted_to(seat, game.strategy(state, seat));
        let pending = self.make_afterstate(state, &mut next, seat, mv);
        let (mut banked, _) = self.encode(game, &next, seat, pending, inputs);
        // At night a bed is used up by being filled, which a lean must not count against it.
        if let Some(lean) = self.lean
            && state.is_daytime()
            && lean.round.is_none_or(|round| round == u32::from(state.round))
        {
            banked.own += lean.bonus(game, &next, seat);
        }
        banked
    }
}
