//! A run's decisions, rebuilt from its stored moves.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use innsight_core::game::Move;
use innsight_core::text::counted;
use innsight_core::{Error, Result};
use innsight_engine::game_loop::Halt;
use innsight_engine::session::Session;
use innsight_lab::catalog::Catalog;
use innsight_lab::jobs::stored_game::{RunGame, RunGames};
use innsight_lab::migrate;

/// One real choice in a stored game, and how that game ended for the seat that made it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct StoredDecision {
    /// As in `games.csv`.
    pub game_id: u64,
    /// The name of the arm.
    pub arm: Arc<str>,
    /// The name of the bot that chose.
    pub bot: Arc<str>,
    /// Its seat.
    pub seat: usize,
    /// What it saw, as in [`Match::features`](super::Match::features).
    pub features: Vec<i32>,
    /// The moves that it had.
    pub legal: Vec<Move>,
    /// The one that it made.
    pub chosen: Move,
    /// Its final score.
    pub score: f64,
    /// Its share of the win.
    pub win: f64,
}

/// The decisions in a results folder, in order and in bounded memory. Games that were forfeited or
/// cut off have no result to learn from, and are left out.
pub struct StoredDecisions {
    games: RunGames,
    /// The rest of the present game.
    waiting: VecDeque<StoredDecision>,
    lost: u64,
}

impl StoredDecisions {
    /// Those of the run in `folder`. It starts no program.
    pub fn open(catalog: &Catalog, folder: impl AsRef<Path>) -> Result<Self> {
        let games = RunGames::open(catalog, folder.as_ref())?;
        Ok(Self { games, waiting: VecDeque::new(), lost: 0 })
    }

    /// What must be said of the games so far, if some were left out because the run has no stored
    /// moves and today's bots play them otherwise.
    pub fn warning(&self) -> Option<String> {
        let games = counted(self.lost, "game");
        (self.lost > 0).then(|| format!("{games} left out: {}", migrate::STORE_MOVES))
    }

    /// Every move's number is below this.
    pub fn move_count(&self) -> usize {
        self.games.run.experiment.game.move_count()
    }
}

impl Iterator for StoredDecisions {
    type Item = Result<StoredDecision>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.is_empty() {
            let game = self.games.next()?;
            self.lost += u64::from(game.as_ref().is_ok_and(|game| game.choices.is_none()));
            match game.and_then(decisions_of) {
                Ok(decisions) => self.waiting = decisions,
                Err(error) => return Some(Err(error)),
            }
        }
        self.waiting.pop_front().map(Ok)
    }
}

fn decisions_of(game: RunGame) -> Result<VecDeque<StoredDecision>> {
    let mut decisions = VecDeque::new();
    let is_forfeited = game.seats.iter().any(|seat| seat.has_forfeited());
    let Some(choices) = game.choices.filter(|_| !is_forfeited) else { return Ok(decisions) };
    let arm: Arc<str> = game.arm.into();
    let bots: Vec<Arc<str>> = game.bots.into_iter().map(Arc::from).collect();
    let mut choices = choices.iter();
    let mut session = Session::new(game.opening);
    let rest = session.run(|session, seat, legal| {
        let chosen = *choices.next().and_then(|&place| legal.get(usize::from(place))).ok_or(())?;
        decisions.push_back(StoredDecision {
            game_id: game.id,
            arm: arm.clone(),
            bot: bots[seat].clone(),
            seat,
            features: session.state().feature_values(seat),
            legal: legal.to_vec(),
            chosen,
            score: game.seats[seat].score,
            win: game.seats[seat].win,
        });
        Ok::<_, ()>(chosen)
    });
    let reached = session.result(None).scores.into_iter().map(f64::from);
    match rest {
        Ok(Halt::CutOff) => Ok(VecDeque::new()),
        Ok(Halt::Over) if reached.eq(game.seats.iter().map(|seat| seat.score)) => Ok(decisions),
        _ => Err(Error::failed(format!(
            "the moves of game {} do not reach its recorded scores; was the folder edited?",
            game.id
        ))),
    }
}
