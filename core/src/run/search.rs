//! What a run asks of a search.

use std::fmt::Display;

use super::{Budget, Flow, Outcome, Run};
use crate::{Label, Problem, Result};

/// A search in the course of one run, which is called once for each climb.
pub type Climber<'a, P> = Box<dyn FnMut(&mut Run<P>) -> Flow<Outcome> + 'a>;

/// A search with its open settings chosen, unless it had none.
pub type Fitted<'a, P> = Option<Box<dyn Search<P> + 'a>>;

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
pub trait Search<P: Problem>: Display + Send + Sync {
    /// Moves `run` on until the search is over, and says why it is.
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome>;

    /// What it displays, as a value.
    fn label(&self) -> Label {
        Label::parse(&self.to_string())
    }

    /// The evals after which to give up if the user sets no limit. A search that always ends by
    /// itself has none.
    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        Some(problem.default_max_evals())
    }

    /// The same for this search if it is restarted without end.
    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        self.default_max_evals(problem).unwrap_or_else(|| problem.default_max_evals())
    }

    /// What restarts call for each climb of one run. Override it to keep memory between the climbs.
    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        Box::new(|run| self.search(run))
    }

    /// This search with any settings that were left open fitted to `problem`. It is asked before any
    /// clock starts. A batch asks once, and writes what was fitted in its records.
    fn fit<'a>(&self, _problem: &P, _budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        Ok(None)
    }

    /// Refuses a problem that these settings cannot apply to.
    fn check(&self, _problem: &P) -> Result {
        Ok(())
    }
}

impl<P: Problem> Search<P> for Box<dyn Search<P> + '_> {
    fn label(&self) -> Label {
        (**self).label()
    }

    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        (**self).search(run)
    }

    fn default_max_evals(&self, problem: &P) -> Option<u64> {
        (**self).default_max_evals(problem)
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        (**self).default_max_evals_restarted(problem)
    }

    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        (**self).climber()
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        (**self).fit(problem, budget)
    }

    fn check(&self, problem: &P) -> Result {
        (**self).check(problem)
    }
}
