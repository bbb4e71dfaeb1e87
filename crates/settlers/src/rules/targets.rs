//! Which cards a raid or a deed can be aimed at.

use super::{
    Activation, Card, Cards, Deck, Deed, Faction, Good, Goods, InlineVec, Kind, Loan, MAX_SHARED,
    MAX_STOLEN, Pile, Player, State, Target, Verb, Zone,
};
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

/// One copy of a card, and where it is.
#[derive(Clone, Copy)]
pub(crate) struct CardAt<'a> {
    pub(crate) card: &'a Card,
    /// The seat that holds it.
    pub(crate) seat: usize,
    pub(crate) place: Place,
}

/// A deed that the mover is about to do.
#[derive(Clone, Copy)]
pub(crate) struct DeedUse<'a> {
    /// The action location that has it.
    pub(crate) user: &'a Card,
    pub(crate) deed: &'a Deed,
    /// What the mover holds by then.
    pub(crate) goods: Goods,
}

/// Cards of one player to choose from, each kind once.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Candidates {
    faction: Faction,
    own: Pile,
    others: InlineVec<(Kind, Place), { MAX_SHARED + MAX_STOLEN }>,
}

impl Candidates {
    #[inline]
    pub(crate) fn of(faction: Faction, own: Pile) -> Self {
        Self { faction, own, others: InlineVec::default() }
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

    /// The same, as cards of `seat`.
    #[inline]
    pub(crate) fn at<'a>(&self, cards: &'a Cards, seat: usize) -> impl Iterator<Item = CardAt<'a>> {
        self.iter(cards).map(move |(card, place)| CardAt { card, seat, place })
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
        let own = Candidates::of(holder.faction, self.raidable(holder, tokens));
        own.with_loans(&self.cards, holder, |card, loan| {
            !card.raze.is_empty() && tokens >= self.raze_tokens(loan.guarded)
        })
    }

    #[inline(always)]
    pub(crate) fn can_raid(&self, holder: &Player, tokens: u8) -> bool {
        if holder.borrowed.is_empty() {
            !self.raidable(holder, tokens).is_empty()
        } else {
            !self.raid_targets(holder, tokens).is_empty()
        }
    }

    #[inline]
    fn raze_tokens(&self, is_guarded: bool) -> u8 {
        self.numbers.raze_rival + u8::from(is_guarded) * self.numbers.raze_guarded
    }

    /// The tokens that it takes to raze a location: the least guarded copy, unless it is borrowed.
    #[inline]
    pub(crate) fn raid_cost(&self, state: &State, target: CardAt) -> u8 {
        let holder = &state.players[target.seat];
        self.raze_tokens(match target.place {
            Place::Borrowed(index) => holder.borrowed[usize::from(index)].guarded,
            _ => !(holder.empire - holder.guarded).has(target.card.lane),
        })
    }

    /// The deed that has begun last, of the action location under way.
    pub(crate) fn current_deed(&self, state: &State) -> Option<DeedUse<'_>> {
        let acting = state.acting?;
        let user = &self.cards[acting.card];
        let deed = user.activation()?.deeds.get(usize::from(acting.begun).checked_sub(1)?)?;
        Some(DeedUse { user, deed, goods: state.mover().goods })
    }

    /// What a deed does to `card`: its own verb, unless the rules read a discarding as a razing.
    pub(crate) fn verb_for(&self, deed: &Deed, is_own: bool, card: &Card) -> Verb {
        let hits_location = !is_own && deed.rival.is_some_and(|rival| rival.zone == Zone::Empire);
        let razes = self.numbers.readings.discard_razes && hits_location && !card.raze.is_empty();
        if deed.verb == Verb::Discard && razes { Verb::Raze } else { deed.verb }
    }

    /// Whether the mover, who can pay the named goods, can do the rest of what `user` asks.
    pub(crate) fn can_complete(&self, state: &State, user: &Card) -> bool {
        let Some(Activation { cost, resources, deeds, .. }) = user.activation() else {
            return false;
        };
        let goods = state.mover().goods.after(*cost);
        goods.only(&Good::RESOURCES_OR_GOLD).count() >= u32::from(*resources)
            && deeds.iter().all(|deed| self.has_target(state, DeedUse { user, deed, goods }))
    }

    /// Whether the mover can do a deed.
    pub(crate) fn has_target(&self, state: &State, using: DeedUse) -> bool {
        if using.deed.verb == Verb::Sift {
            return self.can_draw_any(state);
        }
        !self.deed_targets(state, using, state.seat()).is_empty()
            || self.rivals(state).any(|(_, seat)| self.can_target(state, using, seat))
    }

    /// Whether a deed can be aimed at the rival in `seat`, whose hand may be hidden.
    pub(crate) fn can_target(&self, state: &State, using: DeedUse, seat: usize) -> bool {
        match using.deed.rival {
            Some(Target { zone: Zone::Hand, .. }) => state.players[seat].hand_size() > 0,
            _ => !self.deed_targets(state, using, seat).is_empty(),
        }
    }

    /// The cards of `seat` that the mover can choose for a deed.
    pub(crate) fn deed_targets(&self, state: &State, using: DeedUse, seat: usize) -> Candidates {
        let DeedUse { user, deed, goods } = using;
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
            Zone::Empire => self.rival_locations(state, holder, using),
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
        let own = match verb {
            Verb::Refresh if user.belongs_with(me.faction) => me.used[0] - me.blocked - user.lane,
            Verb::Refresh => me.used[0] - me.blocked,
            Verb::Raze | Verb::Copy => me.empire & self.cards.masks(me.faction).razeable,
            _ => me.empire,
        };
        Candidates::of(me.faction, own).with_loans(&self.cards, me, |card, loan| {
            verb == Verb::Refresh && loan.uses > 0 && !loan.blocked && card.kind != user.kind
        })
    }

    fn rival_locations(&self, state: &State, holder: &Player, using: DeedUse) -> Candidates {
        let me = state.mover();
        let masks = self.cards.masks(holder.faction);
        let own = |cards| Candidates::of(holder.faction, cards);
        let has_room_to_share = self.numbers.readings.marker_yields || !me.shared.is_full();
        match using.deed.verb {
            Verb::Raid => self.raid_targets(holder, using.goods[Good::Raze]),
            Verb::Raze | Verb::Copy => self.raid_targets(holder, u8::MAX),
            Verb::Block => self.all_ready(holder),
            Verb::Share if has_room_to_share && self.can_draw(state, Deck::Faction) => {
                own(holder.empire & masks.deals)
            }
            Verb::Borrow if !me.borrowed.is_full() => own(holder.empire - masks.banks),
            Verb::Share | Verb::Borrow => Candidates::default(),
            _ => own(holder.empire).with_loans(&self.cards, holder, |_, _| true),
        }
    }
}
