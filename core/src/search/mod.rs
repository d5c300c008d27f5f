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
pub use min_conflicts::{Conflicts, Constrained, MinConflicts};
pub use restart::{Origin, Restart, Walk, scramble};
pub(crate) use schedule::two_digits;
pub use schedule::{Cooling, Decrement, Factor, PartialSchedule, Schedule, Temperature};
pub use tabu::{Tabu, Tenure};

use crate::random::{Draw, Stream, below};
use crate::{Cost, Flow, Outcome, Problem, Result, Run, keywords};

/// An algorithm with its settings. What it displays is the `algorithm` of its records.
///
/// ```
/// use foothill_core::queens::{Queens, Size};
/// use foothill_core::{Flow, Outcome, Problem, Run, Search, Seed, random, search_stream};
///
/// struct RandomWalk;
///
/// impl<P: Problem> Search<P> for RandomWalk {
///     fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
///         loop {
///             run.spend(1)?;
///             let (board, rng) = run.board_and_rng();
///             let mv = board.nth_move(random::below(rng, board.neighbours()));
///             run.step(mv, run.board().delta(mv))?;
///         }
///     }
/// }
///
/// impl std::fmt::Display for RandomWalk {
///     fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
///         f.write_str("random-walk")
///     }
/// }
///
/// let mut run = Run::new(Queens::new(Size::new(5)?));
/// let found = run.solve(&RandomWalk, &[1; 5], search_stream(Seed::MIN, 1, 1))?;
/// assert_eq!((found.outcome, found.steps), (Outcome::Solved, found.evals));
/// # Ok::<(), foothill_core::Error>(())
/// ```
pub trait Search<P: Problem>: Display + Sync {
    /// Moves `run` on until the search is over, and says why it is.
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome>;

    /// The evals after which to give up if the user sets no limit. A search that always ends by
    /// itself has none.
    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        Some(problem.default_max_evals())
    }

    /// Refuses a problem that these settings cannot apply to.
    fn check(&self, _problem: &P) -> Result {
        Ok(())
    }
}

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

    /// A best neighbour of the current state. The caller counts the evals.
    #[inline]
    pub fn best_move<P: Problem>(self, run: &mut Run<P>) -> Flow<(P::Move, Cost)> {
        let (board, rng) = run.board_and_rng();
        board.best_move(|count| self.choose(rng, count)).ok_or(Outcome::Stuck)
    }
}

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
