//! One problem's rows, which every format and plot is made from.

use std::collections::BTreeMap;

use foothill_core::Label;

use super::baseline::Versus;
use super::split::{By, Part, Row};
use super::summary::Summary;
use crate::read::{Algorithm, Experiment, Shown};

/// An algorithm in a table.
pub struct Contender<'a> {
    pub algorithm: &'a Algorithm,
    pub label: Label,
    /// Its label without the defaults that the solver spelled out.
    pub typed: Label,
    /// What was fitted to its instances.
    pub settings: &'a BTreeMap<String, String>,
    /// Its place among the experiment's algorithms.
    pub index: usize,
    /// Its label, with the version if the table has several.
    pub name: String,
    /// The command as it was typed, to the same effect.
    pub short: String,
    /// Selects its colour and dashes, the same in every table.
    pub style: usize,
    pub total: Summary,
    pub versus: Option<Versus>,
    /// Its parts under `--by`, or else its total alone.
    pub rows: Vec<Row>,
    /// Its figures on each case, if the table has cases `apart`.
    pub by_case: Vec<Row>,
}

pub struct Table<'a> {
    pub experiment: &'a Experiment,
    pub by: Option<By>,
    /// The best first.
    pub contenders: Vec<Contender<'a>>,
    /// Those whose runs were all interrupted.
    pub unfinished: Vec<Contender<'a>>,
    /// The index and a name of each case, if they are few and should be seen one by one.
    pub apart: Vec<(usize, String)>,
    /// A name for each case, if there are rows for each.
    pub(super) case_names: Vec<String>,
    /// Whether every case is the first of its input.
    pub(super) has_lone_cases: bool,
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

    pub fn is_optimised(&self) -> bool {
        self.experiment.is_optimised
    }

    /// Whether a run may be cut off by a budget, which a mean would then measure.
    pub fn has_medians(&self) -> bool {
        let is_cut_off = self.contenders.iter().any(|row| row.total.budget > 0);
        !self.is_optimised() && (self.experiment.has_instances || is_cut_off)
    }

    /// Whether every run has an excess.
    pub fn has_excess(&self) -> bool {
        self.contenders.iter().all(|row| row.total.without_excess == 0)
    }

    pub fn pools_instances(&self) -> bool {
        self.experiment.has_instances && self.contenders.iter().any(|row| row.total.cases > 1)
    }

    /// Those that any contender has among the rows that `of` gives, in order.
    pub fn parts(&self, of: impl for<'b> Fn(&'b Contender) -> &'b [Row]) -> Vec<Part> {
        let mut parts: Vec<_> = self.contenders.iter().flat_map(of).map(|row| row.part).collect();
        parts.sort_by(|a, b| a.compare(*b));
        parts.dedup();
        parts
    }

    /// What a part is called, unless it is a number or unknown.
    pub fn name(&self, part: Part) -> Option<&str> {
        match part {
            Part::Input(input) => Some(input),
            Part::Case(.., index) => Some(&self.case_names[index]),
            Part::Unknown | Part::Number(_) => None,
        }
    }

    /// The same for people, to whom a file's only instance needs no number.
    pub fn heading(&self, part: Part) -> Option<String> {
        let name = self.name(part)?;
        Some(match part {
            Part::Case(input, ..) if self.has_lone_cases && input != "-" => {
                format!("{input}{}", &name[input.len() + " #1".len()..])
            }
            _ => name.into(),
        })
    }
}
