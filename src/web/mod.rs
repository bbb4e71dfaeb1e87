//! The board in the browser: a thin front over sessions, advice, reviews and runs.
//!
//! The server keeps no game in memory. Each request reads the game's file, and each change writes
//! it, so a reload, a restart and `innsight play` all find the same game. The page's source is in
//! `web/page`.

mod addresses;
mod advice;
mod board;
mod bots;
mod feed;
mod files;
mod fitter;
mod folder;
mod guard;
mod lessons;
mod limits;
mod lobby;
mod my_copy;
mod page;
mod position;
mod refusal;
mod remedy;
mod results;
mod review;
mod routes;
mod start;
mod tutor;
mod view;
#[cfg(test)]
mod wire;
mod words;

use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use innsight_core::{Error, Result};
use innsight_lab::catalog::Catalog;
use tokio::sync::Semaphore;

use self::files::Files;
use self::fitter::Fitter;
use self::folder::OwnFolder;
use self::guard::Guard;
pub(crate) use self::page::replay_page;

/// A browser keeps its settings for each port, so the board tries to keep to one.
const USUAL_PORT: u16 = 7117;
const ANY_PORT: u16 = 0;

/// What every request shares.
struct App {
    catalog: Catalog,
    folder: OwnFolder,
    searches: Arc<Semaphore>,
    fitter: Fitter,
    files: Files,
}

/// The page's address for other devices on one network.
pub(crate) struct NetworkUrl {
    pub(crate) interface: String,
    pub(crate) url: String,
}

pub(crate) struct Server {
    app: App,
    guard: Guard,
    listener: TcpListener,
    address: SocketAddr,
    /// The part of the address that opens the file which the user named.
    fragment: String,
}

impl Server {
    /// Takes the port, for the folder `path` or the folder of the file `path`. `expert` is fitted to
    /// rules outside its training only if the board `fits`.
    pub(crate) fn bind(
        catalog: &Catalog,
        path: &Path,
        host: IpAddr,
        port: Option<u16>,
        fits: bool,
    ) -> Result<Self> {
        let (folder, file) = OwnFolder::around(path)?;
        let listener = listen(host, port)?;
        let address = listener.local_addr().map_err(failure)?;
        let app = App {
            catalog: catalog.clone(),
            folder,
            searches: Arc::new(Semaphore::new(limits::SEARCHES)),
            fitter: Fitter::new(fits),
            files: Files::default(),
        };
        let fragment = match file {
            Some(name) => page::link_to_game(&start::open(&app, &name)?),
            None => String::new(),
        };
        Ok(Self { app, guard: Guard::new(), listener, address, fragment })
    }

    fn link(&self, ip: IpAddr, token: &str) -> String {
        format!("http://{}/{token}/{}", SocketAddr::new(ip, self.address.port()), self.fragment)
    }

    /// The page's whole address on this computer, with its secret.
    pub(crate) fn url(&self) -> String {
        self.link(addresses::local(self.address.ip()), self.guard.secret())
    }

    /// An address without the secret, which leads to the page once.
    pub(crate) fn one_time_url(&self) -> String {
        self.link(addresses::local(self.address.ip()), self.guard.ticket())
    }

    /// The page's addresses for other devices, the likeliest first.
    pub(crate) fn network_urls(&self) -> Result<Vec<NetworkUrl>> {
        let interfaces = if_addrs::get_if_addrs().map_err(failure)?;
        let url_on = |interface: if_addrs::Interface| NetworkUrl {
            url: self.link(interface.ip(), self.guard.secret()),
            interface: interface.name,
        };
        Ok(addresses::reachable(self.address.ip(), interfaces).into_iter().map(url_on).collect())
    }

    pub(crate) fn folder(&self) -> &Path {
        self.app.folder.root()
    }

    /// Answers requests until the process ends.
    pub(crate) fn run(self) -> Result<()> {
        let router = routes::router(self.app, self.guard);
        let serve = async {
            self.listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(limits::WORKERS)
            .thread_stack_size(limits::STACK_BYTES)
            .build();
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failure)
    }
}

fn failure(cause: std::io::Error) -> Error {
    Error::failed(format!("the board cannot go on: {cause}"))
}

fn listen(host: IpAddr, port: Option<u16>) -> Result<TcpListener> {
    let address = SocketAddr::new(host, port.unwrap_or(USUAL_PORT));
    match TcpListener::bind(address) {
        Ok(listener) => Ok(listener),
        Err(e) if e.kind() == ErrorKind::AddrInUse && port.is_none() => {
            listen(host, Some(ANY_PORT))
        }
        Err(e) if e.kind() == ErrorKind::AddrNotAvailable => Err(Error::input(format!(
            "--host: {host} is not an address of this computer; 0.0.0.0 stands for them all"
        ))),
        Err(e) => Err(Error::input(format!(
            "--port: cannot listen on {address}: {e}; --port 0 takes any free port"
        ))),
    }
}
