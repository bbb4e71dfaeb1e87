//! Ranks the moves of a position: exactly where the rest of the game can be solved, and otherwise
//! by letting a bot look ahead from each move, many times and against the same luck.

mod confirm;
mod differences;
mod exact;
mod order;
mod ranking;
mod reason;
mod sample;
mod situation;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use innsight_core::game::{Metric, Move, MoveParts};
use innsight_core::{Error, Result, text};
use serde::{Deserialize, Serialize};

pub use self::confirm::Confirmed;
pub use self::order::{Gap, Grade, Order};
use self::ranking::MoveRace;
use self::sample::Sampler;
pub use self::sample::{Estimate, LOOK_AHEAD, prospects};
pub use self::situation::Situation;
use crate::erased::{BotFactory, GameState};
use crate::stats::Interval;

/// The budget for one piece of advice.
#[derive(Debug, Clone, Copy)]
pub enum Effort {
    /// Wall-clock time. The answer then depends on the machine.
    Time(Duration),
    /// Playouts, shared between the moves.
    Playouts(u64),
    /// Positions that the bot evaluates. Unlike playouts, these take about as long in any position.
    Positions(u64),
}

/// What is asked, and when to stop.
#[derive(Debug, Clone, Copy)]
pub struct Question<'a> {
    /// The budget.
    pub effort: Effort,
    /// What the moves are ranked by first. A lone seat always plays for its score.
    pub metric: Metric,
    /// Fixes every sample.
    pub seed: u64,
    /// When it is set, the answer so far is given at once.
    pub stop: &'a AtomicBool,
}

/// How a move's figures were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Every later choice and draw was worked through.
    Solved,
    /// The bot played on for a few decisions, and then evaluated the position.
    LookAhead,
    /// The bot searched the position after the move.
    Search,
    /// The bot played every seat to the end.
    PlayOut,
}

/// One move, with its estimates and the reasons for its rank.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ranked {
    /// The move.
    #[serde(skip)]
    pub mv: Move,
    /// Its short name.
    pub notation: String,
    /// The same as data.
    pub parts: MoveParts,
    /// The move in the game's own words.
    pub text: String,
    /// What it gains over the next move, as measured. `None` for the last move, and until there are
    /// enough samples.
    pub reason: Option<String>,
    /// Where its gap to the best move comes from, by source of score. The best move has its gap to the
    /// second. `None` if no source is clear.
    pub cause: Option<String>,
    /// The game's own numbers on the move. They take no side.
    pub facts: Option<String>,
    /// The mover's expected final score.
    pub score: Interval,
    /// The mover's expected share of the win.
    pub win: Interval,
    /// The best move's figures less its own.
    pub behind: Gap,
    /// The figure in which it is clearly behind, or else the one that ranks it.
    pub behind_in: Metric,
    /// Whether the budget was enough to compare it with the best move.
    #[serde(skip)]
    pub is_compared: bool,
    /// Whether it is not significantly worse than the best move.
    pub close: bool,
    /// Whether its figures come from the exact solver.
    pub exact: bool,
    /// The playouts spent on it, or 0 if it is solved.
    pub playouts: u64,
}

impl Ranked {
    /// Its two figures, without their intervals.
    pub fn estimate(&self) -> Estimate {
        Estimate { score: self.score.value, win: self.win.value }
    }
}

/// The moves of one decision, ranked.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Advice {
    /// Best first.
    pub moves: Vec<Ranked>,
    /// [`Method::Solved`] only if every move is.
    pub method: Method,
    /// What the moves are ranked by first.
    pub metric: Metric,
    /// The number of players.
    pub seats: usize,
    /// Whether the game's score says more than who has won.
    pub has_score: bool,
    /// What must be said about the bot under these rules.
    pub caveats: Vec<String>,
}

impl Advice {
    /// Whether every move is solved.
    pub fn is_exact(&self) -> bool {
        self.method == Method::Solved
    }
}

impl Situation {
    /// Ranks the moves as `bot` sees them. `progress` is given the answer after each batch.
    pub fn advise(
        &self,
        bot: &BotFactory,
        question: &Question<'_>,
        progress: &mut dyn FnMut(&Advice),
    ) -> Result<Advice> {
        let started = Instant::now();
        let table = self.table();
        let seat = table.to_move().ok_or_else(|| Error::input("the game is over"))?;
        let moves = self.common_moves();
        let order = Order::at(table, question.metric);
        let metric = order.metric;
        let question = &Question { metric, ..*question };
        let sampler = Sampler::new(&self.worlds, bot, question);
        let described: Vec<Ranked> = moves.iter().map(|&mv| describe(&self.worlds, mv)).collect();
        let advice = |race: &MoveRace| Advice {
            moves: race.ranking(&described, table.kind()),
            method: if race.is_solved() { Method::Solved } else { sampler.method },
            metric,
            seats: table.seats(),
            has_score: table.kind().has_score(),
            caveats: Vec::from_iter(bot.untrained().map(ToString::to_string)),
        };

        let mut race = MoveRace::new(&moves, order);
        // A first answer comes before the solver, which may take its whole share in vain.
        race.run_batch(&sampler, question.effort).map_err(|forfeit| forfeit.by("the bot"))?;
        progress(&advice(&race));
        if self.worlds.len() == 1 && self.sampled.is_empty() && table.is_visible_to(seat) {
            exact::solve(table, &moves, question, started, &mut race);
        }
        while !race.is_over()
            && !race.has_spent(question.effort, started)
            && !question.stop.load(Ordering::Relaxed)
        {
            race.run_batch(&sampler, question.effort).map_err(|forfeit| forfeit.by("the bot"))?;
            progress(&advice(&race));
        }
        Ok(advice(&race))
    }
}

/// The text that `say` gives, if it is the same in all the `worlds`.
fn in_every_world(
    worlds: &[Box<dyn GameState>],
    say: impl Fn(&dyn GameState) -> Option<String>,
) -> Option<String> {
    let said = say(&*worlds[0])?;
    worlds[1..].iter().all(|world| say(&**world).as_ref() == Some(&said)).then_some(said)
}

/// A move's words, without its figures.
fn describe(worlds: &[Box<dyn GameState>], mv: Move) -> Ranked {
    let notation = worlds[0].notation(mv);
    Ranked {
        mv,
        text: in_every_world(worlds, |state| Some(state.explain(mv)))
            .unwrap_or_else(|| text::capital(&notation)),
        facts: in_every_world(worlds, |state| state.reason(mv)),
        notation,
        parts: worlds[0].move_parts(mv),
        ..Ranked::default()
    }
}
