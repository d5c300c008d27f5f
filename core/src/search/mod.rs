//! The searches. Each is written once, over [`Problem`] or a small trait beyond it.

mod anneal;
mod climb;
mod cutoff;
mod fit;
mod focused;
mod lin_kernighan;
mod metropolis;
mod min_conflicts;
mod restart;
mod schedule;
mod shuffle;
mod tabu;
mod trial_tour;

pub use anneal::{Anneal, Propose};
pub use climb::{Climb, Variant};
pub use cutoff::Cutoff;
pub use fit::FittedAnneal;
pub use focused::{Noise, ProbSat, WalkSat};
pub use lin_kernighan::LinKernighan;
pub use min_conflicts::MinConflicts;
pub use restart::{Origin, Restart, Walk, scramble};
pub use schedule::{Cooling, Decrement, Factor, PartialSchedule, Schedule, Temperature};
pub use tabu::{Tabu, Tenure};

use crate::Problem;
pub use crate::problem::{Candidates, Clauses, Conflicts, Constrained, Edge, Ties, Tour};
pub use crate::run::{Climber, Fitted, Search};

macro_rules! display_labels {
    ($($type:ty),+) => {$(
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                crate::Label::from(self).fmt(f)
            }
        }
    )+};
}
display_labels!(
    Anneal,
    Climb,
    FittedAnneal,
    LinKernighan,
    MinConflicts,
    ProbSat,
    Schedule,
    Tabu,
    WalkSat
);

/// The default budget of a search that scans, raised on a large board to cover several climbs.
fn evals_for_scans(problem: &impl Problem) -> u64 {
    let scans = 4 * problem.size() as u64;
    problem.default_max_evals().max(problem.neighbours().saturating_mul(scans))
}
