//! Plots of how runs went: what they had solved or reached as they spent, and where they ended.

use super::axis::{Axis, Scale, Unit};
use super::chart::{Chart, Line, Point};
use super::picture::Picture;
use crate::stats::curves::{self, Clock, Quality};
use crate::stats::{Contender, Table, budgets};
use crate::words::{clip, some_of};

const CLOCKS: [Clock; 2] = [Clock::Evals, Clock::Time];

/// A chart with a line for each row of `table`.
fn chart<'a>(
    table: &Table,
    [title, subtitle]: [&'a str; 2],
    axes: [Axis<'a>; 2],
    points: impl Fn(&Contender) -> Vec<Point>,
) -> Chart<'a> {
    let line =
        |row: &Contender| Line { name: row.short.clone(), style: row.style, points: points(row) };
    let lines: Vec<_> = table.contenders.iter().map(line).collect();
    let absent = lines.iter().filter(|line| line.points.is_empty()).map(|line| line.name.clone());
    let absent = Some(some_of(absent, 6)).filter(|names| !names.is_empty());
    let remarks =
        absent.iter().map(|names| format!("The records do not give this for {names}.")).collect();
    Chart { remarks, ..Chart::new(title, subtitle, axes, lines) }
}

/// What titles call a clock, and its axis.
fn spent(clock: Clock) -> (&'static str, Axis<'static>) {
    match clock {
        Clock::Evals => ("evals", Axis::new("evals spent on a run", Scale::Log, Unit::Number)),
        Clock::Time => ("time", Axis::new("time spent on a run", Scale::Log, Unit::Nanoseconds)),
    }
}

/// The fair comparison: what each algorithm has solved once it has spent the same.
pub fn against_budgets(table: &Table) -> Vec<Picture> {
    CLOCKS.into_iter().filter_map(|clock| against_budget(table, clock)).collect()
}

fn against_budget(table: &Table, clock: Clock) -> Option<Picture> {
    let curves = || table.contenders.iter().map(|row| &clock.effort(&row.total).solved_within);
    let end = curves().filter(|curve| curve.last() > Some(&0.0)).map(Vec::len).max()? + 2;
    // The stretch before anything but a solved start counts is left out.
    let starts = curves().filter_map(|curve| curve.iter().position(|&share| share > curve[0]));
    let start = starts.min().unwrap_or(0).saturating_sub(1);
    let points = |row: &Contender| {
        let curve = &clock.effort(&row.total).solved_within;
        let shares = curve.iter().chain(curve.last().into_iter().cycle()).copied();
        budgets().zip(shares).take(end).skip(start).map(Point::from).collect()
    };
    let (spent, x) = spent(clock);
    let y = Axis::new("share solved within that budget", Scale::FromZero, Unit::Percent);
    let title = format!("Share solved against {spent} spent");
    Picture::of(table.problem(), chart(table, [&title, table.problem()], [x, y], points))
}

/// The plots of traces, and for an optimised problem those of where the runs ended.
pub fn of_costs(table: &Table) -> Vec<Picture> {
    let (qualities, mut pictures) = (qualities(table), Vec::new());
    for (quality, about) in &qualities {
        pictures.extend(CLOCKS.into_iter().filter_map(|it| progress(table, *quality, it, about)));
    }
    if table.is_optimised() {
        // The excess takes the place of several cases' costs, but one case's say more.
        let ends = match qualities.last() {
            _ if table.has_one_case() => vec![(Quality::Cost(None), table.problem().into())],
            Some(excess @ (Quality::Excess, _)) => vec![excess.clone()],
            _ => qualities,
        };
        pictures.extend(ends.iter().filter_map(|(quality, about)| spread(table, *quality, about)));
    }
    pictures
}

/// What to plot, each with its subtitle.
fn qualities(table: &Table) -> Vec<(Quality, String)> {
    let (problem, has_excess) = (table.problem(), table.has_excess());
    let apart = table.apart.iter().map(|(index, name)| {
        (Quality::Cost(Some(*index)), format!("{}, {name}", clip(problem, 30)))
    });
    let is_own_case = !table.experiment.is_built_in && table.has_one_case();
    let together = table.apart.is_empty() && (is_own_case || !has_excess);
    let whole = [together.then_some(Quality::Cost(None)), has_excess.then_some(Quality::Excess)];
    apart.chain(whole.into_iter().flatten().map(|quality| (quality, problem.into()))).collect()
}

fn progress(table: &Table, quality: Quality, clock: Clock, about: &str) -> Option<Picture> {
    let (name, y) = match quality {
        Quality::Excess => {
            ("Excess", Axis::new("least excess so far", Scale::Fitted, Unit::Percent))
        }
        Quality::Cost(_) => table.experiment.sense.pick(
            ("Cost", Axis::new("best cost so far", Scale::Fitted, Unit::Number)),
            ("Value", Axis::new("best value so far", Scale::Linear, Unit::Number)),
        ),
    };
    let ((spent, x), curves) = (spent(clock), curves::progress(table, quality, clock));
    let point = |&(x, [low, y, high]): &(f64, [f64; 3])| Point { x, y, band: Some((low, high)) };
    let title = format!("{name} against {spent}");
    let mut chart =
        chart(table, [&title, about], [x, y], |row| curves[row.index].iter().map(point).collect());
    chart.remarks.insert(0, "A line is the median run, and its band spans the quartiles.".into());
    Picture::of(about, chart)
}

fn spread(table: &Table, quality: Quality, about: &str) -> Option<Picture> {
    let word = table.experiment.sense.word();
    let title = format!("Spread of final {word}s");
    let (label, unit) = match quality {
        Quality::Cost(_) => (format!("final {word}"), Unit::Number),
        Quality::Excess => (format!("excess of the final {word}"), Unit::Percent),
    };
    let x = Axis::new(&label, Scale::Fitted, unit);
    let y = Axis::new("share of runs as good or better", Scale::FromZero, Unit::Percent);
    let stairs = curves::spread(table, quality);
    // Runs that all ended alike have no spread.
    let mut ends = stairs.iter().flatten().map(|corner| corner.0);
    ends.next().filter(|&first| ends.any(|end| end != first))?;
    let points = |row: &Contender| stairs[row.index].iter().copied().map(Point::from).collect();
    Picture::of(about, chart(table, [&title, about], [x, y], points))
}
