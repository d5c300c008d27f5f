//! Finds the best neighbour with vector instructions, chosen at run time.
//!
//! All the scans treat a queen's own square as a move of +3, and none has to leave it out: the
//! last queen attacks at most two squares of the first column and any other at most three, so some
//! real move there is +2 or better.

use std::hint::select_unpredictable;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use super::{Move, Queens, lines_through};
use crate::problem::nth_set_bit;
use crate::{Cost, Deadline};

/// Zeros after the last line, so that a whole vector can be loaded from any line.
pub(super) const PADDING: usize = 64;

/// The largest board whose diagonals fit one vector of bytes.
const MAX_PACKED: usize = 32;
/// The packed scores are bytes, and this one stands for a change of +3.
const BIAS: u8 = 128;

#[derive(Clone, Debug)]
pub(super) struct Scanner {
    pub level: Level,
    /// Empty for a board that is scanned in another way.
    packs: Arc<[Pack]>,
}

/// As many whole columns as fit 64 lanes, and where each lane finds its square's counts.
#[derive(Debug)]
struct Pack {
    column: [u8; 64],
    row: [u8; 64],
    diagonal: [u8; 64],
    antidiagonal: [u8; 64],
    /// The lane before the column's first, so adding a row gives that square's lane.
    column_base: [u8; 64],
    /// 255 in the lanes that hold no square.
    unused: [u8; 64],
}

impl Pack {
    fn new(size: usize, first_column: usize) -> Self {
        let column = |lane: usize| first_column + lane / size;
        let used = |lane: usize| lane < 64 / size * size && column(lane) < size;
        let each = |of: &dyn Fn(usize) -> usize| {
            std::array::from_fn(|lane| if used(lane) { of(lane) as u8 } else { 0 })
        };
        Self {
            column: each(&column),
            row: each(&|lane| lane % size),
            diagonal: each(&|lane| lane % size + column(lane)),
            antidiagonal: each(&|lane| lane % size + size - 1 - column(lane)),
            column_base: each(&|lane| (lane / size * size).wrapping_sub(1)),
            unused: std::array::from_fn(|lane| if used(lane) { 0 } else { u8::MAX }),
        }
    }
}

impl Scanner {
    pub fn new(size: usize) -> Self {
        let packs = if (9..=MAX_PACKED).contains(&size) {
            (0..size).step_by(64 / size).map(|first| Pack::new(size, first)).collect()
        } else {
            Arc::default()
        };
        Self { level: Level::new(), packs }
    }

    #[inline]
    pub fn best_move(
        &self,
        board: &Queens,
        choose: impl FnOnce(u64) -> u64,
    ) -> Option<(Move, Cost)> {
        if board.rows.is_empty() {
            None
        } else if board.size <= 8 {
            dispatch!(self.level, simd => best_of_eight(simd, board, choose))
        } else if self.packs.is_empty() {
            dispatch!(self.level, simd => best_by_column(simd, board, choose))
        } else {
            dispatch!(self.level, simd => best_packed(simd, board, &self.packs, choose))
        }
    }
}

/// Up to eight queens, with a word for each column and a byte for each row. Down a column the lines are
/// consecutive, so shifts do the work of the wide shuffles that few processors have.
#[inline(always)]
fn best_of_eight<S: Simd>(
    simd: S,
    board: &Queens,
    choose: impl FnOnce(u64) -> u64,
) -> Option<(Move, Cost)> {
    const ONES: u64 = u64::MAX / 255;
    let size = board.size;
    let mut all = [0; 64];
    bytes(simd, &board.lines).store_array(&mut all);
    let lines =
        |first: usize| all[first..].first_chunk().map_or(0, |&lines| u128::from_le_bytes(lines));
    let (rows, diagonals, antidiagonals) = (lines(0), lines(size), lines(4 * size - 8));
    let unused = !(u64::MAX >> (64 - 8 * size));
    let mut scores = [[u8::MAX; 8]; 8];
    for (column, (scores, row)) in scores.iter_mut().zip(&board.rows).enumerate() {
        let attacks = rows as u64
            + (diagonals >> (8 * column)) as u64
            + (antidiagonals >> (56 - 8 * column)) as u64;
        let own = attacks >> (8 * (row - 1)) & 255;
        *scores = ((attacks + ONES * (u64::from(BIAS) - own)) | unused).to_le_bytes();
    }
    let scores = u8x64::from_slice(simd, scores.as_flattened());
    let least = scores.reduce_min();
    let ties = scores.simd_eq(least).to_bitmask();
    let lane = nth_set_bit(ties, choose(ties.count_ones().into())) as u32;
    Some((
        Move { column: lane / 8 + 1, row: lane % 8 + 1 },
        Cost::from(least) - Cost::from(BIAS) + 3,
    ))
}

/// The first 64 numbers, as bytes.
#[inline(always)]
fn bytes<S: Simd>(simd: S, numbers: &[u32]) -> u8x64<S> {
    let (vectors, _) = numbers[..64].as_chunks();
    let low =
        u32x16::load_array_ref(simd, &vectors[0]).narrow(u32x16::load_array_ref(simd, &vectors[1]));
    let high =
        u32x16::load_array_ref(simd, &vectors[2]).narrow(u32x16::load_array_ref(simd, &vectors[3]));
    low.narrow(high)
}

#[inline(always)]
fn best_packed<S: Simd>(
    simd: S,
    board: &Queens,
    packs: &[Pack],
    choose: impl FnOnce(u64) -> u64,
) -> Option<(Move, Cost)> {
    let size = board.size;
    let rows = bytes(simd, &board.lines);
    let diagonals = bytes(simd, &board.lines[size..]);
    let antidiagonals = bytes(simd, &board.lines[3 * size..]);
    let mut queens = [0; 64];
    queens.iter_mut().zip(&board.rows).for_each(|(byte, &row)| *byte = row as u8);
    let queens = u8x64::load_array(simd, queens);

    let mut scores = [[0; 64]; MAX_PACKED / 2];
    let scores = &mut scores[..packs.len()];
    let mut least = u8x64::splat(simd, u8::MAX);
    for (pack, scores) in packs.iter().zip(&mut *scores) {
        let attacks = rows.swizzle_dyn(pack.row)
            + diagonals.swizzle_dyn(pack.diagonal)
            + antidiagonals.swizzle_dyn(pack.antidiagonal);
        let own_lane = queens.swizzle_dyn(pack.column) + u8x64::load_array(simd, pack.column_base);
        let score =
            (attacks - attacks.swizzle_dyn(own_lane) + BIAS) | u8x64::load_array(simd, pack.unused);
        least = least.min(score);
        score.store_array(scores);
    }
    let least = least.reduce_min();

    let mut ties = [0; MAX_PACKED / 2];
    let mut count = 0;
    for (ties, scores) in ties.iter_mut().zip(&*scores) {
        *ties = u8x64::load_array_ref(simd, scores).simd_eq(least).to_bitmask();
        count += u64::from(ties.count_ones());
    }
    let mut nth = choose(count);
    let (pack, lane) =
        packs.iter().zip(ties).find_map(|(pack, ties)| Some((pack, pick(ties, &mut nth)?)))?;
    let mv = Move { column: u32::from(pack.column[lane]) + 1, row: u32::from(pack.row[lane]) + 1 };
    Some((mv, Cost::from(least) - Cost::from(BIAS) + 3))
}

/// The lane of tie `nth` if it is among `ties`. If not, counts them as passed.
#[inline(always)]
fn pick(ties: u64, nth: &mut u64) -> Option<usize> {
    match nth.checked_sub(ties.count_ones().into()) {
        Some(later) => {
            *nth = later;
            None
        }
        None => Some(nth_set_bit(ties, *nth)),
    }
}

/// The attacks on the 16 squares from `row` down, and `u32::MAX` past the edge.
#[inline(always)]
fn attacks_from<S: Simd>(simd: S, board: &Queens, column: u32, row: u32) -> u32x16<S> {
    let mut attacks = u32x16::splat(simd, 0);
    for line in lines_through(board.size, column, row) {
        attacks += u32x16::from_slice(simd, &board.lines[line..line + 16]);
    }
    let rows = u32x16::from_fn(simd, |lane| lane as u32) + row;
    rows.simd_gt(board.size as u32).select(u32x16::splat(simd, u32::MAX), attacks)
}

#[inline(always)]
fn best_by_column<S: Simd>(
    simd: S,
    board: &Queens,
    choose: impl FnOnce(u64) -> u64,
) -> Option<(Move, Cost)> {
    let is_late = || board.size > 256 && Deadline.has_passed();
    let columns = 1..board.size as u32 + 1;
    let first_rows = columns.clone().step_by(16);

    // A move gains no more than its queen's attackers, which rules most columns out unread.
    let (mut least, mut count, mut first_column) = (Cost::MAX, 0, 1);
    for column in columns.clone() {
        let attackers = Cost::from(board.attackers(column));
        if -attackers > least {
            continue;
        } else if is_late() {
            return None;
        }
        // Each lane keeps its fewest attacks, and how many of its squares have as few.
        let (mut fewest, mut ties) = (u32x16::splat(simd, u32::MAX), u32x16::splat(simd, 0));
        for row in first_rows.clone() {
            let attacks = attacks_from(simd, board, column, row);
            ties = attacks
                .simd_lt(fewest)
                .select(u32x16::splat(simd, 1), attacks.simd_eq(fewest).select(ties + 1, ties));
            fewest = fewest.min(attacks);
        }
        let fewest_of_all = fewest.reduce_min();
        let ties = fewest.simd_eq(fewest_of_all).select(ties, u32x16::splat(simd, 0)).reduce_sum();
        let delta = Cost::from(fewest_of_all) - attackers;
        (count, first_column) =
            select_unpredictable(delta < least, (0, column), (count, first_column));
        least = least.min(delta);
        count += u64::from(ties) * u64::from(delta == least);
    }

    let mut nth = choose(count);
    for column in first_column..columns.end {
        let Ok(wanted) = u32::try_from(least + Cost::from(board.attackers(column))) else {
            continue;
        };
        if is_late() {
            return None;
        }
        for row in first_rows.clone() {
            let ties = attacks_from(simd, board, column, row).simd_eq(wanted).to_bitmask();
            if let Some(lane) = pick(ties, &mut nth) {
                return Some((Move { column, row: row + lane as u32 }, least));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::Size;
    use crate::{Problem, Seed, best_of, case_stream};

    /// Every instruction set that this processor has, and none at all.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::fallback(), Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
        }
        levels
    }

    fn agrees_with_the_plain_scan(board: &mut Queens) {
        for level in levels() {
            board.scanner.level = level;
            for third in 0..=3 {
                let choose = |count: u64| (count - 1) * third / 3;
                let plain = best_of(board.scan(), choose);
                assert_eq!(board.best_move(choose), plain, "{level:?} on {:?}", board.state());
            }
        }
    }

    #[test]
    fn every_instruction_set_finds_the_same_move() {
        for size in (4..=50).chain([64, 65, 130]) {
            let mut board = Queens::new(Size::clamped(size));
            let size = size as u32;
            for extreme in [vec![1; size as usize], vec![size; size as usize], (1..=size).collect()]
            {
                board.set_state(&extreme).unwrap();
                agrees_with_the_plain_scan(&mut board);
            }
            // Climbing on past the summit visits the boards whose best move is a bad one.
            board.randomize(&mut case_stream(Seed::MIN, size.into()));
            for _ in 0..size + 10 {
                agrees_with_the_plain_scan(&mut board);
                board.apply(board.best_move(|count| count / 2).unwrap().0);
            }
        }
    }
}
