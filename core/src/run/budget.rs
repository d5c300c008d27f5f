//! Limits on one run.

use crate::setting::real;
use crate::{Count, Label, Problem, Search};

real! {
    /// A length of time.
    Seconds, |seconds| seconds > 0.0 && seconds <= 1e9, "a number of seconds above 0, up to 1e9"
}

/// Limits on each run. The default sets none, but a search that could go on for ever then stops at
/// [`Problem::default_max_evals`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The most neighbours to evaluate.
    pub max_evals: Option<Count>,
    /// The most moves to make.
    pub max_steps: Option<Count>,
    /// The longest time to search.
    pub time_limit: Option<Seconds>,
}

impl Budget {
    /// The limit on evals that stands in for a missing one on evals or time.
    pub(crate) fn default_max_evals<P: Problem>(
        self,
        search: &dyn Search<P>,
        problem: &P,
    ) -> Option<u64> {
        let is_missing = self.max_evals.is_none() && self.time_limit.is_none();
        is_missing.then(|| search.default_max_evals(problem)).flatten()
    }
}

/// The options that set these limits.
impl From<Budget> for Label {
    fn from(budget: Budget) -> Self {
        Self::default()
            .maybe("max-evals", budget.max_evals)
            .maybe("max-steps", budget.max_steps)
            .maybe("time-limit", budget.time_limit)
    }
}
