//! Late acceptance: take a random neighbour that is no worse than now, or than some time ago.

use super::{Fitted, Search};
use crate::{Bounded, Budget, Count, Flow, Label, Outcome, Problem, Result, Run};

/// How many proposals ago the state was that a neighbour is compared with.
pub type History = Bounded<1, 10_000_000>;

/// Burke and Bykov's late acceptance hill climbing.
#[derive(Clone, Copy, Debug, Default)]
pub struct LateAcceptance {
    /// How far back it looks, unless that is to be fitted to the budget.
    pub history: Option<History>,
}

impl<P: Problem> Search<P> for LateAcceptance {
    fn search(&self, run: &mut Run<P>) -> Flow<Outcome> {
        let history = self.settled(run.board(), run.budget());
        let mut costs = vec![run.cost(); history.get() as usize];
        loop {
            for late_cost in &mut costs {
                run.spend(1)?;
                let mv = run.random_move();
                let delta = run.board().delta(mv);
                if delta <= 0 || run.cost() + delta <= *late_cost {
                    run.step(mv, delta)?;
                }
                *late_cost = run.cost();
            }
        }
    }

    fn label(&self) -> Label {
        self.into()
    }

    fn fit<'a>(&self, problem: &P, budget: Budget) -> Result<Fitted<'a, P>>
    where
        P: 'a,
    {
        Ok(Some(Box::new(Self { history: Some(self.settled(problem, budget)) })))
    }
}

impl LateAcceptance {
    fn settled(&self, problem: &impl Problem, budget: Budget) -> History {
        self.history.unwrap_or_else(|| {
            let evals = budget.max_evals.map_or(problem.default_max_evals(), Count::get);
            History::clamped(evals / (10 * problem.size().max(1) as u64))
        })
    }
}

impl From<&LateAcceptance> for Label {
    fn from(search: &LateAcceptance) -> Self {
        Self::hill("late-acceptance").maybe("history", search.history)
    }
}
