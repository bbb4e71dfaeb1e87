//! Draws a game's position in the terminal. Every piece has a letter or words, so colour only adds to them.

use anstyle::{AnsiColor, Style};
use innsight_core::game::{Frame, Group, Scene, Shape, Tint};
use innsight_core::text::inert;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::terminal::WIDTH;

/// The columns that are kept for each panel's title.
const GUTTER: usize = 11;

fn style(tint: Tint) -> Style {
    let colour = match tint {
        Tint::Plain | Tint::Black => return Style::new(),
        Tint::Red => AnsiColor::Red,
        Tint::Green => AnsiColor::Green,
        Tint::Yellow | Tint::Brown => AnsiColor::Yellow,
        Tint::Blue => AnsiColor::BrightBlue,
        Tint::Grey => AnsiColor::BrightBlack,
        Tint::Pink | Tint::Purple => AnsiColor::Magenta,
    };
    Style::new().fg_color(Some(colour.into())).bold()
}

/// The start of `text` that fits `width` columns.
fn clipped(text: &str, width: usize) -> String {
    let mut used = 0;
    let text = inert(text);
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used <= width
    });
    fitting.collect()
}

/// A group as runs of text that a line may break between.
fn words(group: &Group) -> Vec<(String, Style)> {
    let (open, close) = match group.frame {
        Frame::Bare => ("", ""),
        Frame::Box => ("[", "]"),
        Frame::Boat => ("\\", "/"),
    };
    let label =
        if group.label.is_empty() { String::new() } else { clipped(&group.label, 30) + " " };
    let mut words = vec![(format!("{label}{open}"), Style::new())];
    for (i, piece) in group.pieces.iter().enumerate() {
        let separator = match piece.shape {
            _ if i == 0 => "",
            Shape::Pawn | Shape::Empty => "",
            _ if piece.text.contains(' ') => ", ",
            _ => " ",
        };
        words.push((separator.into(), Style::new()));
        for word in piece.text.split_inclusive(' ') {
            words.push((clipped(word, 60), style(piece.tint)));
        }
    }
    words.push((close.into(), Style::new()));
    words
}

/// The scene within 80 columns, with colour codes. Print it through `anstream`, which drops them
/// where they are not wanted.
pub fn draw(scene: &Scene) -> String {
    let mut out = String::new();
    let new_line = format!("\n{:GUTTER$}", "");
    for panel in scene {
        let (title, bold) = (clipped(&panel.title, GUTTER - 1), Style::new().bold());
        out += &format!("{bold}{title}{bold:#}{}", " ".repeat(GUTTER - title.width()));
        let mut column = GUTTER;
        for words in panel.groups.iter().map(words) {
            let width: usize = words.iter().map(|(word, _)| word.width()).sum();
            if column > GUTTER {
                let fits = column + 2 + width <= WIDTH;
                out += if fits { "  " } else { &new_line };
                column = if fits { column + 2 } else { GUTTER };
            }
            for (word, style) in words {
                if column + word.width() > WIDTH {
                    out += &format!("{new_line}  ");
                    column = GUTTER + 2;
                }
                out += &format!("{style}{word}{style:#}");
                column += word.width();
            }
        }
        out.push('\n');
    }
    out
}
