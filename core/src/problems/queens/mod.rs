//! N-queens: one queen a column, moved along its column until no two attack each other.

mod bitboard;
mod builtin;
mod conflicts;
mod generate;
mod optimal;
mod plain;
mod scan;

use std::sync::{Arc, OnceLock};

use fearless_simd::dispatch;

pub(super) use builtin::FACTS;
pub use conflicts::Attacked;
pub use generate::Placement;
pub(super) use plain::referee;

use crate::random::{Draw, Stream};
use crate::stretch::Stretch;
use crate::{About, Bounded, Cost, Genome, Problem};
use bitboard::Bitboard;
use optimal::Solutions;
use scan::Scanner;

/// The most queens on a board.
pub const MAX_QUEENS: u64 = 10_000_000;

/// The number of queens.
pub type Size = Bounded<4, MAX_QUEENS>;

/// A queen's move to another row of its column. Both count from 1, as in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    column: u32,
    row: u32,
}

impl Move {
    /// The queen's column.
    pub fn column(self) -> u32 {
        self.column
    }

    /// The row that it moves to.
    pub fn row(self) -> u32 {
        self.row
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.column, self.row).serialize(serializer)
    }
}

/// A board. Its state is each column's row, counted from 1; its cost is the number of attacking
/// pairs, blocked or not; its neighbours go by column, then by row.
#[derive(Clone, Debug)]
pub struct Queens {
    size: usize,
    /// Empty until a state is set, so that a huge board is free to create and to clone.
    rows: Vec<u32>,
    /// The queens on each row, then each diagonal, then each antidiagonal. Down a column all three
    /// are consecutive, which is what the vector scans need.
    lines: Vec<u32>,
    scanner: Scanner,
    solutions: Arc<OnceLock<Solutions>>,
}

impl Queens {
    /// A board with no queens on it yet, and so with no neighbours.
    pub fn new(size: Size) -> Self {
        let size = size.get() as usize;
        Self {
            size,
            rows: Vec::new(),
            lines: Vec::new(),
            scanner: Scanner::new(size),
            solutions: Arc::default(),
        }
    }

    /// The number of queens.
    pub fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn row_of(&self, column: u32) -> u32 {
        self.rows[column as usize - 1]
    }

    /// The queens on the three lines through a square. A queen on the square counts three times.
    #[inline]
    fn attacks(&self, column: u32, row: u32) -> u32 {
        let [a, b, c] = lines_through(self.size, column, row);
        self.lines[a] + self.lines[b] + self.lines[c]
    }

    /// The other queens that attack a column's own.
    #[inline]
    fn attackers(&self, column: u32) -> u32 {
        self.attacks(column, self.row_of(column)) - 3
    }

    /// The move to row `nth`, from 0, of those that the column's queen is not on.
    #[inline]
    fn move_to_other_row(&self, column: u32, nth: u32) -> Move {
        Move { column, row: nth + 1 + u32::from(nth + 1 >= self.row_of(column)) }
    }

    fn fewest_moves(&self, rows: &[u32]) -> Option<u32> {
        let known = self.size <= optimal::MAX_SIZE;
        known.then(|| self.solutions.get_or_init(|| Solutions::of(self.size)).distance(rows))
    }

    fn count_lines(&mut self) {
        if self.lines.is_empty() {
            self.lines = vec![0; 5 * self.size + scan::PADDING];
        } else {
            self.lines.fill(0);
        }
        let (size, lines) = (self.size, &mut self.lines[..]);
        let queens =
            self.rows.iter().zip(1..).map(|(&row, column)| lines_through(size, column, row));
        if size < 1 << 15 {
            queens.for_each(|three| three.into_iter().for_each(|line| lines[line] += 1));
        } else {
            // One direction at a time, since a third of a large board's lines may fit the cache.
            (0..3).for_each(|nth| queens.clone().for_each(|three| lines[three[nth]] += 1));
        }
    }
}

/// Where a square's row, diagonal and antidiagonal lie among a board's `5 × size` lines.
#[inline]
fn lines_through(size: usize, column: u32, row: u32) -> [usize; 3] {
    let (column, row) = (column as usize, row as usize);
    [row - 1, size + row + column - 2, 4 * size + row - column - 1]
}

impl Problem for Queens {
    type Move = Move;

    fn name(&self) -> String {
        format!("queens-{}", self.size)
    }

    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn state(&self) -> &[u32] {
        &self.rows
    }

    fn set_state(&mut self, rows: &[u32]) -> Result<(), String> {
        let size = self.size;
        if rows.len() != size {
            return Err(format!("expected {size} queens, found {}", rows.len()));
        }
        let is_off = |row: &&u32| row.wrapping_sub(1) >= size as u32;
        // Counting is done in vectors, and finding is not.
        if rows.iter().fold(false, |any, row| any | is_off(&row))
            && let Some(row) = rows.iter().find(is_off)
        {
            return Err(format!("row {row} is off a board of {size} queens"));
        }
        rows.clone_into(&mut self.rows);
        self.count_lines();
        Ok(())
    }

    fn randomize(&mut self, rng: &mut Stream) {
        generate::uniform(self.size, rng, &mut self.rows);
        self.count_lines();
    }

    fn cost(&self) -> Cost {
        let lines = &self.lines[..(5 * self.rows.len()).next_multiple_of(8)];
        dispatch!(self.scanner.level, _simd => {
            let squares = if self.size < 1 << 15 {
                lines.iter().fold(0_u32, |sum, &queens| sum.wrapping_add(queens.wrapping_mul(queens))).into()
            } else {
                lines.iter().map(|&queens| u64::from(queens).pow(2)).sum::<u64>()
            };
            // A line of n queens has (n² − n) ÷ 2 pairs, and each queen is on three lines.
            ((squares - 3 * self.rows.len() as u64) / 2) as Cost
        })
    }

    #[inline]
    fn neighbours(&self) -> u64 {
        self.rows.len() as u64 * (self.size as u64 - 1)
    }

    #[inline]
    fn nth_move(&self, n: u64) -> Move {
        let other_rows = self.size as u64 - 1;
        self.move_to_other_row((n / other_rows) as u32 + 1, (n % other_rows) as u32)
    }

    #[inline]
    fn delta(&self, mv: Move) -> Cost {
        Cost::from(self.attacks(mv.column, mv.row)) - Cost::from(self.attackers(mv.column))
    }

    #[inline(always)]
    fn apply(&mut self, Move { column, row }: Move) -> Move {
        let left = std::mem::replace(&mut self.rows[column as usize - 1], row);
        for line in lines_through(self.size, column, left) {
            self.lines[line] -= 1;
        }
        for line in lines_through(self.size, column, row) {
            self.lines[line] += 1;
        }
        Move { column, row: left }
    }

    #[inline]
    fn apply_to(rows: &mut [u32], mv: Move) -> bool {
        rows[mv.column as usize - 1] = mv.row;
        true
    }

    #[inline]
    fn scan(&self) -> impl Iterator<Item = (Move, Cost)> + Clone {
        (1..self.rows.len() as u32 + 1).flat_map(move |column| {
            let attackers = Cost::from(self.attackers(column));
            (0..self.size as u32 - 1)
                .map(move |nth| self.move_to_other_row(column, nth))
                .map(move |mv| (mv, Cost::from(self.attacks(mv.column, mv.row)) - attackers))
        })
    }

    #[inline]
    fn best_move(&self, choose: impl FnOnce(u64) -> u64) -> Option<(Move, Cost)> {
        self.scanner.best_move(self, choose)
    }

    #[inline]
    fn random_move(&self, draw: &mut Draw) -> Move {
        let column = draw.below(self.size as u64) as u32 + 1;
        self.move_to_other_row(column, draw.below(self.size as u64 - 1) as u32)
    }

    #[inline]
    fn stretch(&mut self, stretch: Stretch) {
        if self.size <= bitboard::MAX_SIZE {
            stretch.on(Bitboard::new(&self.rows, &mut Default::default())).unpack(&mut self.rows);
            self.count_lines();
        }
    }

    #[inline]
    fn placement(&self, mv: Move) -> u64 {
        u64::from(mv.column) << 32 | u64::from(mv.row)
    }

    fn genome(&self) -> Option<Genome<Self>> {
        Some(Genome::Values)
    }

    fn about(&self) -> About {
        About { tenure: Some(super::BOARD_TENURE), ..About::default() }
    }

    fn optimal(&self) -> Option<u32> {
        self.fewest_moves(&self.rows)
    }
}
