//! The figures of one row.

use foothill_core::Outcome;
use serde::Serialize;

use crate::read::Trial;

/// The standard normal's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;

/// The figures of a set of runs. `docs/report.md` defines each.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    pub cases: u64,
    pub unsolvable: u64,
    pub runs: u64,
    pub solved: u64,
    pub budget: u64,
    pub rate: Option<f64>,
    pub rate_low: Option<f64>,
    pub rate_high: Option<f64>,
    pub steps_solved: Option<f64>,
    pub steps_failed: Option<f64>,
    pub evals_solved: Option<f64>,
    pub evals_median: Option<u64>,
    pub evals_p90: Option<u64>,
    pub evals_per_solution: Option<f64>,
    pub ns_solved: Option<f64>,
    pub ns_per_solution: Option<f64>,
    pub jumped: u64,
    /// The share solved within each of [`budgets`], up to the first that covers every solution.
    #[serde(skip)]
    pub solved_within: Vec<f64>,
}

/// Budgets of evals that are evenly spaced on a log axis.
pub fn budgets() -> impl Iterator<Item = f64> {
    std::iter::successors(Some(1.0), |budget| Some(budget * 1.125))
}

/// A sum over the failed runs and one over the solved. Whole numbers, so the order cannot matter.
#[derive(Default)]
struct Sums {
    failed: u128,
    solved: u128,
}

impl Sums {
    fn add(&mut self, run: &Trial, value: u64) {
        *(if run.is_solved() { &mut self.solved } else { &mut self.failed }) += u128::from(value);
    }

    fn all(&self) -> u128 {
        self.failed + self.solved
    }
}

/// Gathers cases into a [`Summary`].
#[derive(Default)]
pub struct Tally {
    cases: u64,
    unsolvable: u64,
    budget: u64,
    jumped: u64,
    runs: Sums,
    steps: Sums,
    evals: Sums,
    timed: Sums,
    ns: Sums,
    /// Over the cases, the sums of solved², solved × runs, and runs².
    products: [u128; 3],
    evals_to_solve: Vec<u64>,
}

impl Tally {
    /// Takes all the runs of one case.
    pub fn add(&mut self, case: &[Trial]) {
        let (mut runs, mut solved) = (0, 0);
        for run in case.iter().filter(|run| run.outcome != Outcome::Unsolvable) {
            runs += 1;
            self.runs.add(run, 1);
            self.steps.add(run, run.steps);
            self.evals.add(run, run.evals);
            if let Some(ns) = run.ns() {
                self.timed.add(run, 1);
                self.ns.add(run, ns);
            }
            self.budget += u64::from(run.outcome == Outcome::Budget);
            self.jumped += u64::from(run.jumped);
            if run.is_solved() {
                solved += 1;
                self.evals_to_solve.push(run.evals);
            }
        }
        *(if runs > 0 { &mut self.cases } else { &mut self.unsolvable }) += 1;
        for (sum, product) in
            self.products.iter_mut().zip([solved * solved, solved * runs, runs * runs])
        {
            *sum += product;
        }
    }

    pub fn summary(mut self) -> Summary {
        self.evals_to_solve.sort_unstable();
        let (runs, solved, sorted) = (self.runs.all(), self.runs.solved, &self.evals_to_solve);
        let rate = ratio(solved, runs);
        let interval = rate.map(|rate| wilson(rate, self.effective_runs(rate)));
        // A failure counts as never, so it lies past the end of the list.
        let percentile = |percent: u128| {
            sorted.get(((runs * percent).div_ceil(100) as usize).checked_sub(1)?).copied()
        };
        let mut solved_within = Vec::new();
        for budget in budgets() {
            let count = sorted.partition_point(|&evals| evals as f64 <= budget);
            solved_within.extend(ratio(count as u128, runs));
            if count == sorted.len() {
                break;
            }
        }
        Summary {
            cases: self.cases,
            unsolvable: self.unsolvable,
            runs: runs as u64,
            solved: solved as u64,
            budget: self.budget,
            rate,
            rate_low: interval.map(|(low, _)| low),
            rate_high: interval.map(|(_, high)| high),
            steps_solved: ratio(self.steps.solved, solved),
            steps_failed: ratio(self.steps.failed, self.runs.failed),
            evals_solved: ratio(self.evals.solved, solved),
            evals_median: percentile(50),
            evals_p90: percentile(90),
            evals_per_solution: ratio(self.evals.all(), solved),
            ns_solved: ratio(self.ns.solved, self.timed.solved),
            ns_per_solution: ratio(self.ns.all(), self.timed.solved),
            jumped: self.jumped,
            solved_within,
        }
    }

    /// How many independent runs would be as informative as these, whose repeats of a case are not.
    fn effective_runs(&self, rate: f64) -> f64 {
        let runs = self.runs.all() as f64;
        if self.cases == 1 {
            return runs;
        }
        if rate == 0.0 || rate == 1.0 {
            return self.cases as f64;
        }
        // The clustered variance of the rate is Σ(solved − rate × runs)² ÷ (Σ runs)².
        let [solved_solved, solved_runs, runs_runs] = self.products.map(|sum| sum as f64);
        let scatter = solved_solved - 2.0 * rate * solved_runs + rate * rate * runs_runs;
        (rate * (1.0 - rate) * runs * runs / scatter.max(0.0)).clamp(1.0, runs)
    }
}

pub fn ratio(sum: u128, count: u128) -> Option<f64> {
    (count > 0).then(|| sum as f64 / count as f64)
}

/// Wilson's 95% interval.
fn wilson(rate: f64, trials: f64) -> (f64, f64) {
    let weight = Z * Z / trials;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let reach = (weight * (rate * (1.0 - rate) + weight / 4.0)).sqrt() / (1.0 + weight);
    // At the ends, rounding must not leave the rate itself outside.
    (if rate == 0.0 { 0.0 } else { centre - reach }, if rate == 1.0 { 1.0 } else { centre + reach })
}
