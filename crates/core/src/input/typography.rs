//! Undoes what a word processor or a phone does to typed TOML.

/// The straight quote that `letter` is or stands for.
fn straight_quote(letter: char) -> Option<char> {
    match letter {
        '"' | '\u{201c}' | '\u{201d}' | '\u{201e}' => Some('"'),
        '\'' | '\u{2018}' | '\u{2019}' => Some('\''),
        _ => None,
    }
}

/// Repairs curly quotes, unusual spaces and capitals such as `True`. The text inside a string stays
/// as it is, and every line keeps its number.
pub(super) fn straighten(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match (letter, straight_quote(letter)) {
            (_, Some(quote)) => copy_string(&mut letters, quote, letter != quote, &mut out),
            ('#', _) => {
                // A comment may hold a lone apostrophe.
                letters.find(|&letter| letter == '\n');
                out.push('\n');
            }
            ('\u{a0}' | '\u{202f}', _) => out.push(' '),
            ('\u{200b}' | '\u{feff}', _) => {}
            _ => out.push(letter.to_ascii_lowercase()),
        }
    }
    out
}

/// Copies a string whose opening quote has been read. A curly quote closes it only if a curly one
/// opened it.
fn copy_string(letters: &mut std::str::Chars<'_>, quote: char, is_curly: bool, out: &mut String) {
    out.push(quote);
    while let Some(letter) = letters.next() {
        if letter == quote || (is_curly && straight_quote(letter) == Some(quote)) {
            return out.push(quote);
        }
        out.push(letter);
        if letter == '\\' && quote == '"' {
            out.extend(letters.next());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::straighten;

    #[test]
    fn only_the_text_outside_strings_changes() {
        let typed = "a\u{a0}= \u{201c}Bob\u{2019}s\u{201d} # it's\nb = \"\u{201c}X\u{201d} \\\" True\"\nc = TRUE";
        let mended = "a = \"Bob\u{2019}s\" \nb = \"\u{201c}X\u{201d} \\\" True\"\nc = true";
        assert_eq!(straighten(typed), mended);
    }
}
