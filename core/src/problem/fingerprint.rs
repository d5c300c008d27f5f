//! Fingerprints of instances. Records store them, so they must never change.

use std::hash::Hasher;

use twox_hash::XxHash64;

use super::Problem;
use crate::{Seed, case_stream};

/// XXH64, with seed 0, of a name and then of numbers as eight little-endian bytes each.
pub(crate) struct Fingerprint(XxHash64);

impl Fingerprint {
    pub fn new(name: &str) -> Self {
        let mut hash = XxHash64::with_seed(0);
        hash.write(name.as_bytes());
        Self(hash)
    }

    pub fn with(mut self, numbers: impl IntoIterator<Item = u64>) -> Self {
        let (mut buffer, mut filled) = ([[0; 8]; 128], 0);
        for number in numbers {
            buffer[filled] = number.to_le_bytes();
            filled = (filled + 1) % buffer.len();
            if filled == 0 {
                self.0.write(buffer.as_flattened());
            }
        }
        self.0.write(buffer[..filled].as_flattened());
        self
    }

    pub fn finish(self) -> u64 {
        self.0.finish()
    }

    /// For a problem whose content is hidden, the costs of a few fixed states stand in for it.
    pub fn of_behaviour(problem: &impl Problem) -> u64 {
        let (mut board, rng) = (problem.clone(), &mut case_stream(Seed::MIN, 0));
        let costs = (0..32).map(|_| {
            board.randomize(rng);
            board.cost() as u64
        });
        Self::new(&problem.name()).with(costs).finish()
    }
}
