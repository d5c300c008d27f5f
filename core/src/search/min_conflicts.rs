//! Min-conflicts: give a random conflicted variable its least-conflicted other value.

use std::fmt::{self, Display};

use super::{Search, Ties};
use crate::problem::{Conflicts, Constrained};
use crate::setting::option;
use crate::{Flow, Outcome, Run};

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
        f.write_str(&option("ties", self.ties, Ties::default()))
    }
}
