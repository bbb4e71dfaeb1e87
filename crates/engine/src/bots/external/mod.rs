//! Any program that speaks the JSON-lines protocol of `docs/external.md`.

mod command;
mod grace;
mod notices;
mod pool;
mod program;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use innsight_core::game::{Move, Tabletop, View};
use innsight_core::{Result, text};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value as Json, json};

use self::command::Command;
pub use self::grace::stop_waiting;
use self::pool::{Pool, Pools};
use self::program::{Launch, Program, Silence};
use super::{Bot, BotKind, Forfeit, GameOver, Param, Params, Turn};

/// The name of this kind of bot.
pub const KIND: &str = "external";

/// The least default of `startup`. A longer `timeout` raises it.
const STARTUP: Duration = Duration::from_secs(10);
/// Long enough to save a large model, and yet a job with a hung bot ends by itself.
const SHUTDOWN: Duration = Duration::from_secs(600);

crate::parameters! {
    struct Options {
        /// the time allowed for each move
        timeout: Duration = Duration::from_secs(10);
        /// the time allowed to load; else 10s, or a longer timeout
        startup: Option<Duration> = None;
        /// the time allowed to save, under protocol 2; else 10min
        shutdown: Option<Duration> = None;
        /// whether to show what the program writes to its standard error
        verbose: bool = false;
    }
}

/// What all the games of one bot share.
struct Settings {
    pool: Arc<Pool>,
    /// Every rule's value by its key. It is long, so it is written once.
    rules: Box<RawValue>,
    startup: Duration,
    timeout: Duration,
    shutdown: Duration,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "start")]
struct StartMessage<'a> {
    protocol: u32,
    protocols: [u32; 2],
    game: &'static str,
    seat: usize,
    seats: usize,
    seed: u64,
    rules: &'a RawValue,
}

/// A process that has answered this game's `start`.
struct Seated {
    program: Program,
    /// Whether it may play another game: it has replied with protocol 2, and is still in step.
    is_reusable: bool,
}

struct External {
    settings: Arc<Settings>,
    /// Filled at the first decision. The mutex only makes the bot shareable, and is never locked.
    seated: Mutex<Option<Seated>>,
}

impl Clone for External {
    fn clone(&self) -> Self {
        Self { settings: self.settings.clone(), seated: Mutex::default() }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The value under `key` in a one-line JSON object.
fn read_reply(line: &[u8], key: &str) -> Result<Json, Forfeit> {
    let reply: Option<Json> = serde_json::from_slice(line).ok();
    reply.and_then(|reply| reply.get(key).cloned()).ok_or_else(|| {
        let line = text::excerpt(String::from_utf8_lossy(line).trim());
        Forfeit(format!("bad reply: expected a JSON object with \"{key}\", not `{line}`"))
    })
}

/// Whether the reply to `start` asks for protocol 2, and not 1.
fn asks_for_reuse(line: &[u8]) -> Result<bool, Forfeit> {
    let spoken = read_reply(line, "protocol")?;
    match spoken.as_u64() {
        Some(1) => Ok(false),
        Some(2) => Ok(true),
        _ => {
            let spoken = text::excerpt(&spoken.to_string());
            Err(Forfeit(format!("bad reply: it speaks protocol {spoken}, not 1 or 2")))
        }
    }
}

/// The index among `names` of the move that a reply names.
fn find_move(reply: &Json, names: &[String]) -> Result<usize, Forfeit> {
    (reply.as_str().and_then(|name| text::find(name, names)))
        .ok_or_else(|| Forfeit(format!("illegal move: {}", text::excerpt(&reply.to_string()))))
}

impl Settings {
    fn start_message<G: Tabletop>(&self, view: &View<'_, G>, seed: u64) -> String {
        let message = StartMessage {
            protocol: 1,
            protocols: [1, 2],
            game: G::NAME,
            seat: view.seat(),
            seats: view.game().seats(),
            seed,
            rules: &self.rules,
        };
        serde_json::to_string(&message).expect("every key is a string")
    }

    /// Begins a game on a waiting process, or else on a new one.
    fn seat(&self, start: &str, stop: &AtomicBool) -> Result<Seated, Forfeit> {
        if let Some(program) = self.pool.take() {
            program.send(start);
            let mut line = program.receive(self.startup, stop);
            // `end` needs no reply, but one does no harm.
            if line.as_ref().is_ok_and(|line| read_reply(line, "protocol").is_err()) {
                line = program.receive(self.startup, stop);
            }
            // A process that left between two games has spoilt neither.
            if !matches!(line, Err(Silence::Crashed(_))) {
                return self.agree(program, line.map_err(Forfeit::from), stop);
            }
        }
        // A run stops early on a bot whose forfeits all say that it could not start.
        self.seat_new(start, stop)
            .map_err(|Forfeit(reason)| Forfeit(reason.replacen(": ", ": could not start: ", 1)))
    }

    fn seat_new(&self, start: &str, stop: &AtomicBool) -> Result<Seated, Forfeit> {
        let program = self.pool.start().map_err(|e| Forfeit(format!("crashed: {e}")))?;
        program.send(start);
        let line = program.receive(self.startup, stop).map_err(|silence| match silence {
            Silence::TimedOut(allowed) => Forfeit(format!(
                "timed out: no first reply within {allowed:?}; flush the output, or raise startup="
            )),
            other => other.into(),
        });
        self.agree(program, line, stop)
    }

    /// Reads the protocol from the reply to `start`.
    fn agree(
        &self,
        mut program: Program,
        reply: Result<Vec<u8>, Forfeit>,
        stop: &AtomicBool,
    ) -> Result<Seated, Forfeit> {
        let is_reusable = reply
            .and_then(|line| asks_for_reuse(&line))
            .inspect_err(|_| program.blame(self.timeout, stop))?;
        // Under protocol 1 it gets no time to save, and is killed as soon as its game ends.
        if is_reusable {
            program.grace = self.shutdown;
        }
        Ok(Seated { program, is_reusable })
    }
}

impl Seated {
    /// The value of `move` in the reply to `request`.
    fn ask(
        &mut self,
        request: &Json,
        timeout: Duration,
        stop: &AtomicBool,
    ) -> Result<Json, Forfeit> {
        self.program.send(request);
        let line = self.program.receive(timeout, stop).map_err(Forfeit::from);
        let reply = line.and_then(|line| read_reply(&line, "move"));
        if reply.is_err() {
            self.is_reusable = false;
            self.program.blame(timeout, stop);
        }
        reply
    }
}

impl<G: Tabletop> Bot<G> for External {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let settings = &self.settings;
        let seated = match self.seated.get_mut().unwrap_or_else(PoisonError::into_inner) {
            Some(seated) => seated,
            empty => {
                let start = settings.start_message(view, turn.rng.bits() >> 32);
                empty.insert(settings.seat(&start, turn.stop)?)
            }
        };
        let game = view.game();
        let moves = view.moves();
        let names: Vec<String> = moves.iter().map(|&mv| game.notation(mv)).collect();
        let request = json!({
            "type": "choose",
            "view": game.write_position(view.visible(), Some(view.seat())),
            "moves": names,
            "descriptions": moves.iter().map(|&mv| game.explain(view.visible(), mv)).collect::<Json>(),
        });
        // Its own processor time cannot be read on every system, so the wait stands for that.
        let asked = std::time::Instant::now();
        let reply = seated.ask(&request, settings.timeout, turn.stop)?;
        turn.spent.time += asked.elapsed();
        Ok(moves[find_move(&reply, &names)?])
    }

    fn finish(&mut self, result: &GameOver) {
        let seated = self.seated.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        let Some(Seated { program, is_reusable }) = seated else { return };
        if !program.grace.is_zero() {
            program.send(json!({"type": "end", "scores": result.scores, "wins": result.wins}));
        }
        if is_reusable {
            self.settings.pool.put_back(program);
        }
    }
}

fn build(params: &Params, pools: &Pools) -> Result<External> {
    let Options { timeout, startup, shutdown, verbose } = Options::read(params)?;
    let launch = Launch { command: Command::read(params.get("command")?)?, verbose };
    let settings = Settings {
        pool: pools.of(launch),
        rules: to_raw_value(&params.rules.values()).expect("every key is a string"),
        startup: startup.unwrap_or(timeout.max(STARTUP)),
        shutdown: shutdown.unwrap_or(SHUTDOWN),
        timeout,
    };
    Ok(External { settings: Arc::new(settings), seated: Mutex::default() })
}

pub(super) fn kind<G: Tabletop>() -> BotKind<G> {
    let command = Param::new("command", "", "the program and its arguments; no shell is involved");
    let params = [vec![command], Options::DEFAULT.params()].concat();
    let pools = Pools::default();
    BotKind::new(KIND, "Runs a program of yours, in any language.", params, move |params, _| {
        build(params, &pools)
    })
    .unrepeatable()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(innsight_core::fuzz::config(256))]

        #[test]
        fn any_reply_is_a_legal_move_or_an_inert_forfeit(
            line in prop_oneof![
                any::<Vec<u8>>(),
                r#"\{"move": ?("(roll|HOLD|.{0,9})"|[0-9e.-]{1,30}|\[{1,300}|null)\}?"#.prop_map(String::into_bytes),
            ]
        ) {
            match read_reply(&line, "move").and_then(|reply| find_move(&reply, &["roll".into(), "hold".into()])) {
                Ok(index) => prop_assert!(index < 2),
                Err(Forfeit(reason)) => prop_assert!(reason.len() < 1000 && !reason.contains(char::is_control)),
            }
        }
    }
}
