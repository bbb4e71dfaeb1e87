//! A game against bots, in the file that `innsight play` reads.

use std::sync::atomic::{AtomicBool, Ordering};

use super::App;
use super::board::Action;
use super::view::{Line, Offer, Setting, View};
use crate::bots::{BotSpec, Forfeit, KindInfo, external};
use crate::input::{Entry, Value};
use crate::registry::GameKind;
use crate::store::SavedGame;
use crate::{Error, Result, text};

/// How the names of new games start.
pub(super) const STEM: &str = "innsight-game";

/// The kinds of bot that a request may name.
pub(super) fn kinds(game: &dyn GameKind) -> Vec<&KindInfo> {
    game.kinds().into_iter().filter(|kind| kind.name != external::KIND).collect()
}

pub(super) fn bot(game: &(dyn GameKind + 'static), name: &str) -> Result<BotSpec> {
    let name = Entry::typed("the new game", "bots", name);
    let known: Vec<&str> = kinds(game).iter().map(|kind| &*kind.name).collect();
    name.choice(&known)?;
    game.bot(&name)
}

/// Reads a saved game, whose bots may not lead to files elsewhere.
pub(super) fn read(app: &App, file: &Entry) -> Result<SavedGame> {
    let mut file = file.clone();
    if let Value::Table(pairs) = &mut file.value {
        for (_, bots) in pairs.iter_mut().filter(|(key, _)| text::fold(key) == "bots") {
            confine(app, bots)?;
        }
    }
    SavedGame::from_entry(&app.catalog.registry, &file)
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

pub(super) fn act(saved: &mut SavedGame, action: Action) -> Result<()> {
    let session = &mut saved.session;
    match action {
        Action::Move(_) if session.state().to_move() != Some(saved.seat) => {
            Err(Error::input("it is not your move"))
        }
        Action::Move(notation) => {
            session.play(session.state().find_move(&notation)?)?;
            session.play_forced();
            Ok(())
        }
        Action::Undo if session.undo(saved.seat) => Ok(()),
        Action::Undo => Err(Error::input("you have made no move to take back")),
        Action::Draw(_) | Action::Correct { .. } => {
            Err(Error::input("only a real game can be corrected, or have its draws entered"))
        }
    }
}

pub(super) fn move_bot(saved: &mut SavedGame, stop: &AtomicBool) -> Result<()> {
    if saved.bots.iter().any(|bot| bot.kind == external::KIND) {
        return Err(Error::input(
            "a bot of this game is a program, and the board starts none; \
             go on with `innsight play --allow-external`",
        ));
    }
    let mover = saved.session.state().to_move().filter(|&seat| seat != saved.seat);
    let seat = mover.ok_or_else(|| Error::input("it is not a bot's move"))?;
    let chosen = saved.opponents()?.ask(&saved.session, seat, stop);
    // A search that was cut short chose less well than the bot does.
    if stop.load(Ordering::Relaxed) {
        return Err(Error::Interrupted("interrupted".into()));
    }
    let name = &saved.names()[seat];
    saved
        .session
        .play(chosen.map_err(|Forfeit(why)| Error::Failed(format!("{name} gave up: {why}")))?)?;
    saved.session.play_forced();
    Ok(())
}

pub(super) fn view(saved: &SavedGame) -> Result<View> {
    let session = &saved.session;
    let state = session.state();
    let names = saved.names();
    let mut moves = Vec::new();
    if state.to_move() == Some(saved.seat) {
        moves.extend(session.legal().iter().map(|&mv| Offer::new(state, mv)));
    }
    let log = session.history(0).map(|told| Line {
        seat: Some(told.ply.seat),
        text: told.text(),
        events: told.events(&names),
    });
    let result = state.to_move().is_none().then(|| session.result(None));
    let (scores, wins) = result.map(|result| (result.scores, result.wins)).unwrap_or_default();
    Ok(View {
        setting: Setting::new(&*saved.game, state.rules())?,
        is_followed: false,
        seat: saved.seat,
        to_move: state.to_move(),
        position: state.position(saved.seat),
        scene: state.scene(Some(saved.seat), &names),
        moves,
        draw: None,
        problem: None,
        doubts: Vec::new(),
        log: log.collect(),
        can_undo: session.decisions().any(|ply| ply.seat == saved.seat),
        scores,
        wins,
        caveats: state.caveats(),
        names,
    })
}
