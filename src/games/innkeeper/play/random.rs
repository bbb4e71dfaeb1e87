//! Uniformly random play to the end. It goes from each step straight to that step's move, without
//! the list of moves or their numbers.

use super::Play;
use crate::game::{Avx2, FastRng};
use crate::games::innkeeper::action::Action;
use crate::games::innkeeper::colour::Colour;
use crate::games::innkeeper::event::Event;
use crate::games::innkeeper::state::Step;

impl<F: FnMut(Event)> Play<'_, FastRng, F> {
    #[inline(always)]
    pub(in crate::games::innkeeper) fn play_at_random(&mut self, avx2: Option<Avx2>) {
        // In each arm the step is known, so only its own case of `options` is compiled in.
        macro_rules! pick {
            ($how:ident) => {
                self.game.options(self.state).$how(self.luck, avx2)
            };
        }
        loop {
            match self.state.step {
                Step::Act => match Action::of(pick!(any_move)) {
                    Action::Bed(colour, room) => self.make_bed(colour, room.into()),
                    Action::Pour(room) => self.pour(room.into()),
                    Action::Recruit(slot) => self.recruit(slot),
                    Action::Staff => self.activate_staff(),
                    other => self.apply(other),
                },
                Step::Assign => {
                    let post = pick!(any_index);
                    self.assign(post);
                }
                Step::Load(_) => {
                    let boat = pick!(any_index);
                    self.load(boat);
                }
                Step::Dock(_) => {
                    let berth = pick!(any_index);
                    self.dock(berth);
                }
                Step::Guest(_) => {
                    let colour = pick!(any_index);
                    self.take_guest(Colour::at(colour));
                }
                Step::Sell { lot, .. } => match pick!(any_index) {
                    pier @ (0 | 1) => self.sell(pier == 1),
                    _ => self.offer_goods(lot.0 + 1),
                },
                Step::Discard | Step::Place | Step::Staff(_) => {
                    let mv = pick!(any_move);
                    self.apply(Action::of(mv));
                }
                Step::Over => return,
            }
        }
    }
}
