//! Holds the marks of reviews against many more games, played to the end apart from the review.
//!
//!     cargo bench --bench review [-- MARKS WORD...]
//!
//! `MARKS` is the number to check at each table, 30 by default. Any words choose the tables whose
//! names hold them all, as in `settlers expert`.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use innsight::engine::erased::{BotFactory, GameState};
use innsight::engine::session::Session;
use innsight::engine::stats::{Interval, Moments};
use innsight::game::{Metric, Rng, derive_seed};
use innsight::lab::jobs::review::{Decision, Mistake, Reviewer, USUAL_EFFORT};
use innsight::{Catalog, Entry, Move, Result};
use itertools::Itertools;
use rayon::prelude::*;

/// The game, its table, the bots that meet there, and the pairs of games that check each mark.
const TABLES: [(&str, &str, &[&str], u64); 5] = [
    ("innkeeper", "solo", &["beds"], 6_000),
    ("innkeeper", "mirror", &["greedy", "beds"], 6_000),
    ("innkeeper", "mirror", &["mcts:iterations=100", "expert"], 6_000),
    ("settlers", "standard", &["greedy", "economy"], 3_000),
    ("settlers", "standard", &["economy", "expert"], 3_000),
];
/// The share of a game's decisions that is reviewed, so that the marks come from many games.
const REVIEWED: f64 = 0.25;
static NEVER: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct Count {
    decisions: u32,
    reviewing: Duration,
    marks: u32,
    /// Marked moves that the further games do not find worse.
    no_mistake: u32,
    /// Marks whose stated cost agrees with those games.
    covered: u32,
}

impl Count {
    fn check(&mut self, mark: &Mistake, [score, win]: [Interval; 2]) {
        let truth = [score, win][mark.metric as usize];
        let stated = mark.loss.of(mark.metric);
        self.marks += 1;
        self.no_mistake += u32::from(truth.value <= 0.0 || win.high < 0.0);
        // The further games have an error of their own.
        let allowed = stated.half_width().hypot(truth.half_width());
        self.covered += u32::from((stated.value - truth.value).abs() <= allowed);
    }

    fn add(&mut self, other: &Self) {
        self.decisions += other.decisions;
        self.reviewing += other.reviewing;
        self.marks += other.marks;
        self.no_mistake += other.no_mistake;
        self.covered += other.covered;
    }

    fn print(&self, name: &str) {
        let Self { decisions, marks, no_mistake, covered, .. } = self;
        let seconds = self.reviewing.as_secs_f64() / f64::from(*decisions);
        println!("| {name} | {decisions} | {marks} | {no_mistake} | {covered} | {seconds:.2} s |");
    }
}

/// The game that `bots` play from `opening`.
fn played(opening: Box<dyn GameState>, bots: &[BotFactory], seed: u64) -> Session {
    let seats = 0..opening.seats();
    let mut players: Vec<_> =
        seats.map(|seat| bots[seat % bots.len()].player(derive_seed(!seed, seat as u64))).collect();
    let mut session = Session::new(opening);
    let halt = session.run(|session, seat, _| players[seat].choose(session.state(), &NEVER));
    halt.expect("shipped bots never give up");
    session
}

/// What the second of `moves` loses to the first, in score and in wins, when `bot` plays on.
fn true_loss(
    table: &dyn GameState,
    moves: [Move; 2],
    bot: &BotFactory,
    pairs: u64,
    seed: u64,
) -> [Interval; 2] {
    let seat = table.to_move().expect("a decision");
    let result = |mv, seed| {
        let mut state = table.without_events();
        state.resample(seat, seed);
        state.play(mv);
        let result = played(state, std::slice::from_ref(bot), seed).result(None);
        [f64::from(result.scores[seat]), result.wins[seat]]
    };
    let pair = |n| moves.map(|mv| result(mv, derive_seed(seed, n)));
    let pairs: Vec<_> = (0..pairs).into_par_iter().map(pair).collect();
    [0, 1].map(|i| {
        pairs.iter().map(|[better, worse]| better[i] - worse[i]).collect::<Moments>().interval()
    })
}

fn measure(game: &str, table: &str, bots: &[&str], pairs: u64, marks: u32) -> Result<Count> {
    let game = Catalog::default().game(Some(&Entry::of_flag("game", game)))?;
    let table = game.table_for(&game.ruleset()?, table, bots.len())?;
    let bots: Vec<_> = bots.iter().map(|bot| game.bot_for(bot, &*table)).collect::<Result<_>>()?;
    let adviser = game.adviser(&*table, None)?;
    let expert = adviser.bot.clone();
    let reviewer = Reviewer::new(&game, &*table, adviser, USUAL_EFFORT, Metric::Win)?;
    let mut rng = Rng::new(3);
    let mut count = Count::default();
    loop {
        let session = played(table.dealt(0, rng.bits()), &bots, rng.bits());
        for step in session.history(0).filter(|step| step.ply.choice.is_some()) {
            if rng.unit() >= REVIEWED {
                continue;
            }
            let started = Instant::now();
            let names = vec![String::new(); step.before.seats()];
            let decision = Decision {
                table: &*step.before,
                played: step.ply.mv,
                names: &names,
                number: rng.bits() as usize,
            };
            let (advice, mark) = reviewer.judge(decision, &NEVER)?;
            count.reviewing += started.elapsed();
            count.decisions += 1;
            // A solved loss is one against perfect play, which these games would not measure.
            let Some(mark) = mark.filter(|mark| !mark.loss.exact) else { continue };
            let moves = [advice.moves[0].mv, step.ply.mv];
            let truth = true_loss(&*step.before, moves, &expert, pairs, rng.bits());
            count.check(&mark, truth);
            if count.marks == marks {
                return Ok(count);
            }
        }
    }
}

fn main() -> Result<()> {
    let (numbers, words): (Vec<u32>, Vec<String>) = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .map(|word| word.parse::<u32>().map_err(|_| word))
        .partition_result();
    let marks = numbers.first().copied().unwrap_or(30);
    println!("| Games | Decisions | Marks | No mistake | Cost covered | Time for a decision |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut all = Count::default();
    for (game, table, bots, pairs) in TABLES {
        let name = format!("{game}, {table}: {}", bots.join(" and "));
        if !words.iter().all(|word| name.contains(word)) {
            continue;
        }
        let count = measure(game, table, bots, pairs, marks)?;
        count.print(&name);
        all.add(&count);
    }
    all.print("All");
    Ok(())
}
