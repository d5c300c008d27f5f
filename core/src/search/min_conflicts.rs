//! Min-conflicts: give a random conflicted variable its least-conflicted other value.

use super::{Search, Ties};
use crate::problem::{Conflicts, Constrained};
use crate::{Flow, Label, Outcome, Run};

/// The min-conflicts heuristic.
#[derive(Clone, Copy, Debug, Default)]
pub struct MinConflicts {
    /// Which least-conflicted value to take.
    pub ties: Ties,
}

impl<P: Constrained> Search<P> for MinConflicts {
    fn label(&self) -> Label {
        self.into()
    }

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

impl From<&MinConflicts> for Label {
    fn from(search: &MinConflicts) -> Self {
        Self::hill("min-conflicts").unless("ties", search.ties, Ties::default())
    }
}
