//! Ways to set queens on an empty board.

use rand::seq::SliceRandom;

use super::{Size, lines_through};
use crate::generate::Generator;
use crate::random::{Draw, Stream};
use crate::{Count, Result, Seed, keywords};

keywords! {
    /// How the queens of a random case are placed.
    #[derive(Default)]
    pub enum Placement {
        /// Each on an independent, uniform row.
        #[default]
        Uniform = "uniform",
        /// On distinct rows, in a uniform order.
        Permutation = "permutation",
        /// On distinct rows, each on free diagonals if a few tries find them.
        Greedy = "greedy",
    }
}

impl Generator {
    /// Random queens boards.
    pub fn queens(size: Size, placement: Placement, count: Count, seed: Seed) -> Self {
        let place = move |_, rng: &mut _, rows: &mut _| placement.place(size, rng, rows);
        Self::of_states(size.get() as usize, count, seed, place)
    }

    /// Every queens board once. Fails if there are over a billion.
    pub fn all_queens(size: Size) -> Result<Self> {
        let size = size.get() as u32;
        let count = Self::listable(format!("queens-{size}"), u64::from(size).checked_pow(size))?;
        Ok(Self::of_states(size as usize, count, Seed::MIN, move |nth, _, rows| {
            let mut rest = nth as u32;
            rows.resize(size as usize, 0);
            for row in rows.iter_mut().rev() {
                (*row, rest) = (rest % size + 1, rest / size);
            }
        }))
    }
}

impl Placement {
    /// Replaces `rows` with a random state.
    pub fn place(self, size: Size, rng: &mut Stream, rows: &mut Vec<u32>) {
        if self == Self::Uniform {
            return uniform(size.get() as usize, rng, rows);
        }
        rows.clear();
        rows.extend(1..=size.get() as u32);
        rows.shuffle(rng);
        if self == Self::Greedy {
            avoid_diagonals(rows);
        }
    }
}

pub(super) fn uniform(size: usize, rng: &mut Stream, rows: &mut Vec<u32>) {
    rows.resize(size, 0);
    // Two queens share a word.
    for pair in rows.chunks_mut(2) {
        let mut draw = Draw::new(rng, (size as u64).pow(2));
        pair.fill_with(|| draw.below(size as u64) as u32 + 1);
    }
}

/// Gives each column in turn an unused row on free diagonals, as Sosic and Gu's initial search
/// does. The rows are already shuffled, so going round them in order tries them at random.
fn avoid_diagonals(rows: &mut [u32]) {
    const TRIES: usize = 256;
    let size = rows.len();
    let mut taken = vec![0_u64; (5 * size).div_ceil(64)];
    let mut cursor = 0;
    for column in 0..size {
        let diagonals = |row| {
            let [_, diagonal, antidiagonal] = lines_through(size, column as u32 + 1, row);
            [diagonal, antidiagonal].map(|line| (line / 64, 1 << (line % 64)))
        };
        for _ in 0..TRIES.min(size - column) {
            cursor = if cursor + 1 == size { column } else { (cursor + 1).max(column) };
            let [(a, a_bit), (b, b_bit)] = diagonals(rows[cursor]);
            if taken[a] & a_bit | taken[b] & b_bit == 0 {
                break;
            }
        }
        rows.swap(column, cursor);
        for (word, bit) in diagonals(rows[column]) {
            taken[word] |= bit;
        }
    }
}
