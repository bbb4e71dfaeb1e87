//! Holds the chances that `expert` states against the shares of the games that are then won.
//!
//! `cargo bench --bench chances -- [GAMES]`. The default `expert` plays every seat, on deals that no
//! training has used. At every eighth decision, each seat's stated chance goes into a band of ten
//! points.

use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_engine::advice::prospects;
use innsight_engine::erased::{BotFactory, GameState};
use innsight_engine::session::{Session, bot_seed};
use rayon::prelude::*;

const BANDS: usize = 10;
const EVERY: u64 = 8;
const FIRST_SEED: u64 = 2027 << 32;
const DEFAULT_GAMES: u64 = 4_000;
/// The most that a band may be off, in points.
const TARGET: f64 = 3.0;

/// One game's forecasts in one band.
#[derive(Clone, Copy, Default)]
struct Band {
    forecasts: f64,
    /// The shares won, less the chances stated.
    surplus: f64,
}

fn play(table: &dyn GameState, bot: &BotFactory, seed: u64) -> [Band; BANDS] {
    let stop = AtomicBool::new(false);
    let seats = table.seats();
    let mut players: Vec<_> = (0..seats).map(|seat| bot.player(bot_seed(seed, seat))).collect();
    let mut session = Session::new(table.dealt(seed as usize % seats, seed));
    let mut stated = Vec::new();
    let mut decision = seed;
    let played = session.run(|session, seat, _| {
        decision += 1;
        if decision.is_multiple_of(EVERY) {
            stated.extend(prospects(session.state(), bot, decision, &stop));
        }
        players[seat].choose(session.state(), &stop)
    });
    played.expect("expert never gives up");

    let wins = session.result(None).wins;
    let mut bands = [Band::default(); BANDS];
    for (estimate, won) in stated.iter().flat_map(|seats| seats.iter().zip(&wins)) {
        let band = &mut bands[((estimate.win * BANDS as f64) as usize).min(BANDS - 1)];
        band.forecasts += 1.0;
        band.surplus += won - estimate.win;
    }
    bands
}

/// A band's mean surplus in points, and the half-width of its 95% interval. The forecasts of one
/// game share its result, so the game is the unit.
fn gap(games: &[[Band; BANDS]], band: usize) -> (f64, f64) {
    let bands = || games.iter().map(|game| game[band]);
    let forecasts: f64 = bands().map(|band| band.forecasts).sum();
    let mean = bands().map(|band| band.surplus).sum::<f64>() / forecasts;
    let squares: f64 = bands().map(|band| (band.surplus - mean * band.forecasts).powi(2)).sum();
    (100.0 * mean, 196.0 * squares.sqrt() / forecasts)
}

fn main() -> Result<()> {
    let games = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(DEFAULT_GAMES);
    println!(
        "| Table | Seats | Won less stated, from the lowest band up | Largest |\n|---|--:|---|--:|"
    );
    for game in [innsight_innkeeper::definition(), innsight_settlers::definition()] {
        for table in game.tables() {
            for seats in table.seats.clone().filter(|seats| (2..=4).contains(seats)) {
                let board = game.table_for(&game.ruleset()?, table.name, seats)?;
                let bot = game.bot_for("expert", &*board)?;
                let seeds = (0..games).into_par_iter().map(|game| FIRST_SEED + game);
                let played: Vec<_> = seeds.map(|seed| play(&*board, &bot, seed)).collect();

                let gaps: Vec<_> = (0..BANDS).map(|band| gap(&played, band)).collect();
                let all: Vec<_> = gaps.iter().map(|(gap, _)| format!("{gap:+.1}")).collect();
                let largest = gaps.iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs()));
                let (gap, error) = largest.expect("there are bands");
                let verdict = if gap.abs() <= TARGET { "" } else { ": **not met**" };
                let (name, all) = (format!("{}, {}", game.name(), table.name), all.join(" "));
                println!("| {name} | {seats} | {all} | {gap:+.1} ±{error:.1}{verdict} |");
            }
        }
    }
    Ok(())
}
