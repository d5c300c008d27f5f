//! The searches. Each is written once, over the [`Problem`] trait alone.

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

pub use crate::problem::{Candidates, Clauses, Conflicts, Constrained, Edge, Ties, Tour};
use crate::random::Draw;
pub use crate::run::{Climber, Search};
use crate::{Cost, Flow, Problem, Run};

/// Evaluates a uniformly random neighbour, and returns what is left of the word that chose it.
#[inline(always)]
fn random_neighbour<P: Problem>(run: &mut Run<P>) -> Flow<(P::Move, Cost, Draw)> {
    run.spend(1)?;
    let (board, rng) = run.board_and_rng();
    let mut draw = Draw::new(rng, board.neighbours());
    let mv = board.random_move(&mut draw);
    Ok((mv, board.delta(mv), draw))
}

/// The default budget of a search that scans, raised on a large board to cover several climbs.
fn evals_for_scans(problem: &impl Problem) -> u64 {
    let scans = 4 * problem.size() as u64;
    problem.default_max_evals().max(problem.neighbours().saturating_mul(scans))
}
