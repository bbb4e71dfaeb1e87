//! Carries a game from one decision to the next: set-up, the phases, draws and gains.

use super::Settlers;
use super::card::{Card, Deck, Effect};
use super::catalogue::FACTIONS;
use super::event::{Event, Happening, Source};
use super::goods::{Good, Goods};
use super::market::{STANDS, Stands};
use super::pile::Pile;
use super::state::{PICK_FROM, Phase, Player, State, Step};
use crate::game::{Draw, Luck, fastest};

const SET_UP_STREAM: usize = 0;
const COMMON_STREAM: usize = 1;
/// The stream of the first faction's deck. The others follow.
const FACTION_STREAM: usize = 2;

/// A game in motion.
pub(super) struct Referee<'a, L, F> {
    pub(super) game: &'a Settlers,
    pub(super) state: &'a mut State,
    pub(super) luck: &'a mut L,
    pub(super) log: &'a mut F,
}

impl Settlers {
    pub(super) fn set_up(&self, lead: usize, luck: &mut impl Luck) -> State {
        // The same four rolls are made under all rules, so that paired games stay paired.
        let entry = luck.roll(Draw::open(SET_UP_STREAM), STANDS.len() as u32);
        let mut factions: [u8; FACTIONS.len()] = std::array::from_fn(|faction| faction as u8);
        for seat in 0..FACTIONS.len() - 1 {
            let pick = luck.roll(Draw::open(SET_UP_STREAM), (FACTIONS.len() - seat) as u32);
            factions.swap(seat, seat + pick);
        }
        let fixed = self.numbers.seat_factions.iter().copied().enumerate();
        for (seat, faction) in
            fixed.chain(self.numbers.lead_faction.map(|f| (lead % self.seats, f)))
        {
            let holder = factions.iter().position(|&f| f == faction).unwrap_or(seat);
            factions.swap(seat, holder);
        }
        let mut state = State::bare(self.market.stands.unwrap_or(Stands::ALL.without(entry)));
        state.common.deck = self.cards.shelf(0).all & Pile::COMMON;
        for (seat, player) in state.players[..self.seats].iter_mut().enumerate() {
            player.faction = factions[seat];
            player.stack.deck = self.cards.shelf(player.faction).all & Pile::FACTION;
            player.barred = self.market.access.bars(seat == lead);
        }
        let mut referee = Referee { game: self, state: &mut state, luck, log: &mut drop };
        referee.deal(self.numbers.hand);
        referee.open_round();
        state
    }

    /// How many seats pick before `seat` in draft number `draft`.
    #[inline]
    pub(super) fn draft_place(&self, state: &State, draft: u8, seat: usize) -> usize {
        let place = self.after(seat, self.seats - usize::from(state.first));
        if draft.is_multiple_of(2) { place } else { self.seats - 1 - place }
    }
}

impl<L: Luck, F: FnMut(Event)> Referee<'_, L, F> {
    #[inline]
    pub(super) fn tell(&mut self, what: Happening) {
        (self.log)(Event { seat: self.state.seat(), what });
    }

    /// Takes a card from a deck of `seat`, and returns its lane: empty if no card is left.
    #[inline]
    fn draw(&mut self, seat: usize, deck: Deck, secret: bool) -> Pile {
        let faction = self.state.players[seat].faction;
        let stack = self.state.stack_mut(seat, deck);
        if stack.deck.is_empty() {
            stack.deck = std::mem::take(&mut stack.discards);
        }
        let (cards, shelf) = (stack.deck, self.game.cards.shelf(faction));
        if cards.is_empty() {
            return Pile::EMPTY;
        }
        let stream = [COMMON_STREAM, FACTION_STREAM + usize::from(faction)][deck as usize];
        let from = if secret { Draw::secret(stream, seat) } else { Draw::open(stream) };
        let kind = fastest(
            #[inline(always)]
            |avx2| {
                self.luck.draw(
                    from,
                    cards.len(),
                    #[inline(always)]
                    |n| shelf.kind_at(cards.nth(n, avx2)).into(),
                )
            },
        );
        let lane = self.game.cards.all[kind].lane;
        stack.deck.take(lane);
        lane
    }

    #[inline]
    pub(super) fn draw_to_hand(&mut self, seat: usize, deck: Deck, count: u8) {
        for _ in 0..count {
            let lane = self.draw(seat, deck, true);
            self.state.players[seat].hand.put(lane);
        }
    }

    /// Deals so many cards of each deck to every seat, from the first player on.
    fn deal(&mut self, counts: [u8; 2]) {
        for steps in 0..self.game.seats {
            let seat = self.game.after(self.state.first.into(), steps);
            for deck in Deck::BOTH {
                self.draw_to_hand(seat, deck, counts[deck as usize]);
            }
        }
    }

    /// Gives the mover goods. Those that need a choice wait for [`Referee::settle`].
    #[inline]
    pub(super) fn gain(&mut self, source: Source, goods: Goods) {
        if !goods.is_empty() {
            self.tell(Happening::Gained(source, goods));
            self.receive(goods);
        }
    }

    #[inline]
    pub(super) fn receive(&mut self, goods: Goods) {
        let at_once = goods.only(&[Good::Point, Good::CommonCard, Good::FactionCard]);
        let me = self.state.mover_mut();
        me.goods = me.goods + goods.less(at_once);
        me.points = me.points.saturating_add(goods[Good::Point].into());
        if goods[Good::CommonCard] | goods[Good::FactionCard] > 0 {
            self.draw_to_hand(self.state.seat(), Deck::Common, goods[Good::CommonCard]);
            self.draw_to_hand(self.state.seat(), Deck::Faction, goods[Good::FactionCard]);
        }
    }

    /// What one of the mover's locations produces without a choice.
    #[inline]
    pub(super) fn output(&mut self, card: &Card) -> Goods {
        match &card.effect {
            Effect::Produce(gain) => return self.game.amount(self.state.mover(), gain),
            Effect::Either(_) => self.state.either.put(card.lane),
            _ => {}
        }
        Goods::NONE
    }

    fn open_round(&mut self) {
        self.state.turn = self.state.first;
        self.tell(Happening::Round(self.state.round));
        self.deal(self.game.numbers.lookout);
        self.open_draft(0);
    }

    /// Starts the first draft from number `from` on that has any cards, or else Production.
    fn open_draft(&mut self, from: u8) {
        let (game, first) = (self.game, usize::from(self.state.first));
        for draft in from..game.numbers.drafts {
            for _ in 0..game.seats + usize::from(game.numbers.spare_cards) {
                let lane = self.draw(first, Deck::Common, false);
                self.state.offer.put(lane);
            }
            if !self.state.offer.is_empty() {
                self.state.phase = Phase::Draft(draft);
                self.state.turn =
                    game.after(first, game.draft_place(self.state, draft, first)) as u8;
                return self.tell(Happening::Offer(self.state.offer));
            }
        }
        self.state.phase = Phase::Production;
        self.state.turn = self.state.first;
        self.produce();
        self.settle();
    }

    /// Moves on after a pick in draft number `draft`.
    pub(super) fn continue_draft(&mut self, draft: u8) {
        let (game, seat) = (self.game, self.state.seat());
        if game.draft_place(self.state, draft, seat) + 1 < game.seats
            && !self.state.offer.is_empty()
        {
            let steps = if draft.is_multiple_of(2) { 1 } else { game.seats - 1 };
            self.state.turn = game.after(seat, steps) as u8;
        } else {
            game.cards.pour(
                0,
                std::mem::take(&mut self.state.offer),
                &mut self.state.common.discards,
            );
            self.open_draft(draft + 1);
        }
    }

    fn produce(&mut self) {
        let (game, &Player { faction, deals, empire, .. }) = (self.game, self.state.mover());
        let mut goods = game.numbers.board(faction).produces;
        for card in game.cards.copies(faction, deals) {
            goods = goods + card.deal;
        }
        for card in game.cards.copies(faction, empire & game.cards.shelf(faction).production) {
            goods = goods + self.output(card);
        }
        self.gain(Source::Production, goods);
    }

    /// The next choice that the mover is owed. Those with nothing to choose from lapse.
    #[inline(always)]
    fn owed(&mut self) -> Option<Step> {
        if !self.state.either.is_empty() {
            return Some(Step::Either);
        }
        if self.state.mover().goods.only(&Good::OWED).is_empty() { None } else { self.owed_good() }
    }

    fn owed_good(&mut self) -> Option<Step> {
        for good in [Good::Repeat, Good::Samurai, Good::Loot, Good::Pick, Good::Card] {
            if self.state.mover().goods[good] > 0 {
                self.state.step = Step::Owed(good);
                let is_open = match good {
                    Good::Pick => return self.open_pick().or_else(|| self.owed()),
                    Good::Card => Deck::BOTH.iter().any(|&deck| self.state.can_draw(deck)),
                    Good::Loot => self.game.rivals(self.state).any(|r| r.1.goods.resources() > 0),
                    _ => !self.game.candidates(self.state).1.is_empty(),
                };
                if is_open {
                    return Some(self.state.step);
                }
                self.state.mover_mut().goods[good] = 0;
            }
        }
        None
    }

    /// Draws for a `faction pick`. With too few cards for a choice, the mover keeps what there is.
    fn open_pick(&mut self) -> Option<Step> {
        let seat = self.state.seat();
        let me = self.state.mover_mut();
        if me.stack.deck.len() + me.stack.discards.len() < PICK_FROM.into() {
            me.goods[Good::Pick] = 0;
            self.draw_to_hand(seat, Deck::Faction, 1);
            return None;
        }
        me.goods[Good::Pick] -= 1;
        for _ in 0..PICK_FROM {
            let lane = self.draw(seat, Deck::Faction, true);
            self.state.drawn.put(lane);
        }
        Some(Step::Pick)
    }

    /// Asks for the choices that the mover is owed, and then moves on to the next seat.
    #[inline]
    pub(super) fn settle(&mut self) {
        loop {
            let owed = self.owed();
            self.state.step = owed.unwrap_or(Step::Turn);
            if owed.is_some() {
                return;
            } else if self.state.phase == Phase::Action {
                let me = self.state.mover_mut();
                me.actions = me.actions.saturating_add(1);
                return self.next_turn();
            }
            self.state.turn = self.game.after(self.state.seat(), 1) as u8;
            if self.state.turn == self.state.first {
                self.state.phase = Phase::Action;
                return;
            }
            self.produce();
        }
    }

    #[inline]
    pub(super) fn next_turn(&mut self) {
        let mut seats =
            (1..=self.game.seats).map(|steps| self.game.after(self.state.seat(), steps));
        match seats.find(|&seat| !self.state.players[seat].passed) {
            Some(seat) => self.state.turn = seat as u8,
            None => self.close_round(),
        }
    }

    fn close_round(&mut self) {
        if self.state.round >= self.game.numbers.rounds {
            self.state.phase = Phase::Over;
            return;
        }
        for player in &mut self.state.players[..self.game.seats] {
            player.goods = self.game.kept(player);
            player.guarded = player.guarded & Pile::FACTION;
            player.used = [Pile::EMPTY; 2];
            (player.actions, player.passed, player.visited) = (0, false, false);
        }
        self.state.round += 1;
        self.state.first = self.game.after(self.state.first.into(), 1) as u8;
        self.open_round();
    }
}
