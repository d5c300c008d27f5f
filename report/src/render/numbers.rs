//! Writes the numbers of a column, all in one form.

use crate::words::{time_unit, whole};

/// What kind of figure a column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// A count, a mean of counts, or a ratio.
    Amount,
    Cost,
    Share,
    Excess,
    /// A difference between two shares or excesses.
    Change,
    Time,
}

/// How each number of a column is written.
pub struct Form {
    unit: Unit,
    /// What a number is divided by, and what follows it.
    scale: f64,
    suffix: String,
    decimals: usize,
    has_exponent: bool,
}

/// The decimals that give `size` this many digits.
fn decimals_for(size: f64, digits: i32) -> usize {
    (digits - 1 - size.log10().floor() as i32).max(0) as usize
}

impl Form {
    /// The form that suits `values`. The `ends` of their intervals are written in it too.
    pub fn fit(unit: Unit, values: &[f64], ends: &[f64]) -> Self {
        let sizes = || values.iter().map(|value| value.abs()).filter(|&size| size > 0.0);
        let least = sizes().reduce(f64::min).unwrap_or(1.0);
        let most = sizes().reduce(f64::max).unwrap_or(1.0);
        let (suffix, scale) = match unit {
            Unit::Amount | Unit::Cost => (String::new(), 1.0),
            Unit::Share | Unit::Excess | Unit::Change => ("%".into(), 0.01),
            Unit::Time => {
                let (name, size) = time_unit((least * most).sqrt());
                (format!(" {name}"), size)
            }
        };
        let (least, most) = (least / scale, most / scale);
        // The least gets its digits, unless the largest would then have too many.
        let fitted = |digits, fewest| {
            decimals_for(least, digits)
                .min(decimals_for(most, digits + 1).max(decimals_for(least, fewest)))
        };
        let are_whole = values.iter().chain(ends).all(|value| (value / scale).fract() == 0.0);
        let decimals = match unit {
            Unit::Share => 2,
            Unit::Excess | Unit::Change => decimals_for(least, 1).clamp(2, 4),
            _ if are_whole => 0,
            Unit::Amount | Unit::Time => fitted(3, 2).min(4),
            Unit::Cost => fitted(6, 3),
        };
        let has_exponent = most >= 1e15 || decimals > 9;
        let decimals = if has_exponent { 5 } else { decimals };
        let mut form = Self { unit, scale, suffix, decimals, has_exponent };
        if unit == Unit::Cost {
            form.tell_apart(values, ends);
        }
        form
    }

    /// Adds digits until different costs look different, and drops those that are 0 in all.
    fn tell_apart(&mut self, values: &[f64], ends: &[f64]) {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        let looks_alike = |form: &Self, &[low, high]: &[f64; 2]| {
            high - low > 1e-12 * low.abs() && form.digits(low) == form.digits(high)
        };
        let most = self.decimals + 3;
        while self.decimals < most && sorted.array_windows().any(|pair| looks_alike(self, pair)) {
            self.decimals += 1;
        }
        let ends_in_zero =
            |digits: String| digits.split('e').next().is_some_and(|it| it.ends_with('0'));
        while self.decimals > 0
            && values.iter().chain(ends).all(|&it| ends_in_zero(self.digits(it)))
        {
            self.decimals -= 1;
        }
    }

    /// Without the suffix.
    fn digits(&self, value: f64) -> String {
        let size = match (self.unit, value.abs() / self.scale) {
            // Rounding never makes a share look like none or all.
            (Unit::Share, size) if value != 0.0 && value != 1.0 => size.clamp(0.01, 99.99),
            (_, size) => size,
        };
        let (decimals, plain) = (self.decimals, format!("{size:.0$}", self.decimals));
        let (integer, fraction) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
        let digits = match integer.parse() {
            Ok(integer) if !self.has_exponent => whole(integer) + fraction,
            _ => format!("{size:.decimals$e}"),
        };
        let sign = match value {
            _ if is_zero(&digits) => "",
            ..0.0 => "-",
            _ if self.unit == Unit::Change => "+",
            _ => "",
        };
        format!("{sign}{digits}")
    }

    /// A number that is too small for its column does not pass for 0.
    pub fn value(&self, value: f64) -> String {
        let mut digits = self.digits(value);
        if value > 0.0 && is_zero(&digits) && self.unit != Unit::Change {
            digits = format!("<{}1", &digits[..digits.len() - 1]);
        }
        digits + &self.suffix
    }

    /// With `to` between the ends, if a dash could be taken for a sign anywhere in the column.
    pub fn intervals(&self, intervals: &[Option<(f64, f64)>]) -> Vec<Option<String>> {
        let is_signed =
            self.unit == Unit::Change || intervals.iter().flatten().any(|it| it.0 < 0.0);
        let between = if is_signed || self.has_exponent { " to " } else { "-" };
        let suffix = if self.unit == Unit::Time { &*self.suffix } else { "" };
        let span =
            |(low, high)| format!("{}{between}{}{suffix}", self.digits(low), self.digits(high));
        intervals.iter().map(|interval| interval.map(span)).collect()
    }
}

fn is_zero(digits: &str) -> bool {
    !digits.contains(|c| matches!(c, '1'..='9'))
}
