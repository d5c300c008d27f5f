//! The searches. Each is written once, over [`Problem`] or a small trait beyond it.

mod anneal;
mod beam;
mod climb;
mod crossover;
mod cutoff;
mod fit;
mod focused;
mod generation;
mod genetic;
mod late_acceptance;
mod lin_kernighan;
mod metropolis;
mod min_conflicts;
mod population;
mod probe;
mod restart;
mod schedule;
mod shuffle;
mod sweep;
mod tabu;
mod temperatures;
mod tenure;

pub use anneal::{Anneal, Propose};
pub use beam::Beam;
pub use climb::{Climb, Variant};
pub use crossover::{Crossover, order_crossover};
pub use cutoff::Cutoff;
pub use fit::FittedAnneal;
pub use focused::{Noise, ProbSat, WalkSat};
pub use genetic::{Genetic, Mutation};
pub use late_acceptance::{History, LateAcceptance};
pub use lin_kernighan::LinKernighan;
pub use min_conflicts::MinConflicts;
pub use population::PopulationAnneal;
pub use restart::{Origin, Restart, Walk, scramble};
pub use schedule::{Cooling, Decrement, Factor, PartialSchedule, Schedule, Temperature};
pub use tabu::Tabu;
#[cfg(feature = "cli")]
pub(crate) use temperatures::Aim;
pub use tenure::Tenure;

pub use crate::problem::{Candidates, Clauses, Conflicts, Constrained, Edge, Ties, Tour};
pub use crate::run::{Climber, Fitted, Search};
use crate::{Bounded, Error, Problem, Result};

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
    Beam,
    Climb,
    FittedAnneal,
    Genetic,
    LateAcceptance,
    LinKernighan,
    MinConflicts,
    PopulationAnneal<Anneal>,
    PopulationAnneal<FittedAnneal>,
    ProbSat,
    Schedule,
    Tabu,
    WalkSat
);

/// The default budget of a search that scans, raised on a large board to cover several climbs.
fn evals_for_scans<P: Problem>(problem: &P) -> u64 {
    // Another program's evals are too slow for that.
    let scans = if P::COSTS_ARE_RANKS { 0 } else { 4 * problem.size() as u64 };
    problem.default_max_evals().max(problem.neighbours().saturating_mul(scans))
}

/// The number of states that a search keeps.
pub type Population = Bounded<1, 1_000_000>;

/// Refuses a population whose states alone would take over 400 MB.
fn check_population(population: Population, problem: &impl Problem) -> Result {
    const MOST: u64 = 100_000_000;
    let size = problem.size() as u64;
    if population.get() > 1 && population.get().saturating_mul(size) > MOST {
        let cause = format!(
            "--population {population} times {size} numbers in a state is over the limit of {MOST}"
        );
        return Err(Error::Usage(cause));
    }
    Ok(())
}
