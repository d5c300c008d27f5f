//! Fits an axis to its values, and labels its ticks.

use crate::words::{exact, time_unit};

/// Values that differ by more than this factor are told apart only on a log axis.
const WIDE: f64 = 50.0;
/// A chart leaves out values above this, and takes those below its inverse for 0.
pub const LARGEST: f64 = 1e150;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    /// Linear, and it includes 0.
    FromZero,
    Log,
    /// Log if the values are far apart, and otherwise linear.
    Fitted,
    /// The same, but a linear one includes 0, so that amounts which hardly differ look alike.
    Amount,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Number,
    /// A share, which is shown as a percentage.
    Percent,
    Nanoseconds,
    /// Places for names, which the chart writes itself.
    Blank,
}

#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub label: &'a str,
    pub scale: Scale,
    pub unit: Unit,
}

impl<'a> Axis<'a> {
    pub const fn new(label: &'a str, scale: Scale, unit: Unit) -> Self {
        Self { label, scale, unit }
    }

    /// `None` if there are no values. There is room for `bands` too, unless that would squash the values.
    pub fn fit(self, values: &[f64], bands: &[f64]) -> Option<Ruler> {
        let (least, most) = range(values.iter().copied())?;
        let is_positive = |value: &f64| *value > 1.0 / LARGEST;
        let positive = range(values.iter().copied().filter(is_positive));
        let is_log = least >= 0.0
            && positive.is_some_and(|(least, most)| match self.scale {
                Scale::Log => true,
                Scale::Fitted | Scale::Amount => most / least > WIDE,
                Scale::Linear | Scale::FromZero => false,
            });
        let all =
            |low: f64, high: f64| values.iter().chain(bands).map(move |at| at.clamp(low, high));
        if let Some((smallest, _)) = positive.filter(|_| is_log) {
            let (low, high) = range(all(0.0, 5.0 * most).filter(is_positive))?;
            let has_zero = !is_positive(&least);
            let low = if has_zero { smallest } else { low.max(smallest / 5.0) };
            return Some(Ruler::log(self.unit, low, high, has_zero));
        }
        let room = 4.0 * least.abs().max(most.abs());
        let zero = matches!(self.scale, Scale::FromZero | Scale::Amount).then_some(0.0);
        let (low, high) = range(all(least - room, most + room).chain(zero))?;
        let are_counts =
            self.unit == Unit::Number && values.iter().all(|value| value.fract() == 0.0);
        let least_step = if are_counts || (least, most) == (0.0, 0.0) { 1.0 } else { 0.0 };
        Some(Ruler::linear(self.unit, low, high, least_step))
    }
}

fn range(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// An axis as it is drawn. The plotting library cannot place very small or large values, so it is
/// given positions, which are multiples of a power of ten.
#[derive(Clone, Copy)]
pub struct Ruler {
    unit: Unit,
    power_of_ten: f64,
    pub ends: (f64, f64),
    /// Between ticks, or `None` on a log axis.
    pub step: Option<f64>,
    /// A log axis has no 0, so that takes position 1, a tenfold or more below every other value.
    has_zero: bool,
}

fn power_of_ten_below(value: f64) -> f64 {
    10_f64.powi(value.log10().floor() as i32)
}

impl Ruler {
    /// With room for this many names.
    pub fn places(count: usize) -> Self {
        let ends = (-0.5, count as f64 - 0.5);
        Self { unit: Unit::Blank, power_of_ten: 1.0, ends, step: Some(1.0), has_zero: false }
    }

    fn log(unit: Unit, least: f64, most: f64, has_zero: bool) -> Self {
        let power_of_ten = power_of_ten_below(least) / 10.0;
        let first = if has_zero { 1.0 } else { least / power_of_ten };
        let ends = (first / 1.3, (most / power_of_ten * 1.3).max(first * 5.0));
        Self { unit, power_of_ten, ends, step: None, has_zero }
    }

    /// Round bounds, with a little room so that no line runs along the frame.
    fn linear(unit: Unit, least: f64, most: f64, least_step: f64) -> Self {
        let span = (most - least).max(most.abs() * 1e-5).max(1.0 / LARGEST);
        let rough = (span / 6.0).max(least_step);
        let power_of_ten = power_of_ten_below(rough);
        let step = [1.0, 2.0, 5.0].into_iter().find(|step| step * power_of_ten >= rough);
        let step = step.unwrap_or(10.0);
        let in_steps = |value: f64| value / power_of_ten / step;
        let first = (in_steps(least) + 1e-9).floor();
        let last = (in_steps(most) - 1e-9).ceil().max(first + 1.0);
        let ends = ((first - 0.12) * step, (last + 0.12) * step);
        Self { unit, power_of_ten, ends, step: Some(step), has_zero: false }
    }

    pub fn position(&self, value: f64) -> f64 {
        let (position, least) = (value / self.power_of_ten, if self.has_zero { 1.0 } else { 0.1 });
        if self.step.is_none() { position.max(least) } else { position }
    }

    pub fn title(&self, label: &str) -> String {
        if self.step.is_none() { format!("{label} (log scale)") } else { label.into() }
    }

    pub fn tick(&self, position: f64) -> String {
        let tenfolds = (self.ends.1 / self.ends.0).log10();
        let is_skipped = || position.log10().round() % (tenfolds / 8.0).ceil() != 0.0;
        let value = match self.step {
            Some(_) => position.round() * self.power_of_ten,
            None if self.has_zero && position < 1.5 => 0.0,
            None if self.has_zero && position < 9.5 || is_skipped() => return String::new(),
            None => position * self.power_of_ten,
        };
        // Nine digits and their commas would run into the axis's title.
        let is_long = self.ends.1.max(-self.ends.0) * self.power_of_ten >= 1e8 && value != 0.0;
        match self.unit {
            Unit::Number if self.step.is_none() && value > 0.99e6 => format!("{value:.0e}"),
            Unit::Number if self.step.is_some() && is_long => {
                format!("{:e}", format!("{value:.8e}").parse().unwrap_or(value))
            }
            Unit::Blank => String::new(),
            Unit::Number => exact(value),
            Unit::Percent => exact(100.0 * value) + "%",
            Unit::Nanoseconds if value == 0.0 => "0".into(),
            Unit::Nanoseconds => {
                let (unit, size) = time_unit(value * 1.001);
                format!("{} {unit}", exact(value / size))
            }
        }
    }
}
