//! A search that reports to the page as it goes, and stops when the page stops listening.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use indicatif::ProgressBar;
use innsight_engine::advice::Advice;
use serde::Serialize;
use serde_json::json;
use tokio::sync::mpsc;

use super::lessons::Lessons;
use super::my_copy::Comparison;
use super::refusal::Refusal;
use super::review::Review;
use super::tutor::Verdict;
use super::view::View;
use super::{App, limits};

/// How long a search waits for its turn. One that was just stopped ends well within this.
const PATIENCE: Duration = Duration::from_secs(2);
const PROGRESS_EVERY: Duration = Duration::from_millis(200);
/// Messages that may wait for a slow reader.
const BACKLOG: usize = 16;

/// One line of a search's answer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Message {
    Error(String),
    Progress(Progress),
    View(Box<View>),
    Advice(Advice),
    /// How the advice was found, in a sentence.
    Method(String),
    Review(Box<Review>),
    Verdict(Box<Verdict>),
    Lessons(Lessons),
    Comparison(Comparison),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Progress {
    what: String,
    done: u64,
    total: Option<u64>,
}

pub(super) struct Feed {
    lines: mpsc::Sender<String>,
    /// Set when nobody listens any more.
    pub(super) stop: Arc<AtomicBool>,
}

impl Feed {
    pub(super) fn send(&self, message: Message) {
        // If nobody listens, `stop` says so.
        let _ = self.lines.blocking_send(format!("{}\n", json!(message)));
    }

    /// Does `work`, and tells the page how far its bar has come.
    pub(super) fn with_progress<T>(&self, what: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
        let bar = &ProgressBar::hidden();
        std::thread::scope(|scope| {
            let (_working, ended) = std::sync::mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
                    let progress =
                        Progress { what: what.into(), done: bar.position(), total: bar.length() };
                    self.send(Message::Progress(progress));
                }
            });
            work(bar)
        })
    }
}

struct Listener {
    lines: mpsc::Receiver<String>,
    stop: Arc<AtomicBool>,
}

impl Listener {
    fn into_body(mut self) -> Body {
        Body::from_stream(futures_util::stream::poll_fn(move |context| {
            // The whole listener moves in here, so that it is dropped with the response.
            let listener = &mut self;
            listener.lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
        }))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Starts `search` if there is room for one more. A failure is its last line.
pub(super) async fn start(
    app: Arc<App>,
    search: impl FnOnce(&App, &Feed) -> Result<(), Refusal> + Send + 'static,
) -> Result<Response, Refusal> {
    let turn = tokio::time::timeout(PATIENCE, app.searches.clone().acquire_owned());
    let Ok(Ok(permit)) = turn.await else {
        let limit = limits::SEARCHES;
        return Err(Refusal::new(
            StatusCode::TOO_MANY_REQUESTS,
            format!("the limit of {limit} searches at once is reached; close another window"),
        ));
    };
    let (sender, receiver) = mpsc::channel(BACKLOG);
    let feed = Feed { lines: sender, stop: Arc::default() };
    let listener = Listener { lines: receiver, stop: feed.stop.clone() };
    tokio::task::spawn_blocking(move || {
        if let Err(refusal) = search(&app, &feed) {
            feed.send(Message::Error(refusal.message));
        }
        drop(permit);
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], listener.into_body()).into_response())
}
