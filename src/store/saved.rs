//! A person's saved game, and a position written out of any game.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::Result;
use crate::bots::BotSpec;
use crate::game::{Move, Moves, Table};
use crate::input::{Entry, write_toml};
use crate::registry::{FILE_VERSION, GameKind, GameState, Registry};
use crate::rules::Ruleset;

fn with_header(game: &dyn GameKind, rules: &Ruleset, body: Json) -> Result<String> {
    let mut file = json!({"format_version": FILE_VERSION, "game": game.name()});
    body.as_object().into_iter().flatten().for_each(|(key, value)| file[key] = value.clone());
    let changes = rules.changes_from(&game.ruleset()?);
    if !changes.is_empty() {
        file["rules"] = changes.into();
    }
    Ok(write_toml(&file))
}

/// What `seat` sees, as a position file.
pub(crate) fn position_text(
    game: &dyn GameKind,
    rules: &Ruleset,
    board: &dyn GameState,
    seat: usize,
) -> Result<String> {
    with_header(game, rules, board.position(seat))
}

/// A game between a person and bots: the deal, and every real choice so far.
pub(crate) struct SavedGame {
    pub(crate) game: Arc<dyn GameKind>,
    pub(crate) rules: Ruleset,
    pub(crate) table: &'static Table,
    pub(crate) seed: u64,
    /// The person's seat, which is also the lead seat.
    pub(crate) seat: usize,
    /// The bots in the other seats, in order.
    pub(crate) bots: Vec<BotSpec>,
    /// Each choice with the seat that made it.
    pub(crate) moves: Vec<(usize, Move)>,
}

/// Plays the moves that leave no choice.
fn play_forced(board: &mut dyn GameState) {
    let mut legal = Moves::new();
    loop {
        board.moves(&mut legal);
        let [only] = legal[..] else { return };
        board.play(only);
    }
}

impl SavedGame {
    pub(crate) fn read(registry: &Registry, path: &Path) -> Result<Self> {
        let entry = Entry::from_file(path)?;
        let (game, rules) = registry.for_file(&entry)?;
        if entry.peek("moves").is_none() {
            return Err(entry.error("this is not a saved game: it has no `moves`"));
        }
        let file = entry.fields(&[
            "format_version",
            "game",
            "table",
            "seed",
            "seat",
            "moves",
            "bots",
            "rules",
        ])?;
        let table = game.table(file.get("table"))?;
        let listed = file.get("bots").map(Entry::items).unwrap_or_default();
        if !table.seats.contains(&(listed.len() + 1)) {
            return Err(file.error(format!(
                "the {} table cannot seat you and {} bots",
                table.name,
                listed.len()
            )));
        }
        let bots: Vec<BotSpec> = listed.iter().map(|bot| game.bot(bot)).collect::<Result<_>>()?;
        let (seed, seat) =
            (file.need("seed")?.whole(0..=u64::MAX)?, file.need("seat")?.whole(0..=bots.len())?);
        let mut saved = Self { game, rules, table, seed, seat, bots, moves: Vec::new() };
        let mut board = saved.opening()?;
        for entry in file.need("moves")?.items() {
            play_forced(&mut *board);
            let seat = board
                .to_move()
                .ok_or_else(|| entry.error("there are moves after the end of the game"))?;
            let mv = board.find_move(&entry.text()?).map_err(|e| entry.error(e))?;
            board.play(mv);
            saved.moves.push((seat, mv));
        }
        Ok(saved)
    }

    pub(crate) fn to_text(&self) -> Result<String> {
        let board = self.opening()?;
        let body = json!({
            "table": self.table.name,
            // TOML's integers are signed, so a large seed is written as text.
            "seed": i64::try_from(self.seed).map_or_else(|_| self.seed.to_string().into(), Json::from),
            "seat": self.seat,
            "moves": self.moves.iter().map(|&(_, mv)| board.notation(mv)).collect::<Json>(),
            "bots": self.bots.iter().map(BotSpec::to_json).collect::<Json>(),
        });
        with_header(&*self.game, &self.rules, body)
    }

    pub(crate) fn opening(&self) -> Result<Box<dyn GameState>> {
        Ok(self
            .game
            .table_for(&self.rules, self.table.name, self.bots.len() + 1)?
            .dealt(self.seat, self.seed))
    }

    /// The table at the next real choice, or at the end.
    pub(crate) fn present(&self) -> Result<Box<dyn GameState>> {
        let mut board = self.opening()?;
        for &(_, mv) in &self.moves {
            play_forced(&mut *board);
            board.play(mv);
        }
        play_forced(&mut *board);
        Ok(board)
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.bots.iter().map(|bot| bot.name.clone()).collect();
        names.insert(self.seat, "You".into());
        names
    }
}
