//! Who may ask: only a page that was opened from a printed address, or with the ticket.
//!
//! The secret keeps out other users and other sites. `Host` keeps out a site whose name has been
//! pointed at this computer, and `Origin` a site that has somehow learnt the secret.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use super::limits;
use super::refusal::Refusal;

/// How long a browser may take to start.
const TICKET_LIFE: Duration = Duration::from_secs(120);

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub(super) struct Guard {
    secret: String,
    ticket: Ticket,
}

/// Leads to the secret once. It is for a browser's command line, which all users can read.
struct Ticket {
    token: String,
    issued: Instant,
    is_used: AtomicBool,
}

/// What to do with a request that is let in.
enum Admission {
    Pass,
    RevealSecret,
}

/// 128 bits that nobody can guess, in hexadecimal.
pub(super) fn token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// Digests are compared, so that the time taken tells nothing about the token.
fn is_token(given: &str, token: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(token)
}

/// Whether `host` is an IP address or `localhost`, which no site can point at this computer. Any
/// port will do, as a tunnel has its own.
fn is_direct(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}

fn forbidden<T>(message: &'static str) -> Result<T, Refusal> {
    Err(Refusal::new(StatusCode::FORBIDDEN, message))
}

impl Ticket {
    fn redeem(&self) -> Result<Admission, Refusal> {
        if self.issued.elapsed() > TICKET_LIFE {
            return forbidden(
                "this link has expired; open the address that `innsight serve` printed",
            );
        }
        if self.is_used.swap(true, Ordering::Relaxed) {
            return forbidden(
                "this link works once, and has been used; if not by you, stop `innsight serve` and start it with --no-open",
            );
        }
        Ok(Admission::RevealSecret)
    }
}

impl Guard {
    pub(super) fn new() -> Self {
        let ticket = Ticket { token: token(), issued: Instant::now(), is_used: false.into() };
        Self { secret: token(), ticket }
    }

    pub(super) fn secret(&self) -> &str {
        &self.secret
    }

    pub(super) fn ticket(&self) -> &str {
        &self.ticket.token
    }

    fn admit(&self, request: &Request) -> Result<Admission, Refusal> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let host = text(header::HOST).unwrap_or_default().to_ascii_lowercase();
        if !is_direct(&host) {
            return forbidden(
                "the board does not answer to this name; use an IP address or localhost",
            );
        }
        if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            return forbidden("the board does not answer pages of other sites");
        }
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        if is_token(given, self.ticket()) {
            return self.ticket.redeem();
        }
        if !is_token(given, &self.secret) {
            return forbidden(
                "the board has a new address at every start, and your games are saved. Open the whole address that `innsight serve` printed",
            );
        }
        let length = text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
        if length.is_some_and(|length| length > limits::BODY_BYTES as u64) {
            return Err(Refusal::too_large());
        }
        Ok(Admission::Pass)
    }
}

/// Whether a browser will show the answer as it is.
fn is_for_a_person(request: &Request) -> bool {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|accepted| accepted.contains("text/html"))
}

/// Stands before every route.
pub(super) async fn watch(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.admit(&request) {
        Ok(Admission::Pass) => next.run(request).await,
        Ok(Admission::RevealSecret) => Redirect::to(&format!("/{}/", guard.secret)).into_response(),
        Err(refusal) if is_for_a_person(&request) => refusal.into_text(),
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
