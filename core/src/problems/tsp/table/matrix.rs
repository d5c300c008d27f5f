//! A table of the distances from each row's stop to each column's.

use super::marks::Marks;
use super::row::Row;
use super::rows::{HEAD, Rows};
use crate::Result;
use crate::problems::tsp::listing::Listing;
use crate::problems::tsp::map::Map;
use crate::problems::tsp::matrix::{MAX_MATRIX, Matrix};
use crate::text::quoted;

/// Where the distances are among the rows of data.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub size: usize,
    /// Whether the first row has the stops' numbers.
    has_labels: bool,
    /// The cells before a row's distances.
    pub margin: usize,
    /// Whether it has as many rows as columns, as far as the first rows tell.
    pub is_whole: bool,
}

/// Where a row's distances begin. A name that spaces part may take any number of cells.
fn start(row: &Row, size: usize, margin: usize) -> usize {
    let is_named = row.is_spaced() && margin > 0 && row.is_text(0);
    if is_named { row.numbers.len().saturating_sub(size).max(1) } else { margin }
}

fn is_nothing(row: &Row, column: usize) -> bool {
    row.number(column).map_or_else(
        || {
            ["", "-", "–", "—", "x", "na", "nan", "inf"]
                .contains(&&*row.cell(column).to_lowercase())
        },
        |number| number == 0.0,
    )
}

impl Square {
    /// The way to read the first rows so that they have 0 or nothing on their diagonal, if there is one.
    pub fn find(data: &[&Row]) -> Option<Self> {
        let fit = |has_labels: bool, margin: usize| {
            let rows = data.get(usize::from(has_labels)..)?;
            let size = rows.first()?.width().checked_sub(margin).filter(|&size| size >= 3)?;
            let mut diagonal = rows.iter().take(size).enumerate();
            let is_whole = rows.len() == size || data.len() >= HEAD && rows.len() < size;
            // Three columns of numbers might be stops, but no more could be.
            let is_likely = is_whole || size > 3 && rows.len() >= 3 && size + 1 >= rows.len();
            (is_likely
                && (!has_labels || are_labels(data[0], rows, size, margin))
                && diagonal.all(|(nth, row)| is_nothing(row, start(row, size, margin) + nth)))
            .then_some(Self { size, has_labels, margin, is_whole })
        };
        let fits =
            [true, false].into_iter().flat_map(|top| (0..8).filter_map(move |side| fit(top, side)));
        fits.min_by_key(|square| !square.is_whole)
    }

    /// `above` is the line above the rows of data, which may have the stops' names.
    pub fn read(self, rows: &mut Rows, above: Option<&Row>) -> Result<(Map, Listing)> {
        let (size, mut row, mut marks) = (self.size, Row::default(), Marks::default());
        let (mut entries, mut names, mut last_line) = (Vec::new(), Vec::new(), 1);
        let mut top = above.cloned().unwrap_or_default();
        if self.has_labels {
            rows.next(&mut top)?;
        }
        while rows.next(&mut row)? {
            if row.is_comment()
                && !(row.numbers.len() > size && self.margin > 0 && row.number(size).is_some())
            {
                continue;
            }
            last_line = row.line;
            self.add(&row, names.len(), &mut entries, &mut marks)
                .map_err(|cause| rows.fault(row.line, cause))?;
            names.push(row.words(0..start(&row, size, self.margin)));
        }
        if names.len() < size {
            let cause = format!("the matrix has {size} columns, but only {} rows", names.len());
            return Err(rows.fault(last_line, cause));
        } else if let Some((line, cause)) = marks.doubt() {
            return Err(rows.fault(line, cause));
        }
        let is_blank = |is_below: bool| {
            let mut pairs = (0..size).flat_map(|a| {
                (0..a).map(move |b| if is_below { a * size + b } else { b * size + a })
            });
            pairs.all(|place| entries[place] == 0.0)
        };
        if is_blank(true) != is_blank(false) {
            let cause = "one triangle of the matrix is all 0; fill in the distances both ways";
            return Err(rows.fault(last_line, cause));
        }
        if let Some(corner) = top.width().checked_sub(size).filter(|&corner| corner <= self.margin)
        {
            let headings = (corner..corner + size).map(|column| top.cell(column));
            // Down the side there may be only a spreadsheet's index.
            if names.iter().all(|name| name.is_empty() || name.parse::<u64>().is_ok()) {
                names = headings.collect();
            }
        }
        if names.iter().any(String::is_empty) {
            names.clear();
        }
        let matrix = Matrix::new(size, entries).map_err(|cause| rows.fault(last_line, cause))?;
        Ok((Map::of_matrix(matrix, Vec::new()), Listing::Names(names)))
    }

    fn add(
        self,
        row: &Row,
        nth: usize,
        entries: &mut Vec<f64>,
        marks: &mut Marks,
    ) -> Result<(), String> {
        let (size, start) = (self.size, start(row, self.size, self.margin));
        if size > MAX_MATRIX {
            return Err(format!("the matrix has {size} columns, but may have {MAX_MATRIX}"));
        } else if nth == size {
            return Err(format!("the matrix has {size} columns, so this row is one too many"));
        } else if row.width() > start + size {
            return Err(format!("this row has more than the {size} distances of the first"));
        }
        for column in start..start + size {
            let found = || match &*row.cell(column) {
                "" => "nothing".into(),
                cell => quoted(cell.as_bytes()),
            };
            entries.push(match (column == start + nth, row.number(column)) {
                (true, _) if is_nothing(row, column) => 0.0,
                (true, _) => return Err(format!("expected 0 on the diagonal, found {}", found())),
                (false, Some(length)) if length >= 0.0 => {
                    marks.note(row, column);
                    length
                }
                (false, _) => {
                    let (from, to) = (nth + 1, column - start + 1);
                    return Err(format!(
                        "expected the distance from stop {from} to stop {to}, found {}",
                        found()
                    ));
                }
            });
        }
        Ok(())
    }
}

/// Whether a row of numbers labels the columns below it, by counting them or as the side labels the rows.
fn are_labels(top: &Row, rows: &[&Row], size: usize, margin: usize) -> bool {
    let Some(corner) = top.width().checked_sub(size).filter(|&corner| corner <= margin) else {
        return false;
    };
    let labels = || (corner..top.width()).map(|column| top.number(column));
    let counts = labels()
        .eq((0..size).map(|nth| top.number(corner).map(|first| first.trunc() + nth as f64)));
    let Some(side) = margin.checked_sub(1) else { return counts };
    // A symmetric matrix's own first row is like its first column too.
    let is_data = corner == margin && top.number(side).is_some();
    let could_be_data = corner == margin && top.cell(side) == rows[0].cell(margin);
    let is_like_side =
        labels().zip(rows).all(|(label, row)| label.is_some() && label == row.number(side));
    !is_data && (counts || is_like_side && !could_be_data)
}
