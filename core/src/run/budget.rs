//! Limits on one run.

use std::fmt::{self, Display};

use crate::setting::real;
use crate::{Count, Problem, Search};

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

/// The options that set these limits, each after a space.
impl Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.max_evals.map_or(Ok(()), |evals| write!(f, " --max-evals {evals}"))?;
        self.max_steps.map_or(Ok(()), |steps| write!(f, " --max-steps {steps}"))?;
        self.time_limit.map_or(Ok(()), |seconds| write!(f, " --time-limit {seconds}"))
    }
}
