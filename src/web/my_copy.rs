//! The numbers on a person's own boards: their ruleset file, and what they do to a question.

use std::collections::BTreeMap;
use std::sync::Arc;

use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::{Result, hash, limits};
use innsight_lab::catalog::ListedGame;
use innsight_lab::jobs::Run;
use innsight_lab::stats::Interval;
use innsight_lab::store::SaveFile;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::feed::{Feed, Message};
use super::fitter::FITTING;
use super::lobby::RUNS;
use super::{App, page};

/// What errors call the request.
const SOURCE: &str = "your copy";
/// Both runs meet the same deals, and one that was stopped goes on where it was.
const SEED: u64 = 1;

/// The fields of the form that were changed, as typed. An empty one is no longer known.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Own {
    values: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    /// A shipped experiment.
    experiment: String,
    /// Games in each arm, if not the experiment's own number.
    games: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CopyForm {
    title: &'static str,
    drawn: bool,
    file: String,
    /// The most important first.
    #[cfg_attr(test, ts(type = "Unknown[]"))]
    unknowns: Json,
    #[cfg_attr(test, ts(type = "Rules"))]
    own: Map<String, Json>,
}

/// What one run found.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Finding {
    folder: String,
    answer: Vec<String>,
    warnings: Vec<String>,
    rows: Vec<MeanScore>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MeanScore {
    arm: String,
    bot: String,
    score: Interval,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Comparison {
    unit: &'static str,
    shipped: Finding,
    own: Finding,
}

pub(super) fn file_name(game: &ListedGame) -> String {
    format!("my-{}.toml", game.name())
}

fn game_named(app: &App, name: &str) -> Result<Arc<ListedGame>> {
    app.catalog.game(Some(&Entry::typed(SOURCE, "game", name)))
}

/// The shipped rules with the person's own.
fn own_rules(app: &App, game: &ListedGame) -> Result<Ruleset> {
    let name = file_name(game);
    let mut rules = game.ruleset()?;
    if app.folder.path(&name)?.exists() {
        rules.apply_form(&app.folder.read_entry(&name)?)?;
    }
    Ok(rules)
}

/// The rules that the person has given, whether or not their values differ from the shipped ones.
pub(super) fn changes(app: &App, game: &ListedGame) -> Result<Map<String, Json>> {
    Ok(own_rules(app, game)?.changes_from(&game.ruleset()?))
}

pub(super) fn form(app: &App, game: &str) -> Result<CopyForm> {
    let game = game_named(app, game)?;
    let shipped = game.ruleset()?;
    let rules = own_rules(app, &game)?;
    let given = rules.changes_from(&shipped);
    let mut own = rules.values();
    own.retain(|key, _| given.contains_key(key));
    Ok(CopyForm {
        title: game.about(),
        drawn: page::has_drawing(game.name()),
        file: file_name(&game),
        unknowns: shipped.unknowns_json(),
        own,
    })
}

/// Refuses rules that some table of the game cannot be built with.
fn check(game: &ListedGame, rules: &Ruleset) -> Result<()> {
    for table in game.tables() {
        game.table_for(rules, table.name, *table.seats.end())?;
    }
    Ok(())
}

pub(super) fn save(app: &App, name: &str, own: Own) -> Result<CopyForm> {
    let game = game_named(app, name)?;
    let file = file_name(&game);
    let changes = own.values.into_iter().map(|(key, value)| {
        let typed = (!value.trim().is_empty()).then(|| Entry::typed(SOURCE, &key, &value));
        (key, typed)
    });
    let changes: Vec<_> = changes.collect();
    SaveFile::edit(&app.folder.path(&file)?, |text| {
        let mut rules = game.ruleset()?;
        let edited = rules.edited(text, &file, &changes)?;
        rules.apply_form(&Entry::from_toml(&edited, &file)?)?;
        check(&game, &rules).map(|()| edited)
    })?;
    form(app, name)
}

/// Plays `run` into a folder whose name starts with `stem`. `what` labels its progress.
fn play(app: &App, run: Run, stem: &str, what: &'static str, feed: &Feed) -> Result<Finding> {
    let plan =
        feed.with_progress(FITTING, |bar| run.clone().progress(bar.clone()).to_json(&app.catalog))?;
    // The folder is named after the whole run, so it never holds another.
    let folder = format!("{RUNS}/{stem}-{}", hash::short(plan, 6));
    let run = run.out(app.folder.path(&folder)?);
    let results = feed.with_progress(what, |bar| run.progress(bar.clone()).play(&app.catalog))?;
    let rows = results.summary().into_iter().map(|row| {
        let score = Interval { value: row.mean_score, low: row.score_low, high: row.score_high };
        MeanScore { arm: row.arm, bot: row.bot, score }
    });
    let document = results.document;
    Ok(Finding {
        folder,
        answer: document.answer,
        warnings: document.warnings,
        rows: rows.collect(),
    })
}

/// Runs the question with the shipped numbers and with the person's.
pub(super) fn compare(app: &App, game: &str, question: &Question, feed: &Feed) -> Result<()> {
    let game = game_named(app, game)?;
    let shipped = app.catalog.experiments.names();
    let name =
        shipped[Entry::typed(SOURCE, "experiment", &question.experiment).choice(&shipped)?];
    let mut run =
        Run::experiment(name).seed(SEED).no_fit(!app.fitter.is_on).stop_with(feed.stop.clone());
    if let Some(games) = question.games {
        run =
            run.games(Entry::typed(SOURCE, "games", &games.to_string()).whole(1..=limits::GAMES)?);
    }
    let own = run.clone().rules(app.folder.path(&file_name(&game))?);
    let own = play(app, own, &format!("{name}-my-copy"), "Games with your numbers", feed)?;
    let shipped =
        play(app, run, &format!("{name}-shipped"), "Games with the shipped numbers", feed)?;
    feed.send(Message::Comparison(Comparison { unit: game.unit(), shipped, own }));
    Ok(())
}
