//! `innsight serve`.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use innsight_core::text::inert;
use innsight_core::{Error, Result};
use innsight_lab::catalog::Catalog;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use super::flags::{FitFlag, MONITOR, whole};
use super::{examples, output};
use crate::web::{NetworkUrl, Server};

/// Open a board in the browser, to play, follow a real game, or review one
#[derive(clap::Args)]
#[command(after_help = examples::SERVE)]
pub(super) struct Args {
    /// A saved game or position to open, or the folder to work in [default: the present folder]
    #[arg(value_name = "FILE|DIR")]
    path: Option<PathBuf>,
    /// The port, or 0 for any free one [default: 7117, or a free one if that is taken]
    #[arg(long, value_name = "N", value_parser = whole(0..=u16::MAX.into()), allow_hyphen_values = true)]
    port: Option<u64>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Listen on this address of the computer; 0.0.0.0 lets a phone on the same network in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    #[command(flatten)]
    fit: FitFlag,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "it must be an IP address of this computer, or 0.0.0.0 for them all")
}

/// Light on dark, as most terminals are.
fn qr_code(url: &str) -> Result<String> {
    let code = QrCode::new(url).map_err(|e| Error::failed(format!("cannot draw the code: {e}")))?;
    Ok(code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build())
}

/// Lists every address for other devices, as only the user knows which network the phone is on.
fn show_network_urls(server: &Server) -> Result<()> {
    let urls = server.network_urls()?;
    for NetworkUrl { interface, url } in &urls {
        output::print(&format!("On the network of {}: {url}\n", inert(interface)))?;
    }
    let Some(first) = urls.first() else {
        MONITOR.say("This computer is on no network yet, so there is no address for a phone.");
        return Ok(());
    };
    MONITOR.say(qr_code(&first.url)?);
    if urls.len() > 1 {
        let interface = inert(&first.interface);
        MONITOR.say(format!("The code is for {interface}; --host ADDRESS gives that of another."));
    }
    Ok(())
}

/// The browser gets a session of its own, so that Ctrl-C here does not end it.
fn open_browser(url: &str) -> std::io::Result<()> {
    match std::env::var("BROWSER") {
        Ok(browser) if open::with_detached(url, &browser).is_ok() => Ok(()),
        _ => open::that_detached(url),
    }
}

impl Args {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let path = self.path.unwrap_or_else(|| ".".into());
        let port = self.port.map(|port| port as u16);
        let server = Server::bind(catalog, &path, self.host, port, !self.fit.no_fit)?;
        output::print(&format!("The board is at {}\n", server.url()))?;
        let folder = inert(&server.folder().to_string_lossy());
        if !self.host.is_loopback() {
            show_network_urls(&server)?;
            MONITOR.say(format!(
                "Warning: the board is open to your network, and the connection is not encrypted.\n\
                 Anyone who learns its address can open and change the games in {folder}.\n\
                 Use it only on a network that you trust."
            ));
        }
        MONITOR.say(format!("Games are saved in {folder} at every move. Ctrl-C stops the board."));
        if !self.no_open {
            let url = server.one_time_url();
            // A launcher may be slow to return, and the page must not wait for it.
            std::thread::spawn(move || {
                if open_browser(&url).is_err() {
                    MONITOR.say("No browser opened; paste the address into one.");
                }
            });
        }
        server.run()
    }
}
