//! The first rows of a file, and the forms that they fit. A form needs half of the rows.

use std::cmp::Reverse;

use crate::problems::tokens::{self, BLANK};
use crate::puzzle::{MAX_CELLS, MAX_SIDE, Shape};

/// A line that should hold numbers.
pub(super) struct Row {
    pub line: u64,
    pub numbers: Vec<u32>,
    /// Why it has none.
    pub fault: Option<String>,
    /// Its one token as a number, before any digits that run together are taken apart.
    pub lone: Option<u32>,
    pub is_one_token: bool,
}

impl Row {
    pub fn read(line: u64, text: &[u8]) -> Self {
        let mut numbers = Vec::new();
        let fault = tokens::read(text, &mut numbers).inspect_err(|_| numbers.clear()).err();
        let only = tokens::only_token(text);
        Self {
            line,
            numbers,
            fault,
            lone: only.and_then(tokens::number),
            is_one_token: only.is_some(),
        }
    }

    /// Whether it gives this size, as `3` or `3 3`.
    pub fn states(&self, shape: Shape) -> bool {
        let sides = [shape.rows() as u32, shape.columns() as u32];
        self.lone.map_or(self.numbers == sides, |side| sides == [side; 2])
    }
}

/// How many of the tiles `0..cells` are missing, if the blank is not.
fn missing(tiles: impl Iterator<Item = u32>, cells: usize) -> Option<usize> {
    let mut seen = [false; MAX_CELLS];
    let seen = seen.get_mut(..cells)?;
    for tile in tiles.map(|tile| if tile == BLANK { 0 } else { tile as usize }) {
        seen.get_mut(tile).into_iter().for_each(|seen| *seen = true);
    }
    seen.first()?.then(|| seen.iter().filter(|seen| !**seen).count())
}

/// Whether `numbers` are `first`, `first + 1` … in some order, as a puzzle's are from 0.
pub(super) fn is_permutation(numbers: &[u32], first: u32) -> bool {
    missing(numbers.iter().map(|number| number.wrapping_sub(first)), numbers.len()) == Some(0)
}

/// A square puzzle from 3x3 up is still unmistakable with one wrong tile.
pub(super) fn is_nearly_puzzle<'a>(tiles: impl IntoIterator<Item = &'a u32>, cells: usize) -> bool {
    let allowed = usize::from(cells >= 9 && Shape::square(cells).is_some());
    missing(tiles.into_iter().copied(), cells).is_some_and(|missing| missing <= allowed)
}

/// Whether the first of `rows` make a grid of this shape.
pub(super) fn is_grid(rows: &[Row], shape: Shape) -> bool {
    is_nearly_puzzle(rows.iter().take(shape.rows()).flat_map(|row| &row.numbers), shape.cells())
}

pub(super) struct Sample<'a> {
    rows: &'a [Row],
    /// The commonest number of numbers in a row.
    pub width: usize,
    /// Where the rows count from, if these are queens.
    pub first_row: u32,
}

impl<'a> Sample<'a> {
    pub fn of(rows: &'a [Row]) -> Self {
        // In a close vote a whole puzzle beats a damaged line, and any row beats a size.
        let mut votes = std::collections::BTreeMap::<_, (u32, _)>::new();
        for row in rows.iter().filter(|row| row.fault.is_none()) {
            let width = row.numbers.len();
            let is_whole = Shape::square(width).is_some() && is_permutation(&row.numbers, 0);
            votes.entry(width).or_insert((0, Reverse(row.line))).0 +=
                width.min(3) as u32 + u32::from(is_whole);
        }
        let width = votes.into_iter().max_by_key(|(_, votes)| *votes).map_or(0, |(width, _)| width);
        let has = |n| rows.iter().any(|row| row.numbers.len() == width && row.numbers.contains(&n));
        Self { rows, width, first_row: u32::from(!has(0) || has(width as u32)) }
    }

    fn count(&self, test: impl Fn(&[u32]) -> bool) -> usize {
        self.rows.iter().filter(|row| row.numbers.len() == self.width && test(&row.numbers)).count()
    }

    pub fn half(&self, test: impl Fn(&[u32]) -> bool) -> bool {
        2 * self.count(test) >= self.rows.len()
    }

    pub fn all(&self, test: impl Fn(&[u32]) -> bool) -> bool {
        self.count(test) == self.rows.len()
    }

    fn has_rows(&self) -> bool {
        self.width >= 4 && self.half(|row| are_rows(row, self.first_row))
    }

    /// A queens board a line, and neither damaged puzzles nor puzzles beside other columns.
    pub fn is_queens(&self) -> bool {
        let has_puzzles = |(start, side): (usize, usize)| {
            let tiles = start..start + side * side;
            tiles.end <= self.width && self.all(|row| is_permutation(&row[tiles.clone()], 0))
        };
        let mut places = (0..4).flat_map(|start| (3..=MAX_SIDE).map(move |side| (start, side)));
        self.has_rows()
            && (self.first_row == 1 || Shape::square(self.width).is_none())
            && (self.all(|row| is_permutation(row, 0)) || !places.any(has_puzzles))
    }

    /// A square puzzle a line.
    pub fn puzzles(&self) -> Option<Shape> {
        Shape::square(self.width).filter(|_| self.half(|row| is_nearly_puzzle(row, self.width)))
    }

    /// Square puzzles, each after a case number.
    pub fn is_numbered(&self) -> bool {
        Shape::square(self.width.saturating_sub(1)).is_some()
            && self.rows[0].numbers.first() <= Some(&1)
            && self.half(|row| is_permutation(&row[1..], 0))
    }

    /// A puzzle's row a line. The tallest grid wins, as its top can pass for a shorter one.
    pub fn grids(&self) -> Option<Shape> {
        let rows = &self.rows[..self.rows.len().min(4 * MAX_SIDE)];
        // Spares the search for whole boards, whose numbers are small.
        rows.iter()
            .flat_map(|row| row.numbers.iter().take(MAX_SIDE))
            .find(|&&n| n as usize > self.width)?;
        let mut shapes =
            (2..=MAX_SIDE).rev().filter_map(|height| Shape::new(height, self.width).ok());
        shapes.find(|&shape| {
            let grids = rows.windows(shape.rows()).filter(|rows| is_grid(rows, shape)).count();
            2 * grids * shape.rows() > rows.iter().filter(|row| row.numbers.len() != 1).count()
        })
    }

    /// A number a line, where the digits are not boards or grids that run together.
    pub fn is_columns(&self) -> bool {
        self.rows.len() >= 4
            && self.rows.iter().all(|row| row.lone.is_some())
            && !(self.has_rows() || self.puzzles().or_else(|| self.grids()).is_some())
    }
}

/// Whether each number is a row of a board with that many queens.
#[inline]
pub(super) fn are_rows(numbers: &[u32], first_row: u32) -> bool {
    numbers.iter().fold(0, |most, row| row.wrapping_sub(first_row).max(most)) < numbers.len() as u32
}
