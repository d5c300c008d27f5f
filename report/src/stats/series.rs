//! An algorithm's figures along the horizontal axis of a plot.

use super::split::{self, By, Part, Row};
use super::summary::Summary;
use super::table::Table;

/// More distinct values than this are gathered into bins.
const MAX_POINTS: f64 = 40.0;

pub struct Series {
    pub name: String,
    pub style: usize,
    /// In rising order.
    pub points: Vec<(f64, Summary)>,
}

/// The rows whose part is a number.
pub(super) fn points(rows: Vec<Row>) -> impl Iterator<Item = (f64, Summary)> {
    rows.into_iter().filter_map(|row| Some((row.part.number()?, row.summary)))
}

/// Each algorithm by the fewest moves of the cases, or by their start cost if some of those are
/// unknown; and whether it is the first. `None` if the cases do not differ in it, or are instances,
/// whose starts are random.
pub fn difficulty(table: &Table) -> Option<(bool, Vec<Series>)> {
    let experiment = Some(table.experiment).filter(|experiment| !experiment.has_instances)?;
    let is_by_moves = experiment.cases().all(|case| {
        case.optimal.is_some() || case.trials.iter().any(|trial| trial.is_unsolvable())
    });
    let by = if is_by_moves { By::Optimal } else { By::StartCost };
    let (mut least, mut most) = (f64::MAX, f64::MIN);
    for case in experiment.cases() {
        for value in case.trials.iter().filter_map(|trial| by.part(&case, trial).number()) {
            (least, most) = (least.min(value), most.max(value));
        }
    }
    let bin = ((most - least) / MAX_POINTS).floor() + 1.0;
    let middle = |value: f64| ((value / bin).floor() + 0.5) * bin - 0.5;
    (least < most).then(|| {
        let mut rows = split::rows(experiment, None, |case, trial| {
            Part::of_number(by.part(case, trial).number().map(middle))
        });
        let series = table.contenders.iter().map(|row| Series {
            name: row.short.clone(),
            style: row.style,
            points: points(std::mem::take(&mut rows[row.index])).collect(),
        });
        (is_by_moves, series.collect())
    })
}
