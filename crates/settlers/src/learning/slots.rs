//! The slots of a position: each card by its name and place, and sums that hold for any cards.

use innsight_core::game::Game;
use innsight_engine::eval::network::Slots;

use crate::Settlers;
use crate::rules::{
    Card, Colour, Deck, Effect, Good, Goods, KINDS, Phase, Pile, Player, SEATS, Stand, Stands,
    State, Step,
};

pub(super) const BLOCKS: usize = 5;
/// The shipped cards, and some to spare.
pub(super) const CARD_IDS: u32 = 160;
/// The common cards come first among them.
const COMMON_IDS: u32 = 48;

// The cards of each place that are told apart. Any more count only in the sums.
const HAND: usize = 12;
const EMPIRE: usize = 26;
const READY: usize = 8;
const RIVALS_EMPIRE: usize = 20;
const OFFER: usize = 5;
const DRAWN: usize = 2;

pub(super) struct Sight<'a> {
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
}

impl<'a> Sight<'a> {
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
        let me = &state.players[seat];
        Self {
            game,
            state,
            ids,
            seat,
            me,
            scores,
            rival: rivals.max_by_key(|&other| scores[other]).unwrap_or(seat),
            rounds_left: game.numbers.rounds.saturating_sub(state.round).into(),
            can_act: !me.passed,
        }
    }

    #[inline(always)]
    fn id(&self, card: &Card) -> (u32, u32) {
        (self.ids[card.kind.index()].into(), CARD_IDS)
    }

    #[inline(always)]
    fn cards(&self, player: &Player, pile: Pile) -> impl Iterator<Item = &'a Card> {
        self.game.cards.copies(player.faction, pile)
    }

    #[inline(always)]
    fn rounds(&self) -> (u32, u32) {
        (self.rounds_left, 5)
    }

    #[inline(always)]
    fn is_last_round(&self) -> (u32, u32) {
        ((self.rounds_left == 0).into(), 2)
    }

    #[inline(always)]
    fn productions_left(&self, seat: usize) -> u32 {
        let place = |seat| self.game.draft_place(self.state, 0, seat);
        let is_to_come = match self.state.phase {
            Phase::Draft(_) => true,
            Phase::Production => place(seat) > place(self.state.seat()),
            Phase::Action | Phase::Over => false,
        };
        self.rounds_left + u32::from(is_to_come)
    }

    /// What a Production brings `player`. Of a choice, the first offer counts.
    #[inline(always)]
    fn income(&self, player: &Player) -> Goods {
        let game = self.game;
        let mut income = game.numbers.board(player.faction).produces + game.deal_goods(player);
        for card in self.cards(player, player.empire & game.cards.masks(player.faction).production)
        {
            match &card.effect {
                Effect::Produce(gain) => income += game.amount(player, gain),
                Effect::Either([first, _]) => income += game.amount(player, &first.gain),
                _ => {}
            }
        }
        income
    }
}

#[inline(always)]
pub(super) fn fill(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    turn(sight, slots);
    market(sight, slots);
    supply(sight, slots);
    hand(sight, slots);
    empire(sight, slots);
    rival(sight, slots);
}

fn step_class(step: Step) -> u32 {
    match step {
        Step::Turn => 0,
        Step::GiveUp { left, .. } => u32::from(left).clamp(1, 2),
        Step::Guard => 3,
        Step::Enlist => 4,
        Step::Raid { .. } => 5,
        Step::Hire { .. } => 6,
        Step::Market { stake, .. } => 7 + u32::from(stake > 0),
        Step::Option => 9,
        Step::Pick => 10,
        Step::Owed(_) => 11,
        Step::Pay { left } => 11 + u32::from(left).clamp(1, 2),
        Step::Target => 14,
        Step::Select { .. } => 15,
        Step::Take { .. } => 16,
        Step::Discard { .. } => 17,
        Step::Sift => 18,
        Step::Keep => 19,
        Step::Sell => 20,
        Step::Bank => 21,
        Step::Again => 22,
    }
}

#[inline(always)]
fn turn(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { game, state, me, .. } = *sight;
    let is_mine = state.actor() == sight.seat;
    let phase = match state.phase {
        Phase::Draft(draft) => u32::from(draft > 0),
        Phase::Production => 2,
        Phase::Action | Phase::Over => 3 + u32::from(me.passed),
    };
    slots.put([(me.faction as u32, 4), sight.rounds(), (phase, 5)]);
    let place = game.draft_place(state, 0, sight.seat) as u32;
    slots.put([(game.seats as u32 - 2, 3), sight.rounds(), (place, 2)]);
    slots.put([(step_class(state.step), 23), (is_mine.into(), 2), sight.is_last_round()]);
    let drafted = matches!(state.phase, Phase::Draft(_));
    slots.put_if(drafted, [(phase, 2), (state.offer.len(), 4), (is_mine.into(), 2)]);
    let offer = sight.cards(me, state.offer).map(|card| [(sight.id(card).0, COMMON_IDS)]);
    slots.put_list(OFFER, [COMMON_IDS], offer);

    // The card whose building or use is under way.
    let building = match state.step {
        Step::GiveUp { card, .. } if is_mine => Some(card),
        _ => None,
    };
    let using = state.acting.map(|acting| acting.card).filter(|_| is_mine);
    for card in [building, using] {
        slots.put_list(1, [CARD_IDS], card.map(|card| [sight.id(&game.cards[card])]));
    }
    slots.put_if(building.is_some(), [(me.foundations.len(), 3), sight.rounds()]);
    slots.put_if(
        is_mine && !state.lot.is_empty(),
        [(state.lot.count(), 6), (state.price.into(), 4)],
    );
    slots.put_if(
        is_mine && !state.waiting.is_empty(),
        [(state.waiting.len(), 4), sight.is_last_round()],
    );
    for good in Good::OWED {
        slots.put_if(me.goods[good] > 0, [(me.goods[good].into(), 4), sight.is_last_round()]);
    }
}

fn stand_bits(stands: Stands) -> (u32, u32) {
    (stands.iter().fold(0, |bits, stand| bits | 1 << stand as u32), 1 << Stand::ALL.len())
}

#[inline(always)]
fn market(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { game, state, me, .. } = *sight;
    let is_welcome =
        !me.barred && !game.market.abstains[sight.seat] && state.stands != Stands::NONE;
    let visits_later = match game.market.round {
        0 => sight.rounds_left,
        round => (round > state.round).into(),
    };
    slots.put_if(is_welcome, [(visits_later, 5), (state.stands.iter().count() as u32, 5)]);
    slots.put_if(is_welcome && visits_later > 0, [stand_bits(state.stands)]);
    let rival_is_welcome = !state.players[sight.rival].barred && state.stands != Stands::NONE;
    slots.put_if(rival_is_welcome, [(visits_later, 5)]);

    let (open, is_visiting) = match state.step {
        Step::Market { open, .. } if state.seat() == sight.seat => (open, true),
        _ if is_welcome && sight.can_act && game.can_visit(me, state) => (state.stands, false),
        _ => (Stands::NONE, false),
    };
    let is_visiting = (is_visiting.into(), 2);
    slots.put_if(open != Stands::NONE, [stand_bits(open), is_visiting]);
    // The points that the stands would give for what is in the supply.
    let purse = me.purse();
    for stand in [Stand::Inn, Stand::Wrestling] {
        let mut trades = game.market.trades.iter().filter(|trade| trade.stand == stand);
        let can_pay = open.has(stand) && trades.any(|trade| purse.covers(trade.pay));
        slots.put_if(can_pay, [is_visiting, sight.is_last_round()]);
    }
}

#[inline(always)]
fn supply(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { game, me, .. } = *sight;
    let goods = if sight.can_act { me.goods } else { game.kept(me) };
    let count = |good: Good| u32::from(goods[good]);
    let matters = sight.can_act || sight.rounds_left > 0;
    let stage = (sight.rounds_left.div_ceil(2), 3);
    for good in Good::RESOURCES_OR_GOLD.into_iter().chain([Good::Raze]) {
        slots.put_if(matters && count(good) > 0, [(count(good), 8), stage]);
    }
    slots.put_if(matters, [(count(Good::Worker), 14), stage]);
    slots.put_if(count(Good::Defence) > 0, [(game.exposed(me).len(), 3)]);
    slots.put_if(
        sight.can_act,
        [(count(Good::Wood), 4), (count(Good::Stone), 4), (count(Good::Gold), 3)],
    );
    let wealth = goods.resources() + count(Good::Gold) + count(Good::Worker) / 2;
    slots.put_if(sight.can_act, [(wealth, 12), (me.hand_size(), 6)]);
    let kept = game.kept(me).count();
    slots.put_if(kept > 0 && sight.rounds_left > 0, [(kept, 10), (me.faction as u32, 4)]);

    let income = sight.income(me);
    let productions = sight.productions_left(sight.seat);
    let cards = income.only(&[Good::Card, Good::CommonCard, Good::FactionCard]).count();
    let mut put_income = |count: u32, counts: u32| {
        slots.put_if(productions > 0, [(count, counts), (productions.saturating_sub(1), 4)]);
    };
    for good in Good::RESOURCES_OR_GOLD.into_iter().chain([Good::Raze]) {
        put_income(income[good].into(), 6);
    }
    put_income(income[Good::Worker].into(), 12);
    put_income(income[Good::Point].into(), 10);
    put_income(cards, 4);
    for banked in me.banked {
        slots.put_if(banked > 0, [(banked.into(), 12)]);
    }
}

#[inline(always)]
fn hand(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { state, me, .. } = *sight;
    let matters = sight.can_act || sight.rounds_left > 0;
    let hand = if matters { me.hand } else { Pile::EMPTY };
    let sites = me.empire.len() + me.foundations.len();
    let mut payable = [0; 2];
    let cards = sight.cards(me, hand).map(|card| {
        let is_payable = sight.can_act
            && me.goods.affords(card.cost)
            && u32::from(card.cost[Good::Location]) <= sites;
        payable[card.deck() as usize] += u32::from(is_payable);
        // In the last round a card that cannot be built is as good as any other.
        let class = if sight.rounds_left > 1 { 0 } else { 1 + u32::from(is_payable) };
        [sight.id(card), (class, 3)]
    });
    slots.put_list(HAND, [CARD_IDS, 3], cards);
    slots.put_if(sight.can_act, [(payable[0], 4), (payable[1], 3), sight.rounds()]);
    for deck in Deck::BOTH {
        slots.put_if(matters, [(me.holding(deck), 7), sight.rounds()]);
        let unseen = u32::from(me.unseen[deck as usize]);
        slots.put_if(matters && unseen > 0, [(unseen, 4), sight.is_last_round()]);
    }
    let drawn = if state.seat() == sight.seat { state.drawn } else { Pile::EMPTY };
    slots.put_list(DRAWN, [CARD_IDS], sight.cards(me, drawn).map(|card| [sight.id(card)]));
}

#[inline(always)]
fn empire(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { game, me, .. } = *sight;
    let matters = sight.can_act || sight.rounds_left > 0;
    let empire = if matters { me.empire } else { Pile::EMPTY };
    let stage = (sight.productions_left(sight.seat).div_ceil(2), 3);
    slots.put_list(
        EMPIRE,
        [CARD_IDS, 3],
        sight.cards(me, empire).map(|card| [sight.id(card), stage]),
    );

    let ready = if sight.can_act { game.ready(me) } else { Pile::EMPTY };
    let borrowed = me.borrowed.iter().filter(|loan| sight.can_act && loan.uses == 0);
    let ready = sight.cards(me, ready).chain(borrowed.map(|loan| &game.cards[loan.card]));
    let ready =
        ready.map(|card| [sight.id(card), (me.goods.affords(card.cost_of_use()).into(), 2)]);
    slots.put_list(READY, [CARD_IDS, 2], ready);

    let masks = game.cards.masks(me.faction);
    for colour in Colour::ALL {
        let count = (empire & masks.colour(colour)).len();
        slots.put_if(count > 0, [(count, 6)]);
    }
    slots.put_if(matters, [(me.foundations.len(), 4), sight.rounds()]);
    slots.put_if(matters, [((empire & Pile::COMMON).len(), 8), stage]);
    let samurai = (me.guarded & Pile::FACTION).len();
    slots.put_if(samurai > 0, [(samurai, 6), stage]);
    slots.put_if(matters, [(me.deal_count(), 8)]);
}

#[inline(always)]
fn rival(sight: &Sight<'_>, slots: &mut Slots<'_>) {
    let Sight { game, state, me, .. } = *sight;
    let rival = &state.players[sight.rival];
    let can_act = !rival.passed;
    let matters = can_act || sight.rounds_left > 0;
    slots.put([(rival.faction as u32, 4), sight.rounds(), (can_act.into(), 2)]);

    let stage = (sight.rounds_left.div_ceil(2), 3);
    let wealth = |goods: Goods| {
        goods.resources() + u32::from(goods[Good::Gold]) + u32::from(goods[Good::Worker] / 2)
    };
    slots.put_if(can_act, [(wealth(rival.goods), 12), stage]);
    slots.put_if(matters, [(rival.hand_size(), 8), stage]);
    slots.put_if(can_act, [(game.ready(rival).len(), 5), sight.is_last_round()]);
    let income = sight.income(rival);
    let productions = sight.productions_left(sight.rival);
    let to_come = (productions.saturating_sub(1), 4);
    slots.put_if(productions > 0, [(wealth(income), 12), to_come]);
    slots.put_if(productions > 0, [(income[Good::Point].into(), 8), to_come]);

    // Nobody can raid a player who has passed.
    let can_raid = can_act && sight.can_act && !game.numbers.peaceful;
    let tokens = |player: &Player| (player.goods[Good::Raze].into(), 4);
    slots.put_if(can_raid, [tokens(rival), (game.exposed(me).len(), 3), sight.is_last_round()]);
    slots.put_if(can_raid, [tokens(me), (game.exposed(rival).len(), 3), sight.is_last_round()]);

    let empire = if matters { rival.empire } else { Pile::EMPTY };
    slots.put_list(
        RIVALS_EMPIRE,
        [CARD_IDS],
        sight.cards(rival, empire).map(|card| [sight.id(card)]),
    );
}
