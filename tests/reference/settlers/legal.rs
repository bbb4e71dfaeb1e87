//! The legal moves.

use super::cards::{Ability, Card};
use super::goods::{Good, Goods};
use super::market::{Stand, Trade};
use super::moves::Move;
use super::state::{Game, Phase, Step};

/// What workers can fetch, in the order that one action has to follow.
const HIRES: [Good; 5] = [Good::CommonCard, Good::FactionCard, Good::Wood, Good::Stone, Good::Food];

impl<'a> Game<'a> {
    /// The moves of the current step, each once.
    pub fn moves(&self) -> Vec<Move<'a>> {
        if self.phase == Phase::Over {
            return Vec::new();
        }
        let player = self.mover();
        match self.step {
            Step::Draft => choices(self.offer.iter().copied()),
            Step::Act => self.actions(),
            Step::GiveUp { .. } => {
                let mut moves = choices(player.locations());
                moves.extend((!player.foundations.is_empty()).then_some(Move::Foundation));
                moves
            }
            Step::Guard => choices(self.guard_posts()),
            Step::Samurai | Step::FreeSamurai => choices(self.samurai_posts()),
            Step::Raid { target } => choices(self.prey(target)),
            Step::Hire { from } => self.hires(from).chain([Move::Done]).collect(),
            Step::Market { stake: 0 } => {
                let trades = self.trades(&self.open, player.goods).map(Move::Trade);
                let has_traded = self.open.len() < self.stands.len();
                trades.chain(has_traded.then_some(Move::Done)).collect()
            }
            Step::Market { .. } => choices(player.hand.iter().copied()),
            Step::Option => vec![Move::Option(0), Move::Option(1)],
            Step::Repeat => choices(player.locations().filter(|card| card.can_be_repeated())),
            Step::Loot => self.loots().collect(),
            Step::Pick(drawn) => choices(drawn),
            Step::Draw => {
                let common = self.common.can_draw().then_some(Move::DrawCommon);
                let faction = player.deck.can_draw().then_some(Move::DrawFaction);
                common.into_iter().chain(faction).collect()
            }
        }
    }

    fn actions(&self) -> Vec<Move<'a>> {
        let (rules, player) = (self.rules, self.mover());
        let mut moves = vec![Move::Pass];
        if player.actions >= rules.action_limit {
            return moves;
        }
        let holds = |count, good| player.goods.count(good) >= count;
        let mut allow = |mv, is_legal: bool| {
            if is_legal && !moves.contains(&mv) {
                moves.push(mv);
            }
        };
        let sites = player.empire.len() + player.foundations.len();
        for &card in &player.hand {
            let has_sites = sites >= card.cost.count(Good::Location);
            allow(Move::Build(card), has_sites && player.goods.can_pay(&card.cost));
            allow(
                Move::Deal(card),
                !card.deal.is_empty() && player.goods.can_pay(&rules.deal_cost),
            );
            let can_burn = card.is_common() && card.can_be_razed();
            allow(Move::Raze(card), can_burn && holds(rules.raze_hand, Good::Raze));
        }
        for location in &player.empire {
            if let Ability::Action { cost, .. } = &location.card.ability {
                let is_ready = location.has_use_left() && player.goods.can_pay(cost);
                allow(Move::Use(location.card), is_ready);
            }
        }
        for (rival, target) in self.active_rivals() {
            allow(Move::Raid { rival }, !rules.peaceful && self.prey(target).next().is_some());
        }
        let can_guard = !rules.peaceful && holds(1, Good::Defence);
        allow(Move::Guard, can_guard && self.guard_posts().next().is_some());
        let can_arm = player.faction.has_samurai && holds(rules.samurai_workers, Good::Worker);
        allow(Move::Samurai, can_arm && self.samurai_posts().next().is_some());
        allow(Move::Visit, self.can_visit());
        moves.extend(self.hires(None));
        moves
    }

    /// The rivals who have not passed: how far clockwise each one sits, and its seat.
    fn active_rivals(&self) -> impl Iterator<Item = (usize, usize)> {
        let rivals = (1..self.rules.seats).map(|rival| (rival, self.after(self.seat, rival)));
        rivals.filter(|&(_, seat)| !self.players[seat].passed)
    }

    fn guard_posts(&self) -> impl Iterator<Item = &'a Card> {
        let player = self.mover();
        let exposed = player.locations().filter(|card| card.is_common() && card.can_be_razed());
        exposed.filter(|card| player.has_unguarded(card))
    }

    fn samurai_posts(&self) -> impl Iterator<Item = &'a Card> {
        let player = self.mover();
        player.locations().filter(|card| !card.is_common() && player.has_unguarded(card))
    }

    /// The locations of `target` that the mover has the tokens to raze.
    fn prey(&self, target: usize) -> impl Iterator<Item = &'a Card> {
        let tokens = self.mover().goods.count(Good::Raze);
        let locations = self.players[target].locations();
        locations.filter(move |card| card.can_be_razed() && self.raid_cost(target, card) <= tokens)
    }

    pub(super) fn raid_cost(&self, target: usize, card: &Card) -> usize {
        let is_open = self.players[target].has_unguarded(card);
        self.rules.raze_rival + if is_open { 0 } else { self.rules.raze_guarded }
    }

    pub(super) fn hires(&self, from: Option<Good>) -> impl Iterator<Item = Move<'a>> {
        let has_workers = self.mover().goods.count(Good::Worker) >= self.rules.hire_workers;
        let is_available = |good| match good {
            Good::CommonCard => self.common.can_draw(),
            Good::FactionCard => self.mover().deck.can_draw(),
            _ => true,
        };
        let goods =
            HIRES.into_iter().skip_while(move |&good| from.is_some_and(|from| good != from));
        goods.filter(move |&good| has_workers && is_available(good)).map(Move::Hire)
    }

    fn loots(&self) -> impl Iterator<Item = Move<'a>> {
        self.active_rivals().flat_map(move |(rival, seat)| {
            let is_held = move |&good: &Good| self.players[seat].goods.count(good) > 0;
            Good::RESOURCES.into_iter().filter(is_held).map(move |good| Move::Loot { rival, good })
        })
    }

    fn can_visit(&self) -> bool {
        let (rules, player) = (self.rules, self.mover());
        let is_open = rules.market_round.is_none_or(|round| round == self.round);
        let has_entry = player.goods.count(Good::Worker) >= rules.entry_workers;
        if !is_open || !has_entry || !player.may_visit || player.visited {
            return false;
        }
        let mut goods = player.goods;
        goods.remove(rules.entry_workers, Good::Worker);
        self.trades(&self.stands, goods).next().is_some()
    }

    /// The trades at `stands` that `goods` and the mover's hand can pay for.
    pub(super) fn trades(&self, stands: &[Stand], goods: Goods) -> impl Iterator<Item = &'a Trade> {
        let hand = self.mover().hand.len();
        let held = move |good| if good == Good::Card { hand } else { goods.count(good) };
        let offered = self.rules.trades.iter().filter(|trade| stands.contains(&trade.stand));
        offered
            .filter(move |trade| trade.paid.iter().all(|&good| held(good) >= trade.price_in(good)))
    }
}

/// One `choose` for each different card.
fn choices<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Vec<Move<'a>> {
    let mut cards: Vec<&Card> = cards.into_iter().collect();
    cards.sort_by_key(|card| card.index);
    cards.dedup();
    cards.into_iter().map(Move::Choose).collect()
}
