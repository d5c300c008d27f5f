//! Which pictures a table gets, and what goes in each.

use std::collections::BTreeMap;

use foothill_core::Outcome;
use foothill_core::search::Tabu;

use super::chart::{Chart, Line, Point, Scale};
use crate::read::shown::Shown;
use crate::stats::labels;
use crate::stats::summary::{Summary, budgets};
use crate::stats::table::{Algorithm, By, Table, summaries};
use crate::words::clip;

/// More distinct costs than this are gathered into bins.
const MAX_POINTS: i128 = 40;

pub struct Picture {
    /// What its file is named after.
    pub name: String,
    pub svg: String,
}

/// A figure of a row, as the vertical axis of a chart.
struct Measure {
    title: &'static str,
    axis: &'static str,
    scale: Scale,
    point: fn(f64, &Summary) -> Option<Point>,
}

fn point(x: f64, y: Option<f64>) -> Option<Point> {
    Some(Point { x, y: y?, interval: None })
}

const SHARE: Measure = Measure {
    title: "Share solved",
    axis: "share solved, with 95% interval",
    scale: Scale::Share,
    point: |x, row| Some(Point { x, y: row.rate?, interval: row.rate_low.zip(row.rate_high) }),
};
const COST: Measure = Measure {
    title: "Search cost",
    axis: "mean evals of solved runs",
    scale: Scale::Log,
    point: |x, row| point(x, row.evals_solved),
};
const LENGTH: Measure = Measure {
    title: "Path length",
    axis: "mean steps of solved runs",
    scale: Scale::Log,
    point: |x, row| point(x, row.steps_solved),
};
const COST_PER_SOLUTION: Measure = Measure {
    title: "Search cost",
    axis: "evals per solution, failures included",
    scale: Scale::Linear,
    point: |x, row| point(x, row.evals_per_solution),
};

/// An algorithm's name and style, and its figures along the horizontal axis.
type Series = (String, usize, Vec<(f64, Summary)>);

pub fn of(table: &Table) -> Vec<Picture> {
    let mut pictures = against_difficulty(table);
    pictures.extend(against_budget(table));
    pictures.extend(sweeps(table));
    pictures.extend(table.shown.iter().flat_map(|shown| of_case(table, shown)));
    pictures
}

fn picture(chart: Chart) -> Option<Picture> {
    Some(Picture {
        name: format!("{} {}", clip(chart.subtitle, 60), chart.title),
        svg: chart.draw()?,
    })
}

fn measured(
    table: &Table,
    measure: &Measure,
    against: &str,
    x: (&str, Scale),
    series: &[Series],
) -> Option<Picture> {
    let line = |(name, style, rows): &Series| Line {
        name: name.clone(),
        style: *style,
        points: rows.iter().filter_map(|(x, row)| (measure.point)(*x, row)).collect(),
    };
    let lines: Vec<_> = series.iter().map(line).collect();
    let is_wide = is_wide(lines.iter().flat_map(|line| &line.points).map(|point| point.y));
    let y = (
        measure.axis,
        if measure.scale == Scale::Linear && is_wide { Scale::Log } else { measure.scale },
    );
    picture(Chart {
        title: &format!("{} against {against}", measure.title),
        subtitle: table.problem,
        x,
        y,
        lines,
    })
}

/// Whether only a log axis would show all of `values` apart.
fn is_wide(values: impl Iterator<Item = f64>) -> bool {
    let (least, most) = values
        .fold((f64::MAX, 0.0_f64), |(least, most), value| (least.min(value), most.max(value)));
    least > 0.0 && most / least > 50.0
}

fn against_difficulty(table: &Table) -> Vec<Picture> {
    let searched = || {
        table
            .algorithms
            .iter()
            .flat_map(|row| row.runs)
            .filter(|run| run.outcome != Outcome::Unsolvable)
    };
    let (by, against, axis) = if searched().all(|run| run.optimal().is_some()) {
        (By::Optimal, "optimal cost", "optimal cost (fewest moves to a solution)")
    } else {
        (By::StartCost, "start cost", "cost of the start")
    };
    let values = || searched().filter_map(|run| by.of(run)).map(i128::from);
    let bin = (values().max().unwrap_or(0) - values().min().unwrap_or(0)) / MAX_POINTS + 1;
    let series = |algorithm: &Algorithm| {
        let parts =
            summaries(algorithm.runs, |run| by.of(run).map(|value| value.div_euclid(bin as i64)));
        let middle = |part: i64| (part as f64 + 0.5) * bin as f64 - 0.5;
        let rows = parts.into_iter().filter_map(|(part, summary)| Some((middle(part?), summary)));
        (algorithm.short.clone(), algorithm.style, rows.collect())
    };
    let series: Vec<_> = table.algorithms.iter().map(series).collect();
    [SHARE, COST, LENGTH]
        .iter()
        .filter_map(|measure| measured(table, measure, against, (axis, Scale::Linear), &series))
        .collect()
}

/// The fair comparison: what each algorithm has solved once it has spent the same.
fn against_budget(table: &Table) -> Option<Picture> {
    let curves = || table.algorithms.iter().map(|algorithm| &algorithm.total.solved_within);
    let end = curves().filter(|curve| curve.last() > Some(&0.0)).map(Vec::len).max()? + 2;
    // The stretch before anything but a solved start counts is left out.
    let start = curves()
        .filter_map(|curve| curve.iter().position(|&share| share > curve[0]))
        .min()
        .unwrap_or(0);
    let line = |algorithm: &Algorithm| {
        let curve = &algorithm.total.solved_within;
        let shares = curve.iter().chain(curve.last().into_iter().cycle());
        let points = budgets()
            .zip(shares)
            .take(end)
            .skip(start.saturating_sub(1))
            .filter_map(|(x, &y)| point(x, Some(y)));
        Line { name: algorithm.short.clone(), style: algorithm.style, points: points.collect() }
    };
    picture(Chart {
        title: "Share solved against evals spent",
        subtitle: table.problem,
        x: ("evals spent on a run", Scale::Log),
        y: ("share solved within that budget", Scale::Share),
        lines: table.algorithms.iter().map(line).collect(),
    })
}

/// Each numeric option of a label, with the label that is left without it. A label leaves out an
/// option at a fixed default, and a sweep may pass through that.
fn settings(label: &str) -> Vec<(String, f64, String)> {
    let (program, options) = labels::parts(label);
    let numeric = |option: &&str| {
        let (name, value) = option.split_once(' ')?;
        let value = value.parse().ok().filter(|value: &f64| value.abs() < 1e18)?;
        Some((
            name.into(),
            value,
            labels::join(program, options.iter().copied().filter(|other| other != option)),
        ))
    };
    let defaults = [("sideways", 0.0), ("tenure", Tabu::default().tenure.get() as f64)];
    let implied = defaults
        .into_iter()
        .filter(|(name, _)| !options.iter().any(|option| option.starts_with(name)));
    options
        .iter()
        .take(32)
        .filter_map(numeric)
        .chain(implied.map(|(name, value)| (name.into(), value, label.into())))
        .collect()
}

/// Rows that differ only in one option, each with its value of it.
type Family<'a> = Vec<(f64, &'a Algorithm<'a>)>;

/// Where rows differ in one numeric option, the share solved and the cost against it.
fn sweeps(table: &Table) -> Vec<Picture> {
    let mut by_option = BTreeMap::<String, BTreeMap<(String, &str), Family>>::new();
    for algorithm in &table.algorithms {
        for (option, value, rest) in settings(&algorithm.key.algorithm) {
            by_option
                .entry(option)
                .or_default()
                .entry((rest, &algorithm.key.version))
                .or_default()
                .push((value, algorithm));
        }
    }
    let mut pictures = Vec::new();
    for (option, mut families) in by_option {
        families.retain(|_, members| members.len() > 1);
        let names = labels::distinct(labels::shorten(
            &families.keys().map(|(rest, _)| rest.as_str()).collect::<Vec<_>>(),
        ));
        let series = |(nth, (name, mut members)): (usize, (String, Family))| {
            members.sort_by(|a, b| a.0.total_cmp(&b.0));
            // A family borrows a member's style, and not the same member as its neighbours.
            (
                name,
                members[nth % members.len()].1.style,
                members.iter().map(|(value, row)| (*value, row.total.clone())).collect(),
            )
        };
        let series: Vec<Series> =
            names.into_iter().zip(families.into_values()).enumerate().map(series).collect();
        let is_wide = is_wide(series.iter().flat_map(|series| &series.2).map(|(value, _)| *value));
        let option =
            format!("--{}", clip(&option.replace(|c: char| !c.is_ascii_alphanumeric(), "-"), 20));
        let x = (option.as_str(), if is_wide { Scale::Log } else { Scale::Linear });
        pictures.extend(
            [SHARE, COST_PER_SOLUTION]
                .iter()
                .filter_map(|measure| measured(table, measure, &option, x, &series)),
        );
    }
    pictures
}

fn of_case(table: &Table, shown: &Shown) -> Vec<Picture> {
    let algorithm =
        table.algorithms.iter().find(|algorithm| algorithm.key.algorithm == shown.algorithm);
    let (name, style) = algorithm
        .map_or((String::new(), 0), |algorithm| (algorithm.short.clone(), algorithm.style));
    let about = format!("{}, case {}", clip(table.problem, 40), shown.case);
    let file = |what| format!("{about} {} {what}", clip(&name, 40));
    let boards = shown.svg(&name, &about).map(|svg| Picture { name: file("boards"), svg });
    let points = shown
        .costs
        .iter()
        .filter_map(|&(step, cost)| point(step as f64, Some(cost as f64)))
        .collect();
    let chart = Chart {
        title: "Cost along the path",
        subtitle: &about,
        x: ("step", Scale::Linear),
        y: ("cost", Scale::Linear),
        lines: vec![Line { name: name.clone(), style, points }],
    };
    boards
        .into_iter()
        .chain(chart.draw().map(|svg| Picture { name: file("cost along the path"), svg }))
        .collect()
}
