//! The searches. Each is written once, over the [`Problem`] trait alone.

mod anneal;
mod climb;
mod metropolis;
mod min_conflicts;
mod restart;
mod schedule;
mod shuffle;
mod tabu;

use std::fmt::{self, Display};

pub use anneal::{Anneal, Propose};
pub use climb::{Climb, Variant};
pub use min_conflicts::MinConflicts;
pub use restart::{Origin, Restart, Walk, scramble};
pub use schedule::{Cooling, Decrement, Factor, PartialSchedule, Schedule, Temperature};
pub use tabu::{Tabu, Tenure};

pub use crate::problem::{Conflicts, Constrained, Ties};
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
    let scans = 4 * problem.state().len() as u64;
    problem.default_max_evals().max(problem.neighbours().saturating_mul(scans))
}

/// Adds an option to a label, unless it is at its default.
fn label<T: Display + PartialEq>(
    f: &mut fmt::Formatter,
    name: &str,
    value: T,
    default: T,
) -> fmt::Result {
    if value == default { Ok(()) } else { write!(f, " --{name} {value}") }
}
