//! Which cards a raid or a deed can be aimed at.

use super::card::{Card, Deck, Faction, Kind};
use super::cards::Cards;
use super::effect::{Activation, Deed, Target, Verb, Zone};
use super::few::Few;
use super::goods::{Good, Goods};
use super::pile::Pile;
use super::player::{Loan, MAX_SHARED, MAX_STOLEN, Player};
use super::state::State;
use crate::Settlers;

/// Where a player has a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Place {
    /// In one of the player's piles.
    #[default]
    Own,
    /// At this index of [`Player::borrowed`].
    Borrowed(u8),
    Stolen,
    Shared,
}

/// Cards of one player to choose from, each kind once.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Candidates {
    faction: Faction,
    own: Pile,
    others: Few<(Kind, Place), { MAX_SHARED + MAX_STOLEN }>,
}

impl Candidates {
    #[inline]
    pub(crate) fn of(faction: Faction, own: Pile) -> Self {
        Self { faction, own, others: Few::default() }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.own.is_empty() && self.others.is_empty()
    }

    /// Adds a card, unless its name already means another copy.
    fn add(&mut self, card: &Card, place: Place) {
        let is_own = card.belongs_with(self.faction) && self.own.has(card.lane);
        if !is_own && self.others.iter().all(|&(kind, _)| kind != card.kind) {
            self.others.push((card.kind, place));
        }
    }

    /// Adds the locations that `player` has borrowed and that pass `test`.
    #[inline]
    pub(crate) fn with_loans(
        mut self,
        cards: &Cards,
        player: &Player,
        test: impl Fn(&Card, &Loan) -> bool,
    ) -> Self {
        for (index, loan) in (0..).zip(player.borrowed.iter()) {
            if test(&cards[loan.card], loan) {
                self.add(&cards[loan.card], Place::Borrowed(index));
            }
        }
        self
    }

    #[inline]
    pub(crate) fn iter<'a>(&self, cards: &'a Cards) -> impl Iterator<Item = (&'a Card, Place)> {
        let own = cards.kinds(self.faction, self.own).map(|card| (card, Place::Own));
        own.chain(self.others.iter().map(|&(kind, place)| (&cards[kind], place)))
    }

    /// The copy that a candidate's name means.
    #[inline]
    pub(crate) fn place(&self, card: &Card) -> Place {
        let other = self.others.iter().find(|&&(kind, _)| kind == card.kind);
        other.map_or(Place::Own, |&(_, place)| place)
    }
}

impl Settlers {
    /// The own locations of `holder` that `tokens` raze tokens are enough for.
    #[inline(always)]
    fn raidable(&self, holder: &Player, tokens: u8) -> Pile {
        let razeable = holder.empire & self.cards.masks(holder.faction).razeable;
        match tokens.checked_sub(self.numbers.raze_rival) {
            None => Pile::EMPTY,
            Some(spare) if spare < self.numbers.raze_guarded => razeable - holder.guarded,
            Some(_) => razeable,
        }
    }

    /// The same, with the borrowed ones.
    #[inline]
    pub(crate) fn raid_targets(&self, holder: &Player, tokens: u8) -> Candidates {
        let is_paid = |loan: &Loan| {
            tokens >= self.numbers.raze_rival + u8::from(loan.guarded) * self.numbers.raze_guarded
        };
        Candidates::of(holder.faction, self.raidable(holder, tokens)).with_loans(
            &self.cards,
            holder,
            |card, loan| !card.raze.is_empty() && is_paid(loan),
        )
    }

    #[inline(always)]
    pub(crate) fn can_raid(&self, holder: &Player, tokens: u8) -> bool {
        if holder.borrowed.is_empty() {
            !self.raidable(holder, tokens).is_empty()
        } else {
            !self.raid_targets(holder, tokens).is_empty()
        }
    }

    /// The tokens that it takes to raze a location of `holder`: the least guarded copy, if own.
    #[inline]
    pub(crate) fn raid_cost(&self, holder: &Player, card: &Card, place: Place) -> u8 {
        let is_guarded = match place {
            Place::Borrowed(index) => holder.borrowed[usize::from(index)].guarded,
            _ => !(holder.empire - holder.guarded).has(card.lane),
        };
        self.numbers.raze_rival + if is_guarded { self.numbers.raze_guarded } else { 0 }
    }

    /// The action location under way, and its deed that has begun last.
    pub(crate) fn current_deed(&self, state: &State) -> Option<(&Card, &Deed)> {
        let acting = state.acting?;
        let card = &self.cards[acting.card];
        Some((card, card.activation()?.deeds.get(usize::from(acting.begun).checked_sub(1)?)?))
    }

    /// What a deed does to `card`: its own verb, unless the rules read a discarding as a razing.
    pub(crate) fn verb_for(&self, deed: &Deed, is_own: bool, card: &Card) -> Verb {
        let hits_location = !is_own && deed.rival.is_some_and(|rival| rival.zone == Zone::Empire);
        let razes = self.numbers.readings.discard_razes && hits_location && !card.raze.is_empty();
        if deed.verb == Verb::Discard && razes { Verb::Raze } else { deed.verb }
    }

    /// Whether the mover, who can pay the named goods, can do the rest of what `card` asks.
    pub(crate) fn can_complete(&self, state: &State, card: &Card, activation: &Activation) -> bool {
        let goods = state.mover().goods.after(activation.cost);
        goods.only(&Good::RESOURCES_OR_GOLD).count() >= activation.resources.into()
            && activation.deeds.iter().all(|deed| self.has_target(state, card, deed, goods))
    }

    /// Whether the mover, holding `goods`, can do a deed of the location `user`.
    pub(crate) fn has_target(&self, state: &State, user: &Card, deed: &Deed, goods: Goods) -> bool {
        if deed.verb == Verb::Sift {
            return state.can_draw_any();
        }
        !self.deed_targets(state, user, deed, goods, state.seat()).is_empty()
            || self.rivals(state).any(|(_, seat)| self.can_target(state, user, deed, goods, seat))
    }

    /// Whether the deed can be aimed at the rival in `seat`, whose hand may be hidden.
    pub(crate) fn can_target(
        &self,
        state: &State,
        user: &Card,
        deed: &Deed,
        goods: Goods,
        seat: usize,
    ) -> bool {
        match deed.rival {
            None => false,
            Some(Target { zone: Zone::Hand, .. }) => state.players[seat].hand_size() > 0,
            Some(_) => !self.deed_targets(state, user, deed, goods, seat).is_empty(),
        }
    }

    /// The cards of `seat` that the mover, holding `goods`, can choose for a deed of `user`.
    pub(crate) fn deed_targets(
        &self,
        state: &State,
        user: &Card,
        deed: &Deed,
        goods: Goods,
        seat: usize,
    ) -> Candidates {
        let is_own = seat == state.seat();
        let holder = &state.players[seat];
        let Some(Target { zone, deck }) = deed.target(is_own) else {
            return Candidates::default();
        };
        let all = match zone {
            Zone::Hand if is_own => self.hand_targets(holder, deed.verb, goods),
            Zone::Hand => Candidates::default(),
            Zone::Deals => self.deal_targets(state.mover(), holder, deed.verb, goods),
            Zone::Empire if is_own => self.own_locations(holder, user, deed.verb),
            Zone::Empire => self.rival_locations(state, holder, deed.verb, goods),
        };
        let Some(deck) = deck else { return all };
        let mut narrowed = Candidates::of(holder.faction, all.own & deck.cards());
        let others = all.others.iter().filter(|&&(kind, _)| self.cards[kind].deck() == deck);
        others.for_each(|&other| narrowed.others.push(other));
        narrowed
    }

    /// The cards among `cards` whose goods can be paid, whatever locations they cost.
    fn buildable(&self, faction: Faction, cards: Pile, goods: Goods) -> Pile {
        let paid = self.cards.kinds(faction, cards).filter(|card| goods.affords(card.cost));
        paid.fold(Pile::EMPTY, |all, card| all | (cards & card.lane))
    }

    fn hand_targets(&self, me: &Player, verb: Verb, goods: Goods) -> Candidates {
        let razeable = self.cards.masks(me.faction).razeable & self.numbers.razed_from_hand;
        let cards = match verb {
            Verb::Raid if goods[Good::Raze] < self.numbers.raze_hand => Pile::EMPTY,
            Verb::Raze | Verb::Raid => me.hand & razeable,
            Verb::Flatten => me.hand & Pile::COMMON,
            Verb::Build => self.buildable(me.faction, me.hand, goods),
            _ => me.hand,
        };
        Candidates::of(me.faction, cards)
    }

    fn deal_targets(&self, me: &Player, holder: &Player, verb: Verb, goods: Goods) -> Candidates {
        let has_room = !me.stolen.is_full();
        let own = match verb {
            Verb::Build => {
                return Candidates::of(me.faction, self.buildable(me.faction, me.deals, goods));
            }
            Verb::Steal if !has_room => Pile::EMPTY,
            _ => holder.deals,
        };
        let mut targets = Candidates::of(holder.faction, own);
        if verb != Verb::Steal {
            holder.shared.iter().for_each(|&kind| targets.add(&self.cards[kind], Place::Shared));
        }
        for card in holder.stolen.iter().map(|&kind| &self.cards[kind]) {
            if verb != Verb::Steal || has_room || card.belongs_with(me.faction) {
                targets.add(card, Place::Stolen);
            }
        }
        targets
    }

    fn own_locations(&self, me: &Player, user: &Card, verb: Verb) -> Candidates {
        let own = |cards| Candidates::of(me.faction, cards);
        match verb {
            Verb::Refresh => {
                let itself = if user.belongs_with(me.faction) { user.lane } else { Pile::EMPTY };
                own(me.used[0] - me.blocked - itself).with_loans(&self.cards, me, |card, loan| {
                    loan.uses > 0 && !loan.blocked && card.kind != user.kind
                })
            }
            Verb::Raze | Verb::Copy => own(me.empire & self.cards.masks(me.faction).razeable),
            _ => own(me.empire),
        }
    }

    fn rival_locations(
        &self,
        state: &State,
        holder: &Player,
        verb: Verb,
        goods: Goods,
    ) -> Candidates {
        let me = state.mover();
        let masks = self.cards.masks(holder.faction);
        let own = |cards| Candidates::of(holder.faction, cards);
        let has_room_to_share = self.numbers.readings.marker_yields || !me.shared.is_full();
        match verb {
            Verb::Raid => self.raid_targets(holder, goods[Good::Raze]),
            Verb::Raze | Verb::Copy => self.raid_targets(holder, u8::MAX),
            Verb::Block => own(self.ready(holder))
                .with_loans(&self.cards, holder, |card, loan| loan.uses < card.uses()),
            Verb::Share if has_room_to_share && state.can_draw(Deck::Faction) => {
                own(holder.empire & masks.deals)
            }
            Verb::Borrow if !me.borrowed.is_full() => own(holder.empire - masks.banks),
            Verb::Share | Verb::Borrow => Candidates::default(),
            _ => own(holder.empire).with_loans(&self.cards, holder, |_, _| true),
        }
    }
}
