//! The fewest moves for every board of a small puzzle, by breadth-first search from the goal.

use super::packed::{pack, unpack};
use super::{Rules, blank_of};

const MAX_CELLS: usize = 9;
const UNREACHED: u8 = u8::MAX;

/// Every solvable board of a puzzle with up to 9 cells, by the fewest moves to the goal.
#[derive(Debug)]
pub struct Depths {
    cells: usize,
    /// By the rank of the board among all permutations.
    depth_of: Vec<u8>,
    /// The boards of each depth. A board has four bits a cell, and the blank's cell above them.
    layers: Vec<Vec<u64>>,
}

impl Depths {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let (shape, cells) = (rules.shape(), rules.shape().cells());
        if cells > MAX_CELLS {
            return None;
        }
        let beside: Vec<Vec<_>> =
            (0..cells).map(|cell| shape.beside(cell).into_iter().flatten().collect()).collect();
        let mut depth_of = vec![UNREACHED; (1..=cells).product()];
        let mut layers = Vec::new();
        let mut layer = vec![pack(rules.tiles()) | (blank_of(rules.tiles()) as u64) << BLANK_SHIFT];
        depth_of[rank(layer[0], cells)] = 0;
        while !layer.is_empty() {
            let mut next = Vec::new();
            for &board in &layer {
                let blank = (board >> BLANK_SHIFT) as usize;
                for &cell in &beside[blank] {
                    let tile = board >> (4 * cell) & 15;
                    let moved = board
                        ^ tile << (4 * cell)
                        ^ tile << (4 * blank)
                        ^ ((blank ^ cell) as u64) << BLANK_SHIFT;
                    let depth = &mut depth_of[rank(moved, cells)];
                    if *depth == UNREACHED {
                        *depth = layers.len() as u8 + 1;
                        next.push(moved);
                    }
                }
            }
            layers.push(std::mem::replace(&mut layer, next));
        }
        Some(Self { cells, depth_of, layers })
    }

    pub(super) fn of_board(&self, tiles: &[u32]) -> Option<u32> {
        let depth = self.depth_of[rank(pack(tiles), self.cells)];
        (depth != UNREACHED).then_some(depth.into())
    }

    /// The most moves that any board needs.
    pub fn deepest(&self) -> usize {
        self.layers.len() - 1
    }

    /// The number of boards whose fewest moves are `depth`.
    pub fn count_at(&self, depth: usize) -> usize {
        self.layers.get(depth).map_or(0, Vec::len)
    }

    /// The tiles of board `nth`, from 0, of those whose fewest moves are `depth`.
    pub fn board(&self, depth: usize, nth: usize) -> Option<impl Iterator<Item = u32>> {
        Some(unpack(*self.layers.get(depth)?.get(nth)?, self.cells))
    }
}

const BLANK_SHIFT: usize = 4 * MAX_CELLS;

/// The board's place in lexicographic order, from its Lehmer code.
#[inline]
fn rank(board: u64, cells: usize) -> usize {
    // Digit t says how many tiles below t are yet to come.
    let mut smaller = 0x8_7654_3210_u64;
    (0..cells - 1).fold(0, |rank, cell| {
        let shift = 4 * (board >> (4 * cell) & 15);
        let digit = (smaller >> shift & 15) as usize;
        smaller = smaller.wrapping_sub(0x1_1111_1110 << shift);
        rank * (cells - cell) + digit
    })
}
