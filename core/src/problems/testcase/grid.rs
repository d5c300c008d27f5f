//! Gathers the rows of puzzles that are written as grids.

use super::sample::{Row, is_grid};
use crate::problems::tokens::blanks_to_zero;
use crate::puzzle::Shape;

/// A line, and what is wrong there.
pub(super) type Fault = (u64, String);

#[derive(Clone, Default)]
pub(super) struct Grid {
    shape: Shape,
    /// Only in two columns can a size line pass for a row, so the first grid decides for all.
    pub has_size_lines: bool,
    after_size_line: bool,
    /// The rows so far: their lines, and their tiles.
    lines: Vec<u64>,
    tiles: Vec<u32>,
}

impl Grid {
    /// `rows` are the file's first.
    pub fn new(shape: Shape, rows: &[Row]) -> Self {
        let below = rows.get(shape.rows() - 1..=shape.rows());
        let goes_on = below.is_some_and(|pair| pair[1].line <= pair[0].line + 1);
        let has_size_lines = rows[0].states(shape)
            && (!is_grid(rows, shape) || goes_on && is_grid(&rows[1..], shape));
        Self { shape, has_size_lines, ..Self::default() }
    }

    /// Takes the next line. If that completes a grid, returns its first line and its tiles.
    pub fn add(&mut self, row: Row) -> Result<Option<(u64, Vec<u32>)>, Fault> {
        let (shape, wanted, found) = (self.shape, self.shape.columns(), row.numbers.len());
        self.after_size_line = row.states(shape)
            && (self.lines.is_empty() && !self.after_size_line)
            && (self.has_size_lines || found != wanted);
        if self.after_size_line {
            return Ok(None);
        } else if found != wanted {
            let cause =
                format!("expected {wanted} numbers in a row of a {shape} puzzle, found {found}");
            return Err((row.line, row.fault.unwrap_or(cause)));
        }
        self.lines.push(row.line);
        self.tiles.extend(row.numbers);
        if self.lines.len() < shape.rows() {
            return Ok(None);
        }
        blanks_to_zero(&mut self.tiles);
        // A grid that went on past a gap and then went wrong had most likely lost a row.
        shape
            .check(&self.tiles)
            .map_err(|cause| self.too_short().unwrap_or((self.lines[0], cause)))?;
        Ok(self.lines.drain(..).next().map(|line| (line, std::mem::take(&mut self.tiles))))
    }

    /// The fault, if the rows so far come to a gap or an end before they make a grid.
    pub fn too_short(&self) -> Option<Fault> {
        let rows = self.lines.chunk_by(|line, next| *next <= line + 1).next()?;
        let (shape, wanted, found) = (self.shape, self.shape.rows(), rows.len());
        let cause = format!("expected the {wanted} rows of a {shape} puzzle, found {found}");
        (found < wanted).then_some((rows[0], cause))
    }
}
