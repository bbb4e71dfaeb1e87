//! Reads the `[pending]` table: an action or a production that is under way.

use innsight_core::Result;
use innsight_core::input::{Entry, Fields};

use super::cards::read_sizes;
use super::read::{Reader, items, read_goods};
use super::steps::{Context, STEPS};
use crate::rules::{
    Acting, Banked, Deck, Errand, Good, PICK_FROM, Phase, Stand, Stands, Step, Verb, Zone, language,
};

/// The keys for what else is under way.
const SHARED_KEYS: [&str; 5] = ["owed", "options", "using", "deed", "again"];

/// The table of one step.
struct Pending {
    name: &'static str,
    fields: Fields,
}

impl Pending {
    fn needs(&self, holds: bool, what: &str) -> Result<()> {
        match holds {
            true => Ok(()),
            false => Err(self.fields.error(format!("the step `{}` needs {what}", self.name))),
        }
    }
}

impl Reader<'_> {
    pub(super) fn pending(&mut self, entry: &Entry) -> Result<()> {
        let name = entry.peek("step").ok_or_else(|| entry.expected("a table with a `step`"))?;
        let (name, keys, context) = STEPS[name.choice(&STEPS.map(|step| step.0))?];
        let shared: &[&str] = if context == Context::Alone { &[] } else { &SHARED_KEYS };
        let pending = Pending { name, fields: entry.fields(&[&["step"], keys, shared].concat())? };
        let phase = self.state.phase;
        let in_production = phase == Phase::Production && context == Context::Any;
        let is_in_time = name == "turn" || phase == Phase::Action || in_production;
        pending.needs(is_in_time, "the action phase")?;
        let actor =
            if name == "discard" { self.rival(&pending, "actor")? } else { self.state.turn };
        self.loose_ends(&pending, actor.into())?;
        self.state.step = match name {
            "give-up" => self.give_up(&pending)?,
            "market" => self.market(&pending)?,
            "pay" | "target" | "select" | "take" | "discard" | "sift" | "keep" => {
                self.activation(&pending, actor)?
            }
            _ => self.plain_step(&pending)?,
        };
        if let Step::Owed(good) = self.state.step {
            let owed = &mut self.state.mover_mut().goods[good];
            *owed = (*owed).max(1);
        }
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
    fn loose_ends(&mut self, pending: &Pending, actor: usize) -> Result<()> {
        let fields = &pending.fields;
        let owed = fields.read("owed", |entry| read_goods(entry, &Good::OWED))?.unwrap_or_default();
        self.state.players[actor].goods += owed;
        let player = self.state.players[actor];
        for item in items(fields, "options") {
            let card = self.named(&item, |_| true)?;
            let state = &mut self.state;
            pending
                .needs(card.effect.has_choice(), "`options` that are locations with a choice")?;
            let mut loans = player.borrowed.iter().zip(&mut state.waiting_loans);
            if card.belongs_with(player.faction) && (player.empire - state.waiting).has(card.lane) {
                state.waiting.put(card.lane);
            } else {
                let loan = loans.find(|(loan, is_waiting)| loan.card == card.kind && !**is_waiting);
                pending.needs(loan.is_some(), "`options` that are locations of the empire")?;
                loan.into_iter().for_each(|(_, is_waiting)| *is_waiting = true);
            }
        }
        let location = |item: &Entry| {
            let is_held = |card: &_| self.game.holds(&player, card);
            let card = self.named(item, is_held)?;
            pending
                .needs(self.state.phase == Phase::Action, "the action phase to use a location")?;
            let problem = || item.error(format!("`{}` is not an action location", card.name));
            Ok((card, card.activation().ok_or_else(problem)?))
        };
        let again = fields.read("again", location)?;
        let using = fields.read("using", location)?;
        self.state.again = again.map(|(card, _)| card.kind);
        if let Some((card, activation)) = using {
            let deeds = activation.deeds.len() as u8;
            let usual = if pending.name == "pay" { 0 } else { deeds.min(1) };
            let begun = fields.read("deed", |deed| deed.whole(0..=deeds))?.unwrap_or(usual);
            self.state.acting = Some(Acting { card: card.kind, begun });
        }
        Ok(())
    }

    fn plain_step(&mut self, pending: &Pending) -> Result<Step> {
        let game = self.game;
        let fields = &pending.fields;
        let me = *self.state.mover();
        Ok(match pending.name {
            "guard" => {
                pending.needs(me.goods[Good::Defence] > 0, "a defence token")?;
                Step::Guard
            }
            "samurai" => {
                pending
                    .needs(game.numbers.board(me.faction).samurai, "a faction that has samurai")?;
                pending
                    .needs(me.goods[Good::Worker] >= game.numbers.samurai_workers, "a worker")?;
                Step::Enlist
            }
            "raid" => {
                pending.needs(!game.numbers.peaceful, "a game that is not `peaceful`")?;
                Step::Raid { target: self.rival(pending, "target")? }
            }
            "hire" => {
                let errands = Errand::ALL.map(|errand| errand.good().name());
                let from = fields.read("from", |from| language::choice(from, &errands))?;
                Step::Hire { from: from.map_or(Errand::FIRST, |from| Errand::ALL[from].onwards()) }
            }
            "option" => {
                let has_options = game.first_waiting(&self.state).is_some();
                pending.needs(has_options, "a location in `options`")?;
                Step::Option
            }
            "pick" => {
                self.drawn(pending, Some(Deck::Faction), [0, PICK_FROM])?;
                pending
                    .needs(self.drawn_count() == u32::from(PICK_FROM), "two cards in `drawn`")?;
                Step::Pick
            }
            "sell" => {
                self.state.lot = read_goods(fields.need("lot")?, Good::GAINED)?;
                self.state.price = fields.need("price")?.whole(1..=u8::MAX)?;
                pending.needs(!self.state.lot.is_empty(), "a good in the `lot`")?;
                Step::Sell
            }
            "bank" => {
                pending.needs(game.can_bank(&me, Banked::Cards), "a bank for cards")?;
                Step::Bank
            }
            "again" => {
                let is_usable = |kind| game.can_use(&self.state, &game.cards[kind]);
                let is_usable = self.state.again.is_some_and(is_usable);
                pending.needs(is_usable, "a location in `again` that can be used")?;
                Step::Again
            }
            "draw" => Step::Owed(Good::Card),
            "repeat" => Step::Owed(Good::Repeat),
            "loot" => Step::Owed(Good::Loot),
            "free-samurai" => Step::Owed(Good::Samurai),
            _ => Step::Turn,
        })
    }

    fn give_up(&mut self, pending: &Pending) -> Result<Step> {
        let card = self.take(pending.fields.need("card")?, self.state.seat(), None)?;
        let most = card.cost[Good::Location];
        pending.needs(most > 0, "a card that costs a location")?;
        let left = pending.fields.read("left", |left| left.whole(1..=most))?.unwrap_or(most);
        let me = self.state.mover();
        let sites = me.empire.len() + me.foundations.len() + self.foundations[self.state.seat()];
        pending.needs(sites >= left.into(), "enough locations or foundations to give up")?;
        Ok(Step::GiveUp { card: card.kind, left })
    }

    fn market(&mut self, pending: &Pending) -> Result<Step> {
        let stands = self.state.stands;
        let me = self.state.mover_mut();
        let open = pending.fields.read("open", Stands::read)?.flatten().unwrap_or(stands);
        pending.needs(stands.includes(open), "every `open` stand to be among `stands`")?;
        pending.needs(!me.barred, "access to the market")?;
        let most = self.game.market.wrestling_cost[Good::Card];
        let stake = pending.fields.read("stake", |stake| stake.whole(0..=most))?.unwrap_or(0);
        let has_wrestled = stands.has(Stand::Wrestling) && !open.has(Stand::Wrestling);
        pending.needs(stake == 0 || has_wrestled, "a used Wrestling stand for a `stake`")?;
        pending.needs(me.hand_size() >= stake.into(), "enough cards for the `stake`")?;
        me.visited = true;
        Ok(Step::Market { open, stake })
    }

    /// A step of the location that `using` names.
    fn activation(&mut self, pending: &Pending, actor: u8) -> Result<Step> {
        let game = self.game;
        let fields = &pending.fields;
        let user = self.state.acting.and_then(|acting| game.cards[acting.card].activation());
        pending.needs(user.is_some(), "an action location in `using`")?;
        if pending.name == "pay" {
            let most = user.map_or(0, |user| user.resources);
            pending.needs(most > 0, "a location that costs resources of any sort")?;
            let left = fields.read("left", |left| left.whole(1..=most))?.unwrap_or(most);
            let held = self.state.mover().goods.only(&Good::RESOURCES_OR_GOLD).count();
            pending.needs(held >= left.into(), "enough resources or gold")?;
            return Ok(Step::Pay { left });
        }
        let deed = game.current_deed(&self.state).map(|(_, deed)| deed);
        let verb = deed.map(|deed| deed.verb);
        let rival_zone = deed.and_then(|deed| deed.rival).map(|target| target.zone);
        let fits = |holds| pending.needs(holds, "a `deed` that has this step");
        Ok(match pending.name {
            "target" => {
                fits(verb.is_some_and(|verb| verb != Verb::Sift))?;
                Step::Target
            }
            "select" => {
                fits(rival_zone.is_some_and(|zone| zone != Zone::Hand))?;
                Step::Select { target: self.rival(pending, "target")? }
            }
            "take" => {
                fits(verb == Some(Verb::Copy))?;
                Step::Take { card: self.named(fields.need("card")?, |_| true)?.kind }
            }
            "discard" => {
                fits(rival_zone == Some(Zone::Hand))?;
                Step::Discard { actor }
            }
            name => {
                fits(verb == Some(Verb::Sift))?;
                self.drawn(pending, None, [0; 2])?;
                if name == "sift" {
                    pending.needs(
                        self.drawn_count() < PICK_FROM.into(),
                        "at most one card in `drawn`",
                    )?;
                    Step::Sift
                } else {
                    pending.needs(
                        self.drawn_count() == u32::from(PICK_FROM),
                        "two cards in `drawn`",
                    )?;
                    Step::Keep
                }
            }
        })
    }

    /// Reads `drawn`. If it is left out, so many cards of each deck are `unseen`.
    fn drawn(&mut self, pending: &Pending, deck: Option<Deck>, unseen: [u8; 2]) -> Result<()> {
        match pending.fields.get("drawn") {
            Some(sizes) if deck.is_none() && sizes.pairs().is_ok() => {
                self.state.unseen_drawn = read_sizes(sizes)?;
            }
            Some(list) => self.state.drawn = self.pile(list, self.state.seat(), deck)?,
            None => self.state.unseen_drawn = unseen,
        }
        Ok(())
    }

    fn drawn_count(&self) -> u32 {
        self.state.drawn.len() + self.state.unseen_drawn.into_iter().map(u32::from).sum::<u32>()
    }
}
