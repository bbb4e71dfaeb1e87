//! Any program that speaks the JSON-lines protocol of `docs/bots.md`.

mod program;

use std::time::Duration;

use serde_json::{Value as Json, json};

use self::program::Program;
use super::{Bot, BotKind, Forfeit, Param, Params, Turn};
use crate::game::{Move, Tabletop, View};
use crate::input::Value;
use crate::{Result, text};

pub(crate) const KIND: &str = "external";
const PROTOCOL: u64 = 1;

struct External {
    arguments: Vec<String>,
    timeout: Duration,
    verbose: bool,
    /// Started for the first decision of a game, and ended with the bot.
    program: Option<Program>,
}

impl Clone for External {
    fn clone(&self) -> Self {
        Self { arguments: self.arguments.clone(), program: None, ..*self }
    }
}

/// The value under `key` in a one-line JSON object.
fn read_reply(line: &[u8], key: &str) -> Result<Json, Forfeit> {
    let reply: Option<Json> = serde_json::from_slice(line).ok();
    reply.and_then(|reply| reply.get(key).cloned()).ok_or_else(|| {
        let line = text::excerpt(String::from_utf8_lossy(line).trim());
        Forfeit(format!("bad reply: expected a JSON object with \"{key}\", not `{line}`"))
    })
}

/// The index among `names` of the move that a reply names.
fn read_move(line: &[u8], names: &[String]) -> Result<usize, Forfeit> {
    let reply = read_reply(line, "move")?;
    (reply.as_str().and_then(|name| text::find(name, names)))
        .ok_or_else(|| Forfeit(format!("illegal move: {}", text::excerpt(&reply.to_string()))))
}

impl<G: Tabletop> Bot<G> for External {
    fn choose(&mut self, view: &View<'_, G>, turn: &mut Turn<'_>) -> Result<Move, Forfeit> {
        let (game, state, moves) = (view.game(), view.visible(), view.moves());
        let program = match &mut self.program {
            Some(program) => program,
            None => {
                let program = self.program.insert(Program::start(&self.arguments, self.verbose)?);
                let hello = json!({
                    "type": "start", "protocol": PROTOCOL, "game": G::NAME,
                    "seat": view.seat(), "seats": game.seats(), "seed": turn.rng.bits() >> 32,
                });
                let spoken =
                    read_reply(&program.ask(&hello, self.timeout, turn.stop)?, "protocol")?;
                if spoken != PROTOCOL {
                    let spoken = text::excerpt(&spoken.to_string());
                    return Err(Forfeit(format!(
                        "bad reply: it speaks protocol {spoken}, not {PROTOCOL}"
                    )));
                }
                program
            }
        };
        let names: Vec<String> = moves.iter().map(|&mv| game.notation(mv)).collect();
        let request = json!({
            "type": "choose",
            "view": game.write_position(state, Some(view.seat())),
            "moves": names,
            "descriptions": moves.iter().map(|&mv| game.explain(state, mv)).collect::<Json>(),
        });
        Ok(moves[read_move(&program.ask(&request, self.timeout, turn.stop)?, &names)?])
    }
}

fn build(params: &Params) -> Result<External> {
    let command = params.get("command")?;
    let arguments = match &command.value {
        Value::List(items) => items.iter().map(|item| item.text()).collect::<Result<_>>()?,
        _ => {
            shlex::split(&command.text()?).ok_or_else(|| command.error("a quote is not closed"))?
        }
    };
    match arguments.first() {
        None => return Err(command.expected("a program and its arguments")),
        Some(name) if which::which(name).is_err() => {
            return Err(
                command.error(format!("there is no program `{}` to run", text::excerpt(name)))
            );
        }
        Some(_) => {}
    }
    let (timeout, verbose) = (params.get("timeout")?.duration()?, params.get("verbose")?.flag()?);
    Ok(External { arguments, timeout, verbose, program: None })
}

pub(super) fn kind<G: Tabletop>() -> BotKind<G> {
    let params = vec![
        Param::new("command", "", "the program and its arguments; no shell is involved"),
        Param::new("timeout", "10s", "the time allowed for each reply"),
        Param::new(
            "verbose",
            false,
            "whether to show what the program writes to its standard error",
        ),
    ];
    BotKind::new(
        KIND,
        "Runs a program of yours, one process for each game.",
        params,
        |params, _| build(params),
    )
    .unrepeatable()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, cases: crate::fuzz::cases(256), ..ProptestConfig::default() })]

        #[test]
        fn any_reply_is_a_legal_move_or_an_inert_forfeit(
            line in prop_oneof![
                any::<Vec<u8>>(),
                r#"\{"move": ?("(roll|HOLD|.{0,9})"|[0-9e.-]{1,30}|\[{1,300}|null)\}?"#.prop_map(String::into_bytes),
            ]
        ) {
            match read_move(&line, &["roll".into(), "hold".into()]) {
                Ok(index) => prop_assert!(index < 2),
                Err(Forfeit(reason)) => prop_assert!(reason.len() < 1000 && !reason.contains(char::is_control)),
            }
        }
    }
}
