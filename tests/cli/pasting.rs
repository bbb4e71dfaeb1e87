//! What is printed can be pasted, and what is typed in the usual way is taken.

use crate::desk::Desk;

#[test]
#[cfg(unix)]
fn the_spec_of_a_trained_network_survives_the_shell() {
    let desk = Desk::new();
    let rules = "--game pig --set target=12";
    let file = "Bo's $net,rate=2.net";
    let out = shlex::try_quote(file).unwrap();
    let printed = desk.run(&format!("train {rules} --seed 1 --games 3k --out {out}"));
    let bot = printed.lines().find_map(|line| line.strip_prefix("To use it: ")).unwrap();
    let ended = desk.shell(&format!("innsight tournament {rules} {bot} --bot random --games 2"));
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
}

#[test]
fn a_time_may_be_hours_long() {
    let desk = Desk::new();
    // The time is read before this file is looked for, which ends the command.
    let train = |time| format!("train --game pig --out a.net --from missing.net --time {time}");
    for time in ["2h", "1h30m", "3days"] {
        desk.refuses(&train(time), &["missing.net"]);
    }
    desk.refuses(&train("31days"), &["up to 30 days"]);
}
