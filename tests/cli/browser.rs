//! The browser that `serve` opens.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;
use std::time::Duration;

use crate::desk::{Desk, assert_says};

/// The whole answer to a request for `url`.
fn fetch(url: &str) -> String {
    let (host, path) = url.strip_prefix("http://").unwrap().split_once('/').unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "GET /{path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn it_gets_a_link_that_works_once_and_is_out_of_reach_of_ctrl_c() {
    let desk = Desk::new();
    let note = "import os, sys; print(os.getpgrp(), sys.argv[1])";
    desk.write("browser", format!("#!/bin/sh\npython3 -c '{note}' \"$1\" > draft; mv draft note"));
    std::fs::set_permissions(desk.path("browser"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = desk.command("serve --port 0");
    command.env("BROWSER", desk.path("browser")).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut board = command.spawn().unwrap();
    let printed = BufReader::new(board.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(10));
    let is_opened = (0..3000).inspect(pause).any(|_| desk.path("note").exists());
    let note = if is_opened { desk.read("note") } else { String::new() };
    let visits = note.trim().split_once(' ').map(|(group, url)| (group, fetch(url), fetch(url)));
    board.kill().unwrap();
    board.wait().unwrap();

    let (group, first, second) = visits.expect("the browser is opened");
    let secret = printed.rsplit('/').nth(1).unwrap();
    assert!(!note.contains(secret));
    assert_says(&first, &["303", &format!("location: /{secret}/")]);
    assert_says(&second, &["403", "works once"]);
    assert!(!second.contains(secret));
    // SAFETY: the call has no arguments, and cannot fail.
    assert_ne!(group, unsafe { libc::getpgrp() }.to_string());
}
