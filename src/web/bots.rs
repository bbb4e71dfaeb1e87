//! The bots that the board lets play. None may start a program or read a file outside the folder.

use std::sync::atomic::{AtomicBool, Ordering};

use innsight_core::input::{Entry, Value};
use innsight_core::{Error, ErrorKind, Result, text};
use innsight_engine::bots::{AnyBotKind, BotSpec, external};
use innsight_lab::catalog::ListedGame;
use innsight_lab::jobs::fit;
use innsight_lab::store::SavedGame;

use super::App;

/// The kinds of bot that a request may name.
pub(super) fn kinds(game: &ListedGame) -> Vec<&AnyBotKind> {
    game.bot_kinds().iter().filter(|kind| kind.name != external::KIND).collect()
}

pub(super) fn named(game: &ListedGame, name: &str) -> Result<BotSpec> {
    let name = Entry::typed("the new game", "bots", name);
    let known: Vec<&str> = kinds(game).iter().map(|kind| &*kind.name).collect();
    name.choice(&known)?;
    game.bot(&name)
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

/// Lets the bot whose turn it is make one decision. It does not wait for a fit.
pub(super) fn play_one(app: &App, saved: &mut SavedGame, stop: &AtomicBool) -> Result<()> {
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
    let mover = saved.session.state().to_move().filter(|&seat| seat != saved.seat());
    let seat = mover.ok_or_else(|| Error::input("it is not a bot's move"))?;
    if let Some(wanted) = app.fitter.wanted(&saved.game, &saved.bots, saved.session.state())?
        && let Some(fitted) = app.fitter.ready(&wanted)?
    {
        saved.bots.iter_mut().for_each(|bot| fit::give(bot, &fitted));
    }
    let chosen = saved.opponents()?.choose(&saved.session, seat, stop);
    // A search that was cut short chose less well than the bot does.
    if stop.load(Ordering::Relaxed) {
        return Err(Error::interrupted());
    }
    let mv = chosen.map_err(|forfeit| forfeit.by(&saved.names()[seat]))?;
    saved.session.play(mv)
}
