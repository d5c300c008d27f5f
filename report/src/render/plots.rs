//! Which pictures the tables get, in which order, and what goes in each.

use std::collections::BTreeSet;

use super::axis::{Axis, Scale, Unit};
use super::chart::{Chart, Line, Point};
use super::frames;
use super::measure::{self, Measure};
use crate::read::Shown;
use crate::stats::curves::{self, Clock, Quality};
use crate::stats::growth::{Growth, growths};
use crate::stats::split::By;
use crate::stats::sweeps::{Sweep, sweeps};
use crate::stats::{Contender, Series, Table, budgets, difficulty};
use crate::words::{clip, some_of, whole};

pub struct Picture {
    /// What its file is named after.
    pub name: String,
    pub svg: String,
}

#[derive(Default)]
pub struct Pictures {
    /// Each problem that comes in several sizes, with its pictures.
    pub by_size: Vec<(String, Vec<Picture>)>,
    pub by_table: Vec<Vec<Picture>>,
}

impl Pictures {
    pub fn all(&self) -> impl Iterator<Item = &Picture> {
        self.by_size.iter().map(|(_, pictures)| pictures).chain(&self.by_table).flatten()
    }
}

pub fn pictures(tables: &[Table]) -> Pictures {
    let growths = growths(tables);
    let by_size = growths.iter().map(|growth| (growth.problem.clone(), against_size(growth)));
    Pictures { by_size: by_size.collect(), by_table: tables.iter().map(of_table).collect() }
}

/// What the user asked for or set up comes first.
fn of_table(table: &Table) -> Vec<Picture> {
    let mut pictures: Vec<_> = table.shown.iter().flat_map(|shown| of_case(table, shown)).collect();
    pictures.extend(sweeps(table).iter().flat_map(|sweep| against_option(table, sweep)));
    let progress = [Clock::Evals, Clock::Time].map(|clock| progress(table, clock));
    if table.is_optimised {
        pictures
            .extend(progress.into_iter().chain([spread(table), against_budget(table)]).flatten());
    } else {
        pictures.extend(against_budget(table).into_iter().chain(progress.into_iter().flatten()));
        let is_asked_for = matches!(table.by, Some(By::Optimal | By::StartCost));
        let place = if is_asked_for { 0 } else { pictures.len() };
        pictures.splice(place..place, against_difficulty(table));
    }
    pictures
}

fn picture(problem: &str, chart: Chart) -> Option<Picture> {
    Some(Picture { name: format!("{} {}", clip(problem, 60), chart.title), svg: chart.draw()? })
}

/// A horizontal axis along which the same series give a plot for each of several measures.
struct Along<'a> {
    problem: &'a str,
    subtitle: &'a str,
    /// What titles call it.
    name: &'a str,
    axis: Axis<'a>,
    series: &'a [Series],
    remarks: Vec<String>,
}

impl Along<'_> {
    fn plot_all(&self, is_optimised: bool) -> Vec<Picture> {
        let rows = self.series.iter().flat_map(|series| &series.points).map(|(_, row)| row);
        measure::telling(is_optimised, rows).iter().filter_map(|it| self.plot(it)).collect()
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
        // A plot of nothing but zeros says nothing.
        points().find(|point| point.y != 0.0)?;
        let mut remarks = self.remarks.clone();
        if points().count() < self.series.iter().map(|series| series.points.len()).sum() {
            remarks.push(
                "A point is missing where it has no value, as when nothing was solved.".into(),
            );
        }
        let title = &format!("{} against {}", measure.title, self.name);
        let (subtitle, x, y) = (self.subtitle, self.axis, measure.axis);
        picture(self.problem, Chart { title, subtitle, x, y, x_end: None, lines, remarks })
    }
}

fn against_size(growth: &Growth) -> Vec<Picture> {
    let sizes = || growth.series.iter().flat_map(|series| &series.points).map(|(size, _)| *size);
    let doubles_twice = sizes().fold(0.0, f64::max) >= 4.0 * sizes().fold(f64::MAX, f64::min);
    let scale = if doubles_twice { Scale::Log } else { Scale::Linear };
    let along = Along {
        problem: &growth.problem,
        subtitle: &growth.problem,
        name: "size",
        axis: Axis::new("size", scale, Unit::Number),
        series: &growth.series,
        remarks: Vec::new(),
    };
    along.plot_all(growth.is_optimised)
}

fn against_option(table: &Table, sweep: &Sweep) -> Vec<Picture> {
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
    Along { problem, subtitle: problem, name, axis, series: &sweep.series, remarks }
        .plot_all(table.is_optimised)
}

/// These plots depend on how the cases were chosen, so they name their inputs.
fn against_difficulty(table: &Table) -> Vec<Picture> {
    let Some((is_by_moves, series)) = difficulty(table) else { return Vec::new() };
    let (name, label) = match is_by_moves {
        true => ("fewest moves", "fewest moves to a solution"),
        false => ("start cost", "cost of the start"),
    };
    let mut inputs = BTreeSet::new();
    inputs.extend(table.experiment.trials().iter().map(|trial| trial.facts.input.as_str()));
    let named = |input| if input == "-" { "standard input".into() } else { clip(input, 40) };
    let along = Along {
        problem: table.problem(),
        subtitle: table.problem(),
        name,
        axis: Axis::new(label, Scale::Linear, Unit::Number),
        series: &series,
        remarks: vec![format!(
            "The cases are those of {}.",
            some_of(inputs.into_iter().map(named), 3)
        )],
    };
    let measures = [measure::SHARE, measure::EVALS_SOLVED, measure::PATH_LENGTH];
    measures.iter().filter_map(|measure| along.plot(measure)).collect()
}

/// A chart with a line for each row of `table`.
fn chart<'a>(
    table: &'a Table,
    title: &'a str,
    [x, y]: [Axis<'a>; 2],
    points: impl Fn(&Contender) -> Vec<Point>,
) -> Chart<'a> {
    let line =
        |row: &Contender| Line { name: row.short.clone(), style: row.style, points: points(row) };
    let lines: Vec<_> = table.contenders.iter().map(line).collect();
    let absent = lines.iter().filter(|line| line.points.is_empty()).map(|line| line.name.clone());
    let absent = Some(some_of(absent, 6)).filter(|names| !names.is_empty());
    let remarks =
        absent.iter().map(|names| format!("The records do not give this for {names}.")).collect();
    Chart { title, subtitle: table.problem(), x, y, x_end: None, lines, remarks }
}

const EVALS_SPENT: Axis = Axis::new("evals spent on a run", Scale::Log, Unit::Number);

/// The fair comparison: what each algorithm has solved once it has spent the same.
fn against_budget(table: &Table) -> Option<Picture> {
    let curves = || table.contenders.iter().map(|row| &row.total.solved_within);
    let end = curves().filter(|curve| curve.last() > Some(&0.0)).map(Vec::len).max()? + 2;
    // The stretch before anything but a solved start counts is left out.
    let starts = curves().filter_map(|curve| curve.iter().position(|&share| share > curve[0]));
    let start = starts.min().unwrap_or(0).saturating_sub(1);
    let points = |row: &Contender| {
        let curve = &row.total.solved_within;
        let shares = curve.iter().chain(curve.last().into_iter().cycle()).copied();
        budgets().zip(shares).take(end).skip(start).map(Point::from).collect()
    };
    let y = Axis::new("share solved within that budget", Scale::FromZero, Unit::Percent);
    picture(
        table.problem(),
        chart(table, "Share solved against evals spent", [EVALS_SPENT, y], points),
    )
}

fn progress(table: &Table, clock: Clock) -> Option<Picture> {
    let (quality, y) = match Quality::of(table) {
        Quality::Cost => ("Cost", Axis::new("best cost so far", Scale::Fitted, Unit::Number)),
        Quality::Excess => {
            ("Excess", Axis::new("least excess so far", Scale::Fitted, Unit::Percent))
        }
    };
    let (spent, x) = match clock {
        Clock::Evals => ("evals", EVALS_SPENT),
        Clock::Time => ("time", Axis::new("time spent on a run", Scale::Log, Unit::Nanoseconds)),
    };
    let curves = curves::progress(table, clock);
    let point = |&(x, [low, y, high]): &(f64, [f64; 3])| Point { x, y, band: Some((low, high)) };
    let title = format!("{quality} against {spent}");
    let mut chart =
        chart(table, &title, [x, y], |row| curves[row.index].iter().map(point).collect());
    chart.remarks.insert(0, "A line is the median run, and its band spans the quartiles.".into());
    picture(table.problem(), chart)
}

fn spread(table: &Table) -> Option<Picture> {
    let x = match Quality::of(table) {
        Quality::Cost => Axis::new("final cost", Scale::Fitted, Unit::Number),
        Quality::Excess => Axis::new("final excess", Scale::Fitted, Unit::Percent),
    };
    let y = Axis::new("share of runs at or below it", Scale::FromZero, Unit::Percent);
    let stairs = curves::spread(table);
    let points = |row: &Contender| stairs[row.index].iter().copied().map(Point::from).collect();
    picture(table.problem(), chart(table, "Spread of final costs", [x, y], points))
}

fn of_case(table: &Table, shown: &Shown) -> Vec<Picture> {
    let row = table.contenders.iter().find(|row| *row.algorithm == shown.algorithm);
    let (name, style) = row.map_or((String::new(), 0), |row| (row.short.clone(), row.style));
    let about = format!("{}, case {}", clip(table.problem(), 40), shown.case);
    let file = |(what, svg)| Picture { name: format!("{about} {} {what}", clip(&name, 40)), svg };
    let points = shown.costs.iter().map(|&(step, cost)| Point::from((step as f64, cost))).collect();
    let moves = shown.costs.last().map_or(0, |&(step, _)| step);
    let unseen = shown.steps.filter(|&steps| steps > moves).map(|steps| {
        let [moves, others] = [moves, steps - moves].map(whole);
        format!("The path ends at the best state, after {moves} steps. The run's other {others} steps were not recorded.")
    });
    let chart = Chart {
        title: "Cost along the path",
        subtitle: &about,
        x: Axis::new("step", Scale::FromZero, Unit::Number),
        y: Axis::new("cost", Scale::FromZero, Unit::Number),
        x_end: shown.steps.map(|steps| steps as f64),
        lines: vec![Line { name: name.clone(), style, points }],
        remarks: unseen.into_iter().collect(),
    };
    let costs = chart.draw().map(|svg| ("cost along the path", svg));
    frames::svg(shown, &name, &about).into_iter().chain(costs).map(file).collect()
}
