//! Limits on one run, and the meter that holds a run to them.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::Count;
use crate::setting::real;

real! {
    /// A length of time.
    Seconds, |seconds| seconds > 0.0 && seconds <= 1e9, "a number of seconds above 0, up to 1e9"
}

/// Limits on each run. The default sets none, but a search that could go on for ever then stops at
/// [`Problem::default_max_evals`](crate::Problem::default_max_evals).
#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The most neighbours to evaluate.
    pub max_evals: Option<Count>,
    /// The most moves to make.
    pub max_steps: Option<Count>,
    /// The longest time to search.
    pub time_limit: Option<Seconds>,
}

/// The options that set these limits, each after a space.
impl Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.max_evals.map_or(Ok(()), |evals| write!(f, " --max-evals {evals}"))?;
        self.max_steps.map_or(Ok(()), |steps| write!(f, " --max-steps {steps}"))?;
        self.time_limit.map_or(Ok(()), |seconds| write!(f, " --time-limit {seconds}"))
    }
}

/// Counts evals down from an allowance, so that one comparison an eval enforces every limit.
#[derive(Debug, Default)]
pub(super) struct Meter {
    allowance: u64,
    granted: u64,
    max_evals: u64,
    deadline: Option<Instant>,
    /// Set from another thread when the result is no longer wanted.
    pub cancelled: Arc<AtomicBool>,
}

impl Meter {
    pub fn start(&mut self, max_evals: u64, time_limit: Option<Seconds>) {
        self.deadline =
            time_limit.map(|limit| Instant::now() + Duration::from_secs_f64(limit.get()));
        self.max_evals = max_evals;
        self.allowance = self.evals_between_checks().min(max_evals);
        self.granted = self.allowance;
    }

    fn evals_between_checks(&self) -> u64 {
        if self.deadline.is_some() { 4096 } else { 1 << 20 }
    }

    /// Has the next eval read the clock, after work that no eval counts.
    #[inline]
    pub fn check_soon(&mut self) {
        if self.deadline.is_some() {
            (self.granted, self.allowance) = (self.evals(), 0);
        }
    }

    #[inline]
    pub fn evals(&self) -> u64 {
        self.granted - self.allowance
    }

    /// Counts all of `evals`, or none if they do not fit.
    #[inline]
    pub fn spend(&mut self, evals: u64) -> bool {
        if evals > self.allowance && !self.renew(evals) {
            return false;
        }
        self.allowance -= evals;
        true
    }

    /// How many of `wanted` evals may be made before asking again, unless none may.
    #[inline]
    pub fn available(&mut self, wanted: u64) -> Option<u64> {
        (self.allowance > 0 || self.renew(1)).then(|| wanted.min(self.allowance))
    }

    #[cold]
    fn renew(&mut self, wanted: u64) -> bool {
        let spent = self.evals();
        let left = self.max_evals - spent;
        if wanted > left
            || self.cancelled.load(Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
        {
            return false;
        }
        self.allowance = wanted.max(self.evals_between_checks()).min(left);
        self.granted = spent + self.allowance;
        true
    }
}
