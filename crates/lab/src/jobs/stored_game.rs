//! Brings back the games of a results folder.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, mpsc};

use innsight_core::game::Move;
use innsight_core::{Error, Result};
use innsight_engine::erased::GameState;
use innsight_engine::game_loop::Halt;
use innsight_engine::session::Session;
use itertools::Itertools;
use serde::Serialize;

use super::replay::PlayedGame;
use crate::catalog::Catalog;
use crate::experiment::findings::Layout;
use crate::experiment::{Arena, Experiment, Fixture, Schedule, SeatResult};
use crate::migrate;
use crate::store::{self, GameEntry, Manifest, RowFormat, StoredGames, StoredMoves};

/// The games that [`RunGames`] reads ahead.
const READ_AHEAD: usize = 16;

/// One game of a run. `Session::from_choices(opening, &choices)` goes through it.
pub struct RunGame {
    pub id: u64,
    pub arm: String,
    pub deal: u64,
    /// The bots' names, by seat.
    pub bots: Vec<String>,
    pub seats: Vec<SeatResult>,
    pub opening: Box<dyn GameState>,
    /// `None` if the run stored no moves, and today's bots play the game otherwise.
    pub choices: Option<Vec<u16>>,
}

/// Every whole game of a folder, in order and in bounded memory. A thread of its own reads them.
pub struct RunGames {
    pub run: Arc<Manifest>,
    games: mpsc::Receiver<Result<RunGame>>,
}

impl RunGames {
    pub fn open(catalog: &Catalog, folder: &Path) -> Result<Self> {
        let run = Arc::new(Manifest::read(catalog, &folder.join(store::MANIFEST))?);
        let manifest = run.clone();
        let folder = folder.to_path_buf();
        let (sender, games) = mpsc::sync_channel(READ_AHEAD);
        std::thread::spawn(move || {
            if let Err(error) = send_games(&folder, &manifest, &sender) {
                // Nobody may be listening any more.
                let _ = sender.send(Err(error));
            }
        });
        Ok(Self { run, games })
    }
}

impl Iterator for RunGames {
    type Item = Result<RunGame>;

    fn next(&mut self) -> Option<Self::Item> {
        self.games.recv().ok()
    }
}

fn send_games(
    folder: &Path,
    manifest: &Manifest,
    sender: &mpsc::SyncSender<Result<RunGame>>,
) -> Result<()> {
    let experiment = &manifest.experiment;
    let format = RowFormat::new(manifest)?.without(store::DECISIONS);
    let format = if manifest.has_moves_in(folder) { format } else { format.without(store::MOVES) };
    let mut source = Source::new(experiment);
    for game in StoredGames::open(folder, manifest, &format)? {
        let GameEntry { fixture, seats, choices, .. } = game?;
        let opening = source.opening(&fixture)?;
        let choices = match choices {
            Some(choices) => Some(choices),
            None => source.choices(&fixture, &seats, &AtomicBool::new(false))?,
        };
        let arm = &experiment.arms[fixture.arm];
        let bots = seats.iter().map(|seat| arm.bots[seat.bot].name.clone()).collect();
        let Fixture { id, deal, .. } = fixture;
        let game = RunGame { id, arm: arm.name.clone(), deal, bots, seats, opening, choices };
        if sender.send(Ok(game)).is_err() {
            break;
        }
    }
    Ok(())
}

/// A game of a run, without its moves.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ListedResult {
    pub id: u64,
    pub arm: String,
    /// By seat.
    pub bots: Vec<String>,
    pub scores: Vec<f64>,
}

/// The games in these `places` among those of the `run` in `folder`.
pub fn list_games(
    folder: &Path,
    run: &Manifest,
    places: Range<usize>,
) -> Result<Vec<ListedResult>> {
    let format = RowFormat::new(run)?.without(store::DECISIONS).without(store::MOVES);
    let games = StoredGames::open(folder, run, &format)?.skip(places.start).take(places.len());
    let listed = games.map_ok(|GameEntry { fixture, seats, .. }| {
        let arm = &run.experiment.arms[fixture.arm];
        ListedResult {
            id: fixture.id,
            arm: arm.name.clone(),
            bots: seats.iter().map(|seat| arm.bots[seat.bot].name.clone()).collect(),
            scores: seats.iter().map(|seat| seat.score).collect(),
        }
    });
    listed.collect()
}

/// The numbers of the games before and after game `id` of `run`.
pub fn neighbours(run: &Manifest, id: u64) -> [Option<u64>; 2] {
    let ids = Schedule::new(&run.experiment, run.shard).take(run.games_played as usize);
    let mut ids = ids.map(|fixture| fixture.id).peekable();
    [ids.peeking_take_while(|&other| other < id).last(), ids.find(|&other| other > id)]
}

type Table = (Option<usize>, Box<dyn GameState>);

/// Sets up a run's games again. Tables and bots are made when they are first needed.
struct Source<'a> {
    experiment: &'a Experiment,
    /// Each arm's last table, with the place of its drawn ruleset.
    tables: Vec<Option<Table>>,
    arena: Option<Arena<'a>>,
}

impl<'a> Source<'a> {
    fn new(experiment: &'a Experiment) -> Self {
        Self { experiment, tables: experiment.arms.iter().map(|_| None).collect(), arena: None }
    }

    fn opening(&mut self, fixture: &Fixture) -> Result<Box<dyn GameState>> {
        let place = self.experiment.rulesets.of_deal(fixture.deal);
        let (_, table) = match &mut self.tables[fixture.arm] {
            Some(last) if last.0 == place => last,
            other => other.insert((place, self.experiment.table(fixture.arm, place)?)),
        };
        fixture.opening(self.experiment, &**table)
    }

    /// The choices of a game that is not in `moves.txt`: from the bots if the seed repeats them, or
    /// else from the `moves` column. `None` if today's bots do not reach the stored rows.
    fn choices(
        &mut self,
        fixture: &Fixture,
        seats: &[SeatResult],
        stop: &AtomicBool,
    ) -> Result<Option<Vec<u16>>> {
        if !self.experiment.is_repeatable() {
            return Ok(Some(from_moves_column(self.opening(fixture)?, seats)?.record().choices()));
        }
        let arena = match &mut self.arena {
            Some(arena) => arena,
            unmade => unmade.insert(Arena::new(self.experiment)?),
        };
        let played = arena.play(fixture, stop)?;
        let is_the_same = played.seats.iter().zip(seats).all(|(now, then)| {
            // A spreadsheet may have removed columns, and then the result alone must do.
            let has_measures = now.measures.len() == then.measures.len();
            (now.score, now.rank) == (then.score, then.rank)
                && (!has_measures || now.measures == then.measures)
        });
        Ok(is_the_same.then_some(played.choices))
    }
}

impl PlayedGame {
    /// Game `id` of the run in `folder`. It starts no program, and a run that stored its moves no bot.
    pub fn of_run(catalog: &Catalog, folder: &Path, id: u64, stop: &AtomicBool) -> Result<Self> {
        let manifest = Manifest::read(catalog, &folder.join(store::MANIFEST))?;
        let experiment = &manifest.experiment;
        let games = folder.join(store::GAMES);
        let stored = store::find_game(&games, id, &Layout::of(experiment)?.measures)?;
        let missing = || {
            Error::input(format!(
                "{} has no whole game {id}; see its game_id column",
                games.display()
            ))
        };
        if stored.is_empty() {
            return Err(missing());
        }
        let (index, fixture) = Schedule::new(experiment, manifest.shard)
            .enumerate()
            .find(|(_, fixture)| fixture.id >= id)
            .filter(|(_, fixture)| {
                fixture.id == id && stored.len() == experiment.group_of(fixture.arm).seats
            })
            .ok_or_else(missing)?;
        let mut source = Source::new(experiment);
        let choices = match StoredMoves::open(folder, &manifest)?.and_then(|mut all| all.nth(index))
        {
            Some(choices) => choices?,
            None => source.choices(&fixture, &stored, stop)?.ok_or_else(|| {
                Error::input(format!("game {id} cannot be replayed: {}", migrate::STORE_MOVES))
            })?,
        };
        let session = Session::from_choices(source.opening(&fixture)?, &choices)?;
        let reached = session.result(None).scores;
        let recorded: Vec<f64> = stored.iter().map(|seat| seat.score).collect();
        if !reached.iter().map(|&score| f64::from(score)).eq(recorded.iter().copied()) {
            return Err(Error::failed(format!(
                "the replay reaches the scores {reached:?}, but the record says {recorded:?}; was it edited, or written by another version of innsight?"
            )));
        }

        let (bots, _) = fixture.seating(experiment);
        let arm = &experiment.arms[fixture.arm];
        let names: Vec<String> = bots.iter().map(|&bot| arm.bots[bot].name.clone()).collect();
        let forfeits = names.iter().zip(&stored).filter(|(_, seat)| !seat.forfeit.is_empty());
        let mut remarks: Vec<String> =
            forfeits.map(|(name, seat)| format!("{name} forfeited: {}", seat.forfeit)).collect();
        remarks.push("The replay reaches the recorded scores.".into());
        let label = |(seat, name): (usize, &String)| {
            let is_shared = names.iter().filter(|other| *other == name).count() > 1;
            if is_shared { format!("{name} (seat {seat})") } else { name.clone() }
        };
        Ok(Self {
            title: format!(
                "{}, game {id} ({}, deal {})",
                experiment.game.about(),
                arm.name,
                fixture.deal
            ),
            game: experiment.game.clone(),
            session,
            names: names.iter().enumerate().map(label).collect(),
            viewer: None,
            reviewed: None,
            remarks,
        })
    }
}

/// The game that the `moves` column of `games.csv` gives, seat by seat.
fn from_moves_column(opening: Box<dyn GameState>, seats: &[SeatResult]) -> Result<Session> {
    let mut moves: Vec<VecDeque<Move>> =
        seats.iter().map(|seat| seat.moves.clone().into()).collect();
    let mut session = Session::new(opening);
    match session.run(|_, seat, _| moves[seat].pop_front().ok_or(())) {
        Ok(Halt::Illegal { .. }) => Err(Error::failed(format!(
            "move {} of the record is not legal under its rules; was the record edited?",
            session.record().plies().count() + 1
        ))),
        _ => Ok(session),
    }
}
