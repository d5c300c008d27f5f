//! The Metropolis rule, with no `exp` for a move and no table for each temperature.
//!
//! For a uniform u, "u < exp(−d/T)" is "d < T × −ln u". One table of logarithms bounds the right
//! side from both sides by u's leading bits, before d is even known. Only a d that falls between
//! the bounds, about one in a thousand, needs the exact test.

use std::sync::LazyLock;

use crate::problem::Scale;
use crate::random::Draw;
use crate::stretch::{MAX_DELTA, Odds};
use crate::{Cost, Problem, Run};

const BITS: u32 = 10;
const BUCKETS: usize = 1 << BITS;
/// 1 in fixed point. The high word of a product of two such numbers is its whole part.
const ONE: f64 = (1_u64 << 32) as f64;
/// Above −ln of the least u, which is 2⁻⁶⁴.
const MAX_LOG: f64 = 45.0;

/// For each bucket of u, a lower and an upper bound on −ln u.
static LOG_BOUNDS: LazyLock<[[u64; 2]; BUCKETS]> = LazyLock::new(|| {
    let log = |edge: usize| (-libm::log(edge as f64 / BUCKETS as f64)).min(MAX_LOG) * ONE;
    std::array::from_fn(|bucket| {
        [(log(bucket + 1) as u64).saturating_sub(1), log(bucket) as u64 + 2]
    })
});

#[derive(Clone, Copy)]
pub(super) struct Metropolis {
    temperature: f64,
    fixed_point: u64,
    /// All ones for a temperature too high for fixed point, which then gives no upper bound.
    unbounded: Cost,
    /// The current cost, if costs are ranks, whose differences are not the rises.
    rank: Option<Cost>,
    log_bounds: &'static [[u64; 2]; BUCKETS],
}

impl Metropolis {
    #[inline]
    pub fn at(temperature: f64) -> Self {
        let fixed_point = (temperature.min(ONE / 2.0) * ONE) as u64;
        let unbounded = if temperature > ONE / 2.0 { Cost::MAX } else { 0 };
        Self { temperature, fixed_point, unbounded, rank: None, log_bounds: &LOG_BOUNDS }
    }

    /// The rule for moves from the current state of a run.
    #[inline(always)]
    pub fn from<P: Problem>(self, run: &Run<P>) -> Self {
        match P::COSTS_ARE_RANKS {
            true => Self { rank: Some(run.cost()), fixed_point: 0, unbounded: Cost::MAX, ..self },
            false => Self { rank: None, ..self },
        }
    }

    /// A bound, 0 for the lower or 1 for the upper, on the largest change of cost that `draw` accepts.
    #[inline(always)]
    fn bound(self, draw: Draw, side: usize) -> Cost {
        let log = self.log_bounds[(draw.rest() >> (64 - BITS)) as usize][side];
        ((u128::from(self.fixed_point + side as u64) * u128::from(log)) >> 64) as Cost
    }

    /// No larger change of cost is accepted.
    #[inline(always)]
    pub fn at_most(self, draw: Draw) -> Cost {
        self.bound(draw, 1) | self.unbounded
    }

    #[inline(always)]
    pub fn accepts(self, delta: Cost, draw: Draw) -> bool {
        delta <= self.at_most(draw)
            && (delta <= self.bound(draw, 0)
                || draw.rest() < threshold(self.temperature, self.rank, delta))
    }

    /// The same rule for small changes of cost and 32-bit words.
    pub fn odds(self) -> Odds {
        small_thresholds(self.temperature).map(|threshold| threshold.div_ceil(1 << 32) as u32)
    }
}

/// The chance of accepting a worse neighbour, as a fraction of 2⁶⁴.
#[cold]
fn threshold(temperature: f64, rank: Option<Cost>, delta: Cost) -> u64 {
    let rise = match (rank, usize::try_from(delta)) {
        (Some(rank), _) => Scale::new(None, false).rise(rank, delta),
        (None, Ok(small @ 1..=MAX_DELTA)) => return small_thresholds(temperature)[small - 1],
        (None, _) => delta as f64,
    };
    (libm::exp(-rise / temperature) * (ONE * ONE)) as u64
}

/// Those for the changes from 1 to [`MAX_DELTA`], which are powers of the first.
fn small_thresholds(temperature: f64) -> [u64; MAX_DELTA] {
    // `libm` gives the same bits on every platform, which `f64::exp` does not.
    let (chance, mut threshold) = (libm::exp(-1.0 / temperature), ONE * ONE);
    std::array::from_fn(|_| {
        threshold *= chance;
        threshold as u64
    })
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::{Seed, search_stream};

    #[test]
    fn the_bounds_never_change_the_answer() {
        let mut rng = search_stream(Seed::MIN, 1, 1);
        let edges = (0..BUCKETS as u64)
            .flat_map(|bucket| [bucket << 54, (bucket << 54) + ((1 << 54) - (1 << 32))]);
        let words: Vec<u64> = edges.chain((0..5000).map(|n| rng.next_u64() >> (n % 40))).collect();
        for temperature in [0.0, 1e-300, 1e-9, 0.06, 0.25, 1.0, 3.3, 1e5, 1e9, 1e15] {
            for &word in &words {
                let critical = (-temperature * ((word as f64 + 1.0) / (ONE * ONE)).ln()) as Cost;
                for delta in [Cost::MIN, -1, 0, 1, 2, critical, critical + 1, Cost::MAX] {
                    let exact = delta <= 0 || word < threshold(temperature, None, delta);
                    let fast = Metropolis::at(temperature).accepts(delta, word.into());
                    assert_eq!(fast, exact, "T {temperature}, d {delta}, word {word}");
                }
            }
        }
    }
}
