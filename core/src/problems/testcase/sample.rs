//! The first lines of a file, and the evidence that they give of its layout.

use std::collections::BTreeMap;

use crate::puzzle::{MAX_CELLS, MAX_SIDE, Shape};
use crate::text::tokens::{self, BLANK};

/// A line that holds numbers.
pub(super) struct Row {
    pub line: u64,
    pub after_gap: bool,
    pub numbers: Vec<u32>,
    /// Its one number, before any digits that run together are taken apart.
    pub lone: Option<u32>,
    pub is_run_together: bool,
}

impl Row {
    pub fn read(line: u64, after_gap: bool, text: &[u8]) -> Result<Self, String> {
        let mut numbers = Vec::new();
        tokens::read(text, &mut numbers)?;
        let only = tokens::only_token(text);
        let lone = only.and_then(tokens::number).filter(|&number| number != BLANK);
        let is_run_together = only.is_some() && numbers.len() > 1;
        Ok(Self { line, after_gap, numbers, lone, is_run_together })
    }

    /// The shape that it states, if it is `3` or `3 3`.
    pub fn as_shape(&self) -> Option<Shape> {
        match (self.lone, &self.numbers[..]) {
            (Some(side), _) => Shape::new(side as usize, side as usize).ok(),
            (_, &[rows, columns]) => Shape::new(rows as usize, columns as usize).ok(),
            _ => None,
        }
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0 || *number == BLANK
}

/// Whether `numbers` are `first`, `first + 1` … in some order, as a puzzle's are from 0.
pub(super) fn is_permutation<'a>(numbers: impl Iterator<Item = &'a u32>, first: u32) -> bool {
    let mut sorted: Vec<_> =
        numbers.take(MAX_CELLS + 1).map(|n| if is_zero(n) { 0 } else { *n }).collect();
    sorted.sort_unstable();
    sorted.len() <= MAX_CELLS
        && sorted.iter().zip(first..).all(|(&number, wanted)| number == wanted)
}

fn is_square_puzzle(numbers: &[u32]) -> bool {
    Shape::square(numbers.len()).is_some() && is_permutation(numbers.iter(), 0)
}

/// The rows of the commonest length, which are taken to be the sound ones.
pub(super) struct Sample<'a> {
    pub width: usize,
    rows: Vec<&'a [u32]>,
}

impl<'a> Sample<'a> {
    pub fn of(rows: &'a [Row]) -> Self {
        // In a close vote a whole puzzle beats a damaged line, and any case beats a count or a size.
        let mut votes = BTreeMap::<usize, (u32, u64)>::new();
        for row in rows {
            let may_be_heading = row.lone.is_some() || row.as_shape().is_some();
            let weight =
                if is_square_puzzle(&row.numbers) { 3 } else { 2 - u32::from(may_be_heading) };
            votes.entry(row.numbers.len()).or_insert((0, u64::MAX - row.line)).0 += weight;
        }
        let winner = votes
            .into_iter()
            .max_by_key(|&(width, (votes, earliness))| (votes, width > 3, earliness));
        let width = winner.map_or(0, |(width, _)| width);
        Self {
            width,
            rows: rows
                .iter()
                .map(|row| &row.numbers[..])
                .filter(|row| row.len() == width)
                .collect(),
        }
    }

    fn numbers(&self) -> impl Iterator<Item = &u32> {
        self.rows.iter().copied().flatten()
    }

    fn half(&self, test: impl Fn(&[u32]) -> bool) -> bool {
        2 * self.rows.iter().filter(|row| test(row)).count() >= self.rows.len()
    }

    fn has(&self, number: u32) -> bool {
        self.rows.iter().any(|row| row.contains(&number))
    }

    /// A chessboard drawn with a 1 for each queen.
    pub fn is_zero_one_grid(&self) -> bool {
        self.rows.len() >= 4 && self.width >= 4 && self.numbers().all(|&n| n <= 1) && self.has(0)
    }

    /// Rows of grids: too short to be cases, or full of numbers too large for a case of their length.
    pub fn is_grid(&self) -> bool {
        let large = || self.numbers().filter(|&&n| n as usize > self.width).count();
        (2..=MAX_SIDE).contains(&self.width)
            && self.rows.len() >= 2
            && (self.width < 4 || 4 * large() > self.width * self.rows.len())
    }

    /// Square puzzles, each after a case number.
    pub fn is_numbered(&self) -> bool {
        let counts_up = |from| self.rows.iter().zip(from..).all(|(row, number)| row[0] == number);
        Shape::square(self.width - 1).is_some()
            && self.rows[0][0] <= 1
            && (self.half(|row| is_square_puzzle(&row[1..]))
                || (self.rows.len() > 2
                    && counts_up(self.rows[0][0])
                    && self.half(|row| row[1..].iter().any(is_zero))))
    }

    /// Puzzles, sound or not, rather than queens with a stray 0.
    pub fn is_puzzles(&self) -> bool {
        let has_blanks = self.half(|row| row.iter().any(is_zero)) || self.is_from_zero();
        let lacks_a_tile = |row: &[u32]| row.contains(&0) && row.contains(&(self.width as u32));
        (Shape::square(self.width).is_some() && has_blanks)
            || (Shape::square(self.width + 1).is_some() && self.half(lacks_a_tile))
            || self.half(|row| row.contains(&BLANK))
    }

    /// Square puzzles beside a few other columns.
    pub fn is_puzzles_with_extras(&self) -> bool {
        let cells = self.width.isqrt().pow(2);
        let puzzles_at =
            |start| self.rows.iter().all(|row| is_square_puzzle(&row[start..start + cells]));
        cells >= 9 && !self.is_permutations(0) && (0..=(self.width - cells).min(3)).any(puzzles_at)
    }

    /// Whether `numbers` would be a sound case among these.
    pub fn could_include(&self, numbers: &[u32]) -> bool {
        let last = self.width as u32;
        let first_row = u32::from(!self.has(0) && (self.has(last) || numbers.contains(&last)));
        let is_row = |row: &u32| (first_row..=last).contains(row);
        if self.is_puzzles() { is_square_puzzle(numbers) } else { numbers.iter().all(is_row) }
    }

    pub fn is_from_zero(&self) -> bool {
        self.has(0) && !self.has(self.width as u32)
    }

    pub fn is_permutations(&self, first: u32) -> bool {
        self.rows.iter().all(|row| is_permutation(row.iter(), first))
    }
}
