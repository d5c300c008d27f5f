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

impl Along<'_> {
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
        let (subtitle, x, y) = (self.problem, self.axis, measure.axis);
        let x_names = self.names;
        Picture::of(
            self.problem,
            Chart { title, subtitle, x, y, x_end: None, x_names, lines, remarks },
        )
    }
}

pub fn against_size(growth: &Growth) -> Vec<Picture> {
    let sizes = || growth.series.iter().flat_map(|series| &series.points).map(|(size, _)| *size);
    let doubles_twice = sizes().fold(0.0, f64::max) >= 4.0 * sizes().fold(f64::MAX, f64::min);
    let scale = if doubles_twice { Scale::Log } else { Scale::Linear };
    let along = Along {
        problem: &growth.problem,
        names: &[],
        name: "size",
        axis: Axis::new("size", scale, Unit::Number),
        series: &growth.series,
        remarks: Vec::new(),
    };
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
    let (problem, name) = (table.problem(), &dashed(sweep.option));
    let axis = Axis::new(name, Scale::Fitted, Unit::Number);
    Along { problem, name, axis, names: &[], series: &sweep.series, remarks }
        .plot_all(table, table.has_medians())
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
    let (problem, axis) = (table.problem(), Axis::new(&label, Scale::Fitted, Unit::Number));
    Along { problem, name: by.word(), axis, names: &names, series: &series, remarks: Vec::new() }
        .plot_all(table, table.has_medians())
}

/// These plots depend on how the cases were chosen, so they name their inputs.
pub fn against_difficulty(table: &Table) -> Vec<Picture> {
    let Some((by, series)) = difficulty(table) else { return Vec::new() };
    let (name, label) = match by {
        By::Optimal => ("fewest moves", "fewest moves to a solution"),
        _ => table
            .experiment
            .sense
            .pick(("start cost", "cost of the start"), ("start value", "value of the start")),
    };
    let mut inputs = BTreeSet::new();
    inputs.extend(table.experiment.trials().iter().map(|trial| trial.facts.input.as_str()));
    let named = |input| if input == "-" { "standard input".into() } else { clip(input, 40) };
    let has_names = inputs.iter().any(|&input| input != "-");
    let inputs = format!("The cases are those of {}.", some_of(inputs.into_iter().map(named), 3));
    let along = Along {
        problem: table.problem(),
        names: &[],
        name,
        axis: Axis::new(label, Scale::Linear, Unit::Number),
        series: &series,
        remarks: has_names.then_some(inputs).into_iter().collect(),
    };
    if table.is_optimised() {
        return along.plot_all(table, false);
    }
    let measures = [measure::SHARE, measure::EVALS_SOLVED, measure::PATH_LENGTH];
    measures.iter().filter_map(|measure| along.plot(measure)).collect()
}
