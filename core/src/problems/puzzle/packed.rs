//! Puzzles that move without a branch: up to 16 cells in one word, and larger ones in place.

use std::hint::select_unpredictable;

use super::{Move, Puzzle, SLOTS};
use crate::stretch::Packed;
use crate::{Cost, Problem};

const MAX_CELLS: usize = 16;

/// For each slot of a random move, what it does wherever the blank is.
///
/// The slot is known long before the blank's cell, so each proposal waits for the one before it only
/// through a few shifts and a single load.
#[derive(Debug)]
pub(super) struct Slots {
    /// The cell that the blank goes to, in four bits for each cell that it may be on.
    targets: [u64; SLOTS],
    /// By the blank's cell, then by the tile that it swaps with.
    deltas: [[i16; MAX_CELLS * MAX_CELLS]; SLOTS],
}

impl Slots {
    pub fn of(puzzle: &Puzzle) -> Option<Box<Self>> {
        let cells = Some(puzzle.tiles.len()).filter(|&cells| cells <= MAX_CELLS)?;
        let mut slots =
            Box::new(Self { targets: [0; SLOTS], deltas: [[0; MAX_CELLS * MAX_CELLS]; SLOTS] });
        for (blank, exits) in puzzle.exits.iter().enumerate() {
            for (slot, &mv) in exits.slots.iter().enumerate() {
                slots.targets[slot] |= u64::from(mv.cell) << (4 * blank);
                let deltas = &puzzle.deltas[usize::from(mv.edge) * cells..][..cells];
                slots.deltas[slot][blank * MAX_CELLS..][..cells].copy_from_slice(deltas);
            }
        }
        Some(slots)
    }
}

/// Four bits a cell. A cell is named by the place of its lowest bit, of which only six bits count.
pub(super) struct Nibbles<'a> {
    tiles: u64,
    blank: u32,
    slots: &'a Slots,
}

/// Four bits a cell, with the first cell lowest.
pub(super) fn pack(tiles: &[u32]) -> u64 {
    tiles.iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile))
}

pub(super) fn unpack(packed: u64, cells: usize) -> impl Iterator<Item = u32> {
    (0..cells).map(move |cell| (packed >> (4 * cell) & 15) as u32)
}

impl<'a> Nibbles<'a> {
    pub fn new(tiles: &[u32], blank: usize, slots: &'a Slots) -> Self {
        Self { tiles: pack(tiles), blank: 4 * blank as u32, slots }
    }

    /// Writes the board into `tiles`, and returns the blank's cell.
    pub fn unpack(self, tiles: &mut [u32]) -> usize {
        tiles.iter_mut().zip(unpack(self.tiles, MAX_CELLS)).for_each(|(cell, tile)| *cell = tile);
        self.blank as usize % 64 / 4
    }
}

impl Packed for Nibbles<'_> {
    /// The blank's next cell, and the tile there.
    type Move = (u32, u64);

    #[inline(always)]
    fn choices(&self) -> u32 {
        SLOTS as u32
    }

    #[inline(always)]
    fn propose(&self, slot: u8) -> (Self::Move, Cost) {
        let slot = usize::from(slot);
        let target = (self.slots.targets[slot].wrapping_shr(self.blank) as u32) << 2;
        let tile = self.tiles.wrapping_shr(target) & 15;
        let deltas = &self.slots.deltas[slot][(self.blank as usize & 60) * 4..];
        ((target, tile), deltas[tile as usize].into())
    }

    #[inline(always)]
    fn apply_if(&mut self, (target, tile): Self::Move, take: bool) {
        let moved = self.tiles ^ tile.wrapping_shl(target) ^ tile.wrapping_shl(self.blank);
        self.tiles = select_unpredictable(take, moved, self.tiles);
        self.blank = select_unpredictable(take, target, self.blank);
    }
}

impl Packed for &mut Puzzle {
    type Move = Move;

    #[inline(always)]
    fn choices(&self) -> u32 {
        SLOTS as u32
    }

    #[inline(always)]
    fn propose(&self, slot: u8) -> (Move, Cost) {
        let mv = self.nth_move(slot.into());
        (mv, self.delta(mv))
    }

    #[inline(always)]
    fn apply_if(&mut self, mv: Move, take: bool) {
        self.slide(mv.cell.into(), take);
    }
}
