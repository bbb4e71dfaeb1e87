//! A person's saved game, and a position written out of any game.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::Result;
use crate::bots::BotSpec;
use crate::game::Table;
use crate::input::{Entry, Value, check_version, write_toml};
use crate::registry::{GameKind, GameState, POSITION_VERSION, Registry};
use crate::rules::Ruleset;
use crate::session::{Opponents, Session};

/// Format 1 holds only the rules that were changed. Format 2 holds them all.
const FORMAT_VERSION: u32 = 2;
const KEYS: [&str; 9] =
    ["format_version", "game", "table", "seed", "seat", "moves", "bots", "position", "rules"];

/// What `seat` sees, as a position file.
pub(crate) fn position_text(
    game: &dyn GameKind,
    state: &dyn GameState,
    seat: usize,
) -> Result<String> {
    let mut file = json!({"format_version": POSITION_VERSION, "game": game.name()});
    for (key, value) in state.position(seat).as_object().into_iter().flatten() {
        file[key] = value.clone();
    }
    let changes = state.rules().changes_from(&game.ruleset()?);
    if !changes.is_empty() {
        file["rules"] = changes.into();
    }
    Ok(write_toml(&file))
}

/// A game between a person and bots: the deal, and every real choice so far.
pub(crate) struct SavedGame {
    pub(crate) game: Arc<dyn GameKind>,
    pub(crate) table: &'static Table,
    pub(crate) seed: u64,
    /// The person's seat, which is also the lead seat.
    pub(crate) seat: usize,
    /// The bots in the other seats, in order.
    pub(crate) bots: Vec<BotSpec>,
    /// The keys of the position that it started from, if it did not start from a deal.
    position: Option<Entry>,
    pub(crate) session: Session,
}

impl SavedGame {
    /// A new deal. The table must allow one seat more than there are `bots`.
    pub(crate) fn new(
        game: Arc<dyn GameKind>,
        rules: &Ruleset,
        table: &'static Table,
        seed: u64,
        seat: usize,
        bots: Vec<BotSpec>,
    ) -> Result<Self> {
        let opening = game.table_for(rules, table.name, bots.len() + 1)?.dealt(seat, seed);
        Ok(Self { game, table, seed, seat, bots, position: None, session: Session::new(opening) })
    }

    /// The same players at `position`, whose gaps are sampled from the seed.
    pub(crate) fn starting_at(self, position: &Entry) -> Result<Self> {
        let opening = self.game.position(self.session.state().rules(), position, self.seed)?;
        if opening.seats() != self.bots.len() + 1 {
            let seats = opening.seats();
            return Err(position
                .error(format!("the position has {seats} seats, so it needs {} bots", seats - 1)));
        }
        Ok(Self { position: Some(position.clone()), session: Session::new(opening), ..self })
    }

    /// Whether a file is a saved game, and not a position.
    pub(crate) fn is_one(file: &Entry) -> bool {
        file.peek("moves").is_some()
    }

    pub(crate) fn read(registry: &Registry, path: &Path) -> Result<Self> {
        Self::from_entry(registry, &Entry::from_file(path)?)
    }

    /// The game as far as its moves go: up to its next real choice, or its end.
    pub(crate) fn from_entry(registry: &Registry, entry: &Entry) -> Result<Self> {
        check_version(entry, FORMAT_VERSION)?;
        let game = registry.game(entry.peek("game"))?;
        if !Self::is_one(entry) {
            return Err(entry.error("this is not a saved game: it has no `moves`"));
        }
        let file = entry.fields(&KEYS)?;
        let version = file.read("format_version", |version| version.whole(1..=FORMAT_VERSION))?;
        let mut rules = match version {
            None | Some(1) => game.format_1_ruleset()?,
            Some(_) => game.ruleset()?,
        };
        if let Some(stored) = file.get("rules") {
            rules.apply(&without_unchanged(stored, &rules)?)?;
        }
        let table = game.table(file.get("table"))?;
        let listed = file.get("bots").map(Entry::items).unwrap_or_default();
        if !table.seats.contains(&(listed.len() + 1)) {
            let problem =
                format!("the {} table cannot seat you and {} bots", table.name, listed.len());
            return Err(file.error(problem));
        }
        let bots: Vec<BotSpec> =
            listed.iter().map(|bot| read_bot(&*game, bot)).collect::<Result<_>>()?;
        let seed = file.need("seed")?.whole(0..=u64::MAX)?;
        let seat = file.need("seat")?.whole(0..=bots.len())?;
        let mut saved = Self::new(game, &rules, table, seed, seat, bots)?;
        if let Some(position) = file.get("position") {
            saved = saved.starting_at(position)?;
        }
        for name in file.need("moves")?.items() {
            saved.session.play_forced();
            let state = saved.session.state();
            if state.to_move().is_none() {
                return Err(name.error("there are moves after the end of the game"));
            }
            let mv = state.find_move(&name.text()?).map_err(|e| name.error(e))?;
            saved.session.play(mv)?;
        }
        saved.session.play_forced();
        Ok(saved)
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let state = self.session.state();
        let mut rules: serde_json::Map<String, Json> =
            state.rules().iter().map(|rule| (rule.key.clone(), rule.value.to_json())).collect();
        rules.extend(state.rules().changes_from(&self.game.ruleset()?));
        let mut file = json!({
            "format_version": FORMAT_VERSION,
            "game": self.game.name(),
            "table": self.table.name,
            // TOML's integers are signed, so a large seed is written as text.
            "seed": i64::try_from(self.seed).map_or_else(|_| self.seed.to_string().into(), Json::from),
            "seat": self.seat,
            "moves": self.session.decisions().map(|ply| state.notation(ply.mv)).collect::<Json>(),
            "bots": self.bots.iter().map(BotSpec::to_json).collect::<Json>(),
        });
        if let Some(position) = &self.position {
            file["position"] = position.to_json();
        }
        file["rules"] = rules.into();
        Ok(write_toml(&file))
    }

    pub(crate) fn opponents(&self) -> Result<Opponents> {
        Opponents::new(self.session.state(), &self.bots, self.seat, self.seed)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.bots.iter().map(|bot| bot.name.clone()).collect();
        names.insert(self.seat, "You".into());
        names
    }
}

/// A saved game keeps no copy of a shipped file, such as a network. If an upgrade has replaced it,
/// the bot goes on with the new one.
fn read_bot(game: &(dyn GameKind + 'static), entry: &Entry) -> Result<BotSpec> {
    let mut bot = game.bot(entry)?;
    let BotSpec { assets, params, .. } = &mut bot;
    assets.retain(|asset| params.peek(&asset.param).is_some());
    if let Some(kind) = game.kind(&bot.kind) {
        kind.pin(&mut bot)?;
    }
    Ok(bot)
}

/// The `stored` rules that differ from `rules`. The others keep their provenance.
fn without_unchanged(stored: &Entry, rules: &Ruleset) -> Result<Entry> {
    let differs = |(key, value): &&(String, Entry)| {
        rules.rule(key).is_none_or(|rule| rule.value.to_string() != value.to_string())
    };
    Ok(stored.with(Value::Table(stored.pairs()?.iter().filter(differs).cloned().collect())))
}
