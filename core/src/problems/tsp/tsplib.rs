//! Reads Reinelt's TSPLIB format, strictly.

use super::listing::Listing;
use super::map::{Bounds, MAX_CITIES, Map, Metric, Point};
use super::matrix::{MAX_MATRIX, Matrix};
use super::{Distance, Reading, table};
use crate::Result;
use crate::text::{Lines, parse, quoted, words};

const KEYWORDS: [&str; 12] = [
    "NAME",
    "TYPE",
    "COMMENT",
    "DIMENSION",
    "CAPACITY",
    "EDGE_WEIGHT_TYPE",
    "EDGE_WEIGHT_FORMAT",
    "EDGE_DATA_FORMAT",
    "NODE_COORD_TYPE",
    "DISPLAY_DATA_TYPE",
    "EOF",
    // What `cat` makes of a last line with no ending.
    "EOFNAME",
];

/// A line's keyword and the first word of its value, in capitals, if it starts with a keyword.
fn entry(line: &[u8]) -> Option<(String, String)> {
    let words = line.split(|byte| *byte == b':' || byte.is_ascii_whitespace());
    let mut words = words
        .filter(|word| !word.is_empty())
        .map(|word| String::from_utf8_lossy(word).to_uppercase());
    let key = line.first()?.is_ascii_alphabetic().then(|| words.next())??;
    (KEYWORDS.contains(&&*key) || key.ends_with("_SECTION"))
        .then(|| (key, words.next().unwrap_or_default()))
}

/// Whether a line could be in no other kind of file.
pub(super) fn is_telltale(line: &[u8]) -> bool {
    entry(line)
        .is_some_and(|(key, value)| key.contains('_') || (key == "TYPE" && value.ends_with("TSP")))
}

pub(super) fn is_header(line: &[u8]) -> bool {
    is_telltale(line) || (line.contains(&b':') && entry(line).is_some())
}

#[derive(Default)]
struct Sections {
    size: Option<usize>,
    metric: Option<Metric>,
    format: String,
    is_symmetric: bool,
    points: Vec<Point>,
    numbers: Vec<u64>,
    matrix: Option<Matrix>,
}

/// Passes over any notes after an instance, and says whether it has come to a line of another.
pub(super) fn find_next(lines: &mut Lines) -> Result<bool> {
    while lines.advance()? {
        let is_size =
            |(key, value): (String, String)| key == "DIMENSION" && value.parse::<u64>().is_ok();
        if is_telltale(lines.text()) || entry(lines.text()).is_some_and(is_size) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Reads one instance, and stops at its `EOF` or at the header of the next.
pub(super) fn read(lines: &mut Lines, reading: &Reading) -> Result<(Map, Listing)> {
    let mut file = Sections::default();
    while lines.advance()? {
        let Some((key, value)) = entry(lines.text()) else {
            return Err(lines.fault(match file.size.filter(|_| file.has_data()) {
                Some(size) => format!(
                    "DIMENSION is {size}, but the file goes on with {}",
                    quoted(lines.text())
                ),
                None => format!("expected a TSPLIB keyword, found {}", quoted(lines.text())),
            }));
        };
        if key.starts_with("EOF") {
            break;
        } else if key.ends_with("_SECTION") {
            file.read_section(&key, lines)?;
        } else if file.has_data() && !["DISPLAY_DATA_TYPE", "COMMENT"].contains(&&*key) {
            lines.put_back();
            break;
        } else {
            file.set(&key, &value).map_err(|cause| lines.fault(cause))?;
        }
    }
    let mut numbers = std::mem::take(&mut file.numbers);
    if numbers.iter().copied().eq(1..=numbers.len() as u64) {
        numbers = Vec::new();
    }
    Ok((file.map(reading).map_err(|cause| lines.fault(cause))?, Listing::Nodes(numbers)))
}

/// Whether points are typically so close that whole distances would say nothing of them.
fn are_lost_in_rounding(points: &[Point]) -> bool {
    let Bounds { low, high } = Bounds::of(points.iter().copied());
    let span = libm::hypot(high[0] - low[0], high[1] - low[1]);
    span > 0.0
        && span * span < points.len() as f64
        && points.as_flattened().iter().any(|coordinate| coordinate.fract() != 0.0)
}

impl Sections {
    fn map(self, reading: &Reading) -> Result<Map, String> {
        let metric = match (self.metric, reading.distance) {
            _ if reading.columns.is_some() => Err("--columns does not apply to a TSPLIB file"),
            (Some(Metric::Matrix | Metric::Geo), Some(_)) => {
                Err("--distance does not apply to EXPLICIT or GEO distances")
            }
            (Some(Metric::Matrix), None) => {
                let matrix = self.matrix.ok_or("the file has no EDGE_WEIGHT_SECTION")?;
                return Ok(Map::of_matrix(matrix, self.points));
            }
            _ if self.points.is_empty() => Err("the file has no NODE_COORD_SECTION"),
            (_, Some(Distance::Plane)) => Ok(Metric::Plane),
            (_, Some(Distance::Sphere)) => Ok(table::on_sphere(&self.points)?),
            (Some(metric), None) if metric != Metric::Geo && are_lost_in_rounding(&self.points) => {
                Err(
                    "the cities are so close that TSPLIB's whole distances would round to 0 or 1; --distance plane reads them as plain points, and --distance sphere as degrees",
                )
            }
            (metric, None) => metric.ok_or("the file has no EDGE_WEIGHT_TYPE, such as EUC_2D"),
        };
        Map::of_points(metric?, self.points)
    }

    fn has_data(&self) -> bool {
        self.matrix.is_some() || (!self.points.is_empty() && self.metric != Some(Metric::Matrix))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let shown = quoted(value.as_bytes());
        let is_repeat = match key {
            "TYPE" if value == "TSP" || value == "ATSP" => {
                self.is_symmetric = value == "TSP";
                false
            }
            "TYPE" => {
                let kind = if value == "CVRP" { ", which is vehicle routing" } else { "" };
                return Err(format!("TYPE is {shown}{kind}; only TSP and ATSP are read"));
            }
            "DIMENSION" => {
                let size = value.parse().ok().filter(|size| (1..=MAX_CITIES).contains(size));
                let size = size.ok_or_else(|| {
                    format!("DIMENSION is {shown}, but must be 1 to {MAX_CITIES}")
                })?;
                self.size.replace(size).is_some_and(|old| old != size)
            }
            "EDGE_WEIGHT_TYPE" => {
                let metric = match value {
                    "EUC_2D" => Metric::Rounded,
                    "CEIL_2D" => Metric::Ceiling,
                    "ATT" => Metric::Att,
                    "GEO" => Metric::Geo,
                    "EXPLICIT" => Metric::Matrix,
                    _ => {
                        return Err(format!(
                            "{key} is {shown}; EUC_2D, CEIL_2D, ATT, GEO and EXPLICIT are read"
                        ));
                    }
                };
                self.metric.replace(metric).is_some_and(|old| old != metric)
            }
            "EDGE_WEIGHT_FORMAT" => {
                !["", value].contains(&&*std::mem::replace(&mut self.format, value.into()))
            }
            _ => false,
        };
        if is_repeat { Err(format!("this {key} contradicts an earlier one")) } else { Ok(()) }
    }

    fn read_section(&mut self, key: &str, lines: &mut Lines) -> Result {
        let size =
            self.size.ok_or_else(|| lines.fault(format!("DIMENSION must come before {key}")))?;
        let is_matrix = self.metric == Some(Metric::Matrix);
        match key {
            "DISPLAY_DATA_SECTION" if !is_matrix => drop(read_points(size, lines)?),
            "DISPLAY_DATA_SECTION" => (self.points, self.numbers) = read_points(size, lines)?,
            "NODE_COORD_SECTION" if self.points.is_empty() => {
                (self.points, self.numbers) = read_points(size, lines)?
            }
            "EDGE_WEIGHT_SECTION" if is_matrix && self.matrix.is_none() => {
                let entries = read_matrix(size, &self.format, lines)?;
                let matrix = Matrix::new(size, entries).map_err(|cause| lines.fault(cause))?;
                if let Some((a, b)) = (self.is_symmetric && matrix.is_directed)
                    .then(|| matrix.first_one_way())
                    .flatten()
                {
                    return Err(lines.fault(format!(
                        "the matrix is asymmetric, between cities {a} and {b}, so TYPE must be ATSP"
                    )));
                }
                self.matrix = Some(matrix);
            }
            "FIXED_EDGES_SECTION" => {
                return Err(lines.fault("tours with fixed edges are not supported"));
            }
            _ => {
                return Err(lines.fault(format!("{} does not belong here", quoted(key.as_bytes()))));
            }
        }
        Ok(())
    }
}

/// The cities' points, and their numbers.
fn read_points(size: usize, lines: &mut Lines) -> Result<(Vec<Point>, Vec<u64>)> {
    let (mut points, mut numbers, mut seen) =
        (Vec::new(), Vec::new(), foldhash::HashSet::default());
    while points.len() < size {
        if !lines.advance()? || entry(lines.text()).is_some() {
            return Err(lines
                .fault(format!("DIMENSION is {size}, but the file has {} cities", points.len())));
        }
        let mut words = words(lines.text());
        let number = words.next().and_then(parse::<u64>);
        let [x, y] =
            [(); 2].map(|()| words.next().and_then(parse::<f64>).filter(|x| x.is_finite()));
        let (Some(number), Some(x), Some(y), None) = (number, x, y, words.next()) else {
            let found = quoted(lines.text());
            return Err(lines.fault(format!(
                "expected a city's number and two finite coordinates, found {found}"
            )));
        };
        if !seen.insert(number) {
            return Err(lines.fault(format!("city {number} is listed twice")));
        }
        points.push([x, y]);
        numbers.push(number);
    }
    Ok((points, numbers))
}

fn read_matrix(size: usize, format: &str, lines: &mut Lines) -> Result<Vec<f64>> {
    // A symmetric matrix's upper triangle by columns is its lower one by rows.
    let (lower, diagonal, upper) = match format {
        "FULL_MATRIX" => (true, true, true),
        "LOWER_ROW" | "UPPER_COL" => (true, false, false),
        "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => (true, true, false),
        "UPPER_ROW" | "LOWER_COL" => (false, false, true),
        "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => (false, true, true),
        _ => {
            return Err(lines
                .fault("expected an EDGE_WEIGHT_FORMAT above, such as FULL_MATRIX or UPPER_ROW"));
        }
    };
    if size > MAX_MATRIX {
        return Err(
            lines.fault(format!("DIMENSION is {size}, but a matrix may have {MAX_MATRIX} cities"))
        );
    }
    let columns = |row: usize| {
        let first = if lower { 0 } else { row + usize::from(!diagonal) };
        first..if upper { size } else { row + usize::from(diagonal) }
    };
    let expected: usize = (0..size).map(|row| columns(row).len()).sum();
    let mut entries = Vec::new();
    while entries.len() < expected && lines.advance()? && entry(lines.text()).is_none() {
        for word in words(lines.text()) {
            let length = parse::<f64>(word).filter(|length| length.is_finite());
            entries.push(
                length.ok_or_else(|| lines.fault(format!("{} is not a distance", quoted(word))))?,
            );
        }
    }
    if entries.len() != expected {
        let found = entries.len();
        return Err(lines.fault(format!(
            "{size} cities have {expected} distances in {format}, but the file has {found}"
        )));
    }
    if lower && upper {
        return Ok(entries);
    }
    let mut matrix = vec![0.0; size * size];
    let cells = (0..size).flat_map(|row| columns(row).map(move |column| (row, column)));
    for ((row, column), length) in cells.zip(entries) {
        (matrix[row * size + column], matrix[column * size + row]) = (length, length);
    }
    Ok(matrix)
}
