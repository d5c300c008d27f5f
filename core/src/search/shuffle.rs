//! Draws neighbours without replacement, in constant time each and bounded memory.

use rand::Rng;

use crate::random::{Stream, below};

/// A random order of `0..count`, made only as far as it is read.
///
/// Up to 65,536 it is a Fisher–Yates shuffle. Beyond that a list would take memory in the square of
/// the board's size, so a randomly keyed bijection stands in for it.
#[derive(Default)]
pub(super) struct Shuffle {
    count: u64,
    list: Vec<u16>,
    keys: [u64; 4],
}

impl Shuffle {
    const MAX_LISTED: u64 = 1 << u16::BITS;

    /// Starts a new order.
    #[inline]
    pub fn begin(&mut self, count: u64, rng: &mut Stream) {
        if count > Self::MAX_LISTED {
            self.keys.fill_with(|| rng.next_u64());
        } else if count != self.count {
            // Shuffling any order gives a uniform one, so a list of the right length is kept.
            self.list.clear();
            self.list.extend((0..count).map(|n| n as u16));
        }
        self.count = count;
    }

    /// The next number, after `drawn` others.
    #[inline]
    pub fn draw(&mut self, drawn: u64, rng: &mut Stream) -> u64 {
        if self.count > Self::MAX_LISTED {
            return self.permute(drawn);
        }
        let chosen = drawn + below(rng, self.count - drawn);
        let number = self.list[chosen as usize];
        self.list.swap(drawn as usize, chosen as usize);
        number.into()
    }

    /// Permutes the numbers below the next power of two, again until the result is in range.
    fn permute(&self, mut number: u64) -> u64 {
        let mask = u64::MAX >> (self.count - 1).leading_zeros();
        let half = mask.trailing_ones() / 2;
        loop {
            for key in self.keys {
                number = number.wrapping_add(key >> 32).wrapping_mul(key | 1) & mask;
                number ^= number >> half;
            }
            if number < self.count {
                return number;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Seed, search_stream};

    #[test]
    fn every_number_comes_once() {
        let (mut order, mut rng) = (Shuffle::default(), search_stream(Seed::MIN, 1, 1));
        for count in [1, 3, 56, 56, 2, 65_536, 65_537, 999_000, 56] {
            order.begin(count, &mut rng);
            let mut drawn: Vec<_> = (0..count).map(|n| order.draw(n, &mut rng)).collect();
            drawn.sort_unstable();
            assert!(drawn.into_iter().eq(0..count), "{count}");
        }
    }

    #[test]
    fn the_first_two_of_a_keyed_order_are_uniform_and_independent() {
        let (mut order, mut rng) = (Shuffle::default(), search_stream(Seed::MIN, 1, 1));
        let mut cells = [0_i32; 100];
        for _ in 0..100_000 {
            order.begin(100_000, &mut rng);
            let [first, second] = [0, 1].map(|n| order.draw(n, &mut rng) / 10_000);
            cells[(first * 10 + second) as usize] += 1;
        }
        let chi_square = cells.iter().map(|n| (n - 1000).pow(2)).sum::<i32>() / 1000;
        assert!(chi_square < 149, "{chi_square} is past the 99.9th percentile");
    }
}
