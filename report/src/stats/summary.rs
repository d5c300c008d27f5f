//! The figures of one row.

use foothill_core::Outcome;

use super::interval::{Estimate, Ratio, Sums, median};
use crate::read::{Case, Sense, Trial};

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
    /// These two are the user's own numbers.
    pub cost_best: Option<f64>,
    pub cost_mean: Estimate,
    pub excess: Estimate,
}

/// What runs spent of steps, evals or time.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    /// The means over all runs, the solved and the rest.
    pub mean: Estimate,
    pub solved: Estimate,
    pub failed: Option<f64>,
    pub per_solution: Estimate,
    /// What it takes to solve half of all the runs, and nine in ten.
    pub median: Estimate,
    pub p90: Option<f64>,
    /// The share solved within each of [`budgets`], up to the first that covers every solution.
    pub solved_within: Vec<f64>,
}

/// Budgets that are evenly spaced on a log axis.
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
    /// The runs that had a target, and what each solved one spent.
    runs: usize,
    to_solve: Vec<f64>,
}

impl EffortTally {
    fn add(&mut self, spent: Option<u64>, is_solved: Option<bool>, is_copy: bool) {
        let Some(spent) = spent.map(|spent| spent as f64) else { return };
        self.mean.add(spent, 1.0, is_copy);
        let by_outcome = if is_solved == Some(true) { &mut self.solved } else { &mut self.failed };
        by_outcome.add(spent, 1.0, is_copy);
        if let Some(is_solved) = is_solved {
            self.per_solution.add(spent, is_solved.into(), is_copy);
            self.runs += 1;
            self.to_solve.extend(is_solved.then_some(spent));
        }
    }

    fn end_case(&mut self) {
        let Self { mean, solved, failed, per_solution, .. } = self;
        [mean, solved, failed, per_solution].into_iter().for_each(Ratio::end_case);
    }

    fn effort(mut self, with_curve: bool) -> Effort {
        // None is negative, so their bits are in their order.
        self.to_solve.sort_unstable_by_key(|spent| spent.to_bits());
        let (runs, sorted) = (self.runs, &self.to_solve);
        let mut solved_within = Vec::new();
        for budget in budgets().take_while(|_| with_curve && runs > 0) {
            let count = sorted.partition_point(|&spent| spent <= budget);
            solved_within.push(count as f64 / runs as f64);
            if count == sorted.len() {
                break;
            }
        }
        Effort {
            mean: self.mean.estimate(Sums::mean),
            solved: self.solved.estimate(Sums::mean),
            failed: self.failed.value(),
            per_solution: self.per_solution.estimate(Sums::price),
            // A failure counts as never, so it lies past the end of the list.
            median: median(sorted, runs, self.per_solution.observations().count),
            p90: sorted.get((runs * 9).div_ceil(10).saturating_sub(1)).copied(),
            solved_within,
        }
    }
}

/// Gathers cases into a [`Summary`].
#[derive(Default)]
pub struct Tally {
    counts: Summary,
    /// That of the last case.
    reference: Option<f64>,
    rate: Ratio,
    cost: Ratio,
    excess: Ratio,
    steps: EffortTally,
    evals: EffortTally,
    ns: EffortTally,
}

impl Tally {
    /// Takes the row's trials of one case.
    pub fn add(&mut self, case: &Case, trials: &[Trial]) {
        let (runs_before, counts) = (self.counts.runs, &mut self.counts);
        for (trial, is_copy) in searched(trials) {
            let (is_solved, excess) = (case.is_solved(trial), case.excess(trial.cost));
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
        }
        self.reference = case.reference;
        *(if counts.runs > runs_before { &mut counts.cases } else { &mut counts.unsolvable }) += 1;
        [&mut self.rate, &mut self.cost, &mut self.excess].into_iter().for_each(Ratio::end_case);
        [&mut self.steps, &mut self.evals, &mut self.ns]
            .into_iter()
            .for_each(EffortTally::end_case);
    }

    pub fn summary(self, sense: Sense, with_curves: bool) -> Summary {
        // Values that stay above 0 cannot fall short by more than all of the best.
        let most = if self.cost.observations().largest < 0.0 { 1.0 } else { f64::MAX };
        // A single case's cost stops at its reference, as its excess does at 0.
        let is_floor = |cost: &f64| self.counts.cases == 1 && Some(*cost) <= self.counts.cost_best;
        let floor = self.reference.filter(is_floor).unwrap_or(f64::NEG_INFINITY);
        Summary {
            rate: self.rate.estimate(Sums::share),
            steps: self.steps.effort(false),
            evals: self.evals.effort(with_curves),
            ns: self.ns.effort(with_curves),
            cost_best: self.counts.cost_best.map(|cost| sense.turn(cost)),
            cost_mean: self.cost.estimate(Sums::mean).map(|cost| sense.turn(cost.max(floor))),
            excess: self.excess.estimate(Sums::mean).map(|excess| excess.min(most)),
            ..self.counts
        }
    }
}
