//! Estimates and their 95% intervals, as `docs/report.md` gives their formulas.
//!
//! Nearly every figure is a ratio of two sums, such as evals ÷ solutions. The runs of one case
//! resemble each other, so the observations are the cases, or the runs if there is only one case.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The standard normal's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;
const MIN_OBSERVATIONS: f64 = 3.0;
const MIN_SOLUTIONS: f64 = 6.0;
/// A small sample mostly misses a long tail, so an interval leaves room for this many more
/// observations like its furthest.
const UNSEEN: f64 = 3.0;

/// A figure, and its 95% interval. Either is `None` if there is too little to go on. Observations that
/// were all the same give an interval of no width.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn bare(value: Option<f64>) -> Self {
        Self { value, interval: None }
    }

    pub fn new(value: Option<f64>, interval: impl FnOnce(f64) -> Option<(f64, f64)>) -> Self {
        let is_sound = |(low, high): &(f64, f64)| low <= high && (high - low).is_finite();
        Self { value, interval: value.and_then(interval).filter(is_sound) }
    }

    /// The interval to print. One of no width would claim a certainty that a sample cannot give.
    pub fn ends(self) -> Option<(f64, f64)> {
        self.interval.filter(|(low, high)| low < high)
    }

    /// `change` must only rise, or only fall.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(self.value.map(&change).filter(|value| value.is_finite()), |_| {
            let (a, b) = self.interval.map(|(low, high)| (change(low), change(high)))?;
            Some((a.min(b), a.max(b)))
        })
    }

    /// Less an independent estimate, by Newcombe's rule: each end takes its two arms in quadrature.
    pub fn minus(self, other: Self) -> Self {
        let arms =
            |it: Self| it.value.zip(it.interval).map(|(at, (low, high))| (at - low, high - at));
        Self::new(self.value.zip(other.value).map(|(a, b)| a - b), |seen| {
            let (ours, theirs) = (arms(self)?, arms(other)?);
            Some((seen - ours.0.hypot(theirs.1), seen + ours.1.hypot(theirs.0)))
        })
    }
}

/// Sums over observations of an amount x and the count y that it is spread over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    pub count: f64,
    pub x: f64,
    pub y: f64,
    /// The largest x.
    costliest: f64,
    /// The first, least and largest x for each y.
    origin: f64,
    least: f64,
    pub largest: f64,
    /// With d = x − origin·y, since squares about 0 would lose the digits in which large costs differ.
    d: f64,
    dd: f64,
    dy: f64,
    yy: f64,
}

impl FromIterator<f64> for Sums {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sums = Self::default();
        values.into_iter().for_each(|value| sums.add(value, 1.0));
        sums
    }
}

impl Sums {
    pub fn add(&mut self, x: f64, y: f64) {
        let each = if y > 1.0 { x / y } else { x };
        if self.count == 0.0 {
            (self.origin, self.least, self.largest) = (each, each, each);
        }
        (self.least, self.largest) = (self.least.min(each), self.largest.max(each));
        let d = x - self.origin * y;
        self.count += 1.0;
        self.costliest = self.costliest.max(x);
        self.x += x;
        self.y += y;
        self.d += d;
        self.dd += d * d;
        self.dy += d * y;
        self.yy += y * y;
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(self.x / self.y).filter(|ratio| ratio.is_finite())
    }

    /// Σ(x − ratio·y)².
    fn scatter(&self) -> f64 {
        let shift = self.d / self.y;
        (self.dd - 2.0 * shift * self.dy + shift * shift * self.yy).max(0.0)
    }

    /// Half of Student's interval, for a sample that is worth this many observations.
    fn reach(&self, worth: f64) -> Option<f64> {
        let t = StudentsT::new(0.0, 1.0, worth.min(5000.0) - 1.0).ok()?;
        let error = (self.scatter() * self.count / (self.count - 1.0)).sqrt() / self.y;
        (self.count >= MIN_OBSERVATIONS).then(|| t.inverse_cdf(0.975) * error)
    }

    /// The mean, with the interval that `ends` makes of it and of half of Student's.
    fn around(&self, ends: impl Fn(f64, f64) -> (f64, f64)) -> Estimate {
        Estimate::new(self.ratio(), |mean| {
            let reach = self.reach(self.count)?;
            Some(if self.least < self.largest { ends(mean, reach) } else { (mean, mean) })
        })
    }

    /// How far the mean would move with more observations like the `furthest`.
    fn tail(&self, furthest: f64) -> f64 {
        UNSEEN * (furthest - self.x / self.y) / self.count
    }

    /// As a mean cost, whose tail is above. It does not cross 0 unless the observations do.
    pub fn mean(&self) -> Estimate {
        self.around(|mean, reach| {
            let (low, high) = (mean - reach, mean + reach + self.tail(self.largest));
            (
                if self.least >= 0.0 { low.max(0.0) } else { low },
                if self.largest < 0.0 { high.min(0.0) } else { high },
            )
        })
    }

    /// As a mean that stays above 0, so that it has a logarithm.
    pub fn amount(&self) -> Estimate {
        self.around(|mean, reach| {
            (mean / (1.0 + reach / mean), mean + reach + self.tail(self.largest))
        })
    }

    /// As a mean difference, which may have a tail on either side.
    pub fn difference(&self) -> Estimate {
        self.around(|mean, reach| {
            (mean - reach + self.tail(self.least), mean + reach + self.tail(self.largest))
        })
    }

    /// As a cost for each solution, where y counts those.
    pub fn price(&self) -> Estimate {
        Estimate::new(self.ratio(), |price| {
            let reach = self.reach(self.count.min(self.y)).filter(|_| self.y >= MIN_SOLUTIONS)?;
            let unseen =
                if reach > 0.0 { UNSEEN * self.costliest.max(price) / self.y } else { 0.0 };
            Some((price / (1.0 + reach / price), price + reach + unseen))
        })
    }

    /// As a share, with Wilson's interval for as many independent runs as these are worth.
    pub fn share(&self) -> Estimate {
        Estimate::new(self.ratio(), |share| {
            // Cases of unequal weight are worth fewer.
            let count = self.y * self.y / self.yy;
            let scatter = self.scatter() * count / self.yy;
            // The 1s pull a scatter that few cases cannot measure towards that of single runs.
            let worth = count * (count * share * (1.0 - share) + 1.0) / (scatter + 1.0);
            Some(wilson(share, worth.min(self.y)))
        })
    }
}

/// Gathers Σx ÷ Σy run by run, and case by case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    cases: Sums,
    /// Those of the first case, less any that are copies.
    runs: Sums,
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

    pub fn observations(&self) -> &Sums {
        if self.cases.count == 1.0 { &self.runs } else { &self.cases }
    }

    pub fn estimate(&self, method: fn(&Sums) -> Estimate) -> Estimate {
        Estimate { value: self.value(), ..method(self.observations()) }
    }
}

/// The median of `all` values, of which the least are `sorted` and the rest are endless. Its
/// interval lies between two of the values, and holds whatever their distribution.
pub fn median(sorted: &[f64], all: usize, observations: f64) -> Estimate {
    let nth = |place: usize| sorted.get(place.checked_sub(1)?).copied();
    Estimate::new(nth(all.div_ceil(2)), |_| {
        let rank = ((observations + 1.0 - Z * observations.sqrt()) / 2.0).floor();
        let place = (rank * all as f64 / observations).ceil() as usize;
        nth(place).zip(nth(all + 1 - place))
    })
}

/// Wilson's 95% interval.
fn wilson(share: f64, trials: f64) -> (f64, f64) {
    let weight = Z * Z / trials;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let reach = (weight * (share * (1.0 - share) + weight / 4.0)).sqrt() / (1.0 + weight);
    // At the ends, rounding must not leave the share itself outside.
    (
        if share == 0.0 { 0.0 } else { centre - reach },
        if share == 1.0 { 1.0 } else { centre + reach },
    )
}
