//! One problem's rows, which every format and plot is made from.

use foothill_core::Label;

use super::split::{By, Row};
use super::summary::Summary;
use crate::read::{Algorithm, Experiment, Shown};

/// An algorithm in a table.
pub struct Contender<'a> {
    pub algorithm: &'a Algorithm,
    pub label: Label,
    /// Its label without the defaults that the solver spelled out.
    pub typed: Label,
    /// Its place among the experiment's algorithms.
    pub index: usize,
    /// Its label, with the version if the table has several.
    pub name: String,
    /// As much of the name as tells it from the others.
    pub short: String,
    /// Selects its colour and dashes, the same in every table.
    pub style: usize,
    pub total: Summary,
    pub rows: Vec<Row>,
}

pub struct Table<'a> {
    pub experiment: &'a Experiment,
    pub is_optimised: bool,
    pub by: Option<By>,
    /// The best first.
    pub contenders: Vec<Contender<'a>>,
    /// The `index` of a contender.
    pub(super) baseline: Option<usize>,
    pub notes: Vec<String>,
    pub shown: Vec<&'a Shown>,
}

impl<'a> Table<'a> {
    pub fn problem(&self) -> &'a str {
        &self.experiment.problem
    }

    pub fn baseline(&self) -> Option<&Contender<'a>> {
        self.contenders.iter().find(|contender| Some(contender.index) == self.baseline)
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Contender<'a>, &Row)> {
        let contenders = self.contenders.iter();
        contenders.flat_map(|contender| contender.rows.iter().map(move |row| (contender, row)))
    }

    pub fn pools_instances(&self) -> bool {
        self.experiment.has_instances && self.rows().any(|(_, row)| row.summary.cases > 1)
    }
}
