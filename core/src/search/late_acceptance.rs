//! Late acceptance: take a random neighbour that is no worse than now, or than some time ago.

use super::probe::Probe;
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
        let history = self.history.unwrap_or_else(|| fitted_history(run.board(), run.budget()));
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
        let fitted = || Box::new(Self { history: Some(fitted_history(problem, budget)) }) as _;
        Ok(self.history.is_none().then(fitted))
    }
}

/// The longest history with which a run still settles within its budget. One that is a little short
/// costs little, and one that is too long leaves the run where it began.
fn fitted_history(problem: &impl Problem, budget: Budget) -> History {
    let default = problem.default_max_evals();
    let mut probe = Probe::new(
        problem.clone(),
        budget.max_evals.map_or(default, Count::get),
        budget.time_limit,
    );
    let rises = probe.rises(None);
    let evals = probe.evals_in(budget, default);
    let (size, neighbours) =
        (problem.size() as f64, problem.neighbours().max(probe.board.neighbours()) as f64);
    // If costs have few values, a long history sits on each plateau for an exponentially long time.
    let alike = rises.chunk_by(|a, b| a == b).map(|same| (same.len() as f64).powi(2));
    let values = (rises.len() as f64).powi(2) / alike.sum::<f64>();
    let on_plateaus = libm::log2(evals / neighbours) * (values * values / 8.0).max(1.0);
    // The way to a goal leads over many hills, and is found only by wandering.
    let most = if problem.goal().is_some() { f64::MAX } else { on_plateaus };
    History::clamped((evals / (10.0 * size).max(neighbours / 3.0)).min(most) as u64)
}

impl From<&LateAcceptance> for Label {
    fn from(search: &LateAcceptance) -> Self {
        Self::hill("late-acceptance").maybe("history", search.history)
    }
}
