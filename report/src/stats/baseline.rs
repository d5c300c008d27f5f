//! Compares two algorithms case by case, which is far sharper than comparing their totals.

use super::interval::{Estimate, Moments, Z, wilson};
use super::summary::searched;
use crate::read::{Case, Trial};

/// One row against the baseline, on the cases that both have.
#[derive(Clone, Debug, Default)]
pub struct Versus {
    pub shared_cases: u64,
    pub wins: u64,
    pub losses: u64,
    pub rate_diff: Estimate,
    pub evals_ratio: Estimate,
    pub excess_diff: Estimate,
}

/// One side's runs of one case. Each ratio is a mean over them.
#[derive(Clone, Copy, Default)]
pub struct Side {
    cost: Moments,
    solved: Moments,
    evals: Moments,
    excess: Moments,
}

impl Side {
    /// `None` if the case is unsolvable.
    pub fn of(case: &Case, trials: &[Trial]) -> Option<Self> {
        let mut side = Self::default();
        for (trial, _) in searched(trials).filter(|(_, is_copy)| !is_copy) {
            for (sums, value) in [
                (&mut side.cost, Some(trial.cost)),
                (&mut side.solved, case.is_solved(trial).map(f64::from)),
                (&mut side.evals, trial.evals().map(|evals| evals as f64)),
                (&mut side.excess, case.excess(trial, trial.cost)),
            ] {
                value.into_iter().for_each(|value| sums.add(value, 1.0));
            }
        }
        (side.cost.count > 0.0).then_some(side)
    }
}

/// The means of one figure on both sides of each case.
#[derive(Default)]
struct Paired {
    cases: Moments,
    last_case: [Moments; 2],
}

impl Paired {
    fn add(&mut self, ours: Moments, theirs: Moments) {
        if let (Some(x), Some(y)) = (ours.ratio(), theirs.ratio()) {
            self.cases.add(x, y);
            self.last_case = [ours, theirs];
        }
    }

    /// Each side's runs, if the interval is to be about those.
    fn only_case(&self) -> Option<[Moments; 2]> {
        (self.cases.count == 1.0).then_some(self.last_case)
    }

    fn share_difference(&self) -> Estimate {
        let interval = |seen: f64| match self.only_case() {
            // Newcombe's interval, from each side's Wilson interval.
            Some(sides) => {
                let [ours, theirs] = sides.map(|runs| {
                    let (share, (low, high)) = (runs.x / runs.y, wilson(runs.x / runs.y, runs.y));
                    (share - low, high - share)
                });
                (seen - ours.0.hypot(theirs.1), seen + ours.1.hypot(theirs.0))
            }
            // Agresti and Min's adds half a win, half a loss and one tie, so that it stays honest
            // when the two rarely differ.
            None => {
                let padded = self.cases.count + 2.0;
                let centre = (self.cases.x - self.cases.y) / padded;
                let variance = (self.cases.squares(1.0, -1.0) + 1.0) / padded - centre * centre;
                let reach = Z * (variance / padded).sqrt();
                ((centre - reach).min(seen).max(-1.0), (centre + reach).max(seen).min(1.0))
            }
        };
        let value = self.cases.mean_difference();
        Estimate { value, interval: value.map(interval) }
    }

    fn difference(&self) -> Estimate {
        let error = match self.only_case() {
            Some([ours, theirs]) => ours.ratio_error().and(theirs.ratio_error()),
            None => self.cases.difference_error(),
        };
        Estimate::plus_or_minus(self.cases.mean_difference(), error)
    }

    fn ratio(&self) -> Estimate {
        let error = match self.only_case() {
            Some([ours, theirs]) => ours.log_ratio_error().and(theirs.log_ratio_error()),
            None => self.cases.paired_log_ratio_error(),
        };
        Estimate::times_or_over(self.cases.ratio(), error)
    }
}

/// Gathers cases into a [`Versus`]. Each weighs the same, however often it was run.
#[derive(Default)]
pub struct Pairs {
    counts: Versus,
    solved: Paired,
    evals: Paired,
    excess: Paired,
}

impl Pairs {
    pub fn add(&mut self, ours: Side, theirs: Side, is_optimised: bool) {
        let lead = match (ours.solved.ratio(), theirs.solved.ratio()) {
            (Some(ours), Some(theirs)) if !is_optimised => ours - theirs,
            _ => {
                let [ours, theirs] = [ours, theirs].map(|side| side.cost.x / side.cost.y);
                // Means of the same decimal cost may differ by rounding.
                if (ours - theirs).abs() > 1e-12 * ours.abs() { theirs - ours } else { 0.0 }
            }
        };
        self.counts.shared_cases += 1;
        self.counts.wins += u64::from(lead > 0.0);
        self.counts.losses += u64::from(lead < 0.0);
        self.solved.add(ours.solved, theirs.solved);
        self.evals.add(ours.evals, theirs.evals);
        self.excess.add(ours.excess, theirs.excess);
    }

    pub fn versus(self) -> Versus {
        Versus {
            rate_diff: self.solved.share_difference(),
            evals_ratio: self.evals.ratio(),
            excess_diff: self.excess.difference(),
            ..self.counts
        }
    }
}
