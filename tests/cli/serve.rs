//! The server behind the board.
