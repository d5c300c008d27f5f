//! Estimates and their 95% intervals.
//!
//! Every figure is a ratio of two sums, such as evals ÷ solutions. The runs of one case resemble
//! each other, so the observations are the cases, or the runs if there is only one case.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The standard normal's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;
const MIN_OBSERVATIONS: f64 = 3.0;
const MIN_SOLUTIONS: f64 = 6.0;

/// A figure, and its 95% interval. Either is `None` if there is too little to go on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn bare(value: Option<f64>) -> Self {
        Self { value, interval: None }
    }

    /// With an interval of the same length on each side.
    pub fn plus_or_minus(value: Option<f64>, error: StandardError) -> Self {
        let reach = error.reach().filter(|&reach| reach > 0.0);
        let interval = value.zip(reach).map(|(value, reach)| (value - reach, value + reach));
        Self { value, interval }
    }

    /// With an interval of the same factor on each side, which suits a cost: it is never negative,
    /// and has a long tail above. The error is that of its logarithm.
    pub fn times_or_over(value: Option<f64>, error: StandardError) -> Self {
        let factor = error.reach().map(f64::exp);
        let interval = value.zip(factor).map(|(value, factor)| (value / factor, value * factor));
        Self { value, interval: interval.filter(|(_, high)| high.is_finite()) }
    }
}

/// How uncertain an estimate is.
#[derive(Clone, Copy)]
pub struct StandardError {
    variance: f64,
    observations: f64,
    /// The relative error of the mean cost, which is large where a few observations dominate it.
    unevenness: f64,
}

impl StandardError {
    /// That of a difference between two independent estimates.
    pub fn and(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        let weighted = self.unevenness * self.variance + other.unevenness * other.variance;
        Self {
            variance,
            observations: self.observations.min(other.observations),
            unevenness: if variance > 0.0 { weighted / variance } else { 0.0 },
        }
    }

    /// Student's interval is too short for long-tailed costs, since a small sample mostly misses
    /// the tail. The allowance for that was chosen by simulation, and fades as the sample grows.
    fn reach(self) -> Option<f64> {
        if self.observations < MIN_OBSERVATIONS {
            return None;
        }
        let t = StudentsT::new(0.0, 1.0, self.observations.min(5000.0) - 1.0).ok()?;
        let reach = t.inverse_cdf(0.975) * (self.variance * (1.0 + 4.0 * self.unevenness)).sqrt();
        reach.is_finite().then_some(reach)
    }
}

/// Sums over observations of a pair of numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: f64,
    pub x: f64,
    pub y: f64,
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Moments {
    pub fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
        self.yy += y * y;
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(self.x / self.y).filter(|ratio| ratio.is_finite())
    }

    pub fn mean_difference(&self) -> Option<f64> {
        Some((self.x - self.y) / self.count).filter(|mean| mean.is_finite())
    }

    /// Σ(a·x + b·y)².
    pub fn squares(&self, a: f64, b: f64) -> f64 {
        (a * a * self.xx + 2.0 * a * b * self.xy + b * b * self.yy).abs()
    }

    /// The variance of the sum of a·x + b·y.
    fn variance(&self, a: f64, b: f64) -> f64 {
        let sum = a * self.x + b * self.y;
        (self.count * self.squares(a, b) - sum * sum).abs() / (self.count - 1.0)
    }

    /// The error of the sum of a·x + b·y, where c·x + d·y is the cost that may have a long tail.
    fn error(&self, [a, b]: [f64; 2], [c, d]: [f64; 2]) -> StandardError {
        let unevenness = self.variance(c, d).sqrt() / (c * self.x + d * self.y).abs();
        StandardError {
            variance: self.variance(a, b),
            observations: self.count,
            unevenness: if unevenness.is_finite() { unevenness.min(1.0) } else { 0.0 },
        }
    }

    /// Of a cost x for each y.
    pub fn ratio_error(&self) -> StandardError {
        self.error([1.0 / self.y, -self.x / (self.y * self.y)], [1.0, 0.0])
    }

    /// Of the logarithm of that.
    pub fn log_ratio_error(&self) -> StandardError {
        self.error([1.0 / self.x, -1.0 / self.y], [1.0, 0.0])
    }

    /// Of the logarithm of the ratio of two costs.
    pub fn paired_log_ratio_error(&self) -> StandardError {
        self.error([1.0 / self.x, -1.0 / self.y], [1.0 / self.x, 1.0 / self.y])
    }

    /// Of the mean difference of two costs.
    pub fn difference_error(&self) -> StandardError {
        self.error([1.0 / self.count, -1.0 / self.count], [1.0, 1.0])
    }
}

/// Gathers Σx ÷ Σy run by run, and case by case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    cases: Moments,
    /// Those of the first case, less any that are copies.
    runs: Moments,
    open_case: Option<(f64, f64)>,
}

impl Ratio {
    pub fn add(&mut self, x: f64, y: f64, is_copy: bool) {
        let sums = self.open_case.get_or_insert_default();
        *sums = (sums.0 + x, sums.1 + y);
        if self.cases.count == 0.0 && !is_copy {
            self.runs.add(x, y);
        }
    }

    pub fn end_case(&mut self) {
        if let Some((x, y)) = self.open_case.take() {
            self.cases.add(x, y);
        }
    }

    pub fn value(&self) -> Option<f64> {
        self.cases.ratio()
    }

    fn observations(&self) -> &Moments {
        if self.cases.count == 1.0 { &self.runs } else { &self.cases }
    }

    /// As a mean cost.
    pub fn mean(&self) -> Estimate {
        match (self.value(), self.observations()) {
            (value @ Some(..0.0), seen) => Estimate::plus_or_minus(value, seen.ratio_error()),
            (value, seen) => Estimate::times_or_over(value, seen.log_ratio_error()),
        }
    }

    /// As a cost for each solution, where y counts those.
    pub fn per_solution(&self) -> Estimate {
        let (solutions, mut error) = (self.observations().y, self.observations().log_ratio_error());
        if solutions < MIN_SOLUTIONS {
            return Estimate::bare(self.value());
        }
        // A sample that only just has enough solutions is likely to have been lucky.
        error.observations = error.observations.min(solutions);
        error.unevenness += 0.75 / solutions;
        Estimate::times_or_over(self.value(), error)
    }

    /// As a share, with Wilson's interval for as many independent runs as these are worth.
    pub fn share(&self) -> Estimate {
        let interval = self.value().map(|share| {
            let seen = self.observations();
            // Cases of unequal weight are worth fewer.
            let count = seen.y * seen.y / seen.yy;
            let scatter = seen.squares(1.0, -share) * count / seen.yy;
            // The 1s pull a scatter that few cases cannot measure towards that of single runs.
            let worth = count * (count * share * (1.0 - share) + 1.0) / (scatter + 1.0);
            wilson(share, worth.min(seen.y))
        });
        Estimate { value: self.value(), interval }
    }
}

/// Wilson's 95% interval.
pub fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let weight = Z * Z / trials;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let reach = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt() / (1.0 + weight);
    // At the ends, rounding must not leave the share itself outside.
    (
        if share == 0.0 { 0.0 } else { centre - reach },
        if share == 1.0 { 1.0 } else { centre + reach },
    )
}
