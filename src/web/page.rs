//! The page's files, which are built into the program, and the replay page that needs no server.

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use include_dir::{Dir, File, include_dir};
use innsight_core::{Error, Result};
use innsight_lab::jobs::replay::Replay;
use minijinja::Environment;
use minijinja::value::Serde;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Map, Value as Json, json};

use super::guard::token;
use super::refusal::Refusal;
use super::review::Review;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// How the modules name one another. An import map says where that is.
const MODULE_PREFIX: &str = "board/";
/// What cannot stand as it is in a `data:` address.
const UNSAFE_IN_DATA: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?');

pub(super) fn has_drawing(game: &str) -> bool {
    PAGE.contains(format!("games/{game}/index.js"))
}

/// The part of the page's address that shows the game `name`.
pub(super) fn link_to_game(name: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    format!("#/game/{}", utf8_percent_encode(name, UNSAFE))
}

/// The files with `ending`, as (path, text): a folder's own first, and then its subfolders'.
fn files(folder: &'static Dir<'_>, ending: &str) -> Vec<(String, &'static str)> {
    let named = |file: &'static File<'_>| {
        Some((file.path().to_str()?.replace('\\', "/"), file.contents_utf8()?))
    };
    let mut found: Vec<_> =
        folder.files().filter_map(named).filter(|(path, _)| path.ends_with(ending)).collect();
    found.extend(folder.dirs().flat_map(|inner| files(inner, ending)));
    found
}

/// The page with `imports` as its import map. With a `replay`, it shows that and nothing else.
fn render(title: &str, imports: Json, nonce: &str, replay: Option<Review>) -> Result<String> {
    let template = PAGE.get_file("index.html").and_then(File::contents_utf8).unwrap_or_default();
    let data = json!({
        "title": title,
        "style": files(&PAGE, ".css").into_iter().map(|(_, text)| text).collect::<String>(),
        "map": {"imports": imports},
        "nonce": nonce,
        "replay": replay,
    });
    let page = Environment::new().render_named_str("index.html", template, Serde(data));
    page.map_err(|e| Error::failed(format!("cannot make the page: {e}")))
}

pub(super) fn index() -> Result<Response, Refusal> {
    let nonce = token();
    let policy = format!(
        "default-src 'none'; script-src 'self' 'nonce-{nonce}'; style-src 'nonce-{nonce}'; \
         connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'"
    );
    let page = render("innsight", json!({MODULE_PREFIX: "./page/"}), &nonce, None)?;
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

/// One of the page's modules.
pub(super) fn source(name: &str) -> Option<Response> {
    let module = PAGE.get_file(name).filter(|_| name.ends_with(".js"))?;
    let kind = [(header::CONTENT_TYPE, "text/javascript; charset=utf-8")];
    Some((kind, module.contents()).into_response())
}

/// One file that steps through a game on the board's own drawing, and fetches nothing.
pub(crate) fn replay_page(replay: &Replay) -> Result<String> {
    let inline = |(path, text): (String, &str)| {
        let address = format!(
            "data:text/javascript;charset=utf-8,{}",
            utf8_percent_encode(text, UNSAFE_IN_DATA)
        );
        (format!("{MODULE_PREFIX}{path}"), Json::from(address))
    };
    let imports: Map<String, Json> = files(&PAGE, ".js").into_iter().map(inline).collect();
    render(&replay.title, imports.into(), "", Some(Review::of(replay.clone())?))
}
