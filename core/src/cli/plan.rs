//! How a solver's options become a search.

use std::fmt::Display;

use crate::problems::Builtin;
use crate::search::Variant;
use crate::{Budget, Error, Result, Search};

/// A solver's own options, which give a search once the problem is known.
/// It displays as the command with only the options that were given.
pub trait Plan: Display + Sync {
    /// The search for `job`, with the problem's defaults for whatever was left out.
    fn search<P: Builtin>(&self, job: &Job<P>) -> Result<Box<dyn Search<P>>>;
}

/// A problem that waits for a search.
pub struct Job<'a, P> {
    /// The problem.
    pub problem: &'a P,
    /// What messages call its file.
    pub file: &'a str,
    /// The limits on each run.
    pub budget: Budget,
}

impl<P: Builtin> Job<'_, P> {
    /// Refuses a size on which a search as slow as `climb` would take hours, unless it has a budget.
    pub fn check_size(&self, climb: Variant) -> Result {
        let Budget { max_evals, max_steps, time_limit } = self.budget;
        let has_budget = max_evals.or(max_steps).is_some() || time_limit.is_some();
        let (file, size) = (self.file, self.problem.size());
        match self.problem.size_limit(climb) {
            Some((most, unit, instead)) if size > most && !has_budget => {
                Err(Error::usage(format!(
                    "this search is too slow for over {most} {unit}, and {file} has {size}; use `{instead}`, \
                 or give --max-evals, --max-steps or --time-limit"
                )))
            }
            _ => Ok(()),
        }
    }
}
