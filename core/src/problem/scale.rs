//! Between the whole costs that searches lower and the numbers that users see.

use std::io::Write;

use super::{Cost, Problem, unit};
use crate::text::digits::write_decimal;

/// How a problem's costs stand for its user's numbers. The sign of a value that is maximised changes
/// here, and nowhere else.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The decimal places of a cost, unless it is the [rank] of a number.
    decimals: Option<u8>,
    sign: Cost,
}

impl Scale {
    pub fn of<P: Problem>(problem: &P) -> Self {
        Self::new((!P::COSTS_ARE_RANKS).then(|| problem.decimals()), problem.maximises())
    }

    pub fn new(decimals: Option<u8>, maximises: bool) -> Self {
        Self { decimals, sign: if maximises { -1 } else { 1 } }
    }

    /// The user's number for a cost.
    pub fn value(self, cost: Cost) -> f64 {
        let cost = self.sign * cost;
        self.decimals.map_or_else(|| ranked(cost), |decimals| cost as f64 / unit(decimals))
    }

    /// The greatest cost that is written as `value` or better.
    pub fn cost(self, value: f64) -> Cost {
        let value = self.sign as f64 * value;
        let Some(unit) = self.decimals.map(unit) else { return rank(value) };
        let nearest = (value * unit).round();
        (if nearest / unit > value { nearest - 1.0 } else { nearest }) as Cost
    }

    /// The value that is worse than that of `cost` by a share of it.
    pub fn worse_by(self, cost: Cost, share: f64) -> f64 {
        self.value(cost) + self.sign as f64 * share * self.value(cost).abs()
    }

    /// How much worse a change of cost makes the user's number, from a state of cost `from`.
    pub fn rise(self, from: Cost, delta: Cost) -> f64 {
        match self.decimals {
            Some(decimals) => delta as f64 / unit(decimals),
            None => (ranked(from + delta) - ranked(from)).clamp(f64::MIN, f64::MAX),
        }
    }

    /// Appends the user's number for a cost, as JSON.
    #[inline(always)]
    pub fn write(self, cost: Cost, text: &mut Vec<u8>) {
        match self.decimals {
            Some(decimals) => write_decimal(self.sign.wrapping_mul(cost), decimals, text),
            None => write_ranked(self.sign * cost, text),
        }
    }
}

/// A number's place among all finite numbers, which keeps their order at any scale. The last bit is
/// dropped, so that the difference of two ranks is a `Cost` too.
fn rank(value: f64) -> Cost {
    (value.abs().min(f64::MAX).to_bits() >> 1) as Cost * value.signum() as Cost
}

fn ranked(rank: Cost) -> f64 {
    f64::from_bits(rank.unsigned_abs() << 1).copysign(rank as f64)
}

/// Of the two numbers with this rank, the one that is shorter to write.
#[cold]
fn write_ranked(rank: Cost, text: &mut Vec<u8>) {
    let both = [0, 1].map(|bit| f64::from_bits(ranked(rank).to_bits() | bit));
    let [first, second] = both.map(|value| format!("{value:e}").len());
    let value = both[usize::from(second < first)];
    let is_plain = value == 0.0 || (1e-5..1e16).contains(&value.abs());
    // Writing to memory cannot fail.
    let _ = if is_plain { write!(text, "{value}") } else { write!(text, "{value:e}") };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_keep_the_order_and_the_digits_of_numbers_at_any_scale() {
        let numbers = [
            "-1e300",
            "-2.5",
            "-1e-9",
            "0",
            "1e-300",
            "0.1",
            "0.3",
            "40",
            "123456789012345",
            "1e30",
        ];
        for maximises in [false, true] {
            let scale = Scale::new(None, maximises);
            let costs = numbers.map(|number| scale.cost(number.parse().unwrap()));
            assert!(costs.is_sorted_by(|a, b| a != b && (a > b) == maximises));
            for (cost, number) in costs.into_iter().zip(numbers) {
                let mut text = Vec::new();
                scale.write(cost, &mut text);
                assert_eq!(text, number.as_bytes());
            }
        }
    }
}
