//! Every address that the page asks for. They all lie under the secret.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, JsonRejection};
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use innsight_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::board::{Action, Board};
use super::guard::{self, Guard};
use super::refusal::Refusal;
use super::{
    App, advice, feed, lessons, limits, lobby, my_copy, page, remedy, results, review, start, tutor,
};

type Shared = State<Arc<App>>;
type Body<T> = Result<Json<T>, JsonRejection>;
type Answer = Result<Response, Refusal>;

pub(super) fn router(app: App, guard: Guard) -> Router {
    let api = Router::new()
        .route("/lobby", get(show_lobby))
        .route("/games", post(create_game))
        .route("/open", post(open_file))
        .route("/upload/{name}", post(upload_file))
        .route("/games/{name}", get(show_game).post(act))
        .route("/games/{name}/position", get(position_file))
        .route("/games/{name}/bot", post(move_bot))
        .route("/games/{name}/advice", post(advise))
        .route("/games/{name}/tutor", post(ask_tutor))
        .route("/games/{name}/check", post(check_draft))
        .route("/games/{name}/outcomes", post(other_outcomes))
        .route("/games/{name}/remove", post(remove_game))
        .route("/review", post(review_game))
        .route("/lessons/{game}", post(find_lessons))
        .route("/run", post(show_run))
        .route("/copy/{game}", get(show_copy).post(save_copy))
        .route("/copy/{game}/run", post(run_copy));
    let root = format!("/{}", guard.secret());
    let home = format!("{root}/");
    Router::new()
        .route(&home, get(|| async { page::index() }))
        .route(&format!("{root}/page/{{*name}}"), get(source))
        .route(&format!("{root}/report"), get(show_report))
        .nest(&format!("{root}/api"), api)
        .route(&root, get(|| async move { Redirect::to(&home) }))
        .fallback(|| async { not_found() })
        .layer(DefaultBodyLimit::max(limits::BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::watch))
        .with_state(Arc::new(app))
}

fn not_found() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "the board has no such page")
}

/// Does `work` off the thread that answers requests, and sends its result as JSON.
async fn answer<T: Serialize, E: Into<Refusal>>(
    app: Arc<App>,
    work: impl FnOnce(&App) -> Result<T, E> + Send + 'static,
) -> Answer {
    let respond = move || work(&app).map(|result| Json(result).into_response()).map_err(E::into);
    tokio::task::spawn_blocking(respond).await.map_err(|e| Error::failed(e.to_string()))?
}

async fn source(Path(name): Path<String>) -> Answer {
    page::source(&name).ok_or_else(not_found)
}

async fn show_lobby(State(app): Shared) -> Answer {
    answer(app, lobby::describe).await
}

async fn create_game(State(app): Shared, new: Body<start::NewGameForm>) -> Answer {
    let Json(new) = new?;
    answer(app, |app| start::create(app, new).map(|name| json!({"name": name}))).await
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

async fn open_file(State(app): Shared, file: Body<Named>) -> Answer {
    let Json(file) = file?;
    answer(app, move |app| start::open(app, &file.name).map(|name| json!({"name": name}))).await
}

async fn upload_file(
    State(app): Shared,
    Path(name): Path<String>,
    bytes: Result<Bytes, BytesRejection>,
) -> Answer {
    let bytes = bytes?;
    answer(app, move |app| start::upload(app, &name, &bytes).map(|name| json!({"name": name})))
        .await
}

async fn show_game(State(app): Shared, Path(name): Path<String>) -> Answer {
    answer(app, move |app| Board::read(app, &name)?.show()).await
}

async fn position_file(State(app): Shared, Path(name): Path<String>) -> Answer {
    answer(app, move |app| Board::read(app, &name)?.position_file()).await
}

#[derive(Deserialize)]
struct Acting {
    revision: String,
    action: Action,
    /// For an undo against bots, the view's own. It stands in for the revision.
    undo_point: Option<usize>,
}

async fn act(State(app): Shared, Path(name): Path<String>, acting: Body<Acting>) -> Answer {
    let Json(Acting { revision, action, undo_point }) = acting?;
    answer(app, move |app| match (&action, undo_point) {
        (Action::Undo, Some(point)) => Board::undo_against_bots(app, &name, point),
        _ => Board::read_at(app, &name, &revision)?.act(app, action),
    })
    .await
}

async fn check_draft(
    State(app): Shared,
    Path(name): Path<String>,
    draft: Body<remedy::Draft>,
) -> Answer {
    let Json(draft) = draft?;
    answer(app, move |app| remedy::check(&Board::read(app, &name)?.saved, draft)).await
}

async fn other_outcomes(
    State(app): Shared,
    Path(name): Path<String>,
    draft: Body<remedy::Draft>,
) -> Answer {
    let Json(draft) = draft?;
    answer(app, move |app| remedy::other_outcomes(&Board::read(app, &name)?.saved, &draft)).await
}

async fn remove_game(State(app): Shared, Path(name): Path<String>) -> Answer {
    answer(app, move |app| Board::read(app, &name)?.remove()).await
}

#[derive(Deserialize)]
struct BotsTurn {
    revision: String,
    #[serde(default)]
    all: bool,
}

#[derive(Deserialize)]
struct Intended {
    revision: String,
    notation: String,
}

async fn ask_tutor(
    State(app): Shared,
    Path(name): Path<String>,
    intended: Body<Intended>,
) -> Answer {
    let Json(Intended { revision, notation }) = intended?;
    feed::start(app, move |app, feed| {
        Ok(tutor::weigh(app, &Board::read_at(app, &name, &revision)?.saved, &notation, feed)?)
    })
    .await
}

async fn find_lessons(State(app): Shared, Path(game): Path<String>) -> Answer {
    feed::start(app, move |app, feed| Ok(lessons::send(app, &game, feed)?)).await
}

async fn show_run(State(app): Shared, asked: Body<results::Asked>) -> Answer {
    let Json(asked) = asked?;
    answer(app, move |app| results::page(app, &asked)).await
}

async fn show_report(State(app): Shared, Query(asked): Query<results::Asked>) -> Response {
    results::report(&app, &asked.name).unwrap_or_else(|error| Refusal::from(error).into_text())
}

#[derive(Deserialize)]
struct Seen {
    revision: String,
}

async fn move_bot(State(app): Shared, Path(name): Path<String>, turn: Body<BotsTurn>) -> Answer {
    let Json(BotsTurn { revision, all }) = turn?;
    feed::start(app, move |app, feed| {
        let view = Board::read_at(app, &name, &revision)?.move_bots(app, all, &feed.stop)?;
        feed.send(feed::Message::View(view.into()));
        Ok(())
    })
    .await
}

async fn advise(State(app): Shared, Path(name): Path<String>, seen: Body<Seen>) -> Answer {
    let Json(Seen { revision }) = seen?;
    feed::start(app, move |app, feed| {
        let board = Board::read_at(app, &name, &revision)?;
        Ok(advice::sharpen(app, &board.saved.game, board.saved.own_decision()?, feed)?)
    })
    .await
}

async fn review_game(State(app): Shared, asked: Body<review::Asked>) -> Answer {
    let Json(asked) = asked?;
    feed::start(app, move |app, feed| Ok(review::send(app, &asked, feed)?)).await
}

async fn show_copy(State(app): Shared, Path(game): Path<String>) -> Answer {
    answer(app, move |app| my_copy::form(app, &game)).await
}

async fn save_copy(
    State(app): Shared,
    Path(game): Path<String>,
    own: Body<my_copy::Own>,
) -> Answer {
    let Json(own) = own?;
    answer(app, move |app| my_copy::save(app, &game, own)).await
}

async fn run_copy(
    State(app): Shared,
    Path(game): Path<String>,
    question: Body<my_copy::Question>,
) -> Answer {
    let Json(question) = question?;
    feed::start(app, move |app, feed| Ok(my_copy::compare(app, &game, &question, feed)?)).await
}
