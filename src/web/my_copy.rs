//! The numbers on a person's own boards: their ruleset file, and what they do to a question.

use std::sync::Arc;

use innsight_core::input::Entry;
use innsight_core::rules::{Provenance, Rule, Ruleset};
use innsight_core::{Result, hash};
use innsight_lab::catalog::ListedGame;
use innsight_lab::experiment::Experiment;
use innsight_lab::jobs::{Results, Run};
use innsight_lab::report::claims::{self, Advice};
use innsight_lab::store::SaveFile;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::feed::{Feed, Message};
use super::fitter::FITTING;
use super::lobby::RUNS;
use super::refusal::Refusal;
use super::remedy::Changes;
use super::words::plain;
use super::{App, page};

/// What errors call the request.
const SOURCE: &str = "your copy";
/// Both runs meet the same deals, and one that was stopped goes on where it was.
const SEED: u64 = 1;

/// The fields of the form that were changed, as typed. An empty one is no longer known.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Own {
    pub(super) values: Changes,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    /// A shipped experiment.
    experiment: String,
    /// It plays one in so many of the experiment's games.
    one_in: u64,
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Comparison {
    /// How the advice differs from that of the shipped numbers, in a few sentences.
    changes: Vec<String>,
    /// The key of the unknown rule that would now settle most.
    look_up: Option<String>,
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
    let rules = own_rules(app, game)?;
    check(game, &rules)?;
    Ok(rules.changes_from(&game.ruleset()?))
}

/// What undoes a correction in the person's copy, once a game has gone from the rules `undone` back to
/// the `earlier` ones. A number that they have since changed again stays.
pub(super) fn taken_back(
    app: &App,
    game: &ListedGame,
    undone: &Ruleset,
    earlier: &Ruleset,
) -> Changes {
    let Ok(own) = own_rules(app, game) else { return Changes::new() };
    let restored = |rule: &Rule| {
        let earlier = earlier.rule(&rule.key)?;
        let [then, undone, now] =
            [earlier, rule, own.rule(&rule.key)?].map(|one| one.value.to_string());
        let was_given = earlier.provenance == Provenance::User;
        (then != undone && now == undone)
            .then(|| (rule.key.clone(), if was_given { then } else { String::new() }))
    };
    undone.iter().filter_map(restored).collect()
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

pub(super) fn save(app: &App, name: &str, own: Own) -> Result<CopyForm, Refusal> {
    let game = game_named(app, name)?;
    let file = file_name(&game);
    let changes = own.values.into_iter().map(|(key, value)| {
        let typed = (!value.trim().is_empty()).then(|| Entry::typed(SOURCE, &key, &value));
        (key, typed)
    });
    let changes: Vec<_> = changes.collect();
    let saved = SaveFile::edit(&app.folder.path(&file)?, |text| {
        let mut rules = game.ruleset()?;
        let edited = rules.edited(text, &file, &changes)?;
        rules.apply_form(&Entry::from_toml(&edited, &file)?)?;
        check(&game, &rules).map(|()| edited)
    });
    let Err(error) = saved else { return Ok(form(app, name)?) };
    let first = &game.tables()[0];
    let table = game.table_for(&game.ruleset()?, first.name, *first.seats.start())?;
    let key = error
        .place()
        .map(|place| &*place.key)
        .filter(|key| changes.iter().any(|(own, _)| own == key));
    Err(match key {
        Some(key) => Refusal::of_field(key, plain(error.message(), &*table)),
        None => error.into(),
    })
}

/// Plays `run` into a folder whose name starts with `stem`. `what` labels its progress.
fn play(app: &App, run: Run, stem: &str, what: &str, feed: &Feed) -> Result<(Finding, Results)> {
    let plan =
        feed.with_progress(FITTING, |bar| run.clone().progress(bar.clone()).to_json(&app.catalog))?;
    // The folder is named after the whole run, so it never holds another.
    let folder = format!("{RUNS}/{stem}-{}", hash::short(plan, 6));
    let run = run.out(app.folder.path(&folder)?);
    let results = feed.with_progress(what, |bar| run.progress(bar.clone()).play(&app.catalog))?;
    let (answer, warnings) = (results.document.answer.clone(), results.document.warnings.clone());
    Ok((Finding { folder, answer, warnings }, results))
}

/// Runs the question with the shipped numbers and with the person's.
pub(super) fn compare(app: &App, game: &str, question: &Question, feed: &Feed) -> Result<()> {
    let game = game_named(app, game)?;
    let (names, files): (Vec<&str>, Vec<&str>) =
        app.catalog.experiments.files().into_iter().unzip();
    let place = Entry::typed(SOURCE, "experiment", &question.experiment).choice(&names)?;
    let name = names[place];
    let in_full =
        Experiment::read(&app.catalog, &Entry::from_toml(files[place], name)?, name)?.games;
    let run = Run::experiment(name).games(in_full.div_ceil(question.one_in.max(1))).seed(SEED);
    let run = run.no_fit(!app.fitter.is_on).stop_with(feed.stop.clone());
    let own = run.clone().rules(app.folder.path(&file_name(&game))?);
    let (own, found) = play(app, own, &format!("{name}-my-copy"), "Games with your numbers", feed)?;
    let (shipped, found_before) =
        play(app, run, &format!("{name}-shipped"), "Games with the shipped numbers", feed)?;
    let look_up = claims::to_look_up(&found.claims, &found.evidence, 1);
    feed.send(Message::Comparison(Comparison {
        changes: claims::changes(
            Advice { answer: &shipped.answer, claims: &found_before.claims },
            Advice { answer: &own.answer, claims: &found.claims },
            game.unit(),
        ),
        look_up: look_up.first().map(|rule| rule.key.clone()),
        shipped,
        own,
    }));
    Ok(())
}
