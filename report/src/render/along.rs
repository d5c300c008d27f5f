//! Plots of the rows' figures against something that varies: a size, an option, or the key of `--by`.

use std::collections::BTreeSet;

use super::axis::{Axis, Scale, Unit};
use super::chart::{Chart, Line, Point};
use super::measure::{self, Measure};
use super::picture::Picture;
use crate::stats::growth::Growth;
use crate::stats::split::By;
use crate::stats::sweeps::Sweep;
use crate::stats::{Places, Series, Table, by_name, difficulty};
use crate::words::{clip, some_of};

/// A horizontal axis along which the same series give a plot for each of several measures.
struct Along<'a> {
    problem: &'a str,
    /// What titles call it.
    name: &'a str,
    axis: Axis<'a>,
    names: &'a [String],
    series: &'a [Series],
    remarks: Vec<String>,
}

impl<'a> Along<'a> {
    fn new(
        problem: &'a str,
        name: &'a str,
        label: &'a str,
        scale: Scale,
        series: &'a [Series],
    ) -> Self {
        let axis = Axis::new(label, scale, Unit::Number);
        Self { problem, name, axis, names: &[], series, remarks: Vec::new() }
    }

    fn plot_all(&self, table: &Table, has_medians: bool) -> Vec<Picture> {
        let rows = self.series.iter().flat_map(|series| &series.points).map(|(_, row)| row);
        measure::telling(table.experiment, has_medians, rows)
            .iter()
            .filter_map(|it| self.plot(it))
            .collect()
    }

    fn plot(&self, measure: &Measure) -> Option<Picture> {
        let line = |series: &Series| {
            let points = series.points.iter().filter_map(|(x, row)| {
                let estimate = (measure.of)(row);
                Some(Point { x: *x, y: estimate.value?, band: estimate.interval })
            });
            Line { name: series.name.clone(), style: series.style, points: points.collect() }
        };
        let lines: Vec<_> = self.series.iter().map(line).collect();
        let points = || lines.iter().flat_map(|line| &line.points);
        // A plot of one number says nothing, unless it is that everything was solved.
        let dull = if measure.axis.unit == Unit::Percent { 0.0 } else { points().next()?.y };
        points().find(|point| point.y != dull)?;
        let mut remarks = self.remarks.clone();
        if points().count() < self.series.iter().map(|series| series.points.len()).sum() {
            remarks.push(
                "A point is missing where it has no value, as when nothing was solved.".into(),
            );
        }
        let title = &format!("{} against {}", measure.title, self.name);
        let chart = Chart::new(title, self.problem, [self.axis, measure.axis], lines);
        Picture::of(self.problem, Chart { x_names: self.names, remarks, ..chart })
    }
}

pub fn against_size(growth: &Growth) -> Vec<Picture> {
    let sizes = || growth.series.iter().flat_map(|series| &series.points).map(|(size, _)| *size);
    let doubles_twice = sizes().fold(0.0, f64::max) >= 4.0 * sizes().fold(f64::MAX, f64::min);
    let scale = if doubles_twice { Scale::Log } else { Scale::Linear };
    let along = Along::new(&growth.problem, "size", "size", scale, &growth.series);
    along.plot_all(growth.table, growth.has_medians)
}

pub fn against_option(table: &Table, sweep: &Sweep) -> Vec<Picture> {
    let dashed = |option: &str| {
        format!("--{}", clip(&option.replace(|c: char| !c.is_ascii_alphanumeric(), "-"), 20))
    };
    let mut remarks = Vec::new();
    if !sweep.followers.is_empty() {
        let followers = some_of(sweep.followers.iter().map(|option| dashed(option)), 4);
        remarks.push(format!("Changing with it: {followers}."));
    }
    if !sweep.left_out.is_empty() {
        let rows = some_of(sweep.left_out.iter().map(|row| row.short.clone()), 6);
        remarks.push(format!("Not in this sweep: {rows}."));
    }
    let name = &dashed(sweep.option);
    let along = Along::new(table.problem(), name, name, Scale::Fitted, &sweep.series);
    Along { remarks, ..along }.plot_all(table, table.has_medians())
}

pub fn against_name(table: &Table) -> Vec<Picture> {
    let (Some(by), Some((places, series))) = (table.by, by_name(table)) else { return Vec::new() };
    let (label, names) = match places {
        Places::Numbers(form) if form == "N" => {
            ("the number that labels the input".into(), Vec::new())
        }
        Places::Numbers(form) => (format!("N in the label “{}”", clip(&form, 30)), Vec::new()),
        Places::Names(names) => (String::new(), names),
    };
    let along = Along::new(table.problem(), by.word(), &label, Scale::Fitted, &series);
    Along { names: &names, ..along }.plot_all(table, table.has_medians())
}

/// These plots depend on how the cases were chosen, so they name their inputs.
pub fn against_difficulty(table: &Table) -> Vec<Picture> {
    let Some((by, series)) = difficulty(table) else { return Vec::new() };
    let word = table.experiment.sense.word();
    let (name, label) = match by {
        By::Optimal => ("fewest moves".into(), "fewest moves to a solution".into()),
        _ => (format!("start {word}"), format!("{word} of the start")),
    };
    let mut inputs = BTreeSet::new();
    inputs.extend(table.experiment.trials().iter().map(|trial| trial.facts.input.as_str()));
    let named = |input| if input == "-" { "standard input".into() } else { clip(input, 40) };
    let has_names = inputs.iter().any(|&input| input != "-");
    let inputs = format!("The cases are those of {}.", some_of(inputs.into_iter().map(named), 3));
    let mut along = Along::new(table.problem(), &name, &label, Scale::Linear, &series);
    along.remarks.extend(has_names.then_some(inputs));
    if table.is_optimised() {
        return along.plot_all(table, false);
    }
    measure::OF_SOLUTIONS.iter().filter_map(|measure| along.plot(measure)).collect()
}
