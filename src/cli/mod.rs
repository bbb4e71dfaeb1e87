//! The command line: one file for each command.

mod advise;
mod ask;
mod audit;
mod balance;
mod bench;
mod count;
mod examples;
mod flags;
mod list;
mod merge;
mod output;
mod payout;
mod play;
mod replay;
mod report;
mod rules;
mod run;
mod serve;
mod signals;
mod train;
mod tune;
mod vocabulary;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use innsight_core::{Result, text};

use crate::Catalog;

/// Board-game strategy research with Monte Carlo search.
#[derive(Parser)]
#[command(
    name = "innsight",
    version,
    max_term_width = 100,
    after_help = examples::PROGRAM
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    Ask(ask::Args),
    Count(count::Args),
    Audit(audit::Args),
    Tournament(run::TournamentArgs),
    Payout(payout::Args),
    Advise(advise::Args),
    Play(play::Args),
    Replay(replay::Args),
    Train(train::Args),
    Balance(balance::Args),
    Serve(serve::Args),
    Bench(bench::Args),
    Tune(tune::Args),
    Rules(rules::Args),
    List(list::Args),
    Report(report::Args),
    Merge(merge::Args),
    /// Print a completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

fn dispatch(command: Command, catalog: &Catalog) -> Result<()> {
    match command {
        Command::Run(args) => args.run(catalog),
        Command::Ask(args) => args.run(catalog),
        Command::Count(args) => args.run(catalog),
        Command::Audit(args) => args.run(catalog),
        Command::Tournament(args) => args.run(catalog),
        Command::Payout(args) => args.run(catalog),
        Command::Advise(args) => args.run(catalog),
        Command::Play(args) => args.run(catalog),
        Command::Replay(args) => args.run(catalog),
        Command::Train(args) => args.run(catalog),
        Command::Balance(args) => args.run(catalog),
        Command::Serve(args) => args.run(catalog),
        Command::Bench(args) => args.run(catalog),
        Command::Tune(args) => args.run(catalog),
        Command::Rules(args) => args.run(catalog),
        Command::List(args) => args.run(catalog),
        Command::Report(args) => args.run(catalog),
        Command::Merge(args) => args.run(catalog),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "innsight", &mut script);
            output::print(&String::from_utf8_lossy(&script))
        }
    }
}

/// Runs the `innsight` command line on this process's arguments. A program that adds its own games
/// or bots to `catalog` gets every command for them.
pub fn command_line(catalog: &Catalog) -> ExitCode {
    command_line_from(catalog, std::env::args_os()).into()
}

/// [`command_line`] on other `arguments`, of which the first names the program. It returns the exit
/// status. It takes over the process's signals, and exits at `--help` or a mistake in the flags.
pub fn command_line_from(catalog: &Catalog, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Err(error) = dispatch(Cli::parse_from(arguments).command, catalog) else { return 0 };
    let lines: Vec<String> = error.to_string().lines().map(text::inert).collect();
    // With standard error closed, the exit status is all that can be said.
    let _ = writeln!(std::io::stderr(), "innsight: {}", lines.join("\n"));
    error.exit_status()
}
