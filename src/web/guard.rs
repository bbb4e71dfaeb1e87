//! Who may ask: only a page that was opened from the printed address.
//!
//! The secret keeps out other users and other sites. `Host` keeps out a site whose name has been
//! pointed at this computer, and `Origin` a site that has somehow learnt the secret.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use super::limits;
use super::refusal::Refusal;

const HTTP_PORT: u16 = 80;

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::X_FRAME_OPTIONS, "DENY"),
];

pub(super) struct Guard {
    secret: String,
    /// Every `Host` that means this server. The first is the one to give out.
    hosts: Vec<String>,
}

/// 128 bits that nobody can guess, in hexadecimal.
pub(super) fn token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

/// The addresses at which a listener on `ip` answers, those that a phone can reach first.
fn addresses(ip: IpAddr) -> std::io::Result<Vec<IpAddr>> {
    if !ip.is_unspecified() {
        return Ok(vec![ip]);
    }
    let mut own: Vec<IpAddr> = if_addrs::get_if_addrs()?.iter().map(|card| card.ip()).collect();
    own.retain(|own| own.is_ipv4() || ip.is_ipv6());
    own.push(ip);
    // Home networks are nearly all 192.168.x.x, and the bridges of containers seldom are.
    let is_home = |own: &IpAddr| matches!(own, IpAddr::V4(v4) if v4.octets()[..2] == [192, 168]);
    own.sort_by_key(|own| (own.is_unspecified(), own.is_loopback(), own.is_ipv6(), !is_home(own)));
    Ok(own)
}

impl Guard {
    pub(super) fn new(listening: SocketAddr) -> std::io::Result<Self> {
        let port = listening.port();
        let addresses = addresses(listening.ip())?.into_iter();
        let mut hosts: Vec<_> = addresses.map(|ip| SocketAddr::new(ip, port).to_string()).collect();
        hosts.push(format!("localhost:{port}"));
        if port == HTTP_PORT {
            hosts.iter_mut().for_each(|host| host.truncate(host.len() - ":80".len()));
        }
        Ok(Self { secret: token(), hosts })
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/{}/", self.hosts[0], self.secret)
    }

    pub(super) fn secret(&self) -> &str {
        &self.secret
    }

    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let forbidden = |message| Err(Refusal::new(StatusCode::FORBIDDEN, message));
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let host = text(header::HOST).unwrap_or_default().to_ascii_lowercase();
        if !self.hosts.contains(&host) {
            return forbidden("the board does not answer to this name; use the printed address");
        }
        if text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            return forbidden("the board does not answer pages of other sites");
        }
        // Digests are compared, so that the time taken tells nothing about the secret.
        let given = request.uri().path().split('/').nth(1).unwrap_or_default();
        if Sha256::digest(given) != Sha256::digest(&self.secret) {
            return forbidden(
                "open the whole address that `innsight serve` printed; it is new at every start",
            );
        }
        let length = text(header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
        if length.is_some_and(|length| length > limits::BODY_BYTES as u64) {
            return Err(Refusal::too_large());
        }
        Ok(())
    }
}

/// Stands before every route.
pub(super) async fn watch(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.admit(&request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
