//! The bots that the board lets play. None may start a program or read a file outside the folder.

use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::input::{Entry, Value};
use innsight_core::{Error, ErrorKind, Result, text};
use innsight_engine::bots::{AnyBotKind, BotSpec, external};
use innsight_engine::game_loop::MAX_DECISIONS;
use innsight_lab::catalog::ListedGame;
use innsight_lab::jobs::fit;
use innsight_lab::store::SavedGame;

use super::App;

/// The kinds of bot that a request may name: those that can play `game` with no file or program.
pub(super) fn kinds(game: &ListedGame) -> Result<Vec<&AnyBotKind>> {
    let first = &game.tables()[0];
    let table = game.table_for(&game.ruleset()?, first.name, *first.seats.start())?;
    let can_play = |kind: &&AnyBotKind| {
        kind.name != external::KIND && game.bot_for(&kind.name, &*table).is_ok()
    };
    Ok(game.bot_kinds().iter().filter(can_play).collect())
}

/// The level or the kind of bot called `name`.
pub(super) fn named(game: &ListedGame, name: &str) -> Result<BotSpec> {
    let name = Entry::typed("the new game", "bots", name);
    let levels = game.levels.iter().map(|level| (level.name, level.bot));
    let (names, specs): (Vec<&str>, Vec<&str>) =
        levels.chain(kinds(game)?.iter().map(|kind| (&*kind.name, &*kind.name))).unzip();
    let place = name.choice(&names)?;
    let bot = game.bot(&name.with(Value::Text(specs[place].into())))?;
    Ok(BotSpec { name: names[place].into(), ..bot })
}

/// Reads a saved game, whose bots may not lead to files elsewhere.
pub(super) fn read_game(app: &App, file: &Entry) -> Result<SavedGame> {
    let mut file = file.clone();
    if let Value::Table(pairs) = &mut file.value {
        for (_, bots) in pairs.iter_mut().filter(|(key, _)| text::fold(key) == "bots") {
            confine(app, bots)?;
        }
    }
    SavedGame::from_entry(&app.catalog, &file)
}

/// Any text in a bot but its name may be taken for a path, from here or from the game's file.
fn confine(app: &App, part: &mut Entry) -> Result<()> {
    part.origin.source = app.folder.root().join(&*part.origin.source).to_string_lossy().into();
    match &mut part.value {
        Value::List(items) => items.iter_mut().try_for_each(|item| confine(app, item)),
        Value::Table(pairs) => pairs
            .iter_mut()
            .filter(|(key, _)| !["name", "command"].contains(&key.as_str()))
            .try_for_each(|(_, value)| confine(app, value)),
        Value::Text(spec) => {
            let leads_out = |word: &str| {
                let word = word.trim().trim_matches('"');
                let here = std::path::Path::new(word).canonicalize();
                app.folder.path(word).is_err()
                    || here.is_ok_and(|to| to.is_file() && !to.starts_with(app.folder.root()))
            };
            if leads_out(spec) || spec.split([':', ',', '=']).any(leads_out) {
                return Err(part.error("this bot names a file outside the board's folder"));
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Lets the bot whose turn it is make one decision or, with `all`, the bots play until it is the
/// person's turn. It does not wait for a fit.
pub(super) fn play(app: &App, saved: &mut SavedGame, all: bool, stop: &AtomicBool) -> Result<()> {
    if saved.is_followed() {
        return Err(Error::input("a real game has no bots"));
    }
    if saved.bots.iter().any(|bot| bot.kind == external::KIND) {
        return Err(Error::new(
            ErrorKind::NeedsConsent,
            "a bot of this game is a program, and the board starts none; \
             go on with `innsight play --allow-external`",
        ));
    }
    let person = saved.seat();
    if saved.session.state().to_move().is_none_or(|seat| seat == person) {
        return Err(Error::input("it is not a bot's move"));
    }
    if let Some(wanted) = app.fitter.wanted(&saved.game, &saved.bots, saved.session.state())?
        && let Some(fitted) = app.fitter.ready(&wanted)?
    {
        saved.bots.iter_mut().for_each(|bot| fit::give(bot, &fitted));
    }
    let (mut opponents, names) = (saved.opponents()?, saved.names());
    for _ in 0..if all { MAX_DECISIONS } else { 1 } {
        let Some(seat) = saved.session.state().to_move().filter(|&seat| seat != person) else {
            break;
        };
        let chosen = opponents.choose(&saved.session, seat, stop);
        // A search that was cut short chose less well than the bot does.
        if stop.load(Ordering::Relaxed) {
            return Err(Error::interrupted());
        }
        saved.session.play(chosen.map_err(|forfeit| forfeit.by(&names[seat]))?)?;
        saved.session.play_forced();
    }
    Ok(())
}
