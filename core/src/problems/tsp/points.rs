//! Reads plain points: `x y` a line, perhaps after a number or a name, under a count or a header.

use super::map::{MAX_CITIES, Map, Metric, Point};
use crate::Result;
use crate::text::{Lines, quoted};

/// A line's cells. The strongest separator that it has is the one in use, so a name may have spaces
/// in it, and beside tabs or semicolons a comma is a decimal point.
fn cells(line: &str) -> Vec<String> {
    let is_padding = |c: char| c.is_whitespace() || "()[]{}\"'".contains(c);
    let line = line
        .split(" #")
        .next()
        .unwrap_or(line)
        .trim_end_matches(|c| is_padding(c) || ",;".contains(c));
    let separator = ['\t', ';', '|', ','].into_iter().find(|&separator| line.contains(separator));
    let mut cells = Vec::new();
    for cell in line.split(|c| Some(c) == separator) {
        let words: Vec<_> =
            cell.split(|c| is_padding(c) || c == ':').filter(|word| !word.is_empty()).collect();
        if separator.is_none() || words.last().is_some_and(|last| number(last).is_some()) {
            cells.extend(words.into_iter().map(String::from));
        } else {
            cells.push(words.join(" "));
        }
    }
    cells
}

fn number(cell: &str) -> Option<f64> {
    cell.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok()
}

/// Which cells hold the coordinates, counted from the end, since a name may come in several.
#[derive(Clone, Copy)]
struct Columns {
    from_end: [usize; 2],
    metric: Metric,
}

impl Columns {
    const LAST_TWO: Self = Self { from_end: [1, 0], metric: Metric::Plane };

    fn named_in(header: &[String]) -> Option<Self> {
        let find = |names: &[&str]| {
            let has_name = |cell: &String| {
                cell.to_lowercase()
                    .split(|c: char| !c.is_alphabetic())
                    .any(|word| names.contains(&word))
            };
            header.iter().rev().position(has_name)
        };
        let sphere = find(&["lat", "latitude"]).zip(find(&["lon", "lng", "long", "longitude"]));
        let plane = || find(&["x"]).zip(find(&["y"])).map(|columns| (columns, Metric::Plane));
        let ((first, second), metric) =
            sphere.map(|columns| (columns, Metric::Sphere)).or_else(plane)?;
        (first != second).then_some(Self { from_end: [first, second], metric })
    }

    fn point(self, cells: &[String]) -> Option<Point> {
        let [x, y] = self.from_end.map(|nth| number(cells.iter().nth_back(nth)?));
        Some([x?, y?])
    }
}

/// Reads the rest of the file.
pub(super) fn read(lines: &mut Lines) -> Result<Map> {
    let (mut points, mut named, mut count) = (Vec::new(), None, None);
    // Without names for the columns, a third number must be the city's, and not a third coordinate.
    let mut numbered = None;
    while lines.advance()? {
        let text = String::from_utf8_lossy(lines.text());
        let cells = cells(&text);
        if text.starts_with('#') || cells.iter().all(String::is_empty) || text == "EOF" {
            continue;
        }
        let numbers: Vec<_> = cells.iter().rev().map_while(|cell| number(cell)).collect();
        let columns = named.unwrap_or(Columns::LAST_TWO);
        let is_pandas_header =
            points.is_empty() && named.is_none() && [",0,1", "0,1"].contains(&&*text);
        let Some(point @ [x, y]) =
            columns.point(&cells).filter(|_| !is_pandas_header || text == "0,1")
        else {
            match numbers[..] {
                [cities] if points.is_empty() && cells.len() == 1 => {
                    count = Some((lines.number(), cities))
                }
                _ if points.is_empty()
                    && (is_pandas_header
                        || cells.iter().all(|cell| number(cell).is_none())
                        || cells.len() - numbers.len() > 1) =>
                {
                    named = Columns::named_in(&cells).or(named);
                }
                _ => {
                    return Err(lines.fault(format!(
                        "expected a point as `x y`, found {}",
                        quoted(lines.text())
                    )));
                }
            }
            continue;
        };
        let before =
            (numbers.len() == cells.len() && named.is_none()).then(|| numbers.get(2).copied());
        let fault = if !(x.is_finite() && y.is_finite()) {
            "the coordinates must be finite".into()
        } else if columns.metric == Metric::Sphere && (x.abs() > 90.0 || y.abs() > 360.0) {
            format!("latitude {x} and longitude {y} are not degrees on the Earth")
        } else if points.len() == MAX_CITIES {
            format!("the file has over {MAX_CITIES} cities")
        } else if before.is_some_and(|before| numbers.len() > 3 || !follows(numbered, before)) {
            "expected `x y`, perhaps after a number that counts up; a header with x and y settles it".into()
        } else {
            numbered = before.or(numbered);
            points.push(point);
            continue;
        };
        return Err(lines.fault(fault));
    }
    match count {
        _ if points.is_empty() => Err(lines.fault("the file has no points")),
        Some((line, count)) if count != points.len() as f64 => Err(lines.fault_at(
            line,
            format!("this line counts {count} cities, but the file has {}", points.len()),
        )),
        _ => Map::of_points(named.unwrap_or(Columns::LAST_TWO).metric, points)
            .map_err(|cause| lines.fault(cause)),
    }
}

/// Whether a city's number, or its having none, fits that of the city before it.
fn follows(last: Option<Option<f64>>, number: Option<f64>) -> bool {
    number.is_none_or(|number| number.fract() == 0.0)
        && last.is_none_or(|last| {
            last.is_some() == number.is_some() && (last < number || last.is_none())
        })
}
