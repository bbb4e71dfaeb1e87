//! Connect Four by alpha-beta on a plain grid.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use innsight::game::Rng;

const ROWS: usize = 6;
const COLUMNS: usize = 7;
const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Grid {
    /// The seat that owns each cell, from the bottom up.
    cells: [[Option<u8>; ROWS]; COLUMNS],
    discs: usize,
}

/// The bounds that are known on each grid's value.
type Known = HashMap<Grid, (i8, i8)>;

impl Grid {
    fn open_columns(&self) -> impl Iterator<Item = usize> {
        CENTRE_FIRST.into_iter().filter(|&column| self.cells[column][ROWS - 1].is_none())
    }

    /// The grid after a disc in `column`, and whether that made a line.
    fn after(mut self, column: usize) -> (Self, bool) {
        let seat = Some((self.discs % 2) as u8);
        let row = self.cells[column].iter().flatten().count();
        self.cells[column][row] = seat;
        self.discs += 1;
        let is_own = |across: isize, up: isize| {
            let cells = self.cells.get(column.wrapping_add_signed(across));
            cells.and_then(|cells| cells.get(row.wrapping_add_signed(up))) == Some(&seat)
        };
        let run = |across, up| (1..).take_while(|step| is_own(step * across, step * up)).count();
        let is_line = |(across, up): (isize, isize)| run(across, up) + run(-across, -up) >= 3;
        (self, [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(is_line))
    }

    /// 1, 0 or -1 for the seat to move, if that lies between `alpha` and `beta`; otherwise a bound.
    fn value(self, alpha: i8, beta: i8, known: &mut Known) -> i8 {
        if self.discs == ROWS * COLUMNS {
            return 0;
        }
        if self.open_columns().any(|column| self.after(column).1) {
            return 1;
        }
        let (low, high) = known.get(&self).copied().unwrap_or((-1, 1));
        if low >= beta || low == high {
            return low;
        }
        if high <= alpha {
            return high;
        }
        let mut best = -1;
        for column in self.open_columns() {
            best = best.max(-self.after(column).0.value(-beta, -alpha.max(best), known));
            if best >= beta {
                break;
            }
        }
        known.insert(
            self,
            (if best > alpha { best } else { low }, if best < beta { best } else { high }),
        );
        best
    }

    fn value_of(self, column: usize, known: &mut Known) -> i8 {
        match self.after(column) {
            (_, true) => 1,
            (next, false) => -next.value(-1, 1, known),
        }
    }

    /// A grid from random moves that make no line, if there are enough of those.
    fn random(empty: usize, rng: &mut Rng) -> Option<Self> {
        let mut grid = Self::default();
        while grid.discs + empty < ROWS * COLUMNS {
            let quiet: Vec<usize> =
                grid.open_columns().filter(|&column| !grid.after(column).1).collect();
            grid = grid.after(*quiet.get(rng.below(quiet.len().max(1) as u32) as usize)?).0;
        }
        Some(grid)
    }

    fn position(&self) -> String {
        let columns = self.cells.map(|column| column.into_iter().flatten().collect::<Vec<_>>());
        format!("game = 'connect-four'\nto_move = {}\ncolumns = {columns:?}", self.discs % 2)
    }
}

/// Positions count only if no move wins at once and some move gives the result away.
pub(crate) fn judge_advice(empty: RangeInclusive<usize>, positions: usize) {
    let mut rng = Rng::new(1);
    let mut judged = 0;
    let mut kept = 0;
    let mut true_share = 0;
    while judged < positions {
        let cells = empty.start() + judged % empty.clone().count();
        let Some(grid) = Grid::random(cells, &mut rng) else { continue };
        if grid.open_columns().any(|column| grid.after(column).1) {
            continue;
        }
        let mut known = Known::new();
        let values: HashMap<usize, i8> =
            grid.open_columns().map(|column| (column, grid.value_of(column, &mut known))).collect();
        let best = values.values().copied().max().unwrap_or(0);
        if values.values().all(|&value| value == best) {
            continue;
        }
        let first = &super::advise(&grid.position())["moves"][0];
        let is_advised = |column: &usize| first["notation"] == format!("column {}", column + 1);
        judged += 1;
        kept +=
            usize::from(values.iter().any(|(column, &value)| is_advised(column) && value == best));
        true_share += usize::from(first["win"] == f64::from(best + 1) / 2.0);
    }
    println!(
        "Connect Four, {empty:?} empty cells: of {positions}, {kept} keep the result, and {true_share} give the true share of the win"
    );
}
