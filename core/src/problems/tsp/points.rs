//! Reads plain points: `x y` a line, perhaps after a number or a name, under a count or a header.

use super::map::{MAX_CITIES, Map, Metric, Point};
use crate::Result;
use crate::text::{Lines, quoted};

/// A row's cells. The strongest separator that it has is the one in use, so a name may have spaces in
/// it, and beside tabs or semicolons a comma is a decimal point.
fn cells(row: &str) -> Vec<&str> {
    let is_padding = |c: char| c.is_whitespace() || "([{}\"':".contains(c);
    let row = row.trim_start_matches([',', ' ']);
    let separator = ['\t', ';', '|', ','].into_iter().find(|&separator| row.contains(separator));
    let mut cells = Vec::new();
    for cell in row.split(|c| Some(c) == separator).map(|cell| cell.trim_matches(is_padding)) {
        let words = cell.split(is_padding).filter(|word| !word.is_empty());
        if separator.is_none() || words.clone().next_back().and_then(number).is_some() {
            cells.extend(words);
        } else {
            cells.push(cell);
        }
    }
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replacen(',', ".", 1).replacen('−', "-", 1).parse()).ok()
}

/// The columns that a header names for the coordinates.
#[derive(Clone, Copy)]
struct Header {
    columns: [usize; 2],
    width: usize,
    metric: Metric,
}

impl Header {
    fn of(cells: &[&str]) -> Option<Self> {
        let find = |names: &[&str]| {
            let is_named = |cell: &&str| {
                cell.to_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| names.contains(&word))
            };
            cells.iter().position(is_named)
        };
        let sphere = find(&["lat", "latitude"]).zip(find(&["lon", "lng", "long", "longitude"]));
        let plane = || find(&["x"]).zip(find(&["y"])).map(|columns| (columns, Metric::Plane));
        let ((first, second), metric) =
            sphere.map(|columns| (columns, Metric::Sphere)).or_else(plane)?;
        (first != second).then_some(Self { columns: [first, second], width: cells.len(), metric })
    }

    /// Any cells too many are of a name, or of an index, before the coordinates.
    fn point(self, cells: &[&str]) -> Option<Point> {
        let extra = cells.len().saturating_sub(self.width);
        let [x, y] = self.columns.map(|column| number(cells.get(column + extra)?));
        Some([x?, y?])
    }
}

#[derive(Default)]
struct File {
    points: Vec<Point>,
    header: Option<Header>,
    /// The line that counts the cities, and its count.
    count: Option<(u64, f64)>,
    /// The number before the last point, if it had no name.
    label: Option<Option<f64>>,
    /// Whether the first point was written `0,1`, which is also pandas' header.
    may_have_header: bool,
}

impl File {
    fn add(&mut self, line: u64, row: &str) -> Result<(), String> {
        let cells = cells(row);
        let numbers: Vec<_> = cells.iter().rev().map_while(|cell| number(cell)).collect();
        let point = match (self.header, &numbers[..]) {
            (Some(header), _) => header.point(&cells),
            (None, &[y, x, ..]) if row != ",0,1" => Some([x, y]),
            _ => None,
        };
        let Some(point @ [x, y]) = point else {
            let is_words =
                cells.iter().all(|cell| number(cell).is_none()) || cells.len() > numbers.len() + 1;
            match numbers[..] {
                _ if cells.is_empty() || row == "EOF" || row == ",0,1" => {}
                [count] if self.points.is_empty() && cells.len() == 1 => {
                    self.count = Some((line, count))
                }
                _ if self.points.is_empty() && is_words => {
                    self.header = Header::of(&cells).or(self.header)
                }
                _ => {
                    return Err(format!(
                        "expected a point as `x y`, found {}",
                        quoted(row.as_bytes())
                    ));
                }
            }
            return Ok(());
        };
        if !(x.is_finite() && y.is_finite()) {
            return Err("the coordinates must be finite".into());
        } else if self.metric() == Metric::Sphere && (x.abs() > 90.0 || y.abs() > 360.0) {
            return Err(format!("latitude {x} and longitude {y} are not degrees on the Earth"));
        } else if self.points.len() == MAX_CITIES {
            return Err(format!("the file has over {MAX_CITIES} cities"));
        } else if self.header.is_none()
            && numbers.len() == cells.len()
            && !self.is_next_label(&numbers[2..])
        {
            return Err("expected `x y`, perhaps after a number that counts up; a header with x and y settles it".into());
        }
        // pandas writes every float with a point, so above such rows `0,1` is no city.
        if std::mem::replace(&mut self.may_have_header, self.points.is_empty() && row == "0,1")
            && row.matches('.').count() == 2
        {
            self.points.clear();
        }
        self.points.push(point);
        Ok(())
    }

    /// A third number must be the city's own, and not a third coordinate or a weight.
    fn is_next_label(&mut self, before: &[f64]) -> bool {
        match (self.label.replace(before.first().copied()), before) {
            (None | Some(None), []) => true,
            (None, [label]) => label.fract() == 0.0,
            (Some(Some(last)), &[label]) => label.fract() == 0.0 && last < label,
            _ => false,
        }
    }

    fn metric(&self) -> Metric {
        self.header.map_or(Metric::Plane, |header| header.metric)
    }
}

/// Reads the rest of the file.
pub(super) fn read(lines: &mut Lines) -> Result<Map> {
    let mut file = File::default();
    while lines.advance()? {
        let text = String::from_utf8_lossy(lines.text());
        let text =
            if text.starts_with('#') { "" } else { text.split(" #").next().unwrap_or(&text) };
        // A list of pairs may be on one line. Elsewhere brackets are part of a name.
        let is_list = text.starts_with(['[', '(', ']']) || text.ends_with([']', ')']);
        let mut rows = text.split(|c| is_list && matches!(c, ']' | ')'));
        rows.try_for_each(|row| file.add(lines.number(), row))
            .map_err(|cause| lines.fault(cause))?;
    }
    match (file.points.len(), file.count) {
        (0, _) => Err(lines.fault("the file has no points")),
        (found, Some((line, count))) if count != found as f64 => Err(lines
            .fault_at(line, format!("this line counts {count} cities, but the file has {found}"))),
        _ => Map::of_points(file.metric(), file.points).map_err(|cause| lines.fault(cause)),
    }
}
