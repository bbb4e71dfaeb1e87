//! The `[pending]` table: an action or a production that is under way.

use serde_json::{Value as Json, json};

use super::super::Settlers;
use super::super::card::{Deck, Effect};
use super::super::choice::ERRANDS;
use super::super::goods::Good;
use super::super::language;
use super::super::market::{Stands, WRESTLING};
use super::super::state::{PICK_FROM, Phase, State, Step};
use super::read::{Reader, read_goods};
use super::write::{add_given, names, supply};
use crate::Result;
use crate::input::Entry;

/// Each step's name, and its own keys.
const STEPS: [(&str, &[&str]); 13] = [
    ("turn", &[]),
    ("give-up", &["card", "left"]),
    ("guard", &[]),
    ("samurai", &[]),
    ("raid", &["target"]),
    ("hire", &["from"]),
    ("market", &["open", "stake"]),
    ("option", &["owed", "options"]),
    ("pick", &["owed", "drawn"]),
    ("draw", &["owed"]),
    ("repeat", &["owed"]),
    ("loot", &["owed"]),
    ("free-samurai", &["owed"]),
];

pub(in super::super) fn step_number(step: Step) -> usize {
    match step {
        Step::Turn => 0,
        Step::GiveUp { .. } => 1,
        Step::Guard => 2,
        Step::Enlist => 3,
        Step::Raid { .. } => 4,
        Step::Hire { .. } => 5,
        Step::Market { .. } => 6,
        Step::Either => 7,
        Step::Pick => 8,
        Step::Owed(Good::Repeat) => 10,
        Step::Owed(Good::Loot) => 11,
        Step::Owed(Good::Samurai) => 12,
        Step::Owed(_) => 9,
    }
}

pub(super) fn write(game: &Settlers, state: &State, sees_drawn: bool) -> Json {
    let me = state.mover();
    let mut table = json!({ "step": STEPS[step_number(state.step)].0 });
    match state.step {
        Step::Turn => return json!({}),
        Step::GiveUp { card, left } => {
            add_given(&mut table, [("card", json!(game.cards[card].name)), ("left", left.into())]);
        }
        Step::Raid { target } => table["target"] = target.into(),
        Step::Hire { from: from @ 1.. } => table["from"] = ERRANDS[usize::from(from)].name().into(),
        Step::Market { open, stake } => {
            table["open"] = open.names().into();
            add_given(&mut table, [("stake", stake.into())]);
        }
        Step::Pick if sees_drawn => table["drawn"] = names(game, me.faction, state.drawn).into(),
        _ => {}
    }
    let owed = supply(me.goods.only(&Good::OWED));
    add_given(
        &mut table,
        [("owed", owed.into()), ("options", names(game, me.faction, state.either).into())],
    );
    table
}

impl Reader<'_> {
    pub(super) fn pending(&mut self, entry: &Entry) -> Result<()> {
        let (game, seat) = (self.game, self.state.seat());
        let name = entry.peek("step").ok_or_else(|| entry.expected("a table with a `step`"))?;
        let (name, keys) = STEPS[name.choice(&STEPS.map(|step| step.0))?];
        let fields = entry.fields(&[&["step"], keys].concat())?;
        let must = |holds: bool, what: &str| match holds {
            true => Ok(()),
            false => Err(entry.error(format!("the step `{name}` needs {what}"))),
        };
        let owed = fields.read("owed", |entry| read_goods(entry, &Good::OWED))?.unwrap_or_default();
        self.state.mover_mut().goods = self.state.mover().goods + owed;
        let me = *self.state.mover();
        let phase = self.state.phase;
        let in_production = phase == Phase::Production && keys.contains(&"owed");
        must(name == "turn" || phase == Phase::Action || in_production, "the action phase")?;
        self.state.step = match name {
            "give-up" => {
                let card = self.card(fields.need("card")?, me.faction, None)?;
                self.remove(fields.need("card")?, seat, card)?;
                let most = card.cost[Good::Location];
                must(most > 0, "a card that costs a location")?;
                let left = fields.read("left", |left| left.whole(1..=most))?.unwrap_or(most);
                let sites = me.empire.len() + me.foundations.len();
                must(sites >= left.into(), "enough locations or foundations to give up")?;
                Step::GiveUp { card: card.kind, left }
            }
            "guard" => {
                must(me.goods[Good::Defence] > 0, "a defence token")?;
                Step::Guard
            }
            "samurai" => {
                must(game.numbers.board(me.faction).samurai, "a faction that has samurai")?;
                must(me.goods[Good::Worker] >= game.numbers.samurai_workers, "a worker")?;
                Step::Enlist
            }
            "raid" => {
                let target = fields.need("target")?.whole(0..=game.seats - 1)?;
                must(
                    target != seat && !self.state.players[target].passed,
                    "a rival who has not passed",
                )?;
                Step::Raid { target: target as u8 }
            }
            "hire" => {
                let errands = ERRANDS.map(Good::name);
                let from = fields.read("from", |from| language::choice(from, &errands))?;
                Step::Hire {
                    from: from.filter(|&from| from >= Deck::BOTH.len()).unwrap_or(0) as u8,
                }
            }
            "market" => {
                let stands = self.state.stands;
                let open = fields.read("open", Stands::read)?.flatten().unwrap_or(stands);
                must(stands.includes(open), "every `open` stand to be among `stands`")?;
                must(!me.barred, "access to the market")?;
                let most = game.market.wrestling_cost[Good::Card];
                let stake = fields.read("stake", |stake| stake.whole(0..=most))?.unwrap_or(0);
                let has_wrestled = stands.has(WRESTLING) && !open.has(WRESTLING);
                must(stake == 0 || has_wrestled, "a used Wrestling stand for a `stake`")?;
                must(me.hand_size() >= stake.into(), "enough cards for the `stake`")?;
                self.state.mover_mut().visited = true;
                Step::Market { open, stake }
            }
            "option" => {
                for item in fields.need("options")?.list() {
                    let card = self.card(&item, me.faction, None)?;
                    let is_waiting = (me.empire - self.state.either).has(card.lane);
                    let has_two = matches!(card.effect, Effect::Either(_));
                    must(
                        is_waiting && has_two,
                        "locations of the empire that produce one of two gains",
                    )?;
                    self.state.either.put(card.lane);
                }
                must(!self.state.either.is_empty(), "a location in `options`")?;
                Step::Either
            }
            "pick" => {
                if let Some(drawn) = fields.get("drawn") {
                    self.state.drawn = self.pile(drawn, seat, Some(Deck::Faction))?;
                    must(self.state.drawn.len() == u32::from(PICK_FROM), "two cards in `drawn`")?;
                }
                Step::Pick
            }
            "draw" => Step::Owed(Good::Card),
            "repeat" => Step::Owed(Good::Repeat),
            "loot" => Step::Owed(Good::Loot),
            "free-samurai" => Step::Owed(Good::Samurai),
            _ => Step::Turn,
        };
        if let Step::Owed(good) = self.state.step {
            self.state.mover_mut().goods[good] = me.goods[good].max(1);
        }
        Ok(())
    }
}
