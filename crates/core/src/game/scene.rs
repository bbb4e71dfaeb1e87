//! A description of the table, which the terminal and the replay page each draw in their own way.

use serde::{Deserialize, Serialize};

/// The table, top to bottom.
pub type Scene = Vec<Panel>;

/// One line of the table, such as the boats or one player's board. Long ones wrap.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Panel {
    /// Empty to continue the panel above.
    pub title: String,
    /// Its contents, left to right.
    pub groups: Vec<Group>,
}

impl Panel {
    /// A panel with a short title, or an empty one to continue the panel above.
    pub fn new(title: impl Into<String>, groups: impl IntoIterator<Item = Group>) -> Self {
        Self { title: title.into(), groups: groups.into_iter().collect() }
    }
}

/// Pieces that lie together, such as one boat's passengers.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Group {
    /// What the group is called.
    pub label: String,
    /// What surrounds it.
    pub frame: Frame,
    /// Its contents, left to right.
    pub pieces: Vec<Piece>,
}

impl Group {
    /// A labelled group of pieces.
    pub fn new(
        label: impl Into<String>,
        frame: Frame,
        pieces: impl IntoIterator<Item = Piece>,
    ) -> Self {
        Self { label: label.into(), frame, pieces: pieces.into_iter().collect() }
    }

    /// A label with one plain value, such as "gold 12".
    pub fn fact(label: impl Into<String>, value: impl ToString) -> Self {
        Self::new(label, Frame::Bare, [Piece::new(value.to_string(), Shape::Text, Tint::Plain)])
    }
}

/// What surrounds a [`Group`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Frame {
    /// Nothing.
    Bare,
    /// A box.
    Box,
    /// A hull.
    Boat,
}

/// One thing on the table. Its text must identify it without its colour.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Piece {
    /// What is written on it.
    pub text: String,
    /// How it is drawn.
    pub shape: Shape,
    /// Its colour.
    pub tint: Tint,
}

impl Piece {
    /// A piece that shows `text`.
    pub fn new(text: impl Into<String>, shape: Shape, tint: Tint) -> Self {
        Self { text: text.into(), shape, tint }
    }

    /// A free place.
    pub fn empty() -> Self {
        Self::new(".", Shape::Empty, Tint::Plain)
    }
}

/// How a [`Piece`] is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Words.
    Text,
    /// A figure or counter, marked with one letter.
    Pawn,
    /// A card or tile with a few words.
    Tile,
    /// A free place for a pawn.
    Empty,
}

/// The colour of a [`Piece`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tint {
    Plain,
    Red,
    Green,
    Yellow,
    Blue,
    Grey,
    Brown,
    Pink,
    Purple,
    Black,
}
