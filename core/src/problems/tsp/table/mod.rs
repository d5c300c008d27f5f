//! Reads a table of stops, or of the distances between them. What could be meant in two ways is refused.

mod header;
mod marks;
mod matrix;
mod rows;
mod stops;

pub(super) use header::is_telltale;
pub(super) use stops::on_sphere;

use super::listing::{Listing, Texts};
use super::map::Map;
use super::{Columns, Reading};
use crate::Result;
use crate::text::{Lines, quoted};
use header::{Coordinates, headings};
use matrix::Square;
use rows::{Row, Rows};
use stops::{Layout, no_point};

/// Reads the rest of the file. The rows' text is kept only if it `is_for_answers`.
pub(super) fn read(
    lines: &mut Lines,
    reading: &Reading,
    is_for_answers: bool,
) -> Result<(Map, Listing)> {
    let mut rows = Rows::new(lines)?;
    let Some(start) = first_data(&rows) else {
        let broken = rows.ahead.iter().find(|row| !row.is_comment() && has_digits(row));
        let last = rows.ahead.back().map_or(1, |row| row.line);
        return Err(broken.map_or(rows.fault(last, "the file has no points"), |row| {
            rows.fault(row.line, no_point(row))
        }));
    };
    let mut top: Vec<_> = rows.ahead.drain(..start).collect();
    let is_count = |row: &Row| row.width() == 1 && row.number(0).is_some();
    let count = top.iter().position(is_count).map(|nth| top.remove(nth));

    let (map, listing) = match square(&rows, &top, reading)? {
        Some(square) => square.read(&mut rows, top.iter().rfind(|row| !row.is_comment()))?,
        None => {
            let (layout, header) = layout(&mut rows, top, reading)?;
            layout.read(&mut rows, is_for_answers.then(|| Texts::under(&header.text)))?
        }
    };
    match count.and_then(|row| Some((row.line, row.number(0)?))) {
        Some((line, count)) if count != map.size as f64 => Err(rows.fault(
            line,
            format!("this line counts {count} cities, but the file has {}", map.size),
        )),
        _ => Ok((map, listing)),
    }
}

/// The first row with two numbers. Above a header, a line with none of the table's separators is a title.
fn first_data(rows: &Rows) -> Option<usize> {
    let is_title = |row: &Row| row.is_spaced() && !rows.is_spaced();
    let sure = rows.ahead.iter().position(|row| row.is_data() && !is_title(row))?;
    let header = rows
        .ahead
        .range(..sure)
        .rposition(|row| !row.is_comment() && !row.is_data() && !is_title(row));
    (header.unwrap_or(0)..=sure).find(|&nth| rows.ahead[nth].is_data())
}

/// Whether a cell begins as a number does.
fn has_digits(row: &Row) -> bool {
    let begins = |cell: String| {
        cell.trim_start_matches(['-', '+', '.', '(', '#']).starts_with(char::is_numeric)
    };
    (0..row.width()).any(|column| begins(row.cell(column)))
}

/// The matrix that the rows are, if they are one.
fn square(rows: &Rows, top: &[Row], reading: &Reading) -> Result<Option<Square>> {
    let data: Vec<_> = rows.ahead.iter().filter(|row| !row.is_comment()).collect();
    let Some(square) = Square::find(&data).filter(|_| reading.columns.is_none()) else {
        return Ok(None);
    };
    let is_headed =
        top.last().is_some_and(|row| Coordinates::named(&headings(row), &|_| true, None).is_some());
    let cause = if is_headed && !square.is_whole {
        return Ok(None);
    } else if is_headed && square.size == 3 && square.margin == 0 {
        "this could be a matrix or three stops; name a matrix's stops down its side, or choose the coordinates with --columns A,B"
    } else if reading.distance.is_some() {
        "--distance does not apply to a matrix"
    } else {
        return Ok(Some(square));
    };
    Err(rows.fault(data[0].line, cause))
}

/// pandas heads its columns `0,1`, and writes every float with a point.
fn is_pandas_header(rows: &Rows) -> bool {
    let row = &rows.ahead[0];
    let index = usize::from(row.is_empty(0));
    let is_float = |row: &Row| (0..row.width()).all(|column| row.has_mark(column, b'.'));
    (index..row.width()).all(|column| row.cell(column) == (column - index).to_string())
        && row.separator == b','
        && rows.ahead.len() > 1
        && (index == 1 || rows.ahead.range(1..).all(is_float))
}

/// How the stops are laid out, and their header, which is empty if they have none.
fn layout(rows: &mut Rows, top: Vec<Row>, reading: &Reading) -> Result<(Layout, Row)> {
    let numbered_header = is_pandas_header(rows).then(|| rows.ahead.pop_front()).flatten();
    let first = &rows.ahead[0];
    let is_named = |row: &Row| {
        coordinates(&headings(row), first, reading).is_some_and(|found| {
            found.named.is_some() || reading.columns.as_ref().is_some_and(Columns::has_names)
        })
    };
    // A comment that only mentions the coordinates does not fit the rows.
    let fits = |row: &Row| !row.is_comment() || headings(row).len() <= first.width();
    let named = top.iter().rposition(|row| is_named(row) && fits(row));
    let header = named.or_else(|| top.iter().rposition(|row| !row.is_comment() || is_named(row)));

    // No row that might be a stop is passed over.
    let is_like_first = |row: &Row| {
        row.number(0).is_some()
            || first.is_text(0)
            || !row.is_text(0)
            || row.separator == first.separator && row.width() > 1 && !row.is_spaced()
    };
    let is_broken = |row: &&Row| {
        !row.is_comment()
            && (named.is_some()
                || has_digits(row)
                    && (is_like_first(row) || row.cell(0).starts_with(char::is_numeric)))
    };
    let below = &top[named.map_or(0, |nth| nth + 1)..];
    if let Some(row) = below.iter().find(is_broken) {
        return Err(rows.fault(row.line, no_point(row)));
    }
    let comments: Vec<_> = below.iter().filter(|row| row.is_comment()).cloned().collect();

    let header = header.map(|nth| top[nth].clone()).unwrap_or_default();
    let headings = headings(&header);
    let is_fit = named.is_some() || headings.len() == first.numbers.len();
    let found = coordinates(if is_fit { &headings } else { &[] }, first, reading);
    let cells = || if is_fit { numbered(&headings) } else { numbered(&self::headings(first)) };
    let width = if named.is_some() { headings.len() } else { first.numbers.len() };
    match (found, &reading.columns) {
        (Some(found), _) if found.has_rivals => {
            let cause = format!(
                "several columns could be the coordinates, among {}; choose with --columns A,B",
                cells()
            );
            return Err(rows.fault(header.line, cause));
        }
        (Some(found), _) if found.columns.iter().all(|&column| column < width) => {}
        (_, Some(columns)) => {
            let cause = format!(
                "--columns {columns} does not name two of the columns, which are {}",
                cells()
            );
            return Err(rows.fault(first.line, cause));
        }
        _ => {}
    }
    let is_header = is_fit || headings.len() > 1 && !header.is_spaced();
    comments.into_iter().rev().for_each(|row| rows.ahead.push_front(row));
    let layout =
        Layout { columns: found.map(|found| (found, width)), headings, distance: reading.distance };
    Ok((layout, numbered_header.or(is_header.then_some(header)).unwrap_or_default()))
}

/// The columns that the user chose, or else those that the headings name.
fn coordinates(headings: &[String], first: &Row, reading: &Reading) -> Option<Coordinates> {
    match &reading.columns {
        Some(columns) => Some(Coordinates::chosen(columns.find(headings)?, headings)),
        None => Coordinates::named(
            headings,
            &|column| first.width() != headings.len() || first.number(column).is_some(),
            reading.distance,
        ),
    }
}

/// Cells with their positions, for a message.
fn numbered(cells: &[String]) -> String {
    const MOST: usize = 12;
    let each =
        (1..=MOST).zip(cells).map(|(nth, cell)| format!("{nth} {}", quoted(cell.as_bytes())));
    each.chain((cells.len() > MOST).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}
