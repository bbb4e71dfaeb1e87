//! Finds what the mover must still decide before the turn moves on.

use innsight_core::game::Luck;

use super::Play;
use crate::rules::{
    ACTION_LIMIT, Deck, DeedUse, Event, EventKind, Good, Goods, MAX_BORROWED, PICK_FROM, Phase,
    ROOM_LIMIT, Source, TurnStep, Verb,
};

/// The goods that wait for a decision, with its step, in the order in which they are settled.
pub(crate) const OWED_STEPS: [(Good, TurnStep); 5] = [
    (Good::Repeat, TurnStep::Repeat),
    (Good::Samurai, TurnStep::FreeSamurai),
    (Good::Loot, TurnStep::Loot),
    (Good::Pick, TurnStep::Pick),
    (Good::Card, TurnStep::Draw),
];

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    /// Asks for the choices that the mover is owed, and then moves on to the next seat.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        if self.has_pending() | (self.state.phase != Phase::Action) {
            self.settle_in_full();
        } else {
            self.end_action();
        }
    }

    #[inline(always)]
    fn end_action(&mut self) {
        self.state.step = TurnStep::Turn;
        let me = self.state.mover_mut();
        me.actions = me.actions.saturating_add(1);
        if me.actions == self.game.numbers.action_limit {
            self.report(EventKind::Met(ACTION_LIMIT));
        }
        if self.game.lacks_room(self.state.mover()) {
            self.report(EventKind::Met(ROOM_LIMIT));
        }
        self.next_turn();
    }

    fn settle_in_full(&mut self) {
        loop {
            if self.has_pending()
                && let Some(step) = self.next_decision()
            {
                self.state.step = step;
                return;
            }
            if self.state.phase == Phase::Action {
                return self.end_action();
            }
            self.state.step = TurnStep::Turn;
            self.state.turn = self.game.after(self.state.seat(), 1) as u8;
            if self.state.turn == self.state.first {
                self.state.phase = Phase::Action;
                return;
            }
            self.produce();
        }
    }

    #[inline(always)]
    fn has_pending(&self) -> bool {
        let state = &*self.state;
        !(state.mover().goods.only(&Good::OWED) + state.lot + state.paid).is_empty()
            | !state.waiting.is_empty()
            | (state.waiting_loans != [false; MAX_BORROWED])
            | state.acting.is_some()
            | state.again.is_some()
    }

    /// The mover's next decision. Those with nothing to choose from lapse.
    fn next_decision(&mut self) -> Option<TurnStep> {
        if !self.state.lot.is_empty() {
            return Some(TurnStep::Sell);
        }
        if !self.state.paid.is_empty() && !self.game.swappable(self.state).is_empty() {
            return Some(TurnStep::Swap);
        }
        self.state.paid = Goods::NONE;
        self.next_deed()
            .or_else(|| self.next_option())
            .or_else(|| self.next_owed_good())
            .or_else(|| self.second_use())
    }

    /// Begins the next deed of the action under way, or else pays its gain.
    fn next_deed(&mut self) -> Option<TurnStep> {
        let game = self.game;
        let mut acting = self.state.acting.take()?;
        let user = &game.cards[acting.card];
        let activation = user.activation()?;
        for deed in &activation.deeds[acting.begun.into()..] {
            acting.begun += 1;
            if game.has_target(self.state, DeedUse { user, deed, goods: self.state.mover().goods })
            {
                self.state.acting = Some(acting);
                return Some(if deed.verb == Verb::Sift {
                    TurnStep::Sift
                } else {
                    TurnStep::Target
                });
            }
        }
        self.gain(Source::Action, game.amount(self.state.mover(), &activation.gain));
        None
    }

    fn next_option(&mut self) -> Option<TurnStep> {
        loop {
            let offers = self.game.first_waiting(self.state)?.effect.offers();
            if offers.iter().any(|offer| self.state.mover().goods.affords(offer.price)) {
                return Some(TurnStep::Option);
            }
            self.stop_waiting();
        }
    }

    /// Ends the wait of the first location that is waiting.
    pub(super) fn stop_waiting(&mut self) {
        let state = &mut *self.state;
        if let Some(card) = self.game.cards.copies(state.mover().faction, state.waiting).next() {
            state.waiting.take(card.lane);
        } else if let Some(first) = state.waiting_loans.iter_mut().find(|is_waiting| **is_waiting) {
            *first = false;
        }
    }

    fn next_owed_good(&mut self) -> Option<TurnStep> {
        for (good, step) in OWED_STEPS {
            if self.state.mover().goods[good] == 0 {
                continue;
            }
            self.state.step = step;
            let is_open = match good {
                Good::Pick => self.open_pick(),
                Good::Card => self.game.can_draw_any(self.state),
                Good::Loot => self.game.can_loot(self.state),
                _ => !self.game.candidates(self.state).is_empty(),
            };
            if is_open {
                return Some(step);
            }
            self.state.mover_mut().goods[good] = 0;
        }
        None
    }

    /// Draws for a `faction pick`, and says whether there is a choice. With too few cards for one,
    /// the mover keeps what there is.
    fn open_pick(&mut self) -> bool {
        let seat = self.state.seat();
        if self.game.drawable(self.state, Deck::Faction) < PICK_FROM.into() {
            self.draw_to_hand(seat, Deck::Faction, 1);
            return false;
        }
        self.state.mover_mut().goods[Good::Pick] -= 1;
        (0..PICK_FROM).for_each(|_| self.draw_aside(Deck::Faction));
        true
    }

    fn second_use(&mut self) -> Option<TurnStep> {
        let game = self.game;
        self.state.again = self.state.again.filter(|&id| game.can_use(self.state, &game.cards[id]));
        self.state.is_promised &= self.state.again.is_some();
        self.state.again.map(|_| TurnStep::Again)
    }
}
