//! The move `use`: paying for an action location, and deciding on its second use.

use innsight_core::game::Luck;

use super::Play;
use crate::rules::{Acting, Activation, Card, Event, Good, Place, Source, TurnStep};

impl<L: Luck, F: FnMut(Event)> Play<'_, L, F> {
    pub(super) fn activate(&mut self, card: &Card) {
        let game = self.game;
        let Some(activation) = card.activation() else { return };
        let is_repeated = self.state.step == TurnStep::Again;
        if is_repeated && self.state.acting.is_some() {
            self.state.is_promised = true;
            return self.pay_resources();
        }
        let is_first_use = self.mark_use(card);
        self.pay_cost(activation.cost);
        let may_repeat = is_first_use && !is_repeated && self.may_follow_at_once(activation);
        self.state.again = may_repeat.then_some(card.kind);
        self.state.is_promised = false;
        // Where the first use shows no new card, the question can as well wait until after it.
        let asks_first = may_repeat
            && game.numbers.readings.twice_paid_together
            && activation.may_draw()
            && game.can_use(self.state, card);
        if activation.is_exchange() && !asks_first {
            self.gain(Source::Action, game.amount(self.state.mover(), &activation.gain));
            return self.settle();
        }
        self.state.acting = Some(Acting { card: card.kind, begun: 0 });
        if asks_first {
            self.state.step = TurnStep::Again;
        } else {
            self.pay_resources();
        }
    }

    /// Marks one use of an own or borrowed copy, and says whether it is that copy's first.
    #[inline]
    fn mark_use(&mut self, card: &Card) -> bool {
        let me = self.state.mover_mut();
        let place =
            if me.borrowed.is_empty() { Place::Own } else { self.game.all_ready(me).place(card) };
        match place {
            Place::Borrowed(index) => {
                let loan = &mut me.borrowed[usize::from(index)];
                loan.uses += 1;
                loan.uses == 1
            }
            _ => me.mark_use(card),
        }
    }

    /// Whether a second use may follow one whose named goods have just been paid.
    #[inline]
    fn may_follow_at_once(&self, activation: &Activation) -> bool {
        let readings = &self.game.numbers.readings;
        let goods = self.state.mover().goods;
        let left = goods.after(activation.cost).only(&Good::RESOURCES_OR_GOLD);
        let can_pay_both =
            goods.affords(activation.cost) && left.count() >= 2 * u32::from(activation.resources);
        activation.twice
            && readings.twice_in_a_turn
            && (can_pay_both || !readings.twice_paid_together)
    }

    /// Asks for the resources of any sort that a use which is about to begin costs, and then goes
    /// on with the action.
    pub(super) fn pay_resources(&mut self) {
        let activation =
            self.state.acting.and_then(|acting| self.game.cards[acting.card].activation());
        match activation.map_or(0, |activation| activation.resources) {
            0 => self.settle(),
            left => self.state.step = TurnStep::Pay { left },
        }
    }
}
