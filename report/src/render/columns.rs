//! Cells of text, column by column, as text, Markdown and HTML all show them.

use super::numbers::{Form, Unit};
use crate::stats::Estimate;

pub const MISSING: &str = "-";

pub struct Sheet {
    pub caption: Option<String>,
    /// The style of each row, if the rows are algorithms.
    pub styles: Vec<usize>,
    /// What each row is of.
    pub names: Vec<Column>,
    /// Each figure, and then its interval if it has one.
    pub figures: Vec<Vec<Column>>,
}

impl Sheet {
    pub fn columns(&self) -> impl Iterator<Item = &Column> {
        self.names.iter().chain(self.figures.iter().flatten())
    }

    pub fn rows(&self) -> usize {
        self.names[0].cells.len()
    }
}

pub struct Column {
    /// A line break marks where a narrow heading should wrap.
    pub heading: String,
    /// That of its algorithm, if it is of one.
    pub style: Option<usize>,
    pub is_text: bool,
    pub cells: Vec<String>,
}

impl Column {
    pub fn of_text(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        Self { heading: heading.into(), style: None, is_text: true, cells: cells.collect() }
    }

    /// `None` if there is nothing in it.
    fn of_numbers(heading: &str, cells: Vec<Option<String>>) -> Option<Self> {
        let is_empty = cells.iter().all(Option::is_none);
        let cells = cells.into_iter().map(|cell| cell.unwrap_or(MISSING.into()));
        (!is_empty).then(|| Self { is_text: false, ..Self::of_text(heading, cells) })
    }
}

/// Makes the columns of some rows.
pub struct Columns<T> {
    pub rows: Vec<T>,
    pub figures: Vec<Vec<Column>>,
}

impl<T: Copy> Columns<T> {
    pub fn of(rows: impl Iterator<Item = T>) -> Self {
        Self { rows: rows.collect(), figures: Vec::new() }
    }

    pub fn any(&self, test: impl Fn(T) -> bool) -> bool {
        self.rows.iter().copied().any(test)
    }

    pub fn estimate(&mut self, heading: &str, unit: Unit, of: impl Fn(T) -> Estimate) {
        let estimates = self.rows.iter().map(|&row| of(row));
        let (values, intervals): (Vec<_>, Vec<_>) =
            estimates.map(|it| (it.value, it.ends())).unzip();
        let ends: Vec<_> =
            intervals.iter().flatten().flat_map(|&(low, high)| [low, high]).collect();
        let form = Form::fit(unit, &Vec::from_iter(values.iter().copied().flatten()), &ends);
        let values = Column::of_numbers(
            heading,
            values.iter().map(|it| it.map(|it| form.value(it))).collect(),
        );
        let intervals = Column::of_numbers("95%\ninterval", form.intervals(&intervals));
        self.figures.extend(values.map(|values| [values].into_iter().chain(intervals).collect()));
    }

    pub fn value(&mut self, heading: &str, unit: Unit, of: impl Fn(T) -> Option<f64>) {
        self.estimate(heading, unit, |row| Estimate::bare(of(row)));
    }

    pub fn count(&mut self, heading: &str, of: impl Fn(T) -> u64) {
        self.value(heading, Unit::Amount, |row| Some(of(row) as f64));
    }
}
