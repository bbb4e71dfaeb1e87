//! Two writers of one file: neither loses the other's work.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::thread;

use innsight::ErrorKind;
use innsight::game::Rng;
use innsight::lab::store::SaveFile;

use crate::desk::{Desk, assert_says};

/// Each writer opens the lock's file for itself, so threads contend as processes do.
#[test]
fn racing_writers_lose_no_save_that_was_accepted() {
    const WRITERS: u64 = 6;
    let desk = Desk::new();
    let path = desk.path("log.txt");
    desk.write("log.txt", "");
    let write = |writer: u64| {
        let mut rng = Rng::new(writer);
        let (mut accepted, mut refused) = (Vec::new(), 0);
        for number in 0..60 {
            let line = format!("{writer}.{number}\n");
            let saved = if rng.below(4) == 0 {
                SaveFile::edit(&path, |text| Ok(text.to_owned() + &line))
            } else {
                let (mut file, text) = SaveFile::read(&path).unwrap();
                (0..rng.below(3)).for_each(|_| thread::yield_now());
                file.save(text + &line)
            };
            match saved {
                Ok(()) => accepted.push(line),
                Err(error) if error.kind() == ErrorKind::Conflict => refused += 1,
                Err(error) => panic!("{error}"),
            }
        }
        let own = SaveFile::numbered(&desk.path("new.txt"), writer.to_string()).unwrap();
        (accepted, refused, own.path().to_owned())
    };
    let writers: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> =
            (0..WRITERS).map(|writer| scope.spawn(move || write(writer))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let log = desk.read("log.txt");
    for (writer, (accepted, _, own)) in writers.iter().enumerate() {
        let saved =
            log.split_inclusive('\n').filter(|line| line.starts_with(&format!("{writer}.")));
        assert!(saved.eq(accepted));
        assert_eq!(std::fs::read_to_string(own).unwrap(), writer.to_string());
    }
    assert!(writers.iter().any(|(_, refused, _)| *refused > 0), "they never met");
    assert_eq!(desk.snapshot(".").len() as u64, 1 + WRITERS, "a lock or a draft is left");
}

fn started(desk: &Desk, arguments: &str) -> Child {
    let mut command = desk.command(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn play_refuses_a_game_that_has_moved_on() {
    let desk = Desk::new();
    desk.typing("play --bot random --seed 1 --save game.toml", "quit\n");
    let mut idle = started(&desk, "play game.toml");
    let mut lines = BufReader::new(idle.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Type a number")));
    desk.typing("play game.toml", &"1\n".repeat(25));
    let moved_on = desk.read("game.toml");

    idle.stdin.take().unwrap().write_all(b"2\n").unwrap();
    let ended = idle.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert_says(
        &String::from_utf8_lossy(&ended.stderr),
        &["has moved on", "innsight play game.toml"],
    );
    assert_eq!(desk.read("game.toml"), moved_on);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_stays_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::new();
    desk.typing("play --bot random --seed 1 --save game.toml", "quit\n");
    let before = desk.read("game.toml");
    std::fs::set_permissions(desk.path("game.toml"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("game.toml", desk.path("link.toml")).unwrap();
    desk.typing("play link.toml", "1\n1\n");
    assert!(desk.path("link.toml").is_symlink());
    assert_ne!(desk.read("game.toml"), before);
    assert_eq!(desk.path("game.toml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_appears_during_a_long_job_is_kept_beside_its_result() {
    let desk = Desk::new();
    // Without a seed, each job says its own once it has looked at --out.
    for (job, out, beside) in [
        ("train --game pig --set target=12 --games 10k", "pig.net", "pig-2.net"),
        ("tune --bot beds --table solo --games 8k", "tuned.toml", "tuned-2.toml"),
    ] {
        let mut running = started(&desk, &format!("{job} --threads 1 --out {out}"));
        let mut said = BufReader::new(running.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(said.any(|line| line.starts_with("Seed")));
        desk.write(out, "another's work");
        assert_says(&said.collect::<String>(), &["was written meanwhile", beside]);
        let ended = running.wait_with_output().unwrap();
        assert!(ended.status.success());
        assert_says(&String::from_utf8_lossy(&ended.stdout), &[beside]);
        assert_eq!(desk.read(out), "another's work");
        assert!(desk.bytes(beside).len() > 100);
    }
}

#[test]
fn two_trainings_never_share_a_checkpoint() {
    let desk = Desk::new();
    let train = "train --game pig --games 10M --threads 1 --out pig.net";
    let mut first = started(&desk, train);
    let mut said = BufReader::new(first.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().starts_with("Seed")));
    let second = desk.command(train).output().unwrap();
    first.kill().unwrap();
    first.wait().unwrap();
    assert_says(&String::from_utf8_lossy(&second.stderr), &["another training is using"]);
}
