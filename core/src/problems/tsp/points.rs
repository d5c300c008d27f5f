//! Reads plain points: `x y` a line, perhaps after a number or a name, under a count or a header.

use super::map::{MAX_CITIES, Map, Metric, Point};
use crate::Result;
use crate::text::{Lines, quoted};

/// The strongest separator that a row has, so that a name may have spaces in it. Beside any other, a
/// comma within a number is a decimal point.
fn separator(row: &str) -> char {
    let decimals = row
        .split(' ')
        .filter(|word| word.trim_matches(',').contains(',') && number(word).is_some());
    let is_used = |&separator: &char| {
        row.contains(separator) && (separator != ',' || decimals.clone().count() < 2)
    };
    ['\t', ';', '|', ','].into_iter().find(is_used).unwrap_or(' ')
}

fn cells(row: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let cells = row.split(|c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let cells =
        cells.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c)));
    let mut cells: Vec<_> = cells.filter(|cell| separator != ' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().or_else(|_| cell.replacen(',', ".", 1).replacen('−', "-", 1).parse()).ok()
}

/// A line that names the coordinates, and so says how to read every row.
#[derive(Clone, Copy)]
struct Header {
    separator: char,
    columns: [usize; 2],
    width: usize,
    metric: Metric,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        let (line, separator) = (line.trim_start_matches(['#', ' ']), separator(line));
        let cells = cells(line, separator);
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
        (first != second).then_some(Self {
            separator,
            columns: [first, second],
            width: cells.len(),
            metric,
        })
    }

    /// A name of several words, or an index with no heading, makes a row longer than its header. The
    /// coordinates can then be found only if they are at one end.
    fn point(self, row: &str) -> Option<Point> {
        let cells = cells(
            row,
            if self.separator == ' ' && !row.contains(' ') {
                separator(row)
            } else {
                self.separator
            },
        );
        let [first, second] = self.columns;
        let shift = match cells.len().saturating_sub(self.width) {
            extra if first.max(second) + 1 == self.width => extra,
            extra if extra == 0 || first.min(second) == 0 => 0,
            _ => return None,
        };
        number(cells.get(first + shift)?).zip(number(cells.get(second + shift)?)).map(Point::from)
    }
}

/// A row with no header above it, which ends with its point.
struct Row {
    point: Point,
    has_name: bool,
    /// Any further numbers before the point.
    before: Vec<f64>,
}

impl Row {
    fn of(row: &str) -> Option<Self> {
        let mut words = Vec::new();
        for cell in cells(row, separator(row)) {
            // Accountants write a negative number in brackets, so those must stay.
            let is_padding = |c: char| {
                c.is_whitespace()
                    || ("([{:)]}".contains(c) && !(cell.starts_with('(') && cell.ends_with(')')))
            };
            words.extend(cell.split(is_padding).filter(|word| !word.is_empty()));
        }
        let mut before: Vec<_> = words.iter().rev().map_while(|word| number(word)).collect();
        let has_name = before.len() < words.len();
        let [y, x] = *before.first_chunk()?;
        Some(Self { point: [x, y], has_name, before: before.split_off(2) })
    }
}

#[derive(Default)]
struct Points {
    points: Vec<Point>,
    header: Option<Header>,
    /// The line that counts the cities, and its count.
    count: Option<(u64, f64)>,
    last: Option<Row>,
    /// The first line whose extra number does not count up, and might be a third coordinate or a weight.
    doubtful_line: Option<u64>,
    /// Whether a named row had no extra number, so that those of the others are part of their names.
    has_plain_name: bool,
}

const ADVICE: &str = "expected `x y`, perhaps after a name or a number that counts up; a header with x and y settles it";

impl Points {
    fn add(&mut self, line: u64, text: &str) -> Result<(), String> {
        let uncommented = text.split(" #").next().unwrap_or(text);
        let is_first = self.points.is_empty();
        let point = match self.header {
            _ if text.starts_with('#') || (is_first && text == ",0,1") => None,
            Some(header) => header.point(uncommented).or_else(|| header.point(text)),
            None => Row::of(uncommented)
                .or_else(|| Row::of(text))
                .map(|row| self.follow(line, row))
                .transpose()?,
        };
        let Some(point @ [x, y]) = point else {
            let is_top = is_first && self.header.is_none();
            let is_blank =
                text.starts_with('#') || text == "EOF" || !text.contains(char::is_alphanumeric);
            match number(text.trim_end_matches([',', ';'])) {
                Some(count) if is_first => self.count = Some((line, count)),
                _ if is_top
                    && !text.split('.').skip(1).any(|rest| rest.starts_with(char::is_numeric)) =>
                {
                    self.header = Header::of(text)
                }
                _ if is_blank => {}
                _ => return Err(format!("expected a point, found {}", quoted(text.as_bytes()))),
            }
            return Ok(());
        };
        if !(x.is_finite() && y.is_finite()) {
            return Err("the coordinates must be finite".into());
        } else if self.metric() == Metric::Sphere && (x.abs() > 90.0 || y.abs() > 360.0) {
            return Err(format!("latitude {x} and longitude {y} are not degrees on the Earth"));
        } else if self.points.len() == MAX_CITIES {
            return Err(format!("the file has over {MAX_CITIES} cities"));
        }
        self.points.push(point);
        Ok(())
    }

    /// Holds a row to the form of the one before it.
    fn follow(&mut self, line: u64, row: Row) -> Result<Point, String> {
        let last = self.last.as_ref().unwrap_or(&row);
        if row.has_name != last.has_name || (!row.has_name && row.before.len() != last.before.len())
        {
            return Err(format!("this row is not like the one above: {ADVICE}"));
        }
        let counts_up = match (&row.before[..], self.last.as_ref().map(|last| last.before.first()))
        {
            ([], _) => true,
            ([label], last) => label.fract() == 0.0 && last.flatten() < Some(label),
            _ => false,
        };
        self.doubtful_line = self.doubtful_line.or((!counts_up).then_some(line));
        self.has_plain_name |= row.has_name && row.before.is_empty();
        Ok(self.last.insert(row).point)
    }

    fn metric(&self) -> Metric {
        self.header.map_or(Metric::Plane, |header| header.metric)
    }
}

/// Reads the rest of the file.
pub(super) fn read(lines: &mut Lines) -> Result<Map> {
    let (mut file, mut is_under_zero_one) = (Points::default(), false);
    while lines.advance()? {
        let text = String::from_utf8_lossy(lines.text());
        // pandas' header is `0,1`, and it writes every float with a point.
        if is_under_zero_one && text.matches('.').count() == 2 {
            file = Points::default();
        }
        is_under_zero_one = file.points.is_empty() && text == "0,1";
        // A list of pairs may be on one line, perhaps after `NAME =`.
        let list = text.split_once('=').map_or(&*text, |(_, list)| list.trim_start());
        let added = if list.starts_with(['[', '(']) {
            let mut pairs =
                list.split([']', ')']).map(|pair| pair.trim_start_matches(['[', '(', ',', ' ']));
            pairs.try_for_each(|pair| file.add(lines.number(), pair))
        } else {
            file.add(lines.number(), &text)
        };
        added.map_err(|cause| lines.fault(cause))?;
    }
    match (file.points.len(), file.count, file.doubtful_line.filter(|_| !file.has_plain_name)) {
        (0, ..) => Err(lines.fault("the file has no points")),
        (.., Some(line)) => Err(lines.fault_at(line, ADVICE)),
        (found, Some((line, count)), _) if count != found as f64 => Err(lines
            .fault_at(line, format!("this line counts {count} cities, but the file has {found}"))),
        _ => Map::of_points(file.metric(), file.points).map_err(|cause| lines.fault(cause)),
    }
}
