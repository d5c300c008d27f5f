//! The figures of a row that can be the vertical axis of a plot.

use super::axis::{Axis, Scale, Unit};
use crate::stats::{Estimate, Summary};

pub struct Measure {
    pub title: &'static str,
    pub axis: Axis<'static>,
    pub of: fn(&Summary) -> Estimate,
}

pub const SHARE: Measure = Measure {
    title: "Share solved",
    axis: Axis::new("share solved", Scale::FromZero, Unit::Percent),
    of: |row| row.rate,
};
pub const EXCESS: Measure = Measure {
    title: "Excess",
    axis: Axis::new("mean excess", Scale::Fitted, Unit::Percent),
    of: |row| row.excess,
};
pub const FINAL_COST: Measure = Measure {
    title: "Final cost",
    axis: Axis::new("mean best cost", Scale::Fitted, Unit::Number),
    of: |row| row.cost_mean,
};
pub const PATH_LENGTH: Measure = Measure {
    title: "Path length",
    axis: Axis::new("mean steps, solved", Scale::Log, Unit::Number),
    of: |row| row.steps.solved,
};
pub const EVALS_SOLVED: Measure = Measure {
    title: "Search cost",
    axis: Axis::new("mean evals, solved", Scale::Log, Unit::Number),
    of: |row| row.evals.solved,
};
pub const EVALS_PER_SOLUTION: Measure = Measure {
    title: "Search cost",
    axis: Axis::new("evals per solution", Scale::Fitted, Unit::Number),
    of: |row| row.evals.per_solution,
};
pub const EVALS_MEAN: Measure = Measure {
    title: "Search cost",
    axis: Axis::new("mean evals", Scale::Fitted, Unit::Number),
    of: |row| row.evals.mean,
};
pub const TIME_PER_SOLUTION: Measure = Measure {
    title: "Time",
    axis: Axis::new("time per solution", Scale::Fitted, Unit::Nanoseconds),
    of: |row| row.ns.per_solution,
};
pub const TIME_MEAN: Measure = Measure {
    title: "Time",
    axis: Axis::new("mean time", Scale::Fitted, Unit::Nanoseconds),
    of: |row| row.ns.mean,
};

/// How good some rows are and what they spend, the most telling first.
pub fn telling<'a>(
    is_optimised: bool,
    rows: impl Iterator<Item = &'a Summary> + Clone,
) -> Vec<Measure> {
    let any = |test: fn(&Summary) -> bool| rows.clone().any(test);
    if is_optimised && any(|row| row.excess.value.is_some()) {
        vec![EXCESS, SHARE, EVALS_MEAN, TIME_MEAN]
    } else if !any(|row| row.rate.value < Some(0.95)) {
        vec![EVALS_PER_SOLUTION, TIME_PER_SOLUTION, SHARE]
    } else if any(|row| row.solved > 0) {
        vec![SHARE, EVALS_PER_SOLUTION, TIME_PER_SOLUTION]
    } else {
        vec![FINAL_COST, EVALS_MEAN, TIME_MEAN]
    }
}
