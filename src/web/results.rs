//! A results folder: its games, a page at a time, and its report.

use std::path::PathBuf;

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use innsight_core::input::read_text;
use innsight_core::{Result, limits};
use innsight_lab::jobs::stored_game::{ListedResult, list_games};
use innsight_lab::store::{self, Manifest};
use serde::{Deserialize, Serialize};

use super::App;

const GAMES_A_PAGE: usize = 50;
/// The file may have been written by anyone, so it gets no scripts and none of the board's rights.
const REPORT_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Asked {
    pub(super) name: String,
    /// Counted from 0.
    #[serde(default)]
    page: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RunPage {
    title: &'static str,
    question: String,
    games_played: u64,
    pages: u64,
    has_report: bool,
    games: Vec<ListedResult>,
}

/// The run in the folder `name`, none of whose files leads out of the board's folder.
pub(super) fn open(app: &App, name: &str) -> Result<(PathBuf, Manifest)> {
    for file in [store::GAMES, store::MOVES] {
        app.folder.path(&format!("{name}/{file}"))?;
    }
    let run =
        Manifest::read(&app.catalog, &app.folder.path(&format!("{name}/{}", store::MANIFEST))?)?;
    Ok((app.folder.path(name)?, run))
}

fn report_path(app: &App, name: &str) -> Result<PathBuf> {
    app.folder.path(&format!("{name}/{}", store::PAGE))
}

pub(super) fn page(app: &App, asked: &Asked) -> Result<RunPage> {
    let (folder, run) = open(app, &asked.name)?;
    let first = asked.page.saturating_mul(GAMES_A_PAGE);
    Ok(RunPage {
        title: run.experiment.game.about(),
        question: run.experiment.question.clone(),
        games_played: run.games_played,
        pages: run.games_played.div_ceil(GAMES_A_PAGE as u64),
        has_report: report_path(app, &asked.name)?.is_file(),
        games: list_games(&folder, &run, first..first.saturating_add(GAMES_A_PAGE))?,
    })
}

pub(super) fn report(app: &App, name: &str) -> Result<Response> {
    let page = read_text(&report_path(app, name)?, limits::MANIFEST_BYTES)?;
    Ok(([(header::CONTENT_SECURITY_POLICY, REPORT_POLICY)], Html(page)).into_response())
}
