//! Ranks the moves of a position: exactly where the rest of the game can be solved, and otherwise
//! by letting a bot look ahead from each move, many times and against the same luck.

mod exact;
mod race;
mod reason;
mod sample;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::Serialize;

use self::race::Race;
use self::sample::Sampler;
pub(crate) use self::sample::{Estimate, LOOK_AHEAD, foresee};
use crate::bots::Factory;
use crate::game::{Metric, Move, Tabletop, View};
use crate::stats::Interval;
use crate::{Error, Result, text};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Effort {
    Time(Duration),
    Playouts(u64),
    /// Positions that the bot weighs. Unlike playouts, these take about as long in any position.
    Positions(u64),
}

/// What is asked, and when to stop.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) effort: Effort,
    /// What the moves are ranked by first. A lone seat always plays for its score.
    pub(crate) metric: Metric,
    pub(crate) seed: u64,
    /// When it is set, the answer so far is given at once.
    pub(crate) stop: &'a AtomicBool,
}

/// How a move's figures were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Method {
    /// Every later choice and draw was worked through.
    Solved,
    /// The bot played on for a few decisions, and then judged the position.
    LookAhead,
    /// The bot searched the position after the move.
    Search,
    /// The bot played every seat to the end.
    PlayOut,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Ranked {
    #[serde(skip)]
    pub(crate) mv: Move,
    pub(crate) notation: String,
    pub(crate) text: String,
    /// What it gains over the next move, as measured. The last move has none, nor any before there
    /// are samples enough.
    pub(crate) reason: Option<String>,
    /// Where the best move gains over it, as measured.
    pub(crate) shortfall: Option<String>,
    /// The game's own numbers on the move. They take no side.
    pub(crate) facts: Option<String>,
    pub(crate) score: Interval,
    pub(crate) win: Interval,
    /// How far it is below the best move, from paired playouts.
    pub(crate) score_behind: Interval,
    pub(crate) win_behind: Interval,
    /// Whether it cannot be told from the best move.
    pub(crate) close: bool,
    pub(crate) exact: bool,
    pub(crate) playouts: u64,
}

impl Ranked {
    /// What puts it below the best move when `metric` comes first, and by how much.
    pub(crate) fn behind(&self, metric: Metric) -> (Metric, Interval) {
        match metric {
            Metric::Win if !race::is_negligible(self.win_behind, self.exact) => {
                (Metric::Win, self.win_behind)
            }
            _ => (Metric::Score, self.score_behind),
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Advice {
    /// Best first.
    pub(crate) moves: Vec<Ranked>,
    /// [`Method::Solved`] only if every move is.
    pub(crate) method: Method,
    pub(crate) metric: Metric,
    pub(crate) seats: usize,
    /// What must be said about the bot under these rules.
    pub(crate) caveats: Vec<String>,
}

impl Advice {
    pub(crate) fn is_exact(&self) -> bool {
        self.method == Method::Solved
    }
}

/// One position, as far as it is known.
pub(crate) struct Worlds<'a, G: Tabletop> {
    /// Views that differ in what the position's description left to chance, with one seat to move.
    pub(crate) views: &'a [View<'a, G>],
    /// Whether the description left nothing to chance.
    pub(crate) is_whole: bool,
}

/// Ranks the moves that are legal in all the `worlds`, or gives `None` if no move is. `progress`
/// hears each sharper answer on the way.
pub(crate) fn advise<G: Tabletop>(
    worlds: &Worlds<'_, G>,
    bot: &Factory<G>,
    question: &Question<'_>,
    progress: &mut dyn FnMut(&Advice),
) -> Result<Option<Advice>> {
    let started = Instant::now();
    let first = &worlds.views[0];
    let mut moves = first.moves();
    moves.retain(|mv| worlds.views.iter().all(|world| world.moves().contains(mv)));
    if moves.is_empty() {
        return Ok(None);
    }
    let seats = first.game().seats();
    let question =
        &Question { metric: if seats == 1 { Metric::Score } else { question.metric }, ..*question };
    let gave_up =
        |crate::bots::Forfeit(reason)| Error::Failed(format!("the bot gave up: {reason}"));
    let sampler = Sampler::new(worlds.views, bot, question);
    let described: Vec<Ranked> = moves.iter().map(|&mv| describe(worlds.views, mv)).collect();
    let caveats = Vec::from_iter(bot().untrained().map(ToString::to_string));
    let advice = |race: &Race| Advice {
        moves: race.ranking(&described, G::SOURCES, G::UNIT),
        method: if race.is_solved() { Method::Solved } else { sampler.method },
        metric: question.metric,
        seats,
        caveats: caveats.clone(),
    };

    let mut race = Race::new(&moves, question.metric);
    // A first answer comes before the solver, which may take its whole share in vain.
    race.run_batch(&sampler, question.effort).map_err(gave_up)?;
    progress(&advice(&race));
    if worlds.is_whole && first.is_complete() {
        exact::solve(first, &moves, question, started, &mut race);
    }
    while !race.is_solved()
        && !race.has_spent(question.effort, started)
        && !question.stop.load(Ordering::Relaxed)
    {
        race.run_batch(&sampler, question.effort).map_err(gave_up)?;
        progress(&advice(&race));
    }
    Ok(Some(advice(&race)))
}

/// A move's words, as far as they are the same in all `views`, without its figures.
fn describe<G: Tabletop>(views: &[View<'_, G>], mv: Move) -> Ranked {
    let game = views[0].game();
    let in_every_view = |say: &dyn Fn(&G::State) -> Option<String>| {
        say(views[0].visible())
            .filter(|said| views.iter().all(|view| say(view.visible()).as_ref() == Some(said)))
    };
    let notation = game.notation(mv);
    let nothing = Interval::around(0.0, 0.0);
    Ranked {
        mv,
        text: in_every_view(&|state| Some(game.explain(state, mv)))
            .unwrap_or_else(|| text::capital(&notation)),
        facts: in_every_view(&|state| game.reason(state, mv)),
        notation,
        reason: None,
        shortfall: None,
        score: nothing,
        win: nothing,
        score_behind: nothing,
        win_behind: nothing,
        close: false,
        exact: false,
        playouts: 0,
    }
}
