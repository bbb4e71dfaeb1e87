//! Reads the `[pending]` table: an action or a production that is under way.

use std::mem::replace;

use innsight_core::Result;
use innsight_core::input::{Entry, Fields};
use strum::VariantArray;

use super::cards::{read_sizes, refuse};
use super::read::{Reader, count, items, read_goods};
use crate::rules::StepKind::{
    self, Again, Bank, Discard, GiveUp, Guard, Hire, Keep, Market, Pay, Pick, Raid, Samurai,
    Select, Sell, Sift, Swap, Take, Target, Turn,
};
use crate::rules::{
    Acting, BankKind, Card, Deck, DeedUse, Errand, Good, OWED_STEPS, PICK_FROM, Phase, Player,
    Stand, TurnStep, Verb, Zone, language, read_stands,
};

/// The keys for what else is under way.
const SHARED_KEYS: [&str; 7] = ["owed", "options", "using", "deed", "again", "promised", "paid"];

/// The keys that describe a step itself.
fn own_keys(kind: StepKind) -> &'static [&'static str] {
    match kind {
        GiveUp => &["card", "left", "paid"],
        Raid | Select => &["target"],
        Hire => &["from"],
        Market => &["open", "stake"],
        Pick | Sift | Keep => &["drawn"],
        Pay => &["left"],
        Take => &["card"],
        Discard => &["actor"],
        Sell => &["lot", "price"],
        _ => &[],
    }
}

/// The table of one step.
struct Pending {
    kind: StepKind,
    fields: Fields,
}

impl Pending {
    fn needs(&self, holds: bool, what: &str) -> Result<()> {
        let problem = format!("the step `{}` needs {what}", self.kind.as_ref());
        if holds { Ok(()) } else { Err(self.fields.error(problem)) }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn pending(&mut self, entry: &Entry) -> Result<()> {
        let name = entry.peek("step").ok_or_else(|| entry.expected("a table with a `step`"))?;
        let kind = StepKind::VARIANTS[name.choice(StepKind::VARIANTS)?];
        // In a basic action, nothing else can be under way.
        let is_basic =
            matches!(kind, Turn | GiveUp | Guard | Samurai | Raid | Hire | Market | Bank);
        let shared: &[&str] = if is_basic { &[] } else { &SHARED_KEYS };
        let fields = entry.fields(&[&["step"], own_keys(kind), shared].concat())?;
        let pending = Pending { kind, fields };
        let owed = OWED_STEPS.into_iter().find(|&(_, step)| StepKind::from(step) == kind);
        let is_in_time = match self.state.phase {
            Phase::Action => true,
            Phase::Production => {
                owed.is_some() || matches!(kind, Turn | Sell | Swap | StepKind::Option)
            }
            _ => kind == Turn,
        };
        pending.needs(is_in_time, "the action phase")?;
        let actor = if kind == Discard { self.rival(&pending, "actor")? } else { self.state.turn };
        self.shared_keys(&pending, actor.into())?;
        self.state.step = match (kind, owed) {
            (GiveUp, _) => self.give_up(&pending)?,
            (Market, _) => self.market(&pending)?,
            (Pay | Target | Select | Take | Discard | Sift | Keep, _) => {
                self.activation(&pending, actor)?
            }
            // A pick that has been drawn no longer counts as owed.
            (_, Some((good, step))) if kind != Pick => {
                let count = &mut self.state.mover_mut().goods[good];
                *count = (*count).max(1);
                step
            }
            _ => self.plain_step(&pending)?,
        };
        Ok(())
    }

    /// The seat under `key`, which must be that of a rival of the mover who has not passed.
    fn rival(&self, pending: &Pending, key: &str) -> Result<u8> {
        let seat = pending.fields.need(key)?.whole(0..=self.game.seats - 1)?;
        let is_rival = self.game.rivals(&self.state).any(|(_, rival)| rival == seat);
        pending.needs(is_rival, "a rival who has not passed")?;
        Ok(seat as u8)
    }

    /// Reads the [`SHARED_KEYS`].
    fn shared_keys(&mut self, pending: &Pending, actor: usize) -> Result<()> {
        let fields = &pending.fields;
        let owed = fields.read("owed", |entry| read_goods(entry, &Good::OWED))?.unwrap_or_default();
        self.state.players[actor].goods += owed;
        let player = self.state.players[actor];
        for item in items(fields, "options") {
            let card = self.named(&item, |_| true)?;
            pending
                .needs(card.effect.has_choice(), "`options` that are locations with a choice")?;
            let is_held = self.add_waiting(&player, card);
            pending.needs(is_held, "`options` that are locations of the empire")?;
        }
        let again = fields.read("again", |item| self.action_location(pending, &player, item))?;
        let using = fields.read("using", |item| self.action_location(pending, &player, item))?;
        self.state.again = again.map(|card| card.kind);
        self.state.is_promised =
            fields.read("promised", Entry::flag)? == Some(true) && again.is_some();
        let paid = fields.read("paid", |paid| read_goods(paid, &Good::RESOURCES_OR_GOLD))?;
        self.state.paid = paid.unwrap_or_default();
        if let Some(card) = using {
            let deeds = card.activation().map_or(0, |activation| activation.deeds.len() as u8);
            let usual = if matches!(pending.kind, Pay | Again | Swap) { 0 } else { deeds.min(1) };
            let begun = fields.read("deed", |deed| deed.whole(0..=deeds))?.unwrap_or(usual);
            self.state.acting = Some(Acting { card: card.kind, begun });
        }
        Ok(())
    }

    /// Makes one more of the actor's copies of `card` wait for a choice, and says if there is one.
    fn add_waiting(&mut self, actor: &Player, card: &Card) -> bool {
        let state = &mut self.state;
        if card.belongs_with(actor.faction) && (actor.empire - state.waiting).has(card.lane) {
            state.waiting.put(card.lane);
            return true;
        }
        let mut loans = actor.borrowed.iter().zip(&mut state.waiting_loans);
        loans.any(|(loan, is_waiting)| loan.card == card.kind && !replace(is_waiting, true))
    }

    fn action_location(&self, pending: &Pending, actor: &Player, item: &Entry) -> Result<&'a Card> {
        let card = self.named(item, |card| self.game.holds(actor, card))?;
        pending.needs(self.state.phase == Phase::Action, "the action phase to use a location")?;
        if card.uses() > 0 { Ok(card) } else { refuse(item, card, "is not an action location") }
    }

    fn plain_step(&mut self, pending: &Pending) -> Result<TurnStep> {
        let game = self.game;
        let numbers = &game.numbers;
        let fields = &pending.fields;
        let me = *self.state.mover();
        Ok(match pending.kind {
            Guard => {
                pending.needs(me.goods[Good::Defence] > 0, "a defence token")?;
                TurnStep::Guard
            }
            Samurai => {
                pending.needs(numbers.board(me.faction).samurai, "a faction that has samurai")?;
                pending.needs(me.goods[Good::Worker] >= numbers.samurai_workers, "a worker")?;
                TurnStep::Samurai
            }
            Raid => {
                pending.needs(!numbers.peaceful, "a game that is not `peaceful`")?;
                TurnStep::Raid { target: self.rival(pending, "target")? }
            }
            Hire => {
                let errands = Errand::ALL.map(Errand::good);
                let from = fields.read("from", |from| language::choice(from, &errands))?;
                TurnStep::Hire { from: Errand::ALL[from.unwrap_or(0)].onwards() }
            }
            StepKind::Option => {
                let has_options = game.first_waiting(&self.state).is_some();
                pending.needs(has_options, "a location in `options`")?;
                TurnStep::Option
            }
            Pick => {
                let drawn = self.drawn(pending, Some(Deck::Faction))?;
                pending.needs(drawn == u32::from(PICK_FROM), "two cards in `drawn`")?;
                TurnStep::Pick
            }
            Sell => {
                self.state.lot = read_goods(fields.need("lot")?, Good::GAINED)?;
                self.state.price = fields.need("price")?.whole(1..=u8::MAX)?;
                pending.needs(!self.state.lot.is_empty(), "a good in the `lot`")?;
                TurnStep::Sell
            }
            Bank => {
                pending.needs(game.can_bank(&me, BankKind::Cards), "a bank for cards")?;
                TurnStep::Bank
            }
            Again => {
                let again = self.state.again.map(|kind| &game.cards[kind]);
                let is_usable = again.is_some_and(|card| game.can_use(&self.state, card));
                pending.needs(is_usable, "a location in `again` that can be used")?;
                let has_begun = self.state.acting.is_some_and(|acting| {
                    acting.begun > 0 || Some(acting.card) != self.state.again
                });
                pending.needs(!has_begun, "the same location in `using`, with no `deed` begun")?;
                let user = again.and_then(Card::activation).filter(|_| self.state.acting.is_some());
                let held = me.goods.only(&Good::RESOURCES_OR_GOLD).count();
                pending.needs(
                    user.is_none_or(|user| held >= user.resources.into()),
                    "enough resources or gold",
                )?;
                TurnStep::Again
            }
            Swap => {
                let has_choice = !game.swappable(&self.state).is_empty();
                pending
                    .needs(has_choice, "gold, and a resource in `paid` that is stored or banked")?;
                TurnStep::Swap
            }
            _ => TurnStep::Turn,
        })
    }

    fn give_up(&mut self, pending: &Pending) -> Result<TurnStep> {
        let card = self.take(pending.fields.need("card")?, self.state.seat(), None)?;
        let most = card.cost[Good::Location];
        pending.needs(most > 0, "a card that costs a location")?;
        let left = pending.fields.read("left", |left| left.whole(1..=most))?.unwrap_or(most);
        let sites = self.state.mover().sites() + self.foundations[self.state.seat()];
        pending.needs(sites >= left.into(), "enough locations or foundations to give up")?;
        Ok(TurnStep::GiveUp { card: card.kind, left })
    }

    fn market(&mut self, pending: &Pending) -> Result<TurnStep> {
        let stands = self.state.stands;
        let me = self.state.mover_mut();
        let open = pending.fields.read("open", read_stands)?.flatten().unwrap_or(stands);
        pending.needs(stands.is_superset(open), "every `open` stand to be among `stands`")?;
        pending.needs(!me.barred, "access to the market")?;
        let most = self.game.market.wrestling_cost[Good::Card];
        let stake = count(&pending.fields, "stake", most)?;
        let has_wrestled = stands.contains(Stand::Wrestling) && !open.contains(Stand::Wrestling);
        pending.needs(stake == 0 || has_wrestled, "a used Wrestling stand for a `stake`")?;
        pending.needs(me.hand_size() >= stake.into(), "enough cards for the `stake`")?;
        me.visited = true;
        Ok(TurnStep::Market { open, stake })
    }

    /// A step of the location that `using` names.
    fn activation(&mut self, pending: &Pending, actor: u8) -> Result<TurnStep> {
        let game = self.game;
        let fields = &pending.fields;
        let user = self.state.acting.and_then(|acting| game.cards[acting.card].activation());
        pending.needs(user.is_some(), "an action location in `using`")?;
        if pending.kind == Pay {
            let most = user.map_or(0, |user| user.resources);
            pending.needs(most > 0, "a location that costs resources of any sort")?;
            let left = fields.read("left", |left| left.whole(1..=most))?.unwrap_or(most);
            let held = self.state.mover().goods.only(&Good::RESOURCES_OR_GOLD).count();
            pending.needs(held >= left.into(), "enough resources or gold")?;
            return Ok(TurnStep::Pay { left });
        }
        let has_step =
            game.current_deed(&self.state).is_some_and(|DeedUse { deed, .. }| match pending.kind {
                Target => deed.verb != Verb::Sift,
                Select => matches!(deed.zone(false), Some(Zone::Empire | Zone::Deals)),
                Take => deed.verb == Verb::Copy,
                Discard => deed.zone(false) == Some(Zone::Hand),
                _ => deed.verb == Verb::Sift,
            });
        pending.needs(has_step, "a `deed` that has this step")?;
        let drawn = self.drawn(pending, None)?;
        Ok(match pending.kind {
            Select => TurnStep::Select { target: self.rival(pending, "target")? },
            Take => TurnStep::Take { card: self.named(fields.need("card")?, |_| true)?.kind },
            Discard => TurnStep::Discard { actor },
            Sift => {
                pending.needs(drawn < u32::from(PICK_FROM), "at most one card in `drawn`")?;
                TurnStep::Sift
            }
            Keep => {
                pending.needs(drawn == u32::from(PICK_FROM), "two cards in `drawn`")?;
                TurnStep::Keep
            }
            _ => TurnStep::Target,
        })
    }

    /// Reads and counts `drawn`. A pick is from one `deck`, and is hidden if it is left out.
    fn drawn(&mut self, pending: &Pending, deck: Option<Deck>) -> Result<u32> {
        let fields = &pending.fields;
        match (fields.get("drawn"), deck) {
            (Some(sizes), None) if sizes.pairs().is_ok() => {
                self.state.unseen_drawn = read_sizes(sizes)?
            }
            (None, Some(deck)) => self.state.unseen_drawn[deck as usize] = PICK_FROM,
            _ => self.state.drawn = self.listed(fields, "drawn", self.state.seat(), deck)?,
        }
        Ok(self.state.drawn.len() + self.state.unseen_drawn.into_iter().map(u32::from).sum::<u32>())
    }
}
