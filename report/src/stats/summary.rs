//! The figures of one row.

use foothill_core::Outcome;

use super::interval::{Estimate, Ratio};
use crate::read::{Case, Trial};

/// The figures of a set of runs. `docs/report.md` defines each.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub cases: u64,
    pub unsolvable: u64,
    pub runs: u64,
    pub solved: u64,
    pub budget: u64,
    pub jumped: u64,
    /// The runs that had no target, and those that have no excess.
    pub without_target: u64,
    pub without_excess: u64,
    pub rate: Estimate,
    pub steps: Effort,
    pub evals: Effort,
    pub ns: Effort,
    pub evals_median: Option<u64>,
    pub evals_p90: Option<u64>,
    pub cost_best: Option<f64>,
    pub cost_mean: Estimate,
    pub excess: Estimate,
    /// The share solved within each of [`budgets`], up to the first that covers every solution.
    pub solved_within: Vec<f64>,
}

/// What runs spent of steps, evals or time.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// The means over all runs, the solved and the rest.
    pub mean: Estimate,
    pub solved: Estimate,
    pub failed: Option<f64>,
    pub per_solution: Estimate,
}

/// Budgets of evals that are evenly spaced on a log axis.
pub fn budgets() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(1.0), |budget| Some(budget * 1.125))
}

/// The trials of a case unless it is unsolvable, each with whether it is a copy of the one before.
pub fn searched(trials: &[Trial]) -> impl Iterator<Item = (&Trial, bool)> {
    let mut last = None;
    trials
        .iter()
        .filter(|trial| !trial.is_unsolvable())
        .map(move |trial| (trial, last.replace(trial).is_some_and(|last| trial.is_copy_of(last))))
}

#[derive(Default)]
struct EffortTally {
    mean: Ratio,
    solved: Ratio,
    failed: Ratio,
    per_solution: Ratio,
}

impl EffortTally {
    fn add(&mut self, spent: Option<u64>, is_solved: Option<bool>, is_copy: bool) {
        let Some(spent) = spent.map(|spent| spent as f64) else { return };
        self.mean.add(spent, 1.0, is_copy);
        let by_outcome = if is_solved == Some(true) { &mut self.solved } else { &mut self.failed };
        by_outcome.add(spent, 1.0, is_copy);
        if let Some(is_solved) = is_solved {
            self.per_solution.add(spent, is_solved.into(), is_copy);
        }
    }

    fn end_case(&mut self) {
        let Self { mean, solved, failed, per_solution } = self;
        [mean, solved, failed, per_solution].into_iter().for_each(Ratio::end_case);
    }

    fn effort(&self) -> Effort {
        Effort {
            mean: self.mean.mean(),
            solved: self.solved.per_solution(),
            failed: self.failed.value(),
            per_solution: self.per_solution.per_solution(),
        }
    }
}

/// Gathers cases into a [`Summary`].
#[derive(Default)]
pub struct Tally {
    counts: Summary,
    rate: Ratio,
    cost: Ratio,
    excess: Ratio,
    steps: EffortTally,
    evals: EffortTally,
    ns: EffortTally,
    /// The runs that have a target and a count of evals, and the counts of those that were solved.
    counted_runs: usize,
    evals_to_solve: Vec<u64>,
}

impl Tally {
    /// Takes the row's trials of one case.
    pub fn add(&mut self, case: &Case, trials: &[Trial]) {
        let (runs_before, counts) = (self.counts.runs, &mut self.counts);
        for (trial, is_copy) in searched(trials) {
            let (is_solved, excess) = (case.is_solved(trial), case.excess(trial, trial.cost));
            counts.runs += 1;
            counts.solved += u64::from(is_solved == Some(true));
            counts.budget += u64::from(trial.facts.claims.outcome == Some(Outcome::Budget));
            counts.jumped += u64::from(trial.facts.claims.jumped);
            counts.cost_best = Some(trial.cost.min(counts.cost_best.unwrap_or(f64::MAX)));
            self.cost.add(trial.cost, 1.0, is_copy);
            match excess {
                Some(excess) => self.excess.add(excess, 1.0, is_copy),
                None => counts.without_excess += 1,
            }
            match is_solved {
                Some(is_solved) => self.rate.add(is_solved.into(), 1.0, is_copy),
                None => counts.without_target += 1,
            }
            self.steps.add(trial.steps(), is_solved, is_copy);
            self.evals.add(trial.evals(), is_solved, is_copy);
            self.ns.add(trial.ns(), is_solved, is_copy);
            if let (Some(evals), Some(is_solved)) = (trial.evals(), is_solved) {
                self.counted_runs += 1;
                self.evals_to_solve.extend(is_solved.then_some(evals));
            }
        }
        *(if counts.runs > runs_before { &mut counts.cases } else { &mut counts.unsolvable }) += 1;
        [&mut self.rate, &mut self.cost, &mut self.excess].into_iter().for_each(Ratio::end_case);
        [&mut self.steps, &mut self.evals, &mut self.ns]
            .into_iter()
            .for_each(EffortTally::end_case);
    }

    pub fn summary(mut self) -> Summary {
        self.evals_to_solve.sort_unstable();
        let (runs, sorted) = (self.counted_runs, &self.evals_to_solve);
        // A failure counts as never, so it lies past the end of the list.
        let percentile =
            |percent: usize| sorted.get((runs * percent).div_ceil(100).checked_sub(1)?).copied();
        let mut solved_within = Vec::new();
        for budget in budgets().take_while(|_| runs > 0) {
            let count = sorted.partition_point(|&evals| evals as f64 <= budget);
            solved_within.push(count as f64 / runs as f64);
            if count == sorted.len() {
                break;
            }
        }
        Summary {
            rate: self.rate.share(),
            steps: self.steps.effort(),
            evals: self.evals.effort(),
            ns: self.ns.effort(),
            evals_median: percentile(50),
            evals_p90: percentile(90),
            cost_mean: self.cost.mean(),
            excess: self.excess.mean(),
            solved_within,
            ..self.counts
        }
    }
}
