//! A person's game in a file: one against bots, or a real one that is followed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use innsight_core::game::Table;
use innsight_core::input::{Entry, Fields, Value, check_version, write_toml};
use innsight_core::rules::Ruleset;
use innsight_core::{Error, ErrorKind, Result, limits};
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::GameState;
use innsight_engine::session::{Chance, Opponents, Placement, Session, Step};
use serde_json::{Value as Json, json};

use crate::catalog::{Catalog, ListedGame, POSITION_VERSION};
use crate::migrate;

const FORMAT_VERSION: u32 = 3;
const KEYS: [&str; 12] = [
    "format_version",
    "game",
    "followed",
    "table",
    "seats",
    "seed",
    "seat",
    "moves",
    "bots",
    "position",
    "note",
    "rules",
];

/// What `seat` sees, as a position file.
pub fn position_text(state: &dyn GameState, seat: usize) -> Result<String> {
    let game = state.kind();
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

/// Who sits at a person's table.
pub enum Rivals {
    /// The bots in the other seats, in order.
    Bots(Vec<BotSpec>),
    /// So many people at a real table, whose moves and draws the person enters.
    People(usize),
}

/// How a person's game begins.
pub struct NewGame {
    pub game: Arc<ListedGame>,
    pub rules: Ruleset,
    pub table: &'static Table,
    pub seed: u64,
    /// The person's seat, which is also the lead seat.
    pub seat: usize,
    pub rivals: Rivals,
    /// The keys of a position to start from, and what the list of moves says about it.
    pub position: Option<(Entry, String)>,
}

/// A person's game, with its whole record.
pub struct SavedGame {
    pub game: Arc<ListedGame>,
    pub table: &'static Table,
    seed: u64,
    /// The person's seat as the game began.
    first_seat: usize,
    /// Empty in a followed game.
    pub bots: Vec<BotSpec>,
    pub session: Session,
    /// The steps of the record that began the game.
    start: usize,
}

impl NewGame {
    /// The players, the person among them.
    pub fn seats(&self) -> usize {
        match &self.rivals {
            Rivals::Bots(bots) => bots.len() + 1,
            Rivals::People(count) => count + 1,
        }
    }

    /// The game at its first decision or draw.
    pub fn begin(self) -> Result<SavedGame> {
        let seats = self.seats();
        let Self { game, rules, table, seed, seat, rivals, position } = self;
        let (bots, first) = match rivals {
            Rivals::Bots(bots) => (bots, Step::Deal { lead: seat, seed }),
            Rivals::People(_) => (Vec::new(), Step::Chance(Chance::Followed { seat })),
        };
        let is_followed = matches!(first, Step::Chance(_));
        let mut session = Session::from_steps(game.table_for(&rules, table.name, seats)?, [first])?;
        match position {
            Some((position, note)) => {
                session.take(Step::position(position.clone(), seed, &note))?;
                let found = session.state().seats();
                if !is_followed && found != seats {
                    let problem = format!("it has {found} seats, so it needs {} bots", found - 1);
                    return Err(position.error(problem));
                }
            }
            None if is_followed => session.take(Step::SetUp { lead: seat })?,
            None => {}
        }
        let start = session.record().steps().len();
        session.play_forced();
        Ok(SavedGame { game, table, seed, first_seat: seat, bots, session, start })
    }
}

impl SavedGame {
    /// Whether a file is a saved game, and not a position.
    pub fn is_one(file: &Entry) -> bool {
        file.peek("moves").or(file.peek("taps")).is_some()
    }

    /// Whether a file is a followed game.
    pub fn is_followed_file(file: &Entry) -> bool {
        migrate::followed_game(file).is_ok_and(|file| {
            file.peek("followed").is_some_and(|followed| followed.flag() == Ok(true))
        })
    }

    pub fn read(catalog: &Catalog, path: &Path) -> Result<Self> {
        Self::from_entry(catalog, &Entry::from_file(path)?)
    }

    /// The game as far as its moves go: up to its next decision or draw, or its end.
    pub fn from_entry(catalog: &Catalog, entry: &Entry) -> Result<Self> {
        check_version(entry, FORMAT_VERSION)?;
        let game = catalog.game(entry.peek("game"))?;
        if !Self::is_one(entry) {
            return Err(entry.error("this is not a saved game: it has no `moves`"));
        }
        let file = migrate::followed_game(entry)?.fields(&KEYS)?;
        let mut saved = read_start(game, &file)?.begin()?;
        for item in file.need("moves")?.items() {
            saved.enter(&item).map_err(|error| item.locate(error))?;
            saved.session.play_forced();
        }
        Ok(saved)
    }

    /// Takes one item of the file's `moves`.
    fn enter(&mut self, item: &Entry) -> Result<()> {
        if !self.is_followed() || item.pairs().is_err() {
            if self.session.state().to_move().is_none() {
                let error = item.error("there are moves after the end of the game");
                return Err(error.with_kind(ErrorKind::IllegalMove));
            }
            return self.session.play(self.session.find_move(&item.text()?)?);
        }
        let fields = item.fields(&["draw", "position", "note", "rules"])?;
        match fields.get("position") {
            Some(position) => {
                let note = fields.read("note", Entry::text)?.unwrap_or_default();
                let rules = fields.get("rules").map(Entry::pairs).transpose()?.unwrap_or_default();
                let rules = rules.iter().map(|(key, value)| (key.clone(), value.to_string()));
                let placement = self.placement(position.clone(), &note, rules.collect());
                self.session.take(Step::Position(placement.into()))
            }
            None => self.session.take(Step::Draw(fields.need("draw")?.parse()?)),
        }
    }

    /// A correction of a followed game: another `position`, and perhaps other `rules` from there on.
    pub fn placement(
        &self,
        position: Entry,
        note: &str,
        rules: BTreeMap<String, String>,
    ) -> Placement {
        let note = note.chars().take(limits::NAME_CHARS).collect();
        Placement { position, seed: self.seed, note, rules }
    }

    /// The file's text: JSON if its `name` ends so, and otherwise TOML.
    pub fn to_text(&self, name: &Path) -> Result<String> {
        let state = self.session.state();
        let mut file = json!({
            "format_version": FORMAT_VERSION,
            "game": self.game.name(),
            "table": self.table.name,
            // TOML's integers are signed, so a large seed is written as text.
            "seed": i64::try_from(self.seed).map_or_else(|_| self.seed.to_string().into(), Json::from),
            "seat": self.first_seat,
        });
        let (start, steps) = self.session.record().steps().split_at(self.start);
        file["moves"] = steps.iter().filter_map(|step| item_of(step, state)).collect();
        if self.is_followed() {
            file["followed"] = true.into();
            file["seats"] = self.session.opening().seats().into();
        } else {
            file["bots"] = self.bots.iter().map(BotSpec::to_json).collect();
        }
        if let Some(Step::Position(placement)) = start.last() {
            file["note"] = placement.note.as_str().into();
            file["position"] = placement.position.to_json();
        }
        let at_start = self.session.opening().rules();
        let mut rules = at_start.values();
        rules.extend(at_start.changes_from(&self.game.ruleset()?));
        file["rules"] = rules.into();
        let is_json = name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        Ok(if is_json { format!("{file}\n") } else { write_toml(&file) })
    }

    /// Whether it is a real game, which has no bots.
    pub fn is_followed(&self) -> bool {
        matches!(self.session.chance(), Chance::Followed { .. })
    }

    /// The person's seat. In a followed game, a correction may have changed it.
    pub fn seat(&self) -> usize {
        match self.session.chance() {
            Chance::Followed { seat } => seat,
            Chance::Dice | Chance::Entered => self.first_seat,
        }
    }

    /// The table, if it is the person's move. Advice for a rival would show its hidden cards.
    pub fn own_decision(&self) -> Result<&dyn GameState> {
        self.session.check_no_entry_due()?;
        let problem = match self.session.state().to_move() {
            Some(mover) if mover == self.seat() => return Ok(self.session.state()),
            Some(mover) => format!("the next decision is seat {mover}'s, not yours"),
            None => "there is nothing to decide: the game is over; `innsight replay --review` goes through it".into(),
        };
        Err(Error::input(problem))
    }

    /// The steps of the record that an undo keeps, if there is anything to take back: the person's
    /// last decision or, in a followed game, their last entry.
    pub fn undo_point(&self) -> Option<usize> {
        match self.is_followed() {
            true => self.session.last_entry(),
            false => self.session.last_decision(self.seat()),
        }
    }

    pub fn opponents(&self) -> Result<Opponents> {
        let factories = self.bots.iter().map(|bot| self.game.factory(bot, self.session.state()));
        Ok(Opponents::new(&factories.collect::<Result<Vec<_>>>()?, self.seat(), self.seed))
    }

    /// A name for each seat.
    pub fn names(&self) -> Vec<String> {
        self.names_at(self.seat(), self.session.state().seats())
    }

    /// The same for the person in `seat`, if a followed game had so many `seats`. A correction may
    /// change both.
    pub fn names_at(&self, seat: usize, seats: usize) -> Vec<String> {
        let mut names: Vec<String> = match self.is_followed() {
            true => (1..seats).map(|n| format!("Rival {n}")).collect(),
            false => self.bots.iter().map(|bot| bot.name.clone()).collect(),
        };
        names.insert(seat, "You".into());
        names
    }
}

/// How `step` stands in a file's `moves`. What follows by itself is left out.
fn item_of(step: &Step, state: &dyn GameState) -> Option<Json> {
    match step {
        Step::Move(ply) => ply.choice.map(|_| state.notation(ply.mv).into()),
        Step::Draw(kind) => Some(json!({"draw": kind})),
        Step::Position(placement) => {
            let mut item =
                json!({"position": placement.position.to_json(), "note": placement.note});
            if !placement.rules.is_empty() {
                item["rules"] = json!(placement.rules);
            }
            Some(item)
        }
        _ => None,
    }
}

fn read_start(game: Arc<ListedGame>, file: &Fields) -> Result<NewGame> {
    let format = file.read("format_version", Entry::parse)?.unwrap_or(1);
    let mut rules = migrate::rules_of_the_day(&game, format, file.get("rules"))?;
    if let Some(stored) = file.get("rules") {
        rules.apply(&without_unchanged(stored, &rules)?)?;
    }
    let table = game.table(file.get("table"))?;
    let (rivals, seats) = if file.read("followed", Entry::flag)? == Some(true) {
        let seats = file.read("seats", |seats| seats.whole(table.seats.clone()))?;
        let seats = seats.unwrap_or(*table.seats.start());
        (Rivals::People(seats - 1), seats)
    } else {
        let listed = file.get("bots").map(Entry::items).unwrap_or_default();
        if !table.seats.contains(&(listed.len() + 1)) {
            let problem =
                format!("the {} table cannot seat you and {} bots", table.name, listed.len());
            return Err(file.error(problem));
        }
        let bots = listed.iter().map(|bot| read_bot(&game, bot)).collect::<Result<_>>()?;
        (Rivals::Bots(bots), listed.len() + 1)
    };
    let note = file.read("note", Entry::text)?.unwrap_or_default();
    Ok(NewGame {
        seed: file.need("seed")?.parse()?,
        seat: file.need("seat")?.whole(0..=seats - 1)?,
        position: file.get("position").map(|position| (position.clone(), note)),
        game,
        rules,
        table,
        rivals,
    })
}

/// A saved game keeps no copy of a shipped file, such as a network. If an upgrade has replaced it,
/// the bot goes on with the new one.
fn read_bot(game: &ListedGame, entry: &Entry) -> Result<BotSpec> {
    let mut bot = game.bot(entry)?;
    let BotSpec { assets, params, .. } = &mut bot;
    assets.retain(|asset| params.peek(&asset.param).is_some());
    if let Some(kind) = game.bot_kind(&bot.kind) {
        kind.pin(&mut bot)?;
    }
    Ok(bot)
}

/// The `stored` rules that differ from `rules`. The others keep their provenance.
fn without_unchanged(stored: &Entry, rules: &Ruleset) -> Result<Entry> {
    let changed = stored.pairs()?.iter().filter(|(key, value)| {
        rules.rule(key).is_none_or(|rule| rule.value.to_string() != value.to_string())
    });
    Ok(stored.with(Value::Table(changed.cloned().collect())))
}
