//! Which moves are legal.

use super::Settlers;
use super::actions::Plain;
use super::card::{Card, Deck};
use super::choice::Choice;
use super::goods::Good;
use super::pile::Pile;
use super::state::{Phase, Player, State, Step};
use crate::game::{Avx2, Moves, Rng};

impl Settlers {
    /// The seat `steps` places clockwise from `seat`, for at most one lap.
    #[inline]
    pub(super) fn after(&self, seat: usize, steps: usize) -> usize {
        let seat = seat + steps;
        if seat >= self.seats { seat - self.seats } else { seat }
    }

    /// The mover's rivals who have not passed, each with its distance clockwise.
    #[inline]
    pub(super) fn rivals<'a>(&self, state: &'a State) -> impl Iterator<Item = (u8, &'a Player)> {
        (1..self.seats)
            .map(|steps| (steps as u8, &state.players[self.after(state.seat(), steps)]))
            .filter(|(_, rival)| !rival.passed)
    }

    /// Action locations with a use left.
    #[inline]
    pub(super) fn ready(&self, player: &Player) -> Pile {
        let (shelf, [once, twice]) = (self.cards.shelf(player.faction), player.used);
        ((player.empire & shelf.actions) - once) | ((once & shelf.twice) - twice)
    }

    /// Locations that could take a defence token.
    #[inline]
    pub(super) fn exposed(&self, player: &Player) -> Pile {
        (player.empire - player.guarded) & self.cards.shelf(player.faction).razeable & Pile::COMMON
    }

    /// The locations of `owner` that `tokens` raze tokens are enough for.
    #[inline]
    pub(super) fn targets(&self, owner: &Player, tokens: u8) -> Pile {
        let razeable = owner.empire & self.cards.shelf(owner.faction).razeable;
        match tokens.checked_sub(self.numbers.raze_rival) {
            _ if self.numbers.peaceful => Pile::EMPTY,
            None => Pile::EMPTY,
            Some(spare) if spare < self.numbers.raze_guarded => razeable - owner.guarded,
            Some(_) => razeable,
        }
    }

    /// The tokens that it takes to raze the least guarded copy of `card`.
    #[inline]
    pub(super) fn raid_cost(&self, owner: &Player, card: &Card) -> u8 {
        let is_open = (owner.empire - owner.guarded).has(card.lane);
        self.numbers.raze_rival + if is_open { 0 } else { self.numbers.raze_guarded }
    }

    /// Whether `player` can pay the entry, and then use a stand.
    #[inline]
    pub(super) fn can_visit(&self, player: &Player, state: &State) -> bool {
        let (market, purse) = (&self.market, player.purse().less(self.market.entry));
        !(player.visited | player.barred)
            & market.is_open(state.round)
            & player.goods.covers(market.entry)
            & (market.offered(state.stands, purse) != 0)
    }

    /// The cards among which the current step chooses, and the faction that holds them.
    #[inline(always)]
    pub(super) fn candidates(&self, state: &State) -> (u8, Pile) {
        let me = state.mover();
        let pile = match state.step {
            Step::Turn => state.offer,
            Step::GiveUp { .. } => me.empire,
            Step::Guard => self.exposed(me),
            Step::Enlist | Step::Owed(Good::Samurai) => me.posts(),
            Step::Owed(Good::Repeat) => me.empire & self.cards.shelf(me.faction).repeatable,
            Step::Market { stake: 1.., .. } => me.hand,
            Step::Pick => state.drawn,
            Step::Raid { target } => {
                let owner = &state.players[usize::from(target)];
                return (owner.faction, self.targets(owner, me.goods[Good::Raze]));
            }
            _ => Pile::EMPTY,
        };
        (me.faction, pile)
    }

    #[inline(always)]
    pub(super) fn list_moves(&self, state: &State, moves: &mut Moves) {
        let me = state.mover();
        match (state.step, state.phase) {
            (_, Phase::Over) => return,
            (Step::Turn, Phase::Action) => return self.list_actions(state, moves),
            (Step::Hire { from }, _) => {
                return self.with_errands(Plain::of(Choice::Done), state, from).list(moves);
            }
            _ => {}
        }
        let mut add = |choice: Choice| moves.push(choice.into());
        match state.step {
            Step::GiveUp { .. } if !me.foundations.is_empty() => add(Choice::Foundation),
            Step::Market { open, stake: 0 } => {
                if open != state.stands {
                    add(Choice::Done);
                }
                self.market.offers(open, me.purse()).for_each(|t| add(Choice::Trade(t.index)));
            }
            Step::Either => (0..2).for_each(|option| add(Choice::Option(option))),
            Step::Owed(Good::Card) => {
                let decks = Deck::BOTH.into_iter().filter(|&deck| state.can_draw(deck));
                decks.for_each(|deck| add(Choice::Draw(deck)));
            }
            Step::Owed(Good::Loot) => {
                for (rival, player) in self.rivals(state) {
                    for good in Good::RESOURCES.into_iter().filter(|&g| player.goods[g] > 0) {
                        add(Choice::Loot { rival, resource: good as u8 });
                    }
                }
            }
            _ => {}
        }
        let (faction, pile) = self.candidates(state);
        self.cards.kinds(faction, pile).for_each(|card| add(Choice::Choose(card.kind)));
    }

    /// One of the legal moves, each as likely as the next. The commonest steps need no list.
    #[inline(always)]
    pub(super) fn any_move(&self, state: &State, rng: &mut Rng, avx2: Option<Avx2>) -> Choice {
        match (state.step, state.phase) {
            (Step::Turn, Phase::Action) => self.any_action(state, rng, avx2),
            (Step::Turn, _) => {
                let shelf = self.cards.shelf(0);
                let offer = shelf.one_of_each(state.offer);
                Choice::Choose(shelf.kind_at(offer.nth(rng.below(offer.len()), avx2)))
            }
            _ => {
                let mut moves = Moves::new();
                self.list_moves(state, &mut moves);
                moves[rng.below(moves.len() as u32) as usize].into()
            }
        }
    }
}
