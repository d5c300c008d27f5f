//! Reads a table of stops, or of the distances between them. What could be meant in two ways is refused.

mod feed;
mod header;
mod layout;
mod marks;
mod matrix;
mod row;
mod rows;
mod stops;

pub(super) use header::is_telltale;
pub(super) use stops::on_sphere;

use super::Reading;
use super::listing::{Listing, Texts};
use super::map::Map;
use crate::Result;
use crate::text::Lines;
use header::{Coordinates, headings};
use layout::Layout;
use matrix::Square;
use row::Row;
use rows::Rows;
use stops::no_point;

/// Reads the rest of the file. The rows' text is kept only if it `is_for_answers`.
pub(super) fn read(
    lines: &mut Lines,
    reading: &Reading,
    is_for_answers: bool,
) -> Result<(Map, Listing)> {
    let mut rows = Rows::new(lines)?;
    let Some(start) = first_data(&rows) else {
        let has_digit = |row: &Row| row.text.iter().any(u8::is_ascii_digit);
        let broken = rows.ahead.iter().find(|row| !row.is_comment() && has_digit(row));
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
            let (layout, header) = Layout::of(&mut rows, &top, reading)?;
            layout.read(&mut rows, is_for_answers.then(|| Texts::under(&header)))?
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
