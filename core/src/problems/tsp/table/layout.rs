//! What the lines above the stops, and the user's options, say of the columns.

use super::header::{Coordinates, headings};
use super::row::Row;
use super::rows::Rows;
use super::stops::no_point;
use crate::Result;
use crate::problems::tsp::{Columns, Distance, Reading};
use crate::text::quoted;

pub(super) struct Layout {
    /// Where the coordinates are, and in how many cells. Otherwise they are a row's last numbers.
    pub columns: Option<(Coordinates, usize)>,
    pub headings: Vec<String>,
    pub distance: Option<Distance>,
    /// Whether the user chose the columns by their positions.
    pub is_by_position: bool,
}

impl Layout {
    /// That of the stops under the rows at the `top`, and their header's text, which may be empty.
    pub fn of(rows: &mut Rows, top: &[Row], reading: &Reading) -> Result<(Self, Vec<u8>)> {
        let numbered_header = is_pandas_header(rows).then(|| rows.ahead.pop_front()).flatten();
        let first = rows.ahead[0].clone();
        let names_columns = |row: &Row| {
            let is_by_name = reading.columns.as_ref().is_some_and(Columns::has_names);
            coordinates(&headings(row), &first, reading)
                .is_some_and(|found| found.named.is_some() || is_by_name)
        };
        // A comment that only mentions the coordinates does not fit the rows.
        let fits = |row: &Row| !row.is_comment() || headings(row).len() <= first.width();
        let named = top.iter().rposition(|row| names_columns(row) && fits(row));
        let header =
            named.or_else(|| top.iter().rposition(|row| !row.is_comment() || names_columns(row)));

        // Above a header anything is a title. From there on, nothing that might be a stop is passed over.
        let is_header = |row: &Row| {
            !row.is_comment() && !row.has_figure() && row.width() + 1 >= first.width().max(3)
        };
        let start = named.or_else(|| top.iter().rposition(is_header)).map_or(0, |nth| nth + 1);
        for row in top[start..].iter().rev() {
            if row.is_comment() {
                rows.ahead.push_front(row.clone());
            } else if named.is_some() || is_broken_stop(row, &first) {
                return Err(rows.fault(row.line, no_point(row)));
            }
        }

        let header = header.map(|nth| top[nth].clone()).unwrap_or_default();
        let own = headings(&header);
        let is_fit = named.is_some() || own.len() == first.numbers.len();
        let found = coordinates(if is_fit { &own } else { &[] }, &first, reading);
        let width = if is_fit { own.len() } else { first.numbers.len() };
        let shown = || if is_fit { numbered(&own) } else { numbered(&headings(&first)) };
        if found.is_some_and(|found| found.has_rivals) {
            let cause = format!(
                "several columns could be the coordinates, among {}; choose with --columns A,B",
                shown()
            );
            return Err(rows.fault(header.line, cause));
        } else if let Some(columns) = &reading.columns
            && found.is_none_or(|found| found.columns.iter().any(|&column| column >= width))
        {
            let cause = format!(
                "--columns {columns} does not name two of the columns, which are {}",
                shown()
            );
            return Err(rows.fault(first.line, cause));
        }
        let header =
            numbered_header.or((is_fit || own.len() > 1 && !header.is_spaced()).then_some(header));
        let is_by_position = reading.columns.as_ref().is_some_and(|columns| !columns.has_names());
        let columns = found.map(|found| (found, width));
        Ok((
            Self { columns, headings: own, distance: reading.distance, is_by_position },
            header.unwrap_or_default().text,
        ))
    }
}

/// Whether a line above the first stop could be a stop that lacks a coordinate, rather than a title.
fn is_broken_stop(row: &Row, first: &Row) -> bool {
    let is_alike = row.separator == first.separator && (!row.is_spaced() || first.is_text(0));
    row.begins_figure(0) || is_alike && row.has_figure()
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
pub(super) fn numbered(cells: &[String]) -> String {
    const MOST: usize = 12;
    let each =
        (1..=MOST).zip(cells).map(|(nth, cell)| format!("{nth} {}", quoted(cell.as_bytes())));
    each.chain((cells.len() > MOST).then(|| "…".into())).collect::<Vec<_>>().join(", ")
}
