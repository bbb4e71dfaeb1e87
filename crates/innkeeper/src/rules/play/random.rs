//! Uniformly random play to the end. It goes from each step straight to that step's move, without
//! the list of moves or their numbers.

use innsight_core::game::{Avx2, FastRng};

use super::Play;
use crate::rules::action::{SELL, SMUGGLE};
use crate::rules::masks::MoveSet;
use crate::rules::{Action, Adventurer, Berth, Boat, Event, Post, Step};

impl<F: FnMut(Event)> Play<'_, FastRng, F> {
    #[inline(always)]
    pub(crate) fn play_at_random(&mut self, avx2: Option<Avx2>) {
        // In each arm the step is known, so only its own case of `legal_set` is compiled in.
        macro_rules! pick {
            ($how:ident) => {
                self.game.legal_set(self.state).$how(self.luck, avx2)
            };
        }
        loop {
            match self.state.step {
                Step::Act => match Action::of(pick!(random_move)) {
                    Action::Bed(colour, room) => self.make_bed(colour, room),
                    Action::Pour(room) => self.pour(room),
                    Action::Recruit(slot) => self.recruit(slot),
                    Action::Staff => self.activate_staff(),
                    other => self.apply(other),
                },
                Step::Assign => {
                    let post = pick!(random_index);
                    self.assign(Post::at(post));
                }
                Step::Load(_) => {
                    let boat = pick!(random_index);
                    self.load(Boat::at(boat));
                }
                Step::Dock(_) => {
                    let berth = pick!(random_index);
                    self.dock(Berth::at(berth));
                }
                Step::Guest(_) => {
                    let guest = pick!(random_index);
                    self.take_guest(Adventurer::at(guest));
                }
                Step::Sell { lot, .. } => match pick!(random_index) {
                    MoveSet::PASS => self.offer_goods(lot.index() + 1),
                    sale => self.sell(sale == SMUGGLE - SELL),
                },
                Step::Discard | Step::Place | Step::Staff(_) => {
                    let mv = pick!(random_move);
                    self.apply(Action::of(mv));
                }
                Step::Over => return,
            }
        }
    }
}
