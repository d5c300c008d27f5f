//! Reads Reinelt's TSPLIB format, strictly.

use super::map::{MAX_CITIES, Map, Metric, Point};
use crate::text::{Lines, parse, quoted, words};
use crate::{Cost, Result};

/// The most cities of a matrix, which takes eight bytes for each pair.
const MAX_MATRIX: usize = 20_000;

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
    points: Vec<Point>,
    matrix: Option<Vec<Cost>>,
}

/// Reads one instance, and stops at its `EOF` or at the header of the next.
pub(super) fn read(lines: &mut Lines) -> Result<Map> {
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
        } else if file.has_data() && key != "DISPLAY_DATA_TYPE" {
            lines.put_back();
            break;
        } else {
            file.set(&key, &value).map_err(|cause| lines.fault(cause))?;
        }
    }
    let map = match (file.metric, file.size.zip(file.matrix)) {
        (Some(Metric::Matrix), Some((size, matrix))) => Map::of_matrix(size, matrix, file.points),
        (Some(Metric::Matrix), None) => Err("the file has no EDGE_WEIGHT_SECTION".into()),
        _ if file.points.is_empty() => Err("the file has no NODE_COORD_SECTION".into()),
        (Some(metric), _) => Map::of_points(metric, file.points),
        (None, _) => Err("the file has no EDGE_WEIGHT_TYPE, such as EUC_2D".into()),
    };
    map.map_err(|cause| lines.fault(cause))
}

impl Sections {
    fn has_data(&self) -> bool {
        self.matrix.is_some() || (!self.points.is_empty() && self.metric != Some(Metric::Matrix))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let shown = quoted(value.as_bytes());
        let is_repeat = match key {
            "TYPE" if value != "TSP" => {
                let kind = match value {
                    "ATSP" => ", which is asymmetric",
                    "CVRP" => ", which is vehicle routing",
                    _ => "",
                };
                return Err(format!("TYPE is {shown}{kind}; only the symmetric TSP is read"));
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
            "DISPLAY_DATA_SECTION" => self.points = read_points(size, lines)?,
            "NODE_COORD_SECTION" if self.points.is_empty() => {
                self.points = read_points(size, lines)?
            }
            "EDGE_WEIGHT_SECTION" if is_matrix && self.matrix.is_none() => {
                self.matrix = Some(read_matrix(size, &self.format, lines)?);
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

fn read_points(size: usize, lines: &mut Lines) -> Result<Vec<Point>> {
    let (mut points, mut numbers) = (Vec::new(), foldhash::HashSet::default());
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
        if !numbers.insert(number) {
            return Err(lines.fault(format!("city {number} is listed twice")));
        }
        points.push([x, y]);
    }
    Ok(points)
}

fn read_matrix(size: usize, format: &str, lines: &mut Lines) -> Result<Vec<Cost>> {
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
            let length = parse::<f64>(word).filter(|length| length.fract() == 0.0);
            let length = length
                .ok_or_else(|| lines.fault(format!("{} is not a whole distance", quoted(word))))?;
            let (row, column) = (entries.len() / size, entries.len() % size);
            if lower
                && upper
                && column < row
                && row < size
                && entries[column * size + row] != length as Cost
            {
                let (a, b) = (column + 1, row + 1);
                return Err(
                    lines.fault(format!("the matrix is asymmetric, between cities {a} and {b}"))
                );
            }
            entries.push(length as Cost);
        }
    }
    if entries.len() != expected {
        let found = entries.len();
        return Err(lines.fault(format!(
            "{size} cities have {expected} distances in {format}, but the file has {found}"
        )));
    }
    let mut matrix = vec![0; size * size];
    let cells = (0..size).flat_map(|row| columns(row).map(move |column| (row, column)));
    for ((row, column), length) in cells.zip(entries).filter(|((row, column), _)| row != column) {
        (matrix[row * size + column], matrix[column * size + row]) = (length, length);
    }
    Ok(matrix)
}
