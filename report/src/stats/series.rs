//! An algorithm's figures along the horizontal axis of a plot.

use std::collections::BTreeSet;

use super::split::{self, By, Part, Row};
use super::summary::Summary;
use super::table::Table;

/// More distinct numbers than this are gathered into bins, and more names are not drawn.
const MAX_POINTS: usize = 40;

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

/// Each algorithm by the key of `--by`, or else by the fewest moves of the cases, or by their start
/// cost if some of those are unknown. `None` if the cases do not differ in it.
pub fn difficulty(table: &Table) -> Option<(By, Vec<Series>)> {
    let experiment = table.experiment;
    let knows_moves = || {
        let mut cases = experiment.cases();
        cases.all(|it| it.optimal.is_some() || it.trials.iter().any(|trial| trial.is_unsolvable()))
    };
    let by = match table.by {
        Some(by @ (By::Optimal | By::StartCost)) => by,
        // The starts of instances are random.
        _ if experiment.has_instances || table.is_optimised() => return None,
        _ if knows_moves() => By::Optimal,
        _ => By::StartCost,
    };
    let (mut least, mut most) = (f64::MAX, f64::MIN);
    for case in experiment.cases() {
        for value in case.trials.iter().filter_map(|trial| by.part(&case, trial).number()) {
            (least, most) = (least.min(value), most.max(value));
        }
    }
    let bin = ((most - least) / MAX_POINTS as f64).floor() + 1.0;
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
        (by, series.collect())
    })
}

/// How the parts of `--by input` or `--by instance` lie along an axis.
pub enum Places {
    /// At the number in each label. This is a label with N in its place.
    Numbers(String),
    /// At 0, 1, 2 and so on.
    Names(Vec<String>),
}

/// Each algorithm by input or by instance, if the table is split so.
pub fn by_name(table: &Table) -> Option<(Places, Vec<Series>)> {
    let parts = table.parts(|contender| &contender.rows);
    let names = table.headings(&parts)?;
    let numbers = numbers_in(&names).filter(|_| table.by == Some(By::Input));
    if names.len() < 2 || numbers.is_none() && names.len() > MAX_POINTS {
        return None;
    }
    let place = |part| {
        let index = parts.binary_search_by(|other| other.compare(part)).ok()?;
        Some(numbers.as_ref().map_or(index as f64, |(_, numbers)| numbers[index]))
    };
    let series = table.contenders.iter().map(|contender| {
        let points =
            contender.rows.iter().filter_map(|row| Some((place(row.part)?, row.summary.clone())));
        let mut points: Vec<_> = points.collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Series { name: contender.short.clone(), style: contender.style, points }
    });
    let series = series.collect();
    Some((numbers.map_or(Places::Names(names), |(form, _)| Places::Numbers(form)), series))
}

/// The numbers in labels that are the same but for their last, such as `4.26` or `walk-50`, and their form.
/// A number in a file's name, before its extension, is only a name.
fn numbers_in(labels: &[String]) -> Option<(String, Vec<f64>)> {
    let (mut forms, mut numbers) = (BTreeSet::new(), Vec::new());
    for label in labels {
        let end = label.rfind(|c: char| c.is_ascii_digit())? + 1;
        let start = label[..end].trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len();
        let (start, end) =
            if label.parse::<f64>().is_ok() { (0, label.len()) } else { (start, end) };
        numbers.push(label[start..end].parse().ok().filter(|_| !label[end..].contains('.'))?);
        forms.insert(format!("{}N{}", &label[..start], &label[end..]));
    }
    Some((forms.pop_first().filter(|_| forms.is_empty())?, numbers))
}
