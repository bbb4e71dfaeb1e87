//! Connect Four: no chance and nothing hidden. The smallest example of a fast game.

use std::fmt;

use innsight_core::Result;
use innsight_core::game::{
    Frame, Game, Group, Luck, Move, Moves, Panel, Piece, Position, Rng, Scene, Shape, Table,
    Tabletop, Tint, fastest,
};
use innsight_core::input::Entry;
use innsight_core::rules::Ruleset;
use innsight_core::text::counted;
use serde_json::{Value as Json, json};

/// Bits for each column: six cells from the bottom up, and a spare one that keeps lines apart.
const COLUMN: u32 = 7;

/// Connect Four. The winner scores 1, and a draw shares the win.
#[derive(Debug, Clone)]
pub struct ConnectFour {
    columns: u32,
    rows: u32,
    bottom: u64,
    board: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The discs of the seat whose turn it is.
    own: u64,
    all: u64,
    seat: u8,
    /// Whether the last disc made a line.
    won: bool,
}

#[inline]
fn has_line(discs: u64) -> bool {
    let line = |step: u32| {
        let pairs = discs & discs >> step;
        pairs & pairs >> (2 * step)
    };
    line(1) | line(COLUMN - 1) | line(COLUMN) | line(COLUMN + 1) != 0
}

impl ConnectFour {
    /// The cell where a disc in `column` would land, or 0 if it is full.
    #[inline]
    fn landing(&self, state: &State, column: u32) -> u64 {
        (state.all + self.bottom) & self.board & 0x3f << (COLUMN * column)
    }

    #[inline]
    fn drop_disc(state: &mut State, cell: u64) {
        let discs = state.own | cell;
        state.all |= cell;
        (state.own, state.seat, state.won) = (state.all ^ discs, state.seat ^ 1, has_line(discs));
    }

    /// The lines of four through `cell` that have none of the `blocking` discs.
    fn open_lines(&self, cell: u64, blocking: u64) -> usize {
        let lines = [1, COLUMN - 1, COLUMN, COLUMN + 1].into_iter().flat_map(|step| {
            let starts = (0..4).map(move |back| cell >> (back * step)).filter(|&start| start != 0);
            starts.map(move |start| (0..4).fold(0, |line, n| line | start << (n * step)))
        });
        lines.filter(|line: &u64| (line & self.board & !blocking).count_ones() == 4).count()
    }

    fn owner(state: &State, column: u32, row: u32) -> Option<usize> {
        let cell = 1 << (COLUMN * column + row);
        (state.all & cell != 0).then(|| usize::from(state.seat ^ u8::from(state.own & cell == 0)))
    }
}

impl Game for ConnectFour {
    type State = State;
    type Event = ();
    const TOP_SCORE: Option<i32> = Some(1);

    #[inline]
    fn seats(&self) -> usize {
        2
    }

    fn start(&self, _: usize, _: &mut impl Luck) -> State {
        State { own: 0, all: 0, seat: 0, won: false }
    }

    #[inline]
    fn to_move(&self, state: &State) -> Option<usize> {
        (!state.won && state.all != self.board).then_some(state.seat.into())
    }

    #[inline]
    fn moves(&self, state: &State, moves: &mut Moves) {
        for column in
            (0..self.columns).filter(|&column| !state.won && self.landing(state, column) != 0)
        {
            moves.push(Move(column as u16));
        }
    }

    #[inline]
    fn play(&self, state: &mut State, mv: Move, _: &mut impl Luck, _: &mut impl FnMut(())) {
        Self::drop_disc(state, self.landing(state, mv.0.into()));
    }

    #[inline]
    fn score(&self, state: &State, seat: usize) -> i32 {
        i32::from(state.won && seat != usize::from(state.seat))
    }

    /// The score, or a point for a seat that can win with its next disc.
    fn evaluate(&self, state: &State, seat: usize) -> f32 {
        let can_win =
            || (0..self.columns).any(|column| has_line(state.own | self.landing(state, column)));
        let threat = !state.won && seat == usize::from(state.seat) && can_win();
        self.score(state, seat) as f32 + 0.9 * f32::from(threat)
    }

    fn spread(&self) -> f32 {
        0.5
    }

    /// Win if possible, and otherwise block.
    #[inline]
    fn rate(&self, state: &State, moves: &[Move], ratings: &mut [f32]) {
        for (mv, rating) in moves.iter().zip(ratings) {
            let cell = self.landing(state, mv.0.into());
            let (wins, blocks) =
                (has_line(state.own | cell), has_line((state.all ^ state.own) | cell));
            *rating = f32::from(wins) + 0.5 * f32::from(blocks);
        }
    }

    /// Draws a column and tries again if it is full, which spares listing the moves.
    #[inline]
    fn play_out(&self, state: &mut State, rng: &mut Rng) {
        *state = fastest(
            #[inline(always)]
            |_| {
                let mut now = *state;
                while !now.won && now.all != self.board {
                    let cell = self.landing(&now, rng.below(self.columns));
                    if cell != 0 {
                        Self::drop_disc(&mut now, cell);
                    }
                }
                now
            },
        );
    }
}

impl Tabletop for ConnectFour {
    const NAME: &'static str = "connect-four";
    const ABOUT: &'static str = "Connect Four, a reference game without chance";
    const TABLES: &'static [Table] = &[Table::new("standard", 2..=2, "two players")];
    const RULES: &'static [(&'static str, &'static str)] =
        &[("connect-four.toml", include_str!("../../rules/connect-four.toml"))];
    const MOVES: usize = 7;

    fn build(rules: &Ruleset, _: &str, _: usize) -> Result<Self> {
        let (columns, rows) =
            (rules.get("columns")?.whole(1..=7)?, rules.get("rows")?.whole(1..=COLUMN - 1)?);
        let bottom: u64 = (0..columns).map(|column| 1 << (COLUMN * column)).sum();
        Ok(Self { columns, rows, bottom, board: bottom * ((1 << rows) - 1) })
    }

    fn notation(&self, mv: Move) -> String {
        format!("column {}", mv.0 + 1)
    }

    fn reason(&self, state: &State, mv: Move) -> Option<String> {
        let cell = self.landing(state, mv.0.into());
        let own = counted(self.open_lines(cell, state.all ^ state.own), "open line");
        Some(format!(
            "lies on {own} of four, and blocks {} of the rival's",
            self.open_lines(cell, state.own)
        ))
    }

    fn scene(&self, state: &State, _: Option<usize>, names: &[String]) -> Scene {
        let disc = |seat: usize| {
            Piece::new(["R", "Y"][seat], Shape::Pawn, [Tint::Red, Tint::Yellow][seat])
        };
        let row = |row| {
            let cells = (0..self.columns)
                .map(|column| Self::owner(state, column, row).map_or(Piece::empty(), disc));
            Panel::new("", [Group::new("", Frame::Box, cells)])
        };
        let players = names
            .iter()
            .enumerate()
            .map(|(seat, name)| Group::new(name, Frame::Bare, [disc(seat)]));
        [Panel::new("Discs", players)].into_iter().chain((0..self.rows).rev().map(row)).collect()
    }

    /// 1 for an own disc, -1 for the rival's.
    fn features(&self, state: &State, seat: usize, emit: &mut dyn FnMut(fmt::Arguments<'_>, i32)) {
        for (column, row) in (0..7).flat_map(|column| (0..6).map(move |row| (column, row))) {
            let disc = Self::owner(state, column, row)
                .map_or(0, |owner| if owner == seat { 1 } else { -1 });
            emit(format_args!("column_{}_row_{}", column + 1, row + 1), disc);
        }
    }

    /// The seats that own each column's discs, from the bottom up.
    fn write_position(&self, state: &State, _: Option<usize>) -> Json {
        let column = |column| {
            (0..self.rows).map_while(|row| Self::owner(state, column, row)).collect::<Json>()
        };
        json!({"to_move": state.seat, "columns": (0..self.columns).map(column).collect::<Json>()})
    }

    fn feature_bounds(&self) -> Vec<std::ops::RangeInclusive<i32>> {
        vec![-1..=1; 7 * 6]
    }

    fn read_position(rules: &Ruleset, file: &Entry, _: &mut Rng) -> Result<Position<Self>> {
        let game = Self::build(rules, "", 2)?;
        let fields = file.fields(&["format_version", "game", "rules", "to_move", "columns"])?;
        let listed = fields.need("columns")?;
        let columns = listed.items();
        if columns.len() != game.columns as usize {
            return Err(listed.error(format!(
                "there must be {} columns; write [] for an empty one",
                game.columns
            )));
        }
        let mut discs = [0u64; 2];
        for (column, entry) in (0..).zip(&columns) {
            let owners = entry.list();
            if owners.len() > game.rows as usize {
                return Err(entry.error(format!(
                    "column {} has more than {} discs",
                    column + 1,
                    game.rows
                )));
            }
            for (row, owner) in (0..).zip(&owners) {
                discs[owner.whole(0..=1usize)?] |= 1 << (COLUMN * column + row);
            }
        }
        let [first, second] = discs.map(u64::count_ones);
        let Some(seat @ 0..=1) = first.checked_sub(second).map(|lead| lead as usize) else {
            return Err(listed.error(format!("seat 0 has {first} discs and seat 1 has {second}, but they take turns, and seat 0 starts")));
        };
        if let Some(to_move) = fields.get("to_move")
            && to_move.whole(0..=1usize)? != seat
        {
            return Err(to_move.error(format!("by the discs, it is seat {seat}'s turn")));
        }
        if has_line(discs[seat]) {
            return Err(listed.error(format!(
                "seat {seat} has four in a row, so the game ended before the last disc"
            )));
        }
        let state = State {
            own: discs[seat],
            all: discs[0] | discs[1],
            seat: seat as u8,
            won: has_line(discs[1 - seat]),
        };
        Ok(Position { game, state, seat, sampled: Vec::new() })
    }
}
