//! Which moves are legal at each step. The start of an action is in `turn.rs`.

use innsight_core::game::{Avx2, Moves, Rng};

use super::{
    Action, BankKind, Candidates, Card, CardAt, Deck, Faction, Good, Goods, MoveSet, Phase, Pile,
    Player, State, TurnStep, Verb,
};
use crate::Settlers;

impl Settlers {
    /// The seat `steps` places clockwise from `seat`, for at most one lap.
    #[inline]
    pub(crate) fn after(&self, seat: usize, steps: usize) -> usize {
        let seat = seat + steps;
        if seat >= self.seats { seat - self.seats } else { seat }
    }

    /// The seat of the mover's rival that a move names.
    #[inline]
    pub(crate) fn rival_seat(&self, state: &State, rival: u8) -> usize {
        self.after(state.seat(), rival.into())
    }

    /// The mover's rivals who have not passed: the number that moves call each by, and its seat.
    #[inline]
    pub(crate) fn rivals(&self, state: &State) -> impl Iterator<Item = (u8, usize)> {
        (1..self.seats as u8)
            .map(|rival| (rival, self.rival_seat(state, rival)))
            .filter(|&(_, seat)| !state.players[seat].passed)
    }

    /// Whether an empty `deck` takes in its discards.
    #[inline(always)]
    pub(crate) fn is_refilled(&self, deck: Deck) -> bool {
        deck == Deck::Common || self.numbers.faction_reshuffle
    }

    /// How many cards the seat to move can draw from a deck.
    #[inline(always)]
    pub(crate) fn drawable(&self, state: &State, deck: Deck) -> u32 {
        let discards = state.stack(state.seat(), deck).discards.len();
        state.deck_size(state.seat(), deck) + discards * u32::from(self.is_refilled(deck))
    }

    #[inline(always)]
    pub(crate) fn can_draw(&self, state: &State, deck: Deck) -> bool {
        self.drawable(state, deck) > 0
    }

    #[inline]
    pub(crate) fn can_draw_any(&self, state: &State) -> bool {
        Deck::BOTH.into_iter().any(|deck| self.can_draw(state, deck))
    }

    /// The resources of [`State::paid`] that the mover may take back for a gold. Gold pays for any
    /// resource, so only one that is stored or banked can be worth more.
    pub(crate) fn swappable(&self, state: &State) -> Goods {
        let me = state.mover();
        let paid = state.paid.only(&Good::RESOURCES);
        if state.paid[Good::Gold].min(me.goods[Good::Gold]) == 0 {
            Goods::NONE
        } else if self.can_bank(me, BankKind::Resources) {
            paid
        } else if state.round < self.numbers.rounds {
            paid.less(paid.less(self.storage(me)))
        } else {
            Goods::NONE
        }
    }

    /// Whether any rival has a resource to take.
    #[inline]
    pub(crate) fn can_loot(&self, state: &State) -> bool {
        self.rivals(state).any(|(_, seat)| state.players[seat].goods.resources() > 0)
    }

    /// Own action locations with a use left.
    #[inline]
    pub(crate) fn ready(&self, player: &Player) -> Pile {
        let masks = self.cards.masks(player.faction);
        let [once, twice] = player.used;
        ((player.empire & masks.actions) - once) | ((once & masks.twice) - twice)
    }

    /// Own and borrowed action locations with a use left.
    #[inline]
    pub(crate) fn all_ready(&self, player: &Player) -> Candidates {
        let own = Candidates::of(player.faction, self.ready(player));
        own.with_loans(&self.cards, player, |card, loan| loan.uses < card.uses())
    }

    /// Whether `player` has a location ready to borrow, steal or share, and no room for the card.
    #[inline]
    pub(crate) fn lacks_room(&self, player: &Player) -> bool {
        let is_full = |verb| match verb {
            Verb::Borrow => player.borrowed.is_full(),
            Verb::Steal => player.stolen.is_full(),
            Verb::Share => player.shared.is_full(),
            _ => false,
        };
        [Verb::Borrow, Verb::Steal, Verb::Share].into_iter().any(is_full) && {
            let ready = self.all_ready(player);
            let mut deeds = ready
                .iter(&self.cards)
                .filter_map(|(card, _)| card.activation())
                .flat_map(|activation| activation.deeds.iter());
            deeds.any(|deed| is_full(deed.verb))
        }
    }

    /// Whether the mover can activate `card`.
    pub(crate) fn can_use(&self, state: &State, card: &Card) -> bool {
        let me = state.mover();
        me.goods.affords(card.cost_of_use())
            && self.all_ready(me).iter(&self.cards).any(|(ready, _)| ready.kind == card.kind)
            && self.can_complete(state, card)
    }

    /// Locations that could take a defence token.
    #[inline]
    pub(crate) fn exposed(&self, player: &Player) -> Pile {
        (player.empire - player.guarded) & self.cards.masks(player.faction).razeable & Pile::COMMON
    }

    /// Whether `player` can pay the entry, and then use a stand.
    #[inline]
    pub(crate) fn can_visit(&self, player: &Player, state: &State) -> bool {
        let market = &self.market;
        !(player.visited | player.barred)
            & market.is_open(state.round)
            & player.goods.covers(market.entry)
            & (market.offered(state.stands, player.purse().less(market.entry)) != 0)
    }

    /// The cards among which the current step chooses.
    #[inline(always)]
    pub(crate) fn candidates(&self, state: &State) -> Candidates {
        let me = state.mover();
        let own = match state.step {
            TurnStep::Turn => state.offer,
            TurnStep::GiveUp { .. } => me.empire,
            TurnStep::Guard => self.exposed(me),
            TurnStep::Samurai | TurnStep::FreeSamurai => me.samurai_sites(),
            TurnStep::Market { stake: 1.., .. } | TurnStep::Discard { .. } | TurnStep::Bank => {
                me.hand
            }
            TurnStep::Pick | TurnStep::Keep => state.drawn,
            TurnStep::Repeat => {
                let own = me.empire & self.cards.masks(me.faction).repeatable;
                return Candidates::of(me.faction, own)
                    .with_loans(&self.cards, me, |card, _| card.effect.is_repeatable());
            }
            TurnStep::Raid { .. } => {
                return self.raid_targets(&state.players[state.target()], me.goods[Good::Raze]);
            }
            TurnStep::Target | TurnStep::Select { .. } => match self.current_deed(state) {
                Some(using) => return self.deed_targets(state, using, state.target()),
                None => Pile::EMPTY,
            },
            _ => Pile::EMPTY,
        };
        Candidates::of(me.faction, own)
    }

    /// The copy of `card` that the move `choose` means at the current step.
    pub(crate) fn chosen<'a>(&self, state: &State, card: &'a Card) -> CardAt<'a> {
        CardAt { card, seat: state.target(), place: self.candidates(state).place(card) }
    }

    #[inline(always)]
    pub(crate) fn list_moves(&self, state: &State, moves: &mut Moves) {
        match (state.step, state.phase) {
            (_, Phase::Over) => {}
            (TurnStep::Turn, Phase::Action) => self.list_actions(state, moves),
            (TurnStep::Hire { from }, _) => {
                self.with_errands(MoveSet::of(Action::Done), state, from).list(moves);
            }
            _ => {
                self.list_cardless(state, &mut |action| moves.push(action.into()));
                for (card, _) in self.candidates(state).iter(&self.cards) {
                    moves.push(Action::Choose(card.kind).into());
                }
            }
        }
    }

    /// The moves of a later step that are not `choose`.
    #[inline(always)]
    fn list_cardless(&self, state: &State, add: &mut impl FnMut(Action)) {
        let me = state.mover();
        match state.step {
            TurnStep::GiveUp { .. } if !me.foundations.is_empty() => add(Action::Foundation),
            TurnStep::Market { open, stake: 0 } => {
                if open != state.stands {
                    add(Action::Done);
                }
                self.market.offers(open, me.purse()).for_each(|t| add(Action::Trade(t.index)));
            }
            TurnStep::Option => {
                let offers = self.first_waiting(state).map_or(&[][..], |card| card.effect.offers());
                if offers.iter().any(|offer| !offer.price.is_empty()) {
                    add(Action::Done);
                }
                let paid = (0..).zip(offers).filter(|(_, offer)| me.goods.affords(offer.price));
                paid.for_each(|(option, _)| add(Action::Option(option)));
            }
            TurnStep::Draw | TurnStep::Sift => {
                let decks = Deck::BOTH.into_iter().filter(|&deck| self.can_draw(state, deck));
                decks.for_each(|deck| add(Action::Draw(deck)));
            }
            TurnStep::Loot => {
                for (rival, seat) in self.rivals(state) {
                    for resource in state.players[seat].goods.only(&Good::RESOURCES).sorts() {
                        add(Action::Loot { rival, resource });
                    }
                }
            }
            TurnStep::Pay { .. } => {
                me.goods.only(&Good::RESOURCES_OR_GOLD).sorts().map(Action::Give).for_each(add);
            }
            TurnStep::Target => {
                let Some(using) = self.current_deed(state) else { return };
                for (rival, seat) in self.rivals(state) {
                    if self.can_target(state, using, seat) {
                        add(Action::Target { rival });
                    }
                }
            }
            TurnStep::Take { card } => {
                self.cards[card].raze.sorts().map(Action::Take).for_each(add)
            }
            TurnStep::Sell => {
                add(Action::Done);
                state.lot.sorts().map(Action::Give).for_each(add);
            }
            TurnStep::Swap => {
                add(Action::Done);
                self.swappable(state).sorts().map(Action::Take).for_each(add);
            }
            TurnStep::Again => {
                if !state.is_promised {
                    add(Action::Done);
                }
                if let Some(card) = state.again {
                    add(Action::Use(self.cards[card].action_id));
                }
            }
            _ => {}
        }
    }

    /// One of the legal moves, each as likely as the next. The commonest steps need no list.
    #[inline(always)]
    pub(crate) fn any_move(&self, state: &State, rng: &mut Rng, avx2: Option<Avx2>) -> Action {
        match (state.step, state.phase) {
            (TurnStep::Turn, Phase::Action) if !self.has_rare_actions(state) => {
                self.any_action(state, rng, avx2)
            }
            (TurnStep::Turn, Phase::Draft(_)) => {
                let masks = self.cards.masks(Faction::ANY);
                let offer = masks.one_of_each(state.offer);
                Action::Choose(masks.kind_at(offer.nth(rng.below(offer.len()), avx2)))
            }
            _ => {
                let mut moves = Moves::new();
                self.list_moves(state, &mut moves);
                moves[rng.below(moves.len() as u32) as usize].into()
            }
        }
    }
}
