//! The legal moves.

use super::abilities::{Deposit, Offer};
use super::cards::Card;
use super::empire::Site;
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
                let mut moves = choices(player.empire.own_cards());
                if !player.foundations.is_empty() {
                    moves.push(Move::Foundation);
                }
                moves
            }
            Step::Guard => choices(self.guard_posts()),
            Step::Samurai | Step::FreeSamurai => choices(self.samurai_posts()),
            Step::Raid { target } => choices(self.prey(target)),
            Step::Hire { from } => self.hires(from).chain([Move::Done]).collect(),
            Step::Market { stake: 0 } => {
                let mut moves: Vec<_> =
                    self.trades(&self.open, player.goods).map(Move::Trade).collect();
                let has_traded = self.open.len() < self.stands.len();
                if has_traded {
                    moves.push(Move::Done);
                }
                moves
            }
            Step::Market { .. } | Step::Bank => choices(player.hand.iter().copied()),
            Step::Option => self.options(),
            Step::Repeat => choices(player.empire.cards().filter(|card| card.can_be_repeated())),
            Step::Loot => self.loots().collect(),
            Step::Pick(drawn) | Step::Keep(drawn) => choices(drawn),
            Step::Draw | Step::Sift(_) => self.draws(),
            Step::Promise | Step::Again => {
                let again = self.again.expect("a second use may follow");
                let mut moves = vec![Move::Use(again.card)];
                if !again.is_promised {
                    moves.push(Move::Done);
                }
                moves
            }
            Step::Swap => self.swaps().map(Move::Take).chain([Move::Done]).collect(),
            Step::Pay { .. } => {
                let held = Good::TENDER.into_iter().filter(|&good| player.goods.count(good) > 0);
                held.map(Move::Give).collect()
            }
            Step::Target(deed) => self.aims(self.source(), deed, &player.goods),
            Step::Select { deed, target: seat } | Step::Discard { deed, victim: seat } => {
                choices(self.targets(self.source(), deed, seat, &player.goods))
            }
            Step::Take(card) => player.goods_of(&card.raze).sorts().map(Move::Take).collect(),
            Step::Sell => self.lot.goods.sorts().map(Move::Give).chain([Move::Done]).collect(),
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
        let sites = player.empire.own.len() + player.foundations.len();
        for &card in &player.hand {
            let has_sites = sites >= card.cost.count(Good::Location);
            allow(Move::Build(card), has_sites && player.goods.can_pay(&card.cost));
            allow(
                Move::Deal(card),
                !card.deal.is_empty() && player.goods.can_pay(&rules.deal_cost),
            );
            let can_burn = self.can_raze_from_hand(card);
            allow(Move::Raze(card), can_burn && holds(rules.raze_hand, Good::Raze));
        }
        for card in player.empire.cards() {
            allow(Move::Use(card), self.can_use(card));
        }
        for (rival, target) in self.active_rivals() {
            allow(Move::Raid { rival }, !rules.peaceful && self.prey(target).next().is_some());
        }
        let can_guard = !rules.peaceful && holds(1, Good::Defence);
        allow(Move::Guard, can_guard && self.guard_posts().next().is_some());
        let can_arm = player.faction.has_samurai && holds(rules.samurai_workers, Good::Worker);
        allow(Move::Samurai, can_arm && self.samurai_posts().next().is_some());
        allow(Move::Visit, self.can_visit());
        allow(Move::Bank(Good::Card), self.can_bank(Deposit::Cards) && !player.hand.is_empty());
        if self.can_bank(Deposit::Resources) {
            for good in Good::RESOURCES {
                allow(Move::Bank(good), holds(1, good));
            }
        }
        moves.extend(self.hires(None));
        moves
    }

    pub(super) fn can_raze_from_hand(&self, card: &Card) -> bool {
        card.can_be_razed() && (card.is_common() || self.rules.faction_from_hand)
    }

    fn guard_posts(&self) -> impl Iterator<Item = &'a Card> {
        let empire = &self.mover().empire;
        let exposed = empire.own_cards().filter(|card| card.is_common() && card.can_be_razed());
        exposed.filter(|card| empire.has_unguarded(card))
    }

    fn samurai_posts(&self) -> impl Iterator<Item = &'a Card> {
        let empire = &self.mover().empire;
        empire.own_cards().filter(|card| !card.is_common() && empire.has_unguarded(card))
    }

    /// The locations of `target` that the mover has the tokens to raze.
    fn prey(&self, target: usize) -> impl Iterator<Item = &'a Card> {
        let sites = self.players[target].empire.sites();
        sites.filter(|site| self.can_raid(site, &self.mover().goods)).map(|site| site.card())
    }

    pub(super) fn can_raid(&self, site: &Site, goods: &Goods) -> bool {
        site.card().can_be_razed() && self.raid_cost(site) <= goods.count(Good::Raze)
    }

    pub(super) fn raid_cost(&self, site: &Site) -> usize {
        self.rules.raze_rival + if site.is_guarded { self.rules.raze_guarded } else { 0 }
    }

    /// The moves for the next location that waits; none if no option can be paid for.
    pub(super) fn options(&self) -> Vec<Move<'a>> {
        let player = self.mover();
        let offers = player.empire.next_waiting().expect("a location waits").card().offers();
        let can_pay = |offer: &Offer| offer.price.is_none_or(|price| player.goods.can_pay(&price));
        let mut moves: Vec<_> =
            (0..offers.len()).filter(|&at| can_pay(&offers[at])).map(Move::Option).collect();
        if !moves.is_empty() && offers.iter().any(|offer| offer.price.is_some()) {
            moves.push(Move::Done);
        }
        moves
    }

    pub(super) fn draws(&self) -> Vec<Move<'a>> {
        let mut moves = Vec::new();
        if self.common.can_draw() {
            moves.push(Move::DrawCommon);
        }
        if self.mover().deck.can_draw() {
            moves.push(Move::DrawFaction);
        }
        moves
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
        let may_visit = player.may_visit && !rules.abstainers.contains(&self.seat);
        if !is_open || !has_entry || !may_visit || player.visited {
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
pub(super) fn choices<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Vec<Move<'a>> {
    let mut cards: Vec<&Card> = cards.into_iter().collect();
    cards.sort_by_key(|card| card.index);
    cards.dedup();
    cards.into_iter().map(Move::Choose).collect()
}
