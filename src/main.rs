//! The `innsight` program.

fn main() -> std::process::ExitCode {
    innsight::command_line(&innsight::Catalog::default())
}
