//! Compares two algorithms case by case, which is far sharper than comparing their totals.

use std::cmp::Ordering;

use super::interval::{Estimate, Sums, Z, median};
use super::summary::searched;
use crate::read::{Case, Trial};

/// One row against the baseline, on the cases that both have.
#[derive(Clone, Debug, Default)]
pub struct Versus {
    pub shared_cases: u64,
    pub wins: u64,
    pub losses: u64,
    pub rate_diff: Estimate,
    pub excess_diff: Estimate,
    pub steps: Ratios,
    pub evals: Ratios,
    pub ns: Ratios,
}

/// What a row spent, divided by what the baseline did.
#[derive(Clone, Debug, Default)]
pub struct Ratios {
    /// On all the cases together.
    pub total: Estimate,
    /// For a solution of the median case.
    pub median: Estimate,
}

/// One side's runs of one case.
#[derive(Clone, Copy, Default)]
pub struct Side {
    cost: Sums,
    solved: Sums,
    excess: Sums,
    steps: Sums,
    evals: Sums,
    ns: Sums,
}

impl Side {
    /// `None` if the case is unsolvable.
    pub fn of(case: &Case, trials: &[Trial]) -> Option<Self> {
        let mut side = Self::default();
        let number = |count: Option<u64>| count.map(|count| count as f64);
        for (trial, _) in searched(trials).filter(|(_, is_copy)| !is_copy) {
            for (sums, value) in [
                (&mut side.cost, Some(case.without_overshoot(trial.cost))),
                (&mut side.solved, case.is_solved(trial).map(f64::from)),
                (&mut side.excess, case.excess(trial.cost)),
                (&mut side.steps, number(trial.steps())),
                (&mut side.evals, number(trial.evals())),
                (&mut side.ns, number(trial.ns())),
            ] {
                value.into_iter().for_each(|value| sums.add(value, 1.0));
            }
        }
        (side.cost.count > 0.0).then_some(side)
    }

    /// The better is the lesser: by the result, and then by the evals that a solution took.
    fn compare(&self, other: &Self, is_optimised: bool) -> Ordering {
        let by = |of: fn(&Self) -> &Sums| match of(self).ratio().zip(of(other).ratio()) {
            // Means of the same decimal cost may differ by rounding.
            Some((a, b)) if (a - b).abs() > 1e-12 * a.abs() => a.total_cmp(&b),
            _ => Ordering::Equal,
        };
        let (by_share, by_cost) = (by(|it| &it.solved).reverse(), by(|it| &it.cost));
        let both_solved = self.solved.x > 0.0 && other.solved.x > 0.0;
        let by_result = if is_optimised { by_cost } else { by_share };
        by_result.then(if both_solved { by(|it| &it.evals) } else { by_cost })
    }
}

/// The means of one figure on both sides of each case.
#[derive(Default)]
struct Paired {
    cases: Vec<[f64; 2]>,
    /// Each side's runs, while there is only one case, so that the interval is to be about those.
    runs: Option<Box<[Sums; 2]>>,
}

impl Paired {
    fn add(&mut self, ours: Sums, theirs: Sums) {
        if let (Some(x), Some(y)) = (ours.ratio(), theirs.ratio()) {
            self.runs = self.cases.is_empty().then(|| Box::new([ours, theirs]));
            self.cases.push([x, y]);
        }
    }

    fn differences(&self) -> impl Iterator<Item = f64> {
        self.cases.iter().map(|[x, y]| x - y)
    }

    /// The difference of two sides' estimates from their runs of a single case.
    fn of_runs(&self, estimate: fn(&Sums) -> Estimate) -> Option<Estimate> {
        let [ours, theirs] = self.runs.as_deref()?;
        Some(estimate(ours).minus(estimate(theirs)))
    }

    /// Agresti and Min's interval adds half a win, half a loss and one tie, so that it stays honest
    /// when the two rarely differ.
    fn share_difference(&self) -> Estimate {
        let sums: Sums = self.differences().collect();
        let of_cases = Estimate::new(sums.ratio(), |seen| {
            let (padded, squares) = (sums.count + 2.0, self.differences().map(|d| d * d));
            let centre = sums.x / padded;
            let variance = (squares.sum::<f64>() + 1.0) / padded - centre * centre;
            let reach = Z * (variance / padded).sqrt();
            Some(((centre - reach).min(seen).max(-1.0), (centre + reach).max(seen).min(1.0)))
        });
        self.of_runs(Sums::share).unwrap_or(of_cases)
    }

    fn difference(&self) -> Estimate {
        self.of_runs(Sums::mean).unwrap_or_else(|| Sums::from_iter(self.differences()).difference())
    }

    fn ratio(&self) -> Estimate {
        let count = self.cases.len() as f64;
        let [ours, theirs] = [0, 1].map(|side| self.cases.iter().map(|it| it[side]).sum::<f64>());
        let ratio = Some(ours / theirs).filter(|ratio| ratio.is_finite());
        Estimate::new(ratio, |ratio| {
            let relative = self.cases.iter().map(|[x, y]| count * (x / ours - y / theirs));
            match self.of_runs(|runs| runs.amount().map(f64::ln)) {
                Some(logarithm) => logarithm.map(f64::exp).interval,
                None => {
                    let (below, above) = Sums::from_iter(relative).difference().interval?;
                    Some((ratio / (1.0 - below), ratio * (1.0 + above)))
                }
            }
        })
    }
}

/// What both sides spent of steps, evals or time.
#[derive(Default)]
struct Spent {
    means: Paired,
    /// For each case that either solved, the ratio of what a solution cost them. It may be 0 or endless.
    prices: Vec<f64>,
}

impl Spent {
    fn add(&mut self, sides: [&Side; 2], of: fn(&Side) -> Sums) {
        self.means.add(of(sides[0]), of(sides[1]));
        let price = |side: &Side| Some(of(side).ratio()? / side.solved.ratio()?);
        let ratio = price(sides[0]).zip(price(sides[1])).map(|(ours, theirs)| ours / theirs);
        self.prices.extend(ratio.filter(|ratio| !ratio.is_nan()));
    }

    fn ratios(mut self) -> Ratios {
        self.prices.sort_unstable_by(f64::total_cmp);
        let median = median(&self.prices, self.prices.len(), self.prices.len() as f64);
        let is_measured = median.value.is_some_and(f64::is_normal);
        Ratios {
            total: self.means.ratio(),
            median: if is_measured { median } else { Estimate::default() },
        }
    }
}

/// Gathers cases into a [`Versus`]. Each weighs the same, however often it was run.
#[derive(Default)]
pub struct Pairs {
    counts: Versus,
    solved: Paired,
    excess: Paired,
    steps: Spent,
    evals: Spent,
    ns: Spent,
}

impl Pairs {
    pub fn add(&mut self, ours: &Side, theirs: &Side, is_optimised: bool) {
        let order = ours.compare(theirs, is_optimised);
        self.counts.shared_cases += 1;
        self.counts.wins += u64::from(order.is_lt());
        self.counts.losses += u64::from(order.is_gt());
        self.solved.add(ours.solved, theirs.solved);
        self.excess.add(ours.excess, theirs.excess);
        self.steps.add([ours, theirs], |side| side.steps);
        self.evals.add([ours, theirs], |side| side.evals);
        self.ns.add([ours, theirs], |side| side.ns);
    }

    pub fn versus(self) -> Versus {
        Versus {
            rate_diff: self.solved.share_difference(),
            excess_diff: self.excess.difference(),
            steps: self.steps.ratios(),
            evals: self.evals.ratios(),
            ns: self.ns.ratios(),
            ..self.counts
        }
    }
}
