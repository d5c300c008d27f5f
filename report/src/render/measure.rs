//! The figures of a row that can be the vertical axis of a plot.

use super::axis::Axis;
use super::axis::Scale::{self, Amount, Fitted, FromZero, Log};
use super::axis::Unit::{self, Nanoseconds, Number, Percent};
use crate::read::Experiment;
use crate::stats::{Estimate, Summary};

pub struct Measure {
    pub title: &'static str,
    pub axis: Axis<'static>,
    pub of: fn(&Summary) -> Estimate,
}

const fn measure(
    title: &'static str,
    label: &'static str,
    scale: Scale,
    unit: Unit,
    of: fn(&Summary) -> Estimate,
) -> Measure {
    Measure { title, axis: Axis::new(label, scale, unit), of }
}

const SHARE: Measure = measure("Share solved", "share solved", FromZero, Percent, |row| row.rate);
const EXCESS: Measure = measure("Excess", "mean excess", Fitted, Percent, |row| row.excess);
const VALUE: Measure = measure("Value", "mean best value", Fitted, Number, |row| row.cost_mean);
const COST: Measure = measure("Final cost", "mean best cost", Fitted, Number, |row| row.cost_mean);

const MEANS: [Measure; 2] = [
    measure("Search cost", "mean evals", Amount, Number, |row| row.evals.mean),
    measure("Time", "mean time", Amount, Nanoseconds, |row| row.ns.mean),
];
const PRICES: [Measure; 2] = [
    measure("Search cost", "evals per solution", Amount, Number, |row| row.evals.per_solution),
    measure("Time", "time per solution", Amount, Nanoseconds, |row| row.ns.per_solution),
];
const MEDIANS: [Measure; 3] = [
    measure("Search cost", "median evals", Amount, Number, |row| row.evals.median),
    measure("Steps", "median steps", Amount, Number, |row| row.steps.median),
    measure("Time", "median time", Amount, Nanoseconds, |row| row.ns.median),
];
pub const OF_SOLUTIONS: [Measure; 3] = [
    SHARE,
    measure("Search cost", "mean evals, solved", Log, Number, |row| row.evals.solved),
    measure("Path length", "mean steps, solved", Log, Number, |row| row.steps.solved),
];

/// How good some rows are and what they spend, the most telling first.
pub fn telling<'a>(
    experiment: &Experiment,
    has_medians: bool,
    rows: impl Iterator<Item = &'a Summary> + Clone,
) -> Vec<Measure> {
    let any = |test: fn(&Summary) -> bool| rows.clone().any(test);
    if experiment.is_optimised() || !any(|row| row.solved > 0) {
        // People know their own problem by its numbers, and a published one by the excess.
        let needs_result = !experiment.is_built_in || !any(|row| row.excess.value.is_some());
        let result = needs_result.then_some(experiment.sense.pick(COST, VALUE));
        return result.into_iter().chain([EXCESS, SHARE]).chain(MEANS).collect();
    }
    let has_medians = has_medians && any(|row| row.evals.median.value.is_some());
    let mut measures = if has_medians { Vec::from(MEDIANS) } else { PRICES.into() };
    let place = if any(|row| row.rate.value < Some(0.95)) { 0 } else { measures.len() };
    measures.insert(place, SHARE);
    measures
}
