//! Small helpers for words: comparing names, suggesting one, and escaping users' text.

use std::borrow::Cow;
use std::fmt::Display;

/// The form in which names and keys are compared: lower case, `colour` for `color`, and `_` for a
/// hyphen or a space.
pub fn fold(name: &str) -> String {
    folded(name).into()
}

/// Most names are in that form already. Reading a deck of cards compares many thousands.
fn folded(name: &str) -> Cow<'_, str> {
    let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'));
    if is_plain && !name.contains("color") {
        return name.into();
    }
    name.trim().to_lowercase().replace("color", "colour").replace(['-', ' '], "_").into()
}

/// The index of `name` among `known`, compared by [`fold`].
pub fn find<S: AsRef<str>>(name: &str, known: &[S]) -> Option<usize> {
    let name = folded(name);
    known.iter().position(|k| folded(k.as_ref()) == name)
}

/// What to tell someone who typed `name` in place of one of `known`.
pub fn suggest<S: AsRef<str>>(name: &str, known: &[S]) -> String {
    let name: String = fold(name).chars().take(80).collect();
    let nearest = known
        .iter()
        .map(|k| (strsim::jaro_winkler(&name, &fold(k.as_ref())), k.as_ref()))
        .filter(|(likeness, _)| *likeness > 0.75)
        .min_by_key(|(_, k)| strsim::damerau_levenshtein(&name, &fold(k)));
    match nearest {
        Some((_, near)) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from".into(),
        None => {
            let shown: Vec<&str> = known.iter().take(24).map(AsRef::as_ref).collect();
            let more = if known.len() > shown.len() { ", ..." } else { "" };
            format!("choose from: {}{more}", shown.join(", "))
        }
    }
}

/// Whether `c` would drive a terminal, break or reverse a line, or make an SVG chart unreadable.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with every control character spelled out (`\n`, `\u{1b}`), so that it stays on one line
/// and cannot drive a terminal.
pub fn inert(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
}

/// The start of a user's `text`, inert and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(80).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("{}{more}", inert(&start))
}

/// "a", "a and b", "a, b and c".
pub fn and_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => String::new(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} and {last}", items.join(", ")),
    }
}

/// 12345 as "12,345".
pub fn thousands(n: u64) -> String {
    thousands::Separable::separate_with_commas(&n)
}

/// "1 game", "2,000 games".
pub fn counted(n: impl TryInto<u64>, noun: &str) -> String {
    let n = n.try_into().unwrap_or(0);
    format!("{} {noun}{}", thousands(n), if n == 1 { "" } else { "s" })
}

/// `text` with its first letter in upper case.
pub fn capital(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// One word for this system's shell.
pub fn shell_word(word: &str) -> String {
    if cfg!(windows) { windows_word(word) } else { posix_word(word) }
}

/// Double quotes are the only ones that both cmd and PowerShell know, and a backslash is plain.
fn windows_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_.:=+/\".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    // Backslashes before the closing quote would escape it, unless they are doubled.
    let last_slashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{}{last_slashes}\"", inert(word).replace('"', "\"\""))
}

/// Quotes would leave a control character as it is, so a word with one takes the form `$'\x1b'`.
fn posix_word(word: &str) -> String {
    if let Ok(quoted) = shlex::try_quote(word)
        && !word.contains(is_unsafe)
    {
        return quoted.into();
    }
    format!("$'{}'", word.bytes().map(shell_byte).collect::<String>())
}

fn shell_byte(byte: u8) -> String {
    if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("\\x{byte:02x}") }
}

#[cfg(test)]
mod tests {
    use super::windows_word;

    #[test]
    fn a_word_for_windows_keeps_its_backslashes_and_has_double_quotes() {
        assert_eq!(windows_word(r"runs\tournament-1"), r"runs\tournament-1");
        assert_eq!(windows_word(r"my runs\a\"), r#""my runs\a\\""#);
        assert_eq!(windows_word(r#"a:b="c,d""#), r#""a:b=""c,d""""#);
    }
}
