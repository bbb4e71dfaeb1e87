//! The network's sparse inputs: each card by its id and place, and totals that suit any cards.
//!
//! Each slot is a one-hot feature over the product of its factors. The shipped network depends on
//! every slot, and on their order.

use innsight_core::game::Game;
use innsight_engine::eval::network::{Factor, Inputs, List, Memo, Slots};

use crate::Settlers;
use crate::rules::{
    Card, Colour, Deck, Effect, Faction, Good, Goods, KINDS, Phase, Pile, Player, SEATS, Stand,
    Stands, State, TurnStep,
};

pub(super) const BLOCKS: usize = 5;
/// The shipped cards, and some to spare.
pub(super) const CARD_IDS: u32 = 160;
/// The common cards come first among them.
const COMMON_IDS: u32 = 48;

// How many cards of each place have a slot. Any more count only in the totals.
const HAND: usize = 12;
const EMPIRE: usize = 26;
const READY: usize = 8;
const RIVALS_EMPIRE: usize = 20;
const OFFER: usize = 5;
const DRAWN: usize = 2;

/// What most moves leave as it was.
#[derive(Clone, Default)]
pub(super) struct Memos {
    economy: EconomyMemo,
    rivals_economy: EconomyMemo,
    empire: Memo<(Faction, Pile, u32), List<EMPIRE>>,
    colours: Memo<(Faction, Pile), [u32; Colour::ALL.len()]>,
    rivals_empire: Memo<(Faction, Pile), List<RIVALS_EMPIRE>>,
}

/// What a player's locations and deals bring in a Production, and what they store.
#[derive(Clone, Copy, Default)]
struct Economy {
    income: Goods,
    storage: Goods,
}

/// By the player's faction, and its empire, deals and guarded locations.
type EconomyMemo = Memo<(Faction, [Pile; 3]), Economy>;

/// A position from the point of view of one seat.
pub(super) struct Observation<'a> {
    game: &'a Settlers,
    state: &'a State,
    ids: &'a [u8; KINDS],
    seat: usize,
    me: &'a Player,
    pub(super) scores: [i32; SEATS],
    /// The rival with the highest score.
    rival: usize,
    rounds_left: u32,
    /// Whether the seat will act again in this round.
    can_act: bool,
    /// Whether it will in this round or a later one. If not, its cards and goods no longer matter.
    is_live: bool,
}

impl<'a> Observation<'a> {
    #[inline(always)]
    pub(super) fn new(
        game: &'a Settlers,
        state: &'a State,
        seat: usize,
        ids: &'a [u8; KINDS],
    ) -> Self {
        let mut scores = [0; SEATS];
        for (other, score) in scores.iter_mut().enumerate().take(game.seats) {
            *score = game.score(state, other);
        }
        let rivals = (0..game.seats).filter(|&other| other != seat);
        let rival = rivals.max_by_key(|&other| scores[other]).unwrap_or(seat);
        let me = &state.players[seat];
        let rounds_left = game.numbers.rounds.saturating_sub(state.round).into();
        let can_act = !me.passed;
        let is_live = can_act || rounds_left > 0;
        Self { game, state, ids, seat, me, scores, rival, rounds_left, can_act, is_live }
    }

    /// Fills every slot, and returns the number of rows.
    #[inline(always)]
    pub(super) fn encode(&self, memos: &mut Memos, inputs: &mut Inputs) -> u32 {
        let mut slots = inputs.slots(self.me.faction as usize);
        turn(self, &mut slots);
        market(self, &mut slots);
        supply(self, memos, &mut slots);
        hand(self, &mut slots);
        empire(self, memos, &mut slots);
        rival(self, memos, &mut slots);
        slots.end()
    }

    #[inline(always)]
    fn id(&self, card: &Card) -> Factor {
        (self.ids[card.kind.index()].into(), CARD_IDS)
    }

    #[inline(always)]
    fn cards(&self, player: &Player, pile: Pile) -> impl Iterator<Item = &'a Card> {
        self.game.cards.copies(player.faction, pile)
    }

    #[inline(always)]
    fn rounds(&self) -> Factor {
        (self.rounds_left, 5)
    }

    #[inline(always)]
    fn is_last_round(&self) -> Factor {
        ((self.rounds_left == 0).into(), 2)
    }

    #[inline(always)]
    fn productions_left(&self, seat: usize) -> u32 {
        self.rounds_left + u32::from(self.game.is_yet_to_produce(self.state, seat))
    }

    #[inline(always)]
    fn economy(&self, player: &Player, memo: &mut EconomyMemo) -> Economy {
        // Other factions' cards are in no pile, so the key would miss them.
        if player.stolen.len() + player.shared.len() + player.borrowed.len() > 0 {
            return self.new_economy(player);
        }
        let key = (player.faction, [player.empire, player.deals, player.guarded]);
        *memo.get(key, || self.new_economy(player))
    }

    /// Of a choice in Production, the first offer counts.
    fn new_economy(&self, player: &Player) -> Economy {
        let game = self.game;
        let mut income = game.base_income(player);
        let production = player.empire & game.cards.masks(player.faction).production;
        for card in self.cards(player, production) {
            match &card.effect {
                Effect::Produce(gain) => income += game.amount(player, gain),
                Effect::Either([first, _]) => income += game.amount(player, &first.gain),
                _ => {}
            }
        }
        Economy { income, storage: game.storage(player) }
    }
}

/// The end, the middle or the start of the game, from the rounds or Productions that are `left`.
#[inline(always)]
fn stage(left: u32) -> Factor {
    (left.div_ceil(2), 3)
}

/// A supply in resources, of which two workers fetch one.
#[inline(always)]
fn wealth(goods: Goods) -> Factor {
    (goods.resources() + u32::from(goods[Good::Gold]) + u32::from(goods[Good::Worker] / 2), 12)
}

fn step_class(step: TurnStep) -> u32 {
    match step {
        TurnStep::Turn => 0,
        TurnStep::GiveUp { left, .. } => u32::from(left).clamp(1, 2),
        TurnStep::Guard => 3,
        TurnStep::Samurai => 4,
        TurnStep::Raid { .. } => 5,
        TurnStep::Hire { .. } => 6,
        TurnStep::Market { stake, .. } => 7 + u32::from(stake > 0),
        TurnStep::Option => 9,
        TurnStep::Pick => 10,
        TurnStep::Draw | TurnStep::Repeat | TurnStep::Loot | TurnStep::FreeSamurai => 11,
        TurnStep::Pay { left } => 11 + u32::from(left).clamp(1, 2),
        TurnStep::Target => 14,
        TurnStep::Select { .. } => 15,
        TurnStep::Take { .. } => 16,
        TurnStep::Discard { .. } => 17,
        TurnStep::Sift => 18,
        TurnStep::Keep => 19,
        TurnStep::Sell => 20,
        TurnStep::Bank => 21,
        TurnStep::Again | TurnStep::Swap => 22,
    }
}

#[inline(always)]
fn turn(seen: &Observation, slots: &mut Slots) {
    let Observation { game, state, me, .. } = *seen;
    let is_mine = state.actor() == seen.seat;
    let phase = match state.phase {
        Phase::Draft(draft) => u32::from(draft > 0),
        Phase::Production => 2,
        Phase::Action | Phase::Over => 3 + u32::from(me.passed),
    };
    slots.put([(me.faction as u32, 4), seen.rounds(), (phase, 5)]);
    let place = game.place(state, seen.seat) as u32;
    slots.put([(game.seats as u32 - 2, 3), seen.rounds(), (place, 2)]);
    slots.put([(step_class(state.step), 23), (is_mine.into(), 2), seen.is_last_round()]);
    let drafted = matches!(state.phase, Phase::Draft(_));
    slots.put_if(drafted, [(phase, 2), (state.offer.len(), 4), (is_mine.into(), 2)]);
    let offer = seen.cards(me, state.offer).map(|card| [(seen.id(card).0, COMMON_IDS)]);
    slots.put_list([COMMON_IDS], &List::<OFFER>::new(offer));

    // The card whose building or use is under way.
    let building = match state.step {
        TurnStep::GiveUp { card, .. } if is_mine => Some(card),
        _ => None,
    };
    let promised = state.again.filter(|_| state.is_promised);
    let using = promised.or(state.acting.map(|acting| acting.card)).filter(|_| is_mine);
    for card in [building, using] {
        let id = card.map_or((0, CARD_IDS), |card| seen.id(&game.cards[card]));
        slots.put_if(card.is_some(), [id]);
    }
    slots.put_if(building.is_some(), [(me.foundations.len(), 3), seen.rounds()]);
    let is_selling = is_mine && !state.lot.is_empty();
    slots.put_if(is_selling, [(state.lot.count(), 6), (state.price.into(), 4)]);
    let has_options = is_mine && !state.waiting.is_empty();
    slots.put_if(has_options, [(state.waiting.len(), 4), seen.is_last_round()]);
    for good in Good::OWED {
        slots.put_if(me.goods[good] > 0, [(me.goods[good].into(), 4), seen.is_last_round()]);
    }
}

fn stand_bits(stands: Stands) -> Factor {
    (stands.as_repr().into(), 1 << Stand::ALL.len())
}

#[inline(always)]
fn market(seen: &Observation, slots: &mut Slots) {
    let Observation { game, state, me, .. } = *seen;
    let is_welcome = !me.barred && !game.market.abstains[seen.seat] && !state.stands.is_empty();
    let visits_later = match game.market.round {
        0 => seen.rounds_left,
        round => (round > state.round).into(),
    };
    slots.put_if(is_welcome, [(visits_later, 5), (state.stands.len() as u32, 5)]);
    slots.put_if(is_welcome && visits_later > 0, [stand_bits(state.stands)]);
    let rival_is_welcome = !state.players[seen.rival].barred && !state.stands.is_empty();
    slots.put_if(rival_is_welcome, [(visits_later, 5)]);

    let (open, is_visiting) = match state.step {
        TurnStep::Market { open, .. } if state.seat() == seen.seat => (open, true),
        _ if is_welcome && seen.can_act && game.can_visit(me, state) => (state.stands, false),
        _ => (Stands::empty(), false),
    };
    let is_visiting = (is_visiting.into(), 2);
    slots.put_if(!open.is_empty(), [stand_bits(open), is_visiting]);
    // The points that the stands would give for what is in the supply.
    let purse = me.purse();
    for stand in [Stand::Inn, Stand::Wrestling] {
        let mut trades = game.market.trades_at(stand);
        let can_pay = open.contains(stand) && trades.any(|trade| purse.covers(trade.pay));
        slots.put_if(can_pay, [is_visiting, seen.is_last_round()]);
    }
}

#[inline(always)]
fn supply(seen: &Observation, memos: &mut Memos, slots: &mut Slots) {
    let Observation { game, me, is_live, .. } = *seen;
    let Economy { income, storage } = seen.economy(me, &mut memos.economy);
    let kept = me.goods.less(me.goods.less(storage));
    let goods = if seen.can_act { me.goods } else { kept };
    let count = |good: Good| u32::from(goods[good]);
    let stage = stage(seen.rounds_left);
    for good in Good::RESOURCES_OR_GOLD.into_iter().chain([Good::Raze]) {
        slots.put_if(is_live && count(good) > 0, [(count(good), 8), stage]);
    }
    slots.put_if(is_live, [(count(Good::Worker), 14), stage]);
    slots.put_if(count(Good::Defence) > 0, [(game.exposed(me).len(), 3)]);
    let materials = [(count(Good::Wood), 4), (count(Good::Stone), 4), (count(Good::Gold), 3)];
    slots.put_if(seen.can_act, materials);
    slots.put_if(seen.can_act, [wealth(goods), (me.hand_size(), 6)]);
    let kept = kept.count();
    slots.put_if(kept > 0 && seen.rounds_left > 0, [(kept, 10), (me.faction as u32, 4)]);

    let productions = seen.productions_left(seen.seat);
    let cards = income.only(&[Good::Card, Good::CommonCard, Good::FactionCard]).count();
    let to_come = (productions.saturating_sub(1), 4);
    for good in Good::RESOURCES_OR_GOLD.into_iter().chain([Good::Raze]) {
        slots.put_if(productions > 0, [(income[good].into(), 6), to_come]);
    }
    slots.put_if(productions > 0, [(income[Good::Worker].into(), 12), to_come]);
    slots.put_if(productions > 0, [(income[Good::Point].into(), 10), to_come]);
    slots.put_if(productions > 0, [(cards, 4), to_come]);
    for banked in me.banked {
        slots.put_if(banked > 0, [(banked.into(), 12)]);
    }
}

#[inline(always)]
fn hand(seen: &Observation, slots: &mut Slots) {
    let Observation { state, me, is_live, .. } = *seen;
    let hand = if is_live { me.hand } else { Pile::EMPTY };
    let mut payable = [0; 2];
    let cards = seen.cards(me, hand).map(|card| {
        let is_payable = seen.can_act && me.can_pay(card.cost);
        payable[card.deck() as usize] += u32::from(is_payable);
        // In the last round a card that cannot be built is as good as any other.
        let class = if seen.rounds_left > 1 { 0 } else { 1 + u32::from(is_payable) };
        [seen.id(card), (class, 3)]
    });
    slots.put_list([CARD_IDS, 3], &List::<HAND>::new(cards));
    slots.put_if(seen.can_act, [(payable[0], 4), (payable[1], 3), seen.rounds()]);
    for deck in Deck::BOTH {
        slots.put_if(is_live, [(me.holding(deck), 7), seen.rounds()]);
        let unseen = u32::from(me.unseen[deck as usize]);
        slots.put_if(is_live && unseen > 0, [(unseen, 4), seen.is_last_round()]);
    }
    let drawn = if state.seat() == seen.seat { state.drawn } else { Pile::EMPTY };
    let drawn = seen.cards(me, drawn).map(|card| [seen.id(card)]);
    slots.put_list([CARD_IDS], &List::<DRAWN>::new(drawn));
}

#[inline(always)]
fn empire(seen: &Observation, memos: &mut Memos, slots: &mut Slots) {
    let Observation { game, me, is_live, .. } = *seen;
    let empire = if is_live { me.empire } else { Pile::EMPTY };
    let stage = stage(seen.productions_left(seen.seat));
    let locations = memos.empire.get((me.faction, empire, stage.0), || {
        List::new(seen.cards(me, empire).map(|card| [seen.id(card), stage]))
    });
    slots.put_list([CARD_IDS, 3], locations);

    let ready = seen.cards(me, game.ready(me)).chain(game.unused_loans(me));
    let ready = ready.map(|card| [seen.id(card), (me.goods.affords(card.cost_of_use()).into(), 2)]);
    let ready = if seen.can_act { List::<READY>::new(ready) } else { List::default() };
    slots.put_list([CARD_IDS, 2], &ready);

    let masks = game.cards.masks(me.faction);
    let colours = memos.colours.get(
        (me.faction, empire),
        #[inline(always)]
        || {
            let mut counts = [0; Colour::ALL.len()];
            for (count, colour) in counts.iter_mut().zip(Colour::ALL) {
                *count = empire.count(masks.colour(colour));
            }
            counts
        },
    );
    for &count in colours {
        slots.put_if(count > 0, [(count, 6)]);
    }
    slots.put_if(is_live, [(me.foundations.len(), 4), seen.rounds()]);
    slots.put_if(is_live, [(empire.count(Pile::COMMON), 8), stage]);
    let samurai = me.guarded.count(Pile::FACTION);
    slots.put_if(samurai > 0, [(samurai, 6), stage]);
    slots.put_if(is_live, [(me.deal_count(), 8)]);
}

#[inline(always)]
fn rival(seen: &Observation, memos: &mut Memos, slots: &mut Slots) {
    let Observation { game, state, me, .. } = *seen;
    let rival = &state.players[seen.rival];
    let can_act = !rival.passed;
    let is_live = can_act || seen.rounds_left > 0;
    slots.put([(rival.faction as u32, 4), seen.rounds(), (can_act.into(), 2)]);

    let stage = stage(seen.rounds_left);
    slots.put_if(can_act, [wealth(rival.goods), stage]);
    slots.put_if(is_live, [(rival.hand_size(), 8), stage]);
    slots.put_if(can_act, [(game.ready(rival).len(), 5), seen.is_last_round()]);
    let income = seen.economy(rival, &mut memos.rivals_economy).income;
    let productions = seen.productions_left(seen.rival);
    let to_come = (productions.saturating_sub(1), 4);
    slots.put_if(productions > 0, [wealth(income), to_come]);
    slots.put_if(productions > 0, [(income[Good::Point].into(), 8), to_come]);

    // Nobody can raid a player who has passed.
    let can_raid = can_act && seen.can_act && !game.numbers.peaceful;
    let tokens = |player: &Player| (player.goods[Good::Raze].into(), 4);
    slots.put_if(can_raid, [tokens(rival), (game.exposed(me).len(), 3), seen.is_last_round()]);
    slots.put_if(can_raid, [tokens(me), (game.exposed(rival).len(), 3), seen.is_last_round()]);

    let empire = if is_live { rival.empire } else { Pile::EMPTY };
    let locations = memos.rivals_empire.get((rival.faction, empire), || {
        List::new(seen.cards(rival, empire).map(|card| [seen.id(card)]))
    });
    slots.put_list([CARD_IDS], locations);
}
