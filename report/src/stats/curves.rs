//! How the cost falls during a run, and how it is spread at the end.

use super::summary::{Effort, Summary};
use super::table::Table;
use crate::read::{Case, Sense, TracePoint, Trial};

/// The steps across a curve.
const STEPS: usize = 80;

/// What a curve is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    /// The user's own numbers, on the case with this index or else on all.
    Cost(Option<usize>),
    Excess,
}

impl Quality {
    /// The runs that it covers, each with its case.
    fn each_run(self, table: &Table, mut visit: impl FnMut(&Case, &Trial)) {
        let is_wanted = |case: &Case| !matches!(self, Self::Cost(Some(only)) if only != case.index);
        for case in table.experiment.cases().filter(is_wanted) {
            case.trials.iter().filter(|it| !it.is_unsolvable()).for_each(|it| visit(&case, it));
        }
    }

    /// The lower, the better.
    fn measure(self, case: &Case, cost: f64) -> f64 {
        case.excess(cost).filter(|_| self == Self::Excess).unwrap_or(cost)
    }

    fn sense(self, table: &Table) -> Sense {
        if self == Self::Excess { Sense::Minimised } else { table.experiment.sense }
    }
}

/// What a run spends.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    Evals,
    Time,
}

impl Clock {
    pub fn effort(self, summary: &Summary) -> &Effort {
        if self == Self::Evals { &summary.evals } else { &summary.ns }
    }

    fn at(self, point: &TracePoint) -> Option<f64> {
        if self == Self::Evals { Some(point.evals) } else { point.ns }
    }

    fn at_end(self, trial: &Trial) -> Option<u64> {
        if self == Self::Evals { trial.evals() } else { trial.ns() }
    }
}

/// For each algorithm, the quartiles of the best cost so far, at points that are evenly spaced on a
/// log axis. A run that has ended keeps its cost.
pub fn progress(table: &Table, quality: Quality, clock: Clock) -> Vec<Vec<(f64, [f64; 3])>> {
    let (experiment, sense) = (table.experiment, quality.sense(table));
    let mut traces = vec![Vec::new(); experiment.algorithms.len()];
    let (mut first, mut last) = (f64::MAX, 0.0_f64);
    quality.each_run(table, |case, trial| {
        let point =
            |at: &TracePoint| Some((clock.at(at)?, sense.turn(quality.measure(case, at.cost))));
        let trace = experiment.trace(trial).and_then(|trace| trace.iter().map(point).collect());
        let Some::<Vec<_>>(trace) = trace else { return };
        let end = clock.at_end(trial).map(|end| end as f64);
        for spent in trace.iter().map(|point| point.0).chain(end).filter(|&spent| spent >= 1.0) {
            (first, last) = (first.min(spent), last.max(spent));
        }
        traces[trial.facts.algorithm].push(trace);
    });
    let curve = |traces: &Vec<Vec<(f64, f64)>>| {
        let quartiles = |step: usize| {
            let spent = last * (first / last).powf(1.0 - step as f64 / STEPS as f64);
            // Rounding must not put the first step just before the first improvement.
            let spent = spent.max(first);
            let best = |trace: &Vec<(f64, f64)>| {
                trace[trace.partition_point(|point| point.0 <= spent).saturating_sub(1)].1
            };
            let mut costs: Vec<_> = traces.iter().map(best).collect();
            costs.sort_unstable_by(f64::total_cmp);
            (spent, [0.25, 0.5, 0.75].map(|share| quantile(&costs, share)))
        };
        (0..=STEPS).filter(|_| !traces.is_empty() && first <= last).map(quartiles).collect()
    };
    traces.iter().map(curve).collect()
}

/// Interpolates between the two nearest of the `sorted` values, of which there must be some.
fn quantile(sorted: &[f64], share: f64) -> f64 {
    let place = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    below + (above - below) * place.fract()
}

/// For each algorithm, the corners of a staircase: the share of runs that ended at each cost or better.
pub fn spread(table: &Table, quality: Quality) -> Vec<Vec<(f64, f64)>> {
    let sense = quality.sense(table);
    let mut costs = vec![Vec::new(); table.experiment.algorithms.len()];
    quality.each_run(table, |case, trial| {
        costs[trial.facts.algorithm].push(quality.measure(case, trial.cost));
    });
    let staircase = |mut costs: Vec<f64>| {
        costs.sort_unstable_by(f64::total_cmp);
        let mut stairs: Vec<_> =
            costs.iter().step_by(costs.len() / STEPS + 1).chain(costs.last()).collect();
        stairs.dedup();
        let corners = stairs.into_iter().flat_map(|&stair| {
            let below = costs.partition_point(|&cost| cost < stair);
            let up_to = costs.partition_point(|&cost| cost <= stair);
            [below, up_to].map(|count| (sense.turn(stair), count as f64 / costs.len() as f64))
        });
        corners.collect()
    };
    costs.into_iter().map(staircase).collect()
}
