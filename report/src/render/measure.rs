//! The figures of a row that can be the vertical axis of a plot.

use super::axis::{Axis, Scale, Unit};
use crate::read::Experiment;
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
pub const FINAL_VALUE: Measure = Measure {
    title: "Value",
    axis: Axis::new("mean best value", Scale::Fitted, Unit::Number),
    of: |row| row.cost_mean,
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
pub const STEPS_MEDIAN: Measure = Measure {
    title: "Steps",
    axis: Axis::new("median steps", Scale::Fitted, Unit::Number),
    of: |row| row.steps.median,
};
pub const EVALS_MEDIAN: Measure = Measure {
    title: "Search cost",
    axis: Axis::new("median evals", Scale::Fitted, Unit::Number),
    of: |row| row.evals.median,
};
pub const TIME_MEDIAN: Measure = Measure {
    title: "Time",
    axis: Axis::new("median time", Scale::Fitted, Unit::Nanoseconds),
    of: |row| row.ns.median,
};

/// How good some rows are and what they spend, the most telling first.
pub fn telling<'a>(
    experiment: &Experiment,
    has_medians: bool,
    rows: impl Iterator<Item = &'a Summary> + Clone,
) -> Vec<Measure> {
    let any = |test: fn(&Summary) -> bool| rows.clone().any(test);
    let result = experiment.sense.pick(FINAL_COST, FINAL_VALUE);
    let has_excess = any(|row| row.excess.value.is_some());
    let mut measures = match has_medians && any(|row| row.evals.median.value.is_some()) {
        true => vec![EVALS_MEDIAN, STEPS_MEDIAN, TIME_MEDIAN],
        false => vec![EVALS_PER_SOLUTION, TIME_PER_SOLUTION],
    };
    if experiment.is_optimised || !any(|row| row.solved > 0) {
        // People know their own problem by its numbers, and a published one by the excess.
        let result = (!has_excess || !experiment.is_built_in).then_some(result);
        return result.into_iter().chain([EXCESS, SHARE, EVALS_MEAN, TIME_MEAN]).collect();
    }
    let place = if any(|row| row.rate.value < Some(0.95)) { 0 } else { measures.len() };
    measures.insert(place, SHARE);
    measures
}
