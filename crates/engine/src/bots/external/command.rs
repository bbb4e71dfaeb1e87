//! A bot's `command`, as a program and its arguments.

use std::fmt::{self, Display};
use std::path::PathBuf;

use innsight_core::input::{Entry, Value};
use innsight_core::{Result, text};

/// A program that exists, with its arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Command {
    /// Where the program was found. Windows does not find `npx.cmd` again by the name `npx`.
    pub(super) path: PathBuf,
    /// The program as it was typed, and then its arguments.
    words: Vec<String>,
}

impl Command {
    pub(super) fn read(command: &Entry) -> Result<Self> {
        let words = match &command.value {
            Value::List(items) => items.iter().map(Entry::text).collect::<Result<_>>()?,
            // A spec has lost the quotes around a lone path with spaces.
            _ if which::which(command.text()?).is_ok() => vec![command.text()?],
            _ => words(&command.text()?).ok_or_else(|| command.error("a quote is not closed"))?,
        };
        let name = words.first().ok_or_else(|| command.expected("a program and its arguments"))?;
        let path = which::which(name).map_err(|_| {
            command.error(format!("there is no program `{}` to run", text::excerpt(name)))
        })?;
        Ok(Self { path, words })
    }

    pub(super) fn arguments(&self) -> &[String] {
        &self.words[1..]
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::inert(&self.words.join(" ")))
    }
}

/// Splits at the spaces outside quotes. A shell's rules would eat the backslashes of a Windows
/// path, so here one escapes only a space or quote that would otherwise count.
fn words(line: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut quote: Option<char> = None;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == '\\' && quote != Some('\'') {
            word.get_or_insert_default()
                .push(letters.next_if(|&next| is_special(next, quote)).unwrap_or(letter));
        } else if !is_special(letter, quote) {
            word.get_or_insert_default().push(letter);
        } else if letter.is_whitespace() {
            words.extend(word.take());
        } else {
            word.get_or_insert_default();
            quote = quote.xor(Some(letter));
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

/// Whether `letter` ends a word or opens or closes a quote, inside `quote` if there is one.
fn is_special(letter: char, quote: Option<char>) -> bool {
    match quote {
        Some(open) => letter == open,
        None => letter.is_whitespace() || matches!(letter, '"' | '\''),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_started_by_the_path_at_which_it_was_found() {
        let command = Command::read(&Entry::typed("--bot", "command", "cargo run")).unwrap();
        assert!(command.path.is_absolute() && command.path.is_file());
        assert_eq!(command.arguments(), ["run"]);
    }

    #[test]
    fn quotes_group_words_and_a_path_keeps_its_backslashes() {
        for (line, expected) in [
            (
                r"C:\Python\python.exe  \\host\bot.py",
                &[r"C:\Python\python.exe", r"\\host\bot.py"][..],
            ),
            (
                r#""C:\Program Files\b.exe" '' 'a "b"\'"#,
                &[r"C:\Program Files\b.exe", "", r#"a "b"\"#],
            ),
            (r#"my\ bot --say="\"hi\" there""#, &["my bot", r#"--say="hi" there"#]),
        ] {
            assert_eq!(words(line).unwrap(), expected);
        }
        assert_eq!(words("bot 'open"), None);
    }
}
