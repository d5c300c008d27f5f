//! Choosing among the best moves.

use super::Cost;
use crate::keywords;
use crate::random::{Stream, below};

keywords! {
    /// Which of several equally good best neighbours to take.
    #[derive(Default)]
    pub enum Ties {
        /// Any, with equal chance.
        #[default]
        Random = "random",
        /// The first in the problem's order.
        First = "first",
    }
}

impl Ties {
    /// Chooses from `0..count`.
    #[inline]
    pub fn choose(self, rng: &mut Stream, count: u64) -> u64 {
        match self {
            Self::Random => below(rng, count),
            Self::First => 0,
        }
    }
}

/// The plain way to the least of `moves`, which every [`best_move`](super::Problem::best_move) must agree with.
#[inline]
pub fn best_of<M>(
    moves: impl Iterator<Item = (M, Cost)> + Clone,
    choose: impl FnOnce(u64) -> u64,
) -> Option<(M, Cost)> {
    best_where(moves, |_| true, choose)
}

/// The same among the moves that are `allowed`, which is asked only of those that could win.
#[inline]
pub(crate) fn best_where<M>(
    moves: impl Iterator<Item = (M, Cost)> + Clone,
    allowed: impl Fn(&(M, Cost)) -> bool,
    choose: impl FnOnce(u64) -> u64,
) -> Option<(M, Cost)> {
    let (least, ties) = moves.clone().fold((Cost::MAX, 0), |(least, ties), mv| {
        let delta = if mv.1 <= least && allowed(&mv) { mv.1 } else { Cost::MAX };
        (least.min(delta), if delta < least { 1 } else { ties + u64::from(delta == least) })
    });
    let ties = if least == Cost::MAX { 0 } else { ties };
    moves.filter(|mv| mv.1 == least && allowed(mv)).nth(choose(ties) as usize)
}

/// The position of set bit `n` of `mask`, both counted from 0.
#[inline]
pub(crate) fn nth_set_bit(mask: u64, n: u64) -> usize {
    (0..n).fold(mask, |rest, _| rest & rest.wrapping_sub(1)).trailing_zeros() as usize
}
