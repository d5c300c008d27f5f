//! The two kinds of state that a program may ask for, and their moves.

use crate::random::{below, index};
use crate::{Seed, Stream, case_stream};

/// A place and its new value, or the two places that swap, the lower first.
pub(super) type Move = (u32, u32);

#[derive(PartialEq)]
pub(super) enum Shape {
    /// Numbers that change one at a time. It holds the moves before each place, and then all moves.
    Values(Vec<u64>),
    /// An order of so many numbers.
    Permutation(u32),
}

impl Shape {
    /// Each place has its count of values, which is at least 1.
    pub fn values(counts: &[u32]) -> Self {
        let sums = counts.iter().scan(0, |moves, &count| {
            *moves += u64::from(count) - 1;
            Some(*moves)
        });
        Self::Values([0].into_iter().chain(sums).collect())
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Values(before) => before.len() - 1,
            Self::Permutation(size) => *size as usize,
        }
    }

    /// The greatest number that a place may hold.
    fn most(&self, place: usize) -> u32 {
        match self {
            Self::Values(before) => (before[place + 1] - before[place]) as u32,
            Self::Permutation(size) => size - 1,
        }
    }

    pub fn ordered(&self) -> Vec<u32> {
        match self {
            Self::Values(_) => vec![0; self.size()],
            Self::Permutation(size) => (0..*size).collect(),
        }
    }

    pub fn randomize(&self, state: &mut [u32], rng: &mut Stream) {
        for place in 0..state.len() {
            match self {
                Self::Values(_) => {
                    state[place] = below(rng, u64::from(self.most(place)) + 1) as u32
                }
                Self::Permutation(_) => {
                    state[place] = place as u32;
                    state.swap(place, index(rng, place + 1));
                }
            }
        }
    }

    /// States that tell functions apart. Since many are flat on random values, one state is sparse, and
    /// one is high and then low.
    pub fn probes(&self) -> [Vec<u32>; 4] {
        let rng = &mut case_stream(Seed::MIN, 0);
        let mut probes = [(); 4].map(|()| self.ordered());
        probes.iter_mut().for_each(|state| self.randomize(state, rng));
        if let Self::Values(_) = self {
            let high_where = |is_high: &dyn Fn(usize) -> bool| {
                (0..self.size()).map(|place| self.most(place) * u32::from(is_high(place))).collect()
            };
            probes[2] = high_where(&|place| place % 8 == 0);
            probes[3] = high_where(&|place| 2 * place < self.size());
        }
        probes
    }

    pub fn check(&self, state: &[u32]) -> Result<(), String> {
        if state.len() != self.size() {
            return Err(format!("a state has {} numbers, not {}", self.size(), state.len()));
        }
        if let Some(place) = (0..state.len()).find(|&place| state[place] > self.most(place)) {
            return Err(format!(
                "{} is over {}, which its place allows",
                state[place],
                self.most(place)
            ));
        }
        if let Self::Permutation(_) = self {
            let mut is_seen = vec![false; state.len()];
            let is_repeat =
                |&&number: &&u32| std::mem::replace(&mut is_seen[number as usize], true);
            if let Some(number) = state.iter().find(is_repeat) {
                return Err(format!("{number} is in a permutation twice"));
            }
        }
        Ok(())
    }

    pub fn neighbours(&self) -> u64 {
        match self {
            Self::Values(before) => before[before.len() - 1],
            Self::Permutation(size) => pairs(*size),
        }
    }

    /// The most places, from the first, that have no more than so many moves among them.
    pub fn most_places(&self, neighbours: u64) -> usize {
        match self {
            Self::Values(before) => before.partition_point(|&moves| moves <= neighbours) - 1,
            Self::Permutation(_) => (8 * neighbours + 1).isqrt().div_ceil(2) as usize,
        }
    }

    pub fn nth_move(&self, state: &[u32], n: u64) -> Move {
        let place = self.most_places(n);
        match self {
            Self::Values(before) => {
                let other = (n - before[place]) as u32;
                (place as u32, other + u32::from(other >= state[place]))
            }
            Self::Permutation(_) => ((n - pairs(place as u32)) as u32, place as u32),
        }
    }

    /// The `n` for which [`Self::nth_move`] gives a move.
    pub fn position(&self, state: &[u32], (first, second): Move) -> u64 {
        match self {
            Self::Values(before) => {
                before[first as usize]
                    + u64::from(second - u32::from(second > state[first as usize]))
            }
            Self::Permutation(_) => pairs(second) + u64::from(first),
        }
    }

    /// Makes a move, and returns the one that undoes it.
    pub fn apply(&self, state: &mut [u32], (first, second): Move) -> Move {
        match self {
            Self::Values(_) => (first, std::mem::replace(&mut state[first as usize], second)),
            Self::Permutation(_) => {
                state.swap(first as usize, second as usize);
                (first, second)
            }
        }
    }
}

fn pairs(count: u32) -> u64 {
    u64::from(count) * u64::from(count - 1) / 2
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_moves_lead_to_each_neighbour_once() {
        for (shape, count, changed) in
            [(Shape::values(&[1, 3, 1, 1, 10, 2, 1]), 12, 1), (Shape::Permutation(9), 36, 2)]
        {
            for state in shape.probes() {
                let neighbours = (0..shape.neighbours()).map(|n| {
                    let (mut next, mv) = (state.clone(), shape.nth_move(&state, n));
                    assert_eq!(shape.position(&state, mv), n);
                    shape.apply(&mut next, mv);
                    assert_eq!(shape.check(&next), Ok(()));
                    assert_eq!(next.iter().zip(&state).filter(|(a, b)| a != b).count(), changed);
                    next
                });
                assert_eq!(neighbours.collect::<BTreeSet<_>>().len(), count);
            }
        }
    }
}
