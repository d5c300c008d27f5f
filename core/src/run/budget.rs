//! Limits on one run.

use crate::setting::real;
use crate::{Count, Label, Problem, Search};

real! {
    /// A length of time.
    Seconds, |seconds| seconds > 0.0 && seconds <= 1e9, "a number of seconds above 0, up to 1e9"
}

/// Limits on each run. The default sets none, but a search that could go on for ever then stops at
/// [`Problem::default_max_evals`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Budget {
    /// The most neighbours to evaluate.
    pub max_evals: Option<Count>,
    /// The most moves to make.
    pub max_steps: Option<Count>,
    /// The longest time to search.
    pub time_limit: Option<Seconds>,
}

impl Budget {
    /// One of so many equal parts.
    pub(crate) fn part(self, parts: u64) -> Self {
        let part = |whole: Count| Count::clamped((whole.get() / parts).max(1));
        Self {
            max_evals: self.max_evals.map(part),
            max_steps: self.max_steps.map(part),
            time_limit: self.time_limit.map(|limit| Seconds(limit.0 / parts as f64)),
        }
    }

    /// These limits, or if there are none, so many evals.
    pub(crate) fn or_evals(self, evals: u64) -> Self {
        if self == Self::default() {
            Self { max_evals: Some(Count::clamped(evals)), ..self }
        } else {
            self
        }
    }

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
