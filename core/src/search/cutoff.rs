//! Ends a search after so many steps, so that one which never gets stuck can be restarted.

use std::fmt::{self, Display};

use super::{Climber, Fitted, Search};
use crate::{Budget, Flow, Label, Outcome, Positive, Problem, Result, Run};

/// A search that counts as stuck after so many steps.
#[derive(Clone, Copy, Debug)]
pub struct Cutoff<S> {
    /// The search.
    pub search: S,
    /// The most steps of one climb.
    pub steps: Positive,
}

impl<P: Problem, S: Search<P>> Search<P> for Cutoff<S> {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        self.climber()(run)
    }

    fn climber<'a>(&'a self) -> Climber<'a, P>
    where
        P: 'a,
    {
        let mut climb = self.search.climber();
        Box::new(move |run| run.cut_off(self.steps.get(), &mut climb))
    }

    fn default_max_evals(&self, _: &P) -> Option<u64> {
        None
    }

    fn default_max_evals_restarted(&self, problem: &P) -> u64 {
        self.search.default_max_evals_restarted(problem)
    }

    fn label(&self) -> Label {
        self.search.label().with("cutoff", self.steps)
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        let cut_off = |search| Box::new(Cutoff { search, steps: self.steps }) as _;
        Ok(self.search.fit(problem, budget)?.map(cut_off))
    }

    fn check(&self, problem: &P) -> Result {
        self.search.check(problem)
    }
}

impl<S: Display> Display for Cutoff<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} --cutoff {}", self.search, self.steps)
    }
}
