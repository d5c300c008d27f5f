//! Up to eight queens in one word, a byte a column.

use std::hint::select_unpredictable;

use crate::Cost;
use crate::stretch::Packed;

pub(super) const MAX_SIZE: usize = 8;

/// For each square, the squares of other columns that attack it. The tables here have room for any
/// byte, which spares the hot loop its bounds checks.
static ATTACKERS: [u64; 256] = {
    let (mut table, mut pair) = ([0; 256], 0_usize);
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        let (across, down) = ((square / 8).abs_diff(other / 8), (square % 8).abs_diff(other % 8));
        table[square] |= ((across > 0 && (down == 0 || down == across)) as u64) << other;
        pair += 1;
    }
    table
};

/// By size, then by neighbour: the square that it moves to, or one before if the queen is no later.
static TARGETS: [[u8; 256]; MAX_SIZE + 1] = {
    let (mut table, mut n) = ([[0; 256]; MAX_SIZE + 1], 2 * 64);
    while n < 64 * (MAX_SIZE + 1) {
        let (other_rows, neighbour) = (n / 64 - 1, n % 64);
        table[n / 64][neighbour] =
            ((neighbour / other_rows * 8 + neighbour % other_rows) % 64) as u8;
        n += 1;
    }
    table
};

pub(super) type Squares = [u8; 256 / 8];

pub(super) struct Bitboard<'a> {
    size: usize,
    queens: u64,
    /// Each column's queen. Apart from the rest, which can then stay in registers.
    squares: &'a mut Squares,
}

impl<'a> Bitboard<'a> {
    pub fn new(rows: &[u32], squares: &'a mut Squares) -> Self {
        let mut queens = 0;
        for ((square, &row), first) in squares.iter_mut().zip(rows).zip((0..64).step_by(8)) {
            *square = first + row as u8 - 1;
            queens |= 1 << *square;
        }
        Self { size: rows.len(), queens, squares }
    }

    pub fn unpack(self, rows: &mut [u32]) {
        rows.iter_mut()
            .zip(self.squares)
            .for_each(|(row, square)| *row = u32::from(*square % 8) + 1);
    }

    #[inline(always)]
    fn attacks(&self, square: u8) -> Cost {
        (self.queens & ATTACKERS[usize::from(square)]).count_ones().into()
    }
}

impl Packed for Bitboard<'_> {
    /// The column, and the squares that its queen leaves and takes.
    type Move = (usize, u8, u8);

    #[inline(always)]
    fn choices(&self) -> u32 {
        (self.size * (self.size - 1)) as u32
    }

    #[inline(always)]
    fn propose(&self, choice: u8) -> (Self::Move, Cost) {
        let target = TARGETS[self.size][usize::from(choice)];
        let column = usize::from(target / 8);
        let from = self.squares[column];
        let to = target.wrapping_add(u8::from(target >= from));
        ((column, from, to), self.attacks(to) - self.attacks(from))
    }

    #[inline(always)]
    fn apply_if(&mut self, (column, from, to): Self::Move, take: bool) {
        let moved = self.queens ^ 1 << (from % 64) ^ 1 << (to % 64);
        self.queens = select_unpredictable(take, moved, self.queens);
        self.squares[column] = select_unpredictable(take, to, from);
    }
}
