//! The games that the Trader's fair handicap is fitted to, as lines of JSON. `fit.py` reads them.
//!
//! `expert` plays every seat, and each game has rules of its own. They are drawn more evenly than
//! their weights say, so that the fit is good for unlikely rules too.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use innsight_core::Result;
use innsight_core::game::Rng;
use innsight_core::input::{Entry, Shipped};
use innsight_core::rules::Ruleset;
use innsight_engine::bots::BotSpec;
use innsight_engine::erased::GameDefinition;
use innsight_engine::eval::network::pick;
use innsight_engine::session::{Session, bot_seed};
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};

const GAMES: u64 = 300_000;
const SEATS: [usize; 7] = [2, 2, 2, 3, 3, 4, 5];
/// In each game, a rule keeps its shipped value with one of these chances.
const KEPT: [f64; 4] = [0.0, 0.0, 0.4, 0.8];

fn play(game: &GameDefinition, shipped: &Ruleset, expert: &BotSpec, seed: u64) -> Result<Json> {
    let mut rng = Rng::new(seed);
    let (seats, kept) = (pick(&SEATS, &mut rng), pick(&KEPT, &mut rng));
    let mut rules = shipped.clone();
    let mut values = Map::new();
    for rule in shipped.uncertain() {
        let value = if rng.unit() < kept { rule.value.clone() } else { rule.draw(&mut rng) };
        rules.change(&rule.key, &value)?;
        values.insert(rule.key.clone(), value.to_json());
    }

    let table = game.table_for(&rules, "traders", seats)?;
    let bot = game.factory(expert, &*table)?;
    let innkeeper = rng.below(seats as u32) as usize;
    let deal = rng.bits();
    let mut players: Vec<_> = (0..seats).map(|seat| bot.player(bot_seed(deal, seat))).collect();
    let mut session = Session::new(table.dealt(innkeeper, deal));
    let stop = AtomicBool::new(false);
    let played = session.run(|session, seat, _| players[seat].choose(session.state(), &stop));
    played.expect("expert never gives up");

    let mut scores = session.result(None).scores;
    let own = scores.remove(innkeeper);
    let lead = scores.into_iter().max().map(|best_trader| own - best_trader);
    Ok(json!({"seats": seats, "lead": lead, "rules": values}))
}

fn main() -> Result<()> {
    let game = innsight_innkeeper::definition();
    let mut shipped = game.ruleset()?;
    shipped.set("trader.handicap", "0")?;
    let mut expert = game.read_bot(&Entry::of_flag("bot", "expert:depth=1"), &Shipped::NONE)?;
    // Otherwise its network is hashed for every game.
    game.bot_kind(&expert.kind).expect("it was just read").pin(&mut expert)?;
    (0..GAMES).into_par_iter().try_for_each(|seed| {
        let line = play(&game, &shipped, &expert, seed)?;
        writeln!(std::io::stdout().lock(), "{line}").expect("the reader is there");
        Ok(())
    })
}
