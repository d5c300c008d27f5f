//! Gathers the rows of puzzles that are written as grids.

use super::sample::Row;
use crate::puzzle::Shape;
use crate::text::tokens::blanks_to_zero;

/// A line, and what is wrong there.
pub(super) type Fault = (u64, String);

pub(super) struct Grid {
    shape: Shape,
    has_size_line: bool,
    after_size_line: bool,
    first_line: u64,
    tiles: Vec<u32>,
    /// How many tiles came before the first empty line within the grid.
    tiles_before_gap: Option<usize>,
}

impl Grid {
    pub fn new(shape: Shape, has_size_line: bool) -> Self {
        Self {
            shape,
            has_size_line,
            after_size_line: false,
            first_line: 0,
            tiles: Vec::new(),
            tiles_before_gap: None,
        }
    }

    /// Takes the next line. If that completes a grid, returns its first line and its tiles.
    pub fn add(&mut self, row: Row) -> Result<Option<(u64, Vec<u32>)>, Fault> {
        let (shape, is_whole_row) = (self.shape, row.numbers.len() == self.shape.columns());
        if self.tiles.is_empty() {
            let may_be_size =
                !std::mem::take(&mut self.after_size_line) && (self.has_size_line || !is_whole_row);
            if may_be_size && row.as_shape() == Some(shape) {
                self.after_size_line = true;
                return Ok(None);
            }
            (self.first_line, self.tiles_before_gap) = (row.line, None);
        } else if row.after_gap {
            self.tiles_before_gap.get_or_insert(self.tiles.len());
        }
        if !is_whole_row {
            let (wanted, found) = (shape.columns(), row.numbers.len());
            return Err(self.blame(
                row.line,
                format!("expected {wanted} numbers in a row of a {shape} puzzle, found {found}"),
            ));
        }
        self.tiles.extend(row.numbers);
        if self.tiles.len() < shape.cells() {
            return Ok(None);
        }
        blanks_to_zero(&mut self.tiles);
        shape.check(&self.tiles).map_err(|cause| self.blame(self.first_line, cause))?;
        Ok(Some((self.first_line, std::mem::take(&mut self.tiles))))
    }

    /// Checks that the file does not end within a grid.
    pub fn finish(&self) -> Result<(), Fault> {
        if self.tiles.is_empty() { Ok(()) } else { Err(self.too_short(self.tiles.len())) }
    }

    /// A grid that went on past an empty line and then went wrong had most likely lost a row.
    fn blame(&self, line: u64, cause: String) -> Fault {
        self.tiles_before_gap.map_or((line, cause), |tiles| self.too_short(tiles))
    }

    fn too_short(&self, tiles: usize) -> Fault {
        let (shape, rows) = (self.shape, tiles / self.shape.columns());
        (
            self.first_line,
            format!("expected the {} rows of a {shape} puzzle, found {rows}", shape.rows()),
        )
    }
}
