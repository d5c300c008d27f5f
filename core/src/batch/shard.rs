//! One part of a job that is spread over several processes.

use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// The Kth case of every N. Reads as `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    /// Every case.
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// Fails unless 1 ≤ `index` ≤ `of` ≤ 1,000,000,000.
    pub fn new(index: u64, of: u64) -> Result<Self> {
        let legal = (1..=of).contains(&index) && of <= 1_000_000_000;
        legal
            .then_some(Self { index, of })
            .ok_or_else(|| Error::usage("expected K/N with 1 <= K <= N <= 1000000000"))
    }

    /// How many of `numbers` are in the shard.
    pub(super) fn count(self, numbers: &Range<u64>) -> u64 {
        numbers.end.saturating_sub(self.nth(numbers, 0)).div_ceil(self.of)
    }

    /// The nth of those, from 0.
    #[inline]
    pub(super) fn nth(self, numbers: &Range<u64>, nth: u64) -> u64 {
        numbers.start + (self.index + self.of - numbers.start % self.of) % self.of + nth * self.of
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (index, of) = text.split_once('/').unwrap_or_default();
        Self::new(index.parse().unwrap_or(0), of.parse().unwrap_or(0))
    }
}
