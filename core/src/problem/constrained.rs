//! What min-conflicts asks of a problem.

use super::{Problem, Ties};
use crate::random::Stream;

/// A problem whose cost is the number of conflicts between its variables.
pub trait Constrained: Problem {
    /// The index that min-conflicts keeps during a run. Other searches never pay for it.
    type Conflicts: Conflicts<Self>;
}

/// Knows which variables of a board are in conflict.
pub trait Conflicts<P: Problem> {
    /// Indexes the board's current state.
    fn of(board: &P) -> Self;

    /// A uniformly random conflicted variable, if there is one.
    fn random_variable(&mut self, board: &P, rng: &mut Stream) -> Option<usize>;

    /// How many values `variable` could move to.
    fn other_values(&self, board: &P, variable: usize) -> u64;

    /// The move of `variable` to its least-conflicted other value. The index may assume that the
    /// move is then made.
    fn repair(
        &mut self,
        board: &P,
        variable: usize,
        ties: Ties,
        rng: &mut Stream,
    ) -> Option<P::Move>;
}
