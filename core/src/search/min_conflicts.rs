//! Min-conflicts: give a random conflicted variable its least-conflicted other value.

use std::fmt::{self, Display};

use super::{Search, Ties, label};
use crate::random::Stream;
use crate::{Flow, Outcome, Problem, Run};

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

/// The min-conflicts heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct MinConflicts {
    /// Which least-conflicted value to take.
    pub ties: Ties,
}

impl<P: Constrained> Search<P> for MinConflicts {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let mut conflicts = P::Conflicts::of(run.board());
        loop {
            let (board, rng) = run.board_and_rng();
            let variable = conflicts.random_variable(board, rng).ok_or(Outcome::Stuck)?;
            run.spend(conflicts.other_values(run.board(), variable))?;
            let (board, rng) = run.board_and_rng();
            let mv = conflicts.repair(board, variable, self.ties, rng).ok_or(Outcome::Stuck)?;
            run.step(mv, run.board().delta(mv))?;
        }
    }
}

impl Display for MinConflicts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("hill --variant min-conflicts")?;
        label(f, "ties", self.ties, Ties::default())
    }
}
