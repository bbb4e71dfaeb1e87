//! Which moves are legal.

use super::Settlers;
use super::card::{Card, Deck, Effect};
use super::choice::{Choice, ERRANDS};
use super::goods::Good;
use super::market::Stands;
use super::pile::Pile;
use super::state::{Phase, Player, State, Step};
use crate::game::Moves;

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
        let stands = state.stands;
        !player.visited
            && self.market.is_open(state.round)
            && !player.barred
            && stands != Stands::NONE
            && player.goods.covers(self.market.entry)
            && self.market.offers(stands, player.purse().less(self.market.entry)).next().is_some()
    }

    /// The cards among which the current step chooses, and the faction that holds them.
    #[inline]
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

    #[inline]
    pub(super) fn list_moves(&self, state: &State, moves: &mut Moves) {
        let me = state.mover();
        let mut add = |choice: Choice| moves.push(choice.into());
        match state.step {
            _ if state.phase == Phase::Over => return,
            Step::Turn if state.phase == Phase::Action => return self.actions(state, &mut add),
            Step::GiveUp { .. } if !me.foundations.is_empty() => add(Choice::Foundation),
            Step::Hire { from } => {
                add(Choice::Done);
                self.errands(state, from, &mut add);
            }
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

    #[inline]
    fn errands(&self, state: &State, from: u8, add: &mut impl FnMut(Choice)) {
        if state.mover().goods[Good::Worker] >= self.numbers.hire_workers {
            for errand in usize::from(from)..ERRANDS.len() {
                if Deck::BOTH.get(errand).is_none_or(|&deck| state.can_draw(deck)) {
                    add(Choice::Hire(errand as u8));
                }
            }
        }
    }

    #[inline]
    fn actions(&self, state: &State, add: &mut impl FnMut(Choice)) {
        let (me, numbers) = (state.mover(), &self.numbers);
        add(Choice::Pass);
        if me.actions >= numbers.action_limit {
            return;
        }
        if self.can_visit(me, state) && !self.market.abstains[state.seat()] {
            add(Choice::Visit);
        }
        if me.goods[Good::Defence] > 0 && !numbers.peaceful && !self.exposed(me).is_empty() {
            add(Choice::Guard);
        }
        if numbers.board(me.faction).samurai
            && me.goods[Good::Worker] >= numbers.samurai_workers
            && !me.posts().is_empty()
        {
            add(Choice::Enlist);
        }
        self.errands(state, 0, add);
        let tokens = me.goods[Good::Raze];
        if tokens >= numbers.raze_rival {
            for (rival, player) in self.rivals(state) {
                if !self.targets(player, tokens).is_empty() {
                    add(Choice::Raid { rival });
                }
            }
        }
        for card in self.cards.kinds(me.faction, self.ready(me)) {
            if matches!(card.effect, Effect::Action { cost, .. } if me.goods.affords(cost)) {
                add(Choice::Use(card.action));
            }
        }
        let sites = me.empire.len() + me.foundations.len();
        let (can_raze, can_deal) =
            (tokens >= numbers.raze_hand, me.goods.affords(numbers.deal_cost));
        for card in self.cards.kinds(me.faction, me.hand) {
            if me.goods.affords(card.cost) && u32::from(card.cost[Good::Location]) <= sites {
                add(Choice::Build(card.kind));
            }
            let can_cash = match card.deck() {
                Deck::Common => can_raze && !card.raze.is_empty(),
                Deck::Faction => can_deal && !card.deal.is_empty(),
            };
            if can_cash {
                add(Choice::Cash(card.kind));
            }
        }
    }
}
