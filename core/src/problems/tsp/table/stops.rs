//! A table with a stop in each row, where every number has to be accounted for.

use super::header::Coordinates;
use super::layout::{Layout, numbered};
use super::marks::Marks;
use super::row::Row;
use super::rows::Rows;
use crate::Result;
use crate::problems::tsp::Distance;
use crate::problems::tsp::listing::{Listing, MAX_NAMED, Texts};
use crate::problems::tsp::map::{MAX_CITIES, Map, Metric, Point};
use crate::text::quoted;

/// Where a row has its point, and the numbers in it that nothing has named.
struct Stop {
    columns: [usize; 2],
    spare: Vec<f64>,
}

/// The ways to account for the spare numbers that have held in every row so far.
struct Account {
    /// There are none, or only in names such as `Pier 39` where spaces part the cells.
    in_names: bool,
    /// Whether some row has none beside its point, without which they would be a column.
    has_plain_row: bool,
    is_headed: bool,
    /// A whole number that rises, and the latest.
    rising: Option<f64>,
    /// The last number counts the rows, and these come before it and the one taken for x.
    before_count: Option<Vec<f64>>,
}

impl Account {
    fn holds(&mut self, row: &Row, stop: &Stop, [.., y]: Point, above: Option<&Point>) -> bool {
        let only = if let [only] = stop.spare[..] { Some(only) } else { None };
        let has_fraction =
            |&column: &usize| row.has_mark(column, b'.') || row.has_mark(column, b',');
        let is_after_name = stop.columns[0] > 0 && row.is_text(stop.columns[0] - 1);
        self.has_plain_row |= stop.spare.is_empty() || is_after_name;
        self.in_names &= stop.spare.is_empty()
            || row.is_spaced()
                && (0..stop.columns[0]).any(|column| row.is_text(column))
                && stop.spare.iter().all(|number| number.fract() == 0.0)
                && stop.columns.iter().all(has_fraction);
        // A column that a header leaves out is an index, or else the rows do not fit.
        let follows = |last: f64, id: f64| {
            last < id
                && (!self.is_headed || id == last.max(-1.0) + 1.0 || above.is_none() && id == 1.0)
        };
        self.rising = only
            .filter(|&id| id.fract() == 0.0 && self.rising.is_some_and(|last| follows(last, id)));
        let counts = y.fract() == 0.0 && above.is_none_or(|above| above[1] + 1.0 == y);
        match (&mut self.before_count, only.filter(|_| counts)) {
            (Some(firsts), Some(first)) => firsts.push(first),
            (firsts, _) => *firsts = None,
        }
        self.in_names || self.rising.is_some() || self.before_count.is_some()
    }
}

impl Layout {
    /// Reads the rest of the rows, of which there is one at least, and adds them to any `texts`.
    pub fn read(&self, rows: &mut Rows, mut texts: Option<Texts>) -> Result<(Map, Listing)> {
        let (first, mut row) = (
            rows.ahead.iter().find(|row| !row.is_comment()).cloned().unwrap_or_default(),
            Row::default(),
        );
        let (mut points, mut names, mut marks) = (Vec::new(), Vec::new(), Marks::default());
        let is_free = self.columns.is_none();
        let mut account = Account {
            in_names: true,
            has_plain_row: !is_free,
            is_headed: !is_free,
            rising: Some(f64::MIN),
            before_count: is_free.then(Vec::new),
        };
        let (mut has_names, mut off_earth) = (false, None);
        while rows.next(&mut row)? {
            let fault = |cause: String| rows.fault(row.line, cause);
            let stop = match self.stop(&row, &first) {
                Ok(stop) if row.is_comment() && first.is_text(0) && stop.spare.len() <= 1 => {
                    return Err(fault("this comment looks like a stop; delete it, or put the stop's name in double quotes".into()));
                }
                _ if row.is_comment() => continue,
                stop => stop.map_err(fault)?,
            };
            let point = stop.columns.map(|column| row.number(column).unwrap_or_default());
            if !account.holds(&row, &stop, point, points.last()) {
                return Err(fault(self.surplus(&row)));
            } else if points.len() == MAX_CITIES {
                return Err(fault(format!("the file has over {MAX_CITIES} cities")));
            }
            stop.columns.into_iter().for_each(|column| marks.note(&row, column));
            if points.len() <= MAX_NAMED || !has_names {
                let name = name(&row, &stop);
                has_names |= !name.is_empty();
                names.extend((points.len() <= MAX_NAMED).then_some(name));
            }
            off_earth = off_earth.or((!is_on_earth(self.north_first(point))).then_some(row.line));
            texts.iter_mut().for_each(|texts| texts.push(&row.text));
            points.push(point);
        }
        match account {
            Account { rising: Some(_), .. }
            | Account { in_names: true, has_plain_row: true, .. } => {}
            Account { before_count: Some(firsts), .. } if points.len() > 2 => {
                points.iter_mut().zip(firsts).for_each(|(point, x)| *point = [x, point[0]]);
                off_earth = Some(first.line);
            }
            _ => return Err(rows.fault(first.line, self.surplus(&first))),
        }
        let metric = self.metric(&mut points, has_names).map_err(|cause| {
            rows.fault(off_earth.filter(|_| self.is_sphere()).unwrap_or(first.line), cause)
        })?;
        if let Some((line, cause)) = marks.doubt().filter(|_| metric == Metric::Plane) {
            return Err(rows.fault(line, cause));
        }
        if !has_names || points.len() > MAX_NAMED {
            names.clear();
        }
        let map = Map::of_points(metric, points).map_err(|cause| rows.fault(first.line, cause))?;
        Ok((map, Listing::Rows { texts: texts.unwrap_or_default(), names }))
    }

    fn stop(&self, row: &Row, first: &Row) -> Result<Stop, String> {
        let stop = match self.columns {
            Some((Coordinates { columns, .. }, width)) => {
                let stop = under_header(row, columns, width)?;
                // A position is in the row, and not under a heading.
                (stop.columns == columns || !self.is_by_position)
                    .ok_or_else(|| misfit(row, width))?;
                stop
            }
            None => unnamed(row).ok_or_else(|| no_point(row))?,
        };
        let is_alike = |other: Stop| {
            let from_end =
                |row: &Row, stop: &Stop| stop.columns.map(|column| row.numbers.len() - column);
            let is_named =
                |row: &Row, stop: &Stop| (0..stop.columns[0]).any(|column| row.is_text(column));
            stop.columns == other.columns && row.number(0).is_some() == first.number(0).is_some()
                || from_end(row, &stop) == from_end(first, &other)
                    && (is_named(row, &stop) == is_named(first, &other)
                        || row.is_empty(0)
                        || first.is_empty(0))
        };
        if self.columns.is_none() && !unnamed(first).is_some_and(is_alike) {
            let first = first.line;
            return Err(format!("this row is not like that of line {first}: {}", self.advice(row)));
        }
        Ok(stop)
    }

    fn surplus(&self, row: &Row) -> String {
        match self.columns {
            Some((_, width)) => misfit(row, width),
            None => format!("this row has more numbers than a point: {}", self.advice(row)),
        }
    }

    fn advice(&self, row: &Row) -> String {
        let headed: Vec<_> = (0..row.width()).map(|column| row.cell(column)).collect();
        let cells = if self.headings.len() == headed.len() { &self.headings } else { &headed };
        let could_be_matrix =
            row.numbers.iter().flatten().count() > 2 + usize::from(row.is_text(0));
        let or_matrix = if could_be_matrix {
            ". A matrix would have to be square, with 0 or nothing on its diagonal"
        } else {
            ""
        };
        format!(
            "its columns are {}; if two are coordinates, choose them with --columns A,B{or_matrix}",
            numbered(cells)
        )
    }

    fn named(&self) -> Option<Distance> {
        self.columns.and_then(|(coordinates, _)| coordinates.named)
    }

    fn is_sphere(&self) -> bool {
        self.distance.or(self.named()) == Some(Distance::Sphere)
    }

    /// On the Earth, x is the longitude.
    fn north_first(&self, [a, b]: Point) -> Point {
        if self.named() == Some(Distance::Plane) { [b, a] } else { [a, b] }
    }

    /// Decides between the plane and the sphere, and puts each point's coordinates in that one's order.
    fn metric(&self, points: &mut [Point], has_names: bool) -> Result<Metric, String> {
        if self.is_sphere() {
            points.iter_mut().for_each(|point| *point = self.north_first(*point));
            return on_sphere(points);
        } else if self.named() == Some(Distance::Sphere) {
            points.iter_mut().for_each(|point| point.reverse());
        }
        let has_unknown_headings = self.named().is_none() && !self.headings.is_empty();
        let coordinates = || points.as_flattened().iter();
        let could_be_degrees = coordinates().any(|number| number.fract() != 0.0)
            && !coordinates().all(|number| (0.0..=1.0).contains(number))
            && (points.iter().all(|&point| is_on_earth(point))
                || points.iter().all(|&[x, y]| is_on_earth([y, x])));
        if self.distance.is_none() && (has_names || has_unknown_headings) && could_be_degrees {
            return Err("these coordinates could be degrees; add --distance sphere if they are, or --distance plane".into());
        }
        Ok(Metric::Plane)
    }
}

fn is_on_earth([north, east]: Point) -> bool {
    north.abs() <= 90.0 && east.abs() <= 360.0
}

/// The metric of latitudes and longitudes, if that is what the points are.
pub(in crate::problems::tsp) fn on_sphere(points: &[Point]) -> Result<Metric, String> {
    match points.iter().find(|&&point| !is_on_earth(point)) {
        Some([north, east]) => {
            Err(format!("latitude {north} and longitude {east} are not degrees on the Earth"))
        }
        None => Ok(Metric::Sphere),
    }
}

fn unnamed(row: &Row) -> Option<Stop> {
    let mut columns = (0..row.numbers.len()).filter(|&column| row.number(column).is_some());
    let (y, x) = (columns.next_back()?, columns.next_back()?);
    Some(Stop { columns: [x, y], spare: columns.filter_map(|column| row.number(column)).collect() })
}

/// A name of several cells, or an index with no heading, makes a row longer than its header. The
/// coordinates can then be found only if they are at one end.
fn under_header(row: &Row, columns: [usize; 2], width: usize) -> Result<Stop, String> {
    let (low, high) = (columns[0].min(columns[1]), columns[0].max(columns[1]));
    let extra = if row.numbers.len() > width { row.width().saturating_sub(width) } else { 0 };
    let (shift, spare) = if extra == 0 {
        // In a short row of numbers, any of them might be the one that is missing.
        let is_sure = || low == 0 || row.is_text(low - 1) || row.number(high).is_none();
        if row.numbers.len() < width && !is_sure() {
            return Err(misfit(row, width));
        }
        (0, Vec::new())
    } else if low == 0 && row.is_text(high + 1) {
        (0, Vec::new())
    } else if high + 1 == width {
        let beside = (low..low + extra).rev().map_while(|column| row.number(column));
        (extra, beside.collect())
    } else {
        return Err(misfit(row, width));
    };
    let columns = columns.map(|column| column + shift);
    match columns.iter().all(|&column| row.number(column).is_some()) {
        true => Ok(Stop { columns, spare }),
        false if extra > 0 => Err(misfit(row, width)),
        false => Err(no_point(row)),
    }
}

fn misfit(row: &Row, width: usize) -> String {
    format!("this row has {} cells, but the table has {width} columns", row.width())
}

pub(super) fn no_point(row: &Row) -> String {
    format!("expected a stop with two coordinates, found {}", quoted(row.text.trim_ascii()))
}

/// A row's first text.
fn name(row: &Row, stop: &Stop) -> String {
    let Some(start) = (0..row.numbers.len()).find(|&column| row.is_text(column)) else {
        return String::new();
    };
    let end = stop.columns.into_iter().filter(|&column| column > start).min();
    if row.is_spaced() {
        row.words(start..end.unwrap_or(row.numbers.len()))
    } else {
        row.cell(start)
    }
}
