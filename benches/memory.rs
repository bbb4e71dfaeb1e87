//! The memory targets: the real binary's peak, and its time, at 100,000 and at a million games.

#[cfg(unix)]
fn main() -> std::io::Result<()> {
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir()?;
    let measure = |arguments: String| {
        let (clock, mut status) = (std::time::Instant::now(), 0);
        let child = Command::new(env!("CARGO_BIN_EXE_innsight"))
            .args(arguments.split(' '))
            .current_dir(folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        // SAFETY: `rusage` is plain data, and nothing else waits for this child.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
            usage
        };
        assert_eq!(status, 0, "innsight {arguments}");
        std::io::Result::Ok((usage.ru_maxrss as f64, clock.elapsed().as_secs_f64()))
    };
    for command in ["tournament --bot beds --bot random --seed 1 --games N --out N", "report N"] {
        let (small, large) =
            (measure(command.replace('N', "100k"))?, measure(command.replace('N', "1m"))?);
        let (memory, time) = (large.0 / small.0, large.1 / small.1);
        println!(
            "{command}: ten times the games take {memory:.2}x the memory and {time:.1}x the time"
        );
        println!(
            "  peak {} and {} (KiB on Linux), {:.1} s and {:.1} s",
            small.0, large.0, small.1, large.1
        );
    }
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    println!("This benchmark needs Unix.");
}
